//! Proofs by induction on automata.
//!
//! Where a rule is first-order arithmetic, its moves are an automaton: a [`Model`]. "The losses are the positions
//! with no move to a loss" is then decidable for any automaton that claims to accept the losses. If it holds, and
//! play always ends, the claim is true at all sizes: a [`Theorem`].

mod ending;
mod endings;
mod logic;
mod model;
mod moves;
mod powers;
mod step;
mod theorem;
mod window;

pub use self::ending::Measure;
pub use self::endings::has_inductive_outcomes;
pub(crate) use self::logic::openings_that_fail;
pub use self::logic::{AFTER, BeattyTerm, SPARE, VALUE};
pub(crate) use self::logic::{Translator, exactly};
pub use self::model::{MOST_SLOTS, MemoryRange, Model, memories};
pub(crate) use self::moves::assume_move;
pub use self::moves::{Splits, as_powers};
pub use self::powers::as_power;
pub(crate) use self::powers::check_as_powers;
pub use self::theorem::Theorem;
pub(crate) use self::theorem::same_moves;
pub use self::window::SlidingWindow;
use crate::budget::Budget;

/// Work on automata that is well above what any proof found by nimlab needs.
pub fn ample_transitions(budget: &Budget) -> u64 {
    (4e9 * budget.effort()) as u64
}
