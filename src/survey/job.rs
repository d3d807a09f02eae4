//! The work on one game, in a form that another machine can take.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::family::Family;
use super::row::SurveyRow;
use crate::api::plumbing::memory_within_reach;
use crate::api::{DiscoverOptions, Game, Quantity, StandaloneGame};
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::text;

/// What a [`Survey`](crate::Survey) does with each game. Start from the default and change fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SurveyOptions {
    /// Look for formulas and automata too, and not only for a period.
    pub discover: bool,
    /// As [`DiscoverOptions::heaps`].
    pub heaps: Option<usize>,
    /// Study the length of best play, in place of the score or of who wins.
    #[serde(default)]
    pub length: bool,
    /// Play every game so that the last move loses, and fill the columns of its misère quotient.
    #[serde(default)]
    pub misere: bool,
    /// The time for each game. With `None`, the work on a game stops by itself within half a minute.
    pub time_limit: Option<Duration>,
    /// The bytes for each game. The default is 1 GiB, of which a game gets only its share of a smaller machine.
    pub memory_limit: u64,
}

const NOMINAL_MEMORY: u64 = 1 << 30;

impl Default for SurveyOptions {
    fn default() -> Self {
        Self {
            discover: false,
            heaps: None,
            length: false,
            misere: false,
            time_limit: None,
            memory_limit: NOMINAL_MEMORY,
        }
    }
}

const ENGINE: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
pub struct SurveyJob {
    engine: String,
    survey: String,
    name: String,
    rule: StandaloneGame,
    options: SurveyOptions,
}

impl SurveyJob {
    pub fn new(family: &Family, index: usize, options: &SurveyOptions, tag: &str) -> Result<Self> {
        Ok(Self {
            engine: ENGINE.into(),
            survey: tag.into(),
            name: family.name(index),
            rule: family.rule(index)?,
            options: options.clone(),
        })
    }

    pub fn to_text(&self) -> String {
        serde_json::json!(self).to_string()
    }

    pub fn from_text(text: &str) -> Result<Self> {
        let job = serde_json::from_str(text).ok().filter(|job: &Self| job.engine == ENGINE);
        job.ok_or_else(|| Error::bad_input(text!("job-other-version", version = ENGINE)))
    }

    /// Why the game cannot be played at all, if that is so.
    pub fn flaw(&self, survey_budget: &Budget) -> Option<Error> {
        let compiled = self.game().and_then(|game| {
            let is_swept = self.options.discover && !game.missing_params().is_empty();
            if is_swept { Ok(()) } else { game.validate(&self.budget(survey_budget)) }
        });
        compiled.err().filter(|error| error.kind() == ErrorKind::BadInput)
    }

    /// Whatever the game does makes a row. Only the end of `survey_budget` is an error.
    pub fn run(self, survey_budget: &Budget) -> Result<SurveyRow> {
        survey_budget.check()?;
        let options = DiscoverOptions {
            heaps: self.options.heaps,
            periods_only: !self.options.discover,
            of: self.options.length.then_some(Quantity::Length),
            ..Default::default()
        };
        let found = self.game().and_then(|game| game.discover(&options, &self.budget(survey_budget)));
        // A game that was cut short has not had its budget, so it is left for the next run.
        survey_budget.check()?;
        Ok(SurveyRow::new(self.name, self.survey, found, self.options.misere))
    }

    fn game(&self) -> Result<Game> {
        let game = self.rule.game(&self.name)?;
        if self.options.misere { game.with_twists("misere") } else { Ok(game) }
    }

    /// The options keep the nominal default, which the checksum covers, so a file resumes on any machine.
    fn memory_limit(&self, games_at_once: usize) -> u64 {
        match self.options.memory_limit {
            NOMINAL_MEMORY => memory_within_reach(NOMINAL_MEMORY, games_at_once),
            given => given,
        }
    }

    fn budget(&self, survey_budget: &Budget) -> Budget {
        let budget = Budget::cancelled_with(survey_budget).with_threads(1);
        let budget = budget.with_memory_limit(self.memory_limit(survey_budget.threads()));
        self.options.time_limit.into_iter().fold(budget, Budget::with_time_limit)
    }
}
