//! Finds the misère quotient of a sum of heaps. docs/internals/quotients.md gives the method.
//!
//! Heaps are added one at a time. The checker's own tables say which element each must have, and at once prove that
//! right. Only where no element fits is the monoid [grown](growth).

mod generated;
mod growth;
mod naming;
mod slices;
mod stored;
#[cfg(test)]
mod tests;
mod tuning;

use std::sync::Arc;

use self::growth::Grower;
pub use self::naming::{element_name, growth, is_tame, losing_names, presentation};
use self::tuning::QuotientTuning;
pub use self::tuning::USUAL_STEPS;
use super::sequence::plain_period;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind, Result};
use crate::proof::{
    Admission, BipartiteMonoid, Checked, Coverage, ElementSet, IDENTITY, MisereHeap, Needs, Objection,
    Quotient, QuotientCheck, WrittenMonoid,
};
use crate::rules::Form;
use crate::support::values::{Keeper, Values};
use crate::{Text, text};

/// Whatever stops it, it keeps what is exact so far, and may be asked to go on.
pub struct QuotientFinder {
    game: Arc<MisereHeap>,
    tuning: QuotientTuning,
    check: QuotientCheck,
    /// Made when the monoid must grow.
    grower: Option<Grower>,
    /// Once a period is proved.
    whole: Option<Quotient>,
    /// Why the next heap is out of reach for good.
    barrier: Option<Error>,
    /// Why the last call did not get as far as it was asked to.
    stop: Option<Error>,
    /// The heap at which a period is next looked for.
    next_look: usize,
    keeper: Option<Arc<dyn Keeper>>,
    meter: Meter,
}

impl QuotientFinder {
    /// It goes on from what a keeper holds, once that is checked, and offers it all later work.
    pub fn of(form: &Form, keeper: Option<Arc<dyn Keeper>>, budget: &Budget) -> Result<Self> {
        let mut finder = Self::tuned(form, QuotientTuning::under(budget), budget)?;
        let resumed =
            keeper.as_ref().map(|keeper| stored::resumed(&finder.game, &**keeper, &mut finder.meter));
        if let Some(check) = resumed.transpose()?.flatten() {
            finder.check = check;
        }
        Ok(Self { keeper, ..finder })
    }

    fn tuned(form: &Form, tuning: QuotientTuning, budget: &Budget) -> Result<Self> {
        let (game, mut meter) =
            (Arc::new(MisereHeap::of(form, budget).map_err(in_words)?), Meter::new(budget));
        let trivial = BipartiteMonoid::new(WrittenMonoid::default(), budget);
        let check =
            trivial.and_then(|monoid| QuotientCheck::of(&game, &Arc::new(monoid), [IDENTITY], &mut meter));
        let check = check.map_err(in_words)?;
        Ok(Self {
            game,
            tuning,
            check,
            grower: None,
            whole: None,
            barrier: None,
            stop: None,
            next_look: 0,
            keeper: None,
            meter,
        })
    }

    /// The largest heap that has been checked.
    pub fn last_heap(&self) -> usize {
        self.check.elements().len() - 1
    }

    pub fn is_settled(&self) -> bool {
        self.whole.is_some()
    }

    /// False if no period can be proved.
    pub fn may_settle(&self) -> bool {
        self.game.pattern().is_some()
    }

    /// Whether the quotient of all heaps can be had within so many steps in all.
    pub fn settles_within(&mut self, steps: f64) -> Result<bool> {
        match self.may_settle().then(|| self.reach(usize::MAX, steps)) {
            Some(Err(error)) if !error.is_too_large() => Err(error),
            _ => Ok(self.is_settled()),
        }
    }

    /// The quotient of just the heaps up to this one, or up to the last that has been checked.
    pub fn quotient_to(&mut self, heap: usize) -> Result<Quotient> {
        let known = self.quotient();
        let elements = Vec::from_iter((0..=heap).map_while(|heap| known.element(heap)));
        let coverage = Coverage::ToHeap(elements.len() - 1);
        self.check.conclude(coverage).or_else(|_| {
            let (monoid, elements) = generated::restricted(known.monoid(), &elements);
            Quotient::new(&self.game, monoid, (&elements, coverage), self.meter.budget()).map_err(in_words)
        })
    }

    /// Gives back the memory that only a larger monoid would need.
    pub fn forget_growth(&mut self) {
        self.grower = None;
    }

    /// What is exact so far.
    pub fn quotient(&self) -> Quotient {
        self.whole.clone().unwrap_or_else(|| {
            self.check.conclude(Coverage::ToHeap(self.last_heap())).expect("the heaps generate their monoid")
        })
    }

    /// The limit that it last ran into, with how far it is exact.
    pub fn shortfall(&self) -> Option<&Error> {
        self.stop.as_ref().filter(|error| error.is_too_large())
    }

    /// How far it is exact, if it was stopped on its way.
    pub fn progress(&self) -> Option<Text> {
        let stopped = self.stop.as_ref().map(|_| self.exact_part());
        self.shortfall().map(|error| error.text().first_line()).or(stopped)
    }

    /// Goes on to this heap, or until a period is proved. It is out of reach once so many `steps` are taken in all.
    pub fn reach(&mut self, heap: usize, steps: f64) -> Result<()> {
        let steps = (steps * self.meter.budget().effort()) as u64;
        self.meter.set_fuel(Some(steps.saturating_sub(self.meter.spent())));
        let reached = self.add_heaps(heap).map_err(|error| match error {
            _ if self.meter.is_out_of_fuel() => {
                self.stopped_by(Error::out_of_reach(text!("quotient-too-much-work")))
            }
            _ if error.is_too_large() => self.stopped_by(error),
            _ => error,
        });
        self.stop = reached.clone().err();
        self.save(true).and(reached)
    }

    fn add_heaps(&mut self, heap: usize) -> Result<()> {
        while !self.is_settled() && self.last_heap() < heap {
            self.add_heap()?;
            if self.last_heap() >= self.next_look {
                self.next_look = self.last_heap() + self.last_heap() / 32 + 8;
                self.look_for_period()?;
                self.save(false)?;
            }
            self.meter.budget().report("heaps", self.last_heap() as u64, None);
        }
        Ok(())
    }

    fn add_heap(&mut self) -> Result<()> {
        let Self { game, tuning, check, grower, barrier, meter, .. } = self;
        barrier.clone().map_or(Ok(()), Err)?;
        let added = match fit_next(check, meter) {
            Err(Objection::WrongElement(heap)) => {
                let grower = grower.get_or_insert_with(|| Grower::new(game, *tuning, meter.budget()));
                grower.cover(heap + 1, meter).map(|grown| *check = grown)
            }
            fitted => fitted.map(drop),
        };
        added.map_err(in_words).inspect_err(|error| {
            if error.is_too_large() && !meter.is_out_of_fuel() {
                // Memory may be short only while a rival holds it.
                (*barrier, *grower) = ((error.kind() == ErrorKind::OutOfReach).then(|| error.clone()), None);
            }
        })
    }

    fn exact_part(&self) -> Text {
        text!("quotient-exact-so-far", heap = self.last_heap(), order = self.check.monoid().order())
    }

    fn stopped_by(&self, error: Error) -> Error {
        error.reworded(|cause| text!("quotient-stopped", exact = self.exact_part(), cause))
    }

    fn look_for_period(&mut self) -> Result<()> {
        let Some(pattern) = self.game.pattern() else { return Ok(()) };
        let mut elements = Values::new(0, self.meter.budget())?;
        self.check.elements().iter().try_for_each(|&element| elements.push(element.into()))?;
        self.whole = plain_period(pattern, &elements).and_then(|found| {
            // As in the literature, heaps are counted from 1.
            self.check
                .conclude(Coverage::Periodic { preperiod: found.preperiod.max(1), period: found.period })
                .ok()
        });
        Ok(())
    }

    fn save(&self, is_last: bool) -> Result<()> {
        let Some(keeper) = &self.keeper else { return Ok(()) };
        stored::keep(&self.check, &**keeper, is_last, self.meter.budget())
    }
}

/// The element must have no winning move to itself, and have all the moves that it needs. At most one does.
fn fit_next(check: &mut QuotientCheck, meter: &mut Meter) -> Checked<Admission> {
    let monoid = check.monoid().clone();
    let choose = |needs: &Needs, won: Option<&ElementSet>| match won {
        None => Some(IDENTITY),
        Some(won) => monoid
            .elements()
            .find(|&own| monoid.partners(own).is_disjoint(won) && needs.of(own).is_subset(won)),
    };
    check.add_heap(&choose, meter)
}

fn in_words(objection: Objection) -> Error {
    match objection {
        Objection::Stopped(error) => error,
        objection => Error::out_of_reach(objection.text()),
    }
}
