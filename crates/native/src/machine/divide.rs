//! Unsigned division by a constant, as a product with its reciprocal, after Granlund and Montgomery.
//!
//! A dividend comes with its ceiling.

use super::ops::AluOp::{Add, And, Multiply, MultiplyHigh, ShiftRightUnsigned, Subtract};
use super::ops::{LowCode, LowOp};
use super::ranges::SIGNED_MAX;
use crate::Operand::{self, Const};
use crate::Var;

pub fn quotient(code: &mut LowCode, target: Var, (dividend, ceiling): (Var, u64), divisor: u64) {
    let Some(shift) = divisor.checked_ilog2() else { return code.push(LowOp::Copy(target, Const(0))) };
    let (dividend, divisor) = (Operand::Var(dividend), u128::from(divisor));
    let unshifted = if divisor.is_power_of_two() {
        dividend
    } else if ceiling <= SIGNED_MAX {
        code.computed(dividend, MultiplyHigh, Const(((1 << (64 + shift)) / divisor + 1) as i64))
    } else {
        // The reciprocal needs 65 bits. Its top one adds the dividend, in a mean that cannot overflow.
        let low_bits = (((2 << shift) - divisor) << 64) / divisor + 1;
        let product = code.computed(dividend, MultiplyHigh, Const(low_bits as i64));
        let gap = code.computed(dividend, Subtract, product);
        let half = code.computed(gap, ShiftRightUnsigned, Const(1));
        code.computed(half, Add, product)
    };
    code.binary(target, unshifted, ShiftRightUnsigned, Const(shift.into()));
}

pub fn remainder(code: &mut LowCode, target: Var, (dividend, ceiling): (Var, u64), divisor: u64) {
    if divisor.count_ones() <= 1 {
        return code.binary(target, Operand::Var(dividend), And, Const(divisor.wrapping_sub(1) as i64));
    }
    let times = code.new_var();
    quotient(code, times, (dividend, ceiling), divisor);
    let multiple = code.computed(Operand::Var(times), Multiply, Const(divisor as i64));
    code.binary(target, Operand::Var(dividend), Subtract, multiple);
}
