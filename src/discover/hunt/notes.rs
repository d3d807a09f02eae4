//! What an inquiry has to report: findings, guesses that await the prover, and what gave nothing.

use crate::discover::assertion::Assertion;
use crate::discover::findings::{Certainty, Counterexample, Extent, Finding, Range};
use crate::discover::judge::{Doubt, Obstacle, Ruling};
use crate::discover::quantity::Quantity;
use crate::discover::sweep::ParameterSweep;
use crate::error::Error;
use crate::wording::{brief, joined};
use crate::{Text, text};

pub enum Note {
    Found {
        finding: Box<Finding>,
        is_announced: bool,
    },
    /// It is reported as checked if the work ends before the prover has ruled on it.
    Pending(Box<Conjecture>),
    /// A better one may follow, so it is told only when the work ends.
    Provisional(Box<Finding>),
    Missed(Miss),
}

/// A claim that is right on some tables.
#[derive(Clone)]
pub struct Conjecture {
    pub assertion: Assertion,
    pub range: Range,
}

/// What was tried and gave nothing. It reads on from "tried ".
pub enum Miss {
    Table {
        heaps: usize,
        obstacle: Obstacle,
    },
    Period(NoPeriod),
    Formula {
        of: Quantity,
        heaps: Option<usize>,
        cause: NoFormula,
    },
    /// The reason is in the prover's words.
    Automaton {
        heaps: usize,
        reason: Text,
    },
    /// Why a quotient covers only some heaps.
    Quotient(Text),
    /// The same, where nothing else was asked for.
    Shortfall(Error),
    Refuted(Box<Conjecture>, Counterexample),
    TheRest(Interruption),
    /// With this named player to move.
    ForMover(Box<Miss>, String),
}

pub enum NoPeriod {
    NotASum,
    NotOneHeap,
    /// Of something other than Grundy values.
    NoneSeen {
        heaps: usize,
    },
    TooFewSeen {
        heaps: usize,
    },
    /// In the prover's words.
    Unproved(Text),
    NoneKept {
        values: usize,
    },
    Untested {
        values: usize,
    },
}

pub enum NoFormula {
    NoneFits,
    /// One fits this range, but it has predicted too little and has no proof.
    Untested(Range),
    Obstructed(Obstacle),
}

/// Why a discovery ended with work left to do.
#[derive(Clone, Copy)]
pub enum Interruption {
    OutOfTime,
    Cancelled,
}

/// True if the notes of an inquiry start with a finding.
pub fn stands(notes: &[Note]) -> bool {
    matches!(notes.first(), Some(Note::Found { .. }))
}

impl Note {
    pub fn found(finding: Finding) -> Self {
        Self::Found { finding: Box::new(finding), is_announced: false }
    }

    pub fn provisional(finding: Finding) -> Self {
        Self::Provisional(Box::new(finding))
    }

    /// Tells of a finding, once.
    pub fn announce(&mut self, listener: &mut dyn FnMut(&Finding)) {
        if let Self::Found { finding, is_announced: is_announced @ false } = self {
            *is_announced = true;
            listener(finding);
        }
    }

    /// Tells the search for one player's formula from that for the other's.
    pub fn for_mover(self, mover: Option<&str>) -> Self {
        match (self, mover) {
            (Self::Missed(miss @ Miss::Formula { .. }), Some(mover)) => {
                Self::Missed(Miss::ForMover(Box::new(miss), mover.into()))
            }
            (note, _) => note,
        }
    }

    /// A note with a higher rank is never given up for one with a lower.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Found { finding, .. } if finding.verdict == Certainty::Proved => 2,
            Self::Found { .. } => 1,
            Self::Pending(_) | Self::Provisional(_) | Self::Missed(_) => 0,
        }
    }
}

impl Conjecture {
    /// For what holds on the first so many sizes of one heap.
    pub fn on_first(sizes: usize, assertion: Assertion) -> Self {
        let tables = vec![Extent { heaps: 1, max: (sizes - 1).into() }];
        Self { assertion, range: Range { tables, ..Range::default() } }
    }

    /// What is reported once the prover has ruled.
    pub fn after(self, ruling: Ruling, sweep: &ParameterSweep) -> Note {
        match ruling {
            Ruling::Proved(proof) => Note::found(Finding::proved(proof)),
            Ruling::Open(doubt) => Note::found(Finding::checked(self.assertion, self.range, &doubt)),
            Ruling::Refuted(heaps) => self.refuted_at(sweep.counterexample(&sweep.cases[0], heaps)),
        }
    }

    pub fn refuted_at(self, counterexample: Counterexample) -> Note {
        Note::Missed(Miss::Refuted(Box::new(self), counterexample))
    }
}

impl Interruption {
    pub fn doubt(self) -> Doubt {
        match self {
            Self::OutOfTime => Doubt::OutOfTime,
            Self::Cancelled => Doubt::Interrupted,
        }
    }
}

impl Miss {
    pub fn text(&self) -> Text {
        match *self {
            Self::Table { heaps, ref obstacle } => text!("tried-table", heaps, cause = obstacle.in_full()),
            Self::Period(ref cause) => text!("tried-period", cause = cause.text()),
            Self::Formula { of, heaps, ref cause } => {
                let heaps = heaps.map_or_else(|| text!("tried-any-heaps"), |n| text!("count-heaps", n));
                let cause = cause.text();
                match of {
                    Quantity::Losing | Quantity::Outcome => text!("tried-formula-for-losses", heaps, cause),
                    Quantity::Grundy => text!("tried-formula-for-values", heaps, cause),
                    Quantity::Length => text!("tried-formula-for-lengths", heaps, cause),
                    Quantity::Score => text!("tried-formula-for-scores", heaps, cause),
                }
            }
            Self::Automaton { heaps, ref reason } => text!("tried-automaton", heaps, cause = reason),
            Self::Quotient(ref cause) => text!("tried-quotient", cause),
            Self::Shortfall(ref error) => text!("tried-quotient", cause = error.text().first_line()),
            Self::Refuted(ref conjecture, ref at) => {
                let position = at.with_heaps_as(joined(at.heaps.iter().map(brief), ", "));
                text!(
                    "tried-refuted",
                    claim = &conjecture.assertion.words,
                    range = conjecture.range.text(),
                    position
                )
            }
            Self::ForMover(ref miss, ref mover) => text!("tried-for-mover", miss = miss.text(), mover),
            Self::TheRest(Interruption::OutOfTime) => text!("tried-rest-out-of-time"),
            Self::TheRest(Interruption::Cancelled) => text!("tried-rest-interrupted"),
        }
    }
}

impl NoPeriod {
    fn text(&self) -> Text {
        match *self {
            Self::NotASum => text!("tried-period-not-a-sum"),
            Self::NotOneHeap => text!("tried-period-not-one-heap"),
            Self::NoneSeen { heaps } => text!("tried-period-none-seen", heaps),
            Self::TooFewSeen { heaps } => text!("tried-period-too-few-seen", heaps),
            Self::Unproved(ref reason) => reason.clone(),
            Self::NoneKept { values } => text!("tried-period-none-kept", values),
            Self::Untested { values } => text!("tried-period-untested", values),
        }
    }
}

impl NoFormula {
    fn text(&self) -> Text {
        match self {
            Self::NoneFits => text!("tried-formula-none-fits"),
            Self::Untested(range) => text!("tried-formula-untested", range = range.text()),
            Self::Obstructed(obstacle) => obstacle.text(),
        }
    }
}
