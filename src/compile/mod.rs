//! Writes a rule's moves as a routine for [`nimlab_native`], with no interpreter left in the loop.
//!
//! A [`Coder`] writes the routine. It knows the range of every value, so it checks only what can go wrong, and it moves
//! work out of loops. A [`MoveCoder`] adds the moves of one state, and its caller writes what is done with each.
//!
//! The moves are those of a [`Mover`](crate::eval::Mover). Wherever that might report a failure, the routine jumps to
//! one label instead, and the caller leaves that position to the portable path. So no error is worded here.

mod arithmetic;
mod coder;
mod divisors;
mod each;
mod expression;
mod family;
mod fold;
mod gcd;
mod group;
mod knowledge;
mod lists;
mod numeric;
mod program;
mod state;
#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
pub mod tests;

pub use self::coder::{Coder, Course, Test};
pub use self::divisors::Factors;
pub use self::expression::{Manner, MoveCoder, Style};
pub use self::family::{StepCode, WriteCode};
pub use self::numeric::Numeric;
pub use self::program::{Program, Scratch};
pub use self::state::StateCode;
