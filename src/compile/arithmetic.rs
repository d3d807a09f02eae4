//! The operators of the rule language, each in the cheapest form that the ranges of its operands allow.

use std::sync::Arc;

use nimlab_native::{Computation, Operation, Trapping};

use super::coder::{Coder, Test};
use super::gcd::gcd;
use super::numeric::Numeric;
use crate::rules::operator::{Binary, Unary};
use crate::structure::interval::Interval;

/// What a helper gives where an operator has no value.
const NO_VALUE: i64 = i64::MIN;

impl Coder {
    pub fn unary(&mut self, operator: Unary, value: &Numeric) -> Numeric {
        if let Some(constant) = value.constant() {
            return self.folded(operator.apply(constant).ok());
        }
        match operator {
            Unary::Not => self.truth(&Test::equal(value, 0i64)),
            Unary::Abs => {
                let (range, opposite) =
                    (self.range(value), self.binary(Binary::Subtract, &Numeric::ZERO, value));
                let size = self.binary(Binary::Max, value, &opposite);
                self.named(&size, range.unary(operator))
            }
            Unary::Popcount => {
                let size = self.unary(Unary::Abs, value);
                let count = Computation::Popcount(self.operand(&size));
                let count = self.compute(count, self.range(&size).unary(operator));
                self.at_most(count, [&size])
            }
            Unary::Isqrt => {
                self.demand(Test::at_most(0i64, value));
                let range = self.range(value).unary(operator);
                let root = self.call_pure(
                    Arc::new(|_, value, _| square_root(value)),
                    [value, &Numeric::ZERO],
                    range,
                );
                self.at_most(root, [value])
            }
        }
    }

    /// Both sides are evaluated already, even of `and` and `or`.
    pub fn binary(&mut self, operator: Binary, left: &Numeric, right: &Numeric) -> Numeric {
        use Binary::*;
        if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
            return self.folded(operator.apply(left, right).ok());
        }
        if let Some(test) = comparison(operator, left, right) {
            return self.truth(&test);
        }
        match operator {
            Add => self.sum((left, Trapping::Add, right), operator),
            Subtract => self.sum((left, Trapping::Subtract, right), operator),
            Multiply => self.product(left, right),
            Divide => self.quotient(left, right),
            Modulo => self.remainder(left, right),
            Power => self.power(left, right),
            BitAnd | BitOr | Xor => self.bitwise(operator, left, right),
            ShiftLeft => self.shifted_left(left, right),
            ShiftRight => self.shifted_right(left, right),
            Min | Max => self.extreme(operator, left, right),
            And | Or => {
                let [left, right] = [left, right].map(|side| self.truth(&Test::unequal(side, 0i64)));
                self.binary(if operator == And { BitAnd } else { BitOr }, &left, &right)
            }
            Gcd if [left, right]
                .iter()
                .map(|side| self.range(side))
                .all(|side| side.low >= 0 && side.high < 1 << 32) =>
            {
                let range = self.range_of(operator, left, right);
                self.call_pure(
                    Arc::new(|_, left, right| gcd(left as u32, right as u32).into()),
                    [left, right],
                    range,
                )
            }
            _ => self.by_helper(operator, left, right),
        }
    }

    fn folded(&mut self, value: Option<i64>) -> Numeric {
        if value.is_none() {
            let failure = self.failure();
            self.jump(failure);
        }
        value.unwrap_or(0).into()
    }

    /// Learns that the value is no greater than any of these that is not negative.
    fn at_most<const N: usize>(&mut self, value: Numeric, bounds: [&Numeric; N]) -> Numeric {
        for bound in bounds {
            if self.range(bound).low >= 0 {
                self.assume(&Test::at_most(&value, bound));
            }
        }
        value
    }

    fn range_of(&self, operator: Binary, left: &Numeric, right: &Numeric) -> Interval {
        self.range(left).binary(operator, self.range(right))
    }

    fn sum(
        &mut self,
        operands @ (left, _, right): (&Numeric, Trapping, &Numeric),
        operator: Binary,
    ) -> Numeric {
        let range = self.range_of(operator, left, right);
        match self.fitting(left, if operator == Binary::Add { 1 } else { -1 }, right) {
            Some(sum) => sum,
            None => self.checked(operands, range),
        }
    }

    fn product(&mut self, left: &Numeric, right: &Numeric) -> Numeric {
        let scaled = |value, factor: &Numeric| self.fitting(&Numeric::ZERO, factor.constant()?, value);
        match (
            scaled(left, right).or_else(|| scaled(right, left)),
            self.range_of(Binary::Multiply, left, right),
        ) {
            (Some(product), _) => product,
            (_, range) if range.fits => self.operate(left, Operation::Multiply, right, range),
            (_, range) => self.checked((left, Trapping::Multiply, right), range),
        }
    }

    /// A negative divisor is rare, and is left to the portable path.
    fn quotient(&mut self, left: &Numeric, right: &Numeric) -> Numeric {
        self.demand(Test::less(0i64, right));
        let (range, is_natural) = (self.range_of(Binary::Divide, left, right), self.range(left).low >= 0);
        let quotient = match right.constant() {
            _ if !self.is_reached() => return Numeric::ZERO,
            Some(1) => return left.clone(),
            Some(divisor) if divisor.count_ones() == 1 => {
                self.operate(left, Operation::ShiftRight, &i64::from(divisor.ilog2()).into(), range)
            }
            _ if is_natural => self.natural_quotient(left, right, range),
            // With its bits flipped, a negative number rounds the right way.
            _ => {
                let signs = self.operate(left, Operation::ShiftRight, &63i64.into(), Interval::new(-1, 0));
                let sizes = Interval::new(0, self.range(left).size().min(i64::MAX.into()));
                let flipped = self.operate(left, Operation::Xor, &signs, sizes);
                let quotient = self.natural_quotient(&flipped, right, sizes);
                self.operate(&quotient, Operation::Xor, &signs, range)
            }
        };
        let least_divisor = self.range(right).low as i64;
        if let Some(whole) =
            quotient.times(least_divisor).filter(|_| is_natural || right.constant().is_some())
        {
            self.assume(&Test::at_most(&whole, left));
            if let Some(next) = whole.plus(1, right).filter(|_| right.constant().is_some()) {
                self.assume(&Test::less(left, next));
            }
        }
        quotient
    }

    fn natural_quotient(&mut self, left: &Numeric, right: &Numeric, range: Interval) -> Numeric {
        let most = self.range(left).high;
        let Some((factor, shift)) = right.constant().and_then(|divisor| reciprocal(divisor, most)) else {
            return self.operate(left, Operation::Quotient, right, range);
        };
        let product = self.operate(left, Operation::Multiply, &factor.into(), Self::ANY);
        self.operate(&product, Operation::ShiftRight, &shift.into(), range)
    }

    fn remainder(&mut self, left: &Numeric, right: &Numeric) -> Numeric {
        self.demand(Test::less(0i64, right));
        let (range, is_natural) = (self.range_of(Binary::Modulo, left, right), self.range(left).low >= 0);
        let is_below = |coder: &Self, bound: Option<Numeric>| {
            is_natural && bound.is_some_and(|bound| coder.decide(&Test::less(left, bound)) == Some(true))
        };
        let remainder = match right.constant() {
            _ if !self.is_reached() || is_below(self, Some(right.clone())) => return left.clone(),
            Some(divisor) if divisor.count_ones() == 1 => {
                self.operate(left, Operation::And, &(divisor - 1).into(), range)
            }
            _ if is_below(self, self.fitting(right, 1, right)) => {
                let wrapped = self.add(left, -1, right);
                self.select_within(&Test::less(left, right), [left, &wrapped], range)
            }
            None if is_natural => self.operate(left, Operation::Remainder, right, range),
            _ => {
                let quotient = self.quotient(left, right);
                let whole = self.operate(&quotient, Operation::Multiply, right, Self::ANY);
                self.operate(left, Operation::AddScaled(-1), &whole, range)
            }
        };
        self.assume(&Test::less(&remainder, right));
        self.at_most(remainder, [left])
    }

    fn power(&mut self, base: &Numeric, exponent: &Numeric) -> Numeric {
        match (base.constant(), exponent.constant()) {
            (Some(2), _) => self.shifted_left(&Numeric::ONE, exponent),
            (Some(base @ 3..), _) => {
                let powers: Arc<[i64]> =
                    std::iter::successors(Some(1i64), |power| power.checked_mul(base)).collect();
                self.demand(Test::at_most(0i64, exponent));
                self.demand(Test::less(exponent, powers.len()));
                self.member(&powers, exponent)
            }
            (_, Some(exponent @ 0..=8)) => {
                (0..exponent).fold(Numeric::ONE, |power, _| self.product(&power, base))
            }
            _ => self.by_helper(Binary::Power, base, exponent),
        }
    }

    fn bitwise(&mut self, operator: Binary, left: &Numeric, right: &Numeric) -> Numeric {
        let [first, second] = [left, right].map(|side| self.range(side));
        // The least power of two that neither passes, in either direction.
        let span = (first.size().max(second.size()) as u128 + 1).next_power_of_two().min(1 << 63) as i128;
        let natural_ends = [first, second].into_iter().filter(|range| range.low >= 0).map(|range| range.high);
        let range = match natural_ends.min() {
            Some(most) if operator == Binary::BitAnd => Interval::new(0, most),
            _ => Interval::new(if first.low.min(second.low) < 0 { -span } else { 0 }, span - 1),
        };
        let operation = match operator {
            Binary::BitAnd => Operation::And,
            Binary::BitOr => Operation::Or,
            _ => Operation::Xor,
        };
        if operator != Binary::BitAnd && (*left == Numeric::ZERO || *right == Numeric::ZERO) {
            return self.add(left, 1, right);
        }
        let result = self.operate(left, operation, right, range);
        if operator == Binary::BitAnd { self.at_most(result, [left, right]) } else { result }
    }

    fn shifted_left(&mut self, value: &Numeric, by: &Numeric) -> Numeric {
        self.demand(Test::at_most(0i64, by));
        if let Some(by @ 0..63) = by.constant() {
            return self.product(value, &(1i64 << by).into());
        }
        match self.range_of(Binary::ShiftLeft, value, by) {
            range if range.is_safe() && self.range(by).high < 63 => {
                self.operate(value, Operation::ShiftLeft, by, range)
            }
            _ => self.by_helper(Binary::ShiftLeft, value, by),
        }
    }

    fn shifted_right(&mut self, value: &Numeric, by: &Numeric) -> Numeric {
        self.demand(Test::at_most(0i64, by));
        if let Some(by @ 0..63) = by.constant() {
            return self.quotient(value, &(1i64 << by).into());
        }
        let (range, by) =
            (self.range_of(Binary::ShiftRight, value, by), self.extreme(Binary::Min, by, &63i64.into()));
        let result = self.operate(value, Operation::ShiftRight, &by, range);
        self.at_most(result, [value])
    }

    fn extreme(&mut self, operator: Binary, left: &Numeric, right: &Numeric) -> Numeric {
        let ordered = |first: &Numeric, second: &Numeric| match operator {
            Binary::Min => Test::at_most(first, second),
            _ => Test::at_most(second, first),
        };
        if self.decide(&ordered(right, left)) == Some(true) {
            return right.clone();
        }
        let result =
            self.select_within(&ordered(left, right), [left, right], self.range_of(operator, left, right));
        self.assume(&ordered(&result, left));
        self.assume(&ordered(&result, right));
        result
    }

    fn by_helper(&mut self, operator: Binary, left: &Numeric, right: &Numeric) -> Numeric {
        let range = self.range_of(operator, left, right);
        let helper = Arc::new(move |_: &[nimlab_native::Buffer], left, right| {
            operator.apply(left, right).unwrap_or(NO_VALUE)
        });
        let result = self.call_pure(helper, [left, right], if range.is_safe() { range } else { Self::ANY });
        self.demand(Test::unequal(&result, NO_VALUE));
        self.named(&result, range)
    }
}

/// `None` for an operator that does not compare.
pub fn comparison(operator: Binary, left: &Numeric, right: &Numeric) -> Option<Test> {
    Some(match operator {
        Binary::Less => Test::less(left, right),
        Binary::AtMost => Test::at_most(left, right),
        Binary::Greater => Test::less(right, left),
        Binary::AtLeast => Test::at_most(right, left),
        Binary::Equal => Test::equal(left, right),
        Binary::NotEqual => Test::unequal(left, right),
        _ => return None,
    })
}

/// A factor and a shift that together divide every number from 0 to `most`, within 64 bits.
fn reciprocal(divisor: i64, most: i128) -> Option<(i64, i64)> {
    let divisor = i128::from(divisor);
    let with_shift = |shift: i64| {
        let factor = (1i128 << shift) / divisor + 1;
        let is_exact = (factor * divisor - (1 << shift)) * most < 1 << shift;
        (is_exact && factor * most <= i64::MAX.into()).then_some((factor as i64, shift))
    };
    (0..63).find_map(with_shift)
}

/// 0 for a negative number.
fn square_root(value: i64) -> i64 {
    // Below this, a float is exact and its root cannot round up to a whole number.
    if value < 1 << 50 { (value as f64).sqrt() as i64 } else { value.isqrt() }
}
