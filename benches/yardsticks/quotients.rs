//! Misère quotients beside Aaron Siegel's MisereSolver.
//!
//! `NIMLAB_MISERE_SOLVER` is its command. That is given an octal code and the last heap to work out, and prints the
//! order, the number of losing elements, and the seconds that it took once started.

use std::io::BufRead;

use serde_json::Value;

use crate::report::Report;
use crate::run::{Measured, Program};

/// Each code with a last heap. Where the quotient is whole, that is the one which proves the period.
const GAMES: [(&str, u32, bool); 5] = [
    ("0.77", 167, true),
    ("0.15", 153, true),
    ("0.115", 214, true),
    ("0.644", 7398, true),
    ("0.07", 32, false),
];
/// Wild games that nothing was tuned on.
const FURTHER_GAMES: [(&str, u32, bool); 7] = [
    ("0.144", 47, true),
    ("0.152", 149, true),
    ("0.71", 20, true),
    ("0.045", 30, false),
    ("0.134", 36, false),
    ("0.414", 300, false),
    ("0.54", 50, false),
];

pub fn beside_misere_solver(report: &Report) {
    compare(report, "Quotients", &GAMES);
    compare(report, "Further quotients", &FURTHER_GAMES);
    for (work, words, expected) in [
        ("Alone: the quotient of 0.07 to heap 33", "0.07+misere --max 33", "638 109"),
        ("Alone: the quotient of 0.777 to heap 1434", "0.777+misere --max 1434", "272 5"),
    ] {
        if report.wants(work) {
            let measured = ours(words).measure();
            assert_eq!(measured.answer, expected);
            report.alone(work, &measured);
        }
    }
}

fn compare(report: &Report, group: &str, games: &[(&str, u32, bool)]) {
    for &(code, heap, is_whole) in games {
        let (extent, flag) = match is_whole {
            true => ("whole".into(), "--periods-only".into()),
            false => (format!("to heap {heap}"), format!("--max {heap}")),
        };
        let (work, ours) = (format!("{group}: {code}, {extent}"), ours(&format!("{code}+misere {flag}")));
        match Program::named_by("NIMLAB_MISERE_SOLVER") {
            _ if !report.wants(&work) => {}
            None => report.alone(&work, &ours.measure()),
            Some(peer) => {
                let theirs = peer.with(&format!("{code} {heap}")).measure();
                let (answer, seconds) = theirs.answer.rsplit_once(' ').expect("three numbers");
                let seconds = seconds.parse().expect("a number of seconds");
                let theirs = Measured { seconds, answer: answer.into(), ..theirs };
                report.beside(&work, &ours, &theirs.answer, "MisereSolver", &theirs);
            }
        }
    }
}

fn ours(words: &str) -> Program {
    Program::nimlab(&format!("discover {words} --json")).read_by(sizes)
}

fn sizes(output: &mut dyn BufRead) -> String {
    let finding = &serde_json::from_reader::<_, Value>(output).expect("JSON")["findings"][0];
    format!("{} {}", finding["order"], finding["losing"])
}
