//! What the learner offers the planner: positions and counts of any size, from an automaton that is learned
//! and proved when it is first needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashu_int::IBig;

use super::reading::Reading;
use super::{algebra, opening_ranges, ranges_from, theorem};
use crate::automata::NumberSystem;
use crate::budget::Budget;
use crate::convention::{Goal, Nimber, Value};
use crate::count::{CountJob, SeparatedCount, count_automaton, count_sum_of_heaps};
use crate::game::{Listing, PartList, SlotChanges};
use crate::methods::answer::Method;
use crate::methods::offer::{
    Attempt, Bid, Bidder, Count, Counter, Entry, Haste, PartSolver, Setback, Subject,
};
use crate::proof::{Gap, MOST_SLOTS, Provable, Sought};
use crate::rules::Form;
use crate::structure::parts::Parts;
use crate::{Text, text};

pub const ENTRY: Entry = Entry {
    serves: &[Method::Proof],
    covers: Subject::is_classic,
    solver: Some(|subject, budget| {
        Box::new(AutomatonSolver {
            subject: subject.clone(),
            theorems: BTreeMap::new(),
            budget: budget.clone(),
        })
    }),
    tabulator: None,
    counter: Some(|_, budget| Box::new(AutomatonCounter { budget: budget.clone() })),
};

struct AutomatonSolver {
    subject: Subject,
    /// By the number of cells in a state, and by what is proved of it. Failures are kept too.
    theorems: BTreeMap<(usize, Goal), Sought<Reading>>,
    budget: Budget,
}

/// The slots of a state in the order of an automaton's tracks: the heaps, then the memories.
struct TrackOrder {
    slots: Vec<usize>,
    heaps: usize,
}

impl TrackOrder {
    fn of(form: &Form, cells: usize) -> Self {
        let (shared, heaps) = (form.memory.len(), form.heaps_in(&vec![0; cells]));
        Self {
            slots: (shared..shared + heaps).chain(0..shared).chain(shared + heaps..cells).collect(),
            heaps,
        }
    }

    fn cells(&self, part: &[IBig]) -> Vec<IBig> {
        self.slots.iter().map(|&slot| part[slot].clone()).collect()
    }
}

impl AutomatonSolver {
    fn covers(&self, part: &[IBig], goal: Goal) -> bool {
        let cells = || TrackOrder::of(&self.subject.form, part.len()).cells(part);
        matches!(self.theorems.get(&(part.len(), goal)), Some(Ok(known)) if known.point(&cells()).is_some())
    }

    /// The goal of the best theorem that covers the part.
    fn goal_for(&self, part: &[IBig]) -> Goal {
        if self.covers(part, self.subject.goal) { self.subject.goal } else { Goal::Outcome }
    }

    fn reading(&mut self, part: &[IBig]) -> Attempt<&mut Reading> {
        let known = self.theorems.get_mut(&(part.len(), self.goal_for(part)));
        known.and_then(|known| known.as_mut().ok()).ok_or(Setback::NotCovered)
    }

    /// Proves a theorem for the part, anew if its memory lies outside the one at hand.
    fn cover(&mut self, part: &[IBig], goal: Goal) -> Attempt<()> {
        let key = (part.len(), goal);
        let earlier = match self.theorems.get(&key) {
            _ if self.covers(part, goal) => return Ok(()),
            Some(Err(reason)) => return Err(Setback::NoProof(reason.clone())),
            earlier => earlier.and_then(|earlier| earlier.as_ref().ok()),
        };
        match self.prove(part, goal, earlier).map_err(Setback::from) {
            Ok(reading) => drop(self.theorems.insert(key, Ok(reading))),
            Err(Setback::NoProof(reason)) => {
                // A theorem at hand still serves the positions that it covers.
                self.theorems.entry(key).or_insert_with(|| Err(reason.clone()));
                return Err(Setback::NoProof(reason));
            }
            Err(setback) => return Err(setback),
        }
        let is_covered = self.covers(part, goal);
        is_covered.then_some(()).ok_or(Setback::NoProof(Gap::MemoryNotCovered))
    }

    fn prove(&self, part: &[IBig], goal: Goal, earlier: Option<&Reading>) -> Sought<Reading> {
        let (form, budget) = (&self.subject.form, &self.budget);
        let order = TrackOrder::of(form, part.len());
        let clamped = |value: &IBig| {
            i64::try_from(value).unwrap_or(if *value < IBig::ZERO { i64::MIN / 2 } else { i64::MAX })
        };
        let mut starts = vec![order.cells(part)[order.heaps..].iter().map(clamped).collect()];
        starts.extend(earlier.into_iter().flat_map(Reading::extreme_memories));
        let ranges = ranges_from(form, order.heaps, starts, budget)?;
        Reading::new(theorem(form, order.heaps, &ranges, goal, &NumberSystem::USUAL, budget)?, budget)
            .able_to_list()
    }
}

impl Bidder<PartList> for AutomatonSolver {
    fn bid(&mut self, parts: &PartList) -> Attempt<Bid> {
        // With too many tracks it only says so, which is not worth a thread.
        Ok(if parts.get(0).len() > MOST_SLOTS { Bid::Reserve } else { Bid::LongShot })
    }
}

impl PartSolver for AutomatonSolver {
    fn knows(&mut self, parts: &PartList) -> bool {
        !self.theorems.is_empty() && parts.iter().all(|part| self.covers(part, self.subject.goal))
    }

    fn work(&mut self, parts: &PartList, haste: Haste) -> Attempt<()> {
        let goal = self.subject.goal;
        parts.iter().try_for_each(|part| match self.cover(part, goal) {
            // The losses may have an automaton where the values have none.
            Err(Setback::NoProof(_)) if haste == Haste::Pressed && goal != Goal::Outcome => {
                self.cover(part, Goal::Outcome)
            }
            covered => covered,
        })
    }

    fn value(&mut self, part: &[IBig]) -> Attempt<Value> {
        let cells = TrackOrder::of(&self.subject.form, part.len()).cells(part);
        Ok(self.reading(part)?.value(&cells)?)
    }

    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let order = TrackOrder::of(&self.subject.form, part.len());
        let (heap_slots, memory_slots) = order.slots.split_at(order.heaps);
        let Nimber(target) = target.nimber().cloned().unwrap_or_default();
        for left in self.reading(part)?.results(&order.cells(part), &target, listing.most())? {
            listing.add(SlotChanges {
                heaps: heap_slots.iter().copied().zip(left.heaps).collect(),
                memory: memory_slots.iter().copied().zip(left.memory).collect(),
            });
        }
        Ok(())
    }

    fn method(&self, _: &PartList) -> Method {
        Method::Proof
    }

    fn grounds(&self, parts: &PartList) -> Vec<Text> {
        let part = parts.get(0);
        let Some(Ok(Reading { theorem, .. })) = self.theorems.get(&(part.len(), self.goal_for(part))) else {
            return Vec::new();
        };
        let (states, numeration) = (theorem.set().states(), theorem.numeration().name());
        vec![match theorem.quantity() {
            Provable::Grundy => text!("explain-automaton-of-values", states, numeration),
            _ => text!("explain-automaton-of-losses", states, numeration),
        }]
    }
}

struct AutomatonCounter {
    budget: Budget,
}

impl AutomatonCounter {
    /// `kind` is the game of each heap. Only in base 2 can its values be added.
    fn by_values(&self, job: &CountJob, kind: &Arc<Form>) -> Sought<(IBig, Text)> {
        let theorem = theorem(kind, 1, &[], Goal::Grundy, &[NumberSystem::BINARY], &self.budget)?;
        count_sum_of_heaps(job, &theorem, &mut algebra(theorem.numeration(), &self.budget), &self.budget)
    }

    fn by_theorem(&self, job: &CountJob, heaps: usize) -> Sought<IBig> {
        let rule = &job.rule;
        let form = Parts::heap_kind(&rule.form).filter(|_| heaps == 1).unwrap_or_else(|| rule.form.clone());
        let ranges = opening_ranges(rule, heaps, &self.budget)?;
        let theorem = theorem(&form, heaps, &ranges, Goal::Outcome, &NumberSystem::USUAL, &self.budget)?;
        let algebra = &mut algebra(theorem.numeration(), &self.budget);
        let losses = theorem.openings(algebra, Provable::Losing)?;
        count_automaton(job, (theorem.model(), &losses), algebra, &self.budget)
    }
}

impl Bidder<CountJob> for AutomatonCounter {
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        let may_have_period =
            || Parts::heap_kind(&job.rule.form).and(SeparatedCount::of_intervals(job)).is_some();
        match job.heap_count() {
            _ if job.choices.sizes.is_some() => Err(Setback::NotCovered),
            Some(..=MOST_SLOTS) => Ok(Bid::LongShot),
            heaps if heaps.is_some() || may_have_period() => Ok(Bid::Reserve),
            _ => Err(Setback::NotCovered),
        }
    }
}

impl Counter for AutomatonCounter {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let as_sum = Parts::heap_kind(&job.rule.form).filter(|_| *job.heaps.end() > 1);
        let whole = job
            .heap_count()
            .filter(|&heaps| as_sum.is_none() || heaps <= MOST_SLOTS && !job.rule.form.splits());
        let (value, kernel) = match (as_sum.map(|kind| self.by_values(job, &kind)), whole) {
            (Some(Ok(count)), _) => count,
            (Some(Err(gap)), None) | (Some(Err(gap @ Gap::Rejected(_))), _) => return Err(gap.into()),
            // The losses of a few heaps may have an automaton where the values of one have none.
            (failed, whole) => {
                failed.and_then(Result::err).map(Gap::or_stop).transpose()?;
                (self.by_theorem(job, whole.ok_or(Setback::NotCovered)?)?, text!("kernel-automaton"))
            }
        };
        Ok(Count { value, method: Method::Proof, kernel })
    }
}
