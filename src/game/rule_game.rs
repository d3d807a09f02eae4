//! The game that a form describes, on states of 64-bit integers.

use std::sync::Arc;

use super::{Finish, Finishes, Listing, Rest, Ruleset};
use crate::budget::{Budget, Meter};
use crate::convention::{self, Fate, Value};
use crate::error::{Error, Result};
use crate::eval::{Mover, Results, Step};
use crate::rules::{Form, past_64_bits, rows};
use crate::structure::facts::Facts;

pub struct RuleGame {
    pub form: Arc<Form>,
    counts_moves: bool,
    sequels: Sequels,
    mover: Mover,
    results: Results,
    /// Made when first needed.
    finishes: Option<Box<Finishes>>,
    option: Vec<i64>,
}

/// Makes the positions that a move leaves.
struct Sequels {
    leaves_parts: bool,
    leaves_rows: bool,
    whole: Vec<i64>,
    part: Vec<i64>,
}

impl Sequels {
    #[inline]
    fn each(
        &mut self,
        form: &Form,
        state: &[i64],
        step: &Step,
        visit: &mut impl FnMut(&mut Vec<i64>, Rest) -> Result<bool>,
    ) -> Result<bool> {
        let Self { whole, part, .. } = self;
        if self.leaves_parts {
            let (mut parts_left, mut goes_on) = (step.parts_left(), true);
            step.each_part(state, part, |part| {
                parts_left -= 1;
                goes_on = visit(part, if parts_left > 0 { Rest::MoreParts } else { Rest::Nothing })?;
                Ok(())
            })?;
            return Ok(goes_on);
        }
        whole.clear();
        step.apply(form, state, whole);
        if !self.leaves_rows {
            return visit(whole, Rest::Gain(step.gain));
        }
        let mut rest = rows::of(whole).peekable();
        loop {
            // An empty row stands for none.
            rest.next().unwrap_or_default().clone_into(part);
            if rest.peek().is_none() {
                return visit(part, Rest::Nothing);
            }
            visit(part, Rest::MoreParts)?;
        }
    }
}

impl RuleGame {
    pub fn new(form: Arc<Form>, budget: &Budget) -> Self {
        Self {
            counts_moves: convention::of(&form).counts_moves(),
            sequels: Sequels {
                leaves_parts: form.splits_into_parts(),
                leaves_rows: false,
                whole: Vec::new(),
                part: Vec::new(),
            },
            mover: Mover::new(form.clone(), budget),
            results: Results::new(budget),
            finishes: None,
            option: Vec::new(),
            form,
        }
    }

    /// The options of a sum of rows are then given row by row, for values that add.
    pub fn with_rows_apart(mut self, leaves_rows: bool) -> Self {
        self.sequels.leaves_rows = leaves_rows;
        self
    }

    /// As [`each_option`](Ruleset::each_option), for one move that was made elsewhere. Returns what `visit` last did.
    #[inline]
    pub fn each_result(
        &mut self,
        state: &[i64],
        step: &Step,
        mut visit: impl FnMut(&mut Vec<i64>, Rest) -> Result<bool>,
    ) -> Result<bool> {
        self.sequels.each(&self.form, state, step, &mut visit)
    }

    /// Visits each move as the changes that it makes, until `visit` returns false. One may come more than once.
    #[inline]
    pub fn each_step(&mut self, state: &[i64], visit: impl FnMut(&Step) -> Result<bool>) -> Result<()> {
        self.mover.each_move(state, visit)
    }

    /// The state that each distinct move leaves, in increasing order. Only moves that differ in gain share one.
    pub fn results_with_gains(&mut self, state: &[i64]) -> Result<impl Iterator<Item = (&[i64], i64)>> {
        self.results.of(&self.form, &mut self.mover, state)
    }

    /// How play ends at a state that has no move.
    pub fn finish(&mut self, state: &[i64]) -> Result<Finish> {
        let Self { form, mover, finishes, .. } = self;
        finishes
            .get_or_insert_with(|| Box::new(Finishes::new(form.clone(), mover.meter().budget())))
            .at(state)
    }

    /// Offers `listing` the moves that bring the mover `least` or better, each by what it is worth.
    /// An option that has no value is not decided, and leaves a gap.
    pub fn list_best_moves<E: From<Error>>(
        &mut self,
        state: &[i64],
        least: Fate,
        listing: &mut Listing,
        mut value_of: impl FnMut(&[i64]) -> Result<Option<Value>, E>,
    ) -> Result<(), E> {
        let Self { form, mover, option, .. } = self;
        let mut failure = None;
        mover.each_move(state, |step| {
            option.clear();
            step.apply(form, state, option);
            match value_of(option) {
                Ok(Some(value)) => {
                    let worth = value.before(step.gain).ok_or_else(past_64_bits)?;
                    if worth.fate() >= least {
                        listing.add_appraised(step, worth.appraisal());
                    }
                }
                Ok(None) => listing.has_gaps = true,
                Err(error) => failure = Some(error),
            }
            Ok(failure.is_none())
        })?;
        failure.map_or(Ok(()), Err)
    }

    /// Offers `listing` the moves that leave the value `target`. Only those that it has room for are valued.
    pub fn list_moves_to<E: From<Error>>(
        &mut self,
        state: &[i64],
        target: &Value,
        listing: &mut Listing,
        mut value_of: impl FnMut(&[i64]) -> Result<Value, E>,
    ) -> Result<(), E> {
        let Self { form, mover, option, sequels: Sequels { leaves_parts, .. }, .. } = self;
        let mut value_after = |step: &Step| -> Result<Value, E> {
            option.clear();
            if !(*leaves_parts && step.split.is_some()) {
                step.apply(form, state, option);
                return value_of(option);
            }
            let mut sum = Ok(target.lost());
            step.each_part(state, option, |part| {
                if let Ok(so_far) = &sum {
                    let add = |value| {
                        so_far.plus(&value).expect("only values that add are asked of a game with splits")
                    };
                    sum = value_of(part).map(add);
                }
                Ok(())
            })?;
            sum
        };
        let mut failure = None;
        mover.each_move(state, |step| {
            match listing.has_room_for_step(step, state).then(|| value_after(step)) {
                Some(Ok(value)) if value == *target => listing.add_step(step),
                Some(Err(error)) => failure = Some(error),
                _ => {}
            }
            Ok(failure.is_none())
        })?;
        failure.map_or(Ok(()), Err)
    }
}

impl Ruleset for RuleGame {
    type Position = Vec<i64>;
    type Error = Error;

    #[inline]
    fn each_option(
        &mut self,
        state: &Vec<i64>,
        mut visit: impl FnMut(&mut Vec<i64>, Rest) -> Result<bool>,
    ) -> Result<()> {
        let Self { form, mover, results, option, sequels, .. } = self;
        if self.counts_moves {
            for (result, gain) in results.of(form, mover, state)? {
                result.clone_into(option);
                if !visit(option, Rest::Gain(gain))? {
                    break;
                }
            }
            Ok(())
        } else {
            mover.each_move(state, |step| sequels.each(form, state, step, &mut visit))
        }
    }

    fn lead_at_end(&mut self, state: &Vec<i64>) -> Result<i64> {
        self.finish(state).map(Finish::lead)
    }

    fn meter(&mut self) -> &mut Meter {
        self.mover.meter()
    }

    fn may_skip_moves(&self) -> bool {
        Facts::may_skip_moves(&self.form)
    }

    fn size(&self, state: &Vec<i64>) -> i128 {
        self.form.heaps_of(state).iter().map(|&heap| i128::from(heap)).sum()
    }

    /// Unlike the options, this does not need all the moves to be told apart.
    fn has_move(&mut self, state: &Vec<i64>) -> Result<bool> {
        let mut has_move = false;
        self.mover.each_move(state, |_| {
            has_move = true;
            Ok(false)
        })?;
        Ok(has_move)
    }
}
