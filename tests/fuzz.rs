//! Feeds each parser damaged copies of good input. Whatever it makes of them, it must not panic.
//!
//! The seeds are fixed. `NIMLAB_SEEDS=500` runs five hundred times as many.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use fastrand::Rng;
use nimlab::{
    Budget, CheckOptions, Contents, ErrorKind, Game, Guess, Moves, SolveOptions, Solver, Table, TableRequest,
};

const ROUNDS: u64 = 400;

/// What parsers tend to trip on, and words of the rule language.
const PIECES: [&str; 62] = [
    "0",
    "1",
    "-1",
    "2",
    "63",
    "64",
    "4294967296",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551616",
    "1e18",
    "10^400",
    "1e999999999",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ";",
    "\"",
    "\\",
    "\n",
    "\0",
    "\u{FEFF}",
    "３",
    "²",
    "é",
    "null",
    " ** ",
    " << ",
    " / ",
    " % ",
    " - ",
    " in h",
    " if ",
    " for ",
    " each ",
    " some ",
    " times ",
    "h[",
    "len(h)",
    "primes",
    "; twist veto",
    "; twist pass-each",
    "; misere",
    "split ",
    " into ",
    ", remove h[1]",
    ", gain ",
    " exactly 2 of ",
    "partitions(",
    " by Ann",
    "mover",
    "'",
    "; draws",
    "; players Ann, Ben",
    "; payoff ",
    "; win if ",
    "; assume ",
    "; twist max:2",
];

fn files(folder: &str) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

/// A run of digits or letters, or else one byte, so that most damage leaves the rest readable.
fn word(bytes: &[u8], rng: &mut Rng) -> std::ops::Range<usize> {
    let start = rng.usize(..=bytes.len());
    let is_inside = |at: &usize| bytes[*at].is_ascii_alphanumeric();
    let end = (start..bytes.len())
        .take_while(is_inside)
        .last()
        .map_or((start + 1).min(bytes.len()), |last| last + 1);
    (0..start).rev().take_while(is_inside).last().unwrap_or(start)..end
}

fn damaged(samples: &[Vec<u8>], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = rng.choice(samples).unwrap().clone();
    for _ in 0..rng.usize(1..4) {
        let (other, target) = (rng.choice(samples).unwrap(), word(&bytes, rng));
        let piece = PIECES[rng
            .usize(..if bytes[target.clone()].iter().all(u8::is_ascii_digit) { 13 } else { PIECES.len() })];
        let (range, new) = match rng.u8(..12) {
            0..4 => (target, piece.into()),
            4 | 5 => (target.end..target.end, piece.into()),
            6..9 => (target, other[word(other, rng)].to_vec()),
            9 => (target, Vec::new()),
            10 => (target, vec![rng.u8(..)]),
            _ => (target.start..bytes.len(), other[rng.usize(..other.len())..].to_vec()),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// `read` says whether it accepted the input. Some must be accepted, or the damage reaches only the first checks.
fn fuzz(samples: &[Vec<u8>], read: impl Fn(&[u8], &Budget) -> bool) {
    let factor = std::env::var("NIMLAB_SEEDS").map_or(1, |text| text.parse().unwrap());
    let (mut accepted, mut panics) = (0, Vec::new());
    for seed in 0..ROUNDS * factor {
        let input = damaged(samples, &mut Rng::with_seed(seed));
        let budget = Budget::default()
            .with_time_limit(Duration::from_millis(30))
            .with_memory_limit(1 << 26)
            .with_threads(1);
        match catch_unwind(AssertUnwindSafe(|| read(&input, &budget))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => panics.push(format!("seed {seed}: {:?}", String::from_utf8_lossy(&input))),
        }
    }
    assert!(panics.is_empty(), "{} panics:\n{}", panics.len(), panics[..panics.len().min(8)].join("\n"));
    assert!((1..ROUNDS * factor).contains(&accepted), "{accepted} inputs were accepted");
}

fn fuzz_text(samples: &[Vec<u8>], read: impl Fn(&str, &Budget) -> bool) {
    fuzz(samples, |bytes, budget| read(&String::from_utf8_lossy(bytes), budget));
}

fn texts(samples: &[&str]) -> Vec<Vec<u8>> {
    samples.iter().map(|&sample| sample.into()).collect()
}

#[test]
fn rules() {
    let is_code = |line: &&[u8]| !line.starts_with(b"#");
    let bare = |rule: &Vec<u8>| {
        rule.split_inclusive(|&byte| byte == b'\n').filter(is_code).collect::<Vec<_>>().concat()
    };
    let names = texts(&["0.137+misere", "range:2,5+veto:2", "4.3F", "subtract:1,3,4+pass:2+max:3"]);
    let samples = [files("examples").iter().map(bare).collect(), names].concat();
    fuzz_text(&samples, |text, budget| {
        let with_values = |game: Game| {
            let missing: Vec<String> = game.missing_params().into_iter().map(String::from).collect();
            missing.iter().try_fold(game, |game, name| game.set(name, "2"))
        };
        let Ok(game) = Game::parse(text).and_then(with_values) else { return false };
        let solve =
            |heaps: &[i64]| Solver::new(&game, SolveOptions::default(), budget)?.solve(heaps.iter().copied());
        let mut options = CheckOptions::default();
        options.max = Some(0);
        let results = [
            solve(&[5]).is_ok(),
            solve(&[3, 4]).is_ok(),
            Table::new(&game, &TableRequest::new(6), budget).is_ok(),
            game.check(&Guess::Losing("sum(h) == 0".into()), &options, budget).is_ok(),
            solve(&[i64::MAX, 1]).is_ok(),
        ];
        results.contains(&true)
    });
}

#[test]
fn rules_with_aims() {
    let samples = texts(&[
        "heaps x, y; assume x > 0; win if x == 9; draw if x == y; lose if x + y >= 12; move x += 1; move y *= 2 if y > 0",
        "heaps n; draws; move n -= isqrt(n) ** 2 if n > 0; move n = (3 * n + 1) % 7",
        "players Ann, Ben; sum of a, b; Ann wins if a == 2 and mover == Ben; \
         move split (k, b), (a - k, b) for 1 <= k < a by Ann; move split (a, 1) times b if b > 1 by Ben",
        "heaps h[]; payoff len(h); move remove h[i], gain h[i] for i in [1, len(h)] if len(h) > 0",
        "heaps h[]; move h[i] += h[j], remove h[j] for 1 <= i < j <= len(h); \
         move h[i] -= 1, gain 2 for exactly 2 of 1 <= i <= len(h)",
        "sum of h[]; letters 'XO.'; move split h[i] into 1 times 2, h[i] - 3, 0 for 1 <= i <= len(h) if h[i] != 'O'",
        "sum of n; move split p for p in partitions(n) if len(p) > 1 and distinct(p); \
         move split [n - j for 1 <= j <= 2] if n > 1",
        "param E = [3, 1, 4, 3, 5, 4]; sum of v; move v = w, gain mex(w, 0) for w in targets(E, v)",
    ]);
    fuzz_text(&samples, |text, budget| {
        let Ok(game) = Game::parse(text) else { return false };
        let solve = |heaps: &[i64], moves, length| {
            let mut options = SolveOptions::default();
            (options.moves, options.length, options.explain) = (moves, length, true);
            Solver::new(&game, options, budget)?.solve_with_draws(heaps.iter().copied())
        };
        let mut request = TableRequest::new(4);
        (request.min, request.contents) = (1, Contents::Lengths);
        let results = [
            solve(&[5], Moves::Legal, false).is_ok(),
            solve(&[3, 4], Moves::All, true).is_ok(),
            Table::new(&game, &request, budget).and_then(|table| table.each_element(|_| Ok(()))).is_ok(),
            solve(&[i64::MAX, i64::MAX], Moves::Enough, false).is_ok(),
        ];
        results.contains(&true)
    });
}

#[test]
fn guesses() {
    let samples = texts(&[
        "n % 4 == 0 or n in [7, 9]",
        "xor(x % 4 for x in h if x > 1) == 0 and popcount(h[1]) <= 1",
        "max(h) <= 1 ? abs(n - 3) >> 1 : [0, 1, 2][n % 3 + 1] & gcd(n, 6)",
        "any(2 * k == n for 0 <= k <= n) != (min(n, 5) / 2 in fibonacci)",
    ]);
    let (game, mut options) = (Game::parse("nim+max:3").unwrap(), CheckOptions::default());
    options.max = Some(0);
    fuzz_text(&samples, |text, budget| {
        [Guess::Losing, Guess::Grundy]
            .map(|guess| game.check(&guess(text.into()), &options, budget).is_ok())
            .contains(&true)
    });
}

#[test]
fn positions() {
    let samples = texts(&["3 4 5", "(3, 4, 5)", "[1e18;10^18]\r\n# heaps", "１_000 2**70\t7"]);
    fuzz_text(&samples, |text, _| nimlab::parse_heaps(text).is_ok());
    let sheets = [
        "\"3\";\"1\u{A0}000\";5;\r\n",
        "# 表\nh2,h1,K,outcome\n3,4,2,win\n",
        "sep=\t\nPile 1\tPile 2\n3\t4 #N/A here",
    ];
    let nim = nimlab::Game::parse("nim").unwrap();
    fuzz_text(&texts(&sheets), |text, _| {
        nimlab::plumbing::PositionReader::new(&nim).read_whole(text).is_ok()
    });
    let lists = ["note,game\n\"a, b\",\"subtract:1,2\"\n", "\"0.77\";; # 九柱\n'0.137\n"];
    fuzz_text(&texts(&lists), |text, _| nimlab::Family::from_lines(text).is_ok());
}

#[test]
fn certificates() {
    for folder in ["tests/patterns/version-1", "tests/patterns/version-4"] {
        fuzz_text(&files(folder), |text, budget| nimlab::verify(text, budget).is_ok());
    }
}

/// A link holds a saved game or an exploration, which reach the engine as these requests.
#[test]
fn links_and_requests() {
    let saved = std::fs::read_to_string("tests/data/saved_v1.json").unwrap();
    let saved = serde_json::from_str::<serde_json::Value>(&saved).unwrap();
    let with_saved = ["view", "hint", "review", "undo"]
        .map(|request| format!(r#"{{"request":"{request}","saved":{saved}}}"#));
    let manual = std::fs::read_to_string("docs/protocol.md").unwrap();
    let documented = manual.lines().filter_map(|line| line.find(r#"{"request""#).map(|start| &line[start..]));
    let samples = texts(&with_saved.iter().map(String::as_str).chain(documented).collect::<Vec<_>>());
    fuzz_text(&samples, |text, budget| !nimlab::respond(text, budget).starts_with(r#"{"error""#));
}

#[test]
fn checkpoints() {
    let whole = std::fs::read("tests/data/officers-v1.checkpoint").unwrap();
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::parse("officers").unwrap());
    let mut request = TableRequest::new(5000);
    let path = request.checkpoint.insert(folder.path().join("checkpoint")).clone();
    // With a fresh checksum, the damage gets past the first line of defence.
    fuzz(&[whole[..whole.len() - 4].into()], |bytes, budget| {
        std::fs::write(&path, [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()).unwrap();
        // On a busy machine, the time may run out after the file is accepted.
        Table::new(&game, &request, budget).err().is_none_or(|error| error.kind() == ErrorKind::OutOfTime)
    });
}

#[test]
fn checkpoints_of_quotients() {
    let whole = std::fs::read("tests/data/dawson-kayles-v2.checkpoint").unwrap();
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::parse("dawson-kayles+misere").unwrap());
    let mut options = nimlab::DiscoverOptions::default();
    options.max = Some(20);
    let path = options.checkpoint.insert(folder.path().join("checkpoint")).clone();
    fuzz(&[whole[..whole.len() - 4].into()], |bytes, budget| {
        std::fs::write(&path, [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()).unwrap();
        game.discover(&options, budget).is_ok()
    });
}
