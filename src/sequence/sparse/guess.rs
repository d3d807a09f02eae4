//! Guesses that each heap is common. Its common options all have a rare part, so the rare heaps give the guess.

use std::ops::Range;

use crate::sequence::batch::{BATCH, Batch};
use crate::sequence::set::Set;
use crate::sequence::shape::Shape;
use crate::values::Cell;

pub struct Guesser<'a> {
    shape: &'a Shape,
    /// Each rare heap that can be a part, and its value, in order of size.
    pub rare: Vec<(u32, u32)>,
    rare_values: [Set; 2],
    batch: Batch,
    /// A ring of the values of pairs with a rare part, by their total.
    totals: Vec<Set>,
    options: Set,
}

/// The checked values, and the guesses that follow them.
struct Joined<'a, T> {
    old: &'a [T],
    /// It starts with the last `BATCH` old values, so that every window lies in one or the other.
    new: Vec<T>,
}

impl<T: Cell> Joined<'_, T> {
    #[inline(always)]
    fn get(&self, heap: usize) -> T {
        self.old.get(heap).copied().unwrap_or_else(|| self.new[heap + BATCH - self.old.len()])
    }
}

impl<'a> Guesser<'a> {
    pub fn new(shape: &'a Shape, rare: Vec<(u32, u32)>, rare_values: [Set; 2]) -> Self {
        let takes = shape.breaks[shape.breaks.len() - 1].take - shape.breaks[0].take + 1;
        let options = rare_values[0].clone();
        Self {
            shape,
            rare,
            totals: vec![options.clone(); takes.next_power_of_two()],
            rare_values,
            batch: Batch::new(),
            options,
        }
    }

    /// Guesses for the next `count` heaps, or fewer if a guess would outgrow the sets.
    pub fn guesses<T: Cell>(&mut self, old: &[T], count: usize) -> Vec<T> {
        let (breaks, ring_mask) = (&self.shape.breaks, self.totals.len() - 1);
        let (least_take, most_take) = (breaks[0].take, breaks[breaks.len() - 1].take);
        let mut cells = Joined { old, new: old[old.len() - BATCH..].to_vec() };
        let (first_total, mut unbatched) = (old.len() - most_take, [0..0, 0..0, 0..0]);
        for total in first_total..old.len() + count - least_take {
            let lane = (total - first_total) % BATCH;
            if lane == 0 {
                unbatched = self.mark_batch(&cells, total);
            }
            let small_parts = self.shape.small_parts(total);
            for &(size, value) in unbatched.iter().flat_map(|range| &self.rare[range.clone()]) {
                if let Some(other) = total
                    .checked_sub(size as usize)
                    .filter(|&other| small_parts.contains(&other.min(size as usize)))
                {
                    self.batch.mark(lane, cells.get(other).value() ^ value);
                }
            }
            self.batch.take(lane, &mut self.totals[total & ring_mask]);
            let heap = total + least_take;
            if heap < old.len() {
                continue;
            }
            self.options.copy_from(&self.rare_values[heap % 2]);
            breaks.iter().for_each(|two_parts| {
                self.options.add_all(&self.totals[(heap - two_parts.take) & ring_mask])
            });
            self.shape.stepped_to(heap).for_each(|left| self.options.insert(cells.get(left).value()));
            match Some(self.options.mex())
                .filter(|&guess| (guess as usize) < self.options.words.len() * 64)
                .and_then(T::of)
            {
                Some(guess) => cells.new.push(guess),
                None => break,
            }
        }
        (0..BATCH).for_each(|lane| self.batch.take(lane, &mut self.options));
        cells.new.split_off(BATCH)
    }

    /// Marks the pairs of the totals from `first` on, for the rare heaps that pair with all of them alike.
    /// Returns the other rare heaps: the very small, those near half, and those near the whole.
    fn mark_batch<T: Cell>(&mut self, cells: &Joined<T>, first: usize) -> [Range<usize>; 3] {
        let two_parts = self.shape.breaks[0];
        let below = |size: usize| self.rare.partition_point(|&(rare, _)| (rare as usize) < size);
        let (small, large) = (below(BATCH), below(first + 1 - two_parts.least_small));
        let near_half = match two_parts.gap {
            0 => small..small,
            gap => below((first - gap) / 2).max(small)..below((first + gap) / 2 + BATCH).min(large),
        };
        let in_old = below((first + BATCH).saturating_sub(cells.old.len()));
        for range in [small..near_half.start, near_half.end..large] {
            let split = in_old.clamp(range.start, range.end);
            for (rare, window, first) in [
                (range.start..split, &cells.new[..], (first + BATCH).wrapping_sub(cells.old.len())),
                (split..range.end, cells.old, first),
            ] {
                for &(size, value) in &self.rare[rare] {
                    self.batch.mark_window(
                        &window[first.wrapping_sub(size as usize)..],
                        T::of(value).unwrap_or_default(),
                    );
                }
            }
        }
        [0..small, near_half, large..below(first + BATCH)]
    }
}
