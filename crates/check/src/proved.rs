//! How each kind of claim follows from a game's values.

use std::fmt;
use std::sync::Arc;

use crate::automata::{Algebra, NumberSystem};
use crate::budget::Budget;
use crate::certificate::{Document, Evidence, WrittenRule};
use crate::claim::{Claim, Provable, Question, Recurrence, has_letter};
use crate::form::{common_ground, one_heap, one_misere_heap};
use crate::induction::{Measure, SlidingWindow, Theorem, ample_transitions, check_as_powers, same_moves};
use crate::known::Known;
use crate::linear::{LinearGame, Strategy, ample_steps};
use crate::objection::{Checked, Objection, require};
use crate::period::{MaskFinder, Period};
use crate::premises::Premises;
use crate::quotient::{Coverage, MisereHeap, Quotient};
use crate::rules::operator::Binary;
use crate::rules::{Definition, Expr, Form, Formula, Opening, Rule};
use crate::summary::SummaryPlan;
use crate::thesis::ThesisArgument;
use crate::{Text, text};

/// A claim that is true of a rule at all sizes. It displays as the line that says so.
#[derive(Clone, Debug)]
pub struct Proved {
    game: WrittenRule,
    premises: Box<Premises>,
    claim: Claim,
    grounds: Box<Grounds>,
}

/// What a claim rests on.
#[derive(Clone, Debug)]
pub enum Grounds {
    Values(Known),
    /// The checker is to find that the rule has a [`SlidingWindow`].
    SlidingWindow,
    /// The values of each of two games.
    Both([Known; 2]),
    /// A formula for the Grundy values is [its own evidence](crate::induction::as_power), with these measures.
    Powers {
        measures: Vec<Measure>,
    },
    /// The values that each probe of a thesis asks for, in the numeration that decides it.
    Several {
        numeration: NumberSystem,
        known: Vec<Known>,
    },
    /// Two games have the very same moves, and these measures show that play ends.
    SameMoves {
        numeration: NumberSystem,
        measures: Vec<Measure>,
    },
    /// An induction on any number of heaps.
    Summary(SummaryPlan),
    /// The move to make in each case. It is checked with the claim.
    Strategy(Strategy),
    Quotient(Quotient),
}

impl Proved {
    /// Checks that the claim follows. Each step on automata may build about so many `transitions`.
    pub fn new(
        definition: &Definition,
        claim: Claim,
        grounds: Grounds,
        transitions: u64,
        budget: &Budget,
    ) -> Checked<Self> {
        let argument = Argument { definition, transitions, budget };
        match (&claim, &grounds) {
            (&Claim::Period { preperiod, period, saltus }, Grounds::Values(known)) => {
                argument.period(Period { preperiod, period, saltus }, known)
            }
            (Claim::Formula { of, formula, heaps }, Grounds::Values(known)) => {
                argument.formula(formula, *of, *heaps, known)
            }
            (Claim::Formula { of, formula, heaps }, Grounds::Summary(plan)) => {
                argument.by_summaries(formula, *of, *heaps, plan)
            }
            (Claim::Formula { of, formula, heaps }, Grounds::Strategy(strategy)) => {
                LinearGame::new(definition, (formula, *of, *heaps), ample_steps(budget), budget)?
                    .check(strategy)
            }
            (&Claim::Automaton { numeration, states, heaps }, Grounds::Values(known)) => {
                argument.automaton(numeration, states, heaps, known)
            }
            (Claim::Recurrence(recurrence), Grounds::SlidingWindow) => argument.recurrence(recurrence),
            (Claim::SameAs { of, other, heaps }, _) => argument.same_as(other, *of, *heaps, &grounds),
            (Claim::Outcomes { start, repeated }, Grounds::Values(known)) => {
                argument.outcomes(start, repeated, known)
            }
            (Claim::Formula { of, formula, heaps }, Grounds::Powers { measures }) => {
                argument.powers(formula, *of, *heaps, measures)
            }
            (Claim::Holds { statement, other, heaps }, Grounds::Several { numeration, known }) => {
                let thesis = ThesisArgument::new(definition, statement, other.as_ref(), *heaps, budget)?;
                thesis.check(known, &mut argument.algebra(*numeration), budget)
            }
            (&Claim::Quotient { order, losing, covers }, Grounds::Quotient(quotient)) => {
                argument.quotient((order, losing, covers), quotient)
            }
            _ => Err(Objection::WrongKindOfEvidence),
        }?;
        let premises = Box::new(Premises::of(definition));
        Ok(Self { game: WrittenRule::of(definition), premises, claim, grounds: Box::new(grounds) })
    }

    /// Checks a stored proof from nothing.
    pub fn verify(document: Document, find_mask: MaskFinder, budget: &Budget) -> Checked<Self> {
        let Document { game, claim, evidence, .. } = document;
        let definition = game.definition()?;
        let know = |evidence, form: &_, heaps| Known::from_evidence(evidence, form, heaps, find_mask, budget);
        let grounds = match (&claim, evidence) {
            (_, Evidence::Strategy(strategy)) => Grounds::Strategy(strategy),
            _ if !game.for_all.is_empty() => return Err(Objection::WrongKindOfEvidence),
            (_, Evidence::SameMoves { numeration, measures }) => Grounds::SameMoves { numeration, measures },
            (_, Evidence::Summary(plan)) => Grounds::Summary(plan),
            (_, Evidence::SlidingWindow) => Grounds::SlidingWindow,
            (Claim::SameAs { other, heaps, .. }, Evidence::Both(both)) => {
                let ([own, other], heaps) = compared_forms(&definition, other, *heaps, budget)?;
                let [first, second] = *both;
                Grounds::Both([know(first, &own, heaps)?, know(second, &other, heaps)?])
            }
            (_, Evidence::Powers { measures }) => Grounds::Powers { measures },
            (Claim::Holds { statement, other, heaps }, Evidence::Several { numeration, values }) => {
                let thesis = ThesisArgument::new(&definition, statement, other.as_ref(), *heaps, budget)?;
                Grounds::Several { numeration, known: thesis.known(values, find_mask, budget)? }
            }
            (&Claim::Quotient { covers, .. }, Evidence::Quotient { monoid, elements }) => {
                let game = Arc::new(MisereHeap::of(&definition.compile(budget)?.form, budget)?);
                Grounds::Quotient(Quotient::new(&game, monoid, (&elements, covers), budget)?)
            }
            (Claim::Period { .. }, evidence) => {
                Grounds::Values(know(evidence, &heap_game(&definition, budget)?, 1)?)
            }
            (&Claim::Formula { heaps, .. }, evidence) => {
                let form = form_of(&definition, heaps, budget)?;
                Grounds::Values(
                    match one_heap(&form).filter(|_| heaps == Some(1) || evidence.is_for_one_heap()) {
                        Some(game) => know(evidence, &game, 1)?,
                        None => know(evidence, &form, heaps.ok_or(Objection::NotAnyNumberOfHeaps)?)?,
                    },
                )
            }
            (&Claim::Automaton { heaps, .. }, evidence) => {
                let form = form_of(&definition, Some(heaps), budget)?;
                Grounds::Values(know(evidence, &Question::form_on(&form, heaps), heaps)?)
            }
            (Claim::Outcomes { .. }, evidence) => Grounds::Values(know(
                evidence,
                &Question::form_on(&form_of(&definition, Some(1), budget)?, 1),
                1,
            )?),
            _ => return Err(Objection::WrongKindOfEvidence),
        };
        Self::new(&definition, claim, grounds, ample_transitions(budget), budget)
    }

    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    pub fn premises(&self) -> &Premises {
        &self.premises
    }

    pub fn grounds(&self) -> &Grounds {
        &self.grounds
    }

    pub fn text(&self) -> Text {
        text!("claim-proved", claim = self.claim.in_words(&self.premises))
    }

    /// The certificate, from which [`verify`](Self::verify) makes this value again.
    pub fn document(&self) -> Document {
        let evidence = match self.grounds().clone() {
            Grounds::Values(known) => known.evidence(),
            Grounds::Summary(plan) => Evidence::Summary(plan),
            Grounds::SlidingWindow => Evidence::SlidingWindow,
            Grounds::Both(both) => Evidence::Both(Box::new(both.map(|known| known.evidence()))),
            Grounds::Powers { measures } => Evidence::Powers { measures },
            Grounds::Several { numeration, known } => {
                Evidence::Several { numeration, values: known.iter().map(Known::evidence).collect() }
            }
            Grounds::SameMoves { numeration, measures } => Evidence::SameMoves { numeration, measures },
            Grounds::Strategy(strategy) => Evidence::Strategy(strategy),
            Grounds::Quotient(quotient) => Evidence::Quotient {
                monoid: quotient.monoid().written().clone(),
                elements: quotient.elements().into(),
            },
        };
        Document::new(self.game.clone(), self.claim.clone(), evidence)
    }
}

impl fmt::Display for Proved {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(formatter)
    }
}

/// Each method compiles the rule for itself, and first makes sure that what is known is about that rule.
struct Argument<'a> {
    definition: &'a Definition,
    transitions: u64,
    budget: &'a Budget,
}

impl Argument<'_> {
    fn algebra(&self, numeration: NumberSystem) -> Algebra {
        Algebra::new(numeration, self.transitions, self.budget)
    }

    fn period(&self, claimed: Period, known: &Known) -> Checked<()> {
        known.must_be_about(&*heap_game(self.definition, self.budget)?, 1)?;
        let holds = match known {
            Known::Periodic(periodic) => periodic.period() == claimed,
            Known::Automatic(theorem) => {
                theorem.has_period(&mut self.algebra(theorem.numeration()), claimed)?
            }
        };
        require(holds, Objection::OtherPeriod)
    }

    fn quotient(&self, claimed: (usize, usize, Coverage), quotient: &Quotient) -> Checked<()> {
        let game = one_misere_heap(&self.definition.compile(self.budget)?.form);
        require(
            game.ok_or(Objection::NotAMisereSum)?.has_moves_of(quotient.game().form()),
            Objection::OtherGame,
        )?;
        let monoid = quotient.monoid();
        let described = (monoid.order(), monoid.written().losing.len(), quotient.coverage());
        require(described == claimed, Objection::OtherQuotient)
    }

    fn formula(&self, text: &str, of: Provable, heaps: Option<usize>, known: &Known) -> Checked<()> {
        let form = form_of(self.definition, heaps, self.budget)?;
        let formula = Formula::new(text, self.definition, &form, heaps, self.budget)?.expression;
        require(of == Provable::Losing || has_values(&form), Objection::NoGrundyValues)?;
        let Some(heaps) = heaps.filter(|&heaps| heaps == known.heaps()) else {
            let each =
                Question::about_each_heap(&form, &formula, of).ok_or(Objection::NotAnyNumberOfHeaps)?;
            return unless_left_out(self.answer(&each, &Expr::TRUE, known), !form.assumptions.is_empty());
        };
        let question = Question::new(&form, heaps, &formula, of);
        // What holds everywhere needs no reading of the assumptions, which may be past the checker.
        match self.answer(&question, &Expr::TRUE, known) {
            Err(objection) if objection.is_refutation() && !form.assumptions.is_empty() => {
                self.answer(&question, &assumed(&form), known)
            }
            answer => answer,
        }
    }

    fn powers(&self, text: &str, of: Provable, heaps: Option<usize>, measures: &[Measure]) -> Checked<()> {
        let form = form_of(self.definition, heaps, self.budget)?;
        let formula = Formula::new(text, self.definition, &form, heaps, self.budget)?.expression;
        require(has_values(&form), Objection::NoGrundyValues)?;
        let question = Question::about_each_heap(&form, &formula, of)
            .or_else(|| Some(Question::new(&form, heaps?, &formula, of)))
            .ok_or(Objection::NotAnyNumberOfHeaps)?;
        check_as_powers(&mut self.algebra(NumberSystem::BINARY), &question, measures)
    }

    /// What holds on any number of heaps holds on each.
    fn by_summaries(
        &self,
        text: &str,
        of: Provable,
        heaps: Option<usize>,
        plan: &SummaryPlan,
    ) -> Checked<()> {
        let form = form_of(self.definition, heaps, self.budget)?;
        require(of == Provable::Losing || has_values(&form), Objection::NoGrundyValues)?;
        let compile =
            |text: &str| Ok(Formula::new(text, self.definition, &form, heaps, self.budget)?.expression);
        plan.check(&form, &compile(text)?, of, &compile, &mut self.algebra(NumberSystem::BINARY))
    }

    /// Checks that the formula is right on the openings that pass the test `among`.
    fn answer(&self, question: &Question, among: &Expr, known: &Known) -> Checked<()> {
        let &Question { ref form, heaps, ref formula, of } = question;
        known.must_be_about(form, heaps)?;
        match known {
            Known::Periodic(periodic) => periodic.follows_formula(formula, of, among, self.budget),
            Known::Automatic(theorem) => self.agrees(theorem, formula, of, among),
        }
    }

    fn agrees(&self, theorem: &Theorem, formula: &Expr, of: Provable, among: &Expr) -> Checked<()> {
        let algebra = &mut self.algebra(theorem.numeration());
        let claimed = theorem.model().formula_set(algebra, formula, of)?;
        theorem.agrees_with(algebra, &claimed, of, among)
    }

    fn recurrence(&self, Recurrence { heap, test, value, smaller }: &Recurrence) -> Checked<()> {
        let form = form_of(self.definition, Some(1), self.budget)?;
        let read =
            |text| Formula::new(text, self.definition, &form, Some(1), self.budget).map(|own| own.expression);
        require(read(heap)? == Expr::heap_at(0), Objection::OtherRecurrence)?;
        let window =
            SlidingWindow::new(&heap_game(self.definition, self.budget)?, self.transitions, self.budget)?;
        window.follows(&mut self.algebra(NumberSystem::BINARY), &[read(test)?, read(value)?, read(smaller)?])
    }

    /// A theorem shows that play ends, so what is no loss is a win.
    fn outcomes(&self, start: &str, repeated: &str, known: &Known) -> Checked<()> {
        let form = form_of(self.definition, Some(1), self.budget)?;
        known.must_be_about(&Question::form_on(&form, 1), 1)?;
        let Known::Automatic(theorem) = known else { return Err(Objection::WrongKindOfEvidence) };
        let letters = if form.mover_slot().is_some() { "-NPLR" } else { "-NP" };
        let are_known = start.chars().chain(repeated.chars()).all(|letter| letters.contains(letter));
        require(are_known && !repeated.is_empty(), Objection::UnknownLetter)?;
        let among = has_letter(start, repeated, "NPLR");
        let loses_at = |theorem: &Theorem, losing: &str| {
            self.agrees(theorem, &has_letter(start, repeated, losing), Provable::Losing, &among)
        };
        let Some(slot) = form.mover_slot() else { return loses_at(theorem, "P") };
        loses_at(&theorem.starting_with(slot, 0), "PR")?;
        loses_at(&theorem.starting_with(slot, 1), "PL")
    }

    fn automaton(&self, numeration: NumberSystem, states: usize, heaps: usize, known: &Known) -> Checked<()> {
        let form = form_of(self.definition, Some(heaps), self.budget)?;
        known.must_be_about(&Question::form_on(&form, heaps), heaps)?;
        let Known::Automatic(theorem) = known else { return Err(Objection::WrongKindOfEvidence) };
        // This shows that it covers every opening.
        theorem.openings(&mut self.algebra(theorem.numeration()), Provable::Losing)?;
        let described = (theorem.quantity(), theorem.numeration(), theorem.set().states());
        require(described == (Provable::Losing, numeration, states), Objection::OtherAutomaton)
    }

    fn same_as(
        &self,
        written: &WrittenRule,
        of: Provable,
        heaps: Option<usize>,
        grounds: &Grounds,
    ) -> Checked<()> {
        let ([own, other], own_heaps) = compared_forms(self.definition, written, heaps, self.budget)?;
        require(of == Provable::Losing || has_values(&own) && has_values(&other), Objection::NoGrundyValues)?;
        match grounds {
            Grounds::SameMoves { numeration, measures } => {
                same_moves(&mut self.algebra(*numeration), [&own, &other], own_heaps, measures)
            }
            Grounds::Both([first, second]) => {
                first.must_be_about(&own, own_heaps)?;
                second.must_be_about(&other, own_heaps)?;
                let among = assumed(&*form_of(self.definition, heaps, self.budget)?);
                let other_assumes =
                    !form_of(&written.definition()?, heaps, self.budget)?.assumptions.is_empty();
                // The claim names only the first game's assumptions, so it cannot rest on the other's.
                if heaps == Some(own_heaps) {
                    unless_left_out(self.same_values_among(first, second, of, &among), other_assumes)
                } else {
                    self.same_sums(first, second, of, other_assumes || among != Expr::TRUE)
                }
            }
            _ => Err(Objection::WrongKindOfEvidence),
        }
    }

    /// One heap speaks for several only through its Grundy value, which says more than their outcome does.
    fn same_sums(&self, first: &Known, second: &Known, of: Provable, may_leave_out: bool) -> Checked<()> {
        match unless_left_out(self.same_values(first, second, Provable::Grundy, &Expr::TRUE), may_leave_out) {
            Err(objection) if objection.is_refutation() && of == Provable::Losing => {
                Err(Objection::ValuesDiffer)
            }
            compared => compared,
        }
    }

    /// What holds everywhere needs no reading of the test.
    fn same_values_among(&self, first: &Known, second: &Known, of: Provable, among: &Expr) -> Checked<()> {
        match self.same_values(first, second, of, &Expr::TRUE) {
            Err(objection) if objection.is_refutation() && *among != Expr::TRUE => {
                self.same_values(first, second, of, among)
            }
            compared => compared,
        }
    }

    /// On the openings that pass the test `among`.
    fn same_values(&self, first: &Known, second: &Known, of: Provable, among: &Expr) -> Checked<()> {
        match (first, second) {
            (Known::Periodic(first), Known::Periodic(second))
                if of == Provable::Grundy && *among == Expr::TRUE =>
            {
                first.equals(second)
            }
            (Known::Periodic(first), Known::Periodic(second)) => {
                let value = second.formula(&Expr::heap_at(0));
                let formula =
                    if of == Provable::Losing { value.with(Binary::Equal, Expr::Const(0)) } else { value };
                first.follows_formula(&formula, of, among, self.budget)
            }
            (Known::Automatic(first), Known::Automatic(second))
                if first.numeration() == second.numeration() =>
            {
                let algebra = &mut self.algebra(first.numeration());
                let theirs = second.openings(algebra, of)?;
                first.agrees_with(algebra, &theirs, of, among)
            }
            _ => Err(Objection::Incomparable),
        }
    }
}

/// Where the players have names, a position has no value of its own that would add in a sum.
pub(crate) fn has_values(form: &Form) -> bool {
    form.is_normal() && form.ends_plainly() && form.aims.players.is_none()
}

pub(crate) fn assumed(form: &Form) -> Expr {
    Expr::all(form.assumptions.iter().map(|test| test.value.clone()).collect())
}

/// For a comparison on all openings. Where some are left out, a difference refutes nothing.
fn unless_left_out(compared: Checked<()>, may_leave_out: bool) -> Checked<()> {
    compared.map_err(|objection| {
        if may_leave_out && objection.is_refutation() { Objection::MayBeLeftOut } else { objection }
    })
}

/// The form, if its openings on this many heaps are as it says. `None` is any number.
pub(crate) fn form_of(definition: &Definition, heaps: Option<usize>, budget: &Budget) -> Checked<Arc<Form>> {
    form_as_opened(definition.compile(budget)?, heaps, budget)
}

pub(crate) fn form_as_opened(rule: Rule, heaps: Option<usize>, budget: &Budget) -> Checked<Arc<Form>> {
    require(rule.starts_as_written(), Objection::MemoryNotAsWritten)?;
    match heaps {
        Some(heaps) => {
            Opening::new(&rule, budget).check_heap_count(heaps).map_err(Objection::WrongHeapCount)?
        }
        None => require(rule.form.heap_count.is_none(), Objection::FixedHeapCount)?,
    }
    Ok(rule.form)
}

fn heap_game(definition: &Definition, budget: &Budget) -> Checked<Arc<Form>> {
    one_heap(&definition.compile(budget)?.form).ok_or(Objection::NotASumOfHeaps)
}

fn compared_forms(
    own: &Definition,
    other: &WrittenRule,
    heaps: Option<usize>,
    budget: &Budget,
) -> Checked<([Arc<Form>; 2], usize)> {
    let (own, other) = (form_of(own, heaps, budget)?, form_of(&other.definition()?, heaps, budget)?);
    common_ground([&own, &other], heaps).ok_or(Objection::NotAnyNumberOfHeaps)
}
