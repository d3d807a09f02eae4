//! Guesses, from a little random play, which box a table needs, in which order to fill it, and how dear a cell is.

use std::sync::Arc;

use super::{MOST_CELLS, volume};
use crate::budget::Budget;
use crate::error::Result;
use crate::eval::Mover;
use crate::methods::dense::lattice::Lattice;
use crate::rules::Form;
use crate::structure::facts::Facts;
use crate::structure::interval::Interval;
use crate::support::dice::Dice;

/// The steps that the moves of one position may take, and those after which a line of play is given up.
const FUEL: u64 = 1 << 15;
const STEPS_A_LINE: u64 = 1 << 10;
const MOST_CHANGES: usize = 256;

#[derive(Clone)]
pub struct Scouting {
    /// For each slot.
    pub ranges: Vec<Interval>,
    /// The signs of what moves add to the slots. The first so many were met in real play.
    changes: Vec<Vec<i128>>,
    real_changes: usize,
    /// About how many steps the moves of a cell take.
    pub steps: f64,
    /// For a game that splits: a part with no sticks has no move, whatever its memory. This is no guess.
    pub is_empty_part_dead: bool,
}

struct Scout<'a> {
    form: &'a Form,
    mover: Mover,
    dice: Dice,
    scouting: Scouting,
    budget: &'a Budget,
}

impl Scouting {
    /// `None` if the box is too large.
    pub fn new(form: &Arc<Form>, [least, most]: [&[i64]; 2], budget: &Budget) -> Result<Option<Self>> {
        let between = |(&least, &most): (&i64, &i64)| Interval::exactly(least).hull(Interval::exactly(most));
        let ranges = least.iter().zip(most).map(between).collect();
        let (mut mover, mut has_move) = (Mover::new(form.clone(), budget), false);
        let is_empty_part_dead = form.splits()
            && (form.families.iter().all(Facts::always_shrinks)
                || form.heaps_in(most) == most.len()
                    && mover
                        .each_move(&vec![0; most.len()], |_| Ok(std::mem::replace(&mut has_move, true)))
                        .is_ok()
                    && !has_move);
        let scouting = Self { ranges, changes: Vec::new(), real_changes: 0, steps: 0.0, is_empty_part_dead };
        let mut scout = Scout { form, mover, dice: Dice::new(0), scouting, budget };
        for start in [most, least, most] {
            scout.play(start.to_vec())?;
            if volume(&scout.scouting.ranges) > MOST_CELLS {
                return Ok(None);
            }
        }
        scout.scouting.real_changes = scout.scouting.changes.len();
        scout.play_smaller(most)?;
        if volume(&scout.scouting.ranges) > MOST_CELLS {
            return Ok(None);
        }
        let (ranges, mut scouting) = (scout.scouting.ranges.clone(), scout.scouting);
        scouting.measure(form, &ranges, budget)?;
        Ok(Some(scouting))
    }

    /// Finds the steps of a cell. It samples ever larger boxes, and once that gets dear, goes on at their rate.
    pub fn measure(&mut self, form: &Arc<Form>, ranges: &[Interval], budget: &Budget) -> Result<()> {
        const SAMPLES: u64 = 6;
        const DEAR: f64 = 1000.0;
        let mut mover = Mover::new(form.clone(), budget);
        let widest = ranges.iter().map(|range| range.high - range.low).max().unwrap_or(0).max(1);
        let (mut shrinking, mut before) = (widest.ilog2().saturating_sub(4) / 2 * 2, f64::INFINITY);
        loop {
            let spent = mover.meter().spent();
            for sample in 0..SAMPLES as usize {
                // The same shares at every size, so that two sizes can be compared.
                let mut dice = Dice::new(sample as u64);
                let pick = |range: &Interval| {
                    let span = (range.high - range.low) as f64;
                    let span = span.min(16.0).max(span / (1u64 << shrinking) as f64);
                    range.low as i64 + ((span + 1.0) * dice.below(1 << 20) as f64 / f64::from(1 << 20)) as i64
                };
                let state: Vec<i64> = ranges.iter().map(pick).collect();
                mover.meter().set_fuel(Some(FUEL));
                _ = mover.each_move(&state, |_| Ok(true));
            }
            budget.check()?;
            let steps = (mover.meter().spent() - spent) as f64 / SAMPLES as f64;
            if shrinking == 0 || steps > DEAR && (before.is_finite() || steps > 8.0 * DEAR) {
                self.steps = steps * (steps / before).max(1.0).powi(shrinking as i32 / 2);
                return Ok(());
            }
            (shrinking, before) = (shrinking - 2, steps.max(1.0));
        }
    }

    /// Best is one that also suits the positions that play may not reach.
    pub fn order(&self, ranges: &[Interval]) -> Option<Lattice> {
        Lattice::ordered(ranges, &self.changes)
            .or_else(|| Lattice::ordered(ranges, &self.changes[..self.real_changes]))
    }

    fn note(&mut self, form: &Form, state: &[i64], option: &[i64], change: &mut Vec<i128>) {
        let heaps = form.memory.len()..form.memory.len() + form.heaps_in(state);
        change.clear();
        for (slot, (range, (&before, &after))) in
            self.ranges.iter_mut().zip(state.iter().zip(option)).enumerate()
        {
            change.push(after.cmp(&before) as i128);
            if after < before {
                range.low = range.low.min(if heaps.contains(&slot) { 0 } else { after.into() });
            } else if after > before {
                range.high = range.high.max(after.into());
            }
        }
        if self.changes.len() < MOST_CHANGES && !self.changes.contains(change) {
            self.changes.push(change.clone());
        }
    }
}

impl Scout<'_> {
    /// Notes all the moves along one random line. Whatever goes wrong is for the table to find.
    fn play(&mut self, mut state: Vec<i64>) -> Result<()> {
        let Self { form, mover, dice, scouting, budget } = self;
        let (end, mut part, mut change) = (mover.meter().spent() + STEPS_A_LINE, Vec::new(), Vec::new());
        while mover.meter().spent() < end {
            let (mut options, mut next) = (0, Vec::new());
            mover.meter().set_fuel(Some(FUEL));
            _ = mover.each_move(&state, |step| {
                let noted = step.each_part(&state, &mut part, |option| {
                    scouting.note(form, &state, option, &mut change);
                    options += 1;
                    if dice.below(options) == 0 {
                        next.clone_from(option);
                    }
                    Ok(())
                });
                noted.map(|()| true)
            });
            if options == 0 {
                break;
            }
            state = next;
        }
        budget.check()
    }

    /// A long line of play is not followed to its end, and a position with many moves does not show them all.
    fn play_smaller(&mut self, start: &[i64]) -> Result<()> {
        let first_heap = self.form.memory.len();
        let heaps = first_heap..first_heap + self.form.heaps_in(start);
        let changes = &self.scouting.changes;
        let only_rises = |&slot: &usize| {
            changes.iter().any(|change| change[slot] > 0) && changes.iter().all(|change| change[slot] >= 0)
        };
        let falling: Vec<usize> = heaps.filter(|slot| !only_rises(slot)).collect();
        for most in [6, 24, 96] {
            let mut state = start.to_vec();
            for &slot in falling.iter().filter(|&&slot| start[slot] > most) {
                state[slot] = most - self.dice.below(most as usize / 2) as i64;
            }
            if state != start {
                self.play(state)?;
            }
        }
        Ok(())
    }
}
