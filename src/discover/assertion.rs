//! What a finding says, whether or not the checker could prove such a thing.

use super::findings::Pattern;
use super::numeration::Numeration;
use super::periods::ObservedPeriod;
use super::quantity::{Quantity, may_draw};
use super::sweep::ParameterSweep;
use crate::proof::{Claim, Grounds, Premises, Proved, Recurrence};
use crate::{Text, text};

#[derive(Clone)]
pub struct Assertion {
    pub pattern: Pattern,
    /// The number of heaps that a formula or an automaton speaks of. `None` is any number.
    pub heaps: Option<usize>,
    /// The named player to move, unless it covers both.
    pub mover: Option<String>,
    /// As a sentence with no full stop.
    pub words: Text,
}

impl Assertion {
    /// The proof is about one game.
    pub fn of_proof(proved: &Proved) -> Self {
        match proved.grounds() {
            Grounds::Quotient(quotient) => {
                let words = proved.claim().in_words(proved.premises());
                Self { pattern: super::quotient::pattern(quotient), heaps: None, mover: None, words }
            }
            _ => Self::of_claim(proved.claim(), proved.premises()),
        }
    }

    /// The claim is about one game.
    pub fn of_claim(claim: &Claim, premises: &Premises) -> Self {
        let (pattern, heaps, mover) = match *claim {
            Claim::Period { preperiod, period, saltus } => {
                let (preperiod, period) = (preperiod as u64, period as u64);
                (Pattern::Period { preperiod, period, saltus: saltus.into() }, None, None)
            }
            Claim::Formula { of, ref formula, heaps } => {
                let pattern = Pattern::Formula { of: Quantity::of_proof(of), formula: formula.clone() };
                (pattern, heaps, premises.mover.clone())
            }
            Claim::Recurrence(ref recurrence) => {
                let Recurrence { test, value, smaller, .. } = recurrence.clone();
                (Pattern::Recurrence { of: Quantity::Grundy, test, value, smaller }, Some(1), None)
            }
            Claim::Automaton { numeration, states, heaps } => {
                let (places, numeration) = (Numeration::places(numeration), Numeration::of(numeration));
                (Pattern::Automaton { numeration, states, places }, Some(heaps), None)
            }
            Claim::Outcomes { ref start, ref repeated } => {
                return Self::of_outcomes(start, repeated, &premises.for_either_mover());
            }
            Claim::SameAs { .. } | Claim::Holds { .. } | Claim::Quotient { .. } => {
                unreachable!("a discovery makes no such claim without its proof")
            }
        };
        Self { pattern, heaps, mover, words: claim.in_words(premises) }
    }

    pub fn of_formula(of: Quantity, formula: &str, heaps: Option<usize>, sweep: &ParameterSweep) -> Self {
        let (formula, premises, may_draw) = (formula.trim(), sweep.premises(), may_draw(sweep.form()));
        let statement = match (of, formula) {
            (Quantity::Grundy, _) => text!("claim-grundy", formula),
            (Quantity::Length, _) if may_draw => text!("claim-length-outside-draws", formula),
            (Quantity::Length, _) => text!("claim-length", formula),
            (Quantity::Score, _) => text!("claim-score", formula),
            (Quantity::Losing | Quantity::Outcome, "0") if may_draw => text!("claim-no-loss"),
            (Quantity::Losing | Quantity::Outcome, "0") => text!("claim-all-win"),
            (Quantity::Losing | Quantity::Outcome, "1") => text!("claim-all-lose"),
            (Quantity::Losing | Quantity::Outcome, _) => text!("claim-losses", formula),
        };
        let words = premises.on_heaps(heaps, statement);
        Self {
            pattern: Pattern::Formula { of, formula: formula.into() },
            heaps,
            mover: premises.mover,
            words,
        }
    }

    /// The letters are those of [`Claim::Outcomes`], and `D` for a draw.
    pub fn of_outcomes(start: &str, repeated: &str, premises: &Premises) -> Self {
        let pattern = Pattern::Repetition {
            of: Quantity::Outcome,
            preperiod: start.len() as u64,
            period: repeated.len() as u64,
            saltus: 0,
            outcomes: Some(format!("{start}{repeated}")),
        };
        Self {
            pattern,
            heaps: None,
            mover: premises.mover.clone(),
            words: premises.outcomes(start, repeated),
        }
    }

    /// For a period of lengths or scores.
    pub fn of_measure(of: Quantity, observed: &ObservedPeriod, sweep: &ParameterSweep) -> Self {
        let (&ObservedPeriod { preperiod, period, saltus, .. }, premises) = (observed, sweep.premises());
        let rise = match saltus {
            0 => String::new(),
            ..0 => format!(" - {}", saltus.unsigned_abs()),
            _ => format!(" + {saltus}"),
        };
        let statement = match (of == Quantity::Score, may_draw(sweep.form())) {
            (true, _) => text!("claim-score-period", period, rise, preperiod),
            (false, true) => text!("claim-length-period-outside-draws", period, rise, preperiod),
            (false, false) => text!("claim-length-period", period, rise, preperiod),
        };
        let (preperiod, period) = (preperiod as u64, period as u64);
        let pattern = Pattern::Repetition { of, preperiod, period, saltus, outcomes: None };
        let words = premises.on_heaps(Some(1), statement);
        Self { pattern, heaps: None, mover: premises.mover, words }
    }
}
