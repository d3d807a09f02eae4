//! The programs under test are lines of awk and sh.

use crate::*;

const NIM: &str = "nim --layout 'T * (n h[n])' --heaps 1..3";
/// For awk, which has no XOR of its own.
const XOR: &str = "function xor2(a, b,  r, p) { for (p = 1; a || b; p *= 2) { if (a % 2 != b % 2) r += p; a = int(a / 2); b = int(b / 2) } return r + 0 }";

fn stress(problem: &str, program: &[&str]) -> (i32, String, String) {
    let output = nimlab(&format!("stress {problem} --")).args(program).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

/// A program for `T * (n h[n])`, which runs `action` on each list, with its XOR in `x`.
fn on_lists(action: &str) -> String {
    format!("{XOR} NR > 1 && NR % 2 {{ x = 0; for (i = 1; i <= NF; i++) x = xor2(x, $i); {action} }}")
}

#[track_caller]
fn assert_fails(problem: &str, program: &[&str], input: &str, report: &str) {
    let (code, out, errors) = stress(problem, program);
    assert!(code == 1 && out == input && errors.contains(report), "{code}\n{out}\n{errors}");
}

#[test]
fn a_right_program_passes_small_and_large_cases_of_both_outcomes() {
    let problem = nimlab::Problem::named("p2599").unwrap();
    let mut options = nimlab::StressOptions::default();
    options.rounds = 1;
    let program = [env!("CARGO_BIN_EXE_nimlab"), "judge", "p2599"].map(Into::into);
    let stress = problem.stress(&program, &options, &nimlab::Budget::default()).unwrap();
    assert_eq!((&stress.failure, stress.most_heaps, &stress.largest_heap), (&None, 10, &options.bounds.max));
    assert!(stress.small >= 500 && stress.large >= 50 && stress.losses >= 50, "{stress:?}");
}

#[test]
fn the_small_cases_leave_none_out() {
    let (code, out, _) = stress(
        "nim --layout 'T * (n h[n])' --heaps 1..3 --min 1 --max 4",
        &["awk", &on_lists("print x ? \"win\" : \"loss\"")],
    );
    assert!(code == 0 && out.starts_with("passed 84 cases: the 84 smallest"), "{out}");
}

#[test]
fn the_known_pitfalls_are_found() {
    let in_doubles = "{ a = $1 < $2 ? $1 : $2; print int(($1 + $2 - 2 * a) * ((1 + sqrt(5)) / 2)) == a ? \"loss\" : \"win\" }";
    let (code, out, _) = stress("wythoff --layout 'x y'", &["awk", in_doubles]);
    assert!(code == 1 && out.contains("165580140") && out.contains("267914295"), "{out}");
    let with_57 =
        "{ a = b = 1; while (b < $1) { b += a; a = b - a } print b == $1 || $1 == 57 ? \"loss\" : \"win\" }";
    assert_fails("fibonacci --layout n --min 2", &["awk", with_57], "57\n", "expected: win");
    let plain = on_lists("print x ? \"win\" : \"loss\"");
    assert_fails("nim+misere --layout 'T * (n h[n])' --min 1", &["awk", &plain], "1\n1\n1\n", "wrong answer");
}

#[test]
fn a_large_failure_shrinks_to_the_least() {
    let overflows = on_lists("print x && $NF <= 123456 ? \"win\" : \"loss\"");
    assert_fails(NIM, &["awk", &overflows], "1\n1\n123457\n", "got: loss");
}

#[test]
fn what_one_case_leaves_for_the_next_is_shown_with_both() {
    let (code, out, _) =
        stress(NIM, &["awk", &on_lists("all = xor2(all, x); print all ? \"win\" : \"loss\"")]);
    assert!(code == 1 && out.starts_with("2\n"), "{out}");
}

#[test]
fn any_winning_move_is_right_and_no_other() {
    let problem = format!("{NIM} --say '{{heap}} {{take}},lose' --rounds 1");
    let last = |take| {
        on_lists(&format!(
            "for (i = NF; x && xor2(x, $i) > $i; i--); if (x) printf \"%d %d\\n\", i, {take}; else print \"lose\""
        ))
    };
    assert_eq!(stress(&problem, &["awk", &last("$i - xor2(x, $i)")]).0, 0);
    assert_fails(&problem, &["awk", &last("x")], "1\n2\n1 2\n", "any move");
    // Every move wins here, but only the longest take is the quickest.
    let hurried =
        "'heaps n; move n -= k for k in [1, 3]' --layout n --say '{length} {take},lose' --min 3 --max 3";
    assert_fails(hurried, &["echo", "1 1"], "3\n", "expected: 1 3");
}

#[test]
fn a_crash_a_hang_and_stray_output_are_told_apart() {
    let problem = "nim --layout n --min 1 --run-limit 0.5";
    assert_fails(problem, &["sh", "-c", "read n; echo win; echo why >&2; [ $n != 3 ]"], "3\n", "exit code 1");
    assert_fails(problem, &["sh", "-c", "kill -SEGV $$"], "1\n", "SIGSEGV");
    assert_fails(problem, &["sh", "-c", "read n; [ $n = 2 ] && sleep 60; echo win"], "2\n", "hang");
    assert_fails(problem, &["echo", "n?", "win"], "1\n", "stray output");
    assert_fails(problem, &["yes", "win"], "1\n", "stray output");
    assert_fails(problem, &["true"], "1\n", "got: (nothing)");
    assert_eq!(stress(problem, &["./no such program"]).0, 2);
    let unread = stress("nim --layout 'h[20]' --min 1e5000 --max 1e5000 --rounds 1", &["true"]);
    assert_eq!(unread.0, 1);
}

#[test]
fn nothing_is_left_running_at_the_time_limit_or_at_ctrl_c() {
    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;
    for (flags, code) in [("--time-limit 1", 0), ("", 130)] {
        let folder = tempfile::tempdir().unwrap();
        // Whatever holds this pipe open is still running.
        nix::unistd::mkfifo(&folder.path().join("pipe"), nix::sys::stat::Mode::S_IRWXU).unwrap();
        let line = format!("stress nim --layout n --run-limit 60 {flags} -- sh -c 'sleep 60 > pipe & wait'");
        let mut child = spawned_in(&line, &folder);
        let (pipe, start) =
            (std::fs::File::open(folder.path().join("pipe")).unwrap(), std::time::Instant::now());
        if flags.is_empty() {
            kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();
        }
        assert_eq!(child.wait().unwrap().code(), Some(code));
        assert!(std::io::read_to_string(pipe).unwrap().is_empty() && start.elapsed().as_secs() < 30);
    }
}

#[test]
fn what_the_rule_fails_on_or_draws_without_words_is_left_out() {
    let fails_at_5 = "'heaps n; move n -= 1 if n < 5 or 1 / (n - 5) > 0' --layout n --max 5";
    let (code, out, _) = stress(fails_at_5, &["awk", "{ print $1 % 2 ? \"win\" : \"loss\" }"]);
    assert!(code == 0 && out.starts_with("passed 5 cases"), "{out}");
    let (code, out, _) =
        stress("examples/epstein.rules --layout n --say W,L --min 1 --max 4", &["echo", "W"]);
    assert!(code == 0 && out.starts_with("passed 2 cases"), "{out}");
}
