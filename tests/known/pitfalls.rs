//! Inputs on which people or other programs went wrong.

use serde_json::json;

use super::*;

#[test]
fn positions_get_the_right_answer() {
    let cases: Vec<Value> = entries("pitfalls").into_iter().filter(|case| case["heaps"].is_array()).collect();
    assert_eq!(cases.len(), 11);
    for case in cases {
        let name = case["game"].as_str().unwrap();
        let game = name.strip_suffix(" in public_games.json").map_or_else(|| game(name), example);
        let heaps = numbers(&case["heaps"]);
        let can_search = heaps.iter().all(|&heap| heap < 10_000);
        for method in METHODS.into_iter().filter(|method| method.is_none() || can_search) {
            let solution = solve(&game, &heaps, Moves::All, method);
            let context = format!("{case} by {method:?}: {solution:?}");
            if let Some(grundy) = case["grundy"].as_u64() {
                assert_eq!(solution.grundy, Some(grundy.into()), "{context}");
            } else if let Some(expected) = case["winning_move"].as_str() {
                let (heap, left) = first_move(&solution).expect(&context);
                let wordings = [format!("heap {heap} to {left}"), format!("take {}", heaps[heap - 1] - left)];
                assert!(wordings.contains(&expected.into()), "{context}");
            } else {
                assert_eq!(json!(solution.outcome), case["outcome"], "{context}");
            }
        }
    }
}

#[test]
fn two_codes_listed_as_one_game_differ() {
    let case = entries("pitfalls").into_iter().find(|case| case["same_as"].is_string()).unwrap();
    for method in METHODS {
        let [one, other] =
            ["game", "same_as"].map(|key| grundy_values(&game(case[key].as_str().unwrap()), 1, 600, method));
        let difference = one.iter().zip(&other).position(|(one, other)| one != other);
        assert_eq!(json!(difference), case["first_difference"], "by {method:?}");
    }
}
