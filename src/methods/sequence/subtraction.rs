//! Grundy values of a game that only takes listed amounts.

use rayon::prelude::*;

use super::batch::{BATCH, Batch};
use super::set::{Set, bound_for};
use super::work::Work;
use crate::error::Result;
use crate::support::lanes::Portable;
use crate::support::values::{Cell, Values, at_any_width};

/// Threads mark the long steps of this many heaps ahead, and one thread then adds the short steps in order.
const BLOCK: usize = 512;

/// Returns early when a value outgrows the sets.
pub fn extend(work: &mut Work, values: &mut Values, end: usize, threads: usize) -> Result<()> {
    let (steps, bound) = (&work.shape.steps, bound_for(values.largest()));
    let shares = threads > 1 && steps.len() > 64;
    let (long, mut set) =
        (if shares { steps.partition_point(|&take| take < BLOCK) } else { steps.len() }, Set::new(bound));
    let mut batches: Vec<Batch> =
        (0..if shares { threads.min(BLOCK / BATCH) } else { 1 }).map(|_| Batch::new()).collect();
    let mut from_long_steps = vec![Set::new(bound); BLOCK];
    while values.len() < end {
        let first = values.len();
        if shares {
            let share = (BLOCK / BATCH).div_ceil(batches.len()) * BATCH;
            from_long_steps.par_chunks_mut(share).zip(&mut batches).enumerate().for_each(
                |(index, (sets, batch))| {
                    for (sets, heap) in sets.chunks_mut(BATCH).zip((first + index * share..).step_by(BATCH)) {
                        at_any_width!(&values.cells, cells => mark(batch, &steps[long..], cells, heap));
                        sets.iter_mut()
                            .enumerate()
                            .for_each(|(lane, set)| batch.take(Portable, lane, &mut set.words));
                    }
                },
            );
        }
        let (batch, within_batch) = (&mut batches[0], steps.partition_point(|&take| take < BATCH));
        for (heap, from_long_steps) in (first..end).zip(&from_long_steps) {
            let lane = (heap - first) % BATCH;
            if lane == 0 {
                at_any_width!(&values.cells, cells => mark(batch, &steps[within_batch..long], cells, heap));
            }
            batch.take(Portable, lane, &mut set.words);
            set.add_all(from_long_steps);
            steps[..within_batch]
                .iter()
                .filter_map(|&take| heap.checked_sub(take))
                .for_each(|left| set.insert(values.get(left)));
            values.push(set.mex())?;
            if set.mex() as usize >= bound {
                return Ok(());
            }
        }
        work.spend(values, BLOCK * (16 + steps.partition_point(|&take| take <= first) / 4))?;
    }
    Ok(())
}

/// Marks what `steps` reach from the batch of heaps that starts at `first`.
fn mark<T: Cell>(batch: &mut Batch, steps: &[usize], cells: &[T], first: usize) {
    let (from_all, from_some) = steps.split_at(steps.partition_point(|&take| take <= first));
    from_all.iter().for_each(|&take| batch.mark_window(&cells[first - take..], T::default()));
    for &take in from_some.iter().take_while(|&&take| take < first + BATCH) {
        (take - first..BATCH).for_each(|lane| batch.mark(lane, cells[first + lane - take]));
    }
}
