//! What search offers the planner. It covers every game in which play ends, and never knows how long it will take.

use dashu_int::IBig;

use super::estimate::Estimate;
use super::{STEPS_A_SECOND, Search};
use crate::budget::{Budget, Cost};
use crate::convention::{Goal, Value, is_loopy};
use crate::error::Result;
use crate::game::{Listing, PartList, RuleGame, small_state};
use crate::methods::addition::breaks_up;
use crate::methods::answer::Method;
use crate::methods::offer::{
    Attempt, Bid, Bidder, Entry, Filling, Grade, Haste, PartSolver, Setback, Subject, TableJob, Tabulator,
};
use crate::methods::sequence::Shape;
use crate::proof::one_misere_heap;
use crate::text;

pub const ENTRY: Entry = Entry {
    serves: &[Method::Search],
    covers: |subject| !is_loopy(&subject.form),
    solver: Some(|subject, budget| Box::new(Searcher::new(subject, budget))),
    tabulator: Some(|subject, budget| Box::new(Searcher::new(subject, budget))),
    counter: None,
};

/// How long a search that looks hopeless runs before it is asked what it has seen.
const TRIAL_SECONDS: f64 = 0.8;
/// It is given up then, if the options that it has already seen would take this long.
const HOPELESS_SECONDS_IN_SIGHT: f64 = 100.0;

struct Searcher {
    subject: Subject,
    /// Made when first needed, and the game beside it to list moves while the search values them.
    started: Option<(Search, RuleGame)>,
    guess: Option<Cost>,
    state: Vec<i64>,
    budget: Budget,
}

impl Searcher {
    fn new(subject: &Subject, budget: &Budget) -> Self {
        Self {
            subject: subject.clone(),
            started: None,
            guess: None,
            state: Vec::new(),
            budget: budget.clone(),
        }
    }

    fn started(&mut self) -> (&mut Search, &mut RuleGame, &mut Vec<i64>) {
        let Self { subject: Subject { form, goal, .. }, budget, .. } = self;
        let start = || (Search::new(form.clone(), *goal, budget), RuleGame::new(form.clone(), budget));
        let (search, game) = self.started.get_or_insert_with(start);
        (search, game, &mut self.state)
    }

    fn estimate(&mut self, state: &[i64]) -> Result<Estimate> {
        let (search, game, _) = self.started();
        Estimate::of(game, state, search.reorders)
    }

    /// A heap that breaks in two reaches every smaller heap, so its sequence does the same work far faster.
    fn is_outdone_by_sequence(&self) -> bool {
        let Subject { form, forced, .. } = &self.subject;
        let breaks =
            || Shape::of(form, 0, &self.budget).is_ok_and(|shape| shape.is_some_and(|shape| shape.splits()));
        forced.is_none() && form.is_classic() && form.splits_into_parts() && breaks()
    }

    fn value_all(&mut self, parts: &PartList) -> Attempt<()> {
        let search = self.started().0;
        parts.each_state(|state| Ok(search.value(state).map(drop)?))
    }

    /// Ends a search that both looked hopeless and, after a trial, has more work in sight than anyone would wait for.
    fn stand_trial(&mut self, parts: &PartList) -> Attempt<()> {
        let insists = self.subject.forced.is_some() && self.budget.has_time_limit();
        let refusal = self.guess.and_then(|guess| self.budget.admit(text!("work-a-search"), guess).err());
        let Some(refusal) = refusal.filter(|_| !insists) else { return Ok(()) };
        self.started().0.set_trial(Some((TRIAL_SECONDS * STEPS_A_SECOND) as u64));
        let tried = self.value_all(parts);
        let hopeless = HOPELESS_SECONDS_IN_SIGHT.max(10.0 * self.budget.seconds_left().unwrap_or(0.0));
        let search = self.started().0;
        let ran_dry = search.is_out_of_fuel();
        search.set_trial(None);
        match tried {
            Err(_) if ran_dry && search.steps_in_sight() > hopeless * STEPS_A_SECOND => Err(refusal.into()),
            Err(_) if ran_dry => Ok(()),
            tried => tried,
        }
    }

    /// The cost of the job's openings alone, which is all but certain, and a guess at all that they reach.
    fn costs(&mut self, job: &TableJob) -> Result<[Cost; 2]> {
        if job.is_selective {
            return Ok([job.listing_cost(); 2]);
        }
        let estimate = self.estimate(job.opener(&self.budget).state(&job.positions.corner())?)?;
        let orders = (1..=job.positions.heaps).map(|heaps| heaps as f64).product();
        let openings = job.positions.count() / if self.started().0.reorders { orders } else { 1.0 };
        Ok([openings, openings.max(estimate.states)]
            .map(|states| estimate.cost_of(states) + job.listing_cost()))
    }
}

impl Bidder<PartList> for Searcher {
    fn bid(&mut self, parts: &PartList) -> Attempt<Bid> {
        self.guess = None;
        if self.started.is_none() && self.is_outdone_by_sequence() {
            return Err(Setback::NotCovered);
        }
        parts.each_state(|_| Ok(())).map(|()| Bid::LongShot)
    }

    fn guess(&mut self, parts: &PartList) -> Option<Cost> {
        let largest = parts.iter().max_by_key(|part| part.iter().sum::<IBig>())?;
        // Whatever stops the estimate will be met again, and reported, by the search itself.
        let estimate = self.estimate(small_state(largest, &mut Vec::new()).ok()?).ok()?;
        self.guess = Some(estimate.cost_of(estimate.states));
        self.guess
    }

    /// For a Grundy value, every position that is met must be visited.
    fn is_outclassed(&mut self, parts: &PartList) -> bool {
        const GOOD_PART: f64 = 0.125;
        let cells = |part: &[IBig]| part.iter().map(|cell| cell.to_f64().value().abs() + 1.0).product();
        let table = parts.iter().map(cells).fold(0.0, f64::max);
        self.subject.goal == Goal::Grundy && self.started().0.met() as f64 >= GOOD_PART * table
    }

    fn forget(&mut self) {
        self.started = None;
    }
}

impl PartSolver for Searcher {
    fn knows(&mut self, _: &PartList) -> bool {
        false
    }

    fn work(&mut self, parts: &PartList, _: Haste) -> Attempt<()> {
        self.stand_trial(parts)?;
        self.guess = None;
        self.value_all(parts)
    }

    fn value(&mut self, part: &[IBig]) -> Attempt<Value> {
        let (search, _, state) = self.started();
        Ok(search.value(small_state(part, state)?)?)
    }

    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let (search, game, state) = self.started();
        Ok(game.list_moves_to(small_state(part, state)?, target, listing, |option| search.value(option))?)
    }

    fn method(&self, _: &PartList) -> Method {
        Method::Search
    }
}

impl Bidder<TableJob> for Searcher {
    /// Search is slower than any kernel, unless the positions are sorted and so far fewer.
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        let guess = (job.positions.sorted && !job.is_selective).then(|| self.guess(job)).flatten();
        let admitted = guess.filter(|&guess| self.budget.admits(guess));
        // Canonical forms and quotients may be far quicker than this or far slower, so neither waits for the other.
        let form = &self.subject.form;
        let has_rival = form.aims.players.is_some() && breaks_up(form)
            || self.subject.goal == Goal::Outcome && form.splits() && one_misere_heap(form).is_some();
        let untimed = if has_rival { Bid::LongShot } else { Bid::Reserve };
        Ok(admitted.map_or(untimed, |guess| Bid::Rough(guess.seconds + TableJob::KERNELS_LEAD)))
    }

    fn guess(&mut self, job: &TableJob) -> Option<Cost> {
        self.costs(job).ok().map(|[_, guess]| guess)
    }

    fn forget(&mut self) {
        self.started = None;
    }
}

impl Tabulator for Searcher {
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let budget = self.budget.clone();
        budget.admit(text!("work-search-of-table"), self.costs(job)?[0])?;
        let has_merits = !matches!(self.subject.goal, Goal::Outcome | Goal::Grundy);
        let (search, mut opener) = (self.started().0, job.opener(&budget));
        let cells = if has_merits {
            job.list_grades(&budget, |heaps| Ok(Some(Grade::of(search.value(opener.state(heaps)?)?))))?
        } else {
            job.list(&budget, |heaps| Ok(search.cell_or_fault(opener.state(heaps)?)?))?
        };
        Ok(Filling { cells, method: Method::Search, kernel: text!("kernel-each-position") })
    }
}
