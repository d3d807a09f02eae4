//! Proofs in numerations beyond the usual three, and of Beatty terms.

use nimlab::{Certainty, Int, Numeration};
use serde_json::{Value, json};

use super::*;

const GOLDEN: &str = "min(x, y) == (abs(x - y) + isqrt(5 * (x - y) ** 2)) / 2";
const SILVER: &str = "(x - y) % 2 == 0 and min(x, y) == isqrt(2 * (abs(x - y) / 2) ** 2)";

/// Wythoff's game, where the two takes may differ by less than `gap`.
fn wythoff_within(gap: u32) -> String {
    format!(
        "heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1; \
         move x -= k, y -= j for 1 <= k <= x, 1 <= j <= y if abs(k - j) < {gap}"
    )
}

fn verdict(game_text: &str, formula: &str) -> Check {
    check_up_to(&game(game_text), losing(formula), 20)
}

fn learned(text: &str) -> (Numeration, Vec<u64>) {
    let is_automaton = |finding: &Finding| matches!(finding.pattern, Pattern::Automaton { .. });
    let found = until(text, is_automaton).findings.into_iter().find(is_automaton).expect(text);
    let Pattern::Automaton { numeration, places, .. } = found.pattern else { unreachable!() };
    (numeration, places)
}

#[test]
fn beatty_pairs_are_proved_as_formulas() {
    let indexed =
        "any(min(x, y) == (n + isqrt(5 * n * n)) / 2 and max(x, y) == min(x, y) + n for 0 <= n <= x + y)";
    for (text, formula) in [("wythoff", GOLDEN), ("wythoff", indexed), (&wythoff_within(2), SILVER)] {
        let check = verdict(text, formula);
        assert_eq!(check.verdict, Certainty::Proved, "{check}");
        let stored = check.certificate.unwrap().to_json();
        assert!(stored.contains("\"version\": 3") && is_valid(&stored));
    }
}

#[test]
fn a_beatty_claim_that_fails_only_far_out_is_refuted_there() {
    let check = verdict("wythoff", &format!("{GOLDEN} and y - x != 1000000"));
    assert_eq!(check.counterexample.unwrap().heaps, [Int::from(1_618_033), Int::from(2_618_033)]);
    let check = verdict(&wythoff_within(2), &format!("{SILVER} and y - x != 2000"));
    assert_eq!(check.counterexample.unwrap().heaps, [Int::from(1414), Int::from(3414)]);
    // This root is within a part in a million of the right one.
    let near = "min(x, y) == (abs(x - y) + isqrt(5000001 * (x - y) ** 2 / 1000000)) / 2";
    assert_ne!(verdict("wythoff", near).verdict, Certainty::Proved);
}

/// The losses of [`wythoff_within`] 2 with one more move, by trying every move.
fn naive_losses(extra: [i64; 2], max: i64) -> Vec<[i64; 2]> {
    let mut losses: Vec<[i64; 2]> = Vec::new();
    for [x, y] in (0..=max).flat_map(|x| (0..=max).map(move |y| [x, y])) {
        let is_move =
            |[k, j]: [i64; 2]| k >= 0 && j >= 0 && (k * j == 0 || (k - j).abs() < 2 || [k, j] == extra);
        if !losses.iter().any(|[u, v]| is_move([x - u, y - v])) {
            losses.push([x, y]);
        }
    }
    losses
}

#[test]
fn a_further_move_keeps_the_beatty_pairs_just_when_a_naive_solver_says_so() {
    let (mut rng, pairs) = (fastrand::Rng::with_seed(5), naive_losses([0, 0], 90));
    let mut verdicts = Vec::new();
    for round in 0..6 {
        let [k, j] = if round % 2 == 0 { pairs[rng.usize(4..12)] } else { [rng.i64(3..12), rng.i64(3..12)] };
        let rule = game(&format!("{}; move x -= {k}, y -= {j}", wythoff_within(2)));
        let verdict = check_up_to(&rule, losing(SILVER), 2).verdict;
        let is_true = naive_losses([k, j], 90) == pairs;
        assert_eq!(verdict, if is_true { Certainty::Proved } else { Certainty::Refuted }, "{k}, {j}");
        verdicts.push(verdict);
    }
    assert!(verdicts.contains(&Certainty::Proved) && verdicts.contains(&Certainty::Refuted));
}

#[test]
fn the_numeration_is_picked_from_the_losses() {
    let within_one = "heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1; move x -= k, y -= k for k >= 1; \
                      move x -= k + 1, y -= k for k >= 1; move x -= k, y -= k + 1 for k >= 1";
    assert_eq!(learned(within_one).0, Numeration::Pell);
    let (numeration, places) = learned("heaps n; move n -= k for k >= 1 if 5 * k <= 4 * n");
    assert_eq!((numeration, &places[..3]), (Numeration::Base, &[1, 5, 25][..]));
    let (numeration, places) = learned("dynamic:3");
    assert_eq!((numeration, &places[..]), (Numeration::Recurrence, &[1, 2, 3, 4, 6, 8, 11, 15][..]));
}

#[test]
fn stored_proofs_verify_and_altered_ones_do_not() {
    let read = |name: &str| -> Value {
        let path = format!("{}/tests/patterns/version-3/{name}.json", env!("CARGO_MANIFEST_DIR"));
        serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
    };
    let (beatty, dynamic) = (read("beatty"), read("dynamic"));
    assert!(is_valid(&beatty.to_string()) && is_valid(&dynamic.to_string()));
    let rules = |repeated: [u8; 4]| json!({"start": [[2, 0, 0, 0]], "repeated": [repeated]});
    for (stored, pointer, value) in [
        (&beatty, "/claim/formula", json!(SILVER.replace("isqrt(2", "isqrt(8"))),
        (&beatty, "/game/rule", json!(wythoff_within(1))),
        (&beatty, "/evidence/induction/numeration", json!("base3")),
        (&beatty, "/evidence/induction/numeration", json!("base0")),
        (&beatty, "/evidence/induction/numeration", rules([1, 2, 0, 0])),
        (&beatty, "/evidence/induction/measures", json!([])),
        (&dynamic, "/evidence/induction/accepting", json!([0])),
    ] {
        let mut altered = stored.clone();
        *altered.pointer_mut(pointer).unwrap() = value;
        assert!(!is_valid(&altered.to_string()), "{pointer}");
    }
}

#[test]
fn walnut_is_told_the_rule_and_the_offset_of_each_track() {
    let proof = verdict("fibonacci", "n == 0 or n in fibonacci").certificate.unwrap();
    let commands = proof.to_walnut_commands("fibonacci-nim").unwrap();
    assert_eq!(commands, include_str!("../data/fibonacci_nim.txt.commands"));
    assert!(commands.contains("Track 2, limit_plus_1, is the memory limit + 1"));
}
