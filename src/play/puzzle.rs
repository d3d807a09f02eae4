//! Won positions of any rule, at a measured difficulty.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::advice::hint;
use super::letters::{alphabet_of, spelt};
use super::measure::{Measures, measure};
use super::record::Record;
use super::referee::Referee;
use crate::convention::Fate;
use crate::error::{Error, Result};
use crate::sorting::CompactSort;
use crate::support::dice::Dice;
use crate::{limits, text};

/// How hard a puzzle is among those of its rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Difficulty {
    /// From the easiest quarter.
    Easy,
    /// From the middle.
    #[default]
    Medium,
    /// From the hardest sixth.
    Hard,
}

/// An opening that the first player wins, but not by every move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub heaps: Vec<u64>,
    /// The same in letters, if the game is shown so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub letters: Option<String>,
    /// Every winning move, in order.
    pub answer: Vec<Action>,
    /// How hard it is.
    pub measures: Measures,
}

/// Positions drawn at each scale.
const DRAWS: usize = 64;
/// A rule may `assume` that few positions are openings.
const TRIES_FOR_AN_OPENING: usize = 60;
const MOST_HEAPS: usize = 10;
/// From a longer alphabet, few letters of a row would be alike.
const MOST_LETTERS: usize = 5;
/// Heaps grow by these factors while a rule, such as "take 50 to 60", has too few puzzles.
const SCALES: [usize; 4] = [1, 3, 10, 40];
const ENOUGH: usize = 6;
/// A larger scale is not tried if its table would have more positions.
const MOST_POSITIONS: u64 = 2_000_000;

/// Every difficulty picks from the same ranked draw, so that with one seed a harder one never measures easier.
pub fn puzzle(referee: &mut Referee, difficulty: Difficulty, seed: u32, distinct: bool) -> Result<Puzzle> {
    let mut dice = Dice::new(seed.into());
    let mut ranked = candidates(referee, &mut dice, distinct)?;
    ranked.arrange_by_key(|(_, measures)| measures.score);
    let (from, width) = match difficulty {
        Difficulty::Easy => (0, 25),
        Difficulty::Medium => (40, 25),
        Difficulty::Hard => (84, 16),
    };
    let (heaps, measures) = ranked.swap_remove(ranked.len() * (from + dice.below(width)) / 100);
    let opening = Record::new(referee, &heaps)?.turn;
    Ok(Puzzle {
        letters: spelt(referee.form(), &heaps),
        heaps,
        answer: hint(referee, &opening)?.winning,
        measures,
    })
}

/// At least one.
fn candidates(referee: &mut Referee, dice: &mut Dice, distinct: bool) -> Result<Vec<(Vec<u64>, Measures)>> {
    let allowed = |&count: &usize| referee.check_heap_count(count).is_ok();
    let fewest = (1..=limits::PLAY_HEAPS)
        .find(allowed)
        .ok_or_else(|| Error::bad_input(text!("match-no-puzzle-heaps")))?;
    // Splits soon make more heaps.
    let usual = match referee.form() {
        form if form.letters.is_some() => 4..=8,
        form if form.splits() => 1..=2,
        _ => 3..=4,
    };
    let usual: Vec<usize> = usual.filter(allowed).collect();
    let (mut found, mut tried, mut largest) = (Vec::new(), BTreeSet::new(), 0);
    for scale in SCALES {
        let counts = if scale == 1 && !usual.is_empty() { &usual[..] } else { &[fewest] };
        let positions = ((handy_size(counts[0]) * scale) as u64).saturating_pow(counts[0] as u32);
        if scale > 1 && (found.len() >= ENOUGH || positions > MOST_POSITIONS) {
            break;
        }
        for _ in 0..DRAWS {
            let (heaps, most) = draw(referee, counts, scale, dice)?;
            largest = largest.max(most);
            let Some(heaps) = heaps else { continue };
            if distinct && BTreeSet::from_iter(&heaps).len() < heaps.len() || !tried.insert(heaps.clone()) {
                continue;
            }
            let state = referee.opening(&heaps)?;
            if is_puzzle(referee, &state)? {
                found.push((heaps, measure(referee, &state)?));
            }
        }
    }
    if tried.is_empty() && !distinct {
        return Err(Error::bad_input(text!("match-no-puzzle-assumed")));
    }
    if found.is_empty() {
        return Err(Error::bad_input(text!("match-no-puzzle", largest)));
    }
    Ok(found)
}

/// An opening that the rule assumes, if one turns up, and the largest size that its heaps could have had.
fn draw(
    referee: &Referee,
    counts: &[usize],
    scale: usize,
    dice: &mut Dice,
) -> Result<(Option<Vec<u64>>, usize)> {
    let letters = alphabet_of(referee.form()).map(|alphabet| alphabet.chars().count().min(MOST_LETTERS));
    let mut most = 0;
    for attempt in 0..TRIES_FOR_AN_OPENING {
        // What is assumed may be a number of heaps.
        let any_count = Some(1 + attempt % MOST_HEAPS).filter(|_| attempt >= TRIES_FOR_AN_OPENING / 2);
        let any_count = any_count.filter(|&count| referee.check_heap_count(count).is_ok());
        let count = any_count.unwrap_or_else(|| counts[dice.below(counts.len())]);
        most = letters.unwrap_or(handy_size(count) * scale);
        // Without a ceiling of its own for each draw, few positions would be small enough to be easy.
        let ceiling = letters.unwrap_or_else(|| most - dice.below(most * 2 / 3));
        let heaps: Vec<u64> = (0..count).map(|_| 1 + dice.below(ceiling) as u64).collect();
        if referee.is_assumed(&heaps)? {
            return Ok((Some(heaps), most));
        }
    }
    Ok((None, most))
}

/// The answer lists every winning move, so each move must be decided.
fn is_puzzle(referee: &mut Referee, state: &[i64]) -> Result<bool> {
    if !referee.outlook(state)?.is_win() {
        return Ok(false);
    }
    let options = referee.weighed_options(state)?;
    let fates: Option<Vec<Fate>> = options.iter().map(|(_, outlook)| outlook.fate()).collect();
    Ok(fates.is_some_and(|fates| fates.iter().any(|fate| !fate.is_win())))
}

/// The largest heap that is pleasant to draw and to count.
fn handy_size(heaps: usize) -> usize {
    match heaps {
        1 => 24,
        2 => 13,
        3 => 9,
        4 => 7,
        _ => 4,
    }
}
