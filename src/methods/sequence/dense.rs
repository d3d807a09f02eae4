//! The take-and-break kernel for values with no structure to lean on.
//!
//! Most values below a heap's mex turn up among its first few breaks. The rest are looked for in all its
//! breaks, by the vector filter. What is learnt of the pairs with one total serves every take.

use std::ops::Range;

use pulp::Arch;
use rayon::prelude::*;

use super::cost::dense_cost;
use super::filter::{Filter, WANTED};
use super::set::{Set, bound_for, take_marks};
use super::shape::Shape;
use super::work::Work;
use crate::error::Result;
use crate::support::lanes::Portable;
use crate::support::values::{Cell, Values, at_any_width};

/// Heaps that each thread works ahead on, from the pairs whose parts are known already.
const SHARE: usize = 64;

/// What is known of the values of the pairs with one total.
#[derive(Clone, Default)]
struct Pairs {
    present: Set,
    absent: Set,
    /// The pairs with a smaller part than this have not been looked at, and `absent` ignores them.
    first_small: usize,
    /// The small parts that only the filter looks at.
    filtered: Range<usize>,
}

struct EarlierHeaps<'a> {
    shape: &'a Shape,
    values: &'a Values,
    filter: &'a Filter,
    /// The values that the tail reaches from the next heap.
    tail: &'a Set,
    bound: usize,
    instructions: Arch,
}

/// Returns early when a value outgrows the sets.
pub fn extend(work: &mut Work, values: &mut Values, end: usize, threads: usize) -> Result<()> {
    let (shape, instructions, bound) = (work.shape, work.instructions, bound_for(values.largest()));
    let mut account = work.budget.account();
    let mut filter = Filter::new(end, &mut account)?;
    values.iter().enumerate().for_each(|(heap, value)| filter.set(heap, value));
    let mut tail = Set::new(bound);
    let reached = shape.tail.map_or(0, |least| (values.len() + 1).saturating_sub(least));
    values.iter().take(reached).for_each(|value| tail.insert(value));

    let [least_take, most_take] = [shape.breaks.first(), shape.breaks.last()]
        .map(|two_parts| two_parts.map_or(0, |two_parts| two_parts.take));
    // With a tail, each value depends on the last, and nothing is gained by working ahead.
    let threads = if shape.tail.is_some() { 1 } else { threads };
    let (block, earlier) = (SHARE * threads, most_take - least_take);
    account.charge(((block + earlier) * bound / 4 + threads * bound) as u64)?;
    // Entry i holds the total `first - most_take + i`.
    let mut totals: Vec<Option<Pairs>> = vec![None; earlier];
    let (mut marks, mut options) = (vec![0; bound], Set::default());
    while values.len() < end {
        let (first, count) = (values.len(), block.min(end - values.len()));
        totals.resize(earlier + count, None);
        if threads > 1 {
            let known = EarlierHeaps { shape, values, filter: &filter, tail: &tail, bound, instructions };
            totals[earlier..].par_chunks_mut(SHARE / 4).enumerate().for_each_init(
                || (vec![0; bound], Set::default()),
                |(marks, options), (index, totals)| {
                    let first = first + index * (SHARE / 4);
                    (first..first + totals.len())
                        .for_each(|heap| _ = known.mex(heap, totals, first - least_take, marks, options));
                },
            );
        }
        for heap in first..first + count {
            let known = EarlierHeaps { shape, values, filter: &filter, tail: &tail, bound, instructions };
            let value = known.mex(heap, &mut totals, first - most_take, &mut marks, &mut options);
            values.push(value)?;
            if value as usize >= bound {
                return Ok(());
            }
            filter.set(heap, value);
            shape
                .tail
                .and_then(|least| (heap + 1).checked_sub(least))
                .into_iter()
                .for_each(|left| tail.insert(values.get(left)));
        }
        totals.drain(..count);
        work.spend(values, count * (shape.steps.len() + dense_cost(first as f64) as usize))?;
    }
    Ok(())
}

impl EarlierHeaps<'_> {
    /// The mex of the options that are known, and in `totals`. For the next heap and all its totals, it is the value.
    fn mex(
        &self,
        heap: usize,
        totals: &mut [Option<Pairs>],
        first_total: usize,
        marks: &mut [u8],
        options: &mut Set,
    ) -> u32 {
        options.copy_from(self.tail);
        self.shape
            .stepped_to(heap)
            .filter(|&left| left < self.values.len())
            .for_each(|left| options.insert(self.values.get(left)));
        let indexes =
            self.shape.breaks.iter().filter_map(|two_parts| (heap - two_parts.take).checked_sub(first_total));
        for index in indexes.clone() {
            let pairs = totals[index].get_or_insert_with(|| self.sample(first_total + index, marks));
            self.catch_up(pairs, first_total + index);
            options.add_all(&pairs.present);
        }
        loop {
            let mex = options.mex();
            let is_open = |&index: &usize| {
                (mex as usize) < self.bound
                    && totals[index].as_ref().is_some_and(|pairs| !pairs.absent.contains(mex))
            };
            let Some((index, Some(pairs))) =
                indexes.clone().find(is_open).map(|index| (index, &mut totals[index]))
            else {
                return mex;
            };
            let wanted: Vec<u32> =
                options.missing().filter(|&value| !pairs.absent.contains(value)).take(WANTED).collect();
            let total = first_total + index;
            at_any_width!(&self.values.cells, cells => self.filter.pass(self.instructions, total, pairs.filtered.clone(), &wanted, |small| {
                let value = (cells[small] ^ cells[total - small]).value();
                pairs.present.insert(value);
                value
            }));
            wanted
                .into_iter()
                .filter(|&value| !pairs.present.contains(value))
                .for_each(|value| pairs.absent.insert(value));
            options.add_all(&pairs.present);
        }
    }

    /// The small parts whose large part is known.
    fn known_parts(&self, total: usize) -> Range<usize> {
        let all = self.shape.small_parts(total);
        (total + 1).saturating_sub(self.values.len()).clamp(all.start, all.end)..all.end
    }

    fn sample(&self, total: usize, marks: &mut [u8]) -> Pairs {
        let Range { start, end } = self.known_parts(total);
        let has_filter = !matches!(self.instructions, Arch::Scalar);
        let sampled = match self.shape.tail {
            _ if !has_filter => end,
            Some(_) => start,
            None => end.min(start + 6 * self.bound + end / 10),
        };
        let mut pairs = Pairs {
            present: Set::new(self.bound),
            absent: Set::new(self.bound),
            first_small: start,
            filtered: sampled..end,
        };
        if sampled > start {
            at_any_width!(&self.values.cells, cells => mark_pairs(cells, total, start..sampled, marks));
            take_marks(Portable, marks, &mut pairs.present.words);
        }
        if sampled == end {
            pairs
                .absent
                .words
                .iter_mut()
                .zip(&pairs.present.words)
                .for_each(|(absent, present)| *absent = !present);
        }
        pairs
    }

    /// Adds the pairs whose large part has become known.
    fn catch_up(&self, pairs: &mut Pairs, total: usize) {
        let first_small = self.known_parts(total).start;
        for small in first_small..std::mem::replace(&mut pairs.first_small, first_small) {
            let value = self.values.get(small) ^ self.values.get(total - small);
            pairs.present.insert(value);
            pairs.absent.remove(value);
        }
    }
}

fn mark_pairs<T: Cell>(cells: &[T], total: usize, small_parts: Range<usize>, marks: &mut [u8]) {
    let mask = marks.len() - 1;
    let (marks, large) =
        (&mut marks[..=mask], &cells[total + 1 - small_parts.end..=total - small_parts.start]);
    // Chunks of a fixed length unroll, which leaves little but the stores.
    let ((small, middle), (other_middle, large)) =
        (cells[small_parts].as_chunks::<8>(), large.as_rchunks::<8>());
    let mut mark = |small: T, large: T| marks[(small ^ large).value() as usize & mask] = 1;
    for (small, large) in small.iter().zip(large.iter().rev()) {
        (0..8).for_each(|index| mark(small[index], large[7 - index]));
    }
    middle.iter().zip(other_middle.iter().rev()).for_each(|(&small, &large)| mark(small, large));
}
