//! The options of the positions on a diver's stack, and what is known of their values.

use super::memo::{BATCH, Memo, StateKey, hash};
use super::umpire::LOST;
use crate::budget::{Account, Budget};
use crate::error::Result;

pub struct OptionStack {
    pub keys: Vec<StateKey>,
    /// For the keys that have been looked up.
    pub codes: Vec<u64>,
    /// See [`Umpire::of_options`](super::umpire::Umpire::of_options).
    pub extras: Vec<i64>,
    pub has_extras: bool,
    /// How many options of the last position are known to be lost, and how many would settle it.
    pub lost: u64,
    pub enough: u64,
    pub account: Account,
}

impl OptionStack {
    pub fn new(has_extras: bool, enough: u64, budget: &Budget) -> Self {
        let (keys, codes, extras) = Default::default();
        Self { keys, codes, extras, has_extras, lost: 0, enough, account: budget.account() }
    }

    #[inline]
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        self.account.make_room(&mut self.keys, count)?;
        let waiting = self.keys.len() - self.codes.len();
        self.account.make_room(&mut self.codes, waiting + count)?;
        self.account.make_room(&mut self.extras, if self.has_extras { count } else { 0 })
    }

    /// Room has been made. True once the position is settled.
    #[inline(always)]
    pub fn push(&mut self, key: StateKey, extra: i64, memo: &Memo) -> bool {
        self.keys.push(key);
        if self.has_extras {
            self.extras.push(extra);
        }
        self.keys.len() - self.codes.len() == BATCH && self.look_up(memo)
    }

    /// True once the position is settled.
    #[inline]
    pub fn look_up(&mut self, memo: &Memo) -> bool {
        let first = self.codes.len();
        memo.get_all(&self.keys[first..], &mut self.codes);
        if self.enough == u64::MAX {
            return false;
        }
        self.lost += self.codes[first..].iter().filter(|&&code| code == LOST).count() as u64;
        self.lost >= self.enough
    }

    #[inline]
    pub fn truncate(&mut self, count: usize) {
        self.keys.truncate(count);
        self.codes.truncate(count);
        self.extras.truncate(count);
    }
}

/// The results that the moves of one position have had, for a veto to count each once.
#[derive(Default)]
pub struct SeenResults {
    /// Open addressing. An entry counts while its stamp is the current one.
    entries: Vec<(u128, u64)>,
    stamp: u64,
    mask: usize,
}

impl SeenResults {
    pub fn clear(&mut self, most: usize, account: &mut Account) -> Result<()> {
        let slots = (4 * most).next_power_of_two();
        if let Some(extra @ 1..) = slots.checked_sub(self.entries.len()) {
            account.make_room(&mut self.entries, extra)?;
            self.entries.resize(slots, (0, 0));
        }
        (self.stamp, self.mask) = (self.stamp + 1, slots - 1);
        Ok(())
    }

    /// True if it is new.
    #[inline]
    pub fn insert(&mut self, result: u128) -> bool {
        let mut slot = (hash(result) >> 32) as usize & self.mask;
        while self.entries[slot].1 == self.stamp {
            if self.entries[slot].0 == result {
                return false;
            }
            slot = (slot + 1) & self.mask;
        }
        self.entries[slot] = (result, self.stamp);
        true
    }
}
