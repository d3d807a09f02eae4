//! What can be read off a form without playing it. Nothing here looks at a name.
//!
//! Every finding is true of exact integers at every size, unless its own documentation names a bound. Finding nothing
//! is always allowed. The checker trusts none of it.
//!
//! | Module | Finds |
//! |---|---|
//! | [`linear`], [`facts`], [`bounds`] | Sums of multiples; ranges and signs; where a binding can stop |
//! | [`screen`] | Reasons to refuse a rule |
//! | [`progress`], [`repeats`] | That play ends although heaps grow; that a line of play can be repeated for ever |
//! | [`unroll`] | The form written out for one number of heaps, and one memory |
//! | [`flags`] | A game that only removes heaps, written on a flag for each |
//! | [`parts`], [`symmetry`] | Independent parts; that the order of the heaps does not matter |
//! | [`rays`], [`breaks`], [`guards`] | The shapes of moves and tests that fast methods serve |

pub mod bounds;
pub mod breaks;
pub mod facts;
pub mod flags;
pub mod guards;
pub mod interval;
pub mod linear;
mod pairs;
pub mod parts;
pub mod progress;
pub mod rays;
pub mod repeats;
pub mod screen;
pub mod spelling;
pub mod symmetry;
pub mod unroll;
