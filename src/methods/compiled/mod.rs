//! Tables of any rule on a fixed number of heaps, filled by machine code that is made for that rule and that table.
//!
//! [Scouting](scouting) a few positions gives a guess at a box and an order in which moves lead backwards. The [routine] then values
//! cell after cell, with the moves, the look-ups and the [tallier] in one loop, and the [sweep] runs it on every core.
//!
//! No guess is trusted. A cell gets no value if the rule fails there, or a move leaves the box or leads to a later cell,
//! or to one with no value. The box grows if that would help, and otherwise the other methods decide.

mod codes;
mod offer;
mod routine;
mod scouting;
mod sweep;
mod tactics;
mod tallier;
#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests;

use std::sync::Arc;

use self::codes::{Codes, Coding};
pub use self::offer::ENTRY;
use self::scouting::Scouting;
use self::tactics::Tuning;
use super::dense::lattice::Lattice;
use crate::budget::{Budget, Cost};
use crate::convention::{Goal, Value};
use crate::error::Result;
use crate::rules::expr::List;
use crate::rules::{Form, MoveFamily};
use crate::structure::interval::Interval;

/// A cell's number, and one more, fit in 32 bits.
const MOST_CELLS: f64 = 4e9;
/// No slot of a table is further from 0, so that no index overflows.
const FARTHEST: i128 = 1 << 31;

#[derive(Clone)]
struct SweepPlan {
    form: Arc<Form>,
    goal: Goal,
    /// For each slot.
    ranges: Vec<Interval>,
    lattice: Lattice,
    scouting: Scouting,
    tuning: Tuning,
}

struct SweptTable {
    lattice: Lattice,
    codes: Codes,
    /// For each slot, all that a move was seen to leave there. `None` if every cell has a value.
    wanted_ranges: Option<Vec<Interval>>,
}

fn volume(ranges: &[Interval]) -> f64 {
    ranges.iter().map(|range| (range.high - range.low + 1) as f64).product()
}

impl SweepPlan {
    /// For all that play reaches from the states between two corners. `None` if no box or no order is found.
    fn new(form: &Arc<Form>, goal: Goal, corners: [&[i64]; 2], budget: &Budget) -> Result<Option<Self>> {
        let scouting = Scouting::new(form, corners, budget)?;
        Ok(scouting.and_then(|scouting| Self::within(form, goal, scouting.ranges.clone(), scouting)))
    }

    fn within(form: &Arc<Form>, goal: Goal, ranges: Vec<Interval>, scouting: Scouting) -> Option<Self> {
        let fits = volume(&ranges) <= MOST_CELLS && ranges.iter().all(|range| range.size() < FARTHEST);
        let lattice = fits.then(|| scouting.order(&ranges))??;
        Some(Self { form: form.clone(), goal, ranges, lattice, scouting, tuning: Tuning::default() })
    }

    fn cost(&self) -> Cost {
        const SECONDS_TO_COMPILE: f64 = 1e-3;
        let (cells, steps) = (self.lattice.cells() as f64, self.scouting.steps);
        // Most positions win, and are left at the first loss.
        let steps = if self.goal == Goal::Outcome { steps.min(8.0 + steps / 8.0) } else { steps };
        Cost {
            seconds: SECONDS_TO_COMPILE + cells * (2.0 + 0.6 * steps) * 1e-9,
            bytes: cells * self.bytes_a_cell() + self.sieved() as f64,
        }
    }

    fn first_coding(&self) -> Coding {
        /// The steps of a cell whose time goes on a loop over moves.
        const LONG_LOOP: f64 = 200.0;
        Coding::first(self.goal, self.scouting.steps > LONG_LOOP)
    }

    /// Many moves may make values that need two bytes, and the first cells are held while they are widened.
    fn bytes_a_cell(&self) -> f64 {
        match self.goal {
            Goal::Grundy if self.scouting.steps > f64::from(u8::MAX) => 3.0,
            Goal::Score => 2.0,
            _ => 1.0,
        }
    }

    /// Numbers up to this are factored by a sieve, which takes a byte for each.
    fn sieved(&self) -> u32 {
        let is_of_divisors = |list: &List| matches!(list, List::Divisors(_));
        let needs_factors = |family: &MoveFamily| {
            family.bindings.iter().any(|binding| is_of_divisors(&binding.list))
                || family.any(|node| node.has_list(is_of_divisors))
        };
        let largest = self.ranges.iter().map(|range| range.high).max().unwrap_or(0);
        let is_needed = self.form.families.iter().any(needs_factors);
        if is_needed { largest.clamp(0, self.lattice.cells() as i128) as u32 } else { 0 }
    }

    /// The same plan for a box that holds these ranges too.
    fn holding(&self, wanted: &[Interval]) -> Option<Self> {
        let ranges = self.ranges.iter().zip(wanted).map(|(held, &wanted)| held.hull(wanted)).collect();
        Some(Self {
            tuning: self.tuning,
            ..Self::within(&self.form, self.goal, ranges, self.scouting.clone())?
        })
    }

    /// Fills the table, in a larger box if that is needed, and gives it to `read`. That says if it is enough.
    fn fill<T>(
        &self,
        budget: &Budget,
        mut read: impl FnMut(SweptTable) -> Result<Result<T, SweptTable>>,
    ) -> Result<Option<T>> {
        /// A cell may lack a value for a reason that no box can mend, so a box grows only so far.
        const MOST_OVERRUN: f64 = 8.0;
        let mut plan = self.clone();
        for attempt in 0.. {
            let Some(table) = sweep::fill(&plan, budget)? else { break };
            let wanted = match read(table)? {
                Ok(answer) => return Ok(Some(answer)),
                Err(table) => table.wanted_ranges.unwrap_or_else(|| plan.ranges.clone()),
            };
            // A slot that goes on growing gets twice its room, so that the attempts are few.
            let roomy = |(held, wanted): (&Interval, Interval)| {
                let spare = if attempt == 0 { 0 } else { held.high - held.low };
                let floor = if wanted.low >= 0 { 0 } else { -FARTHEST };
                let low = if wanted.low < held.low {
                    wanted.low.min(held.low - spare).max(floor)
                } else {
                    held.low
                };
                Interval::new(
                    low,
                    if wanted.high > held.high { wanted.high.max(held.high + spare) } else { held.high },
                )
            };
            let grown = plan.holding(&Vec::from_iter(plan.ranges.iter().zip(wanted).map(roomy)));
            let Some(mut grown) = grown.filter(|grown| grown.lattice.cells() > plan.lattice.cells()) else {
                break;
            };
            grown.scouting.measure(&self.form, &grown.ranges, budget)?;
            if !budget.admits(grown.cost()) || grown.cost().seconds > MOST_OVERRUN * self.cost().seconds {
                break;
            }
            plan = grown;
        }
        Ok(None)
    }
}

impl SweptTable {
    /// `None` for a state that is not held, or has no value here.
    #[inline]
    fn value(&self, state: &[i64]) -> Option<Value> {
        self.codes.value(self.cell(state)?)
    }

    #[inline]
    fn cell(&self, state: &[i64]) -> Option<usize> {
        (state.len() == self.lattice.axes().len()).then(|| self.lattice.cell(state))?
    }
}
