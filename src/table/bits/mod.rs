//! The bit-parallel kernel for outcomes.
//!
//! A cell wins when its rays hold enough losses. Tallies hold those counts for a whole row as bits, so a
//! scan skips the won cells hundreds at a time, and only the few that it stops at are judged one by one.

mod history;
mod line;
mod marks;
mod scan;
mod wiring;

use self::history::History;
use self::line::Line;
use self::marks::{Marked, Marker};
pub use self::scan::MOST_PLANES;
use self::scan::{BLOCK, Tally, first_open};
pub use self::wiring::Wiring;
use self::wiring::{Inputs, Tail};
use super::guards::Guards;
use super::layers::Layers;
use super::losses::Losses;
use super::region::Region;
use crate::budget::{Account, Budget, Meter};
use crate::error::Result;
use crate::rules::eval::Mover;

/// The losses to count: those of one layer that were asked for.
#[derive(Clone, Copy)]
pub struct Counting {
    pub layer: usize,
    pub sorted: bool,
}

pub struct Sweep<'a> {
    game: &'a Layers,
    region: &'a Region,
    /// A row of one layer needs only the same row of earlier layers, so that each can be filled whole.
    rows_in_turn: bool,
    /// A position with few moves can win without enough winning ones.
    counts_moves: bool,
    planes: usize,
    length: usize,
    row_heap: usize,
    arena: Vec<u64>,
    tallies: Vec<Tally>,
    lines: Vec<Line>,
    marked: Vec<Marked>,
    /// The markers that read earlier rows.
    markers: Vec<Marker>,
    layers: Vec<Cursor>,
    history: History,
    /// Losses listed for each row, since without a look back only the first few matter.
    most_listed: usize,
    guards: Guards,
    row: usize,
    heaps: Vec<i64>,
    counting: Counting,
    counts_all: bool,
    pub count: u64,
    pub losses: Option<Losses>,
    meter: Meter,
    _account: Account,
}

/// One layer, and how far it has come in the current row.
struct Cursor {
    inputs: Inputs,
    /// The markers that read this layer's current row.
    markers: Vec<Marker>,
    others: Option<Mover>,
    /// Some guard may change from cell to cell, or there are other moves.
    judges_each: bool,
    /// All its guards hold throughout the plane.
    is_unguarded: bool,
    cell: usize,
    /// Up to here the steady guards keep their values, and these tallies and tails count.
    stretch_end: usize,
    tallies: Vec<usize>,
    tails: Vec<Tail>,
}

impl<'a> Sweep<'a> {
    /// Other moves look their results up, so with those `losses` must be given, and dense.
    pub fn new(
        (game, region, wiring): (&'a Layers, &'a Region, &Wiring),
        rows_in_turn: bool,
        counting: Counting,
        losses: Option<Losses>,
        budget: &Budget,
    ) -> Result<Self> {
        let history = History::new(wiring.rows_back(), region.layers, budget)?;
        let most_listed = if wiring.rows_back() > 0 { usize::MAX } else { wiring.planes };
        let Wiring { planes, mut lines, marked_tallies, mut markers, layers } = wiring.clone();
        let (mut account, mut words) = (budget.account(), 0);
        lines.iter_mut().try_for_each(|line| line.allocate(&mut words, planes, &mut account))?;
        let stride = region.row_length().div_ceil(64);
        let marked =
            (0..marked_tallies).map(|index| Tally { start: (words + index * planes * stride) * 64, stride });
        let guards = Guards::new(game, region, budget);
        let cursors = layers.into_iter().enumerate().map(|(layer, inputs)| {
            let others = (!game.layers[layer].others.is_empty())
                .then(|| Mover::new(game.form_of_others(layer), budget));
            let judges_each = others.is_some() || inputs.guards().any(|guard| !guards.is_steady(Some(guard)));
            let markers =
                markers.extract_if(.., |marker| marker.back.rows == 0 && marker.target == layer).collect();
            Cursor {
                inputs,
                markers,
                others,
                judges_each,
                is_unguarded: false,
                cell: 0,
                stretch_end: 0,
                tallies: Vec::new(),
                tails: Vec::new(),
            }
        });
        let form = &game.bare;
        Ok(Self {
            game,
            region,
            rows_in_turn,
            counts_moves: form.misere || form.veto.is_some_and(|veto| !veto.strict),
            planes,
            length: region.row_length(),
            row_heap: region.row_heap(),
            arena: account.filled(words + marked_tallies * planes * stride + BLOCK + 1, 0)?,
            tallies: lines.iter().map(|_| Tally::default()).chain(marked).collect(),
            marked: (0..marked_tallies).map(|index| Marked::new(lines.len() + index)).collect(),
            lines,
            layers: cursors.collect(),
            markers,
            history,
            most_listed,
            guards,
            row: 0,
            heaps: vec![0; region.heaps()],
            counting,
            counts_all: region.is_plain() && !counting.sorted,
            count: 0,
            losses,
            meter: Meter::new(budget),
            _account: account,
        })
    }

    pub fn run(&mut self, instructions: pulp::Arch) -> Result<()> {
        instructions.dispatch(self)
    }

    #[inline(always)]
    fn fill(&mut self) -> Result<()> {
        let (rows, rows_in_plane, plane_heap) =
            (self.region.rows(), self.region.rows_in_plane(), self.region.plane_heap());
        let steps_a_row = (1 + self.length / 512) * self.tallies.len() + self.markers.len() + 1;
        while self.row < rows {
            self.enter_plane()?;
            for row_in_plane in 0..rows_in_plane {
                if let Some(size) = self.heaps.get_mut(plane_heap) {
                    *size = row_in_plane as i64;
                }
                self.enter_row(row_in_plane);
                self.fill_row()?;
                self.row += 1;
                self.spend(steps_a_row, 0)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn spend(&mut self, steps: usize, cell: usize) -> Result<()> {
        if self.meter.tick(steps)? {
            let total = self.region.rows() * self.length;
            self.meter.budget().report(
                "positions",
                (self.row * self.length + cell) as u64,
                Some(total as u64),
            );
        }
        Ok(())
    }

    fn enter_plane(&mut self) -> Result<()> {
        self.region.locate_row(self.row, &mut self.heaps);
        self.guards.enter_plane(&self.heaps)?;
        self.lines.iter_mut().for_each(|line| line.enter_plane(&self.heaps));
        self.markers.iter_mut().for_each(|marker| marker.back.enter_plane(&self.heaps));
        for layer in 0..self.layers.len() {
            let was_unguarded = self.layers[layer].is_unguarded;
            let is_unguarded =
                self.layers[layer].inputs.guards().all(|guard| self.guards.holds_in_plane(Some(guard)));
            self.layers[layer].is_unguarded = is_unguarded;
            if is_unguarded && !was_unguarded {
                self.enter_stretch(layer)?;
            }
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
        for marked in &mut self.marked {
            marked.clear(self.tallies[marked.tally], &mut self.arena, planes);
        }
        for marker in self.markers.iter_mut().filter(|marker| marker.back.leaves_row(row_in_plane)) {
            let marked = &mut self.marked[marker.tally];
            marker.start_row();
            for &loss in self.history.losses(row - marker.back.rows, marker.target) {
                marker.mark(loss as usize, self.tallies[marked.tally], marked, &mut self.arena, planes);
            }
        }
        for cursor in &mut self.layers {
            (cursor.cell, cursor.stretch_end) = (0, if cursor.is_unguarded { self.length } else { 0 });
            cursor.markers.iter_mut().for_each(Marker::start_row);
        }
    }

    /// Where layers read each other within a row, the one that is furthest behind always goes next.
    #[inline(always)]
    fn fill_row(&mut self) -> Result<()> {
        let mut layer = 0;
        loop {
            let mut judged_until = self.length;
            if !self.rows_in_turn {
                layer = (0..self.layers.len()).min_by_key(|&layer| self.layers[layer].cell).unwrap_or(0);
                judged_until = self.layers[layer].cell + 1;
            }
            if self.layers.get(layer).is_none_or(|cursor| cursor.cell == self.length) {
                return Ok(());
            }
            self.advance(layer, judged_until)?;
            layer += 1;
        }
    }

    /// Settles the layer's cells before `judged_until`, and skips those after it that are already won.
    #[inline(always)]
    fn advance(&mut self, layer: usize, judged_until: usize) -> Result<()> {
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
            let cell =
                first_open(&self.arena, &self.tallies, &cursor.tallies, self.planes - from_tails, from, end);
            if cell >= end.min(judged_until) {
                cursor.cell = cell.min(end);
                continue;
            }
            cursor.cell = cell + 1;
            let is_in_doubt = cursor.judges_each || self.counts_moves && cell < cursor.inputs.plenty_from;
            if !(is_in_doubt && self.is_win(layer, cell)?) {
                self.add_loss(layer, cell)?;
            }
        }
        Ok(())
    }

    fn enter_stretch(&mut self, layer: usize) -> Result<()> {
        let Self { guards, heaps, .. } = self;
        let cursor = &mut self.layers[layer];
        heaps[self.row_heap] = cursor.cell as i64;
        cursor.stretch_end = self.length;
        let mut counts = |guard: Option<usize>| -> Result<bool> {
            let Some(number) = guard.filter(|_| !guards.holds_in_plane(guard)) else { return Ok(true) };
            cursor.stretch_end = guards.next_change(number, heaps, cursor.cell, cursor.stretch_end)?;
            Ok(guards.is_steady(guard) && guards.holds(guard, heaps)?)
        };
        cursor.tallies.clear();
        for &(tally, guard) in &cursor.inputs.tallies {
            cursor.tallies.extend(counts(guard)?.then_some(tally));
        }
        cursor.tails.clear();
        for &tail in &cursor.inputs.tails {
            cursor.tails.extend(counts(tail.guard)?.then_some(tail));
        }
        Ok(())
    }

    /// Judges one cell in full.
    fn is_win(&mut self, layer: usize, cell: usize) -> Result<bool> {
        self.spend(4, cell)?;
        let Self { game, region, guards, heaps, planes, .. } = self;
        let cursor = &mut self.layers[layer];
        heaps[self.row_heap] = cell as i64;
        let from_tallies = cursor
            .inputs
            .tallies
            .iter()
            .map(|&(tally, guard)| (self.tallies[tally].count(&self.arena, *planes, cell), guard));
        let from_tails = cursor.inputs.tails.iter().map(|tail| {
            let losses = self.history.losses(self.row, tail.target).iter().take(*planes);
            (losses.filter(|&&loss| loss as usize + tail.offset <= cell).count(), tail.guard)
        });
        let mut winning = 0;
        for (count, guard) in from_tallies.chain(from_tails).filter(|&(count, _)| count > 0) {
            winning += if guards.holds(guard, heaps)? { count } else { 0 };
            if winning >= *planes {
                return Ok(true);
            }
        }
        let mut moves = 0;
        if let (Some(mover), Some(losses)) = (&mut cursor.others, &self.losses) {
            let mut result = Vec::new();
            mover.each_move(heaps, |step| {
                result.clear();
                step.apply(&game.bare, heaps, &mut result);
                let cell = region.cell(&result, game.layers[layer].others[step.family].1);
                (moves, winning) = (1, usize::from(cell.is_some_and(|cell| losses.contains(cell))));
                Ok(winning == 0)
            })?;
        }
        if !self.counts_moves || cell >= cursor.inputs.plenty_from {
            return Ok(winning >= *planes);
        }
        for arrow in &game.layers[layer].rays {
            let fitting = arrow.shape.moves_from(heaps).min(*planes as i64) as usize;
            moves += if fitting > 0 && guards.holds(arrow.guard, heaps)? { fitting } else { 0 };
            if moves >= *planes {
                break;
            }
        }
        Ok(game.bare.is_win(winning as u64, moves as u64))
    }

    #[inline(always)]
    fn add_loss(&mut self, layer: usize, cell: usize) -> Result<()> {
        if self.history.losses(self.row, layer).len() < self.most_listed {
            self.history.add(self.row, layer, cell)?;
        }
        let mut steps = 1;
        for marker in &mut self.layers[layer].markers {
            let marked = &mut self.marked[marker.tally];
            marker.mark(cell, self.tallies[marked.tally], marked, &mut self.arena, self.planes);
            steps += marker.moves();
        }
        if let Some(losses) = &mut self.losses {
            losses.insert((self.row * self.layers.len() + layer) * self.length + cell)?;
        }
        if layer == self.counting.layer {
            self.count += u64::from(self.counts_all || self.is_counted(cell));
        }
        self.spend(steps, cell)
    }

    fn is_counted(&mut self, cell: usize) -> bool {
        self.heaps[self.row_heap] = cell as i64;
        self.region.was_asked_for(&self.heaps) && (!self.counting.sorted || self.heaps.is_sorted())
    }
}

/// The whole sweep is inlined here, so that it is compiled once for each instruction set.
impl pulp::WithSimd for &mut Sweep<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Result<()> {
        self.fill()
    }
}
