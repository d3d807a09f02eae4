//! Tries a program on cases, many in a run where the layout allows, and pins a failure on as few as it can.

use std::ffi::OsString;
use std::hash::BuildHasher;
use std::time::Duration;

use dashu_int::IBig;
use hashbrown::{HashMap, HashSet};

use super::compare::fault_of;
use super::program::{ProgramRun, RunEnd, RunLimits, run};
use super::truth::{KnownCase, Truth};
use super::{FailureKind, StressFailure, StressOptions};
use crate::budget::Budget;
use crate::contest::case::ProblemCase;
use crate::contest::layout::InputLayout;
use crate::convention::Fate;
use crate::error::Result;

const MOST_CASES_IN_A_RUN: usize = 500;
const MOST_NUMBERS_IN_A_RUN: usize = 100_000;
const MOST_RUNS_AT_ONCE: usize = 4;
/// A run is first given only so many times the quickest so far, so that looking for a hang costs little.
const SLOWDOWN: u32 = 10;
const SHORTEST_WAIT: Duration = Duration::from_millis(200);
/// How much may be printed, beyond some times the answer.
const SPARE_BYTES: usize = 1 << 20;
const BYTES_SHOWN: usize = 1 << 16;

/// A run that failed.
#[derive(Clone)]
pub struct FailedRun {
    pub cases: Vec<KnownCase>,
    pub failure: StressFailure,
    /// The first case that was not answered rightly.
    suspect: usize,
}

/// What the program has passed.
#[derive(Clone, Default)]
pub struct PassedCases {
    pub count: u64,
    pub losses: u64,
    pub largest_heap: IBig,
    pub most_heaps: usize,
}

pub struct ProgramTrial<'a> {
    pub truth: Truth<'a>,
    pub passed: PassedCases,
    /// A single case that outlasts the short wait counts as a hang, without the full one.
    pub is_hasty: bool,
    /// A failure of several cases together, which stands if nothing better is found in time.
    pub unpinned: Option<FailedRun>,
    pub batches: bool,
    /// The hashes of the cases that have been passed.
    cleared: HashSet<u64>,
    program: &'a [OsString],
    layout: &'a InputLayout,
    run_limit: Duration,
    quickest: Option<Duration>,
    lanes: usize,
    budget: &'a Budget,
}

impl<'a> ProgramTrial<'a> {
    pub fn new(
        truth: Truth<'a>,
        program: &'a [OsString],
        options: &StressOptions,
        budget: &'a Budget,
    ) -> Self {
        let layout = truth.sampler.space.layout;
        let batches = layout.case_counter().is_some()
            || layout.repeat.is_none() && (layout.ends_at_zero || options.batch);
        Self {
            truth,
            passed: PassedCases::default(),
            is_hasty: false,
            unpinned: None,
            batches,
            cleared: HashSet::new(),
            program,
            layout,
            run_limit: options.run_limit,
            quickest: None,
            lanes: budget.threads().min(MOST_RUNS_AT_ONCE),
            budget,
        }
    }

    pub fn is_cleared(&self, case: &ProblemCase) -> bool {
        self.cleared.contains(&self.cleared.hasher().hash_one(case))
    }

    /// The first failure among these cases. No run but the first starts once `is_late` says so.
    pub fn first_failure(
        &mut self,
        cases: &[KnownCase],
        is_late: &dyn Fn() -> bool,
    ) -> Result<Option<FailedRun>> {
        let inputs = self.inputs_of(cases);
        let mut rest = &inputs[..];
        while !rest.is_empty() && (rest.len() == inputs.len() || !is_late()) {
            let lanes = if self.quickest.is_none() { 1 } else { self.lanes.min(rest.len()) };
            let (together, wait) = (rest.split_off(..lanes).unwrap_or_default(), self.short_wait());
            for (cases, run) in together.iter().zip(self.run_together(together, wait)?) {
                let Some(failed) = self.verdict(cases, &run)? else { continue };
                let is_sure =
                    lanes == 1 && (failed.failure.kind != FailureKind::Hang || wait == self.run_limit);
                if let Some(pinned) = self.pinned(failed, is_sure, is_late)? {
                    return Ok(Some(pinned));
                }
            }
        }
        Ok(None)
    }

    /// Cases with one head go together. The very first goes alone, to show how long a run takes.
    fn inputs_of<'b>(&self, cases: &'b [KnownCase]) -> Vec<Vec<&'b KnownCase>> {
        let (mut inputs, mut open, mut seen) = (Vec::<Vec<_>>::new(), HashMap::new(), HashSet::new());
        for known in cases.iter().filter(|known| !self.is_cleared(&known.case) && seen.insert(&known.case)) {
            let numbers = known.case.0.iter().map(|items| items.len()).sum::<usize>();
            let (index, room) = open.entry(known.case.head(self.layout)).or_insert((0, 0));
            if *room < numbers || inputs[*index].len() == MOST_CASES_IN_A_RUN {
                let goes_alone = !self.batches || inputs.is_empty() && self.quickest.is_none();
                (*index, *room) = (inputs.len(), if goes_alone { 0 } else { MOST_NUMBERS_IN_A_RUN });
                inputs.push(Vec::new());
            }
            *room = room.saturating_sub(numbers);
            inputs[*index].push(known);
        }
        inputs
    }

    /// A layout that fixes the number of cases gets its one case that often.
    fn filled<'b>(&self, cases: &[&'b KnownCase]) -> Vec<&'b KnownCase> {
        self.layout.forced_cases(&cases[0].case).map_or_else(|| cases.to_vec(), |count| vec![cases[0]; count])
    }

    /// The input, and the answer to it.
    fn written(&self, cases: &[&KnownCase]) -> (String, String) {
        let cases = self.filled(cases);
        let input = self.layout.written(&Vec::from_iter(cases.iter().map(|known| &known.case)));
        (input, cases.iter().flat_map(|known| [&known.answer, "\n"]).collect())
    }

    fn short_wait(&self) -> Duration {
        self.quickest
            .map_or(self.run_limit, |quickest| (quickest * SLOWDOWN).max(SHORTEST_WAIT).min(self.run_limit))
    }

    fn run_together(&self, inputs: &[Vec<&KnownCase>], time: Duration) -> Result<Vec<ProgramRun>> {
        let (program, budget) = (self.program, self.budget);
        let written = Vec::from_iter(inputs.iter().map(|cases| self.written(cases)));
        let start = |(input, answer): &(String, String)| {
            run(
                program,
                input,
                RunLimits { time, bytes: SPARE_BYTES + 4 * (answer.len() + input.len()) },
                budget,
            )
        };
        std::thread::scope(|scope| {
            let others = Vec::from_iter(written[1..].iter().map(|own| scope.spawn(move || start(own))));
            let others = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            std::iter::once(start(&written[0])).chain(others).collect()
        })
    }

    fn verdict(&mut self, cases: &[&KnownCase], run: &ProgramRun) -> Result<Option<FailedRun>> {
        if matches!(run.end, RunEnd::Exited(_)) {
            self.quickest = Some(self.quickest.map_or(run.time, |quickest| quickest.min(run.time)));
        }
        let Some((kind, suspect)) = fault_of(run, &self.filled(cases), &mut self.truth)? else {
            cases.iter().for_each(|known| self.clear(known));
            self.budget.report("cases", self.passed.count, None);
            return Ok(None);
        };
        let shown =
            |bytes: &[u8]| String::from_utf8_lossy(&bytes[..bytes.len().min(BYTES_SHOWN)]).into_owned();
        let (input, expected) = self.written(cases);
        let failure = StressFailure {
            kind,
            input,
            expected,
            got: shown(&run.output),
            errors: shown(&run.errors),
            status: if let RunEnd::Exited(status) = run.end { Some(status) } else { None },
            allows_other_moves: cases.iter().any(|known| known.has_move),
        };
        let cases = Vec::from_iter(cases.iter().copied().cloned());
        Ok(Some(FailedRun { suspect: suspect.min(cases.len() - 1), cases, failure }))
    }

    fn clear(&mut self, known: &KnownCase) {
        if self.cleared.insert(self.cleared.hasher().hash_one(&known.case)) {
            let (heaps, passed) = (known.case.heaps(self.layout), &mut self.passed);
            passed.count += 1;
            passed.losses += u64::from(known.fate == Fate::Loss);
            passed.most_heaps = passed.most_heaps.max(heaps.len());
            passed.largest_heap = heaps.into_iter().fold(passed.largest_heap.clone(), Ord::max);
        }
    }

    /// One run, with nothing beside it.
    pub fn try_alone(&mut self, cases: &[KnownCase]) -> Result<Option<FailedRun>> {
        let wait = if self.is_hasty || cases.len() > 1 { self.short_wait() } else { self.run_limit };
        let input = [Vec::from_iter(cases)];
        let runs = self.run_together(&input, wait)?;
        self.verdict(&input[0], &runs[0])
    }

    /// `None` if the failure was only that of a short wait, or of runs that got in each other's way.
    fn pinned(
        &mut self,
        failed: FailedRun,
        is_sure: bool,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Option<FailedRun>> {
        let is_hang = failed.failure.kind == FailureKind::Hang;
        if is_sure || is_hang && (self.is_hasty || failed.cases.len() > 1) {
            return self.narrowed(failed, is_late);
        }
        let Some(again) = self.try_alone(&failed.cases)? else {
            self.lanes = if is_hang { self.lanes } else { 1 };
            return Ok(None);
        };
        self.narrowed(again, is_late)
    }

    /// Tries the suspect alone, and then each half. Many cases that are slow only together are no failure.
    fn narrowed(&mut self, failed: FailedRun, is_late: &dyn Fn() -> bool) -> Result<Option<FailedRun>> {
        let FailedRun { cases, suspect, failure } = &failed;
        let is_hang = failure.kind == FailureKind::Hang;
        if cases.len() == 1 {
            return Ok(Some(failed));
        }
        if !is_hang {
            self.unpinned = Some(failed.clone());
        }
        let (first, second) = cases.split_at(cases.len() / 2);
        for part in [&cases[*suspect..=*suspect], first, second] {
            if is_hang && is_late() {
                break;
            }
            if let Some(smaller) = self.try_alone(part)?
                && let Some(pinned) = self.narrowed(smaller, is_late)?
            {
                return Ok(Some(pinned));
            }
        }
        Ok((!is_hang).then_some(failed))
    }
}
