//! What a check or a discovery reports.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::certificate::Certificate;
use crate::number::Int;

/// How sure a claim is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Certainty {
    /// It holds for all sizes.
    Proved,
    /// It holds on the range that is given with it, and no more is claimed.
    Checked,
    /// It fails on the counterexample that is given with it.
    Refuted,
}

/// A pattern, and how sure it is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What holds.
    #[serde(flatten)]
    pub pattern: Pattern,
    /// How sure that is: proved or checked.
    pub verdict: Certainty,
    /// The number of heaps that a formula or an automaton speaks of. `None` is any number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heaps: Option<usize>,
    /// Where it was checked, if it is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    /// The evidence, if it is proved.
    #[serde(skip)]
    pub certificate: Option<Certificate>,
    #[serde(skip)]
    pub(crate) words: String,
}

/// The finding as a sentence, which opens with how sure it is.
impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.words)
    }
}

/// A regularity in a game's values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pattern {
    /// From heap `preperiod` on, adding `period` to a heap adds `saltus` to its Grundy value.
    #[non_exhaustive]
    Period {
        /// The least possible, with heaps counted from 0.
        preperiod: u64,
        /// The least possible.
        period: u64,
        /// 0 for an ordinary period.
        saltus: u64,
    },
    /// An expression of the rule language, which [`Game::check`](crate::Game::check) accepts.
    #[non_exhaustive]
    Formula {
        /// What it gives.
        of: Quantity,
        /// Its text.
        formula: String,
    },
    /// A finite automaton that reads the digits of a position, lowest first, and accepts the losses.
    /// The finding's [`Certificate`] holds it.
    #[non_exhaustive]
    Automaton {
        /// How numbers are written.
        numeration: Numeration,
        /// The least possible.
        states: usize,
    },
}

/// What a formula gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Quantity {
    /// True exactly on the losing positions.
    Losing,
    /// The Grundy value.
    Grundy,
}

/// A way to write numbers in digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Numeration {
    /// Base 2.
    Base2,
    /// Base 3.
    Base3,
    /// Sums of Fibonacci numbers 1, 2, 3, 5, .., of which no two are neighbours.
    Zeckendorf,
}

/// The positions on which a claim was compared with exact values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Range {
    /// One for each number of heaps.
    pub tables: Vec<Extent>,
    /// The least and the greatest value of each parameter or memory that was swept.
    pub swept: BTreeMap<String, [Int; 2]>,
}

/// All positions of `heaps` heaps, each from 0 to `max`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Extent {
    /// The number of heaps.
    pub heaps: usize,
    /// The largest heap.
    pub max: Int,
}

/// A position on which a guess is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// Its heaps.
    pub heaps: Vec<Int>,
    /// The parameters that were swept.
    pub params: BTreeMap<String, Int>,
    /// The memories that were swept.
    pub memory: BTreeMap<String, Int>,
}
