//! Testing a guess.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::certificate::Certificate;
use super::findings::{Certainty, Counterexample, Range};
use super::game::Game;
use crate::budget::Budget;
use crate::error::{Error, Result};

/// A guess about a game. In a formula, `h` is the list of heaps, `n` is the heap if there is one, and the
/// rule's own names work too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Guess {
    /// This formula is true exactly on the losing positions.
    Losing(String),
    /// This formula is the Grundy value.
    Grundy(String),
    /// This game has the same Grundy values, or the same outcomes where one of the two has none.
    SameAs(Game),
}

/// Where to test a guess. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The number of heaps. `None` is the rule's own number, or else several.
    pub heaps: Option<usize>,
    /// The largest heap to compare. `None` picks one that takes about a second.
    pub max: Option<u64>,
    /// Parameters or memories to sweep. Any other parameter without a value is swept from 0 to 12.
    pub vary: Vec<(String, RangeInclusive<i64>)>,
}

/// What [`Game::check`] concluded. It serializes to the JSON of `nimlab check --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// How the guess fared.
    pub verdict: Certainty,
    /// The position of smallest total that refutes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    /// Where it was checked, if it is neither proved nor refuted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    /// The evidence, if it is proved.
    #[serde(skip)]
    pub certificate: Option<Certificate>,
    #[serde(skip)]
    words: String,
}

/// The conclusion, as lines for people.
impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words)
    }
}

impl Game {
    /// Refutes a guess, proves it, or says how far it holds.
    pub fn check(&self, _guess: &Guess, _options: &CheckOptions, _budget: &Budget) -> Result<Check> {
        Err(Error::out_of_reach("no method checks this guess"))
    }
}
