//! A table that is filled heap by heap, at a cost that does not depend on the widths of the ranges.

use std::ops::Range;

use super::ends::{HeapSpan, RangeColumns, RangeRule};
use super::mex::{MovingMex, SECONDS_A_UNIT, WindowWay, work_by_way};
use super::{RangeGoal, sort_by_start};
use crate::budget::{Account, Budget, Cost, Meter};
use crate::convention::{Quota, Tally};
use crate::methods::offer::{Attempt, Setback};
use crate::support::values::{Cell, Values, at_any_width};

/// Places in a table fit in 32 bits, with room to spare.
const MOST_HEAPS: i64 = 1 << 31;
const LANES: i64 = 1024;
const WORK_BETWEEN_CHECKS: i64 = 1 << 16;
/// No other way to follow a window would save much of less work than this for each heap.
const LITTLE_WORK: i64 = 24;

pub struct StepTable {
    /// It may have room for more than the heaps that are `filled`.
    pub values: Values,
    pub filled: i64,
    memory: StepMemory,
    /// Tests lower it.
    pub lanes: i64,
}

enum StepMemory {
    Grundy(Box<MovingMex>),
    Outcome(Box<LossRanks>),
}

/// Counts the losses in a span at once.
struct LossRanks {
    quota: Quota,
    /// For each 64 heaps: a bit for each loss, and the losses before them.
    words: Vec<(u64, u64)>,
    spans: Vec<(HeapSpan, bool)>,
    account: Account,
}

/// What a sample of the heaps says of a table.
pub struct StepEstimate {
    pub cost: Cost,
    pub moves_a_range: f64,
}

/// For so many heaps. `None` if they are too many, or the rule fails on one of the sample.
pub fn estimate(rule: &RangeRule, goal: RangeGoal, heaps: i64) -> Option<StepEstimate> {
    const SAMPLES: i64 = 4;
    const SAMPLE_LANES: i64 = 48;
    (heaps <= MOST_HEAPS).then_some(())?;
    let (mut columns, mut work, mut moves, mut widest) = (RangeColumns::new(rule), 0, 0, 0);
    for end in (1..=SAMPLES).map(|sample| heaps * sample / SAMPLES).filter(|&end| end > rule.floor) {
        columns.fill(HeapSpan::new(rule.floor.max(end - SAMPLE_LANES), end))?;
        let own: i64 = columns.spans.iter().flatten().map(|span| span.count()).sum();
        work += columns.spans.iter().filter_map(|spans| work_by_way(spans).into_iter().min()).sum::<i64>();
        (moves, widest) = (moves + own, widest.max(own / SAMPLE_LANES));
    }
    let (heaps, sampled) = (heaps as f64, (SAMPLES * SAMPLE_LANES) as f64);
    let for_ends = 6e-9 + 6e-9 * rule.ranges.len() as f64;
    let (seconds, bytes) = match goal {
        RangeGoal::Outcome(_) => (for_ends, 1.25 * heaps),
        // It is not known how large the values will be, so this is the least that they can take.
        RangeGoal::Grundy => (for_ends + SECONDS_A_UNIT * work as f64 / sampled, heaps + widest as f64),
    };
    Some(StepEstimate {
        cost: Cost { seconds: seconds * heaps, bytes },
        moves_a_range: moves as f64 / sampled / rule.ranges.len() as f64,
    })
}

impl StepTable {
    /// `way` is how a window is followed at first.
    pub fn new(rule: &RangeRule, goal: RangeGoal, way: WindowWay, budget: &Budget) -> Attempt<Self> {
        let ways =
            rule.ranges.iter().map(|range| if range.low == range.high { WindowWay::Marked } else { way });
        let memory = match goal {
            RangeGoal::Grundy => StepMemory::Grundy(Box::new(MovingMex::new(ways, budget))),
            RangeGoal::Outcome(quota) => StepMemory::Outcome(Box::new(LossRanks {
                quota,
                words: Vec::new(),
                spans: Vec::new(),
                account: budget.account(),
            })),
        };
        Ok(Self { values: Values::new(0, budget)?, filled: 0, memory, lanes: LANES })
    }

    /// Fills in the heaps below `end`. If it is stopped, it may be called again.
    pub fn extend(&mut self, rule: &RangeRule, end: i64, budget: &Budget) -> Attempt<()> {
        let (mut columns, mut meter) = (RangeColumns::new(rule), Meter::new(budget));
        while self.filled < end {
            let first = self.filled;
            let stop = if first < rule.floor { rule.floor } else { first + self.lanes }.min(end);
            columns.fill(HeapSpan::new(first, stop)).ok_or(Setback::NotCovered)?;
            self.values.lengthen(stop as usize)?;
            while self.filled < stop {
                let work =
                    self.advance(&columns.spans, (self.filled - first) as usize..(stop - first) as usize)?;
                if meter.tick(work as usize)? {
                    budget.report("positions", self.filled as u64, Some(end as u64));
                }
            }
        }
        Ok(())
    }

    /// Fills in at least the first of the lanes. Returns about how many steps that took.
    fn advance(&mut self, spans: &[Vec<HeapSpan>], lanes: Range<usize>) -> Attempt<i64> {
        let (Self { values, filled, memory, .. }, first) = (self, lanes.start);
        match memory {
            StepMemory::Outcome(ranks) => {
                ranks.make_room(*filled as usize + lanes.len())?;
                for lane in lanes.clone() {
                    values.set(*filled as usize, ranks.wins(*filled as usize, spans, lane).into())?;
                    *filled += 1;
                }
                Ok(lanes.len() as i64)
            }
            StepMemory::Grundy(mex) => {
                mex.make_room(lanes.len())?;
                let heap = *filled as usize;
                let (lane, value, work) =
                    at_any_width!(&mut values.cells, cells => fill_cells(mex, cells, heap, spans, lanes));
                values.set(heap + lane - first, value)?;
                let done = lane + 1 - first;
                *filled += done as i64;
                if work > LITTLE_WORK * done as i64 {
                    mex.review(spans, done, &|heap| values.get(heap as usize));
                }
                Ok(done as i64 + work / 8)
            }
        }
    }

    /// The greatest heap of the span that has this value.
    pub fn last_with(&self, value: u32, span: HeapSpan) -> Option<i64> {
        let places = span.start as usize..span.end.max(span.start) as usize;
        at_any_width!(&self.values.cells, cells => last_place(&cells[places], value))
            .map(|place| span.start + place as i64)
    }

    pub fn losses(&self) -> usize {
        at_any_width!(&self.values.cells, cells => cells[..self.filled as usize].iter().filter(|&&cell| cell == 0).count())
    }
}

/// Goes on until a value does not fit its cell, or much work is done. Returns the last lane, its value, and the work.
#[inline(never)]
fn fill_cells<C: Cell>(
    mex: &mut MovingMex,
    cells: &mut [C],
    mut heap: usize,
    spans: &[Vec<HeapSpan>],
    Range { start: mut lane, end }: Range<usize>,
) -> (usize, u32, i64) {
    let mut work = 0;
    loop {
        let value = mex.value(heap, spans, lane, cells, &mut work);
        if !cells[heap].store(value) || lane + 1 == end || work > WORK_BETWEEN_CHECKS {
            return (lane, value, work);
        }
        (heap, lane) = (heap + 1, lane + 1);
    }
}

fn last_place<C: Cell>(cells: &[C], value: u32) -> Option<usize> {
    const GROUP: usize = 256;
    let value = C::of(value)?;
    let has_it = |group: &[C]| group.iter().fold(false, |any, &cell| any | (cell == value));
    let end = cells.len() - GROUP * cells.rchunks(GROUP).position(has_it)?;
    cells[..end].iter().rposition(|&cell| cell == value)
}

impl LossRanks {
    fn make_room(&mut self, heaps: usize) -> Attempt<()> {
        while self.words.len() <= heaps / 64 {
            self.account.push(&mut self.words, (0, 0))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn below(&self, heap: i64) -> u64 {
        let (bits, before) = self.words[heap as usize / 64];
        before + u64::from((bits & !(u64::MAX << (heap as usize % 64))).count_ones())
    }

    #[inline(always)]
    fn count(&self, span: HeapSpan, tally: &mut Tally) {
        tally.winning += self.below(span.end) - self.below(span.start);
        tally.moves += span.count() as u64;
    }

    /// For the next heap, whose ranges are in this lane.
    #[inline(always)]
    fn wins(&mut self, heap: usize, spans: &[Vec<HeapSpan>], lane: usize) -> bool {
        let mut tally = Tally::default();
        if self.quota.counts_moves && spans.len() > 1 {
            self.spans.clear();
            self.spans.extend(spans.iter().map(|spans| (spans[lane], false)));
            sort_by_start(&mut self.spans);
            self.spans.iter().fold(0, |counted_to, (span, _)| {
                self.count(HeapSpan::new(span.start.max(counted_to), span.end.max(counted_to)), &mut tally);
                span.end.max(counted_to)
            });
        } else {
            spans.iter().for_each(|spans| self.count(spans[lane], &mut tally));
        }
        let is_win = self.quota.outcome(tally).is_win();
        let (bits, before) = &mut self.words[heap / 64];
        if !is_win {
            *bits |= 1 << (heap % 64);
        }
        if heap % 64 == 63 {
            self.words[heap / 64 + 1].1 = *before + u64::from(bits.count_ones());
        }
        is_win
    }
}
