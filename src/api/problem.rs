//! A game with a judge's input and output.

use super::game::Game;
use crate::budget::Budget;
use crate::contest::ProblemStatement;
use crate::contest::examiner::Examiner;
use crate::contest::layout::InputLayout;
use crate::contest::named::{NAMED_PROBLEMS, NamedProblem};
use crate::contest::read::each_case;
use crate::contest::say::Say;
#[cfg(not(target_family = "wasm"))]
use crate::contest::stress::{Stress, StressOptions, stress};
use crate::contest::suite::{CasesOptions, TestFile, test_files};
use crate::error::{Error, Result};
use crate::input::parse_numbers;
use crate::text;

/// A contest problem: a game, how its input is laid out, and what it prints.
///
/// ```
/// use nimlab::{Budget, Game, Problem};
///
/// let problem = Problem::new(&Game::parse("nim")?, "T * (n h[n])", Some("First,Second"))?;
/// assert_eq!(problem.judge("2  2 5 5  3 1 2 4", &Budget::default())?, "Second\nFirst\n");
/// # Ok::<(), nimlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) game: Game,
    pub(crate) layout: InputLayout,
    pub(crate) say: Say,
    named: Option<&'static NamedProblem>,
}

impl Problem {
    /// `layout` is as in `T * (n h[n])`, and `say` as in `First,Second`. Without one it says `win,loss,draw`.
    pub fn new(game: &Game, layout: &str, say: Option<&str>) -> Result<Self> {
        let (layout, say) =
            (InputLayout::parse(layout, &game.definition)?, Say::parse(say.unwrap_or(Say::PLAIN))?);
        Ok(Self { game: game.clone(), layout, say, named: None })
    }

    /// The problem `hdu2516`, `abc297g`, `p2599` or `arc137c`.
    pub fn named(name: &str) -> Option<Self> {
        let is_it = |own: &&str| own.eq_ignore_ascii_case(name);
        let named = NAMED_PROBLEMS.iter().find(|named| named.names.iter().any(is_it))?;
        let problem = Self::new(&Game::parse(named.game).ok()?, named.layout, Some(named.say)).ok()?;
        Some(Self { named: Some(named), ..problem })
    }

    fn statement(&self) -> ProblemStatement<'_> {
        let Self { game, layout, say, named } = self;
        let is_increasing = named.is_some_and(|named| named.is_increasing);
        ProblemStatement { definition: &game.definition, layout, say, is_increasing }
    }

    /// What the problem prints for this input: a line for each case. An error names the case and the place.
    pub fn judge(&self, input: &str, budget: &Budget) -> Result<String> {
        // To a layout a tab is a space. The named problems also take a spreadsheet's file, and refuse its empty cells.
        if self.named.is_some() && input.contains('\t') {
            parse_numbers(input)?;
        }
        let (mut examiner, mut output) = (Examiner::new(self.statement(), budget)?, String::new());
        each_case(&self.layout, input, &mut |case| {
            let opened = examiner.open(case)?;
            output += &examiner.verdict(&opened)?.1.ok_or_else(|| Error::bad_input(text!("say-no-draw")))?;
            output.push('\n');
            Ok(())
        })?;
        Ok(output)
    }

    /// Test cases with their answers. About half are losses, and some are edges, near-losses or traps for plain Nim.
    pub fn cases(&self, options: &CasesOptions, budget: &Budget) -> Result<Vec<TestFile>> {
        test_files(self.statement(), options, budget)
    }

    /// Runs a program, given with its arguments, on small cases and then on large ones, and shrinks what it fails.
    ///
    /// The budget's time limit ends the run, and is no error. A program that cannot be started is one.
    #[cfg(not(target_family = "wasm"))]
    pub fn stress(
        &self,
        program: &[std::ffi::OsString],
        options: &StressOptions,
        budget: &Budget,
    ) -> Result<Stress> {
        stress(self.statement(), program, options, budget)
    }
}
