//! Comparing values.

use nimlab_base::error::Result;

use crate::arena::TABLE_SLACK;
use crate::canonical::{Core, CoreKind};
use crate::{Arena, Canonical, Dyadic, Side};

/// The claim that `low` <= `high` + `gap`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct AtMost {
    low: Core,
    high: Core,
    gap: Dyadic,
}

impl Arena {
    /// True if `side` wins by moving first.
    pub fn wins(&self, value: &Canonical, side: Side) -> bool {
        let cut = self.cut(value.core, side).shifted(&value.shift);
        ((cut.stop, cut.is_above) > (Dyadic::ZERO, false)) == (side == Side::Left)
    }

    /// True if `side` does at least as well with `first` as with `second`, in every sum.
    pub fn is_as_good(&mut self, side: Side, first: &Canonical, second: &Canonical) -> Result<bool> {
        let (low, high) = if side == Side::Left { (second, first) } else { (first, second) };
        let claim = AtMost { low: low.core, high: high.core, gap: &high.shift - &low.shift };
        self.tick(1)?;
        self.known(&claim).map_or_else(|| self.decide(claim), Ok)
    }

    #[inline]
    fn known(&self, claim: &AtMost) -> Option<bool> {
        let AtMost { low, high, gap } = claim;
        if low == high || gap.sign().is_lt() {
            return Some(gap.sign().is_ge());
        }
        if let (CoreKind::Plain { ups, nimber }, CoreKind::Plain { ups: more, nimber: other }) =
            (low.kind(), high.kind())
        {
            let lead = i64::from(more) - i64::from(ups);
            return Some(!gap.is_zero() || lead > i64::from(nimber ^ other == 1));
        }
        let (low_left, high_right) = (self.cut(*low, Side::Left), self.cut(*high, Side::Right).shifted(gap));
        if low_left < high_right {
            return Some(true);
        }
        if low_left > self.cut(*high, Side::Left).shifted(gap) || self.cut(*low, Side::Right) > high_right {
            return Some(false);
        }
        self.decided.get(claim).copied()
    }

    /// The claims of which any one refutes this: `high` <= a left option of `low`, or a right option of `high` <= `low`.
    #[inline]
    fn objection(&self, AtMost { low, high, gap }: &AtMost, place: usize) -> Option<AtMost> {
        let Some(place) = place.checked_sub(self.option_count(*low, Side::Left)) else {
            let option = self.option(*low, Side::Left, place);
            return Some(AtMost { low: *high, high: option.core, gap: &option.shift - gap });
        };
        (place < self.option_count(*high, Side::Right)).then(|| {
            let option = self.option(*high, Side::Right, place);
            AtMost { low: option.core, high: *low, gap: -&(&option.shift + gap) }
        })
    }

    fn decide(&mut self, mut claim: AtMost) -> Result<bool> {
        self.open_inequalities.clear();
        let (mut place, mut is_refuted) = (0, false);
        loop {
            self.tick(1)?;
            if !is_refuted && let Some(objection) = self.objection(&claim, place) {
                place += 1;
                match self.known(&objection) {
                    Some(holds) => is_refuted = holds,
                    None => {
                        self.open_inequalities.push((claim, place));
                        (claim, place) = (objection, 0);
                    }
                }
                continue;
            }
            let holds = !is_refuted;
            self.owe(TABLE_SLACK * size_of::<(AtMost, bool)>() + claim.gap.outside_bytes());
            self.decided.insert(claim, holds);
            let Some(waiting) = self.open_inequalities.pop() else { return Ok(holds) };
            ((claim, place), is_refuted) = (waiting, holds);
        }
    }
}
