//! Moves as a routine lists them, where it cannot give their keys: one number for each change.

use nimlab_native::Buffer;

use crate::eval::Step;

/// A change holds its kind in the lowest bits, then a slot, and then a value.
pub const SLOT_UNIT: i64 = 8;
pub const VALUE_UNIT: i64 = 1 << 16;
pub const MOST_SLOTS: usize = (VALUE_UNIT / SLOT_UNIT) as usize;
pub const LARGEST_VALUE: i64 = 1 << 46;

/// Ends a move. The value is its gain.
pub const END: i64 = 0;
/// If two have one slot, the earlier changes nothing.
pub const WRITE: i64 = 1;
/// A heap of a row gives way to the pieces that follow.
pub const EDIT: i64 = 2;
/// As `EDIT`, for a part of a sum. The value is its number of heaps.
pub const SPLIT: i64 = 3;
pub const PIECE: i64 = 4;

#[derive(Clone, Copy)]
pub struct ChangeReader<'a> {
    list: Buffer<'a>,
    pub next: usize,
}

impl<'a> ChangeReader<'a> {
    pub fn new(list: Buffer<'a>) -> Self {
        Self { list, next: 0 }
    }

    /// The kind, the slot and the value.
    #[inline(always)]
    pub fn read(&mut self) -> (i64, usize, i64) {
        let change = self.list.get(self.next).unwrap_or(END);
        self.next += 1;
        (
            change & (SLOT_UNIT - 1),
            (change & (VALUE_UNIT - 1)) as usize / SLOT_UNIT as usize,
            change >> VALUE_UNIT.ilog2(),
        )
    }

    /// Reads one move. The parts of a split are left in any order.
    pub fn read_step(&mut self, step: &mut Step) {
        step.clear();
        loop {
            match self.read() {
                (WRITE, slot, value) => step.write(slot, value),
                (EDIT, slot, _) => step.splices.push((slot, step.parts.len()..step.parts.len())),
                (SPLIT, slot, width) => (step.split, step.width) = (Some(slot), width as usize),
                (PIECE, _, size) => {
                    step.parts.push(size);
                    step.splices.last_mut().into_iter().for_each(|(_, pieces)| pieces.end += 1);
                }
                (.., gain) => break step.gain = gain,
            }
        }
        step.splices.sort_unstable_by_key(|&(slot, _)| slot);
    }

    /// True if each move makes one write, and they come in an order that leaves no two alike. Two that change nothing
    /// may still have one result, but that is a cycle.
    #[inline]
    pub fn are_plainly_distinct(mut self, length: usize) -> bool {
        let (mut last, mut rises, mut falls) = ((-1, 0), true, true);
        while self.next < length {
            let ((WRITE, slot, value), (END, ..)) = (self.read(), self.read()) else { return false };
            let (is_later, is_same) = (slot as i64 > last.0, slot as i64 == last.0);
            rises &= is_later | (is_same & (value > last.1));
            falls &= is_later | (is_same & (value < last.1));
            last = (slot as i64, value);
        }
        rises || falls
    }

    /// Tells apart the results of moves that only write, before any sorting. `None` if a value is too large for that.
    #[inline]
    pub fn read_result(mut self, state: &[i64]) -> Option<u128> {
        let (bits, mut result) = ((u128::BITS / state.len().max(1) as u32).min(64), 0u128);
        while let (WRITE, slot, value) = self.read() {
            let change = i128::from(value) - i128::from(state[slot]);
            if 2 * change.unsigned_abs() >= 1 << bits {
                return None;
            }
            result = result.wrapping_add((change as u128) << (bits * slot as u32));
        }
        Some(result)
    }
}
