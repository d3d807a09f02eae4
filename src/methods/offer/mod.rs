//! What a method offers the planner.
//!
//! A method may solve the parts of a position ([`PartSolver`]), fill tables ([`Tabulator`]) and count losses
//! with no table ([`Counter`]). In each role it first makes a [`Bid`]. It then simply works, checking its
//! budget often: that is where the planner pauses it, or stops it for a rival that has finished.

mod bid;
mod grades;
mod reading;
mod solver;
mod tabulator;

use std::sync::Arc;

pub use self::bid::{Attempt, Bid, Bidder, Setback};
pub use self::grades::{Grade, MeritTable};
pub use self::reading::OpeningRun;
pub use self::solver::{Haste, PartSolver};
pub use self::tabulator::{Count, Counter, Filled, Filling, TableJob, Tabulator};
use super::answer::Method;
use crate::budget::Budget;
use crate::convention::{Goal, is_loopy};
use crate::rules::Form;
use crate::support::values::Keeper;

/// One method's line in [`METHODS`](super::METHODS).
pub struct Entry {
    /// The choices of `--method` under which it runs.
    pub serves: &'static [Method],
    /// False for a kind of game or of value that it must not be shown. Its bids decide the rest.
    pub covers: fn(&Subject) -> bool,
    pub solver: Option<Maker<dyn PartSolver>>,
    pub tabulator: Option<Maker<dyn Tabulator>>,
    pub counter: Option<Maker<dyn Counter>>,
}

/// Must cost next to nothing, since most methods are never asked for a bid.
pub type Maker<Role> = fn(&Subject, &Budget) -> Box<Role>;

/// The game that a method is made for, and what is asked about it.
#[derive(Clone)]
pub struct Subject {
    /// A whole game, or one kind of part of a sum.
    pub form: Arc<Form>,
    pub goal: Goal,
    /// The one method that the user allows.
    pub forced: Option<Method>,
    pub keeper: Option<Arc<dyn Keeper>>,
}

impl Entry {
    pub fn is_allowed(&self, subject: &Subject) -> bool {
        subject.forced.is_none_or(|method| self.serves.contains(&method)) && (self.covers)(subject)
    }
}

impl Subject {
    /// True for outcomes or Grundy values of a [classic](Form::is_classic) form in which play is to end.
    pub fn is_classic(&self) -> bool {
        matches!(self.goal, Goal::Outcome | Goal::Grundy) && self.form.is_classic() && !is_loopy(&self.form)
    }

    /// For one kind of part of this sum. A part that is a memory alone is searched, whatever serves the heaps.
    pub fn of_part(&self, kind: &Arc<Form>) -> Self {
        let forced = if kind.heap_count == Some(0) { Some(Method::Search) } else { self.forced };
        Self { form: kind.clone(), goal: Goal::Grundy, forced, keeper: self.keeper.clone() }
    }
}
