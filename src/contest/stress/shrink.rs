//! Makes a failing input smaller: fewer cases, then fewer numbers, then a smaller total.

use std::time::{Duration, Instant};

use dashu_base::BitTest;
use dashu_int::IBig;
use hashbrown::HashSet;

use super::FailureKind;
use super::small::SmallCases;
use super::trial::{FailedRun, ProgramTrial};
use super::truth::KnownCase;
use crate::contest::case::ProblemCase;
use crate::contest::layout::FieldRole;
use crate::contest::sample::CaseSampler;
use crate::contest::sample::space::{CaseSpace, FieldUse};
use crate::error::Result;

const LONGEST: Duration = Duration::from_secs(5);
/// Shrinking ends once so long has passed with no gain, and so many cases.
const LONGEST_IN_VAIN: Duration = Duration::from_millis(700);
const CASES_IN_VAIN: usize = 64;
/// Of a long case, only so many places are changed in one step.
const MOST_PLACES: usize = 24;
const LANDMARKS: usize = 30;
const VALUES: [FieldUse; 3] = [FieldUse::Heaps, FieldUse::Memory, FieldUse::Parameter];

/// The smallest failure that is found in time. Only Ctrl-C, or a program that is gone, could be an error here.
pub fn shrunk(trial: &mut ProgramTrial, found: FailedRun) -> FailedRun {
    let (start, mut smallest) = (Instant::now(), found.clone());
    trial.is_hasty = found.failure.kind == FailureKind::Hang;
    while start.elapsed() < LONGEST {
        let smaller = match &smallest.cases[..] {
            [only] => smaller_case(trial, only),
            several => fewer_cases(trial, several, start),
        };
        let Ok(Some(smaller)) = smaller else { break };
        smallest = smaller;
    }
    if trial.batches && !trial.is_hasty && smallest.cases.len() == 1 {
        smallest = by_counting_up(trial, &smallest.cases[0].case).ok().flatten().unwrap_or(smallest);
    }
    let is_in_doubt =
        trial.is_hasty && smallest.failure.kind == FailureKind::Hang && smallest.failure != found.failure;
    trial.is_hasty = false;
    if is_in_doubt { trial.try_alone(&smallest.cases).ok().flatten().unwrap_or(found) } else { smallest }
}

/// Failures may be too sparse for halving to reach the least. Where cases are cheap, all below it can be tried.
fn by_counting_up(trial: &mut ProgramTrial, failing: &ProblemCase) -> Result<Option<FailedRun>> {
    const LARGEST_TOTAL: u32 = 100_000;
    const AT_ONCE: usize = 4000;
    let (bar, start, mut small) = (size_of_case(failing), Instant::now(), SmallCases::new(&mut trial.truth));
    let is_late = || start.elapsed() > LONGEST_IN_VAIN;
    while bar.1 <= LARGEST_TOTAL.into() && !is_late() {
        let mut cases = small.next(AT_ONCE, &mut trial.truth, &is_late)?;
        cases.retain(|known| {
            let size = size_of_case(&known.case);
            size.1 <= bar.1 && size < bar
        });
        if cases.is_empty() {
            break;
        }
        if let Some(failed) = trial.first_failure(&cases, &is_late)? {
            return Ok(Some(failed).filter(|failed| failed.cases.len() == 1));
        }
    }
    Ok(None)
}

/// For a program that fails only because of what earlier cases left behind.
fn fewer_cases(trial: &mut ProgramTrial, cases: &[KnownCase], start: Instant) -> Result<Option<FailedRun>> {
    for length in
        std::iter::successors(Some(cases.len() / 2), |length| Some(length / 2).filter(|&half| half > 0))
    {
        for first in (0..cases.len()).step_by(length).take_while(|_| start.elapsed() < LONGEST) {
            let rest = [&cases[..first], &cases[cases.len().min(first + length)..]].concat();
            if let Some(failed) =
                trial.try_alone(&rest)?.filter(|failed| failed.failure.kind != FailureKind::Hang)
            {
                return Ok(Some(failed));
            }
        }
    }
    Ok(None)
}

fn smaller_case(trial: &mut ProgramTrial, failing: &KnownCase) -> Result<Option<FailedRun>> {
    let mut candidates = simpler_cases(&trial.truth.sampler.space, &failing.case);
    trial.truth.within(2.0, |sampler| sampler.add_smaller_losses(&failing.case, &mut candidates))?;
    let (bar, mut seen) = (size_of_case(&failing.case), HashSet::new());
    candidates
        .retain(|case| size_of_case(case) < bar && !trial.is_cleared(case) && seen.insert(case.clone()));
    candidates.sort_by_cached_key(size_of_case);
    let (start, at_once) = (Instant::now(), if trial.batches && !trial.is_hasty { 64 } else { 4 });
    for (index, chunk) in candidates.chunks(at_once).enumerate() {
        if start.elapsed() > if index * at_once < CASES_IN_VAIN { LONGEST } else { LONGEST_IN_VAIN } {
            break;
        }
        let mut known = Vec::new();
        for case in chunk {
            known.extend(trial.truth.within(1.0, |sampler| sampler.known(case.clone()))?.flatten());
        }
        if let Some(failed) = trial
            .first_failure(&known, &|| start.elapsed() > LONGEST)?
            .filter(|failed| failed.cases.len() == 1)
        {
            return Ok(Some(failed));
        }
    }
    Ok(None)
}

fn size_of_case(case: &ProblemCase) -> (usize, IBig, ProblemCase) {
    let items = || case.0.iter().flat_map(|items| items.iter());
    (items().count(), items().sum(), case.clone())
}

/// The case with a piece of a list left out, with all its heaps lowered, or with one number lowered.
fn simpler_cases(space: &CaseSpace, case: &ProblemCase) -> Vec<ProblemCase> {
    let mut cases = Vec::new();
    let heaps = case.heaps(space.layout);
    for rest in space.row().iter().flat_map(|_| with_gaps(&heaps)) {
        cases.extend(space.with_heaps(case, rest));
    }
    for count in space.fields_for(FieldUse::OtherCount).chain(space.fields_for(FieldUse::HeapCount)) {
        let fewer = lower_values(&case.0[count][0], &space.ranges[count].least);
        cases.extend(fewer.into_iter().filter_map(|value| space.with_item(case, (count, 0), value)));
    }
    for (field, own) in space.layout.fields.iter().enumerate().filter(|(_, own)| own.is_list()) {
        // Whichever count is lowered cuts the list at its end, so each item is brought there in turn.
        for item in (0..case.0[field].len().min(MOST_PLACES)).filter(|_| own.role != FieldRole::Position) {
            let mut turned = case.clone();
            turned.items_mut(field)[item..].rotate_left(1);
            let counts = space.fields_for(FieldUse::OtherCount);
            cases.extend(
                counts.filter_map(|count| space.with_item(&turned, (count, 0), &case.0[count][0] - 1)),
            );
        }
    }
    let least = heaps.iter().min().cloned().unwrap_or_default();
    for step in lower_values(&least, &IBig::ZERO).into_iter().map(|lower| &least - lower) {
        cases.extend(space.with_heaps(case, heaps.iter().map(|heap| heap - &step).collect()));
    }
    for shift in [1, 2, 4, 8, 16] {
        cases.extend(space.with_heaps(case, heaps.iter().map(|heap| heap >> shift).collect()));
    }
    let mut places = space.places(case, &VALUES);
    places.retain(|&(field, item)| case.0[field][item] > space.ranges[field].least);
    for &(field, item) in places.iter().take(MOST_PLACES * 100 / heaps.len().max(100)) {
        let lower = lower_values(&case.0[field][item], &space.ranges[field].least);
        cases.extend(lower.into_iter().filter_map(|value| space.with_item(case, (field, item), value)));
    }
    cases
}

/// The list without a half, a quarter and so on down to single items, from several places.
fn with_gaps(items: &[IBig]) -> Vec<Vec<IBig>> {
    let lengths = std::iter::successors(Some(items.len() / 2), |length| Some(length / 2))
        .take_while(|&length| length > 0);
    let gaps = lengths
        .chain([1, 2])
        .flat_map(|length| (0..items.len()).step_by(length).map(move |first| (first, length)));
    let most = (2_000_000 / items.len().max(1)).clamp(6, 4 * MOST_PLACES);
    gaps.take(most)
        .map(|(first, length)| [&items[..first], &items[items.len().min(first + length)..]].concat())
        .collect()
}

/// The least, then halfway up to the value, and ever closer to it.
fn lower_values(value: &IBig, least: &IBig) -> Vec<IBig> {
    const MOST_HALVINGS: usize = 70;
    let gap = value - least;
    let steps = (0..gap.bit_len().min(MOST_HALVINGS)).map(|shift| &gap >> shift);
    let steps = steps.chain((1..=4).map(IBig::from).filter(|step| *step <= gap));
    steps.map(|step| value - step).collect()
}

impl CaseSampler<'_> {
    /// Lowering one number seldom leaves a loss, and many programs are wrong only on losses and beside them.
    fn add_smaller_losses(&mut self, case: &ProblemCase, cases: &mut Vec<ProblemCase>) -> Result<()> {
        const STARTS: usize = 12;
        let heaps = case.heaps(self.space.layout);
        let largest = heaps.iter().max().cloned().unwrap_or_default();
        let starts = Vec::from_iter(cases.iter().step_by(cases.len() / STARTS + 1).cloned());
        let few = self.lengths.iter().copied().find(|&length| length >= 2).unwrap_or(1).min(heaps.len());
        for mark in self.landmarks().iter().filter(|&mark| *mark < largest).take(LANDMARKS) {
            cases.extend(self.at_landmark(few, mark)?);
        }
        for start in starts {
            cases.extend(self.loss_from(start, largest.bit_len().saturating_sub(1))?);
        }
        for bits in [1, 2, 3].map(|quarters| largest.bit_len() * quarters / 4) {
            cases.extend(self.of_both_outcomes(heaps.len(), bits)?);
        }
        Ok(())
    }
}
