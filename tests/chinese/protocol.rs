//! What reaches the browser is in both languages, and speaks of nothing that a visitor cannot do on the page.

use std::time::Duration;

use nimlab::{Budget, respond};
use serde_json::{Value, json};

use crate::{assert_chinese, is_han};

const OF_THE_COMMAND: [&str; 7] =
    [".rules", ".md", "docs/", "`nimlab ", "NIMLAB_", "a time limit", "a longer time limit"];

fn ask(request: &Value, budget: &Budget) -> Value {
    serde_json::from_str(&respond(&request.to_string(), budget)).unwrap()
}

#[track_caller]
fn assert_fit_for_the_page(words: &Value) {
    let [english, chinese] =
        ["en", "zh"].map(|tag| words[tag].as_str().unwrap_or_else(|| panic!("no {tag} in {words}")));
    assert!(!english.contains(is_han), "{english}");
    assert_chinese(chinese);
    for said in [english, chinese] {
        assert!(!said.replace("-->", "").contains("--"), "a flag in: {said}");
        assert!(!OF_THE_COMMAND.iter().any(|word| said.contains(word)), "the command in: {said}");
        let is_bare = |line: &str| ["", "help:", "note:", "提示：", "说明："].contains(&line.trim());
        assert!(
            !said.split('\n').any(is_bare) && !said.trim_end().ends_with([':', '：']),
            "a gap in: {said}"
        );
    }
}

#[track_caller]
fn assert_refused(request: &Value, budget: &Budget) {
    let reply = ask(request, budget);
    assert!(reply["error"].is_object(), "{request} is answered");
    assert_fit_for_the_page(&reply["error"]["words"]);
}

fn start(game: &str, heaps: Value) -> Value {
    json!({"request": "start", "game": game, "heaps": heaps})
}

#[test]
fn faults_of_a_game() {
    let games = [
        "",
        "kayels",
        "something-else",
        "veto",
        "nim+vetoo",
        "nim+max",
        "nim+veto:0",
        "range",
        "range:2",
        "0.9Z",
        "take one or two sticks",
        "sum of n",
        "sum of n; move n -= q",
        "sum of n; move n -= $",
        "sum of n; move n -= k for k in",
        "param K; sum of n; move n -= K",
        "heaps x, y; move x -= 1",
        "sum of n; move n -= 6 / (n - 3)",
        "sum of n; move n -= k for 0 <= k <= 3",
        "heaps n; move n = 7 - n",
    ];
    for game in games {
        assert_refused(&json!({"request": "solve", "game": game, "heaps": [3]}), &Budget::default());
    }
    for settings in [
        json!({"L": "two", "R": "3"}),
        json!({"L": "1", "R": "3", "X": "1"}),
        json!({"L": "[1, 2]", "R": "3"}),
    ] {
        assert_refused(
            &json!({"request": "solve", "game": "range", "settings": settings, "heaps": [3]}),
            &Budget::default(),
        );
    }
}

#[test]
fn faults_of_a_request() {
    let check = |game: &str, guess: Value| json!({"request": "check", "game": game, "guess": guess});
    let requests = [
        json!("nonsense"),
        json!({"request": "dance"}),
        json!({"request": "solve", "game": "nim"}),
        json!({"request": "view", "saved": {}}),
        json!({"request": "view", "saved": {"version": 1}}),
        json!({"request": "view", "saved": {"version": 99}}),
        json!({"request": "discover", "game": "nim", "heaps": 5000}),
        json!({"request": "discover", "game": "wythoff", "heaps": 3}),
        json!({"request": "puzzle", "game": "sum of n; move n -= 1"}),
        start("nim", json!("3 -4")),
        start("nim", json!("1,000 2")),
        start("nim", json!("three")),
        start("nim", json!([2_000_000])),
        start("nim", json!([100_000])),
        start("nim", json!(vec![1; 300])),
        check("nim", json!({"losing": "q == 0"})),
        check("nim", json!({"losing": "n =="})),
        check("nim", json!({"losing": "1 / n"})),
        check("nim+misere", json!({"grundy": "n"})),
        check("nim", json!({"same_as": "kayels"})),
    ];
    requests.iter().for_each(|request| assert_refused(request, &Budget::default()));
}

#[test]
fn faults_in_a_match() {
    let budget = Budget::default();
    let mut saved = ask(&start("nim+max:3", json!([5, 0])), &budget)["saved"].take();
    for action in ["9 from 1", "4 from 1", "1 from 2", "1 from 7", "pass", "accept", "dance"] {
        assert_refused(&json!({"request": "act", "saved": saved, "action": action}), &budget);
    }
    assert_refused(&json!({"request": "computer", "saved": saved}), &budget);
    saved["actions"] = json!(["1=0"]);
    assert_refused(&json!({"request": "view", "saved": saved}), &budget);
}

#[test]
fn work_that_is_too_large() {
    let solve = |game: &str, heaps: &[u64]| json!({"request": "solve", "game": game, "heaps": heaps});
    let small = Budget::default().with_memory_limit(100_000);
    assert_refused(&solve("nim+pair", &[1 << 63; 3]), &small);
    assert_refused(&solve("nim+pair", &[5000, 6000, 7000]), &small);
    assert_refused(&solve("0.007", &[1 << 50]), &small);
    assert_refused(&solve("nim", &[3]), &Budget::default().with_time_limit(Duration::ZERO));
    small.cancel();
    assert_refused(&solve("nim", &[3]), &small);
}

#[cfg(feature = "plot")]
#[test]
fn faults_of_a_picture() {
    for (game, heaps, max) in [
        ("nim", 4, 5),
        ("nim", 1, 5_000_000),
        ("nim", 2, 5000),
        ("nim", 3, 5),
        ("nim+veto", 1, 5),
        ("wythoff", 2, 1000),
    ] {
        let request =
            json!({"request": "picture", "game": game, "heaps": heaps, "max": max, "shown": "grundy"});
        assert_refused(&request, &Budget::default().with_memory_limit(100_000));
    }
}

#[test]
fn conclusions_and_their_reasons() {
    let budget = Budget::default();
    for (guess, verdict) in [("popcount(n % (K + 1)) == 0", "checked"), ("n % 2 == 0", "refuted")] {
        let rule = "param K; heaps n; move n -= k for 1 <= k <= K";
        let reply = ask(&json!({"request": "check", "game": rule, "guess": {"losing": guess}}), &budget);
        assert_eq!(reply["check"]["verdict"], verdict);
        assert_fit_for_the_page(&reply["check"]["words"]);
        assert_fit_for_the_page(&reply["check"]["reason_words"]);
    }
    let reply =
        ask(&json!({"request": "solve", "game": "kayles", "heaps": [3, 9], "explain": true}), &budget);
    let lines = reply["solution"]["explanation_words"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(lines.iter().map(|line| line["en"].clone())),
        reply["solution"]["explanation"]
    );
    lines.iter().for_each(assert_fit_for_the_page);
}

#[test]
fn what_a_discovery_tried() {
    let budget = Budget::default().with_time_limit(Duration::from_secs(3));
    let reply =
        ask(&json!({"request": "discover", "game": "sum of n; move n -= k for k in primes"}), &budget);
    let [tried, words] = ["tried", "tried_words"].map(|field| reply["discovery"][field].as_array().unwrap());
    assert!(!tried.is_empty() && tried.len() == words.len());
    words.iter().for_each(assert_fit_for_the_page);
}
