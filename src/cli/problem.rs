//! The arguments that say what a contest problem is, and which cases it allows.

use std::ops::RangeInclusive;

use nimlab::plumbing::text;
use nimlab::{CaseBounds, Error, Int, Problem};

use crate::failure::{CommandError, CommandResult};
use crate::files::FileRoles;
use crate::options::{SetFlags, at_equals_sign, heap_count, heap_size};

#[derive(clap::Args)]
pub struct ProblemFlags {
    problem: String,
    #[arg(long)]
    layout: Option<String>,
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    say: Option<String>,
    #[command(flatten)]
    settings: SetFlags,
}

impl ProblemFlags {
    pub fn open(&self) -> CommandResult<Problem> {
        let is_bare = self.layout.is_none() && self.say.is_none() && self.settings.as_typed().is_empty();
        match (Problem::named(&self.problem), &self.layout) {
            (Some(named), _) if is_bare => Ok(named),
            (Some(_), _) => Err(CommandError::bad_input(text!("judge-named-is-fixed", name = &self.problem))),
            (None, Some(layout)) => {
                Ok(Problem::new(&self.settings.open(&self.problem)?, layout, self.say.as_deref())?)
            }
            (None, None) => {
                let help = || Some(text!("judge-help-layout"));
                let missing = Error::bad_input(text!("judge-no-layout"));
                let unknown = nimlab::Game::open(&self.problem).err();
                Err(unknown
                    .map_or(missing, |error| error.with_line(text!("judge-named")))
                    .with_help(help)
                    .into())
            }
        }
    }

    /// The game, if nothing is said of an input or an output.
    pub fn bare_game(&self) -> CommandResult<Option<nimlab::Game>> {
        let is_bare = self.layout.is_none() && self.say.is_none() && Problem::named(&self.problem).is_none();
        is_bare.then(|| self.settings.open(&self.problem)).transpose()
    }

    pub fn files(&self) -> FileRoles {
        FileRoles::default().games([&self.problem]).lists(&self.settings)
    }
}

// All the bounds but `--max`, which only some commands need.
#[derive(clap::Args)]
pub struct BoundsFlags {
    #[arg(long, value_name = "A", value_parser = heap_size, allow_negative_numbers = true)]
    min: Option<Int>,
    #[arg(long, value_name = "D|A..B", value_parser = heap_counts, allow_negative_numbers = true)]
    heaps: Option<RangeInclusive<usize>>,
    #[arg(long, value_name = "NAME=A..B")]
    range: Vec<String>,
}

impl BoundsFlags {
    pub fn up_to(&self, max: Option<&Int>) -> CommandResult<CaseBounds> {
        let mut bounds = CaseBounds::default();
        bounds.min = self.min.clone().unwrap_or(bounds.min);
        bounds.max = max.cloned().unwrap_or(bounds.max);
        bounds.heaps = self.heaps.clone();
        for written in &self.range {
            let (name, range) = at_equals_sign(written, "--range", text!("help-value-name-range"))?;
            let range =
                ends_of(range, str::parse).map_err(|error| CommandError::from(error).at("--range"))?;
            bounds.ranges.insert(name.into(), range);
        }
        Ok(bounds)
    }
}

fn heap_counts(text: &str) -> nimlab::Result<RangeInclusive<usize>> {
    ends_of(text, heap_count)
}

/// `A..B`, or one value.
fn ends_of<T>(text: &str, read: fn(&str) -> nimlab::Result<T>) -> nimlab::Result<RangeInclusive<T>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Ok(read(first)?..=read(last.trim_start_matches('='))?)
}
