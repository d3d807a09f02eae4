//! Formulas that plain enumeration does not reach. Each is compared with the known answer, far past its tables.

use nimlab::Certainty;
use serde_json::json;

use super::*;

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("{}/examples/{name}.rules", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The first formula to arrive for this quantity, on so many heaps or on any number.
fn found(rule: &str, wanted: Quantity, heaps: Option<usize>) -> (String, Finding) {
    let text = |finding: &Finding| match &finding.pattern {
        Pattern::Formula { of, formula, .. } if *of == wanted && finding.heaps == heaps => {
            Some(formula.clone())
        }
        _ => None,
    };
    let (mut options, budget, mut first) = (DiscoverOptions::default(), Budget::default(), None);
    options.heaps = heaps;
    let listener = |finding: &Finding| {
        if let Some(text) = text(finding) {
            first.get_or_insert((text, finding.clone()));
            budget.cancel();
        }
    };
    game(rule).discover_with(&options, &budget, listener).unwrap();
    first.expect(rule)
}

/// Whether the formula holds, as a rule that ends where it does tells.
fn holds(formula: &str, heaps: &[u64]) -> bool {
    let rule = game(&format!("heaps h[]; memory over = 0; move over = 1 if not over and not ({formula})"));
    let mut solver = nimlab::Solver::new(&rule, Default::default(), &Budget::default()).unwrap();
    solver.solve(heaps.iter().copied()).unwrap().outcome == nimlab::Outcome::Loss
}

#[test]
fn rows_get_their_prefixes_and_runs() {
    let (first_heap_only, _) = found(&example("cf1382b"), Quantity::Losing, None);
    let (rising_ends, _) = found(&example("cf1600e"), Quantity::Losing, None);
    for ones in 1..12 {
        let row = [vec![1; ones], vec![1_000_000_000, 1, 7]].concat();
        assert_eq!(holds(&first_heap_only, &row), ones % 2 == 1, "{first_heap_only}");
        assert_eq!(holds(&first_heap_only, &row[..ones]), ones % 2 == 0, "{first_heap_only}");
    }
    for (left, right) in [(6, 8), (7, 8), (6, 9), (11, 1)] {
        let row: Vec<u64> = (1..=left).chain([0, 1000, 0]).chain((1..=right).rev()).collect();
        assert_eq!(holds(&rising_ends, &row), left % 2 == 0 && right % 2 == 0, "{rising_ends}");
    }
}

#[test]
fn a_step_function_is_followed_far_past_its_table() {
    let (runs, finding) = found(&example("cf255e_roots"), Quantity::Grundy, Some(1));
    let published =
        "n <= 3 ? 0 : n <= 15 ? 1 : n <= 81 ? 2 : n <= 6723 ? 0 : n <= 50625 ? 3 : n <= 2562991875 ? 1 : ";
    assert!(runs.starts_with(published), "{runs}");
    assert_eq!(finding.verdict, Certainty::Checked);
    assert_eq!(json!(finding.range)["tables"], json!([{"heaps": 1, "max": "1000000000000000000"}]));
}

#[test]
fn a_test_that_every_heap_must_pass_is_said_once() {
    let (formula, finding) = found(&example("cf1934d2_xor_break"), Quantity::Losing, Some(2));
    assert_eq!(formula, "all(popcount(x) % 2 == 1 or x == 0 for x in h)");
    assert!(is_valid(&finding.certificate.unwrap().to_json()));
}

#[test]
fn wythoffs_losses_get_their_beatty_sequence() {
    let (formula, _) = found("wythoff", Quantity::Losing, Some(2));
    assert_eq!(formula, "min(x, y) == (abs(x - y) + isqrt(5 * (x - y) ** 2)) / 2");
}

#[test]
fn a_score_gets_its_polynomial() {
    let (formula, _) = found("heaps n; move n -= 1, gain n * n * n", Quantity::Score, Some(1));
    assert_eq!(formula, "(2 * n ** 3 + 3 * n ** 2) / 4");
}

#[test]
fn linear_cases_get_their_remainders() {
    let rule = "heaps x, y; move x -= 2, y += k for k in [-1, 1]; move y -= 2, x += k for k in [-1, 1]";
    let (formula, finding) = found(rule, Quantity::Grundy, Some(2));
    assert!(formula.contains(" ? ") && is_valid(&finding.certificate.unwrap().to_json()), "{formula}");
}
