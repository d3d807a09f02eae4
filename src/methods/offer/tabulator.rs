//! A method as it fills tables and counts losses.

use std::sync::Arc;

use dashu_int::IBig;

use super::grades::ListedGrades;
use super::{Attempt, Bidder, Grade, MeritTable};
use crate::Text;
use crate::budget::{Budget, Cost, Meter};
use crate::count::CountJob;
use crate::error::Result;
use crate::eval::OpeningStates;
use crate::game::{Positions, Selection};
use crate::methods::answer::Method;
use crate::methods::sequence::Sequence;
use crate::methods::table::Grid;
use crate::rules::Rule;
use crate::support::values::Values;

/// One is kept for all the tables of one game that differ only in their starting memory.
pub trait Tabulator: Bidder<TableJob> {
    /// Follows a bid. If it is stopped, it may be called again.
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling>;
}

/// Counts openings with no table of them.
pub trait Counter: Bidder<CountJob> {
    fn count(&mut self, job: &CountJob) -> Attempt<Count>;
}

/// The openings of a whole game, or of one part of a sum.
///
/// A method may work out more than the job needs, such as smaller heaps. If the rule then fails, search decides.
pub struct TableJob {
    pub rule: Arc<Rule>,
    pub positions: Positions,
    /// The memory of every opening, unless that depends on the heaps.
    pub start: Option<Vec<i64>>,
    /// Only the number of losses is wanted.
    pub only_counts: bool,
    /// Discovery works from the moves alone, and so without the closed forms.
    pub uses_theory: bool,
    /// For a part of a sum: the number of heaps in the whole, and where each of the part's slots lies in it.
    pub within: Option<(usize, Vec<usize>)>,
    /// What the rule assumes can be tested on these heaps alone, and leaves some of them out.
    pub is_selective: bool,
}

pub struct Count {
    /// The number of openings, or the sum over them.
    pub value: IBig,
    pub method: Method,
    /// What gave it, in words for people.
    pub kernel: Text,
}

/// A finished [`TableJob`].
pub struct Filling {
    pub cells: Filled,
    pub method: Method,
    /// What gave it, in words for people.
    pub kernel: Text,
}

/// A value for each opening of a job. That of one which the rule leaves out means nothing.
pub enum Filled {
    /// A kernel's table, and the layer of the openings.
    Layer(Box<Grid>, usize),
    Sequence(Box<Sequence>),
    /// In the order of the positions.
    Listed(Values),
    /// For a goal beyond outcomes and Grundy values.
    Merits(Box<dyn MeritTable>),
    /// Only the number of losses, for a job that wants no more.
    Counted(IBig),
}

/// Makes the state of each opening of a job.
pub struct Opener<'a> {
    job: &'a TableJob,
    openings: OpeningStates,
    all_heaps: Vec<i64>,
    whole: Vec<i64>,
    state: Vec<i64>,
}

impl Opener<'_> {
    #[inline]
    pub fn state(&mut self, heaps: &[i64]) -> Result<&[i64]> {
        let Some((_, slots)) = &self.job.within else {
            self.openings.state(heaps, &mut self.state)?;
            return Ok(&self.state);
        };
        let first_heap = self.job.rule.form.memory.len();
        // Copies of the part stand beside it, since a memory may have no start on an empty heap.
        self.all_heaps.iter_mut().zip(heaps.iter().cycle()).for_each(|(heap, &size)| *heap = size);
        for (slot, &size) in slots[slots.len() - heaps.len()..].iter().zip(heaps) {
            self.all_heaps[slot - first_heap] = size;
        }
        self.openings.state(&self.all_heaps, &mut self.whole)?;
        self.state.clear();
        self.state.extend(slots.iter().map(|&slot| self.whole[slot]));
        Ok(&self.state)
    }
}

/// The openings of a job that the rule does not leave out.
pub struct JobSelection {
    selection: Selection,
    /// For a part of a sum: room for a whole opening of its copies.
    copies: Vec<i64>,
}

impl JobSelection {
    #[inline]
    pub fn includes(&mut self, heaps: &[i64]) -> Result<bool> {
        self.copies.iter_mut().zip(heaps.iter().cycle()).for_each(|(heap, &size)| *heap = size);
        self.selection.includes(if self.copies.is_empty() { heaps } else { &self.copies })
    }
}

impl TableJob {
    /// Seconds to add to a bid that lists positions. A quick kernel should go first even if it is a little
    /// slower, since it alone can count or list losses without visiting the rest.
    pub const KERNELS_LEAD: f64 = 0.01;

    pub fn opener(&self, budget: &Budget) -> Opener<'_> {
        Opener {
            job: self,
            openings: OpeningStates::new(&self.rule, budget),
            all_heaps: vec![0; self.within.as_ref().map_or(0, |(heaps, _)| *heaps)],
            whole: Vec::new(),
            state: Vec::new(),
        }
    }

    pub fn selection(&self, budget: &Budget) -> JobSelection {
        if !self.is_selective {
            return JobSelection { selection: Selection::default(), copies: Vec::new() };
        }
        let copies = vec![0; self.within.as_ref().map_or(0, |(heaps, _)| *heaps)];
        JobSelection { selection: Selection::new(&self.rule, budget), copies }
    }

    /// The cost of [`list`](Self::list), where each value is at hand.
    pub fn listing_cost(&self) -> Cost {
        const SECONDS_A_POSITION: f64 = 2e-7;
        let count = self.positions.count();
        Cost { seconds: count * SECONDS_A_POSITION * (1.0 + self.positions.heaps as f64 / 8.0), bytes: count }
    }

    /// Fills the table one opening at a time. Those that are left out are skipped.
    pub fn list(&self, budget: &Budget, mut cell: impl FnMut(&[i64]) -> Attempt<u32>) -> Attempt<Filled> {
        let mut values = Values::new(self.size(), budget)?;
        self.each_opening(budget, |index, heaps| Ok(values.set(index, cell(heaps)?)?))?;
        Ok(Filled::Listed(values))
    }

    /// As [`list`](Self::list), for merits. An opening with no grade is not decided.
    pub fn list_grades(
        &self,
        budget: &Budget,
        mut grade: impl FnMut(&[i64]) -> Attempt<Option<Grade>>,
    ) -> Attempt<Filled> {
        let mut grades = ListedGrades::new(self.size(), budget)?;
        self.each_opening(budget, |index, heaps| {
            Ok(grade(heaps)?.map_or(Ok(()), |grade| grades.set(index, grade))?)
        })?;
        Ok(Filled::Merits(Box::new(grades)))
    }

    fn size(&self) -> usize {
        self.positions.count().round() as usize
    }

    #[inline]
    fn each_opening(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(usize, &[i64]) -> Attempt<()>,
    ) -> Attempt<()> {
        let (mut selection, mut meter, mut index) = (self.selection(budget), Meter::new(budget), 0);
        self.positions.each(|heaps| {
            if selection.includes(heaps)? {
                visit(index, heaps)?;
            }
            index += 1;
            if meter.tick(8)? {
                budget.report("positions", index as u64, Some(self.size() as u64));
            }
            Ok(())
        })
    }
}
