//! Checks guesses: each rare value below a guess must be an option of its heap.
//!
//! For a value t, take a small part whose value is t XOR a very frequent one. It gives t wherever the large
//! part has the frequent value, and one *probe* into that value's plane asks that of 512 neighbouring heaps.

use std::ops::Range;

use super::planes::{BUNDLE, HORIZON, Planes};
use super::space::{Census, Space};
use crate::budget::Account;
use crate::error::Result;
use crate::methods::sequence::shape::Shape;
use crate::methods::sequence::work::Work;
use crate::support::lanes::{Lanes, WORDS, WithLanes, bits};
use crate::support::values::{Cell, Values};

const MOST_PROBES: usize = 4096;
const BUNDLES_A_ROUND: usize = 4;
/// The small parts for one large value are tried in this many lots, each as long as all those before it.
const LOTS: u32 = 8;

pub struct GuessChecker {
    space: Space,
    planes: Planes,
    /// The heaps with each value that can be the small part of every heap to come.
    small_parts: Vec<Vec<u32>>,
    /// Values of the large part, each with a lot, in the order in which they are tried. Frequent values come early,
    /// but they take turns, since probes for one value tend to miss the same heaps.
    turns: Vec<(u32, u32)>,
    /// For each value, as many probes as have been needed.
    probes: Vec<Probes>,
    /// No probe goes further back.
    reach: usize,
    /// The number of values that all this was chosen from.
    heaps: usize,
    _account: Account,
}

#[derive(Clone, Default)]
struct Probes {
    /// Offsets into the planes, the likeliest first.
    bundles: Vec<[usize; BUNDLE]>,
    /// For each bit of a byte, the offsets that do not fill a bundle yet.
    waiting: [Vec<usize>; 8],
    turns_taken: usize,
}

impl Probes {
    fn add(&mut self, offset: usize) {
        let waiting = &mut self.waiting[offset % 8];
        waiting.push(offset);
        if let Some(&bundle) = waiting.first_chunk() {
            self.bundles.extend((self.bundles.len() < MOST_PROBES / BUNDLE).then_some(bundle));
            waiting.clear();
        }
    }

    /// Fills the last bundles up with repeats.
    fn finish(&mut self) {
        for bit in 0..8 {
            while let Some(&offset) = self.waiting[bit].first() {
                self.add(offset);
            }
        }
    }
}

/// Finds the first of the heaps whose guess is wrong, and its true value. They are the last of `cells`.
pub struct GuessCheck<'a, T> {
    pub checker: &'a mut GuessChecker,
    pub shape: &'a Shape,
    pub cells: &'a [T],
    pub first: usize,
}

impl<T: Cell> WithLanes for GuessCheck<'_, T> {
    type Output = Option<(usize, u32)>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Self::Output {
        let Self { checker, shape, cells, first } = self;
        checker.planes.extend(cells, first);
        for start in (first..cells.len()).step_by(64 * WORDS) {
            if let Some((heap, value)) =
                checker.first_wrong(lanes, shape, cells, start..cells.len().min(start + 64 * WORDS))
            {
                checker.planes.retract(cells, heap);
                return Some((heap, value));
            }
        }
        None
    }
}

impl GuessChecker {
    pub fn new(work: &Work, space: Space, values: &Values, census: &Census) -> Result<Self> {
        let (shape, mut account) = (work.shape, work.budget.account());
        let (bound, most_take) = (census.bound(), shape.breaks[shape.breaks.len() - 1].take);
        let reach = HORIZON.min(values.len());
        let mut small_parts = vec![Vec::new(); bound];
        for small in
            shape.small_parts(values.len() - most_take).take_while(|small| small + most_take <= reach)
        {
            small_parts[values.get(small) as usize].push(small as u32);
        }
        let occurring = (0..bound as u32).filter(|&value| census.count(value) > 0);
        account.charge((occurring.clone().count() * MOST_PROBES * size_of::<usize>() / 2) as u64)?;
        // A count, a lot and a value share a word, to be sorted as plain numbers.
        let rank = |value: u32, lot: u32| {
            (census.count(value) as u64 >> lot) << 32 | u64::from((LOTS - lot) << 16 | value)
        };
        let mut ranks: Vec<u64> =
            occurring.flat_map(|value| (0..LOTS).map(move |lot| rank(value, lot))).collect();
        ranks.sort_unstable();
        Ok(Self {
            space,
            planes: Planes::new(bound, &mut account)?,
            small_parts,
            turns: ranks
                .iter()
                .rev()
                .map(|&rank| (rank as u32 & 0xFFFF, LOTS - (rank as u32 >> 16)))
                .collect(),
            probes: vec![Probes::default(); bound],
            reach,
            heaps: values.len(),
            _account: account,
        })
    }

    /// True if it can go on with these values, and a new one would not choose much better probes.
    pub fn still_suits(&self, space: Space, values: &Values, census: &Census) -> bool {
        self.space == space && self.probes.len() == census.bound() && values.len() < 2 * self.heaps
    }

    /// Lists probes for the option until there are `wanted` bundles, or no more. Most options need only the first few.
    #[inline(never)]
    fn list_probes(&mut self, shape: &Shape, option: u32, wanted: usize) {
        let probes = &mut self.probes[option as usize];
        if probes.turns_taken == 0 {
            let steps = shape.steps.iter().take(16).filter(|&&take| take <= self.reach);
            steps.for_each(|&take| probes.add(Planes::offset(option, take)));
        }
        while probes.bundles.len() < wanted {
            let Some(&(large, lot)) = self.turns.get(probes.turns_taken) else { return probes.finish() };
            let small_parts = self.small_parts[(option ^ large) as usize].iter();
            for &small in small_parts.take(4 << lot).skip(if lot == 0 { 0 } else { 2 << lot }) {
                for two_parts in &shape.breaks {
                    probes.add(Planes::offset(large, small as usize + two_parts.take));
                }
            }
            probes.turns_taken += 1;
        }
    }

    #[inline(always)]
    fn first_wrong<L: Lanes, T: Cell>(
        &mut self,
        lanes: L,
        shape: &Shape,
        cells: &[T],
        heaps: Range<usize>,
    ) -> Option<(usize, u32)> {
        let place = self.planes.place(heaps.start);
        let from_lane = |lane: usize| {
            lanes.block(std::array::from_fn(|word| {
                u64::MAX.unbounded_shl(lane.saturating_sub(64 * word) as u32)
            }))
        };
        let every_other = |parity: usize| 0x5555_5555_5555_5555u64 << ((heaps.start + parity) % 2);
        // The lanes that need no further option: their guess is no larger, or they are past the last heap.
        let (mut settled, mut wrong) = (from_lane(heaps.len()), None);
        for option in 0.. {
            settled = lanes.or(settled, self.planes.block(lanes, place, Planes::offset(option, 0)));
            if lanes.is_full(settled) {
                break;
            }
            let as_common = (0..2)
                .filter(|&parity| !self.space.is_rare(parity, option))
                .fold(0, |word, parity| word | every_other(parity));
            if as_common == !0 {
                continue;
            }
            let found =
                self.probe(lanes, shape, place, option, lanes.or(settled, lanes.block([as_common; WORDS])));
            for (word, found) in lanes.words(found).into_iter().enumerate() {
                let mut lacking = None;
                for lane in bits(!found).map(|bit| 64 * word + bit as usize) {
                    if lacking.is_none() && !has_option(shape, cells, heaps.start + lane, T::of(option)?) {
                        lacking = Some(lane);
                    }
                }
                if let Some(lane) = lacking {
                    (wrong, settled) =
                        (Some((heaps.start + lane, option)), lanes.or(settled, from_lane(lane)));
                    break;
                }
            }
        }
        wrong
    }

    /// Adds the lanes that probes show to have the option, until the rest are cheaper to look through one by one.
    #[inline(always)]
    fn probe<L: Lanes>(
        &mut self,
        lanes: L,
        shape: &Shape,
        place: usize,
        option: u32,
        mut found: L::Block,
    ) -> L::Block {
        let mut unions = [[0; WORDS + 1]; BUNDLES_A_ROUND];
        for round in 0..MOST_PROBES / BUNDLE / BUNDLES_A_ROUND {
            if lanes.words(found).iter().map(|word| word.count_zeros() as usize).sum::<usize>() <= round / 2 {
                break;
            }
            let (start, end) = (round * BUNDLES_A_ROUND, (round + 1) * BUNDLES_A_ROUND);
            if self.probes[option as usize].bundles.len() < end {
                self.list_probes(shape, option, end);
            }
            let Some(bundles) = self.probes[option as usize].bundles.get(start..) else { break };
            // Shifting each union as soon as it is stored would wait for that store.
            for (union, bundle) in unions.iter_mut().zip(bundles) {
                *union = self.planes.union(lanes, place, bundle);
            }
            for (union, bundle) in unions.iter().zip(bundles) {
                found = lanes.or(found, lanes.shifted(union, place.wrapping_add(bundle[0]) as u32 % 8));
            }
        }
        found
    }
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
            let mut least = small[0] ^ large[large.len() - 1] ^ option;
            for (&small, &large) in small.iter().zip(large.iter().rev()) {
                least = least.min(small ^ large ^ option);
            }
            if least == T::default() {
                return true;
            }
        }
    }
    false
}
