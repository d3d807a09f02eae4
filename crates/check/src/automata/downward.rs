//! Conjunctions and quantifiers, worked out on automata that read the highest digits first.
//!
//! Where carries run both ways, the low digits of a number say little of those of its multiples, and the subsets
//! of a projection are huge. Its high digits all but fix theirs. So the factors of a relation are turned round,
//! each bound track goes as soon as the factors that read it are joined, and only the result is turned back.

use super::{Algebra, Dfa, Track};
use crate::error::Result;

/// A set like a [`Dfa`]'s, read from the highest place down. Leading zeros do not matter to it.
#[derive(Clone, Debug)]
pub struct DownwardDfa(Dfa);

impl Algebra {
    pub fn downward(&mut self, dfa: &Dfa) -> Result<DownwardDfa> {
        self.reversed(dfa).map(DownwardDfa)
    }

    /// Where all the factors hold, for some choice of the bound tracks.
    pub fn joined(&mut self, factors: &[DownwardDfa], is_bound: &dyn Fn(Track) -> bool) -> Result<Dfa> {
        let mut factors: Vec<Dfa> = factors.iter().map(|factor| factor.0.clone()).collect();
        while let Some(track) = cheapest_track(&factors, is_bound) {
            let reading = factors.extract_if(.., |factor| factor.tracks.contains(&track)).collect();
            let product = self.intersection(reading)?;
            factors.push(self.without_track(&product, track)?);
        }
        let whole = self.intersection(factors)?;
        self.reversed(&whole)
    }

    fn reversed(&mut self, dfa: &Dfa) -> Result<Dfa> {
        let (letters, dead) = (dfa.letters(), dfa.dead_state());
        let mut arrows = vec![Vec::new(); dfa.next.len()];
        for (index, &to) in dfa.next.iter().enumerate().filter(|(_, to)| Some(**to) != dead) {
            arrows[to as usize * letters + index % letters].push((index / letters) as u32);
        }
        self.subsets(dfa.tracks.clone(), dfa.accepting(), &arrows, &|state| state == 0)
    }

    /// The bound number may be longer than the others, so it may have any start while they have zeros.
    fn without_track(&mut self, dfa: &Dfa, bound: Track) -> Result<Dfa> {
        let tracks: Vec<Track> = dfa.tracks.iter().copied().filter(|&track| track != bound).collect();
        let (shown, letters) = (self.restriction(&dfa.tracks, &tracks)?, self.letters(tracks.len())?);
        let (mut arrows, dead) = (vec![Vec::new(); dfa.states() * letters], dfa.dead_state());
        for (index, &to) in dfa.next.iter().enumerate().filter(|(_, to)| Some(**to) != dead) {
            arrows[index / shown.len() * letters + shown[index % shown.len()]].push(to);
        }
        let (mut is_start, mut pending) = (vec![false; dfa.states()], vec![0]);
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut is_start[state as usize], true) {
                pending.extend(&arrows[state as usize * letters]);
            }
        }
        let start = (0..dfa.states() as u32).filter(|&state| is_start[state as usize]).collect();
        self.subsets(tracks, start, &arrows, &|state| dfa.accepts(state))
    }

    /// The subset construction. `arrows` has the targets of each state's letters in turn.
    fn subsets(
        &mut self,
        tracks: Vec<Track>,
        start: Vec<u32>,
        arrows: &[Vec<u32>],
        accepts: &dyn Fn(u32) -> bool,
    ) -> Result<Dfa> {
        let letters = self.letters(tracks.len())?;
        let step = |from: &Vec<u32>, letter: usize, work: &mut usize| {
            let mut after: Vec<u32> =
                from.iter().flat_map(|&state| &arrows[state as usize * letters + letter]).copied().collect();
            *work += (from.len() + after.len()) / 4;
            after.sort_unstable();
            after.dedup();
            Some(after).filter(|after| !after.is_empty())
        };
        self.explore_within(None, tracks, start, step, |states| states.iter().any(|&state| accepts(state)))
    }

    /// Each factor already rejects what is no numeral on its own tracks.
    fn intersection(&mut self, mut factors: Vec<Dfa>) -> Result<Dfa> {
        factors.sort_by_key(|factor| std::cmp::Reverse(factor.states()));
        let mut all = factors.pop().unwrap_or(Dfa::constant(true));
        while let Some(factor) = factors.pop() {
            all = self.combine_within(None, &all, &factor, |left, right| left && right)?;
        }
        Ok(all)
    }
}

/// The bound track whose factors have the fewest tracks between them, and then the fewest states.
fn cheapest_track(factors: &[Dfa], is_bound: &dyn Fn(Track) -> bool) -> Option<Track> {
    let cost = |track: &Track| {
        let reading = || factors.iter().filter(|factor| factor.tracks.contains(track));
        (all_tracks(reading()).len(), reading().map(Dfa::states).sum::<usize>())
    };
    all_tracks(factors).into_iter().filter(|&track| is_bound(track)).min_by_key(cost)
}

pub(super) fn all_tracks<'a>(dfas: impl IntoIterator<Item = &'a Dfa>) -> Vec<Track> {
    let mut tracks: Vec<Track> = dfas.into_iter().flat_map(Dfa::tracks).copied().collect();
    tracks.sort_unstable();
    tracks.dedup();
    tracks
}
