//! That play ends.

use serde::{Deserialize, Serialize};

use super::logic::{AFTER, SPARE};
use super::model::Model;
use super::moves::Splits;
use crate::automata::{Affine, Algebra, Dfa, Track};
use crate::objection::{Checked, Objection, require};

/// Play ends if every move lowers a list of these, in lexicographic order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    #[serde(rename = "max")]
    LargestHeap,
    /// A weight for each heap and memory. Some may be negative, as in `e - s`.
    #[serde(untagged)]
    Sum(Vec<i64>),
}

impl Model {
    /// The moves that keep the measure as it is. `None` if one raises it, or if it has no lower bound.
    pub fn keeping(&self, algebra: &mut Algebra, moves: &Dfa, measure: &Measure) -> Checked<Option<Dfa>> {
        match measure {
            Measure::Sum(weights) => self.keeping_sum(algebra, moves, weights),
            Measure::LargestHeap => {
                if !self.where_largest_exceeds(algebra, moves, AFTER, 0)?.is_empty() {
                    return Ok(None);
                }
                let falls = self.where_largest_exceeds(algebra, moves, 0, AFTER)?;
                Ok(Some(algebra.without(moves, &falls)?))
            }
        }
    }

    /// The moves where some heap on the tracks from `first` is larger than every heap on those from `second`.
    fn where_largest_exceeds(
        &self,
        algebra: &mut Algebra,
        moves: &Dfa,
        first: Track,
        second: Track,
    ) -> Checked<Dfa> {
        let mut found = Dfa::constant(false);
        for large in (first..).take(self.heaps()) {
            let mut exceeding = moves.clone();
            for small in (second..).take(self.heaps()) {
                let is_less = algebra.less(&Affine::track(small), &Affine::track(large))?;
                exceeding = algebra.and(&exceeding, &is_less)?;
            }
            found = algebra.or(&found, &exceeding)?;
        }
        Ok(found)
    }

    fn keeping_sum(&self, algebra: &mut Algebra, moves: &Dfa, weights: &[i64]) -> Checked<Option<Dfa>> {
        if weights.len() != self.slots() as usize {
            return Ok(None);
        }
        let [before, after] =
            [0, AFTER].map(|first| Affine::weighted((first..).zip(weights.iter().copied())));
        let (rises, stays) = (algebra.less(&before, &after)?, algebra.equal(&before, &after)?);
        let is_natural = weights.iter().all(|&weight| weight >= 0);
        let cannot_fall_for_ever =
            algebra.and(moves, &rises)?.is_empty() && (is_natural || has_floor(algebra, moves, &before)?);
        Ok(if cannot_fall_for_ever { Some(algebra.and(moves, &stays)?) } else { None })
    }

    pub fn show_that_play_ends(&self, algebra: &mut Algebra, measures: &[Measure]) -> Checked<()> {
        let mut undecided = self.moves().clone();
        for measure in measures {
            undecided = self.keeping(algebra, &undecided, measure)?.ok_or(Objection::MeasureRises)?;
        }
        require(undecided.is_empty(), Objection::MeasuresUndecided)?;
        for Splits { parts, copies } in self.splits() {
            for track in (AFTER..).take(copies.len()) {
                let is_no_smaller = algebra.at_most(&Affine::track(0), &Affine::track(track))?;
                require(algebra.and(parts, &is_no_smaller)?.is_empty(), Objection::PartNotSmaller)?;
            }
        }
        Ok(())
    }
}

/// True if there is a number that the measure is never below where one of these moves is made.
fn has_floor(algebra: &mut Algebra, moves: &Dfa, measure: &Affine) -> Checked<bool> {
    let is_below = algebra.less(&measure.plus(1, &Affine::track(SPARE))?, &Affine::default())?;
    let passed = algebra.and(moves, &is_below)?;
    let passed = algebra.exists(&passed, |track| track != SPARE)?;
    Ok(!algebra.not(&passed)?.is_empty())
}
