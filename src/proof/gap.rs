//! Why a search for a proof ended without one.

use super::Objection;
use crate::automata::NumberSystem;
use crate::error::Error;
use crate::{Text, text};

/// What a search for a proof gives.
pub type Sought<T> = Result<T, Gap>;

#[derive(Clone, Debug)]
pub enum Gap {
    /// The work ended before there was a verdict.
    Stopped(Error),
    /// The checker does not accept the evidence, or cannot read the rule.
    Rejected(Objection),

    EndlessTakes,
    NoPeriodIn {
        values: usize,
    },
    ValuesRise,

    NoNumeration,
    NoMeasure,
    NoStartingValue,
    MemoryFarBelowZero,
    RuleFails,
    StatesKeepGrowing,
    TableTooSlow {
        max: i64,
    },
    TableTooSmall {
        max: i64,
    },
    InEachNumeration(Vec<(NumberSystem, Gap)>),

    OpenHeapCount,
    ThesisNotSummed,
    MemoryNotCovered,
    EndlessMoves,
    TooManyParts,
}

impl Gap {
    /// The gap, where another method may still be tried. Otherwise the error that ends all work.
    pub fn or_stop(self) -> Result<Self, Error> {
        match self {
            Self::Stopped(error) if !error.is_too_large() => Err(error),
            gap => Ok(gap),
        }
    }

    pub fn text(&self) -> Text {
        match *self {
            // The further lines of an error advise on the work that it stopped.
            Self::Stopped(ref error) => error.text().first_line(),
            Self::Rejected(ref objection) => objection.text(),
            Self::EndlessTakes => text!("gap-endless-takes"),
            Self::NoPeriodIn { values } => text!("gap-no-period", values),
            Self::ValuesRise => text!("gap-values-rise"),
            Self::NoNumeration => text!("gap-no-numeration"),
            Self::NoMeasure => text!("gap-no-measure"),
            Self::NoStartingValue => text!("gap-no-starting-value"),
            Self::MemoryFarBelowZero => text!("gap-memory-far-below-zero"),
            Self::RuleFails => text!("gap-rule-fails"),
            Self::StatesKeepGrowing => text!("gap-states-keep-growing"),
            Self::TableTooSlow { max } => text!("gap-table-too-slow", max),
            Self::TableTooSmall { max } => text!("gap-table-too-small", max),
            Self::InEachNumeration(ref gaps) => {
                let gaps = gaps.iter().map(|(numeration, gap)| {
                    text!("gap-in-numeration", numeration = numeration.name(), gap = gap.text())
                });
                Text::joined(gaps, text!("gap-join"))
            }
            Self::OpenHeapCount => text!("gap-open-heap-count"),
            Self::ThesisNotSummed => text!("gap-thesis-not-summed"),
            Self::MemoryNotCovered => text!("gap-memory-not-covered"),
            Self::EndlessMoves => text!("gap-endless-moves"),
            Self::TooManyParts => text!("gap-too-many-parts"),
        }
    }
}

impl From<Error> for Gap {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

impl From<Objection> for Gap {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::Stopped(error) => Self::Stopped(error),
            objection => Self::Rejected(objection),
        }
    }
}
