//! Memoised search. It serves every game in which play ends, and keeps what it learns between positions.
//!
//! The [walk] is portable, and words every error. Where there is machine code, a [dive] takes over a long search.

mod canon;
mod dive;
mod estimate;
mod offer;
mod packed;
mod summands;
mod walk;

use std::sync::Arc;

use nimlab_native::IS_SUPPORTED;

pub use self::canon::Canon;
use self::dive::{DiveTuning, Dives};
pub use self::offer::ENTRY;
pub use self::packed::PackedStates;
use self::walk::Attempted;
pub use self::walk::{Halt, NODE_LIMIT, Node, Numbering, Walk};
use crate::budget::Budget;
use crate::convention::{
    self, BigNimber, Fate, Goal, Lead, Minimax, Nimbers, Outcomes, Remoteness, TimedLead, Valuation, Value,
};
use crate::error::{Error, Result};
use crate::game::{Cycle, RuleGame, Ruleset};
use crate::rules::{Form, rows};
use crate::structure::parts::rows_add;
use crate::text;

/// About how many steps of fuel a search burns in a second.
pub const STEPS_A_SECOND: f64 = 5e6;

/// The search of a rule's states.
pub struct Search {
    walk: Box<dyn StateWalk>,
    /// `None` once all is left to the walk.
    dives: Option<Box<Dives>>,
    reorders: bool,
    /// It sorts the parts of a sum, if not each heap.
    regroups: bool,
    /// Each row of a sum is searched by itself.
    adds_rows: bool,
    goal: Goal,
    state: Vec<i64>,
}

/// Why the search of a rule has no value to give.
pub enum SearchFault {
    Cycle(Cycle),
    Failed(Error),
}

impl Search {
    pub fn new(form: Arc<Form>, goal: Goal, budget: &Budget) -> Self {
        Self::tuned(form, goal, DiveTuning::default(), budget)
    }

    fn tuned(form: Arc<Form>, goal: Goal, tuning: DiveTuning, budget: &Budget) -> Self {
        let (asked, adds_rows) = (goal, matches!(goal, Goal::Outcome | Goal::Grundy) && rows_add(&form));
        let canon = if adds_rows { Canon::none() } else { Canon::new(&form) };
        let (reorders, regroups, convention) = (canon.reorders(), canon.regroups(), convention::of(&form));
        let goal = match goal {
            // Only Grundy values say who wins after a split.
            _ if form.splits_into_parts() || adds_rows => Goal::Grundy,
            Goal::Outcome => Goal::of(&form, false),
            _ => goal,
        };
        let dives = IS_SUPPORTED
            .then(|| Dives::new(form.clone(), goal, (adds_rows, regroups), tuning, budget).into());
        let states = PackedStates::new(form.clone(), canon, budget);
        let game = RuleGame::new(form, budget).with_rows_apart(adds_rows);
        let walk: Box<dyn StateWalk> = match goal {
            Goal::Outcome => Box::new(Walk::new(game, states, Outcomes(convention), budget)),
            Goal::Grundy => Box::new(Walk::new(game, states, Nimbers::default(), budget)),
            Goal::Fate => Box::new(Walk::new(game, states, Minimax::<Fate>::new(convention), budget)),
            Goal::Length => Box::new(Walk::new(game, states, Minimax::<Remoteness>::new(convention), budget)),
            Goal::Score => Box::new(Walk::new(game, states, Minimax::<Lead>::new(convention), budget)),
            Goal::TimedScore => {
                Box::new(Walk::new(game, states, Minimax::<TimedLead>::new(convention), budget))
            }
        };
        Self { walk, dives, reorders, regroups, adds_rows, goal: asked, state: Vec::new() }
    }

    /// Makes the search give up, as out of reach, after about this many further steps. It reaches as far on every machine.
    pub fn set_fuel(&mut self, steps: Option<u64>) {
        self.dives = None;
        self.set_trial(steps);
    }

    /// As [`set_fuel`](Self::set_fuel), where a step is any work that takes as long.
    fn set_trial(&mut self, steps: Option<u64>) {
        self.walk.game().meter().set_fuel(steps);
    }

    fn steps_in_sight(&mut self) -> f64 {
        let of_dive = self.dives.as_ref().and_then(|dives| dives.steps_in_sight());
        of_dive.unwrap_or_else(|| self.walk.steps_in_sight())
    }

    /// About how many positions have been seen.
    fn met(&self) -> usize {
        self.walk.met() + self.dives.as_ref().map_or(0, |dives| dives.met())
    }

    fn is_out_of_fuel(&mut self) -> bool {
        self.walk.game().meter().is_out_of_fuel()
    }

    /// After an error, the values found so far stay good.
    pub fn value(&mut self, state: &[i64]) -> Result<Value, SearchFault> {
        if !self.adds_rows {
            return self.value_of_whole(state);
        }
        let mut total = Value::from(BigNimber::default());
        for row in rows::of(state) {
            total = total.plus(&self.value_of_whole(row)?).expect("rows are searched for Grundy values");
        }
        Ok(if self.goal == Goal::Grundy { total } else { total.fate().into() })
    }

    fn value_of_whole(&mut self, state: &[i64]) -> Result<Value, SearchFault> {
        if IS_SUPPORTED && let Some(mut dives) = self.dives.take() {
            let value = self.walk_or_dive(&mut dives, state).transpose();
            if let Some(value) = value {
                self.dives = Some(dives);
                return value;
            }
        }
        Ok(self.walk_within(state, u64::MAX)?.expect("the steps have no end"))
    }

    /// `None` if the dive gives up.
    fn walk_or_dive(&mut self, dives: &mut Dives, state: &[i64]) -> Result<Option<Value>, SearchFault> {
        if let Some(steps) = dives.steps_of_walk(state) {
            let spent = self.walk.game().meter().spent();
            let value = self.walk_within(state, steps)?;
            dives.note_walk(self.walk.game().meter().spent() - spent);
            if value.is_some() || !dives.begin(state)? {
                return Ok(value);
            }
        }
        Ok(dives.value(state, self.walk.game().meter())?)
    }

    fn walk_within(&mut self, state: &[i64], steps: u64) -> Result<Option<Value>, SearchFault> {
        state.clone_into(&mut self.state);
        self.walk.value_within(&mut self.state, steps).map_err(|halt| match halt {
            Halt::Failed(error) => SearchFault::Failed(error),
            Halt::Cycle(line) => {
                let form = self.walk.game().form.clone();
                let is_reordered =
                    (self.reorders || self.regroups) && form.heaps_in(&line[0]) > form.part_width;
                SearchFault::Cycle(Cycle { form, start: state.into(), line, is_reordered })
            }
        })
    }

    /// The value as a table holds it.
    pub fn cell(&mut self, state: &[i64]) -> Result<u32> {
        Ok(self.cell_or_fault(state)?)
    }

    fn cell_or_fault(&mut self, state: &[i64]) -> Result<u32, SearchFault> {
        Ok(self.value(state)?.cell().ok_or_else(|| Error::out_of_reach(text!("solution-is-draw")))?)
    }
}

impl From<Error> for SearchFault {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<SearchFault> for Error {
    fn from(fault: SearchFault) -> Self {
        match fault {
            SearchFault::Cycle(cycle) => cycle.into(),
            SearchFault::Failed(error) => error,
        }
    }
}

/// A [`Walk`] over a rule's states, whatever its kind of value.
trait StateWalk: Send {
    fn value_within(&mut self, state: &mut Vec<i64>, steps: u64) -> Attempted<Value, RuleGame>;

    fn game(&mut self) -> &mut RuleGame;

    fn met(&self) -> usize;

    /// The steps that the options which wait for a look would take, at the mean cost of a position so far.
    fn steps_in_sight(&mut self) -> f64;
}

impl<V: Valuation<Value: Send> + Send> StateWalk for Walk<RuleGame, PackedStates, V> {
    fn value_within(&mut self, state: &mut Vec<i64>, steps: u64) -> Attempted<Value, RuleGame> {
        Ok(Walk::value_within(self, state, steps)?.map(Into::into))
    }

    fn game(&mut self) -> &mut RuleGame {
        &mut self.rules
    }

    fn met(&self) -> usize {
        Walk::met(self)
    }

    fn steps_in_sight(&mut self) -> f64 {
        match self.entered() {
            0 => f64::INFINITY,
            entered => self.waiting() as f64 * self.rules.meter().spent() as f64 / entered as f64,
        }
    }
}
