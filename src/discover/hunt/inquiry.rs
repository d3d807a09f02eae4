//! One thing that a discovery looks for, and what all such inquiries share.

use super::notes::Note;
use crate::budget::{Budget, TurnTimer};
use crate::discover::judge::{Doubt, within_proof};
use crate::discover::prover::Prover;
use crate::discover::quantity::Quantity;
use crate::discover::sweep::ParameterSweep;
use crate::discover::tables::{TableAllowance, TableQueue, TableSize};
use crate::error::Result;
use crate::proof::Provable;
use crate::structure::parts::Parts;

/// Under a shorter time limit than this, tables are smaller in proportion.
const SECONDS_FOR_USUAL_TABLES: f64 = 4.0;

pub trait Inquiry<'a> {
    /// The number of heaps that it studies. `None` is any number.
    fn heaps(&self) -> Option<usize>;

    /// `None` once it is finished.
    fn next_chore(&self) -> Option<Chore>;

    /// Does the next chore. One that runs out of time or is cancelled loses nothing, and can be done again.
    fn advance(&mut self, study: &mut Study<'a>) -> Result<()>;

    /// What it has to report so far.
    fn notes(&self) -> &[Note];

    fn notes_mut(&mut self) -> &mut Vec<Note>;
}

/// The kinds of step that inquiries take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chore {
    /// Tables, or a quick search for a formula. It bounds its own time, to a second or two.
    Groundwork,
    /// The work on a period, which may take all the time that it is given.
    ProvingPeriod,
    /// An automaton, or the proof of a guess.
    Proving,
    DeepSearch,
    /// A deep search for a shorter formula than one that is reported.
    Shortening,
}

/// The game that is studied, and the means to do so.
pub struct Study<'a> {
    pub sweep: &'a ParameterSweep,
    /// `None` where parameters are swept.
    pub prover: Option<Prover<'a>>,
    pub has_proved_period: bool,
    /// It is also out of time when the timer of the present turn has run out.
    pub budget: Budget,
    pub timer: TurnTimer,
    pub allowance: TableAllowance,
    /// The time limit is too short for the usual tables.
    pub is_hurried: bool,
}

impl<'a> Study<'a> {
    pub fn new(sweep: &'a ParameterSweep, budget: Budget, timer: TurnTimer) -> Self {
        let haste = budget.seconds_left().map_or(1.0, |left| (SECONDS_FOR_USUAL_TABLES / left).max(1.0));
        let allowance = TableAllowance::USUAL.divided_by(haste);
        let is_hurried = haste > 1.0;
        let mut study =
            Self { sweep, prover: None, has_proved_period: false, budget, timer, allowance, is_hurried };
        study.renew_prover();
        study
    }

    /// Makes the prover forget all that it has tried.
    pub fn renew_prover(&mut self) {
        self.prover = self.sweep.only().map(|games| Prover::new(&games[0], &self.budget));
    }

    /// The prover and what to ask it, or why there can be no proof of this quantity.
    pub fn prover_for(&mut self, of: Quantity) -> Result<(&mut Prover<'a>, Provable), Doubt> {
        let provable = within_proof(of, self.sweep.form())?;
        Ok((self.prover.as_mut().ok_or(Doubt::OpenParameters)?, provable))
    }

    /// False where [`prover_for`](Self::prover_for) fails, and with splits in other than a plain sum.
    pub fn may_prove(&self, of: Quantity) -> bool {
        let form = self.sweep.form();
        self.prover.is_some()
            && within_proof(of, form).is_ok()
            && (!form.splits() || Parts::heap_kind(form).is_some())
    }

    pub fn tables(&self, counts: &[usize], of: Quantity) -> TableQueue<'a> {
        TableQueue::new(self.sweep, counts, of, TableSize::Within(self.allowance))
    }
}
