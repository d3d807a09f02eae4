//! Lets inquiries take turns, cheapest first.
//!
//! What a step costs cannot be foreseen, so each first gets a short turn. One that needs more gets a longer turn
//! once no short one is left, and then one with no end. So a cheap finding never waits for a costly one, and
//! a costly step loses only the time of its first two turns. The turns decide when a finding arrives, and never
//! what is found.

use std::time::Duration;

use super::inquiry::{Chore, Inquiry, Study};
use super::notes::{Interruption, stands};
use super::report;
use crate::discover::findings::{Discovery, Finding};
use crate::error::{Error, ErrorKind, Result};

#[derive(Default)]
pub struct Agenda<'a> {
    items: Vec<AgendaItem<'a>>,
    /// The index of the study that further inquiries belong to.
    study: usize,
}

/// When an inquiry is wanted. Others are named by what [`Agenda::add`] returned.
#[derive(Clone, Copy)]
pub enum Proviso {
    Always,
    /// Once that one has a finding.
    After(usize),
    /// A finding of that one makes it needless. It waits only a little to know, since it may well be cheaper.
    Unless(usize),
}

struct AgendaItem<'a> {
    inquiry: Box<dyn Inquiry<'a> + 'a>,
    study: usize,
    proviso: Proviso,
    /// For its next chore.
    turn: TurnLength,
    /// The rule failed. That ends the discovery, unless this inquiry turns out to be needless.
    failure: Option<Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TurnLength {
    Short,
    Long,
    Endless,
}

impl TurnLength {
    fn first_for(chore: Option<Chore>) -> Self {
        match chore {
            Some(Chore::DeepSearch | Chore::Shortening) => Self::Endless,
            _ => Self::Short,
        }
    }

    fn longer(self) -> Self {
        if self == Self::Short { Self::Long } else { Self::Endless }
    }

    fn duration(self) -> Option<Duration> {
        match self {
            Self::Short => Some(Duration::from_millis(100)),
            Self::Long => Some(Duration::from_millis(500)),
            Self::Endless => None,
        }
    }
}

impl<'a> Agenda<'a> {
    pub fn turn_to(&mut self, study: usize) {
        self.study = study;
    }

    pub fn add(&mut self, inquiry: impl Inquiry<'a> + 'a, proviso: Proviso) -> usize {
        self.items.push(AgendaItem {
            inquiry: Box::new(inquiry),
            study: self.study,
            proviso,
            turn: TurnLength::Short,
            failure: None,
        });
        self.items.len() - 1
    }

    pub fn work_through(
        mut self,
        studies: &mut [Study<'a>],
        listener: &mut dyn FnMut(&Finding),
    ) -> Result<Discovery> {
        let interruption = loop {
            let ready: Vec<usize> = (0..self.items.len()).filter(|&index| self.is_ready(index)).collect();
            let gives_way = |index| !studies[0].is_hurried && self.may_soon_be_needless(index);
            let Some(&next) =
                ready.iter().min_by_key(|&&index| self.items[index].place_in_line(gives_way(index)))
            else {
                break None;
            };
            let study = &mut studies[self.items[next].study];
            if let Some(interruption) = self.items[next].take_turn(ready.len() == 1, study) {
                break Some(interruption);
            }
            self.raise_failure()?;
            self.items[next].inquiry.notes_mut().iter_mut().for_each(|note| note.announce(listener));
        };
        let reported: Vec<usize> = (0..self.items.len()).filter(|&index| self.is_reported(index)).collect();
        let notes = reported.into_iter().flat_map(|index| {
            let item = &mut self.items[index];
            let mover = studies[item.study].sweep.premises().mover;
            std::mem::take(item.inquiry.notes_mut())
                .into_iter()
                .map(move |note| note.for_mover(mover.as_deref()))
        });
        Ok(report::of(notes.collect(), interruption, listener))
    }

    fn is_ready(&self, index: usize) -> bool {
        let is_at = |item: &AgendaItem, chore| item.chore() == Some(chore);
        // Every other proof on one heap starts from what the theorems on periods gave.
        let awaits_period = is_at(&self.items[index], Chore::Proving)
            && self.items.iter().any(|item| is_at(item, Chore::ProvingPeriod));
        self.items[index].chore().is_some() && self.is_wanted(index) && !awaits_period
    }

    fn is_wanted(&self, index: usize) -> bool {
        match self.items[index].proviso {
            Proviso::Always => true,
            Proviso::After(other) => self.is_wanted(other) && self.items[other].has_finding(),
            Proviso::Unless(other) => !self.items[other].has_finding(),
        }
    }

    /// The inquiry whose finding would make this one needless.
    fn superior(&self, index: usize) -> Option<&AgendaItem<'a>> {
        match self.items[index].proviso {
            Proviso::Always => None,
            Proviso::After(other) => self.superior(other),
            Proviso::Unless(other) => Some(&self.items[other]),
        }
    }

    /// True for groundwork, while its superior has not yet had to search deeply.
    fn may_soon_be_needless(&self, index: usize) -> bool {
        let is_hopeful = |item: &AgendaItem| matches!(item.chore(), Some(Chore::Groundwork | Chore::Proving));
        self.items[index].chore() == Some(Chore::Groundwork) && self.superior(index).is_some_and(is_hopeful)
    }

    /// What is needless is left out, but not while the proofs that would take its place are unfinished.
    fn is_reported(&self, index: usize) -> bool {
        self.is_wanted(index)
            || self.superior(index).is_some_and(|other| other.chore() == Some(Chore::Proving))
    }

    fn raise_failure(&self) -> Result<()> {
        let is_needed =
            |index| self.is_wanted(index) && self.superior(index).is_none_or(|other| other.chore().is_none());
        let mut failures = self.items.iter().enumerate().filter(|&(index, _)| is_needed(index));
        failures.find_map(|(_, item)| item.failure.clone()).map_or(Ok(()), Err)
    }
}

impl<'a> AgendaItem<'a> {
    fn chore(&self) -> Option<Chore> {
        self.inquiry.next_chore().filter(|_| self.failure.is_none())
    }

    fn has_finding(&self) -> bool {
        stands(self.inquiry.notes())
    }

    /// The least goes first: shorter turns, then fewer heaps, then proofs. Endless turns go by the kind of chore
    /// before that. An inquiry that `gives_way` comes after the others' turns of the next length.
    fn place_in_line(&self, gives_way: bool) -> impl Ord {
        let turn = if gives_way { self.turn.longer() } else { self.turn };
        let kind = match self.chore().filter(|_| turn == TurnLength::Endless) {
            None | Some(Chore::Groundwork) => 0,
            Some(Chore::ProvingPeriod) => 1,
            Some(Chore::Proving | Chore::DeepSearch) => 2,
            Some(Chore::Shortening) => 3,
        };
        // A formula for any number of heaps costs more than one for two, and less than the study of three.
        let heaps = self.inquiry.heaps().map_or(5, |heaps| 2 * heaps);
        (turn, kind, gives_way, heaps, self.chore() != Some(Chore::Proving))
    }

    /// Groundwork on one or two heaps takes about a second at most, and would lose much of a turn that is cut.
    fn is_nearly_done(&self) -> bool {
        let is_on_few = matches!(self.inquiry.heaps(), Some(..=2));
        self.turn == TurnLength::Long && self.chore() == Some(Chore::Groundwork) && is_on_few
    }

    /// An inquiry that `is_alone` keeps no other waiting, so its turn need not end.
    fn take_turn(&mut self, is_alone: bool, study: &mut Study<'a>) -> Option<Interruption> {
        // A proof that is cut off starts again from nothing, so it has its long turn in place of the short one.
        let is_proof = self.chore() == Some(Chore::Proving) && !study.is_hurried;
        let turn = if is_proof { self.turn.max(TurnLength::Long) } else { self.turn };
        study.timer.start(turn.duration().filter(|_| !is_alone && !self.is_nearly_done()));
        let advanced = study.budget.check().and_then(|()| self.inquiry.advance(study));
        match advanced.map_err(|error| (error.kind(), error)) {
            Ok(()) => self.turn = TurnLength::first_for(self.chore()),
            Err((ErrorKind::OutOfTime, _)) if study.timer.has_run_out() => self.turn = turn.longer(),
            Err((ErrorKind::OutOfTime, _)) => return Some(Interruption::OutOfTime),
            Err((ErrorKind::Cancelled, _)) => return Some(Interruption::Cancelled),
            Err((_, error)) => self.failure = Some(error),
        }
        None
    }
}
