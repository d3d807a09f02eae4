//! What a guess says of the openings of one table.

use super::{ExactTable, ThesisRun, is_overflow};
use crate::budget::Budget;
use crate::discover::quantity::Quantity;
use crate::error::{ErrorKind, Result};
use crate::eval::{Formulas, OpeningStates};
use crate::number::Int;
use crate::rules::exact::{Fault, Interpreter};
use crate::rules::{Formula, Position};
use crate::structure::unroll::expression_on_heaps;

/// In the terms of [`ExactTable::value`].
pub enum Prediction {
    Value(i64),
    /// A value past 64 bits, which no table holds.
    Huge(Box<Int>),
    /// The guess says something, but it is too large to compute.
    TooLarge,
}

pub enum Predictor<'t> {
    Formula(Box<OpeningFormula>, Quantity),
    /// The second game of a table, and room for reading it.
    OtherGame(&'t ExactTable<'t>, Vec<i64>),
    Thesis(Box<ThesisRun<'t>>),
}

impl<'t> Predictor<'t> {
    /// `big_seconds` is the time for all the openings on which the formula outgrows 64 bits.
    pub fn of_formula(table: &ExactTable, text: &str, big_seconds: f64, budget: &Budget) -> Result<Self> {
        Ok(Self::Formula(Box::new(OpeningFormula::new(table, text, big_seconds, budget)?), table.of))
    }

    pub fn of_other_game(table: &'t ExactTable<'t>) -> Self {
        Self::OtherGame(table, Vec::new())
    }

    #[inline]
    pub fn predict(&mut self, heaps: &[i64]) -> Result<Prediction> {
        Ok(match self {
            Self::OtherGame(table, scratch) => {
                table.value_in(1, heaps, scratch).map_or(Prediction::TooLarge, Prediction::Value)
            }
            Self::Thesis(run) => run.predict(heaps)?,
            Self::Formula(formula, of) => match (formula.value(heaps)?, of) {
                // A formula for the losses is true, and so not 0, where a table holds 0.
                (Prediction::Value(value), Quantity::Losing) => Prediction::Value((value == 0).into()),
                (Prediction::Huge(_), Quantity::Losing) => Prediction::Value(0),
                (value, _) => value,
            },
        })
    }

    /// False also where the guess has no value. Where the table has none, no guess is wrong.
    #[inline]
    pub fn is_right(&mut self, heaps: &[i64], truth: Option<i64>) -> Result<bool> {
        let Some(truth) = truth else { return Ok(true) };
        match self.predict(heaps) {
            Err(error) if error.kind() == ErrorKind::RuleFailed => Ok(false),
            prediction => Ok(matches!(prediction?, Prediction::Value(value) if value == truth)),
        }
    }
}

/// A formula, run on the openings of one table: in 64 bits where they are enough, and otherwise exactly.
pub struct OpeningFormula {
    fast: Formulas,
    exact: ExactFormula,
    /// Only where the game has memory. Otherwise the heaps are the whole state.
    opening: Option<OpeningStates>,
    state: Vec<i64>,
}

struct ExactFormula {
    formula: Formula,
    budget: Budget,
    seconds: f64,
    /// The budget, cut off `seconds` after it was first needed.
    allowance: Option<Budget>,
}

impl OpeningFormula {
    pub fn new(table: &ExactTable, text: &str, big_seconds: f64, budget: &Budget) -> Result<Self> {
        let (definition, rule) = &table.case.games[0];
        let formula = Formula::new(text, definition, &rule.form, Some(table.heaps), budget)?;
        Ok(Self::of(table, formula, big_seconds, budget))
    }

    pub(super) fn of(table: &ExactTable, formula: Formula, big_seconds: f64, budget: &Budget) -> Self {
        let rule = &table.case.games[0].1;
        let has_memory = !(rule.form.memory.is_empty() && rule.form.part_memory.is_empty());
        // Generators over the heaps are several times as quick when they are written out.
        let expression = expression_on_heaps(&formula.expression, table.heaps);
        let written_out = Formula { expression, form: formula.form.clone(), ..formula };
        Self {
            fast: Formulas::of_guess(&written_out, budget),
            exact: ExactFormula { formula, budget: budget.clone(), seconds: big_seconds, allowance: None },
            opening: has_memory.then(|| OpeningStates::new(rule, budget)),
            state: Vec::new(),
        }
    }

    /// Why the formula has no value on this opening.
    pub(super) fn fault_at(&mut self, heaps: &[i64]) -> Option<Fault> {
        let (Formula { expression, form, .. }, budget) = (&self.exact.formula, &self.exact.budget);
        let state = match &mut self.opening {
            Some(opening) => opening.state(heaps, &mut self.state).ok().map(|()| &self.state[..])?,
            None => heaps,
        };
        Interpreter::new(form, budget).value(expression, &Position::of_state(form, state)).err()
    }

    #[inline]
    pub fn value(&mut self, heaps: &[i64]) -> Result<Prediction> {
        let state = match &mut self.opening {
            Some(opening) => opening.state(heaps, &mut self.state).map(|()| &self.state[..])?,
            None => heaps,
        };
        match self.fast.value(0, state) {
            Err(error) if is_overflow(&error) => self.exact.value(state),
            value => value.map(Prediction::Value),
        }
    }
}

impl ExactFormula {
    #[cold]
    fn value(&mut self, state: &[i64]) -> Result<Prediction> {
        let allowance = self.allowance.get_or_insert_with(|| self.budget.cut_off_after(self.seconds));
        let Formula { expression, form, span, .. } = &self.formula;
        let position = Position::of_state(form, state);
        let in_time = allowance.check().map_err(Fault::from);
        match in_time.and_then(|()| Interpreter::new(form, allowance).value(expression, &position)) {
            Ok(value) if let Ok(small) = i64::try_from(&value) => Ok(Prediction::Value(small)),
            Ok(value) => Ok(Prediction::Huge(Box::new(Int(value)))),
            Err(fault) if fault.is_of_the_rule() => {
                Err(fault.into_error(&form.source, *span, || position.describe(form)))
            }
            Err(_) => self.budget.check().map(|()| Prediction::TooLarge),
        }
    }
}
