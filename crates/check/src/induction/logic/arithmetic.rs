//! The operators that give a number.

use super::{Branch, Cases, DERIVED, Translator};
use crate::automata::{Affine, Dfa, NumberSystem};
use crate::objection::{Checked, Construct};
use crate::rules::Expr;
use crate::rules::operator::{Binary, Unary, Undefined};

impl Translator<'_> {
    pub(super) fn arithmetic(&mut self, operator: Binary, [left, right]: &[Expr; 2]) -> Checked<Cases> {
        let is_binary = self.algebra.numeration() == NumberSystem::BINARY;
        let (left, right) = match (operator, left, right.constant()) {
            (Binary::Modulo, Expr::Unary(Unary::Popcount, inner), Some(modulus @ 1..64)) if is_binary => {
                return self.tallied_bits(inner, modulus as usize, |ones| ones % modulus as usize);
            }
            (Binary::Modulo, _, Some(modulus @ 1..64)) if let Some(sum) = self.as_digit_sum(left) => {
                return self.tallied_digits(sum, modulus as usize, |sum| sum % modulus as usize);
            }
            (Binary::Gcd, _, Some(1..)) => {
                (self.value(&left.clone().with(Binary::Modulo, right.clone()))?, self.value(right)?)
            }
            _ => (self.value(left)?, self.value(right)?),
        };
        self.operate(operator, &left, &right)
    }

    pub fn operate(&mut self, operator: Binary, left: &Cases, right: &Cases) -> Checked<Cases> {
        use Binary::*;
        let one = |when, value| Ok(vec![Branch { when, value }]);
        let is_fixed = |value: &Cases| value.iter().all(|case| case.value.as_constant().is_some());
        let apply = |left, right| operator.apply(left, right);
        match operator {
            _ if is_fixed(left) && is_fixed(right) => {
                self.on_constants(left, right, Construct::TooManyCases, apply)
            }
            Add | Subtract => {
                let sign = if operator == Add { 1 } else { -1 };
                self.pairwise(left, right, |_, when, left, right| one(when, left.plus(sign, right)?))
            }
            Min | Max => self.pairwise(left, right, |translator, when, left, right| {
                let in_order = translator.algebra.at_most(left, right)?;
                let (first, second) = if operator == Min { (left, right) } else { (right, left) };
                Ok(vec![
                    Branch { when: translator.algebra.and(&when, &in_order)?, value: first.clone() },
                    Branch { when: translator.algebra.without(&when, &in_order)?, value: second.clone() },
                ])
            }),
            Multiply => {
                let (first, second) = if is_fixed(right) { (right, left) } else { (left, right) };
                let (factor, other) = match self.constants(first)? {
                    Some(factor) => (factor, second),
                    None => (self.few_valued(second, Construct::OpenProduct)?, first),
                };
                self.pairwise(&factor, other, |_, when, factor, other| {
                    one(when, Affine::default().plus(factor.as_constant().unwrap_or(0), other)?)
                })
            }
            Divide | Modulo | ShiftLeft | ShiftRight => {
                let right = self.few_valued(right, Construct::OpenDivisor)?;
                self.pairwise(left, &right, |translator, when, left, right| {
                    match (operator, right.as_constant()) {
                        (ShiftLeft, Some(shift @ 0..63)) => {
                            one(when, Affine::default().plus(1 << shift, left)?)
                        }
                        (ShiftRight, Some(shift @ 0..63)) => {
                            translator.divided(&when, left, 1 << shift, false)
                        }
                        (Divide | Modulo, Some(divisor @ 1..)) => {
                            translator.divided(&when, left, divisor, operator == Modulo)
                        }
                        _ => translator.rule_out(&when, Construct::DivisorOutOfRange).map(|()| Vec::new()),
                    }
                })
            }
            BitAnd | BitOr | Xor if self.algebra.numeration() == NumberSystem::BINARY => {
                self.bitwise(operator, left, right)
            }
            _ => self.on_constants(left, right, Construct::OpenPowerOrBits, apply),
        }
    }

    pub(super) fn on_constants(
        &mut self,
        left: &Cases,
        right: &Cases,
        otherwise: Construct,
        apply: impl Fn(i64, i64) -> Result<i64, Undefined>,
    ) -> Checked<Cases> {
        let (left, right) = (self.few_valued(left, otherwise)?, self.few_valued(right, otherwise)?);
        self.pairwise(&left, &right, |translator, when, left, right| {
            match apply(left.as_constant().unwrap_or(0), right.as_constant().unwrap_or(0)) {
                Ok(value) => Ok(vec![Branch { when, value: Affine::constant(value) }]),
                Err(fault) => translator.rule_out(&when, Construct::Failure(fault)).map(|()| Vec::new()),
            }
        })
    }

    /// `number == divisor * quotient + remainder`, where the quotient may be negative.
    fn divided(
        &mut self,
        when: &Dfa,
        number: &Affine,
        divisor: i64,
        gives_remainder: bool,
    ) -> Checked<Cases> {
        const LARGEST_DIVISOR: i64 = 1 << 14;
        if divisor > LARGEST_DIVISOR && !(divisor as u64).is_power_of_two() {
            return Err(Construct::LargeDivisor(LARGEST_DIVISOR).into());
        }
        let (natural, remainder) = (Affine::track(self.fresh(DERIVED)), Affine::track(self.fresh(DERIVED)));
        let is_remainder = self.algebra.less(&remainder, &Affine::constant(divisor))?;
        let mut cases = Vec::new();
        for quotient in [Affine::constant(-1).plus(-1, &natural)?, natural] {
            let adds_up = self.algebra.equal(number, &remainder.plus(divisor, &quotient)?)?;
            let mut related = self.algebra.and(&adds_up, &is_remainder)?;
            let (value, unused) =
                if gives_remainder { (&remainder, &quotient) } else { (&quotient, &remainder) };
            // With many digits, one track more makes the product far larger.
            if self.algebra.numeration().has_long_carries() {
                related = self.algebra.exists(&related, |track| unused.reads(track))?;
            }
            cases.push(Branch { when: self.algebra.and(&related, when)?, value: value.clone() });
        }
        Ok(cases)
    }

    /// A negative number is the complement of a natural one, in every bit.
    fn bitwise(&mut self, operator: Binary, left: &Cases, right: &Cases) -> Checked<Cases> {
        let bit = |left: bool, right: bool| operator.apply(left.into(), right.into()) == Ok(1);
        let (lefts, rights, result) = (self.naturals(left)?, self.naturals(right)?, self.fresh(DERIVED));
        let mut cases = Vec::new();
        for (left_when, left, left_sign) in &lefts {
            for (right_when, right, right_sign) in &rights {
                let sign = bit(*left_sign, *right_sign);
                let digits = |left: bool, right: bool| bit(left ^ left_sign, right ^ right_sign) ^ sign;
                let related = self.algebra.digitwise([*left, *right, result], digits)?;
                let value = if sign {
                    Affine::constant(-1).plus(-1, &Affine::track(result))?
                } else {
                    Affine::track(result)
                };
                cases.push(Branch { when: self.algebra.all([&related, left_when, right_when])?, value });
            }
        }
        self.tidy(cases)
    }

    /// `tally(popcount(number))`, which is below `tallies` and can be kept one bit at a time.
    pub(super) fn tallied_bits(
        &mut self,
        number: &Expr,
        tallies: usize,
        tally: impl Fn(usize) -> usize,
    ) -> Checked<Cases> {
        let (size, mut cases) = (self.value(&Expr::unary(Unary::Abs, number.clone()))?, Vec::new());
        for (when, track, _) in self.naturals(&size)? {
            for ones in 0..tallies {
                let has_them = self.algebra.digit_sum(track, ones, &tally)?;
                cases.push(Branch {
                    when: self.algebra.and(&when, &has_them)?,
                    value: Affine::constant(ones as i64),
                });
            }
        }
        self.tidy(cases)
    }
}
