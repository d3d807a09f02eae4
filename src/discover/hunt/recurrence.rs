//! The inquiry into a recurrence for the Grundy values of one heap.
//!
//! A heap is either the first to have its value, or repeats that of the last smaller heap that has it. So a
//! recurrence is three formulas: which heaps are first, their values, and that smaller heap.

use std::collections::HashMap;

use super::inquiry::{Chore, Inquiry, Study};
use super::notes::{Conjecture, Note};
use crate::discover::assertion::Assertion;
use crate::discover::foresight::{BIG_SECONDS, FurtherTest, test_further_by};
use crate::discover::formulas::{heap_name, quickly};
use crate::discover::judge::{Obstacle, Ruling};
use crate::discover::quantity::Quantity;
use crate::discover::tables::{ExactTable, ExactTables, Predictor, TableAllowance, TableQueue, TableSize};
use crate::error::Result;
use crate::proof::{Claim, Recurrence};

const LARGEST_HEAP: i64 = 30_000;
/// A glance at so many heaps shows most games to have no recurrence.
const FIRST_LOOK_MAX: i64 = 400;
const FIRST_LOOK_SHARES: f64 = 20.0;
/// So many heaps of the later half of a table must be the first to have their value, and so many must not.
const FEWEST_OF_A_KIND: usize = 8;

pub struct RecurrenceInquiry {
    step: RecurrenceStep,
    notes: Vec<Note>,
}

enum RecurrenceStep {
    FirstLook,
    Fitting,
    Judging(Claim, Box<Conjecture>),
    Finished,
}

/// Where a heap has its value from.
#[derive(Clone, Copy)]
enum ValueOrigin {
    First { value: i64 },
    Repeats { smaller: i64 },
}

/// For one of the three formulas: what it gives, and what it must be on a heap, if anything.
type RecurrencePart = (Quantity, fn(ValueOrigin) -> Option<i64>);

/// The test, the value and the smaller heap. A test is true where a table of losses holds 0.
const PARTS: [RecurrencePart; 3] = [
    (Quantity::Losing, |origin| Some(origin.smaller().is_some().into())),
    (Quantity::Grundy, ValueOrigin::value),
    (Quantity::Grundy, ValueOrigin::smaller),
];

impl ValueOrigin {
    /// For each heap, up to the first that has no value.
    fn of_each(table: &ExactTable) -> Vec<Self> {
        let (values, mut last_with) = (table.sequence(LARGEST_HEAP), HashMap::new());
        let of = |(heap, value)| {
            last_with.insert(value, heap).map_or(Self::First { value }, |smaller| Self::Repeats { smaller })
        };
        (0..).zip(values.into_iter().map_while(|value| value)).map(of).collect()
    }

    fn value(self) -> Option<i64> {
        if let Self::First { value } = self { Some(value) } else { None }
    }

    fn smaller(self) -> Option<i64> {
        if let Self::Repeats { smaller } = self { Some(smaller) } else { None }
    }
}

/// True if larger heaps repeat larger heaps, and in some table there are `fewest` of each kind late on.
fn look_recurrent(tables: &ExactTables, fewest: usize) -> bool {
    let all: Vec<Vec<ValueOrigin>> = tables.all.iter().map(ValueOrigin::of_each).collect();
    let is_in_order = |own: &Vec<ValueOrigin>| {
        !own.is_empty() && own[own.len() / 8..].iter().filter_map(|heap| heap.smaller()).is_sorted()
    };
    let has_both_kinds = |own: &Vec<ValueOrigin>| {
        let later = &own[own.len() / 2..];
        let firsts = later.iter().filter_map(|heap| heap.value()).count();
        firsts.min(later.len() - firsts) >= fewest
    };
    all.iter().all(is_in_order) && all.iter().any(has_both_kinds)
}

fn tables<'a>(study: &Study<'a>, allowance: TableAllowance) -> Result<ExactTables<'a>> {
    TableQueue::new(study.sweep, &[1], Quantity::Grundy, TableSize::Within(allowance)).finish(&study.budget)
}

impl RecurrenceInquiry {
    pub fn new() -> Self {
        Self { step: RecurrenceStep::FirstLook, notes: Vec::new() }
    }

    fn take_first_look(study: &Study) -> Result<RecurrenceStep> {
        let small =
            TableAllowance { largest_heap: FIRST_LOOK_MAX, ..study.allowance.divided_by(FIRST_LOOK_SHARES) };
        let is_promising = !study.has_proved_period && look_recurrent(&tables(study, small)?, 1);
        Ok(if is_promising { RecurrenceStep::Fitting } else { RecurrenceStep::Finished })
    }

    fn fit(&mut self, study: &Study) -> Result<RecurrenceStep> {
        let tables = tables(study, TableAllowance { largest_heap: LARGEST_HEAP, ..study.allowance })?;
        let is_whole = |table: &ExactTable| ValueOrigin::of_each(table).len() as i64 > table.max;
        if !(look_recurrent(&tables, FEWEST_OF_A_KIND) && tables.all.iter().all(is_whole)) {
            return Ok(RecurrenceStep::Finished);
        }
        let mut formulas = <[String; 3]>::default();
        for (formula, (of, part)) in formulas.iter_mut().zip(PARTS) {
            let own = tables
                .on_first_heap(of, |table| Some(ValueOrigin::of_each(table).into_iter().map(part).collect()));
            let Some(found) = quickly(&own, &study.budget)? else { return Ok(RecurrenceStep::Finished) };
            *formula = found;
        }
        let first_mistake = |table: &ExactTable| first_mistake(&formulas, table, study);
        if !matches!(test_further_by(&first_mistake, &tables, false, &study.budget)?, FurtherTest::Passed) {
            return Ok(RecurrenceStep::Finished);
        }
        let ([test, value, smaller], heap) = (formulas, heap_name(study.sweep));
        let claim = Claim::Recurrence(Recurrence { heap, test, value, smaller });
        let assertion = Assertion::of_claim(&claim, &study.sweep.premises());
        let conjecture = Conjecture { assertion, range: tables.range() };
        self.notes = vec![Note::Pending(conjecture.clone().into())];
        Ok(RecurrenceStep::Judging(claim, Box::new(conjecture)))
    }

    fn take_step(&mut self, study: &mut Study) -> Result<RecurrenceStep> {
        match &self.step {
            RecurrenceStep::FirstLook => return Self::take_first_look(study),
            RecurrenceStep::Fitting => return self.fit(study),
            RecurrenceStep::Judging(claim, conjecture) => {
                let ruling = match study.prover_for(Quantity::Grundy) {
                    Ok((prover, _)) => Ruling::of(prover.recurrence(claim))?,
                    Err(doubt) => Ruling::Open(doubt),
                };
                self.notes = vec![conjecture.clone().after(ruling, study.sweep)];
            }
            RecurrenceStep::Finished => {}
        }
        Ok(RecurrenceStep::Finished)
    }
}

fn first_mistake(formulas: &[String; 3], table: &ExactTable, study: &Study) -> Result<Option<Vec<i64>>> {
    let origins = ValueOrigin::of_each(table);
    for (formula, (of, part)) in formulas.iter().zip(PARTS) {
        let mut predictor =
            Predictor::of_formula(&table.on_first_heap(of, Vec::new()), formula, BIG_SECONDS, &study.budget)?;
        for (heap, &origin) in (0..).zip(&origins) {
            if !predictor.is_right(&[heap], part(origin))? {
                return Ok(Some(vec![heap]));
            }
        }
    }
    Ok(None)
}

impl<'a> Inquiry<'a> for RecurrenceInquiry {
    fn heaps(&self) -> Option<usize> {
        Some(1)
    }

    fn next_chore(&self) -> Option<Chore> {
        match self.step {
            RecurrenceStep::FirstLook | RecurrenceStep::Fitting => Some(Chore::Groundwork),
            RecurrenceStep::Judging(..) => Some(Chore::Proving),
            RecurrenceStep::Finished => None,
        }
    }

    /// The inquiry into a formula has said why there is no table.
    fn advance(&mut self, study: &mut Study<'a>) -> Result<()> {
        self.step =
            self.take_step(study).or_else(|error| Obstacle::of(error).map(|_| RecurrenceStep::Finished))?;
        Ok(())
    }

    fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn notes_mut(&mut self) -> &mut Vec<Note> {
        &mut self.notes
    }
}
