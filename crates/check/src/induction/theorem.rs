//! Values that follow from those of the results, at every position of a game that ends, are the true values.

use std::sync::Arc;

use super::ample_transitions;
use super::ending::Measure;
use super::logic::{AFTER, SPARE, VALUE};
use super::model::Model;
use crate::automata::{Affine, Algebra, Dfa, NumberSystem, Track};
use crate::budget::Budget;
use crate::claim::Provable;
use crate::objection::{Checked, Mistakes, Objection, Translated, require};
use crate::period::Period;
use crate::rules::{Expr, Form};

/// Proved values of all the positions of a model: its losses, or each position with its Grundy value on [`VALUE`].
#[derive(Clone, Debug)]
pub struct Theorem {
    model: Arc<Model>,
    measures: Vec<Measure>,
    of: Provable,
    set: Dfa,
}

impl Theorem {
    /// Checks that `set` gives the quantity. The step of the induction may build about so many `transitions`.
    pub fn new(
        model: &Model,
        of: Provable,
        set: &Dfa,
        measures: &[Measure],
        transitions: u64,
        budget: &Budget,
    ) -> Checked<Self> {
        let algebra = &mut Algebra::new(model.numeration(), transitions, budget);
        // Only its table is taken, since whoever built it may have used other tracks or digits.
        let set = algebra.adopt(model.tracks(of), &set.rows(), &set.accepting())?;
        let set = set.ok_or(Objection::NotAnAutomaton)?;
        let failing = model.where_induction_fails(algebra, &set, of)?;
        if !failing.is_empty() {
            return Err(Objection::InductionFails(mistakes(model, failing)));
        }
        algebra.allow(ample_transitions(budget));
        model.show_that_play_ends(algebra, measures)?;
        Ok(Self { model: Arc::new(model.clone()), measures: measures.into(), of, set })
    }

    pub fn model(&self) -> &Model {
        &self.model
    }

    pub fn numeration(&self) -> NumberSystem {
        self.model.numeration()
    }

    pub fn measures(&self) -> &[Measure] {
        &self.measures
    }

    pub fn quantity(&self) -> Provable {
        self.of
    }

    pub fn set(&self) -> &Dfa {
        &self.set
    }

    /// The losing openings, or each opening with its Grundy value.
    pub fn openings(&self, algebra: &mut Algebra, of: Provable) -> Checked<Dfa> {
        if of == self.of {
            return self.model.openings_in(algebra, &self.set);
        }
        require(of == Provable::Losing, Objection::OnlyOutcomes)?;
        let is_zero = algebra.equal(&Affine::track(VALUE), &Affine::default())?;
        let losses = algebra.and(&self.set, &is_zero)?;
        let losses = algebra.exists(&losses, |track| track == VALUE)?;
        self.model.openings_in(algebra, &losses)
    }

    /// The same theorem, with this value of one memory in its openings.
    pub(crate) fn starting_with(&self, slot: usize, value: i64) -> Self {
        Self { model: Arc::new(self.model.starting_with(slot, value)), ..self.clone() }
    }

    /// Checks that `claimed` says the same of every opening that passes the test `among`.
    pub(crate) fn agrees_with(
        &self,
        algebra: &mut Algebra,
        claimed: &Dfa,
        of: Provable,
        among: &Expr,
    ) -> Checked<()> {
        let truth = self.openings(algebra, of)?;
        let differing = algebra.combine(&truth, claimed, |truth, claimed| truth != claimed)?;
        let mut differing = algebra.exists(&differing, |track| track == VALUE)?;
        if *among != Expr::TRUE && !differing.is_empty() {
            let passing = self.model.formula_set(algebra, among, Provable::Losing);
            let passing = passing.map_err(|objection| objection.within(Translated::Assumption))?;
            differing = algebra.and(&differing, &passing)?;
        }
        if differing.is_empty() { Ok(()) } else { Err(Objection::FalseOn(mistakes(&self.model, differing))) }
    }

    /// For one heap.
    pub fn has_period(&self, algebra: &mut Algebra, claimed: Period) -> Checked<bool> {
        let (Ok(preperiod), Ok(period @ 1..)) = (claimed.preperiod.try_into(), i64::try_from(claimed.period))
        else {
            return Ok(false);
        };
        let values = self.openings(algebra, Provable::Grundy)?;
        let moved = |track: Track, by: i64| Affine::track(track).shifted(by);
        let tests = [
            algebra.at_most(&Affine::constant(preperiod), &Affine::track(0))?,
            algebra.equal(&moved(0, period)?, &Affine::track(AFTER))?,
            algebra.equal(&moved(VALUE, claimed.saltus.into())?, &Affine::track(SPARE))?,
        ];
        let predicted = algebra.all([&values].into_iter().chain(&tests))?;
        let later = algebra.renamed(&values, |track| if track == VALUE { SPARE } else { AFTER })?;
        Ok(algebra.without(&predicted, &later)?.is_empty())
    }
}

fn mistakes(model: &Model, positions: Dfa) -> Box<Mistakes> {
    Box::new(Mistakes { positions, numeration: model.numeration(), track_names: model.track_names() })
}

/// Checks that two games with no memory are one game, and that it ends.
pub fn same_moves(
    algebra: &mut Algebra,
    forms: [&Arc<Form>; 2],
    heaps: usize,
    measures: &[Measure],
) -> Checked<()> {
    require(forms.iter().all(|form| form.ends_plainly()), Objection::OtherEnding)?;
    require((forms[0].misere, forms[0].veto) == (forms[1].misere, forms[1].veto), Objection::OtherEnding)?;
    let (first, second) =
        (Model::new(algebra, forms[0], heaps, &[])?, Model::new(algebra, forms[1], heaps, &[])?);
    let splits_within =
        |one: &Model, other: &Model| one.splits().iter().all(|own| other.splits().contains(own));
    let have_same_splits = splits_within(&first, &second) && splits_within(&second, &first);
    require(first.moves() == second.moves() && have_same_splits, Objection::OtherMoves)?;
    first.show_that_play_ends(algebra, measures)
}
