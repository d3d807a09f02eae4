//! Patterns in a game.

use serde::Serialize;

use super::game::Game;
use crate::answer::Method;
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::rules::structure::parts::Parts;
use crate::sequence::{Period, Sequence};

/// What [`Game::discover`] found. It serializes to the JSON of `nimlab discover --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Discovery {
    /// No finding is an honest answer: it claims nothing.
    pub findings: Vec<Finding>,
    /// What was tried without success, as lines for people.
    pub tried: Vec<String>,
}

/// A pattern, and how sure it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What holds.
    #[serde(flatten)]
    pub pattern: Pattern,
    /// How sure that is.
    pub verdict: Certainty,
}

/// A regularity in a game's values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pattern {
    /// From heap `preperiod` on, adding `period` to a heap adds `saltus` to its Grundy value.
    #[non_exhaustive]
    Period {
        /// The least possible, with heaps counted from 0.
        preperiod: u64,
        /// The least possible.
        period: u64,
        /// 0 for an ordinary period.
        saltus: u64,
    },
}

/// How sure a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Certainty {
    /// It holds for all sizes.
    Proved,
}

impl Game {
    /// Looks for a period in the Grundy values of one heap, for a few seconds or until the budget's time limit.
    ///
    /// ```
    /// use nimlab::{Budget, Game, Pattern};
    ///
    /// let discovery = Game::parse("kayles")?.discover(&Budget::default())?;
    /// assert!(matches!(discovery.findings[0].pattern, Pattern::Period { preperiod: 71, period: 12, .. }));
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    pub fn discover(&self, budget: &Budget) -> Result<Discovery> {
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
                    findings: vec![Finding { pattern, verdict: Certainty::Proved }],
                    tried: Vec::new(),
                })
            }
            (Err(error), _) if error.kind() != ErrorKind::OutOfTime && !error.is_too_large() => Err(error),
            _ => nothing(format!("The first {} Grundy values prove no period.", sequence.values.len())),
        }
    }
}
