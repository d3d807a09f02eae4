//! One table of exact values. This is the only place where a check or a discovery asks for one.

use super::TableKey;
use super::gaps::{CellStatus, TableGaps};
use crate::budget::{Budget, Cost, Meter};
use crate::convention::{Fate, Goal};
use crate::discover::quantity::{Quantity, may_draw};
use crate::discover::sweep::SweptCase;
use crate::error::{Error, Result};
use crate::game::{Positions, Selection};
use crate::methods::answer::Method;
use crate::plan::{Order, Sheet};
use crate::rules::Rule;
use crate::text;

const SECONDS_A_COMPARISON: f64 = 5e-8;

/// The values of all openings of so many heaps, each from 0 to `max`.
pub struct ExactTable<'a> {
    pub case: &'a SweptCase,
    pub heaps: usize,
    pub max: i64,
    pub of: Quantity,
    /// The rule overflows on heaps a little larger.
    pub ends_at_overflow: bool,
    /// One for each game of the case, with what it works out.
    sheets: Vec<(Sheet, Goal)>,
    /// `None` where every opening is sure to have a value.
    gaps: Option<TableGaps>,
    /// In place of any sheet: a value for each size of the first heap.
    by_first_heap: Option<Vec<Option<i64>>>,
}

/// An outcome as a table gives it.
pub fn outcome_value(fate: Fate) -> i64 {
    match fate {
        Fate::Loss => 0,
        Fate::Win => 1,
        Fate::Draw => 2,
    }
}

impl<'a> ExactTable<'a> {
    pub(super) fn new(key: TableKey<'a>, max: i64, of: Quantity, budget: &Budget) -> Result<Self> {
        let TableKey { case, heaps } = key;
        let positions = Positions::up_to(heaps, max);
        budget.admit(
            text!("work-comparing"),
            Cost { seconds: positions.count() * SECONDS_A_COMPARISON, bytes: 0.0 },
        )?;
        let sheet = |(_, rule): &(_, Rule)| {
            let order = order(positions, of, rule);
            Ok((Sheet::new(rule, order, budget)?, order.goal))
        };
        let sheets = case.games.iter().map(sheet).collect::<Result<_>>()?;
        let table =
            Self { case, heaps, max, of, ends_at_overflow: false, sheets, gaps: None, by_first_heap: None };
        let may_have_gaps =
            case.games.iter().any(|(_, rule)| !rule.form.assumptions.is_empty() || may_draw(&rule.form));
        Ok(Self { gaps: may_have_gaps.then(|| table.find_gaps(budget)).transpose()?, ..table })
    }

    /// A table of the same game with other values, which depend on the first heap alone.
    pub fn on_first_heap(&self, of: Quantity, values: Vec<Option<i64>>) -> Self {
        let max = values.len() as i64 - 1;
        Self { max, of, sheets: Vec::new(), gaps: None, by_first_heap: Some(values), ..*self }
    }

    /// An opening has a value only if it has one in every game of the case.
    fn find_gaps(&self, budget: &Budget) -> Result<TableGaps> {
        let mut selections: Vec<_> =
            self.case.games.iter().map(|(_, rule)| Selection::new(rule, budget)).collect();
        let (mut gaps, mut scratch) = (TableGaps::new(self.max, budget)?, Vec::new());
        each_opening(self.heaps, self.max, &mut Meter::new(budget), |heaps| {
            for selection in &mut selections {
                if !selection.includes(heaps)? {
                    return gaps.push(heaps, CellStatus::Void);
                }
            }
            let mut statuses = self.sheets.iter().map(|(sheet, _)| {
                match sheet.grade(self.index(heaps), heaps, &mut scratch) {
                    None => CellStatus::Undecided,
                    Some(grade) if self.of == Quantity::Length && grade.length.is_none() => CellStatus::Void,
                    Some(_) => CellStatus::Valued,
                }
            });
            gaps.push(
                heaps,
                statuses.find(|&status| status != CellStatus::Valued).unwrap_or(CellStatus::Valued),
            )
        })?;
        Ok(gaps)
    }

    /// True if a kernel or a period is expected to fill such a table within the limits, so that no search will.
    pub(super) fn needs_no_search(key: TableKey, max: i64, of: Quantity, budget: &Budget) -> bool {
        let by = |method, rule| Order {
            method: Some(method),
            ..order(Positions::up_to(key.heaps, max), of, rule)
        };
        let fits = |rule| {
            [Method::Table, Method::Proof].iter().any(|&method| Sheet::fits(rule, by(method, rule), budget))
        };
        key.case.games.iter().all(|(_, rule)| fits(rule))
    }

    pub(super) fn is_searched(&self) -> bool {
        self.sheets.iter().any(|(sheet, _)| sheet.method == Method::Search)
    }

    /// How many openings with no heap past `max` have a value.
    pub fn valued_up_to(&self, max: i64) -> f64 {
        let all = || Positions::up_to(self.heaps, max).count();
        self.gaps.as_ref().map_or_else(all, |gaps| gaps.counts_up_to(max)[0] as f64)
    }

    pub fn undecided_up_to(&self, max: i64) -> u64 {
        self.gaps.as_ref().map_or(0, |gaps| gaps.counts_up_to(max)[1])
    }

    pub fn is_blank(&self) -> bool {
        self.valued_up_to(self.max) == 0.0
    }

    /// The quantity, with [`outcome_value`] for an outcome. For the losses it is 0 at a loss and 1 elsewhere.
    /// `None` for an opening that is left out or not decided, and for the length of a draw.
    #[inline]
    pub fn value(&self, heaps: &[i64], scratch: &mut Vec<i64>) -> Option<i64> {
        self.value_in(0, heaps, scratch)
    }

    /// The same for the game at this index of the case.
    #[inline]
    pub(super) fn value_in(&self, game: usize, heaps: &[i64], scratch: &mut Vec<i64>) -> Option<i64> {
        let value = self.read(game, heaps, scratch)?;
        Some(if self.of == Quantity::Losing { value.min(1) } else { value })
    }

    /// As [`value`](Self::value), but a draw is always told from a win.
    pub fn truth(&self, heaps: &[i64]) -> Option<i64> {
        self.read(0, heaps, &mut Vec::new())
    }

    #[inline]
    fn read(&self, game: usize, heaps: &[i64], scratch: &mut Vec<i64>) -> Option<i64> {
        if let Some(values) = &self.by_first_heap {
            return values[heaps[0] as usize];
        }
        let ((sheet, goal), index) = (&self.sheets[game], self.index(heaps));
        if self.gaps.as_ref().is_some_and(|gaps| gaps.status(index) != CellStatus::Valued) {
            return None;
        }
        match self.of {
            Quantity::Grundy => Some(sheet.cell(index, heaps, scratch).into()),
            Quantity::Length => sheet.grade(index, heaps, scratch)?.length.map(i64::from),
            Quantity::Score => sheet.grade(index, heaps, scratch)?.score,
            Quantity::Losing | Quantity::Outcome if *goal == Goal::Outcome => {
                Some(sheet.cell(index, heaps, scratch).min(1).into())
            }
            Quantity::Losing | Quantity::Outcome => {
                Some(outcome_value(sheet.grade(index, heaps, scratch)?.fate))
            }
        }
    }

    #[inline]
    fn index(&self, heaps: &[i64]) -> usize {
        Positions::up_to(self.heaps, self.max).index_of(heaps)
    }

    /// The values of a table of one heap, from heap 0 to at most `last`. They end before any that is not decided.
    pub fn sequence(&self, last: i64) -> Vec<Option<i64>> {
        let is_decided = |&heap: &i64| {
            self.gaps.as_ref().is_none_or(|gaps| gaps.status(heap as usize) != CellStatus::Undecided)
        };
        let mut scratch = Vec::new();
        (0..=self.max.min(last))
            .take_while(is_decided)
            .map(|heap| self.value(&[heap], &mut scratch))
            .collect()
    }
}

fn order(positions: Positions, of: Quantity, rule: &Rule) -> Order<'static> {
    Order {
        positions,
        goal: of.goal(&rule.form),
        only_counts: false,
        method: None,
        keeper: None,
        huge_max: None,
        uses_theory: false,
    }
}

/// Visits the openings of so many heaps, each from 0 to `max`, in lexicographic order.
#[inline]
pub fn each_opening(
    heaps: usize,
    max: i64,
    meter: &mut Meter,
    mut visit: impl FnMut(&[i64]) -> Result<()>,
) -> Result<()> {
    Positions::up_to(heaps, max).each::<Error>(|opening| {
        meter.tick(heaps)?;
        visit(opening)
    })
}
