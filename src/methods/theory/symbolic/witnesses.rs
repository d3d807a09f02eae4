//! Saying that a family does *not* have a move.
//!
//! That is a claim about all values of its bindings, and the arithmetic has no "for all". So it is stated of just
//! the values that could give the move, which are found by solving the effects for them. Overlooking a value only
//! makes the claim weaker.

use dashu_int::IBig;

use super::moves::most_members;
use super::{SymbolicMove, VarValues};
use crate::methods::theory::arithmetic::LinearSum;
use crate::rules::expr::{Binding, List};
use crate::rules::form::Effect;
use crate::rules::operator::Binary;
use crate::rules::{Expr, MoveFamily};
use crate::sorting::CompactSort;

impl SymbolicMove<'_> {
    /// Keeps to the instances that are no move of this family, and perhaps some others.
    pub fn exclude(&mut self, family: &MoveFamily) -> Option<()> {
        if family.group.is_some() || family.split.is_some() {
            return None;
        }
        self.position.steps.spend(1)?;
        if self.is_apart_from(family) {
            return Some(());
        }
        // An amount can be solved for only once its heap is known, and a test only once the amounts are.
        let is_in_effects =
            |binding: &Binding| family.effects.iter().any(|effect| effect.value.uses(binding.var));
        let mut bindings: Vec<&Binding> = family.bindings.iter().collect();
        bindings.arrange_by_key(|binding| (!picks_heap(family, binding), !is_in_effects(binding)));
        self.exclude_choices(family, &bindings, &mut VarValues::new())
    }

    fn exclude_choices(
        &mut self,
        family: &MoveFamily,
        bindings: &[&Binding],
        vars: &mut VarValues,
    ) -> Option<()> {
        let [binding, later @ ..] = bindings else {
            let other = self.position.alteration(family, vars)?;
            let is_legal = self.position.legality(family, &other, vars)?;
            let is_same = self.position.same_result(&self.alteration, &other)?;
            self.position.assume(!is_same.and(is_legal));
            return Some(());
        };
        let mut values = if picks_heap(family, binding) {
            self.heap_numbers(family, binding, vars)
        } else {
            self.amounts(family, binding, vars)
        };
        values.arrange();
        values.dedup();
        for value in values {
            vars.insert(binding.var, value);
            self.exclude_choices(family, later, vars)?;
        }
        vars.remove(&binding.var);
        Some(())
    }

    /// The values that put some effect on a heap that this move changes.
    fn heap_numbers(&mut self, family: &MoveFamily, binding: &Binding, vars: &VarValues) -> Vec<LinearSum> {
        let vars = self.padded(family, binding, vars);
        let mut values = Vec::new();
        for number in family.heap_effects().flat_map(|effect| effect.place.children()) {
            for (wanted, _) in self.alteration.takes.clone() {
                let at_zero = self.position.value(number, &vars);
                values.extend(
                    at_zero.and_then(|at_zero| self.solved(number, binding, wanted - &at_zero, &vars)),
                );
            }
        }
        // An effect that takes nothing may be on any heap.
        if family.heap_effects().count() > self.alteration.takes.len() {
            values.extend(self.ends(binding, &vars));
        }
        values
    }

    fn amounts(&mut self, family: &MoveFamily, binding: &Binding, vars: &VarValues) -> Vec<LinearSum> {
        let most = most_members(family, binding);
        if let Some(members) = most.and_then(|most| self.position.members_up_to(most, &binding.list, vars)) {
            return members;
        }
        let is_unbound = |other: &&Binding| other.var != binding.var && !vars.contains_key(&other.var);
        let padded = self.padded(family, binding, vars);
        let mut values = Vec::new();
        for effect in family.effects.iter().filter(|effect| effect.value.uses(binding.var)) {
            let is_straight = is_straight_in(&effect.value, binding.var);
            let solution = self.amount_for(effect, family, binding, &padded);
            let is_alone =
                !family.bindings.iter().filter(is_unbound).any(|other| effect.value.uses(other.var));
            if is_straight && is_alone && solution.is_some() {
                return Vec::from_iter(solution);
            }
            values.extend(solution);
            // As in `n = max(n - k, 0)`, the variable is still likely to be the take.
            values.extend((!is_straight).then(|| self.take()));
        }
        values.extend(family.conditions.iter().filter_map(|test| self.root_of(test, binding, &padded)));
        let members = self.position.few_members(&binding.list, vars);
        members.unwrap_or_else(|| values.into_iter().chain(self.ends(binding, &padded)).collect())
    }

    /// The value with which this effect leaves its place as the move does.
    fn amount_for(
        &mut self,
        effect: &Effect,
        family: &MoveFamily,
        binding: &Binding,
        vars: &VarValues,
    ) -> Option<LinearSum> {
        let at_zero = self.position.alteration(family, vars)?;
        let still_to_take = match &effect.place {
            Expr::Heap(number) => {
                let number = self.position.value(number, vars)?;
                self.position.taken_from(&number, &self.alteration)?
                    - &self.position.taken_from(&number, &at_zero)?
            }
            Expr::Memory(slot) => at_zero.memory[*slot].clone() - &self.alteration.memory[*slot],
            _ => return None,
        };
        self.solved(&effect.taken(), binding, still_to_take, vars)
    }

    /// The value that meets a test, if that is an equation.
    fn root_of(&mut self, test: &Expr, binding: &Binding, vars: &VarValues) -> Option<LinearSum> {
        let Expr::Binary(Binary::Equal, sides) = test else { return None };
        let gap = Some(sides[0].clone().minus(sides[1].clone())).filter(|gap| gap.uses(binding.var))?;
        let at_zero = self.position.value(&gap, vars)?;
        self.solved(&gap, binding, -&at_zero, vars)
    }

    /// The value at which the expression is `rise` more than at 0, if it goes on as it does from 0 to 1.
    fn solved(
        &mut self,
        expression: &Expr,
        binding: &Binding,
        rise: LinearSum,
        vars: &VarValues,
    ) -> Option<LinearSum> {
        let mut at_one = vars.clone();
        at_one.insert(binding.var, LinearSum::number(1));
        let slope = self.position.value(expression, &at_one)? - &self.position.value(expression, vars)?;
        match slope.terms() {
            [] if slope.constant.is_zero() => None,
            [(_, factor)] if *factor < IBig::ZERO => self.position.quotient(&-&rise, &-&slope),
            _ => self.position.quotient(&rise, &slope),
        }
    }

    /// With 0 for this binding, and its least value for each other one that has none yet.
    fn padded(&mut self, family: &MoveFamily, own: &Binding, vars: &VarValues) -> VarValues {
        let mut vars = vars.clone();
        for binding in &family.bindings {
            if !vars.contains_key(&binding.var) {
                let least = (binding.var != own.var).then(|| self.ends(binding, &vars).into_iter().next());
                vars.insert(binding.var, least.flatten().unwrap_or_default());
            }
        }
        vars
    }

    /// True if the family and this move each name their heaps, and share none.
    fn is_apart_from(&self, family: &MoveFamily) -> bool {
        let is_apart = |place: &Expr, number: &LinearSum| {
            place
                .heap_index()
                .zip(number.as_number())
                .is_some_and(|(index, number)| *number != IBig::from(index + 1))
        };
        let takes = &self.alteration.takes;
        let mut pairs = family
            .heap_effects()
            .flat_map(|effect| takes.iter().map(|take| (&effect.place, &take.0)))
            .peekable();
        pairs.peek().is_some() && pairs.all(|(place, number)| is_apart(place, number))
    }

    fn ends(&mut self, binding: &Binding, vars: &VarValues) -> Vec<LinearSum> {
        let ends = match &binding.list {
            List::Constants(values) => {
                values.iter().min().into_iter().chain(values.iter().max()).copied().map(Expr::Const).collect()
            }
            list => list.children().into_iter().cloned().collect::<Vec<_>>(),
        };
        ends.iter().filter_map(|end| self.position.value(end, vars)).collect()
    }
}

pub fn picks_heap(family: &MoveFamily, binding: &Binding) -> bool {
    family.heap_effects().any(|effect| effect.place.uses(binding.var))
}

/// True if the variable is only ever added, subtracted and multiplied.
fn is_straight_in(expression: &Expr, var: usize) -> bool {
    use Binary::{Add, Multiply, Subtract};
    !expression.any(&mut |node| {
        !matches!(node, Expr::Var(_) | Expr::Binary(Add | Subtract | Multiply, _)) && node.uses(var)
    })
}
