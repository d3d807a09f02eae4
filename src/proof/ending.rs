//! That play ends, and the order of positions that this gives.

use dashu_int::UBig;
use serde::{Deserialize, Serialize};

use super::gap::{Gap, Shown, require};
use super::logic::AFTER;
use super::model::Model;
use super::moves::Splits;
use crate::automata::{Affine, Dfa, Direction, Track};

/// Play ends if every move lowers a list of these, in lexicographic order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    #[serde(rename = "max")]
    LargestHeap,
    /// A weight for each heap and memory.
    #[serde(untagged)]
    Sum(Vec<i64>),
}

impl Model {
    /// The moves that keep the measure as it is. `None` if one raises it, or if it has no lower bound.
    pub fn keeping(&mut self, moves: &Dfa, measure: &Measure) -> Shown<Option<Dfa>> {
        match measure {
            Measure::Sum(weights) => self.keeping_sum(moves, weights),
            Measure::LargestHeap => {
                if !self.where_largest_exceeds(moves, AFTER, 0)?.is_empty() {
                    return Ok(None);
                }
                let falls = self.where_largest_exceeds(moves, 0, AFTER)?;
                Ok(Some(self.algebra.without(moves, &falls)?))
            }
        }
    }

    /// The moves where some heap on the tracks from `first` is larger than every heap on those from `second`.
    fn where_largest_exceeds(&mut self, moves: &Dfa, first: Track, second: Track) -> Shown<Dfa> {
        let mut found = Dfa::constant(false);
        for large in (first..).take(self.heaps) {
            let mut exceeding = moves.clone();
            for small in (second..).take(self.heaps) {
                let is_less = self.algebra.less(&Affine::track(small), &Affine::track(large))?;
                exceeding = self.algebra.and(&exceeding, &is_less)?;
            }
            found = self.algebra.or(&found, &exceeding)?;
        }
        Ok(found)
    }

    fn keeping_sum(&mut self, moves: &Dfa, weights: &[i64]) -> Shown<Option<Dfa>> {
        let is_bounded = |slot: usize| {
            slot.checked_sub(self.heaps).is_some_and(|memory| self.ranges[memory].most.is_some())
        };
        if weights.len() != self.slots() as usize
            || (0..weights.len()).any(|slot| weights[slot] < 0 && !is_bounded(slot))
        {
            return Ok(None);
        }
        let [before, after] =
            [0, AFTER].map(|first| Affine::weighted((first..).zip(weights.iter().copied())));
        let (rises, stays) = (self.algebra.less(&before, &after)?, self.algebra.equal(&before, &after)?);
        Ok(if self.algebra.and(moves, &rises)?.is_empty() {
            Some(self.algebra.and(moves, &stays)?)
        } else {
            None
        })
    }

    pub fn show_that_play_ends(&mut self, measures: &[Measure]) -> Shown<()> {
        let mut undecided = self.moves.clone();
        for measure in measures {
            undecided = self
                .keeping(&undecided, measure)?
                .ok_or_else(|| Gap::flaw("a measure does not fall with every move"))?;
        }
        require(undecided.is_empty(), "the measures do not show that play ends")?;
        for Splits { parts, copies } in &self.splits {
            for track in (AFTER..).take(copies.len()) {
                let is_no_smaller = self.algebra.at_most(&Affine::track(0), &Affine::track(track))?;
                require(
                    self.algebra.and(parts, &is_no_smaller)?.is_empty(),
                    "a split may leave a part as large as its heap",
                )?;
            }
        }
        Ok(())
    }

    /// The member that is least by each measure in turn, and then by each track.
    pub fn first_member(&mut self, set: &Dfa, measures: &[Measure]) -> Shown<Option<Vec<UBig>>> {
        let mut set = set.clone();
        for measure in measures {
            set = self.least_by(&set, measure)?;
        }
        for track in set.tracks.clone() {
            set = self.algebra.least_by(&set, &Affine::track(track))?;
        }
        let order: Vec<_> = set.tracks.iter().map(|&track| (track, Direction::Rising)).collect();
        Ok(self.algebra.members(&set, &[], &order, 1)?.and_then(|mut members| members.pop()))
    }

    fn least_by(&mut self, set: &Dfa, measure: &Measure) -> Shown<Dfa> {
        if let Measure::Sum(weights) = measure {
            return Ok(self.algebra.least_by(set, &Affine::weighted((0..).zip(weights.iter().copied())))?);
        }
        let (mut covered, ceiling) = (set.clone(), Affine::track(AFTER));
        for heap in (0..).take(self.heaps) {
            let fits = self.algebra.at_most(&Affine::track(heap), &ceiling)?;
            covered = self.algebra.and(&covered, &fits)?;
        }
        let least = self.algebra.least_by(&covered, &ceiling)?;
        Ok(self.algebra.exists(&least, |track| track == AFTER)?)
    }
}
