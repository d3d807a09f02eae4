//! Sets that are described by their digits.

use super::{Algebra, Dfa, Track};
use crate::error::Result;

impl Algebra {
    /// In base 2: each digit of the last track is `function` of the others' digits. The tracks increase,
    /// and `function(0, 0)` is 0.
    pub fn digitwise(&mut self, tracks: [Track; 3], function: impl Fn(bool, bool) -> bool) -> Result<Dfa> {
        let step = |_: &(), letter: usize, _: &mut usize| {
            (function(letter & 1 != 0, letter & 2 != 0) == (letter & 4 != 0)).then_some(())
        };
        self.explore(tracks.into(), (), step, |_| true)
    }

    /// The numbers whose digits add up to `wanted`, where `tally` keeps the running sum finite.
    pub fn digit_sum(&mut self, track: Track, wanted: usize, tally: impl Fn(usize) -> usize) -> Result<Dfa> {
        self.explore(vec![track], 0, |&sum, digit, _| Some(tally(sum + digit)), |&sum| sum == wanted)
    }

    /// The numbers for which `add`, from `(0, false)` and over the digits up to the highest that is not 0, ends at
    /// `wanted`. For the number 0 it is taken to end at `of_zero`.
    pub fn by_digits(
        &mut self,
        track: Track,
        of_zero: usize,
        wanted: usize,
        add: &dyn Fn((usize, bool), usize) -> (usize, bool),
    ) -> Result<Dfa> {
        let step = |&(running, ended): &((usize, bool), usize), digit: usize, _: &mut usize| {
            let running = add(running, digit);
            Some((running, if digit == 0 { ended } else { running.0 }))
        };
        self.explore(vec![track], ((0, false), of_zero), step, |&(_, ended)| ended == wanted)
    }

    /// The numbers whose only digit is a 1, in a place that is a multiple of `stride`, from `first` on.
    pub fn lone_ones(&mut self, track: Track, first: usize, stride: usize) -> Result<Dfa> {
        // The state is how many places remain until the 1 may come, and `None` once it has.
        let step = |&wait: &Option<usize>, digit: usize, _: &mut usize| match (wait, digit) {
            (None, 0) | (Some(0), 1) => Some(None),
            (Some(wait), 0) => Some(Some(wait.checked_sub(1).unwrap_or(stride - 1))),
            _ => None,
        };
        self.explore(vec![track], Some(first), step, Option::is_none)
    }

    pub fn one_of(&mut self, track: Track, numbers: impl Iterator<Item = u64>) -> Result<Dfa> {
        let numerals: Vec<Vec<u8>> = numbers.map(|number| self.numeration.digits(&number.into())).collect();
        let step = |numerals: &Vec<Vec<u8>>, digit: usize, work: &mut usize| {
            *work += 4 * numerals.len();
            let matching =
                numerals.iter().filter(|numeral| numeral.first().map_or(0, |&own| own.into()) == digit);
            Some(matching.map(|numeral| numeral.get(1..).unwrap_or_default().to_vec()).collect())
        };
        self.explore(vec![track], numerals, step, |numerals| numerals.iter().any(Vec::is_empty))
    }

    /// The members of a set on one track. `None` if there are more than `most`, or one may be past 64 bits.
    pub fn few_numbers(&mut self, dfa: &Dfa, most: usize) -> Result<Option<Vec<i64>>> {
        if dfa.tracks.len() != 1 {
            return Ok(dfa.is_empty().then(Vec::new));
        }
        // The low digits that some member has: their worth, and the state that they lead to.
        let (dead, mut endings) = (dfa.dead_state(), vec![(0i128, 0)]);
        for weight in self.numeration.weights().map(i128::from) {
            let longer = endings.iter().flat_map(|&(worth, state)| {
                (0..).zip(dfa.row(state)).map(move |(digit, &to)| (worth + digit * weight, to))
            });
            endings = longer.filter(|&(_, to)| Some(to) != dead).collect();
            self.spend(endings.len())?;
            if endings.len() > most {
                return Ok(None);
            }
        }
        let is_whole =
            |state| dfa.row(state)[0] == state && dfa.row(state)[1..].iter().all(|&to| Some(to) == dead);
        Ok(endings
            .into_iter()
            .map(|(worth, state)| worth.try_into().ok().filter(|_| is_whole(state)))
            .collect())
    }
}
