//! Solving positions.

use std::sync::Arc;

use dashu_int::UBig;

use super::checkpoint::Checkpoint;
use super::game::Game;
use super::solution::{Aftermath, Change, Fate, Move, Moves, Outcome, Solution, SolveOptions};
use crate::budget::Budget;
use crate::convention::{self, Convention, WrittenValue};
use crate::error::{Error, Result};
use crate::game::words::{memory_after, move_in_words};
use crate::input::check_heaps;
use crate::methods::answer::{Answer, Method, Wanted};
use crate::methods::genus::{GenusFinder, WrittenGenus};
use crate::number::{Int, magnitude};
use crate::plan::{LegalMoves, Planner, into_error};
use crate::rules::{Form, Opening, Play, Position};
use crate::{limits, text};

/// Solves positions of one game, and shares work between them.
///
/// ```
/// use nimlab::{Budget, Game, Moves, SolveOptions, Solver};
///
/// let mut options = SolveOptions::default();
/// options.moves = Moves::All;
/// let mut solver = Solver::new(&Game::parse("kayles")?, options, &Budget::default())?;
/// assert_eq!(solver.solve([3])?.moves[0].text, "take 1 from heap 1 and split the rest into 1 and 1");
/// # Ok::<(), nimlab::Error>(())
/// ```
pub struct Solver {
    form: Arc<Form>,
    convention: Arc<dyn Convention>,
    options: SolveOptions,
    opening: Opening,
    planner: Planner,
    /// If the genus is asked for.
    genera: Option<GenusFinder>,
}

/// What was asked for of one opening's value and genus.
pub(super) struct ValuedOpening {
    pub fate: Fate,
    pub method: Method,
    pub written: Option<WrittenValue>,
    pub genus: Option<WrittenGenus>,
}

impl Game {
    /// Solves one position, with the default options and budget.
    pub fn solve(&self, heaps: impl IntoIterator<Item = impl Into<Int>>) -> Result<Solution> {
        Solver::new(self, SolveOptions::default(), &Budget::default())?.solve(heaps)
    }
}

impl Solver {
    /// Fails if the game has an error, such as an unknown name or a parameter without a value.
    pub fn new(game: &Game, options: SolveOptions, budget: &Budget) -> Result<Self> {
        let rule = game.definition.compile(budget)?;
        let (form, opening) = (rule.form.clone(), Opening::new(&rule, budget));
        let keeper = options
            .checkpoint
            .as_deref()
            .map(|path| Checkpoint::keeper(path, game, &form, budget))
            .transpose()?;
        let planner = Planner::new(&rule, options.method, options.grundy, budget).with_keeper(keeper);
        let planner = if options.value { planner.with_values()? } else { planner };
        let genera = options.genus.then(|| GenusFinder::new(&form, budget)).transpose()?;
        Ok(Self { genera, convention: convention::of(&form), form, opening, planner, options })
    }

    /// Solves the position with these heaps, and the game's starting memory.
    ///
    /// An [`Outcome`] is a win or a loss, so a draw is an error here. See [`solve_with_draws`](Self::solve_with_draws).
    pub fn solve(&mut self, heaps: impl IntoIterator<Item = impl Into<Int>>) -> Result<Solution> {
        self.solve_with_draws(heaps)?
            .without_draw()
            .ok_or_else(|| Error::bad_input(text!("solution-is-draw")))
    }

    /// As [`solve`](Self::solve), for any game.
    ///
    /// ```
    /// use nimlab::{Budget, Fate, Game, SolveOptions, Solver};
    ///
    /// let epstein = Game::parse("heaps n; draws; move n += sign * isqrt(n) ** 2 for sign in [-1, 1] if n > 0")?;
    /// let mut solver = Solver::new(&epstein, SolveOptions::default(), &Budget::default())?;
    /// assert_eq!(solver.solve_with_draws([2])?.outcome, Fate::Draw);
    /// assert_eq!(solver.solve_with_draws([5])?.outcome, Fate::Loss);
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn solve_with_draws(
        &mut self,
        heaps: impl IntoIterator<Item = impl Into<Int>>,
    ) -> Result<Solution<Fate>> {
        let position = self.position(heaps.into_iter().take(limits::HEAPS + 1).map(Into::into).collect())?;
        let asked = match self.options.moves {
            Moves::Enough => self.enough_moves(),
            Moves::First(count) => count,
            Moves::All => usize::MAX,
            Moves::Legal => 0,
        };
        let (answer, method) = self.answer(&position, asked)?;
        let (genus, tame) = self.genus_of(&position)?.map(|genus| (genus.text, genus.is_tame)).unzip();
        let shown = asked.min(limits::LISTED_MOVES);
        let (moves, truncated) = if self.options.moves == Moves::Legal {
            self.legal_moves(&position)?
        } else {
            let moves = answer.moves.iter().take(shown).map(|play| self.public_move(&position, play, None));
            let found = answer.moves.len();
            (moves.collect(), asked > shown && found > shown || answer.truncated && found < shown)
        };
        let Aftermath { value, length, score, .. } = self.measures(&answer);
        let WrittenValue { mean, temperature, quotient, .. } = answer.written.unwrap_or_default();
        let winner = |[mover, other]: [&str; 2]| {
            Outcome::of_fate(answer.outcome)
                .map(|outcome| if outcome.is_win() { mover } else { other }.into())
        };
        Ok(Solution {
            outcome: answer.outcome,
            winner: position.players(&self.form).map(winner),
            grundy: answer.grundy.map(|nimber| int(nimber.0)),
            value,
            mean,
            temperature,
            quotient: quotient.as_deref().map(Into::into),
            genus,
            tame,
            length,
            score,
            method,
            moves,
            truncated,
            explanation: answer.explanation.iter().map(ToString::to_string).collect(),
            explanation_texts: answer.explanation,
        })
    }

    /// What a table wants of an opening, from a solver that was asked for values, genera or both.
    pub(super) fn values_of(&mut self, heaps: &[i64]) -> Result<ValuedOpening> {
        let position =
            self.opening.position_unassumed(heaps.iter().map(|heap| heap.unsigned_abs().into()).collect())?;
        let genus = self.genus_of(&position)?;
        let (fate, method, written) = match &genus {
            // A genus tells the outcome, which another method might take far longer to find.
            Some(genus) if !self.options.value => (genus.fate(self.form.misere), Method::Search, None),
            _ => {
                let (answer, method) = self.planner.solve(&position, Wanted::default())?;
                (answer.outcome, method, answer.written)
            }
        };
        Ok(ValuedOpening { fate, method, written, genus })
    }

    fn genus_of(&mut self, position: &Position) -> Result<Option<WrittenGenus>> {
        let found = self.genera.as_mut().map(|finder| finder.genus(position));
        found.transpose().map_err(|setback| into_error(setback, None))
    }

    fn position(&mut self, heaps: Vec<Int>) -> Result<Position> {
        check_heaps(&heaps)?;
        self.opening.position(heaps.into_iter().map(magnitude).collect())
    }

    fn enough_moves(&self) -> usize {
        usize::try_from(self.convention.wins_needed()).unwrap_or(usize::MAX)
    }

    fn answer(&mut self, position: &Position, moves: usize) -> Result<(Answer, Method)> {
        let (SolveOptions { explain, length, .. }, enough) = (&self.options, self.enough_moves());
        // One move past the cap shows whether the cap cut the list.
        let listed = moves.max(if *explain { enough } else { 0 }).min(limits::LISTED_MOVES + 1);
        let (mut answer, method) =
            self.planner.solve(position, Wanted { moves: listed, explanation: *explain, length: *length })?;
        if let Some(outcome) = Outcome::of_fate(answer.outcome).filter(|_| *explain) {
            let found = answer.moves.len();
            let winning = (found >= enough || found < listed).then_some(found as u64);
            answer.explanation.extend(self.convention.remark(outcome, winning));
        }
        Ok((answer, method))
    }

    /// The moves, and whether some are left out.
    fn legal_moves(&mut self, position: &Position) -> Result<(Vec<Move>, bool)> {
        let wanted =
            Wanted { moves: limits::LISTED_MOVES + 1, explanation: false, length: self.options.length };
        let LegalMoves { moves, has_gaps } = self.planner.legal_moves(position, wanted)?;
        let shown = moves.iter().take(limits::LISTED_MOVES).map(|(play, answer)| {
            let leaves = answer.as_ref().map(|answer| self.measures(answer)).unwrap_or_default();
            self.public_move(position, play, Some(leaves))
        });
        Ok((shown.collect(), has_gaps || moves.len() > limits::LISTED_MOVES))
    }

    fn measures(&self, answer: &Answer) -> Aftermath {
        let value = answer.value();
        Aftermath {
            outcome: Some(answer.outcome),
            value: answer.written.as_ref().map(|written| written.text.clone()),
            length: self.options.length.then(|| value.length().map(Int::from)),
            score: value.score().map(Int::from),
        }
    }

    fn public_move(&self, position: &Position, play: &Play, leaves: Option<Aftermath>) -> Move {
        let change = |(heap, to): &(usize, Vec<UBig>)| Change {
            heap: heap + 1,
            to: to.iter().cloned().map(int).collect(),
        };
        let wording = move_in_words(&self.form, position, play);
        let memory = memory_after(&self.form, play).map(|(name, value)| (name.into(), Int(value.clone())));
        Move {
            text: wording.to_string(),
            changes: play.changes.iter().map(change).collect(),
            memory: memory.collect(),
            gain: self.form.has_scores().then(|| Int(play.gain.clone())),
            leaves,
            wording,
        }
    }
}

fn int(value: UBig) -> Int {
    Int(value.into())
}
