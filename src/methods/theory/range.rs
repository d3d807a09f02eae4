//! Sums of heaps from which one takes between L and R, Nim among them.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use super::binary::{lowered, xor_table};
use super::nim;
use super::query::{TheoremQuery, descending, less, lowering, parity, passing};
use crate::convention::{Frequencies, Headcount};
use crate::count::SizeBounds;
use crate::error::Result;
use crate::methods::answer::Answer;
use crate::rules::Play;
use crate::wording::{brief, joined};
use crate::{Text, text};

/// The amounts that a move may take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TakeRange {
    least: UBig,
    /// The least take plus the largest, after which the values repeat. `None` if there is no largest.
    period: Option<UBig>,
}

/// The sizes from the first up to but without the second.
type SizeRun = (UBig, UBig);

impl TakeRange {
    pub const ANY: TakeRange = TakeRange { least: UBig::ONE, period: None };
    /// With a largest take of 0, the formula gives every heap the value 0.
    pub const NONE: TakeRange = TakeRange { least: UBig::ONE, period: Some(UBig::ONE) };

    /// `None` unless every take is positive.
    pub fn new(least: IBig, most: Option<IBig>) -> Option<Self> {
        if most.as_ref().is_some_and(|most| *most < least) {
            return Some(Self::NONE);
        }
        let period = most.map(|most| UBig::try_from(most + &least)).transpose().ok()?;
        Some(Self { least: UBig::try_from(least).ok().filter(|least| !least.is_zero())?, period })
    }

    /// The least take, and the most if there is one.
    pub fn ends(&self) -> Vec<(&'static str, IBig)> {
        let most = self.period.iter().map(|period| ("most", (period - &self.least).into()));
        [("least", self.least.clone().into())].into_iter().chain(most).collect()
    }

    pub(super) fn value(&self, heap: &UBig) -> UBig {
        match &self.period {
            Some(period) => heap % period / &self.least,
            None if self.least.is_one() => heap.clone(),
            None => heap / &self.least,
        }
    }

    pub(super) fn frequencies(&self, bounds: &SizeBounds) -> Frequencies {
        let mut frequencies = Frequencies::default();
        // Within a period, each value but the last has a whole run of `least` sizes.
        let mut add_sizes_below = |end: &UBig, times: IBig| {
            let (runs, rest) = (end / &self.least, end % &self.least);
            frequencies.add_below(&runs + 1u8, 0, &Headcount::of(&times * &rest));
            frequencies.add_below(runs, 0, &Headcount::of(times * (&self.least - rest)));
        };
        for (end, sign) in [(&bounds.most + 1u8, IBig::ONE), (bounds.least.clone(), IBig::NEG_ONE)] {
            if let Some(period) = &self.period {
                add_sizes_below(period, &sign * (&end / period));
                add_sizes_below(&(end % period), sign);
            } else {
                add_sizes_below(&end, sign);
            }
        }
        frequencies
    }

    fn xor_of(&self, heaps: &[UBig]) -> UBig {
        // On a million heaps, machine words are worth having where the bounds fit them.
        match (u64::try_from(&self.least), self.period.as_ref().map(u64::try_from)) {
            (Ok(least), Some(Ok(period))) => {
                heaps.iter().fold(0, |xor, heap| xor ^ (heap % period / least)).into()
            }
            _ => heaps.iter().fold(UBig::ZERO, |xor, heap| xor ^ self.value(heap)),
        }
    }

    /// The sizes in reach whose value differs from this heap's by `xor`, the higher run first.
    fn targets(&self, heap: &UBig, xor: &UBig) -> [Option<SizeRun>; 2] {
        let Some(period) = &self.period else {
            let start = lowered(&self.value(heap), xor).map(|value| value * &self.least);
            return [start.and_then(|start| self.in_reach(heap, (start.clone(), start + &self.least))), None];
        };
        let first_residue = (self.value(heap) ^ xor) * &self.least;
        if first_residue >= *period {
            return [None, None];
        }
        let end_residue = (&first_residue + &self.least).min(period.clone());
        // A take is shorter than the period, so it ends in the heap's own period or in the one before.
        let own = heap - heap % period;
        let earlier = less(&own, period);
        [Some(own), earlier].map(|start| {
            start.and_then(|start| self.in_reach(heap, (&start + &first_residue, start + &end_residue)))
        })
    }

    /// What one take can reach of this run.
    fn in_reach(&self, heap: &UBig, (start, end): SizeRun) -> Option<SizeRun> {
        let lowest = self.period.as_ref().and_then(|period| less(&(heap + &self.least), period));
        let highest = less(heap, &self.least)?;
        Some((start.max(lowest.unwrap_or_default()), end.min(highest + 1u8)))
    }

    fn winning_moves(&self, query: TheoremQuery, xor: &UBig) -> impl Iterator<Item = Play> {
        query.heaps.iter().enumerate().flat_map(move |(index, heap)| {
            let sizes =
                self.targets(heap, xor).into_iter().flatten().flat_map(|(start, end)| descending(start, end));
            sizes.map(move |size| Play { memory: query.memory.to_vec(), ..lowering(index, size) })
        })
    }

    /// Each heap's value, and their XOR.
    fn value_lines(&self, heaps: &[UBig], xor: &UBig) -> Vec<Text> {
        let least = brief(&self.least);
        let formula = match (self.period.as_ref().map(brief), self.least.is_one()) {
            (None, true) => "n".into(),
            (Some(period), true) => text!("explain-range-remainder", period),
            (None, false) => text!("explain-range-quotient", least),
            (Some(period), false) => text!("explain-range-both", period, least),
        };
        let values: Vec<UBig> = heaps.iter().map(|heap| self.value(heap)).collect();
        let pairs =
            heaps.iter().zip(&values).map(|(heap, value)| Text::joined([brief(heap), brief(value)], " → "));
        let heading = vec![
            text!("explain-range-values", formula, values = joined(pairs, text!("join-clauses"))),
            text!("explain-range-xor"),
        ];
        [heading, xor_table(values.iter().enumerate(), xor)].concat()
    }
}

pub fn solve(query: TheoremQuery, takes: &TakeRange) -> Result<Answer> {
    let xor = takes.xor_of(query.heaps);
    let explanation = || {
        if *takes == TakeRange::ANY {
            return nim::explanation(query.heaps, &xor);
        }
        [takes.value_lines(query.heaps, &xor), vec![nim::conclusion(&xor)]].concat()
    };
    let answer = query.answer(!xor.is_zero(), || takes.winning_moves(query, &xor), explanation)?;
    Ok(answer.with_grundy(xor))
}

/// Passes that outlast the heaps are one more part of the sum: a heap that loses one at a time.
pub fn solve_with_late_pass(query: TheoremQuery, takes: &TakeRange) -> Result<Answer> {
    let passes = query.passes(0);
    let of_heaps = takes.xor_of(query.heaps);
    let xor = &of_heaps ^ UBig::from(passes.bit(0));
    let winning_moves = || {
        let pass = (xor.is_one() && passes > IBig::ZERO).then(|| passing(vec![&passes - 1u8]));
        takes.winning_moves(query, &xor).chain(pass)
    };
    let explanation = || {
        let (count, is_odd) = (brief(&passes), passes.bit(0));
        let of_passes =
            text!("explain-range-passes", count, parity = parity(is_odd), value = u8::from(is_odd));
        [takes.value_lines(query.heaps, &of_heaps), vec![of_passes, nim::conclusion(&xor)]].concat()
    };
    let answer = query.answer(!xor.is_zero(), winning_moves, explanation)?;
    Ok(answer.with_grundy(xor))
}
