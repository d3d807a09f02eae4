//! The sparse-space kernel for take-and-break games: guess from the rare heaps alone, then check.
//!
//! With threads, one run of guesses is checked while the next is made. No guess outlives this module unchecked.

mod check;
mod codes;
mod guess;
mod pairs;
mod planes;
mod space;
mod survey;
#[cfg(test)]
mod tests;

use self::check::{GuessCheck, GuessChecker};
use self::guess::Guesser;
use self::space::Space;
pub use self::space::parity_mask;
pub use self::survey::RareHeaps;
use super::set::bound_for;
use super::shape::Shape;
use super::work::Work;
use crate::error::Result;
use crate::support::lanes::dispatch;
use crate::support::values::{Values, at_any_width};

/// A probe costs the same for one heap as for 512, so even where guesses often fail, runs must not be tiny.
const LEAST_RUN: usize = 32;
const LONGEST_RUN: usize = 1 << 14;
/// A shorter run is not worth handing to another thread.
const LEAST_SHARED_RUN: usize = 512;

pub struct Sparse<'a> {
    space: Space,
    survey: &'a mut RareHeaps,
    rare_heaps: usize,
    /// The share of recent heaps that were rare.
    rare_rate: f64,
}

impl<'a> Sparse<'a> {
    /// `None` where the kernel does not apply.
    pub fn new(shape: &Shape, values: &Values, survey: &'a mut RareHeaps) -> Option<Self> {
        let length = values.len();
        if shape.breaks.is_empty()
            || shape.tail.is_some()
            || length < 2 * (shape.settled + 64)
            || u32::try_from(2 * length).is_err()
        {
            return None;
        }
        survey.census.catch_up(values, bound_for(values.largest()));
        let (space, rare_heaps) = Space::sparsest(shape, &survey.census);
        let recent = length - (length / 4).min(1 << 16)..length;
        let rare_rate = recent.clone().filter(|&heap| space.is_rare(heap, values.get(heap))).count() as f64
            / recent.len() as f64;
        space.has_codes_for(survey.census.bound()).then_some(Self { space, survey, rare_heaps, rare_rate })
    }

    /// About the nanoseconds for one heap of this size. A wrong guess wastes those after it, needs a full look,
    /// and leaves the runs around it too short to fill a probe.
    pub fn cost(&self, heap: usize) -> f64 {
        let bound = self.survey.census.bound() as f64;
        let guess = 0.5 * self.rare_heaps as f64 + 0.7 * bound;
        guess + self.rare_rate * (32.0 * guess + 1000.0 * bound + 0.1 * heap as f64)
    }

    /// Returns early when a value outgrows the sets.
    pub fn extend(mut self, work: &mut Work, values: &mut Values, end: usize, threads: usize) -> Result<()> {
        let mut checked = values.len();
        let done = self.guess_and_check(work, values, end, threads, &mut checked);
        values.truncate(checked);
        done
    }

    fn guess_and_check(
        &mut self,
        work: &mut Work,
        values: &mut Values,
        end: usize,
        threads: usize,
        checked: &mut usize,
    ) -> Result<()> {
        let (shape, space, instructions) = (work.shape, self.space, work.instructions);
        self.survey.list_rare(shape, space, values, values.len())?;
        let mut guesser = Guesser::new(work, space, &self.survey.census)?;
        let mut checker = match self.survey.checker.take() {
            Some(checker) if checker.still_suits(space, values, &self.survey.census) => checker,
            outdated => {
                drop(outdated);
                GuessChecker::new(work, space, values, &self.survey.census)?
            }
        };
        let mut run = ((0.25 / self.rare_rate) as usize).clamp(LEAST_RUN, LONGEST_RUN);
        while *checked < end {
            let unchecked = *checked..values.len();
            let is_shared = threads > 1 && run >= LEAST_SHARED_RUN;
            let count = if is_shared || unchecked.is_empty() { run.min(end - values.len()) } else { 0 };
            guesser.catch_up(values, &self.survey.rare, count)?;
            let mut guess = || guesser.guess(count);
            let mut check = || {
                at_any_width!(&values.cells, cells => {
                    dispatch(instructions, GuessCheck { checker: &mut checker, shape, cells, first: unchecked.start })
                })
            };
            let (guesses, wrong) = if is_shared { rayon::join(guess, check) } else { (guess(), check()) };
            if let Some((heap, value)) = wrong {
                guesser.retract(heap);
                values.truncate(heap);
                *checked = heap;
                values.push(value)?;
                *checked += 1;
                self.survey.skip_common(heap);
                self.survey.list_rare(shape, space, values, *checked)?;
                run = (run / 2).max(LEAST_RUN);
            } else if unchecked.is_empty() && guesses.is_empty() {
                break;
            } else {
                *checked = unchecked.end;
                self.survey.skip_common(*checked);
                values.extend(&guesses)?;
                run = (run + (run / 8).max(2 * LEAST_RUN)).min(LONGEST_RUN);
            }
            work.spend_on(values, *checked, count * self.cost(*checked) as usize)?;
        }
        self.survey.checker = Some(checker);
        Ok(())
    }
}
