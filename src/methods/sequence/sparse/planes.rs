//! For each value, the recent heaps that have it, as bits.

use crate::budget::Account;
use crate::error::Result;
use crate::support::lanes::{Lanes, WORDS};
use crate::support::values::Cell;

/// How far back from a heap the planes are sure to reach.
pub const HORIZON: usize = 1 << 16;
/// Probes go in bundles that start at the same bit of a byte.
pub const BUNDLE: usize = 8;
const HELD_BYTES: usize = HORIZON * 3 / 2 / 8;
const BLOCK_BYTES: usize = 8 * WORDS;
/// A block may start at the last heap held. The odd spacing also spreads the planes over the cache.
const SPACING: usize = HELD_BYTES + 3 * BLOCK_BYTES;

pub struct Planes {
    bytes: Vec<u8>,
    /// The heaps from `first` up to `end` are held.
    first: usize,
    end: usize,
}

impl Planes {
    pub fn new(values: usize, account: &mut Account) -> Result<Self> {
        Ok(Self { bytes: account.filled(values * SPACING, 0)?, first: 0, end: 0 })
    }

    /// Holds the heaps up to the last of `cells`, and the horizon before `from`.
    pub fn extend<T: Cell>(&mut self, cells: &[T], from: usize) {
        if cells.len() - self.first > HELD_BYTES * 8 {
            let dropped = (from - HORIZON - self.first) / 8;
            for plane in self.bytes.chunks_mut(SPACING) {
                plane.copy_within(dropped.min(SPACING).., 0);
                plane[SPACING.saturating_sub(dropped)..].fill(0);
            }
            self.first += dropped * 8;
            self.end = self.end.max(self.first);
        }
        self.flip(cells, self.end);
        self.end = cells.len();
    }

    /// Forgets the heaps from `from` on.
    pub fn retract<T: Cell>(&mut self, cells: &[T], from: usize) {
        self.flip(&cells[..self.end], from);
        self.end = from;
    }

    fn flip<T: Cell>(&mut self, cells: &[T], from: usize) {
        let bytes = &mut self.bytes[..];
        for (cell, bit) in cells[from..].iter().zip(from - self.first..) {
            bytes[cell.value() as usize * SPACING + bit / 8] ^= 1 << (bit % 8);
        }
    }

    /// The way from a heap's place to the bit that says whether the heap `back` before it has `value`.
    pub fn offset(value: u32, back: usize) -> usize {
        (value as usize * SPACING * 8).wrapping_sub(back)
    }

    pub fn place(&self, heap: usize) -> usize {
        heap - self.first
    }

    #[inline(always)]
    pub fn block<L: Lanes>(&self, lanes: L, place: usize, offset: usize) -> L::Block {
        let bit = place.wrapping_add(offset);
        let words: [u64; WORDS + 1] = bytemuck::pod_read_unaligned(&self.bytes[bit / 8..][..BLOCK_BYTES + 8]);
        lanes.shifted(&words.map(u64::from_le), bit as u32 % 8)
    }

    /// The union of the blocks at these offsets, not yet shifted. They are equal modulo 8, so one shift serves them all.
    #[inline(always)]
    pub fn union<L: Lanes>(&self, lanes: L, place: usize, offsets: &[usize; BUNDLE]) -> [u64; WORDS + 1] {
        let (mut union, mut last) = (lanes.block([0; WORDS]), 0);
        let latest = self.bytes.len().checked_sub(BLOCK_BYTES + 1).expect("there is a plane");
        for &offset in offsets {
            let first = place.wrapping_add(offset) / 8;
            assert!(first <= latest);
            let bytes = &self.bytes[first..first + BLOCK_BYTES + 1];
            let words: [u64; WORDS] = bytemuck::pod_read_unaligned(&bytes[..BLOCK_BYTES]);
            (union, last) =
                (lanes.or(union, lanes.block(words.map(u64::from_le))), last | bytes[BLOCK_BYTES]);
        }
        let mut words = [last.into(); WORDS + 1];
        words[..WORDS].copy_from_slice(&lanes.words(union));
        words
    }
}
