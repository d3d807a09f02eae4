//! Typed requests and replies: the one door for every front end.

mod certificate;
mod check;
mod checkpoint;
mod discovery;
mod findings;
mod game;
mod matches;
mod protocol;
mod puzzles;
mod saved;
mod solution;
mod solver;
mod table;

pub use certificate::{Certificate, Verification, verify};
pub use check::{Check, CheckOptions, Guess};
pub use discovery::{DiscoverOptions, Discovery};
pub use findings::{Certainty, Counterexample, Extent, Finding, Numeration, Pattern, Quantity, Range};
pub use game::{CatalogueEntry, Game, games, twists};
pub use matches::{Match, MatchOptions};
pub use protocol::respond;
pub use puzzles::{campaign, gallery};
pub use solution::{Change, Move, Moves, Outcome, Solution, SolveOptions};
pub use solver::Solver;
pub use table::{Contents, Row, Table, TableRequest};

pub use crate::answer::Method;
pub use crate::play::{
    Action, ActionKind, Assessment, Board, Decision, Difficulty, Ending, Event, Exhibit, HeapChange, Hint,
    Illegal, Level, Measures, Mistake, Player, Puzzle, Review, Shelf, Strength, Verdict, View,
};
