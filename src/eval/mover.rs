//! The two ways to run a form: generate its moves, or evaluate expressions on a position.

use std::sync::Arc;

use super::code::Code;
use super::family::FamilyCode;
use super::frame::{CellLayout, Frame};
use super::step::Step;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::rules::fault::Undefined;
use crate::rules::syntax::Span;
use crate::rules::{Expr, Form, Formula, MoveFamily};
use crate::text;

fn fault_error(frame: &mut Frame, span: Span) -> Result<()> {
    let Some(fault) = frame.fault.take() else { return Ok(()) };
    Err(fault.into_error(&frame.form.source, span, || frame.form.describe(frame.state())))
}

/// True where a value outgrew 64 bits. That is a limit of the methods, and no fault of the rule or the guess.
pub fn is_overflow(error: &Error) -> bool {
    error.kind() == ErrorKind::RuleFailed && error.text().includes(&Undefined::Overflow.text())
}

pub struct Mover {
    form: Arc<Form>,
    families: Vec<FamilyCode>,
    frame: Frame,
    step: Step,
}

impl Mover {
    pub fn new(form: Arc<Form>, budget: &Budget) -> Self {
        // One more for the variable that a derived bound may add.
        let layout =
            CellLayout::new(&form, form.families.iter().map(MoveFamily::fresh_var).max().unwrap_or(0) + 1);
        let families = form.families.iter().map(|family| FamilyCode::new(family, layout)).collect();
        Self { frame: Frame::new(form.clone(), layout, budget), form, families, step: Step::default() }
    }

    pub fn meter(&mut self) -> &mut Meter {
        &mut self.frame.meter
    }

    /// Visits the moves from `state` until `visit` returns false. One result may come more than once.
    pub fn each_move(&mut self, state: &[i64], mut visit: impl FnMut(&Step) -> Result<bool>) -> Result<()> {
        self.run_families(state, &mut visit)
    }

    /// Not generic, since a copy of the loops for every caller would be about 7% of the program.
    fn run_families(&mut self, state: &[i64], visit: &mut dyn FnMut(&Step) -> Result<bool>) -> Result<()> {
        self.frame.load(state, self.form.heaps_in(state));
        // Callers copy the state for each move, which counts as work when there are many heaps.
        let copying = state.len() / 16;
        let mut moves = 0;
        let mut counted_visit = |frame: &mut Frame, step: &Step| {
            moves += 1;
            let going = if moves > limits::MOVES_PER_POSITION { Err(too_many_moves()) } else { visit(step) };
            going.map_err(|error| frame.stop(error)).is_ok_and(|going| going && frame.proceed(copying))
        };
        for (index, family) in self.families.iter().enumerate() {
            self.step.family = index;
            if !(self.frame.proceed(1)
                && family.each_move(&mut self.frame, &mut self.step, &mut counted_visit))
            {
                return fault_error(&mut self.frame, self.form.families[index].span);
            }
        }
        Ok(())
    }
}

#[cold]
fn too_many_moves() -> Error {
    Error::out_of_reach(text!("eval-too-many-moves", limit = limits::MOVES_PER_POSITION))
}

/// Expressions over the positions of a form, each with the place in the text that it stands for.
pub struct Formulas {
    codes: Vec<(Code, Span)>,
    frame: Frame,
}

impl Formulas {
    pub fn new(form: Arc<Form>, formulas: &[(Expr, Span)], budget: &Budget) -> Self {
        let layout = CellLayout::new(
            &form,
            formulas.iter().map(|(formula, _)| formula.var_count()).max().unwrap_or(0),
        );
        let codes = formulas.iter().map(|(formula, span)| (Code::new(formula, layout), *span)).collect();
        Self { codes, frame: Frame::new(form, layout, budget) }
    }

    /// The guess is formula 0 of the result.
    pub fn of_guess(guess: &Formula, budget: &Budget) -> Self {
        Self::new(guess.form.clone(), &[(guess.expression.clone(), guess.span)], budget)
    }

    #[inline]
    pub fn value(&mut self, index: usize, state: &[i64]) -> Result<i64> {
        self.frame.load(state, self.frame.form.heaps_in(state));
        let (code, span) = &self.codes[index];
        let value = code.run(&mut self.frame);
        if self.frame.fault.is_none() { Ok(value) } else { fault_error(&mut self.frame, *span).map(|()| 0) }
    }
}
