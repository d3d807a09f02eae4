//! Runs discovery on rules from the examples and the literature, verifies each proof, and prints the table of
//! docs/discoveries.md.
//!
//! Run it with `cargo bench --bench discoveries`. A further argument keeps only the rows that contain it.
//! `NIMLAB_OTHER` may name another build of nimlab, whose first proof is then timed side by side.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use nimlab::{Budget, Certainty, DiscoverOptions, Finding, Game, Pattern, Quantity, verify};

const TAKE_ONE: &str = "heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1";

/// The name of the row, the game, and the number of heaps.
fn rules() -> Vec<(String, String, Option<usize>)> {
    let catalogue: [(&str, &[Option<usize>]); 30] = [
        ("range", &[None]),
        ("range:317,977", &[None]),
        ("subtract:1,3,4", &[None]),
        ("subtract:squares", &[None]),
        ("subtract:factorials", &[None]),
        ("subtract:fibonacci", &[None]),
        ("kayles", &[None]),
        ("dawson", &[None]),
        ("0.6", &[None]),
        ("0.3F", &[None]),
        ("lasker", &[None]),
        ("fibonacci", &[None]),
        ("dynamic:1", &[None]),
        ("dynamic:3", &[None]),
        ("wythoff", &[None]),
        ("wythoff+misere", &[None]),
        ("wythoff+strict-veto", &[None]),
        ("euclid", &[None]),
        ("moore:2", &[Some(4)]),
        ("nim", &[None]),
        ("nim+misere", &[None]),
        ("nim+largest", &[None]),
        ("nim+smallest", &[None]),
        ("nim+same", &[None]),
        ("nim+max:3", &[None]),
        ("nim+max:3+misere", &[None]),
        ("nim+ends", &[Some(3)]),
        ("nim+veto", &[Some(1), Some(2), Some(3), Some(4)]),
        ("nim+strict-veto", &[Some(3)]),
        ("nim+pass", &[Some(2), Some(3)]),
    ];
    let examples = [
        ("agc002_e_candy", "", Some(2)),
        ("arc137_c", "", Some(2)),
        ("cf603c", "; k = 2", None),
        ("cses1099_staircase", "", None),
        ("cses2207_grundy", "", None),
        ("cses2208", "", None),
        ("hdu3951_ring", "; K = 2", None),
        ("luogu_p4018", "", None),
    ];
    let written = [
        ("take a power of two", "sum of n; move n -= 2 ** k for k >= 0".into()),
        ("take at most half", "heaps n; move n -= k for 1 <= k <= n / 2".into()),
        ("take a proper divisor", "heaps n; move n -= k for k in divisors(n) if k < n".into()),
        ("take 1 or halve", "heaps n; move n -= 1; move n = n / 2 if n > 0".into()),
        (
            "take 1 to 3, not as the last move",
            "heaps n; memory last = 0; move n -= k, last = k for 1 <= k <= 3 if k != last".into(),
        ),
        (
            "empty one box, split the other",
            "heaps x, y; move x = a, y = x - a for 1 <= a < x; move x = a, y = y - a for 1 <= a < y".into(),
        ),
        ("king on a board", "heaps x, y; move x -= 1; move y -= 1; move x -= 1, y -= 1".into()),
        (
            "take 2k, give k",
            "heaps x, y; move x -= 2 * k, y += k for k >= 1; move y -= 2 * k, x += k for k >= 1".into(),
        ),
        (
            "Wythoff, takes within 1",
            format!("{TAKE_ONE}; move x -= k, y -= j for k >= 1, k - 1 <= j <= k + 1"),
        ),
        (
            "Maharaja Nim",
            format!("{TAKE_ONE}; move x -= k, y -= k for k >= 1; move x -= k, y -= 3 - k for 1 <= k <= 2"),
        ),
    ];
    let catalogue = catalogue.iter().flat_map(|(name, counts)| {
        counts.iter().map(move |&heaps| (format!("`{name}`"), name.to_string(), heaps))
    });
    let examples = examples.map(|(name, value, heaps)| {
        (
            format!("`{name}.rules`{}", value.replace(';', ",")),
            format!("{}/examples/{name}.rules{value}", env!("CARGO_MANIFEST_DIR")),
            heaps,
        )
    });
    catalogue.chain(examples).chain(written.map(|(name, rule)| (name.into(), rule, None))).collect()
}

/// A file may be followed by one value, as in `; k = 2`.
fn game_and_setting(text: &str) -> (&str, Option<(&str, &str)>) {
    match text.rsplit_once("; ").filter(|(path, _)| path.ends_with(".rules")) {
        Some((path, setting)) => (path, setting.split_once(" = ")),
        None => (text, None),
    }
}

fn open(text: &str) -> Game {
    match game_and_setting(text) {
        (game, Some((name, value))) => Game::open(game).unwrap().set(name, value),
        (game, None) => Game::open(game),
    }
    .unwrap()
}

fn discover_command(build: &Path, text: &str, heaps: Option<usize>) -> Command {
    let (mut command, (game, setting)) = (Command::new(build), game_and_setting(text));
    command.args(["discover", game]).env_clear().env("LC_ALL", "C");
    command.args(setting.iter().flat_map(|(name, value)| ["--set".into(), format!("{name}={value}")]));
    command.args(heaps.iter().flat_map(|heaps| ["--heaps".into(), heaps.to_string()]));
    command
}

/// From the start of the process until a terminal shows a proved finding, if it ever does.
#[cfg(unix)]
fn seconds_to_first_proof(mut command: Command) -> Option<f64> {
    use std::io::{BufRead, BufReader};

    let terminal = nix::pty::openpty(None, None).expect("a terminal");
    let start = Instant::now();
    let mut child =
        command.stdout(terminal.slave).stderr(std::process::Stdio::null()).spawn().expect("it runs");
    // The command holds the terminal open, which would keep its lines from ending.
    drop(command);
    let screen = BufReader::new(std::fs::File::from(terminal.master));
    let has_proof = screen.lines().map_while(Result::ok).any(|line| line.starts_with("proved: "));
    let seconds = start.elapsed().as_secs_f64();
    child.kill().and_then(|()| child.wait()).expect("it ends");
    has_proof.then_some(seconds)
}

#[cfg(not(unix))]
fn seconds_to_first_proof(_: Command) -> Option<f64> {
    None
}

/// The times to the first proof, of this build and of any other.
struct FirstProofs {
    other_build: Option<PathBuf>,
    /// For each rule that both prove. With no other build, its time is 0.
    times: Vec<[f64; 2]>,
}

impl FirstProofs {
    /// Returns the cell of the table.
    fn measure(&mut self, text: &str, heaps: Option<usize>) -> String {
        // The best of up to four runs, as many as start within a second.
        let seconds_of = |build: &Path| {
            let start = Instant::now();
            let runs = (0..4).take_while(|_| start.elapsed().as_secs() < 1);
            runs.map_while(|_| seconds_to_first_proof(discover_command(build, text, heaps))).reduce(f64::min)
        };
        let Some(own) = seconds_of(Path::new(env!("CARGO_BIN_EXE_nimlab"))) else { return String::new() };
        let other = self.other_build.as_deref().map_or(Some(0.0), seconds_of);
        self.times.extend(other.map(|other| [own, other]));
        format!("{own:.3}{}", self.beside_other(own, other))
    }

    fn beside_other(&self, own: f64, other: Option<f64>) -> String {
        let other = other.filter(|_| self.other_build.is_some());
        other.map_or(String::new(), |other| format!(" (other build: {other:.3}, {:.1}x)", other / own))
    }

    fn summary(&self) -> String {
        let [own, other] = [0, 1].map(|build| self.times.iter().map(|times| times[build]).sum::<f64>());
        let beside = self.beside_other(own, Some(other));
        format!("The first proofs of {} rules take {own:.2} s in all{beside}.", self.times.len())
    }
}

fn described(finding: &Finding, all: &[Finding]) -> String {
    let what = match &finding.pattern {
        Pattern::Period { preperiod, period, saltus: 0, .. } => format!("period {period} from {preperiod}"),
        Pattern::Period { preperiod, period, saltus, .. } => {
            format!("period {period} from {preperiod}, saltus {saltus}")
        }
        Pattern::Formula { of, formula, .. } => {
            format!(
                "{} `{}`",
                if *of == Quantity::Grundy { "value" } else { "loss" },
                formula.replace('|', "\\|")
            )
        }
        Pattern::Automaton { numeration, states, .. } => {
            format!("automaton, {numeration:?}, {states} states")
        }
        other => format!("{other:?}"),
    };
    let is_proved_twin =
        |other: &&Finding| other.pattern == finding.pattern && other.verdict == Certainty::Proved;
    match all.iter().filter(is_proved_twin).filter_map(|other| other.heaps).max() {
        _ if finding.verdict == Certainty::Proved => what,
        Some(heaps) => format!("{what} (checked, and proved on up to {heaps} heaps)"),
        None => format!("{what} (checked)"),
    }
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let mut results = Vec::new();
    let other_build = std::env::var_os("NIMLAB_OTHER").map(PathBuf::from);
    let mut first_proofs = FirstProofs { other_build, times: Vec::new() };
    println!("| Rule | Heaps | Result | First finding of each kind | Seconds to the first proof | Seconds |");
    println!("|---|--:|---|---|--:|--:|");
    for (name, text, heaps) in rules().into_iter().filter(|(name, ..)| name.contains(&wanted)) {
        let (mut options, budget, start) = (DiscoverOptions::default(), Budget::default(), Instant::now());
        options.heaps = heaps;
        let findings = open(&text).discover(&options, &budget).unwrap().findings;
        let seconds = start.elapsed().as_secs_f64();
        for certificate in findings.iter().filter_map(|finding| finding.certificate.as_ref()) {
            assert!(verify(&certificate.to_json(), &budget).unwrap().valid, "{name}");
        }
        let mut firsts: Vec<&Finding> = findings.iter().collect();
        firsts.dedup_by_key(|finding| std::mem::discriminant(&finding.pattern));
        let is_proved = |finding: &Finding| finding.verdict == Certainty::Proved;
        let result = match findings.iter().any(is_proved) {
            true if firsts.iter().copied().all(is_proved) => "proved",
            true => "partly proved",
            false if findings.is_empty() => "nothing",
            false => "found",
        };
        results.push(result);
        let first_proof =
            if findings.iter().any(is_proved) { first_proofs.measure(&text, heaps) } else { String::new() };
        let studied = firsts.last().map(|last| last.heaps.map_or("any".into(), |heaps| heaps.to_string()));
        let heaps = heaps.map_or(studied.unwrap_or_default(), |heaps| heaps.to_string());
        let findings = firsts.iter().map(|first| described(first, &findings)).collect::<Vec<_>>().join("; ");
        println!("| {name} | {heaps} | {result} | {findings} | {first_proof} | {seconds:.1} |");
    }
    let tally = ["proved", "partly proved", "found", "nothing"]
        .map(|kind| format!("{} {kind}", results.iter().filter(|result| **result == kind).count()));
    println!("\nOf {} rules: {}.", results.len(), tally.join(", "));
    if !first_proofs.times.is_empty() {
        println!("{}", first_proofs.summary());
    }
}
