//! The choice among the methods, for a position, a table or a count.
//!
//! Estimates cannot be trusted, so they only order the work. Each method [bids](crate::methods::offer::Bid);
//! [`terms`] turns the bids into shares of the time; and the methods [race](race) until one finishes.
//! [`Field`](field::Field) takes a task through those steps, and is the one place where a method is chosen.

mod contest;
mod count;
mod field;
mod heats;
mod position;
mod race;
mod schedule;
mod table;
mod terms;
#[cfg(test)]
mod tests;

pub use self::contest::into_error;
pub use self::count::count;
pub use self::position::{LegalMoves, Planner};
pub use self::table::{Order, Sheet, SheetMaker, combinations};
