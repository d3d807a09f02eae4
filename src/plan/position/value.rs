//! The value of a position that adds in a sum, where that is asked for.

use super::whole::WholeSolver;
use super::{Planner, Solved};
use crate::convention::{Goal, ValueKind, no_value};
use crate::error::Result;
use crate::methods::answer::Wanted;
use crate::methods::offer::Subject;
use crate::plan::contest::into_error;
use crate::rules::Position;

impl Planner {
    /// Every answer then has its written value. Fails for a game that has none.
    pub fn with_values(mut self) -> Result<Self> {
        let kind = ValueKind::of(&self.subject.form).map_err(no_value)?;
        if kind == ValueKind::Grundy {
            self.writes_grundy = true;
            self.subject.goal = Goal::Grundy;
        } else {
            let subject = Subject { goal: self.least_goals[0], ..self.subject.clone() };
            self.values = Some(WholeSolver::by_addition(&subject, &self.budget));
        }
        Ok(self)
    }

    pub fn solve(&mut self, position: &Position, wanted: Wanted) -> Result<Solved> {
        let Some(values) = &mut self.values else {
            let (mut answer, method) = self.solve_for_goal(position, wanted)?;
            let grundy = answer.grundy.as_ref().filter(|_| self.writes_grundy);
            answer.written = grundy.map(|grundy| grundy.to_string().into());
            return Ok((answer, method));
        };
        // Values say nothing of lengths, which choose the moves.
        let own = if wanted.length { Wanted::default() } else { wanted };
        let valued = values.solve(position, own, &mut || Ok(None));
        let valued = valued.map_err(|setback| into_error(setback, self.subject.forced))?;
        if !wanted.length {
            return Ok(valued);
        }
        let (mut answer, method) = self.solve_for_goal(position, wanted)?;
        answer.written = valued.0.written;
        Ok((answer, method))
    }
}
