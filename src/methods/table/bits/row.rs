//! One row of a sweep: each layer scans to its next open cell, settles it, and marks what a loss there wins.

use super::scan::first_open;
use super::sweep::BitSweep;
use crate::error::Result;
use crate::support::lanes::Lanes;

impl BitSweep<'_> {
    #[inline(always)]
    pub(super) fn enter_row(&mut self, row_in_plane: usize) {
        let (row, planes) = (self.at.row, self.size.planes);
        self.wins.history.start_row(row);
        for (line, tally) in self.wins.lines.iter_mut().zip(&mut self.wins.tallies) {
            *tally = line.enter_row(row, row_in_plane, &self.wins.history, &mut self.wins.arena, planes);
        }
        if self.wins.marked.is_empty() {
            return;
        }
        for marked in &mut self.wins.marked {
            marked.clear(self.wins.tallies[marked.tally], &mut self.wins.arena, planes);
        }
        for marker in self.wins.markers.iter_mut().filter(|marker| marker.back.leaves_row(row_in_plane)) {
            let marked = &mut self.wins.marked[marker.tally];
            marker.start_row();
            for &loss in self.wins.history.losses(row - marker.back.rows, marker.target) {
                marker.mark(
                    loss as usize,
                    0,
                    self.wins.tallies[marked.tally],
                    marked,
                    &mut self.wins.arena,
                    planes,
                );
            }
        }
        self.layers
            .iter_mut()
            .flat_map(|cursor| &mut cursor.markers)
            .for_each(|(marker, _)| marker.start_row());
    }

    #[inline(always)]
    pub(super) fn fill_row<L: Lanes>(&mut self, lanes: L) -> Result<()> {
        for cursor in &mut self.layers {
            (cursor.cell, cursor.stretch_end) =
                (0, if cursor.is_unguarded && !cursor.has_leaps { self.size.length } else { 0 });
        }
        let mut layer = 0;
        loop {
            let mut judged_until = self.size.length;
            // Where layers read each other within a row, the one that is furthest behind always goes next.
            if !self.job.rows_in_turn {
                layer = (0..self.layers.len()).min_by_key(|&layer| self.layers[layer].cell).unwrap_or(0);
                judged_until = self.layers[layer].cell + 1;
            }
            if self.layers.get(layer).is_none_or(|cursor| cursor.cell == self.size.length) {
                return Ok(());
            }
            self.advance(lanes, layer, judged_until)?;
            layer += 1;
        }
    }

    #[inline(always)]
    pub(super) fn leave_row(&mut self) {
        for (line, &tally) in self.wins.lines.iter().zip(&self.wins.tallies) {
            line.leave_row(self.at.row, &self.wins.history, tally, &mut self.wins.arena, self.size.planes);
        }
    }

    #[inline(always)]
    pub(super) fn move_to_row(&mut self, table_row: usize, size: usize) {
        self.at.table_row = table_row;
        self.at.heaps.get_mut(self.size.plane_heap).into_iter().for_each(|heap| *heap = size as i64);
    }

    /// Settles the layer's cells before `judged_until`, and skips those after it that are already won.
    #[inline(always)]
    fn advance<L: Lanes>(&mut self, lanes: L, layer: usize, judged_until: usize) -> Result<()> {
        if self.layers[layer].inputs.is_nim {
            self.layers[layer].cell = self.size.length;
            let loss = self.nim_loss();
            return if loss < self.size.length { self.settle(layer, loss) } else { Ok(()) };
        }
        while self.layers[layer].cell < judged_until {
            if self.layers[layer].cell == self.layers[layer].stretch_end {
                self.enter_stretch(layer)?;
            }
            let cursor = &mut self.layers[layer];
            let (from, mut end, mut from_tails) = (cursor.cell, cursor.stretch_end, 0);
            for tail in &cursor.tails {
                for &loss in self.wins.history.losses(self.at.row, tail.target).iter().take(self.size.planes)
                {
                    match loss as usize + tail.offset {
                        first_won if first_won <= from => from_tails += 1,
                        first_won => end = end.min(first_won),
                    }
                }
            }
            if from_tails >= self.size.planes {
                cursor.cell = cursor.stretch_end;
                continue;
            }
            let tallies = cursor.tallies.iter().map(|&tally| self.wins.tallies[tally]);
            let cell = first_open(lanes, &self.wins.arena, tallies, self.size.planes - from_tails, from, end);
            if cell >= end.min(judged_until) {
                cursor.cell = cell.min(end);
                continue;
            }
            cursor.cell = cell + 1;
            self.settle(layer, cell)?;
        }
        Ok(())
    }

    /// Settles a cell that a scan stopped at.
    #[inline(always)]
    fn settle(&mut self, layer: usize, cell: usize) -> Result<()> {
        let cursor = &self.layers[layer];
        let mut is_in_doubt = cell < cursor.in_doubt_until;
        for &(target, _) in &cursor.inputs.echoes {
            self.wins
                .history
                .losses(self.at.row, target)
                .iter()
                .for_each(|&loss| is_in_doubt |= loss as usize == cell);
        }
        if is_in_doubt && self.is_win(layer, cell)? {
            return Ok(());
        }
        if self.wins.history.losses(self.at.row, layer).len() < self.wins.most_listed {
            self.wins.history.add(self.at.row, layer, cell)?;
        }
        let mut steps = 1;
        for (marker, leaps) in &mut self.layers[layer].markers {
            let postponed =
                leaps.as_mut().and_then(|leaps| leaps.postpone(cell).then(|| leaps.count())).unwrap_or(0);
            let marked = &mut self.wins.marked[marker.tally];
            marker.mark(
                cell,
                postponed,
                self.wins.tallies[marked.tally],
                marked,
                &mut self.wins.arena,
                self.size.planes,
            );
            steps += marker.moves() - postponed;
        }
        self.keep(layer, cell)?;
        self.spend(steps, cell)
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, layer: usize, loss: usize) -> Result<()> {
        self.keep_in_row(self.at.table_row, layer, loss)?;
        self.job.mirror.map_or(Ok(()), |mirror| self.keep_image(mirror, layer, loss))
    }

    #[inline(always)]
    pub(super) fn keep_in_row(&mut self, table_row: usize, layer: usize, loss: usize) -> Result<()> {
        if layer == self.kept.counting.layer {
            self.kept.count += u64::from(self.kept.counts_all || self.is_counted(loss));
        }
        let cell = (table_row * self.layers.len() + layer) * self.size.length + loss;
        self.kept.losses.as_mut().map_or(Ok(()), |losses| losses.insert(cell))
    }

    /// The cell of the current row that makes the XOR of the heaps 0.
    pub(super) fn nim_loss(&self) -> usize {
        self.at.heaps.iter().fold(self.at.heaps[self.size.row_heap], |xor, heap| xor ^ heap) as usize
    }

    fn is_counted(&mut self, cell: usize) -> bool {
        self.at.heaps[self.size.row_heap] = cell as i64;
        self.job.region.was_asked_for(&self.at.heaps)
            && (!self.kept.counting.sorted || self.at.heaps.is_sorted())
    }
}
