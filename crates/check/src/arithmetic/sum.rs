//! A constant plus multiples of unknown whole numbers.

use std::collections::BTreeMap;
use std::ops::{Add, Neg, Sub};

use dashu_base::{DivEuclid, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unknown(pub usize);

/// A value for each unknown. One that is not listed is 0.
pub type UnknownValues = BTreeMap<Unknown, IBig>;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinearSum {
    /// In the order of the unknowns, and with no factor of 0, so that equal sums compare as equal.
    terms: Vec<(Unknown, IBig)>,
    pub constant: IBig,
}

impl LinearSum {
    pub fn number(value: impl Into<IBig>) -> Self {
        Self { terms: Vec::new(), constant: value.into() }
    }

    pub fn terms(&self) -> &[(Unknown, IBig)] {
        &self.terms
    }

    pub fn as_number(&self) -> Option<&IBig> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub fn as_unknown(&self) -> Option<Unknown> {
        let [(unknown, factor)] = &self.terms[..] else { return None };
        (factor.is_one() && self.constant.is_zero()).then_some(*unknown)
    }

    pub fn factor_of(&self, unknown: Unknown) -> Option<&IBig> {
        self.terms.iter().find(|term| term.0 == unknown).map(|term| &term.1)
    }

    pub fn plus(mut self, amount: impl Into<IBig>) -> Self {
        self.constant += amount.into();
        self
    }

    pub fn times(&self, factor: &IBig) -> Self {
        Self::default().plus_multiple(factor, self)
    }

    /// `self + factor * other`.
    pub fn plus_multiple(mut self, factor: &IBig, other: &Self) -> Self {
        self.constant += factor * &other.constant;
        for (unknown, own) in &other.terms {
            match self.terms.binary_search_by_key(unknown, |term| term.0) {
                Ok(index) => self.terms[index].1 += factor * own,
                Err(index) => self.terms.insert(index, (*unknown, factor * own)),
            }
        }
        self.terms.retain(|term| !term.1.is_zero());
        self
    }

    pub fn without(mut self, unknown: Unknown) -> Self {
        self.terms.retain(|term| term.0 != unknown);
        self
    }

    /// Divides each factor and the constant, rounding down.
    pub fn each_divided(mut self, divisor: &IBig) -> Self {
        for number in self.terms.iter_mut().map(|term| &mut term.1).chain([&mut self.constant]) {
            *number = (&*number).div_euclid(divisor);
        }
        self.terms.retain(|term| !term.1.is_zero());
        self
    }

    /// The sum with the smallest factors that is at least 0 on the same whole numbers: `2x - 1` gives `x - 1`.
    pub fn tightened(self) -> Self {
        let common = self.terms.iter().fold(UBig::ZERO, |common, term| common.gcd((&term.1).unsigned_abs()));
        if common > UBig::ONE { self.each_divided(&common.into()) } else { self }
    }

    pub fn at(&self, values: &UnknownValues) -> IBig {
        let known = self.terms.iter().filter_map(|(unknown, factor)| Some(factor * values.get(unknown)?));
        known.fold(self.constant.clone(), |total, term| total + term)
    }
}

impl From<Unknown> for LinearSum {
    fn from(unknown: Unknown) -> Self {
        Self { terms: vec![(unknown, IBig::ONE)], constant: IBig::ZERO }
    }
}

impl Add<&LinearSum> for LinearSum {
    type Output = Self;

    fn add(self, other: &Self) -> Self {
        self.plus_multiple(&IBig::ONE, other)
    }
}

impl Sub<&LinearSum> for LinearSum {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        self.plus_multiple(&IBig::NEG_ONE, other)
    }
}

impl Neg for &LinearSum {
    type Output = LinearSum;

    fn neg(self) -> LinearSum {
        self.times(&IBig::NEG_ONE)
    }
}
