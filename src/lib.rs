//! Solve and tabulate Nim-like games, exactly and fast, from a rule of a few lines.
//!
//! Two players move in turn, and unless the rule says otherwise, whoever cannot move loses. An [`Outcome`] is always
//! for the player to move. Answers are exact: where there is none, you get an [`Error`] and never a guess.
//!
//! # Games
//!
//! A [`Game`] is a name from the catalogue ([`games`]), with any [`twists`], or a rule of your own.
//! `docs/language.md` in the repository describes the rule language.
//!
//! ```
//! use nimlab::{Game, Outcome};
//!
//! let veto_nim = Game::parse("nim+veto")?;
//! assert_eq!(veto_nim.solve([2, 4])?.outcome, Outcome::Loss);
//!
//! let mine = Game::parse("param K; sum of n; move n -= k for 1 <= k <= K")?.set("K", "3")?;
//! assert_eq!(mine.solve([6])?.moves[0].text, "take 2 from heap 1");
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! # Solving positions
//!
//! [`Game::solve`] answers one position. A [`Solver`] takes options, and shares its work between positions.
//! Heaps are [`Int`]s, of any size, and the method is chosen for you.
//!
//! ```
//! use nimlab::{Budget, Game, Int, Moves, SolveOptions, Solver};
//!
//! let mut options = SolveOptions::default();
//! options.moves = Moves::All;
//! let mut solver = Solver::new(&Game::parse("nim")?, options, &Budget::default())?;
//! assert_eq!(solver.solve([1, 1, 1])?.moves.len(), 3);
//!
//! let huge: Int = "10^40".parse()?;
//! assert_eq!(solver.solve([&huge])?.grundy, Some(huge));
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! Options start from their default and are then changed, as here, so that new ones break no program.
//!
//! # Draws, lengths, scores and named players
//!
//! [`Solver::solve_with_draws`] serves every game, and its outcome is a [`Fate`]: a win, a loss or a draw.
//! A [`Solution`] has a `score` if the rule has scores, and a `winner` if it names its players.
//!
//! ```
//! use nimlab::{Budget, Fate, Game, Int, SolveOptions, Solver};
//!
//! let mut options = SolveOptions::default();
//! options.length = true;
//! let doubling = Game::parse("heaps n; move n += 1; move n *= 2; lose if n >= 29")?;
//! let solution = Solver::new(&doubling, options, &Budget::default())?.solve_with_draws([7])?;
//! assert_eq!((solution.outcome, solution.length), (Fate::Win, Some(Some(Int::from(3)))));
//!
//! let unequal = Game::parse("players Ann, Ben; heaps n; move n -= 1 by Ann; move n -= 2 by Ben")?;
//! assert_eq!(unequal.mover("Ben")?.solve([1])?.winner, Some(Some("Ann".into())));
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! # Values that add
//!
//! [`SolveOptions::value`] asks for what adds in a sum of this game, and [`SolveOptions::genus`] for Conway's genus.
//!
//! ```
//! use nimlab::{Budget, Game, SolveOptions, Solver};
//!
//! let mut options = SolveOptions::default();
//! (options.value, options.genus) = (true, true);
//! let solution = Solver::new(&Game::parse("kayles")?, options, &Budget::default())?.solve([5])?;
//! assert_eq!((solution.value.as_deref(), solution.genus.as_deref()), (Some("4"), Some("4^146")));
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! # Tables
//!
//! A [`Table`] holds every opening position up to a size: outcomes, Grundy values, lengths, the losses, or only their
//! number. [`Table::records`] writes it as CSV or JSON, and [`Table::each_row_with_draws`] reads one that has draws.
//!
//! ```
//! use nimlab::{Budget, Contents, Game, Table, TableRequest};
//!
//! let mut request = TableRequest::new(7);
//! (request.contents, request.sorted) = (Contents::Losing, true);
//! let table = Table::new(&Game::parse("wythoff")?, &request, &Budget::default())?;
//!
//! let mut losses = Vec::new();
//! table.each_row(|row| {
//!     losses.push(row.position.to_vec());
//!     Ok::<(), nimlab::Error>(())
//! })?;
//! assert_eq!(losses, [[0, 0], [1, 2], [3, 5], [4, 7]]);
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! # Checking a guess
//!
//! [`Game::check`] refutes a [`Guess`], proves it for all sizes, or says how far it was checked. Only a proof
//! is called [`Certainty::Proved`].
//!
//! ```
//! use nimlab::{Budget, Certainty, CheckOptions, Game, Guess};
//!
//! let game = Game::parse("nim+max:3")?;
//! let check = |formula: &str| {
//!     game.check(&Guess::Losing(formula.into()), &CheckOptions::default(), &Budget::default())
//! };
//! assert_eq!(check("n % 3 == 0")?.verdict, Certainty::Refuted);
//! assert_eq!(check("n % 4 == 0")?.verdict, Certainty::Proved);
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! # Discovering a pattern, and verifying its proof
//!
//! [`Game::discover`] looks for periods, formulas and automata. Whatever is proved comes with a
//! [`Certificate`]: text that can be stored, and that [`verify`] checks again from nothing.
//!
//! ```
//! use nimlab::{Budget, DiscoverOptions, Game, Pattern};
//!
//! let mut options = DiscoverOptions::default();
//! options.periods_only = true;
//! let found = Game::parse("kayles")?.discover(&options, &Budget::default())?.findings.remove(0);
//! assert!(matches!(found.pattern, Pattern::Period { preperiod: 71, period: 12, .. }));
//!
//! let stored = found.certificate.expect("it is proved").to_json();
//! assert!(nimlab::verify(&stored, &Budget::default())?.valid);
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! # Budgets
//!
//! All long work runs under a [`Budget`] of time, memory and threads. Its clones share one cancel switch, so
//! any thread can stop the work. The library prints nothing: [`Budget::with_progress`] tells how far it is.
//!
//! ```
//! use std::time::Duration;
//!
//! use nimlab::{Budget, ErrorKind, Game, Table, TableRequest};
//!
//! let budget = Budget::default().with_time_limit(Duration::from_secs(60)).with_memory_limit(1_000_000);
//! let mut request = TableRequest::new(5000);
//! request.contents = nimlab::Contents::Grundy;
//! let refusal = Table::new(&Game::parse("wythoff")?, &request, &budget).err().expect("it cannot fit");
//! assert_eq!(refusal.kind(), ErrorKind::OutOfMemory);
//!
//! budget.clone().cancel();
//! assert_eq!(budget.check().unwrap_err().kind(), ErrorKind::Cancelled);
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! The library's own threads have room for the deepest rule. To solve one, yours needs the 2 MiB of stack that
//! Rust gives a new thread, or 4 MiB in an unoptimised build. A main thread on Windows has less.
//!
//! # Errors
//!
//! There is one [`Error`] type. Its text is for people, and its [`ErrorKind`] for programs: the input was bad,
//! the rule failed, or the answer is unknown for lack of time, memory or a method. Bad input never panics.
//!
//! ```
//! use nimlab::{ErrorKind, Game};
//!
//! let typo = Game::parse("heaps n\nmove n -= $").unwrap_err();
//! assert_eq!((typo.kind(), typo.location()), (ErrorKind::BadInput, Some((2, 11))));
//!
//! let endless = Game::parse("heaps n; move n = 1 - n if n < 2")?;
//! assert_eq!(endless.solve([1]).unwrap_err().kind(), ErrorKind::RuleFailed);
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! # Languages
//!
//! `String` fields, `Display` and JSON are always English. Beside them, whatever is said to people can be had as a
//! [`Text`], which is worded in a [`Language`] only when it is shown. The Chinese is model-written.
//!
//! ```
//! use nimlab::{Game, Language};
//!
//! let winning = Game::parse("nim")?.solve([3, 4, 5])?.moves.remove(0);
//! assert_eq!(winning.text, "take 2 from heap 1");
//! assert_eq!(winning.text().in_language(Language::Chinese), "从第 1 堆取 2 根");
//! # Ok::<(), nimlab::Error>(())
//! ```
//!
//! An [`Error`], a [`Move`], a [`Finding`] and a [`Check`] each have `text`. Other methods are named after their
//! field, as [`Solution::explanation_texts`] and [`Discovery::tried_texts`] are.
//!
//! # The rest
//!
//! | To | Use |
//! |---|---|
//! | Count the losses or the wins, at sizes that no table reaches | [`Game::count`] |
//! | Play a game turn by turn, with hints and a review | [`Match`], [`Game::puzzle`], [`campaign`] |
//! | Answer a judge's input, test a program on it, or make cases for it | [`Problem`] |
//! | Look for patterns in a whole family of games | [`Survey`] |
//! | Draw a table | `Plot`, with the feature `plot` |
//! | Ask in JSON, as the browser app does | [`respond`] |
//! | Read heaps as people write them | [`Game::read_position`], [`parse_heaps`], [`decoded`] |
//!
//! The default feature `cli` builds the `nimlab` command, and includes `plot`. A library does not need it.

mod api;
mod catalogue;
mod compile;
mod contest;
mod convention;
mod count;
mod discover;
mod eval;
mod export;
mod game;
mod methods;
mod plan;
mod play;
#[cfg(feature = "plot")]
mod plot;
mod proof;
mod protocol;
mod structure;
mod support;
mod survey;

use nimlab_base::{budget, error, input, limits, number, sorting, stack, system, text, wording, words};
use nimlab_check::automata;
use nimlab_rules as rules;

pub use api::*;
pub use budget::{Budget, Progress};
pub use error::{Error, ErrorKind, Result};
pub use input::{decoded, parse_heaps};
pub use nimlab_base::{Language, Text};
pub use number::Int;
#[cfg(feature = "plot")]
pub use plot::{Font, Plot, PlotRequest, Shown};
pub use protocol::respond;
pub use survey::{Family, Survey, SurveyFormat, SurveyOptions, SurveyRow, SurveyVerdict};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
