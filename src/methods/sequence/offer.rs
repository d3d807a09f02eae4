//! What a sequence offers the planner: single heaps, of any size once a period is proved.

use dashu_int::{IBig, UBig};

use super::heap_moves::HeapMoves;
use super::{Period, Sequence, Shape};
use crate::budget::Budget;
use crate::convention::{Nimber, Value};
use crate::count::{CountJob, SeparatedCount, has_frequencies, periodic_frequencies};
use crate::error::Error;
use crate::game::{Listing, PartList, SlotChanges};
use crate::methods::answer::Method;
use crate::methods::offer::{
    Attempt, Bid, Bidder, Count, Counter, Entry, Filled, Filling, Haste, PartSolver, Setback, Subject,
    TableJob, Tabulator,
};
use crate::proof::{Gap, Periodic};
use crate::structure::parts::Parts;
use crate::{Text, text};

pub const ENTRY: Entry = Entry {
    serves: &[Method::Table, Method::Proof],
    covers: Subject::is_classic,
    solver: Some(|subject, budget| Box::new(Sequencer::new(subject, budget))),
    tabulator: Some(|subject, budget| Box::new(Sequencer::new(subject, budget))),
    counter: Some(|subject, budget| Box::new(Sequencer::new(subject, budget))),
};

struct Sequencer {
    subject: Subject,
    sequence: Option<Sequence>,
    /// The game's moves fit no sequence.
    is_ruled_out: bool,
    budget: Budget,
}

impl Sequencer {
    fn new(subject: &Subject, budget: &Budget) -> Self {
        Self { subject: subject.clone(), sequence: None, is_ruled_out: false, budget: budget.clone() }
    }

    fn bid_for(&mut self, heap: usize) -> Attempt<Bid> {
        let earlier = self.sequence.take();
        // In a batch, takes from an endless list are listed well ahead, so that it is done only a few times.
        let listed_to = if earlier.is_some() { heap.saturating_mul(2) } else { heap };
        self.sequence = earlier.filter(|sequence| sequence.can_reach(heap));
        if self.sequence.is_none() && !self.is_ruled_out {
            let Subject { form, forced, keeper, .. } = &self.subject;
            let sequence = Sequence::new(form, listed_to, &self.budget)?;
            self.is_ruled_out = sequence.is_none();
            self.sequence = sequence.map(|new| new.ready_for(*forced, keeper.as_ref())).transpose()?;
        }
        Ok(self.sequence()?.bid(heap))
    }

    fn reach(&mut self, heap: usize) -> Attempt<()> {
        if self.sequence.is_none() {
            self.bid_for(heap)?;
        }
        Ok(self.sequence()?.reach(heap)?)
    }

    /// A proved period is small and serves every later heap, and a checkpoint is read only once.
    fn drop_values(&mut self) {
        self.sequence.take_if(|sequence| sequence.proof.is_none() && self.subject.keeper.is_none());
    }

    fn sequence(&mut self) -> Attempt<&mut Sequence> {
        self.sequence.as_mut().ok_or(Setback::NotCovered)
    }

    /// The period, if the answer for these heaps rests on it.
    fn period_used(&self, heaps: &PartList) -> Option<Period> {
        let sequence = self.sequence.as_ref()?;
        let is_used = largest(heaps) >= sequence.values.len() || self.subject.forced == Some(Method::Proof);
        sequence.proof.as_ref().filter(|_| is_used).map(Periodic::period)
    }
}

fn size(heap: &[IBig]) -> &UBig {
    heap[0].as_ubig().expect("a heap is not negative")
}

/// `usize::MAX` stands for any size that only a period reaches.
fn largest(heaps: &PartList) -> usize {
    heaps.iter().map(|heap| usize::try_from(&heap[0]).unwrap_or(usize::MAX)).max().unwrap_or(0)
}

impl Bidder<PartList> for Sequencer {
    fn bid(&mut self, heaps: &PartList) -> Attempt<Bid> {
        self.bid_for(largest(heaps))
    }

    fn forget(&mut self) {
        self.drop_values();
    }
}

impl PartSolver for Sequencer {
    fn knows(&mut self, heaps: &PartList) -> bool {
        let needs_proof = self.subject.forced == Some(Method::Proof);
        let heap = if needs_proof { usize::MAX } else { largest(heaps) };
        self.sequence.as_ref().is_some_and(|sequence| sequence.can_reach(heap) && sequence.has_reached(heap))
    }

    fn work(&mut self, heaps: &PartList, _: Haste) -> Attempt<()> {
        self.reach(largest(heaps))
    }

    fn value(&mut self, heap: &[IBig]) -> Attempt<Value> {
        Ok(Nimber(self.sequence()?.big_value(size(heap))).into())
    }

    fn list_moves(&mut self, heap: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let (Some(sequence), Some(Nimber(target))) = (&self.sequence, target.nimber()) else {
            return Err(Setback::NotCovered);
        };
        let mut moves = HeapMoves::new(sequence, &self.budget);
        for parts in moves.reaching(size(heap), target, listing.most())? {
            listing.add(SlotChanges { heaps: vec![(0, parts)], memory: Vec::new() });
        }
        listing.has_gaps |= moves.skipped_some;
        Ok(())
    }

    fn method(&self, heaps: &PartList) -> Method {
        self.period_used(heaps).map_or(Method::Table, |_| Method::Proof)
    }

    fn grounds(&self, heaps: &PartList) -> Vec<Text> {
        Vec::from_iter(self.period_used(heaps).map(|Period { preperiod, period, saltus }| {
            if saltus > 0 {
                text!("explain-rising-period", preperiod, period, saltus)
            } else {
                text!("explain-period", preperiod, period)
            }
        }))
    }
}

impl Bidder<TableJob> for Sequencer {
    fn bid(&mut self, job: &TableJob) -> Attempt<Bid> {
        self.bid_for(job.positions.max as usize)
    }

    fn forget(&mut self) {
        self.drop_values();
    }
}

impl Tabulator for Sequencer {
    fn fill(&mut self, job: &TableJob) -> Attempt<Filling> {
        let max = job.positions.max as usize;
        self.reach(max)?;
        let sequence = self.sequence.take().ok_or(Setback::NotCovered)?;
        if sequence.proof.as_ref().is_some_and(|proof| proof.period().saltus as u128 * max as u128 >= 1 << 31)
        {
            return Err(Error::out_of_reach(text!("reach-values-too-large")).into());
        }
        let method = if sequence.proof.is_some() { Method::Proof } else { Method::Table };
        Ok(Filling { kernel: sequence.kernel(), cells: Filled::Sequence(Box::new(sequence)), method })
    }
}

impl Bidder<CountJob> for Sequencer {
    /// Where it can, the table of the same sequence finds the period and counts through it. It cannot reach 2^63,
    /// hold values that rise for long, or add up so many sizes.
    fn bid(&mut self, job: &CountJob) -> Attempt<Bid> {
        const MANY_HEAPS: i64 = 1 << 24;
        let max = i64::try_from(job.choices.hull().most).unwrap_or(i64::MAX);
        let applies = max >= MANY_HEAPS && self.subject.forced != Some(Method::Table);
        let kind = applies.then(|| Parts::heap_kind(&job.rule.form)).flatten().ok_or(Setback::NotCovered)?;
        let is_past_tables =
            SeparatedCount::of_intervals(job).ok_or(Setback::NotCovered)?.has_weights() || max == i64::MAX;
        let is_needed = |shape: &Shape| shape.is_finite() && (is_past_tables || !shape.triples.is_empty());
        let sequence = Sequence::new(&kind, 0, &self.budget)?.filter(|sequence| is_needed(&sequence.shape));
        self.sequence = sequence.map(|new| new.ready_for(Some(Method::Proof), None)).transpose()?;
        Ok(self.sequence()?.bid(usize::MAX))
    }
}

impl Counter for Sequencer {
    fn count(&mut self, job: &CountJob) -> Attempt<Count> {
        let (parts, budget) =
            (SeparatedCount::of_intervals(job).ok_or(Setback::NotCovered)?, self.budget.clone());
        let sequence = self.sequence()?;
        sequence.reach(usize::MAX)?;
        let proof = sequence
            .proof
            .as_ref()
            .filter(|proof| has_frequencies(proof.period(), &parts))
            .ok_or(Gap::ValuesRise)?;
        let value = parts.count_intervals(&budget, &mut |_, bounds| {
            periodic_frequencies(proof.period(), proof.values(), bounds)
        })?;
        Ok(Count { value, method: Method::Proof, kernel: text!("kernel-period") })
    }
}
