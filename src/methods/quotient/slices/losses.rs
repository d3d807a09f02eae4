//! Which sums of a level are lost, if some are won from outside: by a move in a higher level.
//!
//! With k copies of the level's game, that is the same question one level down. There, a sum is also won from outside
//! if a move in one of the copies leads to a loss with k - 1 of them.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::level::{NO_SUMS, Rhythm};
use super::{Slice, SliceLevel, Slices, THE_EMPTY_SUM, UNKNOWN};
use crate::budget::Meter;
use crate::error::Result;

/// Some of the slices that are won from outside, which are enough to explain every win.
type Reason = Vec<Slice>;

/// They are the losses again whenever one of the reasons is among what is won, and no loss is.
pub struct LostSums {
    slice: Slice,
    reasons: Vec<Reason>,
}

impl Slices {
    /// `won` is in order, and lacks the empty set.
    pub(super) fn losses(
        &mut self,
        level: usize,
        won: &[Slice],
        meter: &mut Meter,
    ) -> Result<(Slice, Reason)> {
        if level == 0 {
            return Ok((if won.is_empty() { THE_EMPTY_SUM } else { NO_SUMS }, won.into()));
        }
        if let Some(known) = self.recall(level, won, meter)? {
            return Ok(known);
        }
        let (slice, reason) = self.copy_by_copy(level, won, meter)?;
        self.account.charge((64 + size_of_val(&reason[..])) as u64)?;
        self.levels[level].note(slice, reason.clone());
        Ok((slice, reason))
    }

    fn copy_by_copy(&mut self, level: usize, won: &[Slice], meter: &mut Meter) -> Result<(Slice, Reason)> {
        let links = &self.levels[level].links;
        let rhythm = won.iter().fold(Rhythm::CONSTANT, |all, &slice| all.with(links.get(slice).rhythm));
        let (mut rests, mut is_needed) = (won.to_vec(), vec![false; won.len()]);
        // Once what is won repeats, the losses do so from the first that comes again at the start of a cycle.
        let (mut terms, mut starts) = (Vec::new(), HashMap::new());
        let tail = loop {
            if terms.len().checked_sub(rhythm.tail).is_some_and(|beyond| beyond.is_multiple_of(rhythm.cycle))
                && let Some(earlier) = starts.insert(terms.last().copied(), terms.len())
            {
                break earlier;
            }
            let by_own_move = match terms.last() {
                Some(&losses) => self.beside_options(level, losses, meter)?,
                None => Vec::new(),
            };
            let links = &self.levels[level].links;
            let firsts: Vec<Slice> = rests.iter().map(|&rest| links.get(rest).first).collect();
            rests.iter_mut().for_each(|rest| *rest = links.get(*rest).next);
            let mut below = [&firsts[..], &by_own_move].concat();
            below.retain(|&slice| slice != NO_SUMS);
            below.sort_unstable();
            below.dedup();
            meter.tick(200 + 20 * below.len())?;
            let (losses, reason) = self.losses(level - 1, &below, meter)?;
            for slice in reason.into_iter().filter(|slice| by_own_move.binary_search(slice).is_err()) {
                let sources = (0..won.len()).filter(|&index| firsts[index] == slice);
                sources
                    .min_by_key(|&index| !is_needed[index])
                    .into_iter()
                    .for_each(|index| is_needed[index] = true);
            }
            terms.push(losses);
            self.tuning.admit_copies(terms.len())?;
        };
        let reason = won.iter().zip(is_needed).filter_map(|(&slice, is_needed)| is_needed.then_some(slice));
        Ok((self.of_terms(level, &terms, tail, meter)?, reason.collect()))
    }

    fn recall(&mut self, level: usize, won: &[Slice], meter: &mut Meter) -> Result<Option<(Slice, Reason)>> {
        let mut candidates = FixedBitSet::with_capacity(self.levels[level].losses.len());
        candidates.insert_range(..);
        for &slice in won {
            self.compare_with_losses(level, slice, meter)?;
            candidates.intersect_with(&self.levels[level].apart[slice as usize]);
        }
        meter.tick(100 + won.len() * (10 + candidates.len() / 128))?;
        for LostSums { slice, reasons } in candidates.ones().map(|place| &self.levels[level].losses[place]) {
            meter.tick(15 * reasons.len())?;
            if let Some(reason) = reasons.iter().find(|reason| is_among(reason, won)) {
                return Ok(Some((*slice, reason.clone())));
            }
        }
        Ok(None)
    }

    /// Brings the slice's row of `apart` up to date.
    fn compare_with_losses(&mut self, level: usize, slice: Slice, meter: &mut Meter) -> Result<()> {
        if level == 0 {
            return Ok(());
        }
        let SliceLevel { links, losses, apart, .. } = &mut self.levels[level];
        apart.resize(links.len(), FixedBitSet::new());
        let (known, all, rhythm) = (apart[slice as usize].len(), losses.len(), links.get(slice).rhythm);
        if known == all {
            return Ok(());
        }
        let terms: Vec<Slice> = links.terms(slice).take(rhythm.terms()).collect();
        terms.into_iter().try_for_each(|term| self.compare_with_losses(level - 1, term, meter))?;
        self.account.charge((all.div_ceil(64) - known.div_ceil(64)) as u64 * 8)?;

        let [.., below, SliceLevel { links, losses, apart, .. }] = &mut self.levels[..=level] else {
            unreachable!("the level is above 0")
        };
        let mut steps = 0;
        let mut are_apart_below = |(one, lost): (Slice, Slice)| {
            steps += 4;
            one == NO_SUMS
                || lost == NO_SUMS
                || level > 1 && below.apart[one as usize][below.place_of_losses[lost as usize] as usize]
        };
        let row = &mut apart[slice as usize];
        row.grow(all);
        for (place, lost) in losses.iter().enumerate().skip(known) {
            let terms = rhythm.with(links.get(lost.slice).rhythm).terms();
            row.set(
                place,
                links.terms(slice).zip(links.terms(lost.slice)).take(terms).all(&mut are_apart_below),
            );
        }
        meter.tick(steps + 10 * (all - known)).map(drop)
    }
}

impl SliceLevel {
    fn note(&mut self, slice: Slice, reason: Reason) {
        self.place_of_losses.resize(self.links.len(), UNKNOWN);
        let place = &mut self.place_of_losses[slice as usize];
        if *place == UNKNOWN {
            *place = self.losses.len() as Slice;
            self.losses.push(LostSums { slice, reasons: Vec::new() });
        }
        let reasons = &mut self.losses[*place as usize].reasons;
        reasons.retain(|longer| !is_among(&reason, longer));
        reasons.push(reason);
    }
}

/// Both are in order.
fn is_among(some: &[Slice], all: &[Slice]) -> bool {
    some.iter().all(|slice| all.binary_search(slice).is_ok())
}
