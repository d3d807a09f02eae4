//! What dense tables offer the planner.

use dashu_int::IBig;

use super::reach::{Ranges, hull};
use super::window::RowWindow;
use super::{DensePlan, DenseTable, RowChoices, Snag};
use crate::budget::{Budget, Meter};
use crate::convention::{self, Fate, Goal, Lead, Merit, Remoteness, Value, is_loopy};
use crate::error::Result;
use crate::game::{Listing, PartList, RuleGame, Ruleset, reaches_few, small_state};
use crate::methods::answer::Method;
use crate::methods::compiled;
use crate::methods::offer::{
    Attempt, Bid, Bidder, Entry, Filled, Filling, Grade, Haste, MeritTable, OpeningRun, PartSolver, Setback,
    Subject, TableJob, Tabulator,
};
use crate::methods::search::Search;
use crate::rules::Form;
use crate::structure::interval::Interval;
use crate::text;

pub const ENTRY: Entry = Entry {
    serves: &[Method::Table],
    covers,
    solver: Some(|subject, budget| Box::new(DenseSolver::new(subject, budget))),
    tabulator: Some(|subject, budget| {
        Box::new(DenseTabulator { boxes: Boxes::new(subject, budget), plan: None })
    }),
    counter: None,
};

/// Where play reaches no more than this, a search is done before a table is planned.
const LITTLE_WORK: usize = 1 << 15;
/// A table that is due this soon runs alone, since a search beside it would hold far more memory than it does.
const SECONDS_ALONE: f64 = 3.0;

/// Plain wins and losses of games that only count down have faster kernels.
fn covers(Subject { form, goal, .. }: &Subject) -> bool {
    let suits = match goal {
        Goal::Outcome => !form.aims.endings.is_empty() || !form.is_classic(),
        Goal::Fate | Goal::Length | Goal::Score => true,
        Goal::Grundy | Goal::TimedScore => false,
    };
    suits && !form.splits() && !convention::of(form).counts_moves()
}

/// What both roles need.
struct Boxes {
    subject: Subject,
    /// Made when first needed.
    game: Option<RuleGame>,
    budget: Budget,
}

impl Boxes {
    fn new(subject: &Subject, budget: &Budget) -> Self {
        Self { subject: subject.clone(), game: None, budget: budget.clone() }
    }

    fn game(&mut self) -> &mut RuleGame {
        self.game.get_or_insert_with(|| RuleGame::new(self.subject.form.clone(), &self.budget))
    }

    fn bid(&self, plan: &DensePlan, has_rival: bool) -> Attempt<Bid> {
        let (cost, Subject { form, goal, .. }) = (plan.cost(), &self.subject);
        self.budget.admit(text!("work-a-table"), cost)?;
        let has_rival_kernel =
            *goal == Goal::Outcome && form.is_classic() && !plan.schedule.lattice.counts_up();
        // Machine code is the better at operators that take a pass over the lanes each.
        let is_compiled = !plan.is_loopy && compiled::ENTRY.is_allowed(&self.subject);
        let uneven = if is_compiled { plan.seconds_of_uneven_operators(form) } else { 0.0 };
        let is_unrivalled = !has_rival && !has_rival_kernel && uneven == 0.0;
        Ok(if cost.seconds <= SECONDS_ALONE && is_unrivalled {
            Bid::Sole
        } else {
            Bid::Sure(cost.seconds + uneven)
        })
    }

    /// `None` if the state has a move.
    fn value_at_end(&mut self, state: &[i64]) -> Result<Option<Value>> {
        if self.game().has_move(&state.into())? {
            return Ok(None);
        }
        let lead = self.game().finish(state)?.lead();
        Ok(Some(match self.subject.goal {
            Goal::Length => Remoteness::at_end(lead).into(),
            Goal::Score => Lead::at_end(lead).into(),
            _ => Fate::at_end(lead).into(),
        }))
    }
}

/// A table covers states that play may never reach, so whatever goes wrong in it is for a search to judge.
impl From<Snag> for Setback {
    fn from(snag: Snag) -> Self {
        if let Snag::Stopped(error) = snag { error.into() } else { Self::NotCovered }
    }
}

fn exactly(state: &[i64]) -> Ranges {
    state.iter().copied().map(Interval::exactly).collect()
}

/// The positions that a table is for.
struct DenseCoverage {
    window: Option<RowWindow>,
    starts: Ranges,
}

impl DenseCoverage {
    fn of(form: &Form, state: &[i64]) -> Self {
        if !form.edits_rows() {
            return Self { window: None, starts: exactly(state) };
        }
        let (memory, heaps) = (&state[..form.memory.len()], form.heaps_of(state));
        Self {
            starts: exactly(&[memory, &[0, heaps.len() as i64]].concat()),
            window: Some(RowWindow::new(heaps)),
        }
    }

    /// A range that is outgrown gets somewhat more than it needs, so that a batch remakes its table only a few times.
    /// `None` for a state of another shape, or from another row.
    fn grown_for(self, form: &Form, state: &[i64]) -> Option<Self> {
        if let Some(window) = &self.window {
            let is_within = window.states_of(state, form.memory.len()).next().is_some();
            return is_within.then(|| Self::of(form, state));
        }
        let grown = |(&had, needed): (&Interval, Interval)| {
            let spare = (had.high - had.low) / 4;
            let low =
                if needed.low < had.low { needed.low - spare.min(needed.low.max(0) / 2) } else { had.low };
            Interval::new(low, if needed.high > had.high { needed.high + spare } else { had.high })
        };
        let starts = self.starts.iter().zip(exactly(state)).map(grown).collect();
        (self.starts.len() == state.len()).then_some(Self { window: None, starts })
    }
}

struct DenseSolver {
    boxes: Boxes,
    planned: Option<(DensePlan, DenseCoverage)>,
    solved: Option<(DenseTable, DenseCoverage)>,
    /// For the options of a state that is held, if no table can be had for them.
    search: Option<Search>,
}

impl DenseSolver {
    fn new(subject: &Subject, budget: &Budget) -> Self {
        Self { boxes: Boxes::new(subject, budget), planned: None, solved: None, search: None }
    }

    fn plan_for(&self, coverage: DenseCoverage, rows: RowChoices) -> Option<(DensePlan, DenseCoverage)> {
        let (Subject { form, goal, .. }, starts) = (&self.boxes.subject, coverage.starts.clone());
        let plan = match &coverage.window {
            Some(window) => DensePlan::new(&window.form(form)?, 2, starts, *goal, rows),
            None => DensePlan::new(form, form.heaps_in(&vec![0; starts.len()]), starts, *goal, rows),
        };
        Some((plan?, coverage))
    }

    /// The first table keeps little. If it does not do, more questions are likely, and the next is to serve them all.
    fn plan(&mut self, state: &[i64]) -> Attempt<&DensePlan> {
        let (form, budget) = (self.boxes.subject.form.clone(), &self.boxes.budget);
        let own = DenseCoverage::of(&form, state);
        let earlier = self.solved.take().and_then(|(_, coverage)| coverage.grown_for(&form, state));
        let is_cheap = |plan: &DensePlan| budget.admits(plan.cost()) && plan.cost().seconds <= SECONDS_ALONE;
        self.planned = earlier
            .and_then(|roomy| self.plan_for(roomy, RowChoices::KEEPING_ALL))
            .filter(|(plan, _)| is_cheap(plan));
        if self.planned.is_none() {
            let (mut plan, coverage) =
                self.plan_for(own, RowChoices::KEEPING_FEW).ok_or(Setback::NotCovered)?;
            if plan.keep_only(state, self.boxes.game(), coverage.window.as_ref()).is_err() {
                self.boxes.budget.check()?;
                return Err(Setback::NotCovered);
            }
            self.planned = Some((plan, coverage));
        }
        self.planned.as_ref().map(|(plan, _)| plan).ok_or(Setback::NotCovered)
    }

    fn held(&self, state: &[i64]) -> Option<Value> {
        let (table, DenseCoverage { window, starts }) = self.solved.as_ref()?;
        let memories = self.boxes.subject.form.memory.len();
        match window {
            // The cells of an empty window may mean nothing.
            Some(_) if state.len() == memories => None,
            Some(window) => window.states_of(state, memories).find_map(|state| table.value(&state)),
            None => table.value(Some(state).filter(|state| state.len() == starts.len())?),
        }
    }

    fn fill(&mut self) -> Attempt<()> {
        let (plan, _) = self.planned.as_ref().ok_or(Setback::NotCovered)?;
        let table = plan.fill(&self.boxes.budget)?;
        self.solved = self.planned.take().map(|(_, coverage)| (table, coverage));
        Ok(())
    }

    fn value_of(&mut self, state: &[i64]) -> Attempt<Value> {
        if let Some(value) = self.held(state) {
            return Ok(value);
        }
        if let Some(value) = self.boxes.value_at_end(state)? {
            return Ok(value);
        }
        let is_empty = self.boxes.subject.form.heaps_in(state) == 0;
        if self.search.is_none() && !is_empty {
            match self.plan(state).map(drop).and_then(|()| self.fill()) {
                Ok(()) if let Some(value) = self.held(state) => return Ok(value),
                Ok(()) | Err(Setback::NotCovered) => {}
                Err(setback) => return Err(setback),
            }
        }
        let Boxes { subject: Subject { form, goal, .. }, budget, .. } = &self.boxes;
        if is_loopy(form) {
            return Err(Setback::NotCovered);
        }
        Ok(self.search.get_or_insert_with(|| Search::new(form.clone(), *goal, budget)).value(state)?)
    }
}

impl Bidder<PartList> for DenseSolver {
    fn bid(&mut self, parts: &PartList) -> Attempt<Bid> {
        let (state, Boxes { subject, budget, .. }) = (&mut Vec::new(), &self.boxes);
        let state = small_state(parts.get(0), state).map_err(|_| Setback::NotCovered)?;
        if subject.forced.is_none() && reaches_few(&subject.form, state, LITTLE_WORK, budget)? {
            return Err(Setback::NotCovered);
        }
        self.plan(state)?;
        self.boxes.bid(&self.planned.as_ref().ok_or(Setback::NotCovered)?.0, false)
    }

    fn forget(&mut self) {
        (self.solved, self.search) = (None, None);
    }
}

impl PartSolver for DenseSolver {
    fn knows(&mut self, parts: &PartList) -> bool {
        parts
            .iter()
            .all(|part| small_state(part, &mut Vec::new()).is_ok_and(|state| self.held(state).is_some()))
    }

    fn work(&mut self, _: &PartList, _: Haste) -> Attempt<()> {
        if self.solved.is_some() { Ok(()) } else { self.fill() }
    }

    fn value(&mut self, part: &[IBig]) -> Attempt<Value> {
        self.value_of(small_state(part, &mut Vec::new())?)
    }

    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let mut game = RuleGame::new(self.boxes.subject.form.clone(), &self.boxes.budget);
        game.list_moves_to(small_state(part, &mut Vec::new())?, target, listing, |option| {
            self.value_of(option)
        })
    }

    fn method(&self, _: &PartList) -> Method {
        Method::Table
    }
}

struct DenseTabulator {
    boxes: Boxes,
    plan: Option<DensePlan>,
}

/// A table that holds every opening of a job, all with one memory.
struct OpeningCells {
    table: DenseTable,
    /// The cell of the opening with no sticks, were there one, and the cells that a stick adds for each heap.
    origin: i64,
    strides: Vec<i64>,
}

impl OpeningCells {
    fn cell(&self, heaps: &[i64]) -> i64 {
        heaps.iter().zip(&self.strides).fold(self.origin, |cell, (size, stride)| cell + size * stride)
    }
}

impl MeritTable for OpeningCells {
    fn grade(&self, _: usize, heaps: &[i64]) -> Option<Grade> {
        self.table.cells.value(self.cell(heaps) as usize).map(Grade::of)
    }

    fn read_grades(&self, run: &OpeningRun, grades: &mut Vec<Option<Grade>>) {
        let stride = self.strides.last().copied().unwrap_or(0);
        self.table.cells.read_grades(self.cell(&run.first), stride, run.length, grades);
    }
}

impl DenseTabulator {
    /// The states of the least opening and the greatest, or of a box around them all.
    fn corners(&self, job: &TableJob) -> Result<[Vec<i64>; 2]> {
        let (mut opener, positions) = (job.opener(&self.boxes.budget), job.positions);
        let mut corner = |size| opener.state(&vec![size; positions.heaps]).map(<[i64]>::to_vec);
        let [mut least, mut most] = [corner(positions.min)?, corner(positions.max)?];
        if job.start.is_none() {
            let mut meter = Meter::new(&self.boxes.budget);
            positions.each(|heaps| {
                for (slot, &value) in opener.state(heaps)?.iter().enumerate() {
                    (least[slot], most[slot]) = (least[slot].min(value), most[slot].max(value));
                }
                meter.tick(1).map(drop)
            })?;
        }
        Ok([least, most])
    }

    fn in_place(&self, job: &TableJob, table: &DenseTable) -> Option<(i64, Vec<i64>)> {
        let is_direct = job.start.is_some() && self.boxes.subject.goal != Goal::Outcome;
        let [least, most] = is_direct.then(|| self.corners(job).ok())??;
        let (first, _) = table.lattice.cell(&least).zip(table.lattice.cell(&most))?;
        let slots = (self.boxes.subject.form.memory.len()..).take(job.positions.heaps);
        let strides = Vec::from_iter(slots.map(|slot| table.lattice.stride(slot)));
        Some((first as i64 - job.positions.min * strides.iter().sum::<i64>(), strides))
    }
}

impl Bidder<TableJob> for DenseTabulator {
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        const MOST_LISTED: f64 = 1e8;
        let Subject { form, goal, .. } = &self.boxes.subject;
        if form.edits_rows() || job.start.is_none() && job.positions.count() > MOST_LISTED {
            return Err(Setback::NotCovered);
        }
        let Ok([least, most]) = self.corners(job) else {
            self.boxes.budget.check()?;
            return Err(Setback::NotCovered);
        };
        let starts = hull(&exactly(&least), &exactly(&most));
        let plan = DensePlan::new(form, job.positions.heaps, starts, *goal, RowChoices::KEEPING_ALL);
        // Search visits only the sorted ones of many heaps, and they are far fewer.
        let favours_search = job.positions.sorted && job.positions.heaps > 3;
        self.boxes.bid(self.plan.insert(plan.ok_or(Setback::NotCovered)?), favours_search)
    }
}

impl Tabulator for DenseTabulator {
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let (budget, plan) = (self.boxes.budget.clone(), self.plan.as_ref().ok_or(Setback::NotCovered)?);
        let kernel = if plan.is_loopy { text!("kernel-backward") } else { text!("kernel-merits") };
        let table = plan.fill(&budget)?;
        let cells = match self.in_place(job, &table) {
            Some((origin, strides)) => Filled::Merits(Box::new(OpeningCells { table, origin, strides })),
            None => {
                let (mut opener, goal) = (job.opener(&budget), self.boxes.subject.goal);
                let mut value = |heaps: &[i64]| match opener.state(heaps)? {
                    state if let Some(value) = table.value(state) => Ok(value),
                    state => self.boxes.value_at_end(state)?.ok_or(Setback::NotCovered),
                };
                match goal {
                    Goal::Outcome => job.list(&budget, |heaps| Ok(value(heaps)?.fate().is_win().into()))?,
                    _ => job.list_grades(&budget, |heaps| Ok(Some(Grade::of(value(heaps)?))))?,
                }
            }
        };
        Ok(Filling { cells, method: Method::Table, kernel })
    }
}
