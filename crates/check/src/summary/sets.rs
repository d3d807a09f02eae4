//! Sets of summaries, and the ways from a heap with the rest to all of them together, and back.
//!
//! The same tracks hold the summaries of the rest before a heap joins it, and of the whole afterwards.

use super::kinds::{Summary, SummaryKind};
use super::tracks::*;
use crate::automata::{Algebra, Dfa, Track};
use crate::objection::{Checked, Objection, require};
use crate::rules::Expr;
use crate::rules::operator::Binary;

const MOST_HEAPS_TO_CLOSE: usize = 8;
/// Each looks at one more of the heaps that summaries guarantee.
const NARROWINGS: usize = 2;

pub struct SummarySets<'a> {
    pub algebra: &'a mut Algebra,
    /// For each summary in the order of updating: its track, and what [`NEXT`] can be once [`ITEM`] has joined.
    updates: Vec<(Track, Dfa)>,
    guarantees: Vec<[Dfa; 2]>,
    /// It holds the summaries of every list of heaps, and perhaps others.
    pub possible: Dfa,
}

impl<'a> SummarySets<'a> {
    pub fn new(algebra: &'a mut Algebra, summaries: &[Summary]) -> Checked<Self> {
        let mut sets = Self { algebra, updates: vec![], guarantees: vec![], possible: Dfa::constant(true) };
        let (dependent, plain): (Vec<_>, Vec<_>) =
            (FIRST_SUMMARY..).zip(summaries).partition(|(_, summary)| summary.is_dependent());
        for &(track, summary) in plain.iter().chain(&dependent) {
            let is_negative = summary.value.clone().with(Binary::Less, Expr::Const(0));
            let is_unfit = sets.truth(&is_negative.with(Binary::And, summary.condition.clone()))?;
            require(is_unfit.is_empty(), Objection::NegativeItem)?;
            let [given, guaranteed] = summary.guarantee(track);
            let guarantee = [sets.truth(&given)?, sets.truth(&guaranteed)?];
            sets.guarantees.push(guarantee);
        }
        for (track, summary) in plain {
            let next = summary.joined(track, read(track), summary.item());
            let update = read(NEXT).with(Binary::Equal, next).with(Binary::And, summary.can_join(track));
            let update = sets.truth(&update)?;
            sets.updates.push((track, update));
        }
        let members = sets.joined(&Dfa::constant(true), HELD)?;
        for (track, summary) in dependent {
            let update = sets.dependent_update(track, summary, summaries, &members)?;
            // It reads the plain summaries of the rest, so it goes before them.
            sets.updates.insert(0, (track, update));
        }
        let has_sum = summaries.iter().any(|summary| summary.kind == SummaryKind::Sum);
        match if has_sum { None } else { sets.closure(summaries.len())? } {
            Some(closure) => sets.possible = closure,
            None => sets.narrow()?,
        }
        Ok(sets)
    }

    /// The summaries of no heaps, of one more, and so on, if soon another heap adds none.
    fn closure(&mut self, summaries: usize) -> Checked<Option<Dfa>> {
        let tracks = (FIRST_SUMMARY..).take(summaries);
        let mut reached = self.truth(&are_zero(tracks))?;
        for _ in 0..MOST_HEAPS_TO_CLOSE {
            let longer = self.possibly(&reached, HELD)?;
            if self.is_within(&longer, &reached)? {
                return Ok(Some(reached));
            }
            reached = self.algebra.or(&reached, &longer)?;
        }
        Ok(None)
    }

    /// Leaves out the summaries that guarantee a heap which no possible rest can go with.
    fn narrow(&mut self) -> Checked<()> {
        for _ in 0..NARROWINGS {
            let impossible = self.guaranteed(&Dfa::constant(false), HELD, &Dfa::constant(true))?;
            self.possible = self.algebra.without(&self.possible, &impossible)?;
        }
        Ok(())
    }

    pub fn truth(&mut self, test: &Expr) -> Checked<Dfa> {
        truth(self.algebra, test)
    }

    /// If the new heap changes what the items read, the rest's own value is of no use. What the rest then adds is
    /// unknown, unless none of its possible `members` counts. So a heap that is larger than all others is alone.
    fn dependent_update(
        &mut self,
        track: Track,
        summary: &Summary,
        all: &[Summary],
        members: &Dfa,
    ) -> Checked<Dfa> {
        let afterwards = |track: Track| {
            let other = all.get(track.checked_sub(FIRST_SUMMARY)? as usize)?;
            Some(other.joined(track, read(track), other.item()))
        };
        let item = summary.item();
        let sources = (FIRST_SUMMARY..TRACKS).filter(|&source| reads(&item, |track| track == source));
        let stays = sources.filter_map(|source| Some(afterwards(source)?.with(Binary::Equal, read(source))));
        let rest = Expr::choice(Expr::all(stays.collect()), read(track), read(UNKNOWN));
        let next = summary.joined(track, rest, with_tracks(&item, afterwards));
        let update = self.truth(&read(NEXT).with(Binary::Equal, next))?;

        let of_member = with_tracks(&item, |track| afterwards(track).or(Some(read(ITEM.onto(HELD)(track)))));
        let counts = self.truth(&of_member)?;
        let may_count = self.exists_both(members, &counts, |track| HELD.has(track))?;
        let is_nothing = self.truth(&read(UNKNOWN).with(Binary::Equal, Expr::Const(0)))?;
        let unknown = self.algebra.or(&may_count, &is_nothing)?;
        self.exists_both(&update, &unknown, |track| track == UNKNOWN)
    }

    pub fn exists_both(&mut self, one: &Dfa, other: &Dfa, is_bound: impl Fn(Track) -> bool) -> Checked<Dfa> {
        let both = self.algebra.and(one, other)?;
        Ok(self.algebra.exists(&both, is_bound)?)
    }

    /// What the whole can be, if the heap and the rest are in the set.
    pub fn joined(&mut self, set: &Dfa, heap: NamedHeap) -> Checked<Dfa> {
        let mut set = set.clone();
        for (own, update) in self.updates.clone() {
            let update = self.algebra.renamed(&update, ITEM.onto(heap))?;
            let next = self.exists_both(&set, &update, |track| track == own)?;
            set = self.algebra.renamed(&next, |track| if track == NEXT { own } else { track })?;
        }
        Ok(set)
    }

    /// The heaps and the rests whose whole is in the set: surely, or else possibly.
    pub fn parted(&mut self, set: &Dfa, heaps: &[NamedHeap], is_sure: bool) -> Checked<Dfa> {
        let mut set = if is_sure { self.algebra.not(set)? } else { set.clone() };
        for &heap in heaps {
            for (own, update) in self.updates.clone().into_iter().rev() {
                if set.tracks().contains(&own) {
                    let update = self.algebra.renamed(&update, ITEM.onto(heap))?;
                    let next = self.algebra.renamed(&set, |track| if track == own { NEXT } else { track })?;
                    set = self.exists_both(&next, &update, |track| track == NEXT)?;
                }
            }
        }
        Ok(if is_sure { self.algebra.not(&set)? } else { set })
    }

    /// The wholes that may have a heap which, with the rest, is in the set.
    pub fn possibly(&mut self, set: &Dfa, heap: NamedHeap) -> Checked<Dfa> {
        let set = self.algebra.and(set, &self.possible)?;
        let whole = self.joined(&set, heap)?;
        Ok(self.algebra.exists(&whole, |track| heap.has(track))?)
    }

    /// Wholes that surely have such a heap: a summary guarantees some heap, and any like it will do.
    /// `facts` are true of every heap of the whole.
    pub fn guaranteed(&mut self, set: &Dfa, heap: NamedHeap, facts: &Dfa) -> Checked<Dfa> {
        let unfit = self.algebra.without(&self.possible, set)?;
        let unfit = self.algebra.and(&unfit, facts)?;
        let (unfit, mut sure) = (self.joined(&unfit, heap)?, Dfa::constant(false));
        for [given, guaranteed] in self.guarantees.clone() {
            let guaranteed = self.algebra.renamed(&guaranteed, ITEM.onto(heap))?;
            let may_be_unfit = self.exists_both(&unfit, &guaranteed, |track| heap.has(track))?;
            let is_fit = self.algebra.without(&given, &may_be_unfit)?;
            let is_fit = self.algebra.exists(&is_fit, |track| track == BIT)?;
            sure = self.algebra.or(&sure, &is_fit)?;
        }
        Ok(sure)
    }

    /// What the summaries can be where these heaps are among the whole.
    pub fn containing(&mut self, heaps: &[NamedHeap]) -> Checked<Dfa> {
        heaps.iter().try_fold(self.possible.clone(), |set, &heap| self.joined(&set, heap))
    }

    pub fn is_within(&mut self, set: &Dfa, other: &Dfa) -> Checked<bool> {
        Ok(self.algebra.without(set, other)?.is_empty())
    }
}
