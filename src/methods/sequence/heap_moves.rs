//! The moves from one heap that leave a given Grundy value, smallest take first and then by result.

use std::collections::BTreeSet;

use dashu_int::UBig;

use super::takes::{HeapsLeft, MOST_FOR_TRIPLES, TakeWalk};
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::eval::Mover;
use crate::limits;
use crate::methods::sequence::{Saltus, Sequence};
use crate::proof::Periodic;

pub struct HeapMoves<'a> {
    sequence: &'a Sequence,
    budget: Budget,
    /// The moves given are right, but may not be the first or all.
    pub skipped_some: bool,
}

impl<'a> HeapMoves<'a> {
    pub fn new(sequence: &'a Sequence, budget: &Budget) -> Self {
        Self { sequence, budget: budget.clone(), skipped_some: false }
    }

    /// The first `most` of them.
    pub fn reaching(&mut self, heap: &UBig, target: &UBig, most: usize) -> Result<Vec<HeapsLeft>> {
        let sequence @ Sequence { shape, values, proof, .. } = self.sequence;
        let is_wanted = &|parts: &[&UBig]| {
            parts.iter().fold(UBig::ZERO, |sum, part| sum ^ sequence.big_value(part)) == *target
        };
        let period = proof.as_ref().map(Periodic::period).filter(|period| period.saltus == 0);
        let mut walk =
            TakeWalk { moves: shape, tail: shape.tail, period, is_wanted, meter: Meter::new(&self.budget) };
        match (usize::try_from(heap), proof) {
            (Ok(small), _) if small < shape.settled => self.by_the_rule(small, is_wanted, most),
            (_, Some(proof))
                if !shape.triples.is_empty()
                    && *heap > UBig::from(MOST_FOR_TRIPLES.max(2 * values.len())) =>
            {
                self.skipped_some = true;
                Ok(Vec::from_iter(match proof.saltus() {
                    None => walk.through_smaller_heap(heap, values.len())?,
                    Some(saltus) => self.through_saltus(saltus, heap, target),
                }))
            }
            _ => walk.in_order(heap, most),
        }
    }

    fn by_the_rule(
        &mut self,
        heap: usize,
        is_wanted: &dyn Fn(&[&UBig]) -> bool,
        most: usize,
    ) -> Result<Vec<HeapsLeft>> {
        let mut found = BTreeSet::new();
        Mover::new(self.sequence.form.clone(), &self.budget).each_move(&[heap as i64], |step| {
            let mut parts = Vec::new();
            step.each_part(&[heap as i64], &mut Vec::new(), |part| {
                parts.push(UBig::from(part[0] as u64));
                Ok(())
            })?;
            if is_wanted(&parts.iter().collect::<Vec<_>>()) {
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
