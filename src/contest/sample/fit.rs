//! Cases that meet `require` and `assume`. Where chance alone seldom does, items are changed one at a time, and a
//! change stays unless fewer of the conditions hold.

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::CaseSampler;
use super::space::{FieldUse, ItemPlace};
use super::values::{ListStyle, between};
use crate::contest::case::ProblemCase;
use crate::error::Result;
use crate::rules::Expr;
use crate::rules::exact::Interpreter;
use crate::rules::operator::Binary;

const DRAWS: usize = 120;
/// So many draws are made at the size that was asked for, before smaller ones.
const DRAWS_AT_SIZE: usize = 40;
/// Mending a case counts as this many draws.
const COST_OF_MENDING: usize = 10;
const MENDING_STEPS: usize = 1500;
/// A long case gets fewer steps.
const ITEMS_LOOKED_AT: usize = 20_000;

enum Fitness {
    /// So many conditions fail.
    Misses(usize),
    /// No other heaps would do either.
    Hopeless,
}

impl CaseSampler<'_> {
    /// A valid case of about so many heaps, whose values have so many bits if the rule allows that.
    pub fn draw(&mut self, heaps: usize, bits: usize) -> Result<Option<ProblemCase>> {
        let mut effort = 0;
        while effort < DRAWS {
            let bits = if effort < DRAWS_AT_SIZE { bits } else { self.smaller(bits, effort) };
            let case = self.raw_case(heaps, bits);
            effort += 1 + heaps / 1000;
            let Some(case) = case else { continue };
            let Fitness::Misses(misses) = self.fitness(&case)? else { continue };
            effort += COST_OF_MENDING;
            if let Some(case) = self.mended(case, misses, bits)? {
                self.known.insert(heaps, case.clone());
                return Ok(Some(case));
            }
        }
        self.wander(heaps)
    }

    /// A rule that refuses large values mostly speaks of a small board.
    fn smaller(&mut self, bits: usize, effort: usize) -> usize {
        if effort < DRAWS_AT_SIZE + COST_OF_MENDING { bits / 2 } else { 1 + self.dice.below(5) }
    }

    /// A case with its counts chosen, and every item at its least.
    pub fn frame(&mut self, heaps: usize) -> ProblemCase {
        let Self { space, dice, head, .. } = self;
        let mut case = space.blank();
        for field in space.fields_for(FieldUse::OtherCount) {
            case.items_mut(field)[0] = space.ranges[field].any(usize::MAX, dice);
        }
        for field in space.fields_for(FieldUse::HeapCount) {
            let range = &space.ranges[field];
            let most = range.most.clone().min((heaps.isqrt() + 1).into()).max(range.least.clone());
            case.items_mut(field)[0] = between(&range.least, &most, dice);
        }
        case.0[..head.len()].clone_from_slice(head);
        space.fit_count(&mut case, heaps);
        case.0[..head.len()].clone_from_slice(head);
        case
    }

    fn raw_case(&mut self, heaps: usize, bits: usize) -> Option<ProblemCase> {
        let frame = self.frame(heaps);
        let mut case = self.space.written_out(frame)?;
        let Self { space, dice, head, .. } = self;
        let style = ListStyle::any(dice);
        for (field, range) in space.ranges.iter().enumerate().skip(head.len()) {
            let count = case.0[field].len();
            case.0[field] = match range.usage {
                FieldUse::Heaps if space.layout.fields[field].is_list() => {
                    style.items(count, range, bits, dice)
                }
                FieldUse::Heaps if matches!(style, ListStyle::MixedLengths) => {
                    style.items(count, range, bits, dice)
                }
                FieldUse::Heaps => ListStyle::Uniform.items(count, range, bits, dice),
                FieldUse::Memory | FieldUse::Parameter if count == 1 => vec![range.of_any_length(bits, dice)],
                FieldUse::Memory | FieldUse::Parameter => {
                    ListStyle::any(dice).items(count, range, bits, dice)
                }
                _ => continue,
            }
            .into();
        }
        space.settled(case)
    }

    /// Strays from a case that is known to be valid.
    fn wander(&mut self, heaps: usize) -> Result<Option<ProblemCase>> {
        let Some(known) = self.known.get(&heaps).filter(|known| known.0.starts_with(&self.head)).cloned()
        else {
            return Ok(None);
        };
        let places = self.free_places(&known);
        let strayed = self.changed(&known, &places, 4).unwrap_or_else(|| known.clone());
        let Fitness::Misses(misses) = self.fitness(&strayed)? else { return Ok(Some(known)) };
        let case = self.mended(strayed, misses, 4)?.unwrap_or(known);
        self.known.insert(heaps, case.clone());
        Ok(Some(case))
    }

    /// The heaps and memories, but for those of a head that must stay.
    pub fn free_places(&self, case: &ProblemCase) -> Vec<ItemPlace> {
        let mut places = self.space.places(case, &[FieldUse::Heaps, FieldUse::Memory]);
        places.retain(|&(field, _)| field >= self.head.len());
        places
    }

    /// The case with another value at one of these places.
    pub fn changed(&mut self, case: &ProblemCase, places: &[ItemPlace], bits: usize) -> Option<ProblemCase> {
        let Self { space, dice, .. } = self;
        let (field, item) = dice.pick(places)?;
        let range = &space.ranges[field];
        let value = match dice.below(8) {
            0..3 => range.near(&case.0[field][item], dice),
            3..6 => range.any(bits, dice),
            6 => range.of_any_length(bits, dice),
            _ => dice.pick(&case.0).and_then(|items| dice.pick(&items))?,
        };
        space.with_item(case, (field, item), value)
    }

    fn mended(
        &mut self,
        mut case: ProblemCase,
        mut misses: usize,
        bits: usize,
    ) -> Result<Option<ProblemCase>> {
        let places = if misses > 0 { self.free_places(&case) } else { Vec::new() };
        for _ in 0..MENDING_STEPS.min(ITEMS_LOOKED_AT / places.len().max(1)).min(200 * places.len()) {
            let Some(changed) = self.changed(&case, &places, bits) else { continue };
            if let Fitness::Misses(left) = self.fitness(&changed)?
                && left <= misses
            {
                (case, misses) = (changed, left);
            }
            if misses == 0 {
                break;
            }
        }
        let opened = self.examiner.open(case.clone());
        Ok(self.unless_unfit(opened)?.map(|_| case))
    }

    fn fitness(&mut self, case: &ProblemCase) -> Result<Fitness> {
        self.examiner.budget.check()?;
        let heaps = case.heaps(self.space.layout).into_iter().map(UnsignedAbs::unsigned_abs).collect();
        let opened =
            self.examiner.rule_for(case).and_then(|rule| Ok((rule.opening.position_unassumed(heaps)?, rule)));
        let Some((position, rule)) = self.unless_unfit(opened)? else { return Ok(Fitness::Hopeless) };
        let form = &rule.rule.form;
        let (mut interpreter, mut misses) = (Interpreter::new(form, &self.examiner.budget), 0);
        for condition in form.assumptions.iter().flat_map(|stated| stated.value.operands_of(Binary::And)) {
            if interpreter.value(condition, &position).is_ok_and(|value| value != IBig::ZERO) {
                continue;
            }
            let has_memory =
                condition.any(&mut |node| matches!(node, Expr::Memory(_) | Expr::PartMemory(..)));
            if !condition.reads_heaps() && !has_memory {
                self.objection =
                    rule.opening.position(position.heaps.clone()).err().or(self.objection.take());
                return Ok(Fitness::Hopeless);
            }
            misses += 1;
        }
        Ok(Fitness::Misses(misses))
    }
}
