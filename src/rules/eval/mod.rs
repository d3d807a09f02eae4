//! Runs a form: expressions become closures, and families become nested loops that yield moves.

mod code;
mod family;
mod frame;
mod list;
mod mover;
mod step;

pub use mover::{Formulas, Mover};
pub use step::Step;
