//! Counts by solving each opening, which serves where they are few, however large.

use dashu_int::IBig;

use crate::budget::{Budget, Cost};
use crate::convention::Fate;
use crate::count::CountJob;
use crate::methods::answer::{Method, Wanted};
use crate::methods::offer::{Attempt, Bid, Bidder, Count, Counter, Setback};
use crate::plan::Planner;
use crate::rules::Opening;
use crate::text;

const SECONDS_A_HEAP: f64 = 1e-6;
/// The first position pays for a table or a search, of which nothing is known here. A quick table goes before it.
const SECONDS_FOR_THE_FIRST: f64 = 0.05;

pub struct PositionCounter {
    pub forced: Option<Method>,
    pub budget: Budget,
}

impl Bidder<CountJob> for PositionCounter {
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        let heaps = job.heap_count().ok_or(Setback::NotCovered)?;
        let seconds = SECONDS_FOR_THE_FIRST + job.choices.estimate(heaps) * heaps as f64 * SECONDS_A_HEAP;
        self.budget.admit(text!("work-the-count"), Cost { seconds, bytes: 0.0 })?;
        // The proof that would solve each of them counts them all at once.
        Ok(if self.forced == Some(Method::Proof) { Bid::Reserve } else { Bid::Rough(seconds) })
    }
}

impl Counter for PositionCounter {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let (heaps, budget) = (job.heap_count().ok_or(Setback::NotCovered)?, &self.budget);
        let (opening, mut weigher) = (Opening::new(&job.rule, budget), job.weigher(budget));
        let mut planner = Planner::new(&job.rule, self.forced, false, budget);
        let (mut value, mut first_method) = (IBig::ZERO, None);
        job.choices.each(heaps, budget, &mut |heaps| {
            if weigher.includes(heaps)? {
                let (answer, method) =
                    planner.solve(&opening.position_unassumed(heaps.into())?, Wanted::default())?;
                first_method.get_or_insert(method);
                if answer.outcome == Fate::from(job.outcome) {
                    value += weigher.weight(heaps)?;
                }
            }
            Ok(())
        })?;
        Ok(Count {
            value,
            method: first_method.unwrap_or(Method::Theory),
            kernel: text!("kernel-each-opening"),
        })
    }
}
