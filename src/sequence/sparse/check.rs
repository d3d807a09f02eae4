//! Checks guesses: each rare value below a guess must be an option of its heap.
//!
//! For a value t, take a small part whose value is t XOR a very frequent one. It gives t wherever the large
//! part has the frequent value, and one vector comparison asks that of many neighbouring heaps.

use std::cmp::Reverse;
use std::ops::Range;

use super::space::{Census, Space};
use crate::sequence::shape::Shape;
use crate::values::{Cell, Values};

/// Heaps that are checked together.
pub const LANES: usize = 128;
const MOST_PROBES: usize = 1024;

/// A heap has the probe's option if the heap `back` before it has the value `expected`.
#[derive(Clone, Copy)]
struct Probe {
    back: u32,
    expected: u32,
}

pub struct Checker<'a> {
    shape: &'a Shape,
    space: Space,
    /// The heaps with each value that can be the small part of every heap to come.
    small_parts: Vec<Vec<u32>>,
    /// The values that occur, most frequent first.
    frequent: Vec<u32>,
    /// For each value, once it is needed: the likeliest probes first.
    probes: Vec<Option<Vec<Probe>>>,
    first_heap: usize,
}

impl<'a> Checker<'a> {
    pub fn new(shape: &'a Shape, space: Space, values: &Values, census: &Census) -> Self {
        let (bound, first_heap) = (census.0[0].len(), values.len() - LANES);
        let mut small_parts = vec![Vec::new(); bound];
        // Large parts lie close to their heap where they can, so that they are in the cache.
        for small in shape.small_parts(first_heap - shape.breaks[shape.breaks.len() - 1].take) {
            let parts = &mut small_parts[values.get(small) as usize];
            parts.extend((parts.len() < MOST_PROBES / 8).then_some(small as u32));
        }
        let count = |value: u32| census.0[0][value as usize] + census.0[1][value as usize];
        let mut frequent: Vec<u32> = (0..bound as u32).filter(|&value| count(value) > 0).collect();
        frequent.sort_by_key(|&value| Reverse(count(value)));
        Self { shape, space, small_parts, frequent, probes: vec![None; bound], first_heap }
    }

    fn probes_for(&self, option: u32) -> Vec<Probe> {
        let steps = self.shape.steps.iter().take(16).filter(|&&take| take <= self.first_heap);
        let by_steps = steps.map(|&take| Probe { back: take as u32, expected: option });
        let by_breaks = self.frequent.iter().flat_map(|&expected| {
            self.small_parts[(option ^ expected) as usize].iter().flat_map(move |small| {
                self.shape
                    .breaks
                    .iter()
                    .map(move |two_parts| Probe { back: small + two_parts.take as u32, expected })
            })
        });
        by_steps.chain(by_breaks).take(MOST_PROBES).collect()
    }

    /// The first of the heaps whose guess is wrong, and its true value.
    #[inline(always)]
    pub fn first_wrong<T: Cell>(&mut self, cells: &[T], heaps: Range<usize>) -> Option<(usize, u32)> {
        for start in heaps.clone().step_by(LANES) {
            let wrong = self.check_lanes(cells, start..heaps.end.min(start + LANES));
            if wrong.is_some() {
                return wrong;
            }
        }
        None
    }

    #[inline(always)]
    fn check_lanes<T: Cell>(&mut self, cells: &[T], heaps: Range<usize>) -> Option<(usize, u32)> {
        let (first, zero) = (heaps.end - LANES, T::default());
        // The guesses for even sizes, for odd sizes, and for both. A lane with 0 needs nothing.
        let mut guesses = [[zero; LANES]; 3];
        for heap in heaps.clone() {
            (guesses[heap % 2][heap - first], guesses[2][heap - first]) = (cells[heap], cells[heap]);
        }
        let mut wrong = None;
        for option in 0..cells[heaps].iter().copied().fold(zero, Ord::max).value() {
            let (which, wanted) = match [0, 1].map(|size| self.space.is_rare(size, option)) {
                [false, false] => continue,
                [even, odd] => (if even == odd { 2 } else { usize::from(odd) }, T::of(option)?),
            };
            // A lane is 0 once its heap is known to have the option, or not to need it.
            let mut lacking = [zero; LANES];
            for lane in 0..LANES {
                lacking[lane] = guesses[which][lane].max(wanted) ^ wanted;
            }
            if self.probes[option as usize].is_none() {
                self.probes[option as usize] = Some(self.probes_for(option));
            }
            if probe(self.probes[option as usize].as_deref()?, cells, first, &mut lacking) {
                continue;
            }
            if let Some(lane) = (0..LANES)
                .find(|&lane| lacking[lane] != zero && !has_option(self.shape, cells, first + lane, wanted))
            {
                wrong = Some((first + lane, option));
                guesses.iter_mut().for_each(|guesses| guesses[lane..].fill(zero));
            }
        }
        wrong
    }
}

/// True once no lane is lacking.
#[inline(always)]
fn probe<T: Cell>(probes: &[Probe], cells: &[T], first: usize, lacking: &mut [T; LANES]) -> bool {
    let mut lanes = *lacking;
    for probes in probes.chunks(16) {
        if lanes.iter().fold(T::default(), |any, &lane| any | lane) == T::default() {
            return true;
        }
        for probe in probes {
            let (window, expected) =
                (&cells[first - probe.back as usize..][..LANES], T::of(probe.expected).unwrap_or_default());
            for lane in 0..LANES {
                lanes[lane] = lanes[lane].min(window[lane] ^ expected);
            }
        }
    }
    *lacking = lanes;
    false
}

/// Looks through every move.
#[inline(always)]
fn has_option<T: Cell>(shape: &Shape, cells: &[T], heap: usize, option: T) -> bool {
    const STRETCH: usize = 512;
    if shape.stepped_to(heap).any(|left| cells[left] == option) {
        return true;
    }
    for two_parts in &shape.breaks {
        let total = heap - two_parts.take;
        let parts = shape.small_parts(total);
        for (small, large) in cells[parts.clone()]
            .chunks(STRETCH)
            .zip(cells[total + 1 - parts.end..=total - parts.start].rchunks(STRETCH))
        {
            let mut is_found = false;
            for (&small, &large) in small.iter().zip(large.iter().rev()) {
                is_found |= small ^ large == option;
            }
            if is_found {
                return true;
            }
        }
    }
    false
}
