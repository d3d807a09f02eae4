//! Guesses, discoveries and certificates.

mod aims;
mod any_heaps;
mod arrival;
mod certificates;
mod checked;
mod checks;
mod discoveries;
mod foresight;
mod huge;
mod linear;
mod measures;
mod numerations;
mod overflow;
mod papers;
mod premises;
mod quotients;
mod recurrences;
mod shapes;
mod theses;

use nimlab::{
    Budget, Check, CheckOptions, DiscoverOptions, Discovery, Finding, Game, Guess, Pattern, Quantity,
};

fn game(text: &str) -> Game {
    Game::parse(text).unwrap()
}

fn losing(formula: &str) -> Guess {
    Guess::Losing(formula.into())
}

fn grundy(formula: &str) -> Guess {
    Guess::Grundy(formula.into())
}

fn on(heaps: Option<usize>) -> CheckOptions {
    let mut options = CheckOptions::default();
    options.heaps = heaps;
    options
}

fn check(text: &str, guess: Guess, heaps: Option<usize>) -> Check {
    game(text).check(&guess, &on(heaps), &Budget::default()).unwrap()
}

/// Small tables keep the test quick.
fn check_up_to(game: &Game, guess: Guess, max: u64) -> Check {
    let mut options = on(None);
    options.max = Some(max);
    game.check(&guess, &options, &Budget::default()).unwrap()
}

fn periods(game: &Game, of: Option<Quantity>, min: u64) -> Discovery {
    let mut options = DiscoverOptions::default();
    (options.periods_only, options.of, options.min) = (true, of, min);
    game.discover(&options, &Budget::default()).unwrap()
}

/// The first formulas to arrive, on one heap unless the options say otherwise.
fn first_formulas(game: &Game, mut options: DiscoverOptions, wanted: usize) -> Vec<Finding> {
    let (budget, mut formulas) = (Budget::default(), Vec::new());
    options.heaps = options.heaps.or(Some(1));
    let heard = |finding: &Finding| {
        if matches!(finding.pattern, Pattern::Formula { .. }) && formulas.len() < wanted {
            formulas.push(finding.clone());
        }
        if formulas.len() == wanted {
            budget.cancel();
        }
    };
    game.discover_with(&options, &budget, heard).unwrap();
    formulas
}

fn as_json(value: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(value).unwrap()
}

fn discover(text: &str, heaps: Option<usize>) -> Discovery {
    let mut options = DiscoverOptions::default();
    options.heaps = heaps;
    game(text).discover(&options, &Budget::default()).unwrap()
}

/// Cancels the work at the first finding that meets the test.
fn until(text: &str, is_enough: impl Fn(&Finding) -> bool) -> Discovery {
    let budget = Budget::default();
    let listener = |finding: &Finding| {
        if is_enough(finding) {
            budget.cancel();
        }
    };
    game(text).discover_with(&Default::default(), &budget, listener).unwrap()
}

fn is_valid(certificate: &str) -> bool {
    nimlab::verify(certificate, &Budget::default()).is_ok_and(|verification| verification.valid)
}
