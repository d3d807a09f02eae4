//! Misère quotients, and the solution of misère Kayles.

use nimlab::{DiscoverOptions, Int};

use super::*;

fn quotient(text: &str, max: Option<u64>) -> Value {
    let mut options = DiscoverOptions::default();
    (options.periods_only, options.max) = (true, max);
    let discovery = game(text).discover(&options, &Budget::default()).unwrap();
    assert!(discovery.shortfall().is_none(), "{text}: {:?}", discovery.tried);
    let stored = discovery.findings[0].certificate.as_ref().unwrap().to_json();
    assert!(nimlab::verify(&stored, &Budget::default()).unwrap().valid, "{text}");
    serde_json::to_value(&discovery.findings[0]).unwrap()
}

#[test]
fn published_quotients_are_found() {
    for entry in entries("misere").iter().filter(|entry| entry["order"].is_number()) {
        let code = entry["id"].as_str().unwrap();
        let found = quotient(&format!("{code}+misere"), entry["to_heap"].as_u64());
        assert_eq!((&found["losing"], &found["max"]), (&entry["p_size"], &entry["to_heap"]), "{code}");
        for field in ["order", "period", "preperiod", "tame", "growth"] {
            assert!(
                entry[field].is_null() || entry[field] == found[field],
                "{code}: {field} is {}",
                found[field]
            );
        }
        if entry["losing_single_heaps"].is_array() {
            let (elements, losing) = (found["elements"].as_array().unwrap(), &found["losing_elements"]);
            let lost =
                (0..).zip(elements).filter(|(_, element)| losing.as_array().unwrap().contains(element));
            assert_eq!(
                Vec::from_iter(lost.map(|(heap, _)| heap)),
                numbers(&entry["losing_single_heaps"]),
                "{code}"
            );
        }
    }
}

#[test]
fn kayles_has_one_quotient_however_it_is_worded() {
    let expected = quotient("kayles+misere", None);
    for rule in [
        "sum of n; move split a, n - k - a for 1 <= k <= 2, 0 <= a <= n - k",
        "sum of n; move split a, b for 0 <= a <= n, b in [n - a - 1, n - a - 2] if b >= 0",
        "heaps h[]; move split h[i] into a, h[i] - k - a for 1 <= i <= len(h), k in [1, 2], 0 <= a <= h[i] - k",
    ] {
        let found = quotient(&format!("{rule}; misere"), Some(200));
        assert_eq!(found["presentation"], expected["presentation"], "{rule}");
    }
}

/// A class such as `25 E(17,12,9) D(20,4,1)`: one row of 25, an even number from the first list, and an odd number
/// from the second.
fn is_in_class(rows: &[i64], class: &str) -> bool {
    let mut named = 0;
    let holds = class.split(' ').all(|term| {
        let sizes: Vec<i64> =
            term.trim_matches(['E', 'D', '(', ')']).split(',').map(|size| size.parse().unwrap()).collect();
        let count = rows.iter().filter(|row| sizes.contains(row)).count();
        named += count;
        match &term[..1] {
            "E" => count % 2 == 0,
            "D" => count % 2 == 1,
            _ => count == 1,
        }
    });
    holds && named == rows.len()
}

#[test]
fn misere_kayles_is_as_sibert_and_conway_say() {
    let theorem = entry("misere", "sibert-conway");
    let classes =
        ["normal_loss_misere_win", "normal_win_misere_loss"].map(|side| theorem[side].as_array().unwrap());
    let solver = |name| Solver::new(&game(name), SolveOptions::default(), &Budget::default()).unwrap();
    let (mut normal, mut misere) = (solver("kayles"), solver("kayles+misere"));
    misere.solve([1000]).unwrap();
    let (mut dice, mut exceptions) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let sizes = Vec::from_iter(
            (0..3).map(|_| dice.choice([1, 4, 5, 9, 12, 17, 20, 25, dice.clone().i64(1..200)]).unwrap()),
        );
        let rows = Vec::from_iter((0..dice.usize(1..12)).map(|_| sizes[dice.usize(..3)]));
        let is_exception =
            classes.iter().copied().flatten().any(|class| is_in_class(&rows, class.as_str().unwrap()));
        let outcomes = [&mut normal, &mut misere].map(|solver| solver.solve(rows.clone()).unwrap().outcome);
        assert_eq!(outcomes[0] != outcomes[1], is_exception, "{rows:?}");
        exceptions += usize::from(is_exception);
    }
    assert!(exceptions > 200, "{exceptions}");
}

/// No row is so small as to make an exception, so the normal game says who wins.
#[test]
fn a_thousand_huge_heaps_get_a_winning_move() {
    let heaps =
        Vec::from_iter((0..1000).map(|index| format!("1{:040}", index * index).parse::<Int>().unwrap()));
    let (misere, normal) = (game("kayles+misere"), game("kayles"));
    for heaps in [&heaps[..], &heaps[1..], &heaps[..998]] {
        let (found, expected) = (misere.solve(heaps).unwrap(), normal.solve(heaps).unwrap());
        assert_eq!(
            (found.outcome, found.moves, found.method),
            (expected.outcome, expected.moves, Method::Proof)
        );
    }
}
