//! One heap of any size, by the proved recurrence of a [window of options](SlidingWindow) that slides up with it.

use dashu_int::{IBig, UBig};

use super::answer::Method;
use super::offer::{Attempt, Bid, Bidder, Entry, Haste, PartSolver, Setback, Subject};
use super::{learn, ranges};
use crate::automata::{Algebra, Dfa, NumberSystem, Track};
use crate::budget::Budget;
use crate::convention::{Goal, Nimber, Outcome, Value};
use crate::game::{Listing, PartList, SlotChanges};
use crate::proof::{Direction, Gap, SetMembers, SlidingWindow, VALUE};
use crate::{Text, text};

pub const ENTRY: Entry = Entry {
    serves: &[Method::Proof],
    covers: |subject| subject.is_classic() && subject.form.is_normal(),
    solver: Some(|subject, budget| {
        Box::new(RecurrenceSolver { subject: subject.clone(), window: None, budget: budget.clone() })
    }),
    tabulator: None,
    counter: None,
};

const SECONDS_FOR_A_PROOF: f64 = 1e-3;
/// A table of fewer heaps is as quick.
const LARGE_HEAP: i64 = 1 << 20;
/// The window is looked at from the first of these heaps to the second.
const PROBED_HEAPS: [i64; 2] = [1 << 12, 1 << 52];
/// The recurrence takes about so many steps for each digit, if a heap is so many times as large as its window.
const MOST_WINDOWS_A_HEAP: i64 = 300;

struct RecurrenceSolver {
    subject: Subject,
    /// Sought when first needed. There may be none.
    window: Option<Option<SlidingWindow>>,
    budget: Budget,
}

fn heap_of(part: &[IBig]) -> Attempt<UBig> {
    let [heap] = part else { return Err(Setback::NotCovered) };
    heap.clone().try_into().map_err(|_| Setback::NotCovered)
}

/// The number that a relation on two tracks pairs with this one, if any.
fn partner(algebra: &mut Algebra, relation: &Dfa, track: Track, number: &UBig) -> Attempt<Option<UBig>> {
    let other = if track == VALUE { 0 } else { VALUE };
    let members = algebra.members(relation, &[(track, number.clone())], &[(other, Direction::Rising)], 1)?;
    Ok(members.and_then(|mut members| members.pop()?.pop()))
}

impl RecurrenceSolver {
    /// True if the options look like a window that keeps a share of the heap. Other methods serve the rest.
    fn has_wide_window(&self) -> bool {
        let heaps = (PROBED_HEAPS[0].ilog2()..=PROBED_HEAPS[1].ilog2()).step_by(4).map(|bits| 1 << bits);
        ranges::windows(&self.subject, heaps, |heap, width| {
            width.min(heap - width) * MOST_WINDOWS_A_HEAP >= heap
        })
    }

    fn reader(&self) -> Attempt<(&SlidingWindow, Algebra)> {
        let window = self.window.as_ref().and_then(Option::as_ref).ok_or(Setback::NotCovered)?;
        Ok((window, Algebra::new(NumberSystem::BINARY, u64::MAX, &self.budget)))
    }
}

impl Bidder<PartList> for RecurrenceSolver {
    fn bid(&mut self, parts: &PartList) -> Attempt<Bid> {
        let is_large = |part: &[IBig]| heap_of(part).is_ok_and(|heap| heap >= UBig::from(LARGE_HEAP as u64));
        let is_wanted = self.subject.forced.is_some() || parts.iter().any(is_large);
        let may_be_proved = || self.window.as_ref().map_or_else(|| self.has_wide_window(), Option::is_some);
        let are_single = parts.iter().all(|part| part.len() == 1);
        (is_wanted && are_single && may_be_proved())
            .then_some(Bid::Sure(SECONDS_FOR_A_PROOF))
            .ok_or(Setback::NotCovered)
    }
}

impl PartSolver for RecurrenceSolver {
    fn knows(&mut self, parts: &PartList) -> bool {
        matches!(self.window, Some(Some(_))) && parts.iter().all(|part| part.len() == 1)
    }

    fn work(&mut self, _: &PartList, _: Haste) -> Attempt<()> {
        if self.window.is_none() {
            let proved =
                SlidingWindow::new(&self.subject.form, learn::transitions(&self.budget), &self.budget);
            self.window =
                Some(proved.map(Some).or_else(|objection| Gap::from(objection).or_stop().map(|_| None))?);
        }
        self.reader().map(drop)
    }

    fn value(&mut self, part: &[IBig]) -> Attempt<Value> {
        let ((window, mut algebra), mut heap) = (self.reader()?, heap_of(part)?);
        while let Some(smaller) = partner(&mut algebra, window.repeats(), 0, &heap)? {
            heap = smaller;
        }
        let value = partner(&mut algebra, window.firsts(), 0, &heap)?.ok_or(Setback::NotCovered)?;
        Ok(if self.subject.goal == Goal::Grundy {
            Nimber(value).into()
        } else {
            Outcome::win_if(!value.is_zero()).into()
        })
    }

    /// The heaps of one value form a chain, of which a window holds one link at most.
    fn list_moves(&mut self, part: &[IBig], target: &Value, listing: &mut Listing) -> Attempt<()> {
        let ((window, mut algebra), heap) = (self.reader()?, heap_of(part)?);
        let Nimber(target) = target.nimber().cloned().unwrap_or_default();
        let (mut last_below, mut next) = (None, partner(&mut algebra, window.firsts(), VALUE, &target)?);
        while let Some(link) = next.take_if(|link| *link < heap) {
            next = partner(&mut algebra, window.repeats(), VALUE, &link)?;
            last_below = Some(link);
        }
        if let Some(option) = last_below.filter(|_| next != Some(heap)) {
            listing.add(SlotChanges { heaps: vec![(0, vec![option])], memory: Vec::new() });
        }
        Ok(())
    }

    fn method(&self, _: &PartList) -> Method {
        Method::Proof
    }

    fn grounds(&self, _: &PartList) -> Vec<Text> {
        vec![text!("explain-recurrence")]
    }
}
