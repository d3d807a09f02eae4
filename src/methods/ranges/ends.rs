//! Where the ranges of a rule lie: as bounds that hold for a whole block of heaps, or exactly for each heap of a stretch.

use crate::methods::dense::circuit::{Circuit, LaneSet, Numbers, StretchEvaluator, Wire};
use crate::structure::interval::Interval;

/// Heaps from `start` up to `end`, which is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct HeapSpan {
    pub start: i64,
    pub end: i64,
}

impl HeapSpan {
    pub fn new(start: i64, end: i64) -> Self {
        Self { start, end }
    }

    pub fn of_heap(heap: i64) -> Self {
        Self::new(heap, heap + 1)
    }

    #[inline(always)]
    pub fn count(self) -> i64 {
        (self.end - self.start).max(0)
    }

    /// What lies below `other`, and what lies above it.
    #[inline(always)]
    pub fn without(self, other: Self) -> [Self; 2] {
        [Self::new(self.start, self.end.min(other.start)), Self::new(self.start.max(other.end), self.end)]
    }
}

pub struct MovingRange {
    /// Holds where the range has a member. Fails where the rule may, and where a member is not less than the heap.
    pub is_open: Wire,
    pub low: Wire,
    pub high: Wire,
}

/// The greatest input from `least` on at which a rising function is within a bound, or else `least - 1`.
pub struct RisingInverse {
    pub function: Wire,
    pub input: usize,
    pub least: i64,
    pub bound: Wire,
}

pub struct RangeRule {
    pub circuit: Circuit,
    pub ranges: Vec<MovingRange>,
    pub inverses: Vec<RisingInverse>,
    /// Smaller heaps count as having no move, and a move to one counts as a failure.
    pub floor: i64,
}

/// One range, for every heap of a block. For a single heap both spans are the range itself.
#[derive(Clone, Copy, Default)]
pub struct RangeBounds {
    /// No option lies outside it.
    pub outer: HeapSpan,
    /// All of it is among the options. Empty unless the range is open throughout.
    pub inner: HeapSpan,
    /// The range moves too far for that, and `inner` is only sure to hold one of the options.
    pub is_adrift: bool,
    pub is_single: bool,
}

impl RisingInverse {
    fn function_at(&self, input: i64, circuit: &Circuit, inputs: &mut Vec<Interval>) -> Interval {
        inputs.resize(self.input + 1, Interval::UNKNOWN);
        inputs[self.input] = Interval::exactly(input);
        circuit.range(self.function, inputs)
    }

    fn at(&self, bound: i128, circuit: &Circuit) -> Option<i64> {
        let (mut within, mut leap, mut is_growing, mut inputs) = (self.least - 1, 1i64, true, Vec::new());
        while leap > 0 {
            let value = self.function_at(within.checked_add(leap)?, circuit, &mut inputs);
            if value.low > bound {
                is_growing = false;
            } else if value.high <= bound {
                within += leap;
            } else {
                return None;
            }
            leap = if is_growing { leap.checked_mul(2)? } else { leap / 2 };
        }
        Some(within)
    }
}

impl RangeRule {
    pub fn new(circuit: Circuit) -> Self {
        Self { circuit, ranges: Vec::new(), inverses: Vec::new(), floor: 0 }
    }

    /// A rule often fails or loops on an empty heap that play never reaches.
    pub fn above_failures(mut self) -> Self {
        const HIGHEST_FLOOR: i64 = 8;
        let mut bounds = Vec::new();
        for heap in 0..HIGHEST_FLOOR {
            if self.bounds(HeapSpan::of_heap(heap), &mut bounds).is_none() {
                self.floor = heap + 1;
            }
        }
        self
    }

    /// Fills in the bounds of each range. `None` if the rule may fail on one of the heaps.
    pub fn bounds(&self, heaps: HeapSpan, found: &mut Vec<RangeBounds>) -> Option<()> {
        let (circuit, last) = (&self.circuit, heaps.end - 1);
        found.clear();
        found.resize(self.ranges.len(), RangeBounds::default());
        if heaps.start < self.floor {
            return (last < self.floor).then_some(());
        }
        let mut inputs = vec![Interval::new(heaps.start.into(), last.into())];
        for inverse in &self.inverses {
            let Interval { low, high, .. } = circuit.range(inverse.bound, &inputs);
            let ends = inverse.at(low, circuit).zip(inverse.at(high, circuit));
            inputs.push(ends.map_or(Interval::UNKNOWN, |(low, high)| Interval::new(low.into(), high.into())));
        }
        for (range, found) in self.ranges.iter().zip(found) {
            let is_open = Some(circuit.range(range.is_open, &inputs)).filter(|test| test.is_defined)?;
            if is_open.high == 0 {
                continue;
            }
            let ends = |wire| {
                let Interval { low, high, .. } = circuit.range(wire, &inputs);
                [low, high].map(|end| end.min(i128::from(last) - 1).max(0) as i64)
            };
            let (is_single, lows) = (range.low == range.high, ends(range.low));
            let highs = if is_single { lows } else { ends(range.high) };
            let is_exact = is_open.low > 0 && lows[0] == lows[1] && highs[0] == highs[1];
            (lows[0] >= self.floor && (is_exact || heaps.count() > 1)).then_some(())?;
            let inner = HeapSpan::new(lows[1].min(highs[0]), lows[1].max(highs[0]) + 1);
            *found = RangeBounds {
                outer: HeapSpan::new(lows[0], highs[1] + 1),
                inner: if is_open.low > 0 { inner } else { HeapSpan::default() },
                is_adrift: lows[1] > highs[0],
                is_single,
            };
        }
        Some(())
    }
}

/// The ranges of each heap in one stretch after another.
pub struct RangeColumns<'a> {
    rule: &'a RangeRule,
    evaluator: StretchEvaluator<'a>,
    /// For each inverse, the values of its function as far as they have been needed.
    functions: Vec<Vec<i64>>,
    /// For each range, its span in each lane.
    pub spans: Vec<Vec<HeapSpan>>,
}

impl<'a> RangeColumns<'a> {
    pub fn new(rule: &'a RangeRule) -> Self {
        Self {
            rule,
            evaluator: StretchEvaluator::new(&rule.circuit),
            functions: vec![Vec::new(); rule.inverses.len()],
            spans: vec![Vec::new(); rule.ranges.len()],
        }
    }

    /// The heaps lie all below the floor, or none of them. `None` if the rule may fail on one.
    pub fn fill(&mut self, heaps: HeapSpan) -> Option<()> {
        let (rule, lanes) = (self.rule, heaps.count() as usize);
        for spans in &mut self.spans {
            spans.clear();
            spans.resize(lanes, HeapSpan::default());
        }
        if heaps.end <= rule.floor {
            return Some(());
        }
        self.evaluator.set_lanes(lanes);
        self.evaluator.set_input(0, heaps.start, 1);
        let mut inputs = vec![Interval::new(heaps.start.into(), i128::from(heaps.end) - 1)];
        for index in 0..rule.inverses.len() {
            rule.circuit.range(rule.inverses[index].bound, &inputs).fits.then_some(())?;
            let column = self.invert(index, lanes)?;
            let (least, most) = column.ends(0..lanes);
            inputs.push(Interval::new(least.into(), most.into()));
            self.evaluator.set_column(1 + index, column);
        }
        for (range, spans) in rule.ranges.iter().zip(&mut self.spans) {
            let (is_open, mut open) = (rule.circuit.range(range.is_open, &inputs), LaneSet::Run(0..lanes));
            if !(is_open.is_defined && is_open.low > 0) {
                open = self.evaluator.select(range.is_open, &open)?;
            }
            if open.is_empty() {
                continue;
            }
            let lows = self.evaluator.numbers(range.low, &open)?.clone();
            let (lows, highs) =
                (lows.spread(0..lanes), self.evaluator.numbers(range.high, &open)?.spread(0..lanes));
            for run in open.runs() {
                let ends = lows[run.clone()].iter().zip(&highs[run.clone()]);
                for (span, (&low, &high)) in spans[run.clone()].iter_mut().zip(ends) {
                    *span = HeapSpan::new(low, high + 1);
                }
                (rule.floor == 0 || lows[run].iter().all(|&low| low >= rule.floor)).then_some(())?;
            }
        }
        Some(())
    }

    fn invert(&mut self, index: usize, lanes: usize) -> Option<Numbers> {
        const MOST_VALUES: usize = 1 << 20;
        let (inverse, values, mut inputs) =
            (&self.rule.inverses[index], &mut self.functions[index], Vec::new());
        // The bound fits in 64 bits. Where it fails, so does the test that the range is open, if it gets that far.
        let bounds = self.evaluator.numbers(inverse.bound, &LaneSet::NONE)?;
        let most = bounds.ends(0..lanes).1;
        while values.last().is_none_or(|&value| value <= most) {
            let value =
                inverse.function_at(inverse.least + values.len() as i64, &self.rule.circuit, &mut inputs);
            (values.len() < MOST_VALUES && value.low == value.high).then_some(())?;
            values.push(value.low.try_into().ok()?);
        }
        let mut within = 0;
        let at = |&bound: &i64| {
            if values[within] <= bound || within > 0 && values[within - 1] > bound {
                within = values.partition_point(|&value| value <= bound);
            }
            inverse.least - 1 + within as i64
        };
        Some(Numbers::Each(bounds.spread(0..lanes).iter().map(at).collect(), 0))
    }
}
