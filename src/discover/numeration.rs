//! The names by which numerations are reported.

use serde::{Deserialize, Serialize};

use crate::automata::NumberSystem;

/// A way to write numbers in digits. Each place takes as much of the number as it can, from the highest down.
///
/// The last three are families, whose members are told apart by the `places` of a [`Pattern`](crate::Pattern).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Numeration {
    /// Base 2.
    Base2,
    /// Base 3.
    Base3,
    /// Sums of Fibonacci numbers 1, 2, 3, 5, .., of which no two are neighbours.
    Zeckendorf,
    /// The places are worth 1, 2, 5, 12, ..: each is twice the last, plus the one before.
    Pell,
    /// The places are worth 1, 2, 4, 7, 13, ..: each is the sum of the last three.
    Tribonacci,
    /// A base above 3.
    Base,
    /// The places are the denominators of the continued fraction of some other quadratic irrational.
    Ostrowski,
    /// The places follow some other recurrence.
    Recurrence,
}

impl Numeration {
    pub(super) fn of(system: NumberSystem) -> Self {
        match system {
            NumberSystem::BINARY => Self::Base2,
            NumberSystem::TERNARY => Self::Base3,
            NumberSystem::ZECKENDORF => Self::Zeckendorf,
            NumberSystem::PELL => Self::Pell,
            NumberSystem::TRIBONACCI => Self::Tribonacci,
            _ if system.base().is_some() => Self::Base,
            _ if system.is_ostrowski() => Self::Ostrowski,
            _ => Self::Recurrence,
        }
    }

    /// The first places, where the name does not tell them.
    pub(super) fn places(system: NumberSystem) -> Vec<u64> {
        let is_family = matches!(Self::of(system), Self::Base | Self::Ostrowski | Self::Recurrence);
        system.first_places().filter(|_| is_family).map(i64::unsigned_abs).collect()
    }
}
