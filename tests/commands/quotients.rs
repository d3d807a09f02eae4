//! Misère quotients: their limits, and their checkpoints.

use crate::*;

/// Dawson's Kayles to heap 26.
const FIXTURE: &str = "tests/data/dawson-kayles-v2.checkpoint";

#[test]
fn a_quotient_past_the_limits_gives_what_is_exact_and_exit_3() {
    let output = nimlab("discover 0.37+misere --periods-only --json").assert().code(3).get_output().clone();
    let found = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["findings"][0];
    assert_eq!([&found["max"], &found["order"], &found["period"]], [&15.into(), &304.into(), &Value::Null]);
    assert_refused(&mut nimlab("solve 0.37+misere 1e40"), 3, "exact up to heap 15, where it has order 304");
    assert_refused(&mut nimlab("solve 0.37+misere 16 --value"), 3, "may be infinite");
    // A small sum is searched.
    assert_eq!(json("solve 0.37+misere 16 17")["method"], "search");
}

#[test]
fn a_time_out_says_how_far_the_quotient_is_exact() {
    for line in ["solve 0.56+misere 1000000 3", "count 0.56+misere --heaps 3 --max 1000000"] {
        let mut command = nimlab(&format!("{line} --time-limit 1"));
        assert_refused(&mut command, 3, "note: the misère quotient is exact up to heap");
    }
    let mut discovery = nimlab("discover 0.56+misere --periods-only --time-limit 1");
    let output = discovery.assert().code(3).get_output().clone();
    assert!(
        String::from_utf8_lossy(&output.stdout).starts_with("proved: the misère quotient of heaps up to")
    );
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: the time ran out, so"));
}

#[test]
fn a_largest_heap_is_only_for_a_quotient() {
    assert_refused(&mut nimlab("discover kayles --max 20"), 2, "needs misère play on independent heaps");
    assert_refused(
        &mut nimlab("discover wythoff+misere --max 20"),
        2,
        "needs misère play on independent heaps",
    );
}

#[test]
fn a_checkpoint_is_taken_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    std::fs::copy(FIXTURE, &kept).unwrap();
    for (line, has_more) in [
        ("discover 0.07+misere --max 14 --json", false),
        ("discover dawson-kayles+misere --max 27 --json", true),
    ] {
        assert_eq!(output_of(&mut in_folder(&format!("{line} --checkpoint kept"), &folder)), answer(line));
        assert_eq!(std::fs::read(&kept).unwrap() != std::fs::read(FIXTURE).unwrap(), has_more, "{line}");
    }
    let before = std::fs::read(&kept).unwrap();
    let solved = output_of(&mut in_folder("solve 0.07+misere 28 28 --checkpoint kept", &folder));
    assert_eq!(solved.lines().next(), answer("solve 0.07+misere 28 28 --method search").lines().next());
    assert_ne!(std::fs::read(&kept).unwrap(), before);
}

#[test]
fn grundy_values_and_quotients_are_not_taken_for_each_other() {
    for (fixture, line) in [
        (FIXTURE, "solve dawson-kayles 20"),
        (FIXTURE, "discover kayles+misere"),
        ("tests/data/officers-v1.checkpoint", "discover officers+misere"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(fixture, folder.path().join("kept")).unwrap();
        assert_refused(
            &mut in_folder(&format!("{line} --checkpoint kept"), &folder),
            2,
            "is from another game",
        );
    }
}
