//! Proofs by linear arithmetic: for all values of the parameters, and on many heaps. And play that ends by rising.

use nimlab::{Certainty, verify};
use serde_json::{Value, json};

use super::*;

const RANGE: &str = include_str!("version-3/range.json");
const RING_OF_FIVE: &str = "heaps a, b, c, d, e
    move h[i] -= p, h[i % 5 + 1] -= q for 1 <= i <= 5, 0 <= p <= h[i], 0 <= q <= h[i % 5 + 1] if p + q > 0";
/// Dufour and Heubach, arXiv:1211.0091: the rotations of (a, b, c, d, b) with a + b = c + d and a largest.
const RING_LOSSES: &str = "any(h[i] == max(h) and h[i % 5 + 1] == h[(i + 3) % 5 + 1] \
    and h[i] + h[i % 5 + 1] == h[(i + 1) % 5 + 1] + h[(i + 2) % 5 + 1] for 1 <= i <= 5)";

fn proved(rule: &str, guess: Guess, max: u64) -> Check {
    let check = check_up_to(&game(rule), guess, max);
    let certificate = check.certificate.as_ref().unwrap_or_else(|| panic!("{rule}: {check}")).to_json();
    let verification = verify(&certificate, &Budget::default()).unwrap();
    assert!(verification.valid && check.to_string().contains(&verification.claim), "{verification:?}");
    check
}

#[test]
fn a_formula_is_proved_for_all_values_of_the_parameters() {
    assert_eq!(
        proved("range", grundy("xor(n % (L + R) / L for n in h)"), 2).to_string(),
        "proved: on any number of heaps, for all L >= 1 and R >= 1 with `1 <= L <= R`, \
         the Grundy value is xor(n % (L + R) / L for n in h)"
    );
    let players = "param A, B = A + 1; players P, Q; heaps n; move n -= k for 1 <= k <= A by P
        move n -= k for 1 <= k <= B by Q";
    for (rule, guess) in [
        ("range+misere", losing("n % (L + R) / L == 1")),
        ("nim+max:K", grundy("n % (K + 1)")),
        ("nim+max:K+misere", losing("n % (K + 1) == 1")),
        ("nim+max:K", losing("(h[1] - h[2]) % (K + 1) == 0")),
        ("param K; heaps n; move n -= K", grundy("n / K % 2")),
        ("param K; require K > 1; heaps n; move n -= k for k >= 1 if k % K > 0", grundy("n % K")),
        (
            "param K; heaps n; move n += k for 1 <= k <= K if n + k <= 5 * K",
            losing("n >= 5 * K or (5 * K - n) % (K + 1) == 0"),
        ),
        (players, losing("mover == P ? n == 0 or n > A or A == 0 : n == 0")),
    ] {
        proved(rule, guess, 6);
    }
}

#[test]
fn discovery_proves_for_all_values_too() {
    let found = first_formulas(&game("nim+max:K"), DiscoverOptions::default(), 1);
    assert_eq!(found[0].to_string(), "proved: on 1 heap, for all K >= 1, the Grundy value is n % (K + 1)");
    assert!(is_valid(&found[0].certificate.as_ref().unwrap().to_json()));
}

#[test]
fn what_fails_only_far_away_is_never_proved() {
    let takes = "param K; heaps n; move n -= k for 1 <= k <= K";
    for (extra, formula) in [
        ("", "K == 10 ** 30 ? 0 : n % (K + 1)"),
        ("", "n % (K + 1) + (n == 10 ** 25)"),
        ("", "n % (min(K, 10 ** 18) + 1)"),
        ("", "n % (K + 1) + 0 * (1 / (K != 10 ** 6))"),
        ("; move n -= K + 1 if K > 10 ** 18", "n % (K + 1)"),
        ("; move n -= 1 / (n != 10 ** 18) if K > 0", "n % (K + 1)"),
        // The values still fit the moves, but play need not end.
        ("; move n += 1 if n > 10 ** 18 and K > 0 and n % (K + 1) == 0", "n % (K + 1)"),
    ] {
        let check = check_up_to(&game(&format!("{takes}{extra}")), grundy(formula), 6);
        assert_ne!(check.verdict, Certainty::Proved, "{extra} {formula}");
    }
    let check = check_up_to(&game(takes), grundy("n % (K + 1 + (K == 70))"), 6);
    assert_eq!(
        as_json(&check)["counterexample"],
        json!({"heaps": ["71"], "params": {"K": "70"}, "memory": {}})
    );
}

#[test]
fn an_altered_strategy_or_rule_is_invalid() {
    let stored: Value = serde_json::from_str(RANGE).unwrap();
    assert!(is_valid(RANGE));
    let rule = stored["game"]["rule"].as_str().unwrap();
    let period: Value = serde_json::from_str(include_str!("version-1/sum.json")).unwrap();
    for (pointer, value) in [
        ("/claim/formula", json!("n % (L + R) / R")),
        ("/claim/formula", json!("n % (L + R) / L + (R == 10 ** 19)")),
        ("/claim/of", json!("losing")),
        ("/claim/heaps", json!(null)),
        ("/game/rule", json!(rule.replace("<= L <= R", "<= L"))),
        ("/game/rule", json!(format!("{rule}misere"))),
        ("/game/rule", json!(format!("{rule}twist veto"))),
        ("/game/rule", json!(format!("{rule}twist max:L"))),
        ("/game/rule", json!(format!("{rule}win if n == 10 ** 9"))),
        ("/game/rule", json!(format!("{rule}move n -= L + R if L > 10 ** 18"))),
        ("/evidence", period["evidence"].clone()),
        ("/evidence/strategy/invariant", json!("n > 0")),
        ("/evidence/strategy/invariant", json!("0")),
        ("/evidence/strategy/measures", json!([])),
        ("/evidence/strategy/measures", json!(["n - 10 ** 9"])),
        ("/evidence/strategy/cases", json!([])),
        ("/evidence/strategy/cases/0/when", json!("1")),
        ("/evidence/strategy/cases/0/when", json!("no such test")),
        ("/evidence/strategy/cases/0/family", json!(1)),
        ("/evidence/strategy/cases/0/choose", json!([])),
        ("/evidence/strategy/cases/0/choose", json!(["n % (L + R) - value * L"])),
    ] {
        let mut altered = stored.clone();
        *altered.pointer_mut(pointer).unwrap() = value.clone();
        let verification = verify(&altered.to_string(), &Budget::default());
        assert!(verification.as_ref().is_ok_and(|own| !own.valid), "{pointer} = {value}: {verification:?}");
    }
    // A proof for one value cannot be passed off as one for all.
    let mut borrowed = period;
    borrowed["game"] = json!({"rule": "param K = 3; sum of n; move n -= k for 1 <= k <= K"});
    assert!(is_valid(&borrowed.to_string()));
    borrowed["game"]["for_all"] = json!({"K": 1});
    assert!(!is_valid(&borrowed.to_string()));
}

#[test]
fn circular_nim_on_five_heaps_has_a_proved_formula() {
    let certificate = proved(RING_OF_FIVE, losing(RING_LOSSES), 2).certificate.unwrap().to_json();
    assert!(!is_valid(&certificate.replace("if p + q > 0", "if p + q > 0 and p != 10 ** 12")));
}

#[test]
fn play_may_end_by_rising_to_a_goal() {
    let to_heap = "heaps s, e; move s += k for 1 <= k <= 2 if s + k <= e";
    let to_constant = "heaps s; move s += k for 1 <= k <= 3 if s < 1000";
    for (rule, formula) in [(to_heap, "s >= e or (e - s) % 3 == 0"), (to_constant, "s >= 1000 or s % 4 == 0")]
    {
        let certificate = proved(rule, losing(formula), 5).certificate.unwrap();
        assert!(certificate.to_walnut().is_some(), "{rule}");
    }
    for (rule, formula, heaps) in [
        (to_heap, "s >= e and s < 50 or s < e and (e - s) % 3 == 0", json!(["50", "0"])),
        (to_constant, "s >= 1000 or s % 4 == 0 and s != 500", json!(["500"])),
    ] {
        assert_eq!(as_json(&check_up_to(&game(rule), losing(formula), 5))["counterexample"]["heaps"], heaps);
    }
}

/// Every move lowers `-s`, and the even heaps fit the moves. But that is no reason for play to end.
#[test]
fn a_measure_needs_a_floor() {
    let falling = proved("heaps s; move s -= k for k >= 1 if k % 2 == 1", losing("s % 2 == 0"), 5);
    let mut certificate: Value = serde_json::from_str(&falling.certificate.unwrap().to_json()).unwrap();
    certificate["game"]["rule"] = json!("heaps s; move s += 1");
    certificate["evidence"]["induction"]["measures"] = json!([[-1]]);
    let fault = verify(&certificate.to_string(), &Budget::default()).unwrap().fault;
    assert_eq!(fault.as_deref(), Some("a measure does not fall with every move"));
}
