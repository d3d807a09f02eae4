//! Proofs for any number of heaps: what they reach, and what they must never accept.

use nimlab::Certainty;
use serde_json::{Value, json};

use super::*;

const NIM: &str = "sum of n; move n -= k for k >= 1";
const MISERE: &str = "xor(h) == (max(h) <= 1)";
const STAIRS: &str = "xor(h[i] for 1 <= i <= len(h) if i % 2 == 0)";
const COLUMNS: &str = "all(sum(x >> b & 1 for x in h) % 3 == 0 for 0 <= b <= max(h))";
const APPLES: &str = include_str!("../../examples/caddi2018_d.rules");
const STORED: &str = include_str!("version-3/any-heaps.json");

#[test]
fn guesses_are_proved_as_people_write_them() {
    let in_turn =
        "sum(h[i] for 1 <= i <= len(h) if all(h[j] <= 1 for 1 <= j <= i)) % 2 == any(x > 1 for x in h)";
    let upstairs = "heaps h[]; move h[i] -= k, h[i + 1] += k for 1 <= i < len(h), k >= 1";
    for (text, guess) in [
        ("nim+misere", losing("all(x <= 1 for x in h) ? count(h, 1) % 2 == 1 : xor(h) == 0")),
        ("nim+misere", losing("(xor(h) == 0) == any(x > 1 for x in h)")),
        ("nim+largest", losing("max(h) == 0 or sum(1 for x in h if x == max(h)) % 2 == 0")),
        ("nim+smallest", losing("(count(h, 1) % 2 == 1) == any(x > 1 for x in h)")),
        ("nim+same", losing("max(h) <= 1 and sum(h) % 2 == 0")),
        ("nim+different", losing("xor(h) == 0")),
        ("nim+max:3+misere", losing("xor(x % 4 for x in h) == all(x % 4 <= 1 for x in h)")),
        ("staircase", losing(&format!("{STAIRS} == 0"))),
        ("staircase", grundy("xor(h[2 * i] for 1 <= i <= len(h) / 2)")),
        (upstairs, losing("xor(h[i] for 1 <= i <= len(h) if (len(h) - i) % 2) == 0")),
        ("moore:2", losing(COLUMNS)),
        (APPLES, losing("all(x % 2 == 0 for x in h)")),
        (include_str!("../../examples/cf1382b.rules"), losing(in_turn)),
    ] {
        let check = check_up_to(&game(text), guess, 2);
        assert!(check.to_string().starts_with("proved: on any number of heaps"), "{text}: {check}");
        assert!(is_valid(&check.certificate.unwrap().to_json()), "{text}");
    }
}

#[test]
fn discovery_proves_its_formula_for_any_number_of_heaps() {
    for text in ["staircase", APPLES] {
        let is_general = |finding: &Finding| finding.heaps.is_none() && finding.verdict == Certainty::Proved;
        let discovery = until(text, is_general);
        let finding = discovery.findings.iter().find(|finding| is_general(finding)).expect(text);
        assert!(is_valid(&finding.certificate.as_ref().unwrap().to_json()), "{finding}");
    }
}

/// Each is right on every table that could be made.
#[test]
fn what_fails_only_far_away_is_not_proved() {
    let stairs = "heaps h[]; move h[i] -= k, h[i - 1] += k for 2 <= i <= len(h), k >= 1";
    let even_stairs = format!("{STAIRS} == 0");
    for (text, formula) in [
        ("nim+misere".into(), format!("({MISERE}) != (len(h) == 1000)")),
        ("nim+misere".into(), format!("({MISERE}) != (count(h, 1) == 77)")),
        ("nim+misere".into(), format!("({MISERE}) != (max(h) == 10 ** 15)")),
        ("nim+largest".into(), "max(h) == 0 or count(h, max(h)) % 2 == 0 and count(h, max(h)) < 50".into()),
        ("nim+same".into(), "max(h) <= 1 and sum(h) % 2 == 0 or sum(h) == 12345".into()),
        ("staircase".into(), "xor(h[i] for 1 <= i <= len(h) if i % 2 == 0 and i != 500) == 0".into()),
        ("moore:2".into(), COLUMNS.replace("<= max(h)", "< 4")),
        (format!("{stairs} if i != 400"), even_stairs.clone()),
        (format!("{stairs}; move h[i] -= 1 for 301 <= i <= len(h)"), even_stairs.clone()),
        (format!("{stairs}; move h[i] += 1 for 301 <= i <= len(h) if i % 2"), even_stairs),
        (format!("{NIM} if n != 10 ** 12; misere"), MISERE.into()),
        (APPLES.replace("h[i] > 0", "h[i] > 0 and len(h) != 99"), "all(x % 2 == 0 for x in h)".into()),
        (APPLES.replace("some", "up to 9 of"), "all(x % 2 == 0 for x in h)".into()),
    ] {
        let check = check_up_to(&game(&text), losing(&formula), 1);
        assert_ne!(check.verdict, Certainty::Proved, "{text}: {check}");
    }
}

#[test]
fn an_altered_certificate_is_invalid() {
    assert!(is_valid(STORED));
    let later = |losing: &str, winning: &str| json!({"losing": losing, "winning": winning, "plies": 2});
    for (pointer, value) in [
        ("/claim/formula", json!("xor(h) == 0")),
        ("/claim/formula", json!("xor(h) == 0 and max(h) <= 1 and len(h) != 40")),
        ("/claim/formula", json!("xor(h) == 0 and max(h) <= 1 and 1 / (sum(h) - 40) < 9")),
        ("/claim/of", json!("grundy")),
        ("/game/rule", json!(format!("{NIM}; twist same; misere"))),
        ("/game/rule", json!(format!("{NIM}; twist same; twist veto"))),
        ("/game/rule", json!(format!("{NIM}; twist same; twist pass"))),
        ("/game/rule", json!(format!("{NIM}; twist different"))),
        ("/game/rule", json!(NIM)),
        ("/game", json!({"rule": format!("{NIM}; twist same"), "memory": {"last": "1"}})),
        ("/evidence/summary/later", Value::Null),
        ("/evidence/summary/later", later("1", "1")),
        ("/evidence/summary/later", later("0", "0")),
        ("/evidence/summary/later/plies", json!(0)),
        ("/evidence/summary/later/plies", json!(1_000_000)),
        ("/evidence/summary/also", json!(["max("])),
    ] {
        let mut certificate: Value = serde_json::from_str(STORED).unwrap();
        *certificate.pointer_mut(pointer).unwrap() = value.clone();
        assert!(!is_valid(&certificate.to_string()), "{pointer} = {value}");
    }
}
