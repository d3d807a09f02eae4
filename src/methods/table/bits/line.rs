//! A ray that crosses rows. Instead of visiting its moves, it keeps a tally for each line through the table.

use std::ops::Range;

use super::history::RecentLosses;
use super::scan::BitTally;
use super::summary::SummedTally;
use crate::budget::Account;
use crate::error::Result;
use crate::methods::table::region::{Back, Region};
use crate::structure::rays::Ray;

/// Row r inherits the tally of the row one direction back, and adds the losses of the row one offset back.
/// So a ring of as many tallies as the direction spans rows holds all the lines that are still in use.
#[derive(Clone)]
pub struct TallyLine {
    target: usize,
    direction: Back,
    offset: Back,
    /// The way back to the first move past the end of the ray, if it has one.
    expiry: Option<Back>,
    /// The ray starts one direction away and has no end, so a row can add its own losses for the next.
    is_immediate: bool,
    length: usize,
    /// Words in one plane of one tally. A slanted line slides along its tally, so it needs more than a row.
    /// A straight line that is immediate has its [summary](SummedTally) there too.
    stride: usize,
    first_shift: usize,
    first_word: usize,
    slot: usize,
    shifts: Vec<usize>,
    /// For a ray with an end, the full count behind each bit of plane 0.
    counts: Vec<u32>,
}

impl TallyLine {
    /// `None` if the ray does not go from row to row. `corner` is that of the whole table, of which `region` may be a strip.
    pub fn new(ray: &Ray, target: usize, region: &Region, corner: &[i64]) -> Option<TallyLine> {
        let direction = Some(region.back(&ray.direction)).filter(|back| back.rows > 0)?;
        let crossed = (0..corner.len()).filter(|&heap| heap != region.row_heap() && ray.direction[heap] != 0);
        let slide = crossed.map(|heap| corner[heap] / ray.direction[heap].abs()).min()? as usize
            * direction.along.unsigned_abs();
        let is_immediate = ray.offset == ray.direction && ray.count.is_none();
        let words = (region.row_length() + slide).div_ceil(64);
        Some(TallyLine {
            target,
            offset: region.back(&ray.offset),
            expiry: ray.count.and_then(|count| ray.member(count)).map(|takes| region.back(&takes)),
            is_immediate,
            length: region.row_length(),
            stride: if is_immediate && direction.along == 0 { SummedTally::stride_for(words) } else { words },
            first_shift: if direction.along > 0 { slide } else { 0 },
            direction,
            first_word: 0,
            slot: 0,
            shifts: Vec::new(),
            counts: Vec::new(),
        })
    }

    pub fn rows_back(&self) -> usize {
        if self.is_immediate {
            return 0;
        }
        self.expiry.iter().map(|expiry| expiry.rows).fold(self.offset.rows, usize::max)
    }

    pub fn bytes(&self, planes: usize) -> f64 {
        let counts = if self.expiry.is_some() { 64 * size_of::<u32>() } else { 0 };
        self.direction.rows as f64 * (self.stride as f64 * (8 * planes + counts) as f64 + 8.0)
    }

    pub fn words(&self, planes: usize) -> usize {
        self.direction.rows * planes * self.stride
    }

    /// Takes its tallies from the arena at `words`, which it moves on.
    pub fn allocate(&mut self, words: &mut usize, planes: usize, account: &mut Account) -> Result<()> {
        let slots = self.direction.rows;
        self.first_word = *words;
        *words += self.words(planes);
        self.shifts = account.filled(if self.direction.along == 0 { 0 } else { slots }, 0)?;
        self.counts = account.filled(if self.expiry.is_some() { slots * self.stride * 64 } else { 0 }, 0)?;
        Ok(())
    }

    pub fn enter_plane(&mut self, heaps: &[i64]) {
        [&mut self.direction, &mut self.offset]
            .into_iter()
            .chain(&mut self.expiry)
            .for_each(|back| back.enter_plane(heaps));
    }

    #[inline(always)]
    fn next_slot(&mut self) -> usize {
        let slot = self.slot;
        self.slot = if slot + 1 == self.direction.rows { 0 } else { slot + 1 };
        slot
    }

    pub fn is_immediate_in(&self, layer: usize) -> bool {
        self.is_immediate && self.target == layer
    }

    pub fn is_straight(&self) -> bool {
        self.direction.along == 0
    }

    /// The rows of the current plane that inherit a tally.
    pub fn inheriting(&self) -> Range<usize> {
        self.direction.rows_left()
    }

    /// Lets the next `rows` rows go without their turns.
    pub fn skip(&mut self, rows: usize) {
        self.slot = (self.slot + rows) % self.direction.rows;
    }

    /// Lets the next row inherit what it would on the other line, which has tallies of the same shape.
    pub fn copy_next(&mut self, other: &TallyLine, arena: &mut [u64], planes: usize) {
        let words = planes * self.stride;
        let source = other.first_word + other.slot * words;
        arena.copy_within(source..source + words, self.first_word + self.slot * words);
        if let Some(shift) = self.shifts.get_mut(self.slot) {
            *shift = other.shifts[other.slot];
        }
    }

    /// Gives the next `rows` rows of a straight line their turns at once, for the caller to step through.
    pub fn turns(&mut self, rows: usize, planes: usize) -> Turns {
        let (words, slots) = (planes * self.stride, self.direction.rows);
        let next = self.first_word + self.slot * words;
        self.skip(rows);
        Turns { next, ring: (self.first_word, self.first_word + slots * words) }
    }

    /// The tally that the next row inherits, and whether it is a new one. Every row must take its turn, in order.
    #[inline(always)]
    pub fn next_tally(&mut self, row_in_plane: usize, arena: &mut [u64], planes: usize) -> (BitTally, bool) {
        let slot = self.next_slot();
        let first_word = self.first_word + slot * planes * self.stride;
        let is_new = !self.direction.leaves_row(row_in_plane);
        if is_new {
            arena[first_word..][..planes * self.stride].fill(0);
        }
        let shift = self.shifts.get_mut(slot).map_or(0, |shift| {
            *shift =
                if is_new { self.first_shift } else { shift.wrapping_sub(self.direction.along as usize) };
            *shift
        });
        (BitTally { start: first_word * 64 + shift, stride: self.stride }, is_new)
    }

    /// Returns the tally of the row, with the losses of earlier rows added.
    #[inline(always)]
    pub fn enter_row(
        &mut self,
        row: usize,
        row_in_plane: usize,
        history: &RecentLosses,
        arena: &mut [u64],
        planes: usize,
    ) -> BitTally {
        let slot = self.slot;
        let (tally, is_new) = self.next_tally(row_in_plane, arena, planes);
        if !self.is_immediate {
            if self.expiry.is_some() {
                let counts = self.counts_of(slot);
                if is_new {
                    self.counts[counts.clone()].fill(0);
                }
                let shift = self.shifts.get(slot).copied().unwrap_or(0);
                self.slide_window(counts.start + shift, (row, row_in_plane), history, tally, arena, planes);
            }
            for cell in reached(&self.offset, (row, row_in_plane), history, self.target, self.length) {
                tally.add(arena, planes, cell);
            }
        }
        tally
    }

    fn slide_window(
        &mut self,
        first_count: usize,
        row: (usize, usize),
        history: &RecentLosses,
        tally: BitTally,
        arena: &mut [u64],
        planes: usize,
    ) {
        let counts = &mut self.counts[first_count..];
        for cell in
            self.expiry.iter().flat_map(|expiry| reached(expiry, row, history, self.target, self.length))
        {
            if counts[cell] as usize <= planes {
                tally.lower(arena, counts[cell] as usize, cell);
            }
            counts[cell] -= 1;
        }
        reached(&self.offset, row, history, self.target, self.length).for_each(|cell| counts[cell] += 1);
    }

    #[inline(always)]
    pub fn leave_row(
        &self,
        row: usize,
        history: &RecentLosses,
        tally: BitTally,
        arena: &mut [u64],
        planes: usize,
    ) {
        if self.is_immediate {
            let summed =
                SummedTally { first: tally.start / 64, words: self.length.div_ceil(64), stride: self.stride };
            for &loss in history.losses(row, self.target) {
                match self.is_straight() {
                    true => summed.add(arena, planes, loss as usize / 64, 1 << (loss % 64)),
                    false => tally.add(arena, planes, loss as usize),
                }
            }
        }
    }

    /// Appends the tally of the row just left, if the next strip, `rows_away` rows on, inherits it.
    pub fn hand_over(&self, rows_away: usize, arena: &[u64], planes: usize, edge: &mut Vec<u64>) {
        if rows_away <= self.direction.rows_in_plane() {
            let slot = self.slot.checked_sub(1).unwrap_or(self.direction.rows - 1);
            let first_word = self.first_word + slot * planes * self.stride;
            edge.push(self.shifts.get(slot).map_or(0, |&shift| shift as u64));
            edge.extend_from_slice(&arena[first_word..][..planes * self.stride]);
            edge.extend(self.counts[self.counts_of(slot)].iter().copied().map(u64::from));
        }
    }

    /// The counterpart of [`hand_over`](Self::hand_over), in the next strip. It moves `edge` on.
    pub fn take_over(&mut self, rows_away: usize, arena: &mut [u64], planes: usize, edge: &mut &[u64]) {
        let (slot, words) = (self.next_slot(), planes * self.stride);
        if rows_away <= self.direction.rows_in_plane() {
            self.shifts.get_mut(slot).into_iter().for_each(|shift| *shift = edge[0] as usize);
            arena[self.first_word + slot * words..][..words].copy_from_slice(&edge[1..=words]);
            let counts = self.counts_of(slot);
            let (handed, rest) = edge[1 + words..].split_at(counts.len());
            self.counts[counts].iter_mut().zip(handed).for_each(|(count, &handed)| *count = handed as u32);
            *edge = rest;
        }
    }

    /// Where the counts of a tally lie. A ray with no end has none.
    fn counts_of(&self, slot: usize) -> Range<usize> {
        let length = if self.expiry.is_some() { self.stride * 64 } else { 0 };
        slot * length..(slot + 1) * length
    }
}

/// A straight line's place in its ring, small enough to stay in registers.
pub struct Turns {
    next: usize,
    ring: (usize, usize),
}

impl Turns {
    /// The first word of the next row's tally, which has `words` in all.
    #[inline(always)]
    pub fn take(&mut self, words: usize) -> usize {
        let first = self.next;
        self.next = if first + words == self.ring.1 { self.ring.0 } else { first + words };
        first
    }
}

/// The cells of a row from which the way `back` leads to a loss.
#[inline(always)]
fn reached(
    back: &Back,
    (row, row_in_plane): (usize, usize),
    history: &RecentLosses,
    layer: usize,
    length: usize,
) -> impl Iterator<Item = usize> {
    let losses = if back.leaves_row(row_in_plane) { history.losses(row - back.rows, layer) } else { &[] };
    let along = back.along;
    losses
        .iter()
        .map(move |&loss| (loss as usize).wrapping_add_signed(along))
        .filter(move |&cell| cell < length)
}
