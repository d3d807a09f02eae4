//! One move, as the changes that it makes to a state.

use std::ops::Range;

use crate::error::Result;
use crate::rules::Form;

#[derive(Clone, Copy, Debug)]
pub struct Write {
    /// An index into the state.
    pub slot: usize,
    pub value: i64,
    /// Until a move is settled, a write that does not set holds the amount taken.
    pub(super) sets: bool,
}

#[derive(Debug, Default)]
pub struct Step {
    /// Which family of the mover made it.
    pub family: usize,
    /// At most one for each slot, in order of slot.
    pub writes: Vec<Write>,
    /// The slot of the first heap of the part that is split, if one is.
    pub split: Option<usize>,
    /// The heaps in that part, and in each that it leaves.
    pub width: usize,
    /// What a split leaves: its non-empty parts, largest first, or a single empty one. In a row, what splices leave.
    pub parts: Vec<i64>,
    /// In one part of a sum, equal parts cancel in pairs. So of many copies only one or two are in `parts`,
    /// and the rest are here: their size, and how many they are.
    pub(super) cancelled: Vec<(i64, i64)>,
    /// In order of slot: each heap of a row that gives way, and the range of `parts` that takes its place.
    pub splices: Vec<(usize, Range<usize>)>,
    /// What the mover earns.
    pub gain: i64,
}

impl Step {
    /// Makes it a move that changes nothing, for changes to be added to.
    #[inline]
    pub fn clear(&mut self) {
        self.writes.clear();
        self.parts.clear();
        self.cancelled.clear();
        self.splices.clear();
        (self.split, self.width, self.gain) = (None, 1, 0);
    }

    #[inline]
    pub fn write(&mut self, slot: usize, value: i64) {
        self.writes.push(Write { slot, value, sets: true });
    }

    /// All that a split leaves: sizes, each with a number of copies. One size may come more than once.
    pub fn copies_of_parts(&self) -> impl Iterator<Item = (i64, i64)> {
        self.parts.iter().map(|&size| (size, 1)).chain(self.cancelled.iter().copied())
    }

    /// What a split leaves besides the states of [`each_part`](Self::each_part): sizes, with their numbers of copies.
    pub fn cancelled_copies(&self) -> impl Iterator<Item = (i64, i64)> {
        self.split.iter().flat_map(|_| self.cancelled.iter().copied())
    }

    /// The sticks in all that a split leaves.
    pub fn sticks_in_parts(&self) -> i128 {
        let sticks = self.copies_of_parts().map(|(size, copies)| i128::from(size) * i128::from(copies));
        sticks.fold(0, i128::saturating_add)
    }

    /// How many states [`each_part`](Self::each_part) visits.
    #[inline]
    pub fn parts_left(&self) -> usize {
        match self.split {
            None => 1,
            Some(_) if self.width == 1 => self.parts.len(),
            Some(_) => self.parts.len() / self.width,
        }
    }

    /// True unless the move only changes heaps, or splits a single one.
    #[inline]
    pub fn reshapes(&self) -> bool {
        self.width > 1 || !self.splices.is_empty()
    }

    /// Visits the states that this move leaves of one part: several after a split, otherwise one.
    #[inline]
    pub fn each_part(
        &self,
        state: &[i64],
        result: &mut Vec<i64>,
        mut visit: impl FnMut(&mut Vec<i64>) -> Result<()>,
    ) -> Result<()> {
        result.clear();
        result.extend_from_slice(state);
        for write in &self.writes {
            result[write.slot] = write.value;
        }
        let Some(slot) = self.split else { return visit(result) };
        if self.width > 1 {
            return self.parts.chunks(self.width).try_for_each(|part| {
                result[slot..][..self.width].copy_from_slice(part);
                visit(result)
            });
        }
        self.parts.iter().try_for_each(|&size| {
            result[slot] = size;
            visit(result)
        })
    }

    /// Appends the state after this move to `result`.
    #[inline]
    pub fn apply(&self, form: &Form, state: &[i64], result: &mut Vec<i64>) {
        let start = result.len();
        result.extend_from_slice(state);
        for write in &self.writes {
            result[start + write.slot] = write.value;
        }
        for (slot, heaps) in self.splices.iter().rev() {
            result.splice(start + slot..=start + slot, self.parts[heaps.clone()].iter().copied());
        }
        let Some(slot) = self.split else { return };
        let memories = form.part_memory.len();
        if memories > 0 {
            let part = (slot - form.memory.len()) / self.width;
            let own = start + form.memory.len() + form.heaps_in(state) + part * memories;
            let copies = result[own..own + memories].repeat(self.parts_left() - 1);
            result.splice(own..own, copies);
        }
        result.splice(start + slot..start + slot + self.width, self.parts.iter().copied());
    }
}
