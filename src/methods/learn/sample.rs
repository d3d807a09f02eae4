//! The exact values that an automaton is learned from, as a set of points with one number for each track.

use std::sync::Arc;

use dashu_int::UBig;

use crate::automata::{Algebra, Dfa};
use crate::budget::{Budget, Cost};
use crate::convention::Goal;
use crate::error::{ErrorKind, Result};
use crate::methods::search::{STEPS_A_SECOND, Search};
use crate::methods::table::{Grid, TablePlan};
use crate::proof::{Gap, MemoryRange, SetMembers, Sought};
use crate::rules::Form;
use crate::support::dice::Dice;

const TABLE_SECONDS: f64 = 0.7;
const TABLE_BYTES: f64 = 3e8;
/// Each size of a table gets this much search, for what no kernel covers.
const SEARCH_SECONDS: f64 = 1.5;
const MOST_STARTS: usize = 256;
/// On one track, a larger table adds places too slowly to be worth its cost.
const LARGEST_MAX: i64 = 1 << 22;

pub struct Sample {
    pub form: Arc<Form>,
    pub heaps: usize,
    pub ranges: Vec<MemoryRange>,
    pub goal: Goal,
    /// Every track is known up to here.
    pub max: i64,
    grid: Option<Grid>,
    search: Search,
    state: Vec<i64>,
    budget: Budget,
}

impl Sample {
    pub fn new(form: &Arc<Form>, heaps: usize, ranges: &[MemoryRange], goal: Goal, budget: &Budget) -> Self {
        let search = Search::new(form.clone(), goal, budget);
        Self {
            form: form.clone(),
            heaps,
            ranges: ranges.into(),
            goal,
            max: 0,
            grid: None,
            search,
            state: Vec::new(),
            budget: budget.clone(),
        }
    }

    /// For each track, the most that it can hold, if there is a most.
    pub fn bounds(&self) -> Vec<Option<i64>> {
        let memory = self.ranges.iter().map(|range| range.most.map(|most| most - range.least));
        std::iter::repeat_n(None, self.heaps)
            .chain(memory)
            .chain((self.goal == Goal::Grundy).then_some(None))
            .collect()
    }

    /// The largest heap of the next table, and how a kernel would fill it.
    fn next_table(&self) -> Result<(i64, Option<TablePlan>)> {
        let open = self.heaps + self.ranges.iter().filter(|range| range.most.is_none()).count();
        let (first, factor) = [(256, 8), (64, 4), (32, 2)].get(open - 1).copied().unwrap_or((16, 2));
        let max = if self.max == 0 { first } else { (self.max + 1) * factor } - 1;
        // A kernel reads no ending of the rule's own.
        if !self.form.is_classic() {
            return Ok((max, None));
        }
        let mut starts = vec![Vec::new()];
        for range in &self.ranges {
            let values = range.least..=range.most.unwrap_or(range.least);
            starts = starts
                .iter()
                .flat_map(|start| values.clone().map(move |value| [start, &[value][..]].concat()))
                .take(MOST_STARTS)
                .collect();
        }
        Ok((max, TablePlan::new(&self.form, &vec![max; self.heaps], &starts, self.goal, &self.budget)?))
    }

    fn can_afford(&self, cost: Cost) -> bool {
        let effort = self.budget.effort();
        cost.seconds <= TABLE_SECONDS * effort
            && cost.bytes <= TABLE_BYTES * effort
            && self.budget.admits(cost)
    }

    /// What a kernel expects the next table to take. `None` if none will fill it.
    pub fn seconds_to_grow(&self) -> Result<Option<f64>> {
        let (max, plan) = self.next_table()?;
        let cost = plan.map(|plan| plan.cost()).filter(|&cost| max <= LARGEST_MAX && self.can_afford(cost));
        Ok(cost.map(|cost| cost.seconds))
    }

    /// False if a larger table costs too much.
    pub fn grow(&mut self) -> Result<bool> {
        self.grid = None;
        let (max, plan) = self.next_table()?;
        match plan {
            _ if max > LARGEST_MAX => return Ok(false),
            Some(plan) if !self.can_afford(plan.cost()) => return Ok(false),
            Some(plan) => match plan.fill(&self.budget) {
                Ok(grid) => self.grid = Some(grid),
                Err(error) if error.leaves_search_open() => {}
                Err(error) => return Err(error),
            },
            None => {}
        }
        self.search.set_fuel(Some((SEARCH_SECONDS * self.budget.effort() * STEPS_A_SECOND) as u64));
        // The largest position shows at once whether search can serve this size.
        let corner: Vec<i64> = self.bounds().iter().map(|bound| bound.unwrap_or(max)).collect();
        match self.value(&corner) {
            Err(error) if error.is_too_large() => Ok(false),
            value => value.map(|_| {
                self.max = max;
                true
            }),
        }
    }

    #[inline]
    fn value(&mut self, point: &[i64]) -> Result<u32> {
        let (heaps, memory) = point.split_at(self.heaps);
        let mut memory = memory.iter().zip(&self.ranges).map(|(value, range)| value + range.least);
        self.state.clear();
        self.state.extend(memory.by_ref().take(self.form.memory.len()));
        self.state.extend(heaps.iter().copied().chain(memory));
        let from_grid = self.grid.as_mut().map(|grid| grid.value(&self.state)).transpose()?.flatten();
        from_grid.map_or_else(|| self.search.cell(&self.state), Ok)
    }

    /// True for a loss, or for a position with its Grundy value. The point is within the bounds and the table.
    #[inline]
    pub fn holds(&mut self, point: &[i64]) -> Sought<bool> {
        let wanted = if self.goal == Goal::Grundy { point[point.len() - 1] } else { 0 };
        match self.value(point) {
            Ok(value) => Ok(i64::from(value) == wanted),
            Err(error) if error.is_too_large() => Err(Gap::TableTooSlow { max: self.max }),
            Err(error) if error.kind() == ErrorKind::RuleFailed => Err(Gap::RuleFails),
            Err(error) => Err(error.into()),
        }
    }

    /// The point of a position, if the table has it.
    pub fn point_at(&mut self, position: &[UBig]) -> Result<Option<Vec<i64>>> {
        let point: Option<Vec<i64>> =
            position.iter().map(|own| i64::try_from(own).ok().filter(|&own| own <= self.max)).collect();
        let Some(mut point) = point else { return Ok(None) };
        if self.goal == Goal::Grundy {
            point.push(self.value(&point)?.into());
        }
        Ok(Some(point))
    }

    /// A point that the automaton gets wrong, from a few lines through the table. This is far cheaper than a failed proof.
    pub fn mistake_of(&mut self, set: &Dfa, algebra: &Algebra) -> Sought<Option<Vec<i64>>> {
        const LINES: u64 = 60;
        const LINE_LENGTH: usize = 1024;
        let (mut dice, bounds) = (Dice::new(0), self.bounds());
        for line in 1..=LINES {
            let scale = (self.max as f64).powf((2.0 * line as f64 / LINES as f64).min(1.0)) as i64;
            let mut point: Vec<i64> =
                bounds.iter().map(|bound| dice.below(bound.unwrap_or(scale) as usize + 1) as i64).collect();
            let (axis, last) = (line as usize % self.heaps, point.len() - 1);
            for size in (0..=scale.min(point[axis] + LINE_LENGTH as i64 - 1)).rev().take(LINE_LENGTH) {
                point[axis] = size;
                if self.goal == Goal::Grundy {
                    point[last] = self.value(&point)?.into();
                }
                let values: Vec<_> = set
                    .tracks()
                    .iter()
                    .zip(&point)
                    .map(|(&track, &value)| (track, UBig::from(value as u64)))
                    .collect();
                if algebra.contains(set, &values) != self.holds(&point)? {
                    return Ok(Some(point));
                }
            }
        }
        Ok(None)
    }
}
