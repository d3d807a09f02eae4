//! A rule and a formula about it, read on every position and for every value of the parameters at once.

use std::sync::Arc;

use super::reading::{NOT_LINEAR, TermReader};
use super::terms::TermStore;
use crate::arithmetic::{LinearSum, Proposition, StepsLeft};
use crate::budget::Budget;
use crate::claim::{Provable, Question};
use crate::form::{plain_families, result_at};
use crate::objection::{Checked, Objection, Translated, require};
use crate::proved::{form_as_opened, has_values};
use crate::rules::general::{self, GeneralRule};
use crate::rules::{Definition, Expr, Form, Formula, MoveFamily};

const MOST_HEAPS: usize = 12;
/// The sets of values that one move may play at once.
const MOST_SETS: usize = 64;

/// The *slots* are the parameters, the heaps, the memories and then `value`. Each is the unknown of its index.
pub struct LinearGame {
    pub store: TermStore,
    pub slots: Vec<LinearSum>,
    /// What a strategy calls the slots.
    pub names: Vec<String>,
    pub parameters: usize,
    pub heaps: usize,
    /// The parameters are as the claim has them, and no heap is negative.
    pub is_position: Proposition,
    /// The memories have their starting values, and those assumptions hold that can be read.
    pub is_opening: Proposition,
    /// Where a `require`, a twist or the start of a memory fails.
    pub(super) fails_to_start: Proposition,
    /// For each family, a move with free unknowns for its bindings.
    pub moves: Vec<LinearMove>,
    form: Arc<Form>,
    families: Vec<MoveFamily>,
    max_takes: Vec<LinearSum>,
    formula: Expr,
    of: Provable,
    budget: Budget,
}

#[derive(Clone)]
pub struct LinearMove {
    /// The value of each binding.
    pub choices: Vec<LinearSum>,
    pub is_legal: Proposition,
    /// The slots after the move.
    pub after: Vec<LinearSum>,
    pub(super) fails: Proposition,
}

impl LinearGame {
    /// Of the XOR of a formula over the heaps of a sum, it is the game of one heap that is read.
    pub fn new(
        definition: &Definition,
        (text, of, heaps): (&str, Provable, Option<usize>),
        steps: usize,
        budget: &Budget,
    ) -> Checked<Self> {
        let GeneralRule { rule, terms } = definition.compile_for_all(budget)?;
        let form = form_as_opened(rule, heaps, budget)?;
        require(form.is_classic(), Objection::NotClassic)?;
        require(of == Provable::Losing || has_values(&form), Objection::NoGrundyValues)?;
        let formula = Formula::new(text, definition, &form, heaps, budget)?.expression;
        let Question { form, heaps, formula, of } = match Question::about_each_heap(&form, &formula, of) {
            Some(each) => each,
            None => Question { form, heaps: heaps.ok_or(Objection::NotAnyNumberOfHeaps)?, formula, of },
        };
        let is_covered = form.veto.is_none() && form.part_memory.is_empty() && !form.splits();
        require(is_covered && (1..=MOST_HEAPS).contains(&heaps), Objection::PastLinearArithmetic)?;

        let (names, least): (Vec<String>, Vec<i64>) =
            general::ranging(&definition.settings).map(|(name, least)| (name.clone(), least)).unzip();
        let (names, mut store) =
            (slot_names(names, &form, heaps), TermStore::new(StepsLeft::within(steps, budget)));
        let mut game = Self {
            slots: names.iter().map(|_| store.free()).collect(),
            store,
            names,
            parameters: least.len(),
            heaps,
            is_position: Proposition::TRUE,
            is_opening: Proposition::TRUE,
            fails_to_start: Proposition::FALSE,
            moves: Vec::new(),
            families: plain_families(&form, heaps, MOST_SETS).map_err(|_| NOT_LINEAR)?,
            max_takes: Vec::new(),
            form,
            formula,
            of,
            budget: budget.clone(),
        };
        game.read_openings(&least, &terms)?;
        for family in 0..game.families.len() {
            let choices = (0..game.families[family].bindings.len()).map(|_| game.store.free()).collect();
            let any_move = game.play(family, choices)?;
            game.moves.push(any_move);
        }
        Ok(game)
    }

    fn reader<'a>(&'a mut self, slots: &'a [LinearSum]) -> TermReader<'a> {
        let (parameters, rest) = slots[..slots.len() - 1].split_at(self.parameters);
        TermReader::new(&mut self.store, [parameters, &rest[..self.heaps], &rest[self.heaps..]])
    }

    fn read_openings(&mut self, least: &[i64], terms: &general::ParameterTerms) -> Checked<()> {
        let (slots, form, first_memory) =
            (self.slots.clone(), self.form.clone(), self.parameters + self.heaps);
        let floors = least.iter().copied().chain(vec![0; self.heaps]).map(LinearSum::number);
        let mut reader = self.reader(&slots);
        reader.assumed.extend(floors.zip(&slots).map(|(floor, slot)| Proposition::at_most(&floor, slot)));
        for test in &terms.required {
            reader.truth(test).map(|holds| reader.assumed.push(holds))?;
        }
        let is_position = Proposition::all(reader.assumed.clone());
        let max_takes = terms.max_takes.iter().map(|most| reader.value(most)).collect::<Checked<Vec<_>>>()?;
        max_takes.iter().for_each(|most| reader.fails_where(!Proposition::positive(most)));
        for (memory, slot) in form.memory.iter().zip(&slots[first_memory..]) {
            reader.value(&memory.start).map(|start| reader.assumed.push(Proposition::equal(slot, &start)))?;
        }
        let fails_to_start = Proposition::any(reader.failures.clone());
        let assumed: Vec<_> =
            form.assumptions.iter().filter_map(|test| reader.truth(&test.value).ok()).collect();
        self.is_opening = Proposition::all(reader.assumed.into_iter().chain(assumed));
        (self.is_position, self.fails_to_start, self.max_takes) = (is_position, fails_to_start, max_takes);
        Ok(())
    }

    /// The move of one family with these values of its bindings.
    pub fn play(&mut self, family: usize, choices: Vec<LinearSum>) -> Checked<LinearMove> {
        let family = self.families.get(family).filter(|family| family.bindings.len() == choices.len());
        let family = family.ok_or(Objection::NotAStrategy)?.clone();
        let (slots, parameters, heaps) = (self.slots.clone(), self.parameters, self.heaps);
        let max_takes =
            [self.max_takes.clone(), Vec::from_iter(family.max_take.map(LinearSum::number))].concat();
        let places = (0..heaps).map(Expr::heap_at).chain((0..self.form.memory.len()).map(Expr::Memory));
        let mut reader = self.reader(&slots);
        for (binding, choice) in family.bindings.iter().zip(&choices) {
            reader.membership(choice, &binding.list).map(|is_member| reader.assumed.push(is_member))?;
            reader.vars.insert(binding.var, choice.clone());
        }
        for test in &family.conditions {
            reader.truth(test).map(|holds| reader.assumed.push(holds))?;
        }
        for effect in &family.effects {
            let taken = reader.value(&effect.place).and_then(|_| reader.value(&effect.taken()))?;
            if family.must_shrink && effect.is_on_heap() {
                reader.fails_where(!Proposition::positive(&taken));
            }
        }
        let (mut after, mut needs) = (slots.clone(), reader.assumed.clone());
        for (slot, place) in (parameters..).zip(places) {
            let Some(result) = result_at(&place, &family.effects).map_err(|_| NOT_LINEAR)? else { continue };
            after[slot] = reader.value(&result)?;
            if slot < parameters + heaps {
                let taken = slots[slot].clone() - &after[slot];
                needs.push(Proposition::natural(after[slot].clone()));
                needs.extend(max_takes.iter().map(|most| Proposition::at_most(&taken, most)));
            }
        }
        let fails = Proposition::any(reader.failures);
        Ok(LinearMove { choices, is_legal: Proposition::all(needs), after, fails })
    }

    /// What `read` makes of the formula at these slots, and where that fails.
    fn formula_at<T>(
        &mut self,
        slots: &[LinearSum],
        read: impl FnOnce(&mut TermReader, &Expr) -> Checked<T>,
    ) -> Checked<(T, Proposition)> {
        let formula = self.formula.clone();
        let mut reader = self.reader(slots);
        let read = read(&mut reader, &formula).map_err(|objection| objection.within(Translated::Formula))?;
        Ok((read, Proposition::any(reader.failures)))
    }

    fn claimed_loss(&mut self, slots: &[LinearSum]) -> Checked<Proposition> {
        Ok(self.formula_at(slots, |reader, formula| reader.truth(formula))?.0)
    }

    fn claimed_value(&mut self, slots: &[LinearSum]) -> Checked<LinearSum> {
        Ok(self.formula_at(slots, |reader, formula| reader.value(formula))?.0)
    }

    /// Where the formula has no value, or gives a negative Grundy value.
    pub(super) fn formula_fails(&mut self) -> Checked<Proposition> {
        let (value, fails) = self.formula_at(&self.slots.clone(), |reader, formula| reader.value(formula))?;
        Ok(if self.of == Provable::Grundy { fails.or(!Proposition::natural(value)) } else { fails })
    }

    /// The move leads from a claimed loss to another, or keeps the claimed value.
    pub(super) fn is_against_claim(&mut self, LinearMove { after, .. }: &LinearMove) -> Checked<Proposition> {
        let before = &self.slots.clone();
        Ok(match self.of {
            Provable::Losing => self.claimed_loss(before)?.and(self.claimed_loss(after)?),
            Provable::Grundy => Proposition::equal(&self.claimed_value(before)?, &self.claimed_value(after)?),
        })
    }

    /// Where a strategy must name a move. It may hold for some values of the free unknowns in `moves`.
    pub fn is_move_due(&mut self) -> Checked<Proposition> {
        let (before, wanted) = (&self.slots.clone(), self.wanted_value());
        Ok(match self.of {
            Provable::Losing if self.form.misere => {
                let has_move = Proposition::any(self.moves.iter().map(|any| any.is_legal.clone()));
                self.claimed_loss(before)?.or(has_move)
            }
            Provable::Losing => !self.claimed_loss(before)?,
            Provable::Grundy => {
                Proposition::less(&wanted, &self.claimed_value(before)?).and(Proposition::natural(wanted))
            }
        })
    }

    /// The move is legal, and does what is due.
    pub fn serves(&mut self, LinearMove { is_legal, after, .. }: &LinearMove) -> Checked<Proposition> {
        let does = match self.of {
            Provable::Losing if self.form.misere => {
                self.claimed_loss(&self.slots.clone())?.or(self.claimed_loss(after)?)
            }
            Provable::Losing => self.claimed_loss(after)?,
            Provable::Grundy => Proposition::equal(&self.claimed_value(after)?, &self.wanted_value()),
        };
        Ok(is_legal.clone().and(does))
    }

    /// The slot `value`: the Grundy value that a move is to leave.
    pub fn wanted_value(&self) -> LinearSum {
        self.slots[self.slots.len() - 1].clone()
    }

    /// A text of a strategy, as an expression whose heaps are the slots.
    pub(super) fn parsed(&self, text: &str) -> Checked<Expr> {
        let rule = format!("heaps {}; move {} -= 1", self.names.join(", "), self.names[0]);
        let form = Form { heap_count: Some(self.names.len()), ..Form::blank(&self.form.source) };
        let formula = Definition::parse("strategy", &rule)
            .and_then(|names| Formula::new(text, &names, &form, None, &self.budget));
        self.budget.check()?;
        Ok(formula.map_err(|_| Objection::NotAStrategy)?.expression)
    }

    /// It need not fail anywhere: wherever it would, it is some other function of the slots, which does as well.
    pub(super) fn strategy_reader<'a>(&'a mut self, slots: &'a [LinearSum]) -> TermReader<'a> {
        TermReader::new(&mut self.store, [&[], slots, &[]])
    }
}

/// The rule's own names, with `_` added until they differ from each other and from `h`.
fn slot_names(parameters: Vec<String>, form: &Form, heaps: usize) -> Vec<String> {
    let memory = form.memory.iter().map(|memory| memory.name.clone());
    let mut names = Vec::new();
    for mut name in parameters.into_iter().chain(form.names_of(heaps)).chain(memory).chain(["value".into()]) {
        while name == "h" || names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    names
}
