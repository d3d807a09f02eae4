//! How the values of a counted sum add.

use std::sync::Arc;

use dashu_int::UBig;
use nimlab_check::quotient::{BipartiteMonoid, Element};

use super::{Headcount, Modulus, SumOfParts, XorBasis};
use crate::budget::Budget;
use crate::convention::Outcome;
use crate::error::Result;

/// Values by small numbers, of which 0 is that of the empty sum.
#[derive(Clone)]
pub enum ValueSums {
    Grundy(XorBasis),
    /// The values are the elements of a misère quotient.
    Quotient(Arc<BipartiteMonoid>),
}

impl Default for ValueSums {
    fn default() -> Self {
        Self::Grundy(XorBasis::default())
    }
}

impl ValueSums {
    /// `None` once the numbers would be too many to list.
    pub fn number(&mut self, value: &UBig) -> Option<usize> {
        match self {
            Self::Grundy(basis) => basis.name(value),
            Self::Quotient(_) => value.try_into().ok(),
        }
    }

    /// The numbers so far, and those of their sums, are below this.
    pub fn numbers(&self) -> usize {
        match self {
            Self::Grundy(basis) => 1 << basis.bits(),
            Self::Quotient(monoid) => monoid.order(),
        }
    }

    #[inline]
    pub fn plus(&self, first: usize, second: usize) -> usize {
        match self {
            Self::Grundy(_) => first ^ second,
            Self::Quotient(monoid) => monoid.times(first as Element, second as Element).into(),
        }
    }

    /// What has this outcome, among the counts of each number.
    pub fn total(&self, counts: &[Headcount], outcome: Outcome) -> Headcount {
        let loses = |number: usize| match self {
            Self::Grundy(_) => number == 0,
            Self::Quotient(monoid) => monoid.loses(number as Element),
        };
        let mut total = Headcount::default();
        let wanted = counts.iter().enumerate().filter(|&(number, _)| loses(number) != outcome.is_win());
        wanted.for_each(|(_, own)| total += own);
        total
    }

    pub fn count(
        &self,
        sum: &SumOfParts,
        outcome: Outcome,
        modulus: &Modulus,
        budget: &Budget,
    ) -> Result<Headcount> {
        match self {
            Self::Grundy(_) => sum.count(outcome, modulus, budget),
            Self::Quotient(monoid) => Ok(self.total(&sum.by_element(monoid, modulus, budget)?, outcome)),
        }
    }
}
