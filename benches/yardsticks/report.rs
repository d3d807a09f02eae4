//! The table that the benchmark prints.

use std::cell::RefCell;

use crate::run::{Measured, Program, other_build};

pub struct Report {
    filter: Option<String>,
    rows: RefCell<Vec<ComparedRow>>,
}

struct ComparedRow {
    work: String,
    /// As multiples of the peer's time: on every core, and on one.
    times: [f64; 2],
    /// Its memory is at most twice the peer's, plus 30 MB.
    is_lean: bool,
}

/// Sets of rows that are summed up, each by how the names of its rows begin.
const GROUPS: &[&[&str]] = &[
    &["No rays"],
    &["Unseen"],
    &["No rays", "Unseen"],
    &["Quotients"],
    &["Further quotients"],
    &["`0.6`", "`0.106`", "`0.161`", "`0.354`", "`0.007`"],
];

impl Report {
    pub fn start(filter: Option<String>) -> Self {
        let (title, rule) = other_build().map_or(("", ""), |_| (" Time over the other build's |", "--:|"));
        println!(
            "| Work | nimlab | On one thread | Peak memory | Peer | Its time | Its memory | Speed-up |{title}"
        );
        println!("|---|--:|--:|--:|---|--:|--:|--:|{rule}");
        Self { filter, rows: RefCell::default() }
    }

    pub fn wants(&self, work: &str) -> bool {
        self.filter.as_ref().is_none_or(|word| work.contains(word))
    }

    pub fn names(&self, work: &str) -> bool {
        self.filter.is_some() && self.wants(work)
    }

    /// Runs each of `ours` that is wanted beside the peer, which is built and run only if some is.
    pub fn compare(&self, peer_name: &str, peer: impl Fn() -> Program, ours: &[(String, Program)]) {
        let mut theirs = None;
        for (work, program) in ours.iter().filter(|(work, _)| self.wants(work)) {
            let theirs = theirs.get_or_insert_with(|| peer().measure());
            self.beside(work, program, &theirs.answer, peer_name, theirs);
        }
    }

    pub fn beside(&self, work: &str, program: &Program, answer: &str, peer_name: &str, theirs: &Measured) {
        let (on_all, on_one) = (program.measure(), program.with("--threads 1").measure());
        assert_eq!([&on_all.answer, &on_one.answer], [answer; 2], "{work}: the answers differ");
        self.rows.borrow_mut().push(ComparedRow {
            work: work.into(),
            times: [&on_all, &on_one].map(|ours| ours.seconds / theirs.seconds),
            is_lean: on_all.megabytes <= 2.0 * theirs.megabytes + 30.0,
        });
        let ratio = theirs.seconds / on_all.seconds;
        let peer = format!(
            "`{peer_name}` | {} | {:.0} MB | {ratio:.decimals$}×",
            time(theirs),
            theirs.megabytes,
            decimals = [20.0, 0.1, 0.01].iter().filter(|&&bound| ratio < bound).count()
        );
        let (times, other) = ([&on_all, &on_one].map(time).join(" | "), over_other(&[&on_all, &on_one]));
        println!("| {work} | {times} | {:.0} MB | {peer} |{other}", on_all.megabytes);
    }

    pub fn summarise(&self) {
        let rows = self.rows.borrow();
        println!(
            "\n| Rows | How many | Geometric mean of our time over the peer's | On one thread | Worst | Too much memory |"
        );
        println!("|---|--:|--:|--:|---|--:|");
        for group in GROUPS {
            let rows = Vec::from_iter(
                rows.iter().filter(|row| group.iter().any(|start| row.work.starts_with(start))),
            );
            let Some(worst) = rows.iter().max_by(|first, second| first.times[0].total_cmp(&second.times[0]))
            else {
                continue;
            };
            let (count, heavy) = (rows.len(), rows.iter().filter(|row| !row.is_lean).count());
            let [on_all, on_one] = [0, 1]
                .map(|run| (rows.iter().map(|row| row.times[run].ln()).sum::<f64>() / count as f64).exp());
            let (group, ComparedRow { work, times: [time, _], .. }) = (group.join(", "), worst);
            println!("| {group} | {count} | {on_all:.2} | {on_one:.2} | {time:.2}, {work} | {heavy} |");
        }
    }

    /// For work that no peer reaches.
    pub fn alone(&self, work: &str, measured: &Measured) {
        println!(
            "| {work} | {} | | {:.0} MB | | | | |{}",
            time(measured),
            measured.megabytes,
            over_other(&[measured])
        );
    }
}

fn over_other(runs: &[&Measured]) -> String {
    let ratios = runs.iter().filter_map(|run| Some(format!("{:.2}", run.seconds / run.other_seconds?)));
    ratios
        .reduce(|on_all, on_one| format!("{on_all} ({on_one})"))
        .map_or(String::new(), |cell| format!(" {cell} |"))
}

fn time(measured: &Measured) -> String {
    match measured.seconds {
        seconds if seconds < 0.1 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.decimals$} s", decimals = if seconds < 10.0 { 2 } else { 0 }),
    }
}
