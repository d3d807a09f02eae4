//! Decides whether linear inequalities, joined by "and" and "or", have a solution in whole numbers.
//!
//! The work depends on how many inequalities there are and not on their constants, so `k <= 10**30` costs what
//! `k <= 3` does. Every function here returns `None` when it gives up, which loses a proof or a closed form.

mod cases;
mod omega;
mod proposition;
mod sum;
#[cfg(test)]
mod tests;

use std::cell::Cell;

pub use self::cases::solve;
pub use self::proposition::Proposition;
pub use self::sum::{LinearSum, Unknown, UnknownValues};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::text;

const STEPS_BETWEEN_CHECKS: usize = 1 << 13;

/// The steps that are left. They are counted rather than timed, so that a rule is recognised always or never.
pub struct StepsLeft(Cell<usize>, Option<Budget>);

impl StepsLeft {
    pub fn new(steps: usize) -> Self {
        Self(Cell::new(steps), None)
    }

    /// The budget may stop the work too.
    pub fn within(steps: usize, budget: &Budget) -> Self {
        Self(Cell::new(steps), Some(budget.clone()))
    }

    pub fn spend(&self, steps: usize) -> Option<()> {
        let is_check_due = self.0.get() % STEPS_BETWEEN_CHECKS < steps;
        let left = self.0.get().checked_sub(steps).filter(|_| !is_check_due || self.stop().is_none());
        self.0.set(left.unwrap_or(0));
        left.map(drop)
    }

    pub fn charge(&self, steps: usize) -> Result<()> {
        self.spend(steps).ok_or_else(|| self.why_given_up())
    }

    pub fn why_given_up(&self) -> Error {
        self.stop().unwrap_or_else(|| Error::out_of_reach(text!("objection-arithmetic-too-long")))
    }

    fn stop(&self) -> Option<Error> {
        self.1.as_ref()?.check().err()
    }
}
