//! Cases with a purpose. A position drawn by chance nearly always wins, so losses must be sought.

use dashu_base::BitTest;
use dashu_int::IBig;

use super::CaseSampler;
use super::space::FieldUse;
use super::values::landmarks;
use crate::contest::case::ProblemCase;
use crate::contest::examiner::OpenedCase;
use crate::contest::layout::FieldRole;
use crate::convention::Fate;
use crate::error::{ErrorKind, Result};
use crate::methods::answer::Answer;
use crate::rules::Play;

/// More than one, since the first may leave the bounds, and a lone one may depend on which method is quicker.
const MOVES_TRIED: usize = 6;
const STEPS_TO_A_LOSS: usize = 100;
/// Long cases get fewer steps, but no fewer than this.
const FEWEST_STEPS: usize = 4;
const ITEMS_SOLVED: usize = 20_000;

impl CaseSampler<'_> {
    /// `None` for a case that is not to be used: it is invalid, or its game may go on for ever and is not decided.
    fn solved(&mut self, case: &ProblemCase, moves: usize) -> Result<Option<(OpenedCase, Answer)>> {
        let opened = self.examiner.open(case.clone());
        let Some(opened) = self.unless_unfit(opened)? else { return Ok(None) };
        match self.examiner.solve(&opened.rule, &opened.position, moves) {
            Err(error) if error.kind() == ErrorKind::OutOfReach && opened.rule.rule.form.aims.draws => {
                self.objection = Some(error);
                Ok(None)
            }
            answer => Ok(self.unless_unfit(answer)?.map(|answer| (opened, answer))),
        }
    }

    /// `None` also for a draw that the problem has no words for.
    pub fn fate(&mut self, case: &ProblemCase) -> Result<Option<Fate>> {
        let fate = self.solved(case, 0)?.map(|(_, answer)| answer.outcome);
        Ok(fate.filter(|&fate| self.examiner.statement.say.of(fate).is_some()))
    }

    /// What a move leaves, as a new case. It is a loss unless something was forgotten, such as whose turn it is.
    fn sequel(&self, case: &ProblemCase, opened: &OpenedCase, play: &Play) -> Option<ProblemCase> {
        let form = &opened.rule.rule.form;
        let (after, mut case) = (opened.position.after(form, play), case.clone());
        for (index, field) in self.space.layout.fields.iter().enumerate() {
            let slot = form.memory.iter().position(|memory| memory.name == field.name);
            if let Some(slot) = slot.filter(|_| field.role == FieldRole::Memory && !field.is_list()) {
                case.items_mut(index)[0] = after.memory[slot].clone();
            }
        }
        let heaps = Vec::from_iter(after.heaps.into_iter().map(IBig::from));
        let without_empty = || Vec::from_iter(heaps.iter().filter(|heap| !heap.is_zero()).cloned());
        let sequel = self.space.with_heaps(&case, heaps.clone());
        sequel
            .or_else(|| self.space.with_heaps(&case, without_empty()))
            .filter(|case| case.0.starts_with(&self.head))
    }

    /// The cases that the first few winning moves leave.
    fn sequels(&mut self, case: &ProblemCase) -> Result<Vec<ProblemCase>> {
        let Some((opened, answer)) = self.solved(case, MOVES_TRIED)? else { return Ok(Vec::new()) };
        Ok(answer.moves.iter().filter_map(|play| self.sequel(case, &opened, play)).collect())
    }

    /// A loss near this case. It plays winning moves, and tries other values for single heaps.
    pub fn loss_from(&mut self, mut case: ProblemCase, bits: usize) -> Result<Option<ProblemCase>> {
        let items = case.0.iter().map(|items| items.len()).sum::<usize>();
        if self.fate(&case)? == Some(Fate::Loss) {
            return Ok(Some(case));
        }
        for _ in 0..(ITEMS_SOLVED / items.max(1)).clamp(FEWEST_STEPS, STEPS_TO_A_LOSS) {
            let mut tries = self.sequels(&case)?;
            self.dice.shuffle(&mut tries);
            let places = self.free_places(&case);
            tries.extend(self.changed(&case, &places, bits));
            let mut next = None;
            for tried in tries {
                match self.fate(&tried)? {
                    Some(Fate::Loss) => return Ok(Some(tried)),
                    Some(_) => next = next.or(Some(tried)),
                    None => {}
                }
            }
            case = next.unwrap_or(case);
        }
        Ok(None)
    }

    pub fn loss(&mut self, heaps: usize, bits: usize) -> Result<Option<ProblemCase>> {
        let Some(case) = self.draw(heaps, bits)? else { return Ok(None) };
        self.loss_from(case, bits)
    }

    /// A case that differs from this one by a little, in one place, and is no loss.
    pub fn near_miss(&mut self, loss: &ProblemCase) -> Result<Option<ProblemCase>> {
        const TRIES: usize = 8;
        let places = self.free_places(loss);
        for _ in 0..TRIES {
            let Some((field, item)) = self.dice.pick(&places) else { break };
            let value = self.space.ranges[field].near(&loss.0[field][item], &mut self.dice);
            let Some(case) = self.space.with_item(loss, (field, item), value) else { continue };
            if self.fate(&case)?.is_some_and(|fate| fate != Fate::Loss) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    /// A case on which plain Nim's answer is wrong: a loss whose XOR is not 0, or the reverse.
    pub fn trap(&mut self, heaps: usize, bits: usize, is_loss: bool) -> Result<Option<ProblemCase>> {
        const TRIES: usize = 3;
        // Misère play and its kin differ from Nim only where every heap is tiny.
        for bits in [bits, 1, 2].into_iter().flat_map(|own| [own.min(bits); TRIES]) {
            let heaps =
                heaps - usize::from(bits <= 2 && self.lengths.contains(&(heaps - 1)) && self.dice.chance(50));
            let case = if is_loss { self.loss(heaps, bits)? } else { self.with_zero_xor(heaps, bits)? };
            let Some(case) = case else { continue };
            let nim_loses = xor_of(&case.heaps(self.space.layout)).is_zero();
            if nim_loses != is_loss && self.fate(&case)?.is_some_and(|fate| (fate == Fate::Loss) == is_loss) {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }

    fn with_zero_xor(&mut self, heaps: usize, bits: usize) -> Result<Option<ProblemCase>> {
        let Some(case) = self.draw(heaps, bits)? else { return Ok(None) };
        let mut heaps = case.heaps(self.space.layout);
        let xor = xor_of(&heaps);
        if let Some(heap) = heaps.iter_mut().rev().find(|heap| &**heap ^ &xor < **heap) {
            *heap ^= xor;
        }
        Ok(self.space.with_heaps(&case, heaps).filter(|case| case.0.starts_with(&self.head)))
    }

    /// The sizes of a heap at which programs break, largest first.
    pub fn landmarks(&self) -> Vec<IBig> {
        let range = self.space.fields_for(FieldUse::Heaps).last().map(|field| &self.space.ranges[field]);
        range.map(|range| landmarks(&range.least, &range.most)).unwrap_or_default()
    }

    /// A case with a heap of this size: a loss, if a move in another heap can make it one.
    pub fn at_landmark(&mut self, heaps: usize, mark: &IBig) -> Result<Option<ProblemCase>> {
        let bits = mark.bit_len() + 2;
        let Some(mut case) = self.draw(heaps, bits)? else { return Ok(None) };
        let mut places = self.free_places(&case);
        places.retain(|&(field, _)| self.space.ranges[field].usage == FieldUse::Heaps);
        self.dice.shuffle(&mut places);
        // The other heap starts high, so that a move can bring it down to whatever completes the loss.
        let sizes = [Some(mark), None];
        for (&(field, item), size) in places.iter().zip(sizes) {
            case.items_mut(field)[item] = size.cloned().unwrap_or_else(|| self.space.ranges[field].top(bits));
        }
        let Some(case) = self.space.settled(case) else { return Ok(None) };
        let layout = self.space.layout;
        let completed = self.sequels(&case)?.into_iter().find(|sequel| sequel.heaps(layout).contains(mark));
        Ok(completed.or(Some(case)))
    }

    /// The edge case with this number: the least, the largest, or a mix of both, with the fewest heaps or `most`.
    pub fn edge(&mut self, most: usize, number: usize, bits: usize) -> Result<Option<ProblemCase>> {
        let fewest = self.lengths[0];
        let (heaps, is_high): (usize, fn(usize) -> bool) = match number {
            0 => (most, |_| true),
            1 => (fewest, |_| false),
            2 => (fewest, |_| true),
            3 => (most, |_| false),
            4 => (most, |index| index == 0),
            5 => (most, |index| index > 0),
            _ => (most, |index| index % 2 == 0),
        };
        let Some(mut case) = self.draw(heaps, bits)? else { return Ok(None) };
        for (index, (field, item)) in self.free_places(&case).into_iter().enumerate() {
            case.items_mut(field)[item] = self.space.ranges[field].top(if is_high(index) { bits } else { 0 });
        }
        Ok(self.space.settled(case))
    }

    /// How many kinds of [`edge`](Self::edge) there are.
    pub const EDGES: usize = 7;
}

fn xor_of(heaps: &[IBig]) -> IBig {
    heaps.iter().fold(IBig::ZERO, |xor, heap| xor ^ heap)
}
