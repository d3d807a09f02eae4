//! Fates, lengths and scores of every state in a box, with no hashing.
//!
//! Heaps and memories are alike here: each is a *slot* with a range. A [`DensePlan`] is made in steps:
//!
//! 1. A row that is only trimmed at its ends becomes a [window] on its opening, and the game is made [flat].
//! 2. [`reach`] finds a box that play cannot leave, whether it counts down or up.
//! 3. A [lattice] numbers the box, and the moves are compiled for that numbering into a [schedule].
//!
//! Where every move leads to an earlier cell, one [sweep] fills the table. Where play may go on for ever, it is
//! filled [backward] from its ends.

mod backward;
pub(super) mod circuit;
pub(super) mod flat;
pub(super) mod lattice;
mod offer;
pub(super) mod ray;
mod reach;
mod schedule;
mod sweep;
#[cfg(test)]
mod tests;
mod window;

use self::circuit::Circuit;
use self::flat::FlatGame;
use self::lattice::Lattice;
pub use self::offer::ENTRY;
use self::reach::{Ranges, ReachableBox, volume};
use self::schedule::MoveSchedule;
use self::sweep::SweepJob;
use self::window::RowWindow;
use crate::budget::{Budget, Cost};
use crate::convention::{Goal, Value, is_loopy};
use crate::error::Error;
use crate::game::{RuleGame, Ruleset};
use crate::methods::offer::Grade;
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, Form};

/// Cells, and so lengths, fit in 31 bits.
const MOST_CELLS: f64 = (i32::MAX - 2) as f64;
/// States with no move are left out of a table if they would make it this much larger.
const WORTH_LEAVING_OUT: f64 = 1.5;

/// Why a table is not filled.
#[derive(Debug)]
enum Snag {
    /// The rule fails or a move leads the wrong way, perhaps on a state that play never reaches.
    Unfit,
    /// A merit has outgrown its cell.
    Overflow,
    Stopped(Error),
}

type OrSnag<T> = Result<T, Snag>;

impl From<Error> for Snag {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

trait CellValues: Send + Sync {
    /// `None` for a cell that was not kept.
    fn value(&self, cell: usize) -> Option<Value>;

    /// Appends the grades of evenly spaced cells.
    fn read_grades(&self, first: i64, stride: i64, length: usize, grades: &mut Vec<Option<Grade>>) {
        grades.extend(
            (0..length as i64).map(|step| self.value((first + step * stride) as usize).map(Grade::of)),
        );
    }
}

/// When a row of the table is something other than one axis.
#[derive(Clone, Copy)]
struct RowChoices {
    /// Rows may be diagonals if both their axes are this long.
    least_diagonal: Option<usize>,
    /// Where the order is free, shorter rows are joined.
    long_row: usize,
}

impl RowChoices {
    /// Diagonals leave holes, which cost nothing only while few rows are kept.
    const KEEPING_ALL: Self = Self { least_diagonal: None, long_row: 256 };
    const KEEPING_FEW: Self = Self { least_diagonal: Some(128), ..Self::KEEPING_ALL };
}

struct DensePlan {
    schedule: MoveSchedule,
    goal: Goal,
    is_loopy: bool,
    /// The only cells that are wanted, in order, unless all are.
    wanted: Option<Vec<usize>>,
    /// Tests set these to compare the paths.
    most_lanes: usize,
    most_formulas: usize,
    instructions: pulp::Arch,
}

struct DenseTable {
    lattice: Lattice,
    cells: Box<dyn CellValues>,
}

impl DensePlan {
    /// For all that play reaches from the states in `starts`, which have so many heaps. `None` if no box is found.
    fn new(form: &Form, heaps: usize, starts: Ranges, goal: Goal, rows: RowChoices) -> Option<Self> {
        let (game, is_loopy) = (FlatGame::new(form, heaps).filter(|game| game.slots > 0)?, is_loopy(form));
        let mut circuit = Circuit::new(game.slots);
        let reach = ReachableBox::new(&game, starts, &mut circuit)?;
        let live =
            reach.live.as_ref().filter(|live| volume(live) * WORTH_LEAVING_OUT < volume(&reach.closed));
        let ranges = Some(live.unwrap_or(&reach.closed)).filter(|ranges| volume(ranges) <= MOST_CELLS)?;
        // A rare move may escape the samples, so an order is best if it suits even those that the tests refuse.
        let ordered = || {
            let [made, refused] = &reach.changes;
            let lattice = Lattice::ordered(ranges, &[&made[..], refused].concat())
                .or_else(|| Lattice::ordered(ranges, made))?;
            Some(
                rows.least_diagonal
                    .and_then(|least| lattice.by_diagonals(&game, made, least))
                    .unwrap_or(lattice),
            )
        };
        let lattice = if is_loopy { Lattice::unordered(ranges, rows.long_row) } else { ordered()? };
        // In a single row, every short move stays within its stretch, and the shorter that is the fewer they are.
        let is_one_row = lattice.cells() == lattice.row_length() * lattice.layers();
        let most_lanes = if is_one_row && !is_loopy { 512 } else { lattice.joined_length().max(8192) };
        let schedule = MoveSchedule::new(&game, &reach, (lattice, live.is_some()), !is_loopy, circuit)?;
        let (most_formulas, instructions) = (backward::MOST_FORMULAS, pulp::Arch::new());
        Some(Self { schedule, goal, is_loopy, wanted: None, most_lanes, most_formulas, instructions })
    }

    /// Lets the table forget all but this state and its options, unless those are a good part of it.
    fn keep_only(
        &mut self,
        state: &[i64],
        game: &mut RuleGame,
        window: Option<&RowWindow>,
    ) -> Result<(), Error> {
        const MOST_OPTIONS: usize = 1 << 16;
        let (lattice, memories, mut moves) = (&self.schedule.lattice, game.form.memory.len(), 0);
        let cell = |state: &[i64]| match window {
            Some(window) => window.states_of(state, memories).find_map(|state| lattice.cell(&state)),
            None => lattice.cell(state),
        };
        let mut wanted = Vec::from_iter(cell(state));
        game.each_option(&state.into(), |option, _| {
            wanted.extend(cell(option));
            moves += 1;
            Ok(moves <= MOST_OPTIONS)
        })?;
        wanted.sort_unstable();
        wanted.dedup();
        self.wanted = (moves <= MOST_OPTIONS && !wanted.is_empty()).then_some(wanted);
        Ok(())
    }

    fn sweep(&self) -> SweepJob<'_> {
        let Self { ref schedule, goal, most_lanes, instructions, .. } = *self;
        SweepJob { schedule, goal, wanted: self.wanted.as_deref(), most_lanes, instructions }
    }

    fn cost(&self) -> Cost {
        const SECONDS_A_BATCH: f64 = 1e-7;
        let MoveSchedule { lattice, batches, .. } = &self.schedule;
        let (cells, seconds_a_cell, seconds_a_move, bytes) = match self.is_loopy {
            true => (lattice.cells(), 1e-8, 3e-9, lattice.cells() as f64 * backward::bytes_a_cell(self.goal)),
            false => (self.sweep().end(), 2e-9, 2e-10, self.sweep().bytes()),
        };
        let seconds_a_move =
            seconds_a_move + SECONDS_A_BATCH / lattice.row_length().min(self.most_lanes) as f64;
        Cost { seconds: cells as f64 * (seconds_a_cell + batches * seconds_a_move), bytes }
    }

    /// What the operators add whose values do not change evenly along a row.
    fn seconds_of_uneven_operators(&self, form: &Form) -> f64 {
        use Binary::*;
        const SECONDS_A_LANE: f64 = 2e-9;
        let mut operators = 0.0;
        for family in &form.families {
            family.any(|node| {
                let is_uneven = matches!(
                    node,
                    Expr::Unary(Unary::Popcount | Unary::Isqrt, _)
                        | Expr::Binary(Divide | Modulo | BitAnd | BitOr | Xor | ShiftRight | Gcd, _)
                );
                operators += f64::from(u8::from(is_uneven && node.reads_heaps()));
                false
            });
        }
        let MoveSchedule { lattice, batches, .. } = &self.schedule;
        lattice.cells() as f64 * batches * SECONDS_A_LANE * operators / form.families.len().max(1) as f64
    }

    fn fill(&self, budget: &Budget) -> OrSnag<DenseTable> {
        let cells = match self.is_loopy {
            true => {
                backward::analyse(&self.schedule, self.goal, (self.most_lanes, self.most_formulas), budget)?
            }
            false => self.sweep().run(budget)?,
        };
        Ok(DenseTable { lattice: self.schedule.lattice.clone(), cells })
    }
}

impl DenseTable {
    /// `None` if it is not held. A state with no move may not be, even where play reaches it.
    #[inline]
    fn value(&self, state: &[i64]) -> Option<Value> {
        self.cells.value(self.lattice.cell(state)?)
    }
}
