//! Positions and their moves.
//!
//! A [`Ruleset`] says which options a position has. The search and play know a game only through it, whether
//! it comes from a rule ([`RuleGame`]) or from a user's function. A [`Listing`] holds moves in the one order
//! that users are promised, and [`words`] is the one way to say them.

mod cycle;
mod finish;
mod glance;
mod listing;
mod openings;
mod parts;
pub mod phrasing;
mod rule_game;
pub mod words;

pub use self::cycle::Cycle;
pub use self::finish::{Finish, Finishes, lead_at_end};
pub use self::glance::reaches_few;
pub use self::listing::{Listing, SlotChanges};
pub use self::openings::{Positions, Selection};
pub use self::parts::{PartList, Placement, small_state};
pub use self::rule_game::RuleGame;
use crate::budget::Meter;
use crate::convention::Fate;
use crate::error::{Error, Result};

/// What there is to a move besides the position at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rest {
    Nothing,
    /// The move leaves independent parts, and the next position is another of them.
    MoreParts,
    /// The mover earns this.
    Gain(i64),
}

/// The positions of a game, and the options of each.
pub trait Ruleset {
    type Position: Clone;
    type Error: From<Error>;

    /// Visits what each move leaves, until `visit` returns false. `visit` may change what it is given.
    ///
    /// One result may come more than once, unless the game's convention counts moves.
    fn each_option(
        &mut self,
        position: &Self::Position,
        visit: impl FnMut(&mut Self::Position, Rest) -> Result<bool>,
    ) -> Result<(), Self::Error>;

    /// For a position with no move: the mover's payoff, or without scores the sign of their fate.
    fn lead_at_end(&mut self, _position: &Self::Position) -> Result<i64, Self::Error> {
        Ok(Fate::Loss.sign())
    }

    /// Counts the work of listing options.
    fn meter(&mut self) -> &mut Meter;

    /// True if it is known that play always ends and no move fails, so that skipping moves hides no error.
    fn may_skip_moves(&self) -> bool {
        false
    }

    /// How far a position seems to be from the end of play. It only orders a search.
    fn size(&self, _position: &Self::Position) -> i128 {
        0
    }

    fn has_move(&mut self, position: &Self::Position) -> Result<bool, Self::Error> {
        let mut has_move = false;
        self.each_option(position, |_, _| {
            has_move = true;
            Ok(false)
        })?;
        Ok(has_move)
    }
}
