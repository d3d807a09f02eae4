//! Positions that are ready to play: puzzles, the campaign and the gallery.

use super::game::Game;
use crate::budget::Budget;
use crate::error::Result;
use crate::play::gallery::SHELVES;
use crate::play::{self, Difficulty, Exhibit, Level, Puzzle, Referee};

impl Game {
    /// A small opening that the first player wins, but not by every move. Fails if the rule has none.
    ///
    /// A seed gives the same puzzle on every machine.
    ///
    /// ```
    /// use nimlab::{Budget, Difficulty, Game};
    ///
    /// let puzzle = Game::parse("nim+veto")?.puzzle(Difficulty::Hard, 7, &Budget::default())?;
    /// assert!(puzzle.answer.len() >= 2);
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn puzzle(&self, difficulty: Difficulty, seed: u32, budget: &Budget) -> Result<Puzzle> {
        // This game says in words that its heaps differ, which rule text has no way to demand.
        let distinct = self.catalogue_name().as_deref() == Some("lower-largest");
        let mut referee = Referee::new(self.definition.compile(budget)?, budget);
        play::puzzle::puzzle(&mut referee, difficulty, seed, distinct)
    }
}

/// The levels of the Veto Nim campaign, in order. Only the budget can make it fail.
pub fn campaign(budget: &Budget) -> Result<Vec<Level>> {
    play::campaign::campaign(budget)
}

/// The ten rules, the further rules and the games of the catalogue, each with an opening to play.
pub fn gallery() -> Vec<Exhibit> {
    let exhibit = |shelf, game: &str, heaps: &[u64]| Exhibit {
        id: game.trim_start_matches("nim+").split(':').take(1).collect(),
        shelf,
        game: game.into(),
        heaps: heaps.to_vec(),
        description: Game::parse(game).map(|game| game.description()).unwrap_or_default(),
    };
    let on_shelves =
        SHELVES.into_iter().flat_map(|(shelf, games)| games.iter().map(move |game| (shelf, game)));
    on_shelves.map(|(shelf, (game, heaps))| exhibit(shelf, game, heaps)).collect()
}
