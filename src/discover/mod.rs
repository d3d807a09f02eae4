//! From a rule to its patterns: periods, formulas and automata, each proved where a method applies.
//!
//! All of it works from the moves. It never sees a game's name or a closed form.
//!
//! | Module | Job |
//! |---|---|
//! | `quantity` | What is studied |
//! | `restate`, `check`, `refutation` | Test a guess that the user gives, and say how it fails |
//! | `hunt` | Makes guesses of its own, cheapest first |
//! | `sweep`, `heap_counts`, `tables` | The exact values that a guess is compared with |
//! | `periods`, `formulas` | Fit a pattern to those values |
//! | `foresight` | What a pattern must have predicted, to be shown without a proof |
//! | `judge`, `thesis`, `prover`, `certificate` | Look for a proof, and keep it |
//! | `assertion`, `findings`, `numeration` | What is reported |

mod any_heaps;
mod assertion;
mod certificate;
mod check;
mod findings;
mod for_all;
mod foresight;
mod formulas;
mod heap_counts;
mod hunt;
mod judge;
mod numeration;
mod periods;
mod prover;
mod quantity;
mod quotient;
mod refutation;
mod restate;
mod sweep;
mod tables;
mod thesis;

pub use certificate::Certificate;
pub use check::Rival;
pub use findings::{Certainty, Check, Counterexample, Discovery, Extent, Finding, Pattern, Range};
pub use hunt::{Quest, QuotientQuest, discover};
pub use numeration::Numeration;
pub use quantity::Quantity;
pub use quotient::unless_too_long;
pub use restate::{CheckExtent, check_within};
pub use sweep::with_least_heap;
pub use tables::WrittenThesis;
