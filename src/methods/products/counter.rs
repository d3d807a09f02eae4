//! Counts of any number of heaps, and of any size where the quotient has a period.

use dashu_int::IBig;
use nimlab_check::Period;

use super::QuotientSource;
use crate::budget::{Budget, Cost};
use crate::convention::ValueSums;
use crate::count::{CountJob, SeparatedCount, periodic_frequencies};
use crate::error::{ErrorKind, Result};
use crate::methods::offer::{Attempt, Bid, Bidder, Count, Counter, Setback};
use crate::proof::Quotient;
use crate::{Text, text};

/// These are left to a table or to solving, where a quotient that may be infinite races a search.
const FEW_OPENINGS: f64 = 1e4;

pub struct QuotientCounter(pub(super) QuotientSource);

impl Bidder<CountJob> for QuotientCounter {
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        let parts = SeparatedCount::of_alike(job, 1).ok_or(Setback::NotCovered)?;
        let bid = self.0.bid(&job.choices.hull().most, &|order| match parts.is_of_intervals() {
            true => Cost { seconds: 0.0, bytes: 0.0 },
            false => parts.listing_cost(order as f64),
        })?;
        let are_few = job.heap_count().is_some_and(|heaps| job.choices.estimate(heaps) <= FEW_OPENINGS);
        Ok(if bid == Bid::LongShot && are_few { Bid::Reserve } else { bid })
    }

    fn progress(&self) -> Option<Text> {
        self.0.progress()
    }

    fn forget(&mut self) {
        self.0.forget();
    }
}

impl Counter for QuotientCounter {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let parts = SeparatedCount::of_alike(job, 1).ok_or(Setback::NotCovered)?;
        let quotient = self.0.quotient(&job.choices.hull().most)?;
        let parts = parts.adding_by(ValueSums::Quotient(quotient.monoid().clone()));
        let value = count(&parts, &quotient, &self.0.budget).map_err(|error| match error.kind() {
            // A condition may fail on one heap of an opening that another condition leaves out.
            ErrorKind::RuleFailed => Setback::TooLarge(error),
            _ => error.into(),
        })?;
        Ok(Count { value, method: self.0.method(&quotient), kernel: text!("kernel-quotient") })
    }
}

/// The quotient covers every heap that is asked about.
fn count(parts: &SeparatedCount, quotient: &Quotient, budget: &Budget) -> Result<IBig> {
    if !parts.is_of_intervals() {
        let element = |heap: &_| quotient.big_element(heap).expect("it is covered");
        return parts.count_listed(budget, &mut |_, heaps| Ok(element(&heaps[0]).into()));
    }
    let elements = Vec::from_iter(quotient.elements().iter().map(|&element| u32::from(element)));
    let all_before_a_period = Period { preperiod: elements.len(), period: 1, saltus: 0 };
    let period = quotient.coverage().period().unwrap_or(all_before_a_period);
    parts.count_intervals(budget, &mut |_, bounds| periodic_frequencies(period, &elements, bounds))
}
