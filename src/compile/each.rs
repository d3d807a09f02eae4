//! A group in which each heap that passes a test is played. That is one move, whose writes may change nothing.

use super::coder::Test;
use super::expression::MoveCoder;
use super::family::{Nest, OfMove, RawWrite};
use super::numeric::Numeric;
use crate::rules::expr::{Expr, List};
use crate::rules::form::{Effect, Group};
use crate::rules::operator::Binary;

impl<'a> MoveCoder<'a> {
    /// Writes the move with no list of its members. False if the group is of another kind, and nothing is written.
    pub(super) fn each_heap_at_once(
        &mut self,
        nest: &Nest<'a>,
        group: &Group,
        visit: OfMove<'a, '_>,
    ) -> bool {
        let (family, binding) = (nest.family, &nest.family.bindings[group.binding]);
        let (var, is_played) = (Expr::Var(binding.var), family.fresh_var());
        // Each member writes a heap of its own. What they all set is set once.
        let is_shared = |effect: &&Effect| effect.sets && !effect.is_on_heap();
        let (shared, own): (Vec<_>, Vec<_>) = family.effects.iter().partition(is_shared);
        let suits = group.most.is_none()
            && group.binding + 1 == family.bindings.len()
            && !family.must_shrink
            && family.heap_effects().map(|effect| &effect.place).eq([&Expr::heap(var.clone())])
            && own.iter().all(|effect| effect.is_on_heap() || matches!(effect.place, Expr::Memory(_)))
            && shared
                .iter()
                .all(|effect| matches!(effect.place, Expr::Memory(_)) && !effect.value.uses(binding.var));
        let (List::Range(low, high), true) = (&binding.list, suits) else { return false };
        let (low, high) = (self.value(low), self.value(high));
        let (first, last) = (self.coder.range(&low).low, self.coder.range(&high).high);
        let members = (last - first + 1).max(0) as usize;
        if first < 1 || last > self.coder.range(&self.state.heaps).low || !self.may_write_out(members) {
            return false;
        }
        let (done, copies) = (self.coder.open(), self.copies);
        self.copies *= members.max(1);
        let [low_var, high_var] = [1, 2].map(|offset| Expr::Var(is_played + offset));
        let within = [low_var.with(Binary::AtMost, var.clone()), var.with(Binary::AtMost, high_var)];
        let test = Expr::all(
            within.into_iter().chain(nest.tests[group.binding + 1].iter().copied().cloned()).collect(),
        );
        let (mut writes, mut gain, mut is_any_played) = (Vec::new(), Numeric::ZERO, Numeric::ZERO);
        for member in first as i64..=last as i64 {
            for (var, value) in
                [(binding.var, member.into()), (is_played + 1, low.clone()), (is_played + 2, high.clone())]
            {
                self.bind(var, value);
            }
            let (trial, failures) = (self.coder.open_trial(), self.coder.failures());
            let is_never_played = self.value(&test) == Numeric::ZERO && self.coder.failures() == failures;
            self.coder.drop_trial(trial);
            if is_never_played {
                continue;
            }
            let holds = self.value(&test);
            is_any_played = self.coder.binary(Binary::BitOr, &is_any_played, &holds);
            self.bind(is_played, holds);
            for effect in &own {
                let idle = if effect.sets { effect.place.clone() } else { Expr::Const(0) };
                let value = self.choice(&Expr::Var(is_played), &effect.value, &idle);
                writes.push(RawWrite::new(self.slot_of(&effect.place), effect, value));
            }
            if let Some(own) = &family.gain {
                let own = self.choice(&Expr::Var(is_played), own, &Expr::Const(0));
                gain = self.coder.binary(Binary::Add, &gain, &own);
            }
        }
        self.copies = copies;
        self.coder.require(Test::unequal(is_any_played, 0i64), done);
        for effect in shared {
            let value = self.value(&effect.value);
            writes.push(RawWrite::new(self.slot_of(&effect.place), effect, value));
        }
        self.settle(family, writes, gain, visit);
        self.coder.close();
        true
    }
}
