//! Finds the evidence for a proof by induction: an automaton, the ranges of the memory, and why play ends.
//!
//! Nothing here needs to be right. Whatever it proposes is accepted only by the checker's own tests.

mod hypothesis;
mod measures;
mod ranges;
mod sample;

use std::sync::Arc;

use self::hypothesis::{Learner, Lesson};
pub use self::measures::measures;
pub use self::ranges::{opening_ranges, ranges_from};
use self::sample::Sample;
use crate::answer::Goal;
use crate::automata::{Algebra, Dfa, Numeration};
use crate::budget::Budget;
use crate::proof::{Gap, MemoryRange, Model, Shown, Theorem};
use crate::rules::Form;
use crate::wording::joined;

/// For one step of a proof. About a second.
const TRANSITIONS: f64 = 1.5e8;
/// How often a failed proof may correct the automaton, for one size of the table.
const MOST_CORRECTIONS: usize = 6;

fn transitions(budget: &Budget) -> u64 {
    (TRANSITIONS * budget.effort()) as u64
}

/// The rule as automata, with room for more work.
pub fn model(
    form: &Arc<Form>,
    heaps: usize,
    ranges: &[MemoryRange],
    numeration: Numeration,
    budget: &Budget,
) -> Shown<Model> {
    let mut model = Model::new(form, heaps, ranges, Algebra::new(numeration, transitions(budget), budget))?;
    refuel(&mut model, budget);
    Ok(model)
}

pub fn refuel(model: &mut Model, budget: &Budget) {
    model.algebra.allow(transitions(budget));
}

/// One numeration's share of the search.
struct Attempt {
    learner: Learner,
    /// Made when there is something to prove.
    model: Option<Model>,
    /// The last automaton that a proof was tried for.
    earlier: Option<Dfa>,
    /// Its states, over those of the one before it.
    growth: f64,
    /// Why it was given up.
    failure: Option<String>,
}

/// Learns an automaton from ever larger tables, until one is proved.
pub fn theorem(
    form: &Arc<Form>,
    heaps: usize,
    ranges: &[MemoryRange],
    goal: Goal,
    numerations: &[Numeration],
    budget: &Budget,
) -> Shown<Theorem> {
    // Only Grundy values say who wins after a split.
    let goal = if form.splits() { Goal::Grundy } else { goal };
    let usable = numerations.iter().filter(|&&numeration| numeration == Numeration::Base2 || !form.splits());
    let (mut attempts, mut measures, mut refusal) = (Vec::new(), None, None);
    for &numeration in usable {
        let mut attempt = Attempt {
            learner: Learner::new(numeration, budget),
            model: None,
            earlier: None,
            growth: f64::INFINITY,
            failure: None,
        };
        if measures.is_none() {
            match model(form, heaps, ranges, numeration, budget) {
                Ok(model) => measures = Some(self::measures(attempt.model.insert(model))?),
                Err(gap) => {
                    refusal.get_or_insert(gap.reason()?);
                    continue;
                }
            }
        }
        attempts.push(attempt);
    }
    let measures =
        measures.ok_or_else(|| Gap::flaw(refusal.unwrap_or("no numeration suits the rule".into())))?;

    let mut sample = Sample::new(form, heaps, ranges, goal, budget);
    while attempts.iter().any(|attempt| attempt.failure.is_none()) && sample.grow()? {
        // The numeration whose automaton has all but stopped growing is the likeliest.
        attempts.sort_by(|first, second| first.growth.total_cmp(&second.growth));
        for attempt in attempts.iter_mut().filter(|attempt| attempt.failure.is_none()) {
            match attempt.run(&mut sample, budget) {
                Ok(Some(mut theorem)) => {
                    refuel(&mut theorem.model, budget);
                    theorem.model.show_that_play_ends(&measures)?;
                    return Ok(Theorem { measures, ..theorem });
                }
                Ok(None) => {}
                Err(gap) => attempt.failure = Some(gap.reason()?),
            }
        }
    }
    let unsettled = format!("heaps up to {} do not settle one", sample.max);
    let failures = attempts.iter().map(|attempt| {
        format!("in {} {}", attempt.learner.numeration.name(), attempt.failure.as_ref().unwrap_or(&unsettled))
    });
    Err(Gap::flaw(joined(failures, "; ")))
}

impl Attempt {
    /// The measures of the result are left to the caller. `None` if a larger table may help.
    fn run(&mut self, sample: &mut Sample, budget: &Budget) -> Shown<Option<Theorem>> {
        for _ in 0..MOST_CORRECTIONS {
            let mut algebra = Algebra::new(self.learner.numeration, transitions(budget), budget);
            let Lesson::Automaton(set) = self.learner.learn(sample, &mut algebra)? else { return Ok(None) };
            let mut mistake = sample.mistake_of(&set, &algebra)?;
            if mistake.is_none() {
                let model = match &mut self.model {
                    Some(model) => model,
                    empty => empty.insert(model(
                        &sample.form,
                        sample.heaps,
                        &sample.ranges,
                        algebra.numeration,
                        budget,
                    )?),
                };
                self.growth = self
                    .earlier
                    .as_ref()
                    .map_or(self.growth, |earlier| set.states() as f64 / earlier.states() as f64);
                // A wrong automaton is far costlier to refute than a right one is to prove.
                // So only one that a larger table has left unchanged gets all the time.
                let is_stable = self.earlier.replace(set.clone()).is_some_and(|earlier| earlier == set);
                model.algebra.allow(transitions(budget) / if is_stable { 1 } else { 16 });
                let set = model.algebra.and(&set, &model.positions)?;
                let total = [vec![1; model.slots() as usize]];
                let flaw = model.flaws(&set, sample.goal).and_then(|flaws| {
                    if flaws.is_empty() { Ok(None) } else { model.first_member(&flaws, &total).map(Some) }
                });
                mistake = match flaw {
                    Ok(None) => {
                        return Ok(self.model.take().map(|model| Theorem {
                            model,
                            measures: Vec::new(),
                            goal: sample.goal,
                            set,
                        }));
                    }
                    Ok(Some(position)) => {
                        position.map(|position| sample.point_at(&position)).transpose()?.flatten()
                    }
                    Err(Gap::Stopped(error)) if error.is_too_large() && !is_stable => None,
                    Err(gap) => return Err(gap),
                };
            }
            if !mistake.is_some_and(|point| self.learner.attend_to(&point)) {
                break;
            }
        }
        Ok(None)
    }
}
