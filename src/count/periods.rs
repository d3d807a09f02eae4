//! The frequencies of values that keep a period.

use dashu_int::{IBig, UBig};
use nimlab_check::Period;

use super::{SeparatedCount, SizeBounds};
use crate::convention::{Frequencies, Headcount};

/// Rising values come in runs only if they rise by a power of two, and the sizes along a run then differ.
pub fn has_frequencies(Period { saltus, .. }: Period, parts: &SeparatedCount) -> bool {
    saltus == 0 || saltus.is_power_of_two() && !parts.has_weights()
}

/// For a period that [has them](has_frequencies), from the values up to the end of its first round.
/// They carry the sums of the sizes, unless the values rise.
pub fn periodic_frequencies(period: Period, values: &[u32], bounds: &SizeBounds) -> Frequencies {
    let mut frequencies = Frequencies::default();
    for (first, &value) in values.iter().enumerate() {
        // How many of `first`, `first + period` and so on lie below a size.
        let below = |size: UBig| match size {
            size if size <= first.into() => UBig::ZERO,
            _ if first < period.preperiod => UBig::ONE,
            size => (size - first - 1u8) / period.period + 1u8,
        };
        let (from, to) = (below(bounds.least.clone()), below(&bounds.most + 1u8));
        if period.saltus == 0 {
            let count = IBig::from(&to - &from);
            let sum = &count * (IBig::from(from + to) - 1) / 2 * period.period + &count * first;
            frequencies.add_below(UBig::ONE, value as usize, &Headcount { count, sum });
        } else if from < to {
            let (high, low) = (value / period.saltus, (value % period.saltus) as usize);
            frequencies.add_below(to + high, low, &Headcount::ONE);
            frequencies.add_below(from + high, low, &Headcount::of(-1));
        }
    }
    frequencies
}
