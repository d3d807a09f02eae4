//! A move that plays several values of a binding at once, as plain moves: one for each set of values.

use std::collections::BTreeSet;

use crate::objection::{Checked, Construct};
use crate::rules::expr::Binding;
use crate::rules::operator::Unary;
use crate::rules::{Expr, MoveFamily};

const MOST_MEMBERS: usize = 256;

pub fn without_group(family: &MoveFamily, most_sets: usize) -> Checked<Vec<MoveFamily>> {
    let Some(group) = &family.group else { return Ok(vec![family.clone()]) };
    let (outer, [chosen, inner @ ..]) = family.bindings.split_at(group.binding) else {
        unreachable!("a group has its binding")
    };
    let members: Option<BTreeSet<i64>> =
        chosen.list.members(MOST_MEMBERS).and_then(|members| members.iter().map(Expr::constant).collect());
    let most = group.most.as_ref().map_or(Some(i64::MAX), Expr::constant);
    let (members, most) = members.zip(most).ok_or(Construct::LargeGroup)?;
    let is_early = |test: &&Expr| !inner.iter().any(|binding| test.uses(binding.var));
    let takes_part = Expr::all(family.conditions.iter().filter(is_early).cloned().collect());

    // Each set of the members so far: its size, and the move that plays it.
    let none = MoveFamily {
        bindings: outer.into(),
        group: None,
        conditions: vec![],
        effects: vec![],
        ..family.clone()
    };
    let mut sets = vec![(0, none)];
    for (index, member) in members.into_iter().enumerate() {
        let own = for_member(family, chosen, inner, &Expr::Const(member), (index + 1) * family.fresh_var());
        let is_left_out = Expr::unary(Unary::Not, takes_part.substitute(chosen.var, &Expr::Const(member)));
        for (size, mut without) in std::mem::take(&mut sets) {
            if size < most {
                let mut with = without.clone();
                with.bindings.extend_from_slice(&own.bindings);
                with.conditions.extend_from_slice(&own.conditions);
                with.effects.extend_from_slice(&own.effects);
                sets.push((size + 1, with));
            }
            // `each` leaves out only the values that fail the tests on themselves.
            without.conditions.extend(group.most.is_none().then(|| is_left_out.clone()));
            sets.push((size, without));
        }
        sets.retain(|(_, plain)| !plain.is_empty());
        if sets.len() > most_sets {
            return Err(Construct::LargeGroup.into());
        }
    }
    Ok(sets.into_iter().filter(|(size, _)| *size > 0).map(|(_, plain)| plain).collect())
}

/// What one member adds to a move. Its own copies of the `inner` bindings are numbered `offset` higher.
pub fn for_member(
    family: &MoveFamily,
    chosen: &Binding,
    inner: &[Binding],
    member: &Expr,
    offset: usize,
) -> MoveFamily {
    let own = MoveFamily { bindings: inner.into(), group: None, ..family.clone() };
    let mut own = own.rewrite(&mut |node| match *node {
        Expr::Var(var) if var == chosen.var => Some(member.clone()),
        Expr::Var(var) if inner.iter().any(|binding| binding.var == var) => Some(Expr::Var(var + offset)),
        _ => None,
    });
    own.bindings.iter_mut().for_each(|binding| binding.var += offset);
    own
}
