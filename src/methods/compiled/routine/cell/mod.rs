//! What a routine does for one cell: it looks at the cell of each option, and tallies what it finds.

mod parts;
mod waiting;

use std::sync::Arc;

use nimlab_native::{Array, Label, Var};

use self::waiting::MOST_PUT_OFF;
use super::{control, ending};
use crate::compile::{Coder, Manner, MoveCoder, Numeric, StepCode, Test, WriteCode};
use crate::convention::Goal;
use crate::methods::compiled::SweepPlan;
use crate::methods::compiled::codes::Coding;
use crate::methods::compiled::tallier::Tallier;
use crate::rules::operator::Binary;
use crate::structure::interval::Interval;

/// A routine that does not branch on each option still leaves a cell that is won, after so many.
const LOOKS_BETWEEN_STOPS: usize = 24;

/// Writes what is done for one cell.
pub struct CellWriter<'a> {
    plan: &'a SweepPlan,
    coding: Coding,
    table: Array,
    controls: Array,
    cell: Numeric,
    tallier: Tallier,
    /// For each slot: the cells that a stick adds, and the ends of its range.
    by_slot: [Arc<[i64]>; 3],
    /// The cell of each option that is put off, and then its gain or whether more parts follow.
    put_off: Array,
    put_off_end: Var,
    /// Leads to the options that were put off.
    catch_up: Label,
    /// Leads to code that notes this slot and value as outside the box.
    outside: (Label, [Var; 2]),
    /// Leads to code that ends the run, or gives the cell no value, for the cell in the variable.
    not_ready: (Label, Var),
    too_wide: Label,
    /// Every move stays in the box, and leads to an earlier cell.
    pub is_orderly: bool,
    /// The moves that have been written.
    looks: usize,
}

impl<'a> CellWriter<'a> {
    pub fn new(
        coder: &mut Coder,
        plan: &'a SweepPlan,
        coding: Coding,
        [table, controls, stamps]: [Array; 3],
        cell: Numeric,
        (next, stops_early, manner): (Label, bool, Manner),
    ) -> Self {
        let ([no_value, out_of_fuel], [on_win, too_wide, outside, not_ready, catch_up]) =
            (coder.exits(), [(); 5].map(|()| coder.label()));
        let [slot, value, awaited] = [(); 3].map(|()| coder.variable());
        let give = |coder: &mut Coder, code: i64| {
            coder.store_or(table, &cell, &code.into(), next);
            coder.jump(next);
        };
        let end_run = |coder: &mut Coder, ending| {
            coder.store(controls, control::CELL, &cell);
            coder.leave_with(ending);
        };
        let mut cold = |label, write: &dyn Fn(&mut Coder)| {
            let aside = coder.open_cold(label);
            write(coder);
            coder.close_cold(aside);
        };
        cold(on_win, &|coder| give(coder, 1));
        cold(out_of_fuel, &|coder| end_run(coder, ending::OUT_OF_FUEL));
        cold(too_wide, &|coder| end_run(coder, ending::TOO_WIDE));
        cold(no_value, &|coder| {
            coder.store(controls, control::HAS_GAPS, 1i64);
            give(coder, coding.failed());
        });
        cold(outside, &|coder| {
            let (slot, value) = (
                coder.read(slot, Interval::new(0, plan.ranges.len() as i128)),
                coder.read(value, Coder::ANY),
            );
            for (side, extreme) in [Binary::Min, Binary::Max].into_iter().enumerate() {
                let place = coder.add(control::OUTSIDE + side, 2, &slot);
                let so_far = coder.load(controls, &place, Coder::ANY);
                let furthest = coder.binary(extreme, &so_far, &value);
                coder.store(controls, place, furthest);
            }
            coder.jump(no_value);
        });
        cold(not_ready, &|coder| {
            let awaited = coder.read(awaited, Coder::ANY);
            let code = coder.load(table, &awaited, coding.any());
            coder.require(Test::unequal(code, coding.failed()), no_value);
            coder.require(Test::less(&awaited, &cell), no_value);
            coder.store(controls, control::AWAITED, awaited);
            end_run(coder, ending::WAITING);
        });
        let stamp = coder.add(&cell, 1, 1i64);
        let tallier = Tallier::new(
            coder,
            &plan.form,
            coding,
            (stamps, stamp),
            (stops_early.then_some(on_win), manner == Manner::Flat),
        );
        let slots = 0..plan.ranges.len();
        let by_slot = [
            slots.map(|slot| plan.lattice.stride(slot)).collect(),
            plan.ranges.iter().map(|range| range.low as i64).collect(),
            plan.ranges.iter().map(|range| range.high as i64).collect(),
        ];
        Self {
            put_off: coder.scratch(2 * MOST_PUT_OFF),
            put_off_end: coder.variable_at(0i64),
            outside: (outside, [slot, value]),
            not_ready: (not_ready, awaited),
            is_orderly: true,
            looks: 0,
            plan,
            coding,
            table,
            controls,
            cell,
            tallier,
            by_slot,
            catch_up,
            too_wide,
        }
    }

    pub fn write(&mut self, moves: &mut MoveCoder) {
        let judged = moves.coder.open();
        let aside = moves.coder.open_cold(self.catch_up);
        self.write_catching_up(moves.coder, judged);
        moves.coder.close_cold(aside);
        moves.each_move(&mut |moves, step| self.look_at(moves, step));
        let put_off = moves.coder.read(self.put_off_end, Coder::ANY);
        moves.coder.require(Test::equal(put_off, 0i64), self.catch_up);
        moves.coder.close();
        let code = self.tallier.verdict(moves, &self.plan.form, self.coding, self.too_wide);
        moves.coder.store(self.table, &self.cell, code);
    }

    /// How many cells further on a write leads. It must stay in the box.
    fn offset(&mut self, coder: &mut Coder, WriteCode { slot, before, after }: &WriteCode) -> Numeric {
        let [stride, low, high] = self.by_slot.each_ref().map(|values| coder.member(values, slot));
        let tests = [Test::at_most(low, after), Test::at_most(after, high)];
        if tests.iter().any(|test| coder.decide(test) != Some(true)) {
            let ((outside, variables), leaves) = (self.outside, coder.label());
            let aside = coder.open_cold(leaves);
            variables.into_iter().zip([slot, after]).for_each(|(variable, value)| coder.set(variable, value));
            coder.jump(outside);
            coder.close_cold(aside);
            tests.into_iter().for_each(|test| coder.require(test, leaves));
            self.is_orderly = false;
        }
        let change = coder.add(after, -1, before);
        match stride.constant() {
            Some(stride) => coder.add(0i64, stride, change),
            None => coder.binary(Binary::Multiply, &change, &stride),
        }
    }

    fn look_at(&mut self, moves: &mut MoveCoder, step: &StepCode) {
        let (mut goes_back, mut goes_on) = (false, false);
        let offset = moves.sum_of_writes(step, Numeric::ZERO, &mut |moves, write| {
            let offset = self.offset(moves.coder, write);
            let range = moves.coder.range(&offset);
            (goes_back, goes_on) = (goes_back || range.high < 0, goes_on || range.high > 0);
            offset
        });
        let is_fixed = step.fixed_writes().is_some();
        self.is_orderly &= is_fixed && goes_back && !goes_on || moves.coder.range(&offset).high < 0;
        let option = moves.coder.add(&self.cell, 1, offset);
        if let Some((slot, edit)) = step.edits.first() {
            return self.look_at_parts(moves, &option, (slot, edit), step.done);
        }
        let coder = &mut *moves.coder;
        let option = if coder.trips() > 1.0 { coder.stepped(option) } else { option };
        let ignores_no_move = !self.tallier.expects_wins() && self.coding.goal != Goal::Score;
        let (option, most) = match ignores_no_move {
            true => (coder.unless_guarded(option, self.plan.lattice.cells() as i64), self.coding.no_move()),
            false => (option, self.coding.most),
        };
        let (code, rare) = (coder.load(self.table, &option, self.coding.any()), coder.label());
        let aside = coder.open_cold(rare);
        if self.tallier.expects_wins() {
            let is_not_lost = coder.open();
            coder.require(Test::equal(&code, 0i64), is_not_lost);
            self.tallier.see(coder, &Numeric::ZERO, &option, &step.gain);
            coder.jump(step.done);
            coder.close();
        }
        let no_value = coder.excess();
        coder.require(Test::unequal(&code, self.coding.failed()), no_value);
        self.put_off(coder, &[(option.clone(), step.gain.clone())], step.done);
        coder.close_cold(aside);
        let is_usual =
            if self.tallier.expects_wins() { Test::equal(&code, 1i64) } else { Test::at_most(&code, most) };
        coder.require(is_usual, rare);
        self.tallier.see(coder, &code, &option, &step.gain);
        self.looks += 1;
        if coder.trips() > 1.0 || self.looks.is_multiple_of(LOOKS_BETWEEN_STOPS) {
            self.tallier.stop_if_won(coder);
        }
    }
}
