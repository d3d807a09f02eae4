//! Sets of tuples of natural numbers, as finite automata, with the operations of first-order logic.
//!
//! Each number is on a *track*. A letter holds one digit of every track, and the lowest digits come first.
//! Every automaton here is minimal, ignores zeros in the highest places, and rejects what is no numeral.

mod affine;
mod carries;
mod digits;
mod downward;
mod numerals;
mod numeration;
mod projection;
mod slope;

use std::hash::Hash;
use std::sync::Arc;

use hashbrown::HashMap;

pub use self::affine::Affine;
pub use self::downward::DownwardDfa;
use self::downward::all_tracks;
pub use self::numeration::{NumberSystem, ORDER, PlaceRule};
pub use self::slope::{OstrowskiSlope, Surd};
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::text;

pub type Track = u32;

const MOST_LETTERS: usize = 20_000;
/// In one automaton. Twice as many steps of work bound the sizes of the states that it is built from.
const MOST_TRANSITIONS: u64 = 1 << 24;
/// A generous bound on what building one transition holds in memory.
const BYTES_A_TRANSITION: u64 = 32;

/// State 0 is the start, and states are numbered as a breadth-first walk meets them. So equal sets are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa {
    /// In increasing order. The first has the lowest digit of a letter's number.
    tracks: Vec<Track>,
    next: Vec<u32>,
    accepts: Vec<bool>,
}

impl Dfa {
    /// The truth value that reads no track.
    pub fn constant(value: bool) -> Self {
        Self { tracks: Vec::new(), next: vec![0], accepts: vec![value] }
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn states(&self) -> usize {
        self.accepts.len()
    }

    pub fn letters(&self) -> usize {
        self.next.len() / self.states()
    }

    #[inline]
    pub fn row(&self, state: u32) -> &[u32] {
        let letters = self.letters();
        &self.next[state as usize * letters..][..letters]
    }

    #[inline]
    pub fn accepts(&self, state: u32) -> bool {
        self.accepts[state as usize]
    }

    /// For each state, where each letter leads.
    pub fn rows(&self) -> Vec<Vec<u32>> {
        self.next.chunks(self.letters()).map(Vec::from).collect()
    }

    pub fn accepting(&self) -> Vec<u32> {
        (0..self.states() as u32).filter(|&state| self.accepts(state)).collect()
    }

    pub fn is_empty(&self) -> bool {
        !self.accepts.contains(&true)
    }

    /// The state from which nothing is accepted, if there is one.
    pub fn dead_state(&self) -> Option<u32> {
        (0..self.states() as u32)
            .find(|&state| !self.accepts(state) && self.row(state).iter().all(|&to| to == state))
    }
}

/// Builds automata in one numeration, within a budget.
pub struct Algebra {
    numeration: NumberSystem,
    /// By the number of tracks.
    numerals: HashMap<usize, Arc<Dfa>>,
    meter: Meter,
}

impl Algebra {
    /// It gives up, as out of reach, after building about `transitions` in all.
    pub fn new(numeration: NumberSystem, transitions: u64, budget: &Budget) -> Self {
        let mut algebra = Self { numeration, numerals: HashMap::new(), meter: Meter::new(budget) };
        algebra.allow(transitions);
        algebra
    }

    pub fn numeration(&self) -> NumberSystem {
        self.numeration
    }

    pub fn allow(&mut self, transitions: u64) {
        self.meter.set_fuel(Some(transitions));
    }

    /// Counts work that is about as long as building so many transitions.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.meter
            .tick(steps)
            .map(drop)
            .map_err(|error| if error.is_too_large() { too_large() } else { error })
    }

    pub fn letters(&self, tracks: usize) -> Result<usize> {
        let letters =
            u32::try_from(tracks).ok().and_then(|tracks| self.numeration.radix().checked_pow(tracks));
        letters.filter(|&letters| letters <= MOST_LETTERS).ok_or_else(too_large)
    }

    /// The automaton whose states are what `step` reaches from `start`; `None` rejects for good.
    /// `step` also counts the work that it does. Acceptance must ignore zeros in the highest places.
    fn explore<State: Hash + Eq + Clone>(
        &mut self,
        tracks: Vec<Track>,
        start: State,
        step: impl FnMut(&State, usize, &mut usize) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Result<Dfa> {
        let numerals = self.numerals_to_keep(tracks.len())?;
        self.explore_within(numerals.as_deref(), tracks, start, step, accepts)
    }

    /// `None` in a base, where any digits are a numeral.
    fn numerals_to_keep(&mut self, tracks: usize) -> Result<Option<Arc<Dfa>>> {
        self.numeration.base().is_none().then(|| self.numerals(tracks)).transpose()
    }

    /// As [`explore`](Self::explore), where the letters that lead `numerals` to reject are rejected.
    fn explore_within<State: Hash + Eq + Clone>(
        &mut self,
        numerals: Option<&Dfa>,
        tracks: Vec<Track>,
        start: State,
        mut step: impl FnMut(&State, usize, &mut usize) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Result<Dfa> {
        const DEAD: u32 = 1;
        let letters = self.letters(tracks.len())?;
        let most = MOST_TRANSITIONS.min(self.meter.budget().memory_left() / BYTES_A_TRANSITION) as usize;
        let mut states = vec![Some((start, 0u32)), None];
        let mut numbers: HashMap<_, u32> = states[0].iter().map(|start| (start.clone(), 0)).collect();
        let (mut next, mut done, mut spent) = (Vec::new(), 0, 0);
        while let Some(current) = states.get(done).cloned() {
            let mut work = letters;
            for letter in 0..letters {
                let after = current.as_ref().and_then(|(state, numeral)| {
                    let numeral = numerals.map_or(0, |all| all.next[*numeral as usize * letters + letter]);
                    let is_numeral = numerals.is_none_or(|all| all.accepts(numeral));
                    Some((is_numeral.then(|| step(state, letter, &mut work))??, numeral))
                });
                next.push(after.map_or(DEAD, |after| {
                    *numbers.entry(after).or_insert_with_key(|key| {
                        states.push(Some(key.clone()));
                        states.len() as u32 - 1
                    })
                }));
            }
            (done, spent) = (done + 1, spent + work);
            self.spend(work)?;
            if states.len() * letters.max(16) > most || spent > 2 * most {
                return Err(too_large());
            }
        }
        let accepts = states.iter().map(|state| state.as_ref().is_some_and(|(state, _)| accepts(state)));
        self.minimised(Dfa { tracks, next, accepts: accepts.collect() })
    }

    /// Moore's refinement: states stay together for as long as their letters lead to the same classes.
    fn minimised(&mut self, dfa: Dfa) -> Result<Dfa> {
        let width = dfa.letters() + 1;
        let mut classes: Vec<u32> = dfa.accepts.iter().map(|&accepts| accepts.into()).collect();
        let (mut count, mut rows) = (0, Vec::with_capacity(dfa.states() * width));
        loop {
            self.spend(dfa.next.len() / 8 + dfa.states())?;
            rows.clear();
            for state in 0..dfa.states() {
                rows.push(classes[state]);
                rows.extend(dfa.row(state as u32).iter().map(|&to| classes[to as usize]));
            }
            let mut numbers = HashMap::with_capacity(count);
            for (class, row) in classes.iter_mut().zip(rows.chunks(width)) {
                let fresh = numbers.len() as u32;
                *class = *numbers.entry(row).or_insert(fresh);
            }
            if std::mem::replace(&mut count, numbers.len()) == count {
                break;
            }
        }
        let (mut numbers, mut members, mut next) = (vec![u32::MAX; count], vec![0], Vec::new());
        numbers[classes[0] as usize] = 0;
        while let Some(&state) = members.get(next.len() / dfa.letters()) {
            for &to in dfa.row(state) {
                let number = &mut numbers[classes[to as usize] as usize];
                if *number == u32::MAX {
                    *number = members.len() as u32;
                    members.push(to);
                }
                next.push(*number);
            }
        }
        Ok(Dfa {
            accepts: members.iter().map(|&state| dfa.accepts(state)).collect(),
            tracks: dfa.tracks,
            next,
        })
    }

    /// For each letter over `all`, the letter that it shows on `some` of those tracks.
    fn restriction(&self, all: &[Track], some: &[Track]) -> Result<Vec<usize>> {
        let numeration = self.numeration;
        let indexes: Vec<usize> =
            some.iter().filter_map(|track| all.iter().position(|own| own == track)).collect();
        let shown = |letter| numeration.letter(indexes.iter().map(|&index| numeration.digit(letter, index)));
        Ok((0..self.letters(all.len())?).map(shown).collect())
    }

    pub fn combine(&mut self, left: &Dfa, right: &Dfa, operator: fn(bool, bool) -> bool) -> Result<Dfa> {
        let numerals = self.numerals_to_keep(all_tracks([left, right]).len())?;
        self.combine_within(numerals.as_deref(), left, right, operator)
    }

    fn combine_within(
        &mut self,
        numerals: Option<&Dfa>,
        left: &Dfa,
        right: &Dfa,
        operator: fn(bool, bool) -> bool,
    ) -> Result<Dfa> {
        let tracks = all_tracks([left, right]);
        let (to_left, to_right) =
            (self.restriction(&tracks, &left.tracks)?, self.restriction(&tracks, &right.tracks)?);
        let (left_letters, right_letters) = (left.letters(), right.letters());
        let left_dead = left.dead_state().filter(|_| !operator(false, false) && !operator(false, true));
        let right_dead = right.dead_state().filter(|_| !operator(false, false) && !operator(true, false));
        let step = |&(first, second): &(u32, u32), letter: usize, _: &mut usize| {
            let first = left.next[first as usize * left_letters + to_left[letter]];
            let second = right.next[second as usize * right_letters + to_right[letter]];
            (Some(first) != left_dead && Some(second) != right_dead).then_some((first, second))
        };
        self.explore_within(numerals, tracks, (0, 0), step, |&(first, second)| {
            operator(left.accepts(first), right.accepts(second))
        })
    }

    pub fn and(&mut self, left: &Dfa, right: &Dfa) -> Result<Dfa> {
        self.combine(left, right, |left, right| left && right)
    }

    pub fn or(&mut self, left: &Dfa, right: &Dfa) -> Result<Dfa> {
        self.combine(left, right, |left, right| left || right)
    }

    pub fn without(&mut self, left: &Dfa, right: &Dfa) -> Result<Dfa> {
        self.combine(left, right, |left, right| left && !right)
    }

    pub fn not(&mut self, dfa: &Dfa) -> Result<Dfa> {
        self.without(&Dfa::constant(true), dfa)
    }

    pub fn all<'a>(&mut self, dfas: impl IntoIterator<Item = &'a Dfa>) -> Result<Dfa> {
        dfas.into_iter().try_fold(Dfa::constant(true), |all, dfa| self.and(&all, dfa))
    }

    /// `rename` must keep different tracks apart.
    pub fn renamed(&mut self, dfa: &Dfa, rename: impl Fn(Track) -> Track) -> Result<Dfa> {
        let names: Vec<Track> = dfa.tracks.iter().map(|&track| rename(track)).collect();
        let mut tracks = names.clone();
        tracks.sort_unstable();
        let letters = self.restriction(&tracks, &names)?;
        self.explore(
            tracks,
            0,
            |&state, letter, _| Some(dfa.row(state)[letters[letter]]),
            |&state| dfa.accepts(state),
        )
    }

    /// An automaton from outside. `None` if its table is ragged or leads nowhere, or if high zeros matter to it.
    pub fn adopt(&mut self, tracks: Vec<Track>, rows: &[Vec<u32>], accepting: &[u32]) -> Result<Option<Dfa>> {
        let (letters, mut accepts) = (self.letters(tracks.len())?, vec![false; rows.len()]);
        let are_states = |states: &[u32]| states.iter().all(|&state| (state as usize) < rows.len());
        if rows.is_empty()
            || !are_states(accepting)
            || rows.iter().any(|row| row.len() != letters || !are_states(row))
        {
            return Ok(None);
        }
        accepting.iter().for_each(|&state| accepts[state as usize] = true);
        if rows.iter().zip(&accepts).any(|(row, &own)| accepts[row[0] as usize] != own) {
            return Ok(None);
        }
        let step = |&state: &u32, letter: usize, _: &mut usize| Some(rows[state as usize][letter]);
        self.explore(tracks, 0, step, |&state| accepts[state as usize]).map(Some)
    }
}

fn too_large() -> Error {
    Error::out_of_reach(text!("objection-automata-too-large"))
}
