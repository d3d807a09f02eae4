//! Positions solved, guesses tested and patterns found. Each reply is the JSON of the command of that name.

use serde::{Deserialize, Serialize};

use super::reply::ErrorReply;
use super::request::{WrittenHeaps, WrittenSettings, game_for};
use super::size::{WrittenSize, smallest_heap};
use crate::api::{
    Certificate, Check, CheckOptions, DiscoverOptions, Fate, Finding, Game, Guess, Move, Moves,
    ProgramLanguage, Quantity, Solution, SolveOptions, Solver,
};
use crate::budget::Budget;
use crate::words::Bilingual;
use crate::{Int, Text};

const MOST_MOVES: usize = 100;
const MOST_LETTERS: usize = 1000;
const SECONDS_FOR_PROGRAMS: f64 = 1.0;
const LARGEST_MIN: u64 = i64::MAX as u64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolveRequest {
    game: String,
    #[serde(default)]
    settings: WrittenSettings,
    mover: Option<String>,
    heaps: WrittenHeaps,
    #[serde(default)]
    explain: bool,
    #[serde(default)]
    length: bool,
    #[serde(default)]
    value: bool,
    #[serde(default)]
    genus: bool,
}

#[derive(Serialize)]
pub struct SolutionReply {
    #[serde(flatten)]
    solution: Solution<Fate>,
    /// The position as it was read.
    heaps: Vec<Int>,
    move_words: Vec<Bilingual>,
    /// Where the position is in letters: it, and then what each move leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<Vec<Option<String>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explanation_words: Vec<Bilingual>,
}

impl SolveRequest {
    pub fn answer(self, budget: &Budget) -> Result<SolutionReply, ErrorReply> {
        let game = game_for(&self.game, &self.settings, self.mover.as_deref())?;
        let (moves, explain, length) = (Moves::First(MOST_MOVES + 1), self.explain, self.length);
        let options = SolveOptions {
            moves,
            explain,
            length,
            value: self.value,
            genus: self.genus,
            ..Default::default()
        };
        let heaps = self.heaps.exact(&game).map_err(|error| ErrorReply::in_field("heaps", error))?;
        let game = self.heaps.styled(game);
        let mut solution = Solver::new(&game, options, budget)?.solve_with_draws(&heaps)?;
        solution.truncated |= solution.moves.len() > MOST_MOVES;
        solution.moves.truncate(MOST_MOVES);
        let move_words = solution.moves.iter().map(|winning| winning.text().for_app()).collect();
        let explanation_words = lines_for_app(solution.explanation_texts());
        let letters = in_letters(&game, &heaps, &solution.moves);
        Ok(SolutionReply { solution, heaps, move_words, letters, explanation_words })
    }
}

fn in_letters(game: &Game, heaps: &[Int], moves: &[Move]) -> Option<Vec<Option<String>>> {
    let opening = game.in_letters(heaps).filter(|_| heaps.len() <= MOST_LETTERS)?;
    let left_by = |played: &Move| {
        let left = (1..).zip(heaps).flat_map(|(number, heap)| {
            let change = played.changes.iter().find(|change| change.heap == number);
            change.map_or(std::slice::from_ref(heap), |change| &change.to)
        });
        game.in_letters(left)
    };
    Some([Some(opening)].into_iter().chain(moves.iter().map(left_by)).collect())
}

/// A conclusion, with the text of its certificate if it is proved.
#[derive(Serialize)]
pub struct Certified<T> {
    #[serde(flatten)]
    conclusion: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
    words: Bilingual,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason_words: Option<Bilingual>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scope_words: Option<Bilingual>,
    /// Only the words say which openings it is about.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_premises: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    programs: Option<Box<FindingPrograms>>,
}

/// A finding as functions. They come with it, since a browser copies only what it has at the click.
#[derive(Serialize)]
struct FindingPrograms {
    #[serde(skip_serializing_if = "Option::is_none")]
    cpp: Option<String>,
    python: String,
}

impl FindingPrograms {
    fn of(game: &Game, finding: &Finding, budget: &Budget) -> Option<Box<Self>> {
        let source = |language| Some(game.export_finding(finding, language, budget)?.source);
        Some(Box::new(Self { python: source(ProgramLanguage::Python)?, cpp: source(ProgramLanguage::Cpp) }))
    }
}

fn lines_for_app(lines: &[Text]) -> Vec<Bilingual> {
    lines.iter().map(Text::for_app).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    game: String,
    #[serde(default)]
    settings: WrittenSettings,
    mover: Option<String>,
    guess: WrittenGuess,
    #[serde(rename = "where")]
    region: Option<String>,
    other: Option<String>,
    heaps: Option<usize>,
    min: Option<WrittenSize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WrittenGuess {
    Losing(String),
    Grundy(String),
    Length(String),
    Score(String),
    SameAs(String),
    SameOutcomes(String),
    Holds(String),
}

impl CheckRequest {
    pub fn answer(self, budget: &Budget) -> Result<Certified<Check>, ErrorReply> {
        let game = game_for(&self.game, &self.settings, self.mover.as_deref())?;
        let in_guess = |error| ErrorReply::in_field("guess", error);
        let guess = match self.guess {
            WrittenGuess::Losing(formula) => Guess::Losing(formula),
            WrittenGuess::Grundy(formula) => Guess::Grundy(formula),
            WrittenGuess::Length(formula) => Guess::Length(formula),
            WrittenGuess::Score(formula) => Guess::Score(formula),
            WrittenGuess::SameAs(other) => Guess::SameAs(Game::parse(&other).map_err(in_guess)?),
            WrittenGuess::SameOutcomes(other) => Guess::SameOutcomes(Game::parse(&other).map_err(in_guess)?),
            WrittenGuess::Holds(formula) => Guess::Holds(formula),
        };
        let min = smallest_heap(self.min, LARGEST_MIN)?;
        let other = self.other.as_deref().map(Game::parse).transpose();
        let other = other.map_err(|error| ErrorReply::in_field("other", error))?;
        let options =
            CheckOptions { heaps: self.heaps, min, region: self.region, other, ..Default::default() };
        let check = game.check(&guess, &options, budget).map_err(|error| match error.located_in() {
            Some(text) if Some(text) == options.region.as_deref().map(str::trim) => {
                ErrorReply::in_field("where", error)
            }
            _ if game.is_clear_of(&error) => in_guess(error),
            _ => error.into(),
        })?;
        Ok(Certified {
            certificate: check.certificate.as_ref().map(Certificate::to_json),
            words: check.text().for_app(),
            reason_words: check.reason().map(Text::for_app),
            scope_words: check.scope().map(Text::for_app),
            has_premises: min > 0 || options.region.is_some() || game.has_premises(),
            programs: None,
            conclusion: check,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiscoverRequest {
    game: String,
    #[serde(default)]
    settings: WrittenSettings,
    mover: Option<String>,
    heaps: Option<usize>,
    min: Option<WrittenSize>,
    max: Option<u64>,
    #[serde(default)]
    length: bool,
    #[serde(default)]
    programs: bool,
}

#[derive(Serialize)]
pub struct DiscoveryReply {
    findings: Vec<Certified<Finding>>,
    tried: Vec<String>,
    tried_words: Vec<Bilingual>,
}

impl DiscoverRequest {
    pub fn answer(self, budget: &Budget) -> Result<DiscoveryReply, ErrorReply> {
        let game = game_for(&self.game, &self.settings, self.mover.as_deref())?;
        let (min, of) = (smallest_heap(self.min, LARGEST_MIN)?, self.length.then_some(Quantity::Length));
        let options = DiscoverOptions { heaps: self.heaps, min, max: self.max, of, ..Default::default() };
        let discovery = game.discover(&options, budget)?;
        // A discovery may use up its time, and still has findings.
        let for_programs = Budget::cancelled_with(budget).cut_off_after(SECONDS_FOR_PROGRAMS);
        let certified = |finding: Finding| Certified {
            certificate: finding.certificate.as_ref().map(Certificate::to_json),
            words: finding.text().for_app(),
            reason_words: finding.reason().map(Text::for_app),
            scope_words: None,
            has_premises: min > 0 || game.has_premises(),
            programs: self.programs.then(|| FindingPrograms::of(&game, &finding, &for_programs)).flatten(),
            conclusion: finding,
        };
        let tried_words = lines_for_app(discovery.tried_texts());
        let findings = discovery.findings.into_iter().map(certified).collect();
        Ok(DiscoveryReply { findings, tried: discovery.tried, tried_words })
    }
}
