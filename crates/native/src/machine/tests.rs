//! That the passes do save work. `tests/routines` shows that they keep the meaning.

use super::emit::ValueHome;
use super::ops::{AluOp, FlagTest, LowOp, LowTest};
use super::{allot, lifetimes, optimised};
use crate::Computation::{Binary, Copy};
use crate::Directive::{self, *};
use crate::Operand::{self, Const};
use crate::{Array, Condition, Item, Label, Operation, Relation, Routine, Var};

const FAIL: Label = Label(9);

fn var(index: u32) -> Operand {
    Operand::Var(Var(index))
}

fn routine(code: &[Directive], bytes: usize) -> Routine {
    let code = [code, &[Mark(FAIL), Return(Const(-1))]].concat();
    Routine { code, arrays: vec![(Item::Byte, bytes)], helpers: Vec::new() }
}

/// The ops after the entry.
fn ops(code: &[Directive], bytes: usize) -> Vec<LowOp> {
    optimised(&routine(code, bytes)).unwrap().ops[1..].iter().map(|&(op, _)| op).collect()
}

#[test]
fn an_index_is_checked_only_if_it_may_be_out_of_range() {
    let code = [
        Load(Var(0), (Array(0), Const(0)), FAIL),
        Load(Var(1), (Array(0), var(0)), FAIL),
        Set(Var(2), Binary(var(0), Operation::Xor, var(1))),
        Store((Array(0), var(2)), Const(1), FAIL),
        Load(Var(3), (Array(0), var(2)), FAIL),
        Return(var(3)),
    ];
    let checks = |bytes| ops(&code, bytes).iter().filter(|op| matches!(op, LowOp::Branch(..))).count();
    assert_eq!((checks(255), checks(256)), (2, 0));
}

#[test]
fn a_plain_loop_keeps_only_its_work() {
    let (head, body, exit) = (Label(0), Label(1), Label(2));
    let code = [
        Heat(1),
        Mark(head),
        Set(Var(1), Binary(var(0), Operation::And, Const(64))),
        Branch(Condition(var(1), Relation::Equal, Const(0)), body),
        Jump(exit),
        Mark(body),
        Set(Var(2), Binary(var(2), Operation::Multiply, var(0))),
        Set(Var(3), Binary(var(0), Operation::AddScaled(1), Const(1))),
        Set(Var(0), Copy(var(3))),
        Jump(head),
        Mark(exit),
        Return(var(0)),
    ];
    let ops = ops(&code, 0);
    let [_, LowOp::Align, LowOp::Mark(_), step, LowOp::Branch(test, _), LowOp::Mark(_), LowOp::Return(_)] =
        ops[..]
    else {
        panic!("{ops:?}")
    };
    assert!(matches!((step, test), (LowOp::Binary(_, _, AluOp::Add, _), LowTest(_, FlagTest::Disjoint, _))));
}

#[test]
fn hot_variables_get_the_registers_and_slots_are_used_again() {
    let mut code = Vec::new();
    for round in 0..10 {
        let cold = 1 + 40 * round..41 + 40 * round;
        code.extend(cold.clone().map(|cold| Load(Var(cold), (Array(0), Const(0)), FAIL)));
        code.extend([Heat(3), Set(Var(0), Binary(var(0), Operation::Multiply, var(cold.end - 1))), Heat(0)]);
        code.extend(cold.map(|cold| Store((Array(0), Const(0)), var(cold), FAIL)));
    }
    code.push(Return(var(0)));
    let mut code = optimised(&routine(&code, 1)).unwrap();
    let lifetimes = lifetimes::find(&mut code).unwrap();
    let allotment = allot::allot(&code, &lifetimes).unwrap();
    let hot = code.ops.iter().filter(|(_, heat)| *heat == 3).flat_map(|(op, _)| op.reads());
    let in_registers = hot.filter(|var| matches!(allotment.homes[var.index()], ValueHome::Register(_)));
    assert_eq!(in_registers.count(), 20);
    assert!((1..40).contains(&allotment.slots));
    assert_eq!(allotment.live_at_entry.len(), 1);
}
