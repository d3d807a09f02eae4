//! Makes cases that a problem allows. Nothing here looks at a clock, so a seed always gives the same cases.
//!
//! | Part | Job |
//! |---|---|
//! | [`space`] | What each field may hold |
//! | [`values`] | Numbers and lists by chance |
//! | [`fit`] | Cases that meet the rule's `require` and `assume` |
//! | [`aim`] | Cases with a purpose: losses, near-losses, edges, and traps for plain Nim |

mod aim;
mod fit;
pub mod space;
pub mod values;

use hashbrown::HashMap;

use self::space::{CaseBounds, CaseSpace, FieldUse};
use super::ProblemStatement;
use super::case::{FieldItems, ProblemCase};
use super::examiner::Examiner;
use crate::budget::Budget;
use crate::convention;
use crate::error::{Error, ErrorKind, Result};
use crate::methods::answer::Wanted;
use crate::methods::theory::Theory;
use crate::structure::parts::Parts;
use crate::support::dice::Dice;
use crate::text;

const USUAL_HEAPS: usize = 10;
/// How far a number of heaps is looked for, in a rule that allows none of the usual ones.
const MOST_HEAPS_TRIED: usize = 128;
/// A closed form may hold for some parameters only, or grow dear with them.
const PARAMETERS_TRIED: usize = 12;
/// One that needs more is not counted on. A fixed amount gives the same verdict on every machine.
const BYTES_FOR_A_CLOSED_FORM: u64 = 1 << 20;

pub struct CaseSampler<'a> {
    pub examiner: Examiner<'a>,
    pub space: CaseSpace<'a>,
    pub dice: Dice,
    /// Some numbers of heaps that the rule allows, in increasing order. There is at least one.
    pub lengths: Vec<usize>,
    /// If it is not empty, every case has this head.
    pub head: Vec<FieldItems>,
    /// A valid case for each number of heaps, to start from where chance finds none.
    known: HashMap<usize, ProblemCase>,
    /// Why a case was last turned down.
    objection: Option<Error>,
}

impl<'a> CaseSampler<'a> {
    pub fn new(
        statement: ProblemStatement<'a>,
        bounds: &CaseBounds,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self> {
        let mut sampler = Self {
            examiner: Examiner::new(statement, budget)?,
            space: CaseSpace::new(statement, bounds)?,
            dice: Dice::new(seed),
            lengths: Vec::new(),
            head: Vec::new(),
            known: HashMap::new(),
            objection: None,
        };
        sampler.find_lengths(bounds)?;
        let fewest = *sampler.lengths.first().ok_or_else(|| sampler.no_case())?;
        sampler.keep_to_lengths();
        if let Some(wider) = sampler.space.with_large_parameters() {
            let narrow = std::mem::replace(&mut sampler.space, wider);
            if !(0..PARAMETERS_TRIED).all(|_| sampler.has_closed_form(fewest).unwrap_or(false)) {
                sampler.space = narrow;
                sampler.known.retain(|_, case| sampler.space.settled(case.clone()).is_some());
            }
        }
        Ok(sampler)
    }

    /// A move that splits a heap could otherwise lead to a case with more.
    fn keep_to_lengths(&mut self) {
        self.space.heaps = self.lengths[0]..=self.lengths[self.lengths.len() - 1];
    }

    pub fn no_case(&self) -> Error {
        let error = Error::bad_input(text!("bounds-no-case"));
        let note = self.objection.as_ref().map(|cause| text!("bounds-last-objection", cause = cause.text()));
        note.into_iter().fold(error, Error::with_line)
    }

    /// The bits of the widest range.
    pub fn full_bits(&self) -> usize {
        let is_value = |usage| matches!(usage, FieldUse::Heaps | FieldUse::Memory | FieldUse::Parameter);
        self.space
            .ranges
            .iter()
            .filter(|range| is_value(range.usage))
            .map(|range| range.bits())
            .max()
            .unwrap_or(0)
    }

    fn find_lengths(&mut self, bounds: &CaseBounds) -> Result<()> {
        if let Some(only) = self.space.layout.heaps() {
            return self.try_length(only).map(drop);
        }
        let counted = self.space.fields_for(FieldUse::HeapCount).last();
        let is_ranged =
            counted.is_some_and(|field| bounds.ranges.contains_key(&self.space.layout.fields[field].name));
        let (fewest, most) =
            (self.length_near(*self.space.heaps.start()), self.length_near(*self.space.heaps.end()));
        let usual =
            if bounds.heaps.is_some() || is_ranged { most } else { most.min(USUAL_HEAPS.max(fewest)) };
        let spaced = std::iter::successors(Some(30usize), |length| length.checked_mul(4));
        let spaced = spaced.take_while(|&length| length < usual).filter(|&length| length > fewest);
        for length in (fewest..=usual).take(USUAL_HEAPS).chain(spaced) {
            self.try_length(length)?;
        }
        for length in (fewest..=usual).rev().take(USUAL_HEAPS) {
            if self.try_length(length)? {
                break;
            }
        }
        for length in fewest + USUAL_HEAPS..=most.min(fewest + MOST_HEAPS_TRIED) {
            if !self.lengths.is_empty() || self.try_length(length)? {
                break;
            }
        }
        self.lengths.sort_unstable();
        Ok(())
    }

    /// The number of heaps nearest to this one that the counts of the layout can give.
    fn length_near(&self, heaps: usize) -> usize {
        if self.space.fields_for(FieldUse::HeapCount).next().is_none() {
            return heaps;
        }
        let mut case = self.space.blank();
        for field in self.space.fields_for(FieldUse::HeapCount).filter(|_| heaps > USUAL_HEAPS) {
            let range = &self.space.ranges[field];
            case.items_mut(field)[0] = range.most.clone().min(heaps.isqrt().into()).max(range.least.clone());
        }
        self.space.fit_count(&mut case, heaps);
        self.space.length_of(case).unwrap_or(heaps)
    }

    fn try_length(&mut self, heaps: usize) -> Result<bool> {
        if self.lengths.contains(&heaps) {
            return Ok(true);
        }
        let found = self.draw(heaps, self.full_bits())?;
        let is_met = found.is_some_and(|case| case.heaps(self.space.layout).len() == heaps);
        self.lengths.extend(is_met.then_some(heaps));
        Ok(is_met)
    }

    fn has_closed_form(&mut self, heaps: usize) -> Result<bool> {
        let Some(case) = self.draw(heaps, self.full_bits())? else { return Ok(false) };
        let opened = self.examiner.open(case)?;
        let budget = &self.examiner.budget;
        let Some(theory) = Theory::of(&opened.rule.rule, budget) else { return Ok(false) };
        let small = budget.clone().with_memory_limit(BYTES_FOR_A_CLOSED_FORM);
        match theory.solve(&opened.position, Wanted::default(), &small) {
            Err(error) if error.is_too_large() => Ok(false),
            answer => Ok(answer?.is_some()),
        }
    }

    /// Leaves out the numbers of heaps that would take more than a small table, unless they are no harder than few.
    pub fn keep_easy_lengths(&mut self) -> Result<()> {
        const BITS_OF_A_SMALL_TABLE: usize = 20;
        while let [_, .., most] = self.lengths[..] {
            let Some(case) = self.draw(most, self.full_bits())? else { break };
            let opened = self.examiner.open(case)?;
            let form = &opened.rule.rule.form;
            let adds =
                convention::of(form).has_nimbers() && Parts::of(form).is_some_and(|parts| parts.is_sum());
            let bits = self.space.row().map_or(0, |row| self.space.ranges[row].bits());
            if most <= 2 || adds || most * bits <= BITS_OF_A_SMALL_TABLE || self.has_closed_form(most)? {
                break;
            }
            self.lengths.pop();
        }
        self.keep_to_lengths();
        Ok(())
    }

    /// `None` where the rule turns a case down or fails on it. Being stopped, or finding it too hard, is an error.
    pub fn unless_unfit<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if matches!(error.kind(), ErrorKind::BadInput | ErrorKind::RuleFailed) => {
                self.objection = Some(error);
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}
