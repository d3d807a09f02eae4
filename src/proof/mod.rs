//! The checker: what it takes for evidence to prove a claim about a game.
//!
//! It rests on the rule's compiled form, on the automata library and on the theorems about periods.
//! It uses no table, no kernel, no closed form and nothing that learns.

mod certificate;
mod claim;
mod ending;
mod eventual;
mod evidence;
mod gap;
mod groups;
mod induction;
mod logic;
mod model;
mod moves;
mod periodic;
#[cfg(test)]
mod tests;

pub use certificate::{Document, WrittenRule};
pub use claim::{Claim, Quantity, Question, common_ground};
pub use ending::Measure;
pub use evidence::{Evidence, Known, same_moves};
pub use gap::{Gap, Shown, require};
pub use induction::Theorem;
pub use logic::{AFTER, SPARE, VALUE};
pub use model::{MOST_SLOTS, MemoryRange, Model, memories};
pub use periodic::Periodic;
