//! Proofs that the Grundy values of one heap keep a period for ever.
//!
//! There are three steps. `takes/` reads off the rule that all large heaps have the same few moves. A theorem then
//! says how many values must be right for all to be: `Period::heaps_needed`, or `saltus.rs`. Lastly `values.rs`
//! holds each of those against its options. `eventual.rs` compares a proved period with a formula.

mod eventual;
mod saltus;
mod sparse;
mod takes;
#[cfg(test)]
mod tests;
mod values;

use std::sync::Arc;

use dashu_int::UBig;

pub use self::saltus::Saltus;
pub use self::sparse::{MaskFinder, ParityMask};
pub use self::takes::{BreakInTwo, TakeAndBreak};
use crate::budget::Budget;
use crate::objection::{Checked, Objection, require};
use crate::rules::Form;

/// The most values that a proof may need.
pub const MOST_HEAPS: usize = 1 << 30;
const VALUE_LIMIT: u64 = 1 << 20;
/// The choices of a rule's bindings that are read one by one.
pub(crate) const MOST_CHOICES: usize = 1 << 22;

/// From heap `preperiod` on, adding `period` to a heap adds `saltus` to its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub preperiod: usize,
    pub period: usize,
    pub saltus: u32,
}

impl Period {
    /// For a period with no saltus: if the values of so many heaps keep it, all do. This is the theorem of Guy and
    /// Smith, stretched to unequal parts and to three parts. It must also be at least `settled + period`.
    ///
    /// From some size on, heaps n and n + period have options with the same values, given that the period holds
    /// below n. The largest part of an option of n + period can give up one period, and that of an option of n can
    /// gain one. If giving it up would leave two parts too nearly equal, the smaller part gives it up instead.
    pub fn heaps_needed(self, moves: &TakeAndBreak) -> u128 {
        let [preperiod, period] = [self.preperiod, self.period].map(|size| size as u128);
        let by_steps = moves.steps.last().map(|&take| take as u128 + preperiod);
        let by_breaks = moves.breaks.iter().map(|parts| {
            let [take, least, gap] = [parts.take, parts.least_small, parts.gap].map(|size| size as u128);
            take + 2 * preperiod.max(least) + period + if gap > 0 { 2 * (period + gap) } else { 0 }
        });
        let by_triples = moves.triples.iter().map(|&take| take as u128 + 3 * preperiod.max(1) + 2 * period);
        by_breaks.chain(by_triples).chain(by_steps).fold(preperiod, u128::max) + period
    }

    /// A heap of the first period or before it, and how many periods `heap` lies beyond that.
    pub fn reduce(self, heap: &UBig) -> (usize, UBig) {
        match usize::try_from(heap) {
            Ok(small) if small < self.preperiod => (small, UBig::ZERO),
            _ => {
                let beyond = heap - self.preperiod;
                (self.preperiod + &beyond % self.period, beyond / self.period)
            }
        }
    }
}

/// The Grundy values of every heap of a game, proved.
#[derive(Clone, Debug)]
pub struct Periodic {
    form: Arc<Form>,
    moves: Arc<TakeAndBreak>,
    period: Period,
    saltus: Option<Saltus>,
    values: Arc<Vec<u32>>,
    heaps_checked: usize,
}

impl Periodic {
    /// Checks that the game on one heap has these `values` up to the end of the first period, and keeps the period.
    /// `heaps_to_check` is how far the finder of the period had come.
    pub fn new(
        form: &Arc<Form>,
        period: Period,
        mut values: Vec<u32>,
        heaps_to_check: usize,
        find_mask: MaskFinder,
        budget: &Budget,
    ) -> Checked<Self> {
        let given = values.len();
        let is_filled = period.period > 0 && period.preperiod.checked_add(period.period) == Some(given);
        require(is_filled, Objection::ValuesDoNotFill)?;
        require((given..=MOST_HEAPS).contains(&heaps_to_check), Objection::HeapsOutOfRange)?;
        let moves = TakeAndBreak::read(form, MOST_CHOICES, budget)?;
        let heaps_checked = if period.saltus == 0 {
            let needed = period.heaps_needed(&moves);
            require(needed <= heaps_to_check as u128, Objection::PeriodNotShown)?;
            (needed as usize).max(moves.settled + period.period)
        } else {
            heaps_to_check
        };

        let mut account = budget.account();
        account.charge(heaps_checked as u64 * size_of::<u32>() as u64)?;
        extend(&mut values, period, heaps_checked)?;
        let saltus = (period.saltus > 0).then(|| Saltus::new(&moves, period, &values, budget)).transpose()?;
        values::check(form, &moves, &values, find_mask, budget)?;

        values.truncate(given);
        values.shrink_to_fit();
        let (form, moves, values) = (form.clone(), Arc::new(moves), Arc::new(values));
        Ok(Self { form, moves, period, saltus, values, heaps_checked })
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.form
    }

    /// The moves of all large heaps, however large.
    pub fn moves(&self) -> &TakeAndBreak {
        &self.moves
    }

    #[inline]
    pub fn period(&self) -> Period {
        self.period
    }

    /// How the proof went, if the period has a saltus.
    pub fn saltus(&self) -> Option<Saltus> {
        self.saltus
    }

    /// The values of the preperiod and one period.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    pub(crate) fn heaps_checked(&self) -> usize {
        self.heaps_checked
    }

    #[inline]
    pub fn value(&self, heap: usize) -> u128 {
        let Period { preperiod, period, saltus } = self.period;
        let periods = heap.saturating_sub(preperiod) / period;
        u128::from(self.values[heap - periods * period]) + periods as u128 * u128::from(saltus)
    }

    pub fn big_value(&self, heap: &UBig) -> UBig {
        let (small, periods) = self.period.reduce(heap);
        periods * self.period.saltus + self.values[small]
    }
}

/// Continues the values by the period, up to so many heaps.
fn extend(values: &mut Vec<u32>, period: Period, heaps: usize) -> Checked<()> {
    let is_small = |value: u64| value < VALUE_LIMIT;
    require(values.iter().all(|&value| is_small(value.into())), Objection::ValueTooLarge)?;
    values.reserve_exact(heaps - values.len());
    for heap in values.len()..heaps {
        let value = u64::from(values[heap - period.period]) + u64::from(period.saltus);
        if !is_small(value) {
            return Err(Objection::ValueTooLarge);
        }
        values.push(value as u32);
    }
    Ok(())
}
