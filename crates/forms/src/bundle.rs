//! A sum that is not added up, and what can be told of it at a glance.

use nimlab_base::error::Result;
use nimlab_base::sorting::CompactSort;

use crate::canonical::{Core, too_large};
use crate::{Arena, Canonical, Dyadic, Heat, Side};

/// A sum of values. Numbers, ups and nimbers are added at once, and a value cancels with its negative.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bundle {
    pub(crate) plain: Canonical,
    /// In order, each with its number of copies.
    pub(crate) forks: Vec<(Core, u64)>,
}

impl Bundle {
    /// Adds so many copies of a value.
    pub fn add(&mut self, arena: &mut Arena, value: &Canonical, mut copies: u64) -> Result<()> {
        if value.is_plain() {
            let all = arena.times(value, copies)?;
            self.plain = arena.plus(&self.plain, &all)?;
            return Ok(());
        }
        self.plain = self.plain.shifted(&value.shift.times(copies));
        if !self.forks.is_empty() || copies > 1 {
            let negative = arena.negative(&value.core.into())?;
            let mut pairs = self.take(negative.core, copies);
            copies -= pairs;
            if negative.core == value.core {
                (pairs, copies) = (pairs + copies / 2, copies % 2);
            }
            self.plain = self.plain.shifted(&-&negative.shift.times(pairs));
        }
        match self.forks.binary_search_by_key(&value.core, |&(core, _)| core) {
            Ok(place) => {
                self.forks[place].1 = self.forks[place].1.checked_add(copies).ok_or_else(too_large)?
            }
            Err(place) if copies > 0 => self.forks.insert(place, (value.core, copies)),
            Err(_) => {}
        }
        arena.tick(1 + self.forks.len() / 64)
    }

    /// Adds another sum.
    pub fn add_all(&mut self, arena: &mut Arena, other: &Self) -> Result<()> {
        self.add(arena, &other.plain, 1)?;
        other.forks.iter().try_for_each(|&(core, copies)| self.add(arena, &core.into(), copies))
    }

    /// Removes up to so many copies of a fork, and says how many that was.
    pub(crate) fn take(&mut self, core: Core, most: u64) -> u64 {
        let Ok(place) = self.forks.binary_search_by_key(&core, |&(core, _)| core) else { return 0 };
        let taken = self.forks[place].1.min(most);
        self.forks[place].1 -= taken;
        if self.forks[place].1 == 0 {
            self.forks.remove(place);
        }
        taken
    }

    /// The canonical form of the whole, which may be far larger than its parts.
    pub fn total(&self, arena: &mut Arena) -> Result<Canonical> {
        // Infinitesimals are added apart, since hot games would carry each partial sum of them to every stop.
        let (mut small, mut switches, mut hot) = (Vec::new(), Vec::new(), Vec::new());
        for &(core, copies) in &self.forks {
            let right_stop = arena.cut(core, Side::Right).stop;
            if copies == 1 && is_switch(arena, core) {
                switches.push(right_stop);
            } else {
                if right_stop.is_zero() { &mut small } else { &mut hot }
                    .push(arena.times(&core.into(), copies)?);
            }
        }
        let (small, hot) = (add_in_pairs(arena, &small)?, add_in_pairs(arena, &hot)?);
        let terms = [small, self.plain.clone(), hot, add_switches(arena, switches)?];
        add_in_pairs(arena, &terms)
    }

    /// Whether `side` wins by moving first, if that needs no search.
    pub fn evident_win(&self, arena: &mut Arena, side: Side) -> Result<Option<bool>> {
        arena.tick(1 + self.forks.len())?;
        let (first, second) = match self.forks[..] {
            [] => return Ok(Some(arena.wins(&self.plain, side))),
            [(core, 1)] => (core, self.plain.clone()),
            _ if let Some(wins) = self.win_by_bounds(arena, side)? => return Ok(Some(wins)),
            [(first, 1), (core, 1)] | [(first @ core, 2)] if self.plain.is_number() => {
                (first, Canonical { shift: self.plain.shift.clone(), core })
            }
            _ => return Ok(None),
        };
        wins_pair(arena, &first.into(), &second, side).map(Some)
    }

    /// The mean of the whole, and the highest temperature of a term or else 0. The whole is no hotter than that.
    pub fn heat_bound(&self, arena: &mut Arena) -> Result<Heat> {
        let (mut mean, mut temperature) = (self.plain.shift.clone(), Dyadic::ZERO);
        for &(core, copies) in &self.forks {
            let heat = arena.heat_of_core(core)?;
            (mean, temperature) = (&mean + &heat.mean.times(copies), temperature.max(heat.temperature));
        }
        Ok(Heat { mean, temperature })
    }

    /// Whoever starts gets at least the mean, and at most the highest temperature more.
    fn win_by_bounds(&self, arena: &mut Arena, side: Side) -> Result<Option<bool>> {
        let Heat { mean, temperature: hottest } = self.heat_bound(arena)?;
        let least = side.view(&mean);
        if least.sign().is_gt() || (&least + &hottest).sign().is_lt() {
            return Ok(Some(least.sign().is_gt()));
        }
        if hottest.is_zero() { self.win_by_weights(arena, side) } else { Ok(None) }
    }

    fn win_by_weights(&self, arena: &mut Arena, side: Side) -> Result<Option<bool>> {
        let mut totals = [0i128; 2];
        for &(core, copies) in self.forks.iter().chain(&[(self.plain.core, 1)]) {
            for (total, weight) in totals.iter_mut().zip(arena.weights(core)?) {
                *total += i128::from(weight) * i128::from(copies);
            }
        }
        let wins = totals[side as usize] >= 1;
        Ok((wins || totals[side.other() as usize] >= 2).then_some(wins))
    }
}

/// Whether `side` wins the sum of two values by moving first. A comparison is far cheaper than the sum.
pub(crate) fn wins_pair(
    arena: &mut Arena,
    first: &Canonical,
    second: &Canonical,
    side: Side,
) -> Result<bool> {
    let balance = arena.negative(second)?;
    Ok(!arena.is_as_good(side.other(), first, &balance)?)
}

fn add_in_pairs(arena: &mut Arena, values: &[Canonical]) -> Result<Canonical> {
    if values.len() < 2 {
        return Ok(values.first().cloned().unwrap_or_default());
    }
    let (first, second) = values.split_at(values.len() / 2);
    let (first, second) = (add_in_pairs(arena, first)?, add_in_pairs(arena, second)?);
    arena.plus(&first, &second)
}

/// True if each side's only move is to a number.
fn is_switch(arena: &Arena, core: Core) -> bool {
    Side::BOTH
        .into_iter()
        .all(|side| arena.option_count(core, side) == 1 && arena.option(core, side, 0).is_number())
}

/// The sum of {0 | x} for each x. Both sides do best in the hottest, so no other move need be compared.
fn add_switches(arena: &mut Arena, mut right_stops: Vec<Dyadic>) -> Result<Canonical> {
    right_stops.arrange();
    right_stops.iter().rev().try_fold(Canonical::default(), |cooler, stop| {
        arena.simplify(&mut [vec![cooler.clone()], vec![cooler.shifted(stop)]])
    })
}
