//! nimlab beside the C++ that people would write, in one run, with every answer checked.
//!
//! `cargo bench` prints the table of docs/speed.md. `cargo bench -- WORD` runs the rows whose name has WORD.

mod run;

use dashu_int::UBig;
use serde_json::Value;

use self::run::{Measured, Program, input_file};

struct Report {
    filter: Option<String>,
}

impl Report {
    fn wants(&self, work: &str) -> bool {
        self.filter.as_ref().is_none_or(|word| work.contains(word))
    }

    /// Runs each of `ours` whose name is wanted, and the peer if there is one such.
    fn compare(&self, peer_name: &str, peer: Program, ours: &[(String, Program)]) {
        let mut theirs = None;
        for (work, program) in ours.iter().filter(|(work, _)| self.wants(work)) {
            let (theirs, ours) = (theirs.get_or_insert_with(|| peer.measure()), program.measure());
            assert_eq!(ours.output, theirs.output, "{work}: the answers differ");
            let ratio = theirs.seconds / ours.seconds;
            print_row(
                work,
                &ours,
                &format!(
                    "{peer_name} | {:.3} s | {ratio:.decimals$}×",
                    theirs.seconds,
                    decimals = usize::from(ratio < 100.0)
                ),
            );
        }
    }

    /// Solves a won position. No peer reaches these, so the check is that its first move leaves a loss.
    fn solve(&self, work: &str, game: &str, heaps: impl FnOnce() -> Vec<String>) {
        if !self.wants(work) {
            return;
        }
        let mut heaps = heaps();
        let solver = Program::nimlab().with(&format!("solve {game} --json --input -"));
        let measured = solver.clone().reading(input_file("position", &heaps.join(" "))).measure();
        let winning = parsed(&measured)["moves"][0].clone();
        for change in winning["changes"].as_array().expect("a winning move") {
            heaps[change["heap"].as_u64().expect("a number") as usize - 1] = text(&change["to"][0]);
        }
        let memory = winning["memory"].as_object().expect("memory");
        let reply = memory
            .iter()
            .fold(solver, |solver, (name, value)| solver.with(&format!("--set {name}={}", text(value))));
        let reply = reply.reading(input_file("position", &heaps.join(" "))).run_once();
        assert_eq!(parsed(&reply)["outcome"], "loss", "{work}: the move does not win");
        print_row(work, &measured, " | | ");
    }
}

fn parsed(measured: &Measured) -> Value {
    serde_json::from_str(&measured.output).expect("JSON")
}

fn text(value: &Value) -> String {
    value.as_str().expect("a string").into()
}

fn print_row(work: &str, ours: &Measured, peer: &str) {
    println!("| {work} | {:.3} s | {:.0} MB | {peer} |", ours.seconds, ours.megabytes);
}

fn main() {
    let report = Report { filter: std::env::args().skip(1).find(|argument| !argument.starts_with('-')) };
    println!("| Work | nimlab | Peak memory | Peer | Its time | Speed-up |\n|---|--:|--:|---|--:|--:|");
    three_heaps(&report);
    contest(&report);
    positions(&report);
}

fn three_heaps(report: &Report) {
    let peer = Program::built("three_heaps", &["-O3", "-march=native"]);
    for (method, max) in [("tuned", 4095), ("plain", 300)] {
        for twist in ["pass", "veto", "pair"] {
            let ours = [format!("nim+{twist}"), format!("rules/{twist}.rules")].map(|game| {
                (
                    format!("`{game}`, three heaps to {max}"),
                    Program::nimlab().with(&format!("table {game} --heaps 3 --max {max} --count")),
                )
            });
            report.compare(
                &format!("`three_heaps {method}`"),
                peer.with(&format!("{method} {twist} {max}")),
                &ours,
            );
        }
    }
}

fn contest(report: &Report) {
    let peer = Program::built("contest", &["-O2"]);
    let mut random = fastrand::Rng::with_seed(1);
    let heaps: String = (0..200_000).map(|_| format!("{} ", random.u32(1..=1_000_000_000))).collect();
    let input = input_file("abc297g", &format!("200000 1234567 89012345\n{heaps}\n"));
    let ours = Program::nimlab().with("judge abc297g").reading(input.clone());
    report.compare(
        "`contest abc297g`",
        peer.with("abc297g").reading(input),
        &[("`judge abc297g` at its limits".into(), ours)],
    );
}

fn positions(report: &Report) {
    for game in ["nim+veto", "nim+pair"] {
        report.solve(&format!("`{game}`, five heaps of up to 30"), game, || {
            ["30", "29", "28", "27", "26"].map(String::from).into()
        });
    }
    report.solve("`fibonacci`, 10,000 digits", "fibonacci", || {
        vec![(UBig::from(7u8).pow(11_832) + 1u8).to_string()]
    });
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
    for game in ["nim".to_string()].into_iter().chain(twists.map(|twist| format!("nim+{twist}"))) {
        let mut random = fastrand::Rng::with_seed(1);
        let heaps =
            || (0..1_000_000).map(|_| random.u64(10u64.pow(18) / 2..=10u64.pow(18)).to_string()).collect();
        report.solve(&format!("`{game}`, 10^6 heaps near 10^18"), &game, heaps);
    }
}
