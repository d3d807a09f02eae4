//! The bit-parallel kernel for outcomes.
//!
//! A cell wins when its rays hold enough losses. Tallies hold those counts for a whole row as bits, so a
//! scan skips the won cells hundreds at a time, and only the few that it stops at are judged one by one.
//!
//! The [wiring](BitWiring) gives each ray one of four devices, which carry a loss to the cells that it wins:
//!
//! | Device | Serves | Holds |
//! |---|---|---|
//! | A line | A ray that crosses rows | A tally that each row inherits from an earlier one |
//! | A tail | Any take from some amount on, along the row | Nothing: one loss wins the rest of the row |
//! | An echo | A move to another layer that changes no heap | Nothing: that layer's few losses are looked up |
//! | A marker | Single steps, and other rays along a row | A tally that is cleared for each row |

mod cursor;
mod edge;
mod history;
mod judge;
mod leaps;
mod line;
mod marks;
mod mirror;
mod plain;
mod plain_rows;
mod row;
mod scan;
mod strips;
mod summary;
mod sweep;
mod wiring;

use pulp::Arch;

pub use self::leaps::SPAN;
pub use self::mirror::HeapMirror;
pub use self::scan::MOST_PLANES;
pub use self::strips::strip_rows;
pub use self::wiring::BitWiring;
use super::layers::Layers;
use super::region::Region;
use crate::budget::Budget;

#[derive(Clone, Copy)]
pub struct BitJob<'a> {
    pub game: &'a Layers,
    pub region: &'a Region,
    /// A row of one layer needs only the same row of earlier layers, so that each can be filled whole.
    pub rows_in_turn: bool,
    pub keep: Keep,
    pub mirror: Option<HeapMirror>,
    /// The rows of each plane that one strip should take, if the table is to be cut into strips.
    pub strip_rows: Option<usize>,
    /// The cells of a long row whose long steps are marked together.
    pub span: usize,
    pub instructions: Arch,
    pub budget: &'a Budget,
}

impl BitJob<'_> {
    /// True if a position with few moves can win without enough winning ones.
    fn few_moves_may_win(self) -> bool {
        self.game.quota.at_end.is_win() || self.game.quota.all_winning_suffices
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Count(Counting),
    ListOfLosses,
    /// Moves of no known shape look their results up, and need this.
    BitForEachCell,
}

/// The losses to count: those of one layer that were asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Counting {
    pub layer: usize,
    pub sorted: bool,
}
