//! How far the search for a quotient goes. A long time limit raises each bound.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::proof::MOST_ELEMENTS;
use crate::text;

/// The most work for one quotient, in steps of about a nanosecond.
pub const USUAL_STEPS: f64 = 1e10;
const USUAL_ELEMENTS: f64 = 5000.0;
const USUAL_COPIES: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct QuotientTuning {
    pub most_elements: usize,
    /// Many infinite quotients show in one heap of which every further copy matters, long before they are large.
    pub most_copies: usize,
    /// So many heaps from 0 need no stand-in.
    pub small_heaps: usize,
}

impl QuotientTuning {
    pub fn under(budget: &Budget) -> Self {
        Self {
            most_elements: MOST_ELEMENTS.min((USUAL_ELEMENTS * budget.effort()) as usize),
            most_copies: (USUAL_COPIES * budget.effort()) as usize,
            small_heaps: 64,
        }
    }

    pub fn admit_elements(&self, elements: usize) -> Result<()> {
        match self.most_elements {
            limit if elements > limit => Err(Error::out_of_reach(text!("quotient-too-many-elements", limit))),
            _ => Ok(()),
        }
    }

    pub fn admit_copies(&self, copies: usize) -> Result<()> {
        match self.most_copies {
            limit if copies > limit => Err(Error::out_of_reach(text!("quotient-too-many-copies", limit))),
            _ => Ok(()),
        }
    }
}
