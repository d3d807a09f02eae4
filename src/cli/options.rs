//! Options that several commands share.

use std::path::Path;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use nimlab::plumbing::text;
use nimlab::{Budget, Error, Game, Int, Match, Method, Text};

use crate::failure::{CommandError, CommandResult};
use crate::files::Input;

#[derive(Args)]
pub struct SetFlags {
    #[arg(long = "set", value_name = "NAME=VALUE")]
    values: Vec<String>,
    #[arg(long, value_name = "NAME")]
    mover: Option<String>,
}

impl SetFlags {
    pub fn open(&self, game: &str) -> CommandResult<Game> {
        let game = self.mover.iter().try_fold(Game::open(game)?, |game, name| game.mover(name))?;
        self.values.iter().try_fold(game, |game, setting| {
            let (name, value) = name_and_value(setting)?;
            with_value(game, name, value)
        })
    }

    /// Each `NAME=VALUE`, and the mover as `--set` would take it.
    pub fn as_typed(&self) -> Vec<String> {
        self.values.iter().cloned().chain(self.mover.iter().map(|name| format!("mover={name}"))).collect()
    }

    /// Gives each value to those of the games that lack it, and the mover to those that have that player.
    pub fn share_out(&self, games: &mut [Game]) -> CommandResult {
        for setting in &self.values {
            let (name, value) = name_and_value(setting)?;
            let lacking: Vec<_> =
                games.iter_mut().filter(|game| game.missing_params().contains(&name)).collect();
            if lacking.is_empty() {
                let name = name.escape_debug().to_string();
                return Err(CommandError::bad_input(text!("sheet-no-rule-lacks", name)));
            }
            for game in lacking {
                *game = with_value(game.clone(), name, value)?;
            }
        }
        let Some(name) = &self.mover else { return Ok(()) };
        let mut tries: Vec<_> =
            games.iter_mut().map(|game| game.clone().mover(name).map(|set| *game = set)).collect();
        match tries.pop() {
            Some(Err(error)) if tries.iter().all(Result::is_err) => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// The files that lists are read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.values.iter().filter_map(|setting| list_file(name_and_value(setting).ok()?.1))
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.iter().any(|setting| name_and_value(setting).is_ok_and(|(given, _)| given == name))
    }
}

/// `@FILE` is the list in that file.
fn with_value(game: Game, name: &str, value: &str) -> CommandResult<Game> {
    let Some(path) = list_file(value) else { return Ok(game.set(name, value)?) };
    Ok(game.set_list(name, &Input::open(Some(path))?.read_all()?)?)
}

pub fn list_file(value: &str) -> Option<&Path> {
    value.trim_start().strip_prefix(['@', '＠']).map(Path::new)
}

pub fn name_and_value(setting: &str) -> CommandResult<(&str, &str)> {
    at_equals_sign(setting, "--set", text!("help-value-name-value"))
}

/// `flag` and `shape` say what should have been written.
pub fn at_equals_sign<'a>(text: &'a str, flag: &str, shape: Text) -> CommandResult<(&'a str, &'a str)> {
    let halves = text.split_once(['=', '＝']).map(|(name, value)| (name.trim(), value));
    halves.ok_or_else(|| {
        CommandError::bad_input(text!(
            "argument-no-equals",
            written = text.escape_debug().to_string(),
            flag,
            shape
        ))
    })
}

#[derive(Args)]
#[command(next_help_heading = "limits")]
pub struct LimitFlags {
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
}

impl LimitFlags {
    /// Starts the clock, and listens for Ctrl-C and its kin.
    pub fn start(&self) -> Budget {
        self.start_with_alarm(self.time_limit)
    }

    /// For work that has programs to end before it stops, and something to report once its time is up.
    pub fn start_without_alarm(&self) -> Budget {
        crate::stop::allow_for_tidying();
        self.start_with_alarm(None)
    }

    fn start_with_alarm(&self, alarm: Option<Duration>) -> Budget {
        let budget = self.fresh_budget().with_warnings(crate::progress::warn);
        crate::stop::watch(&budget, alarm);
        crate::progress::shown_on_terminal(budget)
    }

    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    pub fn fresh_budget(&self) -> Budget {
        let budget = Budget::default().with_threads(self.threads.unwrap_or(0) as usize);
        let budget = self.memory_limit.into_iter().fold(budget, Budget::with_memory_limit);
        self.time_limit.into_iter().fold(budget, Budget::with_time_limit)
    }

    /// In a game the clock starts anew for each reply, since people may think as long as they like.
    /// A new budget makes the match forget what it has solved, so it gets one only where there is a clock.
    pub fn restart_clock(&self, played: &mut Match) {
        if self.time_limit.is_some() {
            played.set_budget(&self.fresh_budget());
        }
    }
}

pub fn seconds(text: &str) -> nimlab::Result<Duration> {
    let duration =
        text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or_else(|| Error::bad_input(text!("argument-seconds")))
}

pub fn size(text: &str) -> nimlab::Result<u64> {
    text.parse::<ByteSize>()
        .ok()
        .map(|size| size.as_u64())
        .filter(|&bytes| bytes > 0)
        .ok_or_else(|| Error::bad_input(text!("argument-size")))
}

pub fn heap_size(text: &str) -> nimlab::Result<Int> {
    let number: Int = text.parse()?;
    if number < Int::default() { Err(Error::bad_input(text!("argument-negative"))) } else { Ok(number) }
}

/// Reads a number as heap sizes are read. One past 64 bits counts as the largest that fits, which no method reaches.
pub fn natural(text: &str) -> nimlab::Result<u64> {
    Ok(heap_size(text)?.to_i64().map_or(u64::MAX, i64::unsigned_abs))
}

pub fn heap_count(text: &str) -> nimlab::Result<usize> {
    natural(text).map(|count| count.try_into().unwrap_or(usize::MAX))
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum MethodChoice {
    #[default]
    Auto,
    Theory,
    Proof,
    Table,
    Search,
}

impl MethodChoice {
    pub fn only(self) -> Option<Method> {
        match self {
            Self::Auto => None,
            Self::Theory => Some(Method::Theory),
            Self::Proof => Some(Method::Proof),
            Self::Table => Some(Method::Table),
            Self::Search => Some(Method::Search),
        }
    }
}
