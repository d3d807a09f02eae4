//! A finished table of openings, and the ways to read it.

use std::sync::Arc;

use dashu_int::IBig;

use super::sum::SumSheet;
use crate::budget::{Budget, Cost, Meter};
use crate::error::{Error, Result};
use crate::game::{Positions, Selection};
use crate::methods::answer::Method;
use crate::methods::offer::{Filled, Grade, MeritTable, OpeningRun};
use crate::rules::Rule;
use crate::support::lanes::bits;
use crate::{Text, text};

pub struct Sheet {
    pub(super) layout: SheetLayout,
    pub(super) positions: Positions,
    /// The rule, if it leaves some openings out.
    pub(super) assuming: Option<Arc<Rule>>,
    pub method: Method,
    /// What gave it, in words for people.
    pub kernel: Text,
}

pub enum SheetLayout {
    Whole(Filled),
    Sum(SumSheet),
}

/// An error of the table's, or `None` where a visitor has failed and keeps its own.
type LossWalkEnd = Option<Error>;

impl Sheet {
    /// For openings that were solved one by one.
    pub fn of_grades(grades: Box<dyn MeritTable>, rule: &Rule, positions: Positions, method: Method) -> Self {
        let assuming = (!rule.form.assumptions.is_empty()).then(|| Arc::new(rule.clone()));
        let (layout, kernel) = (SheetLayout::Whole(Filled::Merits(grades)), text!("kernel-each-opening"));
        Self { layout, positions, assuming, method, kernel }
    }

    /// The openings that it is about. Its other cells mean nothing.
    pub fn selection(&self, budget: &Budget) -> Selection {
        self.assuming.as_ref().map(|rule| Selection::new(rule, budget)).unwrap_or_default()
    }

    /// For any goal. `None` if it is not decided.
    #[inline]
    pub fn grade(&self, index: usize, heaps: &[i64], scratch: &mut Vec<i64>) -> Option<Grade> {
        match &self.layout {
            SheetLayout::Whole(Filled::Merits(merits)) => merits.grade(index, heaps),
            _ => Some(Grade::of_cell(self.cell(index, heaps, scratch))),
        }
    }

    /// The Grundy value, or else 0 just for a loss. `index` is the position's place in the order of the positions.
    #[inline]
    pub fn cell(&self, index: usize, heaps: &[i64], scratch: &mut Vec<i64>) -> u32 {
        match &self.layout {
            SheetLayout::Whole(filled) => filled.cell(index, heaps),
            SheetLayout::Sum(sum) => sum.cell(heaps, scratch),
        }
    }

    /// True if a grade says more than a cell does.
    pub fn has_merits(&self) -> bool {
        matches!(self.layout, SheetLayout::Whole(Filled::Merits(_)))
    }

    /// Appends the [cell](Self::cell) of each position of a run.
    pub fn read_cells(&self, run: &OpeningRun, scratch: &mut OpeningRun, cells: &mut Vec<u32>) {
        match &self.layout {
            SheetLayout::Whole(filled) => filled.read_cells(run, cells),
            SheetLayout::Sum(sum) => sum.read_cells(run, scratch, cells),
        }
    }

    /// Appends the [grade](Self::grade) of each position of a run.
    pub fn read_grades(&self, run: &OpeningRun, scratch: &mut OpeningRun, grades: &mut Vec<Option<Grade>>) {
        if let SheetLayout::Whole(Filled::Merits(merits)) = &self.layout {
            return merits.read_grades(run, grades);
        }
        let mut cells = Vec::new();
        self.read_cells(run, scratch, &mut cells);
        grades.extend(cells.into_iter().map(|cell| Some(Grade::of_cell(cell))));
    }

    /// About how many positions [`each_loss`](Self::each_loss) visits.
    pub fn visits_for_losses(&self) -> f64 {
        match &self.layout {
            SheetLayout::Whole(Filled::Layer(grid, _)) if grid.lists_losses() => 0.0,
            SheetLayout::Sum(sum) if sum.last_table(self.positions).is_some() => {
                Positions { heaps: self.positions.heaps - 1, ..self.positions }.count()
            }
            _ => self.positions.count(),
        }
    }

    pub fn each_loss<E: From<Error>>(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(&[i64]) -> Result<(), E>,
    ) -> Result<(), E> {
        // The walk is large, so one copy of it serves every visitor.
        let mut visited = Ok(());
        let walked = self.walk_losses(budget, &mut |heaps| {
            visit(heaps).map_err(|failure| {
                visited = Err(failure);
                None
            })
        });
        if let Err(Some(error)) = walked { Err(error.into()) } else { visited }
    }

    fn walk_losses(
        &self,
        budget: &Budget,
        visit: &mut dyn FnMut(&[i64]) -> Result<(), LossWalkEnd>,
    ) -> Result<(), LossWalkEnd> {
        let (positions, mut meter) = (self.positions, Meter::new(budget));
        let mut selection = self.selection(budget);
        let mut visit_if = |is_within: bool, heaps: &[i64]| {
            meter.tick(heaps.len())?;
            if is_within && selection.includes(heaps)? { visit(heaps) } else { Ok(()) }
        };
        match &self.layout {
            SheetLayout::Whole(Filled::Layer(grid, layer)) if grid.lists_losses() => {
                grid.each_loss(*layer, |heaps| visit_if(positions.admits(heaps), heaps))
            }
            SheetLayout::Sum(sum)
                if let Some(last) = sum.last_table(positions).filter(|_| positions.heaps > 1) =>
            {
                sum.each_loss(last, positions, budget, |heaps| visit_if(true, heaps))
            }
            _ => {
                let (mut heaps, last) = (Vec::new(), positions.heaps - 1);
                self.each_run(budget, |run, cells| {
                    heaps.clone_from(&run.first);
                    each_zero(cells, |offset| {
                        heaps[last] = run.first[last] + offset as i64;
                        visit_if(true, &heaps)
                    })
                })
            }
        }
    }

    fn each_run<E: From<Error>>(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(&OpeningRun, &[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut run, mut scratch) = (OpeningRun::before(self.positions), OpeningRun::default());
        let (mut cells, mut meter) = (Vec::new(), Meter::new(budget));
        while run.advance(self.positions, OpeningRun::LONGEST) {
            cells.clear();
            self.read_cells(&run, &mut scratch, &mut cells);
            visit(&run, &cells)?;
            meter.tick(run.length + run.first.len())?;
        }
        Ok(())
    }

    /// The tables of its parts, if it is a sum.
    pub fn as_sum(&self) -> Option<&SumSheet> {
        if let SheetLayout::Sum(sum) = &self.layout { Some(sum) } else { None }
    }

    pub fn count_losses(&self, budget: &Budget) -> Result<IBig> {
        const SECONDS_A_VISIT: f64 = 1e-8;
        if let Some(count) = self.quick_count(budget)? {
            return Ok(count);
        }
        let seconds = self.visits_for_losses() * SECONDS_A_VISIT;
        budget.admit(text!("work-counting-losses"), Cost { seconds, bytes: 0.0 })?;
        self.count_by_visits(budget).map(IBig::from)
    }

    fn count_by_visits(&self, budget: &Budget) -> Result<u64> {
        let mut count = 0;
        if self.assuming.is_none() && self.visits_for_losses() >= self.positions.count() {
            self.each_run::<Error>(budget, |_, cells| {
                count += u64::from(cells.iter().map(|&cell| u32::from(cell == 0)).sum::<u32>());
                Ok(())
            })?;
        } else {
            self.each_loss::<Error>(budget, |_| {
                count += 1;
                Ok(())
            })?;
        }
        Ok(count)
    }

    /// `None` where the losses must be visited to be counted.
    fn quick_count(&self, budget: &Budget) -> Result<Option<IBig>> {
        match &self.layout {
            SheetLayout::Whole(Filled::Counted(count)) => Ok(Some(count.clone())),
            SheetLayout::Sum(sum) if self.assuming.is_none() || sum.is_selective() => {
                sum.count_losses(self.positions, budget)
            }
            _ if self.assuming.is_some() => Ok(None),
            SheetLayout::Whole(filled @ Filled::Sequence(_)) => {
                Ok(filled.frequencies_in_sequence(self.positions).map(|counts| counts[0].into()))
            }
            SheetLayout::Whole(Filled::Layer(grid, layer))
                if !self.positions.sorted && self.positions.min == 0 =>
            {
                Ok(grid.count_losses(*layer).map(IBig::from))
            }
            SheetLayout::Whole(Filled::Listed(values)) => {
                Ok(Some(values.count_zeros(0..self.positions.count().round() as usize).into()))
            }
            _ => Ok(None),
        }
    }
}

/// Gathering them in a mask first spares a branch on each cell.
#[inline]
fn each_zero<E>(cells: &[u32], mut visit: impl FnMut(usize) -> Result<(), E>) -> Result<(), E> {
    for (number, cells) in cells.chunks(64).enumerate() {
        if cells.iter().fold(false, |any, &cell| any | (cell == 0)) {
            let zeros = cells.iter().rfold(0, |zeros, &cell| zeros << 1 | u64::from(cell == 0));
            bits(zeros).try_for_each(|bit| visit(number * 64 + bit as usize))?;
        }
    }
    Ok(())
}
