//! Grundy values that grow like a logarithm, such as `valuation((x | y) + 1)`.
//!
//! No automaton gives such a value g, but one may give 2^g. Raising 2 to a power keeps the order, so g is the least
//! value that the options lack just when 2^g is the least power of two that theirs lack. That is the step which is
//! checked. It also shows that what is taken for 2^g is a power of two everywhere, on which [`as_power`] relies.

use super::ending::Measure;
use super::logic::VALUE;
use super::model::Model;
use super::step::least_missing;
use crate::automata::{Algebra, NumberSystem};
use crate::claim::{Provable, Question};
use crate::objection::{Checked, Objection, require};
use crate::rules::Expr;
use crate::rules::operator::{Binary, Unary};

/// An expression that, wherever it is a power of two, is 2 to the power of this one.
pub fn as_power(value: &Expr) -> Option<Expr> {
    match value {
        &Expr::Const(small @ 0..16) => Some(Expr::Const(1 << small)),
        Expr::Unary(Unary::Popcount, ones) => Some(Expr::clone(ones).plus(1)),
        Expr::Binary(Binary::Add, pair) if pair.iter().any(|side| side.constant().is_some()) => {
            Some(as_power(&pair[0])?.with(Binary::Multiply, as_power(&pair[1])?))
        }
        Expr::Choice(three) => {
            Some(Expr::choice(three[0].clone(), as_power(&three[1])?, as_power(&three[2])?))
        }
        _ => None,
    }
}

/// Checks that the formula gives the Grundy values of a game with no memory and no split.
pub(crate) fn check_as_powers(
    algebra: &mut Algebra,
    question: &Question,
    measures: &[Measure],
) -> Checked<()> {
    let Question { form, heaps, formula, of } = question;
    let suits = *of == Provable::Grundy && algebra.numeration() == NumberSystem::BINARY && !form.splits();
    let power = as_power(formula).filter(|_| suits).ok_or(Objection::WrongKindOfEvidence)?;
    require(form.is_normal() && form.ends_plainly(), Objection::NoGrundyValues)?;
    let model = Model::new(algebra, form, *heaps, &[])?;
    let claimed = model.formula_set(algebra, &power, Provable::Grundy)?;
    let (reached, powers) = (model.with_moves_into(algebra, &claimed, 1)?, algebra.lone_ones(VALUE, 0, 1)?);
    let passed_over = algebra.combine(&reached, &powers, |is_reached, is_power| is_reached || !is_power)?;
    let implied = least_missing(algebra, &passed_over)?;
    let differing = algebra.combine(&claimed, &implied, |claimed, implied| claimed != implied)?;
    let covers_all = algebra.exists(&claimed, |track| track == VALUE)? == *model.positions();
    require(differing.is_empty() && covers_all, Objection::PowersDoNotFollow)?;
    model.show_that_play_ends(algebra, measures)
}
