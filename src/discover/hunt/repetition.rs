//! The inquiry into a period of one heap's lengths, scores or outcomes.

use super::inquiry::{Chore, Inquiry, Study};
use super::notes::{Conjecture, Miss, NoPeriod, Note};
use crate::convention::Fate;
use crate::discover::assertion::Assertion;
use crate::discover::judge::{Doubt, Obstacle, Ruling};
use crate::discover::periods::{MOST_LISTED, ObservedPeriod};
use crate::discover::quantity::{Quantity, may_draw};
use crate::discover::sweep::ParameterSweep;
use crate::discover::tables::{TableAllowance, TableQueue, TableSize, outcome_value};
use crate::error::Result;
use crate::proof::Claim;
use crate::rules::Form;

/// That shows a preperiod and a period of 5,000 together.
const LARGEST_HEAP: i64 = 100_000;

pub struct RepetitionInquiry {
    of: Quantity,
    /// The values of one heap, for each mover that has been tabulated.
    sequences: Vec<Vec<Option<i64>>>,
    seen: Option<SeenRepetition>,
    is_finished: bool,
    notes: Vec<Note>,
}

struct SeenRepetition {
    conjecture: Conjecture,
    /// What the checker is asked, or why it is not.
    claim: Result<Claim, Doubt>,
    /// The number of sizes that keep the period, if they are too few to test it.
    too_few: Option<usize>,
}

/// True if the outcomes for the two named players make one of the four classes, and are studied as that.
pub fn has_classes(form: &Form) -> bool {
    form.aims.players.is_some() && !may_draw(form)
}

impl RepetitionInquiry {
    pub fn new(of: Quantity) -> Self {
        Self { of, sequences: Vec::new(), seen: None, is_finished: false, notes: Vec::new() }
    }

    fn finish(&mut self, note: Note) {
        (self.is_finished, self.notes, self.sequences) = (true, vec![note], Vec::new());
    }

    fn is_of_classes(&self, study: &Study) -> bool {
        self.of == Quantity::Outcome && has_classes(study.sweep.form())
    }

    /// Makes the next table, and looks for the period after the last.
    fn tabulate(&mut self, study: &Study) -> Result<()> {
        let players = study.sweep.form().aims.players.as_ref().filter(|_| self.is_of_classes(study));
        let own = players
            .map(|names| study.sweep.with_mover(&names[self.sequences.len()], &study.budget))
            .transpose()?;
        let sweep = own.as_ref().unwrap_or(study.sweep);
        let size = TableSize::Within(TableAllowance { largest_heap: LARGEST_HEAP, ..study.allowance });
        match TableQueue::new(sweep, &[1], self.of, size).finish(&study.budget) {
            Ok(tables) => self.sequences.push(tables.all[0].sequence(i64::MAX)),
            Err(error) => {
                self.finish(Note::Missed(Miss::Table { heaps: 1, obstacle: Obstacle::of(error)? }));
                return Ok(());
            }
        }
        if players.is_none() || self.sequences.len() == 2 {
            self.observe(study);
        }
        Ok(())
    }

    fn observe(&mut self, study: &Study) {
        let sequences = std::mem::take(&mut self.sequences);
        let heaps = sequences.iter().map(Vec::len).min().unwrap_or(0);
        let value = |heap: usize| match self.of {
            Quantity::Outcome => {
                Some(letter(sequences[0][heap]?, sequences[sequences.len() - 1][heap]?).into())
            }
            _ => sequences[0][heap],
        };
        let Some(observed) = ObservedPeriod::of(heaps, value) else {
            return self.finish(Note::Missed(Miss::Period(NoPeriod::NoneSeen { heaps })));
        };
        let (assertion, claim) = match self.of {
            Quantity::Outcome => of_outcomes(&observed, study.sweep),
            of => (Assertion::of_measure(of, &observed, study.sweep), Err(Doubt::LengthOrScore)),
        };
        let too_few = (!observed.is_tested_by(heaps as i64 - 1)).then_some(heaps);
        let seen = SeenRepetition { conjecture: Conjecture::on_first(heaps, assertion), claim, too_few };
        self.notes = vec![seen.untested().unwrap_or_else(|| Note::Pending(seen.conjecture.clone().into()))];
        self.seen = Some(seen);
    }
}

/// From the outcomes with the first and with the second player to move. Without classes the two are one.
fn letter(first: i64, second: i64) -> u8 {
    let [win, loss] = [Fate::Win, Fate::Loss].map(outcome_value);
    let letters = [([win, win], b'N'), ([loss, loss], b'P'), ([win, loss], b'L'), ([loss, win], b'R')];
    letters.into_iter().find(|(outcomes, _)| *outcomes == [first, second]).map_or(b'D', |(_, letter)| letter)
}

fn of_outcomes(observed: &ObservedPeriod, sweep: &ParameterSweep) -> (Assertion, Result<Claim, Doubt>) {
    let [start, repeated]: [String; 2] = [observed.start(), observed.repeated()].map(|values| {
        values.iter().map(|value| value.map_or('-', |letter| char::from(letter as u8))).collect()
    });
    let premises =
        if has_classes(sweep.form()) { sweep.premises().for_either_mover() } else { sweep.premises() };
    let assertion = Assertion::of_outcomes(&start, &repeated, &premises);
    let claim = if premises.mover.is_some() || start.contains('D') || repeated.contains('D') {
        Err(Doubt::MayDraw)
    } else if start.len().max(repeated.len()) > MOST_LISTED {
        Err(Doubt::LongPeriod { most: MOST_LISTED })
    } else {
        Ok(Claim::Outcomes { start, repeated })
    };
    (assertion, claim)
}

impl SeenRepetition {
    fn untested(&self) -> Option<Note> {
        self.too_few.map(|heaps| Note::Missed(Miss::Period(NoPeriod::TooFewSeen { heaps })))
    }

    fn judge(&self, of: Quantity, study: &mut Study) -> Result<Note> {
        let ruling = match study.prover_for(of).and_then(|(prover, _)| Ok((prover, self.claim.clone()?))) {
            Ok((prover, claim)) => Ruling::of(prover.outcomes(&claim))?,
            Err(doubt) => Ruling::Open(doubt),
        };
        study.has_proved_period = matches!(ruling, Ruling::Proved(_));
        let untested = self.untested().filter(|_| matches!(ruling, Ruling::Open(_)));
        Ok(untested.unwrap_or_else(|| self.conjecture.clone().after(ruling, study.sweep)))
    }
}

impl<'a> Inquiry<'a> for RepetitionInquiry {
    fn heaps(&self) -> Option<usize> {
        Some(1)
    }

    fn next_chore(&self) -> Option<Chore> {
        (!self.is_finished).then_some(Chore::ProvingPeriod)
    }

    fn advance(&mut self, study: &mut Study<'a>) -> Result<()> {
        match &self.seen {
            _ if !has_one_sequence(study) => self.finish(Note::Missed(Miss::Period(NoPeriod::NotOneHeap))),
            None => self.tabulate(study)?,
            Some(seen) => {
                let note = seen.judge(self.of, study)?;
                self.finish(note);
            }
        }
        Ok(())
    }

    fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn notes_mut(&mut self) -> &mut Vec<Note> {
        &mut self.notes
    }
}

/// True if the game can be played on one heap, and has no open parameter.
pub fn has_one_sequence(study: &Study) -> bool {
    let form = study.sweep.form();
    study.sweep.only().is_some() && form.heap_count.unwrap_or(form.part_width) == 1
}
