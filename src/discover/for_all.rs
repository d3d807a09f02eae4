//! Puts a formula to the checker for all values of the parameters that were left open.

use dashu_int::UBig;

use super::findings::Range;
use super::judge::{Doubt, FormulaClaim, Ruling};
use super::prover::{Prover, by_strategy};
use super::sweep::{ParameterSweep, SweptCase};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::proof::{Gap, Objection};

/// For a counterexample, once the induction has failed at some values of the parameters.
const REFUTING_SECONDS: f64 = 2.0;

impl FormulaClaim {
    /// The formula is right on `range`, which says where each parameter starts.
    pub fn judge_for_all(&self, sweep: &ParameterSweep, range: &Range, budget: &Budget) -> Result<Ruling> {
        let Some(definition) = sweep.for_all(range)? else { return Ok(Ruling::Open(Doubt::SweptNames)) };
        Ok(match by_strategy(&definition, self, budget) {
            Ok(proved) => Ruling::Proved(proved),
            // The rule is sound with each value that was swept, so this is a use that needs a constant.
            Err(Gap::Stopped(error)) if error.kind() == ErrorKind::BadInput => {
                Ruling::Open(Doubt::OpenParameters)
            }
            Err(Gap::Rejected(Objection::NotAnyNumberOfHeaps)) => Ruling::Open(Doubt::OpenParametersAndHeaps),
            Err(gap) => Ruling::Open(Doubt::Uncovered(gap.or_stop()?)),
        })
    }

    /// A counterexample in the game at whose parameters the induction failed, if that is the doubt.
    pub fn refuted_in_doubted_game(
        &self,
        doubt: &Doubt,
        sweep: &ParameterSweep,
        budget: &Budget,
    ) -> Option<(SweptCase, Vec<UBig>)> {
        let Doubt::Uncovered(Gap::Rejected(Objection::StepFailsAt(place))) = doubt else { return None };
        let value_of = |name: &String| i64::try_from(&place.iter().find(|(own, _)| own == name)?.1).ok();
        let values: Vec<i64> = sweep.names.iter().map(value_of).collect::<Option<_>>()?;
        let budget = budget.with_patience(REFUTING_SECONDS);
        let case = sweep.case_at(values, &budget).ok().filter(|_| sweep.only().is_none())?;
        let ruling = self.judge(&mut Prover::new(&case.games[0], &budget), &case.games[0], &[1]);
        if let Ok(Ruling::Refuted(heaps)) = ruling { Some((case, heaps)) } else { None }
    }
}
