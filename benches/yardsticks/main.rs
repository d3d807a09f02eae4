//! nimlab beside the best programs for the same jobs, in one run, with the answers compared.
//!
//! `cargo bench --bench yardsticks` prints the table of docs/speed.md. A word after `--` picks the rows that have it.
//! `NIMLAB_OTHER` may name another build of nimlab, which is then timed side by side.

mod counts;
mod forms;
mod no_rays;
mod quotients;
mod report;
mod run;

use std::io::BufRead;

use dashu_int::UBig;
use serde_json::Value;

use self::report::Report;
use self::run::{Program, input_file};

fn main() {
    let report = Report::start(std::env::args().skip(1).find(|argument| !argument.starts_with('-')));
    starts(&report);
    three_heaps(&report);
    sequences(&report);
    contest(&report);
    counts::at_full_limits(&report);
    no_rays::tuned(&report);
    no_rays::searched(&report);
    no_rays::invented(&report);
    no_rays::unseen(&report);
    aims(&report);
    forms::beside_cgt(&report);
    quotients::beside_misere_solver(&report);
    slow_periods(&report);
    growth(&report);
    positions(&report);
    report.summarise();
}

/// Work so small that starting is most of it, and a table so plain that writing it is.
fn starts(report: &Report) {
    for command in [
        "solve nim 3 5 7",
        "solve rules/circle.rules 5 6 7",
        "table nim+veto --heaps 3 --max 511 --format npy",
    ] {
        let work = format!("Plain: `{command}`");
        if report.wants(&work) {
            report.alone(&work, &Program::nimlab(command).read_by(|_| String::new()).measure());
        }
    }
}

fn three_heaps(report: &Report) {
    let peer = || Program::cpp("three_heaps", &["-O3", "-march=native"]);
    for (method, max) in [("plain", 300), ("tuned", 4095), ("tuned", 8191)] {
        for twist in ["pass", "veto", "pair"] {
            let games = [format!("nim+{twist}")]
                .into_iter()
                .chain((max == 4095).then(|| format!("rules/{twist}.rules")));
            let count = |game| {
                (
                    format!("`{game}`, three heaps to {max}"),
                    Program::nimlab(&format!("table {game} --heaps 3 --max {max} --count")),
                )
            };
            report.compare(
                &format!("three_heaps {method}"),
                || peer().with(&format!("{method} {twist} {max}")),
                &games.map(count).collect::<Vec<_>>(),
            );
        }
    }
}

/// The number of values and their checksum.
fn digest(values: impl Iterator<Item = u32>) -> String {
    let mut checksum = crc32fast::Hasher::new();
    format!("{} {}", values.map(|value| checksum.update(&value.to_le_bytes())).count(), checksum.finalize())
}

fn last_fields(output: &mut dyn BufRead) -> String {
    digest(output.lines().filter_map(|line| line.ok()?.rsplit(',').next()?.parse().ok()))
}

fn after_nimbers(output: &mut dyn BufRead) -> String {
    let words = output.split(b' ').map(|word| String::from_utf8(word.expect("output")).expect("text"));
    digest(words.skip_while(|word| word != "nimbers:").skip(1).map_while(|word| word.trim().parse().ok()))
}

fn sequences(report: &Report) {
    let values = |game: &str, max: &str| {
        (
            format!("`{game}`, Grundy values to {max}"),
            Program::nimlab(&format!("table {game} --max {max} --grundy --format csv")).read_by(last_fields),
        )
    };
    // The fastest of its five methods on each game.
    for (code, power, method) in [
        ("0.6", 20, "rc2s"),
        ("0.106", 20, "rc2s"),
        ("0.161", 20, "rcs"),
        ("0.354", 20, "rc2s"),
        ("0.376", 20, "rc"),
        ("0.007", 18, "rc2s"),
    ] {
        let peer = || {
            Program::installed("ogsolve", "ogsolve@0.0.7")
                .with(&format!("{code} -m {method} -p -n {}", 1 << power))
                .read_by(after_nimbers)
        };
        report.compare(&format!("ogsolve -m {method}"), peer, &[values(code, &format!("2^{power}"))]);
    }
    let peer = || Program::installed("cgt-squares", "--path ../peers").with("1000000").read_by(last_fields);
    report.compare("cgt", peer, &[values("subtract:squares", "10^6")]);
    // No peer plays Grundy's game, so 0.6 stands in. OEIS A036685 lists the 42 losing heaps.
    let work = "`grundy`, losing heaps to 2^20";
    if report.wants(work) {
        let ours = Program::nimlab("table grundy --max 2^20 --count");
        let stand_in =
            Program::installed("ogsolve", "ogsolve@0.0.7").with("0.6 -m rc2s -n 1048576").measure();
        report.beside(work, &ours, "42", "ogsolve 0.6 -m rc2s", &stand_in);
    }
}

fn contest(report: &Report) {
    let peer = |job: &str| Program::cpp("contest", &["-O2"]).with(job);
    let grundy: run::Reader = |output| field(output, "grundy");
    for (work, job, ours) in [
        (
            "`subtract:squares`, losing heaps to 10^7",
            "squares 10000000",
            Program::nimlab("table subtract:squares --max 1e7 --count"),
        ),
        (
            "`wythoff`, Grundy values to 2047",
            "wythoff 2047",
            Program::nimlab("solve wythoff 2047 2047 --grundy --json").read_by(grundy),
        ),
    ] {
        report.compare("contest", || peer(job), &[(work.into(), ours)]);
    }
    let mut random = fastrand::Rng::with_seed(1);
    let heaps: String = (0..200_000).map(|_| format!("{} ", random.u32(1..=1_000_000_000))).collect();
    let input = input_file("abc297g", &format!("200000 1234567 89012345\n{heaps}\n"));
    let ours = Program::nimlab("judge abc297g").reading(input.clone());
    report.compare(
        "contest",
        || peer("abc297g").reading(input.clone()),
        &[("`judge abc297g` at its limits".into(), ours)],
    );
    let work = "The C++ from `export abc297g`, at its limits";
    if report.wants(work) {
        let source = Program::nimlab("export abc297g --to cpp --no-run").run_once().answer;
        let (ours, theirs) =
            (Program::of_source("exported", &source), peer("abc297g").reading(input.clone()).measure());
        report.beside(work, &ours.reading(input), &theirs.answer, "contest", &theirs);
    }
}

fn field(output: &mut dyn BufRead, name: &str) -> String {
    text(&serde_json::from_reader::<_, Value>(output).expect("JSON")[name])
}

/// Lengths, draws and scores.
fn aims(report: &Report) {
    let compare = |work: &str, job: &str, input: Option<&std::path::PathBuf>, ours: Program| {
        let peer = || {
            let peer = Program::cpp("aims", &["-O2"]).with(job);
            input.map_or(peer.clone(), |input| peer.reading(input.clone()))
        };
        report.compare("aims", peer, &[(work.into(), ours)]);
    };
    let length = |position: &str| {
        Program::nimlab(&format!("solve {position} --length --json"))
            .read_by(|output| field(output, "length"))
    };
    compare("Aims: `wythoff`, lengths to 5000", "wythoff 5000", None, length("wythoff 5000 4999"));
    compare(
        "No rays: `exam`, lengths up to a goal of 5000",
        "exam 5000",
        None,
        length("rules/exam.rules 1 1"),
    );
    compare(
        "No rays: `chase`, draws among 10^7 positions",
        "chase 47",
        None,
        length("rules/chase.rules 0 0 46 46"),
    );
    compare(
        "No rays: `counter`, draws among 10^7 positions",
        "counter 10000019",
        None,
        length("rules/counter.rules 1"),
    );
    let table = Program::nimlab("table subtract:1,3,4 --max 1e7 --length --format csv").read_by(last_fields);
    report.compare(
        "aims",
        || Program::cpp("aims", &["-O2"]).with("takes 10000000").read_by(last_fields),
        &[("Aims: `subtract:1,3,4`, a table of lengths to 10^7".into(), table)],
    );

    let score = |position: &str| {
        Program::nimlab(&format!("solve {position} --json")).read_by(|output| field(output, "score"))
    };
    let mut random = fastrand::Rng::with_seed(1);
    let coins = input_file(
        "coins",
        &String::from_iter((0..5000).map(|_| format!("{} ", random.u32(1..=1_000_000_000)))),
    );
    let in_row = score("rules/coins.rules --input -").reading(coins.clone());
    compare("No rays: `coins`, a row of 5,000", "coins", Some(&coins), in_row.clone());
    compare("Aims: `coins`, beside a table of all intervals", "intervals", Some(&coins), in_row);
    let in_list =
        score("rules/coins_between.rules 1 5000").with("--set").with_word(format!("v=@{}", coins.display()));
    compare("No rays: `coins_between`, a list of 5,000", "coins", Some(&coins), in_list);
    let work = "No rays: `grid`, 2000 by 2000";
    if report.wants(work) {
        let grid = input_file(
            "grid",
            &String::from_iter((0..2000 * 2000).map(|_| if random.bool() { "1 " } else { "-1 " })),
        );
        let ours = score("rules/grid.rules 0 0 --set N=2000")
            .with("--set")
            .with_word(format!("v=@{}", grid.display()));
        compare(work, "grid 2000", Some(&grid), ours);
    }
}

/// The published periods that take too long for the tests.
fn slow_periods(report: &Report) {
    let published: Vec<Value> =
        serde_json::from_str(include_str!("../../tests/data/octal_periods.json")).expect("JSON");
    for game in published.iter().filter(|game| game["preperiod"].as_u64() >= Some(1_000_000)) {
        let (code, expected) = (
            text(&game["code"]),
            format!("proved: g(n + {}) = g(n) from n = {} on", game["period"], game["preperiod"]),
        );
        let work = format!("`{code}`, its period proved");
        if report.wants(&work) {
            let measured =
                Program::nimlab(&format!("discover {code} --periods-only --time-limit 600")).measure();
            assert_eq!(measured.answer, expected);
            report.alone(&work, &measured);
        }
    }
}

/// Ten times the positions of the rows above. Nothing else reaches these, so only time and memory are shown.
/// They are slow, and run only when picked.
fn growth(report: &Report) {
    for (game, max) in [
        ("0.6", "10485760"),
        ("0.161", "10485760"),
        ("0.354", "10485760"),
        ("0.376", "10485760"),
        ("grundy", "10485760"),
        ("subtract:squares", "1e7 --heaps 2"),
        ("subtract:squares", "1e8"),
        ("rules/digits.rules", "1e8"),
        ("rules/euclid.rules", "12649"),
        ("rules/coprime.rules", "31537 --heaps 2"),
        ("rules/half.rules", "1e7 --heaps 2"),
        ("rules/half.rules", "1e8 --heaps 2"),
        ("rules/two_piles.rules", "126491"),
        ("rules/circle.rules", "863"),
        ("rules/masks.rules --set B=27", "134217727"),
        ("nim+pass", "17650 --heaps 3"),
        ("0.007", "2621440"),
    ] {
        let work = format!("Ten times: `{game} --max {max}`");
        if report.names(&work) {
            report.alone(
                &work,
                &Program::nimlab(&format!("table {game} --max {max} --count --method table")).run_once(),
            );
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().expect("a string").into()
}

/// Solves a won position, and returns the measurement once its first move is seen to leave a loss.
fn won_position(game: &str, mut heaps: Vec<String>) -> run::Measured {
    let solver = Program::nimlab(&format!("solve {game} --json --input -"));
    let parsed = |answer: &str| serde_json::from_str::<Value>(answer).expect("JSON");
    let measured = solver.clone().reading(input_file("position", &heaps.join(" "))).measure();
    let winning = &parsed(&measured.answer)["moves"][0];
    for change in winning["changes"].as_array().expect("a winning move") {
        heaps[change["heap"].as_u64().expect("a number") as usize - 1] = text(&change["to"][0]);
    }
    let memory = winning["memory"].as_object().expect("memory");
    let reply = memory
        .iter()
        .fold(solver, |solver, (name, value)| solver.with(&format!("--set {name}={}", text(value))));
    let reply = reply.reading(input_file("position", &heaps.join(" "))).run_once();
    assert_eq!(parsed(&reply.answer)["outcome"], "loss", "{game}: the move does not win");
    measured
}

fn positions(report: &Report) {
    let five = || ["30", "29", "28", "27", "26"].map(String::from).into();
    let long = || vec![(UBig::from(7u8).pow(11_832) + 1u8).to_string()];
    let singles: [(_, _, &dyn Fn() -> Vec<String>); 3] = [
        ("nim+veto", "five heaps of up to 30", &five),
        ("nim+pair", "five heaps of up to 30", &five),
        ("fibonacci", "10,000 digits", &long),
    ];
    for (game, size, heaps) in singles {
        let work = format!("`{game}`, {size}");
        if report.wants(&work) {
            report.alone(&work, &won_position(game, heaps()));
        }
    }
    let work = "`cf255e_roots` at 777777777777";
    if report.wants(work) {
        report.alone(work, &won_position("../../examples/cf255e_roots.rules", vec!["777777777777".into()]));
    }
    let work = "10^6 heaps near 10^18, the slowest twist with a closed form";
    if report.wants(work) {
        let mut random = fastrand::Rng::with_seed(1);
        let heaps: Vec<_> =
            (0..1_000_000).map(|_| random.u64(10u64.pow(18) / 2..=10u64.pow(18)).to_string()).collect();
        let twists = [
            "ends",
            "largest",
            "smallest",
            "different",
            "adjacent",
            "same",
            "max:3",
            "misere",
            "pass-each",
            "pass+late-pass",
        ];
        let each = twists.into_iter().map(|twist| won_position(&format!("nim+{twist}"), heaps.clone()));
        report.alone(
            work,
            &each.max_by(|first, second| first.seconds.total_cmp(&second.seconds)).expect("there are twists"),
        );
    }
}
