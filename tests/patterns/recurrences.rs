//! Recurrences of one heap: found, proved only where they hold, and used by `solve` at any size.

use nimlab::{Certainty, Int, Method, Moves, SolveOptions, Solver};
use serde_json::{Value, json};

use super::*;

const HALF: &str = "sum of n; move n -= k for 1 <= k <= n / 2";
const STORED: &str = include_str!("version-3/recurrence.json");

fn recurrence(rule: &str) -> Finding {
    let is_recurrence = |finding: &Finding| matches!(finding.pattern, Pattern::Recurrence { .. });
    until(rule, is_recurrence).findings.into_iter().find(is_recurrence).expect(rule)
}

fn solver(rule: &str, method: Option<Method>) -> Solver {
    let mut options = SolveOptions::default();
    (options.method, options.moves) = (method, Moves::All);
    Solver::new(&game(rule), options, &Budget::default()).unwrap()
}

fn is_valid_with(pointer: &str, text: &str) -> bool {
    let mut certificate: Value = serde_json::from_str(STORED).unwrap();
    *certificate.pointer_mut(pointer).unwrap() = text.into();
    is_valid(&certificate.to_string())
}

#[test]
fn taking_at_most_half_gets_its_recurrence() {
    let finding = recurrence(HALF);
    assert_eq!(
        as_json(&finding),
        json!({"kind": "recurrence", "of": "grundy", "test": "n % 2 == 0", "value": "n / 2", "smaller": "n / 2",
               "verdict": "proved", "heaps": 1})
    );
    assert!(is_valid(&finding.certificate.unwrap().to_json()));
}

#[test]
fn a_recurrence_that_the_checker_cannot_read_is_only_checked() {
    let finding = recurrence("sum of n; move n -= k for 1 <= k <= isqrt(n)");
    assert_eq!((finding.verdict, &as_json(&finding)["value"]), (Certainty::Checked, &json!("isqrt(n)")));
}

#[test]
fn a_recurrence_answers_at_any_size() {
    let solve = |heap: &str| as_json(&solver(HALF, None).solve([heap.parse::<Int>().unwrap()]).unwrap());
    assert_eq!(solve("999999999")["grundy"], "976562");
    // One more than this is 2^30 * 5^30.
    assert_eq!(solve(&"9".repeat(30))["grundy"], ((5u128.pow(30) - 1) / 2).to_string());
}

#[test]
fn a_change_at_one_far_heap_loses_the_proof() {
    assert!(is_valid(STORED));
    for change in [
        " if n != 10 ** 15",
        " if n != 10 ** 15 or k != 77",
        " if n != 10 ** 15 or k < n / 2",
        "; move n = 5 if n == 10 ** 15",
        "; move n -= n / 2 + 1 if n == 10 ** 15 + 1",
        "; move n += 0 if n == 10 ** 15",
        "; move split 2, 4 if n == 10 ** 15",
        "; misere",
        "; twist veto",
    ] {
        assert!(!is_valid_with("/game/rule", &format!("{HALF}{change}")), "{change}");
    }
    assert!(is_valid_with("/game/rule", &format!("{HALF}; move n -= 1 if n == 10 ** 15")));
    for (field, text) in [
        ("test", "n % 2 == 0 or n == 10 ** 15 + 1"),
        ("test", "n % 2 == 0 and n != 10 ** 15"),
        ("value", "n / 2 + (n == 10 ** 15)"),
        ("smaller", "n == 10 ** 15 + 1 ? n : n / 2"),
        ("smaller", "n == 10 ** 15 + 1 ? -1 : n / 2"),
        ("heap", "n + 1"),
    ] {
        assert!(!is_valid_with(&format!("/claim/{field}"), text), "{field}: {text}");
    }
}

#[test]
fn answers_by_a_recurrence_are_those_of_a_search() {
    let mut rng = fastrand::Rng::with_seed(15);
    let mut below = |bound: u64| rng.u64(..bound);
    for _ in 0..6 {
        let denominator = 2 + below(6);
        let most =
            format!("({} * n + {}) / {denominator} - {}", 1 + below(denominator - 1), below(9), below(3));
        let rule = format!("sum of n; move n -= k for 1 <= k <= {most}");
        let [mut proof, mut search] =
            [Method::Proof, Method::Search].map(|method| solver(&rule, Some(method)));
        for _ in 0..30 {
            let heaps = [below(200), below(8) * below(25)];
            let [proved, searched] = [&mut proof, &mut search].map(|solver| solver.solve(heaps).unwrap());
            assert_eq!((proved.grundy, proved.moves), (searched.grundy, searched.moves), "{rule}: {heaps:?}");
        }
    }
}
