//! Counts the openings of a sum from the Grundy values of its parts.

use dashu_int::{IBig, UBig};

use super::{in_a_table, order_for};
use crate::budget::Budget;
use crate::convention::{self, Nimber};
use crate::count::{CountJob, SeparatedCount, has_frequencies, periodic_frequencies};
use crate::error::{Error, Result};
use crate::methods::answer::{Method, Wanted};
use crate::methods::offer::{Attempt, Bid, Bidder, Count, Counter, Setback};
use crate::plan::{Order, Planner, Sheet};
use crate::rules::Opening;
use crate::structure::parts::Parts;
use crate::text;

/// Taken for the number of different values, before any is known.
const USUAL_VALUES: f64 = 16.0;
/// Solving a part takes about so many times as long as reading it from a table.
const SLOWNESS_OF_SOLVING: f64 = 10.0;

pub struct PartsCounter {
    pub forced: Option<Method>,
    pub budget: Budget,
}

pub struct PartsPlan<'a> {
    separation: SeparatedCount<'a>,
    /// Any number of parts play one game, and one part is a position by itself.
    is_repeated: bool,
}

impl<'a> PartsPlan<'a> {
    /// `None` unless the game and the question both fall into parts.
    pub fn of(job: &'a CountJob, forced: Option<Method>, budget: &Budget) -> Option<Self> {
        let (form, opening) = (&job.rule.form, Opening::new(&job.rule, budget));
        // A shared memory may start from the heaps of another part.
        let adds_up =
            convention::of(form).has_nimbers() && (form.memory.is_empty() || !opening.reads_heaps());
        let parts = Parts::of(form).filter(|_| adds_up && forced != Some(Method::Theory))?;
        if form.heap_count.is_none() && form.memory.is_empty() && !opening.differs_by_part() {
            // One part alone needs only its outcomes, which may be far cheaper than its values.
            let separation = SeparatedCount::of_alike(job, job.width()).filter(|_| !is_better_whole(job))?;
            return Some(Self { separation, is_repeated: true });
        }
        let heaps = job.heap_count().filter(|&heaps| parts.count(heaps) > 1)?;
        let separation = match Parts::heap_kind(form) {
            Some(_) => SeparatedCount::of_alike(job, 1),
            None => SeparatedCount::of_parts(job, &Vec::from_iter(parts.heaps_of_each(heaps))),
        };
        Some(Self { separation: separation?, is_repeated: false })
    }

    /// True if a few sizes, or a narrow band of them, make a table of all the smaller ones a waste.
    fn solves_each(&self, job: &CountJob) -> bool {
        let hull = job.choices.hull();
        self.is_repeated && (job.choices.sizes.is_some() || hull.least > hull.count() * 1000u16)
    }

    /// Two repeated parts are enough to make the table a sum.
    fn order(&self, job: &CountJob, forced: Option<Method>) -> Result<Order<'static>> {
        order_for(job, if self.is_repeated { 2 * job.width() } else { *job.heaps.end() as usize }, forced)
    }
}

fn is_better_whole(job: &CountJob) -> bool {
    job.heap_count() == Some(job.width()) && !job.rule.form.splits()
}

impl Bidder<CountJob> for PartsCounter {
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        let plan = PartsPlan::of(job, self.forced, &self.budget).ok_or(Setback::NotCovered)?;
        let (solves_each, mut listing) = (plan.solves_each(job), plan.separation.listing_cost(USUAL_VALUES));
        if solves_each {
            listing.seconds *= SLOWNESS_OF_SOLVING;
            self.budget.admit(text!("work-the-count"), listing)?;
            return Ok(Bid::Rough(listing.seconds));
        }
        let tables = Sheet::forecast(&job.rule, plan.order(job, self.forced)?, &self.budget)?;
        // A period would spare the listing.
        if plan.separation.is_of_intervals() {
            return Ok(tables);
        }
        self.budget.admit(text!("work-the-count"), listing)?;
        Ok(tables.then(Bid::Sure(listing.seconds)))
    }
}

impl Counter for PartsCounter {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let plan = PartsPlan::of(job, self.forced, &self.budget).ok_or(Setback::NotCovered)?;
        if plan.solves_each(job) {
            return self.by_solving(job, &plan.separation).map_err(in_a_table);
        }
        let sheet = Sheet::new(&job.rule, plan.order(job, self.forced)?, &self.budget).map_err(in_a_table)?;
        self.by_tables(&sheet, &plan)
    }
}

impl PartsCounter {
    fn by_solving(&self, job: &CountJob, separation: &SeparatedCount) -> Result<Count> {
        let (opening, mut first_method) = (Opening::new(&job.rule, &self.budget), None);
        let mut planner = Planner::new(&job.rule, self.forced, true, &self.budget);
        let value = separation.count_listed(&self.budget, &mut |_, heaps| {
            let (answer, method) =
                planner.solve(&opening.position_unassumed(heaps.into())?, Wanted::default())?;
            first_method.get_or_insert(method);
            answer
                .grundy
                .map(|Nimber(value)| value)
                .ok_or_else(|| Error::out_of_reach(text!("reach-no-method")))
        })?;
        Ok(Count { value, method: first_method.unwrap_or(Method::Theory), kernel: separation.kernel() })
    }

    fn by_tables(&self, sheet: &Sheet, PartsPlan { separation, is_repeated }: &PartsPlan) -> Attempt<Count> {
        let sum = sheet.as_sum().ok_or(Setback::NotCovered)?;
        let table_of = |part: usize| &sum.tables[sum.parts[if *is_repeated { 0 } else { part }].0];
        let found = |value: IBig, kernel| Ok(Count { value, method: sheet.method, kernel });
        let periods: Option<Vec<_>> = (0..separation.parts()).map(|part| table_of(part).0.period()).collect();
        if let Some(periods) = periods.filter(|_| separation.is_of_intervals())
            && periods.iter().all(|proof| has_frequencies(proof.period(), separation))
        {
            let frequencies = &mut |part: usize, bounds: &_| {
                periodic_frequencies(periods[part].period(), periods[part].values(), bounds)
            };
            return found(separation.count_intervals(&self.budget, frequencies)?, text!("kernel-period"));
        }
        let mut small = Vec::new();
        let value = &mut |part: usize, heaps: &[UBig]| {
            let (filled, job) = table_of(part);
            small.clear();
            small.extend(heaps.iter().map(|heap| i64::try_from(heap).expect("it is in the table")));
            Ok(filled.cell(job.positions.index_of(&small), &small).into())
        };
        found(separation.count_listed(&self.budget, value).map_err(in_a_table)?, separation.kernel())
    }
}
