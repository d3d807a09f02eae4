//! Canonical forms of short partizan games. It knows no rule.
//!
//! An [`Arena`] makes a [`Canonical`] from its options, and compares, adds and writes them. A [`Showdown`] says who
//! wins a sum, mostly without adding it up. Nothing recurses on a form, and all work runs under a budget.
//! The theory is in Conway, On Numbers and Games, and in chapter II of Siegel, Combinatorial Game Theory.
//!
//! This crate is internal. Use `nimlab`.

mod arena;
mod arithmetic;
mod bundle;
mod canonical;
mod dyadic;
mod heat;
mod lookahead;
mod notation;
mod order;
mod section;
mod showdown;
mod simplify;
mod weight;

pub use self::arena::Arena;
pub use self::bundle::Bundle;
pub use self::canonical::{Canonical, Side};
pub use self::dyadic::Dyadic;
pub use self::heat::Heat;
pub use self::showdown::Showdown;
