//! Generators over lists of fixed length, written out.

use crate::rules::Expr;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};

const MOST_MEMBERS: usize = 256;
/// The least or greatest of some members compares each with all the others.
const MOST_RIVALS: usize = 8;

/// The members of a short list whose length depends only on the number of heaps.
pub fn members(list: &List, heaps: usize) -> Option<Vec<Expr>> {
    match list.rewrite(&mut |node| (*node == Expr::HeapCount).then_some(Expr::Const(heaps as i64))) {
        List::Heaps => Some((0..heaps).map(Expr::heap_at).collect()),
        List::Generated(generated) => {
            let choices = choices(List::generator(&generated), heaps)?.into_iter();
            choices.map(|choice| (choice.condition == Expr::TRUE).then_some(choice.body)).collect()
        }
        list => list.members(MOST_MEMBERS),
    }
}

/// An expression with the generator's value, and which fails where that does.
pub fn without_generator(fold: &Fold, heaps: usize) -> Option<Expr> {
    let choices = choices(fold, heaps)?;
    // There is no heap 0, so this fails as `min` of nothing does.
    let failure = Expr::heap(Expr::Const(0));
    let identity = fold.operator.identity().map(Expr::Const);
    if identity.is_some() || choices.iter().all(|choice| choice.condition == Expr::TRUE) {
        let otherwise = identity.unwrap_or(Expr::TRUE);
        let items =
            choices.into_iter().map(|choice| Expr::choice(choice.condition, choice.body, otherwise.clone()));
        return Some(Expr::join(fold.operator, items.collect()).unwrap_or(failure));
    }
    let order = if fold.operator == Binary::Min { Binary::AtMost } else { Binary::AtLeast };
    let is_best = |own: &Fold| {
        let beats = |rival: &Fold| {
            Expr::unary(Unary::Not, rival.condition.clone())
                .with(Binary::Or, own.body.clone().with(order, rival.body.clone()))
        };
        Expr::all([own.condition.clone()].into_iter().chain(choices.iter().map(beats)).collect())
    };
    (choices.len() <= MOST_RIVALS).then(|| {
        choices.iter().rfold(failure, |later, own| Expr::choice(is_best(own), own.body.clone(), later))
    })
}

/// A copy of the generator for each choice of its bindings, with the chosen members put in.
fn choices(fold: &Fold, heaps: usize) -> Option<Vec<Fold>> {
    let mut choices = vec![fold.clone()];
    for index in 0..fold.bindings.len() {
        for earlier in std::mem::take(&mut choices) {
            let Binding { var, list } = &earlier.bindings[index];
            // A computed member could fail, and putting it where it is not evaluated would hide that.
            let can_fail = |members: &Vec<Expr>| match list {
                List::Items(_) | List::Generated(_) => {
                    !members.iter().all(|member| only_orders_heaps(member, heaps))
                }
                _ => false,
            };
            for member in members(list, heaps).filter(|members| !can_fail(members))? {
                let mut put = |node: &Expr| (*node == Expr::Var(*var)).then(|| member.clone());
                choices.push(Fold {
                    operator: earlier.operator,
                    bindings: earlier.bindings.iter().map(|binding| binding.rewrite(&mut put)).collect(),
                    condition: earlier.condition.rewrite(&mut put),
                    body: earlier.body.rewrite(&mut put),
                });
            }
            if choices.len() > MOST_MEMBERS {
                return None;
            }
        }
    }
    Some(choices)
}

/// True for minima and maxima of heaps and constants, which cannot fail and bind no name.
fn only_orders_heaps(member: &Expr, heaps: usize) -> bool {
    !member.any(&mut |node| match node {
        Expr::Const(_) | Expr::Binary(Binary::Min | Binary::Max, _) => false,
        _ => node.heap_index().is_none_or(|index| index >= heaps),
    })
}
