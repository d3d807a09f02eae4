//! Linear equations and inequalities between tracks.

use std::collections::BTreeMap;

use super::carries::PlacedSum;
use super::{Algebra, Dfa, Track, too_large};
use crate::error::Result;

/// A constant plus multiples of tracks.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Affine {
    terms: BTreeMap<Track, i64>,
    constant: i64,
}

impl Affine {
    pub fn constant(constant: i64) -> Self {
        Self { terms: BTreeMap::new(), constant }
    }

    pub fn track(track: Track) -> Self {
        Self::weighted([(track, 1)])
    }

    /// The tracks must differ.
    pub fn weighted(terms: impl IntoIterator<Item = (Track, i64)>) -> Self {
        Self { terms: terms.into_iter().filter(|&(_, weight)| weight != 0).collect(), constant: 0 }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn reads(&self, track: Track) -> bool {
        self.terms.contains_key(&track)
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i64, other: &Affine) -> Result<Affine> {
        let add = |own: i64, theirs: i64| own.checked_add(theirs.checked_mul(factor)?);
        let mut sum = Self {
            terms: self.terms.clone(),
            constant: add(self.constant, other.constant).ok_or_else(too_large)?,
        };
        for (&track, &weight) in &other.terms {
            let own = sum.terms.entry(track).or_insert(0);
            *own = add(*own, weight).ok_or_else(too_large)?;
        }
        sum.terms.retain(|_, weight| *weight != 0);
        Ok(sum)
    }

    pub fn shifted(&self, amount: i64) -> Result<Affine> {
        self.plus(amount, &Self::constant(1))
    }
}

impl Algebra {
    pub fn equal(&mut self, left: &Affine, right: &Affine) -> Result<Dfa> {
        self.against_zero(&left.plus(-1, right)?, true)
    }

    pub fn at_most(&mut self, left: &Affine, right: &Affine) -> Result<Dfa> {
        self.against_zero(&left.plus(-1, right)?, false)
    }

    pub fn less(&mut self, left: &Affine, right: &Affine) -> Result<Dfa> {
        self.at_most(&left.shifted(1)?, right)
    }

    /// `sum == 0`, or `sum <= 0`.
    fn against_zero(&mut self, sum: &Affine, is_exact: bool) -> Result<Dfa> {
        if self.numeration.base().is_some() {
            return self.with_carries(sum, is_exact);
        }
        let worths =
            sum.terms.values().map(|&weight| vec![[weight, 0, 0, 0]; self.numeration.phases()]).collect();
        let tracks = sum.terms.keys().copied().collect();
        self.by_descent(&PlacedSum { tracks, worths, constant: sum.constant }, is_exact)
    }

    /// What each letter adds to the sum, in units of its place.
    fn letter_values(&self, sum: &Affine) -> Result<Vec<i128>> {
        let value = |letter| {
            let digits = (0..).map(|index| self.numeration.digit(letter, index) as i128);
            sum.terms.values().zip(digits).map(|(&weight, digit)| i128::from(weight) * digit).sum()
        };
        Ok((0..self.letters(sum.terms.len())?).map(value).collect())
    }

    /// In a base. The state is what the higher digits may still add up to.
    fn with_carries(&mut self, sum: &Affine, is_exact: bool) -> Result<Dfa> {
        let (values, radix) = (self.letter_values(sum)?, self.numeration.radix() as i128);
        let step = |&room: &i128, letter: usize, _: &mut usize| {
            let left = room - values[letter];
            (!is_exact || left % radix == 0).then(|| left.div_euclid(radix))
        };
        let tracks = sum.terms.keys().copied().collect();
        self.explore(tracks, -i128::from(sum.constant), step, |&room| room == 0 || room > 0 && !is_exact)
    }
}
