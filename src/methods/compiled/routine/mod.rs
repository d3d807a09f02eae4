//! The routine that fills a run of cells: the loops over rows and cells are here, and what is done in each is in [`cell`].

mod cell;

use nimlab_native::Item;

use self::cell::CellWriter;
use super::SweepPlan;
use super::codes::Coding;
use super::tallier::Tallier;
use crate::compile::{Coder, Course, MoveCoder, Program, StateCode, Style, Test};
use crate::convention::Goal;
use crate::methods::dense::lattice::SlotAxis;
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
