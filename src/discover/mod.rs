//! From a rule to its patterns: periods, formulas and automata, each proved where a method applies.
//!
//! All of it works from the moves. It never sees a game's name or a closed form.

mod certificate;
mod check;
mod findings;
mod formulas;
mod hunt;
mod periods;
mod prover;
mod sweep;
mod tables;

pub use certificate::Certificate;
pub use check::{Rival, check};
pub use findings::{Certainty, Check, Counterexample, Discovery, Extent, Finding, Pattern, Range};
pub use hunt::discover;
