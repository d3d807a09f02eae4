//! The number of openings with one outcome, or a sum over them.
//!
//! The methods that count by themselves race three routes that any method can serve: the values of the parts of a
//! sum, a table of the whole game, and each position in turn.

mod parts;
mod positions;
mod table;

use dashu_int::{IBig, UBig};

use self::parts::PartsCounter;
use self::positions::PositionCounter;
use self::table::TableCounter;
use super::Order;
use super::contest::into_error;
use super::field::Field;
use super::terms::Errand;
use crate::budget::Budget;
use crate::convention::Goal;
use crate::count::CountJob;
use crate::error::{Error, ErrorKind, Result};
use crate::game::Positions;
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Count, Setback, Subject};
use crate::{limits, text};

/// For a [simplified](CountJob::simplified) job. `forced` is the one method that the user allows.
pub fn count(job: &CountJob, forced: Option<Method>, budget: &Budget) -> Result<Count> {
    let (first, last) = job.heaps.clone().into_inner();
    let count = match race(job, forced, budget) {
        Err(setback) if !setback.is_decisive() && first < last && last <= limits::TABLE_HEAPS as u64 => {
            for_each_heap_count(job, forced, budget)
        }
        Err(Setback::NotCovered) if last > limits::TABLE_HEAPS as u64 => {
            return Err(Error::out_of_reach(text!("count-many-heaps-coupled", limit = limits::TABLE_HEAPS)));
        }
        count => count,
    };
    let Count { value, method, kernel } = count.map_err(|setback| into_error(setback, forced))?;
    Ok(Count { value: job.modulus.reduce(value), method, kernel })
}

/// The most heaps come first, since they are the likeliest to be out of reach.
fn for_each_heap_count(job: &CountJob, forced: Option<Method>, budget: &Budget) -> Attempt<Count> {
    let on = |heaps| race(&CountJob { heaps: heaps..=heaps, ..job.clone() }.simplified(), forced, budget);
    let mut count = on(*job.heaps.end())?;
    for heaps in (*job.heaps.start()..*job.heaps.end()).step_by(job.width()) {
        count.value += on(heaps)?.value;
    }
    Ok(count)
}

fn race(job: &CountJob, forced: Option<Method>, budget: &Budget) -> Attempt<Count> {
    budget.check()?;
    if job.is_empty() {
        return Ok(Count { value: IBig::ZERO, method: Method::Theory, kernel: text!("kernel-no-openings") });
    }
    let form = job.rule.form.clone();
    let subject = Subject { goal: Goal::of(&form, false), form, forced, keeper: None };
    let mut field = Field::of(&subject, |entry| entry.counter, Errand::Table, budget);
    field.enter(|budget| Box::new(PartsCounter { forced, budget: budget.clone() }));
    field.enter(|budget| Box::new(TableCounter { forced, budget: budget.clone() }));
    field.enter(|budget| Box::new(PositionCounter { forced, budget: budget.clone() }));
    let contest = field.open(job)?;
    field.decide(contest, job, &mut || Ok(None), |counter, _| counter.count(job))
}

/// The table that holds every opening of the job, on so many heaps.
fn order_for(job: &CountJob, heaps: usize, method: Option<Method>) -> Result<Order<'static>> {
    let small = |size: &UBig| i64::try_from(size).ok().filter(|&size| size < i64::MAX);
    let hull = job.choices.hull();
    let (min, max) = (small(&hull.least).zip(small(&hull.most)))
        .ok_or_else(|| Error::out_of_reach(text!("reach-no-table-so-large")))?;
    Ok(Order {
        positions: Positions { heaps, min, max, sorted: false },
        goal: Goal::Outcome,
        only_counts: false,
        method,
        keeper: None,
        huge_max: None,
        uses_theory: true,
    })
}

/// A table holds more than the job's openings. If the rule fails in it, solving just those decides whether that
/// matters, and the failure is reported only if they are too many.
fn in_a_table(error: Error) -> Setback {
    if error.kind() == ErrorKind::RuleFailed { Setback::TooLarge(error) } else { error.into() }
}
