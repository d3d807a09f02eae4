//! A larger monoid, for a heap that has no element in the one at hand.
//!
//! Each small heap is a level of the [slices](super::slices). Of the larger heaps, only those that the checker finds
//! telling are, and their options are sums of levels that stand in for the real heaps. A larger monoid may tell a
//! stand-in from its heap. That only costs another round, since all heaps are then fitted again.

use std::sync::Arc;

use hashbrown::HashSet;

use super::fit_next;
use super::generated::{Generated, restricted};
use super::slices::{LevelWord, Slices};
use super::tuning::QuotientTuning;
use crate::budget::{Budget, Meter};
use crate::proof::{
    Admission, BipartiteMonoid, Checked, Element, MisereHeap, Objection, QuotientCheck, WrittenMonoid,
};

pub struct Grower {
    game: Arc<MisereHeap>,
    tuning: QuotientTuning,
    slices: Slices,
    /// For each small heap so far: its level, or nothing if it has no move.
    small_heaps: Vec<LevelWord>,
    has_stand_ins: bool,
}

/// The quotient of all the levels.
struct LevelQuotient {
    check: QuotientCheck,
    /// The level of each generator.
    levels: Vec<usize>,
}

impl Grower {
    pub fn new(game: &Arc<MisereHeap>, tuning: QuotientTuning, budget: &Budget) -> Self {
        let slices = Slices::new(tuning, budget);
        Self { game: game.clone(), tuning, slices, small_heaps: Vec::new(), has_stand_ins: false }
    }

    /// The quotient of so many heaps from 0. After an error it may be called again, and loses little.
    pub fn cover(&mut self, heaps: usize, meter: &mut Meter) -> Checked<QuotientCheck> {
        while self.small_heaps.len() < heaps.min(self.tuning.small_heaps) {
            self.add_small_heap(meter)?;
        }
        loop {
            let mut quotient = self.quotient_of_levels(meter)?;
            let telling = fit_all(&mut quotient.check, heaps, meter)?;
            if quotient.check.elements().len() == heaps {
                return self.without_stand_ins(quotient.check, meter);
            }
            self.has_stand_ins = true;
            telling.into_iter().try_for_each(|heap| self.add_stand_in(heap, &quotient, meter))?;
        }
    }

    fn add_small_heap(&mut self, meter: &mut Meter) -> Checked<()> {
        let mut options = HashSet::new();
        self.game.each_option(self.small_heaps.len(), meter, &mut |parts| {
            options.insert(Vec::from_iter(parts.iter().flat_map(|&part| &self.small_heaps[part]).copied()));
        })?;
        let level = (!options.is_empty()).then(|| self.slices.level_of(options.into_iter().collect()));
        self.small_heaps.push(level.transpose()?.into_iter().collect());
        Ok(())
    }

    fn add_stand_in(&mut self, heap: usize, quotient: &LevelQuotient, meter: &mut Meter) -> Checked<()> {
        let (monoid, elements) = (quotient.check.monoid(), quotient.check.elements());
        let mut options = monoid.no_elements();
        self.game.each_option(heap, meter, &mut |parts| {
            options.insert(monoid.product(parts.iter().map(|&part| elements[part])).into());
        })?;
        let word =
            |option: usize| monoid.word(option as Element).map(|index| quotient.levels[index]).collect();
        Ok(self.slices.level_of(options.ones().map(word).collect()).map(drop)?)
    }

    /// Every level is counted among the parts, so that just one element can fit a heap.
    fn quotient_of_levels(&mut self, meter: &mut Meter) -> Checked<LevelQuotient> {
        let (top, slices) = (self.slices.top(), &mut self.slices);
        let lost = slices.lost_sums(meter)?;
        let extend = &mut |slice, level| slices.beside(top, slice, level, meter);
        let all = Generated::new(lost, 1..top + 1, extend)?;
        self.tuning.admit_elements(all.classes.len())?;
        let of_levels = (1..=top).map(|level| Ok(all.element(extend(lost, level)?)));
        let of_levels: Vec<Element> = of_levels.collect::<Checked<_>>()?;
        let generators = all.products(extend)?;
        let written = WrittenMonoid { generators, losing: all.chosen(|slice| slices.holds_empty_sum(slice)) };

        meter.tick(3 * all.classes.len().pow(2))?;
        let monoid = Arc::new(BipartiteMonoid::new(written, meter.budget())?);
        let mut check = QuotientCheck::new(&self.game, &monoid, meter.budget())?;
        for (level, &element) in (1..).zip(&of_levels) {
            let mut options = monoid.no_elements();
            let element_of = |word: &LevelWord| monoid.product(word.iter().map(|level| of_levels[level - 1]));
            options.extend(slices.options(level).iter().map(|word| usize::from(element_of(word))));
            check.suppose(element, &options, meter)?;
        }
        Ok(LevelQuotient { check, levels: all.generators })
    }

    fn without_stand_ins(&self, check: QuotientCheck, meter: &mut Meter) -> Checked<QuotientCheck> {
        if !self.has_stand_ins {
            return Ok(check);
        }
        let (written, elements) = restricted(check.monoid(), check.elements());
        drop(check);
        QuotientCheck::of(
            &self.game,
            &Arc::new(BipartiteMonoid::new(written, meter.budget())?),
            elements,
            meter,
        )
    }
}

/// Adds heaps until there are so many, or one does not fit. Returns that one, after all that were telling.
fn fit_all(check: &mut QuotientCheck, heaps: usize, meter: &mut Meter) -> Checked<Vec<usize>> {
    let mut telling = Vec::new();
    for heap in 0..heaps {
        match fit_next(check, meter) {
            Ok(admission) => telling.extend((admission == Admission::Telling).then_some(heap)),
            Err(Objection::WrongElement(_)) => return Ok([telling, vec![heap]].concat()),
            Err(objection) => return Err(objection),
        }
    }
    Ok(telling)
}
