//! Proofs of arithmetic periods, in which each period adds a constant, the saltus, for games that break a heap in three.
//!
//! The conditions follow Austin's theorem on hexadecimal games, and are checked directly. Extend the values by
//! the period, and call that G. It is the Grundy sequence if, for every heap n,
//!
//! 1. no option of n has the value G(n), and
//! 2. every smaller value is that of some option.
//!
//! The saltus is an odd number times a power of two. So a value is low bits, which depend only on the heap's place
//! in the period, and a high part, which grows by that odd number each period.

use super::Period;
use super::takes::TakeAndBreak;
use crate::budget::{Budget, Meter};
use crate::objection::{Checked, Objection, require};

/// The second condition is checked on one of these numbers of periods.
const STRIDES: [u32; 4] = [2, 4, 8, 16];
const MOST_STEPS: f64 = 1e11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saltus {
    pub period: Period,
    /// The heaps from `first` to `first + shift` were checked. Adding `shift` to a heap adds `rise` to its value.
    pub first: usize,
    pub shift: usize,
    pub rise: u32,
    /// Only heaps past the preperiod have a value this large.
    pub floor: u32,
}

impl Saltus {
    /// The preperiod and the period together. The first condition looks at every choice of three of these places.
    pub const MOST_PLACES: usize = 200;

    /// Checks that if these first values are right, all are. They keep the period, and are below 2^20.
    pub(super) fn new(
        moves: &TakeAndBreak,
        period: Period,
        values: &[u32],
        budget: &Budget,
    ) -> Checked<Self> {
        let (length, largest_take) = (values.len(), moves.steps.last().copied().unwrap_or(0));
        // Options of larger heaps than these always have a part past the preperiod.
        let is_long_enough = length > 3 * (period.preperiod + 1) + moves.settled + largest_take;
        let applies = !moves.triples.is_empty()
            && period.preperiod + period.period <= Self::MOST_PLACES.min(length / 4);
        let meter = &mut Meter::new(budget);
        meter.set_fuel(Some((MOST_STEPS * budget.effort()) as u64));
        require(
            applies && is_long_enough && never_reaches_itself(moves, values, period, meter)?,
            Objection::PeriodNotShown,
        )?;

        let floor = 1 + values[..=period.preperiod].iter().copied().fold(0, u32::max);
        'strides: for stride in STRIDES {
            let shift = stride as usize * period.period;
            let first =
                length.checked_sub(shift).filter(|&first| first >= moves.settled.max(period.preperiod));
            let Some(first) = first else { break };
            let proof = Self { period, first, shift, rise: period.saltus * stride, floor };
            for heap in first..length {
                meter.tick((heap + shift * shift) * (moves.breaks.len() + moves.triples.len()))?;
                if !proof.reaches_all_below(moves, values, heap) {
                    continue 'strides;
                }
            }
            return Ok(proof);
        }
        Err(Objection::PeriodNotShown)
    }

    /// The second condition, in a form that carries over from `heap` to `heap + shift`: a twin option stays one as its
    /// twins grow, and adding `shift` to the first part of an option that can rise adds `rise` to its value.
    fn reaches_all_below(self, moves: &TakeAndBreak, values: &[u32], heap: usize) -> bool {
        let needed = values[heap] as usize;
        let (mut by_twins, mut can_rise) = (vec![false; needed], vec![false; needed]);
        let mark = |reached: &mut [bool], parts: &[usize]| {
            let value = parts.iter().fold(0, |sum, &part| sum ^ values[part]);
            reached.get_mut(value as usize).into_iter().for_each(|reached| *reached = true);
        };
        moves.twin_options(heap).for_each(|parts| mark(&mut by_twins, &parts));
        self.each_rising_option(moves, |part| values[part], heap, |parts| mark(&mut can_rise, parts));
        let (floor, lasting) = (self.floor as usize, (self.floor + self.rise) as usize);
        needed >= lasting
            && by_twins[..lasting].iter().all(|&reached| reached)
            && (floor..needed).all(|value| by_twins[value] || can_rise[value])
    }

    /// Visits options whose first part is past the preperiod, and whose other parts together have a value below
    /// the lowest bit of `rise`. Adding `rise` to the first part's value then adds it to the option's.
    pub fn each_rising_option(
        self,
        moves: &TakeAndBreak,
        value: impl Fn(usize) -> u32,
        heap: usize,
        mut visit: impl FnMut(&[usize]),
    ) {
        let mut offer = |parts: &[usize]| {
            if parts[0] >= self.period.preperiod.max(1)
                && parts[1..].iter().fold(0, |sum, &part| sum ^ value(part)) < 1 << self.rise.trailing_zeros()
            {
                visit(parts);
            }
        };
        moves.stepped_to(heap).for_each(|left| offer(&[left]));
        for parts in &moves.breaks {
            let total = heap - parts.take;
            parts.small_parts(total).for_each(|small| offer(&[total - small, small]));
        }
        let reach = self.period.preperiod + 2 * self.shift;
        for total in moves.triples.iter().map(|take| heap - take) {
            for small in 1..=reach.min(total / 3) {
                (small..=reach.min((total - small) / 2))
                    .for_each(|middle| offer(&[total - small - middle, middle, small]));
            }
        }
    }
}

impl TakeAndBreak {
    /// Options with two equal parts, whose values cancel. The first part is 0 where a break leaves only the twins.
    pub fn twin_options(&self, heap: usize) -> impl Iterator<Item = [usize; 3]> {
        let of_triples = self.triples.iter().flat_map(move |take| {
            (1..=(heap - take).saturating_sub(1) / 2).map(move |twin| [heap - take - 2 * twin, twin, twin])
        });
        let of_breaks = self.breaks.iter().filter_map(move |parts| {
            let (total, twin) = (heap - parts.take, (heap - parts.take) / 2);
            (total == 2 * twin && parts.small_parts(total).contains(&twin)).then_some([0, twin, twin])
        });
        of_triples.chain(of_breaks)
    }
}

/// The first condition. The high parts of an option add up to that of its heap plus an excess that depends only
/// on their places in the period. Their XOR falls short of their sum by twice the carries, so it equals the
/// heap's only if the carries make up that excess.
fn never_reaches_itself(
    moves: &TakeAndBreak,
    values: &[u32],
    period: Period,
    meter: &mut Meter,
) -> Checked<bool> {
    let (low_bits, end) = (period.saltus.trailing_zeros(), period.preperiod.max(1) + period.period);
    let is_free = |part: usize| part >= period.preperiod.max(1);
    let is_safe = |take: usize, parts: &[usize]| {
        let heap = take + parts.iter().sum::<usize>();
        let periods = heap.saturating_sub(period.preperiod) / period.period;
        let own =
            u64::from(values[heap - periods * period.period]) + periods as u64 * u64::from(period.saltus);
        let parts_values = parts.iter().map(|&part| u64::from(values[part]));
        if !parts.iter().any(|&part| is_free(part))
            || parts_values.clone().fold(own, |sum, value| sum ^ value) % (1 << low_bits) != 0
        {
            return true;
        }
        let fixed =
            parts.iter().filter(|&&part| !is_free(part)).map(|&part| i64::from(values[part] >> low_bits));
        let (fixed_sum, fixed_xor) = fixed.fold((0, 0), |(sum, xor), high| (sum + high, xor ^ high));
        let excess = parts_values.map(|value| (value >> low_bits) as i64).sum::<i64>()
            - (own >> low_bits) as i64
            - (fixed_sum - fixed_xor);
        let is_lone = parts.iter().filter(|&&part| is_free(part)).count() == 1;
        excess < 0 || excess % 2 != 0 || is_lone && (excess / 2) & !fixed_xor != 0
    };
    let places_from = |first: usize| first..end;
    let mut holds = moves.steps.iter().all(|&take| places_from(1).all(|left| is_safe(take, &[left])));
    for (first, second) in
        places_from(1).flat_map(|first| places_from(first).map(move |second| (first, second)))
    {
        holds = holds
            && moves.breaks.iter().all(|parts| is_safe(parts.take, &[first, second]))
            && moves
                .triples
                .iter()
                .all(|&take| places_from(second).all(|third| is_safe(take, &[first, second, third])));
        meter.tick(moves.breaks.len() + moves.triples.len() * end)?;
    }
    Ok(holds)
}
