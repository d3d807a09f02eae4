//! What every method is asked, and what it replies.

use dashu_int::UBig;
use serde::Serialize;

use crate::Text;
use crate::convention::{BigNimber, Fate, Nimber, Outcome, Value, WrittenValue};
use crate::game::Listing;
use crate::rules::Play;

/// How an answer was found. Every method is exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// A closed form, which holds at any size.
    Theory,
    /// A period or an automaton that is proved for all sizes.
    Proof,
    /// A table of all positions up to this size.
    Table,
    /// A search of the positions that play can reach.
    Search,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// The most winning moves to list.
    pub moves: usize,
    pub explanation: bool,
    pub length: bool,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub outcome: Fate,
    pub grundy: Option<BigNimber>,
    /// The value, where it has a length or a score.
    pub measured: Option<Value>,
    /// What adds in a sum, if that was asked for.
    pub written: Option<WrittenValue>,
    /// The first winning moves, in the order that docs/commands.md states. With a measured value, the best moves.
    pub moves: Vec<Play>,
    /// There may be winning moves besides these.
    pub truncated: bool,
    /// Lines for people, if they were wanted.
    pub explanation: Vec<Text>,
}

impl Answer {
    /// With no value, move or explanation yet.
    pub fn bare(outcome: Outcome) -> Self {
        Self {
            outcome: outcome.into(),
            grundy: None,
            measured: None,
            written: None,
            moves: Vec::new(),
            truncated: false,
            explanation: Vec::new(),
        }
    }

    pub fn with_grundy(self, value: UBig) -> Self {
        Self { grundy: Some(Nimber(value)), ..self }
    }

    /// The most that is known of the position, but for its Grundy value.
    pub fn value(&self) -> Value {
        self.measured.clone().unwrap_or(self.outcome.into())
    }

    pub fn new(value: &Value, listing: Listing) -> Self {
        Self {
            outcome: value.fate(),
            measured: (!matches!(value, Value::Fate(_) | Value::Nimber(_))).then(|| value.clone()),
            grundy: value.nimber().cloned(),
            written: None,
            truncated: listing.has_gaps,
            moves: listing.into_plays(),
            explanation: Vec::new(),
        }
    }
}
