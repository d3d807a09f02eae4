//! Fates, lengths and scores, as tables hold them.

use std::convert::Infallible;

use super::OpeningRun;
use crate::budget::Budget;
use crate::convention::{Fate, Value};
use crate::error::Result;
use crate::support::values::Values;

/// What a table says of one opening, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    pub fate: Fate,
    /// `None` in a draw, and unless the goal has lengths.
    pub length: Option<u32>,
    pub score: Option<i64>,
}

impl Grade {
    #[inline]
    pub fn of(value: impl Into<Value>) -> Self {
        let value = value.into();
        Self { fate: value.fate(), length: value.length(), score: value.score() }
    }

    /// From an outcome or a Grundy value, as a kernel holds it.
    #[inline]
    pub fn of_cell(cell: u32) -> Self {
        Self { fate: if cell == 0 { Fate::Loss } else { Fate::Win }, length: None, score: None }
    }
}

/// A finished table for a goal beyond wins and losses, in whatever layout suits its method.
pub trait MeritTable: Send + Sync {
    /// `index` is the position's place in the order of the job's positions. `None` if it is not decided.
    fn grade(&self, index: usize, heaps: &[i64]) -> Option<Grade>;

    /// Appends the grade of each position of a run.
    fn read_grades(&self, run: &OpeningRun, grades: &mut Vec<Option<Grade>>) {
        let Ok(()) = run.each(|offset, heaps| {
            grades.push(self.grade(run.index + offset, heaps));
            Ok::<(), Infallible>(())
        });
    }
}

/// Grades in the order of the positions. Each takes one byte while it is small.
pub struct ListedGrades {
    /// 0 if it is not decided, and otherwise the fate's place in [`FATES`], from 1.
    fates: Values,
    lengths: Option<Values>,
    /// The low and the high half of each score, whose sign is in its fate.
    scores: [Option<Values>; 2],
    budget: Budget,
}

const FATES: [Fate; 3] = [Fate::Loss, Fate::Draw, Fate::Win];

impl ListedGrades {
    /// None is decided yet.
    pub fn new(count: usize, budget: &Budget) -> Result<Self> {
        let fates = Values::new(count, budget)?;
        Ok(Self { fates, lengths: None, scores: [None, None], budget: budget.clone() })
    }

    /// All grades of one table are for one goal.
    pub fn set(&mut self, index: usize, Grade { fate, length, score }: Grade) -> Result<()> {
        let Self { fates, lengths, scores: [low, high], budget } = self;
        fates.set(index, fate as u32 + 1)?;
        let store = |column: &mut Option<Values>, value: Option<u32>| match (column, value) {
            (_, None) => Ok(()),
            (Some(values), Some(value)) => values.set(index, value),
            (column, Some(value)) => column.insert(Values::new(fates.len(), budget)?).set(index, value),
        };
        let lead = score.map(i64::unsigned_abs);
        store(lengths, length)?;
        store(low, lead.map(|lead| lead as u32))?;
        store(high, lead.map(|lead| (lead >> 32) as u32).filter(|&half| half > 0))
    }
}

impl MeritTable for ListedGrades {
    #[inline]
    fn grade(&self, index: usize, _: &[i64]) -> Option<Grade> {
        let fate = FATES[self.fates.get(index).checked_sub(1)? as usize];
        let read = |column: &Option<Values>| column.as_ref().map(|values| values.get(index));
        let [low, high] = self.scores.each_ref().map(|half| read(half).map(i64::from));
        Some(Grade {
            fate,
            length: read(&self.lengths).filter(|_| fate != Fate::Draw),
            score: low.map(|low| fate.sign() * (high.unwrap_or(0) << 32 | low)),
        })
    }
}
