//! Sets of lanes. A *lane* is one position of the stretch that is being evaluated.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use memchr::{memchr, memrchr};

#[derive(Clone, Debug)]
pub enum LaneSet {
    /// `0..0` if it is empty.
    Run(Range<usize>),
    /// 1 or 0 for each lane. At least two runs are set.
    Flags(Arc<[u8]>),
}

/// The first lane from `first` on with this flag, or else the number of lanes. It is often near.
#[inline(always)]
fn next_with(flag: u8, flags: &[u8], first: usize) -> usize {
    let far = flags.len().min(first + 8);
    let near = (first..far).find(|&lane| flags[lane] == flag);
    near.unwrap_or_else(|| memchr(flag, &flags[far..]).map_or(flags.len(), |gap| far + gap))
}

impl LaneSet {
    pub const NONE: Self = Self::Run(0..0);

    #[inline]
    pub fn run(lanes: Range<usize>) -> Self {
        if lanes.is_empty() { Self::NONE } else { Self::Run(lanes) }
    }

    #[inline(always)]
    pub fn of_flags(flags: impl Iterator<Item = bool>) -> Self {
        Self::of_bytes(flags.map(u8::from).collect())
    }

    pub fn of_bytes(flags: Vec<u8>) -> Self {
        let first = next_with(1, &flags, 0);
        let end = next_with(0, &flags, first);
        if next_with(1, &flags, end) < flags.len() {
            Self::Flags(flags.into())
        } else {
            Self::run(first..end)
        }
    }

    /// 1 or 0 for each lane.
    pub fn bytes(&self, lanes: usize) -> Cow<'_, [u8]> {
        match self {
            Self::Run(run) => {
                let mut flags = vec![0; lanes];
                flags[run.clone()].fill(1);
                flags.into()
            }
            Self::Flags(flags) => Cow::Borrowed(flags),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Run(run) if run.end == 0)
    }

    #[inline]
    pub fn is_all(&self, lanes: usize) -> bool {
        matches!(self, Self::Run(run) if run.len() == lanes)
    }

    #[inline(always)]
    pub fn contains(&self, lane: usize) -> bool {
        match self {
            Self::Run(run) => run.contains(&lane),
            Self::Flags(flags) => flags[lane] != 0,
        }
    }

    #[inline]
    pub fn complement(&self, lanes: usize) -> Self {
        match self {
            Self::Run(run) if run.start == 0 => Self::run(run.end..lanes),
            Self::Run(run) if run.end == lanes => Self::run(0..run.start),
            _ => self.joined(&Self::NONE, lanes, |flag, _| flag ^ 1),
        }
    }

    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Run(first), Self::Run(second)) => {
                Self::run(first.start.max(second.start)..first.end.min(second.end))
            }
            _ if self.is_empty() || other.is_empty() => Self::NONE,
            (flags @ Self::Flags(each), all) | (all, flags @ Self::Flags(each)) if all.is_all(each.len()) => {
                flags.clone()
            }
            (Self::Flags(flags), _) | (_, Self::Flags(flags)) => {
                self.joined(other, flags.len(), |one, other| one & other)
            }
        }
    }

    #[inline]
    pub fn or(&self, other: &Self, lanes: usize) -> Self {
        match (self, other) {
            _ if other.is_empty() || self.is_all(lanes) => self.clone(),
            _ if self.is_empty() || other.is_all(lanes) => other.clone(),
            (Self::Run(first), Self::Run(second))
                if first.start <= second.end && second.start <= first.end =>
            {
                Self::Run(first.start.min(second.start)..first.end.max(second.end))
            }
            _ => self.joined(other, lanes, |one, other| one | other),
        }
    }

    #[inline(never)]
    fn joined(&self, other: &Self, lanes: usize, join: impl Fn(u8, u8) -> u8) -> Self {
        let mut flags = self.bytes(lanes).into_owned();
        flags.iter_mut().zip(other.bytes(lanes).iter()).for_each(|(flag, &other)| *flag = join(*flag, other));
        Self::of_bytes(flags)
    }

    /// From the first lane in the set to the last.
    pub fn hull(&self) -> Range<usize> {
        match self {
            Self::Run(run) => run.clone(),
            Self::Flags(flags) => next_with(1, flags, 0)..memrchr(1, flags).map_or(0, |last| last + 1),
        }
    }

    /// The longest runs of lanes in the set, in order.
    #[inline(always)]
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.runs_within(0..usize::MAX)
    }

    #[inline(always)]
    pub fn runs_within(&self, lanes: Range<usize>) -> impl Iterator<Item = Range<usize>> + '_ {
        let mut end = lanes.start;
        std::iter::from_fn(move || {
            let run = match self {
                Self::Run(run) => run.start.max(end)..run.end.min(lanes.end),
                Self::Flags(flags) => {
                    let flags = &flags[..flags.len().min(lanes.end)];
                    let first = next_with(1, flags, end);
                    first..next_with(0, flags, first)
                }
            };
            end = run.end;
            (!run.is_empty()).then_some(run)
        })
    }
}
