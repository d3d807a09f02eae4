//! What a check or a discovery reports.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::assertion::Assertion;
use super::certificate::Certificate;
use super::judge::Doubt;
use super::numeration::Numeration;
use super::quantity::Quantity;
use crate::error::Error;
use crate::number::Int;
use crate::proof::Proved;
use crate::wording::joined;
use crate::{Text, text};

/// How sure a claim is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Certainty {
    /// It holds for all sizes. A partial quotient holds for any number of the heaps that it names.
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
    /// The player to move, if the players have names and it speaks of only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<String>,
    /// Where it was checked, if it is not proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range>,
    /// The evidence, if it is proved.
    #[serde(skip)]
    pub certificate: Option<Certificate>,
    #[serde(skip)]
    words: Text,
    #[serde(skip)]
    reason: Option<Text>,
}

impl Finding {
    /// The finding in words, which can be had in any language.
    pub fn text(&self) -> &Text {
        &self.words
    }

    /// Why it is only checked.
    pub(crate) fn reason(&self) -> Option<&Text> {
        self.reason.as_ref()
    }

    pub(super) fn proved(proved: Proved) -> Self {
        let Assertion { pattern, heaps, mover, .. } = Assertion::of_proof(&proved);
        let words =
            Text::joined([proved.text()].into_iter().chain(super::quotient::details(&pattern)), "\n  ");
        let certificate = Some(Certificate::new(proved));
        Self {
            pattern,
            verdict: Certainty::Proved,
            heaps,
            mover,
            range: None,
            certificate,
            words,
            reason: None,
        }
    }

    pub(super) fn checked(assertion: Assertion, range: Range, doubt: &Doubt) -> Self {
        let Assertion { pattern, heaps, mover, words } = assertion;
        Self {
            pattern,
            verdict: Certainty::Checked,
            heaps,
            mover,
            words: checked_words(words, range.text(), doubt),
            range: Some(range),
            certificate: None,
            reason: Some(doubt.text()),
        }
    }
}

fn checked_words(claim: Text, range: Text, doubt: &Doubt) -> Text {
    text!("found-checked", claim, range, doubt = doubt.text())
}

/// The finding in words, which open with how sure it is.
impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words.fmt(formatter)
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
    /// One heap of a sum has the Grundy value `value` if it passes `test`, and otherwise that of the heap `smaller`.
    /// All three are expressions of the rule language.
    #[non_exhaustive]
    Recurrence {
        /// What it gives.
        of: Quantity,
        /// True on the heaps that are the first to have their value.
        test: String,
        /// The value of those.
        value: String,
        /// For any other heap, the last smaller one that has its value.
        smaller: String,
    },
    /// A finite automaton that reads the digits of a position, lowest first, and accepts the losses.
    /// The finding's [`Certificate`] holds it.
    #[non_exhaustive]
    Automaton {
        /// How numbers are written.
        numeration: Numeration,
        /// The least possible.
        states: usize,
        /// What the first places are worth, where the numeration is one of a family. Otherwise empty.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        places: Vec<u64>,
    },
    /// A period of one heap's lengths, scores or outcomes. From heap `preperiod` on, adding `period` to the heap
    /// adds `saltus` to the length or score, or keeps the outcome. Its `kind` in JSON is `period` too.
    #[non_exhaustive]
    #[serde(rename = "period")]
    Repetition {
        /// What repeats.
        of: Quantity,
        /// The least possible, with heaps counted from 0.
        preperiod: u64,
        /// The least possible.
        period: u64,
        /// It may be negative.
        saltus: i64,
        /// For outcomes, a letter for each heap up to the end of the first period. The player to move wins at `N`,
        /// loses at `P` and draws at `D`. At `L` the first named player wins whoever moves, and at `R` the second.
        /// `-` is left out by the rule.
        #[serde(skip_serializing_if = "Option::is_none")]
        outcomes: Option<String>,
    },
    /// The misère quotient of sums of heaps: a sum is lost just if the product of its heaps' elements is a losing one.
    /// It covers all heaps if it has a period, and otherwise those up to `max`.
    #[non_exhaustive]
    Quotient {
        /// What it gives.
        of: Quantity,
        /// The number of elements.
        order: usize,
        /// The number of losing elements.
        losing: usize,
        /// The least possible, with heaps counted from 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        preperiod: Option<u64>,
        /// From heap `preperiod` on, adding this to a heap does not change its element.
        #[serde(skip_serializing_if = "Option::is_none")]
        period: Option<u64>,
        /// The largest heap of a partial quotient.
        #[serde(skip_serializing_if = "Option::is_none")]
        max: Option<u64>,
        /// True if it is the quotient of some Nim heaps.
        tame: bool,
        /// Its generators and relations, such as `<a, b | a^2 = 1, b^3 = b>`.
        presentation: String,
        /// Each as a product of generators, such as `ab^2`.
        losing_elements: Vec<String>,
        /// That of each heap from 0, up to `max` or to the end of the first period.
        elements: Vec<String>,
        /// Each heap at which the partial quotient grows, with its order and its number of losing elements there.
        growth: Vec<[usize; 3]>,
    },
}

/// The positions on which a claim was compared with exact values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Range {
    /// One for each number of heaps.
    pub tables: Vec<Extent>,
    /// The least and the greatest value of each parameter or memory that was swept.
    pub swept: BTreeMap<String, [Int; 2]>,
    /// How many of these positions are not decided, as can happen where heaps grow for ever. Nothing is claimed of them.
    #[serde(skip_serializing_if = "is_zero")]
    pub undecided: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Range {
    /// As a phrase, which can be had in any language: "2 heaps up to 40, with K from 1 to 12".
    pub fn text(&self) -> Text {
        let runs = self.tables.chunk_by(|one, next| one.heaps + 1 == next.heaps && one.max == next.max);
        let tables = runs.map(|run| {
            let (heaps, max) = (run[run.len() - 1].heaps, &run[0].max);
            if run.len() > 1 {
                text!("range-tables", fewest = run[0].heaps, heaps, max)
            } else {
                text!("range-table", heaps, max)
            }
        });
        let mut range = joined(tables, text!("range-join-tables"));
        if !self.swept.is_empty() {
            let swept =
                self.swept.iter().map(|(name, [least, most])| text!("range-values", name, least, most));
            range = text!("range-swept", tables = range, swept = joined(swept, text!("range-join-values")));
        }
        if self.undecided == 0 { range } else { text!("range-but-undecided", range, n = self.undecided) }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(formatter)
    }
}

/// All positions of `heaps` heaps, each from 0 to `max`, that the rule does not leave out.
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
    /// The player to move, if the players have names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<String>,
}

impl Counterexample {
    /// As a phrase, which can be had in any language: "(3, 4) with K = 2".
    pub fn text(&self) -> Text {
        self.with_heaps_as(joined(&self.heaps, ", "))
    }

    pub(super) fn with_heaps_as(&self, heaps: Text) -> Text {
        let values = self.params.iter().chain(&self.memory).map(|(name, value)| format!("{name} = {value}"));
        let position = if self.params.is_empty() && self.memory.is_empty() {
            text!("found-position", heaps)
        } else {
            text!("found-position-with", heaps, values = joined(values, ", "))
        };
        match &self.mover {
            Some(mover) => text!("position-with-mover", position, mover),
            None => position,
        }
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(formatter)
    }
}

/// What [`Game::discover`](crate::Game::discover) found. It serializes to the JSON of `nimlab discover --json`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Discovery {
    /// Periods, then formulas, then automata, then a quotient. No finding is an honest answer: it claims nothing.
    pub findings: Vec<Finding>,
    /// What was tried without success, as lines for people.
    pub tried: Vec<String>,
    #[serde(skip)]
    tried_texts: Vec<Text>,
    #[serde(skip)]
    shortfall: Option<Error>,
}

impl Discovery {
    pub(super) fn new(findings: Vec<Finding>, tried_texts: Vec<Text>, shortfall: Option<Error>) -> Self {
        Self { findings, tried: tried_texts.iter().map(Text::to_string).collect(), tried_texts, shortfall }
    }

    /// Where only a misère quotient was asked for: the limit that it grew past. The finding is what is exact so far.
    pub fn shortfall(&self) -> Option<&Error> {
        self.shortfall.as_ref()
    }

    /// What was tried, which can be had in any language.
    pub fn tried_texts(&self) -> &[Text] {
        &self.tried_texts
    }
}

/// What [`Game::check`](crate::Game::check) concluded. It serializes to the JSON of `nimlab check --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// How the guess fared.
    pub verdict: Certainty,
    /// The player to move in the openings that it is about, if the players have names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<String>,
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
    words: Text,
    #[serde(skip)]
    reason: Option<Text>,
    #[serde(skip)]
    scope: Option<Box<Text>>,
}

impl Check {
    /// The conclusion, which can be had in any language.
    pub fn text(&self) -> &Text {
        &self.words
    }

    /// Why the guess is only checked, or how it fails on the counterexample.
    pub(crate) fn reason(&self) -> Option<&Text> {
        self.reason.as_ref()
    }

    /// Which values of the memories a guess that holds is about, where that needs saying.
    pub(crate) fn scope(&self) -> Option<&Text> {
        self.scope.as_deref()
    }

    pub(super) fn for_mover(self, mover: Option<String>) -> Self {
        Self { mover, ..self }
    }

    pub(super) fn within(self, scope: Option<Text>) -> Self {
        let Some(scope) = scope.filter(|_| self.verdict != Certainty::Refuted) else { return self };
        let words = Text::joined([self.words, text!("error-note", note = &scope)], "\n");
        Self { words, scope: Some(scope.into()), ..self }
    }

    pub(super) fn proved(proved: Proved) -> Self {
        let words = proved.text();
        let certificate = Some(Certificate::new(proved));
        Self {
            verdict: Certainty::Proved,
            mover: None,
            counterexample: None,
            range: None,
            certificate,
            words,
            reason: None,
            scope: None,
        }
    }

    /// A range `is_cut_short` if it ends where the rule or the guess becomes too large to compute.
    pub(super) fn checked(claim: Text, range: Range, is_cut_short: bool, doubt: &Doubt) -> Self {
        let reach = if is_cut_short { text!("range-cut-short", range = range.text()) } else { range.text() };
        Self {
            verdict: Certainty::Checked,
            mover: None,
            counterexample: None,
            range: Some(range),
            certificate: None,
            words: checked_words(claim, reach, doubt),
            reason: Some(doubt.text()),
            scope: None,
        }
    }

    pub(super) fn refuted(counterexample: Counterexample, reason: Option<Text>) -> Self {
        let words = match &reason {
            Some(reason) => text!("found-refuted-because", position = counterexample.text(), reason),
            None => text!("found-refuted", position = counterexample.text()),
        };
        let counterexample = Some(counterexample);
        Self {
            verdict: Certainty::Refuted,
            mover: None,
            counterexample,
            range: None,
            certificate: None,
            words,
            reason,
            scope: None,
        }
    }
}

/// The conclusion, as lines for people.
impl fmt::Display for Check {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words.fmt(formatter)
    }
}
