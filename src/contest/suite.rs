//! A setter's test cases: about half losses, and among them edges, near-losses and traps.

use std::hash::BuildHasher;

use hashbrown::HashSet;

use super::ProblemStatement;
use super::case::ProblemCase;
use super::sample::CaseSampler;
use super::sample::space::CaseBounds;
use crate::budget::Budget;
use crate::convention::Fate;
use crate::error::{Error, Result};
use crate::text;

const MOST_CASES: usize = 1_000_000;
const MOST_NUMBERS: usize = 20_000_000;
/// For each case, before one that was used already will do.
const TRIES: usize = 12;
/// After so many cases in a row for which no new one was found, there are few left to find.
const FAILURES_BEFORE_HASTE: usize = 3;

/// What [`Problem::cases`](crate::Problem::cases) is asked for. Start from the default and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CasesOptions {
    /// The limits of each case.
    pub bounds: CaseBounds,
    /// How many cases to make. The default is 10.
    pub count: usize,
    /// The most cases in one input. `None` puts them all in one.
    pub per_file: Option<usize>,
    /// One seed gives the same cases on every machine.
    pub seed: u64,
}

impl Default for CasesOptions {
    fn default() -> Self {
        Self { bounds: CaseBounds::default(), count: 10, per_file: None, seed: 0 }
    }
}

/// An input in a problem's layout, and what should be printed for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestFile {
    /// One case or several.
    pub input: String,
    /// A line for each case.
    pub answer: String,
}

pub fn test_files(
    statement: ProblemStatement,
    options: &CasesOptions,
    budget: &Budget,
) -> Result<Vec<TestFile>> {
    let CasesOptions { bounds, count, per_file, seed } = options;
    if !(1..=MOST_CASES).contains(count) || *per_file == Some(0) {
        return Err(Error::bad_input(text!("cases-count", limit = MOST_CASES)));
    }
    if bounds.heaps.as_ref().is_some_and(|heaps| heaps.end().saturating_mul(*count) > MOST_NUMBERS) {
        return Err(Error::bad_input(text!("cases-too-large", limit = MOST_NUMBERS)));
    }
    let mut sampler = CaseSampler::new(statement, bounds, *seed, budget)?;
    if bounds.heaps.is_none() {
        sampler.keep_easy_lengths()?;
    }
    let mut setter = SuiteSetter::new(sampler);
    let mut files = Vec::new();
    while setter.made() < *count {
        let file = setter.file(per_file.unwrap_or(usize::MAX).min(count - setter.made()), *count);
        let help = |error: &Error| error.is_too_large().then(|| text!("cases-help-smaller"));
        files.push(file.map_err(|error| error.clone().with_help(|| help(&error)))?);
    }
    setter.sampler.dice.shuffle(&mut files);
    Ok(files)
}

#[derive(Clone, Copy)]
enum CaseKind {
    Plain,
    /// Of any size.
    Smaller,
    NearLoss,
    Trap,
    Landmark,
}

struct SuiteSetter<'a> {
    sampler: CaseSampler<'a>,
    /// The hashes of the cases so far.
    seen: HashSet<u64>,
    /// Each is first for the cases that are no loss, and then for the losses.
    counts: [usize; 2],
    failures: [usize; 2],
    spares: [Option<ProblemCase>; 2],
    edges: usize,
    numbers: usize,
}

impl<'a> SuiteSetter<'a> {
    fn new(sampler: CaseSampler<'a>) -> Self {
        let (seen, counts, failures, spares) = Default::default();
        Self { sampler, seen, counts, failures, spares, edges: 0, numbers: 0 }
    }

    fn made(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    fn file(&mut self, most: usize, total: usize) -> Result<TestFile> {
        let layout = self.sampler.space.layout;
        self.sampler.head.clear();
        let mut cases = vec![self.next_case()?];
        self.sampler.head = cases[0].head(layout).to_vec();
        while cases.len() < layout.forced_cases(&cases[0]).unwrap_or(most) {
            self.sampler.examiner.budget.report("cases", self.made() as u64, Some(total as u64));
            cases.push(self.next_case()?);
        }
        self.sampler.dice.shuffle(&mut cases);
        let mut answer = String::new();
        for case in &cases {
            let opened = self.sampler.examiner.open(case.clone())?;
            answer += &(self.sampler.examiner.verdict(&opened)?.1.unwrap_or_default() + "\n");
        }
        Ok(TestFile { input: layout.written(&Vec::from_iter(&cases)), answer })
    }

    fn next_case(&mut self) -> Result<ProblemCase> {
        let (case, is_loss) = match self.edge_if_due()? {
            Some(edge) => edge,
            None => self.of_outcome(self.counts[1] <= self.counts[0])?,
        };
        self.numbers += case.0[self.sampler.head.len()..].iter().map(|items| items.len()).sum::<usize>();
        if self.numbers > 2 * MOST_NUMBERS {
            return Err(Error::bad_input(text!("cases-too-large", limit = MOST_NUMBERS)));
        }
        self.counts[usize::from(is_loss)] += 1;
        self.seen.insert(self.seen.hasher().hash_one(&case));
        Ok(case)
    }

    fn is_new(&self, case: &ProblemCase) -> bool {
        !self.seen.contains(&self.seen.hasher().hash_one(case))
    }

    fn edge_if_due(&mut self) -> Result<Option<(ProblemCase, bool)>> {
        const ONE_IN: usize = 5;
        while self.made() % ONE_IN == 2 && self.edges < CaseSampler::EDGES {
            let most = self.sampler.lengths[self.sampler.lengths.len() - 1];
            let edge = self.sampler.edge(most, self.edges, self.sampler.full_bits())?;
            self.edges += 1;
            let Some(edge) = edge.filter(|edge| self.is_new(edge)) else { continue };
            if let Some(fate) = self.sampler.fate(&edge)? {
                return Ok(Some((edge, fate == Fate::Loss)));
            }
        }
        Ok(None)
    }

    /// A new case of this outcome; failing that an old one; and failing that one of the other outcome.
    fn of_outcome(&mut self, wants_loss: bool) -> Result<(ProblemCase, bool)> {
        use CaseKind::*;
        const KINDS: [CaseKind; 8] = [NearLoss, Trap, Plain, Landmark, NearLoss, Plain, Smaller, Trap];
        let side = usize::from(wants_loss);
        let is_hasty = self.failures[side] >= FAILURES_BEFORE_HASTE && self.spare(wants_loss).is_some();
        for attempt in 0..if is_hasty { 2 } else { TRIES } {
            let kind = match attempt {
                0 if !is_hasty => KINDS[self.counts[side] % KINDS.len()],
                1..4 if !is_hasty => Plain,
                _ => Smaller,
            };
            let Some(case) = self.of_kind(kind, wants_loss)? else { continue };
            let Some(is_loss) = self.sampler.fate(&case)?.map(|fate| fate == Fate::Loss) else { continue };
            self.spares[usize::from(is_loss)] = Some(case.clone());
            if is_loss == wants_loss && self.is_new(&case) {
                self.failures[side] = 0;
                return Ok((case, is_loss));
            }
        }
        self.failures[side] += 1;
        self.spare(wants_loss).ok_or_else(|| self.sampler.no_case())
    }

    fn spare(&self, wants_loss: bool) -> Option<(ProblemCase, bool)> {
        [wants_loss, !wants_loss].into_iter().find_map(|is_loss| {
            let spare = self.spares[usize::from(is_loss)].clone();
            Some((spare.filter(|spare| spare.0.starts_with(&self.sampler.head))?, is_loss))
        })
    }

    fn of_kind(&mut self, kind: CaseKind, wants_loss: bool) -> Result<Option<ProblemCase>> {
        let sampler = &mut self.sampler;
        let (lengths, full) = (sampler.lengths.len(), sampler.full_bits());
        let (length, bits) = match kind {
            CaseKind::Smaller => (sampler.dice.below(lengths), full - sampler.dice.below(full)),
            _ if sampler.dice.chance(65) => (lengths - 1, full),
            _ => (lengths - 1 - sampler.dice.below(lengths.div_ceil(2)), full),
        };
        let heaps = sampler.lengths[length];
        match kind {
            CaseKind::Trap => sampler.trap(heaps, bits, wants_loss),
            CaseKind::Landmark => {
                const LARGEST: usize = 24;
                let marks = sampler.landmarks();
                let Some(mark) = sampler.dice.pick(&marks[..marks.len().min(LARGEST)]) else {
                    return Ok(None);
                };
                sampler.at_landmark(heaps, &mark)
            }
            CaseKind::NearLoss if !wants_loss => match sampler.loss(heaps, bits)? {
                Some(loss) => sampler.near_miss(&loss),
                None => Ok(None),
            },
            _ => match sampler.draw(heaps, bits)? {
                Some(case) if wants_loss => Ok(sampler.loss_from(case.clone(), bits)?.or(Some(case))),
                case => Ok(case),
            },
        }
    }
}
