//! The game of Euclid (Cole and Davie): unequal heaps lose when their ratio is below the golden ratio.
//!
//! That holds however the game ends, since the endings differ only on equal and on empty heaps.

use std::cmp::Ordering;

use dashu_int::UBig;

use super::few_heaps::sorted;
use super::query::{TheoremQuery, leaving, verdict};
use crate::error::Result;
use crate::methods::answer::Answer;
use crate::rules::Play;
use crate::sorting::CompactSort;
use crate::wording::brief;
use crate::{Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EuclidEnding {
    /// Whoever empties a heap wins.
    Emptying,
    /// Whoever empties a heap loses.
    Misere,
    /// No heap may be emptied, so equal heaps end play: Grossman's game.
    Equal,
}

#[derive(Clone, Copy, Debug)]
pub struct EuclidVariant {
    pub ending: EuclidEnding,
    /// For each way that the first heap compares with the second, from less to greater: whether what is left of
    /// the larger heap may stand first, and whether it may stand second. Some rules swap the heaps.
    pub places: [[bool; 2]; 3],
}

impl EuclidVariant {
    pub const CLASSIC: Self =
        Self { ending: EuclidEnding::Emptying, places: [[false, true], [true, true], [true, false]] };

    fn is_loss(self, low: &UBig, high: &UBig) -> bool {
        if low.is_zero() {
            self.ending != EuclidEnding::Misere
        } else if low == high {
            self.ending != EuclidEnding::Emptying
        } else {
            high * (high - low) < low.sqr()
        }
    }

    fn winning_moves(self, heaps: [&UBig; 2]) -> Vec<Play> {
        let [low, high] = sorted(heaps);
        if low.is_zero() {
            return Vec::new();
        }
        // Any other move leaves a ratio of 2 or more.
        let rests = [high % low + low, high % low].into_iter().filter(|rest| {
            let [smaller, larger] = sorted([low, rest]);
            rest < high
                && !(rest.is_zero() && self.ending == EuclidEnding::Equal)
                && self.is_loss(smaller, larger)
        });
        let [may_lead, may_follow] = match heaps[0].cmp(heaps[1]) {
            Ordering::Less => self.places[0],
            Ordering::Equal => self.places[1],
            Ordering::Greater => self.places[2],
        };
        let mut results = Vec::new();
        for rest in rests {
            results.extend(may_lead.then(|| [rest.clone(), low.clone()]));
            results.extend(may_follow.then(|| [low.clone(), rest]));
        }
        // At most one of the rests wins, so the takes are equal and do not bear on the order.
        results.arrange_by_key(|result| (result[0] == *heaps[0], result.clone()));
        results.dedup();
        let play = |result: [UBig; 2]| {
            leaving(result.into_iter().enumerate().filter(|(index, size)| size != heaps[*index]))
        };
        results.into_iter().map(play).collect()
    }

    fn explanation(self, low: &UBig, high: &UBig) -> Vec<Text> {
        let verdict = verdict(!self.is_loss(low, high));
        if low.is_zero() {
            return vec![text!("explain-euclid-empty", verdict)];
        }
        if low == high {
            return vec![match self.ending {
                EuclidEnding::Emptying => text!("explain-euclid-can-empty", verdict),
                EuclidEnding::Misere => text!("explain-euclid-must-empty", verdict),
                EuclidEnding::Equal => text!("explain-euclid-no-move", verdict),
            }];
        }
        let (product, square) = (brief(&(high * (high - low))), brief(&low.sqr()));
        vec![text!("explain-euclid-criterion"), text!("explain-euclid-here", product, square, verdict)]
    }
}

pub fn solve(query: TheoremQuery, variant: EuclidVariant) -> Result<Option<Answer>> {
    let [x, y] = query.heaps else { return Ok(None) };
    let [low, high] = sorted([x, y]);
    let is_win = !variant.is_loss(low, high);
    query.answer(is_win, || variant.winning_moves([x, y]), || variant.explanation(low, high)).map(Some)
}
