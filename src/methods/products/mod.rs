//! Tables and counts of misère sums, from the products of the heaps' elements in their [quotient](super::quotient).

mod counter;
mod tabulator;

use dashu_int::UBig;

use self::counter::QuotientCounter;
use self::tabulator::QuotientTabulator;
use super::answer::Method;
use super::offer::{Attempt, Bid, Entry, Setback, Subject, TableJob};
use super::quotient::{QuotientFinder, USUAL_STEPS};
use crate::budget::{Budget, Cost};
use crate::convention::Goal;
use crate::error::{Error, ErrorKind};
use crate::proof::{Quotient, one_misere_heap};
use crate::{Text, text};

pub const ENTRY: Entry = Entry {
    serves: &[Method::Proof, Method::Table],
    covers: |subject| subject.goal == Goal::Outcome && one_misere_heap(&subject.form).is_some(),
    solver: None,
    tabulator: Some(|subject, budget| Box::new(QuotientTabulator(QuotientSource::new(subject, budget)))),
    counter: Some(|subject, budget| Box::new(QuotientCounter(QuotientSource::new(subject, budget)))),
};

/// A bid does this much of the work, a few milliseconds, since most finite quotients need no more.
const STEPS_FOR_A_BID: f64 = 5e6;
/// With no period to be had, each heap looks at about all the smaller ones.
const MOST_HEAPS_WITH_NO_PERIOD: usize = 1 << 20;

/// The quotient of one game, as far as it is needed.
struct QuotientSource {
    subject: Subject,
    finder: Option<QuotientFinder>,
    budget: Budget,
}

impl QuotientSource {
    fn new(subject: &Subject, budget: &Budget) -> Self {
        Self { subject: subject.clone(), finder: None, budget: budget.clone() }
    }

    /// `cost` is that of the task, once the heaps have their elements in a quotient of some order.
    fn bid(&mut self, largest: &UBig, cost: &dyn Fn(usize) -> Cost) -> Attempt<Bid> {
        self.budget.admit(text!("work-products"), cost(1))?;
        match self.covering(largest, STEPS_FOR_A_BID) {
            Ok(quotient) => {
                let cost = cost(quotient.monoid().order());
                self.budget.admit(text!("work-products"), cost)?;
                Ok(Bid::Sure(TableJob::KERNELS_LEAD + cost.seconds))
            }
            Err(Setback::TooLarge(_)) => Ok(Bid::LongShot),
            Err(setback) => Err(setback),
        }
    }

    fn quotient(&mut self, largest: &UBig) -> Attempt<Quotient> {
        self.covering(largest, USUAL_STEPS)
    }

    fn covering(&mut self, largest: &UBig, steps: f64) -> Attempt<Quotient> {
        // It looks at every smaller heap, and play may never reach the one on which the rule fails.
        let setback = |error: Error| match error.kind() {
            ErrorKind::RuleFailed => Setback::NotCovered,
            _ => error.into(),
        };
        let finder = match &mut self.finder {
            Some(finder) => finder,
            none => none.insert(QuotientFinder::of(&self.subject.form, None, &self.budget).map_err(setback)?),
        };
        let must_settle = self.subject.forced == Some(Method::Proof);
        let heap = largest.try_into().ok().filter(|_| !must_settle).unwrap_or(usize::MAX);
        if heap > MOST_HEAPS_WITH_NO_PERIOD && !finder.may_settle() {
            return Err(Setback::NotCovered);
        }
        finder.reach(heap, steps).map_err(setback)?;
        Ok(finder.quotient())
    }

    fn method(&self, quotient: &Quotient) -> Method {
        let is_settled = quotient.coverage().period().is_some();
        self.subject.forced.unwrap_or(if is_settled { Method::Proof } else { Method::Table })
    }

    fn progress(&self) -> Option<Text> {
        self.finder.as_ref()?.progress()
    }

    fn forget(&mut self) {
        self.finder.iter_mut().for_each(QuotientFinder::forget_growth);
    }
}
