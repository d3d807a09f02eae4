//! What one theory of values gives the method that adds them.

use std::sync::Arc;

use dashu_int::IBig;

use super::part_game::PartGame;
use crate::Text;
use crate::budget::{Budget, Cost};
use crate::convention::{Addend, Monoid, ValueKind};
use crate::game::{Listing, small_state};
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Subject};
use crate::rules::Form;

/// A game taken apart, as a theory is shown it.
pub struct SumOfKinds<'a> {
    /// The whole game.
    pub subject: &'a Subject,
    pub value_kind: ValueKind,
    /// The games that the parts play. A game that is no sum is its own one kind. Only their moves count.
    pub kinds: &'a [Arc<Form>],
    pub is_sum: bool,
    /// The value itself is asked for, so no other method is in the race.
    pub is_alone: bool,
}

/// `None` for a game that the theory does not cover.
pub type CalculusMaker = fn(&SumOfKinds, &Budget) -> Option<Box<dyn Calculus>>;

/// One part of a position: a state of one of the kinds. If players have names, it says who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Component<'a> {
    pub kind: usize,
    pub cells: &'a [IBig],
}

/// A move is sought in one part, beside the others.
#[derive(Clone, Copy)]
pub struct Beside {
    /// The sum of all the other parts.
    pub rest: Addend,
    /// The sum of all the parts. It is the same addend for each part of one position.
    pub whole: Addend,
    /// Who is to move after it.
    pub next_mover: usize,
}

/// Values the parts of one game. What it has learnt, it keeps for the next position.
///
/// An [`Addend`] need only hold until the next call of [`work`](Self::work) or [`forget`](Self::forget).
pub trait Calculus: Monoid + Send {
    /// See [`Bidder::bid`](crate::methods::offer::Bidder::bid).
    fn bid(&mut self, parts: &[Component]) -> Attempt<Bid>;

    fn guess(&mut self, _parts: &[Component]) -> Option<Cost> {
        None
    }

    /// True if these parts need no further work, so that no other method need be asked.
    fn knows(&mut self, _parts: &[Component]) -> bool {
        false
    }

    /// If it is stopped, it may be called again, and should lose as little as it can.
    fn work(&mut self, parts: &[Component]) -> Attempt<()>;

    /// The value of a part that it has worked on, or of one that a move leaves of it.
    fn value(&mut self, part: Component) -> Attempt<Addend>;

    /// As [`value`](Self::value), on 64 bits.
    fn value_of_state(&mut self, kind: usize, state: &[i64]) -> Attempt<Addend> {
        let cells: Vec<IBig> = state.iter().map(|&cell| cell.into()).collect();
        self.value(Component { kind, cells: &cells })
    }

    /// True if it gives the moves that it lists an appraisal, so that one in a later part may come first.
    fn ranks_moves(&self) -> bool {
        false
    }

    /// Offers `listing` the moves of the part that leave the whole sum lost. `game` is that of the part's kind.
    fn list_moves(
        &mut self,
        part: Component,
        beside: Beside,
        game: &mut PartGame,
        listing: &mut Listing,
    ) -> Attempt<()> {
        walk_moves(self, part, beside, game, listing)
    }

    fn method(&self, parts: &[Component]) -> Method;

    /// The lines of an explanation between the parts and their total: why the values are right, and how they add.
    fn grounds(&self, parts: &[Component]) -> Vec<Text>;

    /// What the user could ask instead, once every method has refused.
    fn advice(&mut self, _parts: &[Component]) -> Option<Text> {
        None
    }

    /// What it had made exact, if that is worth telling when the time is up.
    fn progress(&self) -> Option<Text> {
        None
    }

    /// Another method has won, or this one has failed: it should give back any large memory.
    fn forget(&mut self);
}

/// Tries each move of a part that fits in 64 bits.
pub fn walk_moves<C: Calculus + ?Sized>(
    calculus: &mut C,
    part: Component,
    Beside { rest, next_mover, .. }: Beside,
    game: &mut PartGame,
    listing: &mut Listing,
) -> Attempt<()> {
    let mut state = Vec::new();
    let state = small_state(part.cells, &mut state)?;
    game.each_move(state, &mut |step, remains| {
        if !listing.has_room_for_step(step, state) {
            return Ok(());
        }
        let mut left = calculus.zero();
        for (state, copies) in remains.iter() {
            let value = calculus.value_of_state(part.kind, state)?;
            left = calculus.plus_copies(left, value, copies)?;
        }
        if calculus.fate_of_sum(left, rest, next_mover)?.is_loss() {
            listing.add_step(step);
        }
        Ok(())
    })
}
