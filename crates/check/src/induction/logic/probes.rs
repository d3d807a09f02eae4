//! The probes of a thesis, answered by automata that give a game's values.

use super::{BOUND, Branch, Cases, DERIVED, Translator, VALUE, exactly};
use crate::automata::{Affine, Algebra, Dfa, Track};
use crate::objection::{Checked, Construct};
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form};

/// The openings of the form on so many heaps at which the test is false. For each probe that is left in it,
/// `answers` relates every opening, on the tracks from 0, to its one value on [`VALUE`].
pub(crate) fn openings_that_fail(
    algebra: &mut Algebra,
    (form, heaps): (&Form, usize),
    test: &Expr,
    answers: &[Option<Dfa>],
) -> Checked<Dfa> {
    let mut translator = Translator::new(algebra, heaps);
    translator.answers = answers.into();
    for memory in &form.memory {
        let start = translator.value(&memory.start)?;
        translator.memory.push(start);
    }
    let holds = translator.truth(test)?;
    let mut failing = algebra.not(&holds)?;
    for heap in 0..heaps as Track {
        let any_size = algebra.at_most(&Affine::default(), &Affine::track(heap))?;
        failing = algebra.and(&failing, &any_size)?;
    }
    Ok(failing)
}

impl Translator<'_> {
    pub(super) fn probed(&mut self, index: usize, heaps: &[Expr]) -> Checked<Cases> {
        let answer = self.answers.get(index).cloned().flatten().ok_or(Construct::UnboundName)?;
        let (tracks, value): (Vec<Track>, _) =
            (heaps.iter().map(|_| self.fresh(BOUND)).collect(), self.fresh(DERIVED));
        let mut when = self
            .algebra
            .renamed(&answer, |track| if track == VALUE { value } else { tracks[track as usize] })?;
        for (heap, &track) in heaps.iter().zip(&tracks) {
            let size = self.value(heap)?;
            let is_negative = self.compare(Binary::Less, &size, &exactly(Affine::default()))?;
            self.rule_out(&is_negative, Construct::NegativeHeap)?;
            let is_size = self.compare(Binary::Equal, &size, &exactly(Affine::track(track)))?;
            when = self.algebra.and(&when, &is_size)?;
            when = self.algebra.exists(&when, |other| other == track)?;
        }
        Ok(vec![Branch { when, value: Affine::track(value) }])
    }
}
