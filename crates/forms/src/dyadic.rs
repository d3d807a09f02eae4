//! Exact fractions whose denominator is a power of two.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::BitTest;

/// Binary places of a number that is held in a word.
const PLACES: usize = 24;

/// A dyadic rational of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dyadic(Storage);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Storage {
    /// A multiple of 2^-`PLACES`.
    Word(i64),
    /// A numerator and its binary places, in lowest terms. Only for what does not fit in a word.
    Long(Arc<(IBig, usize)>),
}

use Storage::{Long, Word};

impl Dyadic {
    pub(crate) const ZERO: Self = Self(Word(0));

    /// `numerator` / 2^`places`.
    pub fn new(numerator: IBig, places: usize) -> Self {
        let spare = numerator.trailing_zeros().map_or(places, |zeros| zeros.min(places));
        let (numerator, places) = (numerator >> spare, places - spare);
        let word = PLACES.checked_sub(places).and_then(|up| i64::try_from(&numerator << up).ok());
        Self(word.map_or_else(|| Long(Arc::new((numerator, places))), Word))
    }

    /// The exponent of the denominator, in lowest terms.
    pub(crate) fn places(&self) -> usize {
        match &self.0 {
            Word(word) => PLACES.saturating_sub(word.trailing_zeros() as usize),
            Long(long) => long.1,
        }
    }

    /// The number times 2^`places`, rounded down.
    fn scaled(&self, places: usize) -> IBig {
        let (numerator, own) = match &self.0 {
            Word(word) => (IBig::from(*word), PLACES),
            Long(long) => (long.0.clone(), long.1),
        };
        if places >= own { numerator << (places - own) } else { numerator >> (own - places) }
    }

    /// Both numerators over one denominator, and its exponent.
    #[cold]
    fn aligned(&self, other: &Self) -> (IBig, IBig, usize) {
        let places = self.places().max(other.places());
        (self.scaled(places), other.scaled(places), places)
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self.0, Word(0))
    }

    #[inline]
    pub(crate) fn sign(&self) -> Ordering {
        self.cmp(&Self::ZERO)
    }

    pub(crate) fn half(&self) -> Self {
        match self.0 {
            Word(word) if word % 2 == 0 => Self(Word(word / 2)),
            _ => Self::new(self.scaled(self.places()), self.places() + 1),
        }
    }

    pub(crate) fn times(&self, factor: u64) -> Self {
        match self.0 {
            Word(word) if let Ok(product) = (i128::from(word) * i128::from(factor)).try_into() => {
                Self(Word(product))
            }
            _ => Self::new(self.scaled(self.places()) * factor, self.places()),
        }
    }

    /// The least multiple of 2^-`places` that is greater.
    pub(crate) fn next_multiple(&self, places: usize) -> Self {
        if let (Word(word), Some(unused)) = (&self.0, PLACES.checked_sub(places))
            && let Some(next) = (word >> unused << unused).checked_add(1 << unused)
        {
            return Self(Word(next));
        }
        Self::new(self.scaled(places) + 1, places)
    }

    /// What it holds beyond its own size.
    #[inline]
    pub(crate) fn outside_bytes(&self) -> usize {
        match &self.0 {
            Word(_) => 0,
            Long(long) => 64 + long.0.bit_len() / 8,
        }
    }
}

impl Default for Dyadic {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn add(self, other: Self) -> Dyadic {
        if let (Word(first), Word(second)) = (&self.0, &other.0)
            && let Some(sum) = first.checked_add(*second)
        {
            return Dyadic(Word(sum));
        }
        long_sum(self, other)
    }
}

#[cold]
fn long_sum(first: &Dyadic, second: &Dyadic) -> Dyadic {
    let (first, second, places) = first.aligned(second);
    Dyadic::new(first + second, places)
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn sub(self, other: Self) -> Dyadic {
        if let (Word(first), Word(second)) = (&self.0, &other.0)
            && let Some(difference) = first.checked_sub(*second)
        {
            return Dyadic(Word(difference));
        }
        long_difference(self, other)
    }
}

#[cold]
fn long_difference(first: &Dyadic, second: &Dyadic) -> Dyadic {
    let (first, second, places) = first.aligned(second);
    Dyadic::new(first - second, places)
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    #[inline]
    fn neg(self) -> Dyadic {
        &Dyadic::ZERO - self
    }
}

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Word(first), Word(second)) => first.cmp(second),
            _ => long_order(self, other),
        }
    }
}

#[cold]
fn long_order(first: &Dyadic, second: &Dyadic) -> Ordering {
    let (first, second, _) = first.aligned(second);
    first.cmp(&second)
}

impl PartialOrd for Dyadic {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.places() {
            0 => write!(formatter, "{}", self.scaled(0)),
            places => write!(formatter, "{}/{}", self.scaled(places), IBig::ONE << places),
        }
    }
}
