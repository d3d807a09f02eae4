//! Patterns in a game.

use super::checkpoint::Checkpoint;
use super::game::Game;
use crate::budget::Budget;
use crate::discover::{Discovery, Finding, Quantity, Quest, QuotientQuest, discover, with_least_heap};
use crate::error::{ErrorKind, Result};

/// What to look for. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DiscoverOptions {
    /// The number of heaps. `None` is the rule's own number, or else any.
    pub heaps: Option<usize>,
    /// Look for a period and nothing else. In misère play on independent heaps, that is the quotient.
    pub periods_only: bool,
    /// [`Length`](Quantity::Length) or [`Score`](Quantity::Score) studies that, and any other who wins.
    /// `None` is the score if the rule has one, and otherwise who wins.
    pub of: Option<Quantity>,
    /// Openings with a smaller heap are left out, as by an `assume`.
    pub min: u64,
    /// Asks only for the partial misère quotient of the heaps up to this size.
    pub max: Option<u64>,
    /// Asks only for the misère quotient, and keeps it in this file between runs.
    pub checkpoint: Option<std::path::PathBuf>,
}

impl Game {
    /// Looks for periods, formulas, automata and misère quotients, and proves what it can. Parameters without a value are swept.
    /// Each named player is studied as the mover, unless the game was given one.
    ///
    /// It tries the cheap cases first, and stops by itself within half a minute. Under a time limit it may work
    /// until then, and returns what it has.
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
        let discovery = self.discover_with(options, budget, |_| {})?;
        match budget.check() {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            _ => Ok(discovery),
        }
    }

    /// As [`discover`](Self::discover), and calls `on_finding` with each finding as soon as it is known.
    ///
    /// It hears once of each finding of the result, the cheapest first. It may also hear of a true finding that
    /// the result leaves out for a later one, which is shorter or speaks of any number of heaps.
    /// Cancelling the budget is no error here: it ends the work, and the result holds what was found by then.
    ///
    /// ```
    /// use nimlab::{Budget, Game};
    ///
    /// // Stop at the first finding.
    /// let budget = Budget::default();
    /// let discovery = Game::parse("kayles")?.discover_with(&Default::default(), &budget, |_| budget.cancel())?;
    /// assert_eq!(discovery.findings[0].to_string(), "proved: g(n + 12) = g(n) from n = 71 on");
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn discover_with(
        &self,
        options: &DiscoverOptions,
        budget: &Budget,
        mut on_finding: impl FnMut(&Finding),
    ) -> Result<Discovery> {
        let DiscoverOptions { heaps, periods_only, of, min, max, ref checkpoint } = *options;
        let keeper = |path| Checkpoint::keeper(path, self, &self.definition.compile(budget)?.form, budget);
        let quotient = QuotientQuest {
            max: max.map(|max| max.try_into().unwrap_or(usize::MAX)),
            keeper: checkpoint.as_deref().map(keeper).transpose()?,
        };
        discover(
            &with_least_heap(&self.definition, min)?,
            Quest { heaps, periods_only, of, quotient },
            budget,
            &mut on_finding,
        )
    }
}
