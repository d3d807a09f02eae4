//! A position that does not fall into independent parts.

use std::sync::Arc;

use dashu_int::IBig;

use super::{Solved, explanation, settle};
use crate::Text;
use crate::budget::Budget;
use crate::convention::{Goal, Value, ValueKind};
use crate::game::{Listing, PartList, RuleGame};
use crate::methods::addition::Adder;
use crate::methods::answer::{Answer, Wanted};
use crate::methods::offer::{Attempt, Bidder, Haste, PartSolver, Subject};
use crate::plan::field::{Field, Worth};
use crate::plan::terms::Errand;
use crate::rules::{Form, Position};

pub struct WholeSolver {
    form: Arc<Form>,
    goal: Goal,
    field: Field<dyn PartSolver>,
    budget: Budget,
}

impl WholeSolver {
    pub fn new(subject: &Subject, budget: &Budget) -> Self {
        let field = Field::of(subject, |entry| entry.solver, Errand::Position, budget);
        Self { form: subject.form.clone(), goal: subject.goal, field, budget: budget.clone() }
    }

    /// Its answers have their written value, which no other method gives.
    pub fn by_addition(subject: &Subject, budget: &Budget) -> Self {
        let mut field: Field<dyn PartSolver> = Field::empty(Errand::Position, budget);
        field.enter(|budget| Box::new(Adder::new(subject, true, budget)));
        Self { form: subject.form.clone(), goal: subject.goal, field, budget: budget.clone() }
    }

    /// The moves are part of the race, since a search may need far more work for them than for the outcome.
    pub fn solve(&mut self, position: &Position, wanted: Wanted, worth: &mut Worth) -> Attempt<Solved> {
        let (Self { form, goal, field, budget }, whole) = (self, PartList::whole(position));
        let game = || RuleGame::new(form.clone(), budget);
        settle(field, &whole, false, worth, |solver| {
            let value = solver.value(whole.get(0))?;
            let mut listing = Listing::new(form, position, wanted.moves);
            if goal.ranks_moves() && wanted.moves > 0 {
                game().list_best_moves(&position.state()?, value.fate(), &mut listing, |option| {
                    value_of(option, solver)
                })?;
            } else if value.fate().is_win() && wanted.moves > 0 {
                solver.list_moves(whole.get(0), &value.lost(), &mut listing)?;
            }
            let mut answer = Answer::new(&value, listing);
            answer.written = solver.written_value(whole.get(0))?;
            if wanted.explanation {
                answer.explanation = solver.explanation(&whole)?;
            }
            if wanted.explanation && answer.explanation.is_empty() && *goal == Goal::Outcome {
                answer.explanation = by_canonical_forms(form, &whole, budget).unwrap_or_default();
            }
            if wanted.explanation && answer.explanation.is_empty() {
                let state = position.state()?;
                answer.explanation =
                    explanation::by_options(game(), &state, &value, |option| value_of(option, solver))?;
            }
            Ok((answer, solver.method(&whole)))
        })
    }
}

/// The values of the parts explain more than a list of options, so they get a moment even if another method has won.
fn by_canonical_forms(form: &Arc<Form>, whole: &PartList, budget: &Budget) -> Option<Vec<Text>> {
    const SECONDS: f64 = 1.0;
    ValueKind::of(form).ok().filter(|&kind| kind == ValueKind::Canonical)?;
    let subject = Subject { form: form.clone(), goal: Goal::Outcome, forced: None, keeper: None };
    let mut adder = Adder::new(&subject, false, &budget.cut_off_after(SECONDS));
    adder.bid(whole).and_then(|_| adder.work(whole, Haste::Calm)).and_then(|()| adder.explanation(whole)).ok()
}

fn value_of(option: &[i64], solver: &mut dyn PartSolver) -> Attempt<Option<Value>> {
    solver.value_if_decided(&Vec::from_iter(option.iter().copied().map(IBig::from)))
}
