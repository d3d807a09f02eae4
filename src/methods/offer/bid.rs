//! What a method says of a task before it starts, and why it may not finish.

use crate::Text;
use crate::budget::Cost;
use crate::error::{Error, ErrorKind};
use crate::game::Cycle;
use crate::methods::search::SearchFault;
use crate::proof::Gap;

/// How long a method expects to take. A bid only orders the work: a wrong one costs time, never an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bid {
    /// About so many seconds, at a rate that no search comes near.
    Sure(f64),
    /// About so many seconds, visiting moves one by one as a search does.
    Rough(f64),
    /// So many seconds if a pattern turns up early, and otherwise far more.
    Hopeful(f64),
    /// It cannot say. It may finish at once, or never.
    LongShot,
    /// It cannot say, and it is worth running only once the others have failed.
    Reserve,
    /// No other method may answer unless this one fails, as when it is to write a checkpoint.
    Sole,
}

impl Bid {
    pub fn seconds(self) -> Option<f64> {
        match self {
            Self::Sure(seconds) | Self::Rough(seconds) | Self::Hopeful(seconds) => Some(seconds),
            Self::Sole => Some(0.0),
            Self::LongShot | Self::Reserve => None,
        }
    }

    /// For two tasks, one after the other. It is of the kind of the longer.
    pub fn then(self, next: Self) -> Self {
        let (Some(first), Some(second)) = (self.seconds(), next.seconds()) else { return Self::Reserve };
        match if self == Self::Sole || next != Self::Sole && first >= second { self } else { next } {
            Self::Sure(_) => Self::Sure(first + second),
            Self::Rough(_) => Self::Rough(first + second),
            Self::Hopeful(_) => Self::Hopeful(first + second),
            untimed => untimed,
        }
    }
}

/// What every role of a method has in common.
pub trait Bidder<Task>: Send {
    /// Fails at once for what is certain, such as a table that cannot fit. No other work is refused here.
    fn bid(&mut self, task: &Task) -> Attempt<Bid>;

    /// For a bid with no time: a cost that may be far out. It decides only how long a fruitless try lasts.
    fn guess(&mut self, _task: &Task) -> Option<Cost> {
        None
    }

    /// True if its work so far shows that it must visit much of what a table holds, and so cannot beat one.
    fn is_outclassed(&mut self, _task: &Task) -> bool {
        false
    }

    /// Another method has won, or this one has failed: it should give back its memory.
    fn forget(&mut self) {}

    /// What the user could ask instead, once every method has refused.
    fn advice(&mut self, _task: &Task) -> Option<Text> {
        None
    }

    /// What it had made exact, if that is worth telling when the time is up.
    fn progress(&self) -> Option<Text> {
        None
    }
}

pub type Attempt<T> = Result<T, Setback>;

/// Why one method gives no answer.
pub enum Setback {
    /// The task is not of its kind.
    NotCovered,
    /// The task is past its limits, or past those of the budget.
    TooLarge(Error),
    /// It looked for a proof and found none, for this reason.
    NoProof(Gap),
    /// The rule fails on a position that play reaches.
    RuleFails(Error),
    Cycle(Box<Cycle>),
    /// All work must end: the time is up, the user has cancelled, or the request is wrong.
    Stopped(Error),
}

impl Setback {
    /// True if no other method need be tried.
    pub fn is_decisive(&self) -> bool {
        matches!(self, Self::RuleFails(_) | Self::Cycle(_) | Self::Stopped(_))
    }
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::RuleFailed => Self::RuleFails(error),
            _ if error.is_too_large() => Self::TooLarge(error),
            _ => Self::Stopped(error),
        }
    }
}

impl From<Gap> for Setback {
    fn from(gap: Gap) -> Self {
        gap.or_stop().map_or_else(Self::from, Self::NoProof)
    }
}

impl From<SearchFault> for Setback {
    fn from(fault: SearchFault) -> Self {
        match fault {
            SearchFault::Cycle(cycle) => Self::Cycle(Box::new(cycle)),
            SearchFault::Failed(error) => error.into(),
        }
    }
}
