//! How far a region round the question grows, where heaps may grow for ever.

use crate::budget::Budget;
use crate::methods::answer::Method;
use crate::rules::{Expr, Form};

const FIRST_REGION: usize = 1 << 8;
/// Each region is so many times the last, so that all the earlier ones cost a third as much.
const GROWTH: usize = 4;
/// Heaps this many times larger than any in the rule or the question seem to grow for ever.
const FAR_OUT: u64 = 8;

/// How large a region is tried before a position is left undecided, once heaps seem to grow for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patience(usize);

impl Patience {
    /// For an option that the answer can do without.
    pub const LITTLE: Self = Self(1 << 14);
    pub const USUAL: Self = Self(1 << 21);
    /// Until a limit of the budget.
    pub const ENDLESS: Self = Self(usize::MAX);

    /// For the position that a user asks about.
    pub fn of_question(forced: Option<Method>, budget: &Budget) -> Self {
        if forced.is_some() && budget.has_time_limit() { Self::ENDLESS } else { Self::USUAL }
    }
}

pub struct Horizon {
    most: usize,
    far_out: u64,
    patience: Patience,
}

impl Horizon {
    /// `magnitudes` are those of the positions that are asked for.
    pub fn new(form: &Form, magnitudes: impl ExactSizeIterator<Item = u64>, patience: Patience) -> Self {
        Self {
            most: FIRST_REGION.max(magnitudes.len().saturating_mul(2)),
            far_out: magnitudes.fold(largest_constant(form), u64::max).saturating_mul(FAR_OUT),
            patience,
        }
    }

    /// How many positions the region may have.
    pub fn most(&self) -> usize {
        self.most
    }

    /// True if play may well reach more than any region can hold.
    pub fn may_be_endless(&self, magnitude: u64) -> bool {
        self.is_far_out(magnitude) || self.most >= self.patience.0.min(Patience::USUAL.0)
    }

    fn is_far_out(&self, magnitude: u64) -> bool {
        magnitude > self.far_out
    }

    /// False if it is time to give up, where the largest position outside the region has this magnitude.
    pub fn widen(&mut self, magnitude: u64) -> bool {
        let gives_up = self.most >= self.patience.0 && self.is_far_out(magnitude);
        self.most = self.most.saturating_mul(GROWTH);
        !gives_up
    }
}

/// A game that counts up to a goal names that goal somewhere.
fn largest_constant(form: &Form) -> u64 {
    let mut largest = 1;
    for family in &form.families {
        family.any(|node: &Expr| {
            largest = largest.max(node.constant().map_or(0, i64::unsigned_abs));
            false
        });
    }
    largest
}
