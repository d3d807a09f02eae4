//! Finds the period that the values suggest, and puts it to the checker.

use nimlab_check::period::{MOST_HEAPS, Period, Saltus, TakeAndBreak};

use super::Sequence;
use super::shape::Shape;
use super::sparse::parity_mask;
use crate::error::Result;
use crate::methods::answer::Method;
use crate::proof::{Objection, Periodic};
use crate::support::values::Values;

/// A longer period takes long enough to check that it must save some work.
const QUICKLY_CHECKED: usize = 1 << 16;

impl Sequence {
    pub(super) fn may_find_period(&self) -> bool {
        self.method != Some(Method::Table) && self.shape.is_finite() && !self.is_unprovable
    }

    /// Sets `proof`, if the values so far give one that is of use on the way to `heap`.
    pub(super) fn look_for_period(&mut self, heap: usize) -> Result<()> {
        let Self { form, shape, values, budget, .. } = &*self;
        let is_worthwhile =
            self.may_find_period() && (values.len() <= QUICKLY_CHECKED || values.len() < heap / 2);
        let find = || plain_period(shape, values).or_else(|| period_with_saltus(shape, values));
        let Some(period) = is_worthwhile.then(find).flatten() else { return Ok(()) };
        let first_values = values.iter().take(period.preperiod + period.period).collect();
        match Periodic::new(form, period, first_values, values.len().min(MOST_HEAPS), parity_mask, budget) {
            Ok(periodic) => {
                // Moves from heaps of any size are read off these.
                self.shape.moves = periodic.moves().clone();
                self.proof = Some(periodic);
            }
            Err(Objection::WrongValue { heap, .. }) if heap < values.len() => {
                return Err(self.wrong_value(heap));
            }
            Err(Objection::PeriodNotShown | Objection::WrongValue { .. }) => {}
            Err(Objection::Stopped(error)) if !error.is_too_large() => return Err(error),
            Err(_) => self.is_unprovable = true,
        }
        Ok(())
    }
}

/// The least period and preperiod, if the values keep them for as long as the theorem needs.
pub fn plain_period(moves: &TakeAndBreak, values: &Values) -> Option<Period> {
    let found = with_least_preperiod(values, shortest_repeat(values)?, 0);
    let is_shown =
        found.heaps_needed(moves) <= values.len() as u128 && moves.settled + found.period <= values.len();
    is_shown.then_some(found)
}

/// The least short period with a saltus, for a game that breaks heaps in three.
fn period_with_saltus(shape: &Shape, values: &Values) -> Option<Period> {
    let most_places = if shape.triples.is_empty() { 0 } else { Saltus::MOST_PLACES.min(values.len() / 4) };
    (1..=most_places).find_map(|period| {
        let last = values.len() - 1;
        let saltus = values.get(last).checked_sub(values.get(last - period)).filter(|&rise| rise > 0)?;
        Some(with_least_preperiod(values, period, saltus))
            .filter(|found| found.preperiod + period <= most_places)
    })
}

fn with_least_preperiod(values: &Values, period: usize, saltus: u32) -> Period {
    let last_break =
        (0..values.len() - period).rfind(|&heap| values.get(heap) + saltus != values.get(heap + period));
    Period { preperiod: last_break.map_or(0, |heap| heap + 1), period, saltus }
}

/// The least shift under which the second half of the values repeats. Any period that the values prove is a multiple of it.
fn shortest_repeat(values: &Values) -> Option<usize> {
    let half = values.len() - values.len() / 2;
    // A search costs most in preparing its needle, and a short needle usually rules out every shift.
    [half / 256, half / 16, half]
        .into_iter()
        .try_fold(1, |least, count| next_repeat(values, count.max(1), least))
}

/// The first shift from `least` on, and up to half the values, under which the last `count` repeat.
fn next_repeat(values: &Values, count: usize, least: usize) -> Option<usize> {
    let (bytes, width) = values.bytes();
    let start = values.len().checked_sub(count)?;
    let (first, needle) = (start - values.len() / 2, &bytes[start * width..]);
    let finder = memchr::memmem::FinderRev::new(needle);
    let mut earlier = bytes.get(first * width..(values.len() - least) * width)?;
    loop {
        let found = finder.rfind(earlier)?;
        if found % width == 0 {
            return Some(start - first - found / width);
        }
        earlier = &earlier[..found / width * width + needle.len()];
    }
}
