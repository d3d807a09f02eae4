//! Periods that are only observed, and the formula that says the same.

use super::foresight::outlasts;
use crate::rules::Expr;
use crate::rules::expr::List;
use crate::rules::operator::Binary;

/// The values must be this many times as long as the preperiod and one period.
/// Subtract-a-factorial repeats for long stretches, but changes again before it has lasted so long.
const REPEATS: usize = 20;
/// The longest list of values that automata are made to pick from.
pub const MOST_LISTED: usize = 256;
/// In a list of steps, the one to a heap that has no value.
const GAP: i64 = i64::MIN;

/// A period that a sequence of values keeps from early on. Heaps that have no value keep it too.
#[derive(Clone, PartialEq, Eq)]
pub struct ObservedPeriod {
    pub preperiod: usize,
    pub period: usize,
    pub saltus: i64,
    /// Those up to the end of the first period.
    values: Vec<Option<i64>>,
}

impl ObservedPeriod {
    /// The least, with any saltus, of the values of so many heaps.
    pub fn of(heaps: usize, value: impl Fn(usize) -> Option<i64>) -> Option<Self> {
        let first = heaps.checked_sub(1)? / REPEATS;
        let first = (first..heaps).find(|&heap| value(heap).is_some())?;
        let (mut last, mut steps) = (value(first)?, Vec::with_capacity(heaps - first));
        for heap in first + 1..heaps {
            steps.push(match value(heap) {
                Some(value) => {
                    value.checked_sub(std::mem::replace(&mut last, value)).filter(|&step| step != GAP)?
                }
                None => GAP,
            });
        }
        let period = least_period(&steps)?;
        let saltus = steps[..period]
            .iter()
            .filter(|&&step| step != GAP)
            .try_fold(0i64, |sum, &step| sum.checked_add(step))?;
        let wide = |heap: usize| value(heap).map(i128::from);
        let last_break = (0..heaps - period)
            .rfind(|&heap| wide(heap).map(|own| own + i128::from(saltus)) != wide(heap + period));
        let preperiod = last_break.map_or(0, |heap| heap + 1);
        ((preperiod + period) * REPEATS <= heaps).then(|| Self {
            preperiod,
            period,
            saltus,
            values: (0..preperiod + period).map(&value).collect(),
        })
    }

    /// The values before the period starts.
    pub fn start(&self) -> &[Option<i64>] {
        &self.values[..self.preperiod]
    }

    /// The values of the first period.
    pub fn repeated(&self) -> &[Option<i64>] {
        &self.values[self.preperiod..]
    }

    /// The value that the period would give a heap, were there no preperiod.
    pub fn settled(&self, heap: usize) -> Option<i64> {
        let (beyond, period) = (heap as i64 - self.preperiod as i64, self.period as i64);
        let rise = beyond.div_euclid(period).checked_mul(self.saltus)?;
        self.repeated()[beyond.rem_euclid(period) as usize]?.checked_add(rise)
    }

    /// The heaps that have a value, and not the settled one.
    pub fn exceptions(&self) -> impl Iterator<Item = usize> {
        (0..self.preperiod)
            .filter(|&heap| self.values[heap].is_some() && self.values[heap] != self.settled(heap))
    }

    pub fn has_gaps(&self) -> bool {
        self.values.contains(&None)
    }

    /// True if values that keep the period up to this heap leave no further exception to be expected.
    pub fn is_tested_by(&self, max: i64) -> bool {
        outlasts(self.exceptions().map(|heap| heap as i64), max)
    }

    /// The Grundy value of the one heap. `None` if it has gaps, or takes too long a list.
    pub fn as_formula(&self) -> Option<Expr> {
        let Self { preperiod, period, saltus, .. } = *self;
        let (heap, constant) = (Expr::heap_at(0), |value: usize| Expr::Const(value as i64));
        let listed = |values: &[Option<i64>], index: Expr| {
            let list = List::Constants(values.iter().copied().collect::<Option<_>>()?);
            (values.len() <= MOST_LISTED).then(|| list.element(index.plus(1)))
        };
        let beyond = heap.clone().minus(constant(preperiod));
        let periods = beyond.clone().with(Binary::Divide, constant(period));
        let rise = periods.with(Binary::Multiply, Expr::Const(saltus));
        let later = listed(self.repeated(), beyond.with(Binary::Modulo, constant(period)))?;
        let is_early = heap.clone().with(Binary::Less, constant(preperiod));
        Some(Expr::choice(is_early, listed(self.start(), heap)?, later.with(Binary::Add, rise)))
    }
}

/// By Knuth, Morris and Pratt: the length, less that of the longest proper start that is also the end.
fn least_period(items: &[i64]) -> Option<usize> {
    let mut borders = vec![0; items.len()];
    for end in 1..items.len() {
        let mut border = borders[end - 1];
        while border > 0 && items[border] != items[end] {
            border = borders[border - 1];
        }
        borders[end] = border + usize::from(items[border] == items[end]);
    }
    Some(items.len() - borders.last()?)
}
