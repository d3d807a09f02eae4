//! Cuts a table into strips, each of some rows of every plane, for the cache and for threads.
//!
//! No move leads to a later strip. So a strip needs only the *edge* of the one before it, plane by plane: the
//! losses and tallies of its last few rows. Strips run side by side, each a little behind the last.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::sweep::BitSweep;
use super::{BitJob, BitWiring, HeapMirror, Keep};
use crate::budget::{Budget, Cost};
use crate::error::{Error, Result};
use crate::methods::table::layers::Layers;
use crate::methods::table::losses::Losses;
use crate::methods::table::region::Region;
use crate::methods::table::threads::{free_threads, side_by_side};
use crate::support::lanes::dispatch;
use crate::text;

/// What the tallies of a strip should fit in: part of a core's own cache.
const CACHE_BYTES: f64 = 400_000.0;
/// The most that the edges waiting for a strip's turn may take.
const MOST_WAITING_BYTES: f64 = 40e6;
/// Under a mirror, each strip has less to do than the one before. So a thread takes at least so many, to even that out.
const MIRRORED_ROUNDS: usize = 4;
const LEAST_ROWS: usize = 32;
/// Planes by which a strip may run ahead of the next.
const LEAD: usize = 256;

pub struct RowStrip {
    /// Its own rows in each plane.
    pub rows: Range<usize>,
    /// How many rows make an edge.
    pub edge_rows: usize,
    /// The edges of this many planes go in one message, since waking a thread takes longer than a plane does.
    pub edges_at_once: usize,
    pub before: Option<Receiver<Vec<u64>>>,
    pub after: Option<SyncSender<Vec<u64>>>,
}

/// `None` where one strip is best.
pub fn strip_rows(
    game: &Layers,
    region: &Region,
    mirror: Option<HeapMirror>,
    cost: Cost,
    budget: &Budget,
) -> Option<usize> {
    let (rows, planes) = (region.rows_in_plane(), region.rows() / region.rows_in_plane());
    if cost.seconds < 2e-3 || planes < LEAST_ROWS {
        return None;
    }
    let threads = free_threads(budget);
    let waiting = cost.bytes / rows as f64 * planes as f64 / 2.0;
    let may_wait = waiting < MOST_WAITING_BYTES && budget.has_room_for(8.0 * waiting);
    let least_rounds =
        if mirror.is_some() && threads > 1 && cost.seconds > 0.1 { MIRRORED_ROUNDS } else { 1 };
    let rounds_for_cache = (cost.bytes / CACHE_BYTES / threads as f64).ceil() as usize;
    let rounds = if may_wait { rounds_for_cache.max(least_rounds) } else { 1 };
    let edge_rows = edge_rows(game, region)?;
    // A wide edge eats up what the cache gives sooner than what a thread does.
    let for_cache = rows.div_ceil(threads * rounds).max(edge_rows.saturating_mul(8));
    Some(for_cache.min(rows.div_ceil(threads)).max(LEAST_ROWS).max(edge_rows.saturating_mul(2)))
}

/// `None` if strips cannot serve the game.
fn edge_rows(game: &Layers, region: &Region) -> Option<usize> {
    let heap =
        Some(region.plane_heap()).filter(|&heap| heap < region.heaps() && game.others().next().is_none())?;
    // A row looks back to its line's last tally, to the ray's first move, and to the one that leaves its window.
    let ways_back = game.rays().flat_map(|ray| {
        let expiry = ray.count.filter(|_| !ray.is_step()).and_then(|count| ray.member(count));
        [ray.offset[heap], ray.direction[heap]].into_iter().chain(expiry.map(|takes| takes[heap]))
    });
    ways_back.map(|rows| usize::try_from(rows).ok()).try_fold(0, |most, rows| Some(rows?.max(most)))
}

impl BitJob<'_> {
    /// Returns the count, or the losses, whichever is kept.
    pub fn run(self) -> Result<(u64, Losses)> {
        let done = AtomicU64::new(0);
        let work_through =
            |queue: Vec<RowStrip>| queue.into_iter().map(|strip| self.fill(strip, &done)).collect();
        let results: Result<Vec<Vec<_>>> =
            side_by_side(self.strips_by_thread(), work_through).into_iter().collect();
        // A strip stops without an error of its own when its neighbour has failed.
        let finished: Option<(Vec<u64>, Vec<Losses>)> = results?.into_iter().flatten().collect();
        let (counts, losses) = finished.ok_or_else(|| Error::out_of_reach(text!("reach-strip-cut-off")))?;
        let mut losses = losses.into_iter();
        Ok((counts.iter().sum(), losses.next().expect("there is a strip").joined(losses)?))
    }

    /// Cuts the strips, links each to the next, and deals them out in turn.
    fn strips_by_thread(self) -> Vec<Vec<RowStrip>> {
        let (rows, planes) = (self.region.rows_in_plane(), self.region.rows() / self.region.rows_in_plane());
        let edge_rows = edge_rows(self.game, self.region).filter(|_| self.keep != Keep::BitForEachCell);
        let width =
            self.strip_rows.zip(edge_rows).map_or(rows, |(width, edge_rows)| width.max(edge_rows + 1));
        let count = rows.div_ceil(width);
        let threads = if count > 1 { free_threads(self.budget).min(count) } else { 1 };
        let mut queues: Vec<Vec<RowStrip>> = (0..threads).map(|_| Vec::new()).collect();
        let (mut before, edges_at_once) = (None, (planes / 8).isqrt().clamp(1, LEAD / 8));
        for index in 0..count {
            // The first strip of the next round starts only when its thread is free, so all its edges must wait.
            let capacity = if (index + 1) % threads == 0 { planes } else { LEAD };
            let (after, next_before) =
                (index + 1 < count).then(|| sync_channel(capacity.div_ceil(edges_at_once))).unzip();
            queues[index % threads].push(RowStrip {
                rows: index * width..rows.min((index + 1) * width),
                edge_rows: edge_rows.unwrap_or(0),
                edges_at_once,
                before: std::mem::replace(&mut before, next_before),
                after,
            });
        }
        queues
    }

    fn fill(self, strip: RowStrip, done: &AtomicU64) -> Result<Option<(u64, Losses)>> {
        let region =
            self.region.strip(strip.rows.len() + if strip.before.is_some() { strip.edge_rows } else { 0 });
        let wiring = BitWiring::new(self.game, &region, &self.region.corner());
        dispatch(self.instructions, BitSweep::new(self, strip, wiring, done)?)
    }
}
