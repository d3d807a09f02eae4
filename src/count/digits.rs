//! Counts tuples of numbers within bounds, one digit at a time and the lowest places first.

use std::cmp::Ordering;
use std::hash::Hash;

use dashu_int::UBig;
use hashbrown::HashMap;

use crate::automata::NumberSystem;
use crate::budget::{Budget, Meter};
use crate::convention::{Headcount, Modulus};
use crate::error::{Error, Result};
use crate::text;

/// One bit of a state is kept for each.
pub const MOST_BOUNDS: usize = u64::BITS as usize;

/// Tests a tuple. In each place it is shown the digit of every track in turn.
pub trait DigitReader {
    type State: Copy + Default + Eq + Hash;

    /// `None` rejects for good.
    fn read(&self, state: Self::State, place: usize, track: usize, digit: usize) -> Option<Self::State>;

    fn accepts(&self, state: Self::State) -> bool;
}

/// What is asked of one number of the tuple.
#[derive(Clone, Default)]
pub struct TrackRange {
    pub least: UBig,
    /// Without it, the number need only fit in the places that are read.
    pub most: Option<UBig>,
    /// How many times the number counts in what is added up.
    pub slope: i128,
}

/// One bound on one track.
struct DigitBound {
    digits: Vec<u8>,
    /// How a number that breaks it compares with it. `Equal` stands for a track that must be just this.
    wrong_side: Ordering,
    /// Set in a state while the digits so far break it.
    bit: u64,
}

impl DigitBound {
    /// The broken bounds after one more digit. `None` if no higher digits can mend this one.
    #[inline]
    fn after(&self, broken: u64, place: usize, digit: usize) -> Option<u64> {
        let side = digit.cmp(&self.digits.get(place).map_or(0, |&limit| limit.into()));
        match (side, self.wrong_side) {
            (Ordering::Equal, _) => Some(broken),
            (_, Ordering::Equal) => None,
            (Ordering::Greater, Ordering::Greater) if place + 1 >= self.digits.len() => None,
            _ if side == self.wrong_side => Some(broken | self.bit),
            _ => Some(broken & !self.bit),
        }
    }
}

fn digit_bounds(numeration: NumberSystem, tracks: &[TrackRange]) -> Result<Vec<Vec<DigitBound>>> {
    let (mut bits, mut all) = (0..MOST_BOUNDS, Vec::new());
    for TrackRange { least, most, .. } in tracks {
        let sides = match most {
            Some(most) if most == least => [Some((most, Ordering::Equal)), None],
            _ => [
                most.as_ref().map(|most| (most, Ordering::Greater)),
                (!least.is_zero()).then_some((least, Ordering::Less)),
            ],
        };
        let bound = |(limit, wrong_side): (&UBig, Ordering)| {
            let bit = bits.next().ok_or_else(|| Error::out_of_reach(text!("count-too-many-bounds")))?;
            Ok(DigitBound { digits: numeration.digits(limit), wrong_side, bit: 1 << bit })
        };
        all.push(sides.into_iter().flatten().map(bound).collect::<Result<_>>()?);
    }
    Ok(all)
}

/// The tuples that the reader accepts. It reads so many `places`, which must hold every bound.
pub fn count_tuples<Reader: DigitReader>(
    reader: &Reader,
    numeration: NumberSystem,
    (tracks, places): (&[TrackRange], usize),
    modulus: &Modulus,
    budget: &Budget,
) -> Result<Headcount> {
    let (bounds, mut meter) = (digit_bounds(numeration, tracks)?, Meter::new(budget));
    let (mut ways, mut longer) = (vec![((Reader::State::default(), 0u64), Headcount::ONE)], HashMap::new());
    for (place, weight) in numeration.exact_weights().take(places).enumerate() {
        let worth = modulus.reduce(weight.into());
        for (track, bounds) in bounds.iter().enumerate() {
            let words = ways.first().map_or(0, |(_, found)| found.words());
            let mut account = budget.account();
            account.charge((ways.len() * (numeration.radix() + 1) * (128 + 8 * words)) as u64)?;
            for digit in 0..numeration.radix() {
                let gain = &worth * tracks[track].slope * digit;
                for ((state, broken), found) in &ways {
                    meter.tick(4 + words)?;
                    let broken =
                        bounds.iter().try_fold(*broken, |broken, bound| bound.after(broken, place, digit));
                    let Some(key) = reader.read(*state, place, track, digit).zip(broken) else { continue };
                    let total: &mut Headcount = longer.entry(key).or_default();
                    *total += found;
                    if !gain.is_zero() {
                        total.sum += &found.count * &gain;
                    }
                }
            }
            ways.clear();
            ways.extend(longer.drain());
            if track % 16 == 0 {
                ways.iter_mut().for_each(|(_, found)| found.reduce(modulus));
            }
        }
    }
    let mut total = Headcount::default();
    let accepted = ways.iter().filter(|((state, broken), _)| *broken == 0 && reader.accepts(*state));
    accepted.for_each(|(_, found)| total += found);
    Ok(total)
}
