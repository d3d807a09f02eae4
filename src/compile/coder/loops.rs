//! Loops, and the fuel that keeps a run from going on for long.

use nimlab_native::{Computation, Condition, Directive, Label, Operand, Operation, Relation};

use super::{Coder, Test};
use crate::compile::numeric::Numeric;
use crate::structure::interval::Interval;

/// Loops that take no more steps than this together use no fuel.
const FREE_TRIPS: f64 = 4096.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Up,
    Down,
    /// Up, until the body jumps out. The last value may be far too large.
    UpToExit,
}

/// An open loop.
pub struct Round {
    pub value: Numeric,
    /// Leads to the next value.
    pub next: Label,
    /// Leaves the loop.
    pub exit: Label,
}

impl Coder {
    /// Begins a loop over the values from `low` to `high`. [`close_loop`](Self::close_loop) ends it.
    pub fn open_count(&mut self, low: &Numeric, high: &Numeric, direction: Course) -> Round {
        self.open_range([low, high], direction, FREE_TRIPS)
    }

    /// As [`open_count`](Self::open_count), for a loop that the caller keeps short. It takes no fuel.
    pub fn open_rounds(&mut self, low: &Numeric, high: &Numeric, direction: Course) -> Round {
        self.open_range([low, high], direction, f64::INFINITY)
    }

    fn open_range(&mut self, [low, high]: [&Numeric; 2], direction: Course, free_trips: f64) -> Round {
        let exit = self.open();
        self.require(Test::at_most(low, high), exit);
        let (first, last, step) = if direction == Course::Down { (high, low, -1) } else { (low, high, 1) };
        let range = Interval::new(self.range(low).low, self.range(high).high);
        let span = self.add(high, -1, low);
        let spans = self.range(&span);
        let trips = 1.0 + if spans.low < 0 { range.high - range.low } else { spans.high } as f64;
        let is_long = self.block().free_trips * trips > free_trips;
        if is_long && direction != Course::UpToExit {
            let steps = self.operand(&span);
            self.take_fuel(steps);
        }
        let start = first.clone();
        let (first, past) = (self.operand(first), self.add(last, step, 1i64));
        let (past, counter) = (self.operand(&past), self.variable());
        self.write(Directive::Set(counter, Computation::Copy(first)));
        let advance =
            Computation::Binary(Operand::Var(counter), Operation::AddScaled(1), Operand::Const(step));
        let goes_on = Condition(Operand::Var(counter), Relation::Unequal, past);
        let next = self
            .begin_rounds(|head| vec![Directive::Set(counter, advance), Directive::Branch(goes_on, head)]);
        let depth = self.depth() - 1;
        (self.depths[counter.0 as usize], self.blocks[depth].counter) = (depth, Some((counter, start, step)));
        let block = self.block();
        (block.trips, block.free_trips) =
            (block.trips * trips, if is_long { 1.0 } else { block.free_trips * trips });
        if is_long && direction == Course::UpToExit {
            self.take_fuel(Operand::Const(1));
        }
        let value = self.known(counter, range);
        self.assume(&Test::at_most(low, &value));
        self.assume(&Test::at_most(&value, high));
        Round { value, next, exit }
    }

    /// Begins a loop that only a jump ends.
    pub fn open_loop(&mut self) -> Round {
        let exit = self.open();
        self.branch_on_guards();
        let next = self.begin_rounds(|head| vec![Directive::Jump(head)]);
        (self.block().trips, self.block().free_trips) = (f64::INFINITY, 1.0);
        Round { value: Numeric::ZERO, next, exit }
    }

    /// As [`open_loop`](Self::open_loop), where each round takes fuel.
    pub fn open_long_loop(&mut self) -> Round {
        let round = self.open_loop();
        self.take_fuel(Operand::Const(1));
        round
    }

    pub fn close_loop(&mut self) {
        self.close();
        let ending = self.block().ending.clone();
        self.close();
        self.is_reached &= !matches!(ending[0], Directive::Jump(_));
        self.close();
    }

    /// The same value. If it changes evenly in the innermost loop, it is kept up by one addition a round.
    pub fn stepped(&mut self, value: Numeric) -> Numeric {
        let inner = self.blocks.iter().rposition(|block| block.is_loop || block.is_trial);
        let Some((depth, (counter, first, step))) =
            inner.and_then(|depth| Some((depth, self.blocks[depth].counter.clone()?)))
        else {
            return value;
        };
        let times = value.terms.iter().find(|&&(var, _)| var == counter).map_or(0, |&(_, times)| times);
        let start = value.plus(-times, &Numeric::of(counter)).and_then(|rest| rest.plus(times, &first));
        let Some(start) = start.filter(|start| times != 0 && self.depth_of(start) < depth && self.is_reached)
        else {
            return value;
        };
        let (range, start, var) = (self.range(&value), self.operand(&start), self.variable());
        let advance = Operand::Const(times.wrapping_mul(step));
        self.blocks[depth - 1].code.push(Directive::Set(var, Computation::Copy(start)));
        let advance = Computation::Binary(Operand::Var(var), Operation::AddScaled(1), advance);
        self.blocks[depth].ending.insert(0, Directive::Set(var, advance));
        self.known(var, range)
    }

    /// The loops that are open belong to the caller, and each of their rounds is one position.
    pub fn begin_position(&mut self) {
        (self.block().trips, self.block().free_trips) = (1.0, 1.0);
    }

    /// How often the code here can run for one position.
    pub fn trips(&mut self) -> f64 {
        self.block().trips
    }

    fn begin_rounds(&mut self, ending: impl FnOnce(Label) -> Vec<Directive>) -> Label {
        let (head, heat) = (self.label(), self.block().heat);
        self.open();
        let block = self.block();
        (block.is_loop, block.heat, block.ending) = (true, heat.saturating_add(1), ending(head));
        block.ending.push(Directive::Heat(heat));
        block.code.extend([Directive::Heat(block.heat), Directive::Mark(head)]);
        self.open()
    }

    /// The steps are unsigned.
    fn take_fuel(&mut self, steps: Operand) {
        let (fuel, on_empty) = (self.fuel, self.target(self.on_empty));
        self.write(Directive::Branch(Condition(Operand::Var(fuel), Relation::Below, steps), on_empty));
        self.write(Directive::Set(
            fuel,
            Computation::Binary(Operand::Var(fuel), Operation::AddScaled(-1), steps),
        ));
    }
}
