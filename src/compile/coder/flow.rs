//! Jumps and tests.

use nimlab_native::{Computation, Condition, Directive, Label, Operand, Relation};

use super::Coder;
use crate::compile::numeric::Numeric;
use crate::structure::interval::Interval;

/// A signed test of two values.
#[derive(Clone)]
pub struct Test(Numeric, Relation, Numeric);

impl Test {
    pub fn less(left: impl Into<Numeric>, right: impl Into<Numeric>) -> Self {
        Self(left.into(), Relation::Less, right.into())
    }

    pub fn at_most(left: impl Into<Numeric>, right: impl Into<Numeric>) -> Self {
        Self(left.into(), Relation::AtMost, right.into())
    }

    pub fn equal(left: impl Into<Numeric>, right: impl Into<Numeric>) -> Self {
        Self(left.into(), Relation::Equal, right.into())
    }

    pub fn unequal(left: impl Into<Numeric>, right: impl Into<Numeric>) -> Self {
        Self(left.into(), Relation::Unequal, right.into())
    }

    pub fn negated(self) -> Self {
        let Self(left, relation, right) = self;
        match relation {
            Relation::Less => Self::at_most(right, left),
            Relation::Equal => Self::unequal(left, right),
            Relation::Unequal => Self::equal(left, right),
            _ => Self::less(right, left),
        }
    }

    /// By how much the right is greater.
    fn gap(&self) -> Option<Numeric> {
        self.2.plus(-1, &self.0)
    }
}

impl Coder {
    /// For a place outside all blocks, or for cold code.
    pub fn label(&mut self) -> Label {
        self.is_used.push(false);
        Label(self.is_used.len() as u32 - 1)
    }

    pub(super) fn place(&mut self, label: Label) {
        self.block().code.push(Directive::Mark(label));
        self.is_reached |= self.is_used(label) && !self.has_given_up;
    }

    pub fn is_used(&self, label: Label) -> bool {
        self.is_used[label.0 as usize]
    }

    pub(super) fn target(&mut self, label: Label) -> Label {
        self.is_used[label.0 as usize] |= self.is_reached;
        label
    }

    pub fn jump(&mut self, label: Label) {
        let jump = Directive::Jump(self.target(label));
        self.write(jump);
        self.is_reached = false;
    }

    pub fn leave_with(&mut self, result: i64) {
        self.write(Directive::Return(Operand::Const(result)));
        self.is_reached = false;
    }

    /// The result of the test, if it is the same whenever this code runs.
    pub fn decide(&self, test: &Test) -> Option<bool> {
        let gap = test.gap().map(|gap| self.knowledge.range(&gap)).unwrap_or_else(|| {
            let [left, right] = [&test.0, &test.2].map(|side| self.range(side));
            Interval::new(right.low - left.high, right.high - left.low)
        });
        let (is_zero, is_not_zero) = (gap.low == 0 && gap.high == 0, gap.low > 0 || gap.high < 0);
        let (holds, fails) = match test.1 {
            Relation::Less => (gap.low > 0, gap.high <= 0),
            Relation::Equal => (is_zero, is_not_zero),
            Relation::Unequal => (is_not_zero, is_zero),
            _ => (gap.low >= 0, gap.high < 0),
        };
        (holds || fails).then_some(holds)
    }

    /// Takes it as known for the rest of the block.
    pub fn assume(&mut self, test: &Test) {
        let Some((gap, opposite)) = test.gap().and_then(|gap| gap.times(-1).map(|opposite| (gap, opposite)))
        else {
            return;
        };
        let slacks = match test.1 {
            Relation::Less => [gap.plus(-1, &Numeric::ONE), None],
            Relation::Equal => [Some(gap), Some(opposite)],
            Relation::Unequal => [gap, opposite]
                .map(|side| side.plus(-1, &Numeric::ONE).filter(|_| self.knowledge.least(&side) >= 0)),
            _ => [Some(gap), None],
        };
        slacks.iter().flatten().for_each(|slack| self.knowledge.assume(slack));
    }

    /// Goes on only if the test holds, and otherwise jumps.
    pub fn require(&mut self, test: Test, otherwise: Label) {
        match self.decide(&test) {
            _ if !self.is_reached => {}
            Some(true) => {}
            Some(false) => self.jump(otherwise),
            None => {
                let branch = Directive::Branch(self.condition(&test).negated(), self.target(otherwise));
                self.write(branch);
                self.assume(&test);
            }
        }
    }

    /// The rule fails unless the test holds.
    pub fn demand(&mut self, test: Test) {
        if self.decide(&test) != Some(true) {
            let failure = self.failure();
            self.require(test, failure);
        }
    }

    /// The label to jump to where the rule fails.
    pub fn failure(&mut self) -> Label {
        self.failures += usize::from(self.is_reached);
        self.on_failure
    }

    /// Until this is called again with the result, a failure leads to `label` and is not counted.
    pub(in crate::compile) fn catch_failures(&mut self, (label, failures): (Label, usize)) -> (Label, usize) {
        (std::mem::replace(&mut self.on_failure, label), std::mem::replace(&mut self.failures, failures))
    }

    /// `k <= n` is tested rather than `n - k >= 0`, so that a loop over `k` has nothing to add up.
    pub(super) fn condition(&mut self, test: &Test) -> Condition {
        let isolated = test.gap().and_then(|mut rest| {
            let innermost =
                (0..rest.terms.len()).max_by_key(|&index| self.depth_of_var(rest.terms[index].0))?;
            let (var, times) = rest.terms.remove(innermost);
            let (left, right) = match times {
                1 => (rest.times(-1)?, Numeric::of(var)),
                -1 => (Numeric::of(var), rest),
                _ => return None,
            };
            [&left, &right].iter().all(|side| self.knowledge.range(side).fits).then_some((left, right))
        });
        let (left, right) = isolated.unwrap_or_else(|| (test.0.clone(), test.2.clone()));
        Condition(self.operand(&left), test.1, self.operand(&right))
    }

    /// 1 if the test holds, and otherwise 0.
    pub fn truth(&mut self, test: &Test) -> Numeric {
        if let Some(holds) = self.decide(test) {
            return i64::from(holds).into();
        }
        let truth = Computation::Truth(self.condition(test));
        self.compute(truth, Interval::new(0, 1))
    }

    /// The first value if the test holds, and otherwise the second, without a branch.
    pub fn select(&mut self, test: &Test, first: &Numeric, second: &Numeric) -> Numeric {
        let range = self.range(first).hull(self.range(second));
        self.select_within(test, [first, second], range)
    }

    pub(in crate::compile) fn select_within(
        &mut self,
        test: &Test,
        [first, second]: [&Numeric; 2],
        range: Interval,
    ) -> Numeric {
        if let Some(holds) = self.decide(test).or((first == second).then_some(true)) {
            return if holds { first } else { second }.clone();
        }
        let select = Computation::Select(self.condition(test), self.operand(first), self.operand(second));
        self.compute(select, range)
    }
}
