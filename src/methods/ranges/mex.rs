//! The mex of the values in a few windows that move along a table.
//!
//! Each window is followed in the [way](WindowWay) that has lately been cheapest for it.

use super::ends::HeapSpan;
use crate::budget::{Account, Budget};
use crate::error::Result;
use crate::support::values::Cell;

/// Work is counted in units of what it takes to mark one value.
pub const SECONDS_A_UNIT: f64 = 5e-10;
const UNITS_A_COUNT: i64 = 3;
const UNITS_A_DESCENT: i64 = 120;
const FEW_OPTIONS: i64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WindowWay {
    /// Its values are counted in and out as its ends move. That suits ends that move little.
    Counted,
    /// The latest place of each value is kept, so the lower end may jump at no cost while the upper one only rises.
    Latest,
    /// All its values are marked for each heap.
    Marked,
}

pub const WAYS: [WindowWay; 3] = [WindowWay::Counted, WindowWay::Latest, WindowWay::Marked];

struct MexWindow {
    way: WindowWay,
    /// What is counted of it. Under `Latest`, the end says how far that has been told of the table.
    held: HeapSpan,
    latest: LatestPlaces,
    /// Under `Latest`, where it starts for the heap at hand, unless it is marked or closed there.
    start: Option<u32>,
    /// What the cheapest way would have saved since this one was chosen.
    regret: i64,
}

pub struct MovingMex {
    windows: Vec<MexWindow>,
    counts: ValueCounts,
    /// For each value, 1 more than the last heap for which it was marked. Empty while every window is counted.
    marks: Vec<u32>,
    largest: u32,
    account: Account,
}

/// How often each value occurs. A bit of level 0 says that one does, and a bit above that a whole word below is set.
#[derive(Default)]
struct ValueCounts {
    counts: Vec<u32>,
    levels: [Vec<u64>; 4],
}

/// Level 0 has 1 more than the latest place of each value. Each level above has a lower bound on a group of the one
/// below, which is only brought up to date when it misleads a search.
#[derive(Default)]
struct LatestPlaces([Vec<u32>; 8]);

fn lengthen<T: Clone + Default>(items: &mut Vec<T>, length: usize, account: &mut Account) -> Result<()> {
    if items.len() < length {
        account.make_room(items, length - items.len())?;
        items.resize(length, T::default());
    }
    Ok(())
}

impl ValueCounts {
    #[inline(always)]
    fn add(&mut self, value: u32) {
        let mut at = value as usize;
        self.counts[at] += 1;
        for level in &mut self.levels {
            level[at / 64] |= 1 << (at % 64);
            at /= 64;
            if level[at] != u64::MAX {
                break;
            }
        }
    }

    #[inline(always)]
    fn remove(&mut self, value: u32) {
        let mut at = value as usize;
        self.counts[at] -= 1;
        let is_gone = self.counts[at] == 0;
        for level in &mut self.levels {
            let was = level[at / 64];
            level[at / 64] = was & !(u64::from(is_gone) << (at % 64));
            at /= 64;
            if was != u64::MAX {
                break;
            }
        }
    }

    /// Returns the number of values that came or went.
    #[inline(always)]
    fn slide<C: Cell>(&mut self, from: HeapSpan, to: HeapSpan, cells: &[C]) -> i64 {
        let mut moved = 0;
        for span in from.without(to) {
            (span.start..span.end).for_each(|heap| self.remove(cells[heap as usize].value()));
            moved += span.count();
        }
        for span in to.without(from) {
            (span.start..span.end).for_each(|heap| self.add(cells[heap as usize].value()));
            moved += span.count();
        }
        moved
    }

    #[inline(always)]
    fn next_missing(&self, from: usize) -> usize {
        let (mut level, mut at) = (0, from);
        loop {
            let missing = !self.levels[level][at / 64] >> (at % 64);
            if missing != 0 {
                at += missing.trailing_zeros() as usize;
                break;
            }
            (level, at) =
                if level + 1 < self.levels.len() { (level + 1, at / 64 + 1) } else { (level, (at | 63) + 1) };
        }
        self.levels[..level].iter().rev().fold(at, |at, words| 64 * at + words[at].trailing_ones() as usize)
    }
}

impl LatestPlaces {
    const GROUP: usize = 16;

    /// The least value from `from` on that does not occur at `start` or later.
    fn next_missing(&mut self, from: usize, start: u32) -> usize {
        let (mut level, mut at) = (0, from);
        loop {
            let group = at / Self::GROUP;
            let places = &self.0[level][group * Self::GROUP..][..Self::GROUP];
            match places[at % Self::GROUP..].iter().position(|&place| place <= start) {
                Some(offset) if level == 0 => return at + offset,
                Some(offset) => (level, at) = (level - 1, (at + offset) * Self::GROUP),
                None => {
                    let least = places.iter().copied().fold(u32::MAX, u32::min);
                    (level, at) = (level + 1, group + 1);
                    self.0[level][group] = least;
                }
            }
        }
    }
}

/// The work that each of the [`WAYS`] takes for a window with these spans.
pub fn work_by_way(spans: &[HeapSpan]) -> [i64; 3] {
    let (mut work, mut last, mut told_to) = ([0; 3], spans[0], spans[0].end);
    for &span in spans {
        let moved: i64 =
            [last.without(span), span.without(last)].as_flattened().iter().map(|span| span.count()).sum();
        let marking = span.count() * 3 / 2;
        work[0] += UNITS_A_COUNT * moved;
        work[1] += if span.end >= told_to { UNITS_A_DESCENT } else { marking };
        work[2] += marking;
        (last, told_to) = (span, told_to.max(span.end));
    }
    work
}

impl MovingMex {
    pub fn new(ways: impl Iterator<Item = WindowWay>, budget: &Budget) -> Self {
        let window = |way| MexWindow {
            way,
            held: HeapSpan::default(),
            latest: LatestPlaces::default(),
            start: None,
            regret: 0,
        };
        let (counts, marks, account) = (ValueCounts::default(), Vec::new(), budget.account());
        Self { windows: ways.map(window).collect(), counts, marks, largest: 0, account }
    }

    /// For the values of so many more heaps. Each is at most 1 more than the largest before it.
    pub fn make_room(&mut self, heaps: usize) -> Result<()> {
        let (values, account) = (self.largest as usize + heaps + 2, &mut self.account);
        let has = |way| self.windows.iter().any(|window| window.way == way);
        let (has_counted, has_others) =
            (has(WindowWay::Counted), has(WindowWay::Latest) || has(WindowWay::Marked));
        lengthen(&mut self.counts.counts, if has_counted { values } else { 0 }, account)?;
        lengthen(&mut self.marks, if has_others { values } else { 0 }, account)?;
        for (height, level) in self.counts.levels.iter_mut().enumerate() {
            lengthen(level, (values >> (6 * height + 6)) + 2, account)?;
        }
        for window in self.windows.iter_mut().filter(|window| window.way == WindowWay::Latest) {
            for (height, level) in window.latest.0.iter_mut().enumerate() {
                lengthen(level, (values >> (4 * height)) + 2 * LatestPlaces::GROUP, account)?;
            }
        }
        Ok(())
    }

    /// The value of a heap whose windows are in this lane of `spans`. Adds to `work`.
    #[inline(always)]
    pub fn value<C: Cell>(
        &mut self,
        heap: usize,
        spans: &[Vec<HeapSpan>],
        lane: usize,
        cells: &[C],
        work: &mut i64,
    ) -> u32 {
        // So few values fit one word. The windows catch up when they are next needed.
        if spans.iter().map(|spans| spans[lane].count()).sum::<i64>() <= FEW_OPTIONS {
            let options =
                spans.iter().map(|spans| &cells[spans[lane].start as usize..spans[lane].end as usize]);
            let add = |seen: u64, cell: &C| seen | 1 << cell.value().min(63);
            let mex = options.fold(0, |seen, options| options.iter().fold(seen, add)).trailing_ones();
            self.largest = self.largest.max(mex);
            return mex;
        }
        let mut is_all_counted = true;
        for (window, spans) in self.windows.iter_mut().zip(spans) {
            if window.way == WindowWay::Counted {
                *work += UNITS_A_COUNT * self.counts.slide(window.held, spans[lane], cells);
                window.held = spans[lane];
            } else {
                *work += window.look_at(spans[lane], cells, &mut self.marks, heap as u32 + 1);
                is_all_counted = false;
            }
        }
        let mut mex = self.counts.next_missing(0);
        if !is_all_counted {
            mex = self.missing_from_all(mex, heap as u32 + 1);
        }
        self.largest = self.largest.max(mex as u32);
        mex as u32
    }

    /// The counted windows lack `mex`, and hold all below it.
    #[inline]
    fn missing_from_all(&mut self, mut mex: usize, mark: u32) -> usize {
        loop {
            let from = mex;
            for window in &mut self.windows {
                mex = window.start.map_or(mex, |start| window.latest.next_missing(mex, start));
            }
            mex += self.marks[mex..].iter().take_while(|&&own| own == mark).count();
            if mex == from {
                return mex;
            }
            mex = self.counts.next_missing(mex);
        }
    }

    /// After `done` lanes of these spans: changes a window's way once that would have paid for itself.
    pub fn review(&mut self, spans: &[Vec<HeapSpan>], done: usize, value_at: &dyn Fn(i64) -> u32) {
        for (window, spans) in self.windows.iter_mut().zip(spans) {
            let work = work_by_way(spans);
            let best = WAYS.into_iter().fold(window.way, |best, way| {
                if work[way as usize] < work[best as usize] { way } else { best }
            });
            window.regret +=
                (work[window.way as usize] - work[best as usize]) / spans.len() as i64 * done as i64;
            let reach = spans.iter().map(|span| span.end).fold(0, i64::max);
            if best == window.way || window.regret < UNITS_A_COUNT * reach {
                continue;
            }
            if window.way == WindowWay::Counted {
                (window.held.start..window.held.end).for_each(|heap| self.counts.remove(value_at(heap)));
            }
            window.latest.0.iter_mut().for_each(Vec::clear);
            (window.way, window.held, window.start, window.regret) = (best, HeapSpan::default(), None, 0);
        }
    }
}

impl MexWindow {
    /// For a window that is not counted. Returns the work.
    #[inline]
    fn look_at<C: Cell>(&mut self, span: HeapSpan, cells: &[C], marks: &mut [u32], mark: u32) -> i64 {
        if self.way == WindowWay::Latest && span.end >= self.held.end {
            let heaps = self.held.end as usize..span.end as usize;
            for (heap, cell) in heaps.clone().zip(&cells[heaps]) {
                self.latest.0[0][cell.value() as usize] = heap as u32 + 1;
            }
            (self.held.end, self.start) = (span.end, Some(span.start as u32));
            return UNITS_A_DESCENT;
        }
        self.start = None;
        cells[span.start as usize..span.end as usize]
            .iter()
            .for_each(|cell| marks[cell.value() as usize] = mark);
        span.count()
    }
}
