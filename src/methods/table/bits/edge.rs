//! The edge that a strip hands to the next in each plane: the losses and tallies of its last few rows.

use super::sweep::BitSweep;
use crate::error::Result;

impl BitSweep<'_> {
    pub(super) fn hand_over(&self, rows_away: usize, edge: &mut Vec<u64>) {
        for losses in (0..self.layers.len()).map(|layer| self.wins.history.losses(self.at.row, layer)) {
            edge.push(losses.len() as u64);
            edge.extend(losses.iter().copied().map(u64::from));
        }
        self.wins
            .lines
            .iter()
            .for_each(|line| line.hand_over(rows_away, &self.wins.arena, self.size.planes, edge));
    }

    /// The rows of the edge come first in each plane of the strip, as if it had filled them itself.
    /// Returns the edges of later planes.
    pub(super) fn take_over<'e>(&mut self, mut edge: &'e [u64]) -> Result<&'e [u64]> {
        for rows_away in (1..=self.strip.edge_rows).rev() {
            self.wins.history.start_row(self.at.row);
            for layer in 0..self.layers.len() {
                let (losses, rest) = edge[1..].split_at(edge[0] as usize);
                losses
                    .iter()
                    .try_for_each(|&loss| self.wins.history.add(self.at.row, layer, loss as usize))?;
                edge = rest;
            }
            self.wins.lines.iter_mut().for_each(|line| {
                line.take_over(rows_away, &mut self.wins.arena, self.size.planes, &mut edge)
            });
            self.at.row += 1;
        }
        Ok(edge)
    }
}
