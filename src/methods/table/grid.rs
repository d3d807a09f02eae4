//! A finished table.

use std::collections::BTreeMap;

use super::losses::Losses;
use super::region::Region;
use super::threshold::ThresholdTable;
use crate::error::Result;
use crate::support::values::Values;

pub struct Grid {
    pub(super) region: Region,
    /// The memories that stand before the heaps in a state.
    pub(super) shared_memories: usize,
    pub(super) layers: BTreeMap<Vec<i64>, usize>,
    pub(super) contents: GridCells,
    pub(super) scratch: Vec<i64>,
}

pub enum GridCells {
    Losses(Losses),
    Values(Values),
    Thresholds(Box<ThresholdTable>),
}

impl Grid {
    pub fn maxima(&self) -> &[i64] {
        &self.region.maxima
    }

    /// True if the table has the value of this state, and of all that play reaches from it.
    pub fn covers(&mut self, state: &[i64], heaps: usize) -> bool {
        heaps == self.region.heaps()
            && self.region.was_asked_for(&state[self.shared_memories..][..heaps])
            && (matches!(self.contents, GridCells::Thresholds(_)) || self.layer_of(state).is_some())
    }

    #[inline]
    fn layer_of(&mut self, state: &[i64]) -> Option<usize> {
        let (shared, rest) = state.split_at(self.shared_memories);
        if state.len() == self.region.heaps() {
            return Some(0);
        }
        shared.clone_into(&mut self.scratch);
        self.scratch.extend_from_slice(&rest[self.region.heaps()..]);
        self.layers.get(&self.scratch).copied()
    }

    /// The value of a state that the table covers, or that play reaches from one.
    #[inline]
    pub fn value(&mut self, state: &[i64]) -> Result<Option<u32>> {
        let heaps = &state[self.shared_memories..][..self.region.heaps()];
        if let GridCells::Thresholds(table) = &mut self.contents {
            self.scratch.clear();
            self.scratch.push(state[if self.shared_memories == 0 { heaps.len() } else { 0 }]);
            self.scratch.extend_from_slice(heaps);
            return table.value(&self.region, &self.scratch);
        }
        Ok(self.layer_of(state).and_then(|layer| self.value_in_layer(heaps, layer)))
    }

    /// The layer for the shared memory and then each part's, in a table that has layers.
    pub fn layer(&self, memory: &[i64]) -> Option<usize> {
        self.layers.get(memory).copied()
    }

    #[inline]
    pub fn value_in_layer(&self, heaps: &[i64], layer: usize) -> Option<u32> {
        let cell = self.region.cell(heaps, layer)?;
        match &self.contents {
            GridCells::Losses(losses) => Some((!losses.contains(cell)).into()),
            GridCells::Values(values) => Some(values.get(cell)),
            GridCells::Thresholds(_) => None,
        }
    }

    /// Appends the values of so many positions, which go on from `first` by a stick on the last heap.
    pub fn read_cells(&self, first: &[i64], length: usize, layer: usize, cells: &mut Vec<u32>) {
        let start = self.region.cell(first, layer).expect("a job's table holds its positions");
        match (&self.contents, self.region.spacing(first.len() - 1)) {
            (GridCells::Values(values), spacing) => values.read(start, spacing, length, cells),
            (GridCells::Losses(losses), 1) => {
                let earlier = cells.len();
                cells.resize(earlier + length, 1);
                let run = &mut cells[earlier..];
                losses.each_among(start..start + length, |cell| run[cell - start] = 0);
            }
            (GridCells::Losses(losses), spacing) => {
                cells.extend((0..length).map(|step| u32::from(!losses.contains(start + step * spacing))));
            }
            (GridCells::Thresholds(_), _) => unreachable!("a table of thresholds has no layers"),
        }
    }

    /// The number of losing positions in a layer, if it can be read off the cells alone.
    pub fn count_losses(&self, layer: usize) -> Option<usize> {
        let (length, layers) = (self.region.row_length(), self.region.layers);
        Some(match &self.contents {
            _ if self.region.corner() != self.region.maxima => return None,
            GridCells::Values(values) => {
                let starts = (0..self.region.rows()).map(|row| (row * layers + layer) * length);
                starts.map(|start| values.count_zeros(start..start + length)).sum()
            }
            GridCells::Losses(losses) if layers == 1 => losses.count(),
            GridCells::Losses(losses) => {
                losses.cells().filter(|cell| cell / length % layers == layer).count()
            }
            GridCells::Thresholds(_) => return None,
        })
    }

    /// True if the losses can be found in lexicographic order without visiting the rest.
    pub fn lists_losses(&self) -> bool {
        matches!(self.contents, GridCells::Losses(_)) && self.region.is_plain()
    }

    /// Visits those of one layer, in a table that [lists](Self::lists_losses) them.
    pub fn each_loss<E>(
        &self,
        layer: usize,
        mut visit: impl FnMut(&[i64]) -> Result<(), E>,
    ) -> Result<(), E> {
        let GridCells::Losses(losses) = &self.contents else { unreachable!("only losses are listed") };
        let (mut heaps, along) = (vec![0; self.region.heaps()], self.region.row_heap());
        let (mut row, mut is_wanted) = (0..0, false);
        for cell in losses.cells() {
            if cell >= row.end {
                is_wanted = self.region.locate(cell, &mut heaps) == layer;
                let start = cell - heaps[along] as usize;
                row = start..start + self.region.row_length();
            }
            if is_wanted {
                heaps[along] = (cell - row.start) as i64;
                visit(&heaps)?;
            }
        }
        Ok(())
    }
}
