//! Which rows of digits are numerals.
//!
//! Let the digits below some place be a numeral. With that place's digit they are one too just when, read
//! downwards, they come before the place's rule in a dictionary. For where the two first differ, what is left of
//! the digits is worth less than a 1 there, and what is left of the rule no more: [`NumberSystem::new`] saw to that.

use std::sync::Arc;

use super::numeration::ORDER;
use super::{Algebra, Dfa, Track};
use crate::error::Result;

impl Algebra {
    /// The numerals on so many tracks. What it accepts are those of its states that are not dead.
    pub fn numerals(&mut self, tracks: usize) -> Result<Arc<Dfa>> {
        if let Some(known) = self.numerals.get(&tracks) {
            return Ok(known.clone());
        }
        let made = Arc::new(if tracks == 1 { self.lone_numerals() } else { self.several_numerals(tracks) }?);
        self.numerals.insert(tracks, made.clone());
        Ok(made)
    }

    fn lone_numerals(&mut self) -> Result<Dfa> {
        let system = self.numeration;
        let last_used = |phase| system.rule(phase).iter().rposition(|&times| times > 0).unwrap_or(0);
        let remembered = (0..system.phases()).map(last_used).max().unwrap_or(0);
        let step = |&(phase, mut digits): &(usize, [u8; ORDER]), digit: usize, _: &mut usize| {
            digits.rotate_right(1);
            digits[0] = digit as u8;
            let is_numeral = digits < system.rule(phase);
            digits[remembered..].fill(0);
            is_numeral.then_some((system.phase(phase + 1), digits))
        };
        self.explore_within(None, vec![0], (0, [0; ORDER]), step, |_| true)
    }

    fn several_numerals(&mut self, tracks: usize) -> Result<Dfa> {
        let (system, lone) = (self.numeration, self.numerals(1)?);
        let step = |states: &Vec<u32>, letter: usize, work: &mut usize| {
            *work += tracks;
            let after = (0..).zip(states).map(|(index, &state)| lone.row(state)[system.digit(letter, index)]);
            after.map(|state| lone.accepts(state).then_some(state)).collect()
        };
        self.explore_within(None, (0..tracks as Track).collect(), vec![0; tracks], step, |_| true)
    }
}
