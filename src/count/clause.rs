//! The conditions of a count and the quantity that it adds up, and their values on one opening.

use std::sync::Arc;

use dashu_int::{IBig, UBig};

use crate::budget::Budget;
use crate::error::Result;
use crate::eval::{Formulas, OpeningStates};
use crate::rules::exact::Interpreter;
use crate::rules::syntax::{Source, Span};
use crate::rules::{Expr, Form, Formula, Position};

/// An expression over an opening, and where it is written.
#[derive(Clone)]
pub struct CountClause {
    pub expression: Expr,
    pub(super) source: Source,
    pub(super) span: Span,
}

impl From<Formula> for CountClause {
    fn from(Formula { expression, form, span, .. }: Formula) -> Self {
        Self { expression, source: form.source.clone(), span }
    }
}

impl CountClause {
    pub(super) fn with(&self, expression: Expr) -> Self {
        Self { expression, source: self.source.clone(), span: self.span }
    }

    pub(super) fn conjuncts(&self) -> impl Iterator<Item = Self> {
        self.expression.clone().conjuncts().into_iter().map(|test| self.with(test))
    }
}

impl PartialEq for CountClause {
    fn eq(&self, other: &Self) -> bool {
        self.expression == other.expression
    }
}

/// Says what each opening adds to a count. It works in 64 bits where that is exact.
pub struct Weigher {
    tests: Vec<CompiledClause>,
    summed: Option<CompiledClause>,
    frame: ClauseFrame,
}

struct CompiledClause {
    clause: CountClause,
    /// Its errors point into the clause's own text.
    form: Arc<Form>,
    formulas: Formulas,
    /// The start of a memory may fail on heaps that are left out, so it is worked out only where it is read.
    reads_memory: bool,
}

struct ClauseFrame {
    openings: Option<OpeningStates>,
    heaps: Vec<i64>,
    state: Vec<i64>,
    budget: Budget,
}

impl Weigher {
    /// `openings` is needed if the form has a memory.
    pub(super) fn new(
        form: &Form,
        openings: Option<OpeningStates>,
        tests: &[CountClause],
        summed: Option<&CountClause>,
        budget: &Budget,
    ) -> Self {
        let bare = Form { families: Vec::new(), ..form.clone() };
        let compile = |clause: &CountClause| {
            let form = Arc::new(Form { source: clause.source.clone(), ..bare.clone() });
            let is_memory = &mut |node: &Expr| matches!(node, Expr::Memory(_) | Expr::PartMemory(..));
            CompiledClause {
                formulas: Formulas::new(form.clone(), &[(clause.expression.clone(), clause.span)], budget),
                reads_memory: clause.expression.any(is_memory),
                clause: clause.clone(),
                form,
            }
        };
        let frame = ClauseFrame { openings, heaps: Vec::new(), state: Vec::new(), budget: budget.clone() };
        Self { tests: tests.iter().map(compile).collect(), summed: summed.map(compile), frame }
    }

    /// True if the opening meets every condition.
    pub fn includes(&mut self, heaps: &[UBig]) -> Result<bool> {
        for test in &mut self.tests {
            if self.frame.value(test, heaps)?.is_zero() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The quantity that is added up, or else 1.
    pub fn weight(&mut self, heaps: &[UBig]) -> Result<IBig> {
        self.summed.as_mut().map_or(Ok(IBig::ONE), |summed| self.frame.value(summed, heaps))
    }
}

impl ClauseFrame {
    fn value(&mut self, compiled: &mut CompiledClause, heaps: &[UBig]) -> Result<IBig> {
        if let Some(value) = self.small_value(compiled, heaps) {
            return Ok(value.into());
        }
        let CompiledClause { clause, form, reads_memory, .. } = compiled;
        let position = match self.openings.as_ref().filter(|_| *reads_memory) {
            Some(openings) => openings.exact.position_unassumed(heaps.into())?,
            None => Position { heaps: heaps.into(), ..Position::default() },
        };
        let value = Interpreter::new(form, &self.budget).value(&clause.expression, &position);
        value.map_err(|fault| fault.into_error(&form.source, clause.span, || position.describe(form)))
    }

    /// `None` on any failure, which the exact evaluator then judges.
    fn small_value(&mut self, compiled: &mut CompiledClause, heaps: &[UBig]) -> Option<i64> {
        let Self { openings, heaps: small, state, .. } = self;
        small.clear();
        for heap in heaps {
            small.push(heap.try_into().ok()?);
        }
        if let Some(openings) = openings.as_mut().filter(|_| compiled.reads_memory) {
            openings.state(small, state).ok()?;
        } else {
            let Form { memory, part_memory, part_width, .. } = &*compiled.form;
            state.clear();
            state.resize(memory.len(), 0);
            state.extend_from_slice(small);
            state.resize(state.len() + heaps.len() / part_width * part_memory.len(), 0);
        }
        compiled.formulas.value(0, state).ok()
    }
}
