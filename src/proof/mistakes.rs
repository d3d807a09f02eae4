//! Picks one position from those at which the checker found something wrong.

use dashu_int::UBig;
use nimlab_check::Mistakes;
use nimlab_check::induction::ample_transitions;

use super::{AFTER, Direction, Gap, Measure, Model, SetMembers, Sought};
use crate::automata::{Affine, Algebra, Dfa, Track};
use crate::budget::Budget;
use crate::error::Result;

/// The one whose tracks have the smallest total.
pub fn smallest_mistake(mistakes: &Mistakes, budget: &Budget) -> Result<Vec<UBig>> {
    let algebra = &mut Algebra::new(mistakes.numeration, ample_transitions(budget) / 16, budget);
    let total = Affine::weighted(mistakes.positions.tracks().iter().map(|&track| (track, 1)));
    let set = least_by(algebra, &mistakes.positions, &total)?;
    first_member(algebra, set, mistakes.positions.tracks())
}

/// One from which play reaches no other. The measures show that the model's play ends.
pub fn earliest_mistake(
    mistakes: &Mistakes,
    model: &Model,
    measures: &[Measure],
    budget: &Budget,
) -> Sought<Vec<UBig>> {
    let algebra = &mut Algebra::new(mistakes.numeration, ample_transitions(budget) / 16, budget);
    let mut set = mistakes.positions.clone();
    for (index, measure) in measures.iter().enumerate() {
        let Measure::Sum(weights) = measure else {
            set = least_by_largest(algebra, &set)?;
            continue;
        };
        let sum = Affine::weighted((0..).zip(weights.iter().copied()));
        if weights.iter().all(|&weight| weight >= 0) {
            set = least_by(algebra, &set, &sum)?;
            continue;
        }
        // Such a sum has a floor only where there is a move that the earlier measures leave to it.
        let without_move = where_all_moves_lower(algebra, &set, model, &measures[..index])?;
        if !without_move.is_empty() {
            set = without_move;
            break;
        }
        set = least_by_signed(algebra, &set, &sum)?;
    }
    Ok(first_member(algebra, set, mistakes.positions.tracks())?)
}

fn where_all_moves_lower(
    algebra: &mut Algebra,
    set: &Dfa,
    model: &Model,
    measures: &[Measure],
) -> Sought<Dfa> {
    let mut moves = model.moves().clone();
    for measure in measures {
        moves = model.keeping(algebra, &moves, measure)?.ok_or(Gap::NoMeasure)?;
    }
    let has_other = algebra.exists(&moves, |track| track >= AFTER)?;
    Ok(algebra.without(set, &has_other)?)
}

/// As [`least_by`], for a measure that may be negative, but has a floor on the set.
fn least_by_signed(algebra: &mut Algebra, set: &Dfa, measure: &Affine) -> Result<Dfa> {
    let raised = measure.plus(1, &Affine::track(AFTER))?;
    let is_negative = algebra.less(&raised, &Affine::default())?;
    let too_little = algebra.and(set, &is_negative)?;
    let too_little = algebra.exists(&too_little, |track| track != AFTER)?;
    let enough = algebra.not(&too_little)?;
    let just_enough = least_by(algebra, &enough, &Affine::track(AFTER))?;
    let lifted = algebra.and(set, &just_enough)?;
    let least = least_by(algebra, &lifted, &raised)?;
    algebra.exists(&least, |track| track == AFTER)
}

/// The least by each track in turn.
fn first_member(algebra: &mut Algebra, mut set: Dfa, tracks: &[Track]) -> Result<Vec<UBig>> {
    for &track in tracks {
        set = least_by(algebra, &set, &Affine::track(track))?;
    }
    let order: Vec<_> = tracks.iter().map(|&track| (track, Direction::Rising)).collect();
    let first = algebra.members(&set, &[], &order, 1)?.and_then(|mut members| members.pop());
    Ok(first.expect("a set of mistakes is not empty, and so has a least member"))
}

/// The members at which `measure`, which is never negative, is least.
pub(super) fn least_by(algebra: &mut Algebra, set: &Dfa, measure: &Affine) -> Result<Dfa> {
    const OWN: Track = Track::MAX - 2;
    const OTHER: Track = Track::MAX - 1;
    let measured = algebra.equal(measure, &Affine::track(OTHER))?;
    let measured = algebra.and(set, &measured)?;
    let values = algebra.exists(&measured, |track| track != OTHER)?;
    let is_larger = algebra.less(&Affine::track(OWN), &Affine::track(OTHER))?;
    let own = algebra.renamed(&values, |_| OWN)?;
    let beaten = algebra.and(&own, &is_larger)?;
    let beaten = algebra.exists(&beaten, |track| track == OWN)?;
    let least = algebra.without(&measured, &beaten)?;
    algebra.exists(&least, |track| track == OTHER)
}

fn least_by_largest(algebra: &mut Algebra, set: &Dfa) -> Result<Dfa> {
    let (mut covered, ceiling) = (set.clone(), Affine::track(AFTER));
    for &heap in set.tracks() {
        let fits = algebra.at_most(&Affine::track(heap), &ceiling)?;
        covered = algebra.and(&covered, &fits)?;
    }
    let least = least_by(algebra, &covered, &ceiling)?;
    algebra.exists(&least, |track| track == AFTER)
}
