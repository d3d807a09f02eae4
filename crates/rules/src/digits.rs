//! The functions on digits, written with the expressions that every evaluator already has, and known again from those.
//!
//! Each takes the number, a base of at least 2, and the first of the [`VARS`] variables that it may bind.

use crate::expr::{Binding, Expr, Fold, List};
use crate::operator::{Binary, Unary};

pub(crate) const VARS: usize = 3;

/// A function of a number's digits, which fails where the number is negative.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DigitFunction {
    /// How many there are, with none for 0.
    Count,
    /// How many zeros end it, with none for 0.
    Valuation,
    /// The generator of the digits from the left. 0 has one.
    Each,
}

impl DigitFunction {
    pub(crate) fn written(self, number: &Expr, base: i64, var: usize) -> Expr {
        let power = |exponent| Expr::Const(base).with(Binary::Power, exponent);
        let (place, count) = (Expr::Var(var), || Self::Count.written(number, base, var + 1));
        match self {
            Self::Count => {
                // A decimal digit holds less than 10 / 3 bits.
                let decimals = Expr::fold(Binary::Add, var + 1, List::Digits(number.clone()), Expr::Const(1));
                let last = decimals.with(Binary::Multiply, Expr::Const(10));
                let last = last.with(Binary::Divide, Expr::Const(3 * i64::from(base.ilog2())));
                // The power is divided out in halves, each of which fits in 64 bits wherever the number does.
                let half = place.clone().with(Binary::Divide, Expr::Const(2));
                let rest = number.clone().with(Binary::Divide, power(half.clone()));
                let reaches = power(place.minus(half)).with(Binary::AtMost, rest);
                Expr::fold(Binary::Add, var, List::Range(Expr::Const(0), last), reaches)
            }
            Self::Valuation => {
                let divides = Expr::unary(Unary::Not, number.clone().with(Binary::Modulo, power(place)));
                Expr::fold(Binary::Add, var, List::Range(Expr::Const(1), count().plus(-1)), divides)
            }
            Self::Each => {
                // The variable is the place with its sign turned, so that the highest comes first.
                let first = Expr::Const(1).minus(count()).with(Binary::Min, Expr::Const(0));
                let bindings = vec![Binding { var, list: List::Range(first, Expr::Const(0)) }];
                let shifted = number.clone().with(Binary::Divide, power(Expr::Const(0).minus(place)));
                let body = shifted.with(Binary::Modulo, Expr::Const(base));
                Expr::Fold(Box::new(Fold { operator: Binary::Add, bindings, condition: Expr::TRUE, body }))
            }
        }
    }

    /// The number and the base, if the expression is just what this function of them is written as.
    pub fn arguments(self, expression: &Expr) -> Option<(Expr, i64)> {
        let Expr::Fold(fold) = expression else { return None };
        let [Binding { var, list: List::Range(low, high) }] = &fold.bindings[..] else { return None };
        // The outermost decimal digits are the number's, and the last power is one of the base.
        let (mut number, mut base) = (None, None);
        [low, high].into_iter().any(|end| {
            end.any(&mut |node| {
                if let Expr::Fold(inner) = node
                    && let [Binding { list: List::Digits(own), .. }] = &inner.bindings[..]
                {
                    number = Some(own.clone());
                }
                number.is_some()
            })
        });
        fold.body.any(&mut |node| {
            if let Expr::Binary(Binary::Power, pair) = node
                && pair[1].uses(*var)
            {
                base = pair[0].constant();
            }
            false
        });
        let (number, base) = (number?, base.filter(|&base| base >= 2)?);
        let is_outside = (*var..var + VARS).all(|own| !number.uses(own));
        (is_outside && self.written(&number, base, *var) == *expression).then_some((number, base))
    }
}
