//! What is worked out for each position.

use super::{BigNimber, Fate, Lead, Merit, Nimber, Outcome, Remoteness, TimedLead, is_loopy};
use crate::rules::Form;

/// How one kind of value follows from the values of the options. The search is generic over it.
pub trait Valuation {
    type Value: Copy + PartialEq + Into<Value>;

    /// True if what a move earns matters.
    const HAS_GAINS: bool = false;

    /// The value where play is over, from the lead that the rule then gives. Without it, the options say all.
    const AT_END: Option<fn(i64) -> Self::Value> = None;

    /// The value of a position with these options, of which there are `at_most` so many.
    fn of_options(&mut self, options: impl Iterator<Item = Self::Value>, at_most: usize) -> Self::Value;

    /// True for an option that counts towards [`settled_by`](Self::settled_by).
    fn is_lost(value: Self::Value) -> bool;

    /// What an option comes to, if the move that leads there earns `gain`. `None` past 64 bits.
    fn less(value: Self::Value, _gain: i64) -> Option<Self::Value> {
        Some(value)
    }

    /// The value of two independent parts together, if values of this kind add.
    fn sum(_first: Self::Value, _second: Self::Value) -> Option<Self::Value> {
        None
    }

    /// So many lost options give a position this value, and the rest need no look.
    fn settled_by(&self) -> Option<(u64, Self::Value)> {
        None
    }
}

/// Which kind of value a method is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Outcome,
    Grundy,
    Fate,
    Length,
    Score,
    TimedScore,
}

impl Goal {
    /// The least that says who wins in this game, and for how long it is played if that is wanted.
    pub fn of(form: &Form, wants_length: bool) -> Self {
        match (form.has_scores(), wants_length) {
            (true, true) => Self::TimedScore,
            (true, false) => Self::Score,
            (false, true) => Self::Length,
            _ if form.ends_plainly() && !is_loopy(form) => Self::Outcome,
            _ => Self::Fate,
        }
    }

    /// True if one win can be better than another.
    pub fn ranks_moves(self) -> bool {
        matches!(self, Self::Length | Self::Score | Self::TimedScore)
    }

    /// What a kernel's cell stands for. Kernels write 0 for a loss, whichever the goal.
    #[inline]
    pub fn value_of_cell(self, cell: u32) -> Value {
        if self == Self::Grundy { Nimber(cell).into() } else { Outcome::win_if(cell != 0).into() }
    }
}

/// A value of any kind, as methods hand it to the planner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Fate(Fate),
    Nimber(BigNimber),
    Remoteness(Remoteness),
    Lead(Lead),
    TimedLead(TimedLead),
}

/// How good a value is for the player to move: by lead or fate, and then by length. Better is greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Appraisal(i64, i64);

impl Appraisal {
    /// For a winning move that brings the end of play so much nearer, by some measure.
    pub fn of_progress(progress: i64) -> Self {
        Self(0, progress)
    }
}

impl Value {
    #[inline]
    pub fn fate(&self) -> Fate {
        match self {
            Self::Fate(fate) => *fate,
            Self::Nimber(nimber) => nimber.outcome().into(),
            Self::Remoteness(remoteness) => remoteness.fate(),
            Self::Lead(Lead(lead)) | Self::TimedLead(TimedLead { lead, .. }) => Fate::of_lead(*lead),
        }
    }

    pub fn nimber(&self) -> Option<&BigNimber> {
        if let Self::Nimber(nimber) = self { Some(nimber) } else { None }
    }

    /// `None` in a draw, and for a value that says nothing of it.
    pub fn length(&self) -> Option<u32> {
        match self {
            Self::Remoteness(remoteness) => remoteness.length(),
            Self::TimedLead(timed) => timed.length(),
            _ => None,
        }
    }

    pub fn score(&self) -> Option<i64> {
        match self {
            Self::Lead(Lead(lead)) | Self::TimedLead(TimedLead { lead, .. }) => Some(*lead),
            _ => None,
        }
    }

    /// What a move is worth that earns `gain` and leaves this value. `None` past 64 bits.
    pub fn before(&self, gain: i64) -> Option<Self> {
        Some(match self {
            Self::Fate(_) | Self::Nimber(_) => self.fate().before().into(),
            Self::Remoteness(remoteness) => remoteness.before().into(),
            Self::Lead(lead) => lead.less(gain)?.before().into(),
            Self::TimedLead(timed) => timed.less(gain)?.before().into(),
        })
    }

    pub fn appraisal(&self) -> Appraisal {
        let sign = self.fate().sign();
        Appraisal(self.score().unwrap_or(sign), -sign * i64::from(self.length().unwrap_or(0)))
    }

    /// The value of two independent parts together, if they add.
    pub fn plus(&self, other: &Self) -> Option<Self> {
        Some(Self::Nimber(self.nimber()?.plus(other.nimber()?)))
    }

    /// The value that a winning move leaves, for a goal that does not rank moves.
    pub fn lost(&self) -> Self {
        if self.nimber().is_some() { BigNimber::default().into() } else { Fate::Loss.into() }
    }

    /// As a kernel's table holds it, if it can.
    pub fn cell(&self) -> Option<u32> {
        match self {
            Self::Nimber(nimber) => u32::try_from(&nimber.0).ok(),
            _ => Some(Outcome::of_fate(self.fate())?.is_win().into()),
        }
    }
}

impl From<Outcome> for Value {
    fn from(outcome: Outcome) -> Self {
        Self::Fate(outcome.into())
    }
}

impl From<Nimber> for Value {
    fn from(nimber: Nimber) -> Self {
        Self::Nimber(nimber.into())
    }
}

macro_rules! value_from {
    ($($kind:ty => $variant:ident),*) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}
value_from!(Fate => Fate, BigNimber => Nimber, Remoteness => Remoteness, Lead => Lead, TimedLead => TimedLead);
