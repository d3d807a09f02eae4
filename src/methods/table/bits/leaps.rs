//! Long steps along a row that is larger than the cache.
//!
//! Marking them as each loss is found would miss the cache at every mark. Instead the losses wait in a list.
//! When the sweep comes to a *span* of the row, threads mark all that the list wins in it, a window at a time.

use pulp::Arch;
use rayon::prelude::*;

use crate::budget::{Account, Budget};
use crate::support::lanes::{Lanes, WithLanes, dispatch};

/// A step of at least this many cells is a leap. It is a power of two, and its bits fit the nearest cache.
pub const SPAN: usize = 1 << 18;
/// Fewer leaps than this make few enough streams for the processor to fetch ahead.
const LEAST_LEAPS: usize = 16;
/// A window has a byte for each cell, since a plain store is cheaper than setting a bit.
const WINDOW: usize = 1 << 15;
const GRAIN: usize = 256;

type Marks = [u8; 1 << u16::BITS];

pub struct Leaps {
    /// The tally that they mark.
    pub tally: usize,
    /// In increasing order.
    steps: Vec<usize>,
    span: usize,
    grain: usize,
    /// The low bits of each waiting loss, which are enough to place a mark in a window.
    losses: Vec<u16>,
    /// For each grain of the row so far, the number of waiting losses before it.
    losses_before: Vec<u32>,
    /// A window looks at every leap, which pays only once there are about as many losses as windows.
    until_waiting: usize,
    /// The list takes no more than the row's own bits, and leaves most of the memory to others.
    most_waiting: usize,
    /// The waiting losses have marked all cells before this.
    marked_to: usize,
    account: Account,
}

impl Leaps {
    /// `None` if too few of the steps, which increase, are leaps.
    pub fn new(steps: &[isize], tally: usize, length: usize, span: usize, budget: &Budget) -> Option<Self> {
        let leaps = &steps[steps.partition_point(|&step| step < span as isize)..];
        (leaps.len() >= LEAST_LEAPS).then(|| Self {
            tally,
            steps: leaps.iter().map(|&step| step as usize).collect(),
            span,
            grain: GRAIN.min(span / 4),
            losses: Vec::new(),
            losses_before: Vec::new(),
            until_waiting: length / span.min(WINDOW) / 8,
            most_waiting: (length as u64 / 16).min(budget.memory_left() / 16).min(u32::MAX.into()) as usize,
            marked_to: 0,
            account: budget.account(),
        })
    }

    pub fn count(&self) -> usize {
        self.steps.len()
    }

    /// Takes a loss to mark its leaps later. If false, the caller must mark them. Losses come in increasing order.
    pub fn postpone(&mut self, loss: usize) -> bool {
        self.until_waiting = self.until_waiting.saturating_sub(1);
        let grains = loss / self.grain + 1;
        let more_grains = grains - self.losses_before.len();
        let waits = self.until_waiting == 0
            && self.losses.len() < self.most_waiting
            && self.account.make_room(&mut self.losses_before, more_grains).is_ok()
            && self.account.make_room(&mut self.losses, 1).is_ok();
        if waits {
            self.losses_before.resize(grains, self.losses.len() as u32);
            self.losses.push(loss as u16);
        }
        waits
    }

    /// Marks the span that starts at `cell`, if one does, in the bits of the row.
    /// Returns the end of the span that `cell` is in, and the number of marks.
    pub fn enter(
        &mut self,
        cell: usize,
        row: &mut [u64],
        instructions: Arch,
        budget: &Budget,
    ) -> (usize, usize) {
        if cell < self.marked_to {
            return (self.marked_to, 0);
        }
        self.marked_to = cell + self.span;
        if self.losses.is_empty() {
            return (self.marked_to, 0);
        }
        let (window, end) = (WINDOW.min(self.span / 2), row.len().min(self.marked_to / 64));
        let (leaps, words) = (&*self, &mut row[cell / 64..end]);
        let mark = |(index, words)| {
            dispatch(instructions, LeapWindow { leaps, first: cell + index * window, words })
        };
        let marks = budget.on_threads(true, |threads| match threads {
            1 => words.chunks_mut(window / 64).enumerate().map(mark).sum(),
            _ => words.par_chunks_mut(window / 64).enumerate().map(mark).sum(),
        });
        (self.marked_to, marks)
    }

    /// The waiting losses from `start` up to `end`, and others within a grain of them.
    #[inline(always)]
    fn losses_around(&self, start: usize, end: usize) -> &[u16] {
        let before = |cell: usize| {
            let count = self.losses_before.get(cell >> self.grain.trailing_zeros());
            count.map_or(self.losses.len(), |&count| count as usize)
        };
        &self.losses[before(start)..before(end + self.grain - 1)]
    }
}

/// Marks the cells from `first` on that `words` hold, and counts the marks.
struct LeapWindow<'a> {
    leaps: &'a Leaps,
    first: usize,
    words: &'a mut [u64],
}

impl WithLanes for LeapWindow<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self { leaps, first, words } = self;
        // Marks that fall just outside the window land in the rest of this, and are ignored.
        let mut marks: Marks = [0; _];
        let (end, mut count) = (first + 64 * words.len(), 0);
        for &step in leaps.steps.iter().take_while(|&&step| step < end) {
            let losses = leaps.losses_around(first.saturating_sub(step), end - step);
            mark_all(losses, step.wrapping_sub(first) as u16, &mut marks);
            count += losses.len() + 1;
        }
        for (word, marks) in words.iter_mut().zip(marks.as_chunks().0) {
            *word |= lanes.packed(marks);
        }
        count
    }
}

#[inline(always)]
fn mark_all(losses: &[u16], shift: u16, marks: &mut Marks) {
    let mut mark = |loss: &u16| marks[usize::from(loss.wrapping_add(shift))] = 1;
    // Chunks of a fixed length unroll, which leaves little but the stores.
    let (chunks, rest) = losses.as_chunks::<8>();
    chunks.iter().for_each(|chunk| chunk.iter().for_each(&mut mark));
    rest.iter().for_each(mark);
}
