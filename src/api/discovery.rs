//! Patterns in a game.

use super::game::Game;
use crate::budget::Budget;
use crate::discover::{Discovery, discover};
use crate::error::Result;

/// What to look for. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DiscoverOptions {
    /// The number of heaps. `None` is the rule's own number, or else any.
    pub heaps: Option<usize>,
    /// Look for a period and nothing else.
    pub periods_only: bool,
}

impl Game {
    /// Looks for periods, formulas and automata, and proves what it can. Parameters without a value are swept.
    ///
    /// It stops by itself within half a minute. Under a time limit it may work until then, and returns what it has.
    ///
    /// ```
    /// use nimlab::{Budget, Game, Pattern};
    ///
    /// let discovery = Game::parse("nim+max:3")?.discover(&Default::default(), &Budget::default())?;
    /// assert!(matches!(discovery.findings[0].pattern, Pattern::Period { period: 4, .. }));
    /// assert_eq!(discovery.findings[1].to_string(), "proved: on 1 heap, the Grundy value is n % 4");
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn discover(&self, options: &DiscoverOptions, budget: &Budget) -> Result<Discovery> {
        discover(&self.definition, options.heaps, options.periods_only, budget)
    }
}
