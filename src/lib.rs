//! Solve and tabulate Nim-like games, exactly and fast, from a rule of a few lines.

mod answer;
mod api;
mod automata;
mod budget;
mod dice;
mod discover;
mod error;
mod input;
mod lanes;
mod learn;
mod limits;
mod mex;
mod move_text;
mod number;
mod parity;
mod play;
#[cfg(feature = "plot")]
mod plot;
mod proof;
mod protocol;
mod rules;
mod search;
mod sequence;
mod solve;
mod survey;
mod table;
mod tabulate;
mod theory;
mod values;
mod wording;

pub use api::*;
pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result};
pub use input::{decoded, parse_heaps};
pub use number::Int;
#[cfg(feature = "plot")]
pub use plot::{Font, Plot, PlotRequest, Shown};
pub use protocol::respond;
pub use survey::{Family, Survey, SurveyFormat, SurveyOptions, SurveyRow, SurveyVerdict};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
