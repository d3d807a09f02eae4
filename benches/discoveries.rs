//! Runs discovery on rules from the examples and the literature, verifies each proof, and prints the tables of
//! docs/discoveries.md.
//!
//! Run it with `cargo bench --bench discoveries`. A further argument keeps only the rows that contain it, and
//! `--write` puts all the tables into that page.
//! `NIMLAB_OTHER` may name another build of nimlab, whose first proof is then timed side by side.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use nimlab::{Budget, Certainty, DiscoverOptions, Finding, Game, Pattern, Quantity, verify};

const TAKE_ONE: &str = "heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1";

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/discoveries.md");
/// The name of a row that studies lengths ends in this.
const OF_LENGTHS: &str = ", lengths";

/// The name of the row, the game, and the number of heaps.
type BenchRow = (String, String, Option<usize>);

/// A file of the examples may be followed by one value, as in `; k = 2`.
fn example(name: &str, value: &str) -> String {
    format!("{}/examples/{name}.rules{value}", env!("CARGO_MANIFEST_DIR"))
}

fn example_row((name, value, heaps): (&str, &str, Option<usize>)) -> BenchRow {
    (format!("`{name}.rules`{}", value.replace(';', ",")), example(name, value), heaps)
}

fn known_games() -> Vec<BenchRow> {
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
    let written = written.map(|(name, rule)| (name.into(), rule, None));
    catalogue.chain(examples.map(example_row)).chain(written).collect()
}

/// The problems were drawn at random from lists of games. Each example names its source.
fn contest_problems() -> Vec<BenchRow> {
    let examples = [
        ("abc190_a", "", None),
        ("abc201_d_grid", "", None),
        ("abc212_h", "; S = [3, 5, 7]", None),
        ("caddi2018_d", "", None),
        ("cf63e_hexagon", "", None),
        ("cf255e_roots", "", None),
        ("cf317d_powers", "", None),
        ("cf494e_squares", "; k = 4", None),
        ("cf1369f_rounds", "", Some(2)),
        ("cf1370c", "", None),
        ("cf1382b", "", None),
        ("cf1600e", "", None),
        ("cf1823e_cycles", "", None),
        ("cf1848a_chase", "", None),
        ("cf1919a_wallets", "", None),
        ("cf1934d2_xor_break", "", None),
        ("cf1943a_mex", "", None),
        ("luogu_p5932_polygon", "", None),
        ("luogu_p7609", "", Some(3)),
        ("luogu_p8069_l_game", "", None),
    ];
    let reduced = [
        (
            "cf1369f, one round",
            "heaps s, e; move s += 1 if s + 1 <= e; move s = 2 * s if s > 0 and 2 * s <= e",
        ),
        (
            "luogu_p5932, by the triangles behind each side",
            "heaps a, b, c; memory black = 1; move h[i] -= 1 for 1 <= i <= 3 if black; \
             move black = 0 if black and count(h, 0) >= 2",
        ),
    ];
    let reduced = reduced.map(|(name, rule)| (name.into(), rule.into(), None));
    examples.map(example_row).into_iter().chain(reduced).collect()
}

fn games_of_papers() -> Vec<BenchRow> {
    let ending = "heaps x, y; move x -= k for k >= 1 if x + y > 2; move y -= k for k >= 1 if x + y > 2; \
                  move x -= k, y -= k for k >= 1 if x + y > 2";
    let diagonal = "move x -= k, y -= k for k >= 1";
    let named = [
        ("Wythoff, ending at x + y <= 2 (arXiv:2510.11767)", ending.into(), None),
        ("Wythoff, ending at x + y <= 2, misère", format!("{ending}; misere"), None),
        (
            "Wythoff, never the smaller heap alone (arXiv:1202.3186)",
            format!("heaps x, y; move x -= k for k >= 1 if x >= y; move y -= k for k >= 1 if y >= x; {diagonal}"),
            None,
        ),
        ("`wythoff+pass` (arXiv:1711.04960)", "wythoff+pass".into(), None),
        (
            "2-Wythoff (OEIS A001951)",
            format!("{TAKE_ONE}; move x -= k, y -= j for 1 <= k <= x, 1 <= j <= y if abs(k - j) < 2"),
            None,
        ),
        (
            "Splythoff (arXiv:1904.08339)",
            format!(
                "{TAKE_ONE}; {diagonal}; move x = a, y = abs(x - y) - a for 1 <= a < abs(x - y) if min(x, y) > 0"
            ),
            None,
        ),
        (
            "Delete Nim (arXiv:2301.12964)",
            "heaps x, y; move x = a, y = x - 1 - a for 0 <= a < x; move x = a, y = y - 1 - a for 0 <= a < y".into(),
            None,
        ),
        ("Slow Nim (arXiv:1508.05777)", example("slow_nim", ""), Some(3)),
        ("Slow Nim (arXiv:2304.06498), lengths", example("slow_nim", ""), Some(3)),
        ("Circular Nim (5, 2) (arXiv:1211.0091)", example("circular_nim", "; k = 2"), Some(5)),
        (
            "Additive sink subtraction, 2, 5 or 7 (arXiv:2601.18715)",
            "sum of n; move n = max(n - k, 0) for k in [2, 5, 7] if n > 0".into(),
            None,
        ),
        ("Partizan subtraction (arXiv:2101.01595)", example("partizan_subtraction", ""), None),
        (
            "Partizan subtraction, 1 or 3 against 2 or 3",
            "players Left, Right; heaps n; move n -= k for k in [1, 3] by Left; move n -= k for k in [2, 3] by Right"
                .into(),
            None,
        ),
        ("Cutcake", example("cutcake", ""), None),
        ("`kayles+misere`", "kayles+misere".into(), None),
        ("`0.123+misere`", "0.123+misere".into(), None),
        ("`dawson-kayles+misere` (arXiv:math/0609825)", "dawson-kayles+misere".into(), None),
        ("Epstein's game (OEIS A005240)", example("epstein", ""), None),
        ("Fair Shares and Varied Pairs", example("fair_shares", ""), None),
    ];
    named.map(|(name, game, heaps)| (name.into(), game, heaps)).into()
}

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
            let quantity = match of {
                Quantity::Grundy => "value",
                Quantity::Length => "length",
                Quantity::Score => "score",
                _ => "loss",
            };
            let mover = finding.mover.as_ref().map_or(String::new(), |mover| format!(" for {mover}"));
            format!("{quantity}{mover} `{formula}`")
        }
        Pattern::Recurrence { test, value, smaller, .. } => {
            format!("value `{test} ? {value} : g({smaller})`")
        }
        Pattern::Automaton { numeration, states, .. } => {
            format!("automaton, {numeration:?}, {states} states")
        }
        _ => {
            let words = finding.to_string();
            words.lines().next().and_then(|line| line.split_once(": ")).expect("a verdict").1.into()
        }
    };
    let is_proved_twin =
        |other: &&Finding| other.pattern == finding.pattern && other.verdict == Certainty::Proved;
    match all.iter().filter(is_proved_twin).filter_map(|other| other.heaps).max() {
        _ if finding.verdict == Certainty::Proved => what,
        Some(heaps) => format!("{what} (checked, and proved on up to {heaps} heaps)"),
        None => format!("{what} (checked)"),
    }
}

/// In nimlab's own words: why a finding is only checked, or what was tried in vain.
fn reason(firsts: &[&Finding], tried: &[String]) -> String {
    const MOST_TRIED: usize = 3;
    let doubt = |finding: &&Finding| Some(finding.to_string().split_once("not proved: ")?.1.to_string());
    let mut reasons: Vec<String> = firsts.iter().filter_map(doubt).collect();
    if firsts.is_empty() {
        let lines = tried.iter().filter_map(|line| line.lines().next());
        reasons.extend(lines.take(MOST_TRIED).map(|line| format!("tried {line}")));
    }
    reasons.dedup();
    reasons.join(". ")
}

/// The result, and the line of the table.
fn measure((name, text, heaps): &BenchRow, first_proofs: &mut FirstProofs) -> (&'static str, String) {
    let (mut options, budget, start) = (DiscoverOptions::default(), Budget::default(), Instant::now());
    (options.heaps, options.of) = (*heaps, name.ends_with(OF_LENGTHS).then_some(Quantity::Length));
    let (findings, tried) = match open(text).discover(&options, &budget) {
        Ok(discovery) => (discovery.findings, discovery.tried),
        Err(error) => (Vec::new(), vec![format!("its tables: {error}")]),
    };
    let seconds = start.elapsed().as_secs_f64();
    for certificate in findings.iter().filter_map(|finding| finding.certificate.as_ref()) {
        assert!(verify(&certificate.to_json(), &Budget::default()).unwrap().valid, "{name}");
    }
    let mut firsts: Vec<&Finding> = findings.iter().collect();
    firsts.dedup_by_key(|finding| std::mem::discriminant(&finding.pattern));
    let is_proved = |finding: &Finding| finding.verdict == Certainty::Proved;
    let is_partial = |finding: &Finding| matches!(finding.pattern, Pattern::Quotient { period: None, .. });
    let result = match findings.iter().any(is_proved) {
        true if firsts.iter().all(|first| is_proved(first) && !is_partial(first)) => "proved",
        true => "partly proved",
        false if findings.is_empty() => "nothing",
        false => "found",
    };
    let first_proof =
        if findings.iter().any(is_proved) { first_proofs.measure(text, *heaps) } else { String::new() };
    let studied = firsts.last().map(|last| last.heaps.map_or("any".into(), |heaps| heaps.to_string()));
    let cells = [
        name.clone(),
        heaps.map_or(studied.unwrap_or_default(), |heaps| heaps.to_string()),
        result.into(),
        firsts.iter().map(|first| described(first, &findings)).collect::<Vec<_>>().join("; "),
        reason(&firsts, &tried),
        first_proof,
        format!("{seconds:.1}"),
    ];
    (result, format!("| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | ")))
}

/// Says each line of one section as soon as it is known.
fn section(title: &str, rows: &[BenchRow], say: &mut impl FnMut(String)) {
    let other_build = std::env::var_os("NIMLAB_OTHER").map(PathBuf::from);
    let (mut first_proofs, mut results) = (FirstProofs { other_build, times: Vec::new() }, Vec::new());
    say(format!("\n## {title}\n"));
    say("| Rule | Heaps | Result | First finding of each kind | Why not proved | Seconds to the first proof | Seconds |".into());
    say("|---|--:|---|---|---|--:|--:|".into());
    for row in rows {
        let (result, line) = measure(row, &mut first_proofs);
        results.push(result);
        say(line);
    }
    let tally = ["proved", "partly proved", "found", "nothing"]
        .map(|kind| format!("{} {kind}", results.iter().filter(|result| **result == kind).count()));
    say(format!("\nOf {} rules: {}.", results.len(), tally.join(", ")));
    if !first_proofs.times.is_empty() {
        say(first_proofs.summary());
    }
}

/// The page keeps all that comes before its first section.
fn write_page(sections: &str) {
    let page = std::fs::read_to_string(PAGE).expect("the page is there");
    let (introduction, _) = page.split_once("\n## ").expect("the page has a section");
    let draft = format!("{PAGE}.new");
    std::fs::write(&draft, format!("{introduction}{sections}"))
        .and_then(|()| std::fs::rename(&draft, PAGE))
        .expect("the page can be written");
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with("--")).unwrap_or_default();
    let writes = std::env::args().any(|argument| argument == "--write");
    assert!(!writes || wanted.is_empty(), "--write needs all the rows");
    let mut sections = String::new();
    let mut say = |line: String| {
        println!("{line}");
        sections += &format!("{line}\n");
    };
    for (title, mut rows) in [
        ("Known games", known_games()),
        ("Contest problems", contest_problems()),
        ("Games from papers", games_of_papers()),
    ] {
        rows.retain(|(name, ..)| name.contains(&wanted));
        if !rows.is_empty() {
            section(title, &rows, &mut say);
        }
    }
    if writes {
        write_page(&sections);
    }
}
