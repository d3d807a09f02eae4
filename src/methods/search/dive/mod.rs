//! The dive: what takes over from the [walk](super::Walk) once a search has proved long.
//!
//! Each state is a [key](layout) of one or two words, beside which the [memo] holds its value. A [routine] lists the
//! options in machine code, and a [diver] on every core follows them.
//!
//! A dive gives values and nothing else. Where the rule fails or play repeats, it gives up, and the walk goes on from
//! where it stood. So no error depends on how moves are compiled, or on which thread came first.

mod changes;
mod counts;
mod digits;
mod diver;
mod layout;
mod lister;
mod memo;
mod options;
mod plan;
mod routine;
mod rows;
mod spread;
#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests;
mod umpire;

use std::sync::Arc;

use self::plan::{Dive, DivePlan, Surfacing};
use super::Canon;
use crate::budget::{Budget, Meter};
use crate::compile::Style;
use crate::convention::{Goal, Value};
use crate::error::{ErrorKind, Result};
use crate::game::RuleGame;
use crate::rules::edit::Edit;
use crate::rules::{Form, MoveFamily};

/// After so many questions, what one of them has in common with the next matters more than the speed of each.
const FEW_QUESTIONS: u64 = 1 << 8;
/// The walk needs less memory than a dive to begin with, and more once there are so many positions.
const MANY_POSITIONS: usize = 1 << 18;

/// Tests change these, so that small games take every path.
#[derive(Clone, Copy)]
pub struct DiveTuning {
    /// The walk takes so many steps first. That is about as long as it takes to begin a dive.
    pub steps_of_walk: u64,
    /// So many moves are listed before other threads join in.
    pub work_alone: u64,
    pub most_copies: usize,
    /// Otherwise all states are numbered.
    pub has_keys: bool,
    /// Otherwise the memo always hashes.
    pub has_arrays: bool,
}

impl Default for DiveTuning {
    fn default() -> Self {
        let most_copies = Style::default().most_copies;
        Self { steps_of_walk: 1 << 14, work_alone: 1 << 20, most_copies, has_keys: true, has_arrays: true }
    }
}

/// The game that is searched.
#[derive(Clone)]
struct DiveRules {
    form: Arc<Form>,
    goal: Goal,
    /// Each row of a sum is searched by itself.
    adds_rows: bool,
    edits_rows: bool,
    splits_into_parts: bool,
    /// The states that play reaches may differ in length.
    reshapes: bool,
    tuning: DiveTuning,
}

/// The dives of one search, and when to begin one.
pub struct Dives {
    rules: DiveRules,
    /// One for each length of state, where play does not change that.
    open: Vec<Dive>,
    /// The last state that was as long as any. Those that are asked for next are often its options.
    origin: Vec<i64>,
    questions: u64,
    /// The steps that the walk may still take, over all questions, and what that was at first.
    steps_left: u64,
    allowance: u64,
    budget: Budget,
}

impl DiveRules {
    fn game(&self, budget: &Budget) -> RuleGame {
        RuleGame::new(self.form.clone(), budget).with_rows_apart(self.adds_rows)
    }

    fn canon(&self) -> Canon {
        if self.adds_rows { Canon::none() } else { Canon::new(&self.form) }
    }

    /// True if a move may leave several positions, whose values add.
    fn leaves_parts(&self) -> bool {
        self.adds_rows || self.splits_into_parts
    }

    fn only_removes_heaps(&self) -> bool {
        let only_removes = |family: &MoveFamily| {
            family.edits.iter().all(Edit::is_removal) && family.heap_effects().next().is_none()
        };
        self.edits_rows && !self.form.has_rows() && self.form.families.iter().all(only_removes)
    }
}

impl Dives {
    pub fn new(
        form: Arc<Form>,
        goal: Goal,
        (adds_rows, regroups): (bool, bool),
        tuning: DiveTuning,
        budget: &Budget,
    ) -> Self {
        let (edits_rows, splits_into_parts) = (form.edits_rows(), form.splits_into_parts());
        let reshapes = edits_rows || adds_rows || regroups || form.splits() && !splits_into_parts;
        Self {
            rules: DiveRules { form, goal, adds_rows, edits_rows, splits_into_parts, reshapes, tuning },
            open: Vec::new(),
            origin: Vec::new(),
            questions: 0,
            steps_left: tuning.steps_of_walk,
            allowance: tuning.steps_of_walk,
            budget: budget.clone(),
        }
    }

    /// The steps that the walk should try first. `None` if a dive is ready for the state.
    pub fn steps_of_walk(&mut self, state: &[i64]) -> Option<u64> {
        self.questions += 1;
        if let Some(index) = self.open.iter_mut().rposition(|dive| dive.suits(state)) {
            self.open[index..].rotate_left(1);
            return None;
        }
        if state.len() >= self.origin.len() {
            state.clone_into(&mut self.origin);
        }
        Some(self.steps_left.min(self.rules.tuning.steps_of_walk))
    }

    pub fn note_walk(&mut self, steps: u64) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Begins a dive for the state that the walk has not finished. False if there is none to be had.
    pub fn begin(&mut self, state: &[i64]) -> Result<bool> {
        // Questions that have nothing in common would each need a new one.
        self.allowance = self.allowance.saturating_mul(2);
        self.steps_left = self.allowance;
        self.open.retain(|dive| !dive.is_of_items());
        let origin = (self.questions <= FEW_QUESTIONS).then_some(&self.origin[..]);
        let begun = Dive::new(&self.rules, state, origin, &self.budget).map(|dive| self.open.push(dive));
        Ok(self.unless_given_up(begun)?.is_some())
    }

    /// For the state that was last asked about. `None` if it is left to the walk, as all others then are.
    pub fn value(&mut self, state: &[i64], meter: &mut Meter) -> Result<Option<Value>> {
        let value = self.open.last_mut().map_or(Err(Surfacing::Unfit), |dive| dive.value(state, meter));
        self.unless_given_up(value)
    }

    fn unless_given_up<T>(&self, result: Result<T, Surfacing>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Surfacing::Stopped(error))
                if error.kind() != ErrorKind::OutOfMemory || self.met() > MANY_POSITIONS =>
            {
                Err(error)
            }
            Err(_) => Ok(None),
        }
    }

    pub fn met(&self) -> usize {
        self.open.iter().map(Dive::met).sum()
    }

    /// `None` before the first dive.
    pub fn steps_in_sight(&self) -> Option<f64> {
        self.open.last().map(Dive::steps_in_sight)
    }
}
