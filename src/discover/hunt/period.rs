//! The inquiry into a period of one heap's Grundy values: by the theorems, or else observed and put to induction.

use super::inquiry::{Chore, Inquiry, Study};
use super::notes::{Conjecture, Miss, NoPeriod, Note};
use crate::discover::assertion::Assertion;
use crate::discover::findings::Finding;
use crate::discover::judge::{Doubt, Obstacle, Ruling};
use crate::discover::periods::{MOST_LISTED, ObservedPeriod};
use crate::discover::quantity::Quantity;
use crate::discover::tables::{TableAllowance, TableQueue, TableSize};
use crate::error::Result;
use crate::proof::{Claim, Provable, Question, one_heap};
use crate::structure::parts::Parts;
use crate::{Text, convention};

/// A period that induction proves needs no long table, so a first one has this largest heap and share of the time.
const FIRST_LOOK_MAX: i64 = 2047;
const FIRST_LOOK_SHARES: f64 = 20.0;

pub struct PeriodInquiry {
    /// Of what is left of a time limit, the share that the theorems may take.
    share: f64,
    step: PeriodStep,
    /// The most values that the theorems have gone through in vain, in any turn.
    unsettled: Vec<u32>,
    /// The period of the first table, and why it was not proved.
    first_ruling: Option<(ObservedPeriod, Ruling)>,
    notes: Vec<Note>,
}

enum PeriodStep {
    Theorems,
    /// The theorems did not apply, for this reason, and so left no values to look at.
    FirstLook(Text),
    /// The first table gave no proof.
    Tabulating,
    Judging(SeenPeriod),
    Finished,
}

/// A period, and the number of values that keep it.
struct SeenPeriod {
    observed: ObservedPeriod,
    claim: Claim,
    values: usize,
    /// A longer table follows, unless it is proved.
    is_of_first_look: bool,
}

impl PeriodInquiry {
    pub fn new(share: f64) -> Self {
        Self {
            share,
            step: PeriodStep::Theorems,
            unsettled: Vec::new(),
            first_ruling: None,
            notes: Vec::new(),
        }
    }

    /// True for independent heaps with Grundy values, and no open parameter.
    pub fn applies_to(study: &Study) -> bool {
        let form = study.sweep.form();
        let is_sum =
            if form.is_classic() { one_heap(form).is_some() } else { Parts::heap_kind(form).is_some() };
        study.prover.is_some() && is_sum && convention::of(form).has_nimbers()
    }

    fn finish(&mut self, note: Note) {
        (self.step, self.notes) = (PeriodStep::Finished, vec![note]);
    }

    fn fail(&mut self, cause: NoPeriod) {
        self.finish(Note::Missed(Miss::Period(cause)));
    }

    fn try_theorems(&mut self, study: &mut Study) -> Result<()> {
        // The prover remembers a search in vain, and one from an earlier turn had too little time to count.
        study.renew_prover();
        let applies = Self::applies_to(study);
        let Some(prover) = study.prover.as_mut().filter(|_| applies) else {
            self.fail(NoPeriod::NotASum);
            return Ok(());
        };
        let reason = match prover.period(self.share) {
            Ok(Ok(proved)) => {
                study.has_proved_period = true;
                self.finish(Note::found(Finding::proved(proved)));
                return Ok(());
            }
            Ok(Err(gap)) => gap.text(),
            Err(error) => Obstacle::of(error)?.text(),
        };
        let [latest, earlier] = [&mut prover.unsettled, &mut self.unsettled].map(std::mem::take);
        let values = std::cmp::max_by_key(earlier, latest, Vec::len);
        if values.is_empty() {
            self.step = PeriodStep::FirstLook(reason);
        } else {
            self.observe(values.len(), |heap| Some(values[heap].into()), NoPeriod::Unproved(reason), study);
        }
        // What was observed stands until a longer turn knows better.
        study.budget.check().inspect_err(|_| (self.step, self.unsettled) = (PeriodStep::Theorems, values))
    }

    fn take_first_look(&mut self, reason: Text, study: &Study) -> Result<()> {
        if study.sweep.form().heap_count.is_some_and(|count| count != 1) {
            self.fail(NoPeriod::Unproved(reason));
            return Ok(());
        }
        let small =
            TableAllowance { largest_heap: FIRST_LOOK_MAX, ..study.allowance.divided_by(FIRST_LOOK_SHARES) };
        let mut queue = TableQueue::new(study.sweep, &[1], Quantity::Grundy, TableSize::Within(small));
        let values = match queue.finish(&study.budget) {
            Ok(tables) => tables.all[0].sequence(i64::MAX),
            Err(error) => Obstacle::of(error).map(|_| Vec::new())?,
        };
        match SeenPeriod::among(values.len(), |heap| values[heap]) {
            Some(seen) => self.await_ruling(SeenPeriod { is_of_first_look: true, ..seen }, study),
            None => self.step = PeriodStep::Tabulating,
        }
        Ok(())
    }

    fn tabulate(&mut self, study: &Study) -> Result<()> {
        match study.tables(&[1], Quantity::Grundy).finish(&study.budget) {
            Ok(tables) => {
                let values = tables.all[0].sequence(i64::MAX);
                self.observe(
                    values.len(),
                    |heap| values[heap],
                    NoPeriod::NoneKept { values: values.len() },
                    study,
                );
            }
            Err(error) => self.finish(Note::Missed(Miss::Table { heaps: 1, obstacle: Obstacle::of(error)? })),
        }
        Ok(())
    }

    fn observe(
        &mut self,
        values: usize,
        value: impl Fn(usize) -> Option<i64>,
        otherwise: NoPeriod,
        study: &Study,
    ) {
        match SeenPeriod::among(values, value) {
            Some(seen) => self.await_ruling(seen, study),
            None => self.fail(otherwise),
        }
    }

    fn await_ruling(&mut self, seen: SeenPeriod, study: &Study) {
        self.notes = vec![if seen.is_tested() {
            Note::Pending(seen.conjecture(study).into())
        } else {
            seen.untested()
        }];
        self.step = PeriodStep::Judging(seen);
    }

    fn judge(&mut self, study: &mut Study) -> Result<()> {
        let PeriodStep::Judging(seen) = &self.step else { return Ok(()) };
        let ruling = match self.first_ruling.take_if(|(observed, _)| *observed == seen.observed) {
            Some((_, ruling)) => ruling,
            None => seen.ruling(study)?,
        };
        study.has_proved_period = matches!(ruling, Ruling::Proved(_));
        if seen.is_of_first_look && !study.has_proved_period {
            if matches!(ruling, Ruling::Refuted(_)) {
                self.notes.clear();
            }
            self.first_ruling = Some((seen.observed.clone(), ruling));
            self.step = PeriodStep::Tabulating;
            return Ok(());
        }
        self.finish(match ruling {
            Ruling::Open(_) if !seen.is_tested() => seen.untested(),
            ruling => seen.conjecture(study).after(ruling, study.sweep),
        });
        Ok(())
    }
}

impl SeenPeriod {
    fn among(values: usize, value: impl Fn(usize) -> Option<i64>) -> Option<Self> {
        let observed = ObservedPeriod::of(values, value)?;
        Some(Self { claim: claim_of(&observed)?, observed, values, is_of_first_look: false })
    }

    fn is_tested(&self) -> bool {
        self.observed.is_tested_by(self.values as i64 - 1)
    }

    fn untested(&self) -> Note {
        Note::Missed(Miss::Period(NoPeriod::Untested { values: self.values }))
    }

    fn conjecture(&self, study: &Study) -> Conjecture {
        Conjecture::on_first(self.values, Assertion::of_claim(&self.claim, &study.sweep.premises()))
    }

    fn ruling(&self, study: &mut Study) -> Result<Ruling> {
        Ok(
            match (
                one_heap(study.sweep.form()),
                self.observed.as_formula(),
                study.prover_for(Quantity::Grundy),
            ) {
                (.., Err(doubt)) => Ruling::Open(doubt),
                (Some(form), Some(formula), Ok((prover, _))) => Ruling::of(
                    prover.judge(&self.claim, &Question { form, heaps: 1, formula, of: Provable::Grundy }),
                )?,
                _ if self.observed.has_gaps() => Ruling::Open(Doubt::PeriodWithGaps),
                _ => Ruling::Open(Doubt::LongPeriod { most: MOST_LISTED }),
            },
        )
    }
}

/// Grundy values cannot fall for ever.
fn claim_of(&ObservedPeriod { preperiod, period, saltus, .. }: &ObservedPeriod) -> Option<Claim> {
    Some(Claim::Period { preperiod, period, saltus: saltus.try_into().ok()? })
}

impl<'a> Inquiry<'a> for PeriodInquiry {
    fn heaps(&self) -> Option<usize> {
        Some(1)
    }

    fn next_chore(&self) -> Option<Chore> {
        match self.step {
            PeriodStep::Finished => None,
            // A proof is unlikely by now, so no other waits for one.
            PeriodStep::Tabulating => Some(Chore::Groundwork),
            _ => Some(Chore::ProvingPeriod),
        }
    }

    fn advance(&mut self, study: &mut Study<'a>) -> Result<()> {
        match &self.step {
            PeriodStep::Theorems => self.try_theorems(study),
            PeriodStep::FirstLook(reason) => self.take_first_look(reason.clone(), study),
            PeriodStep::Tabulating => self.tabulate(study),
            PeriodStep::Judging(_) => self.judge(study),
            PeriodStep::Finished => Ok(()),
        }
    }

    fn notes(&self) -> &[Note] {
        &self.notes
    }

    fn notes_mut(&mut self) -> &mut Vec<Note> {
        &mut self.notes
    }
}
