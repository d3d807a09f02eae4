//! Why the checker does not accept something. None of this is needed to trust what it does accept.

use std::fmt;

use dashu_int::IBig;

use crate::automata::{Dfa, NumberSystem};
use crate::error::Error;
use crate::rules::endless::Endless;
use crate::rules::fault::Undefined;
use crate::{Text, text};

pub type Checked<T> = Result<T, Objection>;

/// Only `FalseAt` and `FalseOn` say that a claim is false. The others say that this evidence does not prove it.
#[derive(Clone, Debug)]
pub enum Objection {
    /// The work ended before there was a verdict.
    Stopped(Error),

    /// The least heap on which the claim is false.
    FalseAt(usize),
    FalseOn(Box<Mistakes>),
    WrongHeapCount(Error),
    FixedHeapCount,
    MemoryNotAsWritten,
    NoGrundyValues,
    NotASumOfHeaps,
    NotClassic,
    /// The evidence shows a difference, but perhaps only at openings that the rule leaves out.
    MayBeLeftOut,
    /// Two sums differ in the Grundy value of one heap, which leaves their outcomes on several open.
    ValuesDiffer,
    UnknownLetter,
    NotAnyNumberOfHeaps,
    OtherGame,
    WrongKindOfEvidence,
    Incomparable,
    OtherPeriod,
    OtherRecurrence,
    NoSlidingWindow,
    OtherAutomaton,
    OtherEnding,
    OtherMoves,

    NoFixedTakes,
    ValuesDoNotFill,
    HeapsOutOfRange,
    ValueTooLarge,
    PeriodNotShown,
    HeapDoesNotShrink,
    /// This value is not the least that the heap's options lack.
    WrongValue {
        heap: usize,
        value: u32,
    },
    FormulaDoesNotSettle,
    CommonPeriodTooLong,

    NotAMisereSum,
    NotAMonoid,
    NotReduced,
    OtherQuotient,
    /// With the element that it is given, some sum with this heap has the wrong outcome.
    WrongElement(usize),

    Inexpressible(Translated, Construct),
    TooManySlots,
    RangesDoNotMatch,
    StartOutOfRange,
    NotAnAutomaton,
    MeasureRises,
    MeasuresUndecided,
    PartNotSmaller,
    SplitNeedsBase2,
    SplitNeedsValues,
    VetoTooStrong,
    OnlyOutcomes,
    PowersDoNotFollow,
    InductionFails(Box<Mistakes>),

    NoSummary,
    TooManySummaries,
    NegativeItem,
    MovesNotNamed,
    MemoryNotAHeap,
    NoDescent,
    SummariesTooWeak,

    NotLinear(Translated),
    PastLinearArithmetic,
    MayFail,
    NotAStrategy,
    InvariantBroken,
    /// The case with this number, from 1.
    CaseFails(usize),
    CaseMissing,
    ArithmeticUnsettled,
    /// The parameters, heaps and memories at which the claim does not follow from what it says of the results.
    StepFailsAt(Vec<(String, IBig)>),
}

/// The positions at which something is wrong. There is at least one.
#[derive(Clone, Debug)]
pub struct Mistakes {
    pub positions: Dfa,
    pub numeration: NumberSystem,
    pub track_names: Vec<String>,
}

/// What was being read as automata.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Translated {
    Rule,
    Formula,
    MemoryStart,
    Assumption,
}

/// What automata cannot express.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    Failure(Undefined),
    IndexOutOfRange,
    NegativeHeap,
    DivisorOutOfRange,
    MemoryOutOfRange,
    UnboundName,
    TooManyCases,
    TooManyMoves,
    LargeDivisor(i64),
    LargeGroup,
    OpenIndex,
    OpenProduct,
    OpenDivisor,
    OpenRootOrCount,
    OpenPowerOrBits,
    OpenList,
    OpenGenerator,
    EndlessList(Endless),
    DivisorsOrDigits,
    CoupledSplit,
    VaryingSplit,
    SetAndChanged,
}

pub(crate) fn require(holds: bool, objection: Objection) -> Checked<()> {
    if holds { Ok(()) } else { Err(objection) }
}

impl Objection {
    pub(crate) fn is_refutation(&self) -> bool {
        matches!(self, Self::FalseAt(_) | Self::FalseOn(_))
    }

    /// Says what could not be expressed, where that is not the rule's moves.
    pub(crate) fn within(self, subject: Translated) -> Self {
        match self {
            Self::Inexpressible(_, construct) => Self::Inexpressible(subject, construct),
            Self::NotLinear(_) => Self::NotLinear(subject),
            other => other,
        }
    }
}

impl From<Error> for Objection {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

impl From<Construct> for Objection {
    fn from(construct: Construct) -> Self {
        Self::Inexpressible(Translated::Rule, construct)
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(formatter)
    }
}

impl Objection {
    pub fn text(&self) -> Text {
        match self {
            Self::Stopped(error) | Self::WrongHeapCount(error) => error.text().clone(),
            Self::FalseAt(heap) => text!("objection-false-at-heap", heap),
            Self::FalseOn(_) => text!("objection-false"),
            Self::FixedHeapCount => text!("objection-fixed-heap-count"),
            Self::MemoryNotAsWritten => text!("objection-memory-not-as-written"),
            Self::NoGrundyValues => text!("objection-no-grundy-values"),
            Self::NotASumOfHeaps => text!("objection-not-a-sum"),
            Self::NotClassic => text!("objection-not-classic"),
            Self::MayBeLeftOut => text!("objection-may-be-left-out"),
            Self::ValuesDiffer => text!("objection-values-differ"),
            Self::UnknownLetter => text!("objection-unknown-letter"),
            Self::NotAnyNumberOfHeaps => text!("objection-not-any-heaps"),
            Self::OtherGame => text!("objection-other-game"),
            Self::WrongKindOfEvidence => text!("objection-wrong-evidence"),
            Self::Incomparable => text!("objection-incomparable"),
            Self::OtherPeriod => text!("objection-other-period"),
            Self::OtherRecurrence => text!("objection-other-recurrence"),
            Self::NoSlidingWindow => text!("objection-no-sliding-window"),
            Self::OtherAutomaton => text!("objection-other-automaton"),
            Self::OtherEnding => text!("objection-other-ending"),
            Self::OtherMoves => text!("objection-other-moves"),
            Self::NoFixedTakes => text!("objection-no-fixed-takes"),
            Self::ValuesDoNotFill => text!("objection-values-do-not-fill"),
            Self::HeapsOutOfRange => text!("objection-heaps-out-of-range"),
            Self::ValueTooLarge => text!("objection-value-too-large"),
            Self::PeriodNotShown => text!("objection-period-not-shown"),
            Self::HeapDoesNotShrink => text!("objection-heap-does-not-shrink"),
            Self::WrongValue { heap, value } => text!("objection-wrong-value", heap, value),
            Self::FormulaDoesNotSettle => text!("objection-formula-does-not-settle"),
            Self::CommonPeriodTooLong => text!("objection-common-period-too-long"),
            Self::NotAMisereSum => text!("objection-not-a-misere-sum"),
            Self::NotAMonoid => text!("objection-not-a-monoid"),
            Self::NotReduced => text!("objection-not-reduced"),
            Self::OtherQuotient => text!("objection-other-quotient"),
            Self::WrongElement(heap) => text!("objection-wrong-element", heap),
            Self::Inexpressible(subject, construct) => {
                text!("objection-inexpressible", subject = subject.text(), reason = construct.text())
            }
            Self::TooManySlots => text!("objection-too-many-slots"),
            Self::RangesDoNotMatch => text!("objection-ranges-do-not-match"),
            Self::StartOutOfRange => text!("objection-start-out-of-range"),
            Self::NotAnAutomaton => text!("objection-not-an-automaton"),
            Self::MeasureRises => text!("objection-measure-rises"),
            Self::MeasuresUndecided => text!("objection-measures-undecided"),
            Self::PartNotSmaller => text!("objection-part-not-smaller"),
            Self::SplitNeedsBase2 => text!("objection-split-needs-base-2"),
            Self::SplitNeedsValues => text!("objection-split-needs-values"),
            Self::VetoTooStrong => text!("objection-veto-too-strong"),
            Self::PowersDoNotFollow => text!("objection-induction-fails"),
            Self::OnlyOutcomes => text!("objection-only-outcomes"),
            Self::InductionFails(_) => text!("objection-induction-fails"),
            Self::NoSummary => text!("objection-no-summary"),
            Self::TooManySummaries => text!("objection-too-many-summaries"),
            Self::NegativeItem => text!("objection-negative-item"),
            Self::MovesNotNamed => text!("objection-moves-not-named"),
            Self::MemoryNotAHeap => text!("objection-memory-not-a-heap"),
            Self::NoDescent => text!("objection-no-descent"),
            Self::SummariesTooWeak => text!("objection-summaries-too-weak"),
            Self::NotLinear(subject) => text!("objection-not-linear", subject = subject.text()),
            Self::PastLinearArithmetic => text!("objection-past-linear-arithmetic"),
            Self::MayFail => text!("objection-may-fail"),
            Self::NotAStrategy => text!("objection-not-a-strategy"),
            Self::InvariantBroken => text!("objection-invariant-broken"),
            Self::CaseFails(number) => text!("objection-case-fails", number),
            Self::CaseMissing => text!("objection-case-missing"),
            Self::ArithmeticUnsettled => text!("objection-arithmetic-unsettled"),
            Self::StepFailsAt(place) => {
                let values = place.iter().map(|(name, value)| format!("{name} = {value}"));
                text!("objection-step-fails-at", values = Text::joined(values, ", "))
            }
        }
    }
}

impl Translated {
    fn text(self) -> Text {
        match self {
            Self::Rule => text!("inexpressible-rule"),
            Self::Formula => text!("inexpressible-formula"),
            Self::Assumption => text!("inexpressible-assumption"),
            Self::MemoryStart => text!("inexpressible-memory-start"),
        }
    }
}

impl Construct {
    fn text(self) -> Text {
        match self {
            Self::Failure(Undefined::Overflow) => text!("inexpressible-overflow"),
            Self::Failure(Undefined::DoesNotShrink) => text!("inexpressible-does-not-shrink"),
            Self::Failure(cause) => text!("inexpressible-failure", fault = cause.text()),
            Self::NegativeHeap => text!("inexpressible-negative-heap"),
            Self::IndexOutOfRange => text!("inexpressible-index"),
            Self::DivisorOutOfRange => text!("inexpressible-divisor"),
            Self::MemoryOutOfRange => text!("inexpressible-memory"),
            Self::UnboundName => text!("inexpressible-unbound"),
            Self::TooManyCases => text!("inexpressible-cases"),
            Self::TooManyMoves => text!("inexpressible-moves"),
            Self::LargeDivisor(most) => text!("inexpressible-large-divisor", most),
            Self::LargeGroup => text!("inexpressible-group"),
            Self::OpenIndex => text!("inexpressible-open-index"),
            Self::OpenProduct => text!("inexpressible-open-product"),
            Self::OpenDivisor => text!("inexpressible-open-divisor"),
            Self::OpenRootOrCount => text!("inexpressible-open-root"),
            Self::OpenPowerOrBits => text!("inexpressible-open-power"),
            Self::OpenList => text!("inexpressible-open-list"),
            Self::OpenGenerator => text!("inexpressible-open-generator"),
            Self::EndlessList(list) => {
                text!("inexpressible-endless-list", name = Endless::NAMES[list as usize])
            }
            Self::DivisorsOrDigits => text!("inexpressible-divisors"),
            Self::CoupledSplit => text!("inexpressible-coupled-split"),
            Self::VaryingSplit => text!("inexpressible-varying-split"),
            Self::SetAndChanged => text!("inexpressible-set-and-changed"),
        }
    }
}
