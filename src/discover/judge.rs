//! Puts a formula to the prover, and says why a claim that fits its tables is not proved.

use dashu_int::UBig;

use super::any_heaps;
use super::heap_counts::few_enough_to_prove;
use super::prover::{Judgement, Prover};
use super::quantity::Quantity;
use super::tables::is_overflow;
use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::proof::{Claim, Gap, Objection, Provable, Proved, Question, Sought, has_inductive_outcomes};
use crate::rules::{Definition, Expr, Form, Formula, Rule};
use crate::{Text, text};

/// From so many heaps on, linear arithmetic is tried before automata, and not after them.
const MANY_HEAPS: usize = 5;

/// What became of the search for a proof.
pub enum Ruling {
    Proved(Proved),
    /// The heaps of a counterexample.
    Refuted(Vec<UBig>),
    Open(Doubt),
}

/// Why a claim is neither proved nor refuted. It reads on from "not proved: ".
#[derive(Clone)]
pub enum Doubt {
    OpenParameters,
    OpenParametersAndHeaps,
    SweptNames,
    MemoryIsList,
    LengthOrScore,
    MayDraw,
    PeriodWithGaps,
    MoreRuns,
    AnyNumberOfHeaps { gap: Gap, proved_up_to: Option<usize> },
    LongPeriod { most: usize },
    OutOfTime,
    Interrupted,
    Obstructed(Obstacle),
    Uncovered(Gap),
}

/// An error that ends one step and says nothing against the rule: the work is too large, or its numbers are.
#[derive(Clone)]
pub struct Obstacle(Error);

impl Obstacle {
    /// Any other error is passed on.
    pub fn of(error: Error) -> Result<Self> {
        if error.is_too_large() || is_overflow(&error) { Ok(Self(error)) } else { Err(error) }
    }

    /// With its advice on what would fit.
    pub fn in_full(&self) -> Text {
        if self.0.is_too_large() { self.0.text().clone() } else { self.text() }
    }

    /// The further lines of an error point into the rule, or give advice.
    pub fn text(&self) -> Text {
        self.0.text().first_line()
    }
}

impl Doubt {
    pub fn text(&self) -> Text {
        match *self {
            Self::OpenParameters => text!("doubt-open-parameters"),
            Self::OpenParametersAndHeaps => text!("doubt-open-parameters-and-heaps"),
            Self::SweptNames => text!("doubt-swept-names"),
            Self::MemoryIsList => text!("doubt-memory-is-list"),
            Self::AnyNumberOfHeaps { ref gap, proved_up_to: None } => {
                text!("doubt-any-heaps", reason = gap.text())
            }
            Self::AnyNumberOfHeaps { ref gap, proved_up_to: Some(most) } => {
                text!("doubt-any-heaps-but-few", reason = gap.text(), most)
            }
            Self::LongPeriod { most } => text!("doubt-long-period", most),
            Self::LengthOrScore => text!("doubt-length-or-score"),
            Self::MoreRuns => text!("doubt-more-runs"),
            Self::MayDraw => text!("doubt-may-draw"),
            Self::PeriodWithGaps => text!("doubt-period-with-gaps"),
            Self::OutOfTime => text!("doubt-out-of-time"),
            Self::Interrupted => text!("doubt-interrupted"),
            Self::Obstructed(ref obstacle) => obstacle.text(),
            Self::Uncovered(ref gap) => gap.text(),
        }
    }
}

/// What the checker is asked of this game, or why it is no use asking.
pub fn within_proof(of: Quantity, form: &Form) -> Result<Provable, Doubt> {
    let provable = of.provable().ok_or(Doubt::LengthOrScore)?;
    let is_read = form.is_classic() || provable == Provable::Losing && has_inductive_outcomes(form);
    if is_read { Ok(provable) } else { Err(Doubt::Uncovered(Objection::NotClassic.into())) }
}

impl Ruling {
    /// What the prover said, with an obstacle taken as a doubt.
    pub fn of(judgement: Result<Judgement>) -> Result<Self> {
        Ok(match judgement {
            Ok(Judgement::Proved(proof)) => Self::Proved(proof),
            Ok(Judgement::Refuted(heaps)) => Self::Refuted(heaps),
            Ok(Judgement::Open(reason)) => Self::Open(Doubt::Uncovered(reason)),
            Err(error) => Self::Open(Doubt::Obstructed(Obstacle::of(error)?)),
        })
    }

    /// For a caller that has no more time to give.
    pub fn or_out_of_time(ruling: Result<Self>) -> Result<Self> {
        match ruling {
            Err(error) if error.kind() == ErrorKind::OutOfTime => Ok(Self::Open(Doubt::OutOfTime)),
            ruling => ruling,
        }
    }
}

/// That a formula gives the losses, or the Grundy values.
#[derive(Clone)]
pub struct FormulaClaim {
    pub text: String,
    pub of: Provable,
    /// `None` is any number.
    pub heaps: Option<usize>,
}

impl FormulaClaim {
    /// A claim about any number of heaps may also be refuted on one of the `counts`.
    pub fn judge(&self, prover: &mut Prover, game: &(Definition, Rule), counts: &[usize]) -> Result<Ruling> {
        let (definition, rule) = game;
        let formula =
            Formula::new(&self.text, definition, &rule.form, self.heaps, &prover.budget)?.expression;
        let each = Question::about_each_heap(&rule.form, &formula, self.of).filter(|_| self.heaps != Some(1));
        if let Some(each) = each
            && let proved @ Ruling::Proved(_) = Ruling::of(prover.judge(&self.on(self.heaps), &each))?
        {
            return Ok(proved);
        }
        let Some(heaps) = self.heaps else {
            return match self.by_summaries(game, &prover.budget)? {
                Ok(proved) => Ok(Ruling::Proved(proved)),
                Err(gap) => self.refute_on_few(gap, counts, prover, rule, &formula),
            };
        };
        Ok(match self.judge_on(heaps, prover, rule, &formula)? {
            Ruling::Open(_)
                if heaps > 1
                    && let Ok(proved) = self.by_summaries(game, &prover.budget)? =>
            {
                Ruling::Proved(proved)
            }
            ruling => ruling,
        })
    }

    fn by_summaries(
        &self,
        (definition, rule): &(Definition, Rule),
        budget: &Budget,
    ) -> Result<Sought<Proved>> {
        let proved = any_heaps::prove(definition, &rule.form, &self.on(self.heaps), self.text.trim(), budget);
        proved.map(Ok).or_else(|gap| gap.or_stop().map(Err))
    }

    fn judge_on(&self, heaps: usize, prover: &mut Prover, rule: &Rule, formula: &Expr) -> Result<Ruling> {
        let claim = Self { heaps: Some(heaps), ..self.clone() };
        let linear = (heaps >= MANY_HEAPS).then(|| prover.strategy(&claim)).transpose()?;
        if let Some(Ok(proved)) = linear {
            return Ok(Ruling::Proved(proved));
        }
        let question = Question::new(&rule.form, heaps, formula, self.of);
        let doubt = match Ruling::of(prover.judge(&self.on(Some(heaps)), &question))? {
            Ruling::Open(doubt) => doubt,
            decided => return Ok(decided),
        };
        Ok(match linear.map_or_else(|| prover.strategy(&claim), Ok)? {
            Ok(proved) => Ruling::Proved(proved),
            // With a memory, the formula need not have been meant for the middle of a game.
            Err(gap @ Gap::Rejected(Objection::StepFailsAt(_))) if rule.form.memory.is_empty() => {
                Ruling::Open(Doubt::Uncovered(gap))
            }
            Err(_) => Ruling::Open(doubt),
        })
    }

    pub fn on(&self, heaps: Option<usize>) -> Claim {
        Claim::Formula { of: self.of, formula: self.text.trim().into(), heaps }
    }

    /// Where there is no proof for any number of heaps, one on a few can find a counterexample of any size.
    fn refute_on_few(
        &self,
        gap: Gap,
        counts: &[usize],
        prover: &mut Prover,
        rule: &Rule,
        formula: &Expr,
    ) -> Result<Ruling> {
        let (mut proved_up_to, mut counterexamples) = (None, Vec::new());
        for count in few_enough_to_prove(counts) {
            match self.judge_on(count, prover, rule, formula) {
                Ok(Ruling::Proved(_)) => proved_up_to = Some(count),
                Ok(Ruling::Refuted(heaps)) => counterexamples.push(heaps),
                Err(error) if counterexamples.is_empty() => return Err(error),
                Ok(Ruling::Open(_)) | Err(_) => break,
            }
        }
        let smallest = counterexamples.into_iter().min_by_key(|heaps| heaps.iter().sum::<UBig>());
        Ok(smallest.map_or(Ruling::Open(Doubt::AnyNumberOfHeaps { gap, proved_up_to }), Ruling::Refuted))
    }
}
