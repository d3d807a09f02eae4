//! Each file in examples/, against the samples and closed forms that were published with its game.

use std::collections::BTreeSet;

use nimlab::Outcome;
use serde_json::json;

use super::*;

/// The example with every input that is not a position given as a parameter.
fn with_params(id: &str, input: &Value) -> Game {
    let params =
        input.as_object().unwrap().iter().filter(|(name, _)| !["n", "heaps"].contains(&name.as_str()));
    params.fold(example(id), |game, (name, value)| game.set(name, &value.to_string()).unwrap())
}

/// The answer to a sample, in the form that its problem asks for.
fn answer(id: &str, input: &Value, method: Option<Method>) -> Value {
    let game = with_params(id, input);
    let heaps = input["n"].as_i64().map_or_else(|| numbers(&input["heaps"]), |heap| vec![heap]);
    let max = heaps[0] as u64;
    let solved = || solve(&game, &heaps, Moves::Enough, method);
    let first_take = || first_move(&solved()).map(|(heap, left)| (heaps[heap - 1] - left, heap));
    match id {
        "cses1729" => {
            let table = table(&game, &request(1, max, Contents::Outcomes, method));
            let letters = rows(&table, |row| if row.outcome == Outcome::Win { "W" } else { "L" });
            json!(letters[1..].concat())
        }
        "pe310" => {
            let mut request = request(3, max, Contents::Count, method);
            request.sorted = true;
            json!(table(&game, &request).count_losses().unwrap().to_i64())
        }
        "pe306_dawson_kayles" => json!(heaps[0] + 1 - losses(&game, 1, max, method).len() as i64),
        "luogu_p3185" => bean_moves(&game, &heaps, method),
        "luogu_p1247" => json!(first_take()),
        "poj3922_k_times" | "luogu_p6487" => json!(first_take().map(|(take, _)| take)),
        _ => json!(solved().outcome),
    }
}

/// Plays each bean as a part, and names the winning moves by their three jars.
fn bean_moves(game: &Game, jars: &[i64], method: Option<Method>) -> Value {
    let last = jars.len() as i64 - 1;
    let beans: Vec<i64> =
        (0..).zip(jars).flat_map(|(jar, &beans)| vec![last - jar; beans as usize]).collect();
    let jars_of = |play: &nimlab::Move| {
        let change = &play.changes[0];
        // A split leaves out empty parts, which are the beans in the last jar.
        let landing = |index: usize| last - change.to.get(index).map_or(0, |size| size.to_i64().unwrap());
        [last - beans[change.heap - 1], landing(0), landing(1)]
    };
    let moves: BTreeSet<_> = solve(game, &beans, Moves::All, method).moves.iter().map(jars_of).collect();
    json!({"first": moves.first(), "count": moves.len()})
}

#[test]
fn examples_answer_their_samples() {
    let mut answered = 0;
    for case in entries("public_games") {
        let id = case["id"].as_str().unwrap();
        for sample in case["samples"].as_array().unwrap() {
            let input = &sample["input"];
            let size = input["n"].as_i64().unwrap_or(0);
            for method in METHODS.into_iter().filter(|method| method.is_none() || size <= 100) {
                assert_eq!(answer(id, input, method), sample["answer"], "{id} {input} by {method:?}");
            }
            answered += 1;
        }
    }
    assert_eq!(answered, 62);
}

#[test]
fn each_game_has_an_example_that_cites_it() {
    let cases = entries("public_games");
    assert_eq!(cases.len(), 26);
    for case in cases {
        let description = example(case["id"].as_str().unwrap()).description();
        assert!(description.lines().skip(1).any(|line| case["source"] == line), "{description}");
    }
}

#[track_caller]
fn assert_losses(game: &Game, heaps: usize, max: u64, loses: impl Fn(&[i64]) -> bool) {
    for method in METHODS {
        let table = table(game, &request(heaps, max, Contents::Outcomes, method));
        let rows = rows(&table, |row| (row.position.to_vec(), row.outcome));
        assert_eq!(rows.len() as u64, (max + 1).pow(heaps as u32));
        for (position, outcome) in rows {
            let context = || format!("{}on {position:?} by {method:?}", game.rule_text());
            assert_eq!(outcome == Outcome::Loss, loses(&position), "{}", context());
        }
    }
}

#[test]
fn moore_loses_when_each_binary_column_is_a_multiple() {
    for k in 1..=4 {
        let column = |heaps: &[i64], bit: u32| heaps.iter().map(|heap| heap >> bit & 1).sum::<i64>();
        assert_losses(&with_params("moore_nim", &json!({"k": k})), 4, 5, |heaps| {
            (0..3).all(|bit| column(heaps, bit) % (k + 1) == 0)
        });
    }
}

#[test]
fn circular_nim_loses_on_its_published_patterns() {
    let check = |heaps: usize, k: i64, max: u64, pattern: fn(&[i64]) -> bool| {
        assert_losses(&with_params("circular_nim", &json!({"k": k})), heaps, max, |position| {
            let mirrored: Vec<i64> = position.iter().rev().copied().collect();
            [position, &mirrored].iter().any(|circle| circle.repeat(2).windows(heaps).any(pattern))
        });
    };
    check(4, 2, 5, |h| h[0] == h[2] && h[1] == h[3]);
    check(5, 2, 4, |h| h[1] == h[4] && h[0] + h[1] == h[2] + h[3] && h.iter().all(|&heap| heap <= h[0]));
    check(5, 3, 4, |h| h[0] == 0 && h[1] == h[4] && h[1] == h[2] + h[3]);
    check(6, 3, 3, |h| h[0] + h[1] == h[3] + h[4] && h[1] + h[2] == h[4] + h[5]);
}

#[test]
fn other_examples_follow_their_closed_forms() {
    assert_losses(&example("luogu_p4018"), 1, 300, |h| h[0] % 6 == 0);
    assert_losses(&example("cses2208"), 4, 4, |h| h.iter().all(|heap| heap % 2 == 0));
    assert_losses(&example("cses1099_staircase"), 4, 3, |h| h[1] == h[3]);
    for k in 1..=4 {
        assert_losses(&with_params("hdu3951_ring", &json!({"K": k})), 1, 30, |h| {
            !((1..=k).contains(&h[0]) || k == 1 && h[0] % 2 == 1)
        });
    }
}

#[test]
fn halving_into_many_heaps_follows_its_closed_form() {
    fn value(heap: i64, k: i64) -> i64 {
        match (k % 2, heap) {
            (0, ..=2) => heap,
            (0, _) => 1 - heap % 2,
            (_, ..=4) => [0, 1, 0, 1, 2][heap as usize],
            _ if heap % 2 == 1 => 0,
            _ => 1 + i64::from(value(heap / 2, k) == 1),
        }
    }
    for k in [1, 2, 3, 1000, 1001] {
        for method in METHODS {
            let values = grundy_values(&with_params("cf603c", &json!({"k": k})), 1, 100, method);
            assert_eq!(values, (0..=100).map(|heap| value(heap, k)).collect::<Vec<_>>(), "k = {k}");
        }
    }
}
