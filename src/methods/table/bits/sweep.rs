//! One pass through the rows of a strip.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cursor::LayerCursor;
use super::history::RecentLosses;
use super::line::TallyLine;
use super::marks::{Marked, Marker};
use super::scan::{BitTally, SPARE_WORDS};
use super::strips::RowStrip;
use super::{BitJob, BitWiring, Counting, Keep};
use crate::budget::{Account, Meter};
use crate::error::Result;
use crate::methods::table::guards::Guards;
use crate::methods::table::losses::Losses;
use crate::support::lanes::{Lanes, WORDS, WithLanes};

pub struct BitSweep<'a> {
    pub(super) job: BitJob<'a>,
    pub(super) strip: RowStrip,
    pub(super) size: RowSize,
    pub(super) at: RowPlace,
    pub(super) wins: KnownWins,
    pub(super) layers: Vec<LayerCursor>,
    pub(super) guards: Guards,
    pub(super) kept: KeptLosses,
    progress: StripProgress<'a>,
    /// Room that is used again: for the losses of a plain plane, and for the result of a move.
    pub(super) plain_losses: Vec<u32>,
    pub(super) result: Vec<i64>,
}

/// What the inner loops need of the region, at hand.
#[derive(Clone, Copy)]
pub(super) struct RowSize {
    /// The planes of bits in a tally.
    pub planes: usize,
    pub length: usize,
    pub row_heap: usize,
    pub plane_heap: usize,
}

/// The current row.
pub(super) struct RowPlace {
    /// Its number in the strip, and in the table.
    pub row: usize,
    pub table_row: usize,
    pub heaps: Vec<i64>,
}

/// What the losses so far win in the current row, and the devices that carry them there.
pub(super) struct KnownWins {
    /// The bits of all the tallies.
    pub arena: Vec<u64>,
    /// One for each line, and then those that markers fill.
    pub tallies: Vec<BitTally>,
    pub lines: Vec<TallyLine>,
    /// Each line that crosses the diagonal of a mirror, with its image.
    pub mirrored_lines: Vec<[usize; 2]>,
    pub marked: Vec<Marked>,
    /// The markers that read earlier rows.
    pub markers: Vec<Marker>,
    pub history: RecentLosses,
    /// Losses listed for each row. Where only tails read them, the first few are enough.
    pub most_listed: usize,
    _account: Account,
}

/// The result of a strip.
pub(super) struct KeptLosses {
    pub counting: Counting,
    /// Every loss of that layer counts, so its position need not be worked out.
    pub counts_all: bool,
    pub count: u64,
    pub losses: Option<Losses>,
}

struct StripProgress<'a> {
    meter: Meter,
    /// Positions done by all strips, and by this one.
    done_by_all: &'a AtomicU64,
    done: u64,
}

impl WithLanes for BitSweep<'_> {
    /// `None` if a neighbouring strip has failed.
    type Output = Result<Option<(u64, Losses)>>;

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) -> Self::Output {
        let rows_in_plane = self.job.region.rows_in_plane();
        let planes = self.job.region.rows() / rows_in_plane;
        let (mut taken, mut edges) = (Vec::new(), Vec::new());
        for first in (0..planes).step_by(self.strip.edges_at_once) {
            if let Some(before) = &self.strip.before {
                let Ok(received) = before.recv() else { return Ok(None) };
                taken = received;
            }
            let mut unread = &taken[..];
            for plane in first..planes.min(first + self.strip.edges_at_once) {
                self.fill_plane(lanes, plane * rows_in_plane, &mut unread, &mut edges)?;
            }
            if self.strip.after.as_ref().is_some_and(|after| after.send(edges.clone()).is_err()) {
                return Ok(None);
            }
            edges.clear();
        }
        let losses = self.kept.losses.map_or_else(|| Losses::new(0, true, self.job.budget), Ok)?;
        Ok(Some((self.kept.count, losses)))
    }
}

impl<'a> BitSweep<'a> {
    pub fn new(
        job: BitJob<'a>,
        strip: RowStrip,
        mut wiring: BitWiring,
        done_by_all: &'a AtomicU64,
    ) -> Result<Self> {
        let BitJob { game, region, budget, .. } = job;
        let (planes, inputs) = (wiring.planes, wiring.layers.clone());
        let (rows_back, guards) = (wiring.rows_back(), Guards::new(game, region, budget));
        let cursor = |(layer, inputs)| {
            LayerCursor::new(job, layer, inputs, &mut wiring.markers, wiring.lines.len(), &guards)
        };
        let layers = inputs.into_iter().enumerate().map(cursor).collect();
        let (length, row_heap, plane_heap) = (region.row_length(), region.row_heap(), region.plane_heap());
        Ok(Self {
            job,
            strip,
            size: RowSize { planes, length, row_heap, plane_heap },
            at: RowPlace { row: 0, table_row: 0, heaps: vec![0; region.heaps()] },
            wins: KnownWins::new(job, wiring, rows_back)?,
            layers,
            guards,
            kept: KeptLosses::new(job)?,
            progress: StripProgress { meter: Meter::new(budget), done_by_all, done: 0 },
            plain_losses: Vec::new(),
            result: Vec::new(),
        })
    }

    /// Counts work, and now and then reports that the sweep has come as far as `cell`.
    #[inline(always)]
    pub(super) fn spend(&mut self, steps: usize, cell: usize) -> Result<()> {
        if self.progress.meter.tick(steps)? {
            let total = self.job.region.rows() * self.size.length;
            self.progress.report((self.at.row * self.size.length + cell) as u64, total as u64);
        }
        Ok(())
    }

    /// Reads the plane's edge from `taken`, and appends its own to `edges`.
    #[inline(always)]
    fn fill_plane<L: Lanes>(
        &mut self,
        lanes: L,
        first_row: usize,
        taken: &mut &[u64],
        edges: &mut Vec<u64>,
    ) -> Result<()> {
        let (rows, edge_rows) = (self.strip.rows.clone(), self.strip.edge_rows);
        let first_local = if self.strip.before.is_some() { edge_rows } else { 0 };
        let edge_from = if self.strip.after.is_some() { rows.end - edge_rows } else { rows.end };
        self.job.region.locate_row(first_row, &mut self.at.heaps);
        let diagonal = self.job.mirror.map_or(rows.end, |mirror| self.at.heaps[mirror.outer] as usize);
        // An edge that lies wholly beyond the diagonal is not handed over.
        if diagonal + first_local < rows.start {
            self.skip_rows(first_local + rows.len());
            return self.spend(self.wins.lines.len() + 1, 0);
        }
        self.enter_plane()?;
        if self.strip.before.is_some() {
            *taken = self.take_over(taken)?;
        }
        let (mut next, plain_end) = (rows.start, edge_from.min(diagonal));
        if plain_end > next && self.is_plain_plane() {
            self.fill_plain_rows(first_local..first_local + plain_end - next, first_row + next)?;
            next = plain_end;
        }
        let steps_a_row =
            (1 + self.size.length / 512) * self.wins.tallies.len() + self.wins.markers.len() + 1;
        let end = if diagonal < edge_from { (diagonal + 1).max(next) } else { rows.end };
        for size in next..end {
            if size > diagonal {
                self.wins.lines.iter_mut().for_each(|line| line.skip(1));
            } else {
                if size == diagonal {
                    self.reflect_lines();
                }
                self.move_to_row(first_row + size, size);
                self.enter_row(size - rows.start + first_local);
                self.fill_row(lanes)?;
                self.leave_row();
            }
            if size >= edge_from {
                self.hand_over(rows.end - size, edges);
            }
            self.spend(steps_a_row, self.size.length)?;
            self.at.row += 1;
        }
        self.skip_rows(rows.end - end);
        Ok(())
    }

    fn enter_plane(&mut self) -> Result<()> {
        self.guards.enter_plane(&self.at.heaps)?;
        self.wins.lines.iter_mut().for_each(|line| line.enter_plane(&self.at.heaps));
        self.wins.markers.iter_mut().for_each(|marker| marker.back.enter_plane(&self.at.heaps));
        for layer in 0..self.layers.len() {
            let cursor = &mut self.layers[layer];
            let is_unguarded = cursor.inputs.guards().all(|guard| self.guards.holds_in_plane(Some(guard)));
            if is_unguarded & !std::mem::replace(&mut cursor.is_unguarded, is_unguarded) {
                self.enter_stretch(layer)?;
            }
        }
        Ok(())
    }
}

impl KnownWins {
    fn new(job: BitJob, wiring: BitWiring, rows_back: usize) -> Result<Self> {
        let mirrored_lines = job.mirror.map_or(Vec::new(), |mirror| wiring.mirrored_lines(mirror));
        let BitWiring { planes, mut lines, marked_tallies, markers, layers, .. } = wiring;
        let history = RecentLosses::new(rows_back, job.region.layers, job.budget)?;
        let (mut account, stride) = (job.budget.account(), job.region.row_length().div_ceil(64));
        let needed =
            lines.iter().map(|line| line.words(planes)).sum::<usize>() + marked_tallies * planes * stride;
        let arena: Vec<u64> = account.filled(needed + WORDS + SPARE_WORDS, 0)?;
        // A block that starts on a cache line is read in one piece.
        let mut words = arena.as_ptr().align_offset(WORDS * 8).min(WORDS);
        lines.iter_mut().try_for_each(|line| line.allocate(&mut words, planes, &mut account))?;
        let marked = (0..marked_tallies)
            .map(|index| BitTally { start: (words + index * planes * stride) * 64, stride });
        let lists_all = job.region.rows() > 1 || layers.iter().any(|inputs| !inputs.echoes.is_empty());
        Ok(Self {
            arena,
            tallies: lines.iter().map(|_| BitTally::default()).chain(marked).collect(),
            marked: (0..marked_tallies).map(|index| Marked::new(lines.len() + index)).collect(),
            lines,
            mirrored_lines,
            markers,
            history,
            most_listed: if lists_all { usize::MAX } else { planes },
            _account: account,
        })
    }
}

impl KeptLosses {
    fn new(BitJob { region, keep, budget, .. }: BitJob) -> Result<Self> {
        const NO_LAYER: Counting = Counting { layer: usize::MAX, sorted: false };
        let (counting, losses) = match keep {
            Keep::Count(counting) => (counting, None),
            _ => (NO_LAYER, Some(Losses::new(region.cells(), keep == Keep::ListOfLosses, budget)?)),
        };
        Ok(Self { counting, counts_all: region.is_plain() && !counting.sorted, count: 0, losses })
    }
}

impl StripProgress<'_> {
    fn report(&mut self, done: u64, total: u64) {
        let more = done.saturating_sub(self.done);
        self.done += more;
        let done_by_all = self.done_by_all.fetch_add(more, Relaxed) + more;
        self.meter.budget().report("positions", done_by_all.min(total), Some(total));
    }
}
