//! A quick way through the planes of games like Nim, which is nearly all of them.
//!
//! It applies where each layer reads only its own lines, its own tail and perhaps an echo, and every position has
//! plenty of moves. One layer can then take all the rows of a plane in turn.

use std::ops::Range;

use super::cursor::LayerCursor;
use super::plain_rows::{NONE, PlainRows};
use super::sweep::BitSweep;
use super::wiring::{BitInputs, RowTail};
use crate::error::Result;

impl BitSweep<'_> {
    /// True if this loop can fill the current plane.
    pub(super) fn is_plain_plane(&mut self) -> bool {
        self.at.heaps[self.size.row_heap] = 0;
        let is_plain = |(layer, cursor): (usize, &LayerCursor)| {
            let BitInputs { tallies, tails, echoes, .. } = &cursor.inputs;
            let moves = || {
                self.job.game.layers[layer]
                    .rays
                    .iter()
                    .map(|arrow| arrow.shape.moves_from(&self.at.heaps).min(2))
                    .sum::<i64>()
            };
            cursor.inputs.is_nim
                || cursor.is_unguarded
                    && cursor.others.is_none()
                    && matches!(tails[..], [RowTail { offset: 1, target, .. }] if target == layer)
                    && !tallies.is_empty()
                    && tallies.iter().all(|&(tally, _)| {
                        self.wins.lines.get(tally).is_some_and(|line| line.is_immediate_in(layer))
                    })
                    && self.size.planes + echoes.len() <= 2
                    && (!self.job.few_moves_may_win() || moves() >= 2)
        };
        self.layers.iter().enumerate().all(is_plain)
    }

    /// `rows` are places in the strip's plane, and the first is the table's row `first_row`.
    pub(super) fn fill_plain_rows(&mut self, rows: Range<usize>, first_row: usize) -> Result<()> {
        let (planes, count) = (self.size.planes, rows.len());
        let mut all_losses = std::mem::take(&mut self.plain_losses);
        all_losses.resize(self.layers.len() * count * planes, 0);
        for layer in 0..self.layers.len() {
            let (earlier, rest) = all_losses.split_at_mut(layer * count * planes);
            let losses = &mut rest[..count * planes];
            if self.layers[layer].inputs.is_nim {
                self.find_nim_losses(first_row, losses);
            } else {
                let echo = self.layers[layer].inputs.echoes.first();
                let echo = echo.map_or(&[][..], |&(target, _)| &earlier[target * count..][..count]);
                let lines = self.wins.lines.iter_mut().filter(|line| line.is_immediate_in(layer)).collect();
                let (arena, length) = (&mut self.wins.arena, self.size.length);
                PlainRows { lines, arena, rows: rows.clone(), length, echo, losses }
                    .fill(planes, self.job.instructions);
            }
            self.keep_plain_losses(layer, first_row, losses)?;
        }
        self.plain_losses = all_losses;
        self.at.row += count;
        self.spend(count * self.wins.lines.len() * (1 + self.size.length / 512), 0)
    }

    fn find_nim_losses(&mut self, first_row: usize, losses: &mut [u32]) {
        self.move_to_row(first_row, 0);
        let (others, length) = (self.nim_loss() as u32, self.size.length as u32);
        for (loss, size) in losses.iter_mut().zip(self.strip.rows.start as u32..) {
            *loss = if others ^ size < length { others ^ size } else { NONE };
        }
    }

    fn keep_plain_losses(&mut self, layer: usize, first_row: usize, losses: &[u32]) -> Result<()> {
        let is_counted = layer == self.kept.counting.layer;
        if self.kept.losses.is_none() && (self.kept.counts_all || !is_counted) {
            if is_counted {
                // No plain row lies on the diagonal.
                let images = 1 + u64::from(self.job.mirror.is_some());
                self.kept.count += images * losses.iter().filter(|&&loss| loss != NONE).count() as u64;
            }
            return Ok(());
        }
        for (index, losses) in losses.chunks(self.size.planes).enumerate() {
            self.move_to_row(first_row + index, self.strip.rows.start + index);
            losses
                .iter()
                .filter(|&&loss| loss != NONE)
                .try_for_each(|&loss| self.keep(layer, loss as usize))?;
        }
        Ok(())
    }
}
