//! From the bids for a task to each method's terms in the race. Every tuning constant of the planner is here.

use crate::budget::{Budget, Cost};
use crate::methods::offer::Bid;

/// A bid this low is tried at once, before the other methods are asked.
pub const NEGLIGIBLE_SECONDS: f64 = 1e-3;
/// A bid this low is tried alone, before any thread starts. It is also the longest glance of a search.
pub const QUICK_SECONDS: f64 = 0.02;
/// Where every method is expected to take longer, the planner is [pressed](crate::methods::offer::Haste).
pub const SLOW_SECONDS: f64 = 8.0;
/// A quick bid has this long to come true, before a dearer one is tried.
const LEAD_SECONDS: f64 = 0.25;
/// A method that is expected to finish within a second has this long before any long shot starts.
const SECONDS_BEFORE_LONG_SHOTS: f64 = 0.15;
/// A kernel that is due this soon has every core, and all the memory, until it has taken some times its bid.
/// The long shots get their turn before it instead: a glance of a share of its time.
const SECONDS_UNDISTURBED: f64 = 1.0;
const OVERDUE: f64 = 2.5;
const SHARE_OF_A_GLANCE: f64 = 1.0 / 16.0;
/// No lesser answer is looked for where a method is due this soon.
pub const PROMPT_SECONDS: f64 = 0.3;
/// How long a sequence that may soon find its period runs alone.
const SECONDS_FOR_A_HOPE: f64 = 1.5;
/// How long a method runs although it looks hopeless, unless a time limit is given.
const HOPELESS_SECONDS: f64 = 15.0;
/// One that looks feasible is given up after this many times its guess, and no sooner than these seconds.
const OVERRUN: f64 = 20.0;
const OVERRUN_SECONDS: f64 = 60.0;
/// How long a hopeless one runs where an answer of a lesser kind is at hand.
const TRIAL_SECONDS: f64 = 0.8;

/// What is asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Errand {
    /// Play may reach few of the smaller positions, so a long shot often wins.
    Position,
    /// Every position counts, so only a proof can beat a kernel, and it seldom does where the kernel is quick.
    Table,
}

/// One method's place in a race.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// It waits this long, unless no other method is left.
    pub joins_after: f64,
    /// Its share of the time, beside the 1 of a favourite.
    pub share: f64,
    /// Time that it may take ahead of its share.
    pub advance: f64,
    /// It is dropped once it has really run this long.
    pub patience: f64,
    /// It is dropped as soon as its reports of progress show that it will run past its patience.
    pub is_judged_by_progress: bool,
    /// Its patience is short only because of a rival. If the rivals fail, it gets another try.
    pub yields: bool,
    /// Where methods take turns by starting again: the length of its first.
    pub first_turn: f64,
}

impl Terms {
    pub const UNHINDERED: Self = Self {
        joins_after: 0.0,
        share: 1.0,
        advance: 0.0,
        patience: f64::INFINITY,
        is_judged_by_progress: false,
        yields: false,
        first_turn: QUICK_SECONDS,
    };
}

/// What the terms of one race follow from.
pub struct Odds<'a> {
    pub errand: Errand,
    /// The lowest bid that names a time.
    pub favourite: Option<Bid>,
    /// An answer of a lesser kind is at hand, so a better one is worth only this many seconds.
    pub worth: Option<f64>,
    /// What a long shot has already spent on earlier positions of a batch.
    pub spent_before: f64,
    /// Some method has already refused the task as too large.
    pub was_refused: bool,
    pub budget: &'a Budget,
}

/// How long a bid is tried alone before a race, if it is worth that.
pub fn sprint_seconds(bid: Bid, favourite: Option<Bid>) -> Option<f64> {
    match bid {
        Bid::Sure(..=QUICK_SECONDS) | Bid::Rough(..=QUICK_SECONDS) => Some(LEAD_SECONDS),
        // Even with no period its kernel is seldom beaten, and being stopped costs it some of its work.
        Bid::Hopeful(..=QUICK_SECONDS) => Some(SECONDS_FOR_A_HOPE),
        Bid::LongShot if let Some(Bid::Sure(seconds @ ..=SECONDS_UNDISTURBED)) = favourite => {
            Some(seconds * SHARE_OF_A_GLANCE)
        }
        Bid::LongShot => Some(
            favourite
                .and_then(Bid::seconds)
                .map_or(QUICK_SECONDS, |seconds| QUICK_SECONDS.min(seconds / 48.0)),
        ),
        _ => None,
    }
}

impl Odds<'_> {
    /// `None` for a method that is not worth starting.
    pub fn terms(&self, bid: Bid, guess: Option<Cost>) -> Option<Terms> {
        match bid {
            Bid::Sole => Some(Terms::UNHINDERED),
            Bid::Sure(seconds) | Bid::Rough(seconds) | Bid::Hopeful(seconds) => self.for_timed(bid, seconds),
            Bid::LongShot | Bid::Reserve => self.for_long_shot(guess),
        }
    }

    fn expected(&self) -> f64 {
        self.favourite.and_then(Bid::seconds).unwrap_or(f64::INFINITY)
    }

    fn for_timed(&self, bid: Bid, seconds: f64) -> Option<Terms> {
        // A long table would hold much memory and every core, so the long shots get a start on it.
        let waits_from: f64 = if self.errand == Errand::Position { 2.0 } else { 120.0 };
        let joins_after = match bid {
            _ if Some(bid) != self.favourite => seconds.max(2.0 * self.expected()).max(LEAD_SECONDS),
            Bid::Sure(_) | Bid::Rough(_) if seconds > waits_from.max(self.spent_before) => seconds / 12.0,
            _ => 0.0,
        };
        let patience = self.worth.unwrap_or(f64::INFINITY);
        let is_judged_by_progress = !matches!(bid, Bid::Hopeful(_));
        let first_turn = (4.0 * seconds).max(LEAD_SECONDS);
        (seconds <= patience).then_some(Terms {
            joins_after,
            patience,
            is_judged_by_progress,
            first_turn,
            ..Terms::UNHINDERED
        })
    }

    fn for_long_shot(&self, guess: Option<Cost>) -> Option<Terms> {
        let expected = self.expected();
        let own_patience = self.patience_for(guess)?;
        // Beside a kernel, a search that has not won early only fills memory.
        let beside_rival = match (self.favourite, guess) {
            (Some(Bid::Sure(_) | Bid::Hopeful(_)), Some(_)) => (expected / 4.0).max(1.0),
            _ => f64::INFINITY,
        };
        let share = match (self.errand, self.favourite) {
            (_, None) | (Errand::Position, Some(Bid::Rough(_))) => 1.0,
            (Errand::Position, Some(Bid::Sure(_))) => 0.5,
            (Errand::Position, _) => 0.125,
            (Errand::Table, Some(Bid::Rough(_))) => 0.5,
            // Beside a kernel on several cores, it takes only half as much from the kernel.
            (Errand::Table, _) => {
                (expected / 400.0).clamp(self.budget.methods_at_once().min(2) as f64 / 32.0, 1.0)
            }
        };
        let joins_after = match expected {
            ..=SECONDS_UNDISTURBED if matches!(self.favourite, Some(Bid::Sure(_))) => {
                (OVERDUE * expected).max(SECONDS_BEFORE_LONG_SHOTS).max(self.spent_before)
            }
            ..1.0 => SECONDS_BEFORE_LONG_SHOTS.max(self.spent_before),
            // It has now cost a batch as much as the table would have, so the table's turn has come.
            _ if expected <= self.spent_before => self.spent_before,
            ..20.0 if self.errand == Errand::Table => SECONDS_BEFORE_LONG_SHOTS,
            _ => 0.0,
        };
        Some(Terms {
            joins_after,
            share,
            advance: if self.errand == Errand::Position { (expected / 100.0).min(0.1) } else { 0.0 },
            patience: own_patience.min(beside_rival),
            yields: beside_rival < own_patience,
            ..Terms::UNHINDERED
        })
    }

    fn patience_for(&self, guess: Option<Cost>) -> Option<f64> {
        let looks_hopeless = guess.is_some_and(|guess| !self.budget.admits(guess));
        Some(match (self.worth, guess) {
            // The work is optional, and its owner has said how long it may be expected to take.
            _ if (looks_hopeless || self.was_refused) && self.budget.patience().is_some() => return None,
            (Some(worth), Some(guess)) => {
                let is_last_hope = !looks_hopeless && guess.seconds <= worth && self.favourite.is_none();
                worth.min(TRIAL_SECONDS + if is_last_hope { 4.0 * guess.seconds } else { 0.0 })
            }
            (Some(worth), None) => worth,
            (None, Some(guess)) if !self.budget.has_time_limit() => {
                if looks_hopeless {
                    HOPELESS_SECONDS
                } else {
                    OVERRUN_SECONDS.max(OVERRUN * guess.seconds)
                }
            }
            _ => f64::INFINITY,
        })
    }
}
