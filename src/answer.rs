//! What every method is asked, and what it replies.

use dashu_int::UBig;

use crate::rules::Play;

/// What a table or a search works out for each state. Either way, the value 0 is a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A win has the value 1.
    Outcome,
    Grundy,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// The most winning moves to list.
    pub moves: usize,
    pub explanation: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub is_win: bool,
    pub grundy: Option<UBig>,
    /// The first winning moves, in the order that docs/commands.md states. Empty in a loss.
    pub moves: Vec<Play>,
    /// There may be winning moves besides these.
    pub truncated: bool,
    /// Lines for people, if they were wanted.
    pub explanation: Vec<String>,
}
