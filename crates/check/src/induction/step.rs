//! The step of the induction: what claimed values of the results imply for each position.

use super::logic::{AFTER, BOUND, SPARE, VALUE};
use super::model::Model;
use super::moves::Splits;
use crate::automata::{Affine, Algebra, Dfa, NumberSystem, Track};
use crate::claim::Provable;
use crate::objection::{Checked, Objection, require};

/// Counting more moves than this family by family takes too many products.
const MOST_COUNTED_APART: u32 = 4;

impl Model {
    /// The positions at which the set differs from what it says of their results.
    pub(super) fn where_induction_fails(
        &self,
        algebra: &mut Algebra,
        set: &Dfa,
        of: Provable,
    ) -> Checked<Dfa> {
        let implied = match of {
            Provable::Losing => {
                let by_moves = self.implied_losses(algebra, set)?;
                self.with_endings(algebra, by_moves)?
            }
            Provable::Grundy => self.implied_values(algebra, set)?,
        };
        let implied = algebra.and(&implied, self.positions())?;
        let differing = algebra.combine(set, &implied, |own, implied| own != implied)?;
        Ok(algebra.exists(&differing, |track| track == VALUE)?)
    }

    /// The plain moves whose result is in the set.
    pub fn moves_into(&self, algebra: &mut Algebra, set: &Dfa) -> Checked<Dfa> {
        if !self.factored().is_empty() {
            return self.factored_into(algebra, set, &|track| track >= BOUND);
        }
        let results = as_results(algebra, set)?;
        Ok(algebra.and(self.moves(), &results)?)
    }

    /// The moves into the set, from their factors, for some choice of the bound tracks.
    fn factored_into(
        &self,
        algebra: &mut Algebra,
        set: &Dfa,
        is_bound: &dyn Fn(Track) -> bool,
    ) -> Checked<Dfa> {
        let (results, mut all) = (as_results(algebra, set)?, Dfa::constant(false));
        let results = [algebra.downward(&results)?];
        for factors in self.factored() {
            let own = algebra.joined(&[&factors[..], &results].concat(), is_bound)?;
            all = algebra.or(&all, &own)?;
        }
        Ok(algebra.and(&all, self.positions())?)
    }

    /// Where at least `needed` plain moves have their result in the set.
    ///
    /// The subset construction on all moves at once has the product of the families' states. So each family is
    /// counted, and made minimal, by itself.
    pub(super) fn with_moves_into(&self, algebra: &mut Algebra, set: &Dfa, needed: u32) -> Checked<Dfa> {
        let is_factored = !self.factored().is_empty();
        if is_factored && needed == 1 {
            return self.factored_into(algebra, set, &|track| track >= BOUND || is_result(track));
        }
        if is_factored || needed > MOST_COUNTED_APART {
            let moves = self.moves_into(algebra, set)?;
            return Ok(algebra.at_least(needed, &moves, is_result)?);
        }
        let results = as_results(algebra, set)?;
        // For each count: where the families so far have at least so many.
        let mut have: Vec<Dfa> = (0..=needed).map(|count| Dfa::constant(count == 0)).collect();
        for family in self.families() {
            let (moves, earlier) = (algebra.and(family, &results)?, have.clone());
            for count in 1..=needed {
                let has_own = algebra.at_least(count, &moves, is_result)?;
                for (has_total, has_rest) in have[count as usize..].iter_mut().zip(&earlier) {
                    let has_both = algebra.and(&has_own, has_rest)?;
                    *has_total = algebra.or(has_total, &has_both)?;
                }
            }
        }
        Ok(have.swap_remove(needed as usize))
    }

    fn implied_losses(&self, algebra: &mut Algebra, losses: &Dfa) -> Checked<Dfa> {
        require(self.splits().is_empty(), Objection::SplitNeedsValues)?;
        let (form, moves) = (self.form(), self.moves());
        let needed = form.veto.map_or(Some(1), |veto| u32::try_from(veto.rejections).ok()?.checked_add(1));
        let needed = needed.ok_or(Objection::VetoTooStrong)?;
        let mut wins = self.with_moves_into(algebra, losses, needed)?;
        if form.veto.is_some_and(|veto| !veto.strict) {
            // With more moves than the veto stops, all of them winning is a case of enough of them winning.
            let many = algebra.at_least(needed, moves, is_result)?;
            let few = algebra.without(moves, &many)?;
            let lost_results = as_results(algebra, losses)?;
            let losing = algebra.without(&few, &lost_results)?;
            let (can_move, can_lose) =
                (algebra.exists(&few, is_result)?, algebra.exists(&losing, is_result)?);
            let must_win = algebra.without(&can_move, &can_lose)?;
            wins = algebra.or(&wins, &must_win)?;
        }
        if form.misere {
            let can_move = self.with_moves_into(algebra, &Dfa::constant(true), 1)?;
            return Ok(algebra.without(&can_move, &wins)?);
        }
        Ok(algebra.not(&wins)?)
    }

    /// The least value that no move reaches.
    fn implied_values(&self, algebra: &mut Algebra, values: &Dfa) -> Checked<Dfa> {
        require(self.form().is_normal() && self.form().ends_plainly(), Objection::NoGrundyValues)?;
        let mut reached = self.with_moves_into(algebra, values, 1)?;
        for splits in self.splits() {
            let valued = splits.valued(algebra, values)?;
            let valued = algebra.exists(&valued, is_result)?;
            reached = algebra.or(&reached, &valued)?;
        }
        least_missing(algebra, &reached)
    }
}

/// Each position with the least number on [`VALUE`] that it has not `reached`.
pub(super) fn least_missing(algebra: &mut Algebra, reached: &Dfa) -> Checked<Dfa> {
    let is_smaller = algebra.less(&Affine::track(SPARE), &Affine::track(VALUE))?;
    let smaller_reached = algebra.renamed(reached, |track| if track == VALUE { SPARE } else { track })?;
    let gaps = algebra.without(&is_smaller, &smaller_reached)?;
    let has_gap = algebra.exists(&gaps, |track| track == SPARE)?;
    Ok(algebra.combine(reached, &has_gap, |reached, has_gap| !reached && !has_gap)?)
}

impl Splits {
    /// The splits, each with the XOR of its parts' values on [`VALUE`]. An empty part has value 0, as play ends.
    pub fn valued(&self, algebra: &mut Algebra, values: &Dfa) -> Checked<Dfa> {
        require(algebra.numeration() == NumberSystem::BINARY, Objection::SplitNeedsBase2)?;
        let xor = algebra.digitwise([VALUE, SPARE, SPARE + 1], |first, second| first != second)?;
        let nothing = algebra.equal(&Affine::track(VALUE), &Affine::default())?;
        let mut valued = algebra.and(&self.parts, &nothing)?;
        for (part, _) in (AFTER..).zip(&self.copies).filter(|(_, copies)| *copies % 2 == 1) {
            let own = algebra.renamed(values, |track| if track == VALUE { SPARE } else { part })?;
            let added = algebra.and(&own, &xor)?;
            let added = algebra.exists(&added, |track| track == SPARE)?;
            let added = algebra.and(&valued, &added)?;
            let added = algebra.exists(&added, |track| track == VALUE)?;
            valued = algebra.renamed(&added, |track| if track > VALUE { VALUE } else { track })?;
        }
        Ok(valued)
    }
}

/// The same set of positions, on the tracks of a move's result.
fn as_results(algebra: &mut Algebra, set: &Dfa) -> Checked<Dfa> {
    Ok(algebra.renamed(set, |track| if track < AFTER { track + AFTER } else { track })?)
}

fn is_result(track: Track) -> bool {
    (AFTER..VALUE).contains(&track)
}
