//! The numbers that counting works with.

use std::ops::{AddAssign, RangeInclusive};

use dashu_base::BitTest;
use dashu_int::IBig;

use crate::budget::Meter;
use crate::error::Result;

/// How many positions a set has, and what some quantity adds up to over them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Headcount {
    pub count: IBig,
    pub sum: IBig,
}

/// What an answer is wanted modulo. By default it is wanted exactly.
#[derive(Clone, Debug, Default)]
pub struct Modulus(pub Option<IBig>);

impl Modulus {
    /// The remainder that is not negative.
    pub fn reduce(&self, number: IBig) -> IBig {
        let Some(modulus) = &self.0 else { return number };
        let remainder = number % modulus;
        if remainder < IBig::ZERO { remainder + modulus } else { remainder }
    }
}

impl Headcount {
    /// The empty position alone.
    pub const ONE: Self = Self { count: IBig::ONE, sum: IBig::ZERO };

    pub fn of(count: impl Into<IBig>) -> Self {
        Self { count: count.into(), sum: IBig::ZERO }
    }

    pub fn is_zero(&self) -> bool {
        self.count.is_zero() && self.sum.is_zero()
    }

    /// Each position of this set beside each of the other, where the quantity adds across the two.
    pub fn beside(&self, other: &Self) -> Self {
        Self { count: &self.count * &other.count, sum: &self.count * &other.sum + &self.sum * &other.count }
    }

    pub fn scaled(&self, factor: &IBig) -> Self {
        Self { count: &self.count * factor, sum: &self.sum * factor }
    }

    pub fn less(self, other: &Self) -> Self {
        Self { count: self.count - &other.count, sum: self.sum - &other.sum }
    }

    pub fn reduce(&mut self, modulus: &Modulus) {
        for number in [&mut self.count, &mut self.sum] {
            *number = modulus.reduce(std::mem::take(number));
        }
    }

    /// The machine words that it holds, which is about what adding it costs.
    pub fn words(&self) -> usize {
        1 + (self.count.bit_len() + self.sum.bit_len()) / 64
    }

    /// The rows of any of these numbers of such positions.
    pub(super) fn rows(
        &self,
        lengths: &RangeInclusive<u64>,
        modulus: &Modulus,
        meter: &mut Meter,
    ) -> Result<Self> {
        sum_of_powers((Self::ONE, self), lengths, |first, second| {
            let mut product = first.beside(second);
            product.reduce(modulus);
            meter.tick(8 * product.words()).map(|_| product)
        })
    }
}

/// It doubles its way up, and so never divides. The default of `T` is its zero.
pub(super) fn sum_of_powers<T: Clone + Default + for<'a> AddAssign<&'a T>>(
    (one, base): (T, &T),
    exponents: &RangeInclusive<u64>,
    mut product: impl FnMut(&T, &T) -> Result<T>,
) -> Result<T> {
    let bits = |number: u64| (0..u64::BITS - number.leading_zeros()).rev().map(move |bit| number >> bit & 1);
    // One power, and the sum of all the lower ones.
    let (mut highest, mut lower) = (one.clone(), T::default());
    for bit in bits(exponents.end() - exponents.start()) {
        lower += &product(&lower, &highest)?;
        highest = product(&highest, &highest)?;
        if bit == 1 {
            lower += &highest;
            highest = product(&highest, base)?;
        }
    }
    lower += &highest;
    let mut lowest = one;
    for bit in bits(*exponents.start()) {
        lowest = product(&lowest, &lowest)?;
        if bit == 1 {
            lowest = product(&lowest, base)?;
        }
    }
    product(&lowest, &lower)
}

impl AddAssign<&Headcount> for Headcount {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.count += &other.count;
        if !other.sum.is_zero() {
            self.sum += &other.sum;
        }
    }
}
