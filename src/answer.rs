//! What every method is asked, and what it replies.

use dashu_int::UBig;

use crate::rules::Play;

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
