//! A move on named heaps as an automaton: that it shortens play, and from where it leads into a set.

use super::naming::{NamedMove, Naming};
use super::sets::SummarySets;
use super::tracks::*;
use crate::automata::{Dfa, Track};
use crate::induction::{AFTER, assume_move};
use crate::objection::Checked;
use crate::rules::Expr;
use crate::rules::operator::Binary;

/// Orders of the positions on one number of heaps in which nothing falls for ever.
#[derive(Clone, Copy)]
pub enum PlayOrder {
    Total,
    /// Lexicographic, so some heap falls and none before it rises.
    FromFirst,
    FromLast,
}

pub struct SummaryMove {
    named: NamedMove,
    /// The named heaps before and after, and the possible summaries of all the heaps before.
    relation: Dfa,
}

/// The positions that have a move into the target: some that surely do, or else all that possibly do.
///
/// Heaps are chosen one by one, and each may decide which of the moves is made, and whether another heap is needed.
pub fn leading_into(
    moves: &[SummaryMove],
    target: &Dfa,
    is_sure: bool,
    sets: &mut SummarySets,
) -> Checked<Dfa> {
    let mut set = Dfa::constant(false);
    for slot in (0..moves.iter().map(SummaryMove::free_slots).max().unwrap_or(0)).rev() {
        for own in moves.iter().filter(|own| own.free_slots() == slot + 1) {
            let own = own.on_free_slots(target, is_sure, sets)?;
            set = sets.algebra.or(&set, &own)?;
        }
        if slot == 0 && moves[0].named.slots[0] == Naming::Held {
            break;
        }
        let (heap, facts) = (NamedHeap::before(slot), whereabouts(slot, Naming::Chosen, &set, sets)?);
        set = if is_sure {
            sets.guaranteed(&set, heap, &facts)?
        } else {
            let fit = sets.algebra.and(&set, &facts)?;
            sets.possibly(&fit, heap)?
        };
    }
    for open in moves.iter().filter(|own| is_sure && own.named.is_open) {
        let swept = open.sweeping_into(target, sets)?;
        set = sets.algebra.or(&set, &swept)?;
    }
    Ok(set)
}

/// What is known of where a heap lies, given those in earlier slots. What `set` cannot use is left out.
fn whereabouts(slot: usize, naming: Naming, set: &Dfa, sets: &mut SummarySets) -> Checked<Dfa> {
    let index = |slot| NamedHeap::before(slot).index;
    let (own, mut facts) = (read(index(slot)), Vec::new());
    if set.tracks().contains(&LENGTH) {
        facts.push(own.clone().with(Binary::Less, read(LENGTH)));
    }
    if let Naming::Neighbour(distance) = naming {
        facts.push(own.with(Binary::Equal, read(index(0)).plus(distance)));
    } else {
        let earlier = (0..slot).map(index).filter(|other| set.tracks().contains(other));
        facts.extend(earlier.map(|other| own.clone().with(Binary::NotEqual, read(other))));
    }
    sets.truth(&Expr::all(facts))
}

impl SummaryMove {
    /// `None` if there is no such move.
    pub fn new(named: NamedMove, sets: &mut SummarySets) -> Checked<Option<Self>> {
        let heaps: Vec<_> = (0..named.slots.len()).map(NamedHeap::before).collect();
        let context = sets.containing(&heaps)?;
        let mut translator = translator(sets.algebra, &context);
        let unchanged = assume_move(&mut translator, &named.family, heaps.len(), &[])?;
        let (changed, algebra) = translator.conclusion()?;
        let moves = algebra.all([&changed].into_iter().chain(&unchanged))?;
        let after = |track: Track| {
            track.checked_sub(AFTER).map_or(track, |slot| NamedHeap::after(slot as usize).size)
        };
        let relation = sets.algebra.renamed(&moves, after)?;
        Ok((!relation.is_empty()).then_some(Self { named, relation }))
    }

    fn slots(&self) -> std::ops::Range<usize> {
        0..self.named.slots.len()
    }

    pub fn falls(&self, play_order: PlayOrder, sets: &mut SummarySets) -> Checked<bool> {
        let [before, after] =
            [NamedHeap::before, NamedHeap::after].map(|heap| move |slot| read(heap(slot).size));
        let index = |slot| read(NamedHeap::before(slot).index);
        let leads = |order: Binary| {
            let leads = |own: usize| {
                let yields = |other: usize| {
                    index(own)
                        .with(order, index(other))
                        .with(Binary::Or, after(other).with(Binary::AtMost, before(other)))
                };
                let others = self.slots().filter(|&other| other != own).map(yields);
                after(own).with(Binary::Less, before(own)).with(Binary::And, Expr::all(others.collect()))
            };
            Expr::join(Binary::Or, self.slots().map(leads).collect()).unwrap_or(Expr::Const(0))
        };
        let falls = match play_order {
            PlayOrder::Total => Expr::total(self.slots().map(after).collect())
                .with(Binary::Less, Expr::total(self.slots().map(before).collect())),
            PlayOrder::FromFirst => leads(Binary::Less),
            PlayOrder::FromLast => leads(Binary::Greater),
        };
        let falls = sets.truth(&falls)?;
        let mut others = sets.algebra.without(&self.relation, &falls)?;
        for slot in self.slots() {
            let facts = whereabouts(slot, self.named.slots[slot], &others, sets)?;
            others = sets.algebra.and(&others, &facts)?;
        }
        Ok(others.is_empty())
    }

    /// How many slots are held or chosen. They come first.
    fn free_slots(&self) -> usize {
        self.named.slots.iter().filter(|naming| !matches!(naming, Naming::Neighbour(_))).count()
    }

    /// As [`leading_into`], for this move, with the heaps of the free slots still named.
    fn on_free_slots(&self, target: &Dfa, is_sure: bool, sets: &mut SummarySets) -> Checked<Dfa> {
        let mut set = self.with_rest(target, is_sure, sets)?;
        for (slot, &naming) in self.named.slots.iter().enumerate().rev() {
            let Naming::Neighbour(distance) = naming else { break };
            let (heap, facts) = (NamedHeap::before(slot), whereabouts(slot, naming, &set, sets)?);
            if !is_sure {
                let fit = sets.algebra.and(&facts, &set)?;
                set = sets.possibly(&fit, heap)?;
                continue;
            }
            let index = read(NamedHeap::before(0).index).plus(distance);
            let exists = sets.truth(&match distance {
                ..0 => Expr::Const(0).with(Binary::AtMost, index),
                _ => index.with(Binary::Less, read(LENGTH)),
            })?;
            let unfit = sets.algebra.without(&facts, &set)?;
            let may_be_unfit = sets.possibly(&unfit, heap)?;
            set = sets.algebra.without(&exists, &may_be_unfit)?;
        }
        Ok(set)
    }

    /// The same with all its heaps still named, so that the summaries are those of the rest.
    fn with_rest(&self, target: &Dfa, is_sure: bool, sets: &mut SummarySets) -> Checked<Dfa> {
        let target = match self.named.holds {
            Some(slot) => sets.algebra.renamed(target, HELD.onto(NamedHeap::after(slot)))?,
            None => target.clone(),
        };
        let joining = self.slots().filter(|&slot| Some(slot) != self.named.holds);
        let mut arrives =
            sets.parted(&target, &joining.map(NamedHeap::after).collect::<Vec<_>>(), is_sure)?;
        if self.named.is_open && !is_sure {
            // The rest may become anything.
            arrives = sets.exists_both(&arrives, &sets.possible.clone(), is_summary)?;
        }
        self.arriving(&arrives, is_sure, sets)
    }

    fn arriving(&self, results: &Dfa, is_sure: bool, sets: &mut SummarySets) -> Checked<Dfa> {
        let moves =
            sets.parted(&self.relation, &self.slots().map(NamedHeap::before).collect::<Vec<_>>(), is_sure)?;
        sets.exists_both(&moves, results, |track| {
            self.slots().any(|slot| track == NamedHeap::after(slot).size)
        })
    }

    /// Call a heap *good* if it is in the target by itself. If adding a good heap never leaves the target, then from
    /// outside it, it is a move into the target to make every heap good that is not.
    fn sweeping_into(&self, target: &Dfa, sets: &mut SummarySets) -> Checked<Dfa> {
        let (before, after) = (NamedHeap::before(0), NamedHeap::after(0));
        let stays = sets.parted(target, &[before], true)?;
        let no_rest =
            sets.truth(&are_zero(stays.tracks().iter().copied().filter(|&track| is_summary(track))))?;
        let good = sets.exists_both(&stays, &no_rest, is_summary)?;
        let added = sets.algebra.all([target, &sets.possible, &good])?;
        if !sets.is_within(&added, &stays)? {
            return Ok(Dfa::constant(false));
        }
        let becomes_good = sets.algebra.renamed(&good, before.onto(after))?;
        let becomes_good = self.arriving(&becomes_good, true, sets)?;
        let stuck = sets.algebra.combine(&good, &becomes_good, |is, becomes| !is && !becomes)?;
        let may_be_stuck = sets.possibly(&stuck, before)?;
        Ok(sets.algebra.combine(&may_be_stuck, target, |is_stuck, is_there| !is_stuck && !is_there)?)
    }
}
