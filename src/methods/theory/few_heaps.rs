//! Positions with only a few non-empty heaps, wherever those stand in the row.

use dashu_int::UBig;

use super::query::{lowering, verdict};
use crate::rules::Play;
use crate::sorting::CompactSort;
use crate::wording::{brief, joined};
use crate::{Text, text};

static EMPTY: UBig = UBig::ZERO;

/// The non-empty heaps in order, padded with empty ones, which no move changes.
#[derive(Clone, Copy)]
pub struct FewHeaps<'a, const N: usize> {
    pub indices: [usize; N],
    pub sizes: [&'a UBig; N],
}

impl<'a, const N: usize> FewHeaps<'a, N> {
    /// `None` if more than `N` heaps are non-empty.
    pub fn of(heaps: &'a [UBig]) -> Option<Self> {
        let mut few = Self { indices: [0; N], sizes: [&EMPTY; N] };
        for (place, (index, heap)) in heaps.iter().enumerate().filter(|(_, heap)| !heap.is_zero()).enumerate()
        {
            *few.indices.get_mut(place)? = index;
            few.sizes[place] = heap;
        }
        Some(few)
    }

    /// The moves on one heap that leave a loss. `candidates` gets the other heaps, smallest first,
    /// and returns, largest first, every size that might complete a loss beside them.
    pub fn winning_moves<const M: usize>(
        self,
        candidates: impl Fn(&[&UBig]) -> [Option<UBig>; M],
        is_loss: impl Fn([&UBig; N]) -> bool,
    ) -> Vec<Play> {
        let mut moves = Vec::new();
        for place in 0..N {
            let mut others = self.sizes.to_vec();
            let heap = others.remove(place);
            others.arrange();
            for size in candidates(&others).into_iter().flatten().filter(|size| size < heap) {
                let mut after = self.sizes;
                after[place] = &size;
                if is_loss(after) {
                    moves.push(lowering(self.indices[place], size));
                }
            }
        }
        moves
    }

    /// The last line of an explanation that lists the losses.
    pub fn conclusion(self, is_win: bool) -> Text {
        text!("explain-so", heaps = joined(self.sizes.iter().map(brief), ", "), verdict = verdict(is_win))
    }
}

pub fn sorted<const N: usize>(mut sizes: [&UBig; N]) -> [&UBig; N] {
    sizes.sort_unstable();
    sizes
}
