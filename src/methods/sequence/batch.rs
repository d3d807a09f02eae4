//! Marks the options of several neighbouring heaps at once. One step back serves them all, so its
//! bookkeeping is shared and each option costs about one store.

use super::set::take_marks;
use crate::support::lanes::Lanes;
use crate::support::values::Cell;

pub const BATCH: usize = 16;
/// Values must be below this.
pub const VALUE_LIMIT: usize = 1 << 16;
/// Tables a power of two apart would compete for the same cache lines.
const SPACING: usize = VALUE_LIMIT + 576;

pub struct Batch {
    marks: Box<[[u8; SPACING]; BATCH]>,
}

impl Batch {
    pub fn new() -> Self {
        Self { marks: vec![[0; SPACING]; BATCH].try_into().expect("one table a lane") }
    }

    /// For each heap of the batch, marks its cell of `window` XOR `other`.
    #[inline(always)]
    pub fn mark_window<T: Cell>(&mut self, window: &[T], other: T) {
        for (marks, &cell) in self.marks.iter_mut().zip(&window[..BATCH]) {
            marks[(cell ^ other).value() as usize % VALUE_LIMIT] = 1;
        }
    }

    #[inline(always)]
    pub fn mark<T: Cell>(&mut self, lane: usize, value: T) {
        self.marks[lane][value.value() as usize % VALUE_LIMIT] = 1;
    }

    #[inline(always)]
    pub fn take<L: Lanes>(&mut self, lanes: L, lane: usize, set: &mut [u64]) {
        take_marks(lanes, &mut self.marks[lane], set);
    }
}
