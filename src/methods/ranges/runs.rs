//! Values held as runs of equal ones.

use super::ends::HeapSpan;
use crate::budget::{Account, Budget};
use crate::error::Result;

#[derive(Clone, Copy)]
pub struct ValueRun {
    pub heaps: HeapSpan,
    pub value: u32,
    /// The losses in earlier runs.
    lost_before: i64,
}

/// Every heap below `solid` has a value, and perhaps some larger ones.
pub struct ValueRuns {
    runs: Vec<ValueRun>,
    /// For each value, the indexes of its runs.
    by_value: Vec<Vec<usize>>,
    pub solid: i64,
    account: Account,
}

impl ValueRun {
    fn lost_below(self, heap: i64) -> i64 {
        let own = HeapSpan::new(self.heaps.start, self.heaps.end.min(heap));
        self.lost_before + if self.value == 0 { own.count() } else { 0 }
    }
}

impl ValueRuns {
    pub const BYTES_A_RUN: f64 = 64.0;

    pub fn new(budget: &Budget) -> Self {
        Self { runs: Vec::new(), by_value: Vec::new(), solid: 0, account: budget.account() }
    }

    /// The heaps lie above all that are held.
    pub fn push(&mut self, heaps: HeapSpan, value: u32) -> Result<()> {
        match self.runs.last_mut() {
            Some(last) if last.value == value && last.heaps.end == heaps.start => last.heaps.end = heaps.end,
            last => {
                let lost_before = last.map_or(0, |last| last.lost_below(heaps.start));
                while self.by_value.len() <= value as usize {
                    self.account.push(&mut self.by_value, Vec::new())?;
                }
                self.account.make_room(&mut self.runs, 1)?;
                let own = &mut self.by_value[value as usize];
                // Most values have few runs, which the account's own steps of growth would dwarf.
                if own.len() == own.capacity() {
                    self.account.charge((own.len().max(4) * size_of::<usize>()) as u64)?;
                }
                own.push(self.runs.len());
                self.runs.push(ValueRun { heaps, value, lost_before });
            }
        }
        if heaps.start == self.solid {
            self.solid = heaps.end;
        }
        Ok(())
    }

    pub fn has_gaps(&self) -> bool {
        self.runs.last().is_some_and(|run| run.heaps.end > self.solid)
    }

    /// Forgets the heaps beyond the first gap.
    pub fn keep_solid(&mut self) {
        while let Some(run) = self.runs.pop_if(|run| run.heaps.start >= self.solid) {
            self.by_value[run.value as usize].pop();
        }
    }

    /// The runs that meet the span.
    pub fn within(&self, span: HeapSpan) -> &[ValueRun] {
        if span.count() == 0 {
            return &[];
        }
        let later = &self.runs[self.runs.partition_point(|run| run.heaps.end <= span.start)..];
        &later[..later.partition_point(|run| run.heaps.start < span.end)]
    }

    /// The value that all of the span has, if it is held and has just one.
    pub fn value_of_all(&self, span: HeapSpan) -> Option<u32> {
        let run = self.runs.get(self.runs.partition_point(|run| run.heaps.end < span.end))?;
        (run.heaps.start <= span.start).then_some(run.value)
    }

    /// The greatest heap of the span that has this value.
    pub fn last_with(&self, value: u32, span: HeapSpan) -> Option<i64> {
        let own = self.by_value.get(value as usize).filter(|_| span.count() > 0)?;
        let before = own.partition_point(|&run| self.runs[run].heaps.start < span.end);
        let last = self.runs[own[before.checked_sub(1)?]].heaps.end.min(span.end) - 1;
        (last >= span.start).then_some(last)
    }

    pub fn losses_in(&self, span: HeapSpan) -> i64 {
        let runs = self.within(span);
        runs.first()
            .zip(runs.last())
            .map_or(0, |(first, last)| last.lost_below(span.end) - first.lost_below(span.start))
    }

    /// The length of the last run but one with this value.
    pub fn earlier_length(&self, value: u32) -> Option<i64> {
        let run = self.by_value[value as usize].iter().nth_back(1)?;
        Some(self.runs[*run].heaps.count())
    }
}
