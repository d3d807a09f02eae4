//! The table of a sum, held as the much smaller tables of its parts.

use std::collections::BTreeMap;
use std::convert::Infallible;

use dashu_int::IBig;

use crate::budget::{Budget, Meter};
use crate::convention::{Frequencies, Headcount, Modulus, Outcome, SumOfParts};
use crate::error::{Error, Result};
use crate::game::Positions;
use crate::methods::offer::{Filled, OpeningRun, TableJob};

pub struct SumSheet {
    /// The Grundy values of each different part, over all its positions.
    pub tables: Vec<(Filled, TableJob)>,
    /// For each part: its table, and the indexes of its heaps.
    pub parts: Vec<(usize, Vec<usize>)>,
}

impl SumSheet {
    /// Parts with a heap past the end of `heaps` are left out.
    #[inline]
    pub fn cell(&self, heaps: &[i64], own: &mut Vec<i64>) -> u32 {
        let within =
            self.parts.iter().filter(|(_, indexes)| indexes.last().is_none_or(|&last| last < heaps.len()));
        within.fold(0, |sum, (table, indexes)| {
            let (filled, job) = &self.tables[*table];
            own.clear();
            own.extend(indexes.iter().map(|&index| heaps[index]));
            sum ^ filled.cell(job.positions.index_of(own), own)
        })
    }

    /// Appends the cells of a run. Only one part changes along it, and `own` is room for that part's run.
    pub fn read_cells(&self, run: &OpeningRun, own: &mut OpeningRun, cells: &mut Vec<u32>) {
        let last = run.first.len() - 1;
        let Some((table, indexes)) = self.parts.iter().find(|(_, indexes)| indexes.last() == Some(&last))
        else {
            let Ok(()) = run.each(|_, heaps| {
                cells.push(self.cell(heaps, &mut own.first));
                Ok::<(), Infallible>(())
            });
            return;
        };
        let ((filled, job), earlier) = (&self.tables[*table], cells.len());
        let others = self.cell(&run.first[..last], &mut own.first);
        own.first.clear();
        own.first.extend(indexes.iter().map(|&index| run.first[index]));
        (own.index, own.length) = (job.positions.index_of(&own.first), run.length);
        filled.read_cells(own, cells);
        cells[earlier..].iter_mut().for_each(|cell| *cell ^= others);
    }

    /// True if the parts' own tables leave out all that the rule does.
    pub fn is_selective(&self) -> bool {
        self.tables.iter().all(|(_, job)| job.is_selective)
    }

    /// `None` where the positions must be visited: if they are sorted, and the parts are not all one kind of heap.
    pub fn count_losses(&self, positions: Positions, budget: &Budget) -> Result<Option<IBig>> {
        let are_alike = self.tables.len() == 1 && self.parts.len() == positions.heaps;
        if positions.sorted && !are_alike {
            return Ok(None);
        }
        let (mut account, mut parts) = (budget.account(), Vec::new());
        for (table, (filled, job)) in self.tables.iter().enumerate() {
            let counts = filled.frequencies(job, budget)?;
            account.charge((counts.len() * size_of::<Headcount>()) as u64)?;
            let copies = self.parts.iter().filter(|part| part.0 == table).count() as u64;
            parts.push((
                Frequencies::listed(counts.into_iter().map(Headcount::of).collect()),
                copies..=copies,
            ));
        }
        let sum = SumOfParts { parts, sorted: positions.sorted };
        Ok(Some(sum.count(Outcome::Loss, &Modulus::default(), budget)?.count))
    }

    /// The table of the last heap, if that is a part by itself.
    pub fn last_table(&self, positions: Positions) -> Option<usize> {
        self.parts.iter().find(|(_, indexes)| *indexes == [positions.heaps - 1]).map(|&(table, _)| table)
    }

    /// Visits the losses alone: the other heaps fix the value that the last must have.
    pub fn each_loss<E: From<Error>>(
        &self,
        last_table: usize,
        positions: Positions,
        budget: &Budget,
        mut visit: impl FnMut(&[i64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut sizes_by_value: BTreeMap<u32, Vec<i64>> = BTreeMap::new();
        let mut account = budget.account();
        for (index, size) in (positions.min..=positions.max).enumerate() {
            account.push(
                sizes_by_value.entry(self.tables[last_table].0.cell(index, &[size])).or_default(),
                size,
            )?;
        }
        let (mut heaps, mut own, mut meter) = (Vec::new(), Vec::new(), Meter::new(budget));
        Positions { heaps: positions.heaps - 1, ..positions }.each(|others| {
            meter.tick(others.len())?;
            let least = others.last().copied().filter(|_| positions.sorted).unwrap_or(0);
            let sizes = sizes_by_value.get(&self.cell(others, &mut own)).map_or(&[][..], Vec::as_slice);
            sizes[sizes.partition_point(|&size| size < least)..].iter().try_for_each(|size| {
                heaps.clear();
                heaps.extend(others.iter().chain([size]));
                visit(&heaps)
            })
        })
    }
}
