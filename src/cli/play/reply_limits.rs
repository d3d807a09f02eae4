//! The usual limits, with a clock that starts anew for each piece of work: people may think as long as they like.

use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use nimlab::{Budget, Match};

use crate::options::Limits;

pub struct ReplyLimits {
    untimed: Budget,
    time_limit: Option<Duration>,
}

impl ReplyLimits {
    pub fn fresh_budget(&self) -> Budget {
        self.time_limit.into_iter().fold(self.untimed.clone(), Budget::with_time_limit)
    }

    /// A new budget makes the match forget what it has solved, so it gets one only where there is a clock.
    pub fn restart_clock(&self, played: &mut Match) {
        if self.time_limit.is_some() {
            played.set_budget(&self.fresh_budget());
        }
    }
}

impl Args for ReplyLimits {
    fn augment_args(command: Command) -> Command {
        Limits::augment_args(command)
            .mut_arg("time_limit", |limit| limit.help("Allow this long for each reply, hint or review"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ReplyLimits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let threads = matches.get_one::<u32>("threads").map_or(0, |&threads| threads as usize);
        let memory_limit = matches.get_one::<u64>("memory_limit").copied();
        Ok(Self {
            untimed: memory_limit
                .into_iter()
                .fold(Budget::default().with_threads(threads), Budget::with_memory_limit),
            time_limit: matches.get_one("time_limit").copied(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|limits| *self = limits)
    }
}
