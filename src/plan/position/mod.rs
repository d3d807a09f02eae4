//! Solves positions: by a closed form, as a sum of parts, or as a whole.

mod explanation;
mod legal;
mod outright;
mod sum;
mod value;
mod whole;

use std::sync::Arc;

pub use self::legal::LegalMoves;
use self::outright::Outright;
use self::sum::SumSolver;
use self::whole::WholeSolver;
use super::contest::into_error;
use super::field::{Field, Worth};
use crate::budget::Budget;
use crate::convention::{self, BigNimber, Goal};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{PartList, reaches_few};
use crate::methods::answer::{Answer, Method, Wanted};
use crate::methods::offer::{Attempt, Haste, PartSolver, Setback, Subject};
use crate::methods::theory::Theory;
use crate::rules::{Position, Rule};
use crate::structure::facts::Facts;
use crate::structure::parts::{Parts, rows_add};
use crate::support::values::Keeper;
use crate::text;

/// Solves positions of one rule. What the methods learn is kept from one position to the next.
pub struct Planner {
    /// Its goal is `Grundy` if the user insists on a Grundy value.
    subject: Subject,
    has_nimbers: bool,
    /// What says who wins: without a length, and with one.
    least_goals: [Goal; 2],
    theory: Option<Theory>,
    /// Each is made when it is first needed. There is no sum if the game does not fall into parts.
    sum: Option<Option<SumSolver>>,
    wholes: Vec<((Goal, Option<Method>), WholeSolver)>,
    /// Where values are asked for: what gives them, unless they are Grundy values.
    values: Option<WholeSolver>,
    writes_grundy: bool,
    budget: Budget,
}

type Solved = (Answer, Method);

impl Planner {
    pub fn new(rule: &Rule, forced: Option<Method>, insists_on_grundy: bool, budget: &Budget) -> Self {
        let has_nimbers = convention::of(&rule.form).has_nimbers();
        let goal = if insists_on_grundy && has_nimbers { Goal::Grundy } else { Goal::Outcome };
        let allows_theory = forced.is_none_or(|method| method == Method::Theory);
        Self {
            subject: Subject { form: rule.form.clone(), goal, forced, keeper: None },
            has_nimbers,
            least_goals: [false, true].map(|wants_length| Goal::of(&rule.form, wants_length)),
            theory: allows_theory.then(|| Theory::of(rule, budget)).flatten(),
            sum: None,
            wholes: Vec::new(),
            values: None,
            writes_grundy: false,
            budget: budget.clone(),
        }
    }

    pub fn with_keeper(mut self, keeper: Option<Arc<dyn Keeper>>) -> Self {
        self.subject.keeper = keeper;
        self
    }

    fn solve_for_goal(&mut self, position: &Position, wanted: Wanted) -> Result<Solved> {
        self.budget.check()?;
        match self.least_goals[usize::from(wanted.length)] {
            Goal::Outcome => self.win_or_loss(position, wanted),
            goal => self.merit(goal, position, wanted),
        }
    }

    /// Merits do not add, so the position is solved as a whole.
    fn merit(&mut self, goal: Goal, position: &Position, wanted: Wanted) -> Result<Solved> {
        let forced = self.subject.forced;
        let solved = self.whole(goal, forced).solve(position, wanted, &mut || Ok(None));
        let (mut answer, method) = solved.map_err(|setback| into_error(setback, forced))?;
        if self.has_nimbers && self.may_get_value(position) {
            answer.grundy = self.win_or_loss(position, Wanted::default())?.0.grundy;
        }
        Ok((answer, method))
    }

    /// False if solving the position for its outcome would bring no Grundy value, or only at a great cost.
    fn may_get_value(&mut self, position: &Position) -> bool {
        self.insists_on_grundy()
            || self.theory.is_some()
            || self.sum().is_some()
            || self.is_small(position) && !self.may_grow_far(position)
    }

    fn win_or_loss(&mut self, position: &Position, wanted: Wanted) -> Result<Solved> {
        if let Some(mut answer) = self.by_theory(position, wanted)? {
            if answer.grundy.is_none() && self.owes_value(position) {
                answer.grundy = self.value_by_methods(position)?;
            }
            return Ok((answer, Method::Theory));
        }
        if self.subject.forced == Some(Method::Theory) {
            return Err(Error::out_of_reach(text!("reach-no-closed-form-for-position")));
        }
        let (subject, budget) = (self.subject.clone(), self.budget.clone());
        let mut outright = Outright::new(&subject, position, wanted, &budget);
        let error = match self.by_methods(position, wanted, &mut outright) {
            Ok(solved) => return Ok(solved),
            Err(setback) => into_error(setback, subject.forced),
        };
        let is_unknown = error.is_too_large() || error.kind() == ErrorKind::OutOfTime;
        if let Some(answer) = outright.into_answer().filter(|_| is_unknown) {
            return Ok((answer, Method::Search));
        }
        if error.is_too_large() { self.without_values(position, wanted)?.ok_or(error) } else { Err(error) }
    }

    fn insists_on_grundy(&self) -> bool {
        self.subject.goal == Goal::Grundy
    }

    fn by_theory(&self, position: &Position, wanted: Wanted) -> Result<Option<Answer>> {
        let Some(theory) = &self.theory else { return Ok(None) };
        let answer = theory.solve(position, wanted, &self.budget)?;
        Ok(answer.filter(|answer| answer.grundy.is_some() || !self.insists_on_grundy()))
    }

    /// A closed form must not cost a user's own rule the Grundy value that it would otherwise get.
    fn owes_value(&mut self, position: &Position) -> bool {
        self.has_nimbers
            && self.subject.forced.is_none()
            && self.theory.as_ref().is_some_and(Theory::is_reworded)
            && (self.is_small(position) || position.state().is_ok() && self.sum().is_some())
    }

    /// `None` if it is out of reach, since the outcome is known without it.
    fn value_by_methods(&mut self, position: &Position) -> Result<Option<BigNimber>> {
        let (subject, budget, wanted) = (self.subject.clone(), self.budget.clone(), Wanted::default());
        let solved =
            self.by_methods(position, wanted, &mut Outright::new(&subject, position, wanted, &budget));
        match solved.map_err(|setback| into_error(setback, None)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            solved => Ok(solved.ok().and_then(|(answer, _)| answer.grundy)),
        }
    }

    fn by_methods(
        &mut self,
        position: &Position,
        wanted: Wanted,
        outright: &mut Outright,
    ) -> Attempt<Solved> {
        let (forced, insists) = (self.subject.forced, self.insists_on_grundy());
        let worth_for_values = &mut || outright.worth(Goal::Grundy);
        if let Some(sum) = self.sum() {
            return sum.solve(position, wanted, !insists, worth_for_values);
        }
        let has_distant_goal = || !self.subject.form.aims.endings.is_empty() && self.may_grow_far(position);
        let is_cheap = || forced != Some(Method::Proof) && self.is_small(position) && !has_distant_goal();
        if insists || self.has_nimbers && is_cheap() {
            match self.whole(Goal::Grundy, forced).solve(position, wanted, worth_for_values) {
                Err(setback) if !insists && !setback.is_decisive() => {}
                solved => return solved,
            }
        }
        self.whole(Goal::Outcome, forced).solve(position, wanted, &mut || outright.worth(Goal::Outcome))
    }

    /// The losses of a sum may have an automaton where the values of its parts have none.
    fn without_values(&mut self, position: &Position, wanted: Wanted) -> Result<Option<Solved>> {
        let may_prove =
            matches!(self.subject.forced, None | Some(Method::Proof)) && !self.insists_on_grundy();
        if !(may_prove && self.sum().is_some_and(|sum| sum.may_be_proved_whole(position))) {
            return Ok(None);
        }
        match self.whole(Goal::Outcome, Some(Method::Proof)).solve(position, wanted, &mut || Ok(None)) {
            Err(Setback::Stopped(error)) => Err(error),
            solved => Ok(solved.ok()),
        }
    }

    /// True where a Grundy value costs too little to leave out.
    fn is_small(&self, position: &Position) -> bool {
        let sizes = position.heaps.iter().map(|heap| heap.to_f64().value());
        if rows_add(&self.subject.form) {
            true
        } else if self.subject.form.splits() || self.subject.form.edits_rows() {
            sizes.sum::<f64>() <= 24.0
        } else {
            sizes.map(|size| size + 1.0).product::<f64>() <= 512.0
        }
    }

    /// Small heaps say little of a game that counts up.
    fn may_grow_far(&self, position: &Position) -> bool {
        const LITTLE_WORK: usize = 1 << 17;
        let (form, budget) = (&self.subject.form, &self.budget);
        let is_little = |state: Vec<i64>| reaches_few(form, &state, LITTLE_WORK, budget);
        !Facts::always_ends(form) && !position.state().and_then(is_little).unwrap_or(false)
    }

    fn sum(&mut self) -> Option<&mut SumSolver> {
        let Self { subject, budget, has_nimbers, .. } = self;
        let parts = || has_nimbers.then(|| Parts::of(&subject.form)).flatten().filter(Parts::is_sum);
        self.sum.get_or_insert_with(|| Some(SumSolver::new(subject, parts()?, budget))).as_mut()
    }

    fn whole(&mut self, goal: Goal, forced: Option<Method>) -> &mut WholeSolver {
        let index = self.wholes.iter().position(|(key, _)| *key == (goal, forced)).unwrap_or_else(|| {
            // Where there are Grundy values, only the parts of a sum have work to keep.
            let keeper = self.subject.keeper.clone().filter(|_| !self.has_nimbers);
            let subject = Subject { goal, forced, keeper, form: self.subject.form.clone() };
            self.wholes.push(((goal, forced), WholeSolver::new(&subject, &self.budget)));
            self.wholes.len() - 1
        });
        &mut self.wholes[index].1
    }
}

/// Has `read` done on the first method that knows the parts, or that comes to know them.
fn settle<T: Send>(
    field: &mut Field<dyn PartSolver>,
    parts: &PartList,
    outcome_suffices: bool,
    worth: &mut Worth,
    read: impl Fn(&mut dyn PartSolver) -> Attempt<T> + Sync,
) -> Attempt<T> {
    if let Some(solver) = field.crown(|solver| solver.knows(parts)) {
        return read(solver);
    }
    let contest = field.open(parts)?;
    field.decide(contest, parts, worth, |solver, haste| {
        solver.work(parts, if outcome_suffices { haste } else { Haste::Calm })?;
        read(solver)
    })
}
