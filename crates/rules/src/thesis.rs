//! A statement about a game's values, such as `grundy(n + 7) == grundy`, compiled.
//!
//! It is a [`Formula`] that may also ask for the value of an opening. Each such *probe* stands in the expression as
//! a look-up of the opening's heaps in a memory that no game has. So the expression is rewritten like any other,
//! and whoever uses it first puts something in the place of each probe.

use super::expr::{Expr, List};
use super::form::Form;
use super::formula::Formula;
use super::rule::Definition;
use crate::budget::Budget;
use crate::error::Result;

const FIRST_SLOT: usize = usize::MAX / 2;

pub struct Thesis {
    pub formula: Formula,
    /// No two are alike.
    pub probes: Vec<ValueProbe>,
}

/// One kind of question: this value, of this game, on so many heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueProbe {
    pub is_of_other_game: bool,
    pub of: ProbedValue,
    pub heaps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProbedValue {
    /// The index of the outcome in [`OUTCOME_WORDS`].
    Outcome,
    Grundy,
    Length,
    Score,
}

pub const OUTCOME_WORDS: [&str; 3] = ["loss", "win", "draw"];
/// Before a word, it asks about the other game.
pub const OTHER_PREFIX: &str = "other_";

impl ProbedValue {
    /// The word for each value that is a number.
    pub const NUMBERS: [(&str, Self); 3] =
        [("grundy", Self::Grundy), ("length", Self::Length), ("score", Self::Score)];
}

impl Thesis {
    /// As [`Formula::new`]. Without the number of heaps, only the faults and the kinds of probe mean anything.
    pub fn new(
        text: &str,
        definition: &Definition,
        form: &Form,
        heaps: Option<usize>,
        budget: &Budget,
    ) -> Result<Self> {
        Formula::lowered(text, definition, form, heaps, true, budget)
    }

    pub(crate) fn probe(index: usize, heaps: Vec<Expr>) -> Expr {
        List::Items(heaps).element(Expr::Memory(FIRST_SLOT + index))
    }

    /// If this node is a probe: its index, and the heaps of the opening.
    pub fn probe_at(node: &Expr) -> Option<(usize, Vec<Expr>)> {
        let Expr::Element(pair) = node else { return None };
        let (list, Expr::Memory(slot)) = &**pair else { return None };
        Some((slot.checked_sub(FIRST_SLOT)?, list.members(usize::MAX >> 1)?))
    }

    /// The expression with what `answer` makes of each probe, from the inside out. `None` leaves the probe.
    pub fn answered(expression: &Expr, answer: &dyn Fn(usize, &[Expr]) -> Option<Expr>) -> Expr {
        expression.rewrite(&mut |node| {
            let (index, heaps) = Self::probe_at(node)?;
            let heaps: Vec<Expr> = heaps.iter().map(|heap| Self::answered(heap, answer)).collect();
            Some(answer(index, &heaps).unwrap_or_else(|| Self::probe(index, heaps)))
        })
    }
}
