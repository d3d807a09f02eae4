//! The moves of a heap of any size that leave what is wanted, smallest take first and then by result.

use std::ops::Range;

use dashu_int::UBig;
use nimlab_check::period::{BreakInTwo, Period, TakeAndBreak};

use crate::budget::Meter;
use crate::error::Result;

/// Up to here, all the ways to break a heap in three are looked at in order.
pub const MOST_FOR_TRIPLES: usize = 3000;

/// What a move leaves, largest first.
pub type HeapsLeft = Vec<UBig>;

/// For heaps that have just these moves.
pub struct TakeWalk<'a> {
    pub moves: &'a TakeAndBreak,
    /// Any amount from this on may be taken too.
    pub tail: Option<usize>,
    /// Adding it to a heap changes nothing that `is_wanted` sees.
    pub period: Option<Period>,
    pub is_wanted: &'a dyn Fn(&[&UBig]) -> bool,
    pub meter: Meter,
}

impl TakeWalk<'_> {
    /// The first `most` of them.
    pub fn in_order(&mut self, heap: &UBig, most: usize) -> Result<Vec<HeapsLeft>> {
        let TakeAndBreak { steps, breaks, triples, .. } = self.moves;
        let mut takes: Vec<usize> = breaks.iter().map(|two_parts| two_parts.take).collect();
        takes.extend(triples.iter().chain(steps));
        takes.sort();
        takes.dedup();
        let (tail, mut found) = (self.tail.unwrap_or(usize::MAX), Vec::new());
        for take in takes.into_iter().filter(|&take| take < tail).chain(tail..usize::MAX) {
            if found.len() >= most || UBig::from(take) > *heap {
                break;
            }
            let (left, room, mut own) = (heap - take, most - found.len(), Vec::new());
            for two_parts in breaks.iter().filter(|two_parts| two_parts.take == take) {
                own.extend(self.pairs(two_parts, &left, room)?);
            }
            if triples.contains(&take) {
                own.extend(self.triples(&left, room)?);
            }
            if (take >= tail || steps.binary_search(&take).is_ok()) && self.leaves_wanted(&[&left])? {
                own.push(vec![left]);
            }
            own.sort();
            own.dedup();
            found.extend(own.into_iter().take(room));
        }
        Ok(found)
    }

    /// One such move, not always the first. A heap whole periods smaller, but of at least `checked`, has the same
    /// options, and its largest part can take those periods back.
    pub fn through_smaller_heap(&mut self, heap: &UBig, checked: usize) -> Result<Option<HeapsLeft>> {
        let removed =
            self.period.map_or(UBig::ZERO, |Period { period, .. }| (heap - checked) / period * period);
        let mut parts = self.in_order(&(heap - &removed), 1)?.pop();
        parts.iter_mut().for_each(|parts| parts[0] += &removed);
        Ok(parts)
    }

    fn leaves_wanted(&mut self, parts: &[&UBig]) -> Result<bool> {
        self.meter.tick(1)?;
        Ok((self.is_wanted)(parts))
    }

    /// From the most even split outwards. Where both parts are past the preperiod, one period shows all the rest.
    fn pairs(&mut self, two_parts: &BreakInTwo, total: &UBig, most: usize) -> Result<Vec<HeapsLeft>> {
        let (preperiod, period) = self.period.map_or((0, usize::MAX), |own| (own.preperiod, own.period));
        let gap = UBig::from(two_parts.gap);
        let (mut small, mut misses, mut found) = ((total - total.min(&gap)) / 2u8, 0, Vec::new());
        while small >= UBig::from(two_parts.least_small) && found.len() < most {
            let large = total - &small;
            misses += 1;
            if self.leaves_wanted(&[&large, &small])? {
                found.push(vec![large, small.clone()]);
                misses = 0;
            }
            small = if misses == period { small.min(preperiod.max(1).into()) } else { small } - 1u8;
        }
        Ok(found)
    }

    fn triples(&mut self, total: &UBig, most: usize) -> Result<Vec<HeapsLeft>> {
        let (total, mut found) = (usize::try_from(total).unwrap_or(0), Vec::new());
        for large in total.div_ceil(3)..total.saturating_sub(1) {
            let middles: Range<usize> = (total - large).div_ceil(2)..(large + 1).min(total - large);
            for middle in middles {
                let parts = [large, middle, total - large - middle].map(UBig::from);
                if self.leaves_wanted(&parts.each_ref())? {
                    found.push(parts.into());
                }
            }
            if found.len() >= most {
                break;
            }
        }
        Ok(found)
    }
}
