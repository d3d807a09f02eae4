//! A plain interpreter of routines.

use std::collections::HashMap;

use nimlab_native::{
    Buffer, Computation, Condition, Directive, Operand, Operation, Relation, Routine, Trapping, Var,
};

#[derive(Default)]
struct Values(Vec<i64>);

impl Values {
    fn get(&self, operand: Operand) -> i64 {
        match operand {
            Operand::Var(var) => self.0.get(var.0 as usize).copied().unwrap_or(0),
            Operand::Const(constant) => constant,
        }
    }

    fn set(&mut self, var: Var, value: i64) {
        self.0.resize(self.0.len().max(var.0 as usize + 1), 0);
        self.0[var.0 as usize] = value;
    }

    fn holds(&self, Condition(left, relation, right): Condition) -> bool {
        let (left, right) = (self.get(left), self.get(right));
        match relation {
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Below => (left as u64) < right as u64,
            Relation::NotAbove => left as u64 <= right as u64,
        }
    }

    fn compute(&self, computation: Computation) -> i64 {
        match computation {
            Computation::Copy(value) => self.get(value),
            Computation::Binary(left, operation, right) => {
                operate(self.get(left), operation, self.get(right))
            }
            Computation::Popcount(value) => self.get(value).count_ones().into(),
            Computation::Truth(condition) => self.holds(condition).into(),
            Computation::Select(condition, first, second) => {
                self.get(if self.holds(condition) { first } else { second })
            }
        }
    }
}

fn operate(left: i64, operation: Operation, right: i64) -> i64 {
    match operation {
        Operation::AddScaled(scale) => left.wrapping_add(right.wrapping_mul(scale)),
        Operation::Multiply => left.wrapping_mul(right),
        Operation::Quotient => (left as u64).checked_div(right as u64).map_or(0, |quotient| quotient as i64),
        Operation::Remainder => (left as u64).checked_rem(right as u64).map_or(left, |rest| rest as i64),
        Operation::And => left & right,
        Operation::Or => left | right,
        Operation::Xor => left ^ right,
        Operation::ShiftLeft => left << (right & 63),
        Operation::ShiftRight => left >> (right & 63),
    }
}

/// The result, unless it takes more than so many steps.
pub fn interpret(routine: &Routine, buffers: &[Buffer], steps: usize) -> Option<i64> {
    let mut marks = HashMap::new();
    for (at, instruction) in routine.code.iter().enumerate() {
        if let Directive::Mark(label) = instruction {
            marks.insert(label, at);
        }
    }
    let (mut values, mut at) = (Values::default(), 0);
    for _ in 0..steps {
        let Some(&instruction) = routine.code.get(at) else { return Some(0) };
        at += 1;
        match instruction {
            Directive::Mark(_) | Directive::Heat(_) => {}
            Directive::Jump(label) => at = marks[&label],
            Directive::Branch(condition, label) if values.holds(condition) => at = marks[&label],
            Directive::Branch(..) => {}
            Directive::Set(target, computation) => values.set(target, values.compute(computation)),
            Directive::Try(target, (left, operation, right), label) => {
                let (left, right) = (values.get(left), values.get(right));
                let result = match operation {
                    Trapping::Add => left.checked_add(right),
                    Trapping::Subtract => left.checked_sub(right),
                    Trapping::Multiply => left.checked_mul(right),
                };
                match result {
                    Some(result) => values.set(target, result),
                    None => at = marks[&label],
                }
            }
            Directive::Load(_, (array, index), label) | Directive::Store((array, index), _, label)
                if values.get(index) as usize >= routine.arrays[array.0 as usize].1 =>
            {
                at = marks[&label];
            }
            Directive::Load(target, (array, index), _) => {
                values.set(target, buffers[array.0 as usize].get(values.get(index) as usize).unwrap());
            }
            Directive::Store((array, index), value, _) => {
                assert!(buffers[array.0 as usize].set(values.get(index) as usize, values.get(value)));
            }
            Directive::Call(target, helper, [first, second]) => {
                values.set(target, routine.helpers[helper](buffers, values.get(first), values.get(second)));
            }
            Directive::Return(value) => return Some(values.get(value)),
        }
    }
    None
}
