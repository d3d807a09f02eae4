//! The untrusted side of proofs: what is read off a proved value, and why a search for one can end without it.
//!
//! The checker itself is the crate `nimlab-check`, whose names are offered here.

mod export;
mod gap;
mod members;
mod mistakes;
mod strategy;
#[cfg(test)]
mod tests;
mod walnut;

pub use export::{to_graphviz, to_walnut};
pub use gap::{Gap, Sought};
pub use members::{Direction, SetMembers};
pub use mistakes::{earliest_mistake, smallest_mistake};
pub use nimlab_check::Recurrence;
pub use nimlab_check::induction::SlidingWindow;
pub use nimlab_check::induction::{
    AFTER, BeattyTerm, MOST_SLOTS, Measure, MemoryRange, Model, SPARE, Theorem, VALUE, as_power,
    has_inductive_outcomes, memories,
};
pub use nimlab_check::quotient::{
    Admission, BipartiteMonoid, Coverage, Element, ElementSet, IDENTITY, MOST_ELEMENTS, MisereHeap, Needs,
    Quotient, QuotientCheck, WrittenMonoid,
};
pub use nimlab_check::{
    Checked, Claim, Document, Grounds, Known, Objection, Periodic, Premises, Provable, Proved, Question,
    ThesisArgument, ValueNeed, WrittenRule, common_ground, one_heap, one_misere_heap,
};
pub use strategy::find_strategy;
pub use walnut::walnut_commands;

use crate::convention::Goal;

impl From<Goal> for Provable {
    fn from(goal: Goal) -> Self {
        if goal == Goal::Grundy { Self::Grundy } else { Self::Losing }
    }
}

impl From<Provable> for Goal {
    fn from(quantity: Provable) -> Self {
        if quantity == Provable::Grundy { Self::Grundy } else { Self::Outcome }
    }
}
