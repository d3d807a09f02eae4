//! Tables of outcomes, by adding the values of each opening's parts.

use super::Adder;
use super::canonical::breaks_up;
use crate::budget::{Budget, Cost};
use crate::convention::Goal;
use crate::game::PartList;
use crate::methods::answer::Method;
use crate::methods::offer::{
    Attempt, Bid, Bidder, Filling, Haste, PartSolver, Setback, Subject, TableJob, Tabulator,
};
use crate::text;

/// How many times longer it takes to take an opening apart than to list it.
const DISSECTION: f64 = 4.0;
/// A longer guess is too unsure to be a bid.
const TRUSTED_SECONDS: f64 = 10.0;

pub struct SumTabulator {
    adder: Adder,
    /// Otherwise the table holds every position that play reaches, and a sweep of it is hard to beat.
    may_pay: bool,
    budget: Budget,
}

impl SumTabulator {
    pub fn new(subject: &Subject, budget: &Budget) -> Self {
        let may_pay = subject.goal == Goal::Outcome && breaks_up(&subject.form);
        Self { adder: Adder::new(subject, false, budget), may_pay, budget: budget.clone() }
    }

    fn largest_opening(&self, job: &TableJob) -> Attempt<PartList> {
        let mut opener = job.opener(&self.budget);
        // The rule may leave this opening out, and have no start for it.
        let state = opener.state(&job.positions.corner()).map_err(|_| Setback::NotCovered)?;
        Ok(PartList::of_state(state))
    }
}

impl Bidder<TableJob> for SumTabulator {
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        if !self.may_pay {
            return Err(Setback::NotCovered);
        }
        self.adder.bid(&self.largest_opening(job)?)?;
        self.budget.admit(text!("work-search-of-table"), listing_cost(job))?;
        let seconds =
            self.guess(job).map(|guess| guess.seconds).filter(|&seconds| seconds <= TRUSTED_SECONDS);
        Ok(seconds.map_or(Bid::LongShot, Bid::Rough))
    }

    fn guess(&mut self, job: &TableJob) -> Option<Cost> {
        Some(self.adder.guess(&self.largest_opening(job).ok()?)? + listing_cost(job))
    }

    fn forget(&mut self) {
        self.adder.forget();
    }
}

impl Tabulator for SumTabulator {
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let mut opener = job.opener(&self.budget);
        let cells = job.list(&self.budget, |heaps| {
            let whole = PartList::of_state(opener.state(heaps)?);
            self.adder.work(&whole, Haste::Calm)?;
            Ok(u32::from(!self.adder.value(whole.get(0))?.fate().is_loss()))
        })?;
        Ok(Filling { cells, method: Method::Search, kernel: text!("kernel-canonical-forms") })
    }
}

fn listing_cost(job: &TableJob) -> Cost {
    Cost { seconds: DISSECTION * job.listing_cost().seconds, ..job.listing_cost() }
}
