//! Inequalities joined by "and" and "or".

use std::ops::Not;

use dashu_int::IBig;

use super::{LinearSum, Unknown, UnknownValues};
use crate::rules::operator::Binary;

/// The constructors work out what they can, so a proposition about constants is `TRUE` or `FALSE`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proposition {
    /// The sum is at least 0.
    Natural(LinearSum),
    All(Vec<Proposition>),
    Any(Vec<Proposition>),
}

impl Proposition {
    pub const TRUE: Self = Self::All(Vec::new());
    pub const FALSE: Self = Self::Any(Vec::new());

    pub fn constant(holds: bool) -> Self {
        if holds { Self::TRUE } else { Self::FALSE }
    }

    pub fn natural(sum: LinearSum) -> Self {
        match sum.as_number() {
            Some(number) => Self::constant(*number >= IBig::ZERO),
            None => Self::Natural(sum.tightened()),
        }
    }

    pub fn positive(sum: &LinearSum) -> Self {
        Self::natural(sum.clone().plus(-1))
    }

    pub fn at_most(low: &LinearSum, high: &LinearSum) -> Self {
        Self::natural(high.clone() - low)
    }

    pub fn less(low: &LinearSum, high: &LinearSum) -> Self {
        !Self::at_most(high, low)
    }

    pub fn between(low: &LinearSum, value: &LinearSum, high: &LinearSum) -> Self {
        Self::at_most(low, value).and(Self::at_most(value, high))
    }

    pub fn equal(one: &LinearSum, other: &LinearSum) -> Self {
        Self::between(one, other, one)
    }

    /// `None` for an operator that is no comparison of a checked expression.
    pub fn compared(operator: Binary, left: &LinearSum, right: &LinearSum) -> Option<Self> {
        Some(match operator {
            Binary::Less => Self::less(left, right),
            Binary::AtMost => Self::at_most(left, right),
            Binary::Equal => Self::equal(left, right),
            Binary::NotEqual => !Self::equal(left, right),
            _ => return None,
        })
    }

    pub fn zero(sum: &LinearSum) -> Self {
        Self::equal(sum, &LinearSum::default())
    }

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    pub fn or(self, other: Self) -> Self {
        Self::any([self, other])
    }

    pub fn implies(self, other: Self) -> Self {
        (!self).or(other)
    }

    pub fn all(propositions: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for proposition in propositions {
            match proposition {
                Self::All(inner) => parts.extend(inner),
                _ if proposition == Self::FALSE => return Self::FALSE,
                _ => parts.push(proposition),
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    pub fn any(propositions: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::new();
        for proposition in propositions {
            match proposition {
                Self::Any(inner) => parts.extend(inner),
                _ if proposition == Self::TRUE => return Self::TRUE,
                _ => parts.push(proposition),
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Self::Any(parts) }
    }

    /// Each as often as it is read.
    pub fn unknowns(&self) -> Vec<Unknown> {
        match self {
            Self::Natural(sum) => sum.terms().iter().map(|term| term.0).collect(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::unknowns).collect(),
        }
    }

    pub fn holds_at(&self, values: &UnknownValues) -> bool {
        match self {
            Self::Natural(sum) => sum.at(values) >= IBig::ZERO,
            Self::All(parts) => parts.iter().all(|part| part.holds_at(values)),
            Self::Any(parts) => parts.iter().any(|part| part.holds_at(values)),
        }
    }
}

impl Not for Proposition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Natural(sum) => Self::Natural((-&sum).plus(-1)),
            Self::All(parts) => Self::Any(parts.into_iter().map(Not::not).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Not::not).collect()),
        }
    }
}
