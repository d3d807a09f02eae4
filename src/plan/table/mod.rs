//! All the openings of a rule up to a size, or the number of them that lose.

mod jobs;
mod sheet;
mod sum;
mod varied;

use std::sync::Arc;

use dashu_int::UBig;

use self::jobs::Jobs;
pub use self::sheet::Sheet;
use self::sheet::SheetLayout;
pub use self::varied::combinations;
use super::contest::into_error;
use super::field::Field;
use super::terms::Errand;
use crate::Text;
use crate::budget::{Budget, Cost};
use crate::convention::Goal;
use crate::count::{CountJob, HeapChoices, SizeBounds};
use crate::error::{ErrorKind, Result};
use crate::game::Positions;
use crate::methods::METHODS;
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Bidder, Count, Counter, Filled, Setback, Subject};
use crate::rules::{Opening, Rule};
use crate::support::values::Keeper;

/// Which table is wanted.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub positions: Positions,
    /// `Outcome` stands for the least goal that says who wins.
    pub goal: Goal,
    /// Only the number of losses is wanted.
    pub only_counts: bool,
    pub method: Option<Method>,
    pub keeper: Option<&'a Arc<dyn Keeper>>,
    /// The true maximum, where that is more than `positions` can say. Only a proof reaches it.
    pub huge_max: Option<&'a UBig>,
    /// Discovery works from the moves alone, and so without the closed forms.
    pub uses_theory: bool,
}

/// Makes the sheets of rules that differ only in their starting memory, and shares work between them.
pub struct SheetMaker<'a> {
    order: Order<'a>,
    /// Made for the first rule.
    routes: Option<Field<Route>>,
    budget: &'a Budget,
}

/// One order, for one rule.
pub struct SheetTask<'a> {
    order: Order<'a>,
    count: CountJob,
}

enum Route {
    Tables(Box<Jobs>),
    /// It needs no table, so it serves only where the losses are counted.
    Counter(Box<dyn Counter>),
}

impl Sheet {
    pub fn new(rule: &Rule, order: Order, budget: &Budget) -> Result<Sheet> {
        SheetMaker::new(order, budget).sheet(rule)
    }

    /// What its tables are expected to take.
    pub(super) fn forecast(rule: &Rule, order: Order, budget: &Budget) -> Attempt<Bid> {
        Jobs::new(budget).bid(&SheetTask::new(rule, order))
    }

    /// True if a table is expected to be within the limits.
    pub fn fits(rule: &Rule, order: Order, budget: &Budget) -> bool {
        let seconds = Self::forecast(rule, order, budget).ok().and_then(Bid::seconds);
        seconds.is_some_and(|seconds| budget.admits(Cost { seconds, bytes: 0.0 }))
    }
}

impl<'a> SheetMaker<'a> {
    pub fn new(order: Order<'a>, budget: &'a Budget) -> Self {
        Self { order, routes: None, budget }
    }

    /// For a caller that races the counters itself.
    pub(super) fn only_by_tables(self) -> Self {
        Self { routes: Some(table_route(self.budget)), ..self }
    }

    pub fn sheet(&mut self, rule: &Rule) -> Result<Sheet> {
        Opening::new(rule, self.budget).check_heap_count(self.order.positions.heaps)?;
        let task = SheetTask::new(rule, self.order);
        let error = match self.follow_routes(&task) {
            Err(error) if task.is_partial() => error,
            sheet => return sheet,
        };
        let by = |method| {
            Sheet::new(rule, Order { method: Some(method), keeper: None, ..self.order }, self.budget)
        };
        match (error.kind(), self.order.method) {
            // The failure may lie at an opening that is left out. Search meets only what play reaches from the rest.
            (ErrorKind::RuleFailed, None) => by(Method::Search),
            (ErrorKind::RuleFailed, forced) if forced != Some(Method::Search) => {
                by(Method::Search).and(Err(into_error(Setback::NotCovered, forced)))
            }
            // The parts of a sum are tabulated from 0, which a closed form of the whole has no need of.
            (_, None) if error.is_too_large() && self.order.positions.min > 0 => {
                by(Method::Theory).map_err(|second| if second.is_too_large() { error } else { second })
            }
            _ => Err(error),
        }
    }

    fn follow_routes(&mut self, task: &SheetTask) -> Result<Sheet> {
        let routes = self.routes.get_or_insert_with(|| routes(task, self.budget));
        let contest = routes.open(task);
        contest
            .and_then(|contest| routes.decide(contest, task, &mut || Ok(None), |route, _| route.follow(task)))
            .map_err(|setback| into_error(setback, self.order.method))
    }
}

impl<'a> SheetTask<'a> {
    fn new(rule: &Rule, order: Order<'a>) -> Self {
        let Positions { heaps, min, max, sorted } = order.positions;
        let max = order.huge_max.cloned().unwrap_or(max.unsigned_abs().into());
        let goal = if order.goal == Goal::Outcome { Goal::of(&rule.form, false) } else { order.goal };
        let bounds = vec![SizeBounds { least: min.unsigned_abs().into(), most: max }];
        let choices = HeapChoices { bounds, sizes: None, sorted, total: None };
        let count = CountJob::new(Arc::new(rule.clone()), heaps as u64..=heaps as u64, choices);
        Self { order: Order { goal, ..order }, count }
    }

    fn assumes(&self) -> bool {
        !self.rule().form.assumptions.is_empty()
    }

    /// True if some openings below the maximum may be left out.
    fn is_partial(&self) -> bool {
        self.order.positions.min > 0 || self.assumes()
    }

    fn sheet(&self, layout: SheetLayout, method: Method, kernel: Text) -> Sheet {
        let assuming = self.assumes().then(|| self.rule().clone());
        Sheet { layout, positions: self.order.positions, assuming, method, kernel }
    }

    fn rule(&self) -> &Arc<Rule> {
        &self.count.rule
    }

    fn subject(&self) -> Subject {
        let Order { goal, method, keeper, .. } = self.order;
        Subject { form: self.rule().form.clone(), goal, forced: method, keeper: keeper.cloned() }
    }
}

fn table_route(budget: &Budget) -> Field<Route> {
    let mut routes = Field::empty(Errand::Table, budget);
    routes.enter(|budget| Box::new(Route::Tables(Box::new(Jobs::new(budget)))));
    routes
}

fn routes(task: &SheetTask, budget: &Budget) -> Field<Route> {
    let (mut routes, subject) = (table_route(budget), task.subject());
    let may_count = task.order.only_counts && !task.assumes();
    let allowed = METHODS.iter().filter(|entry| may_count && entry.is_allowed(&subject));
    for make in allowed.filter_map(|entry| entry.counter) {
        routes.enter(|budget| Box::new(Route::Counter(make(&subject, budget))));
    }
    routes
}

impl Bidder<SheetTask<'_>> for Route {
    fn bid(&mut self, task: &SheetTask) -> Attempt<Bid> {
        match self {
            Self::Tables(jobs) => jobs.bid(task),
            Self::Counter(counter) => counter.bid(&task.count),
        }
    }
}

impl Route {
    fn follow(&mut self, task: &SheetTask) -> Attempt<Sheet> {
        match self {
            Self::Tables(jobs) => jobs.fill(task),
            Self::Counter(counter) => {
                let Count { value, method, kernel } = counter.count(&task.count)?;
                Ok(task.sheet(SheetLayout::Whole(Filled::Counted(value)), method, kernel))
            }
        }
    }
}
