//! Runs a user's program against the truth, in rounds of small and then large cases, and shrinks what fails.

mod compare;
mod large;
mod program;
mod report;
mod shrink;
mod small;
mod trial;
mod truth;

use std::ffi::OsString;
use std::time::{Duration, Instant};

use self::large::LargeCases;
pub use self::report::{FailureKind, Stress, StressFailure};
use self::small::SmallCases;
use self::trial::{FailedRun, ProgramTrial};
use self::truth::Truth;
use super::ProblemStatement;
use super::sample::space::CaseBounds;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::number::Int;
use crate::text;

/// The small and the large cases of the first round, where each takes a run and where many share one.
const FIRST_ROUND_ALONE: [usize; 2] = [64, 48];
const FIRST_ROUND_TOGETHER: [usize; 2] = [1000, 150];
const MOST_DOUBLINGS: u32 = 5;

/// What [`Problem::stress`](crate::Problem::stress) is asked for. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StressOptions {
    /// The limits of each case.
    pub bounds: CaseBounds,
    /// Another seed gives other large cases.
    pub seed: u64,
    /// No new cases are tried after this long, but some small ones always are. The default is 10 seconds.
    pub duration: Duration,
    /// Each round has small and then large cases, twice as many as the last. The default is 5.
    pub rounds: u32,
    /// A run that takes this long on one case has hung. The default is 3 seconds.
    pub run_limit: Duration,
    /// Give many cases to one run even if the layout has no `T *` or `until 0`. The program must read to the end.
    pub batch: bool,
}

impl Default for StressOptions {
    fn default() -> Self {
        let (duration, run_limit) = (Duration::from_secs(10), Duration::from_secs(3));
        Self { bounds: CaseBounds::default(), seed: 0, duration, rounds: 5, run_limit, batch: false }
    }
}

pub fn stress(
    statement: ProblemStatement,
    program: &[OsString],
    options: &StressOptions,
    budget: &Budget,
) -> Result<Stress> {
    let is_time_up = |error: &Error| error.kind() == ErrorKind::OutOfTime;
    let (start, mut report) = (Instant::now(), Stress::default());
    let mut trial = match Truth::new(statement, options, budget) {
        Err(error) if is_time_up(&error) => return Ok(report),
        truth => ProgramTrial::new(truth?, program, options, budget),
    };
    let found = match rounds(&mut trial, options, start, &mut report.small) {
        Err(error) if is_time_up(&error) => trial.unpinned.take(),
        Ok(None) if trial.passed.count == 0 => return Err(nothing_tried(&trial.truth)),
        found => found?,
    };
    let passed = trial.passed.clone();
    (report.large, report.losses, report.skipped) =
        (passed.count - report.small, passed.losses, trial.truth.skipped);
    (report.largest_heap, report.most_heaps) = (Int(passed.largest_heap), passed.most_heaps);
    report.failure = found.map(|found| shrink::shrunk(&mut trial, found).failure);
    budget.check().or_else(|error| if is_time_up(&error) { Ok(()) } else { Err(error) }).map(|()| report)
}

fn rounds(
    trial: &mut ProgramTrial,
    options: &StressOptions,
    start: Instant,
    small_passed: &mut u64,
) -> Result<Option<FailedRun>> {
    let (mut small, mut large) = (SmallCases::new(&mut trial.truth), LargeCases::new(&trial.truth.sampler));
    let first_round = if trial.batches { FIRST_ROUND_TOGETHER } else { FIRST_ROUND_ALONE };
    let is_late = || start.elapsed() > options.duration;
    // Making cases may take only a part of the time that is left, so that they get to be run, and others after them.
    let share = |part: u32| {
        let end = start.elapsed() + options.duration.saturating_sub(start.elapsed()) / part;
        move || start.elapsed() > end
    };
    for round in (0..options.rounds.max(1)).take_while(|&round| round == 0 || !is_late()) {
        let [small_count, large_count] = first_round.map(|count| count << round.min(MOST_DOUBLINGS));
        let (before, cases) = (trial.passed.count, small.next(small_count, &mut trial.truth, &share(5))?);
        let failed = trial.first_failure(&cases, &share(2));
        *small_passed += trial.passed.count - before;
        if let Some(failed) = failed? {
            return Ok(Some(failed));
        }
        small.put_back(cases.into_iter().filter(|known| !trial.is_cleared(&known.case)));
        let cases = large.next(large_count, &mut trial.truth, &share(2))?;
        if let Some(failed) = trial.first_failure(&cases, &is_late)? {
            return Ok(Some(failed));
        }
        trial.truth.sampler.examiner.budget.report("cases", trial.passed.count, None);
    }
    Ok(None)
}

fn nothing_tried(truth: &Truth) -> Error {
    match &truth.setback {
        Some(setback) if setback.is_too_large() => setback.clone(),
        Some(_) => Error::out_of_reach(text!("stress-nothing-decided")),
        None => truth.sampler.no_case(),
    }
}
