//! What a statement about values says of the openings of one table.
//!
//! Each probe becomes a look-up in a table of its own, so the statement runs as any formula does. Where there is no
//! value the look-up fails, at an index that says why. A table that was too small is then made larger.

use std::sync::Arc;

use super::predictor::{OpeningFormula, Prediction};
use super::{ExactTable, TableAllowance, TableKey, TableSize, each_opening, is_overflow};
use crate::budget::{Budget, Meter};
use crate::discover::quantity::Quantity;
use crate::discover::sweep::SweptCase;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::exact::Fault;
use crate::rules::expr::List;
use crate::rules::operator::Binary;
use crate::rules::thesis::{OTHER_PREFIX, OUTCOME_WORDS, ProbedValue, Thesis, ValueProbe};
use crate::rules::{Definition, Expr, Form, Formula, Opening, Rule};
use crate::{Text, text};

/// The index at which a look-up fails is one of these, less the index of its probe.
const NOT_IN_TABLE: i64 = -(1 << 62);
const NEGATIVE_HEAP: i64 = -(1 << 61);
const LENGTH_OF_DRAW: i64 = -(1 << 60);
const MOST_PROBES: i64 = 1 << 10;

/// A table of a probe may have this many times the positions of the one that is compared, within these bounds.
const ROOM: f64 = 16.0;
const FEWEST_POSITIONS: f64 = 1e5;
const MOST_POSITIONS: f64 = 1.2e7;
const GROWTH: f64 = 16.0;
const FEWEST_SECONDS: f64 = 0.05;
const MOST_FACTS: usize = 8;

/// A statement, and the game that its `other_` words are about.
#[derive(Clone, Copy)]
pub struct WrittenThesis<'a> {
    pub text: &'a str,
    pub other: Option<&'a Definition>,
}

pub struct ThesisRun<'t> {
    table: &'t ExactTable<'t>,
    thesis: Thesis,
    /// One for each probe.
    answers: Vec<ProbeTable>,
    /// `None` until it is compiled for the present tables.
    formula: Option<OpeningFormula>,
    seconds: f64,
    budget: Budget,
    scratch: Vec<i64>,
}

struct ProbeTable {
    probe: ValueProbe,
    game: (Definition, Rule),
    max: i64,
    values: Arc<[i64]>,
    /// Where some openings have no value: for each, its number in `values`, or else the index at which to fail.
    places: Option<Arc<[i64]>>,
    can_grow: bool,
}

impl WrittenThesis<'_> {
    /// The other game, whose open parameters have the values that they have in `own`.
    pub fn other_game(self, own: &Definition, budget: &Budget) -> Result<Option<(Definition, Rule)>> {
        let Some(open) = self.other else { return Ok(None) };
        let mut other = open.clone();
        for name in open.missing_params() {
            own.settings.get(name).map_or(Ok(()), |value| other.set(name, value.clone()))?;
        }
        let rule = other.compile(budget)?;
        Ok(Some((other, rule)))
    }
}

impl<'t> ThesisRun<'t> {
    /// `seconds` is the time for each further table, and for the numbers that outgrow 64 bits.
    pub fn new(
        table: &'t ExactTable<'t>,
        written: WrittenThesis,
        seconds: f64,
        budget: &Budget,
    ) -> Result<Self> {
        let own = &table.case.games[0];
        let thesis = Thesis::new(written.text, &own.0, &own.1.form, Some(table.heaps), budget)?;
        let other = written.other_game(&own.0, budget)?;
        let blank = |&probe: &ValueProbe| {
            let game = if probe.is_of_other_game { other.as_ref() } else { Some(own) };
            let game = game.ok_or_else(|| Error::bad_input(text!("check-no-other-game")))?.clone();
            Quantity::of_probe(probe.of).must_exist_in(&game.1.form)?;
            Opening::new(&game.1, budget).check_heap_count(probe.heaps)?;
            Ok(ProbeTable { probe, game, max: -1, values: Arc::new([]), places: None, can_grow: true })
        };
        let answers = thesis.probes.iter().map(blank).collect::<Result<_>>()?;
        Ok(Self {
            table,
            thesis,
            answers,
            formula: None,
            seconds,
            budget: budget.clone(),
            scratch: Vec::new(),
        })
    }

    /// The table's own value where the statement holds, and another where it does not.
    pub fn predict(&mut self, heaps: &[i64]) -> Result<Prediction> {
        let truth = self.table.value(heaps, &mut self.scratch).unwrap_or(0);
        Ok(self
            .holds(heaps)?
            .map_or(Prediction::TooLarge, |holds| Prediction::Value(if holds { truth } else { !truth })))
    }

    /// `None` if that is too large to compute. Nothing is claimed where it asks for the length of a draw.
    fn holds(&mut self, heaps: &[i64]) -> Result<Option<bool>> {
        loop {
            let formula = self.compiled();
            let error = match formula.value(heaps) {
                Ok(Prediction::TooLarge) => return Ok(None),
                Ok(value) => return Ok(Some(!matches!(value, Prediction::Value(0)))),
                Err(error) => error,
            };
            let index = match formula.fault_at(heaps) {
                Some(Fault::NoSuchIndex(index, _)) => i64::try_from(*index).unwrap_or(0),
                _ => return Err(error),
            };
            let probe =
                |first: i64| first.checked_sub(index).filter(|probe| (0..MOST_PROBES).contains(probe));
            match [NOT_IN_TABLE, NEGATIVE_HEAP, LENGTH_OF_DRAW].map(probe) {
                [Some(probe), ..] if (probe as usize) < self.answers.len() => {
                    if !self.grow(probe as usize)? {
                        return Ok(None);
                    }
                }
                [_, Some(_), _] => return Err(self.negative_heap(heaps)),
                [.., Some(_)] => return Ok(Some(true)),
                _ => return Err(error),
            }
        }
    }

    fn negative_heap(&self, heaps: &[i64]) -> Error {
        let Formula { form, span, .. } = &self.thesis.formula;
        let message = text!("check-negative-heap", heaps = crate::wording::joined(heaps, ", "));
        form.source.error_of_kind(
            ErrorKind::RuleFailed,
            *span,
            message,
            Some(text!("check-help-negative-heap")),
        )
    }

    fn compiled(&mut self) -> &mut OpeningFormula {
        if self.formula.is_none() {
            self.formula = Some(self.compile(&self.thesis.formula.expression));
        }
        self.formula.as_mut().expect("it has just been compiled")
    }

    fn compile(&self, expression: &Expr) -> OpeningFormula {
        let look_up = |index: usize, heaps: &[Expr]| Some(self.answers[index].look_up(index as i64, heaps));
        let (expression, own) = (Thesis::answered(expression, &look_up), &self.thesis.formula);
        let formula = Formula { expression, form: own.form.clone(), ..*own };
        OpeningFormula::of(self.table, formula, self.seconds, &self.budget)
    }

    /// False if no larger table can be had.
    fn grow(&mut self, index: usize) -> Result<bool> {
        let (own, answers) = (self.table, &mut self.answers[index]);
        let scaled = (answers.max.max(1) as f64 + 1.0) * GROWTH.powf(1.0 / answers.probe.heaps as f64);
        let largest_heap = match scaled.ceil() as i64 {
            scaled if answers.max < own.max => scaled.min(own.max),
            _ => 2 * answers.max + 8,
        };
        let positions = (ROOM * own.valued_up_to(own.max)).clamp(FEWEST_POSITIONS, MOST_POSITIONS);
        let ValueProbe { is_of_other_game, of, heaps } = answers.probe;
        let is_affordable = (is_of_other_game, Quantity::of_probe(of), heaps) == (false, own.of, own.heaps)
            && largest_heap <= own.max;
        let size = if is_affordable {
            TableSize::UpTo(largest_heap)
        } else {
            TableSize::Within(TableAllowance {
                positions,
                seconds: self.seconds.max(FEWEST_SECONDS),
                largest_heap,
            })
        };
        let earlier = answers.max;
        if answers.can_grow {
            answers.fill(index as i64, size, &self.budget)?;
            (answers.can_grow, self.formula) = (answers.max == largest_heap, None);
        }
        Ok(answers.max > earlier)
    }

    /// How the statement fails: the values that it asks for there, outside its generators.
    pub fn discrepancy(&mut self, heaps: &[i64]) -> Option<Text> {
        self.holds(heaps).ok()?;
        let mut facts = Vec::new();
        self.thesis.formula.expression.any(&mut |node| {
            let fact = self.fact(node, heaps).filter(|fact| !facts.contains(fact));
            facts.extend(fact);
            facts.len() == MOST_FACTS
        });
        (!facts.is_empty()).then(|| text!("wrong-thesis-with", facts = facts.join(", ")))
    }

    /// As `grundy(3, 4) = 2` or `other_loss(5)`.
    fn fact(&self, node: &Expr, heaps: &[i64]) -> Option<String> {
        let (index, sizes) = Thesis::probe_at(node)?;
        let value_of = |part: &Expr| match self.compile(part).value(heaps) {
            Ok(Prediction::Value(value)) => Some(value),
            _ => None,
        };
        let is_bound_here = |var: usize| {
            node.any(&mut |inner| matches!(inner, Expr::Fold(fold) if fold.bindings.iter().any(|own| own.var == var)))
        };
        if node.any(&mut |inner| matches!(*inner, Expr::Var(var) if !is_bound_here(var))) {
            return None;
        }
        let sizes = sizes.iter().map(|size| Some(value_of(size)?.to_string())).collect::<Option<Vec<_>>>()?;
        let (probe, value, sizes) = (self.thesis.probes[index], value_of(node)?, sizes.join(", "));
        let prefix = if probe.is_of_other_game { OTHER_PREFIX } else { "" };
        Some(match ProbedValue::NUMBERS.iter().find(|(_, of)| *of == probe.of) {
            Some((word, _)) => format!("{prefix}{word}({sizes}) = {value}"),
            None => format!("{prefix}{}({sizes})", OUTCOME_WORDS[value as usize]),
        })
    }
}

impl ProbeTable {
    fn look_up(&self, index: i64, heaps: &[Expr]) -> Expr {
        let extreme = |operator| Expr::join(operator, heaps.into()).expect("a probe has a heap");
        let offset = heaps.iter().fold(Expr::Const(0), |offset, heap| {
            offset.with(Binary::Multiply, Expr::Const(self.max + 1)).with(Binary::Add, heap.clone())
        });
        let place = match &self.places {
            Some(places) => List::Constants(places.clone()).element(offset.plus(1)),
            None => offset.plus(1),
        };
        let is_within = extreme(Binary::Max).with(Binary::AtMost, Expr::Const(self.max));
        let place = Expr::choice(is_within, place, Expr::Const(NOT_IN_TABLE - index));
        let is_negative = extreme(Binary::Min).with(Binary::Less, Expr::Const(0));
        List::Constants(self.values.clone()).element(Expr::choice(
            is_negative,
            Expr::Const(NEGATIVE_HEAP),
            place,
        ))
    }

    /// An opening that the claim leaves out still has a value, unless the rule fails there.
    fn fill(&mut self, index: i64, size: TableSize, budget: &Budget) -> Result<()> {
        let (definition, rule) = self.game.clone();
        let mut unassuming = rule.clone();
        unassuming.form = Arc::new(Form { assumptions: Vec::new(), ..Form::clone(&rule.form) });
        let filled = match self.fill_from((definition.clone(), unassuming), index, size, budget) {
            Err(error) if error.kind() == ErrorKind::RuleFailed && !rule.form.assumptions.is_empty() => {
                self.fill_from((definition, rule), index, size, budget)
            }
            filled => filled,
        };
        match filled {
            Err(error) if self.max >= 0 && (error.is_too_large() || is_overflow(&error)) => Ok(()),
            filled => filled,
        }
    }

    fn fill_from(
        &mut self,
        game: (Definition, Rule),
        index: i64,
        size: TableSize,
        budget: &Budget,
    ) -> Result<()> {
        let assumes = !game.1.form.assumptions.is_empty();
        let (case, of) =
            (SweptCase { values: Vec::new(), games: vec![game] }, Quantity::of_probe(self.probe.of));
        let table = size.table(TableKey { case: &case, heaps: self.probe.heaps }, of, budget)?;
        if table.max <= self.max {
            return Ok(());
        }
        let lacks_only_draws = !assumes && table.undecided_up_to(table.max) == 0;
        let lack = if lacks_only_draws { LENGTH_OF_DRAW } else { NOT_IN_TABLE - index };
        let (mut values, mut places, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
        let mut account = budget.account();
        each_opening(table.heaps, table.max, &mut Meter::new(budget), |heaps| {
            let value = table.value(heaps, &mut scratch);
            value.map_or(Ok(()), |value| account.push(&mut values, value))?;
            account.push(&mut places, if value.is_some() { values.len() as i64 } else { lack })
        })?;
        self.places = (values.len() < places.len()).then(|| places.into());
        (self.max, self.values) = (table.max, values.into());
        Ok(())
    }
}
