//! What compiled tables offer the planner.

use dashu_int::IBig;

use super::tallier::MOST_WINS_NEEDED;
use super::{SweepPlan, SweptTable};
use crate::budget::{Budget, Meter};
use crate::convention::{self, Goal, Value, is_loopy};
use crate::error::Result;
use crate::game::{Listing, PartList, RuleGame, reaches_few, small_state};
use crate::methods::answer::Method;
use crate::methods::offer::{
    Attempt, Bid, Bidder, Entry, Filled, Filling, Grade, Haste, PartSolver, Setback, Subject, TableJob,
    Tabulator,
};
use crate::methods::search::Search;
use crate::structure::interval::Interval;
use crate::text;

pub const ENTRY: Entry = match nimlab_native::IS_SUPPORTED {
    true => Entry {
        serves: &[Method::Table],
        covers,
        solver: Some(|subject, budget| Box::new(Sweeper::new(subject, budget))),
        tabulator: Some(|subject, budget| Box::new(Sweeper::new(subject, budget))),
        counter: None,
    },
    false => Entry { serves: &[], covers: |_| false, solver: None, tabulator: None, counter: None },
};

/// Where play reaches no more than this, a search is done before a rule is compiled.
const LITTLE_WORK: usize = 1 << 15;
/// A table that is due this soon is not worth a race.
const SECONDS_UNRIVALLED: f64 = 0.5;
const VAST: usize = 1 << 26;

fn covers(Subject { form, goal, .. }: &Subject) -> bool {
    let convention = convention::of(form);
    let suits = match goal {
        Goal::Outcome => convention.quota().is_some_and(|quota| quota.wins_needed <= MOST_WINS_NEEDED),
        Goal::Grundy => true,
        Goal::Fate | Goal::Length | Goal::Score => !convention.counts_moves() && !form.splits(),
        Goal::TimedScore => false,
    };
    // A search takes the rows of a sum apart, which no box can match.
    let has_fixed_heaps = !form.edits_rows() && !form.has_rows();
    suits && !is_loopy(form) && has_fixed_heaps && form.splits() == form.splits_into_parts()
}

struct Sweeper {
    subject: Subject,
    plan: Option<SweepPlan>,
    table: Option<SweptTable>,
    /// The least and the greatest state that have been asked about.
    corners: Option<[Vec<i64>; 2]>,
    /// For the odd option that the table has no value for.
    search: Option<Search>,
    game: Option<RuleGame>,
    state: Vec<i64>,
    budget: Budget,
}

impl Sweeper {
    fn new(subject: &Subject, budget: &Budget) -> Self {
        let (plan, table, corners, search, game, state) = Default::default();
        Self { subject: subject.clone(), plan, table, corners, search, game, state, budget: budget.clone() }
    }

    fn plan_between(&self, [least, most]: &[Vec<i64>; 2]) -> Result<Option<SweepPlan>> {
        let Subject { form, goal, .. } = &self.subject;
        // Only Grundy values say who wins after a split.
        let goal = if form.splits() { Goal::Grundy } else { *goal };
        if most.is_empty() { Ok(None) } else { SweepPlan::new(form, goal, [least, most], &self.budget) }
    }

    /// Where the table cannot be had, other methods have the better reasons to give.
    fn bid_with(&mut self, plan: Option<SweepPlan>) -> Attempt<Bid> {
        self.plan = plan.filter(|plan| self.budget.admits(plan.cost()));
        Ok(Bid::Sure(self.plan.as_ref().ok_or(Setback::NotCovered)?.cost().seconds))
    }

    fn value_of(&mut self, state: &[i64]) -> Attempt<Value> {
        let Subject { form, goal, .. } = &self.subject;
        let value = match self.table.as_ref().and_then(|table| table.value(state)) {
            Some(value) => value,
            None => self
                .search
                .get_or_insert_with(|| Search::new(form.clone(), *goal, &self.budget))
                .value(state)?,
        };
        Ok(if *goal == Goal::Outcome { value.fate().into() } else { value })
    }
}

fn include(corners: &mut Option<[Vec<i64>; 2]>, state: &[i64]) {
    let [least, most] = corners.get_or_insert_with(|| [state.into(), state.into()]);
    for (slot, &value) in state.iter().enumerate() {
        (least[slot], most[slot]) = (least[slot].min(value), most[slot].max(value));
    }
}

fn has_values(table: &SweptTable, parts: &PartList, state: &mut Vec<i64>) -> bool {
    parts.iter().all(|part| small_state(part, state).is_ok_and(|state| table.value(state).is_some()))
}

impl Bidder<PartList> for Sweeper {
    fn bid(&mut self, parts: &PartList) -> Attempt<Bid> {
        let mut own = None;
        for part in parts.iter() {
            include(&mut own, small_state(part, &mut self.state).map_err(|_| Setback::NotCovered)?);
        }
        let own = own.ok_or(Setback::NotCovered)?;
        let had_table = self.table.take().is_some();
        let earlier =
            self.corners.replace(own.clone()).filter(|[_, most]| had_table && most.len() == own[1].len());
        // In a batch, a table that is outgrown is made somewhat larger than needed, so that it is remade only a few times.
        if let Some([_, had]) = &earlier {
            let spare = |(&needed, &had): (&i64, &i64)| {
                if needed > had {
                    needed.saturating_add(needed.abs() / (own[1].len() as i64 + 1))
                } else {
                    had
                }
            };
            let (roomy, mut corners) = (Vec::from_iter(own[1].iter().zip(had).map(spare)), earlier.clone());
            [&own[0], &roomy].into_iter().for_each(|state| include(&mut corners, state));
            let plan = corners.as_ref().map(|corners| self.plan_between(corners)).transpose()?.flatten();
            if let Ok(bid) = self.bid_with(plan) {
                self.corners = corners;
                return Ok(bid);
            }
        }
        if self.subject.forced.is_none()
            && reaches_few(&self.subject.form, &own[1], LITTLE_WORK, &self.budget)?
        {
            return Err(Setback::NotCovered);
        }
        let bid = self.bid_with(self.plan_between(&own)?)?;
        // A search may well win where it can skip moves, or where play may reach little of a vast box.
        let may_be_outrun =
            self.plan.as_ref().is_some_and(|plan| plan.goal == Goal::Outcome || plan.lattice.cells() > VAST);
        Ok(match bid {
            Bid::Sure(seconds) if may_be_outrun && seconds > SECONDS_UNRIVALLED => Bid::Rough(seconds),
            bid => bid,
        })
    }

    fn forget(&mut self) {
        (self.table, self.search) = (None, None);
    }
}

impl PartSolver for Sweeper {
    fn knows(&mut self, parts: &PartList) -> bool {
        self.table.as_ref().is_some_and(|table| has_values(table, parts, &mut self.state))
    }

    fn work(&mut self, parts: &PartList, _: Haste) -> Attempt<()> {
        if !self.knows(parts) {
            let (plan, state) = (self.plan.as_ref().ok_or(Setback::NotCovered)?, &mut self.state);
            let read = |table| Ok(if has_values(&table, parts, state) { Ok(table) } else { Err(table) });
            self.table = Some(plan.fill(&self.budget, read)?.ok_or(Setback::NotCovered)?);
        }
        Ok(())
    }

    fn value(&mut self, part: &[IBig]) -> Attempt<Value> {
        let mut state = std::mem::take(&mut self.state);
        let value = self.value_of(small_state(part, &mut state)?);
        self.state = state;
        value
    }

    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let mut game =
            self.game.take().unwrap_or_else(|| RuleGame::new(self.subject.form.clone(), &self.budget));
        let listed = game.list_moves_to(small_state(part, &mut Vec::new())?, target, listing, |option| {
            self.value_of(option)
        });
        self.game = Some(game);
        listed
    }

    fn method(&self, _: &PartList) -> Method {
        Method::Table
    }
}

impl Bidder<TableJob> for Sweeper {
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        let (mut opener, positions, mut corners) = (job.opener(&self.budget), job.positions, None);
        for size in [positions.min, positions.max] {
            // An opening that has no state is for another method to report, or to leave out.
            if let Ok(state) = opener.state(&vec![size; positions.heaps]) {
                include(&mut corners, state);
            }
        }
        self.bid_with(self.plan_between(&corners.ok_or(Setback::NotCovered)?)?)
    }
}

impl Tabulator for Sweeper {
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let budget = self.budget.clone();
        let kept =
            self.table.take().map(|table| read_openings(table, job, &budget, &mut self.table)).transpose()?;
        let cells = match kept {
            Some(Ok(cells)) => cells,
            _ => {
                let plan = self.plan.as_ref().and_then(|plan| holding_openings(plan, job, &budget));
                let plan = budget.check().map(|()| plan)?.ok_or(Setback::NotCovered)?;
                drop(kept);
                let read = |table| read_openings(table, job, &budget, &mut self.table);
                plan.fill(&budget, read)?.ok_or(Setback::NotCovered)?
            }
        };
        Ok(Filling { cells, method: Method::Table, kernel: text!("kernel-compiled") })
    }
}

/// A memory that starts from the heaps may be furthest out anywhere.
fn holding_openings(plan: &SweepPlan, job: &TableJob, budget: &Budget) -> Option<SweepPlan> {
    if job.start.is_some() {
        return Some(plan.clone());
    }
    let (mut opener, mut meter, mut corners) = (job.opener(budget), Meter::new(budget), None);
    let visited = job.positions.each(|heaps| {
        opener.state(heaps).into_iter().for_each(|state| include(&mut corners, state));
        meter.tick(1).map(drop)
    });
    let [least, most] = visited.ok().and(corners)?;
    let between = |(least, most): (i64, i64)| Interval::new(least.into(), most.into());
    plan.holding(&Vec::from_iter(least.into_iter().zip(most).map(between)))
        .filter(|plan| budget.admits(plan.cost()))
}

/// The cells of the job, or the table back if an opening has no value in it. A table that is left whole goes to `kept`.
fn read_openings(
    table: SweptTable,
    job: &TableJob,
    budget: &Budget,
    kept: &mut Option<SweptTable>,
) -> Result<Result<Filled, SweptTable>> {
    let (positions, has_merits) =
        (job.positions, !matches!(table.codes.coding.goal, Goal::Outcome | Goal::Grundy));
    let mut opener = job.opener(budget);
    let mut cell = |heaps: &[i64]| {
        opener.state(heaps).ok().and_then(|state| table.cell(state)).ok_or(Setback::NotCovered)
    };
    let mut axes =
        table.lattice.axes().iter().filter(|axis| axis.extent > 1).map(|axis| (axis.slot, axis.step));
    let first_heap = job.start.as_ref().map(|_| {
        job.within.as_ref().map_or(job.rule.form.memory.len(), |(_, slots)| slots.len() - positions.heaps)
    });
    let is_the_job = !has_merits
        && !positions.sorted
        && table.wanted_ranges.is_none()
        && table.lattice.cells() as f64 == positions.count()
        && first_heap
            .is_some_and(|first| axes.by_ref().eq((first..).take(positions.heaps).map(|slot| (slot, 1))))
        && cell(&vec![positions.min; positions.heaps]).is_ok_and(|cell| cell == 0)
        && cell(&positions.corner()).is_ok();
    let listed = match has_merits {
        _ if is_the_job => {
            return Ok(Ok(Filled::Listed(table.codes.into_values().expect("it has no merits"))));
        }
        true => job.list_grades(budget, |heaps| {
            Ok(Some(Grade::of(table.codes.value(cell(heaps)?).ok_or(Setback::NotCovered)?)))
        }),
        false => job.list(budget, |heaps| table.codes.plain(cell(heaps)?).ok_or(Setback::NotCovered)),
    };
    match listed {
        Ok(cells) => {
            *kept = Some(table);
            Ok(Ok(cells))
        }
        Err(Setback::TooLarge(error) | Setback::Stopped(error)) => Err(error),
        Err(_) => Ok(Err(table)),
    }
}
