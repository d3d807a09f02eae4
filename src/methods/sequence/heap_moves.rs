//! The moves from one heap that leave a given Grundy value, smallest take first and then by result.

use std::collections::BTreeSet;
use std::ops::Range;

use dashu_int::UBig;

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::eval::Mover;
use crate::limits;
use crate::methods::sequence::{Period, Saltus, Sequence};
use crate::proof::Periodic;

/// Up to here, all the ways to break a heap in three are looked at in order.
const MOST_FOR_TRIPLES: usize = 3000;

/// What a move leaves, largest first.
type HeapsLeft = Vec<UBig>;

pub struct HeapMoves<'a> {
    sequence: &'a Sequence,
    meter: Meter,
    /// The moves given are right, but may not be the first or all.
    pub skipped_some: bool,
}

impl<'a> HeapMoves<'a> {
    pub fn new(sequence: &'a Sequence, budget: &Budget) -> Self {
        Self { sequence, meter: Meter::new(budget), skipped_some: false }
    }

    /// The first `most` of them.
    pub fn reaching(&mut self, heap: &UBig, target: &UBig, most: usize) -> Result<Vec<HeapsLeft>> {
        let (shape, length) = (&self.sequence.shape, self.sequence.values.len());
        match (usize::try_from(heap), &self.sequence.proof) {
            (Ok(small), _) if small < shape.settled => self.by_the_rule(small, target, most),
            (_, Some(proof))
                if !shape.triples.is_empty() && *heap > UBig::from(MOST_FOR_TRIPLES.max(2 * length)) =>
            {
                self.skipped_some = true;
                Ok(Vec::from_iter(match proof.saltus() {
                    None => self.through_smaller_heap(proof.period(), heap, target)?,
                    Some(saltus) => self.through_saltus(saltus, heap, target),
                }))
            }
            _ => self.in_order(heap, target, most),
        }
    }

    fn has_value(&mut self, parts: &[&UBig], target: &UBig) -> Result<bool> {
        self.meter.tick(1)?;
        Ok(parts.iter().fold(UBig::ZERO, |sum, part| sum ^ self.sequence.big_value(part)) == *target)
    }

    fn by_the_rule(&mut self, heap: usize, target: &UBig, most: usize) -> Result<Vec<HeapsLeft>> {
        let mut found = BTreeSet::new();
        Mover::new(self.sequence.form.clone(), self.meter.budget()).each_move(&[heap as i64], |step| {
            let mut parts = Vec::new();
            step.each_part(&[heap as i64], &mut Vec::new(), |part| {
                parts.push(UBig::from(part[0] as u64));
                Ok(())
            })?;
            if self.has_value(&parts.iter().collect::<Vec<_>>(), target)? {
                // Copies that cancel add nothing to the value, but the move leaves them all the same.
                for (size, copies) in step.cancelled_copies() {
                    if copies > limits::HEAPS.saturating_sub(parts.len()) as i64 {
                        self.skipped_some = true;
                        return Ok(true);
                    }
                    parts.extend(std::iter::repeat_n(UBig::from(size as u64), copies as usize));
                }
                parts.sort_by(|first, second| second.cmp(first));
                found.insert((std::cmp::Reverse(parts.iter().sum::<UBig>()), parts));
            }
            Ok(true)
        })?;
        Ok(found.into_iter().take(most).map(|(_, parts)| parts).collect())
    }

    fn in_order(&mut self, heap: &UBig, target: &UBig, most: usize) -> Result<Vec<HeapsLeft>> {
        let shape = &self.sequence.shape;
        let mut takes: Vec<usize> = shape.breaks.iter().map(|two_parts| two_parts.take).collect();
        takes.extend(shape.triples.iter().chain(&shape.steps));
        takes.sort();
        takes.dedup();
        let tail = shape.tail.unwrap_or(usize::MAX);
        let mut found = Vec::new();
        for take in takes.into_iter().filter(|&take| take < tail).chain(tail..usize::MAX) {
            if found.len() >= most || UBig::from(take) > *heap {
                break;
            }
            let (left, first) = (heap - take, found.len());
            if shape.breaks.iter().any(|two_parts| two_parts.take == take) {
                self.pairs(&left, target, most, &mut found)?;
            }
            if shape.triples.contains(&take) {
                self.triples(&left, target, found.len() + most, &mut found)?;
            }
            if (take >= tail || shape.steps.binary_search(&take).is_ok())
                && self.has_value(&[&left], target)?
            {
                found.push(vec![left]);
            }
            found[first..].sort();
        }
        found.truncate(most);
        Ok(found)
    }

    /// From the most even split outwards. Where both parts are past the preperiod, one period shows all the rest.
    fn pairs(&mut self, total: &UBig, target: &UBig, most: usize, found: &mut Vec<HeapsLeft>) -> Result<()> {
        let two_parts = self.sequence.shape.breaks[0];
        let (preperiod, period) = self
            .sequence
            .proof
            .as_ref()
            .map(Periodic::period)
            .filter(|period| period.saltus == 0)
            .map_or((0, usize::MAX), |period| (period.preperiod, period.period));
        let (mut small, mut misses) = ((total - two_parts.gap) / 2u8, 0);
        while small >= UBig::from(two_parts.least_small) && found.len() < most {
            let large = total - &small;
            misses += 1;
            if self.has_value(&[&large, &small], target)? {
                found.push(vec![large, small.clone()]);
                misses = 0;
            }
            small = if misses == period { small.min(preperiod.max(1).into()) } else { small } - 1u8;
        }
        Ok(())
    }

    fn triples(
        &mut self,
        total: &UBig,
        target: &UBig,
        most: usize,
        found: &mut Vec<HeapsLeft>,
    ) -> Result<()> {
        let total = usize::try_from(total).unwrap_or(0);
        for large in total.div_ceil(3)..total.saturating_sub(1) {
            let middles: Range<usize> = (total - large).div_ceil(2)..(large + 1).min(total - large);
            self.meter.tick(middles.len())?;
            let value = |middle: usize| {
                [large, middle, total - large - middle]
                    .iter()
                    .fold(0, |sum, &part| sum ^ self.sequence.value(part))
            };
            let wanted = u64::try_from(target).ok();
            found.extend(
                middles
                    .filter(|&middle| Some(value(middle)) == wanted)
                    .map(|middle| [large, middle, total - large - middle].map(UBig::from).into()),
            );
            if found.len() >= most {
                break;
            }
        }
        Ok(())
    }

    /// A heap whole periods smaller has the same options, and its largest part can take those periods back.
    fn through_smaller_heap(
        &mut self,
        period: Period,
        heap: &UBig,
        target: &UBig,
    ) -> Result<Option<HeapsLeft>> {
        let removed = (heap - self.sequence.values.len()) / period.period * period.period;
        let mut parts = self.in_order(&(heap - &removed), target, 1)?.pop();
        parts.iter_mut().for_each(|parts| parts[0] += &removed);
        Ok(parts)
    }

    /// Follows the proof that every smaller value is an option. It says nothing of larger ones.
    fn through_saltus(&self, saltus: Saltus, heap: &UBig, target: &UBig) -> Option<HeapsLeft> {
        let Sequence { shape, values, .. } = self.sequence;
        let shifts = (heap - saltus.first) / saltus.shift;
        let base = usize::try_from(heap - &shifts * saltus.shift).ok()?;
        let rises =
            ((target.clone().max(saltus.floor.into()) - saltus.floor) / saltus.rise).min(shifts.clone());
        let value = u32::try_from(target - &rises * saltus.rise).ok()?;
        let has_value = |parts: &[usize]| parts.iter().fold(0, |sum, &part| sum ^ values.get(part)) == value;
        let mut option = shape.twin_options(base).find(|parts| has_value(parts)).map(Vec::from);
        if rises == shifts {
            saltus.each_rising_option(
                shape,
                |part| values.get(part),
                base,
                |parts| option = option.take().or_else(|| has_value(parts).then(|| parts.into())),
            );
        }
        let mut parts: HeapsLeft = option?.into_iter().map(UBig::from).collect();
        parts[0] += &rises * saltus.shift;
        parts[1..].iter_mut().for_each(|twin| *twin += (&shifts - &rises) * (saltus.shift / 2));
        parts.retain(|part| !part.is_zero());
        parts.sort_by(|first, second| second.cmp(first));
        Some(parts)
    }
}
