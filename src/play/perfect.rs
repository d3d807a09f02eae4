//! The perfect opponent. It only ever picks among choices of the best value, so its bluffs cost nothing.

use std::cmp::Reverse;

use super::referee::Referee;
use super::turn::{Choice, Turn};
use super::weighing::Weighing;
use crate::convention::Fate;
use crate::error::Result;
use crate::sorting::CompactSort;
use crate::support::dice::Dice;

/// The replies that are weighed where nothing wins. A count, not a time, so that every machine chooses alike.
const EFFORT: usize = 10_000;

pub fn choose(referee: &mut Referee, turn: &Turn, dice: &mut Dice) -> Result<Option<Choice>> {
    let weighing = Weighing::with_lengths(referee, turn)?;
    if referee.form().has_scores() {
        return Ok(dice.pick(&weighing.boldest()));
    }
    if weighing.winning().is_empty() {
        return resist(referee, turn, &weighing, dice);
    }
    Ok(match weighing.best()[..] {
        // Rejecting a bad move now and then keeps a rejection from giving the good ones away.
        [Choice::Accept, Choice::Reject] => {
            Some(if dice.chance(30) { Choice::Reject } else { Choice::Accept })
        }
        ref choices => dice.pick(choices),
    })
}

/// No choice is known to win. Of the best, this is the one that leaves the most room to go wrong.
pub fn resist(
    referee: &mut Referee,
    turn: &Turn,
    weighing: &Weighing,
    dice: &mut Dice,
) -> Result<Option<Choice>> {
    let best = weighing.boldest();
    match weighing.outlook().and_then(|outlook| outlook.fate()) {
        Some(Fate::Loss) => stall(referee, turn, weighing, dice),
        _ if turn.proposal.is_some() => Ok(dice.pick(&best)),
        Some(_) => {
            let moves = best.into_iter().filter_map(Choice::index).collect();
            most_stubborn(referee, turn, moves, Fate::Draw, dice)
        }
        // Smaller heaps are nearer to what can be decided, and to what can be shown.
        None => {
            let sticks = |choice: &Choice| choice.index().map(|at| referee.sticks(&turn.moves[at].result));
            Ok(best.into_iter().min_by_key(sticks))
        }
    }
}

fn stall(referee: &mut Referee, turn: &Turn, weighing: &Weighing, dice: &mut Dice) -> Result<Option<Choice>> {
    let worth = |&index: &usize| weighing.moves[index];
    let (mut bad, good): (Vec<usize>, Vec<usize>) =
        turn.remaining().partition(|index| worth(index).is_loss());
    if turn.proposal.is_some() {
        // A rejection makes the mover find another winning move, unless no move can go wrong.
        let may_err = turn.remaining().any(|index| !worth(&index).is_win());
        return Ok(Some(if may_err || dice.chance(50) { Choice::Reject } else { Choice::Accept }));
    }
    // A good move may be let through; or a bad one may draw a rejection, and clear the way for the good one.
    if !good.is_empty() && (bad.is_empty() || dice.chance(60)) {
        return Ok(dice.pick(&good).map(Choice::Move));
    }
    let slowest = bad.iter().map(worth).max();
    bad.retain(|index| Some(worth(index)) == slowest);
    most_stubborn(referee, turn, bad, Fate::Win, dice)
}

/// The move after which the smallest share of replies bring the opponent their `due`, and of those the one with the
/// most replies.
fn most_stubborn(
    referee: &mut Referee,
    turn: &Turn,
    mut moves: Vec<usize>,
    due: Fate,
    dice: &mut Dice,
) -> Result<Option<Choice>> {
    dice.shuffle(&mut moves);
    // If the effort runs out, the moves that keep the game long have had their look.
    moves.arrange_by_key(|&index| Reverse(referee.sticks(&turn.moves[index].result)));
    let (mut weighed, mut effort) = (Vec::new(), 0);
    for index in moves {
        let replies = referee.weighed_options(&turn.moves[index].result)?;
        let errors = replies.iter().filter(|(_, outlook)| outlook.most.lead < due.sign().into()).count();
        let share = (errors as u64 * 1_000_000) / replies.len().max(1) as u64;
        weighed.push((index, (share, replies.len())));
        effort += replies.len() + 1;
        if effort > EFFORT {
            break;
        }
    }
    Ok(weighed.into_iter().max_by_key(|&(_, room)| room).map(|(index, _)| Choice::Move(index)))
}
