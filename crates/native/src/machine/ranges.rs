//! Finds a ceiling for each value, read as unsigned, and drops the checks that cannot fail.
//!
//! Checks of indexes are among them, so the safety of the crate rests on this file.

use super::divide;
use super::ops::{AluOp, FlagTest, LowCode, LowOp, LowTest};
use crate::{Operand, Var};

/// A value with no higher ceiling than this is the same whether it is read as signed or not.
pub const SIGNED_MAX: u64 = i64::MAX as u64;

pub fn narrow(code: &mut LowCode) {
    let mut ceilings = VarCeilings { vars: vec![VarCeiling::default(); code.vars], stretch: 1 };
    for target in code.ops.iter().filter_map(|(op, _)| op.target()) {
        ceilings.vars[target.index()].unseen_sets += 1;
    }
    for (op, heat) in code.take() {
        code.heat = heat;
        let ceiling = ceilings.of_result(op);
        match op {
            LowOp::Mark(_) => {
                ceilings.stretch += 1;
                code.push(op);
            }
            LowOp::Branch(test, _) if ceilings.rule_out(test) => {}
            LowOp::Branch(test, _) => {
                ceilings.assume(test.negated());
                code.push(op);
            }
            LowOp::Try { target, left, operation, right, .. }
                if ceilings.cannot_overflow(left, operation, right) =>
            {
                code.binary(target, Operand::Var(left), operation, right);
            }
            LowOp::Binary(target, left, AluOp::Quotient, Operand::Const(divisor)) => {
                divide::quotient(code, target, (left, ceilings.of_var(left)), divisor as u64);
            }
            LowOp::Binary(target, left, AluOp::Remainder, Operand::Const(divisor)) => {
                divide::remainder(code, target, (left, ceilings.of_var(left)), divisor as u64);
            }
            _ => code.push(op),
        }
        if let Some(target) = op.target() {
            ceilings.set(target, ceiling);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct VarCeiling {
    /// The highest of all that it is set to, and of the 0 that it starts as. Once no set is unseen, it holds everywhere.
    overall: u64,
    unseen_sets: u32,
    /// It holds from the current op on, if `stretch` is the current one.
    local: u64,
    stretch: u32,
}

struct VarCeilings {
    vars: Vec<VarCeiling>,
    /// Counts the marks. Between two of them, an op is reached only through the one before it.
    stretch: u32,
}

impl VarCeilings {
    fn of_var(&self, var: Var) -> u64 {
        let known = self.vars[var.index()];
        let overall = if known.unseen_sets == 0 { known.overall } else { u64::MAX };
        if known.stretch == self.stretch { overall.min(known.local) } else { overall }
    }

    fn of(&self, operand: Operand) -> u64 {
        match operand {
            Operand::Var(var) => self.of_var(var),
            Operand::Const(constant) => constant as u64,
        }
    }

    fn set(&mut self, var: Var, ceiling: u64) {
        let known = &mut self.vars[var.index()];
        known.overall = known.overall.max(ceiling);
        known.unseen_sets -= 1;
        (known.local, known.stretch) = (ceiling, self.stretch);
    }

    fn of_result(&self, op: LowOp) -> u64 {
        match op {
            LowOp::Copy(_, value) => self.of(value),
            LowOp::Binary(_, left, operation, right) | LowOp::Try { left, operation, right, .. } => {
                self.of_arithmetic(left, operation, right)
            }
            LowOp::Popcount(..) => 64,
            LowOp::Select(_, _, first, second) => self.of(first).max(self.of(second)),
            LowOp::Load(_, address) => u64::MAX >> (64 - (8 << address.item.shift())),
            _ => u64::MAX,
        }
    }

    /// A result that may wrap round saturates, and so has no ceiling to speak of.
    fn of_arithmetic(&self, left: Var, operation: AluOp, right: Operand) -> u64 {
        let is_constant = matches!(right, Operand::Const(_));
        let (left, right) = (self.of_var(left), self.of(right));
        match operation {
            AluOp::Add => left.saturating_add(right),
            AluOp::AddShifted(shift) => left.saturating_add(right.saturating_mul(1 << shift)),
            AluOp::Multiply => left.saturating_mul(right),
            AluOp::Quotient if is_constant => left.checked_div(right).unwrap_or(0),
            AluOp::Remainder if is_constant => left.min(right.wrapping_sub(1)),
            AluOp::Quotient | AluOp::Remainder => left,
            AluOp::And => left.min(right),
            AluOp::Or | AluOp::Xor => u64::MAX.unbounded_shr((left | right).leading_zeros()),
            AluOp::ShiftLeft => left.saturating_mul(1 << right.min(63)),
            AluOp::ShiftRight if left <= SIGNED_MAX => left >> if is_constant { right % 64 } else { 0 },
            _ => u64::MAX,
        }
    }

    fn cannot_overflow(&self, left: Var, operation: AluOp, right: Operand) -> bool {
        let operands = self.of_var(left).max(self.of(right));
        operands <= SIGNED_MAX
            && (operation == AluOp::Subtract || self.of_arithmetic(left, operation, right) <= SIGNED_MAX)
    }

    fn rule_out(&self, LowTest(left, test, right): LowTest) -> bool {
        let Operand::Const(right) = right else { return false };
        let ceiling = self.of_var(left);
        match (test, i64::try_from(ceiling)) {
            (FlagTest::NotBelow, _) => ceiling < right as u64,
            (FlagTest::Above, _) => ceiling <= right as u64,
            (FlagTest::AtLeast, Ok(ceiling)) => ceiling < right,
            (FlagTest::Greater, Ok(ceiling)) => ceiling <= right,
            (FlagTest::Less, Ok(_)) => right <= 0,
            _ => false,
        }
    }

    fn assume(&mut self, LowTest(left, test, right): LowTest) {
        let (old, limit) = (self.of_var(left), self.of(right));
        let ceiling = match test {
            FlagTest::Below => limit.saturating_sub(1),
            FlagTest::NotAbove => limit,
            FlagTest::Less if old <= SIGNED_MAX => limit.saturating_sub(1),
            FlagTest::AtMost if old <= SIGNED_MAX => limit,
            FlagTest::AtLeast | FlagTest::Greater if limit <= SIGNED_MAX => SIGNED_MAX,
            _ => return,
        };
        let known = &mut self.vars[left.index()];
        (known.local, known.stretch) = (old.min(ceiling), self.stretch);
    }
}
