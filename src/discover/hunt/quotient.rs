//! The inquiry into the misère quotient of a sum of heaps.

use std::sync::Arc;

use super::inquiry::{Chore, Inquiry, Study};
use super::notes::{Miss, Note};
use crate::budget::Budget;
use crate::discover::findings::Finding;
use crate::error::{Error, ErrorKind, Result};
use crate::methods::quotient::{QuotientFinder, USUAL_STEPS};
use crate::proof::{Claim, Gap, Grounds, Proved, one_misere_heap};
use crate::support::values::Keeper;
use crate::text;

/// Beside other inquiries, it gets this share of the usual work.
const SHARE_BESIDE_OTHERS: f64 = 0.2;
/// Where no period can be proved, it ends at this heap unless another is named.
const LAST_HEAP_WITH_NO_PERIOD: usize = 100;

/// What is asked about a quotient.
#[derive(Clone, Default)]
pub struct QuotientQuest {
    /// The largest heap, if the partial quotient is wanted.
    pub max: Option<usize>,
    pub keeper: Option<Arc<dyn Keeper>>,
}

pub struct QuotientInquiry {
    quest: QuotientQuest,
    is_alone: bool,
    finder: Option<QuotientFinder>,
    is_finished: bool,
    notes: Vec<Note>,
}

impl QuotientQuest {
    /// True if it asks for what only a quotient has.
    pub fn is_specific(&self) -> bool {
        self.max.is_some() || self.keeper.is_some()
    }
}

impl QuotientInquiry {
    pub fn new(quest: QuotientQuest, is_alone: bool) -> Self {
        Self { quest, is_alone, finder: None, is_finished: false, notes: Vec::new() }
    }

    /// True for misère play on independent heaps, with no open parameter.
    pub fn applies_to(study: &Study) -> bool {
        study.sweep.only().is_some() && one_misere_heap(study.sweep.form()).is_some()
    }

    /// Beside other inquiries, a quotient that can have no period is neither worked out nor reported.
    fn is_wanted(&self) -> bool {
        self.is_alone || self.finder.as_ref().is_some_and(QuotientFinder::may_settle)
    }

    fn extend(&mut self, study: &Study) -> Result<()> {
        if self.finder.is_none() {
            let keeper = self.quest.keeper.clone();
            self.finder = Some(QuotientFinder::of(study.sweep.form(), keeper, &study.budget)?);
        }
        let (true, Some(finder)) = (self.is_wanted(), &mut self.finder) else { return Ok(()) };
        let unnamed = if finder.may_settle() { usize::MAX } else { LAST_HEAP_WITH_NO_PERIOD };
        let steps = if self.is_alone { USUAL_STEPS } else { USUAL_STEPS * SHARE_BESIDE_OTHERS };
        // Only a time limit ends a run that is asked to go so far.
        let steps = if self.quest.max.is_some() && study.budget.has_time_limit() { f64::MAX } else { steps };
        finder.reach(self.quest.max.unwrap_or(unnamed), steps).map_err(|error| match error.kind() {
            // It would name the inquiry's share of the time, and not the limit that was set.
            ErrorKind::OutOfTime => error.reworded(|_| text!("quotient-out-of-time")),
            _ => error,
        })
    }

    /// What is exact so far. It is there to be had when the time is up, so that takes no budget.
    fn finding(&mut self, study: &Study) -> Result<Option<Finding>> {
        let (Some(finder), Some(games)) = (&mut self.finder, study.sweep.only()) else { return Ok(None) };
        let quotient = match self.quest.max {
            Some(max) if max < finder.last_heap() => finder.quotient_to(max)?,
            _ => finder.quotient(),
        };
        let (claim, budget) = (Claim::of_quotient(&quotient), Budget::default());
        let proved = Proved::new(&games[0].0, claim, Grounds::Quotient(quotient), 0, &budget);
        Ok(proved.ok().map(Finding::proved))
    }

    fn miss(&self, stop: Option<&Error>) -> Option<Miss> {
        let lacks_period =
            self.quest.max.is_none() && self.finder.as_ref().is_some_and(|own| !own.may_settle());
        match stop {
            Some(error) if self.is_alone => Some(Miss::Shortfall(error.clone())),
            Some(error) => Some(Miss::Quotient(error.text().first_line())),
            None => lacks_period.then(|| Miss::Quotient(Gap::EndlessTakes.text())),
        }
    }
}

impl<'a> Inquiry<'a> for QuotientInquiry {
    fn heaps(&self) -> Option<usize> {
        Some(1)
    }

    fn next_chore(&self) -> Option<Chore> {
        (!self.is_finished).then_some(Chore::ProvingPeriod)
    }

    fn advance(&mut self, study: &mut Study<'a>) -> Result<()> {
        let stop = self.extend(study).err();
        // Other inquiries report a rule that fails, if their play meets that.
        let is_final = |error: &Error| error.is_too_large() || error.leaves_search_open() && !self.is_alone;
        self.is_finished = stop.as_ref().is_none_or(is_final);
        if self.is_wanted() {
            let note = if self.is_finished { Note::found } else { Note::provisional };
            let miss = self.miss(stop.as_ref()).map(Note::Missed);
            self.notes = self.finding(study)?.map(note).into_iter().chain(miss).collect();
        }
        stop.filter(|_| !self.is_finished).map_or(Ok(()), Err)
    }

    fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn notes_mut(&mut self) -> &mut Vec<Note> {
        &mut self.notes
    }
}
