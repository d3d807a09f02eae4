//! Proofs by linear arithmetic, for all values of the parameters and on more heaps than automata can bear.
//!
//! # Why they are sound
//!
//! Fix any values of the parameters that the claim covers. A [`Strategy`] is accepted only if, on the positions that
//! meet its invariant, none of these can happen:
//!
//! 1. The rule or the formula fails, an opening breaks the invariant, or a move does.
//! 2. A move does not lower the measures, in lexicographic order and from a value that is not negative.
//! 3. A move leads from a claimed loss to a claimed loss, or keeps the claimed Grundy value; or that is negative.
//! 4. A move is *due*, and no case of the strategy applies; or one applies, and its move is illegal or does not serve.
//!
//! | Claim | A move is due | It serves if it |
//! |---|---|---|
//! | Losses | At a claimed win | Leaves a claimed loss |
//! | Losses in misère play | At a claimed loss, and wherever there is a move | Leaves a claimed loss, or starts at one |
//! | Grundy values | For each `value` from 0 to below the claimed one | Leaves that value |
//!
//! By 1 and 2, play from an opening stays within the invariant and ends. By 3 and 4, what the formula says of each
//! position follows from what it says of the results. So it is right, by induction.
//!
//! The strategy names its moves, so none of these needs a quantifier: each is a [`Proposition`] that must have no
//! solution. `reading.rs` makes them from expressions, `terms.rs` gives an unknown to whatever is not linear, and
//! [`arithmetic`](crate::arithmetic) decides. All that is assumed of those unknowns is true of their real values, so what
//! has no solution cannot happen.
//!
//! [`Proposition`]: crate::arithmetic::Proposition

mod game;
mod reading;
mod strategy;
mod terms;

pub use self::game::{LinearGame, LinearMove};
pub use self::strategy::{Strategy, StrategyCase};
pub use self::terms::{Possibility, TermKind, TermStore};
use crate::budget::Budget;

/// Steps of arithmetic that are well above what any proof found by nimlab needs.
pub fn ample_steps(budget: &Budget) -> usize {
    (2e8 * budget.effort()) as usize
}
