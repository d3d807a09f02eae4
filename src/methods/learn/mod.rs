//! Finds the evidence for a proof by induction: an automaton, the ranges of the memory, and why play ends.
//!
//! Nothing here needs to be right. Whatever it proposes is accepted only by the checker's own tests.

mod hypothesis;
mod measures;
mod numerations;
mod offer;
mod periodic;
mod ranges;
mod reading;
mod sample;

use std::sync::Arc;

use self::hypothesis::Learner;
pub use self::measures::measures;
pub use self::numerations::numerations;
pub use self::offer::ENTRY;
pub use self::ranges::{opening_ranges, ranges_from};
use self::sample::Sample;
use crate::automata::{Algebra, Dfa, NumberSystem};
use crate::budget::Budget;
use crate::convention::Goal;
use crate::proof::{Gap, Measure, MemoryRange, Model, Objection, Sought, Theorem, smallest_mistake};
use crate::rules::Form;

/// For one step of a proof. About a second.
const TRANSITIONS: f64 = 1.5e8;
/// How often a failed proof may correct the automaton, for one size of the table.
const MOST_CORRECTIONS: usize = 5;
/// An automaton that grows by less than this factor from one table to the next is likely near the truth.
const SETTLING: f64 = 1.1;
/// However cheap the next table is, a proof gets this fraction of its share.
const LEAST_OF_A_SHARE: u64 = 16;
/// Of the proof of a wrong automaton, most of which is the subset construction.
const TRANSITIONS_A_SECOND: f64 = 3e7;

/// The work that one step of a proof may do.
pub fn transitions(budget: &Budget) -> u64 {
    (TRANSITIONS * budget.effort()) as u64
}

/// With room for one step of a proof.
pub fn algebra(numeration: NumberSystem, budget: &Budget) -> Algebra {
    Algebra::new(numeration, transitions(budget), budget)
}

/// The rule as automata.
pub fn model(
    form: &Arc<Form>,
    heaps: usize,
    ranges: &[MemoryRange],
    numeration: NumberSystem,
    budget: &Budget,
) -> Sought<Model> {
    Ok(Model::new(&mut algebra(numeration, budget), form, heaps, ranges)?)
}

/// One numeration's share of the search.
struct NumerationTrial {
    learner: Learner,
    /// Made when there is something to prove.
    model: Option<Model>,
    /// The automaton from the last table.
    earlier: Option<Dfa>,
    /// The states of the latest automaton, over those of the one from the table before.
    growth: f64,
    /// An automaton whose proof was left for a larger table, and the work that it is due if none helps.
    put_off: Option<(Dfa, u64)>,
    /// The losses of the latest table point to it.
    is_suggested: bool,
    /// Why it was given up.
    failure: Option<Gap>,
}

/// Learns an automaton from ever larger tables, until one is proved. If all the usual numerations are
/// `allowed`, so is any that the rule or the tables point to.
pub fn theorem(
    form: &Arc<Form>,
    heaps: usize,
    ranges: &[MemoryRange],
    goal: Goal,
    allowed: &[NumberSystem],
    budget: &Budget,
) -> Sought<Theorem> {
    // Only Grundy values say who wins after a split.
    let goal = if form.splits() { Goal::Grundy } else { goal };
    let mut sample = Sample::new(form, heaps, ranges, goal, budget);
    let is_open = NumberSystem::USUAL.iter().all(|usual| allowed.contains(usual));
    let listed = if is_open { numerations(form, None) } else { allowed.into() };
    let (mut trials, measures) = trials(&sample, &listed, budget)?;
    while trials.iter().any(|trial| trial.failure.is_none()) && sample.grow()? {
        let model = trials.iter().find_map(|trial| trial.model.as_ref());
        match model.map(|model| by_period(model, &mut sample, &measures, budget)) {
            Some(Ok(Some(theorem))) => return Ok(theorem),
            Some(Err(gap)) => drop(gap.or_stop()?),
            _ => {}
        }
        if is_open {
            follow_suggestion(&mut trials, &mut sample, budget)?;
        }
        trials.sort_by(|first, second| {
            second.is_suggested.cmp(&first.is_suggested).then(first.growth.total_cmp(&second.growth))
        });
        for trial in trials.iter_mut().filter(|trial| trial.failure.is_none()) {
            match trial.run(&mut sample, &measures, budget) {
                Ok(Some(theorem)) => return Ok(theorem),
                // A numeration whose automaton has all but stopped growing gets the next table to itself.
                Ok(None) if trial.growth < SETTLING => break,
                Ok(None) => {}
                Err(gap) => trial.failure = Some(gap.or_stop()?),
            }
        }
    }
    for trial in &trials {
        let (Some(model), Some((set, share))) = (&trial.model, &trial.put_off) else { continue };
        match Theorem::new(model, goal.into(), set, &measures, *share, budget) {
            Ok(theorem) => return Ok(theorem),
            Err(objection) => drop(Gap::from(objection).or_stop()?),
        }
    }
    let failure = |trial: NumerationTrial| {
        (trial.learner.numeration, trial.failure.unwrap_or(Gap::TableTooSmall { max: sample.max }))
    };
    Err(Gap::InEachNumeration(trials.into_iter().map(failure).collect()))
}

/// Puts the numeration that this table points to in the place of any that a smaller table did.
fn follow_suggestion(trials: &mut Vec<NumerationTrial>, sample: &mut Sample, budget: &Budget) -> Sought<()> {
    let suggested = numerations::suggested(sample).or_else(|gap| gap.or_stop().map(|_| None))?;
    trials.retain(|trial| !trial.is_suggested || Some(trial.learner.numeration) == suggested);
    let is_new = |system: &NumberSystem| trials.iter().all(|trial| trial.learner.numeration != *system);
    if let Some(system) = suggested.filter(is_new) {
        trials.push(NumerationTrial { is_suggested: true, ..NumerationTrial::new(system, budget) });
    }
    Ok(())
}

fn by_period(
    model: &Model,
    sample: &mut Sample,
    measures: &[Measure],
    budget: &Budget,
) -> Sought<Option<Theorem>> {
    let algebra = &mut algebra(model.numeration(), budget);
    let Some(set) = periodic::losses(sample, algebra)? else { return Ok(None) };
    let set = algebra.and(&set, model.positions())?;
    Ok(Some(Theorem::new(model, sample.goal.into(), &set, measures, transitions(budget), budget)?))
}

/// A trial for each numeration from the first that can express the rule, and measures that show that play ends.
fn trials(
    sample: &Sample,
    numerations: &[NumberSystem],
    budget: &Budget,
) -> Sought<(Vec<NumerationTrial>, Vec<Measure>)> {
    let is_usable =
        |numeration: &&NumberSystem| **numeration == NumberSystem::BINARY || !sample.form.splits();
    let (mut usable, mut first_gap) = (numerations.iter().filter(is_usable).copied(), None);
    while let Some(numeration) = usable.next() {
        match model(&sample.form, sample.heaps, &sample.ranges, numeration, budget) {
            Ok(model) => {
                let measures = measures(&model, budget)?;
                let first =
                    NumerationTrial { model: Some(model), ..NumerationTrial::new(numeration, budget) };
                let others = usable.map(|numeration| NumerationTrial::new(numeration, budget));
                return Ok(([first].into_iter().chain(others).collect(), measures));
            }
            Err(gap) => first_gap = first_gap.or(Some(gap.or_stop()?)),
        }
    }
    Err(first_gap.unwrap_or(Gap::NoNumeration))
}

/// What became of one automaton.
enum Hearing {
    Accepted(Theorem),
    /// A point of the table that it gets wrong, or on which the induction fails.
    FailsAt(Vec<i64>),
    Undecided,
}

impl NumerationTrial {
    fn new(numeration: NumberSystem, budget: &Budget) -> Self {
        let learner = Learner::new(numeration, budget);
        Self {
            learner,
            model: None,
            earlier: None,
            growth: f64::INFINITY,
            put_off: None,
            is_suggested: false,
            failure: None,
        }
    }

    /// `None` if a larger table may help.
    fn run(&mut self, sample: &mut Sample, measures: &[Measure], budget: &Budget) -> Sought<Option<Theorem>> {
        let mut latest = None;
        for _ in 0..MOST_CORRECTIONS {
            let mut algebra = algebra(self.learner.numeration, budget);
            let Some(set) = self.learner.learn(sample, &mut algebra)? else { break };
            self.growth = self
                .earlier
                .as_ref()
                .map_or(f64::INFINITY, |earlier| set.states() as f64 / earlier.states() as f64);
            let set = latest.insert(set);
            let hearing = match sample.mistake_of(set, &algebra)? {
                Some(point) => Hearing::FailsAt(point),
                None => self.prove(set, sample, measures, budget)?,
            };
            match hearing {
                Hearing::Accepted(theorem) => return Ok(Some(theorem)),
                Hearing::FailsAt(point) if self.learner.attend_to(&point) => {}
                _ => break,
            }
        }
        self.earlier = latest;
        Ok(None)
    }

    fn prove(
        &mut self,
        set: &Dfa,
        sample: &mut Sample,
        measures: &[Measure],
        budget: &Budget,
    ) -> Sought<Hearing> {
        let numeration = self.learner.numeration;
        let make = || model(&sample.form, sample.heaps, &sample.ranges, numeration, budget);
        let model = self.model.take().map_or_else(make, Ok)?;
        let model = self.model.insert(model);
        // A wrong automaton is far costlier to refute than a right one is to prove.
        // So only one that a larger table has left unchanged gets all the time.
        let is_stable = self.earlier.as_ref() == Some(set);
        let shares = match is_stable {
            true => 1,
            false if self.growth < SETTLING => 4,
            false => 16,
        };
        let share = transitions(budget) / shares;
        // The next table shows a wrong one too, so a proof is worth no more time than that takes.
        let work = match sample.seconds_to_grow()?.filter(|_| !is_stable) {
            Some(seconds) => ((seconds * TRANSITIONS_A_SECOND) as u64).clamp(share / LEAST_OF_A_SHARE, share),
            None => share,
        };
        let set = algebra(numeration, budget).and(set, model.positions())?;
        self.put_off = None;
        let position = match Theorem::new(model, sample.goal.into(), &set, measures, work, budget) {
            Ok(theorem) => return Ok(Hearing::Accepted(theorem)),
            Err(Objection::InductionFails(mistakes)) => smallest_mistake(&mistakes, budget),
            Err(Objection::Stopped(error)) => Err(error),
            Err(objection) => return Err(objection.into()),
        };
        match position {
            Err(error) if error.is_too_large() && !is_stable => {
                self.put_off = (work < share).then_some((set, share));
                Ok(Hearing::Undecided)
            }
            position => Ok(sample.point_at(&position?)?.map_or(Hearing::Undecided, Hearing::FailsAt)),
        }
    }
}
