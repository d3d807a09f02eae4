//! How play ends at a position that has no move.

use std::sync::Arc;

use crate::budget::Budget;
use crate::convention::Fate;
use crate::error::Result;
use crate::eval::Formulas;
use crate::rules::aims::EndRule;
use crate::rules::syntax::Span;
use crate::rules::{Expr, Form, past_64_bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// The ending that is written here holds, and gives the player to move this fate.
    Stated(Span, Fate),
    /// The player to move earns this.
    Payoff(i64),
    NoMove(Fate),
}

/// The endings and the payoff of a form, compiled.
pub struct Finishes {
    form: Arc<Form>,
    /// The test of each ending, and then the payoff.
    formulas: Formulas,
}

impl Finish {
    /// The payoff, or without scores the sign of the fate.
    pub fn lead(self) -> i64 {
        match self {
            Self::Stated(_, fate) | Self::NoMove(fate) => fate.sign(),
            Self::Payoff(payoff) => payoff,
        }
    }
}

impl Finishes {
    pub fn new(form: Arc<Form>, budget: &Budget) -> Self {
        let stated = form.aims.endings.iter().map(|ending| &ending.test).chain(&form.aims.payoff);
        let formulas: Vec<_> = stated.map(|stated| (stated.value.clone(), stated.span)).collect();
        Self { formulas: Formulas::new(form.clone(), &formulas, budget), form }
    }

    /// `state` has no move.
    pub fn at(&mut self, state: &[i64]) -> Result<Finish> {
        let endings = &self.form.aims.endings;
        for (index, ending) in endings.iter().enumerate() {
            if self.formulas.value(index, state)? != 0 {
                return Ok(Finish::Stated(ending.test.span, ending.fate_of(self.form.mover_of(state))));
            }
        }
        if !self.form.has_scores() {
            return Ok(Finish::NoMove(self.form.fate_without_move()));
        }
        // The other player's lead must fit too.
        let payoff = Some(self.formulas.value(endings.len(), state)?).filter(|&payoff| payoff != i64::MIN);
        payoff.map(Finish::Payoff).ok_or_else(past_64_bits)
    }
}

/// [`Finish::lead`], as an expression on a state that has no move.
pub fn lead_at_end(form: &Form) -> Expr {
    let lead = |ending: &EndRule| {
        let sign = |mover| Expr::Const(ending.fate_of(Some(mover)).sign());
        match (ending.player, form.mover_slot()) {
            (Some(_), Some(slot)) => Expr::choice(Expr::Memory(slot), sign(1), sign(0)),
            _ => Expr::Const(ending.fate_of(None).sign()),
        }
    };
    let payoff = form.aims.payoff.as_ref().map(|payoff| payoff.value.clone());
    let otherwise = payoff.unwrap_or(Expr::Const(form.fate_without_move().sign()));
    let endings = form.aims.endings.iter().rev();
    endings.fold(otherwise, |later, ending| Expr::choice(ending.test.value.clone(), lead(ending), later))
}
