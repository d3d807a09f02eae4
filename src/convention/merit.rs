//! Values that are compared rather than counted: each player takes the best move that the convention lets stand.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Convention, Valuation, Value};
use crate::rules::Fate;

/// How good a position is for the player to move.
pub trait Merit: Copy + PartialEq + Into<Value> {
    const HAS_GAINS: bool = false;

    /// Where play is over. Without scores, `lead` is the sign of the fate.
    fn at_end(lead: i64) -> Self;

    /// What moving to a position of this merit is worth.
    fn before(self) -> Self;

    /// See [`Valuation::less`].
    fn less(self, _gain: i64) -> Option<Self> {
        Some(self)
    }

    /// The best of some moves, once the `rejected` best are out.
    fn standing(moves: &mut [Self], rejected: usize) -> Self;

    /// The merit that nothing can beat, if there is one that only needs lost options.
    fn unbeatable() -> Option<Self> {
        None
    }

    fn is_lost(self) -> bool {
        false
    }
}

/// A fate, and how many moves it takes when the winner hurries and the loser stalls. A better one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remoteness(i32);

/// By how much the player to move ends ahead. It is never `i64::MIN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead(pub i64);

/// A lead, and how long the play lasts that reaches it.
///
/// Who hurries depends on what was gained on the way here, so both lengths are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedLead {
    pub lead: i64,
    /// If the player to move hurries, and the other stalls.
    pub hurried: u32,
    pub stalled: u32,
}

fn standing_by<T: Copy, Key: Ord>(moves: &mut [T], rejected: usize, key: impl Fn(&T) -> Key) -> T {
    match moves.iter().max_by_key(|played| key(played)) {
        Some(&best) if rejected == 0 => best,
        _ => *moves.select_nth_unstable_by_key(rejected, |played| Reverse(key(played))).1,
    }
}

impl Merit for Fate {
    fn at_end(lead: i64) -> Self {
        Self::of_lead(lead)
    }

    fn before(self) -> Self {
        self.reversed()
    }

    fn standing(moves: &mut [Self], rejected: usize) -> Self {
        standing_by(moves, rejected, |&fate| fate)
    }

    fn unbeatable() -> Option<Self> {
        Some(Self::Win)
    }

    fn is_lost(self) -> bool {
        self.is_loss()
    }
}

impl Remoteness {
    pub const DRAW: Self = Self(0);

    /// The length is below 2^31 - 1, and means nothing in a draw.
    pub fn new(fate: Fate, length: u32) -> Self {
        Self(fate.sign() as i32 * (i32::MAX - length as i32))
    }

    pub fn fate(self) -> Fate {
        Fate::of_lead(self.0.into())
    }

    /// `None` in a draw.
    pub fn length(self) -> Option<u32> {
        (self != Self::DRAW).then(|| i32::MAX.abs_diff(self.0.abs()))
    }
}

impl Merit for Remoteness {
    fn at_end(lead: i64) -> Self {
        Self::new(Fate::of_lead(lead), 0)
    }

    fn before(self) -> Self {
        Self(self.0.signum() - self.0)
    }

    fn standing(moves: &mut [Self], rejected: usize) -> Self {
        standing_by(moves, rejected, |&remoteness| remoteness)
    }
}

impl Merit for Lead {
    const HAS_GAINS: bool = true;

    fn at_end(lead: i64) -> Self {
        Self(lead)
    }

    fn before(self) -> Self {
        Self(-self.0)
    }

    fn less(self, gain: i64) -> Option<Self> {
        self.0.checked_sub(gain).filter(|&lead| lead != i64::MIN).map(Self)
    }

    fn standing(moves: &mut [Self], rejected: usize) -> Self {
        standing_by(moves, rejected, |&lead| lead)
    }
}

impl TimedLead {
    /// For a game that starts here. `None` in a draw.
    pub fn length(self) -> Option<u32> {
        (self.lead != 0).then_some(if self.lead > 0 { self.hurried } else { self.stalled })
    }
}

impl Merit for TimedLead {
    const HAS_GAINS: bool = true;

    fn at_end(lead: i64) -> Self {
        Self { lead, hurried: 0, stalled: 0 }
    }

    fn before(self) -> Self {
        Self { lead: -self.lead, hurried: self.stalled + 1, stalled: self.hurried + 1 }
    }

    fn less(self, gain: i64) -> Option<Self> {
        Some(Self { lead: Lead(self.lead).less(gain)?.0, ..self })
    }

    fn standing(moves: &mut [Self], rejected: usize) -> Self {
        let stalled = standing_by(moves, rejected, |played| (played.lead, played.stalled)).stalled;
        Self { stalled, ..standing_by(moves, rejected, |played| (played.lead, Reverse(played.hurried))) }
    }
}

/// Works out merits of one kind under a convention.
pub struct Minimax<T> {
    convention: Arc<dyn Convention>,
    moves: Vec<T>,
}

impl<T> Minimax<T> {
    pub fn new(convention: Arc<dyn Convention>) -> Self {
        Self { convention, moves: Vec::new() }
    }
}

impl<T: Merit> Valuation for Minimax<T> {
    type Value = T;
    const HAS_GAINS: bool = T::HAS_GAINS;
    const AT_END: Option<fn(i64) -> T> = Some(T::at_end);

    fn of_options(&mut self, options: impl Iterator<Item = T>, _at_most: usize) -> T {
        self.moves.clear();
        self.moves.extend(options.map(T::before));
        match self.convention.most_rejected(self.moves.len() as u64) as usize {
            rejected if rejected < self.moves.len() => T::standing(&mut self.moves, rejected),
            _ => T::at_end(Fate::Loss.sign()),
        }
    }

    fn is_lost(value: T) -> bool {
        value.is_lost()
    }

    fn less(value: T, gain: i64) -> Option<T> {
        value.less(gain)
    }

    fn settled_by(&self) -> Option<(u64, T)> {
        Some((self.convention.wins_needed(), T::unbeatable()?))
    }
}
