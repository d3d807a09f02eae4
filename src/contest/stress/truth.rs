//! The engine's side of a stress run. It is given only a moment for each case, and what it has not decided is left out.

use crate::budget::{Budget, Leash};
use crate::contest::ProblemStatement;
use crate::contest::case::ProblemCase;
use crate::contest::examiner::OpenedCase;
use crate::contest::sample::CaseSampler;
use crate::contest::say::{SayDetail, SayPiece};
use crate::convention::{Appraisal, Fate};
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::Play;

use super::StressOptions;

/// A case, and one right answer.
#[derive(Clone)]
pub struct KnownCase {
    pub case: ProblemCase,
    pub fate: Fate,
    pub answer: String,
    /// Another move would give another right answer, perhaps of more or fewer words.
    pub has_move: bool,
    pub may_vary_in_length: bool,
}

pub struct Truth<'a> {
    pub sampler: CaseSampler<'a>,
    /// The seconds that one piece of work may usually take.
    moment: f64,
    pub skipped: u64,
    /// Why work was last given up.
    pub setback: Option<Error>,
    leash: Leash,
    budget: &'a Budget,
}

impl<'a> Truth<'a> {
    pub fn new(statement: ProblemStatement<'a>, options: &StressOptions, budget: &'a Budget) -> Result<Self> {
        let (leashed, leash) = budget.leashed();
        let sampler = CaseSampler::new(statement, &options.bounds, options.seed, &leashed)?;
        let moment = (options.duration.as_secs_f64() / 40.0).clamp(0.1, 1.0);
        Ok(Self { sampler, moment, skipped: 0, setback: None, leash, budget })
    }

    /// `None` if the work takes longer than so many moments, or is out of reach. Only the run's own end is an error.
    pub fn within<T>(
        &mut self,
        moments: f64,
        work: impl FnOnce(&mut CaseSampler) -> Result<T>,
    ) -> Result<Option<T>> {
        self.leash.pull_after(moments * self.moment);
        let done = work(&mut self.sampler);
        self.leash.slacken();
        self.budget.check()?;
        self.skipped += u64::from(done.is_err());
        Ok(done.map_err(|error| self.setback = Some(error)).ok())
    }

    /// For a game in which nearly every case takes longer than a moment. False if the wait is long enough already.
    pub fn wait_longer(&mut self) -> bool {
        const LONGEST_MOMENT: f64 = 2.0;
        let is_short = self.moment < LONGEST_MOMENT;
        self.moment = LONGEST_MOMENT.min(4.0 * self.moment);
        is_short
    }

    /// Every right answer, unless the moves cannot all be listed and weighed.
    pub fn right_answers(&mut self, known: &KnownCase) -> Result<Option<Vec<String>>> {
        const MOMENTS: f64 = 8.0;
        Ok(self.within(MOMENTS, |sampler| sampler.right_answers(&known.case))?.flatten())
    }
}

impl CaseSampler<'_> {
    /// `None` for a case that is invalid, on which the rule fails, or whose draw has no words.
    pub fn known(&mut self, case: ProblemCase) -> Result<Option<KnownCase>> {
        let examiner = &mut self.examiner;
        let judged = examiner.open(case.clone()).and_then(|opened| Ok((examiner.verdict(&opened)?, opened)));
        let Some(((fate, Some(answer)), opened)) = self.unless_unfit(judged)? else { return Ok(None) };
        let (pieces, form) =
            (self.examiner.statement.say.of(fate).unwrap_or_default(), &opened.rule.rule.form);
        let has_move =
            pieces.iter().any(|piece| matches!(piece, SayPiece::Detail(detail) if detail.is_of_move()));
        let may_vary_in_length =
            pieces.contains(&SayPiece::Detail(SayDetail::Position)) && (form.splits() || form.edits_rows());
        Ok(Some(KnownCase { case, fate, answer, has_move, may_vary_in_length }))
    }

    fn right_answers(&mut self, case: &ProblemCase) -> Result<Option<Vec<String>>> {
        let opened = self.examiner.open(case.clone())?;
        let answer = self.examiner.solve(&opened.rule, &opened.position, limits::LISTED_MOVES + 1)?;
        if answer.truncated || answer.moves.len() > limits::LISTED_MOVES {
            return Ok(None);
        }
        let (mut best, mut answers) = (None, Vec::new());
        for play in &answer.moves {
            self.examiner.budget.check()?;
            let worth = if answer.measured.is_some() { self.worth(&opened, play)? } else { None };
            if *best.get_or_insert(worth) != worth {
                break;
            }
            answers.extend(self.examiner.words(&opened, &answer, Some(play))?);
        }
        Ok(Some(answers))
    }

    /// By the length and the score that a move leads to. The best moves are listed first.
    fn worth(&self, opened: &OpenedCase, play: &Play) -> Result<Option<Appraisal>> {
        let after = opened.position.after(&opened.rule.rule.form, play);
        let left = self.examiner.solve(&opened.rule, &after, 0)?.value();
        Ok((&play.gain).try_into().ok().and_then(|gain| left.before(gain)).map(|worth| worth.appraisal()))
    }
}
