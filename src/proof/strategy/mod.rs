//! Looks for the evidence of a proof by linear arithmetic. Nothing here needs to be right: the checker decides.
//!
//! It takes a position that no case covers yet, finds a move that serves there, and widens that move into a case.

mod ending;
mod widening;
mod writing;

use nimlab_base::budget::Budget;
use nimlab_check::arithmetic::{LinearSum, Proposition, Unknown, UnknownValues};
use nimlab_check::linear::{LinearGame, Possibility, Strategy, StrategyCase, TermKind};
use nimlab_check::{Checked, Objection, Provable, Translated};
use nimlab_rules::Definition;

use self::widening::widened;
use self::writing::TermWriter;

/// For the whole search. A second or two.
const STEPS: f64 = 3e6;
const MOST_CASES: usize = 120;

/// A case of a strategy, before it is written.
struct FoundCase {
    /// All must hold.
    tests: Vec<Proposition>,
    family: usize,
    choices: Vec<LinearSum>,
}

/// `claim` is a formula, what it gives, and on how many heaps.
pub fn find_strategy(
    definition: &Definition,
    claim: (&str, Provable, Option<usize>),
    budget: &Budget,
) -> Checked<Strategy> {
    let game = &mut LinearGame::new(definition, claim, (STEPS * budget.effort()) as usize, budget)?;
    if multiplies_a_binding(game) {
        return Err(Objection::NotLinear(Translated::Rule));
    }
    let invariant = ending::invariant(game)?;
    let domain = game.is_position.clone().and(invariant.clone());
    game.check_claim_is_kept(&domain)?;
    let measures = ending::measures(game, &domain)?;
    let is_due = domain.and(game.is_move_due()?);
    let cases = cases(game, &is_due)?;

    let mut writer = TermWriter::new(game);
    let written = |FoundCase { tests, family, choices }| StrategyCase {
        when: writer.test(&Proposition::all(tests)),
        family,
        choose: choices.iter().map(|choice| writer.sum(choice)).collect(),
    };
    let cases = cases.into_iter().map(written).collect();
    let measures = measures.iter().map(|measure| writer.sum(measure)).collect();
    Ok(Strategy { invariant: writer.test(&invariant), measures, cases })
}

/// As in `x -= k * y`. No finite list of cases would name every `k`.
fn multiplies_a_binding(game: &LinearGame) -> bool {
    game.moves.iter().any(|any| {
        let is_binding = |factor: Unknown| any.choices.contains(&factor.into());
        let is_multiple = |unknown| {
            matches!(game.store.term(unknown).0, TermKind::Product(one, other) if is_binding(one) || is_binding(other))
        };
        game.store.involved_in(&any.is_legal).into_iter().any(is_multiple)
    })
}

fn cases(game: &mut LinearGame, is_due: &Proposition) -> Checked<Vec<FoundCase>> {
    let (mut cases, mut is_left) = (Vec::new(), is_due.clone());
    while cases.len() < MOST_CASES {
        let position = match game.store.possibility(&is_left)? {
            Possibility::Impossible => return Ok(cases),
            Possibility::At(position) => position,
            Possibility::Unsettled => break,
        };
        let mut case = case_at(game, is_due, &position)?;
        drop_needless_tests(game, is_due, &mut case)?;
        is_left = is_left.and(!Proposition::all(case.tests.clone()));
        cases.push(case);
    }
    Err(Objection::ArithmeticUnsettled)
}

fn case_at(game: &mut LinearGame, is_due: &Proposition, position: &UnknownValues) -> Checked<FoundCase> {
    let is_as_there = |slot: &LinearSum| Proposition::equal(slot, &LinearSum::number(slot.at(position)));
    let is_there = Proposition::all(game.slots.iter().map(is_as_there));
    for (family, any) in game.moves.clone().iter().enumerate() {
        let serves = game.serves(any)?;
        match game.store.possibility(&is_there.clone().and(serves.clone()))? {
            Possibility::Impossible => {}
            Possibility::At(values) => {
                let (tests, choices) = widened(game, [is_due, &serves], &any.choices, values)?;
                return Ok(FoundCase { tests, family, choices });
            }
            Possibility::Unsettled => return Err(Objection::ArithmeticUnsettled),
        }
    }
    Err(game.step_fails_at(position))
}

/// Fewer tests make a wider case, and a strategy that people can read.
fn drop_needless_tests(game: &mut LinearGame, is_due: &Proposition, case: &mut FoundCase) -> Checked<()> {
    let chosen = game.play(case.family, case.choices.clone())?;
    let goes_wrong = is_due.clone().and(!game.serves(&chosen)?);
    let with_all = game.store.possibility(&goes_wrong.clone().and(Proposition::all(case.tests.clone())))?;
    if !matches!(with_all, Possibility::Impossible) {
        return Err(Objection::ArithmeticUnsettled);
    }
    for index in (0..case.tests.len()).rev() {
        let test = case.tests.remove(index);
        if !is_impossible(game, goes_wrong.clone().and(Proposition::all(case.tests.clone())))? {
            case.tests.insert(index, test);
        }
    }
    Ok(())
}

/// By the facts as they stand, which is quick.
fn is_impossible(game: &mut LinearGame, goal: Proposition) -> Checked<bool> {
    Ok(matches!(game.store.possibility_within(&goal, 0)?, Possibility::Impossible))
}
