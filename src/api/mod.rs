//! Typed requests and replies: the one door for every front end.

mod checkpoint;
mod discovery;
mod game;
mod solution;
mod solver;
mod table;

pub use discovery::{Discovery, Finding, Pattern, Verdict};
pub use game::{CatalogueEntry, Game, games, twists};
pub use solution::{Change, Method, Move, Moves, Outcome, Solution, SolveOptions};
pub use solver::Solver;
pub use table::{Contents, Row, Table, TableRequest};
