//! How large the states of a search are seen to be. It is a guess, and every use of it is checked.

use super::DiveRules;
use crate::budget::Budget;
use crate::game::Ruleset;
use crate::rules::Form;
use crate::structure::interval::Interval;
use crate::support::dice::Dice;

/// A sample ends after about so many steps, or so many games.
const SAMPLE_STEPS: u64 = 1 << 12;
const SAMPLE_GAMES: usize = 8;
/// It ends within a position after so many.
const SAMPLE_FUEL: u64 = 1 << 17;

#[derive(Clone)]
pub struct StateSpread {
    /// The least and the greatest value in each slot, as far as the longest state goes.
    slots: Vec<[i64; 2]>,
    shortest: usize,
    /// The most that the number of heaps and the largest of them come to together.
    pub outline: i64,
    /// For each shared memory, how it has followed the sticks so far.
    pub totals: Vec<Vec<RunningTotal>>,
    widenings: usize,
}

/// A memory that is `start`, plus `sign` times the sticks.
#[derive(Clone, Copy)]
pub struct RunningTotal {
    pub sign: i64,
    pub start: i64,
}

impl RunningTotal {
    /// It wraps round.
    pub fn at(self, sticks: i64) -> i64 {
        self.start.wrapping_add(sticks.wrapping_mul(self.sign))
    }
}

pub fn sticks_in(heaps: &[i64]) -> i64 {
    heaps.iter().copied().fold(0, i64::wrapping_add)
}

impl StateSpread {
    /// Looks at the options along a few random games.
    pub fn sample(rules: &DiveRules, root: &[i64], budget: &Budget) -> Self {
        let (form, mut game, mut canon) = (&*rules.form, rules.game(budget), rules.canon());
        let total = |memory: i64, sign| RunningTotal {
            sign,
            start: RunningTotal { sign: -sign, start: memory }.at(sticks_in(form.heaps_of(root))),
        };
        let totals =
            root[..form.memory.len()].iter().map(|&memory| vec![total(memory, 1), total(memory, -1)]);
        let mut spread = Self {
            slots: Vec::new(),
            shortest: root.len(),
            outline: 0,
            totals: totals.collect(),
            widenings: 0,
        };
        spread.include(form, root);
        game.meter().set_fuel(Some(SAMPLE_FUEL));
        let (mut state, mut next, mut dice, mut games) = (root.to_vec(), Vec::new(), Dice::new(0), 0);
        while game.meter().spent() < SAMPLE_STEPS && games < SAMPLE_GAMES {
            let mut options = 0;
            let listed = game.each_option(&state, |option, _| {
                if rules.reshapes {
                    canon.reduce(form, option);
                }
                spread.include(form, option);
                options += 1;
                if dice.below(options) == 0 {
                    next.clone_from(option);
                }
                Ok(true)
            });
            let is_over = options == 0 || listed.is_err();
            if is_over { root } else { &next }.clone_into(&mut state);
            games += usize::from(is_over);
        }
        // A heap that moves at all is likely to run out, unless it is one of two letters.
        let heaps = spread.slots[form.memory.len()..].iter_mut();
        heaps.filter(|[low, high]| high.abs_diff(*low) > 1).for_each(|[low, _]| *low = 0.min(*low));
        spread
    }

    fn include(&mut self, form: &Form, state: &[i64]) {
        for ([low, high], &value) in self.slots.iter_mut().zip(state) {
            (*low, *high) = (value.min(*low), value.max(*high));
        }
        self.slots.extend(state.iter().skip(self.slots.len()).map(|&value| [value; 2]));
        self.shortest = self.shortest.min(state.len());
        let heaps = form.heaps_of(state);
        let largest = heaps.iter().copied().max().unwrap_or(0);
        self.outline = self.outline.max(largest.saturating_add(heaps.len() as i64));
        for (totals, &memory) in self.totals.iter_mut().zip(state) {
            totals.retain(|total| total.at(sticks_in(heaps)) == memory);
        }
    }

    /// Makes room for a state that did not fit, and for more like it, so that this is seldom needed.
    pub fn widen(&mut self, form: &Form, state: &[i64]) {
        const PATIENCE: usize = 3;
        let (before, memories) = (self.slots.clone(), form.memory.len());
        self.include(form, state);
        self.widenings += 1;
        let mut has_grown = false;
        for (slot, ([low, high], &[old_low, old_high])) in self.slots.iter_mut().zip(&before).enumerate() {
            let spare = old_high.saturating_sub(old_low);
            if *high > old_high {
                (*high, has_grown) =
                    (old_high.saturating_add(spare).max(*high), has_grown || slot >= memories);
            }
            if *low < old_low {
                *low = if *low >= 0 { 0 } else { old_low.saturating_sub(spare).min(*low) };
            }
        }
        // Play may work its way along the heaps, and would outgrow one after another.
        if self.widenings >= PATIENCE {
            let [_, most] = self.cell_ends(form);
            for [low, high] in &mut self.slots[memories..] {
                (*low, *high) = (0.min(*low), if has_grown { most } else { *high });
            }
        }
    }

    pub fn widenings(&self) -> usize {
        self.widenings
    }

    pub fn longest(&self) -> usize {
        self.slots.len()
    }

    pub fn has_one_length(&self) -> bool {
        self.shortest == self.longest()
    }

    /// For 0, and all that follows the shared memory.
    pub fn cell_ends(&self, form: &Form) -> [i64; 2] {
        let cells = self.slots[form.memory.len()..].iter();
        cells.fold([0; 2], |[least, most], &[low, high]| [least.min(low), most.max(high)])
    }

    pub fn ranges(&self) -> Vec<Interval> {
        self.slots.iter().map(|&[low, high]| Interval::new(low.into(), high.into())).collect()
    }

    /// As [`ranges`](Self::ranges), where heaps change places, and their number may grow.
    pub fn even_ranges(&self, form: &Form) -> Vec<Interval> {
        let (mut ranges, [low, high]) = (self.ranges(), self.cell_ends(form));
        ranges.truncate(form.memory.len());
        let length = if self.has_one_length() { self.longest() } else { 4 * self.longest() + 64 };
        ranges.resize(length, Interval::new(low.into(), high.into()));
        ranges
    }
}
