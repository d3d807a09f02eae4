//! The routine that fills a run of cells.
//!
//! An option whose cell is not ready is put off until the other moves have been looked at. By then another thread may
//! have filled it, or one of the others may have won.

use std::sync::Arc;

use nimlab_native::{Array, Item, Label, Operation, Var};

use super::SweepPlan;
use super::codes::Coding;
use super::tallier::Tallier;
use crate::compile::{
    Coder, Course, Manner, MoveCoder, Numeric, Program, StateCode, StepCode, Style, Test, WriteCode,
};
use crate::convention::Goal;
use crate::methods::dense::lattice::SlotAxis;
use crate::rules::edit::Edit;
use crate::rules::operator::Binary;
use crate::structure::facts::Facts;
use crate::structure::interval::Interval;

/// The places in the array through which a run is steered.
pub mod control {
    /// The first cell to fill, and after the run the first that is not filled.
    pub const CELL: usize = 0;
    pub const END: usize = 1;
    /// How many times to look at cells that another thread is filling, before the run ends.
    pub const PATIENCE: usize = 2;
    /// The cell that the run has ended for.
    pub const AWAITED: usize = 3;
    /// Set if a cell gets no value.
    pub const HAS_GAPS: usize = 4;
    /// Then for each slot, the least and the greatest value that a move has left outside the box.
    pub const OUTSIDE: usize = 5;
}

/// How a run ends.
pub mod ending {
    pub const DONE: i64 = 0;
    pub const WAITING: i64 = 1;
    pub const OUT_OF_FUEL: i64 = 2;
    pub const TOO_WIDE: i64 = 3;
}

/// The steps of one run. They take well under a second.
const FUEL: i64 = 1 << 28;
/// A routine that does not branch on each option still leaves a cell that is won, after so many.
const LOOKS_BETWEEN_STOPS: usize = 24;
const MOST_PUT_OFF: usize = 1 << 10;

/// Its arrays are the table, the state of the first cell, the controls, and the tallier's stamps.
pub struct SweepRoutine {
    pub program: Program,
    /// It leaves a cell at its first winning move, so the order of the moves matters.
    pub stops_early: bool,
}

impl SweepRoutine {
    /// `None` if the rule cannot be compiled.
    pub fn new(plan: &SweepPlan, coding: Coding, style: &Style) -> Option<Self> {
        style.first_that_fits(|style| {
            let stops_early = coding.goal == Goal::Outcome;
            let (mut coder, is_orderly) = write(plan, coding, style, stops_early);
            // A move that is skipped must hide no failure and no cycle.
            let may_stop = stops_early && (is_orderly || Facts::may_skip_moves(&plan.form));
            if may_stop != stops_early {
                coder = write(plan, coding, style, false).0;
            }
            Some(Self { program: coder.finish()?, stops_early: may_stop })
        })
    }
}

/// Also says whether no move can fail, leave the box, or lead to a later cell.
fn write(plan: &SweepPlan, coding: Coding, style: &Style, stops_early: bool) -> (Coder, bool) {
    let (mut coder, cells, slots) = (Coder::new(FUEL), plan.lattice.cells(), plan.ranges.len());
    let (table, state) = (coder.given(coding.item, cells + 1), coder.given(Item::Long, slots));
    let controls = coder.given(Item::Long, control::OUTSIDE + 2 * slots);
    let stamps = coder.given(Item::Word, Tallier::stamps_needed(coding));
    let mut axes: Vec<SlotAxis> =
        plan.lattice.axes().iter().copied().filter(|axis| axis.extent > 1).collect();
    let row = axes.pop().unwrap_or(plan.lattice.axes()[0]);
    let all_cells = Interval::new(0, cells as i128 - 1);
    let first = coder.load(controls, control::CELL, all_cells);
    let next_cell = coder.variable_at(first);

    let rows = coder.open_loop();
    let (steady_in, first) = (coder.depth(), coder.read(next_cell, all_cells));
    let (start, end) =
        (coder.load(state, row.slot, plan.ranges[row.slot]), coder.load(controls, control::END, Coder::ANY));
    let end = coder.named(&end, Interval::new(1, cells as i128));
    // The cell that the row would have for a value of 0.
    let origin =
        if axes.is_empty() { (-row.step * row.first).into() } else { coder.add(&first, -row.step, &start) };
    let origin = coder.named(&origin, coder.range(&origin));
    let last_asked = coder.add(&end, -1, &origin);
    let last_asked = coder.add(-row.step, row.step, last_asked);
    let last_in_row = row.first + row.step * (row.extent as i64 - 1);
    let last =
        coder.binary(if row.step > 0 { Binary::Min } else { Binary::Max }, &last_asked, &last_in_row.into());
    let round = match row.step {
        1 => coder.open_rounds(&start, &last, Course::Up),
        _ => coder.open_rounds(&last, &start, Course::Down),
    };
    let heaps = plan.form.heaps_in(&vec![0; slots]).into();
    coder.store(state, row.slot, &round.value);
    let cell = coder.add(&origin, row.step, &round.value);
    let state = StateCode {
        array: state,
        ranges: plan.ranges.clone(),
        heaps,
        moving: Some((row.slot, round.value)),
        steady_in,
    };
    let mut writer = CellWriter::new(
        &mut coder,
        plan,
        coding,
        [table, controls, stamps],
        cell,
        (round.next, stops_early, style.manner),
    );
    writer.write(&mut MoveCoder::new(&mut coder, &plan.form, &state, style));
    coder.close_loop();

    let after_row = coder.add(origin, row.step, last);
    let after_row = coder.add(after_row, 1, 1i64);
    coder.require(Test::less(&after_row, end), rows.exit);
    coder.set(next_cell, &after_row);
    coder.store(state.array, row.slot, row.first);
    for axis in axes.iter().rev() {
        let (at_end, value) = (coder.open(), coder.load(state.array, axis.slot, plan.ranges[axis.slot]));
        coder.require(Test::unequal(&value, axis.first + axis.step * (axis.extent as i64 - 1)), at_end);
        let next = coder.add(value, 1, axis.step);
        coder.store(state.array, axis.slot, next);
        coder.jump(rows.next);
        coder.close();
        coder.store(state.array, axis.slot, axis.first);
    }
    coder.close_loop();
    coder.leave_with(ending::DONE);
    let is_orderly = writer.is_orderly && coder.failures() == 0;
    (coder, is_orderly)
}

/// Writes what is done for one cell.
struct CellWriter<'a> {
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
    is_orderly: bool,
    /// The moves that have been written.
    looks: usize,
}

impl<'a> CellWriter<'a> {
    fn new(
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

    fn write(&mut self, moves: &mut MoveCoder) {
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

    /// If the list is full, the run ends, and the cell is begun again once these are ready.
    fn put_off(&self, coder: &mut Coder, items: &[(Numeric, Numeric)], done: Label) {
        let (end, full) =
            (coder.read(self.put_off_end, Interval::new(0, 2 * MOST_PUT_OFF as i128)), coder.open());
        coder.require(Test::at_most(&end, 2 * (MOST_PUT_OFF - items.len())), full);
        for (place, value) in items.iter().flat_map(|(cell, extra)| [cell, extra]).enumerate() {
            let place = coder.add(&end, 1, place);
            coder.store(self.put_off, place, value);
        }
        coder.increase(self.put_off_end, 2 * items.len());
        coder.jump(done);
        coder.close();
        self.give_up_on(coder, items);
    }

    fn give_up_on(&self, coder: &mut Coder, items: &[(Numeric, Numeric)]) {
        for (index, (cell, _)) in items.iter().enumerate() {
            let is_ready = coder.open();
            if index + 1 < items.len() {
                let code = coder.load(self.table, cell, self.coding.any());
                coder.require(Test::less(self.coding.most, code), is_ready);
            }
            self.wait_for(coder, cell);
            coder.close();
        }
    }

    fn wait_for(&self, coder: &mut Coder, cell: &Numeric) {
        coder.set(self.not_ready.1, cell);
        coder.jump(self.not_ready.0);
    }

    fn write_catching_up(&self, coder: &mut Coder, judged: Label) {
        let (end, has_parts) = (
            coder.read(self.put_off_end, Interval::new(2, 2 * MOST_PUT_OFF as i128)),
            self.plan.form.splits(),
        );
        let patience = coder.load(self.controls, control::PATIENCE, Coder::ANY);
        let (patience, sum, count) = (
            coder.variable_at(patience),
            coder.variable_at(0i64),
            coder.binary(Binary::Divide, &end, &2i64.into()),
        );
        let round = coder.open_rounds(&Numeric::ONE, &count, Course::Up);
        let [option, extra] = [-2i64, -1].map(|offset| {
            let place = coder.add(offset, 2, &round.value);
            coder.load(self.put_off, place, Coder::ANY)
        });
        let (ready, looks) = (coder.variable(), coder.open_loop());
        let code = coder.load(self.table, &option, self.coding.any());
        coder.set(ready, &code);
        coder.require(Test::less(self.coding.most, &code), looks.exit);
        let gives_up = coder.open();
        coder.require(Test::equal(code, self.coding.unknown()), gives_up);
        coder.require(Test::less(&option, &self.cell), gives_up);
        coder.increase(patience, -1i64);
        let patience = coder.read(patience, Coder::ANY);
        coder.require(Test::less(patience, 0i64), looks.next);
        coder.close();
        self.wait_for(coder, &option);
        coder.close_loop();
        let code = coder.read(ready, self.coding.range());
        if has_parts {
            coder.update(sum, Operation::Xor, &code);
            coder.require(Test::equal(extra, 0i64), round.next);
            let whole = coder.read(sum, Coder::ANY);
            self.tallier.see(coder, &whole, &option, &Numeric::ZERO);
            coder.set(sum, &Numeric::ZERO);
        } else {
            self.tallier.see(
                coder,
                &code,
                &option,
                &if self.plan.form.has_scores() { extra } else { Numeric::ZERO },
            );
        }
        coder.close_loop();
        coder.jump(judged);
    }

    /// The cell of the part that has these sizes. `option` is that of the state after the move's writes.
    fn cell_of_part(
        &mut self,
        moves: &mut MoveCoder,
        option: &Numeric,
        slot: &Numeric,
        sizes: &[Numeric],
    ) -> Numeric {
        sizes.iter().enumerate().fold(option.clone(), |cell, (heap, size)| {
            let slot = moves.coder.add(slot, 1, heap);
            let write = WriteCode { before: moves.slot(&slot), slot, after: size.clone() };
            let offset = self.offset(moves.coder, &write);
            moves.coder.add(cell, 1, offset)
        })
    }

    /// The move leaves a sum of parts.
    fn look_at_parts(
        &mut self,
        moves: &mut MoveCoder,
        option: &Numeric,
        (slot, edit): (&Numeric, &Edit),
        done: Label,
    ) {
        let is_single = |fragment: &crate::rules::edit::Fragment| {
            fragment.bindings.is_empty()
                && fragment.condition.constant() == Some(1)
                && fragment.copies.constant() == Some(1)
        };
        if !(self.plan.scouting.is_empty_part_dead
            && (1..=8).contains(&edit.fragments.len())
            && edit.fragments.iter().all(is_single))
        {
            return self.look_at_any_parts(moves, option, (slot, edit));
        }
        let mut parts = Vec::new();
        for fragment in &edit.fragments {
            let sizes: Vec<_> = fragment.sizes.iter().map(|size| moves.value(size)).collect();
            let cell = self.cell_of_part(moves, option, slot, &sizes);
            let cell = if moves.coder.trips() > 1.0 { moves.coder.stepped(cell) } else { cell };
            parts.push((cell, i64::from(parts.len() + 1 < edit.fragments.len()).into()));
        }
        let (coder, any) = (&mut *moves.coder, self.coding.any());
        let codes: Vec<_> = parts.iter().map(|(cell, _)| coder.load(self.table, cell, any)).collect();
        let rare = coder.label();
        let aside = coder.open_cold(rare);
        self.put_off(coder, &parts, done);
        coder.close_cold(aside);
        // Only a cell with no value has its top bit set.
        let [all_bits, sum] = [Binary::BitOr, Binary::Xor].map(|operator| {
            codes.iter().fold(Numeric::ZERO, |so_far, code| coder.binary(operator, &so_far, code))
        });
        coder.require(Test::at_most(all_bits, self.coding.unknown() / 2), rare);
        self.tallier.see(coder, &sum, option, &Numeric::ZERO);
    }

    /// Empty parts are dropped, unless no other is left.
    fn look_at_any_parts(
        &mut self,
        moves: &mut MoveCoder,
        option: &Numeric,
        (slot, edit): (&Numeric, &Edit),
    ) {
        let [sum, has_part] = [(); 2].map(|()| moves.coder.variable_at(0i64));
        let mut add_part = |moves: &mut MoveCoder, sizes: &[Numeric], copies: &Numeric| {
            let cell = self.cell_of_part(moves, option, slot, sizes);
            let coder = &mut *moves.coder;
            let (code, rare) = (coder.load(self.table, &cell, self.coding.any()), coder.label());
            let aside = coder.open_cold(rare);
            self.wait_for(coder, &cell);
            coder.close_cold(aside);
            coder.require(Test::at_most(&code, self.coding.most), rare);
            let parity = coder.binary(Binary::BitAnd, copies, &Numeric::ONE);
            let counted = coder.binary(Binary::Multiply, &code, &parity);
            coder.update(sum, Operation::Xor, &counted);
            coder.set(has_part, &Numeric::ONE);
        };
        moves.each_fragment(edit, &mut |moves, sizes, copies| {
            let is_empty = moves.coder.open();
            let bits =
                sizes.iter().fold(Numeric::ZERO, |bits, size| moves.coder.binary(Binary::BitOr, &bits, size));
            moves.coder.require(Test::less(0i64, bits), is_empty);
            add_part(moves, sizes, copies);
            moves.coder.close();
        });
        let (is_left, has_part) = (moves.coder.open(), moves.coder.read(has_part, Interval::new(0, 1)));
        moves.coder.require(Test::equal(has_part, 0i64), is_left);
        add_part(moves, &vec![Numeric::ZERO; edit.heaps.len()], &Numeric::ONE);
        moves.coder.close();
        let sum = moves.coder.read(sum, Coder::ANY);
        self.tallier.see(moves.coder, &sum, option, &Numeric::ZERO);
    }
}
