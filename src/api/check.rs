//! Testing a guess.

use std::ops::RangeInclusive;

use super::game::Game;
use crate::budget::Budget;
use crate::discover::{Check, CheckExtent, Quantity, Rival, WrittenThesis, check_within, with_least_heap};
use crate::error::Result;

/// A guess about a game. In a formula, `h` is the list of heaps, `n` is the heap if there is one, and the
/// rule's own names work too.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Guess {
    /// This formula is true exactly on the losing positions. A draw is no loss.
    Losing(String),
    /// This formula is the Grundy value.
    Grundy(String),
    /// This game has the same Grundy values, or the same scores, or else the same outcomes: the first that both have.
    SameAs(Game),
    /// This formula is the length of best play, wherever that is no draw.
    Length(String),
    /// This formula is the lead of the player to move.
    Score(String),
    /// This game has the same outcomes, whatever its values.
    SameOutcomes(Game),
    /// This formula is true everywhere. In it `loss`, `win`, `draw`, `grundy`, `length` and `score` are the position's
    /// own, `grundy(a, b)` and the like are another opening's, and `other_loss` and the like are those of
    /// [`CheckOptions::other`].
    Holds(String),
}

/// Where to test a guess. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The number of heaps. `None` is the rule's own number, or else several.
    pub heaps: Option<usize>,
    /// Openings with a smaller heap are left out, as by an `assume`.
    pub min: u64,
    /// The largest heap to compare. `None` picks one that takes about a second.
    pub max: Option<u64>,
    /// Parameters or memories to sweep. Any other parameter without a value is swept from 0 to 12.
    pub vary: Vec<(String, RangeInclusive<i64>)>,
    /// A formula on the whole position. The guess is only about the openings where it is true.
    pub region: Option<String>,
    /// The game that `other_loss`, `other_grundy` and the like are about.
    pub other: Option<Game>,
}

impl Game {
    /// Refutes a guess, proves it, or says how far it holds.
    ///
    /// ```
    /// use nimlab::{Budget, Certainty, Game, Guess};
    ///
    /// let guess = Guess::Losing("n % 3 == 0".into());
    /// let check = Game::parse("nim+max:3")?.check(&guess, &Default::default(), &Budget::default())?;
    /// assert_eq!(check.verdict, Certainty::Refuted);
    /// assert_eq!(check.counterexample.unwrap().heaps, [3.into()]);
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn check(&self, guess: &Guess, options: &CheckOptions, budget: &Budget) -> Result<Check> {
        let rival = match guess {
            Guess::Losing(text) => Rival::Formula(text, Quantity::Losing),
            Guess::Grundy(text) => Rival::Formula(text, Quantity::Grundy),
            Guess::Length(text) => Rival::Formula(text, Quantity::Length),
            Guess::Score(text) => Rival::Formula(text, Quantity::Score),
            Guess::SameAs(other) => Rival::Game(&other.definition, false),
            Guess::SameOutcomes(other) => Rival::Game(&other.definition, true),
            Guess::Holds(text) => Rival::Thesis(WrittenThesis {
                text,
                other: options.other.as_ref().map(|other| &other.definition),
            }),
        };
        let CheckOptions { heaps, min, max, ref vary, ref region, .. } = *options;
        let extent = CheckExtent { region: region.as_deref(), heaps, max, vary };
        check_within(&with_least_heap(&self.definition, min)?, rival, &extent, budget)
    }
}
