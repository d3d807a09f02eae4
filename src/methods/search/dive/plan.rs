//! One dive: its keys, its routine and its memo, which are all made again whenever the search outgrows them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::DiveRules;
use super::diver::{Crew, DEEPEST_SHARED, Diver, Tether};
use super::layout::{KeyLayout, KeyPacking};
use super::memo::{Memo, MemoNeeds, StateKey, UNKNOWN};
use super::routine::OptionRoutine;
use super::spread::StateSpread;
use super::umpire::umpire;
use crate::budget::{Budget, Meter};
use crate::convention::Value;
use crate::error::{Error, ErrorKind};
use crate::structure::facts::Facts;
use crate::structure::progress::runs_out;
use crate::structure::unroll::on_heaps;

/// Each doubles the room of some slot.
const MOST_WIDENINGS: usize = 100;

/// Why a diver has come up with no value.
pub enum Surfacing {
    /// The memo has no room, or none for this key and code.
    Crowded(StateKey, u64),
    /// This state has no key, or is not one that the routine was written for.
    Outgrown(Vec<i64>),
    /// The search is long enough to share.
    Lonely,
    /// Another thread has come up, or sharing does not pay just now.
    Recalled,
    /// Only the walk can say what is wrong.
    Unfit,
    Stopped(Error),
}

impl From<Error> for Surfacing {
    #[cold]
    fn from(error: Error) -> Self {
        if error.kind() == ErrorKind::RuleFailed { Self::Unfit } else { Self::Stopped(error) }
    }
}

pub struct DivePlan {
    pub rules: DiveRules,
    pub layout: KeyLayout,
    pub routine: Option<OptionRoutine>,
    pub needs_leads: bool,
    /// So many lost options give a position this code. That is never, if skipping the rest could hide an error.
    pub shortcut: (u64, u64),
}

pub struct Dive {
    pub plan: DivePlan,
    spread: StateSpread,
    /// The heaps of the first state, if every other has some of them.
    items: Option<Vec<i64>>,
    memo: Memo,
    /// The first is always there.
    divers: Vec<Diver>,
    state: Vec<i64>,
    budget: Budget,
}

impl DivePlan {
    fn new(
        rules: &DiveRules,
        spread: &StateSpread,
        items: Option<&[i64]>,
        budget: &Budget,
    ) -> Result<Self, Surfacing> {
        let (layout, umpire) =
            (KeyLayout::new(rules, spread, items, budget), umpire(&rules.form, rules.goal));
        let needs_leads = umpire.needs_leads();
        let routine = OptionRoutine::new(rules, &layout, spread, needs_leads);
        if routine.is_none() && layout.is_numbered() {
            return Err(Surfacing::Unfit);
        }
        let counts_towards_an_end = || {
            let heaps = rules.form.heaps_in(&vec![0; spread.longest()]);
            let unrolled = (!rules.reshapes).then(|| on_heaps(&rules.form, heaps)).flatten();
            unrolled.is_some_and(|form| {
                runs_out(&form) && form.families.iter().all(|family| Facts::cannot_fail(family, Some(heaps)))
            })
        };
        let may_skip_moves = |_: &(u64, u64)| {
            routine.as_ref().is_some_and(|routine| routine.is_orderly)
                || Facts::may_skip_moves(&rules.form)
                || counts_towards_an_end()
        };
        let shortcut = umpire.settled_by().filter(may_skip_moves).unwrap_or((u64::MAX, UNKNOWN));
        Ok(Self { rules: rules.clone(), layout, routine, needs_leads, shortcut })
    }

    #[inline]
    pub fn stops_early(&self) -> bool {
        self.shortcut.0 != u64::MAX
    }

    fn memo_needs(&self) -> MemoNeeds {
        MemoNeeds {
            key_bound: self.rules.tuning.has_arrays.then(|| self.layout.bound()),
            ..MemoNeeds::default()
        }
    }
}

impl Dive {
    /// `origin` is a state that this one may have come from, if the dive may be for those states alone.
    pub fn new(
        rules: &DiveRules,
        state: &[i64],
        origin: Option<&[i64]>,
        budget: &Budget,
    ) -> Result<Self, Surfacing> {
        let (form, mut canon) = (&*rules.form, rules.canon());
        let mut reduced = |state: &[i64]| {
            let mut state = state.to_vec();
            if rules.reshapes {
                canon.reduce(form, &mut state);
            }
            state
        };
        let (state, origin) = (reduced(state), origin.filter(|_| rules.only_removes_heaps()).map(reduced));
        let leads_here = |origin: &&Vec<i64>| {
            let mut items = form.heaps_of(origin).iter();
            form.heaps_of(&state).iter().all(|heap| items.any(|item| item == heap))
        };
        let root = origin.as_ref().filter(leads_here).unwrap_or(&state);
        let (spread, items) =
            (StateSpread::sample(rules, root, budget), origin.as_ref().map(|_| form.heaps_of(root).to_vec()));
        let plan = DivePlan::new(rules, &spread, items.as_deref(), budget)?;
        let items = items.filter(|_| plan.layout.is_of_items());
        let (memo, divers) = (Memo::new(plan.memo_needs(), budget)?, vec![Diver::new(&plan, budget)?]);
        Ok(Self { plan, spread, items, memo, divers, state, budget: budget.clone() })
    }

    pub fn is_of_items(&self) -> bool {
        self.plan.layout.is_of_items()
    }

    /// True if the state has a key, or keys that are wider but no slower would give it one.
    pub fn suits(&mut self, state: &[i64]) -> bool {
        match self.is_of_items() {
            true => self.key(state).is_ok(),
            false => self.plan.rules.reshapes || state.len() == self.spread.longest(),
        }
    }

    pub fn met(&self) -> usize {
        self.memo.entries()
    }

    pub fn steps_in_sight(&self) -> f64 {
        self.divers[0].line.steps_in_sight()
    }

    fn key(&mut self, state: &[i64]) -> Result<StateKey, Surfacing> {
        state.clone_into(&mut self.state);
        let key =
            self.plan.layout.key(&self.plan.rules, &mut self.divers[0].kit.tools.canon, &mut self.state)?;
        key.ok_or_else(|| Surfacing::Outgrown(self.state.clone()))
    }

    pub fn value(&mut self, state: &[i64], meter: &mut Meter) -> Result<Value, Surfacing> {
        let (mut work_alone, mut partings) = (Some(self.plan.rules.tuning.work_alone), 0);
        loop {
            let found = self.key(state).and_then(|root| match self.memo.get(root) {
                UNKNOWN if self.memo.is_crowded() => Err(Surfacing::Crowded(0, UNKNOWN)),
                UNKNOWN => self.run(root, work_alone, meter),
                code => Ok(code),
            });
            match found {
                Ok(code) => return Ok(self.divers[0].line.umpire.value(code)),
                Err(Surfacing::Crowded(key, code)) => {
                    let mut needs = self.plan.memo_needs();
                    needs.include(key, code);
                    needs.include(self.key(state)?, UNKNOWN);
                    self.memo = self.memo.rebuilt(needs, &mut |key| Ok(Some(key)), &self.budget)?;
                }
                Err(Surfacing::Outgrown(state)) => self.widen(&state)?,
                Err(Surfacing::Lonely) => work_alone = None,
                Err(Surfacing::Recalled) => {
                    partings += 1;
                    work_alone = Some(self.plan.rules.tuning.work_alone.max(1) << partings.min(32));
                }
                Err(other) => return Err(other),
            }
        }
    }

    /// Plans again, with room for this state. The values that are known are kept.
    fn widen(&mut self, state: &[i64]) -> Result<(), Surfacing> {
        let (rules, mut spread) = (&self.plan.rules, self.spread.clone());
        spread.widen(&rules.form, state);
        if spread.widenings() > MOST_WIDENINGS {
            return Err(Surfacing::Unfit);
        }
        let mut plan = DivePlan::new(rules, &spread, self.items.as_deref(), &self.budget)?;
        let mut diver = Diver::new(&plan, &self.budget)?;
        match (&self.plan.layout.packing, &mut plan.layout.packing) {
            (KeyPacking::Numbered(old), KeyPacking::Numbered(new)) => new.clone_from(old),
            _ => {
                let tools = &mut diver.kit.tools;
                let new_key = &mut |key| {
                    self.plan.layout.read(key, &mut tools.vantage);
                    plan.layout.key(rules, &mut tools.canon, &mut tools.vantage.state)
                };
                self.memo = self.memo.rebuilt(plan.memo_needs(), new_key, &self.budget)?;
            }
        }
        (self.plan, self.spread, self.divers) = (plan, spread, vec![diver]);
        Ok(())
    }

    /// Runs on one thread for so many moves, or else on all.
    fn run(&mut self, root: StateKey, work_alone: Option<u64>, meter: &mut Meter) -> Result<u64, Surfacing> {
        let Self { plan, memo, divers, budget, .. } = self;
        let (plan, memo, budget, meter) = (&*plan, &*memo, &*budget, Some(meter));
        // Inside a pool, the other threads are busy already.
        let may_share = work_alone.is_none()
            && rayon::current_thread_index().is_none()
            && !plan.layout.is_numbered()
            && divers[0].line.depth() <= DEEPEST_SHARED;
        let count = if may_share { budget.threads().min(memo.most_threads()) } else { 1 };
        while divers.len() < count {
            divers.push(Diver::new(plan, budget)?);
        }
        let (first, others) = divers[..count].split_first_mut().expect("the first diver is always there");
        if others.is_empty() {
            let work_alone = work_alone.unwrap_or(u64::MAX);
            return first.run(root, plan, memo, Tether { budget, meter, crew: None, work_alone });
        }
        let (crew, first_ending) = (Crew::new(), Mutex::new(None));
        let work = |diver: &mut Diver, meter: Option<&mut Meter>| {
            let ending = diver.run(
                root,
                plan,
                memo,
                Tether { budget, meter, crew: Some(&crew), work_alone: u64::MAX },
            );
            first_ending.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(ending);
            crew.is_recalled.store(true, Relaxed);
        };
        budget.on_threads(true, |threads| match threads {
            1 => work(first, meter),
            _ => rayon::scope(|scope| {
                others.iter_mut().for_each(|other| scope.spawn(|_| work(other, None)));
                work(first, meter);
            }),
        });
        first_ending.into_inner().unwrap_or_else(PoisonError::into_inner).unwrap_or(Err(Surfacing::Unfit))
    }
}
