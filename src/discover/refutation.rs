//! How a guess fails on its counterexample: what it gives there, and what is true.

use dashu_int::{IBig, UBig};

use super::check::Rival;
use super::quantity::{Quantity, may_draw};
use super::tables::outcome_value;
use crate::budget::Budget;
use crate::convention::Fate;
use crate::methods::answer::Wanted;
use crate::plan::Planner;
use crate::proof::Provable;
use crate::rules::exact::Interpreter;
use crate::rules::{Definition, Form, Formula, Opening, Rule};
use crate::wording::brief;
use crate::{Text, text};

/// The values only explain a verdict that stands without them.
const VALUE_SECONDS: f64 = 5.0;

/// Two values that differ: the true one as [`truth`](super::tables::ExactTable::truth) gives it, and the guess.
pub struct Discrepancy {
    pub truth: IBig,
    pub guessed: IBig,
}

impl Discrepancy {
    /// For a counterexample that a proof gave, and no table holds. `None` if a value is out of reach.
    pub fn work_out(
        games: &[(Definition, Rule)],
        rival: Rival,
        of: Quantity,
        heaps: &[UBig],
        budget: &Budget,
    ) -> Option<Self> {
        let (of, budget) = (of.provable()?, budget.with_backstop(VALUE_SECONDS, 0.8));
        let guessed = match rival {
            Rival::Formula(text, _) => formula_value(&games[0], text, of, heaps, &budget)?,
            Rival::Thesis(_) => return None,
            Rival::Game(..) => game_value(&games[1].1, of, heaps, &budget)?,
        };
        let truth = match of {
            Provable::Losing => guessed.is_zero().into(),
            Provable::Grundy => game_value(&games[0].1, of, heaps, &budget)?,
        };
        Some(Self { truth, guessed })
    }

    pub fn text(&self, rival: Rival, of: Quantity, form: &Form) -> Text {
        let (truth, guessed) = (brief(&self.truth), brief(&self.guessed));
        match (rival, of) {
            (Rival::Thesis(_), _) => text!("wrong-thesis"),
            (Rival::Formula(..), Quantity::Grundy) => text!("wrong-guess-value", truth, guessed),
            (Rival::Formula(..), Quantity::Length) => text!("wrong-guess-length", truth, guessed),
            (Rival::Formula(..), Quantity::Score) => text!("wrong-guess-score", truth, guessed),
            (Rival::Formula(..), Quantity::Losing | Quantity::Outcome) => match fate_of(&self.truth) {
                Fate::Loss if may_draw(form) => text!("wrong-guess-misses-loss"),
                Fate::Loss => text!("wrong-guess-on-loss"),
                Fate::Draw => text!("wrong-guess-on-draw"),
                Fate::Win => text!("wrong-guess-on-win"),
            },
            (Rival::Game(..), Quantity::Grundy) => text!("wrong-game-value", truth, guessed),
            (Rival::Game(..), Quantity::Score) => text!("wrong-game-score", truth, guessed),
            (Rival::Game(..), _) => match [&self.truth, &self.guessed].map(fate_of) {
                [Fate::Loss, Fate::Win] => text!("wrong-game-on-loss"),
                [Fate::Win, Fate::Loss] => text!("wrong-game-on-win"),
                [Fate::Draw, Fate::Win] => text!("wrong-game-draw-and-win"),
                [Fate::Draw, _] => text!("wrong-game-draw-and-loss"),
                [Fate::Win, _] => text!("wrong-game-win-and-draw"),
                [Fate::Loss, _] => text!("wrong-game-loss-and-draw"),
            },
        }
    }
}

fn fate_of(value: &IBig) -> Fate {
    [Fate::Loss, Fate::Draw]
        .into_iter()
        .find(|&fate| *value == outcome_value(fate).into())
        .unwrap_or(Fate::Win)
}

fn formula_value(
    (definition, rule): &(Definition, Rule),
    text: &str,
    of: Provable,
    heaps: &[UBig],
    budget: &Budget,
) -> Option<IBig> {
    let formula = Formula::new(text, definition, &rule.form, Some(heaps.len()), budget).ok()?;
    let position = Opening::new(rule, budget).position(heaps.to_vec()).ok()?;
    let value = Interpreter::new(&formula.form, budget).value(&formula.expression, &position).ok()?;
    // A formula for the losses is true, and so not 0, on a loss.
    Some(if of == Provable::Losing { value.is_zero().into() } else { value })
}

fn game_value(rule: &Rule, of: Provable, heaps: &[UBig], budget: &Budget) -> Option<IBig> {
    let position = Opening::new(rule, budget).position(heaps.to_vec()).ok()?;
    let mut planner = Planner::new(rule, None, of == Provable::Grundy, budget);
    let (answer, _) = planner.solve(&position, Wanted::default()).ok()?;
    match of {
        Provable::Grundy => answer.grundy.map(|nimber| nimber.0.into()),
        Provable::Losing => Some(answer.outcome.is_win().into()),
    }
}
