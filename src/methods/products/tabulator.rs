//! Tables of outcomes.

use dashu_int::UBig;

use super::QuotientSource;
use crate::methods::offer::{Attempt, Bid, Bidder, Filling, Setback, TableJob, Tabulator};
use crate::{Text, text};

pub struct QuotientTabulator(pub(super) QuotientSource);

fn largest_heap(job: &TableJob) -> UBig {
    job.positions.max.unsigned_abs().into()
}

impl Bidder<TableJob> for QuotientTabulator {
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        // One heap that stays one is in no sum.
        if job.positions.heaps < 2 && !job.rule.form.splits() {
            return Err(Setback::NotCovered);
        }
        self.0.bid(&largest_heap(job), &|_| job.listing_cost())
    }

    fn progress(&self) -> Option<Text> {
        self.0.progress()
    }

    fn forget(&mut self) {
        self.0.forget();
    }
}

impl Tabulator for QuotientTabulator {
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let quotient = self.0.quotient(&largest_heap(job))?;
        let element = |&heap: &i64| {
            let element = usize::try_from(heap).ok().and_then(|heap| quotient.element(heap));
            element.or_else(|| quotient.big_element(&heap.unsigned_abs().into())).expect("it is covered")
        };
        let monoid = quotient.monoid();
        let cells = job.list(&self.0.budget, |heaps| {
            Ok(u32::from(!monoid.loses(monoid.product(heaps.iter().map(element)))))
        })?;
        Ok(Filling { cells, method: self.0.method(&quotient), kernel: text!("kernel-quotient") })
    }
}
