//! A move that plays several values of a binding at once, as plain moves: one for each set of values.

use super::gap::{Gap, Shown};
use crate::rules::expr::Binding;
use crate::rules::operator::Unary;
use crate::rules::{Expr, Family};

const MOST_MEMBERS: usize = 6;

pub fn without_group(family: &Family) -> Shown<Vec<Family>> {
    let Some(group) = &family.group else { return Ok(vec![family.clone()]) };
    let (outer, [chosen, inner @ ..]) = family.bindings.split_at(group.binding) else {
        unreachable!("a group has its binding")
    };
    let members =
        chosen.list.members(MOST_MEMBERS).and_then(|members| members.iter().map(Expr::constant).collect());
    let most = group.most.as_ref().map_or(Some(i64::MAX), Expr::constant);
    let (Some::<Vec<i64>>(mut members), Some(most)) = (members, most) else {
        return Err(Gap::flaw(format!(
            "it picks several values from a list that is not fixed, or has over {MOST_MEMBERS}"
        )));
    };
    members.sort_unstable();
    members.dedup();

    let own = Family { bindings: inner.into(), group: None, ..family.clone() };
    let is_early = |test: &&Expr| !inner.iter().any(|binding| test.uses(binding.var));
    let takes_part = Expr::all(family.conditions.iter().filter(is_early).cloned().collect());
    let with_members = |set: usize| {
        let mut plain =
            Family { bindings: outer.into(), conditions: Vec::new(), effects: Vec::new(), ..own.clone() };
        for (index, &member) in members.iter().enumerate() {
            if set >> index & 1 == 0 {
                // `each` leaves out only the values that fail the tests on themselves.
                let is_left_out =
                    Expr::unary(Unary::Not, takes_part.substitute(chosen.var, &Expr::Const(member)));
                plain.conditions.extend(group.most.is_none().then_some(is_left_out));
                continue;
            }
            let offset = (index + 1) * family.fresh_var();
            let copy = own.rewrite(&mut |node| match *node {
                Expr::Var(var) if var == chosen.var => Some(Expr::Const(member)),
                Expr::Var(var) if inner.iter().any(|binding| binding.var == var) => {
                    Some(Expr::Var(var + offset))
                }
                _ => None,
            });
            plain.bindings.extend(
                copy.bindings.into_iter().map(|binding| Binding { var: binding.var + offset, ..binding }),
            );
            plain.conditions.extend(copy.conditions);
            plain.effects.extend(copy.effects);
        }
        plain
    };
    Ok((1..1usize << members.len())
        .filter(|set| i64::from(set.count_ones()) <= most)
        .map(with_members)
        .collect())
}
