//! The rows of a table, read from its sheets a run of openings at a time.

use super::Table;
use crate::budget::Meter;
use crate::error::Result;
use crate::game::Selection;
use crate::methods::offer::{Grade, OpeningRun};

/// One run of openings under every combination of varied values. Each buffer holds it slice after slice, so a
/// row's *place* is its slice's number times the run's length, plus its offset in the run.
pub struct RowBlock<'a> {
    table: &'a Table,
    pub run: OpeningRun,
    /// Empty where there are grades.
    pub cells: Vec<u32>,
    /// Empty where cells say all.
    grades: Vec<Option<Grade>>,
    /// With the other player to move, where classes are wanted.
    pub other_grades: Vec<Option<Grade>>,
    /// Empty where the rule assumes nothing.
    included: Vec<bool>,
    selections: Vec<Selection>,
    has_merits: bool,
    scratch: OpeningRun,
    meter: Meter,
}

impl<'a> RowBlock<'a> {
    /// The empty block from which to [`advance`](Self::advance).
    pub fn before(table: &'a Table) -> Self {
        let sheets = || table.slices.iter().map(|slice| &slice.sheet);
        Self {
            table,
            run: OpeningRun::before(table.positions),
            cells: Vec::new(),
            grades: Vec::new(),
            other_grades: Vec::new(),
            included: Vec::new(),
            selections: sheets().map(|sheet| sheet.selection(&table.budget)).collect(),
            has_merits: sheets().any(|sheet| sheet.has_merits()),
            scratch: OpeningRun::default(),
            meter: Meter::new(&table.budget),
        }
    }

    /// False if this was the last.
    pub fn advance(&mut self) -> Result<bool> {
        const MOST_ROWS: usize = 1 << 14;
        let Self { table, run, cells, grades, other_grades, included, scratch, .. } = self;
        if !run.advance(table.positions, (MOST_ROWS / table.slices.len()).clamp(1, OpeningRun::LONGEST)) {
            return Ok(false);
        }
        if self.meter.tick(table.slices.len() * (run.length + run.first.len()))? {
            let total = table.positions.count().round() as u64;
            table.budget.report("positions listed", run.index as u64, Some(total));
        }
        cells.clear();
        grades.clear();
        other_grades.clear();
        included.clear();
        for (slice, selection) in table.slices.iter().zip(&mut self.selections) {
            if self.has_merits {
                slice.sheet.read_grades(run, scratch, grades);
            } else {
                slice.sheet.read_cells(run, scratch, cells);
            }
            if let Some(other) = &slice.other_first {
                other.read_grades(run, scratch, other_grades);
            }
            if table.is_selective() {
                run.each(|_, heaps| selection.includes(heaps).map(|holds| included.push(holds)))?;
            }
        }
        Ok(true)
    }

    /// True if the cells are the rows, in order and with nothing left out.
    pub fn is_plain(&self) -> bool {
        self.cells.len() == self.run.length && self.included.is_empty()
    }

    #[inline]
    pub fn includes(&self, place: usize) -> bool {
        self.included.get(place).is_none_or(|&holds| holds)
    }

    /// `None` if it is not decided.
    #[inline]
    pub fn grade(&self, place: usize) -> Option<Grade> {
        if self.has_merits { self.grades[place] } else { Some(Grade::of_cell(self.cells[place])) }
    }
}
