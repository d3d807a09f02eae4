//! A method as it solves positions.

use dashu_int::IBig;

use super::{Attempt, Bidder};
use crate::Text;
use crate::convention::{Value, WrittenValue};
use crate::game::{Listing, PartList};
use crate::methods::answer::Method;

/// Whether some method can be expected to finish soon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Haste {
    Calm,
    /// None can, so an outcome is worth having even without the value that was asked for.
    Pressed,
}

/// Values positions of one game: whole positions, or the parts of one kind in a sum. The planner adds the
/// values up and puts the moves in order. What a solver has learnt, it keeps for the next position.
pub trait PartSolver: Bidder<PartList> {
    /// True if it can value these parts with no further work.
    fn knows(&mut self, parts: &PartList) -> bool;

    /// Follows a bid. If it is stopped, it may be called again, and should lose as little as it can.
    fn work(&mut self, parts: &PartList, haste: Haste) -> Attempt<()>;

    /// The value of a part that it has worked on, or of one that play reaches from there.
    fn value(&mut self, part: &[IBig]) -> Attempt<Value>;

    /// As [`value`](Self::value), for an option that the answer may do without. `None` if it is not decided.
    fn value_if_decided(&mut self, part: &[IBig]) -> Attempt<Option<Value>> {
        self.value(part).map(Some)
    }

    /// The part's value that adds in a sum, if the solver was made to give it.
    fn written_value(&mut self, _part: &[IBig]) -> Attempt<Option<WrittenValue>> {
        Ok(None)
    }

    /// Offers `listing` the moves from the part that leave the value `target`, or at least the first of them.
    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()>;

    /// How it answered for these parts.
    fn method(&self, parts: &PartList) -> Method;

    /// The theorems that its answer for these parts rests on, in words.
    fn grounds(&self, _parts: &PartList) -> Vec<Text> {
        Vec::new()
    }

    /// Why its answer for a whole position holds. If it says nothing, the options are named.
    fn explanation(&mut self, whole: &PartList) -> Attempt<Vec<Text>> {
        Ok(self.grounds(whole))
    }
}
