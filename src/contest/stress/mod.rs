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
    /// A first round of one case a run may take four times as long.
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

impl StressOptions {
    /// For a user who may name either: the rounds are run in full, unless the time is up first.
    pub fn lasting(self, rounds: Option<u32>, time: Option<Duration>) -> Self {
        const UNBOUNDED: Duration = Duration::from_secs(1 << 32);
        let duration = time.or(rounds.map(|_| UNBOUNDED)).unwrap_or(self.duration);
        Self { rounds: rounds.unwrap_or(self.rounds), duration, ..self }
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
    let mut rounds = StressRounds::new(&mut trial, start, options.duration);
    let found = rounds.run(options.rounds);
    report.small = rounds.small_passed;
    let found = match found {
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

/// The rounds of one stress run.
struct StressRounds<'a, 'b> {
    trial: &'b mut ProgramTrial<'a>,
    small: SmallCases,
    large: LargeCases,
    small_passed: u64,
    is_first: bool,
    start: Instant,
    duration: Duration,
}

impl<'a, 'b> StressRounds<'a, 'b> {
    fn new(trial: &'b mut ProgramTrial<'a>, start: Instant, duration: Duration) -> Self {
        let (small, large) = (SmallCases::new(&mut trial.truth), LargeCases::new(&trial.truth.sampler));
        Self { trial, small, large, small_passed: 0, is_first: true, start, duration }
    }

    /// Says when this part of the time that is left has gone. No step gets it all, so that the next has some.
    fn deadline(&self, part: u32) -> impl Fn() -> bool + use<> {
        let start = self.start;
        let end = start.elapsed() + self.duration.saturating_sub(start.elapsed()) / part;
        move || start.elapsed() > end
    }

    /// The same for running cases. A program that is slow to start gets longer, until it has seen a first round.
    fn deadline_of_runs(&self, part: u32) -> impl Fn() -> bool + use<> {
        const STRETCH: u32 = 4;
        let is_early = !self.trial.batches && self.is_first;
        let (is_late, start, end) =
            (self.deadline(part), self.start, self.duration.saturating_mul(STRETCH) / part);
        move || is_late() && (!is_early || start.elapsed() > end)
    }

    fn run(&mut self, rounds: u32) -> Result<Option<FailedRun>> {
        let first_round = if self.trial.batches { FIRST_ROUND_TOGETHER } else { FIRST_ROUND_ALONE };
        for round in 0.. {
            let (passed, skipped) = (self.trial.passed.count, self.trial.truth.skipped);
            let counts = first_round.map(|count| count << round.min(MOST_DOUBLINGS));
            if let Some(failed) = self.round(counts)? {
                return Ok(Some(failed));
            }
            self.is_first = false;
            let is_starved =
                self.trial.passed.count - passed < counts[1] as u64 && self.trial.truth.skipped > skipped;
            let is_retried = is_starved && self.trial.truth.wait_longer();
            if is_retried {
                self.small = SmallCases::new(&mut self.trial.truth);
                self.large = LargeCases::new(&self.trial.truth.sampler);
            }
            let is_exhausted = self.trial.passed.count == passed && !is_retried;
            let is_over = is_exhausted || round + 1 >= rounds || self.start.elapsed() > self.duration;
            if is_over && !(is_retried && self.trial.passed.count == 0) {
                break;
            }
        }
        Ok(None)
    }

    fn round(&mut self, [small_count, large_count]: [usize; 2]) -> Result<Option<FailedRun>> {
        let (before, is_late) = (self.trial.passed.count, self.deadline(5));
        let cases = self.small.next(small_count, &mut self.trial.truth, &is_late)?;
        let failed = self.trial.first_failure(&cases, &self.deadline_of_runs(2));
        self.small_passed += self.trial.passed.count - before;
        if !matches!(failed, Ok(None)) {
            return failed;
        }
        self.small.put_back(cases.into_iter().filter(|known| !self.trial.is_cleared(&known.case)));
        let is_late = self.deadline_of_runs(2);
        let cases = self.large.next(large_count, &mut self.trial.truth, &is_late)?;
        self.trial.first_failure(&cases, &self.deadline_of_runs(1))
    }
}

fn nothing_tried(truth: &Truth) -> Error {
    match &truth.setback {
        Some(setback) if setback.is_too_large() => setback.clone(),
        Some(_) => Error::out_of_reach(text!("stress-nothing-decided")),
        None => truth.sampler.no_case(),
    }
}
