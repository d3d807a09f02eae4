//! Solves a whole position by adding the values of its parts, whichever theory gives them.

use dashu_int::IBig;
use hashbrown::{HashMap, HashSet};

use super::calculus::{Beside, Calculus, Component, SumOfKinds};
use super::makeup::{Dissection, Makeup, heaps_in};
use super::part_game::PartGame;
use super::{CALCULI, explanation};
use crate::budget::{Budget, Cost, Meter};
use crate::convention::{Addend, Value, ValueKind, WrittenValue, no_value};
use crate::game::{Listing, PartList};
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Bidder, Haste, PartSolver, Setback, Subject};
use crate::{Text, text};

const SHOWN_PARTS: usize = 12;

pub struct Adder {
    subject: Subject,
    is_alone: bool,
    /// Made when first needed. It holds nothing if no theory covers the game.
    reckoner: Option<Option<Reckoner>>,
    budget: Budget,
}

struct Reckoner {
    value_kind: ValueKind,
    makeup: Makeup,
    calculus: Box<dyn Calculus>,
    /// One for each kind of part, once moves have been asked for.
    games: Vec<PartGame>,
    meter: Meter,
}

impl Adder {
    /// With `is_alone`, the value itself is asked for.
    pub fn new(subject: &Subject, is_alone: bool, budget: &Budget) -> Self {
        Self { subject: subject.clone(), is_alone, reckoner: None, budget: budget.clone() }
    }

    fn reckoner(&mut self) -> Attempt<&mut Reckoner> {
        let Self { subject, is_alone, reckoner, budget } = self;
        let made = reckoner.get_or_insert_with(|| Reckoner::new(subject, *is_alone, budget));
        made.as_mut().ok_or_else(|| refusal(subject, *is_alone, budget))
    }

    fn with_parts<T>(
        &mut self,
        whole: &[IBig],
        act: impl FnOnce(&mut Reckoner, &[Component]) -> Attempt<T>,
    ) -> Attempt<T> {
        let reckoner = self.reckoner()?;
        let dissection = reckoner.makeup.dissect(whole);
        act(reckoner, &dissection.parts())
    }

    fn mover(&self, whole: &[IBig]) -> usize {
        self.subject.form.mover_slot().map_or(0, |slot| usize::from(!whole[slot].is_zero()))
    }
}

/// Why no theory covers the game.
fn refusal(subject: &Subject, is_alone: bool, budget: &Budget) -> Setback {
    let unforced = Subject { forced: None, ..subject.clone() };
    let is_beyond_all = || Reckoner::new(&unforced, true, budget).is_none();
    if is_alone && is_beyond_all() {
        Setback::Stopped(no_value(text!("value-none-coupled-misere")))
    } else {
        Setback::NotCovered
    }
}

impl Reckoner {
    fn new(subject: &Subject, is_alone: bool, budget: &Budget) -> Option<Self> {
        let (value_kind, makeup) = (ValueKind::of(&subject.form).ok()?, Makeup::of(&subject.form));
        let is_sum = makeup.is_sum();
        // The value of a lone part costs more than its outcome.
        if !is_sum && !is_alone {
            return None;
        }
        let sum = SumOfKinds { subject, value_kind, kinds: &makeup.kinds, is_sum, is_alone };
        let calculus = CALCULI.iter().find_map(|recognise| recognise(&sum, budget))?;
        Some(Self { value_kind, makeup, calculus, games: Vec::new(), meter: Meter::new(budget) })
    }

    fn with_part(&mut self, sum: Addend, part: Component) -> Attempt<Addend> {
        self.meter.tick(8)?;
        let value = self.calculus.value(part)?;
        Ok(self.calculus.plus(sum, value)?)
    }

    fn total(&mut self, parts: &[Component]) -> Attempt<Addend> {
        parts.iter().rev().try_fold(self.calculus.zero(), |sum, &part| self.with_part(sum, part))
    }

    /// For each part, the sum of those after it.
    fn later_sums(&mut self, parts: &[Component]) -> Attempt<Vec<Addend>> {
        let mut sums = vec![self.calculus.zero(); parts.len()];
        for index in (1..parts.len()).rev() {
            sums[index - 1] = self.with_part(sums[index], parts[index])?;
        }
        Ok(sums)
    }

    /// Values need not have inverses, so the rest beside a part is what comes before it plus what comes after.
    fn list_moves(
        &mut self,
        dissection: &Dissection,
        next_mover: usize,
        listing: &mut Listing,
    ) -> Attempt<()> {
        if self.games.is_empty() {
            self.games =
                self.makeup.kinds.iter().map(|kind| PartGame::new(kind, self.meter.budget())).collect();
        }
        let parts = dissection.parts();
        let (later, whole) = (self.later_sums(&parts)?, self.total(&parts)?);
        let (mut earlier, mut added) = (self.calculus.zero(), 0);
        // Equal parts have equal moves, so one that has no winning move speaks for the rest.
        let mut fruitless = HashSet::new();
        let mut copies: HashMap<Component, usize> = HashMap::new();
        for (index, &part) in parts.iter().enumerate() {
            listing.choose_part(dissection.slots(index));
            let has_room = if self.calculus.ranks_moves() {
                let copies = copies.entry(part).or_default();
                *copies += 1;
                *copies <= listing.most()
            } else {
                listing.has_room_for_part()
            };
            if !has_room || fruitless.contains(&part) {
                continue;
            }
            earlier = parts[added..index].iter().try_fold(earlier, |sum, &part| self.with_part(sum, part))?;
            added = index;
            let beside = Beside { rest: self.calculus.plus(earlier, later[index])?, whole, next_mover };
            let (offered, had_room) = (listing.offered(), !listing.is_full());
            self.calculus.list_moves(part, beside, &mut self.games[part.kind], listing)?;
            fruitless.extend((had_room && listing.offered() == offered).then_some(part));
        }
        Ok(())
    }

    /// `heap_slots` are those of the whole state.
    fn lines_of_parts(
        &mut self,
        dissection: &Dissection,
        heap_slots: std::ops::Range<usize>,
    ) -> Attempt<Vec<Text>> {
        let (parts, mut lines) = (dissection.parts(), Vec::new());
        for (index, &part) in parts.iter().enumerate().take(SHOWN_PARTS) {
            let value = self.calculus.value(part)?;
            let slots = dissection.slots(index).iter().filter(|slot| heap_slots.contains(slot));
            let numbers = slots.map(|slot| slot - heap_slots.start + 1).collect();
            let (kind, value) = (&self.makeup.kinds[part.kind], self.calculus.text(value)?);
            lines.push(explanation::of_part(kind, numbers, part.cells, &value));
        }
        lines.extend((parts.len() > SHOWN_PARTS).then(|| "  …".into()));
        Ok(lines)
    }
}

impl Bidder<PartList> for Adder {
    fn bid(&mut self, whole: &PartList) -> Attempt<Bid> {
        self.with_parts(whole.get(0), |reckoner, parts| reckoner.calculus.bid(parts))
    }

    fn guess(&mut self, whole: &PartList) -> Option<Cost> {
        self.with_parts(whole.get(0), |reckoner, parts| Ok(reckoner.calculus.guess(parts))).ok()?
    }

    fn forget(&mut self) {
        self.reckoner.iter_mut().flatten().for_each(|reckoner| reckoner.calculus.forget());
    }

    fn advice(&mut self, whole: &PartList) -> Option<Text> {
        self.with_parts(whole.get(0), |reckoner, parts| Ok(reckoner.calculus.advice(parts))).ok()?
    }

    fn progress(&self) -> Option<Text> {
        self.reckoner.as_ref()?.as_ref()?.calculus.progress()
    }
}

impl PartSolver for Adder {
    fn knows(&mut self, whole: &PartList) -> bool {
        matches!(self.reckoner, Some(Some(_)))
            && matches!(
                self.with_parts(whole.get(0), |reckoner, parts| Ok(reckoner.calculus.knows(parts))),
                Ok(true)
            )
    }

    fn work(&mut self, whole: &PartList, _: Haste) -> Attempt<()> {
        self.with_parts(whole.get(0), |reckoner, parts| reckoner.calculus.work(parts))
    }

    fn value(&mut self, whole: &[IBig]) -> Attempt<Value> {
        let mover = self.mover(whole);
        self.with_parts(whole, |reckoner, parts| {
            let (first, rest) = parts.split_at(parts.len().min(1));
            let (first, rest) = (reckoner.total(first)?, reckoner.total(rest)?);
            Ok(reckoner.calculus.fate_of_sum(first, rest, mover)?.into())
        })
    }

    fn written_value(&mut self, whole: &[IBig]) -> Attempt<Option<WrittenValue>> {
        if !self.is_alone {
            return Ok(None);
        }
        self.with_parts(whole, |reckoner, parts| {
            let total = reckoner.total(parts)?;
            Ok(Some(reckoner.calculus.written(total)?))
        })
    }

    fn list_moves(&mut self, whole: &[IBig], _: &Value, listing: &mut Listing) -> Attempt<()> {
        let next_mover = self.subject.form.mover_slot().map_or(0, |_| 1 - self.mover(whole));
        let reckoner = self.reckoner()?;
        let dissection = reckoner.makeup.dissect(whole);
        reckoner.list_moves(&dissection, next_mover, listing)
    }

    fn method(&self, whole: &PartList) -> Method {
        let Some(Some(Reckoner { makeup, calculus, .. })) = &self.reckoner else { return Method::Search };
        calculus.method(&makeup.dissect(whole.get(0)).parts())
    }

    fn explanation(&mut self, whole: &PartList) -> Attempt<Vec<Text>> {
        let (whole, form) = (whole.get(0), &self.subject.form);
        let (mover, first_heap) = (self.mover(whole), form.memory.len());
        let heap_slots = first_heap..first_heap + heaps_in(form, whole);
        let reckoner = self.reckoner()?;
        let dissection = reckoner.makeup.dissect(whole);
        let (parts, mut lines) = (dissection.parts(), vec![explanation::opening(reckoner.value_kind)]);
        if reckoner.makeup.is_sum() {
            lines.extend(reckoner.lines_of_parts(&dissection, heap_slots)?);
        }
        let (total, calculus) = (reckoner.total(&parts)?, &mut reckoner.calculus);
        lines.extend(calculus.grounds(&parts));
        lines.push(explanation::conclusion(&calculus.text(total)?, calculus.fate(total, mover)?));
        Ok(lines)
    }
}
