//! Typed requests and replies: the one door for every front end.

mod certificate;
mod check;
mod checkpoint;
mod count;
mod discovery;
mod export;
mod files;
mod function;
mod game;
mod matches;
mod notation;
mod outline;
mod positions;
mod preview;
mod problem;
mod puzzles;
mod records;
mod saved;
mod solution;
mod solver;
mod spool;
mod standalone;
mod table;

pub use certificate::{Verification, verify};
pub use check::{CheckOptions, Guess};
pub use count::{CountRequest, OpeningCount};
pub use discovery::DiscoverOptions;
pub use export::{Export, ExportOptions};
pub(crate) use files::FileLock;
pub use function::{FunctionLengths, FunctionSolver};
pub use game::{CatalogueEntry, Game, games, twists};
pub(crate) use matches::sizes;
pub use matches::{Match, MatchOptions};
pub(crate) use outline::{Outline, TwistInForce};
pub(crate) use preview::Preview;
pub use problem::Problem;
pub use puzzles::{campaign, gallery};
pub use records::Records;
pub(crate) use saved::{Saved, WrittenGame};
pub use solution::{Aftermath, Change, Fate, Move, Moves, Outcome, Solution, SolveOptions};
pub use solver::Solver;
pub(crate) use standalone::StandaloneGame;
#[cfg(feature = "plot")]
pub(crate) use table::TableTraits;
pub use table::{Contents, OutcomeClass, Row, RowValues, Table, TableRequest};

pub use crate::catalogue::GameWords;
pub(crate) use crate::catalogue::WordedGame;
pub use crate::contest::sample::space::CaseBounds;
#[cfg(not(target_family = "wasm"))]
pub use crate::contest::stress::{FailureKind, Stress, StressFailure, StressOptions};
pub use crate::contest::suite::{CasesOptions, TestFile};
pub use crate::discover::Numeration;
pub use crate::discover::{
    Certainty, Certificate, Check, Counterexample, Discovery, Extent, Finding, Pattern, Quantity, Range,
};
pub use crate::export::ProgramLanguage;
pub use crate::methods::answer::Method;
pub(crate) use crate::plan::combinations;
pub use crate::play::{
    Action, ActionKind, Assessment, Board, Decision, Difficulty, Ending, Event, Exhibit, HeapChange, Hint,
    Illegal, Level, Measures, Mistake, Player, Puzzle, Review, Shelf, Standoff, Strength, Verdict, View,
};
pub(crate) use crate::rules::twist::twist_names;

/// What the command and the Python package share for handling files. It may change in any release.
#[doc(hidden)]
pub mod plumbing {
    pub use nimlab_base::input::lines;
    pub use nimlab_base::machine::memory_within_reach;
    pub use nimlab_base::number::half_width;
    pub use nimlab_base::sorting::CompactSort;
    #[cfg(not(target_family = "wasm"))]
    pub use nimlab_base::stack::on_roomy_stack;
    pub use nimlab_base::stack::{STACK_BYTES, roomy_thread};
    pub use nimlab_base::system::cause_of;
    pub use nimlab_base::text;

    pub use super::files::{Replacement, is_in_use, is_stream, resolved, wind_up};
    pub use super::game::rule_file;
    pub use super::positions::{PositionReader, WrittenPosition, cell_in_column};
    pub use crate::discover::unless_too_long;
}
