//! What a survey says of one game.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::api::{Discovery, Finding, Numeration, Pattern, Quantity};
use crate::error::{ErrorKind, Result};
use crate::sorting::CompactSort;

const BETWEEN_NOTES: &str = " | ";

/// How the work on one game of a survey ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SurveyVerdict {
    /// The row's patterns hold for all sizes.
    Proved,
    /// They hold on the range that the notes give, as a partial quotient does, and no more is claimed.
    Checked,
    /// Nothing was found within the budget, and nothing is claimed.
    #[default]
    Unknown,
    /// The game is not valid, its rule fails, or it kept killing its workers.
    Error,
}

/// One game's row. The verdict holds for every pattern in its columns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SurveyRow {
    /// The game, on one line. In a grid its values follow, as in `range L=2 R=5`.
    pub game: String,
    /// How the work ended.
    pub verdict: SurveyVerdict,
    /// The heap from which the period holds.
    pub preperiod: Option<u64>,
    /// The period of one heap's Grundy values or of its element of a misère quotient, or else of its lengths, scores
    /// or outcomes, as the notes then say.
    pub period: Option<u64>,
    /// What each period adds to the values.
    pub saltus: Option<u64>,
    /// The number of heaps that the formulas and the automaton speak of. `None` is any number.
    pub heaps: Option<usize>,
    /// A formula that is true exactly on the losses.
    pub losing: Option<String>,
    /// A formula for the Grundy value.
    pub grundy: Option<String>,
    /// The digits that an automaton for the losses reads.
    pub numeration: Option<Numeration>,
    /// The number of that automaton's states.
    pub states: Option<usize>,
    /// The number of elements of the misère quotient. Only a [misère](crate::SurveyOptions::misere) survey has this
    /// and the next three.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub order: Option<usize>,
    /// How many of them lose.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub losing_elements: Option<usize>,
    /// True if some Nim heaps have the same quotient.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tame: Option<bool>,
    /// The largest heap of a partial quotient. A settled one has a period instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_heap: Option<u64>,
    /// On one line: findings that the columns do not state in full, what was tried, or the error.
    pub notes: String,
    /// The version of the format and a checksum of the survey, as in `v1-5c3f09ab`. It is always last.
    pub survey: String,
}

impl SurveyRow {
    pub(super) fn new(game: String, survey: String, found: Result<Discovery>, is_misere: bool) -> Self {
        let mut row = Self { game, survey, ..Self::default() };
        let notes = match found {
            Ok(Discovery { findings, tried, .. }) => {
                let mut notes = row.state(&findings, is_misere);
                if findings.iter().all(is_partial) {
                    notes.extend(tried.iter().map(|line| format!("tried {line}")));
                }
                notes.join(BETWEEN_NOTES)
            }
            Err(error) => {
                if matches!(error.kind(), ErrorKind::BadInput | ErrorKind::RuleFailed) {
                    row.verdict = SurveyVerdict::Error;
                }
                // The lines after the first point into the rule, which needs their layout.
                error.to_string().lines().next().unwrap_or_default().into()
            }
        };
        Self { notes: one_line(&notes), ..row }
    }

    /// Fills the columns from the surest findings about the most heaps, and returns the notes.
    fn state(&mut self, findings: &[Finding], is_misere: bool) -> Vec<String> {
        // A certificate holds the value that only the checker can make.
        let is_proved = |finding: &Finding| finding.certificate.is_some() && !is_partial(finding);
        let has_proof = findings.iter().any(is_proved);
        self.verdict = match findings {
            [] => SurveyVerdict::Unknown,
            _ if has_proof => SurveyVerdict::Proved,
            _ => SurveyVerdict::Checked,
        };
        let is_quotient = |finding: &&Finding| matches!(finding.pattern, Pattern::Quotient { .. });
        let (quotients, mut widest_first): (Vec<_>, Vec<_>) = findings.iter().partition(is_quotient);
        let mut notes = Vec::from_iter(quotients.iter().filter_map(|own| self.take_quotient(own, is_misere)));
        widest_first.arrange_by_key(|finding| finding.heaps.map(Reverse));
        for finding in widest_first {
            let is_in_columns = is_proved(finding) == has_proof && self.take(finding);
            if !(is_in_columns && has_proof) || matches!(finding.pattern, Pattern::Repetition { .. }) {
                notes.push(finding.to_string());
            }
        }
        notes
    }

    /// Returns a note if the row has no columns for it. That leaves out the monoid, which may be very long.
    fn take_quotient(&mut self, finding: &Finding, has_columns: bool) -> Option<String> {
        let Pattern::Quotient { order, losing, preperiod, period, max, tame, .. } = finding.pattern else {
            return None;
        };
        (self.preperiod, self.period) = (preperiod, period);
        if !has_columns {
            return finding.to_string().lines().next().map(String::from);
        }
        (self.order, self.losing_elements) = (Some(order), Some(losing));
        (self.tame, self.max_heap) = (Some(tame), max);
        None
    }

    /// False if the finding's columns are taken, are about another number of heaps, or do not exist.
    fn take(&mut self, finding: &Finding) -> bool {
        let is_first = self.losing.is_none() && self.grundy.is_none() && self.states.is_none();
        match &finding.pattern {
            // No column says who is to move.
            _ if finding.mover.is_some() => return false,
            &Pattern::Repetition { preperiod, period, saltus, .. }
                if self.period.is_none() && saltus >= 0 =>
            {
                (self.preperiod, self.period, self.saltus) =
                    (Some(preperiod), Some(period), Some(saltus.unsigned_abs()));
                return true;
            }
            &Pattern::Period { preperiod, period, saltus } if self.period.is_none() => {
                (self.preperiod, self.period, self.saltus) = (Some(preperiod), Some(period), Some(saltus));
                return true;
            }
            _ if !is_first && finding.heaps != self.heaps => return false,
            Pattern::Formula { of: Quantity::Losing, formula } if self.losing.is_none() => {
                self.losing = Some(one_line(formula));
            }
            Pattern::Formula { of: Quantity::Grundy, formula } if self.grundy.is_none() => {
                self.grundy = Some(one_line(formula));
            }
            &Pattern::Automaton { numeration, states, .. } if self.states.is_none() => {
                (self.numeration, self.states) = (Some(numeration), Some(states));
            }
            _ => return false,
        }
        self.heaps = finding.heaps;
        true
    }
}

/// Such a quotient is proved, but not for all sizes.
fn is_partial(finding: &Finding) -> bool {
    matches!(finding.pattern, Pattern::Quotient { period: None, .. })
}

/// A row is one line in either format, so that a torn one is known by its missing line end.
pub fn one_line(text: &str) -> String {
    let pieces = text.split(char::is_control).map(str::trim).filter(|piece| !piece.is_empty());
    pieces.collect::<Vec<_>>().join(" ")
}
