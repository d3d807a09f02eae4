//! Smith values, and how they add (C. A. B. Smith, Graphs and composite games, 1966).

use hashbrown::HashMap;

use crate::budget::{Account, Budget};
use crate::convention::{Addend, Fate};
use crate::error::Result;

/// Set in the addend of an infinite value, beside the number of its set. A finite value is its own addend.
const INFINITE: u32 = 1 << 31;

pub struct SmithValues {
    /// For each infinite value, the finite values that one move reaches, in order.
    sets: Vec<Vec<u32>>,
    numbers: HashMap<Vec<u32>, u32>,
    account: Account,
}

pub fn finite(value: Addend) -> Option<u32> {
    (value.0 < INFINITE).then_some(value.0)
}

impl SmithValues {
    pub fn new(budget: &Budget) -> Self {
        Self { sets: Vec::new(), numbers: HashMap::new(), account: budget.account() }
    }

    pub fn infinite(&mut self, mut reached: Vec<u32>) -> Result<Addend> {
        reached.sort_unstable();
        reached.dedup();
        if let Some(&number) = self.numbers.get(&reached) {
            return Ok(Addend(INFINITE | number));
        }
        self.account.charge(96 + 2 * size_of_val(&reached[..]) as u64)?;
        let number = self.sets.len() as u32;
        self.sets.push(reached.clone());
        self.numbers.insert(reached, number);
        Ok(Addend(INFINITE | number))
    }

    fn set(&self, infinite: Addend) -> &[u32] {
        &self.sets[(infinite.0 - INFINITE) as usize]
    }

    /// True if some move from a position of this infinite value leaves the finite value `target`.
    pub fn reaches(&self, infinite: Addend, target: u32) -> bool {
        self.set(infinite).binary_search(&target).is_ok()
    }

    pub fn plus(&mut self, first: Addend, second: Addend) -> Result<Addend> {
        match (finite(first), finite(second)) {
            (Some(first), Some(second)) => Ok(Addend(first ^ second)),
            (None, Some(0)) => Ok(first),
            (None, Some(shift)) => self.infinite(self.set(first).iter().map(|value| value ^ shift).collect()),
            (Some(_), None) => self.plus(second, first),
            (None, None) => self.infinite(Vec::new()),
        }
    }

    /// `sum` and so many copies of `value`. Past three, only their parity counts.
    pub fn plus_copies(&mut self, sum: Addend, value: Addend, copies: u64) -> Result<Addend> {
        (0..copies.min(2 + copies % 2)).try_fold(sum, |sum, _| self.plus(sum, value))
    }

    pub fn fate(&self, value: Addend) -> Fate {
        match finite(value) {
            Some(0) => Fate::Loss,
            None if !self.reaches(value, 0) => Fate::Draw,
            _ => Fate::Win,
        }
    }

    pub fn text(&self, value: Addend) -> String {
        let listed = || self.set(value).iter().map(u32::to_string).collect::<Vec<_>>().join(",");
        finite(value).map_or_else(|| format!("inf({})", listed()), |number| number.to_string())
    }
}
