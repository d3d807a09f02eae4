//! The parts of a position, on integers of any size, and where each lies in the whole.

use dashu_int::IBig;

use crate::Text;
use crate::error::{Error, Result};
use crate::rules::{Form, Position, past_64_bits};

/// Positions of one game, each as the cells of its state: the parts of one kind in a sum, or one whole position.
#[derive(Clone, Default)]
pub struct PartList {
    cells: Vec<IBig>,
    /// Cells in each part.
    width: usize,
    /// A row that is used up has no cell, so this is kept too.
    count: usize,
}

impl PartList {
    pub fn whole(position: &Position) -> Self {
        let width = position.memory.len() + position.heaps.len() + position.part_memory.len();
        Self { cells: (0..width).map(|slot| cell(position, slot)).collect(), width, count: 1 }
    }

    pub fn of_state(state: &[i64]) -> Self {
        Self { cells: state.iter().map(|&cell| cell.into()).collect(), width: state.len(), count: 1 }
    }

    /// Adds the part that has these slots of `whole`.
    pub fn push(&mut self, whole: &Position, slots: &[usize]) {
        (self.width, self.count) = (slots.len(), self.count + 1);
        self.cells.extend(slots.iter().map(|&slot| cell(whole, slot)));
    }

    pub fn iter(&self) -> impl Iterator<Item = &[IBig]> {
        (0..self.count).map(|index| self.get(index))
    }

    pub fn get(&self, index: usize) -> &[IBig] {
        &self.cells[index * self.width..][..self.width]
    }

    /// Visits each part as tables and search hold it. Fails at one that is past 64 bits.
    pub fn each_state<E: From<Error>>(
        &self,
        mut visit: impl FnMut(&[i64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut state = Vec::new();
        self.iter().try_for_each(|part| visit(small_state(part, &mut state)?))
    }
}

/// Fills `state` with the part as tables and search hold it.
#[inline]
pub fn small_state<'a>(part: &[IBig], state: &'a mut Vec<i64>) -> Result<&'a [i64]> {
    state.clear();
    for cell in part {
        state.push(cell.try_into().map_err(|_| past_64_bits())?);
    }
    Ok(state)
}

/// The cell of a position in one slot of its state.
pub(super) fn cell(position: &Position, slot: usize) -> IBig {
    let Position { memory, heaps, part_memory } = position;
    match slot.checked_sub(memory.len()) {
        None => memory[slot].clone(),
        Some(heap) if heap < heaps.len() => heaps[heap].clone().into(),
        Some(heap) => part_memory[heap - heaps.len()].clone(),
    }
}

/// One part of a whole position, so that messages can name the whole.
pub struct Placement<'a> {
    pub form: &'a Form,
    pub whole: &'a Position,
    /// Where each slot of the part lies in the whole state.
    pub slots: &'a [usize],
}

impl Placement<'_> {
    /// The whole position, with `state` in the place of the part.
    pub fn describe(&self, state: &[i64]) -> Text {
        let mut whole = self.whole.clone();
        let (shared, heaps) = (whole.memory.len(), whole.heaps.len());
        for (&slot, &value) in self.slots.iter().zip(state) {
            match slot.checked_sub(shared) {
                None => whole.memory[slot] = value.into(),
                Some(heap) if heap < heaps => whole.heaps[heap] = value.unsigned_abs().into(),
                Some(heap) => whole.part_memory[heap - heaps] = value.into(),
            }
        }
        whole.describe(self.form)
    }
}
