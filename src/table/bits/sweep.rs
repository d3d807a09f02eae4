//! One pass through the rows of a strip.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pulp::Arch;

use super::history::History;
use super::leaps::Leaps;
use super::line::Line;
use super::marks::{Marked, Marker};
use super::scan::{SPARE_WORDS, Tally, first_open};
use super::strips::Strip;
use super::wiring::{Inputs, Tail};
use super::{Counting, Job, Keep, Wiring};
use crate::budget::{Account, Meter};
use crate::error::Result;
use crate::lanes::{Lanes, WORDS, WithLanes};
use crate::rules::eval::Mover;
use crate::table::guards::Guards;
use crate::table::layers::Layers;
use crate::table::losses::Losses;
use crate::table::region::Region;

pub struct Sweep<'a> {
    pub(super) game: &'a Layers,
    pub(super) region: &'a Region,
    pub(super) strip: Strip,
    rows_in_turn: bool,
    /// A position with few moves can win without enough winning ones.
    pub(super) counts_moves: bool,
    pub(super) planes: usize,
    pub(super) length: usize,
    pub(super) row_heap: usize,
    plane_heap: usize,
    pub(super) instructions: Arch,
    pub(super) plain_losses: Vec<u32>,
    pub(super) arena: Vec<u64>,
    pub(super) tallies: Vec<Tally>,
    pub(super) lines: Vec<Line>,
    marked: Vec<Marked>,
    /// The markers that read earlier rows.
    markers: Vec<Marker>,
    pub(super) layers: Vec<Cursor>,
    pub(super) history: History,
    /// Losses listed for each row. Where only tails read them, the first few are enough.
    most_listed: usize,
    pub(super) guards: Guards,
    /// The current row, as the strip numbers it and as the table does.
    pub(super) row: usize,
    table_row: usize,
    pub(super) heaps: Vec<i64>,
    pub(super) result: Vec<i64>,
    pub(super) counting: Counting,
    pub(super) counts_all: bool,
    pub(super) count: u64,
    pub(super) losses: Option<Losses>,
    pub(super) meter: Meter,
    /// Positions done by all strips, and this one's share of them.
    done: (&'a AtomicU64, u64),
    _account: Account,
}

/// One layer, and how far it has come in the current row.
pub(super) struct Cursor {
    pub inputs: Inputs,
    /// The markers that read this layer's current row.
    pub markers: Vec<(Marker, Option<Leaps>)>,
    pub others: Option<Mover>,
    /// Cells before this may win although a scan stops at them.
    in_doubt_until: usize,
    /// All its guards hold throughout the plane.
    pub is_unguarded: bool,
    pub has_leaps: bool,
    pub cell: usize,
    /// Up to here the steady guards keep their values, and these tallies and tails count.
    pub stretch_end: usize,
    pub tallies: Vec<usize>,
    pub tails: Vec<Tail>,
}

impl WithLanes for Sweep<'_> {
    /// `None` if a neighbouring strip has failed.
    type Output = Result<Option<(u64, Losses)>>;

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) -> Self::Output {
        let (rows_in_plane, rows) = (self.region.rows_in_plane(), self.strip.rows.clone());
        let first_local = if self.strip.before.is_some() { self.strip.edge_rows } else { 0 };
        let edge_from = if self.strip.after.is_some() { rows.end - self.strip.edge_rows } else { rows.end };
        let steps_a_row = (1 + self.length / 512) * self.tallies.len() + self.markers.len() + 1;
        for first_row in (0..self.region.rows()).step_by(rows_in_plane) {
            self.enter_plane(first_row)?;
            match self.strip.before.as_ref().map(|before| before.recv()) {
                Some(Ok(edge)) => self.take_over(&edge)?,
                Some(Err(_)) => return Ok(None),
                None => {}
            }
            let mut edge = Vec::new();
            let mut next = rows.start;
            if edge_from > next && self.is_plain_plane() {
                self.fill_plain_rows(first_local..first_local + edge_from - next, first_row + next)?;
                next = edge_from;
            }
            for size in next..rows.end {
                self.move_to_row(first_row + size, size);
                self.enter_row(size - rows.start + first_local);
                self.fill_row(lanes)?;
                for (line, &tally) in self.lines.iter().zip(&self.tallies) {
                    line.leave_row(self.row, &self.history, tally, &mut self.arena, self.planes);
                }
                if size >= edge_from {
                    self.hand_over(rows.end - size, &mut edge);
                }
                self.spend(steps_a_row, self.length)?;
                self.row += 1;
            }
            if self.strip.after.as_ref().is_some_and(|after| after.send(edge).is_err()) {
                return Ok(None);
            }
        }
        let losses = self.losses.map_or_else(|| Losses::new(0, true, self.meter.budget()), Ok)?;
        Ok(Some((self.count, losses)))
    }
}

impl<'a> Sweep<'a> {
    pub fn new(job: Job<'a>, strip: Strip, wiring: Wiring, done: &'a AtomicU64) -> Result<Self> {
        let Job { game, region, rows_in_turn, keep, budget, .. } = job;
        let history = History::new(wiring.rows_back(), region.layers, budget)?;
        let lists_all = region.rows() > 1 || wiring.layers.iter().any(|inputs| !inputs.echoes.is_empty());
        let Wiring { planes, mut lines, marked_tallies, mut markers, layers } = wiring;
        let mut account = budget.account();
        let stride = region.row_length().div_ceil(64);
        let needed =
            lines.iter().map(|line| line.words(planes)).sum::<usize>() + marked_tallies * planes * stride;
        let arena: Vec<u64> = account.filled(needed + WORDS + SPARE_WORDS, 0)?;
        // A block that starts on a cache line is read in one piece.
        let mut words = arena.as_ptr().align_offset(WORDS * 8).min(WORDS);
        lines.iter_mut().try_for_each(|line| line.allocate(&mut words, planes, &mut account))?;
        let marked =
            (0..marked_tallies).map(|index| Tally { start: (words + index * planes * stride) * 64, stride });
        let guards = Guards::new(game, region, budget);
        let counts_moves = game.bare.misere || game.bare.veto.is_some_and(|veto| !veto.strict);
        let first_marked = lines.len();
        let cursors = layers.into_iter().enumerate().map(|(layer, inputs)| {
            let others = (!game.layers[layer].others.is_empty())
                .then(|| Mover::new(game.form_of_others(layer), budget));
            let judges_each = others.is_some() || inputs.guards().any(|guard| !guards.is_steady(Some(guard)));
            let own = markers.extract_if(.., |marker| marker.back.rows == 0 && marker.target == layer);
            let with_leaps = own.map(|marker| {
                // Only the layer's own scan is known to stop at each span.
                let tally = first_marked + marker.tally;
                let is_own = inputs.tallies.iter().any(|&(own, _)| own == tally);
                let leaps = (is_own && planes == 1 && region.rows() == 1)
                    .then(|| Leaps::new(marker.steps(), tally, region.row_length(), job.span, budget));
                (marker, leaps.flatten())
            });
            let markers: Vec<_> = with_leaps.collect();
            Cursor {
                has_leaps: markers.iter().any(|(_, leaps)| leaps.is_some()),
                markers,
                others,
                in_doubt_until: if judges_each {
                    usize::MAX
                } else if counts_moves {
                    inputs.plenty_from
                } else {
                    0
                },
                inputs,
                is_unguarded: false,
                cell: 0,
                stretch_end: 0,
                tallies: Vec::new(),
                tails: Vec::new(),
            }
        });
        let (counting, losses) = match keep {
            Keep::Count(counting) => (counting, None),
            _ => (
                Counting { layer: usize::MAX, sorted: false },
                Some(Losses::new(region.cells(), keep == Keep::ListOfLosses, budget)?),
            ),
        };
        Ok(Self {
            game,
            region,
            strip,
            rows_in_turn,
            counts_moves,
            planes,
            length: region.row_length(),
            row_heap: region.row_heap(),
            plane_heap: region.plane_heap(),
            instructions: job.instructions,
            plain_losses: Vec::new(),
            arena,
            tallies: lines.iter().map(|_| Tally::default()).chain(marked).collect(),
            marked: (0..marked_tallies).map(|index| Marked::new(lines.len() + index)).collect(),
            lines,
            layers: cursors.collect(),
            markers,
            history,
            most_listed: if lists_all { usize::MAX } else { planes },
            guards,
            row: 0,
            table_row: 0,
            heaps: vec![0; region.heaps()],
            result: Vec::new(),
            counting,
            counts_all: region.is_plain() && !counting.sorted,
            count: 0,
            losses,
            meter: Meter::new(budget),
            done: (done, 0),
            _account: account,
        })
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize, cell: usize) -> Result<()> {
        if self.meter.tick(steps)? {
            let more = ((self.row * self.length + cell) as u64).saturating_sub(self.done.1);
            self.done.1 += more;
            let total = (self.region.rows() * self.length) as u64;
            self.meter.budget().report(
                "positions",
                total.min(self.done.0.fetch_add(more, Relaxed) + more),
                Some(total),
            );
        }
        Ok(())
    }

    fn enter_plane(&mut self, first_row: usize) -> Result<()> {
        self.region.locate_row(first_row, &mut self.heaps);
        self.guards.enter_plane(&self.heaps)?;
        self.lines.iter_mut().for_each(|line| line.enter_plane(&self.heaps));
        self.markers.iter_mut().for_each(|marker| marker.back.enter_plane(&self.heaps));
        for layer in 0..self.layers.len() {
            let cursor = &mut self.layers[layer];
            let is_unguarded = cursor.inputs.guards().all(|guard| self.guards.holds_in_plane(Some(guard)));
            if is_unguarded & !std::mem::replace(&mut cursor.is_unguarded, is_unguarded) {
                self.enter_stretch(layer)?;
            }
        }
        Ok(())
    }

    fn hand_over(&self, rows_away: usize, edge: &mut Vec<u64>) {
        for losses in (0..self.layers.len()).map(|layer| self.history.losses(self.row, layer)) {
            edge.push(losses.len() as u64);
            edge.extend(losses.iter().copied().map(u64::from));
        }
        self.lines
            .iter()
            .zip(&self.tallies)
            .for_each(|(line, &tally)| line.hand_over(rows_away, tally, &self.arena, self.planes, edge));
    }

    /// The rows of the edge come first in each plane of the strip, as if it had filled them itself.
    fn take_over(&mut self, mut edge: &[u64]) -> Result<()> {
        for rows_away in (1..=self.strip.edge_rows).rev() {
            self.history.start_row(self.row);
            for layer in 0..self.layers.len() {
                let (losses, rest) = edge[1..].split_at(edge[0] as usize);
                losses.iter().try_for_each(|&loss| self.history.add(self.row, layer, loss as usize))?;
                edge = rest;
            }
            self.lines
                .iter_mut()
                .for_each(|line| line.take_over(rows_away, &mut self.arena, self.planes, &mut edge));
            self.row += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn enter_row(&mut self, row_in_plane: usize) {
        let Self { row, planes, .. } = *self;
        self.history.start_row(row);
        for (line, tally) in self.lines.iter_mut().zip(&mut self.tallies) {
            *tally = line.enter_row(row, row_in_plane, &self.history, &mut self.arena, planes);
        }
        if self.marked.is_empty() {
            return;
        }
        for marked in &mut self.marked {
            marked.clear(self.tallies[marked.tally], &mut self.arena, planes);
        }
        for marker in self.markers.iter_mut().filter(|marker| marker.back.leaves_row(row_in_plane)) {
            let marked = &mut self.marked[marker.tally];
            marker.start_row();
            for &loss in self.history.losses(row - marker.back.rows, marker.target) {
                marker.mark(loss as usize, 0, self.tallies[marked.tally], marked, &mut self.arena, planes);
            }
        }
        self.layers
            .iter_mut()
            .flat_map(|cursor| &mut cursor.markers)
            .for_each(|(marker, _)| marker.start_row());
    }

    #[inline(always)]
    fn fill_row<L: Lanes>(&mut self, lanes: L) -> Result<()> {
        for cursor in &mut self.layers {
            (cursor.cell, cursor.stretch_end) =
                (0, if cursor.is_unguarded && !cursor.has_leaps { self.length } else { 0 });
        }
        let mut layer = 0;
        loop {
            let mut judged_until = self.length;
            // Where layers read each other within a row, the one that is furthest behind always goes next.
            if !self.rows_in_turn {
                layer = (0..self.layers.len()).min_by_key(|&layer| self.layers[layer].cell).unwrap_or(0);
                judged_until = self.layers[layer].cell + 1;
            }
            if self.layers.get(layer).is_none_or(|cursor| cursor.cell == self.length) {
                return Ok(());
            }
            self.advance(lanes, layer, judged_until)?;
            layer += 1;
        }
    }

    #[inline(always)]
    pub(super) fn move_to_row(&mut self, table_row: usize, size: usize) {
        self.table_row = table_row;
        self.heaps.get_mut(self.plane_heap).into_iter().for_each(|heap| *heap = size as i64);
    }

    /// Settles the layer's cells before `judged_until`, and skips those after it that are already won.
    #[inline(always)]
    fn advance<L: Lanes>(&mut self, lanes: L, layer: usize, judged_until: usize) -> Result<()> {
        if self.layers[layer].inputs.is_nim {
            self.layers[layer].cell = self.length;
            let loss = self.nim_loss();
            return if loss < self.length { self.settle(layer, loss) } else { Ok(()) };
        }
        while self.layers[layer].cell < judged_until {
            if self.layers[layer].cell == self.layers[layer].stretch_end {
                self.enter_stretch(layer)?;
            }
            let cursor = &mut self.layers[layer];
            let (from, mut end, mut from_tails) = (cursor.cell, cursor.stretch_end, 0);
            for tail in &cursor.tails {
                for &loss in self.history.losses(self.row, tail.target).iter().take(self.planes) {
                    match loss as usize + tail.offset {
                        first_won if first_won <= from => from_tails += 1,
                        first_won => end = end.min(first_won),
                    }
                }
            }
            if from_tails >= self.planes {
                cursor.cell = cursor.stretch_end;
                continue;
            }
            let tallies = cursor.tallies.iter().map(|&tally| self.tallies[tally]);
            let cell = first_open(lanes, &self.arena, tallies, self.planes - from_tails, from, end);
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
            self.history
                .losses(self.row, target)
                .iter()
                .for_each(|&loss| is_in_doubt |= loss as usize == cell);
        }
        if is_in_doubt && self.is_win(layer, cell)? {
            return Ok(());
        }
        if self.history.losses(self.row, layer).len() < self.most_listed {
            self.history.add(self.row, layer, cell)?;
        }
        let mut steps = 1;
        for (marker, leaps) in &mut self.layers[layer].markers {
            let postponed =
                leaps.as_mut().and_then(|leaps| leaps.postpone(cell).then(|| leaps.count())).unwrap_or(0);
            let marked = &mut self.marked[marker.tally];
            marker.mark(cell, postponed, self.tallies[marked.tally], marked, &mut self.arena, self.planes);
            steps += marker.moves() - postponed;
        }
        self.keep(layer, cell)?;
        self.spend(steps, cell)
    }

    #[inline(always)]
    pub(super) fn keep(&mut self, layer: usize, loss: usize) -> Result<()> {
        if layer == self.counting.layer {
            self.count += u64::from(self.counts_all || self.is_counted(loss));
        }
        let cell = (self.table_row * self.layers.len() + layer) * self.length + loss;
        self.losses.as_mut().map_or(Ok(()), |losses| losses.insert(cell))
    }

    /// The cell of the current row that makes the XOR of the heaps 0.
    pub(super) fn nim_loss(&self) -> usize {
        self.heaps.iter().fold(self.heaps[self.row_heap], |xor, heap| xor ^ heap) as usize
    }

    fn is_counted(&mut self, cell: usize) -> bool {
        self.heaps[self.row_heap] = cell as i64;
        self.region.was_asked_for(&self.heaps) && (!self.counting.sorted || self.heaps.is_sorted())
    }
}
