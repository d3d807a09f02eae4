//! Reading a finished table a run of openings at a time, so that finding a cell is paid for once a run.

use super::{Filled, Grade, TableJob};
use crate::budget::{Budget, Cost, Meter};
use crate::error::Result;
use crate::game::Positions;
use crate::methods::sequence::Sequence;
use crate::proof::Periodic;
use crate::text;

/// Positions that follow each other in their order, and differ only in the last heap.
#[derive(Default)]
pub struct OpeningRun {
    /// The place of the first in that order.
    pub index: usize,
    pub first: Vec<i64>,
    pub length: usize,
}

impl OpeningRun {
    /// So many grades stay in the nearest cache.
    pub const LONGEST: usize = 1024;

    /// The empty run from which to [`advance`](Self::advance).
    pub fn before(positions: Positions) -> Self {
        Self { index: 0, first: vec![positions.min; positions.heaps], length: 0 }
    }

    /// False if this was the last.
    pub fn advance(&mut self, Positions { min, max, sorted, .. }: Positions, longest: usize) -> bool {
        self.index += self.length;
        let Some((last, others)) = self.first.split_last_mut() else {
            self.length = 1;
            return self.index == 0;
        };
        *last += self.length as i64;
        if *last > max {
            let Some(raised) = others.iter().rposition(|&heap| heap < max) else { return false };
            others[raised] += 1;
            *last = if sorted { others[raised] } else { min };
            others[raised + 1..].fill(*last);
        }
        self.length = (max - *last + 1).min(longest as i64) as usize;
        true
    }

    /// Visits each position, with its offset in the run.
    #[inline]
    pub fn each<E>(&self, mut visit: impl FnMut(usize, &[i64]) -> Result<(), E>) -> Result<(), E> {
        let mut heaps = self.first.clone();
        for offset in 0..self.length {
            visit(offset, &heaps)?;
            if let Some(last) = heaps.last_mut() {
                *last += 1;
            }
        }
        Ok(())
    }
}

impl Filled {
    /// The Grundy value, or else 0 just for a loss. `index` is the position's place in the order of the job's positions.
    #[inline]
    pub fn cell(&self, index: usize, heaps: &[i64]) -> u32 {
        match self {
            Self::Layer(grid, layer) => {
                grid.value_in_layer(heaps, *layer).expect("a job's table holds its positions")
            }
            Self::Sequence(sequence) => sequence.value(heaps[0] as usize) as u32,
            Self::Listed(values) => values.get(index),
            Self::Merits(merits) => cell_of(merits.grade(index, heaps)),
            Self::Counted(_) => unreachable!("a count has no rows"),
        }
    }

    /// Appends the [cell](Self::cell) of each position of a run.
    pub fn read_cells(&self, run: &OpeningRun, cells: &mut Vec<u32>) {
        match self {
            Self::Layer(grid, layer) => grid.read_cells(&run.first, run.length, *layer, cells),
            Self::Sequence(sequence) => read_sequence(sequence, run.first[0] as usize, run.length, cells),
            Self::Listed(values) => values.read(run.index, 1, run.length, cells),
            Self::Merits(merits) => {
                let mut grades = Vec::new();
                merits.read_grades(run, &mut grades);
                cells.extend(grades.into_iter().map(cell_of));
            }
            Self::Counted(_) => unreachable!("a count has no rows"),
        }
    }

    /// How often each value occurs among the openings of the job.
    pub fn frequencies(&self, job: &TableJob, budget: &Budget) -> Result<Vec<i64>> {
        if let Some(counts) = self.frequencies_in_sequence(job.positions).filter(|_| !job.is_selective) {
            return Ok(counts);
        }
        if job.is_selective {
            budget.admit(text!("work-counting-losses"), Cost { bytes: 0.0, ..job.listing_cost() })?;
        }
        let (mut counts, mut account, mut selection) = (vec![0], budget.account(), job.selection(budget));
        let (mut run, mut cells, mut meter) =
            (OpeningRun::before(job.positions), Vec::new(), Meter::new(budget));
        while run.advance(job.positions, OpeningRun::LONGEST) {
            cells.clear();
            self.read_cells(&run, &mut cells);
            run.each(|offset, heaps| -> Result<()> {
                if selection.includes(heaps)? {
                    let value = cells[offset] as usize;
                    while counts.len() <= value {
                        account.push(&mut counts, 0)?;
                    }
                    counts[value] += 1;
                }
                Ok(())
            })?;
            meter.tick(run.length)?;
        }
        Ok(counts)
    }

    /// The proved period that it rests on.
    pub fn period(&self) -> Option<&Periodic> {
        if let Self::Sequence(sequence) = self { sequence.proof.as_ref() } else { None }
    }

    /// `None` where the positions must be visited.
    pub fn frequencies_in_sequence(&self, Positions { min, max, .. }: Positions) -> Option<Vec<i64>> {
        let Self::Sequence(sequence) = self else { return None };
        let mut counts = sequence.frequencies(max as usize)?;
        if min > 0 {
            let below = sequence.frequencies(min as usize - 1)?;
            counts.iter_mut().zip(below).for_each(|(count, below)| *count -= below);
        }
        Some(counts)
    }
}

fn cell_of(grade: Option<Grade>) -> u32 {
    grade.is_none_or(|grade| !grade.fate.is_loss()).into()
}

fn read_sequence(sequence: &Sequence, first: usize, length: usize, cells: &mut Vec<u32>) {
    let (start, end) = (cells.len(), cells.len() + length);
    let held = sequence.values.len().saturating_sub(first).min(length);
    sequence.values.read(first, 1, held, cells);
    let Some(period) = sequence.proof.as_ref().map(|proof| proof.period()) else { return };
    // A value from the proof takes a division, so only one period is asked of it, and the rest is copied.
    let cycle = period.preperiod.saturating_sub(first).min(length);
    let asked = held..(cycle + period.period).min(length);
    cells.extend(asked.map(|offset| sequence.value(first + offset) as u32));
    while cells.len() < end {
        let copy = cells.len();
        let periods = (copy - start - cycle) / period.period;
        let source = copy - periods * period.period;
        cells.extend_from_within(source..source + (copy - source).min(end - copy));
        cells[copy..].iter_mut().for_each(|cell| *cell += periods as u32 * period.saltus);
    }
}
