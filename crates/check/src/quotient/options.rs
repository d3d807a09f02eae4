//! The options of each heap: the heaps that they leave, and the elements of those.

use std::sync::Arc;

use dashu_int::UBig;
use hashbrown::HashMap;

use super::monoid::{BipartiteMonoid, Element, ElementSet};
use crate::budget::{Account, Budget, Meter};
use crate::error::{Error, Result};
use crate::form::one_misere_heap;
use crate::objection::{Checked, Objection};
use crate::period::{BreakInTwo, MOST_CHOICES, TakeAndBreak};
use crate::rules::exact::{Interpreter, Successor};
use crate::rules::{Form, Position};
use crate::text;

/// The heaps that one move may leave.
const MOST_PARTS: usize = 1 << 16;
/// A step of the interpreter, in steps of about a nanosecond.
const INTERPRETED_STEP: usize = 60;

/// The game that each heap of a sum plays, where the last move loses.
#[derive(Debug)]
pub struct MisereHeap {
    form: Arc<Form>,
    pattern: Option<TakeAndBreak>,
}

impl MisereHeap {
    pub fn of(whole: &Form, budget: &Budget) -> Checked<Self> {
        let form = one_misere_heap(whole).ok_or(Objection::NotAMisereSum)?;
        let pattern = TakeAndBreak::read(&form, MOST_CHOICES, budget).ok();
        budget.check()?;
        Ok(Self { form, pattern })
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.form
    }

    /// The moves of all large heaps, if they have the same few. Only then can a period be proved.
    pub fn pattern(&self) -> Option<&TakeAndBreak> {
        self.pattern.as_ref()
    }

    fn pattern_at(&self, heap: usize) -> Option<&TakeAndBreak> {
        self.pattern().filter(|pattern| heap >= pattern.settled)
    }

    /// Visits the heaps that each move leaves. All are smaller than `heap`.
    pub fn each_option(
        &self,
        heap: usize,
        meter: &mut Meter,
        visit: &mut dyn FnMut(&[usize]),
    ) -> Checked<()> {
        let Some(pattern) = self.pattern_at(heap) else { return self.by_the_rule(heap, meter, visit) };
        pattern.stepped_to(heap).for_each(|left| visit(&[left]));
        for parts in &pattern.breaks {
            let total = heap - parts.take;
            parts.small_parts(total).for_each(|small| visit(&[total - small, small]));
        }
        for total in pattern.triples.iter().map(|take| heap - take) {
            for small in 1..=total / 3 {
                (small..=(total - small) / 2)
                    .for_each(|middle| visit(&[total - small - middle, middle, small]));
                meter.tick(total)?;
            }
        }
        Ok(())
    }

    fn by_the_rule(&self, heap: usize, meter: &mut Meter, visit: &mut dyn FnMut(&[usize])) -> Checked<()> {
        let position = Position { heaps: vec![heap.into()], ..Position::default() };
        let (mut interpreter, mut visited) = (Interpreter::new(&self.form, meter.budget()), Ok(()));
        for family in &self.form.families {
            let visit = |successor| {
                visited = heaps_left(successor, heap).map(|parts| visit(&parts));
                visited.is_ok()
            };
            let describe = || position.describe(&self.form);
            let listed = interpreter.each_move_of(family, &position, visit);
            listed.map_err(|fault| fault.into_error(&self.form.source, family.span, describe))?;
            visited.clone()?;
        }
        meter.tick(interpreter.meter().spent() as usize * INTERPRETED_STEP)?;
        Ok(())
    }
}

/// Empty heaps are left out.
fn heaps_left(successor: Successor, heap: usize) -> Checked<Vec<usize>> {
    let copies_by_size: Vec<(UBig, UBig)> = match successor.split {
        Some(pieces) => pieces.copies_by_size.into_iter().collect(),
        None => successor.position.heaps.into_iter().map(|size| (size, UBig::ONE)).collect(),
    };
    let mut parts = Vec::new();
    for (size, copies) in copies_by_size.into_iter().filter(|(size, _)| !size.is_zero()) {
        let size =
            usize::try_from(size).ok().filter(|&size| size < heap).ok_or(Objection::HeapDoesNotShrink)?;
        let copies = usize::try_from(copies).ok().filter(|&copies| copies <= MOST_PARTS - parts.len());
        let too_many = || Error::out_of_reach(text!("quotient-too-many-parts", limit = MOST_PARTS));
        parts.extend(std::iter::repeat_n(size, copies.ok_or_else(too_many)?));
    }
    if heap == 0 { Err(Objection::HeapDoesNotShrink) } else { Ok(parts) }
}

/// The elements of the options of one heap after another, in one monoid.
pub(super) struct OptionElements {
    /// The products of two heaps, for each way to break a total. Several heaps can leave the same total.
    pairs: HashMap<(BreakInTwo, usize), ElementSet>,
    account: Account,
}

impl OptionElements {
    pub fn new(budget: &Budget) -> Self {
        Self { pairs: HashMap::new(), account: budget.account() }
    }

    /// For the heap after those whose `elements` are given.
    pub fn of_next(
        &mut self,
        game: &MisereHeap,
        (monoid, elements): (&BipartiteMonoid, &[Element]),
        meter: &mut Meter,
    ) -> Checked<ElementSet> {
        let (heap, mut options) = (elements.len(), monoid.no_elements());
        let Some(pattern) = game.pattern_at(heap) else {
            let of_parts = |parts: &[usize]| monoid.product(parts.iter().map(|&part| elements[part]));
            game.by_the_rule(heap, meter, &mut |parts| options.insert(of_parts(parts).into()))?;
            return Ok(options);
        };
        pattern.stepped_to(heap).for_each(|left| options.insert(elements[left].into()));
        meter.tick(pattern.steps.len().min(heap))?;
        for parts in &pattern.breaks {
            options.union_with(self.pairs(*parts, heap - parts.take, (monoid, elements), meter)?);
        }
        // Three parts are the smallest, and any two that make up the rest.
        let in_any_way = BreakInTwo { take: 0, least_small: 1, gap: 0 };
        for total in pattern.triples.iter().map(|take| heap - take) {
            for small in 1..=total / 3 {
                let pairs = self.pairs(in_any_way, total - small, (monoid, elements), meter)?;
                pairs.ones().for_each(|pair| options.insert(monoid.row(elements[small])[pair].into()));
                meter.tick(20 + 2 * pairs.count_ones(..))?;
            }
        }
        Ok(options)
    }

    fn pairs(
        &mut self,
        parts: BreakInTwo,
        total: usize,
        (monoid, elements): (&BipartiteMonoid, &[Element]),
        meter: &mut Meter,
    ) -> Result<&ElementSet> {
        let key = (BreakInTwo { take: 0, ..parts }, total);
        if !self.pairs.contains_key(&key) {
            let (smalls, mut is_found) = (parts.small_parts(total), vec![false; monoid.order()]);
            if !smalls.is_empty() {
                let larges = elements[total + 1 - smalls.end..=total - smalls.start].iter().rev();
                for (&small, &large) in elements[smalls.clone()].iter().zip(larges) {
                    is_found[usize::from(monoid.times(small, large))] = true;
                }
            }
            meter.tick(2 * smalls.len() + monoid.order())?;
            self.account.charge(128 + monoid.order() as u64 / 8)?;
            let mut found = monoid.no_elements();
            found.extend((0..monoid.order()).filter(|&element| is_found[element]));
            self.pairs.insert(key, found);
        }
        Ok(&self.pairs[&key])
    }
}
