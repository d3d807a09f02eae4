//! How the value of a position follows from its options, and what adds in a sum.
//!
//! Two questions are kept apart. A [`Convention`] says who wins: normal play, misère play, or a veto.
//! A [`Valuation`] says what is worked out for each position: an [`Outcome`] under some convention, a
//! [`Nimber`], or a [`Merit`] such as a length or a score. Nothing outside this folder looks at which convention a rule has.

mod addition;
mod aims;
mod counting;
mod last_move;
mod merit;
mod nimber;
mod outcome;
#[cfg(test)]
mod tests;
mod value;
mod veto;

use std::sync::Arc;

pub use self::addition::{Addend, Monoid, ValueKind, WrittenValue, check_has_genus, no_value};
pub use self::aims::is_loopy;
pub use self::counting::{Frequencies, Headcount, Modulus, SumOfParts, ValueSums};
pub use self::last_move::LastMove;
pub use self::merit::{Lead, Merit, Minimax, Remoteness, TimedLead};
pub use self::nimber::{BigNimber, Nimber, Nimbers};
pub use self::outcome::{Outcome, Outcomes};
pub use self::value::{Appraisal, Goal, Valuation, Value};
use crate::Text;
pub use crate::rules::Fate;
use crate::rules::Form;

type Recogniser = fn(&Form) -> Option<Arc<dyn Convention>>;

/// A form is played under the first of these that recognises it, and otherwise under [`LastMove`].
const CONVENTIONS: [Recogniser; 1] = [veto::recognise];

/// The convention that a form is played under.
pub fn of(form: &Form) -> Arc<dyn Convention> {
    let recognised = CONVENTIONS.iter().find_map(|recognise| recognise(form));
    aims::around(recognised.unwrap_or_else(|| Arc::new(LastMove::of(form))), form)
}

/// The moves from one position, counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those that leave the opponent a loss.
    pub winning: u64,
    pub moves: u64,
}

/// Who wins a position, given who wins its options. One more winning move never hurts the mover.
pub trait Convention: Send + Sync {
    fn outcome(&self, tally: Tally) -> Outcome;

    /// So many winning moves make a win, whatever the other moves are.
    fn wins_needed(&self) -> u64;

    /// True if it matters how many moves there are, so that two with one result must count once.
    fn counts_moves(&self) -> bool;

    /// True if positions have Grundy values, which add across independent parts.
    fn has_nimbers(&self) -> bool {
        false
    }

    /// The convention in the terms of the table kernels. Without that, its games are searched.
    fn quota(&self) -> Option<Quota> {
        None
    }

    /// How many proposals the opponent may reject in one turn.
    fn rejections(&self) -> u64 {
        0
    }

    /// True if the opponent may reject the next proposal of a turn with so many moves.
    fn may_reject(&self, _rejected: u64, _moves: u64) -> bool {
        false
    }

    /// How many proposals the opponent can reject in a turn with so many moves. If that is all, the mover loses.
    fn most_rejected(&self, moves: u64) -> u64 {
        match self.rejections().min(moves) {
            0 => 0,
            most => most - u64::from(!self.may_reject(most - 1, moves)),
        }
    }

    /// What the convention adds to the explanation of an outcome. `winning` counts no further than
    /// [`wins_needed`](Self::wins_needed), and is `None` if the count was cut short before that.
    fn remark(&self, _outcome: Outcome, _winning: Option<u64>) -> Option<Text> {
        None
    }

    /// The outcome for a player with no move.
    fn at_end(&self) -> Outcome {
        self.outcome(Tally::default())
    }
}

/// A convention under which a position wins if enough of its moves do. It is plain data, for inner loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub wins_needed: u64,
    /// The outcome for a player with no move.
    pub at_end: Outcome,
    /// Fewer winning moves are enough if no other move exists.
    pub all_winning_suffices: bool,
    /// See [`Convention::counts_moves`].
    pub counts_moves: bool,
}

impl Quota {
    #[inline]
    pub fn outcome(self, Tally { winning, moves }: Tally) -> Outcome {
        if moves == 0 {
            return self.at_end;
        }
        Outcome::win_if(winning >= self.wins_needed || self.all_winning_suffices && winning == moves)
    }
}
