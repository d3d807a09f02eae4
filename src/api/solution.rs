//! What solving a position is asked for, and what it gives.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Text;
pub use crate::convention::{Fate, Outcome};
use crate::game::phrasing::MoveWording;
use crate::methods::answer::Method;
use crate::number::Int;

/// Which moves to list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// As many as make the win certain: one, or K + 1 under a veto.
    #[default]
    Enough,
    /// The first so many, and at most 10,000.
    First(usize),
    /// All, up to 10,000.
    All,
    /// Every legal move, up to 10,000, each with what it [leaves](Move::leaves).
    Legal,
}

/// What a [`Solver`](crate::Solver) is asked for. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// How many winning moves to list.
    pub moves: Moves,
    /// The one method to use. `None` picks the cheapest.
    pub method: Option<Method>,
    /// Work out the Grundy value of a coupled game too, however much it costs.
    pub grundy: bool,
    /// Work out [`Solution::value`]. A game that has none is then an error.
    pub value: bool,
    /// Work out [`Solution::genus`] and [`Solution::tame`]. A game that has none is then an error.
    pub genus: bool,
    /// Work out [`Solution::length`].
    pub length: bool,
    /// Fill [`Solution::explanation`].
    pub explain: bool,
    /// A file that keeps a long one-heap sequence between runs. See [`TableRequest::checkpoint`](crate::TableRequest::checkpoint).
    pub checkpoint: Option<std::path::PathBuf>,
}

/// The answer for one position. It serializes to the JSON of `nimlab solve --json`.
///
/// Its outcome is a [`Fate`] where it may be a draw.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution<Kind = Outcome> {
    /// Who wins.
    pub outcome: Kind,
    /// Always given for a normal-play sum of independent parts, and never under `misere` or a veto.
    pub grundy: Option<Int>,
    /// If it was asked for: what adds in a sum. It is a Grundy value, a Smith value such as `inf(0,2)`, a canonical
    /// form with the first-named player as Left, or an element of the misère quotient.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// With a canonical form: its mean value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean: Option<String>,
    /// With a canonical form: its temperature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub temperature: Option<String>,
    /// With an element of a misère quotient: the presentation in which it is named, and its losing elements.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quotient: Option<String>,
    /// If it was asked for: Conway's genus, such as `4^146`. A tame position has one exponent, and one that equals
    /// a Nim heap in misère play has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub genus: Option<String>,
    /// With the genus: whether the position is tame, so that in misère play it adds as a Nim position does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tame: Option<bool>,
    /// If it was asked for: the number of moves when the winner hurries and the loser stalls, or `None` in a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Option<Int>>,
    /// In a game with scores: the lead of the player to move, with best play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Int>,
    /// If the players have names: the winner's, or `None` in a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<Option<String>>,
    /// The method that found the answer.
    pub method: Method,
    /// Moves that leave the opponent a loss: by first heap changed, then by smallest take, then by result.
    ///
    /// With a length or a score: the moves that keep the outcome, in losses and draws too, with the best first.
    pub moves: Vec<Move>,
    /// More winning moves were asked for than could be listed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
    /// Why the answer holds, as lines for people.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<String>,
    #[serde(skip)]
    pub(super) explanation_texts: Vec<Text>,
}

impl Solution<Fate> {
    /// `None` for a draw.
    pub(super) fn without_draw(self) -> Option<Solution> {
        Some(Solution {
            outcome: Outcome::of_fate(self.outcome)?,
            grundy: self.grundy,
            value: self.value,
            mean: self.mean,
            temperature: self.temperature,
            quotient: self.quotient,
            genus: self.genus,
            tame: self.tame,
            length: self.length,
            score: self.score,
            winner: self.winner,
            method: self.method,
            moves: self.moves,
            truncated: self.truncated,
            explanation: self.explanation,
            explanation_texts: self.explanation_texts,
        })
    }
}

impl<Kind> Solution<Kind> {
    /// The lines of the explanation, which can be had in any language.
    pub fn explanation_texts(&self) -> &[Text] {
        &self.explanation_texts
    }
}

/// One move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// The move in words, such as "take 2 from heap 1".
    pub text: String,
    /// The heaps that change, in order. A pass has none.
    pub changes: Vec<Change>,
    /// The memory as the move leaves it. In a sum, that includes the memory of the part played.
    pub memory: BTreeMap<String, Int>,
    /// In a game with scores: what the mover earns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gain: Option<Int>,
    /// Under [`Moves::Legal`]: how the game goes on.
    #[serde(flatten)]
    pub leaves: Option<Aftermath>,
    #[serde(skip)]
    pub(super) wording: MoveWording,
}

/// How the game goes on after a move, for the player who is then to move. The fields are those of a [`Solution`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Aftermath {
    /// `None` if that is not decided, or out of reach.
    pub outcome: Option<Fate>,
    /// If it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// If it was asked for. It does not count the move itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Option<Int>>,
    /// It does not count the move's own gain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Int>,
}

impl Move {
    /// The move in words, which can be had in any language.
    pub fn text(&self) -> Text {
        self.wording.text()
    }
}

/// What a move does to one heap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The heap's number before the move, from 1.
    pub heap: usize,
    /// The heaps that take its place: its new size, the parts of a split, or none if it is removed.
    ///
    /// In a sum, parts stand largest first. If they have several heaps, the first heap gives way to all of them.
    pub to: Vec<Int>,
}
