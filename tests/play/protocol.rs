//! The JSON door.

use std::time::Duration;

use nimlab::respond;
use serde_json::{Value, json};

use super::*;

pub fn answer(request: &str, budget: &Budget) -> Value {
    serde_json::from_str(&respond(request, budget)).unwrap()
}

pub fn ask(request: Value) -> Value {
    answer(&request.to_string(), &Budget::default())
}

fn follow(request: &str, reply: &Value) -> Value {
    ask(json!({"request": request, "saved": reply["saved"]}))
}

#[test]
fn a_level_is_played_from_start_to_review() {
    let level = ask(json!({"request": "campaign"}))["campaign"][7].take();
    let mut reply = ask(
        json!({"request": "start", "game": level["game"], "heaps": level["heaps"], "computer": level["computer"]}),
    );
    let act = |reply: &Value, action: &Value| {
        ask(json!({"request": "act", "saved": reply["saved"], "action": action}))
    };
    assert_eq!(act(&reply, &json!("1=0"))["error"]["reason"]["kind"], "computers_turn");
    while reply["view"]["decision"]["kind"] != "over" {
        assert_eq!(follow("view", &reply), reply);
        reply = if reply["computers_turn"] == true {
            follow("computer", &reply)
        } else {
            assert_eq!(follow("computer", &reply)["error"]["kind"], "bad_request");
            let next = act(&reply, &follow("hint", &reply)["hint"]["action"]["action"]);
            assert_eq!(follow("undo", &next), reply);
            next
        };
    }
    assert_eq!(reply["view"]["decision"], json!({"kind": "over", "winner": "second", "why": "no_move"}));
    assert_eq!(follow("review", &reply)["review"]["turning_point"], Value::Null);
    assert_eq!(follow("hint", &reply)["error"]["reason"]["kind"], "over");
}

/// The manual shows each request on a line that starts with `>`, and then its whole reply.
#[test]
fn the_examples_of_the_manual_are_true() {
    let manual = include_str!("../../docs/protocol.md").replace('\r', "");
    let examples: Vec<_> =
        manual.split("\n> ").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let (request, reply) = example.split_once('\n').unwrap();
        assert_eq!(answer(request, &Budget::default()), serde_json::from_str::<Value>(reply).unwrap());
    }
}

#[test]
fn errors_have_a_kind_and_a_place() {
    let start = |game: &str| ask(json!({"request": "start", "game": game, "heaps": "3，4"}))["error"].take();
    let error = start("sum of n\nmove n -= oops");
    assert_eq!(
        [&error["kind"], &error["line"], &error["column"]],
        [&json!("bad_input"), &json!(2), &json!(11)]
    );
    assert_eq!(start("games/nim.rules")["kind"], "bad_input");
    assert_eq!(start("sum of n; move n -= 1 / (n - 3)")["kind"], "rule_failed");
    assert_eq!(ask(json!({"request": "view", "saved": {"version": 9}}))["error"]["kind"], "newer_save");
    assert_eq!(ask(json!({"request": "view", "saved": 1}))["error"]["kind"], "damaged_save");
    for request in
        ["", "null", r#"{"request": "dance"}"#, r#"{"request": "gallery", "x": 1}"#, &"[".repeat(99_999)]
    {
        assert_eq!(answer(request, &Budget::default())["error"]["kind"], "bad_request");
    }
}

#[test]
fn the_budget_is_honoured() {
    let request = json!({"request": "start", "game": "nim", "heaps": [9000, 9000]}).to_string();
    let kind = |budget: Budget| answer(&request, &budget)["error"]["kind"].take();
    assert_eq!(kind(Budget::default().with_time_limit(Duration::ZERO)), "out_of_time");
    assert_eq!(kind(Budget::default().with_memory_limit(100_000)), "out_of_memory");
}

#[test]
fn malformed_requests_never_panic() {
    let odd = json!([null, true, -1, 0, 3, 1.5, u64::MAX, "", "pass", "1=", "nim+veto:9223372036854775807", "0.137",
        "heaps n; move n = n", "heaps n; move n = 3 - n; twist veto", "sum of n; move n += 1", "first", "hard",
        [], [0], [2], [2, 2], [u64::MAX], ["accept"], ["reject", "1=0"], {}, {"passes": "1e30"}, {"": ""}]);
    let (odd, mut random) = (odd.as_array().unwrap(), fastrand::Rng::with_seed(10));
    let fields = ["version", "game", "game", "settings", "heaps", "computer", "strength", "seed", "actions"];
    let budget = Budget::default().with_memory_limit(1 << 20);
    for _ in 0..600 {
        let mut saved = json!({"version": 1, "game": "nim+veto+pass", "heaps": [3], "computer": "first",
            "strength": random.choice(["easy", "medium", "perfect"]), "seed": 1, "actions": []});
        saved[random.choice(fields).unwrap()] = random.choice(odd).unwrap().clone();
        let mut request =
            match random.choice(["view", "act", "computer", "undo", "hint", "review", "puzzle"]).unwrap() {
                "puzzle" => json!({"request": "puzzle", "game": random.choice(odd), "seed": saved["seed"]}),
                "act" => json!({"request": "act", "saved": saved, "action": random.choice(odd)}),
                other => json!({"request": other, "saved": saved}),
            }
            .to_string();
        if random.u8(..5) == 0 {
            request.remove(random.usize(..request.len()));
        }
        assert!(answer(&request, &budget).is_object());
    }
}

#[test]
fn a_misere_sum_of_large_heaps_is_played_by_its_quotient() {
    let start = ask(json!({"request": "start", "game": "kayles+misere", "heaps": [300, 211, 150]}));
    let hint = follow("hint", &start)["hint"].take();
    assert!(!hint["winning"].as_array().unwrap().is_empty(), "{hint}");
    let played = ask(json!({"request": "act", "saved": start["saved"], "action": hint["action"]["action"]}));
    let reviewed = follow("review", &played);
    assert_eq!(reviewed["review"]["actions"][0]["verdict"], "kept_win");
}

#[test]
fn a_discovery_gives_a_partial_quotient_with_its_certificate() {
    let found = ask(json!({"request": "discover", "game": "0.07+misere", "max": 12}));
    let quotient = &found["discovery"]["findings"][0];
    assert!(quotient["kind"] == "quotient" && quotient["max"] == 12, "{found}");
    assert!(nimlab::verify(quotient["certificate"].as_str().unwrap(), &Budget::default()).unwrap().valid);
}
