//! The positions of a sum with a fixed total, built up a part at a time: a count for each total and each value.

use std::ops::RangeInclusive;

use super::CountJob;
use crate::budget::{Budget, Cost, Meter};
use crate::convention::{Headcount, ValueSums};
use crate::error::Result;
use crate::text;

const SECONDS_A_STEP: f64 = 5e-9;

/// The positions of one part that have so many sticks, and this value.
pub struct KnapsackItem {
    pub size: usize,
    pub value: usize,
    pub positions: Headcount,
}

/// Each kind of part, and how many copies of it a position may have.
type PartItems = (Vec<KnapsackItem>, RangeInclusive<u64>);

/// Of putting in so many items, one after another. It is nothing unless the total is fixed.
pub fn cost(job: &CountJob, items: f64, values: f64) -> Cost {
    let cells = job.choices.total.as_ref().map_or(0.0, |total| (total.to_f64().value() + 1.0) * values);
    let layers = if job.choices.sorted { *job.heaps.end() as f64 + 1.0 } else { 2.0 };
    let seconds = if cells > 0.0 { items * cells * SECONDS_A_STEP } else { 0.0 };
    Cost { seconds, bytes: layers * cells * size_of::<Headcount>() as f64 }
}

pub fn count(job: &CountJob, parts: &[PartItems], sums: &ValueSums, budget: &Budget) -> Result<Headcount> {
    let values = sums.numbers();
    let items = parts.iter().map(|(items, copies)| items.len().max(1) as f64 * *copies.end() as f64).sum();
    let cost = cost(job, items, values as f64);
    budget.admit(text!("work-the-count"), cost)?;
    let mut account = budget.account();
    account.charge(cost.bytes as u64)?;
    let total: usize =
        job.choices.total.as_ref().and_then(|total| total.try_into().ok()).expect("it is admitted");
    let mut sack = Knapsack { job, sums, values, cells: (total + 1) * values, meter: Meter::new(budget) };
    if job.choices.sorted { sack.multisets(&parts[0]) } else { sack.rows(parts) }
}

/// A *layer* is for one number of parts, and has a run of `values` cells for each total.
struct Knapsack<'a> {
    job: &'a CountJob,
    sums: &'a ValueSums,
    values: usize,
    cells: usize,
    meter: Meter,
}

impl Knapsack<'_> {
    fn rows(&mut self, parts: &[PartItems]) -> Result<Headcount> {
        let (mut layer, mut found) = (self.first_layer(), Headcount::default());
        for (part, (items, copies)) in parts.iter().enumerate() {
            for copy in 1..=*copies.end() {
                let mut next = vec![Headcount::default(); self.cells];
                self.meter.tick(self.cells)?;
                items.iter().try_for_each(|item| self.add(item, &layer, &mut next))?;
                next.iter_mut().for_each(|cell| cell.reduce(&self.job.modulus));
                layer = next;
                if part + 1 == parts.len() && copies.contains(&copy) {
                    self.collect(&layer, &mut found);
                }
            }
        }
        Ok(found)
    }

    /// All the copies of one item go in before any of the next, so each multiset is made once.
    fn multisets(&mut self, (items, copies): &PartItems) -> Result<Headcount> {
        let mut layers = vec![self.first_layer()];
        layers.resize(*copies.end() as usize + 1, vec![Headcount::default(); self.cells]);
        for item in items {
            for copy in 1..layers.len() {
                let (fewer, more) = layers.split_at_mut(copy);
                self.add(item, &fewer[copy - 1], &mut more[0])?;
            }
        }
        let mut found = Headcount::default();
        layers[*copies.start() as usize..].iter().for_each(|layer| self.collect(layer, &mut found));
        Ok(found)
    }

    fn first_layer(&self) -> Vec<Headcount> {
        let mut layer = vec![Headcount::default(); self.cells];
        layer[0] = Headcount::ONE;
        layer
    }

    fn add(&mut self, item: &KnapsackItem, layer: &[Headcount], next: &mut [Headcount]) -> Result<()> {
        let offset = item.size.saturating_mul(self.values).min(self.cells);
        let is_single = item.positions == Headcount::ONE;
        for (earlier, later) in layer.chunks(self.values).zip(next[offset..].chunks_mut(self.values)) {
            for (value, earlier) in earlier.iter().enumerate().filter(|(_, earlier)| !earlier.is_zero()) {
                match &mut later[self.sums.plus(item.value, value)] {
                    later if is_single => *later += earlier,
                    later => *later += &earlier.beside(&item.positions),
                }
            }
        }
        self.meter.tick(1 + self.cells - offset).map(drop)
    }

    fn collect(&self, layer: &[Headcount], found: &mut Headcount) {
        *found += &self.sums.total(&layer[self.cells - self.values..], self.job.outcome);
    }
}
