//! Lets hot loops obey a budget at almost no cost.

use super::Budget;
use crate::error::{Error, Result};
use crate::text;

/// Counts small steps of work, so that hot loops look at the clock only now and then.
pub struct Meter {
    budget: Budget,
    until_check: i64,
    fuel: Option<u64>,
    spent: u64,
}

impl Meter {
    const STEPS_BETWEEN_CHECKS: i64 = 1 << 14;

    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), until_check: Self::STEPS_BETWEEN_CHECKS, fuel: None, spent: 0 }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Makes the work fail as out of reach after about this many further steps.
    pub fn set_fuel(&mut self, steps: Option<u64>) {
        self.fuel = steps;
    }

    pub fn is_out_of_fuel(&self) -> bool {
        self.fuel == Some(0)
    }

    /// How many steps have been counted.
    pub fn spent(&self) -> u64 {
        self.spent + (Self::STEPS_BETWEEN_CHECKS - self.until_check) as u64
    }

    /// Returns true when the budget was just checked, which is a good moment to report progress.
    #[inline(always)]
    pub fn tick(&mut self, steps: usize) -> Result<bool> {
        self.until_check -= steps as i64;
        if self.until_check > 0 { Ok(false) } else { self.check().map(|()| true) }
    }

    #[cold]
    fn check(&mut self) -> Result<()> {
        let spent = (Self::STEPS_BETWEEN_CHECKS - self.until_check) as u64;
        self.until_check = Self::STEPS_BETWEEN_CHECKS;
        self.spent += spent;
        self.budget.check()?;
        if let Some(fuel) = &mut self.fuel {
            *fuel = fuel.saturating_sub(spent);
        }
        if self.is_out_of_fuel() { Err(Error::out_of_reach(text!("budget-out-of-steps"))) } else { Ok(()) }
    }
}
