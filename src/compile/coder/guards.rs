//! Tests that need not branch. A processor that guesses a branch wrong loses as much time as many moves take.
//!
//! A guard is only noted. It becomes a branch before anything is written that has an effect, unless the caller first
//! [takes it over](Coder::unless_guarded).

use nimlab_native::{Computation, Directive, Label};

use super::{Coder, Test};
use crate::compile::numeric::Numeric;

impl Coder {
    /// As [`require`](Self::require), where it would be enough to skip the rest of the innermost block.
    pub(in crate::compile) fn guard(&mut self, test: Test, otherwise: Label) {
        let is_own = |ending: &[Directive]| matches!(ending, [Directive::Mark(end)] if *end == otherwise);
        let mut within_loop = self.blocks.iter().rev().take_while(|block| !block.is_loop);
        if !self.is_reached || self.decide(&test).is_some() || !within_loop.any(|block| is_own(&block.ending))
        {
            return self.require(test, otherwise);
        }
        let condition = self.condition(&test);
        self.block().guards.push((condition, otherwise));
        self.assume(&test);
    }

    pub(super) fn branch_on_guards(&mut self) {
        for (condition, otherwise) in std::mem::take(&mut self.block().guards) {
            let branch = Directive::Branch(condition.negated(), self.target(otherwise));
            self.write(branch);
        }
    }

    /// `value` where all the guards hold, and otherwise `instead`. The rest of the block then runs in either case, so
    /// it may rely on nothing that they say.
    pub fn unless_guarded(&mut self, value: Numeric, instead: i64) -> Numeric {
        std::mem::take(&mut self.block().guards).into_iter().fold(value, |value, (condition, _)| {
            let choice = Computation::Select(condition, self.operand(&value), self.operand(&instead.into()));
            self.compute(choice, Self::ANY)
        })
    }
}
