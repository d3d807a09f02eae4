//! The lost sums of some games, worked out exactly and all at once.
//!
//! The games are *levels*, and the options of each are sums of lower ones. A *slice* of a level is a set of sums of
//! the games up to it. Sorted by how many copies of the level's own game they hold, they are a sequence of slices of
//! the level below. If the quotient is finite, the lost sums are a slice in which every such sequence repeats, and no
//! level needs more slices than the quotient has elements.

mod level;
mod losses;

use fixedbitset::FixedBitSet;

pub use self::level::Slice;
use self::level::{Links, NO_SUMS};
use self::losses::LostSums;
use super::tuning::QuotientTuning;
use crate::budget::{Account, Budget, Meter};
use crate::error::{Error, Result};
use crate::text;

/// A sum, as the numbers of its levels in order. The first game has level 1.
pub type LevelWord = Vec<usize>;

/// Level 0 has no game, so its one sum is the empty one.
const THE_EMPTY_SUM: Slice = 1;
const UNKNOWN: Slice = Slice::MAX;
/// It bounds the recursion.
const MOST_LEVELS: usize = 600;

pub struct Slices {
    levels: Vec<SliceLevel>,
    tuning: QuotientTuning,
    account: Account,
}

#[derive(Default)]
struct SliceLevel {
    options: Vec<LevelWord>,
    links: Links,
    /// The slice that holds only the empty sum.
    origin: Slice,
    /// For each slice and each lower level, once known: see [`Slices::beside`].
    shifts: Vec<Slice>,
    /// For each slice of the level below, once known: see [`Slices::beside_options`].
    reached: Vec<Option<Vec<Slice>>>,
    /// The slices that have been found to be the losses, where some sums were won from outside.
    losses: Vec<LostSums>,
    /// For each slice: its index in `losses`.
    place_of_losses: Vec<Slice>,
    /// For each slice: which of the first so many `losses` share no sum with it.
    apart: Vec<FixedBitSet>,
}

impl Slices {
    pub fn new(tuning: QuotientTuning, budget: &Budget) -> Self {
        let ground = SliceLevel { origin: THE_EMPTY_SUM, ..SliceLevel::default() };
        Self { levels: vec![ground], tuning, account: budget.account() }
    }

    /// The highest level.
    pub fn top(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn options(&self, level: usize) -> &[LevelWord] {
        &self.levels[level].options
    }

    /// The level of the game that has these options, of which there is at least one.
    pub fn level_of(&mut self, mut options: Vec<LevelWord>) -> Result<usize> {
        options.iter_mut().for_each(|word| word.sort_unstable());
        options.sort_unstable();
        options.dedup();
        if let Some(known) = self.levels.iter().position(|level| level.options == options) {
            return Ok(known);
        }
        if self.top() == MOST_LEVELS {
            return Err(Error::out_of_reach(text!("quotient-too-many-kinds", limit = MOST_LEVELS)));
        }
        let mut links = Links::default();
        links.of_terms(&[], &[NO_SUMS]);
        let origin = links.of_terms(&[self.levels[self.top()].origin], &[NO_SUMS]);
        self.levels.push(SliceLevel { options, links, origin, ..SliceLevel::default() });
        Ok(self.top())
    }

    /// A slice of the top level. In misère play, the empty sum is won without a move.
    pub fn lost_sums(&mut self, meter: &mut Meter) -> Result<Slice> {
        Ok(self.losses(self.top(), &[self.levels[self.top()].origin], meter)?.0)
    }

    /// For a slice of the top level.
    pub fn holds_empty_sum(&self, slice: Slice) -> bool {
        self.levels[1..].iter().rfold(slice, |slice, level| level.links.get(slice).first) == THE_EMPTY_SUM
    }

    /// The sums that come to lie in `slice` once the game of the level `added` is put beside them.
    pub fn beside(&mut self, level: usize, slice: Slice, added: usize, meter: &mut Meter) -> Result<Slice> {
        let SliceLevel { links, shifts, .. } = &mut self.levels[level];
        let (link, place) = (links.get(slice), slice as usize * level + added);
        if added == level {
            return Ok(link.next);
        }
        if let Some(&known) = shifts.get(place).filter(|&&known| known != UNKNOWN) {
            return Ok(known);
        }
        let mut terms: Vec<Slice> = links.terms(slice).take(link.rhythm.terms()).collect();
        for term in &mut terms {
            *term = self.beside(level - 1, *term, added, meter)?;
        }
        let shifted = self.of_terms(level, &terms, link.rhythm.tail, meter)?;
        let SliceLevel { links, shifts, .. } = &mut self.levels[level];
        shifts.resize(links.len() * level, UNKNOWN);
        shifts[place] = shifted;
        Ok(shifted)
    }

    /// For a slice of the level below: the sums that come to lie in it beside each option of the level's game.
    fn beside_options(&mut self, level: usize, slice: Slice, meter: &mut Meter) -> Result<Vec<Slice>> {
        if let Some(Some(known)) = self.levels[level].reached.get(slice as usize) {
            return Ok(known.clone());
        }
        let mut reached = Vec::new();
        for word in self.levels[level].options.clone() {
            meter.tick(40 + 8 * word.len())?;
            reached.push(
                word.into_iter().try_fold(slice, |own, added| self.beside(level - 1, own, added, meter))?,
            );
        }
        reached.sort_unstable();
        reached.dedup();
        self.account.charge((64 + size_of_val(&reached[..])) as u64)?;
        let known = &mut self.levels[level].reached;
        known.resize(known.len().max(slice as usize + 1), None);
        known[slice as usize] = Some(reached.clone());
        Ok(reached)
    }

    /// The terms from `tail` on repeat for ever.
    fn of_terms(&mut self, level: usize, terms: &[Slice], tail: usize, meter: &mut Meter) -> Result<Slice> {
        const BYTES_A_SLICE: usize = 128;
        meter.tick(100 + 20 * terms.len())?;
        let links = &mut self.levels[level].links;
        let before = links.len();
        let slice = links.of_terms(&terms[..tail], &terms[tail..]);
        let (added, all) = (links.len() - before, links.len());
        self.account.charge((added * (BYTES_A_SLICE + 2 * level * size_of::<Slice>())) as u64)?;
        // The origin and the empty set need not be elements.
        self.tuning.admit_elements(all.saturating_sub(2)).map(|()| slice)
    }
}
