//! Stored proofs open, and altered ones prove nothing false.

use nimlab::{ErrorKind, verify};
use serde_json::{Value, json};

use super::*;

fn stored(name: &str) -> Value {
    let path = format!("{}/tests/patterns/version-1/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn with(name: &str, pointer: &str, value: Value) -> String {
    let mut certificate = stored(name);
    *certificate.pointer_mut(pointer).unwrap() = value;
    certificate.to_string()
}

const STORED: [&str; 9] =
    ["kayles", "saltus", "lasker", "fibonacci", "wythoff", "boxes", "sum", "same-moves", "same-values"];

#[test]
fn version_1_certificates_verify() {
    for name in STORED {
        assert!(is_valid(&stored(name).to_string()), "{name}");
    }
}

#[test]
fn a_false_claim_is_invalid() {
    let wythoff = stored("wythoff")["game"]["rule"].as_str().unwrap().to_string();
    for (name, pointer, value) in [
        ("kayles", "/claim/preperiod", json!(70)),
        ("kayles", "/claim/period", json!(6)),
        ("kayles", "/claim/saltus", json!(1)),
        ("kayles", "/game/rule", json!("sum of n; move split a, n - k - a for 1 <= k <= 3, 0 <= a <= n - k")),
        (
            "kayles",
            "/game/rule",
            json!("sum of n; move split a, n - k - a for 1 <= k <= 2, 0 <= a <= n - k if n < 10 ** 9"),
        ),
        (
            "kayles",
            "/game/rule",
            json!("sum of n; move split a, n - k - a for 1 <= k <= 2, 0 <= a <= n - k; misere"),
        ),
        ("kayles", "/evidence/period/heaps_to_check", json!(100)),
        ("saltus", "/claim/saltus", json!(2)),
        ("lasker", "/claim/preperiod", json!(0)),
        ("lasker", "/claim/period", json!(0)),
        ("lasker", "/claim/saltus", json!(3)),
        ("fibonacci", "/claim/formula", json!("n in fibonacci")),
        ("fibonacci", "/claim/formula", json!("n == 0 or n in fibonacci or n == 10 ** 18")),
        ("fibonacci", "/claim/of", json!("grundy")),
        ("fibonacci", "/claim/heaps", json!(null)),
        ("fibonacci", "/evidence/induction/memory/0/least", json!(0)),
        ("fibonacci", "/evidence/induction/memory/0/most", json!(100)),
        ("wythoff", "/claim/states", json!(6)),
        ("wythoff", "/claim/heaps", json!(3)),
        ("wythoff", "/claim/numeration", json!("base2")),
        ("wythoff", "/evidence/induction/measures", json!([])),
        ("wythoff", "/evidence/induction/measures", json!(["max"])),
        ("boxes", "/evidence/induction/measures", json!([[1, 1]])),
        ("wythoff", "/evidence/induction/measures", json!([[-1, -1]])),
        ("wythoff", "/evidence/induction/numeration", json!("base2")),
        ("wythoff", "/game/rule", json!(format!("{wythoff}misere"))),
        ("wythoff", "/game/rule", json!(format!("{wythoff}twist veto"))),
        ("wythoff", "/game/rule", json!(format!("{wythoff}move x -= 1, y -= 2 if x > 10 ** 17"))),
        // The losses stay a kernel of the moves, but play need not end.
        ("wythoff", "/game/rule", json!(format!("{wythoff}move x = y, y = x if x + y == 1"))),
        ("sum", "/claim/formula", json!("xor(n % 3 for n in h)")),
        ("sum", "/claim/formula", json!("sum(n % 4 for n in h)")),
        ("sum", "/claim/formula", json!("xor(n % 4 * (len(h) == 1) for n in h)")),
        ("sum", "/claim/formula", json!("xor(h[1] % 4 for n in h)")),
        ("sum", "/game/rule", json!("sum of n; move n -= k for 1 <= k <= 3; twist largest")),
        ("same-moves", "/claim/other/rule", json!(format!("{wythoff}move x -= 1, y -= 2 if x > 10 ** 17"))),
        ("same-values", "/claim/other/rule", json!("sum of n; move n -= k for k in [1, 2, 3]")),
    ] {
        let verification = verify(&with(name, pointer, value.clone()), &Budget::default());
        assert!(
            verification.as_ref().is_ok_and(|verification| !verification.valid),
            "{name} with {pointer} = {value}: {verification:?}"
        );
    }
}

/// The values and the minimal automaton of a game are unique, so any change to them makes them false.
#[test]
fn no_value_or_transition_can_be_changed() {
    for (index, value) in
        stored("kayles")["evidence"]["period"]["values"].as_array().unwrap().iter().enumerate()
    {
        let altered = with(
            "kayles",
            &format!("/evidence/period/values/{index}"),
            json!(value.as_u64().unwrap() ^ (1 << (index % 3))),
        );
        assert!(!is_valid(&altered), "value {index}");
    }
    let original = stored("wythoff");
    let rows = original["evidence"]["induction"]["transitions"].as_array().unwrap();
    let dead =
        rows.iter().enumerate().position(|(state, row)| *row == json!([state, state, state, state])).unwrap();
    for (state, row) in rows.iter().enumerate() {
        // A letter that leads nowhere may be one that makes no Zeckendorf numeral, and then it is never followed.
        for (letter, to) in row.as_array().unwrap().iter().enumerate().filter(|(_, to)| **to != dead) {
            let altered =
                with("wythoff", &format!("/evidence/induction/transitions/{state}/{letter}"), json!(dead));
            assert!(!is_valid(&altered), "state {state}, letter {letter}, which led to {to}");
        }
    }
}

#[test]
fn what_is_no_certificate_is_refused_by_cause() {
    let whole = stored("kayles").to_string();
    for (text, cause) in [
        (String::new(), "not a certificate"),
        (whole[..whole.len() / 2].into(), "EOF"),
        ("[".repeat(100_000), "not a certificate"),
        (" ".repeat(65 << 20), "64 MiB"),
        (with("kayles", "/version", json!(5)), "it has version 5"),
        (with("kayles", "/format", json!("other")), "its format"),
        (with("kayles", "/claim/period", json!(-1)), "invalid value"),
        (with("kayles", "/game/rule", json!("sum of n; move")), "the certificate's rule"),
        (
            with("sum", "/game", json!({"rule": "param K = 3; sum of n; move n -= K", "memory": {"K": "1"}})),
            "parameters",
        ),
    ] {
        let error = verify(&text, &Budget::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::BadInput && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_short_certificate_cannot_ask_for_endless_work() {
    assert!(is_valid(&with("kayles", "/evidence/period/heaps_to_check", json!(100_000_000))));
    let nested = format!("{}n{} == 0 or n in fibonacci", "abs(".repeat(40), ")".repeat(40));
    assert!(is_valid(&with("fibonacci", "/claim/formula", json!(nested))));
    let loops = ('a'..='f').fold("1".to_string(), |body, name| format!("all({body} for 1 <= {name} <= 200)"));
    let refusal = verify(&with("fibonacci", "/claim/formula", json!(loops)), &Budget::default()).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::OutOfReach);
}

#[test]
fn extreme_numbers_anywhere_are_handled() {
    fn pointers(value: &Value, path: String, found: &mut Vec<String>) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(name, field)| pointers(field, format!("{path}/{name}"), found))
            }
            Value::Array(items) => items
                .iter()
                .take(2)
                .enumerate()
                .for_each(|(index, item)| pointers(item, format!("{path}/{index}"), found)),
            Value::Number(_) | Value::Null => found.push(path),
            _ => {}
        }
    }
    for name in STORED {
        let mut found = Vec::new();
        pointers(&stored(name)["claim"], "/claim".into(), &mut found);
        pointers(&stored(name)["evidence"], "/evidence".into(), &mut found);
        for (pointer, extreme) in found.iter().flat_map(|pointer| {
            [json!(u64::MAX), json!(i64::MIN), json!(u32::MAX)].map(|extreme| (pointer, extreme))
        }) {
            // More heaps, a later start or a heavier measure can leave a claim true.
            let may_hold =
                ["/claim/heaps", "/measures/", "/claim/preperiod"].iter().any(|part| pointer.contains(part));
            assert!(
                !is_valid(&with(name, pointer, extreme.clone())) || may_hold,
                "{name} with {pointer} = {extreme}"
            );
        }
    }
}
