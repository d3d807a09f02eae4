use crate::*;

#[test]
fn work_too_large_is_refused_with_what_would_fit() {
    assert_refused(&mut nimlab("table nim+pair --heaps 4 --max 1e5 --count"), 3, "would fit");
    assert_refused(&mut nimlab("table wythoff --max 5000 --grundy --memory-limit 10MB"), 3, "needs about");
    assert_refused(&mut nimlab("table nim --max 3 -o table.png"), 2, "`nimlab plot`");
    assert_refused(&mut nimlab("table nim --heaps 3 --max 1e7"), 3, "would take about");
    assert_refused(&mut nimlab("solve nim+veto 1e6 1e6 1e6 1e6"), 3, "would fit");
    assert_refused(&mut nimlab("solve euclid+veto 1e30 1e30"), 3, "no proof was found");
}

#[test]
fn limits_end_work_that_has_begun() {
    assert_refused(
        &mut nimlab("table nim+pair --heaps 3 --max 10000 --count --time-limit 0.2"),
        3,
        "time limit",
    );
    assert_refused(&mut nimlab("solve kayles+misere+veto 70 --time-limit 0.2"), 3, "time limit");
    assert_refused(&mut nimlab("solve 'heaps n; move n += 1' 0 --memory-limit 5MB"), 3, "memory limit");
}

#[test]
fn the_time_limit_holds_while_waiting_for_input() {
    let mut child = spawned_in("solve nim --batch --time-limit 0.1", ".");
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_long_chain_overflows_no_stack() {
    let solution = json("solve 'heaps n; move n -= 1' 10000001 --method search");
    assert_eq!((&solution["outcome"], &solution["method"]), (&"win".into(), &"search".into()));
}

#[cfg(unix)]
#[test]
fn the_deepest_rules_need_no_room_from_the_system() {
    let deepest = format!("{}1{}", "1 * (n - n + ".repeat(255), ")".repeat(255));
    let tallest = format!("n{} / n", " / 1".repeat(880));
    for one in [deepest, tallest] {
        let rule = format!("heaps n, m; move n -= {one} if n > 0");
        for (line, expected) in [
            (format!("solve '{rule}' 7 0 --method search"), "win"),
            (format!("table '{rule}' --max 99 --count --threads 2"), "5000"),
            (format!("check '{rule}' --losing 'n % 2 == 0' --max 9"), "the losses are where"),
        ] {
            let mut command = Command::new("sh");
            command.args(["-c", r#"ulimit -s 256 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_nimlab")]);
            // This sizes each thread whose own size is not given.
            command.args(nimlab(&line).get_args()).env("RUST_MIN_STACK", "131072");
            assert!(output_of(&mut command).contains(expected));
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawned_in("table nim --max 1e6 --format csv", ".");
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
