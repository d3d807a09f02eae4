//! Values, each computed once and as far out of loops as it can be; and variables, which may change.

use nimlab_native::{Array, Computation, Condition, Directive, Operand, Operation, Trapping, Var};

use super::Coder;
use crate::compile::numeric::Numeric;
use crate::structure::interval::Interval;

/// What has no effect and cannot fail, so that it may be done early, or in vain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pure {
    Computed(Computation),
    /// From an array that does not change within the block with this number.
    Loaded(Array, Operand, usize),
    Called(usize, [Operand; 2]),
}

impl Pure {
    fn operands(self) -> Vec<Operand> {
        use Computation::*;
        match self {
            Self::Computed(Copy(only) | Popcount(only)) | Self::Loaded(_, only, _) => vec![only],
            Self::Computed(Binary(left, _, right) | Truth(Condition(left, _, right))) => vec![left, right],
            Self::Computed(Select(Condition(left, _, right), first, second)) => {
                vec![left, right, first, second]
            }
            Self::Called(_, operands) => operands.into(),
        }
    }
}

impl Coder {
    pub const ANY: Interval =
        Interval { low: i64::MIN as i128, high: i64::MAX as i128, is_defined: true, fits: true };

    pub fn range(&self, value: &Numeric) -> Interval {
        let range = self.knowledge.range(value);
        let [low, high] = [range.low, range.high].map(|end| end.clamp(Self::ANY.low, Self::ANY.high));
        Interval::new(low, high)
    }

    /// Its value means nothing until it is [set](Self::set).
    pub fn variable(&mut self) -> Var {
        self.depths.push(self.depth());
        self.knowledge.new_var()
    }

    pub fn variable_at(&mut self, value: impl Into<Numeric>) -> Var {
        let variable = self.variable();
        self.set(variable, &value.into());
        variable
    }

    pub fn set(&mut self, variable: Var, value: &Numeric) {
        let copy = Computation::Copy(self.operand(value));
        self.write(Directive::Set(variable, copy));
    }

    /// Changes a variable in place.
    pub fn update(&mut self, variable: Var, operation: Operation, by: &Numeric) {
        let changed = Computation::Binary(Operand::Var(variable), operation, self.operand(by));
        self.write(Directive::Set(variable, changed));
    }

    pub fn increase(&mut self, variable: Var, by: impl Into<Numeric>) {
        self.update(variable, Operation::AddScaled(1), &by.into());
    }

    /// What the variable holds now, which is known to be in this range.
    pub fn read(&mut self, variable: Var, range: Interval) -> Numeric {
        let copy = self.variable();
        self.write(Directive::Set(copy, Computation::Copy(Operand::Var(variable))));
        self.known(copy, range)
    }

    /// For a variable that does not change for the rest of the block.
    pub(in crate::compile) fn known(&mut self, var: Var, range: Interval) -> Numeric {
        self.knowledge.narrow(var, range);
        if range.low == range.high { (range.low as i64).into() } else { Numeric::of(var) }
    }

    pub(super) fn depth_of_var(&self, var: Var) -> usize {
        self.depths[var.0 as usize]
    }

    /// The innermost block on which the value depends.
    pub(in crate::compile) fn depth_of(&self, value: &Numeric) -> usize {
        value.terms.iter().map(|&(var, _)| self.depth_of_var(var)).max().unwrap_or(0)
    }

    /// Where to compute something that depends on the block `depth`: just before the next loop, if there is one.
    pub(in crate::compile) fn home_of(&self, depth: usize) -> usize {
        let depth = depth.max(self.blocks.iter().rposition(|block| block.is_trial).unwrap_or(0));
        (depth..self.depth()).find(|&outer| self.blocks[outer + 1].is_loop).unwrap_or(self.depth())
    }

    /// A variable that is set to 0 in an outer block, before the one that is open in that.
    pub(in crate::compile) fn variable_cleared_in(&mut self, depth: usize) -> Var {
        let variable = self.variable();
        self.blocks[depth].code.push(Directive::Set(variable, Computation::Copy(Operand::Const(0))));
        variable
    }

    pub(super) fn pure(&mut self, pure: Pure) -> Var {
        if let Some(&var) = self.computed.get(&pure) {
            return var;
        }
        let var = self.variable();
        if !self.is_reached {
            return var;
        }
        let depth_of = |operand| if let Operand::Var(var) = operand { self.depth_of_var(var) } else { 0 };
        let steady = if let Pure::Loaded(.., depth) = pure { depth } else { 0 };
        let home = self.home_of(pure.operands().into_iter().map(depth_of).fold(steady, usize::max));
        let is_early = home < self.depth() || !self.block().guards.is_empty();
        let code = match pure {
            Pure::Computed(computation) => vec![Directive::Set(var, computation)],
            Pure::Called(helper, operands) => vec![Directive::Call(var, helper, operands)],
            // Done early, it may lack the test that keeps it within the array.
            Pure::Loaded(array, index @ Operand::Var(_), _) if is_early => {
                let next = self.label();
                let clear = Directive::Set(var, Computation::Copy(Operand::Const(0)));
                vec![clear, Directive::Load(var, (array, index), next), Directive::Mark(next)]
            }
            Pure::Loaded(array, index, _) => vec![Directive::Load(var, (array, index), self.excess())],
        };
        self.blocks[home].code.extend(code);
        self.blocks[home].computed.push(pure);
        self.computed.insert(pure, var);
        self.depths[var.0 as usize] = home;
        self.count_work();
        var
    }

    /// The caller knows the range of the result.
    pub fn compute(&mut self, computation: Computation, range: Interval) -> Numeric {
        let var = self.pure(Pure::Computed(computation));
        self.known(var, range)
    }

    /// As [`compute`](Self::compute).
    pub fn operate(
        &mut self,
        left: &Numeric,
        operation: Operation,
        right: &Numeric,
        range: Interval,
    ) -> Numeric {
        let computation = Computation::Binary(self.operand(left), operation, self.operand(right));
        self.compute(computation, range)
    }

    /// The same value as one variable, so that what is known of it is not lost among its terms.
    pub fn named(&mut self, value: &Numeric, range: Interval) -> Numeric {
        match self.operand(value) {
            Operand::Var(var) => self.known(var, range),
            Operand::Const(constant) => constant.into(),
        }
    }

    /// Terms are added from the outermost, so that a loop is left with only its own.
    pub fn operand(&mut self, value: &Numeric) -> Operand {
        let (mut sum, mut terms) = (Operand::Const(value.constant), value.terms.clone());
        let order = |coder: &Self, (var, times): (Var, i64)| (coder.depth_of_var(var), times != 1);
        while let Some(next) = (0..terms.len()).min_by_key(|&index| order(self, terms[index])) {
            let (var, times) = terms.remove(next);
            let computation = match (sum, times) {
                (Operand::Const(0), 1) => None,
                (Operand::Const(0), _) => {
                    Some((Operand::Var(var), Operation::Multiply, Operand::Const(times)))
                }
                (Operand::Const(_), 1) => Some((Operand::Var(var), Operation::AddScaled(1), sum)),
                _ => Some((sum, Operation::AddScaled(times), Operand::Var(var))),
            };
            sum = Operand::Var(computation.map_or(var, |(left, operation, right)| {
                self.pure(Pure::Computed(Computation::Binary(left, operation, right)))
            }));
        }
        sum
    }

    /// `left + times * right`, if it is known to fit.
    pub(in crate::compile) fn fitting(&self, left: &Numeric, times: i64, right: &Numeric) -> Option<Numeric> {
        left.plus(times, right).filter(|sum| self.knowledge.range(sum).fits)
    }

    /// `left + times * right`. It wraps round.
    pub fn add(&mut self, left: impl Into<Numeric>, times: i64, right: impl Into<Numeric>) -> Numeric {
        let (left, right) = (left.into(), right.into());
        (self.fitting(&left, times, &right))
            .unwrap_or_else(|| self.operate(&left, Operation::AddScaled(times), &right, Self::ANY))
    }

    /// The rule fails if it overflows.
    pub(in crate::compile) fn checked(
        &mut self,
        (left, operation, right): (&Numeric, Trapping, &Numeric),
        range: Interval,
    ) -> Numeric {
        let (result, failure) = (self.variable(), self.failure());
        let operands = (self.operand(left), operation, self.operand(right));
        let attempt = Directive::Try(result, operands, self.target(failure));
        self.write(attempt);
        self.knowledge.narrow(result, range);
        Numeric::of(result)
    }
}
