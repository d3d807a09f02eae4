//! Interchangeable heaps that are only ever removed. A key counts how many of each size are left.

use std::sync::Arc;

use super::digits::KeyDigits;
use super::memo::StateKey;
use super::spread::{RunningTotal, StateSpread, sticks_in};
use crate::game::lead_at_end;
use crate::rules::{Expr, Form};
use crate::structure::flags::{expression_on_flags, on_flags};
use crate::structure::interval::Interval;

/// Loops over more heaps than this are not written out.
const MOST_ITEMS: usize = 64;
/// No sum of heaps, or running total, then overflows.
const LARGEST: i64 = 1 << 50;

pub struct ItemCounts {
    /// One for each memory, and then one for each run of equal items.
    pub digits: KeyDigits,
    /// The heaps at the start, largest first.
    pub items: Arc<[i64]>,
    /// A memory that follows the sticks is not held, and its digit is always 0.
    pub totals: Vec<Option<RunningTotal>>,
    /// The game on a flag for each item, and its lead where play ends.
    pub flagged: (Form, Expr),
}

impl ItemCounts {
    pub fn new(form: &Form, items: &[i64], spread: &StateSpread) -> Option<Self> {
        let items: Arc<[i64]> =
            (items.len() <= MOST_ITEMS && *items.first()? < LARGEST).then(|| items.into())?;
        let is_small = |total: &RunningTotal| (-LARGEST..LARGEST).contains(&total.start);
        let totals = Vec::from_iter(spread.totals.iter().map(|totals| totals.iter().copied().find(is_small)));
        let held = totals
            .iter()
            .zip(spread.ranges())
            .map(|(total, range)| total.map_or(range, |_| Interval::exactly(0)));
        let counts = items.chunk_by(i64::eq).map(|run| Interval::new(0, run.len() as i128));
        let digits = KeyDigits::new(&Vec::from_iter(held.chain(counts)), totals.len())?;
        let flagged = (on_flags(form, &items)?, expression_on_flags(&lead_at_end(form), &items)?);
        Some(Self { digits, items, totals, flagged })
    }

    /// The heaps are sorted.
    pub fn key(&self, state: &[i64]) -> Option<StateKey> {
        let (memory, mut heaps) = state.split_at(self.totals.len());
        let (mut values, sticks) = (Vec::with_capacity(self.digits.digits.len()), sticks_in(heaps));
        let held = |(&value, total): (&i64, &Option<RunningTotal>)| {
            total.map_or(value, |total| value.wrapping_sub(total.at(sticks)))
        };
        values.extend(memory.iter().zip(&self.totals).map(held));
        for run in self.items.chunk_by(i64::eq) {
            let count = heaps.iter().take_while(|&&heap| heap == run[0]).count();
            values.push(count as i64);
            heaps = &heaps[count..];
        }
        self.digits.key(&values).filter(|_| heaps.is_empty())
    }

    pub fn read(&self, key: StateKey, state: &mut Vec<i64>) {
        self.digits.read(key, state);
        let (memories, digits) = (self.totals.len(), state.len());
        for (index, run) in self.items.chunk_by(i64::eq).enumerate() {
            state.extend_from_slice(&run[..state[memories + index] as usize]);
        }
        state.drain(memories..digits);
        let sticks = sticks_in(&state[memories..]);
        for (value, total) in state.iter_mut().zip(&self.totals) {
            *value = total.map_or(*value, |total| total.at(sticks));
        }
    }
}
