//! A value, held as a number and what is left without it.

use nimlab_base::error::{Error, Result};
use nimlab_base::text;

use crate::Dyadic;

/// One of the two players. Left likes large values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// In the order of every pair that has something for each.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// What a number is worth to this side.
    pub(crate) fn view(self, number: &Dyadic) -> Dyadic {
        if self == Self::Left { number.clone() } else { -number }
    }

    pub(crate) fn sign(self) -> i32 {
        if self == Self::Left { 1 } else { -1 }
    }
}

/// The value of a game. Within one [`Arena`](crate::Arena), equal games have equal values. The default is 0.
///
/// Adding a number to a game that is none just adds it to each option. So all such translates share one core,
/// and a sum of n switches has n cores where it has 2^n positions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Canonical {
    /// The left stop.
    pub(crate) shift: Dyadic,
    pub(crate) core: Core,
}

/// A game whose left stop is 0: so many ups and a nimber, which is called plain, or else a fork of the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Core(u64);

pub(crate) enum CoreKind {
    Plain { ups: i32, nimber: u32 },
    Fork(usize),
}

impl Core {
    pub const ZERO: Self = Self(0);
    pub const STAR: Self = Self::plain(0, 1);
    /// In the place of the ups.
    const FORK_MARK: i32 = i32::MIN;

    pub const fn plain(ups: i32, nimber: u32) -> Self {
        Self((ups as u32 as u64) << 32 | nimber as u64)
    }

    pub fn checked_plain(ups: i128, nimber: u32) -> Result<Self> {
        let ups = i32::try_from(ups).ok().filter(|&ups| ups != Self::FORK_MARK);
        Ok(Self::plain(ups.ok_or_else(too_large)?, nimber))
    }

    pub fn of_fork(index: usize) -> Result<Self> {
        Ok(Self::plain(Self::FORK_MARK, index.try_into().map_err(|_| too_large())?))
    }

    #[inline]
    pub fn kind(self) -> CoreKind {
        match ((self.0 >> 32) as i32, self.0 as u32) {
            (Self::FORK_MARK, index) => CoreKind::Fork(index as usize),
            (ups, nimber) => CoreKind::Plain { ups, nimber },
        }
    }

    #[inline]
    pub fn fork(self) -> Option<usize> {
        if let CoreKind::Fork(index) = self.kind() { Some(index) } else { None }
    }
}

pub(crate) fn too_large() -> Error {
    Error::out_of_reach(text!("forms-too-large"))
}

impl Canonical {
    /// True for a number.
    #[inline]
    pub fn is_number(&self) -> bool {
        self.core == Core::ZERO
    }

    /// True for a number plus ups plus a nimber. Such values add at no cost.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.core.fork().is_none()
    }

    /// The memory that it takes, apart from what the arena holds.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.shift.outside_bytes()
    }

    #[inline]
    pub(crate) fn shifted(&self, number: &Dyadic) -> Self {
        Self { shift: &self.shift + number, core: self.core }
    }
}

impl From<Dyadic> for Canonical {
    fn from(shift: Dyadic) -> Self {
        Self { shift, core: Core::ZERO }
    }
}

impl From<Core> for Canonical {
    fn from(core: Core) -> Self {
        Self { shift: Dyadic::ZERO, core }
    }
}
