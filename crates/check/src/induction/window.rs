//! Recurrences for one heap whose options are a window that slides up with it, as when at most half may be taken.
//!
//! Call a heap together with its options its *window*. Three things are checked for every heap n:
//!
//! 1. Each option of n is in the window of n - 1. So heap 0 has none, every option is smaller, and play ends.
//! 2. At most one heap of the window of n - 1 is no option of n. That one is *dropped*.
//! 3. The window of n has no gap.
//!
//! Then a window of k heaps has each of the values 0 to k - 1 once. That is so for heap 0. If it is so for n - 1,
//! and n drops a heap, the options of n lack just that heap's value among those, so n has it. If n drops none, its
//! options have them all, and its value is their number. Either way it is so for n.
//!
//! This is the recurrence of Maximum Nim, in Lionel Levine's "Fractal sequences and restricted Nim".

use std::sync::Arc;

use super::logic::{AFTER, SPARE, VALUE};
use super::model::Model;
use crate::automata::{Affine, Algebra, Dfa, NumberSystem, Track};
use crate::budget::Budget;
use crate::claim::Provable;
use crate::objection::{Checked, Objection, require};
use crate::rules::{Expr, Form};

/// The proved Grundy values of one heap, in base 2. Each heap is in just one of the two relations.
#[derive(Clone, Debug)]
pub struct SlidingWindow {
    model: Model,
    firsts: Dfa,
    repeats: Dfa,
}

impl SlidingWindow {
    /// It may build about so many `transitions`.
    pub fn new(form: &Arc<Form>, transitions: u64, budget: &Budget) -> Checked<Self> {
        require(form.is_classic(), Objection::NotClassic)?;
        require(form.is_normal(), Objection::NoGrundyValues)?;
        let algebra = &mut Algebra::new(NumberSystem::BINARY, transitions, budget);
        let model = Model::new(algebra, form, 1, &[])?;
        require(model.splits().is_empty() && model.factored().is_empty(), Objection::NoSlidingWindow)?;
        let (heap, other) = (Affine::track(0), Affine::track(AFTER));
        let is_itself = algebra.equal(&heap, &other)?;
        let window = algebra.or(model.moves(), &is_itself)?;

        let earlier_window = one_higher(algebra, &window, 0)?;
        require(algebra.without(model.moves(), &earlier_window)?.is_empty(), Objection::NoSlidingWindow)?;
        let dropped = algebra.without(&earlier_window, model.moves())?;
        let above_a_member = one_higher(algebra, &window, AFTER)?;
        let lowest = algebra.without(&window, &above_a_member)?;
        for relation in [&dropped, &lowest] {
            let has_two = algebra.at_least(2, relation, |track| track == AFTER)?;
            require(has_two.is_empty(), Objection::NoSlidingWindow)?;
        }

        let is_width = algebra.equal(&heap, &other.plus(1, &Affine::track(VALUE))?)?;
        let widths = algebra.and(&lowest, &is_width)?;
        let widths = algebra.exists(&widths, |track| track == AFTER)?;
        let drops = algebra.exists(&dropped, |track| track == AFTER)?;
        let firsts = algebra.without(&widths, &drops)?;
        let repeats = algebra.renamed(&dropped, |track| if track == AFTER { VALUE } else { track })?;
        Ok(Self { model, firsts, repeats })
    }

    /// The heaps that are the first to have their value, with that value on [`VALUE`].
    pub fn firsts(&self) -> &Dfa {
        &self.firsts
    }

    /// The other heaps, each with the last smaller heap that has its value on [`VALUE`].
    pub fn repeats(&self) -> &Dfa {
        &self.repeats
    }

    /// Checks that a heap which passes `test` has `value`, and that any other has the value of the heap `smaller`.
    pub(crate) fn follows(&self, algebra: &mut Algebra, [test, value, smaller]: &[Expr; 3]) -> Checked<()> {
        let passing = self.model.formula_set(algebra, test, Provable::Losing)?;
        let values = self.model.formula_set(algebra, value, Provable::Grundy)?;
        let smaller = self.model.formula_set(algebra, smaller, Provable::Grundy)?;
        let claimed = [algebra.and(&values, &passing)?, algebra.without(&smaller, &passing)?];
        // Every heap is in one of the true relations. So if both are within the claimed ones, these are no larger.
        for (truth, claimed) in [&self.firsts, &self.repeats].into_iter().zip(&claimed) {
            require(algebra.without(truth, claimed)?.is_empty(), Objection::OtherRecurrence)?;
        }
        Ok(())
    }
}

/// The set with 1 added to this track.
fn one_higher(algebra: &mut Algebra, set: &Dfa, raised: Track) -> Checked<Dfa> {
    let before = algebra.renamed(set, |track| if track == raised { SPARE } else { track })?;
    let is_next = algebra.equal(&Affine::track(raised), &Affine::track(SPARE).shifted(1)?)?;
    let both = algebra.and(&before, &is_next)?;
    Ok(algebra.exists(&both, |track| track == SPARE)?)
}
