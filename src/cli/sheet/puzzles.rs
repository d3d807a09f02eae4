//! Choosing puzzles that are worth printing.

use nimlab::plumbing::CompactSort;
use nimlab::{Budget, Difficulty, Game, Puzzle};

use crate::failure::CommandResult;

/// Puzzles drawn for each place on the sheet.
const DRAWS: u32 = 8;
/// A puzzle with more answers falls to a guess, and crowds the answer page.
const FEW_ANSWERS: usize = 3;

/// One to three different puzzles, from easy to hard.
pub fn puzzles(game: &Game, seed: u32, budget: &Budget) -> CommandResult<Vec<Puzzle>> {
    let mut chosen: Vec<Puzzle> = Vec::new();
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        let mut drawn = Vec::new();
        for draw in 0..DRAWS {
            let puzzle = game.puzzle(difficulty, seed.wrapping_mul(DRAWS).wrapping_add(draw), budget);
            // A rule with very few puzzles may show none under some seeds.
            let puzzle = match puzzle {
                Err(error)
                    if error.kind() == nimlab::ErrorKind::BadInput && chosen.len() + drawn.len() > 0 =>
                {
                    continue;
                }
                puzzle => puzzle?,
            };
            if chosen.iter().all(|other| other.heaps != puzzle.heaps) {
                drawn.push(puzzle);
            }
            if drawn.last().is_some_and(|puzzle| puzzle.answer.len() <= FEW_ANSWERS) {
                break;
            }
        }
        chosen.extend(drawn.into_iter().min_by_key(|puzzle| puzzle.answer.len()));
    }
    chosen.arrange_by_key(|puzzle| puzzle.measures.score);
    Ok(chosen)
}
