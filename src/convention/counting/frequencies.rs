//! How often each Grundy value occurs in one part, where there may be far too many values to list.

use std::collections::BTreeMap;

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::Headcount;
use crate::support::parity::{butterflies, walsh_hadamard};

/// A value is a few *low* bits and a *high* number, which XOR keeps apart. The high numbers come in long runs.
#[derive(Clone, Default)]
pub struct Frequencies {
    /// For each end: how often each low part occurs with every high number below that end. Rows add up, so a run
    /// is one row less another.
    pub(super) rows: BTreeMap<UBig, Vec<Headcount>>,
}

impl Frequencies {
    /// From a count for each value.
    pub fn listed(counts: Vec<Headcount>) -> Self {
        Self { rows: BTreeMap::from([(UBig::ONE, counts)]) }
    }

    pub fn add_below(&mut self, end: UBig, low: usize, each: &Headcount) {
        if !end.is_zero() && !each.is_zero() {
            let row = self.rows.entry(end).or_default();
            row.resize(row.len().max(low + 1), Headcount::default());
            row[low] += each;
        }
    }

    pub fn each_mut(&mut self) -> impl Iterator<Item = &mut Headcount> {
        self.rows.values_mut().flatten()
    }

    /// For each check on the low bits: what passes it less what fails, where each row counts `factor` times.
    pub(super) fn balances(&self, factors: impl Iterator<Item = IBig>, checks: usize) -> [Vec<IBig>; 2] {
        let [mut counts, mut sums] = [vec![IBig::ZERO; checks], vec![IBig::ZERO; checks]];
        for (row, factor) in self.rows.values().zip(factors) {
            for (low, each) in row.iter().enumerate() {
                counts[low] += &each.count * &factor;
                sums[low] += &each.sum * &factor;
            }
        }
        [counts, sums].map(transformed)
    }
}

fn transformed(mut numbers: Vec<IBig>) -> Vec<IBig> {
    let longest = numbers.iter().map(BitTest::bit_len).max().unwrap_or(0);
    if longest + numbers.len().ilog2() as usize >= 62 {
        butterflies(&mut numbers, |even, odd| (*even, *odd) = (&*even + &*odd, &*even - &*odd));
    } else if longest > 0 || numbers.iter().any(|number| !number.is_zero()) {
        let mut small: Vec<i64> = numbers.iter().map(|number| number.try_into().expect("it fits")).collect();
        walsh_hadamard(&mut small);
        numbers.iter_mut().zip(small).for_each(|(number, small)| *number = small.into());
    }
    numbers
}

/// Renames values by numbers of few bits, so that just the same sets of them have an XOR of 0.
#[derive(Clone, Default)]
pub struct XorBasis {
    /// Each with its highest bit, which no later one has.
    members: Vec<(usize, UBig)>,
}

impl XorBasis {
    const MOST_MEMBERS: usize = 24;

    /// `None` once the names would be too long to list.
    pub fn name(&mut self, value: &UBig) -> Option<usize> {
        let (mut rest, mut name) = (value.clone(), 0);
        for (index, (highest, member)) in self.members.iter().enumerate() {
            if rest.bit(*highest) {
                (rest, name) = (rest ^ member, name | 1 << index);
            }
        }
        if !rest.is_zero() {
            name |= 1 << self.members.len();
            self.members.push((rest.bit_len() - 1, rest));
        }
        (self.members.len() <= Self::MOST_MEMBERS).then_some(name)
    }

    /// Each name so far has at most this many bits.
    pub fn bits(&self) -> usize {
        self.members.len()
    }
}
