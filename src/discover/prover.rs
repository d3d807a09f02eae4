//! Looks for evidence by each method in turn, and puts it to the checker. What is proved is kept for the next claim.

use dashu_int::UBig;

use super::judge::FormulaClaim;
use crate::automata::{Dfa, NumberSystem};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};
use crate::methods::answer::Method;
use crate::methods::learn;
use crate::methods::sequence::{Period, Sequence};
use crate::proof::{
    Claim, Gap, Grounds, Known, Measure, MemoryRange, Model, Objection, Periodic, Provable, Proved, Question,
    Sought, Theorem, WrittenRule, as_power, common_ground, earliest_mistake, find_strategy, memories,
    one_heap, smallest_mistake,
};
use crate::rules::{Definition, Rule};

pub enum Judgement {
    Proved(Proved),
    /// The heaps of a counterexample.
    Refuted(Vec<UBig>),
    Open(Gap),
}

pub struct Prover<'a> {
    definition: &'a Definition,
    rule: &'a Rule,
    /// For each number of heaps and quantity that was tried: the values, or why they are not known.
    learned: Vec<((usize, Provable), Sought<Theorem>)>,
    /// What the induction made of each formula's set. A period, its formula and those of its sums all have one.
    induced: Vec<(NumberSystem, Dfa, Sought<Theorem>)>,
    periodic: Option<Sought<Periodic>>,
    /// The values that a search for a period went through in vain.
    pub unsettled: Vec<u32>,
    pub budget: Budget,
}

/// Tells what a step gives, or why the next method should be tried, from an error that ends all work.
pub(super) fn attempted<T>(shown: Sought<T>) -> Result<Sought<T>> {
    shown.map(Ok).or_else(|gap| gap.or_stop().map(Err))
}

/// A proof by linear arithmetic. Some parameters of the rule may take every value.
pub fn by_strategy(definition: &Definition, claim: &FormulaClaim, budget: &Budget) -> Sought<Proved> {
    let strategy = find_strategy(definition, (&claim.text, claim.of, claim.heaps), budget)?;
    Ok(Proved::new(definition, claim.on(claim.heaps), Grounds::Strategy(strategy), 0, budget)?)
}

impl<'a> Prover<'a> {
    pub fn new((definition, rule): &'a (Definition, Rule), budget: &Budget) -> Self {
        Self {
            definition,
            rule,
            learned: Vec::new(),
            induced: Vec::new(),
            periodic: None,
            unsettled: Vec::new(),
            budget: budget.clone(),
        }
    }

    /// The period of one heap's values, by the theorems on subtraction and take-and-break games.
    /// Under a time limit the search takes this share of what is left.
    pub fn period(&mut self, share: f64) -> Result<Sought<Proved>> {
        attempted(self.periodic(share).and_then(|periodic| {
            let Period { preperiod, period, saltus } = periodic.period();
            self.prove(
                Claim::Period { preperiod, period, saltus },
                Grounds::Values(Known::Periodic(periodic)),
            )
        }))
    }

    /// An automaton that accepts the losses, in whichever numeration gives one first.
    pub fn automaton(&mut self, heaps: usize) -> Result<Sought<Proved>> {
        attempted(self.theorem(heaps, Provable::Losing).and_then(|theorem| {
            let claim =
                Claim::Automaton { numeration: theorem.numeration(), states: theorem.set().states(), heaps };
            self.prove(claim, Grounds::Values(Known::Automatic(theorem)))
        }))
    }

    pub fn strategy(&self, claim: &FormulaClaim) -> Result<Sought<Proved>> {
        attempted(by_strategy(self.definition, claim, &self.budget))
    }

    /// Judges a [`Claim::Outcomes`].
    pub fn outcomes(&mut self, claim: &Claim) -> Result<Judgement> {
        let theorem = self.theorem(1, Provable::Losing);
        let judged =
            theorem.and_then(|theorem| self.judge_by(claim, Grounds::Values(Known::Automatic(theorem))));
        Ok(attempted(judged)?.unwrap_or_else(Judgement::Open))
    }

    /// Judges a [`Claim::Recurrence`].
    pub fn recurrence(&self, claim: &Claim) -> Result<Judgement> {
        Ok(attempted(self.judge_by(claim, Grounds::SlidingWindow))?.unwrap_or_else(Judgement::Open))
    }

    /// Judges a claim that comes down to this question. A counterexample is one to the question.
    pub fn judge(&mut self, claim: &Claim, question: &Question) -> Result<Judgement> {
        if question.heaps == 1
            && let Ok(periodic) = attempted(self.periodic(0.5))?
            && let Ok(judgement) =
                attempted(self.judge_by(claim, Grounds::Values(Known::Periodic(periodic))))?
        {
            return Ok(judgement);
        }
        if question.of == Provable::Grundy
            && as_power(&question.formula).is_some()
            && let Ok(proved) = attempted(self.by_powers(claim, question))?
        {
            return Ok(Judgement::Proved(proved));
        }
        // A formula is its own automaton, unless the induction needs more than it says.
        let Question { form, heaps, formula, of } = question;
        let says_enough = memories(form, *heaps) == 0 && (*of == Provable::Grundy || !form.splits());
        let (leaves_some_out, mut first_gap) = (!self.rule.form.assumptions.is_empty(), None);
        for numeration in learn::numerations(form, Some(formula)) {
            let attempt = match says_enough.then(|| self.by_itself(claim, question, numeration)) {
                // The formula may be wrong only at openings that are left out, which play can still reach.
                Some(Ok(Judgement::Refuted(_))) if leaves_some_out => {
                    self.by_learning(claim, question, numeration)
                }
                Some(attempt) => attempt,
                None => self.by_learning(claim, question, numeration),
            };
            match attempted(attempt)? {
                Ok(judgement) => return Ok(judgement),
                Err(gap) => first_gap = first_gap.or(Some(gap)),
            }
        }
        Ok(Judgement::Open(first_gap.unwrap_or(Gap::NoNumeration)))
    }

    /// Whether two games have the same values on this many heaps, or on any number.
    pub fn compare(&mut self, other: &mut Prover, heaps: Option<usize>, of: Provable) -> Result<Judgement> {
        let claim = Claim::SameAs { of, other: WrittenRule::of(other.definition), heaps };
        let Some(([form, _], own_heaps)) = common_ground([&self.rule.form, &other.rule.form], heaps) else {
            return Ok(Judgement::Open(Gap::OpenHeapCount));
        };
        for numeration in learn::numerations(&form, None) {
            let are_one_game = learn::model(&form, own_heaps, &[], numeration, &self.budget)
                .and_then(|model| learn::measures(&model, &self.budget))
                .and_then(|measures| self.prove(claim.clone(), Grounds::SameMoves { numeration, measures }));
            if let Ok(proved) = attempted(are_one_game)? {
                return Ok(Judgement::Proved(proved));
            }
        }
        let of = if heaps == Some(own_heaps) { of } else { Provable::Grundy };
        Ok(match attempted(self.by_both_values(other, &claim, own_heaps, of))? {
            // The other heaps are empty, and an empty heap has value 0 in both games.
            Ok(Judgement::Refuted(position)) => Judgement::Refuted(
                [vec![UBig::ZERO; heaps.map_or(0, |heaps| heaps - own_heaps)], position].concat(),
            ),
            judgement => judgement.unwrap_or_else(Judgement::Open),
        })
    }

    fn prove(&self, claim: Claim, grounds: Grounds) -> Sought<Proved> {
        Ok(Proved::new(self.definition, claim, grounds, learn::transitions(&self.budget), &self.budget)?)
    }

    pub(super) fn judge_by(&self, claim: &Claim, grounds: Grounds) -> Sought<Judgement> {
        match self.prove(claim.clone(), grounds) {
            Err(Gap::Rejected(Objection::FalseAt(heap))) => Ok(Judgement::Refuted(vec![heap.into()])),
            Err(Gap::Rejected(Objection::FalseOn(mistakes))) => {
                Ok(Judgement::Refuted(smallest_mistake(&mistakes, &self.budget)?))
            }
            proved => proved.map(Judgement::Proved),
        }
    }

    /// Where the induction fails, the first position in the order of play is one that the formula gets wrong.
    fn by_itself(
        &mut self,
        claim: &Claim,
        question: &Question,
        numeration: NumberSystem,
    ) -> Sought<Judgement> {
        let (Question { form, heaps, formula, of }, budget) = (question, &self.budget.clone());
        let model = learn::model(form, *heaps, &[], numeration, budget)?;
        let set = model.formula_set(&mut learn::algebra(numeration, budget), formula, *of)?;
        let measures = learn::measures(&model, budget)?;
        match self.by_induction(&model, *of, set, &measures) {
            Err(Gap::Rejected(Objection::InductionFails(mistakes))) => {
                Ok(Judgement::Refuted(earliest_mistake(&mistakes, &model, &measures, budget)?))
            }
            theorem => self.judge_by(claim, Grounds::Values(Known::Automatic(theorem?))),
        }
    }

    fn by_powers(&self, claim: &Claim, question: &Question) -> Sought<Proved> {
        let model = learn::model(&question.form, question.heaps, &[], NumberSystem::BINARY, &self.budget)?;
        self.prove(claim.clone(), Grounds::Powers { measures: learn::measures(&model, &self.budget)? })
    }

    /// The tracks of the set tell the number of heaps and the quantity.
    fn by_induction(
        &mut self,
        model: &Model,
        of: Provable,
        set: Dfa,
        measures: &[Measure],
    ) -> Sought<Theorem> {
        let (numeration, budget) = (model.numeration(), &self.budget);
        if let Some((.., known)) = self.induced.iter().find(|known| known.0 == numeration && known.1 == set) {
            return known.clone();
        }
        let theorem = Theorem::new(model, of, &set, measures, learn::transitions(budget), budget);
        let found = attempted(theorem.map_err(Gap::from))?;
        self.induced.push((numeration, set, found.clone()));
        found
    }

    fn by_learning(
        &mut self,
        claim: &Claim,
        question: &Question,
        numeration: NumberSystem,
    ) -> Sought<Judgement> {
        let &Question { ref form, heaps, ref formula, of } = question;
        // Learning is not worth its time unless this numeration can express the formula.
        let model = learn::model(form, heaps, &self.ranges(heaps)?, numeration, &self.budget)?;
        model.formula_set(&mut learn::algebra(numeration, &self.budget), formula, of)?;
        let theorem = match self.theorem(heaps, of)? {
            theorem if theorem.numeration() == numeration => theorem,
            _ => self.learn(heaps, of, &[numeration])?,
        };
        self.judge_by(claim, Grounds::Values(Known::Automatic(theorem)))
    }

    fn by_both_values(
        &mut self,
        other: &mut Prover,
        claim: &Claim,
        heaps: usize,
        of: Provable,
    ) -> Sought<Judgement> {
        if heaps == 1
            && let Ok(own) = attempted(self.periodic(0.3))?
            && let Ok(theirs) = attempted(other.periodic(0.5))?
            && let Ok(judgement) =
                attempted(self.judge_by(claim, Grounds::Both([own, theirs].map(Known::Periodic))))?
        {
            return Ok(judgement);
        }
        let own = self.theorem(heaps, of)?;
        let theirs = other.learn(heaps, of, &[own.numeration()])?;
        self.judge_by(claim, Grounds::Both([own, theirs].map(Known::Automatic)))
    }

    pub(super) fn periodic(&mut self, share: f64) -> Sought<Periodic> {
        let found = match self.periodic.take() {
            Some(found) => found,
            None => attempted(self.find_period(share))?,
        };
        self.periodic.insert(found).clone()
    }

    fn find_period(&mut self, share: f64) -> Sought<Periodic> {
        const MOST_KEPT: usize = 1 << 22;
        let budget = match self.budget.seconds_left() {
            Some(left) => self.budget.cut_off_after(left * share),
            None => self.budget.clone(),
        };
        let game = one_heap(&self.rule.form).ok_or(Gap::EndlessTakes)?;
        let sequence = Sequence::new(&game, 0, &budget)?.filter(|sequence| sequence.shape.is_finite());
        let mut sequence = sequence.ok_or(Gap::EndlessTakes)?.ready_for(Some(Method::Proof), None)?;
        match (sequence.reach(0), sequence.proof) {
            (_, Some(periodic)) => Ok(periodic),
            (Err(error), _) if error.kind() != ErrorKind::OutOfTime && !error.is_too_large() => {
                Err(error.into())
            }
            _ => {
                self.unsettled = sequence.values.iter().take(MOST_KEPT).collect();
                Err(Gap::NoPeriodIn { values: sequence.values.len() })
            }
        }
    }

    /// A proved automaton, in whichever numeration gives one first.
    fn theorem(&mut self, heaps: usize, of: Provable) -> Sought<Theorem> {
        if let Some((_, known)) = self.learned.iter().find(|(key, _)| *key == (heaps, of)) {
            return known.clone();
        }
        let found = attempted(self.learn(heaps, of, &NumberSystem::USUAL))?;
        self.learned.push(((heaps, of), found.clone()));
        found
    }

    pub(super) fn learn(&self, heaps: usize, of: Provable, numerations: &[NumberSystem]) -> Sought<Theorem> {
        let form = Question::form_on(&self.rule.form, heaps);
        learn::theorem(&form, heaps, &self.ranges(heaps)?, of.into(), numerations, &self.budget)
    }

    pub(super) fn ranges(&self, heaps: usize) -> Sought<Vec<MemoryRange>> {
        match memories(&self.rule.form, heaps) {
            0 => Ok(Vec::new()),
            _ => learn::opening_ranges(self.rule, heaps, &self.budget),
        }
    }
}
