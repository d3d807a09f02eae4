//! `nimlab check`

use nimlab::{Certainty, CheckOptions, Game, Guess};

use crate::discover::Keeping;
use crate::extent::VaryFlags;
use crate::failure::{CommandError, CommandResult};
use crate::files::Output;
use crate::language::shown;
use crate::options::{LimitFlags, SetFlags, heap_count, natural};

#[derive(clap::Args)]
pub struct CheckArguments {
    game: String,
    #[command(flatten)]
    guess: Guesses,
    #[arg(long, conflicts_with_all = ["losing", "grundy", "length", "score", "holds"])]
    outcomes: bool,
    #[arg(long, value_name = "GAME", conflicts_with_all = ["losing", "grundy", "length", "score", "same_as"])]
    other: Option<String>,
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    region: Option<String>,
    #[arg(long, value_name = "D", value_parser = heap_count, allow_negative_numbers = true)]
    heaps: Option<usize>,
    #[arg(long, value_name = "A", value_parser = natural, allow_negative_numbers = true)]
    min: Option<u64>,
    #[arg(long, value_name = "N", value_parser = natural, allow_negative_numbers = true)]
    max: Option<u64>,
    #[command(flatten)]
    varied: VaryFlags,
    #[command(flatten)]
    keeping: Keeping,
    #[command(flatten)]
    settings: SetFlags,
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
struct Guesses {
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    losing: Option<String>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    grundy: Option<String>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    length: Option<String>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    score: Option<String>,
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    holds: Option<String>,
    #[arg(long, value_name = "GAME")]
    same_as: Option<String>,
}

pub fn run(arguments: CheckArguments) -> CommandResult {
    let budget = arguments.limits.start();
    let game = arguments.settings.open(&arguments.game)?;
    let games = arguments.guess.same_as.iter().chain(&arguments.other).chain([&arguments.game]);
    arguments.keeping.check(games, &arguments.settings, None)?;
    let guess = match arguments.guess {
        Guesses { losing: Some(formula), .. } => Guess::Losing(formula),
        Guesses { grundy: Some(formula), .. } => Guess::Grundy(formula),
        Guesses { length: Some(formula), .. } => Guess::Length(formula),
        Guesses { score: Some(formula), .. } => Guess::Score(formula),
        Guesses { holds: Some(formula), .. } => Guess::Holds(formula),
        Guesses { same_as: Some(other), .. } if arguments.outcomes => {
            Guess::SameOutcomes(Game::open(&other)?)
        }
        Guesses { same_as, .. } => Guess::SameAs(Game::open(&same_as.unwrap_or_default())?),
    };
    let mut options = CheckOptions::default();
    (options.heaps, options.max, options.vary) =
        (arguments.heaps, arguments.max, arguments.varied.axes(&arguments.settings)?);
    options.min = arguments.min.unwrap_or(0);
    options.region = arguments.region;
    options.other = arguments.other.as_deref().map(Game::open).transpose()?;
    let check = game.check(&guess, &options, &budget)?;
    crate::progress::finish();
    arguments.keeping.write(check.certificate.as_ref().as_slice())?;
    let text = if arguments.json { serde_json::to_string(&check)? } else { shown(check.text()) };
    CommandError::unless_upheld(
        check.verdict != Certainty::Refuted,
        Output::Standard.write(|out| Ok(writeln!(out, "{text}")?)),
    )
}
