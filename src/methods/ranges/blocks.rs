//! Gives a whole block of heaps its value at once, where the options that all of them surely have and those that any of
//! them may have lead to the same one.

use super::ends::{HeapSpan, RangeBounds, RangeRule};
use super::runs::ValueRuns;
use super::{RangeGoal, sort_by_start};
use crate::convention::Quota;

pub struct BlockJudge<'a> {
    rule: &'a RangeRule,
    goal: RangeGoal,
    bounds: Vec<RangeBounds>,
    /// The inner spans at the last mex, and that mex. Only what has left them since needs a new look.
    last_spans: Vec<HeapSpan>,
    last_mex: u32,
    spans: Vec<(HeapSpan, bool)>,
    /// About the number of look-ups so far.
    pub work: u64,
}

/// Some options, by the outcome for the player who gets them.
#[derive(Clone, Copy, Default)]
struct OptionCounts {
    lost: i64,
    won: i64,
}

impl<'a> BlockJudge<'a> {
    pub fn new(rule: &'a RangeRule, goal: RangeGoal) -> Self {
        Self {
            rule,
            goal,
            bounds: Vec::new(),
            last_spans: Vec::new(),
            last_mex: 0,
            spans: Vec::new(),
            work: 0,
        }
    }

    /// The runs hold every option that lies below the block. For a single heap, `None` means that the rule may fail.
    pub fn value(&mut self, block: HeapSpan, runs: &ValueRuns) -> Option<u32> {
        self.work += 4 * self.rule.ranges.len() as u64 + 64 * self.rule.inverses.len() as u64;
        self.rule.bounds(block, &mut self.bounds)?;
        let has_moves = self.bounds.iter().any(|range| range.inner.count() > 0);
        for range in &mut self.bounds {
            if range.is_adrift && runs.value_of_all(range.inner).is_none() {
                range.inner = HeapSpan::default();
            }
        }
        match self.goal {
            RangeGoal::Grundy => {
                self.bounds.iter().all(|range| range.outer.end <= block.start).then_some(())?;
                let mex = self.mex(runs);
                self.bounds.iter().all(|range| runs.last_with(mex, range.outer).is_none()).then_some(mex)
            }
            RangeGoal::Outcome(quota) => self.wins(block, has_moves, quota, runs).map(u32::from),
        }
    }

    /// Of the inner spans.
    fn mex(&mut self, runs: &ValueRuns) -> u32 {
        let Self { bounds, last_spans, last_mex, work, .. } = self;
        let mut is_missing = |&value: &u32| {
            *work += 1;
            bounds.iter().all(|range| runs.last_with(value, range.inner).is_none())
        };
        let left = last_spans.iter().zip(&*bounds).flat_map(|(last, range)| last.without(range.inner));
        let mut mex = *last_mex;
        for left in left.map(|span| runs.within(span)) {
            if left.len() >= mex as usize {
                mex = (0..mex).find(&mut is_missing).unwrap_or(mex);
                break;
            }
            for run in left {
                mex = Some(run.value).filter(|value| *value < mex && is_missing(value)).unwrap_or(mex);
            }
        }
        while !is_missing(&mex) {
            mex += 1;
        }
        last_spans.clear();
        last_spans.extend(bounds.iter().map(|range| range.inner));
        *last_mex = mex;
        mex
    }

    fn wins(&mut self, block: HeapSpan, has_moves: bool, quota: Quota, runs: &ValueRuns) -> Option<bool> {
        if self.bounds.iter().all(|range| range.outer.count() == 0) {
            return Some(quota.at_end.is_win());
        }
        let needed = i64::try_from(quota.wins_needed).unwrap_or(i64::MAX);
        let sure = self.count(|range| (range.inner, range.is_adrift), block, runs);
        if sure.lost >= needed {
            return Some(true);
        }
        let possible = self.count(|range| (range.outer, false), block, runs);
        let by_range = self.bounds.iter().map(|range| {
            let lost = counts_in(range.outer, block, runs).lost;
            if range.is_single { lost.min(1) } else { lost }
        });
        let most_lost = possible.lost.min(by_range.fold(0, i64::saturating_add));
        match quota.all_winning_suffices {
            _ if !has_moves => None,
            true if possible.won == 0 => Some(true),
            true if sure.won == 0 => None,
            _ => (most_lost < needed).then_some(false),
        }
    }

    /// Counts each option once. A span with its flag set has one value, and stands for just one of its heaps.
    fn count(
        &mut self,
        span_of: fn(&RangeBounds) -> (HeapSpan, bool),
        block: HeapSpan,
        runs: &ValueRuns,
    ) -> OptionCounts {
        self.spans.clear();
        self.spans.extend(self.bounds.iter().map(span_of).filter(|(span, _)| span.count() > 0));
        sort_by_start(&mut self.spans);
        let (mut all, mut counted_to) = (OptionCounts::default(), 0);
        for &(span, is_one) in &self.spans {
            if is_one && span.start < counted_to {
                continue;
            }
            let end = if is_one { span.start + 1 } else { span.end };
            let own = counts_in(HeapSpan::new(span.start.max(counted_to), end), block, runs);
            all = OptionCounts { lost: all.lost + own.lost, won: all.won + own.won };
            counted_to = counted_to.max(span.end);
        }
        all
    }
}

/// A heap of the block itself has no outcome yet, and so counts as both.
fn counts_in(span: HeapSpan, block: HeapSpan, runs: &ValueRuns) -> OptionCounts {
    let (lost, open) = (runs.losses_in(span), HeapSpan::new(span.start.max(block.start), span.end));
    OptionCounts { lost: lost + open.count(), won: span.count() - lost }
}
