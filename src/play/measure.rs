//! How hard a position is to win, in integers, so that every machine ranks positions alike.

use std::cmp::Reverse;

use serde::Serialize;

use super::referee::Referee;
use crate::convention::Tally;
use crate::error::Result;
use crate::sorting::CompactSort;

/// A line is followed this far and no further, since a rule may go on for very long.
const LONGEST_LINE: usize = 60;

/// How hard a position is for the player who wins it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// The moves of the player who opens.
    pub moves: usize,
    /// How many of them leave the opponent a loss.
    pub winning_moves: usize,
    /// The winner's moves, counted up to 30, when they hurry and the loser delays.
    pub depth: usize,
    /// A move that would win in plain Nim is allowed, and loses.
    pub trap: bool,
    /// All of these in one number, for comparing positions of one game. Higher is harder.
    pub score: u32,
}

pub fn measure(referee: &mut Referee, opening: &[i64]) -> Result<Measures> {
    let (mut measures, mut state) = (Measures::default(), opening.to_vec());
    let rejections = usize::try_from(referee.convention.rejections()).unwrap_or(usize::MAX);
    // What the player to move has earned so far, less what the other has.
    let mut lead = 0;
    for ply in 0..LONGEST_LINE {
        let options = referee.weighed_options(&state)?;
        let moves = options.len();
        let (mut good, mut bad): (Vec<_>, Vec<_>) =
            options.into_iter().partition(|(_, outlook)| outlook.plus(lead).is_win());
        if ply == 0 {
            (measures.moves, measures.winning_moves) = (moves, good.len());
            measures.trap = bad.iter().any(|((result, _), _)| referee.is_plain_nim_move(&state, result));
        }
        // Where no length or score tells how near the end is, the sticks do.
        good.arrange_by_key(|((result, _), outlook)| (Reverse(*outlook), referee.sticks(result)));
        bad.arrange_by_key(|((result, _), outlook)| (*outlook, referee.sticks(result)));
        let tally = Tally { winning: good.len() as u64, moves: moves as u64 };
        let next = if moves > 0 && referee.convention.outcome(tally).is_win() {
            measures.depth += 1;
            // The first choice is the puzzle. Later ones are made with less left on the table.
            measures.score += 2 + scarcity(good.len(), moves) * if measures.depth == 1 { 2 } else { 1 };
            good.get(rejections).or(good.last())
        } else {
            // The winner has to spot these, and reject them.
            measures.score += 2 * good.len() as u32;
            bad.last()
        };
        let Some(((next, gain), _)) = next else { break };
        (state, lead) = (next.clone(), -(lead + i128::from(*gain)));
    }
    measures.score += 6 * u32::from(measures.trap);
    Ok(measures)
}

/// How unlikely a guess is to win, in quarters of a bit.
fn scarcity(winning: usize, moves: usize) -> u32 {
    let fourth_power = |count: usize| (count as u128).pow(4);
    fourth_power(moves).checked_div(fourth_power(winning)).and_then(u128::checked_ilog2).unwrap_or(0)
}
