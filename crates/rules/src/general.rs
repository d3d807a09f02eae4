//! A rule for all values of some parameters at once, which is what a proof about all of them reads.
//!
//! Each such parameter stands in the form as a memory of part 0. No position has that part and no text can name it,
//! so nothing is known of the value, and nothing can play the form by mistake.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::form::MoveFamily;
use crate::setting::{Setting, Settings};
use crate::stack::with_room;
use crate::{Definition, Rule, text};

pub struct GeneralRule {
    pub rule: Rule,
    pub terms: ParameterTerms,
}

/// What the text says of the parameters that the form has no place for.
#[derive(Default)]
pub struct ParameterTerms {
    /// The tests of `require`.
    pub required: Vec<Expr>,
    /// The number of each `twist max:K`. Each acts as a family's `max_take` does, and must be positive.
    pub max_takes: Vec<Expr>,
}

/// The name and least value of each parameter that takes [every value](Setting::Every), in the order of their indexes.
pub fn ranging(settings: &Settings) -> impl Iterator<Item = (&String, i64)> {
    settings.iter().filter_map(|(name, setting)| match setting {
        Setting::Every { least } => Some((name, *least)),
        _ => None,
    })
}

pub(crate) fn parameter(index: usize) -> Expr {
    Expr::PartMemory(index, Box::new(Expr::Const(0)))
}

pub fn index_of(expression: &Expr) -> Option<usize> {
    match expression {
        Expr::PartMemory(index, part) if **part == Expr::Const(0) => Some(*index),
        _ => None,
    }
}

/// True if the value depends on some of these parameters, and on nothing else.
pub(crate) fn is_of_parameters(expression: &Expr) -> bool {
    expression.any(&mut |node| index_of(node).is_some())
        && !expression.reads_heaps()
        && !expression.any(&mut |node| matches!(node, Expr::HeapCount | Expr::Memory(_)))
}

impl Definition {
    /// With values put in for the parameters, it has the moves that [`compile`](Self::compile) gives for them.
    pub fn compile_for_all(&self, budget: &Budget) -> Result<GeneralRule> {
        let (rule, terms) = with_room(|| self.lowered_and_twisted(budget))?;
        match rule.base.families.iter().find(|family| turns_on_wording(family)) {
            Some(family) => Err(self.source.error(family.span, text!("general-turns-on-wording"), None)),
            None => Ok(GeneralRule { rule, terms }),
        }
    }

    pub(crate) fn must_be_one_game(&self) -> Result<()> {
        match ranging(&self.settings).next() {
            Some((name, _)) => Err(Error::bad_input(text!("lower-missing-parameter", name))),
            None => Ok(()),
        }
    }
}

/// Two meanings are decided by the wording, which a constant may simplify where a parameter does not: whether a test
/// under `each` blocks the move, and where an endless take ends if it may be given back.
fn turns_on_wording(family: &MoveFamily) -> bool {
    let reads_parameter = |expression: &Expr| expression.any(&mut |node| index_of(node).is_some());
    let is_each = family.group.as_ref().is_some_and(|group| group.most.is_none());
    let may_be_given_back = family.bindings.iter().any(|binding| binding.list.is_endless())
        && family.heap_effects().count() > 1
        && family.heap_effects().any(|effect| effect.place.heap_index().is_none());
    is_each && family.conditions.iter().any(reads_parameter)
        || may_be_given_back
            && family
                .heap_effects()
                .any(|effect| reads_parameter(&effect.place) || reads_parameter(&effect.value))
}
