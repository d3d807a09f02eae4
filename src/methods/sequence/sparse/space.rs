//! The split of heaps into a few rare ones and many common ones.

use nimlab_check::period::{ParityMask, TakeAndBreak};

use super::codes::RARE_BIT;
use crate::methods::sequence::set::bound_for;
use crate::support::parity::walsh_hadamard;
use crate::support::values::{Cell, Values, at_any_width};

/// A parity check on a heap's value, and perhaps on its size, such that a break into two common heaps
/// never gives a value that would be common for the heap that was broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    mask: u32,
    /// 1 if the size's parity is part of the check.
    size_mask: usize,
    common_parity: u32,
}

/// How often each value occurs, at even and at odd sizes.
#[derive(Default)]
pub struct Census {
    counts: [Vec<i64>; 2],
    heaps: usize,
}

/// The evidence that lets the checker go quickly through the values of a game with breaks.
pub fn parity_mask(moves: &TakeAndBreak, values: &[u32]) -> ParityMask {
    let bound = bound_for(values.iter().copied().fold(0, u32::max));
    let mut census = Census { counts: [vec![0; bound], vec![0; bound]], heaps: values.len() };
    values.iter().enumerate().for_each(|(heap, &value)| census.counts[heap % 2][value as usize] += 1);
    let (space, _) = Space::sparsest(moves, &census);
    ParityMask { bits: space.mask, with_size: space.size_mask == 1 }
}

impl Census {
    /// Counts the values that are new since the last time. All are below `bound`.
    pub fn catch_up(&mut self, values: &Values, bound: usize) {
        self.counts.iter_mut().for_each(|counts| counts.resize(bound, 0));
        at_any_width!(&values.cells, cells => for (cell, heap) in cells[self.heaps..].iter().zip(self.heaps..) {
            self.counts[heap % 2][cell.value() as usize] += 1;
        });
        self.heaps = values.len();
    }

    pub fn bound(&self) -> usize {
        self.counts[0].len()
    }

    pub fn count(&self, value: u32) -> i64 {
        self.counts[0][value as usize] + self.counts[1][value as usize]
    }
}

impl Space {
    /// The check that leaves the fewest rare heaps, and their number.
    pub fn sparsest(shape: &TakeAndBreak, census: &Census) -> (Space, usize) {
        let [mut even, mut odd] = census.counts.clone();
        walsh_hadamard(&mut even);
        walsh_hadamard(&mut odd);
        let heaps = even[0] + odd[0];
        // The size's parity can join only if every break changes it alike.
        let take_parity = shape.breaks[0].take as u32 % 2;
        let may_use_size = shape.breaks.iter().all(|two_parts| two_parts.take as u32 % 2 == take_parity);
        let choices = even.iter().zip(&odd).zip(0..).flat_map(|((even, odd), mask)| {
            let plain = (Space { mask, size_mask: 0, common_parity: 1 }, even + odd);
            let sized = (
                Space { mask, size_mask: 1, common_parity: 1 - take_parity },
                if take_parity == 0 { even - odd } else { odd - even },
            );
            [plain, if may_use_size { sized } else { plain }]
        });
        let (space, rare_less_common) =
            choices.min_by_key(|&(_, balance)| balance).expect("there is a check for each value");
        (space, ((heaps + rare_less_common) / 2) as usize)
    }

    #[inline(always)]
    pub fn is_rare(self, heap: usize, value: u32) -> bool {
        ((value & self.mask).count_ones() + (heap & self.size_mask) as u32) % 2 != self.common_parity
    }

    /// True if the values that are rare for one heap are common for a heap that is larger by `distance`.
    #[inline(always)]
    pub fn swaps_kinds(self, distance: usize) -> bool {
        distance & self.size_mask != 0
    }

    /// The value without the lowest bit of the mask, which for a common value follows from the higher bits.
    #[inline(always)]
    pub fn code(self, value: u32) -> u32 {
        let below = self.mask.wrapping_sub(1) & !self.mask;
        value & below | value >> 1 & !below
    }

    pub fn has_codes_for(self, bound: usize) -> bool {
        self.code(bound as u32 - 1) < RARE_BIT
    }
}
