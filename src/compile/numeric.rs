//! A value of a routine, kept as a formula until an instruction needs it.

use nimlab_native::Var;

/// A constant plus multiples of variables, on exact integers. Terms cancel, so `n - (n - k)` costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numeric {
    /// In order of variable, and none is 0.
    pub(super) terms: Vec<(Var, i64)>,
    pub(super) constant: i64,
}

impl From<i64> for Numeric {
    fn from(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl From<usize> for Numeric {
    fn from(constant: usize) -> Self {
        (constant as i64).into()
    }
}

impl From<&Numeric> for Numeric {
    fn from(value: &Numeric) -> Self {
        value.clone()
    }
}

impl Numeric {
    pub const ZERO: Self = Self { terms: Vec::new(), constant: 0 };
    pub const ONE: Self = Self { terms: Vec::new(), constant: 1 };

    pub(super) fn of(var: Var) -> Self {
        Self { terms: vec![(var, 1)], constant: 0 }
    }

    pub fn constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// `self + times * other`, unless a coefficient would pass 64 bits.
    pub(super) fn plus(&self, times: i64, other: &Self) -> Option<Self> {
        let mut terms = self.terms.clone();
        for &(var, coefficient) in &other.terms {
            let added = coefficient.checked_mul(times)?;
            match terms.binary_search_by_key(&var, |&(own, _)| own) {
                Ok(index) => terms[index].1 = terms[index].1.checked_add(added)?,
                Err(index) => terms.insert(index, (var, added)),
            }
        }
        terms.retain(|&(_, coefficient)| coefficient != 0);
        Some(Self { terms, constant: self.constant.checked_add(other.constant.checked_mul(times)?)? })
    }

    pub(super) fn times(&self, factor: i64) -> Option<Self> {
        Self::ZERO.plus(factor, self)
    }
}
