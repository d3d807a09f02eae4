//! Staircase Nim: Nim on the heaps an odd number of steps above the floor.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::binary::{lowered, xor_of, xor_table};
use super::nim;
use super::query::{TheoremQuery, leaving, less, lowering};
use crate::error::Result;
use crate::methods::answer::Answer;
use crate::rules::Play;
use crate::sorting::CompactSort;
use crate::text;
use crate::wording::joined;

/// Which way the sticks go, and where they stop.
#[derive(Clone, Copy, Debug)]
pub struct Stairs {
    /// Sticks move to the next heap, and not to the one before.
    pub runs_to_end: bool,
    /// Sticks may be taken from the lowest heap. Otherwise that heap is the floor.
    pub has_exit: bool,
}

impl Stairs {
    /// True for a heap an odd number of steps above the floor.
    pub(super) fn counts(self, index: usize, heaps: usize) -> bool {
        let steps_above_lowest = if self.runs_to_end { heaps - 1 - index } else { index };
        (steps_above_lowest % 2 == 1) != self.has_exit
    }

    /// The move between this heap and the next that clears the XOR.
    fn step(self, heaps: &[UBig], index: usize, xor: &UBig) -> Option<Play> {
        let (from, to) = if self.runs_to_end { (index, index + 1) } else { (index + 1, index) };
        let (above, below) = (heaps.get(from)?, heaps.get(to)?);
        let amount = if self.counts(from, heaps.len()) {
            above - lowered(above, xor)?
        } else {
            raise(below, above, xor)?
        };
        let mut sizes = [(from, above - &amount), (to, below + amount)];
        sizes.arrange();
        Some(leaving(sizes))
    }

    /// The take from this heap that clears the XOR.
    fn exit(self, heaps: &[UBig], index: usize, xor: &UBig) -> Option<Play> {
        let lowest = if self.runs_to_end { heaps.len() - 1 } else { 0 };
        (self.has_exit && index == lowest).then(|| Some(lowering(index, lowered(&heaps[index], xor)?)))?
    }
}

pub fn solve(query: TheoremQuery, stairs: Stairs) -> Result<Answer> {
    let heaps = query.heaps;
    let first = usize::from(!stairs.counts(0, heaps.len()));
    let counted = || heaps.iter().enumerate().skip(first).step_by(2);
    let xor = &xor_of(counted().map(|(_, heap)| heap));
    let winning_moves = || {
        (0..heaps.len()).flat_map(move |index| {
            stairs.step(heaps, index, xor).into_iter().chain(stairs.exit(heaps, index, xor))
        })
    };
    let explanation = || {
        let heading = text!(
            "explain-staircase",
            heaps = joined([1, 3, 5].map(|heap| heap + first), text!("join-list"))
        );
        [vec![heading], xor_table(counted(), xor), vec![nim::conclusion(xor)]].concat()
    };
    let answer = query.answer(!xor.is_zero(), winning_moves, explanation)?;
    Ok(answer.with_grundy(xor.clone()))
}

/// The amount that clears the XOR by raising `heap`, if `supply` holds that much.
fn raise(heap: &UBig, supply: &UBig, xor: &UBig) -> Option<UBig> {
    // Ruling out small heaps by length saves copying a huge XOR for each of them.
    if xor.bit_len() > heap.bit_len().max(supply.bit_len()) + 1 {
        return None;
    }
    less(&(heap ^ xor), heap).filter(|amount| amount <= supply)
}
