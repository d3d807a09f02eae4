//! A rough size for a search, from the moves of its first position. It can be out by a factor of 10^10.

use dashu_base::Gcd;

use crate::budget::Cost;
use crate::error::Result;
use crate::game::{RuleGame, Ruleset};

const SECONDS_A_MOVE: f64 = if nimlab_native::IS_SUPPORTED { 6e-9 } else { 3e-8 };
const BYTES_A_STATE: f64 = 24.0;
/// For the look at the first position.
const FUEL: u64 = 1 << 20;

/// What the moves of one position suggest.
pub struct Estimate {
    /// The states that play reaches.
    pub states: f64,
    moves: f64,
    cells: f64,
}

impl Estimate {
    /// Supposes that each heap can shrink to nothing by the takes that it has now, whatever the others do.
    pub fn of(game: &mut RuleGame, state: &[i64], reorders: bool) -> Result<Self> {
        let form = game.form.clone();
        let (moves, takes) = look_at_moves(game, state)?;
        let heaps = form.heaps_of(state).iter().zip(takes);
        let mut sizes: Vec<f64> = heaps.map(|(&heap, takes)| takes.smaller_sizes(heap)).collect();
        sizes.sort_by(f64::total_cmp);
        let states = if form.splits() && form.heap_count.is_none() {
            partitions(sizes.iter().sum::<f64>() + 1.0)
        } else {
            let orders = |index: usize| if reorders { index as f64 + 1.0 } else { 1.0 };
            let choices = |(index, size): (usize, &f64)| 1.0 + size / orders(index);
            sizes.iter().filter(|&&size| size > 0.0).enumerate().map(choices).product()
        };
        Ok(Self { states, moves, cells: state.len() as f64 })
    }

    /// The cost of so many states like the first.
    pub fn cost_of(&self, states: f64) -> Cost {
        Cost {
            seconds: states * self.moves * SECONDS_A_MOVE * (1.0 + self.cells / 8.0),
            bytes: states * (BYTES_A_STATE + self.cells),
        }
    }
}

/// The amounts that moves take from one heap.
#[derive(Clone, Copy)]
struct TakesSeen {
    least: i64,
    /// Their greatest common divisor, or 0 before the first.
    unit: i64,
}

impl TakesSeen {
    const NONE: Self = Self { least: i64::MAX, unit: 0 };
    const ANY: Self = Self { least: 1, unit: 1 };

    fn add(&mut self, take: i64) {
        *self = Self { least: self.least.min(take), unit: take.unsigned_abs().gcd(self.unit as u64) as i64 };
    }

    /// Different takes fill in the multiples of their unit, unless play is too short for that.
    fn smaller_sizes(self, heap: i64) -> f64 {
        let longest_play = (heap / self.least) as f64;
        (longest_play * longest_play).min((heap / self.unit.max(1)) as f64)
    }
}

/// The number of moves, and what they take from each heap.
fn look_at_moves(game: &mut RuleGame, state: &[i64]) -> Result<(f64, Vec<TakesSeen>)> {
    let (first, heaps) = (game.form.memory.len(), game.form.heaps_of(state));
    let (mut moves, mut takes) = (0.0, vec![TakesSeen::NONE; heaps.len()]);
    game.meter().set_fuel(Some(FUEL));
    let looked = game.each_step(state, |step| {
        moves += 1.0;
        let split = step.split.map(|slot| (slot, step.parts[0]));
        for (slot, left) in step.writes.iter().map(|write| (write.slot, write.value)).chain(split) {
            if let Some(seen) = takes.get_mut(slot.wrapping_sub(first)).filter(|_| left < state[slot]) {
                seen.add(state[slot] - left);
            }
        }
        Ok(true)
    });
    game.meter().set_fuel(None);
    match looked {
        // With too many moves to look at, suppose one for each stick.
        Err(error) if error.is_too_large() => Ok((
            heaps.iter().map(|&heap| heap as f64).sum::<f64>().max(FUEL as f64),
            vec![TakesSeen::ANY; heaps.len()],
        )),
        looked => looked.map(|()| (moves, takes)),
    }
}

/// Hardy and Ramanujan's estimate of their number.
fn partitions(total: f64) -> f64 {
    (std::f64::consts::PI * (2.0 * total / 3.0).sqrt()).exp() / (7.0 * total)
}

#[cfg(test)]
mod tests {
    use super::TakesSeen;

    #[test]
    fn two_takes_reach_more_sizes_than_the_smaller_alone() {
        let sizes = |takes: &[i64], heap| {
            let mut seen = TakesSeen::NONE;
            takes.iter().for_each(|&take| seen.add(take));
            seen.smaller_sizes(heap)
        };
        assert_eq!([sizes(&[], 100), sizes(&[2, 4], 100), sizes(&[2, 3], 100)], [0.0, 50.0, 100.0]);
        assert_eq!(sizes(&[1_000_000, 1_000_001], 10_000_000), 100.0);
    }
}
