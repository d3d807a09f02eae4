//! The cells of a sweep that later moves may still lead to.

use std::ops::Range;

use super::scale::MeritScale;
use crate::budget::Account;
use crate::error::Result;

/// Plane 0 has the merits. Each further one serves a set of lines, and has at each cell the least merit on its line
/// so far. Once the planes are full, their last cells are moved to the front.
pub struct Tape<S: MeritScale> {
    pub planes: Vec<S::Cell>,
    /// For each pace of segments, at each cell: how far back at that pace the next lesser merit lies, or 0.
    pub links: Vec<Vec<u32>>,
    /// The cells in a plane.
    pub room: usize,
    /// The number of the first of them.
    pub first_cell: usize,
}

impl<S: MeritScale> Tape<S> {
    pub fn new(room: usize, lines: usize, paces: usize, account: &mut Account) -> Result<Self> {
        let links = (0..paces).map(|_| account.filled(room, 0)).collect::<Result<_>>()?;
        Ok(Self { planes: account.filled(room * (1 + lines), S::NO_MOVE)?, links, room, first_cell: 0 })
    }

    /// Makes room for the next cells, behind so many that are kept. Returns their places.
    pub fn admit(&mut self, cells: Range<usize>, kept: usize) -> Range<usize> {
        if cells.end - self.first_cell > self.room {
            // Holes may lie between the last cells and these.
            let end = cells.start - self.first_cell;
            let last = self.room.min(end - kept)..self.room.min(end);
            self.planes.chunks_mut(self.room).for_each(|plane| plane.copy_within(last.clone(), 0));
            self.links.iter_mut().for_each(|links| links.copy_within(last.clone(), 0));
            self.first_cell = cells.start - kept;
        }
        cells.start - self.first_cell..cells.end - self.first_cell
    }

    pub fn plane_of_lines(&self, lines: usize) -> usize {
        (1 + lines) * self.room
    }

    /// Links a finished cell. The links that are followed here are never followed again for this purpose.
    #[inline(always)]
    pub fn link(&mut self, place: usize, number: usize, pace: usize) {
        let (links, merit, mut back) = (&mut self.links[number], self.planes[place], pace);
        links[place] = loop {
            match place.checked_sub(back) {
                Some(earlier) if self.planes[earlier] < merit => break back as u32,
                Some(earlier) if links[earlier] > 0 => back += links[earlier] as usize,
                _ => break 0,
            }
        };
    }

    /// The least merit from `place` back over so many cells, at the pace with this number.
    #[inline(always)]
    pub fn least_in_segment(&self, mut place: usize, mut span: usize, number: usize) -> S::Cell {
        loop {
            let back = self.links[number][place] as usize;
            if back == 0 || back > span {
                return self.planes[place];
            }
            (place, span) = (place - back, span - back);
        }
    }
}
