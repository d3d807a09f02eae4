//! Numbers for cases, by chance and by design.

use dashu_base::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::IBig;

use super::space::FieldRange;
use crate::support::dice::Dice;

pub fn between(least: &IBig, most: &IBig, dice: &mut Dice) -> IBig {
    // `usize` may have only 32 bits.
    const BITS: usize = 30;
    let span: IBig = most - least + 1;
    let digits = 0..span.bit_len() / BITS + 2;
    least + digits.fold(IBig::ZERO, |wide, _| (wide << BITS) + dice.below(1 << BITS)) % span
}

/// The largest number of so many bits.
pub fn scale_of(bits: usize) -> IBig {
    (IBig::ONE << bits) - 1
}

impl FieldRange {
    /// The largest value that is within so many bits of the least.
    pub fn top(&self, bits: usize) -> IBig {
        (&self.least + scale_of(bits.min(self.bits()))).min(self.most.clone())
    }

    pub fn bits(&self) -> usize {
        (&self.most - &self.least).bit_len()
    }

    pub fn any(&self, bits: usize, dice: &mut Dice) -> IBig {
        between(&self.least, &self.top(bits), dice)
    }

    /// Small values are as likely as large ones.
    pub fn of_any_length(&self, bits: usize, dice: &mut Dice) -> IBig {
        self.any(dice.below(bits.min(self.bits()) + 1), dice)
    }

    /// Up to 3 away from `value`.
    pub fn near(&self, value: &IBig, dice: &mut Dice) -> IBig {
        let step = IBig::from([1, -1, 1, -1, 2, -2, 3, -3][dice.below(8)]);
        let moved = value + &step;
        let moved = if moved < self.least || moved > self.most { value - step } else { moved };
        moved.clamp(self.least.clone(), self.most.clone())
    }
}

/// How the items of one list stand to each other.
#[derive(Clone, Copy)]
pub enum ListStyle {
    Uniform,
    MixedLengths,
    Sorted,
    /// A few values, each many times.
    Repeating,
    /// Close to one value.
    Huddled,
    /// Consecutive, in any order.
    Consecutive,
}

impl ListStyle {
    pub fn any(dice: &mut Dice) -> Self {
        let others = [Self::MixedLengths, Self::Sorted, Self::Repeating, Self::Huddled, Self::Consecutive];
        others.get(dice.below(2 * others.len())).copied().unwrap_or(Self::Uniform)
    }

    pub fn items(self, count: usize, range: &FieldRange, bits: usize, dice: &mut Dice) -> Vec<IBig> {
        let base = range.any(bits, dice);
        let few = [base.clone(), range.any(bits, dice), range.of_any_length(bits, dice), range.top(1)];
        let mut items = Vec::from_iter((0..count).map(|index| match self {
            Self::Uniform | Self::Sorted => range.any(bits, dice),
            Self::MixedLengths => range.of_any_length(bits, dice),
            Self::Repeating => few[dice.below(few.len())].clone(),
            Self::Huddled if dice.chance(30) => base.clone(),
            Self::Huddled => range.near(&base, dice),
            Self::Consecutive => ((&base - count).max(range.top(1)) + index).min(range.most.clone()),
        }));
        match self {
            Self::Sorted => items.sort(),
            Self::Consecutive => dice.shuffle(&mut items),
            _ => {}
        }
        items
    }
}

/// The sizes at which programs break, largest first, each with its neighbours: the ends of the range, powers of 2
/// and 10, the largest square, and Fibonacci numbers, whose multiples of the golden ratio are nearest to whole.
pub fn landmarks(least: &IBig, most: &IBig) -> Vec<IBig> {
    const MOST_OF_A_KIND: usize = 200;
    let mut marks = vec![least.clone(), most.clone(), most.unsigned_abs().sqrt().sqr().into()];
    for (own, previous) in [(2, 0), (10, 0), (1, 1)] {
        let next = |(first, second): &(IBig, IBig)| Some((second.clone(), second * own + first * previous));
        let series = std::iter::successors(Some((IBig::ZERO, IBig::ONE)), next).map(|(_, second)| second);
        marks.extend(series.take_while(|mark| *mark <= most + 1).take(MOST_OF_A_KIND));
    }
    let mut all = Vec::from_iter(marks.iter().flat_map(|mark| [mark - 1, mark.clone(), mark + 1]));
    all.retain(|mark| least <= mark && mark <= most);
    all.sort();
    all.dedup();
    all.reverse();
    all
}
