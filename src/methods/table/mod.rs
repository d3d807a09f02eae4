//! Dense tables. A [`TablePlan`] picks a kernel from the structure of the moves, and says what it will cost.
//!
//! A table holds every position in a box, its [`Region`], in an order in which each move leads backwards. It has one
//! *layer* for each value of the memory. Planning takes three steps, and filling gives a [`Grid`]:
//!
//! 1. [`Layers`] writes the game out for each memory, and sorts its moves into rays, breaks and others.
//! 2. A kernel is picked: [`bits`] for outcomes, [`values`] for Grundy values and what `bits` cannot do, or
//!    [`Thresholds`] where a memory only bounds the next take.
//! 3. That kernel's *wiring* says how each ray is served, and so what the table will cost.
//!
//! No heap of a table reaches 2^32. The moves are those of exact integers: a take too large for 64 bits is too large for
//! any heap here, and any other overflow is an error.

mod bits;
mod grid;
mod guards;
mod layers;
mod listed;
mod losses;
mod offer;
mod region;
#[cfg(test)]
mod tests;
mod threads;
mod threshold;
mod values;

use std::collections::BTreeMap;

use self::bits::{Counting, Keep};
pub use self::grid::Grid;
use self::grid::GridCells;
use self::layers::Layers;
pub use self::listed::listed_rays;
pub use self::offer::ENTRY;
use self::region::Region;
use self::threshold::Thresholds;
use crate::budget::{Budget, Cost};
use crate::convention::Goal;
use crate::error::Result;
use crate::eval::Mover;
use crate::rules::Form;
use crate::structure::unroll::on_heaps;
use crate::{Text, text};

pub struct TablePlan {
    kernel: TableKernel,
    shared_memories: usize,
    /// Tests set these to compare the paths.
    instructions: pulp::Arch,
    strip_rows: Option<usize>,
    span: usize,
    least_strip: usize,
}

// The planner runs methods on threads of their own.
const _: fn() = || {
    fn is_send<T: Send>() {}
    is_send::<(
        TablePlan,
        Grid,
        Mover,
        crate::eval::Formulas,
        crate::eval::OpeningStates,
        crate::rules::Opening,
    )>();
};

enum TableKernel {
    Bits { game: Layered, wiring: bits::BitWiring, rows_in_turn: bool },
    Values { game: Layered, wiring: values::ValueWiring, goal: Goal },
    Thresholds(Thresholds),
}

struct Layered {
    layers: Layers,
    region: Region,
    /// About how many moves of no known shape a position has, over all layers.
    other_moves: f64,
}

impl TablePlan {
    /// Plans a table of heaps up to `maxima`, for games that start with any of these memories: the shared
    /// memory, then each part's. With none listed, the table must serve every memory.
    /// `None` if no kernel fits the game.
    pub fn new(
        form: &Form,
        maxima: &[i64],
        starts: &[Vec<i64>],
        goal: Goal,
        budget: &Budget,
    ) -> Result<Option<TablePlan>> {
        let splits_a_list = form.splits() && !form.splits_into_parts();
        let fits = !splits_a_list && Region::new(maxima, std::iter::empty(), 1).is_some();
        let Some(unrolled) = fits.then(|| on_heaps(form, maxima.len())).flatten() else {
            return Ok(None);
        };
        let goal = if form.splits() { Goal::Grundy } else { goal };
        let kernel = match Thresholds::new(&unrolled, maxima) {
            Some(thresholds) if goal == Goal::Outcome => Some(TableKernel::Thresholds(thresholds)),
            _ if starts.is_empty() => None,
            _ => Layered::new(&unrolled, maxima, starts, budget)?
                .and_then(|game| game.into_kernel(goal, budget)),
        };
        Ok(kernel.map(|kernel| TablePlan {
            kernel,
            shared_memories: form.memory.len(),
            instructions: pulp::Arch::new(),
            strip_rows: None,
            span: bits::SPAN,
            least_strip: values::LEAST_STRIP,
        }))
    }

    /// The kernel, in words.
    pub fn kernel(&self) -> Text {
        let (TableKernel::Bits { game, .. } | TableKernel::Values { game, .. }) = &self.kernel else {
            return text!("kernel-threshold");
        };
        let has_breaks = game.layers.layers.iter().any(|layer| !layer.breaks.is_empty());
        match (&self.kernel, game.layers.others().next()) {
            (TableKernel::Bits { .. }, None) => text!("kernel-bit-rays"),
            (_, None) if has_breaks => text!("kernel-breaks"),
            (_, None) => text!("kernel-value-rays"),
            _ if has_breaks || game.layers.rays().next().is_some() => text!("kernel-rays-and-moves"),
            _ => text!("kernel-each-move"),
        }
    }

    /// True if some moves have no known shape, and are visited one by one.
    pub fn visits_moves(&self) -> bool {
        let (TableKernel::Bits { game, .. } | TableKernel::Values { game, .. }) = &self.kernel else {
            return false;
        };
        game.layers.others().next().is_some()
    }

    /// The cost of [`fill`](Self::fill).
    pub fn cost(&self) -> Cost {
        match &self.kernel {
            TableKernel::Bits { game, wiring, .. } => {
                game.cost_in_bits(wiring) + Cost { seconds: 0.0, bytes: game.loss_bytes(wiring).0 }
            }
            TableKernel::Values { game, wiring, goal } => {
                wiring.cost(&game.layers, &game.region, *goal)
                    + game.cost_of_others((game.region.cells() / game.region.layers) as f64)
            }
            TableKernel::Thresholds(thresholds) => thresholds.cost(),
        }
    }

    /// The cost of [`count`](Self::count), if this kernel can count losses without holding the table.
    pub fn counting_cost(&self) -> Option<Cost> {
        match &self.kernel {
            TableKernel::Bits { game, wiring, .. } if game.layers.others().next().is_none() => {
                Some(game.cost_in_bits(wiring))
            }
            _ => None,
        }
    }

    /// The losing positions that start with this memory. `None` where there is no counting cost.
    pub fn count(&self, start: &[i64], sorted: bool, budget: &Budget) -> Result<Option<u64>> {
        let (TableKernel::Bits { game, rows_in_turn, .. }, Some(cost)) = (&self.kernel, self.counting_cost())
        else {
            return Ok(None);
        };
        let counting = Counting { layer: game.layers.by_memory[start], sorted };
        let keep = Keep::Count(counting);
        Ok(Some(self.bit_job(game, *rows_in_turn, keep, cost, budget).run()?.0))
    }

    fn bit_job<'a>(
        &self,
        game: &'a Layered,
        rows_in_turn: bool,
        keep: Keep,
        cost: Cost,
        budget: &'a Budget,
    ) -> bits::BitJob<'a> {
        let mirror = bits::HeapMirror::of(&game.layers, &game.region);
        let strip_rows =
            self.strip_rows.or_else(|| bits::strip_rows(&game.layers, &game.region, mirror, cost, budget));
        bits::BitJob {
            game: &game.layers,
            region: &game.region,
            rows_in_turn,
            keep,
            mirror,
            strip_rows,
            span: self.span,
            instructions: self.instructions,
            budget,
        }
    }

    /// Fails as out of reach if a move of no known shape does not lead to an earlier position of the table.
    /// A failure of the rule may be on a position that play never reaches.
    pub fn fill(&self, budget: &Budget) -> Result<Grid> {
        let (region, layers, contents) = match &self.kernel {
            TableKernel::Bits { game, wiring, rows_in_turn } => {
                let keep = if game.loss_bytes(wiring).1 { Keep::ListOfLosses } else { Keep::BitForEachCell };
                let losses = self.bit_job(game, *rows_in_turn, keep, self.cost(), budget).run()?.1;
                (&game.region, game.layers.by_memory.clone(), GridCells::Losses(losses))
            }
            TableKernel::Values { game, wiring, goal } => {
                let values = match values::PlainValues::new(&game.layers, &game.region, budget) {
                    Some(plain) if *goal == Goal::Grundy => {
                        plain.fill(self.least_strip, self.instructions, budget)?
                    }
                    _ => values::ValueSweep::fill(&game.layers, &game.region, wiring, *goal, budget)?,
                };
                (&game.region, game.layers.by_memory.clone(), GridCells::Values(values))
            }
            TableKernel::Thresholds(thresholds) => (
                &thresholds.region,
                BTreeMap::new(),
                GridCells::Thresholds(Box::new(thresholds.fill(budget)?)),
            ),
        };
        Ok(Grid {
            region: region.clone(),
            shared_memories: self.shared_memories,
            layers,
            contents,
            scratch: Vec::new(),
        })
    }
}

impl Layered {
    fn new(form: &Form, maxima: &[i64], starts: &[Vec<i64>], budget: &Budget) -> Result<Option<Self>> {
        let mut corner = maxima.to_vec();
        // Room for a heap to grow may let more moves fit, and those may call for more room.
        for _ in 0..4 {
            let Some(layers) = Layers::new(form, starts, &corner, budget)? else { break };
            let Some(region) = Region::new(maxima, layers.rays(), layers.layers.len()) else { break };
            if region.corner() == corner {
                let other_moves =
                    (0..region.layers).map(|layer| sampled_moves(&layers, layer, &corner, budget)).sum();
                let is_sound = corner == maxima || layers.others().next().is_none();
                return Ok(is_sound.then_some(Self { layers, region, other_moves }));
            }
            corner = region.corner();
        }
        Ok(None)
    }

    fn into_kernel(mut self, goal: Goal, budget: &Budget) -> Option<TableKernel> {
        let rows_in_turn = self.layers.put_in_order(&self.region)?;
        let quota = self.layers.quota;
        let suits_bits = if quota.counts_moves {
            self.layers.others().next().is_none() && quota.wins_needed <= bits::MOST_PLANES as u64
        } else {
            goal == Goal::Outcome && self.layers.may_skip_others() && !self.is_better_listed(budget)
        };
        Some(if suits_bits {
            TableKernel::Bits {
                wiring: bits::BitWiring::new(&self.layers, &self.region, &self.region.corner()),
                game: self,
                rows_in_turn,
            }
        } else {
            TableKernel::Values {
                wiring: values::ValueWiring::new(&self.layers, &self.region),
                game: self,
                goal,
            }
        })
    }

    /// With no rays to rule cells out, listing all moves in columns beats stopping at the first win, unless they are many.
    fn is_better_listed(&self, budget: &Budget) -> bool {
        const FEW_MOVES: f64 = 32.0;
        self.layers.rays().next().is_none()
            && self.layers.others().next().is_some()
            && budget.has_room_for(2.0 * self.region.cells() as f64)
            && self.listed_are_scaled().is_some_and(|are_scaled| are_scaled || self.other_moves < FEW_MOVES)
    }

    /// Whether all the other moves come in long runs, if they can be listed in columns at all.
    fn listed_are_scaled(&self) -> Option<bool> {
        let listers = values::listers(&self.layers, &self.region).into_iter().collect::<Option<Vec<_>>>()?;
        Some(listers.iter().flatten().all(|lister| lister.is_scaled()))
    }

    fn cost_in_bits(&self, wiring: &bits::BitWiring) -> Cost {
        let (cost, judged) = wiring.cost(&self.layers, &self.region);
        cost + self.cost_of_others(judged / self.region.layers as f64)
    }

    fn cost_of_others(&self, positions: f64) -> Cost {
        let seconds_a_move = match self.listed_are_scaled() {
            _ if self.layers.quota.counts_moves => 4e-8,
            Some(true) => 1e-9,
            _ => 1.5e-8,
        };
        Cost { seconds: positions * self.other_moves * seconds_a_move, bytes: 0.0 }
    }

    /// The bytes that the losses take, and whether they are best held as a list.
    fn loss_bytes(&self, wiring: &bits::BitWiring) -> (f64, bool) {
        let dense = self.region.cells() as f64 / 8.0;
        let sparse = (self.region.rows() * self.region.layers) as f64
            * wiring.losses_in_row(&self.layers, &self.region)
            * 8.0;
        if 2.0 * sparse < dense && self.layers.others().next().is_none() {
            (sparse, true)
        } else {
            (dense, false)
        }
    }
}

/// The mean number of other moves from a few positions inside the table.
fn sampled_moves(layers: &Layers, layer: usize, corner: &[i64], budget: &Budget) -> f64 {
    const SAMPLES: i64 = 4;
    const FUEL: u64 = 1 << 18;
    if layers.layers[layer].others.is_empty() {
        return 0.0;
    }
    let mut mover = Mover::new(layers.form_of_others(layer), budget);
    let mut moves = 0.0;
    for sample in 0..SAMPLES {
        let share =
            |(heap, max): (usize, &i64)| max * (2 * ((sample + heap as i64) % SAMPLES) + 1) / (2 * SAMPLES);
        let heaps: Vec<i64> = corner.iter().enumerate().map(share).collect();
        mover.meter().set_fuel(Some(FUEL));
        let counted = mover.each_move(&heaps, |_| {
            moves += 1.0;
            Ok(true)
        });
        if counted.is_err_and(|error| error.is_too_large()) {
            moves += FUEL.max(heaps.iter().sum::<i64>() as u64) as f64;
        }
    }
    2.0 + moves / SAMPLES as f64
}

/// About the largest size below `refused` that fits, to tell the user. `None` if none does, or if all do.
pub fn largest_that_fits(refused: i64, mut fits: impl FnMut(i64) -> bool) -> Option<i64> {
    let sizes =
        std::iter::successors(Some(1i64), |size| size.checked_mul(4)).take_while(|&size| size < refused);
    let mut low = sizes.take_while(|&size| fits(size)).last()?;
    let mut high = low.saturating_mul(4).min(refused);
    if high == refused && fits(refused) {
        return None;
    }
    for _ in 0..5 {
        let middle = low + (high - low) / 2;
        *if fits(middle) { &mut low } else { &mut high } = middle;
    }
    let unit = 10i64.pow(low.ilog10().saturating_sub(1));
    Some(low / unit * unit)
}
