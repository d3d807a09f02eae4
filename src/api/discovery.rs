//! Patterns in a game.

use serde::Serialize;

use super::findings::{Certainty, Finding, Pattern};
use super::game::Game;
use crate::answer::Method;
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::rules::structure::parts::Parts;
use crate::sequence::{Period, Sequence};

/// What [`Game::discover`] found. It serializes to the JSON of `nimlab discover --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Discovery {
    /// No finding is an honest answer: it claims nothing.
    pub findings: Vec<Finding>,
    /// What was tried without success, as lines for people.
    pub tried: Vec<String>,
}

/// What to look for. Start from the default and change fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DiscoverOptions {
    /// The number of heaps. `None` is the rule's own number, or else any.
    pub heaps: Option<usize>,
    /// Look for a period and nothing else.
    pub periods_only: bool,
}

impl Game {
    /// Looks for a period in the Grundy values of one heap, for a few seconds or until the budget's time limit.
    ///
    /// ```
    /// use nimlab::{Budget, Game, Pattern};
    ///
    /// let discovery = Game::parse("kayles")?.discover(&Default::default(), &Budget::default())?;
    /// assert!(matches!(discovery.findings[0].pattern, Pattern::Period { preperiod: 71, period: 12, .. }));
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn discover(&self, _options: &DiscoverOptions, budget: &Budget) -> Result<Discovery> {
        let nothing = |tried: String| Ok(Discovery { findings: Vec::new(), tried: vec![tried] });
        let form = self.definition.compile(budget)?.form;
        let sequence =
            Parts::sole_kind(&form).map(|kind| Sequence::new(&kind, 0, budget)).transpose()?.flatten();
        let sequence = sequence.filter(|sequence| sequence.shape.is_finite());
        let Some(mut sequence) = sequence
            .map(|sequence| sequence.if_chosen(0, Some(Method::Proof), None, || Ok(None)))
            .transpose()?
            .flatten()
        else {
            return nothing("A period can be proved only for subtraction and take-and-break games with finitely many takes.".into());
        };
        match (sequence.reach(0), sequence.proof) {
            (_, Some(proof)) => {
                let Period { preperiod, period, saltus } = proof.period();
                let pattern = Pattern::Period {
                    preperiod: preperiod as u64,
                    period: period as u64,
                    saltus: saltus.into(),
                };
                Ok(Discovery {
                    findings: vec![Finding {
                        pattern,
                        verdict: Certainty::Proved,
                        heaps: None,
                        range: None,
                        certificate: None,
                        words: format!("Proved: period {period} from heap {preperiod} on."),
                    }],
                    tried: Vec::new(),
                })
            }
            (Err(error), _) if error.kind() != ErrorKind::OutOfTime && !error.is_too_large() => Err(error),
            _ => nothing(format!("The first {} Grundy values prove no period.", sequence.values.len())),
        }
    }
}
