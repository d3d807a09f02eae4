//! The codes of the pairs with a rare part, for a batch of neighbouring totals.

use super::codes::RecentCodes;
use super::survey::Rare;
use crate::methods::sequence::batch::{BATCH, Batch};
use crate::methods::sequence::shape::Shape;
use crate::support::lanes::{Lanes, WORDS, WithLanes};

/// Codes are gathered in groups of 32. With more groups than this, a store for each pair is cheaper than a shift for each group.
const MOST_GROUPS: usize = 10;
/// So many groups fit in registers.
const GROUPS_AT_ONCE: usize = 5;

pub struct RarePairs<'a> {
    pub shape: &'a Shape,
    /// Sizes, of at least `BATCH`, and codes.
    pub rare: &'a [Rare],
    pub codes: &'a RecentCodes,
    pub first_total: usize,
    pub groups: usize,
    /// Receives a set for each total, of as many words as the groups need.
    pub sets: &'a mut [u64],
    /// It is made when it is first needed.
    pub batch: &'a mut Option<Batch>,
}

impl WithLanes for RarePairs<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let Self { shape, rare, codes, first_total, groups, .. } = self;
        let below = |size: usize| match rare.last() {
            Some(&(last, _)) if last as usize >= size => {
                rare.partition_point(|&(rare, _)| (rare as usize) < size)
            }
            _ => rare.len(),
        };
        // Rare heaps near half a total, or near the whole, do not pair with all the totals alike.
        let large = below(first_total + 1 - shape.breaks[0].least_small);
        let near_half = match shape.breaks[0].gap {
            0 => 0..0,
            gap => below((first_total - gap) / 2)..below((first_total + gap) / 2 + BATCH).min(large),
        };
        let alike = [&rare[near_half.end..large], &rare[..near_half.start]];
        if L::SHIFTS_EACH_HALF_WORD && groups <= MOST_GROUPS {
            self.by_shifts(lanes, alike);
        } else {
            self.by_stores(lanes, alike);
        }
        for range in [near_half, large..below(first_total + BATCH)] {
            for &(size, code) in &rare[range] {
                for (total, set) in (first_total..).zip(self.sets.chunks_mut(groups.div_ceil(2))) {
                    if let Some(other) = total.checked_sub(size as usize)
                        && shape.small_parts(total).contains(&other.min(size as usize))
                    {
                        insert::<0>(set, u32::from(codes.cells[other - codes.first]) ^ code);
                    }
                }
            }
        }
    }
}

impl RarePairs<'_> {
    #[inline(always)]
    fn by_shifts<L: Lanes>(&mut self, lanes: L, rare: [&[Rare]; 2]) {
        let mut found = [[0; BATCH]; MOST_GROUPS];
        // Lots of a power of two can be reached by an XOR.
        let at_once = if self.groups <= GROUPS_AT_ONCE { GROUPS_AT_ONCE } else { 4 };
        for (index, found) in found[..self.groups].chunks_mut(at_once).enumerate() {
            let first_group = index * at_once;
            match found.len() {
                1 => self.gather::<L, 1>(lanes, rare, first_group, found),
                2 => self.gather::<L, 2>(lanes, rare, first_group, found),
                3 => self.gather::<L, 3>(lanes, rare, first_group, found),
                4 => self.gather::<L, 4>(lanes, rare, first_group, found),
                _ => self.gather::<L, GROUPS_AT_ONCE>(lanes, rare, first_group, found),
            }
        }
        let words = self.groups.div_ceil(2);
        for (word, [low, high]) in found.as_chunks().0[..words].iter().enumerate() {
            for lane in 0..BATCH {
                self.sets[lane * words + word] = u64::from(low[lane]) | u64::from(high[lane]) << 32;
            }
        }
    }

    #[inline(always)]
    fn gather<L: Lanes, const GROUPS: usize>(
        &self,
        lanes: L,
        rare: [&[Rare]; 2],
        first_group: usize,
        found: &mut [[u32; BATCH]],
    ) {
        let (cells, place) = (&self.codes.cells[..], self.first_total - self.codes.first);
        let latest = cells.len().checked_sub(BATCH).expect("a batch of codes is held");
        let mut blocks = [lanes.block([0; WORDS]); GROUPS];
        for rare in rare {
            // The latest codes come last, since they are still on their way to the cache.
            for &(size, code) in rare.iter().rev() {
                let first = place.wrapping_sub(size as usize);
                assert!(first <= latest);
                let window = cells[first..first + BATCH].try_into().expect("the length is fixed");
                let pairs = lanes.spread(window, code ^ (32 * first_group as u32));
                for (group, block) in blocks.iter_mut().enumerate() {
                    *block = lanes.or(*block, lanes.single_bits(pairs, 32 * group as u32));
                }
            }
        }
        for (found, block) in found.iter_mut().zip(blocks) {
            *found = bytemuck::cast(lanes.words(block));
        }
    }

    #[inline(always)]
    fn by_stores<L: Lanes>(&mut self, lanes: L, rare: [&[Rare]; 2]) {
        let (cells, place) = (&self.codes.cells[..], self.first_total - self.codes.first);
        let batch = self.batch.get_or_insert_with(Batch::new);
        for rare in rare {
            mark_windows(batch, rare, cells, place);
        }
        for (lane, set) in self.sets.chunks_mut(self.groups.div_ceil(2)).enumerate() {
            batch.take(lanes, lane, set);
        }
    }
}

/// Kept apart from vector instructions, which would only slow these stores.
#[inline(never)]
fn mark_windows(batch: &mut Batch, rare: &[Rare], cells: &[u16], place: usize) {
    for &(size, code) in rare {
        batch.mark_window(&cells[place - size as usize..], code as u16);
    }
}

/// Adds the code, unless it lies beyond the set. `LENGTH` is that of a set that is kept in registers, or else 0.
#[inline(always)]
pub fn insert<const LENGTH: usize>(set: &mut [u64], code: u32) {
    if LENGTH > 0 {
        for (index, word) in set[..LENGTH].iter_mut().enumerate() {
            *word |= u64::from(code as usize / 64 == index) << (code % 64);
        }
    } else if let Some(word) = set.get_mut(code as usize / 64) {
        *word |= 1 << (code % 64);
    }
}
