//! All the values of a game, by either kind of proof, and their way to and from stored evidence.

use std::sync::Arc;

use crate::automata::Algebra;
use crate::budget::Budget;
use crate::certificate::{Evidence, Induction};
use crate::form::is_same_game;
use crate::induction::{Model, Theorem, ample_transitions};
use crate::objection::{Checked, Objection, require};
use crate::period::{MaskFinder, Period, Periodic};
use crate::rules::Form;

/// All the values of a game on one number of heaps.
#[derive(Clone, Debug)]
pub enum Known {
    Periodic(Periodic),
    Automatic(Theorem),
}

impl Known {
    pub(crate) fn from_evidence(
        evidence: Evidence,
        form: &Arc<Form>,
        heaps: usize,
        find_mask: MaskFinder,
        budget: &Budget,
    ) -> Checked<Self> {
        match evidence {
            Evidence::Period { preperiod, period, saltus, heaps_to_check, values } => {
                let period = Period { preperiod, period, saltus };
                Periodic::new(form, period, values, heaps_to_check, find_mask, budget).map(Self::Periodic)
            }
            Evidence::Induction(Induction { numeration, memory, measures, of, accepting, transitions }) => {
                let ample = ample_transitions(budget);
                let algebra = &mut Algebra::new(numeration, ample, budget);
                let model = Model::new(algebra, form, heaps, &memory)?;
                let set = algebra.adopt(model.tracks(of), &transitions, &accepting)?;
                let set = set.ok_or(Objection::NotAnAutomaton)?;
                Theorem::new(&model, of, &set, &measures, ample, budget).map(Self::Automatic)
            }
            _ => Err(Objection::WrongKindOfEvidence),
        }
    }

    pub(crate) fn evidence(&self) -> Evidence {
        match self {
            Self::Periodic(periodic) => {
                let Period { preperiod, period, saltus } = periodic.period();
                let (heaps_to_check, values) = (periodic.heaps_checked(), periodic.values().into());
                Evidence::Period { preperiod, period, saltus, heaps_to_check, values }
            }
            Self::Automatic(theorem) => Evidence::Induction(Induction {
                numeration: theorem.numeration(),
                memory: theorem.model().ranges().into(),
                measures: theorem.measures().into(),
                of: theorem.quantity(),
                accepting: theorem.set().accepting(),
                transitions: theorem.set().rows(),
            }),
        }
    }

    pub(crate) fn heaps(&self) -> usize {
        match self {
            Self::Periodic(_) => 1,
            Self::Automatic(theorem) => theorem.model().heaps(),
        }
    }

    pub(crate) fn must_be_about(&self, form: &Form, heaps: usize) -> Checked<()> {
        let own = match self {
            Self::Periodic(periodic) => periodic.form(),
            Self::Automatic(theorem) => theorem.model().form(),
        };
        require(self.heaps() == heaps && is_same_game(own, form), Objection::OtherGame)
    }
}
