//! The automatic choice of method beside each forced one, with the answers compared.
//!
//! `cargo bench --bench choices` prints a row for each job. A word after `--` picks the rows that have it.
//! The choice should take at most twice the best forced method plus 0.3 s, and answer whatever that answers.

use std::process::Command;
use std::time::Instant;

const METHODS: [&str; 4] = ["theory", "proof", "table", "search"];
/// For each forced method. The automatic choice runs with no limit, as a user's does.
const SECONDS: f64 = 10.0;

const SWAP: &str = "heaps mine, yours; move mine = yours, yours = mine - 1; move yours -= 1";
const MASKS: &str =
    "sum of m; move m -= sum(m & 1 << j * e - 1 for 1 <= j <= 30 / e) for 1 <= e <= 30 if m >> e - 1 & 1";
const CHOMP: &str = include_str!("yardsticks/rules/chomp.rules");
const MERGE: &str = "heaps h[]; move h[i] += h[j], h[j] = 0 for 1 <= i < j <= len(h) \
                     if h[i] > 0 and h[j] > 0 and h[i] + h[j] <= 10";
const DIVIDE: &str =
    "heaps n; move n = n / d for d in divisors(n) if d > 1 and d % 2 == 1; move n -= 1 if n > 1";
const STRIDES: &str =
    "heaps x, y; move x -= 500 * k for k >= 1; move y -= 700 * k for k >= 1; move x -= 500, y -= 700";
const KNIGHT: &str =
    "heaps x, y; move x -= 2, y += 1; move x -= 2, y -= 1; move x += 1, y -= 2; move x -= 1, y -= 2";
const PRIMES: &str =
    "heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1; move x -= k, y -= k for k in primes";

/// A name, the command, the game, and the rest of the arguments.
const JOBS: &[[&str; 4]] = &[
    ["swap, small", "solve", SWAP, "1032 9307"],
    ["swap, huge", "solve", SWAP, "1e9 1e9"],
    ["masks", "solve", MASKS, "16777215"],
    ["chomp 9 by 10", "solve", CHOMP, "10 10 10 10 10 10 10 10 10"],
    ["chomp 3 by 60", "solve", CHOMP, "60 60 60"],
    ["merge 24 ones", "solve", MERGE, "1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1"],
    ["divide, odd prime", "solve", DIVIDE, "999999937"],
    ["divide, even", "solve", DIVIDE, "100000"],
    ["long strides", "solve", STRIDES, "60000 70000"],
    ["knight", "solve", KNIGHT, "1500 1500"],
    ["primes on the diagonal", "solve", PRIMES, "6000 7000"],
    ["veto, 3 heaps", "solve", "nim+veto", "3000 3100 3200"],
    ["veto, 3 huge heaps", "solve", "nim+veto", "1e20 1e20 1e20"],
    ["veto, 5 heaps", "solve", "nim+veto", "26 27 28 29 30"],
    ["pair, 3 heaps", "solve", "nim+pair", "2000 2500 3000"],
    ["pair, 12 small heaps", "solve", "nim+pair", "1 2 3 4 1 2 3 4 1 2 3 4"],
    ["pass, 3 heaps", "solve", "nim+pass", "4000 4001 4003"],
    ["wythoff with a pass", "solve", "wythoff+pass", "50000 80000"],
    ["misere wythoff", "solve", "wythoff+misere", "300000 500000"],
    ["misere kayles", "solve", "kayles+misere", "45"],
    ["misere fibonacci", "solve", "fibonacci+misere", "1000000"],
    ["officers", "solve", "0.6", "500000 7"],
    ["kayles", "solve", "kayles", "1e40 5"],
    ["lasker", "solve", "lasker", "100000 3"],
    ["squares", "solve", "subtract:squares", "1000001"],
    ["two long takes", "solve", "subtract:10000000,25000000", "4e9"],
    ["take at most half", "solve", "sum of n; move n -= k for 1 <= k <= n / 2", "30000"],
    ["halve or take one", "solve", "sum of n; move n -= 1; move n = n / 2 if n > 0", "50000000"],
    ["equal parts", "solve", "sum of n; move split n / d times d for d in divisors(n) if d > 1", "1e9"],
    ["euclid with a veto", "solve", "euclid+veto", "100003 61803"],
    ["count wythoff", "table", "wythoff", "--max 100000 --count"],
    ["count veto", "table", "nim+veto", "--heaps 3 --max 4095 --count"],
    ["count swap", "table", SWAP, "--max 3000 --count"],
    ["count knight", "table", KNIGHT, "--max 3000 --count"],
    ["count kayles", "table", "kayles", "--heaps 4 --max 1e9 --count"],
    ["count sorted moore", "table", "moore:2", "--heaps 6 --max 14 --sorted --count"],
    ["count euclid", "table", "euclid", "--max 3000 --count"],
    ["values of dawson", "table", "dawson", "--max 1e6 --grundy --format csv"],
    ["losses of primes", "table", "subtract:primes", "--max 3e5 --losing --format csv"],
];

struct Run {
    seconds: f64,
    /// `None` for a refusal.
    answer: Option<String>,
}

fn run([_, command, game, rest]: [&str; 4], flags: &[&str]) -> Run {
    let mut nimlab = Command::new(env!("CARGO_BIN_EXE_nimlab"));
    nimlab.args([command, game]).args(rest.split(' ')).args(flags);
    let start = Instant::now();
    let output = nimlab.output().expect("it runs");
    let seconds = start.elapsed().as_secs_f64();
    assert!(matches!(output.status.code(), Some(0 | 3)), "{nimlab:?} failed");
    let text = String::from_utf8(output.stdout).expect("text");
    // Methods may differ in the Grundy value that they can give, and so only the outcome is compared.
    let answer = if command == "solve" { text.lines().take(1).collect() } else { text };
    Run { seconds, answer: output.status.success().then_some(answer) }
}

/// The quickest forced method that answers. Each gets no longer than the best so far.
fn best_forced(job: [&str; 4], expected: Option<&String>) -> Option<(&'static str, f64)> {
    let mut best: Option<(&str, f64)> = None;
    for method in METHODS {
        let limit = best.map_or(SECONDS, |(_, seconds)| seconds).to_string();
        let Run { seconds, answer } = run(job, &["--method", method, "--time-limit", &limit]);
        let Some(answer) = answer else { continue };
        assert!(expected.is_none_or(|expected| *expected == answer), "{}: {method} disagrees", job[0]);
        best = best.filter(|&(_, least)| least <= seconds).or(Some((method, seconds)));
    }
    best
}

fn main() {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("| Job | Automatic | Best forced | Its time | Share of the allowance |\n|---|--:|---|--:|--:|");
    let (mut jobs, mut misses) = (0, Vec::new());
    for &job in JOBS.iter().filter(|job| job[0].contains(&word)) {
        let automatic = run(job, &[]);
        let (method, best) = best_forced(job, automatic.answer.as_ref()).unwrap_or(("none", f64::INFINITY));
        let share = automatic.seconds / (2.0 * best + 0.3);
        let refusal = if automatic.answer.is_none() { ", refused" } else { "" };
        println!(
            "| {} | {:.2} s{refusal} | {method} | {best:.2} s | {share:.2} |",
            job[0], automatic.seconds
        );
        jobs += 1;
        misses.extend((share > 1.0 || automatic.answer.is_none() && best.is_finite()).then_some(job[0]));
    }
    println!("\n{} of {jobs} jobs are within the allowance. Outside it: {misses:?}", jobs - misses.len());
}
