//! Checks that a routine is well formed, and writes it as low ops.

use super::ops::{AluOp, FlagTest, ItemAddress, LowCode, LowOp, LowTest, NEAR_ITEMS, constant_last};
use crate::Operand::Const;
use crate::{
    Array, Buffer, Computation, Condition, Directive, Item, Label, Operand, Operation, Relation, Routine,
    Trapping, Var,
};

/// The most instructions, variables, labels and arrays.
const MOST: usize = 1 << 22;
/// It keeps sums of weights within 64 bits.
const MOST_HEAT: u8 = 15;

pub fn lower(routine: &Routine) -> Option<LowCode> {
    if routine.code.len().max(routine.arrays.len()) > MOST {
        return None;
    }
    let mut lowering = RoutineLowering {
        routine,
        code: LowCode::default(),
        vars: Vec::new(),
        starts: Vec::new(),
        labels: Vec::new(),
    };
    lowering.number_labels()?;
    lowering.enter();
    for &instruction in &routine.code {
        lowering.instruction(instruction)?;
    }
    lowering.code.push(LowOp::Return(Const(0)));
    Some(lowering.code)
}

/// Variables and labels are numbered anew, with no gaps.
struct RoutineLowering<'a> {
    routine: &'a Routine,
    code: LowCode,
    vars: Vec<Option<Var>>,
    /// Only those that are jumped to.
    labels: Vec<Option<Label>>,
    /// The variable that points to each array.
    starts: Vec<Var>,
}

fn entry<T: Clone>(table: &mut Vec<Option<T>>, index: usize) -> Option<&mut Option<T>> {
    if (table.len()..MOST).contains(&index) {
        table.resize(index + 1, None);
    }
    table.get_mut(index)
}

impl RoutineLowering<'_> {
    fn number_labels(&mut self) -> Option<()> {
        use Directive::*;
        for instruction in &self.routine.code {
            if let Jump(label) | Branch(_, label) | Try(.., label) | Load(.., label) | Store(.., label) =
                instruction
            {
                entry(&mut self.labels, label.index())?.get_or_insert_with(|| self.code.new_label());
            }
        }
        let mut marks = vec![0u32; self.code.labels];
        for instruction in &self.routine.code {
            if let Mark(label) = *instruction
                && let Some(label) = self.label(label)
            {
                marks[label.index()] += 1;
            }
        }
        marks.iter().all(|&count| count == 1).then_some(())
    }

    fn label(&self, label: Label) -> Option<Label> {
        *self.labels.get(label.index())?
    }

    fn var(&mut self, var: Var) -> Option<Var> {
        Some(*entry(&mut self.vars, var.index())?.get_or_insert_with(|| self.code.new_var()))
    }

    fn operand(&mut self, operand: Operand) -> Option<Operand> {
        match operand {
            Operand::Var(var) => self.var(var).map(Operand::Var),
            Const(_) => Some(operand),
        }
    }

    fn enter(&mut self) {
        let buffers = self.code.new_var();
        self.code.push(LowOp::Enter(buffers));
        for array in 0..self.routine.arrays.len() {
            let index = Const((array * size_of::<Buffer>() / size_of::<i64>()) as i64);
            let (start, address) = (self.code.new_var(), self.address(buffers, index, Item::Long));
            self.code.push(LowOp::Load(start, address));
            self.starts.push(start);
        }
    }

    fn instruction(&mut self, instruction: Directive) -> Option<()> {
        let op = match instruction {
            Directive::Mark(label) => self.label(label).map_or(LowOp::Nothing, LowOp::Mark),
            Directive::Heat(heat) => {
                self.code.heat = heat.min(MOST_HEAT);
                return Some(());
            }
            Directive::Jump(label) => LowOp::Jump(self.label(label)?),
            Directive::Branch(condition, label) => return self.branch(condition, label),
            Directive::Set(target, computation) => return self.set(target, computation),
            Directive::Try(target, (left, checked, right), label) => {
                let operation = match checked {
                    Trapping::Add => AluOp::Add,
                    Trapping::Subtract => AluOp::Subtract,
                    Trapping::Multiply => AluOp::Multiply,
                };
                let (left, right) = constant_last(self.operand(left)?, operation, self.operand(right)?);
                let (target, left, overflow) =
                    (self.var(target)?, self.code.in_var(left), self.label(label)?);
                LowOp::Try { target, left, operation, right, overflow, keeps_target: false }
            }
            Directive::Load(target, item, label) => {
                LowOp::Load(self.var(target)?, self.checked(item, label)?)
            }
            Directive::Store(item, value, label) => {
                LowOp::Store(self.checked(item, label)?, self.operand(value)?)
            }
            Directive::Call(target, helper, [first, second]) => {
                self.routine.helpers.get(helper)?;
                LowOp::Call(self.var(target)?, helper, [self.operand(first)?, self.operand(second)?])
            }
            Directive::Return(value) => LowOp::Return(self.operand(value)?),
        };
        self.code.push(op);
        Some(())
    }

    /// Every item that a routine names is reached through this check.
    fn checked(&mut self, (Array(array), index): (Array, Operand), missing: Label) -> Option<ItemAddress> {
        let &(item, len) = self.routine.arrays.get(array as usize)?;
        self.branch(Condition(Const(len as i64), Relation::NotAbove, index), missing)?;
        let index = self.operand(index)?;
        Some(self.address(self.starts[array as usize], index, item))
    }

    fn address(&mut self, start: Var, index: Operand, item: Item) -> ItemAddress {
        let index =
            if let Const(0..NEAR_ITEMS) = index { index } else { Operand::Var(self.code.in_var(index)) };
        ItemAddress { start, index, item }
    }

    fn branch(&mut self, condition: Condition, label: Label) -> Option<()> {
        let label = self.label(label)?;
        match self.test(condition)? {
            Ok(test) => self.code.push(LowOp::Branch(test, label)),
            Err(true) => self.code.push(LowOp::Jump(label)),
            Err(false) => {}
        }
        Some(())
    }

    /// A test of two constants gives its answer instead.
    fn test(&mut self, Condition(left, relation, right): Condition) -> Option<Result<LowTest, bool>> {
        let (forward, backward, holds): (_, _, fn(i64, i64) -> bool) = match relation {
            Relation::Equal => (FlagTest::Equal, FlagTest::Equal, |left, right| left == right),
            Relation::Unequal => (FlagTest::Unequal, FlagTest::Unequal, |left, right| left != right),
            Relation::Less => (FlagTest::Less, FlagTest::Greater, |left, right| left < right),
            Relation::AtMost => (FlagTest::AtMost, FlagTest::AtLeast, |left, right| left <= right),
            Relation::Below => (FlagTest::Below, FlagTest::Above, |left, right| (left as u64) < right as u64),
            Relation::NotAbove => {
                (FlagTest::NotAbove, FlagTest::NotBelow, |left, right| left as u64 <= right as u64)
            }
        };
        Some(match (self.operand(left)?, self.operand(right)?) {
            (Operand::Var(left), right) => Ok(LowTest(left, forward, right)),
            (left, Operand::Var(right)) => Ok(LowTest(right, backward, left)),
            (Const(left), Const(right)) => Err(holds(left, right)),
        })
    }

    fn set(&mut self, target: Var, computation: Computation) -> Option<()> {
        let op = match computation {
            Computation::Copy(value) => LowOp::Copy(self.var(target)?, self.operand(value)?),
            Computation::Binary(Const(0), Operation::AddScaled(scale), right) if scale != -1 => {
                return self.set(target, Computation::Binary(right, Operation::Multiply, Const(scale)));
            }
            Computation::Binary(left, operation, right) => {
                let (target, left, right) = (self.var(target)?, self.operand(left)?, self.operand(right)?);
                let (operation, right) = self.operation(operation, right);
                self.code.binary(target, left, operation, right);
                return Some(());
            }
            Computation::Popcount(value) => {
                let value = self.operand(value)?;
                LowOp::Popcount(self.var(target)?, self.code.in_var(value))
            }
            Computation::Truth(condition) => {
                return self.set(target, Computation::Select(condition, Const(1), Const(0)));
            }
            Computation::Select(condition, first, second) => {
                let (target, first, second) =
                    (self.var(target)?, self.operand(first)?, self.operand(second)?);
                match self.test(condition)? {
                    Ok(test) => LowOp::Select(target, test, first, second),
                    Err(holds) => LowOp::Copy(target, if holds { first } else { second }),
                }
            }
        };
        self.code.push(op);
        Some(())
    }

    /// The operation with its right operand, which is first scaled if no instruction can do that.
    fn operation(&mut self, operation: Operation, right: Operand) -> (AluOp, Operand) {
        let operation = match (operation, right) {
            (Operation::AddScaled(scale), Const(right)) => {
                return (AluOp::Add, Const(right.wrapping_mul(scale)));
            }
            (Operation::AddScaled(1), _) => AluOp::Add,
            (Operation::AddScaled(-1), _) => AluOp::Subtract,
            (Operation::AddScaled(scale @ (2 | 4 | 8)), _) => AluOp::AddShifted(scale.ilog2() as u8),
            (Operation::AddScaled(scale), _) => {
                let operation = if scale < 0 { AluOp::Subtract } else { AluOp::Add };
                return (operation, self.code.computed(right, AluOp::Multiply, Const(scale.wrapping_abs())));
            }
            (Operation::Multiply, _) => AluOp::Multiply,
            (Operation::Quotient, _) => AluOp::Quotient,
            (Operation::Remainder, _) => AluOp::Remainder,
            (Operation::And, _) => AluOp::And,
            (Operation::Or, _) => AluOp::Or,
            (Operation::Xor, _) => AluOp::Xor,
            (Operation::ShiftLeft, _) => AluOp::ShiftLeft,
            (Operation::ShiftRight, _) => AluOp::ShiftRight,
        };
        (operation, right)
    }
}
