//! Statements about values, such as `grundy(n + 7) == grundy` or `loss == (other_grundy == 1)`.
//!
//! Each probe of a [`Thesis`] is answered by values that are proved for all openings, so what is left is a formula
//! on the heaps. It is then decided like any other: as an automaton, or by settling into a period. Neither reading
//! accepts a probe that could be given a negative heap.
//!
//! Grundy values often have no automaton where each single value has one. A position has the value k just when it
//! is a loss beside a heap of Nim of size k. So where a probe is only ever compared with constants up to K, the
//! losses of that sum, with a heap of at most K, are enough: taking every larger value as K + 1 changes no comparison.

use std::sync::Arc;

use crate::automata::{Affine, Algebra, Dfa};
use crate::budget::Budget;
use crate::certificate::{Evidence, WrittenRule};
use crate::claim::{Provable, Question};
use crate::form::one_heap;
use crate::induction::{Theorem, VALUE, openings_that_fail};
use crate::known::Known;
use crate::objection::{Checked, Mistakes, Objection, Translated, require};
use crate::period::MaskFinder;
use crate::proved::{assumed, form_of, has_values};
use crate::rules::expr::{Binding, List};
use crate::rules::form::{Effect, Memory, MemoryRole};
use crate::rules::operator::{Binary, Unary};
use crate::rules::thesis::{ProbedValue, Thesis};
use crate::rules::{Definition, Expr, Form, MoveFamily};

/// The largest heap of Nim that is put beside a game.
const MOST_BESIDE: i64 = 16;

/// A thesis on a fixed number of heaps, and the values that it follows from.
pub struct ThesisArgument {
    form: Arc<Form>,
    heaps: usize,
    test: Expr,
    /// One for each probe.
    pub needs: Vec<ValueNeed>,
}

/// The values that answer one probe. A period of a sum does, and so does a theorem on Grundy values.
pub struct ValueNeed {
    pub is_of_other_game: bool,
    pub form: Arc<Form>,
    pub heaps: usize,
    pub of: Provable,
    /// Grundy values above this need not be told apart.
    pub most: Option<i64>,
}

impl ThesisArgument {
    pub fn new(
        definition: &Definition,
        text: &str,
        other: Option<&WrittenRule>,
        heaps: usize,
        budget: &Budget,
    ) -> Checked<Self> {
        let form = form_of(definition, Some(heaps), budget)?;
        let Thesis { formula, probes } = Thesis::new(text, definition, &form, Some(heaps), budget)?;
        let (test, other) = (formula.expression, other.map(WrittenRule::definition).transpose()?);
        let mut needs = Vec::new();
        for (index, probe) in probes.iter().enumerate() {
            let game = if probe.is_of_other_game { other.as_ref() } else { Some(definition) };
            let form = form_of(game.ok_or(Objection::OtherGame)?, Some(probe.heaps), budget)?;
            let (of, most) = match probe.of {
                ProbedValue::Outcome => (Provable::Losing, None),
                ProbedValue::Grundy if has_values(&form) => {
                    (Provable::Grundy, largest_compared(&test, index))
                }
                ProbedValue::Grundy => return Err(Objection::NoGrundyValues),
                ProbedValue::Length | ProbedValue::Score => return Err(Objection::WrongKindOfEvidence),
            };
            needs.push(ValueNeed {
                is_of_other_game: probe.is_of_other_game,
                form,
                heaps: probe.heaps,
                of,
                most,
            });
        }
        Ok(Self { form, heaps, test, needs })
    }

    /// The game, and the thesis as a formula that is true where the game leaves an opening out.
    pub fn in_full(&self) -> (&Form, Expr) {
        (&self.form, Expr::unary(Unary::Not, assumed(&self.form)).with(Binary::Or, self.test.clone()))
    }

    pub(crate) fn known(&self, all: Vec<Evidence>, mask: MaskFinder, budget: &Budget) -> Checked<Vec<Known>> {
        require(all.len() == self.needs.len(), Objection::WrongKindOfEvidence)?;
        let know = |(evidence, need): (Evidence, &ValueNeed)| {
            let (form, heaps) = match &evidence {
                Evidence::Induction(induction) => (need.form_for(induction.of), need.heaps),
                _ => (one_heap(&need.form).ok_or(Objection::NotASumOfHeaps)?, 1),
            };
            Known::from_evidence(evidence, &form, heaps, mask, budget)
        };
        all.into_iter().zip(&self.needs).map(know).collect()
    }

    /// Checks that the thesis holds on every opening that the rule assumes.
    pub(crate) fn check(&self, known: &[Known], algebra: &mut Algebra, budget: &Budget) -> Checked<()> {
        require(known.len() == self.needs.len(), Objection::WrongKindOfEvidence)?;
        let answers = self.needs.iter().zip(known).map(|(need, known)| need.answers(known, algebra));
        let answers = answers.collect::<Checked<Vec<_>>>()?;
        let test = Thesis::answered(&self.test, &|index, heaps| {
            let Known::Periodic(periodic) = &known[index] else { return None };
            let value = Expr::join(Binary::Xor, heaps.iter().map(|heap| periodic.formula(heap)).collect())?;
            let is_outcome = self.needs[index].of == Provable::Losing;
            Some(if is_outcome { value.with(Binary::NotEqual, Expr::Const(0)) } else { value })
        });
        let mut decide = |test: &Expr| self.decide(test, known, &answers, algebra, budget);
        match decide(&Expr::unary(Unary::Not, assumed(&self.form)).with(Binary::Or, test.clone())) {
            // What holds everywhere needs no reading of the assumptions.
            Err(objection @ Objection::Inexpressible(..)) if !self.form.assumptions.is_empty() => {
                decide(&test).map_err(|_| objection)
            }
            decided => decided,
        }
    }

    fn decide(
        &self,
        test: &Expr,
        known: &[Known],
        answers: &[Option<Dfa>],
        algebra: &mut Algebra,
        budget: &Budget,
    ) -> Checked<()> {
        if let ([Known::Periodic(periodic), ..], 1) = (known, self.heaps)
            && answers.iter().all(Option::is_none)
        {
            // No Grundy value is -1, so this says that no heap fails the test.
            let fails = Expr::unary(Unary::Not, test.clone());
            match periodic.follows_formula(&Expr::Const(-1), Provable::Grundy, &fails, budget) {
                Err(Objection::FormulaDoesNotSettle) => {}
                decided => return decided,
            }
        }
        let positions = openings_that_fail(algebra, (&self.form, self.heaps), test, answers);
        let positions = positions.map_err(|objection| objection.within(Translated::Formula))?;
        let (numeration, track_names) = (algebra.numeration(), self.form.names_of(self.heaps));
        require(
            positions.is_empty(),
            Objection::FalseOn(Box::new(Mistakes { positions, numeration, track_names })),
        )
    }
}

impl ValueNeed {
    /// The game that a theorem on this quantity must be about.
    pub fn form_for(&self, of: Provable) -> Arc<Form> {
        let form = Question::form_on(&self.form, self.heaps);
        match self.most.filter(|_| of == Provable::Losing) {
            Some(most) => Arc::new(beside_nim_heap(&form, most)),
            None => form,
        }
    }

    /// Each opening with the probe's value on [`VALUE`]. `None` for a period, which is read as a formula.
    fn answers(&self, known: &Known, algebra: &mut Algebra) -> Checked<Option<Dfa>> {
        let Known::Automatic(theorem) = known else {
            known.must_be_about(&*one_heap(&self.form).ok_or(Objection::NotASumOfHeaps)?, 1)?;
            return Ok(None);
        };
        known.must_be_about(&self.form_for(theorem.quantity()), self.heaps)?;
        require(theorem.numeration() == algebra.numeration(), Objection::Incomparable)?;
        let levels: Vec<Theorem> = match (self.of, theorem.quantity(), self.most) {
            (Provable::Losing, ..) => vec![theorem.clone()],
            (_, Provable::Losing, Some(most)) => {
                (0..=most).map(|size| theorem.starting_with(self.form.memory.len(), size)).collect()
            }
            _ => return theorem.openings(algebra, Provable::Grundy).map(Some),
        };
        let mut answers = algebra.equal(&Affine::track(VALUE), &Affine::constant(levels.len() as i64))?;
        for (value, level) in (0..).zip(&levels) {
            let losses = level.openings(algebra, Provable::Losing)?;
            let is_value = algebra.equal(&Affine::track(VALUE), &Affine::constant(value))?;
            let (own, others) = (algebra.and(&losses, &is_value)?, algebra.without(&answers, &losses)?);
            answers = algebra.or(&own, &others)?;
        }
        Ok(Some(answers))
    }
}

/// The sum of a game that has Grundy values and a heap of Nim, which is its last shared memory.
fn beside_nim_heap(form: &Form, size: i64) -> Form {
    let (mut sum, heap) = (Form { summand: None, ..form.clone() }, Expr::Memory(form.memory.len()));
    // Each ending is the same as having no move, and so is already a test on the game's own moves.
    sum.aims.endings.clear();
    let (start, role) = (Expr::Const(size), MemoryRole::Count);
    sum.memory.push(Memory { name: "nim".into(), start, role, span: Default::default() });
    sum.families.push(MoveFamily {
        bindings: vec![Binding { var: 0, list: List::Range(Expr::Const(0), heap.clone().plus(-1)) }],
        effects: vec![Effect::set(heap, Expr::Var(0))],
        ..MoveFamily::default()
    });
    sum
}

/// The largest constant that the probe is compared with, if it is small and the probe has no other use.
fn largest_compared(test: &Expr, index: usize) -> Option<i64> {
    let is_probe = |node: &Expr| Thesis::probe_at(node).is_some_and(|(own, _)| own == index);
    let (mut uses, mut compared) = (0, Vec::new());
    test.any(&mut |node| {
        uses += usize::from(is_probe(node));
        compared.extend(match node {
            Expr::Binary(operator, pair) if operator.is_test() && is_probe(&pair[0]) => pair[1].constant(),
            Expr::Binary(operator, pair) if operator.is_test() && is_probe(&pair[1]) => pair[0].constant(),
            Expr::Unary(Unary::Not, inner) if is_probe(inner) => Some(0),
            Expr::Contains(pair) if is_probe(&pair.1) => match &pair.0 {
                List::Constants(values) => values.iter().copied().max(),
                _ => None,
            },
            _ => None,
        });
        false
    });
    let most = compared.iter().copied().fold(0, i64::max);
    (compared.len() == uses && most <= MOST_BESIDE).then_some(most)
}
