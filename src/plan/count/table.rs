//! Counts the openings of any game by reading its table.

use dashu_int::{IBig, UBig};

use super::parts::PartsPlan;
use super::{in_a_table, order_for};
use crate::budget::{Budget, Cost};
use crate::convention::{self, Fate, Goal, is_loopy};
use crate::count::CountJob;
use crate::error::{Error, Result};
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Bidder, Count, Counter, Setback};
use crate::plan::{Order, Sheet, SheetMaker};
use crate::structure::parts::Parts;
use crate::text;

const SECONDS_AN_OPENING: f64 = 4e-8;
/// In looking for losses, which are read a run at a time.
const SECONDS_A_CELL: f64 = 1e-8;

pub struct TableCounter {
    pub forced: Option<Method>,
    pub budget: Budget,
}

/// True if the table's own count of its losses gives the answer.
fn is_plain(job: &CountJob) -> bool {
    let has_no_draws = Goal::of(&job.rule.form, false) == Goal::Outcome;
    let asks_no_more = job.choices.is_cube() && job.tests.is_empty() && job.summed.is_none();
    asks_no_more && (has_no_draws || needs_only_losses(job))
}

/// Where play may cycle, every opening must be seen to be decided.
fn needs_only_losses(job: &CountJob) -> bool {
    !job.outcome.is_win() && !is_loopy(&job.rule.form)
}

impl TableCounter {
    fn order(&self, job: &CountJob) -> Attempt<Order<'static>> {
        let mut order = order_for(job, job.heap_count().ok_or(Setback::NotCovered)?, self.forced)?;
        order.only_counts = is_plain(job);
        // Single openings can be looked up only in a table that is not sorted.
        let is_read_in_order = is_plain(job) || needs_only_losses(job) && job.choices.is_cube();
        order.positions.sorted = job.choices.sorted && is_read_in_order;
        Ok(order)
    }

    /// The least that reading the table can cost. Only a finished one says whether it lists its losses.
    fn reading_cost(job: &CountJob, order: Order) -> Cost {
        let (form, positions) = (&job.rule.form, order.positions);
        let each = job.choices.estimate(positions.heaps) * SECONDS_AN_OPENING;
        let is_sum = convention::of(form).has_nimbers()
            && Parts::of(form).is_some_and(|parts| parts.count(positions.heaps) > 1);
        let seconds = match is_plain(job) || needs_only_losses(job) {
            true if is_sum => {
                each.min(positions.count() / (positions.max - positions.min + 1) as f64 * SECONDS_AN_OPENING)
            }
            true => 0.0,
            false => each,
        };
        Cost { seconds, bytes: 0.0 }
    }

    fn read(&self, job: &CountJob, sheet: &Sheet, order: Order) -> Result<IBig> {
        if order.only_counts {
            let losses = sheet.count_losses(&self.budget)?;
            let all = || job.choices.size_of_cube(order.positions.heaps);
            return Ok(if job.outcome.is_win() { all() - losses } else { losses });
        }
        let each = job.choices.estimate(order.positions.heaps) * SECONDS_AN_OPENING;
        let losses = sheet.visits_for_losses() * SECONDS_A_CELL;
        let reads_losses = order.positions.sorted || needs_only_losses(job) && losses < each;
        let seconds = if reads_losses { losses } else { each };
        self.budget.admit(text!("work-the-count"), Cost { seconds, bytes: 0.0 })?;
        if reads_losses { self.read_losses(job, sheet) } else { self.read_each(job, sheet, order) }
    }

    fn read_losses(&self, job: &CountJob, sheet: &Sheet) -> Result<IBig> {
        let (mut weigher, mut heaps, mut total) = (job.weigher(&self.budget), Vec::new(), IBig::ZERO);
        sheet.each_loss::<Error>(&self.budget, |small| {
            heaps.clear();
            heaps.extend(small.iter().map(|heap| UBig::from(heap.unsigned_abs())));
            if job.choices.contains(&heaps) && weigher.includes(&heaps)? {
                total += weigher.weight(&heaps)?;
            }
            Ok(())
        })?;
        Ok(total)
    }

    fn read_each(&self, job: &CountJob, sheet: &Sheet, Order { positions, .. }: Order) -> Result<IBig> {
        let (mut weigher, mut total, mut undecided) = (job.weigher(&self.budget), IBig::ZERO, 0u64);
        let (mut small, mut scratch) = (Vec::new(), Vec::new());
        // A table too large to number is held in some other way, and needs no index.
        let is_numbered = positions.count() < (1u64 << 62) as f64;
        job.choices.each(positions.heaps, &self.budget, &mut |heaps| {
            if !weigher.includes(heaps)? {
                return Ok(());
            }
            small.clear();
            small.extend(heaps.iter().map(|heap| i64::try_from(heap).expect("it is in the table")));
            let index = if is_numbered { positions.index_of(&small) } else { 0 };
            match sheet.grade(index, &small, &mut scratch) {
                Some(grade) if grade.fate == Fate::from(job.outcome) => total += weigher.weight(heaps)?,
                Some(_) => {}
                None => undecided += 1,
            }
            Ok(())
        })?;
        if undecided == 0 {
            Ok(total)
        } else {
            Err(Error::out_of_reach(text!("tabulate-undecided", n = undecided)))
        }
    }
}

impl Bidder<CountJob> for TableCounter {
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        // The parts' own route needs the same tables, and reads less of them.
        if job.choices.total.is_none() && PartsPlan::of(job, self.forced, &self.budget).is_some() {
            return Err(Setback::NotCovered);
        }
        let order = self.order(job)?;
        let (table, reading) =
            (Sheet::forecast(&job.rule, order, &self.budget)?, Self::reading_cost(job, order));
        self.budget.admit(text!("work-the-count"), reading)?;
        Ok(table.then(Bid::Sure(reading.seconds)))
    }
}

impl Counter for TableCounter {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let order = self.order(job)?;
        let sheet =
            SheetMaker::new(order, &self.budget).only_by_tables().sheet(&job.rule).map_err(in_a_table)?;
        let value = self.read(job, &sheet, order)?;
        Ok(Count { value, method: sheet.method, kernel: sheet.kernel })
    }
}
