//! `solve --value` and `solve --genus`.

use crate::*;

const DETOUR: &str = "'sum of n; draws; move n -= k for k >= 1; move n += 1 if n == 4'";

#[test]
fn a_value_and_a_genus_are_given_only_when_asked_for() {
    let plain = json("solve kayles 5");
    assert!(["value", "genus", "tame"].iter().all(|field| plain.get(field).is_none()));
    let full = json("solve kayles 5 --value --genus");
    assert_eq!(
        [&full["value"], &full["genus"], &full["tame"]],
        [&"4".into(), &"4^146".into(), &Value::Bool(false)]
    );
    assert_eq!(json("solve wythoff 3 4 --value")["value"], "2");
}

#[test]
fn batch_lines_and_legal_moves_have_values() {
    let lines = output_of(nimlab(&format!("solve {DETOUR} --batch --value")).write_stdin("4 4\n1 2\n"));
    assert_eq!(lines, "draw (value inf())\nwin (value 3): take 1 from heap 2\n");
    let lines = output_of(nimlab("solve kayles --batch --genus --moves 0").write_stdin("5\n7\n"));
    assert_eq!(lines, "win (genus 4^146, wild)\nwin (genus 2^2, tame)\n");
    assert_eq!(json(&format!("solve {DETOUR} 4 --value --moves legal"))["moves"][0]["value"], "inf(0,1,2,3)");
    let timed = json(&format!("solve {DETOUR} 4 --value --length"));
    assert_eq!([&timed["value"], &timed["length"]], ["inf(0,1,2,3)", "1"]);
}

#[test]
fn a_game_without_a_value_or_a_genus_is_refused_with_the_cause() {
    for (line, cause) in [
        ("nim+veto 3 --value", "veto"),
        ("examples/lc486_coins.rules 1 2 --value", "score"),
        ("wythoff+misere 1 2 --value", "sum of single heaps"),
        ("'heaps n; move n -= 1; win if n == 1' 3 --value", "another way"),
        ("examples/fair_shares.rules+misere 3 --value", "endless play and misère"),
        ("examples/cutcake.rules 2 2 --genus", "players have names"),
        (&format!("{DETOUR} 4 --genus"), "play can return"),
    ] {
        assert_refused(&mut nimlab(&format!("solve {line}")), 2, cause);
    }
}

#[test]
fn a_genus_past_a_limit_is_unknown() {
    assert_refused(&mut nimlab("solve nim 1e30 --genus"), 3, "genus is out of reach");
    assert_refused(&mut nimlab("solve kayles 300 --genus --memory-limit 2MB"), 3, "memory");
}

#[test]
fn a_part_that_splits_and_grows_back_has_no_value_but_may_have_an_outcome() {
    let rule = "'sum of n; draws; move n = 0 if n == 2; move split 1, 1 if n == 2; move n = 2 if n == 1'";
    assert_refused(&mut nimlab(&format!("solve {rule} 2 --value")), 3, "not decided");
    assert_eq!(json(&format!("solve {rule} 2 --moves 0"))["outcome"], "win");
}
