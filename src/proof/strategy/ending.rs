//! Where play stays, and why it ends.

use nimlab_check::arithmetic::{LinearSum, Proposition};
use nimlab_check::linear::{LinearGame, LinearMove, TermKind};
use nimlab_check::{Checked, Objection};

use super::is_impossible;

/// Of the assumptions and some bounds on each memory, the most that the openings meet and every move keeps.
pub fn invariant(game: &mut LinearGame) -> Checked<Proposition> {
    let mut candidates = plain_bounds(game, &game.is_opening);
    for memory in &game.slots[game.parameters + game.heaps..game.slots.len() - 1] {
        candidates.extend([memory.clone(), memory.clone().plus(1), (-memory).plus(1)]);
    }
    let mut bounds = Vec::new();
    for bound in candidates {
        let is_broken = !Proposition::natural(bound.clone());
        let says_more = !is_impossible(game, game.is_position.clone().and(is_broken.clone()))?;
        if says_more
            && !bounds.contains(&bound)
            && is_impossible(game, game.is_opening.clone().and(is_broken))?
        {
            bounds.push(bound);
        }
    }
    'dropping: loop {
        let invariant = Proposition::all(bounds.iter().cloned().map(Proposition::natural));
        for LinearMove { is_legal, after, .. } in game.moves.clone() {
            let is_made = Proposition::all([game.is_position.clone(), invariant.clone(), is_legal]);
            for index in 0..bounds.len() {
                let is_broken = !Proposition::natural(moved(game, &bounds[index], &after));
                if !is_impossible(game, is_made.clone().and(is_broken))? {
                    bounds.remove(index);
                    continue 'dropping;
                }
            }
        }
        return Ok(invariant);
    }
}

/// Takes any candidate that no remaining move raises and some lower, until no move remains.
pub fn measures(game: &mut LinearGame, domain: &Proposition) -> Checked<Vec<LinearSum>> {
    let remaining = |any: &LinearMove| (domain.clone().and(any.is_legal.clone()), any.after.clone());
    let mut moves: Vec<RemainingMove> = game.moves.iter().map(remaining).collect();
    let (mut candidates, mut chosen) = (candidates(game), Vec::new());
    'measures: while !moves.is_empty() {
        for index in 0..candidates.len() {
            if let Some(left) = not_lowering(game, &moves, &candidates[index])? {
                moves = left;
                chosen.push(candidates.remove(index));
                continue 'measures;
            }
        }
        return Err(Objection::MeasuresUndecided);
    }
    Ok(chosen)
}

/// When it is made, and the slots after it.
type RemainingMove = (Proposition, Vec<LinearSum>);

/// `None` if some move raises the measure, or if it settles none.
fn not_lowering(
    game: &mut LinearGame,
    moves: &[RemainingMove],
    measure: &LinearSum,
) -> Checked<Option<Vec<RemainingMove>>> {
    let (mut left, mut helps) = (Vec::new(), false);
    for (is_made, after) in moves {
        let next = moved(game, measure, after);
        if !is_impossible(game, is_made.clone().and(Proposition::less(measure, &next)))? {
            return Ok(None);
        }
        let falls = Proposition::less(&next, measure).and(Proposition::natural(measure.clone()));
        let stays = is_made.clone().and(!falls.clone());
        if is_impossible(game, stays.clone())? {
            helps = true;
        } else {
            helps |= !is_impossible(game, is_made.clone().and(falls))?;
            left.push((stays, after.clone()));
        }
    }
    Ok(helps.then_some(left))
}

/// The total of the heaps; whatever a move needs to be at least 0, such as the room below a goal; and other sums.
fn candidates(game: &mut LinearGame) -> Vec<LinearSum> {
    let own = game.slots[game.parameters..game.slots.len() - 1].to_vec();
    let heaps = &own[..game.heaps];
    let total = heaps.iter().fold(LinearSum::default(), |total, heap| total + heap);
    let mut all = vec![total.clone()];
    all.extend(game.moves.iter().flat_map(|any| plain_bounds(game, &any.is_legal)));
    all.extend(own.iter().cloned());
    for (weight, others) in [(1, 1), (1, 2), (2, 1), (3, 1)] {
        all.extend(own.iter().map(|heavy| total.times(&others.into()).plus_multiple(&weight.into(), heavy)));
    }
    all.push(game.store.largest(heaps.into()));
    all
}

/// The sums that the proposition needs to be at least 0, without their terms that are no slots.
fn plain_bounds(game: &LinearGame, proposition: &Proposition) -> Vec<LinearSum> {
    match proposition {
        Proposition::All(parts) => parts.iter().flat_map(|part| plain_bounds(game, part)).collect(),
        Proposition::Any(_) => Vec::new(),
        Proposition::Natural(sum) => {
            let others = sum.terms().iter().filter(|(unknown, _)| unknown.0 >= game.slots.len());
            vec![others.fold(sum.clone(), |sum, (unknown, _)| sum.without(*unknown))]
        }
    }
}

/// A sum of slots, or the largest of some, after a move.
fn moved(game: &mut LinearGame, sum: &LinearSum, after: &[LinearSum]) -> LinearSum {
    sum.terms().iter().fold(LinearSum::number(sum.constant.clone()), |total, (unknown, factor)| {
        let own = match game.store.term(*unknown).0.clone() {
            TermKind::Largest(members) => {
                let members = members.iter().map(|member| moved(game, member, after)).collect();
                game.store.largest(members)
            }
            _ => after[unknown.0].clone(),
        };
        total.plus_multiple(factor, &own)
    })
}
