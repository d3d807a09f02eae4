//! Exact values to test a guess against: a table for each case of a sweep and each number of heaps.

mod compare;
mod gaps;
mod predictor;
mod range;
mod sizing;
mod table;
mod thesis;

use std::collections::VecDeque;

pub use self::compare::{Comparison, Mismatch, Spot};
pub use self::predictor::{OpeningFormula, Prediction, Predictor};
pub use self::sizing::{TableAllowance, TableSize};
pub use self::table::{ExactTable, each_opening, outcome_value};
pub use self::thesis::{ThesisRun, WrittenThesis};
use super::quantity::Quantity;
use super::sweep::{ParameterSweep, SweptCase};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
pub use crate::eval::is_overflow;
use crate::text;

pub struct ExactTables<'a> {
    pub sweep: &'a ParameterSweep,
    pub of: Quantity,
    /// At least one: by number of heaps, then by case. A case whose game fails or never ends is left out.
    pub all: Vec<ExactTable<'a>>,
    /// Games that have values, but of which not even a small table could be made.
    out_of_reach: Vec<TableKey<'a>>,
}

impl<'a> ExactTables<'a> {
    /// The number of heaps, unless it varies.
    pub fn heaps(&self) -> Option<usize> {
        Some(self.all[0].heaps).filter(|&heaps| self.all.iter().all(|table| table.heaps == heaps))
    }

    /// Tables for a part of a pattern to be fitted to. `values` gives one for each size of the first heap, or
    /// leaves a table out, but not the first.
    pub fn on_first_heap(
        &self,
        of: Quantity,
        values: impl Fn(&ExactTable) -> Option<Vec<Option<i64>>>,
    ) -> Self {
        let all = self.all.iter().filter_map(|table| Some(table.on_first_heap(of, values(table)?))).collect();
        Self { sweep: self.sweep, of, all, out_of_reach: Vec::new() }
    }
}

/// Which table of a set is meant.
#[derive(Clone, Copy)]
pub struct TableKey<'a> {
    pub case: &'a SweptCase,
    pub heaps: usize,
}

/// A set of tables in the making. Work that is stopped goes on from the table that it was at.
pub struct TableQueue<'a> {
    made: ExactTables<'a>,
    waiting: VecDeque<TableKey<'a>>,
    total: usize,
    /// Of each table.
    size: TableSize,
    /// Why the first table that is left out failed.
    refusal: Option<Error>,
}

impl<'a> TableQueue<'a> {
    /// An allowance is for all the tables together.
    pub fn new(sweep: &'a ParameterSweep, counts: &[usize], of: Quantity, size: TableSize) -> Self {
        let keys = |&heaps| sweep.cases.iter().map(move |case| TableKey { case, heaps });
        let waiting: VecDeque<_> = counts.iter().flat_map(keys).collect();
        let made = ExactTables { sweep, of, all: Vec::new(), out_of_reach: Vec::new() };
        Self { made, total: waiting.len(), size: size.shared_among(waiting.len()), waiting, refusal: None }
    }

    /// Makes the tables that are still missing, and hands over all of them. It fails if none has a value.
    pub fn finish(&mut self, budget: &Budget) -> Result<ExactTables<'a>> {
        while let Some(&key) = self.waiting.front() {
            match self.size.table(key, self.made.of, budget) {
                Ok(table) => self.made.all.push(table),
                Err(error) => self.leave_out(key, error)?,
            }
            self.waiting.pop_front();
            budget.report("tables", (self.total - self.waiting.len()) as u64, Some(self.total as u64));
        }
        if let Some(refusal) = self.refusal.take().filter(|_| self.made.all.is_empty()) {
            return Err(refusal);
        }
        if let Some(max) = self.made.all.iter().map(|table| table.max).max()
            && self.made.all.iter().all(ExactTable::is_blank)
        {
            return Err(Error::out_of_reach(text!("check-nothing-to-compare", max)));
        }
        let (all, out_of_reach) =
            (std::mem::take(&mut self.made.all), std::mem::take(&mut self.made.out_of_reach));
        Ok(ExactTables { all, out_of_reach, ..self.made })
    }

    /// Returns the error if the set cannot do without this table.
    fn leave_out(&mut self, key: TableKey<'a>, error: Error) -> Result<()> {
        if is_overflow(&error) || error.is_too_large() && matches!(self.size, TableSize::Within(_)) {
            self.made.out_of_reach.push(key);
        } else if error.kind() != ErrorKind::RuleFailed {
            return Err(error);
        }
        self.refusal.get_or_insert(error);
        Ok(())
    }
}
