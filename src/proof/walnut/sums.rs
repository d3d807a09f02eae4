//! Sums of named natural numbers, and comparisons between them that Walnut can read with no subtraction.

use std::collections::BTreeMap;

use super::phrases::{all_of, any_of};
use crate::rules::operator::Binary;

#[derive(Clone)]
pub struct NamedSum {
    terms: BTreeMap<String, i64>,
    constant: i64,
}

impl NamedSum {
    pub fn constant(constant: i64) -> Self {
        Self { terms: BTreeMap::new(), constant }
    }

    pub fn of(name: &str) -> Self {
        Self { terms: [(name.into(), 1)].into(), constant: 0 }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn reads(&self, name: &str) -> bool {
        self.terms.contains_key(name)
    }

    pub fn may_be_negative(&self) -> bool {
        self.terms.values().chain([&self.constant]).any(|&weight| weight < 0)
    }

    /// `self + factor * other`. `None` past 64 bits.
    pub fn plus(mut self, factor: i64, other: &Self) -> Option<Self> {
        self.constant = self.constant.checked_add(other.constant.checked_mul(factor)?)?;
        for (name, weight) in &other.terms {
            let own = self.terms.entry(name.clone()).or_default();
            *own = own.checked_add(weight.checked_mul(factor)?)?;
        }
        self.terms.retain(|_, weight| *weight != 0);
        Some(self)
    }

    /// `-self - 1`.
    pub fn complement(&self) -> Option<Self> {
        Self::constant(-1).plus(-1, self)
    }

    /// Each term goes to the side where it is positive. `None` if one is too large for Walnut to read.
    pub fn compared(&self, comparison: Binary, other: &Self) -> Option<String> {
        let gap = self.clone().plus(-1, other)?;
        if let Some(gap) = gap.as_constant() {
            return Some(if comparison.apply(gap, 0) == Ok(1) { all_of([]) } else { any_of([]) });
        }
        let sign = match comparison {
            Binary::Less => "<",
            Binary::AtMost => "<=",
            Binary::Equal => "=",
            Binary::NotEqual => "!=",
            _ => return None,
        };
        let fits = gap.terms.values().chain([&gap.constant]).all(|own| own.unsigned_abs() < 1 << 31);
        fits.then(|| format!("{}{sign}{}", gap.side(1), gap.side(-1)))
    }

    fn side(&self, sign: i64) -> String {
        let terms = self.terms.iter().filter_map(|(name, weight)| match weight * sign {
            ..=0 => None,
            1 => Some(name.clone()),
            weight => Some(format!("{weight}*{name}")),
        });
        let mut terms: Vec<String> = terms.collect();
        let constant = (self.constant * sign).max(0);
        terms.extend((constant > 0 || terms.is_empty()).then(|| constant.to_string()));
        terms.join("+")
    }
}
