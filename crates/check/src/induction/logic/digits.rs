//! Sums over the digits of a number in the numeration's own base, kept modulo a constant or up to one.

use super::{Branch, Cases, Translator};
use crate::automata::Affine;
use crate::objection::{Checked, Construct};
use crate::rules::Expr;
use crate::rules::digits::DigitFunction;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::fault::Undefined;
use crate::rules::operator::Binary;

/// What each digit adds, from the lowest to the highest that is not 0.
pub(super) struct DigitSum {
    number: Expr,
    weights: Vec<usize>,
    /// Only the digits below the first that is not 0 count.
    stops_early: bool,
    of_zero: usize,
}

impl Translator<'_> {
    pub(super) fn as_digit_sum(&self, expression: &Expr) -> Option<DigitSum> {
        let base = self.algebra.numeration().base()?;
        let argument = |function: DigitFunction, of: &Expr| {
            function.arguments(of).filter(|&(_, own)| own == base as i64).map(|(number, _)| number)
        };
        for function in [DigitFunction::Count, DigitFunction::Valuation] {
            if let Some(number) = argument(function, expression) {
                let stops_early = function == DigitFunction::Valuation;
                return Some(DigitSum { number, weights: vec![1; base], stops_early, of_zero: 0 });
            }
        }
        let Expr::Fold(fold) = expression else { return None };
        let Fold { operator: Binary::Add, bindings, condition, body } = &**fold else { return None };
        let (var, number) = match &bindings[..] {
            [Binding { var, list: List::Digits(number) }] if base == 10 => (*var, number.clone()),
            [Binding { var, list: List::Generated(each) }] => (*var, argument(DigitFunction::Each, each)?),
            _ => return None,
        };
        let item = Expr::choice(condition.clone(), body.clone(), Expr::Const(0));
        let weight = |digit| u16::try_from(item.substitute(var, &Expr::Const(digit)).constant()?).ok();
        let weights: Vec<usize> =
            (0..base as i64).map(|digit| weight(digit).map(usize::from)).collect::<Option<_>>()?;
        Some(DigitSum { number, of_zero: weights[0], weights, stops_early: false })
    }

    /// `tally` of the sum, which is below `tallies` and can be kept one digit at a time.
    pub(super) fn tallied_digits(
        &mut self,
        DigitSum { number, weights, stops_early, of_zero }: DigitSum,
        tallies: usize,
        tally: impl Fn(usize) -> usize,
    ) -> Checked<Cases> {
        let add =
            |(sum, has_stopped): (usize, bool), digit: usize| match has_stopped || stops_early && digit > 0 {
                true => (sum, true),
                false => (tally(sum + weights[digit]), false),
            };
        let (number, mut cases) = (self.value(&number)?, Vec::new());
        for (when, track, is_negative) in self.naturals(&number)? {
            if is_negative {
                self.rule_out(&when, Construct::Failure(Undefined::NegativeDigits))?;
                continue;
            }
            for sum in 0..tallies {
                let has_it = self.algebra.by_digits(track, tally(of_zero), sum, &add)?;
                cases.push(Branch {
                    when: self.algebra.and(&when, &has_it)?,
                    value: Affine::constant(sum as i64),
                });
            }
        }
        self.tidy(cases)
    }
}
