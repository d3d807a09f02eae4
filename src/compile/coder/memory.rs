//! Arrays, and calls of Rust.

use std::sync::Arc;

use nimlab_native::{Array, Callback, Directive, Item, Label};

use super::Coder;
use super::values::Pure;
use crate::compile::numeric::Numeric;
use crate::compile::program::Supply;
use crate::structure::interval::Interval;

impl Coder {
    fn array(&mut self, item: Item, length: usize, supply: Supply) -> Array {
        self.routine.arrays.push((item, length));
        self.supplies.push(supply);
        Array(self.supplies.len() as u32 - 1)
    }

    /// An array that the caller gives to each run.
    pub fn given(&mut self, item: Item, length: usize) -> Array {
        self.array(item, length, Supply::Given)
    }

    /// An array of the routine's own. It keeps what an earlier run left in it.
    pub fn scratch(&mut self, length: usize) -> Array {
        self.array(Item::Long, length, Supply::Scratch(length))
    }

    /// The label to jump to where a position is too much for the routine, though the rule does not fail.
    pub fn excess(&mut self) -> Label {
        self.target(self.on_excess)
    }

    /// The caller knows the range of the item. An index outside the array is an [excess](Self::excess).
    pub fn load(&mut self, array: Array, index: impl Into<Numeric>, range: Interval) -> Numeric {
        let (item, index) = (self.variable(), self.operand(&index.into()));
        let load = Directive::Load(item, (array, index), self.excess());
        self.write(load);
        self.known(item, range)
    }

    /// As [`load`](Self::load), from an array that does not change within the block `depth`.
    pub fn load_steady(&mut self, array: Array, index: &Numeric, depth: usize, range: Interval) -> Numeric {
        if range.low == range.high {
            return (range.low as i64).into();
        }
        let index = self.operand(index);
        let item = self.pure(Pure::Loaded(array, index, depth));
        self.known(item, range)
    }

    pub fn store(&mut self, array: Array, index: impl Into<Numeric>, value: impl Into<Numeric>) {
        let excess = self.excess();
        self.store_or(array, &index.into(), &value.into(), excess);
    }

    pub fn store_or(&mut self, array: Array, index: &Numeric, value: &Numeric, outside: Label) {
        let store = Directive::Store((array, self.operand(index)), self.operand(value), self.target(outside));
        self.write(store);
    }

    /// A member of a list of constants, at an index that is known to be in it.
    pub fn member(&mut self, values: &Arc<[i64]>, index: &Numeric) -> Numeric {
        let indexes = self.range(index);
        let within = |index: i128| index.clamp(0, values.len() as i128) as usize;
        let possible = &values[within(indexes.low)..within(indexes.high + 1)];
        let Some(range) = possible.iter().copied().map(Interval::exactly).reduce(Interval::hull) else {
            return Numeric::ZERO;
        };
        // Reading a long list for its range takes time too.
        self.work += possible.len() >> 10;
        if range.low == range.high {
            return possible[0].into();
        }
        let supply = Supply::Constants(values.clone());
        let array = match self.supplies.iter().position(|known| *known == supply) {
            Some(known) => Array(known as u32),
            None => self.array(Item::Long, values.len(), supply),
        };
        self.load_steady(array, index, 0, range)
    }

    fn helper(&mut self, helper: Callback) -> usize {
        self.routine.helpers.push(helper);
        self.routine.helpers.len() - 1
    }

    /// Calls a helper that may change the arrays.
    pub fn call(&mut self, helper: Callback, operands: [&Numeric; 2], range: Interval) -> Numeric {
        let (result, helper) = (self.variable(), self.helper(helper));
        let call = Directive::Call(result, helper, operands.map(|operand| self.operand(operand)));
        self.write(call);
        self.known(result, range)
    }

    /// Calls a helper that reads only its two values, and is quick on any.
    pub fn call_pure(&mut self, helper: Callback, operands: [&Numeric; 2], range: Interval) -> Numeric {
        let call = Pure::Called(self.helper(helper), operands.map(|operand| self.operand(operand)));
        let result = self.pure(call);
        self.known(result, range)
    }
}
