//! Games such as Nim, whose losses are told by each binary column alone. A column is read a heap at a time, so
//! there may be many more heaps than an automaton has room for.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::CountJob;
use super::automaton::{count_automaton, heaps_alone};
use super::digits::{DigitReader, MOST_BOUNDS, TrackRange, count_tuples};
use crate::automata::{Algebra, NumberSystem, Track};
use crate::budget::{Budget, Cost};
use crate::error::Result;
use crate::proof::{MOST_SLOTS, Objection, Sought};
use crate::rules::Expr;

const MOST_HEAPS: usize = 100_000;
const SECONDS_A_STATE: f64 = 3e-8;

/// A position loses if, in every column, the heaps that count have a multiple of `divisor` 1s.
pub struct ColumnRule {
    pub divisor: u32,
    /// For each heap, whether it counts.
    counted: Vec<bool>,
}

struct ColumnReader<'a> {
    rule: &'a ColumnRule,
    /// 1 lets every position pass.
    divisor: u32,
    sorted: bool,
    total: Option<&'a UBig>,
    /// For each place: the total, in units of that place, as far as a carry can come near it.
    room: Vec<u32>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct ColumnState {
    /// In this column, modulo the divisor.
    ones: u32,
    /// The carry into this column and its 1s so far, where the total is fixed.
    carry: u32,
    /// Where the heaps are sorted: bit i is set while the digits so far put heap i below the one before. Bit 0 is
    /// the last digit that was read.
    descents: u64,
}

impl ColumnRule {
    /// `None` unless the job has one number of heaps.
    pub fn new(job: &CountJob, divisor: u64, counts: impl Fn(usize, usize) -> bool) -> Option<Self> {
        let heaps = job.heap_count_within(MOST_HEAPS).filter(|_| job.choices.sizes.is_none())?;
        let counted = (0..heaps).map(|heap| counts(heap, heaps)).collect();
        Some(Self { divisor: divisor.min(heaps as u64 + 1) as u32, counted })
    }

    /// `None` if the job has conditions, or adds up more than multiples of the heaps.
    pub fn cost(&self, job: &CountJob) -> Option<Cost> {
        let (ranges, heaps) = (self.ranges(job)?.0, self.counted.len() as f64);
        let bounds =
            |range: &TrackRange| usize::from(!range.least.is_zero()) + usize::from(range.most.is_some());
        let bits =
            ranges.iter().map(bounds).sum::<usize>() + if job.choices.sorted { ranges.len() } else { 0 };
        let carries = if job.choices.total.is_some() { heaps } else { 1.0 };
        let states = (bits as f64).exp2() * carries * f64::from(self.divisor);
        let seconds = states * heaps * places(job) as f64 * SECONDS_A_STATE;
        (bits <= MOST_BOUNDS).then_some(Cost { seconds, bytes: 0.0 })
    }

    /// For a job that has a [cost](Self::cost).
    pub fn count(&self, job: &CountJob, budget: &Budget) -> Result<IBig> {
        let ((ranges, constant), places) = (self.ranges(job).expect("it has a cost"), places(job));
        let total = job.choices.total.as_ref();
        let room = |place: usize| match total {
            Some(total) if total.bit_len() < place + 31 => (total >> place).try_into().expect("it is short"),
            _ => u32::MAX,
        };
        let count = |divisor| {
            let (sorted, room) = (job.choices.sorted, (0..places).map(room).collect());
            let reader = ColumnReader { rule: self, divisor, sorted, total, room };
            count_tuples(&reader, NumberSystem::BINARY, (&ranges, places), &job.modulus, budget)
        };
        let losses = count(self.divisor)?;
        let found = if job.outcome.is_win() { count(1)?.less(&losses) } else { losses };
        Ok(found.sum + found.count * constant)
    }

    /// The range of each heap, and what each opening adds besides. A bound that others imply is left out, since
    /// each doubles the states.
    fn ranges(&self, job: &CountJob) -> Option<(Vec<TrackRange>, i128)> {
        let (heaps, choices, places) = (self.counted.len(), &job.choices, places(job));
        let weight = job.weight_on(heaps);
        let is_linear = weight.terms.keys().all(|atom| atom.heap_index().is_some_and(|heap| heap < heaps));
        let all_ones = (UBig::ONE << places) - 1u8;
        let range = |heap: usize| {
            let own = choices.bounds_of(heap);
            let neighbour =
                |other: usize| (choices.sorted && other < heaps).then(|| choices.bounds_of(other));
            let has_floor = neighbour(heap.wrapping_sub(1)).is_none_or(|before| before.least != own.least);
            let has_cap = neighbour(heap + 1).is_none_or(|next| next.most != own.most)
                && own.most < *choices.total.as_ref().unwrap_or(&all_ones);
            TrackRange {
                least: if has_floor { own.least.clone() } else { UBig::ZERO },
                most: has_cap.then(|| own.most.clone()),
                slope: weight.coefficient(&Expr::heap_at(heap)),
            }
        };
        (job.tests.is_empty() && is_linear).then(|| ((0..heaps).map(range).collect(), weight.constant))
    }

    pub fn fits_an_automaton(&self) -> bool {
        self.counted.len() <= MOST_SLOTS
    }

    /// Serves any condition that automata can say. `algebra` is in base 2.
    pub fn count_as_automaton(&self, job: &CountJob, algebra: &mut Algebra, budget: &Budget) -> Sought<IBig> {
        let heaps = self.counted.len();
        let ones =
            |letter: usize| (0..heaps).filter(|&heap| self.counted[heap] && letter >> heap & 1 == 1).count();
        let start =
            (0..1 << heaps).map(|letter| u32::from(!(ones(letter) as u32).is_multiple_of(self.divisor)));
        let losses =
            algebra.adopt((0..heaps as Track).collect(), &[start.collect(), vec![1; 1 << heaps]], &[0])?;
        let model = heaps_alone(job, heaps, algebra)?;
        count_automaton(job, (&model, &losses.ok_or(Objection::NotAnAutomaton)?), algebra, budget)
    }
}

fn places(job: &CountJob) -> usize {
    job.choices.total.as_ref().map_or_else(|| job.choices.hull().most.bit_len(), BitTest::bit_len)
}

impl DigitReader for ColumnReader<'_> {
    type State = ColumnState;

    #[inline]
    fn read(&self, mut state: ColumnState, place: usize, heap: usize, digit: usize) -> Option<ColumnState> {
        let (digit, is_last) = (digit as u32, heap + 1 == self.rule.counted.len());
        state.ones += digit & u32::from(self.rule.counted[heap]);
        if state.ones == self.divisor {
            state.ones = 0;
        }
        if self.sorted {
            let before = state.descents & 1;
            if heap > 0 && before != u64::from(digit) {
                state.descents = state.descents & !(1 << heap) | before << heap;
            }
            state.descents = state.descents & !1 | u64::from(digit == 1 && !is_last);
        }
        if let Some(total) = self.total {
            state.carry += digit;
            if state.carry > self.room[place] || is_last && total.bit(place) != (state.carry % 2 == 1) {
                return None;
            }
            state.carry >>= u32::from(is_last);
        }
        (!is_last || state.ones == 0).then_some(state)
    }

    fn accepts(&self, state: ColumnState) -> bool {
        state == ColumnState::default()
    }
}
