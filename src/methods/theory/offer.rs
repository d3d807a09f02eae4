//! Closed forms as a way to fill a table. For one position they need no planning: the planner asks them first.

use dashu_int::UBig;

use super::Theory;
use super::counter::TheoryCounter;
use crate::budget::Budget;
use crate::convention::{Goal, Value};
use crate::error::Result;
use crate::methods::answer::{Method, Wanted};
use crate::methods::offer::{Attempt, Bid, Bidder, Entry, Filling, Setback, Subject, TableJob, Tabulator};
use crate::methods::search::Search;
use crate::rules::Opening;
use crate::text;

pub const ENTRY: Entry = Entry {
    serves: &[Method::Theory],
    covers: Subject::is_classic,
    solver: None,
    tabulator: Some(|subject, budget| {
        Box::new(TheoryTabulator { subject: subject.clone(), recognised: None, budget: budget.clone() })
    }),
    counter: Some(|_, budget| Box::new(TheoryCounter::new(budget))),
};

struct TheoryTabulator {
    subject: Subject,
    /// For the rule of the last bid.
    recognised: Option<(Theory, Opening)>,
    budget: Budget,
}

impl TheoryTabulator {
    /// `None` where no closed form gives the value that is asked for.
    fn cell(&self, heaps: &[i64]) -> Result<Option<u32>> {
        let Some((theory, opening)) = &self.recognised else { return Ok(None) };
        let position =
            opening.position_unassumed(heaps.iter().map(|&heap| UBig::from(heap as u64)).collect())?;
        let answer = theory.solve(&position, Wanted::default(), &self.budget)?;
        let value = answer.and_then(|answer| match self.subject.goal {
            Goal::Grundy => answer.grundy.map(Value::from),
            _ => Some(Value::from(answer.outcome)),
        });
        Ok(value.and_then(|value| value.cell()))
    }
}

impl Bidder<TableJob> for TheoryTabulator {
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        let theory = job.uses_theory.then(|| Theory::of(&job.rule, &self.budget)).flatten();
        self.recognised = theory.map(|theory| (theory, Opening::new(&job.rule, &self.budget)));
        self.cell(&job.positions.corner())?.ok_or(Setback::NotCovered)?;
        self.budget.admit(text!("work-the-table"), job.listing_cost())?;
        Ok(Bid::Sure(job.listing_cost().seconds + TableJob::KERNELS_LEAD))
    }
}

impl Tabulator for TheoryTabulator {
    /// A closed form may leave out some small positions. Those are searched.
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let mut search = Search::new(self.subject.form.clone(), self.subject.goal, &self.budget);
        let mut opener = job.opener(&self.budget);
        let cells = job.list(&self.budget, |heaps| {
            Ok(self.cell(heaps)?.map_or_else(|| search.cell(opener.state(heaps)?), Ok)?)
        })?;
        Ok(Filling { cells, method: Method::Theory, kernel: text!("kernel-each-position") })
    }
}
