//! What is proved for any number of heaps, against the twin on big integers.
//!
//! The claims go straight to the checker, so no table has weeded out the false ones.

use arbitrary::Unstructured;
use nimlab::{Budget, Game, verify};
use num_bigint::BigInt;
use serde_json::json;

use crate::naive::{Twin, TwinSettings, Whole};
use crate::seeds::{Coverage, Draws, any_text, check_seeds};

#[derive(Debug)]
struct ListCase {
    text: String,
    twists: Vec<String>,
    losing: String,
}

/// A game with its known solution. A guard, a twist or another modulus may then spoil it.
fn list_case(data: &mut Unstructured) -> ListCase {
    let most = data.within(1..=3);
    let modulus = most + 1 + i32::from(data.one_in(8));
    let takes = format!("i <= len(h), 1 <= k <= {most}");
    let (moves, twist, losing) = match data.below(5) {
        0 => (format!("h[i] -= k for 1 <= {takes}"), None, format!("xor(x % {modulus} for x in h) == 0")),
        1 => (
            format!("h[i] -= k for 1 <= {takes}"),
            Some("misere"),
            format!("xor(x % {modulus} for x in h) == (max(x % {modulus} for x in h) <= 1)"),
        ),
        2 => (
            format!("h[i] -= k, h[i - 1] += k for 2 <= {takes}"),
            None,
            format!("xor(h[j] % {modulus} for 1 <= j <= len(h) if j % 2 == 0) == 0"),
        ),
        3 => {
            (format!("h[i] -= k for some 1 <= {takes}"), None, format!("max(x % {modulus} for x in h) == 0"))
        }
        _ => (
            "h[i] -= 1 for 1 <= i <= len(h)".into(),
            Some(data.one_of(&["largest", "smallest", "ends"])),
            format!("sum(h) % {} == 0", modulus.min(3)),
        ),
    };
    let guard =
        any_text!(data, "", "", "", " if i != 6", " if h[i] != 9", " if max(h) > 0", " if len(h) != 5");
    let twists = twist.into_iter().chain((twist != Some("misere") && data.one_in(8)).then_some("misere"));
    ListCase {
        text: format!("heaps h[]\nmove {moves}{guard}"),
        twists: twists.map(Into::into).collect(),
        losing,
    }
}

fn is_proved(ListCase { text, twists, losing }: &ListCase) -> bool {
    let game = twists.iter().fold(Game::parse(text).unwrap(), |game, twist| game.with_twists(twist).unwrap());
    let certificate = json!({
        "format": "nimlab certificate",
        "version": 3,
        "game": {"rule": game.rule_text()},
        "claim": {"kind": "formula", "of": "losing", "formula": losing, "heaps": null},
        "evidence": {"summary": {"also": ["max(h)"]}},
    });
    verify(&certificate.to_string(), &Budget::default()).unwrap().valid
}

/// The claim is right just when it follows, at each position, from what it says of the options.
fn check(case: &ListCase, data: &mut Unstructured, coverage: &mut Coverage) {
    if !is_proved(case) {
        return coverage.add("not proved");
    }
    coverage.add("proved");
    let twin = Twin::<BigInt>::new(&case.text, &case.twists, &TwinSettings::new());
    let is_loss = twin.rule.guess(&case.losing);
    let huge = BigInt::from(12) * BigInt::from(10).pow(30);
    for _ in 0..25 {
        let count = data.within(1..=if case.text.contains("some") { 5 } else { 8 });
        let heaps: Vec<BigInt> = (0..count)
            .map(|_| &huge * i32::from(data.one_in(4)) + data.one_of(&[0, 0, 0, 1, 1, 2, 3, 4, 9]))
            .collect();
        let results = twin.results(&twin.opening(&heaps));
        let values: Vec<u64> =
            results.iter().map(|result| (!is_loss(&result.heaps).is_true()).into()).collect();
        assert_eq!(twin.value_from(&values) == 0, is_loss(&heaps).is_true(), "at {heaps:?}");
    }
}

#[test]
fn proofs_for_any_number_of_heaps_hold_on_huge_ones() {
    check_seeds(40, list_case, check).assert_each(&["proved", "not proved"], 5);
}
