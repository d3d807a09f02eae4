//! Positions on which an estimate misleads, and the words for moves and cycles.

use crate::*;

/// Which of two quick methods wins a race depends on the machine's load.
fn assert_solved(line: &str, outcome: &str, methods: &[&str]) {
    let solution = json(line);
    assert_eq!(solution["outcome"], outcome, "{line}");
    assert!(methods.iter().any(|method| solution["method"] == *method), "{line}: {}", solution["method"]);
}

fn texts(line: &str) -> Vec<String> {
    let moves = json(line)["moves"].as_array().unwrap().clone();
    moves.iter().map(|played| played["text"].as_str().unwrap().into()).collect()
}

#[test]
fn a_proof_or_a_search_overtakes_a_long_table() {
    let swap = "'heaps mine, yours; move mine = yours, yours = mine - 1; move yours -= 1'";
    assert_solved(&format!("solve {swap} 10320 93070"), "loss", &["proof", "search"]);
    let chomp = "'heaps h[]; move h[j] = min(h[j], x) for 1 <= i <= len(h), 0 <= x < h[i], \
                 each i <= j <= len(h) if i > 1 or x > 0'";
    assert_solved(&format!("solve {chomp} 6 6 6 6 6 6 6 6 6 6"), "win", &["search"]);
}

#[test]
fn the_answer_is_the_same_when_methods_take_turns() {
    for line in ["solve nim+pair 300 400 500", "solve wythoff+misere 30000 50000", "solve 0.6 30000 7"] {
        let [alone, together] = [" --threads 1", ""].map(|flag| json(&format!("{line} --moves 3{flag}")));
        assert_eq!(
            (&alone["outcome"], &alone["moves"]),
            (&together["outcome"], &together["moves"]),
            "{line}"
        );
    }
}

#[test]
fn a_move_that_ends_the_game_wins_where_nothing_else_is_known() {
    let divide =
        "'heaps n; move n = n / d for d in divisors(n) if d > 1 and d % 2 == 1; move n -= 1 if n > 1'";
    let solution = json(&format!("solve {divide} 999999937"));
    assert_eq!(solution["moves"][0]["changes"][0]["to"][0], "1");
    assert_eq!((&solution["outcome"], &solution["grundy"]), (&"win".into(), &Value::Null));
    // A value that is within reach is still given.
    assert_eq!(
        json(&format!("solve {divide} 9973"))["grundy"],
        json(&format!("solve {divide} 9973 --grundy"))["grundy"]
    );

    let coupled = "'heaps x, y; move x -= k * k, y -= k for 1 <= k <= 1000; move x -= 1; move y -= 1; \
                   move x = 0, y = 0 if x == y and x > 0'";
    assert_eq!(texts(&format!("solve {coupled} 1e15 1e15")).len(), 1);
    assert_eq!(json(&format!("solve {coupled} 1e15 1e15"))["moves"][0]["changes"][1]["to"][0], "0");
}

#[test]
fn a_move_that_ends_the_game_hides_no_cycle() {
    let rule = "'heaps n; move n = 0 if n > 0; move n -= 1 if n > 5; move n += 1 if n == 5'";
    assert_refused(&mut nimlab(&format!("solve {rule} 2000000")), 2, "cycle");
}

#[test]
fn only_the_parity_of_many_equal_parts_matters() {
    let value =
        |k: &str| json(&format!("solve examples/cf603c.rules 4 --set k={k} --moves 0"))["grundy"].clone();
    assert_eq!([value("1000000000"), value("1000000001")], [value("2"), value("1")]);
    assert_eq!(value("1000000000"), "1");
    // The split wins too, but leaves more heaps than a position may have.
    assert_eq!(texts("solve examples/cf603c.rules 4 --set k=1e9"), ["take 1 from heap 1"]);
    assert_eq!(json("solve examples/cf603c.rules 4 --set k=1e9 --moves all")["truncated"], true);
    assert_eq!(texts("solve examples/cf603c.rules 4 --set k=6")[0], "replace heap 1 by 6 heaps of 2");

    // Its value counts the odd prime factors, and one more if it is even.
    let equal_parts = "'sum of n; move split n / d times d for d in divisors(n) if d > 1'";
    assert_eq!(json(&format!("solve {equal_parts} 1e9"))["grundy"], "10");
}

#[test]
fn moves_that_change_only_memory_are_told_by_what_they_change() {
    let flags = "memory l = 0, r = 0; move l = 1 if l + r == 0; move r = 1 if l + r == 0";
    assert_eq!(texts(&format!("solve 'heaps n; {flags}' 3 --moves all")), ["set r to 1", "set l to 1"]);
    assert_eq!(texts(&format!("solve 'sum of n; {flags}' 3 --moves all"))[0], "set r to 1 for heap 1");
    assert_eq!(texts("solve nim+pass 1 1 --moves all"), ["pass"]);
    assert_eq!(texts("solve 'heaps n; memory p = 1; move p -= 1 if p > 0' 3"), ["pass"]);
}

#[test]
fn a_cycle_names_the_whole_position() {
    let rule = "'heaps x, y; move x -= 1; move x += 1 if x < 3; move y -= 1'";
    assert_refused(&mut nimlab(&format!("solve {rule} 2 7")), 2, ", 7) -> (");
    assert_refused(&mut nimlab(&format!("table {rule} --max 3")), 2, ", 0) -> (");
    assert_refused(
        &mut nimlab("solve 'heaps x, y; move x -= 6 / (x - 2) if x > 1; move y -= 1' 2 7"),
        2,
        "(2, 7)",
    );
}

#[test]
fn a_move_that_changes_nothing_comes_with_the_guard_that_mends_it() {
    for (rule, guard) in [
        ("sum of n; move n = n / d for 2 <= d <= 6", "if n > 0"),
        ("sum of n; move n -= k for 0 <= k <= 3", "if k != 0"),
        ("heaps n; move n = isqrt(n) if n < 100", "and n != (isqrt(n))"),
        ("heaps x, y; move x = y / 2, y = x / 2", "if x != (y / 2) or y != (x / 2)"),
    ] {
        let heaps = if rule.contains("x, y") { "9 9" } else { "9" };
        assert_refused(&mut nimlab(&format!("solve '{rule}' {heaps}")), 2, &format!("add `{guard}`"));
        nimlab(&format!("solve '{rule} {guard}' {heaps}")).assert().success();
    }
}

#[test]
fn a_refusal_gives_no_figure_in_exponent_form() {
    let output = nimlab("solve 'sum of n; move n -= k for 1 <= k <= isqrt(n * 1000)' 1e15").assert().code(3);
    let message = String::from_utf8_lossy(&output.get_output().stderr).into_owned();
    let has_exponent =
        message.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b'e', b'0'..=b'9']));
    assert!(!has_exponent && message.contains("reach"), "{message}");
}
