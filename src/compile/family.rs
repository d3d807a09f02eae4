//! The moves of a state, each handed to the caller as the changes that it makes.

use std::borrow::Cow;

use nimlab_native::Label;

use super::coder::Test;
use super::expression::{Manner, MoveCoder};
use super::group::ListedWrites;
use super::lists::Body;
use super::numeric::Numeric;
use crate::rules::edit::{Edit, Fragment};
use crate::rules::form::Effect;
use crate::rules::operator::Binary;
use crate::rules::{Expr, MoveFamily};
use crate::structure::bounds::{Bounds, bounds};
use crate::structure::interval::Interval;

/// One move, as a [`Step`](crate::eval::Step) is.
pub struct StepCode<'a> {
    pub(super) writes: Vec<WriteCode>,
    /// Further writes, whose number is not known until the routine runs.
    pub(super) listed: Option<ListedWrites>,
    /// The slot of the first heap that each edit replaces. A split is an edit of a part.
    pub edits: Vec<(Numeric, Cow<'a, Edit>)>,
    /// What the mover earns.
    pub gain: Numeric,
    /// The caller may jump here, when it has done with the move.
    pub done: Label,
}

/// If two have one slot, the earlier changes nothing.
#[derive(Clone)]
pub struct WriteCode {
    pub slot: Numeric,
    pub before: Numeric,
    pub after: Numeric,
}

/// An effect, before it is merged with those on the same slot.
#[derive(Clone)]
pub(super) struct RawWrite {
    pub slot: Numeric,
    pub sets: bool,
    pub is_on_heap: bool,
    pub value: Numeric,
    /// 1 if a later write sets the same slot.
    is_repeated: Numeric,
}

/// A family, with each test at the first binding after which it can be made.
pub(super) struct Nest<'a> {
    pub family: &'a MoveFamily,
    pub tests: Vec<Vec<&'a Expr>>,
    pub bounds: Vec<Bounds>,
}

pub type OfMove<'a, 'b> = &'b mut dyn FnMut(&mut MoveCoder<'a>, &StepCode<'a>);
/// Is given the sizes of one fragment, and its copies.
type OfFragment<'a, 'b> = &'b mut dyn FnMut(&mut MoveCoder<'a>, &[Numeric], &Numeric);

impl RawWrite {
    pub fn new(slot: Numeric, effect: &Effect, value: Numeric) -> Self {
        Self { slot, sets: effect.sets, is_on_heap: effect.is_on_heap(), value, is_repeated: Numeric::ZERO }
    }
}

impl StepCode<'_> {
    /// The writes, if their number is known.
    pub fn fixed_writes(&self) -> Option<&[WriteCode]> {
        self.listed.is_none().then_some(&self.writes)
    }
}

impl<'a> MoveCoder<'a> {
    /// Writes `visit` for each move. One result may come more than once.
    pub fn each_move(&mut self, visit: OfMove<'a, '_>) {
        let families = &self.form.families;
        for index in 0..families.len() {
            let family = &families
                [if self.style.manner == Manner::Reversed { families.len() - 1 - index } else { index }];
            let depths = 0..=family.bindings.len();
            let tests_at =
                |depth| family.conditions.iter().filter(move |test| family.bindings_needed(test) == depth);
            let nest = Nest {
                family,
                tests: depths.map(|depth| tests_at(depth).collect()).collect(),
                bounds: (0..family.bindings.len()).map(|index| bounds(family, index)).collect(),
            };
            self.descend(&nest, 0..family.single_bindings().len(), &mut |this| match &family.group {
                Some(group) => this.each_group_move(&nest, group, visit),
                None => {
                    let (writes, gain) = this.effects(family);
                    this.settle(family, writes, gain, visit);
                }
            });
        }
    }

    /// Makes the tests at the first depth, and then runs the loops of these bindings with their tests.
    pub(super) fn descend(&mut self, nest: &Nest, bindings: std::ops::Range<usize>, leaf: Body<'a, '_>) {
        let skip = self.coder.open();
        nest.tests[bindings.start].iter().for_each(|test| self.admit_if(test, skip));
        if self.coder.is_reached() {
            self.run_loops(nest, bindings, leaf);
        }
        self.coder.close();
    }

    /// As [`descend`](Self::descend), once the first tests are made.
    pub(super) fn run_loops(
        &mut self,
        nest: &Nest,
        mut bindings: std::ops::Range<usize>,
        leaf: Body<'a, '_>,
    ) {
        let Some(first) = bindings.next() else { return leaf(self) };
        self.each_value(&nest.family.bindings[first], &nest.bounds[first], &mut |this| {
            this.descend(nest, bindings.clone(), leaf)
        });
    }

    /// The effects and the gain, for the values that the bindings have now.
    pub(super) fn effects(&mut self, family: &MoveFamily) -> (Vec<RawWrite>, Numeric) {
        let write =
            |effect: &Effect| RawWrite::new(self.slot_of(&effect.place), effect, self.value(&effect.value));
        let writes = family.effects.iter().map(write);
        (writes.collect(), family.gain.as_ref().map_or(Numeric::ZERO, |gain| self.value(gain)))
    }

    /// Visits the move that these effects make, if it is one. Whatever may fail comes before any test of that.
    pub(super) fn settle(
        &mut self,
        family: &'a MoveFamily,
        raw: Vec<RawWrite>,
        gain: Numeric,
        visit: OfMove<'a, '_>,
    ) {
        let (done, raw) = (self.coder.open(), self.merged(family, raw));
        let edits = self.edits(family, &raw);
        let results = raw.iter().map(|RawWrite { slot, sets, value, is_repeated, .. }| {
            let before = self.slot(slot);
            let after = match sets {
                true => self.coder.select(&Test::equal(is_repeated, 0i64), value, &before),
                false => self.coder.binary(Binary::Subtract, &before, value),
            };
            WriteCode { slot: slot.clone(), before, after }
        });
        let writes: Vec<_> = results.collect();
        let on_heaps = || raw.iter().zip(&writes).filter(|(raw, _)| raw.is_on_heap).map(|(_, write)| write);
        on_heaps().for_each(|write| self.demand_shrinking(family, write));
        on_heaps().for_each(|write| self.require_fit(family, write, done));
        edits.iter().for_each(|(slot, edit)| self.require_pieces(family, slot, edit, done));
        if self.coder.is_reached() {
            visit(self, &StepCode { writes, listed: None, edits, gain, done });
        }
        self.coder.close();
    }

    pub(super) fn demand_shrinking(&mut self, family: &MoveFamily, write: &WriteCode) {
        if family.must_shrink {
            self.coder.demand(Test::less(&write.after, &write.before));
        }
    }

    pub(super) fn require_fit(&mut self, family: &MoveFamily, write: &WriteCode, no_move: Label) {
        self.admit(Test::at_most(0i64, &write.after), no_move);
        if let Some(most) = family.max_take {
            let taken = self.coder.add(&write.before, -1, &write.after);
            self.admit(Test::at_most(taken, most), no_move);
        }
    }

    /// Folds each write into the next on its slot. Where that is not known until the routine runs, it stays, emptied.
    fn merged(&mut self, family: &MoveFamily, raw: Vec<RawWrite>) -> Vec<RawWrite> {
        let mut kept: Vec<RawWrite> = Vec::new();
        for mut later in raw {
            for index in (0..kept.len()).rev() {
                let earlier = &mut kept[index];
                let meet = Test::equal(&earlier.slot, &later.slot);
                let is_sure = match self.coder.decide(&meet) {
                    Some(false) => continue,
                    decided => decided.is_some(),
                };
                if earlier.sets != later.sets || family.must_shrink && !is_sure {
                    self.coder.demand(meet.negated());
                } else if later.sets {
                    let other = self.coder.select(&meet, &earlier.value, &later.value);
                    self.coder.demand(Test::equal(other, &later.value));
                    earlier.is_repeated = self.coder.select(&meet, &Numeric::ONE, &earlier.is_repeated);
                } else {
                    let moved = self.coder.select(&meet, &earlier.value, &Numeric::ZERO);
                    later.value = self.coder.binary(Binary::Add, &later.value, &moved);
                    earlier.value = self.coder.select(&meet, &Numeric::ZERO, &earlier.value);
                }
                if is_sure {
                    kept.remove(index);
                }
            }
            kept.push(later);
        }
        kept
    }

    /// The family's edits and its split, once it is seen that none of them fails.
    fn edits(&mut self, family: &'a MoveFamily, writes: &[RawWrite]) -> Vec<(Numeric, Cow<'a, Edit>)> {
        let split = family.split.iter().map(|split| {
            let fragments =
                split.parts.iter().map(|(size, copies)| Fragment::plain(vec![size.clone()], copies.clone()));
            let (heaps, fragments) = (vec![split.heap.clone()], fragments.collect());
            Cow::Owned(Edit { heaps, fragments, is_of_part: true, keeps_zeros: false })
        });
        let mut edits: Vec<(Numeric, Cow<Edit>)> = Vec::new();
        for edit in family.edits.iter().map(Cow::Borrowed).chain(split) {
            let slot = self.slot_of(&edit.heaps[0]);
            for other in writes.iter().map(|write| &write.slot).chain(edits.iter().map(|(slot, _)| slot)) {
                self.coder.demand(Test::unequal(&slot, other));
            }
            let trial = self.coder.open_trial();
            self.each_fragment(&edit, &mut |_, _, _| {});
            self.coder.keep_failures(trial);
            edits.push((slot, edit));
        }
        edits
    }

    /// There is no move if a piece is negative, or too much is taken.
    fn require_pieces(&mut self, family: &MoveFamily, slot: &Numeric, edit: &Edit, no_move: Label) {
        let mut may_be_negative = false;
        let (trial, left) = (self.coder.open_trial(), self.coder.variable_at(0i64));
        self.each_fragment(edit, &mut |this, sizes, copies| {
            for size in sizes {
                may_be_negative |= this.coder.range(size).low < 0;
                this.coder.require(Test::at_most(0i64, size), no_move);
                if family.max_take.is_some() {
                    let sticks = this.coder.binary(Binary::Multiply, size, copies);
                    let so_far = this.coder.read(left, Interval::new(0, i64::MAX.into()));
                    let sum = this.coder.binary(Binary::Add, &so_far, &sticks);
                    this.coder.set(left, &sum);
                }
            }
        });
        if let Some(most) = family.max_take {
            let (before, left) = (self.slot(slot), self.coder.read(left, Interval::new(0, i64::MAX.into())));
            let taken = self.coder.add(before, -1, left);
            self.coder.require(Test::at_most(taken, most), no_move);
        } else if !may_be_negative {
            return self.coder.drop_trial(trial);
        }
        self.coder.close();
    }

    /// Writes `visit` for each fragment that has a copy. Those that hold no stick are among them.
    pub fn each_fragment(&mut self, edit: &Edit, visit: OfFragment<'a, '_>) {
        for fragment in &edit.fragments {
            self.each_choice(&fragment.bindings, &fragment.condition, &mut |this| {
                let sizes: Vec<_> = fragment.sizes.iter().map(|size| this.value(size)).collect();
                let (copies, skip) = (this.value(&fragment.copies), this.coder.open());
                this.coder.demand(Test::at_most(0i64, &copies));
                this.coder.require(Test::less(0i64, &copies), skip);
                visit(this, &sizes, &copies);
                this.coder.close();
            });
        }
    }

    /// Writes `visit` for each write of the move.
    pub fn each_write(&mut self, step: &StepCode, visit: &mut dyn FnMut(&mut Self, &WriteCode)) {
        step.writes.iter().for_each(|write| visit(self, write));
        if let Some(listed) = &step.listed {
            self.each_listed_write(listed, visit);
        }
    }

    /// `start`, plus a term for each write of the move. It wraps round.
    pub fn sum_of_writes(
        &mut self,
        step: &StepCode,
        start: Numeric,
        term: &mut dyn FnMut(&mut Self, &WriteCode) -> Numeric,
    ) -> Numeric {
        let sum = step.writes.iter().fold(start, |sum, write| {
            let term = term(self, write);
            self.coder.add(sum, 1, term)
        });
        let Some(listed) = &step.listed else { return sum };
        let sum = self.coder.variable_at(sum);
        self.each_listed_write(listed, &mut |this, write| {
            let term = term(this, write);
            this.coder.increase(sum, term);
        });
        self.coder.read(sum, super::Coder::ANY)
    }
}
