//! Passes that remove ops.

use super::ops::{AluOp, FlagTest, LowCode, LowOp, LowTest};
use crate::Operand::{self, Const};

/// Drops the pure ops whose variables never bear on a jump, a store, a call or the result.
pub fn drop_unread(code: &mut LowCode) {
    // The pure ops that set one variable are linked in a list.
    let mut last_set = vec![None; code.vars];
    let mut earlier_set = vec![None; code.ops.len()];
    let mut needed = Vec::new();
    for (at, (op, _)) in code.ops.iter().enumerate() {
        match op.target() {
            Some(target) if op.is_pure() => earlier_set[at] = last_set[target.index()].replace(at),
            _ => needed.push(at),
        }
    }
    while let Some(at) = needed.pop() {
        needed.extend(earlier_set[at]);
        needed.extend(code.ops[at].0.reads().filter_map(|var| last_set[var.index()].take()));
    }
    code.ops
        .retain(|(op, _)| !op.is_pure() || op.target().is_some_and(|var| last_set[var.index()].is_none()));
}

/// Joins an op to the next, where that alone reads its variable and one op can do the work of both.
pub fn fuse(code: &mut LowCode) {
    let mut reads = vec![0u32; code.vars];
    for var in code.ops.iter().flat_map(|(op, _)| op.reads()) {
        reads[var.index()] += 1;
    }
    for (mut op, heat) in code.take() {
        while let Some(&(before, _)) = code.ops.last()
            && before.target().is_some_and(|var| reads[var.index()] == 1)
            && let Some(both) = fused(before, op)
        {
            code.ops.pop();
            op = both;
        }
        code.ops.push((op, heat));
    }
}

fn fused(mut first: LowOp, second: LowOp) -> Option<LowOp> {
    match second {
        LowOp::Copy(target, Operand::Var(source)) if first.target() == Some(source) => {
            *first.target_mut()? = target;
            Some(first)
        }
        LowOp::Branch(test, label) => Some(LowOp::Branch(fused_test(first, test)?, label)),
        LowOp::Select(target, test, yes, no) => {
            Some(LowOp::Select(target, fused_test(first, test)?, yes, no))
        }
        _ => None,
    }
}

fn fused_test(first: LowOp, LowTest(var, test, right): LowTest) -> Option<LowTest> {
    let is_not_zero = match first {
        LowOp::Binary(target, left, AluOp::And, right) if target == var => {
            LowTest(left, FlagTest::Overlapping, right)
        }
        LowOp::Select(target, test, Const(1), Const(0)) if target == var => test,
        _ => return None,
    };
    match (test, right) {
        (FlagTest::Unequal, Const(0)) => Some(is_not_zero),
        (FlagTest::Equal, Const(0)) => Some(is_not_zero.negated()),
        _ => None,
    }
}
