//! Games on one heap whose options are a few ranges, with ends that are any formulas in the heap.
//!
//! The moves are [read](reading) as ranges, and a [`HeapLine`] then values the heaps in the cheapest of three ways:
//!
//! - Where values come in long [runs], whole [blocks] of heaps are valued at once.
//! - Otherwise a table is filled in [steps], with a [mex] that follows the ranges as they move.
//! - Where play from a large heap reaches few others before it drops to small ones, those few are valued one by one,
//!   and only the small ones in one of the other ways.

mod blocks;
mod ends;
mod mex;
mod offer;
mod outlook;
mod reading;
mod runs;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::BinaryHeap;
use std::sync::Arc;

use self::blocks::BlockJudge;
use self::ends::{HeapSpan, RangeRule};
use self::mex::WindowWay;
pub use self::offer::ENTRY;
pub use self::outlook::{leading_runs, windows};
use self::runs::ValueRuns;
use self::steps::StepTable;
use crate::budget::{Budget, Cost, Meter};
use crate::convention::Quota;
use crate::methods::offer::{Attempt, Bid, Setback};
use crate::text;

/// Of a [`BlockJudge`].
const SECONDS_A_LOOK: f64 = 4e-8;
/// The most work that a bid spends on finding runs, and the work after which it first asks whether they are long.
const TRIAL_WORK: u64 = 1 << 18;
const GLANCE_WORK: u64 = 1 << 14;
/// Runs are short if the work on them grows as this power of the heap, or faster.
const HOPELESS_GROWTH: f64 = 0.9;
/// A table that is due this soon runs alone, since a search beside it would hold far more memory than it does.
const SECONDS_ALONE: f64 = 4.0;
/// With more moves than this in each range, no method that visits them can keep up.
const MANY_MOVES: f64 = 16.0;
/// Heaps are valued one by one only if that leaves a table this many times smaller.
const WORTH_SKIPPING: i64 = 16;

#[derive(Clone, Copy)]
enum RangeGoal {
    Grundy,
    /// The value is 1 for a win.
    Outcome(Quota),
}

/// The values of the heaps of one game, as far as they have been asked for.
struct HeapLine {
    rule: Arc<RangeRule>,
    goal: RangeGoal,
    runs: ValueRuns,
    pace: RunPace,
    table: Option<StepTable>,
    /// The cells of the table that have been searched for a value.
    searched: i64,
    budget: Budget,
}

/// How the work on runs has grown.
#[derive(Default)]
struct RunPace {
    work: u64,
    /// The heaps that were valued when the work was last a power of two, and before that.
    reached: [i64; 2],
    has_failed_trial: bool,
}

/// How some heaps are to get their values.
struct LinePlan {
    /// All heaps below it are valued.
    end: i64,
    /// And then these, which are in decreasing order.
    lone: Vec<i64>,
    is_in_steps: bool,
    bid: Bid,
}

/// There are few spans, and a call to the library's sort would add more code than all of this.
#[inline]
fn sort_by_start(spans: &mut [(HeapSpan, bool)]) {
    for unsorted in 1..spans.len() {
        for at in (1..=unsorted).rev() {
            if spans[at - 1].0.start <= spans[at].0.start {
                break;
            }
            spans.swap(at - 1, at);
        }
    }
}

impl RunPace {
    /// The power of the heap as which the work grows.
    fn growth(&self) -> f64 {
        let [earlier, later] = self.reached.map(|heaps| heaps.max(1) as f64);
        (later / earlier).log2().recip().min(1.0)
    }

    /// For all the heaps below `end`. It errs upwards, since the growth mostly slows.
    fn cost(&self, end: i64) -> Cost {
        let work = self.work as f64 * (end as f64 / self.reached[1].max(1) as f64).powf(self.growth());
        Cost { seconds: work * SECONDS_A_LOOK, bytes: 0.0 }
    }

    /// True if the work has passed a power of two.
    fn add(&mut self, work: u64, reached: i64) -> bool {
        let before = self.work;
        self.work += work;
        let has_doubled = self.work.leading_zeros() < before.leading_zeros();
        if has_doubled {
            self.reached = [self.reached[1], reached];
        }
        has_doubled
    }
}

impl HeapLine {
    fn new(rule: Arc<RangeRule>, goal: RangeGoal, budget: &Budget) -> Self {
        let (runs, pace) = (ValueRuns::new(budget), RunPace::default());
        Self { rule, goal, runs, pace, table: None, searched: 0, budget: budget.clone() }
    }

    fn filled(&self) -> i64 {
        self.table.as_ref().map_or(0, |table| table.filled)
    }

    /// `None` if it has not been worked out.
    #[inline]
    fn value(&self, heap: i64) -> Option<u32> {
        match &self.table {
            _ if heap < self.rule.floor => None,
            Some(table) if heap < table.filled => Some(table.values.get(heap as usize)),
            _ => self.runs.value_of_all(HeapSpan::of_heap(heap)),
        }
    }

    /// For the heaps of these spans. A short try at runs is part of it, since nothing else tells how long they are.
    fn plan(&mut self, wanted: Vec<HeapSpan>) -> Attempt<LinePlan> {
        let top = wanted.iter().map(|span| span.end).fold(0, i64::max);
        if wanted.iter().any(|span| span.start < self.rule.floor) {
            return Err(Setback::NotCovered);
        }
        if !self.pace.has_failed_trial && top > self.filled() {
            let most = self.pace.work + TRIAL_WORK.min(top as u64 / 64);
            // The rule may fail on heaps that play does not reach.
            match self.find_runs(top, Some(most)) {
                Ok(()) | Err(Setback::NotCovered) => {}
                Err(setback) => return Err(setback),
            }
            self.pace.has_failed_trial = self.runs.solid < top && self.pace.work >= GLANCE_WORK;
        }
        let (end, lone) = self.reach(wanted, top)?;
        let for_lone = (lone.len() * 8 * self.rule.ranges.len()) as f64 * SECONDS_A_LOOK;
        let (is_in_steps, bid) = self.choose(end, for_lone)?;
        Ok(LinePlan { end, lone, is_in_steps, bid })
    }

    /// Whether the heaps below `end` are best valued in steps, and the bid for that and for so many seconds more.
    fn choose(&self, end: i64, for_lone: f64) -> Attempt<(bool, Bid)> {
        let bid = |seconds: f64, is_unrivalled: bool| match seconds + for_lone {
            seconds if is_unrivalled && seconds <= SECONDS_ALONE => Bid::Sole,
            seconds => Bid::Sure(seconds),
        };
        if end <= self.runs.solid.max(self.filled()) {
            return Ok((end > self.runs.solid, bid(0.0, true)));
        }
        let by_runs = (self.pace.growth() < HOPELESS_GROWTH).then(|| self.pace.cost(end).seconds);
        let in_steps = steps::estimate(&self.rule, self.goal, end).map(|mut estimate| {
            estimate.cost.bytes += if for_lone > 0.0 { ValueRuns::BYTES_A_RUN * end as f64 } else { 0.0 };
            self.budget.admit(text!("work-a-table"), estimate.cost).map(|()| estimate)
        });
        match (in_steps, by_runs) {
            (Some(Ok(steps)), _) if by_runs.is_none_or(|seconds| steps.cost.seconds < seconds) => {
                Ok((true, bid(steps.cost.seconds, steps.moves_a_range > MANY_MOVES)))
            }
            (_, Some(seconds)) if seconds <= SECONDS_ALONE => Ok((false, bid(seconds, true))),
            (_, Some(_)) => Ok((false, Bid::LongShot)),
            (Some(Err(refusal)), _) => Err(refusal.into()),
            _ => Err(Setback::NotCovered),
        }
    }

    /// Follows play down from the wanted heaps while it reaches few. Returns the end of the rest, and those few.
    fn reach(&self, wanted: Vec<HeapSpan>, top: i64) -> Attempt<(i64, Vec<i64>)> {
        const MOST_LONE: i64 = 1 << 16;
        let (held, most) =
            (self.runs.solid.max(self.filled()), wanted.len() as i64 + MOST_LONE.min(top / 4096));
        if most > top / WORTH_SKIPPING {
            return Ok((top, Vec::new()));
        }
        let mut pending = BinaryHeap::from_iter(wanted.into_iter().map(|span| (span.end, span.start)));
        let (mut lone, mut bounds, mut meter, mut end) =
            (Vec::new(), Vec::new(), Meter::new(&self.budget), 0);
        while let Some((own_end, start)) = pending.pop() {
            let new = HeapSpan::new(start, lone.last().map_or(own_end, |&least| own_end.min(least)));
            if new.count() > 0 && (new.start < held || lone.len() as i64 + new.count() > most) {
                end = new.end;
                break;
            }
            for heap in (new.start..new.end).rev() {
                self.rule.bounds(HeapSpan::of_heap(heap), &mut bounds).ok_or(Setback::NotCovered)?;
                let options = bounds.iter().map(|range| range.outer).filter(|span| span.count() > 0);
                pending.extend(options.map(|span| (span.end, span.start)));
                lone.push(heap);
                meter.tick(16 * bounds.len())?;
            }
        }
        Ok(if end <= top / WORTH_SKIPPING { (end, lone) } else { (top, Vec::new()) })
    }

    /// If it is stopped, it may be called again.
    fn follow(&mut self, plan: &LinePlan) -> Attempt<()> {
        if plan.is_in_steps {
            let table = match &mut self.table {
                Some(table) => table,
                none => none.insert(StepTable::new(&self.rule, self.goal, WindowWay::Counted, &self.budget)?),
            };
            table.extend(&self.rule, plan.end, &self.budget)?;
        } else {
            self.find_runs(plan.end, None)?;
        }
        if plan.lone.is_empty() {
            return Ok(());
        }
        self.copy_to_runs(plan.end)?;
        let (mut judge, mut meter) = (BlockJudge::new(&self.rule, self.goal), Meter::new(&self.budget));
        let solid = self.runs.solid;
        for heap in plan.lone.iter().rev().filter(|&&heap| heap >= solid).copied().map(HeapSpan::of_heap) {
            let value = judge.value(heap, &self.runs).ok_or(Setback::NotCovered)?;
            self.runs.push(heap, value)?;
            meter.tick(4 * std::mem::take(&mut judge.work) as usize)?;
        }
        Ok(())
    }

    /// Gives the runs the table's heaps below `end`, in place of any lone ones.
    fn copy_to_runs(&mut self, end: i64) -> Attempt<()> {
        self.runs.keep_solid();
        let (Some(table), mut meter) = (&self.table, Meter::new(&self.budget)) else { return Ok(()) };
        for heap in self.runs.solid..end.min(table.filled) {
            self.runs.push(HeapSpan::of_heap(heap), table.values.get(heap as usize))?;
            meter.tick(1)?;
        }
        Ok(())
    }

    /// Values the heaps below `end` in blocks, which grow while they succeed. A trial stops at so much work, or as soon
    /// as runs look short. Otherwise the work is refused once it looks hopeless.
    fn find_runs(&mut self, end: i64, trial: Option<u64>) -> Attempt<()> {
        /// Early work says too little about the growth to refuse on.
        const FAIR_WORK: u64 = 1 << 25;
        let Self { rule, goal, runs, pace, budget, .. } = self;
        let (mut judge, mut meter) = (BlockJudge::new(rule, *goal), Meter::new(budget));
        let (mut length, mut has_succeeded, mut last_value) = (1, false, None);
        runs.keep_solid();
        while runs.solid < end && trial.is_none_or(|most| pace.work < most) {
            let block = HeapSpan::new(runs.solid, runs.solid + length.min(end - runs.solid));
            let value = judge.value(block, runs);
            value.map(|value| runs.push(block, value)).transpose()?;
            length = match value {
                None if block.count() == 1 => return Err(Setback::NotCovered),
                None => block.count() / 2,
                // A run is often about as long as the last one with its value.
                Some(new) if value != last_value => {
                    runs.earlier_length(new).map_or(1, |length| (length - 1).max(1))
                }
                Some(_) => block.count() << u8::from(has_succeeded),
            };
            (has_succeeded, last_value) = (value.is_some() && value == last_value, value.or(last_value));
            let work = std::mem::take(&mut judge.work);
            meter.tick(4 * work as usize)?;
            match (pace.add(work, runs.solid), trial) {
                (true, Some(_)) if pace.work >= GLANCE_WORK && pace.growth() >= HOPELESS_GROWTH => break,
                (true, None) if pace.work >= FAIR_WORK => {
                    budget.admit(text!("work-a-table"), pace.cost(end))?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// For a heap that has its value: the greatest options that have this one, up to `most` from each range.
    fn options_with(
        &mut self,
        value: u32,
        heap: i64,
        most: usize,
        mut visit: impl FnMut(i64),
    ) -> Attempt<()> {
        /// Searching the table so many times over costs about as much as copying it to runs, which need no search.
        const SEARCHES_A_COPY: i64 = 256;
        let filled = self.filled();
        let is_copy_due =
            self.searched > SEARCHES_A_COPY * filled && self.runs.solid < filled && heap < filled;
        if is_copy_due
            && self.budget.has_room_for(2.0 * ValueRuns::BYTES_A_RUN * filled as f64)
            && !self.runs.has_gaps()
        {
            self.copy_to_runs(filled)?;
        }
        let (mut bounds, mut meter) = (Vec::new(), Meter::new(&self.budget));
        self.rule.bounds(HeapSpan::of_heap(heap), &mut bounds).ok_or(Setback::NotCovered)?;
        let table = self.table.as_ref().filter(|_| (self.runs.solid..filled).contains(&heap));
        for mut span in bounds.iter().map(|range| range.outer) {
            self.searched += table.map_or(0, |_| span.count());
            for _ in 0..most {
                let found = table
                    .map_or_else(|| self.runs.last_with(value, span), |table| table.last_with(value, span));
                let Some(option) = found else { break };
                visit(option);
                span.end = option;
                meter.tick(64)?;
            }
        }
        Ok(self.budget.check()?)
    }
}
