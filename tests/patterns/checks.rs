//! Each verdict on a guess, and what it rests on.

use nimlab::{Certainty, ErrorKind};
use serde_json::json;

use super::*;

fn same_as(text: &str) -> Guess {
    Guess::SameAs(game(text))
}

#[test]
fn true_guesses_are_proved_with_a_certificate() {
    for (text, guess, heaps) in [
        ("nim", losing("xor(h) == 0"), None),
        ("nim", losing("h[1] == h[2]"), None),
        ("nim+max:3", grundy("xor(x & 3 for x in h)"), Some(7)),
        ("range:317,977", grundy("n % (L + R) / L"), None),
        ("range:1000,1000", losing("n % 2000 < 1000"), None),
        ("subtract:1,3,4", losing("xor([0, 1, 0, 1, 2, 3, 2][n % 7 + 1] for n in h) == 0"), None),
        ("dawson", losing("n % 34 in [4, 8, 20, 24, 28] or n in [0, 14, 34]"), None),
        ("kayles", losing("n == 0"), None),
        ("lasker", grundy("n == 0 ? 0 : n + (n % 4 == 3) - (n % 4 == 0)"), None),
        ("fibonacci", losing("n == 0 or n in fibonacci"), None),
        ("dynamic:1", losing("n & (n - 1) == 0"), None),
        ("moore:2", losing("min(h) == max(h)"), Some(3)),
        ("staircase", losing("h[2] == h[4]"), None),
        ("nim+late-pass+pass", grundy("xor(h) ^ passes"), Some(2)),
        ("sum of n; move n -= 2 ** k for k >= 0", grundy("n % 3"), None),
        ("heaps n; let even(x) = x % 2 == 0; move n -= 1", losing("even(n)"), None),
        ("nim+pair", same_as("wythoff"), None),
        ("nim+max:3", same_as("subtract:1,2,3"), None),
        ("subtract:1,2", same_as("subtract:1,2,4,5"), Some(3)),
        ("nim+different+misere", same_as("nim+misere+different"), Some(1)),
    ] {
        let check = check(text, guess, heaps);
        assert_eq!(check.verdict, Certainty::Proved, "{text}: {check}");
        assert!(is_valid(&check.certificate.unwrap().to_json()), "{text}");
    }
}

#[test]
fn the_counterexample_has_the_smallest_total() {
    for (text, guess, heaps, expected) in [
        ("nim+max:3", losing("h[1] % 3 == 0"), Some(1), &["3"][..]),
        ("nim", losing("sum(h) == 0"), None, &["1", "1"]),
        ("nim+veto", losing("xor(h) == 0 or sum(h) == 2"), Some(2), &["1", "3"]),
        ("nim", losing("xor(h) == 0 and max(h) < 20 or h[5] == 35"), Some(5), &["0", "0", "0", "0", "35"]),
        ("subtract:factorials", same_as("subtract:1,2,6,24,120,720"), None, &["5050"]),
        ("nim+misere", same_as("nim"), Some(2), &["0", "0"]),
        // These lie far past any table.
        (
            "nim",
            losing("xor(h) == 0 or sum(h) == (len(h) == 1 ? 10 ** 12 : 10 ** 9 + 1)"),
            None,
            &["0", "1000000001"],
        ),
        (
            "sum of n; move n -= 1; move n -= 2 if n > 10 ** 15",
            losing("n % 2 == 0"),
            None,
            &["1000000000000002"],
        ),
        ("nim+max:3", grundy("n < 12345678 ? n % 4 : 0"), None, &["12345678"]),
        ("fibonacci", losing("n == 0 or n in fibonacci and n < 10 ** 9"), None, &["1134903170"]),
        ("nim", losing("xor(h) == 0 or h[2] == 10 ** 12"), Some(2), &["0", "1000000000000"]),
    ] {
        let check = serde_json::to_value(check(text, guess, heaps)).unwrap();
        assert_eq!(
            check,
            json!({"verdict": "refuted", "counterexample": {"heaps": expected, "params": {}, "memory": {}}}),
            "{text}"
        );
    }
}

#[test]
fn what_no_method_covers_is_only_checked() {
    for (text, guess) in [
        ("nim+misere", losing("xor(h) == (max(h) <= 1) and h[1] >= 0")),
        ("subtract:primes", losing("n < 2 or n >= 9 and n <= 10 or n > 24")),
        ("heaps n; move n -= k for k in divisors(n) if k < n", losing("n % 2 or n == 0")),
    ] {
        let mut options = on(None);
        options.max = Some(9);
        let check = game(text).check(&guess, &options, &Budget::default()).unwrap();
        assert_eq!(check.verdict, Certainty::Checked, "{text}: {check}");
        assert!(
            check.certificate.is_none()
                && check.range.unwrap().tables.iter().all(|extent| extent.max == 9.into())
        );
    }
}

#[test]
fn open_parameters_are_swept_where_the_game_ends() {
    let swept = |text, guess| serde_json::to_value(check(text, guess, None)).unwrap();
    assert_eq!(
        swept("range", grundy("(n % (L + R) / L) | 0"))["range"]["swept"],
        json!({"L": ["1", "12"], "R": ["1", "12"]})
    );
    assert_eq!(
        swept("param K; sum of n; move n -= K", grundy("popcount(n / K % 2)"))["range"]["swept"],
        json!({"K": ["1", "12"]})
    );
    let refuted = json!({"heaps": ["1"], "params": {"L": "2", "R": "2"}, "memory": {}});
    assert_eq!(swept("range", grundy("n % (L + R)"))["counterexample"], refuted);

    let mut options = on(None);
    options.vary = vec![("limit".into(), 1..=5)];
    let check = game("fibonacci").check(&losing("n == 0"), &options, &Budget::default()).unwrap();
    assert_eq!(check.to_string(), "refuted at (2) with limit = 1: it is a loss, and the guess says a win");
}

#[test]
fn a_bad_guess_names_its_cause() {
    for (text, guess, heaps, kind, cause) in [
        ("nim", losing("n == 0"), Some(2), ErrorKind::BadInput, "this formula is for 1 heap, not 2"),
        ("nim", losing("xor(hh) == 0"), None, ErrorKind::BadInput, "unknown name `hh`"),
        ("nim", losing("x ^ y == 0"), None, ErrorKind::BadInput, "the heaps are `h[1]`"),
        ("heaps n; move n -= 2^k for k >= 0", losing("1"), None, ErrorKind::BadInput, "a power is written"),
        ("nim", losing("n == 0; move n -= 1"), None, ErrorKind::BadInput, "expected the end of the formula"),
        ("nim", losing(""), None, ErrorKind::BadInput, "formula, line 1"),
        ("nim", losing("1 / n"), None, ErrorKind::RuleFailed, "division by zero, at position (0)"),
        ("nim", losing("h[3]"), Some(2), ErrorKind::RuleFailed, "out of range"),
        ("nim+misere", grundy("n"), None, ErrorKind::BadInput, "Grundy values do not add"),
        ("wythoff", losing("x == y"), Some(3), ErrorKind::BadInput, "this game has 2 heaps"),
        ("heaps n; let f(x) = x[1]; move n -= 1", losing("f(2)"), None, ErrorKind::BadInput, "rule, line 1"),
        ("heaps n; move n += 0", losing("1"), None, ErrorKind::RuleFailed, "(0)"),
    ] {
        let error = game(text).check(&guess, &on(heaps), &Budget::default()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_game_in_which_only_the_largest_heap_falls_is_proved() {
    let boxes = "heaps x, y; move x = a, y = x - a for 1 <= a < x; move x = a, y = y - a for 1 <= a < y";
    let truth = "all(n % 2 == 1 or n == 0 for n in h)";
    assert!(is_valid(&check(boxes, losing(truth), None).certificate.unwrap().to_json()));
    let late = check(boxes, losing(&format!("{truth} or x == 10 ** 9 and y == 3")), None);
    assert_eq!(late.counterexample.unwrap().heaps, [1_000_000_000.into(), 3.into()]);
}
