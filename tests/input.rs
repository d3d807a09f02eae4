//! Positions, game names and files as people type and save them.

use std::io::Read;

use nimlab::{Error, ErrorKind, Game, Int, Outcome, Result, decoded, parse_heaps};

fn heaps(text: &str) -> Vec<String> {
    let heaps = parse_heaps(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    heaps.iter().map(Int::to_string).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, cause: &str) -> Error {
    let error = result.expect_err(cause);
    assert_eq!(error.kind(), ErrorKind::BadInput, "{error}");
    assert!(error.to_string().contains(cause), "{cause:?} is not in:\n{error}");
    error
}

/// The text as UTF-8 without and with a byte-order mark, and as UTF-16 in both byte orders.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{FEFF}{text}");
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [text.into(), marked.clone().into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
}

fn read(bytes: &[u8]) -> String {
    let mut text = String::new();
    decoded(bytes).read_to_string(&mut text).unwrap();
    text
}

/// Saves `bytes` under `name`, and opens that path with `twists` after it.
fn open(name: &str, bytes: &[u8], twists: &str) -> Result<Game> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    Game::open(&format!("{}{twists}", path.display()))
}

#[test]
fn one_position_may_be_written_in_many_ways() {
    let ways = [
        "3 4 5",
        "3,4,5",
        "3, 4, 5",
        "(3, 4, 5)",
        "[3,4,5]",
        "{3, 4, 5}",
        "3;4;5",
        "3，4，5",
        "3、4、5",
        "３ ４ ５",
        "（３，\u{3000}４；５）",
        "3\u{A0}4\u{A0}5",
        "3\n4\n5\n",
        "3\r\n4\r\n\r\n5\r\n",
        "3,\n4,\n5,\n",
        "\t3\t4  5 ",
        "+3 04 5",
        "\u{FEFF}3 4 5",
        "# 三堆, 1 2\n3 4 # кучи (6\n5",
    ];
    for text in ways {
        assert_eq!(heaps(text), ["3", "4", "5"], "{text:?}");
    }
}

#[test]
fn one_size_may_be_written_in_many_ways() {
    for text in
        ["1e18", "1E18", "1e+18", "10^18", "10**18", "1_000_000_000_000_000_000", "0.1e19", "１０＾１８"]
    {
        assert_eq!(heaps(text), [10u64.pow(18).to_string()], "{text}");
    }
    assert_eq!(heaps("2.5e3 2^100 0 0^0"), ["2500", &(1u128 << 100).to_string(), "0", "1"]);
    assert_eq!(heaps("1e9+7 1e+3-1 2**10+1 2^3-8"), ["1000000007", "999", "1025", "0"]);
}

#[test]
fn a_comma_separates_heaps_unless_that_is_ambiguous() {
    assert_eq!(heaps("100,200,300"), ["100", "200", "300"]);
    assert_eq!(heaps("1,0,10"), ["1", "0", "10"]);
    for text in ["1,000", "1,000,000", "5 12,050", "１，０００"] {
        assert_refused(parse_heaps(text), "ambiguous");
    }
}

#[test]
fn a_bad_heap_is_refused_with_its_cause() {
    let cases = [
        ("3 -4", "heap 2 is `-4`: a heap cannot be negative"),
        ("−4", "negative"),
        ("-1e30", "negative"),
        ("2.5", "fractional"),
        ("1e-3", "fractional"),
        ("1.25e1", "fractional"),
        ("2^-1", "fractional"),
        ("1.000", "ambiguous"),
        ("10²", "`10²` is not a number"),
        ("3 four", "`four` is not a number"),
        ("0x10", "not a number"),
        ("1__0", "not a number"),
        ("10^", "not a number"),
        ("2^3^2", "not a number"),
        ("10^18+", "not a number"),
        ("10^18+1+1", "not a number"),
        ("3-1", "not a number"),
        ("2^3-9", "negative"),
        ("1e100000+0", "past the limit"),
        ("3,,5", "missing before `5`"),
        ("(3, 4", "never closed"),
        ("(3, 4]", "unexpected `]`"),
        ("(3) (4)", "unexpected `(`"),
        ("[3, 4] 5", "after the closing bracket"),
    ];
    for (text, cause) in cases {
        assert_refused(parse_heaps(text), cause);
    }
    assert_refused(Game::parse("nim").unwrap().solve([3, -4]), "negative");
}

#[test]
fn a_million_heaps_and_ten_thousand_digits_are_accepted() {
    let nim = Game::parse("nim").unwrap();
    let many = parse_heaps(&"7\n".repeat(1_000_001)).unwrap();
    assert_eq!(many.len(), 1_000_001);
    assert_eq!(nim.solve(many).unwrap().grundy, Some(7.into()));
    let long = "9".repeat(10_000);
    assert_eq!(nim.solve(parse_heaps(&long).unwrap()).unwrap().grundy.unwrap().to_string(), long);
}

#[test]
fn a_heap_past_the_limit_is_refused_in_a_short_message() {
    for text in ["1e100000", "10^999999999999", "9**99999999999999999999999", &"9".repeat(100_001)] {
        let error = assert_refused(parse_heaps(text), "limit of 100000 digits");
        assert!(error.to_string().len() < 200);
    }
    assert_eq!(heaps("1e99999")[0].len(), 100_000);
}

#[test]
fn a_file_of_heaps_may_have_any_byte_order_mark() {
    let text = "# 石子 🪨\r\n3\t4\r\n\r\n５\r\n";
    for bytes in encodings(text) {
        assert_eq!(read(&bytes), text);
        assert_eq!(heaps(&read(&bytes)), ["3", "4", "5"]);
    }
}

#[test]
fn bytes_in_another_encoding_are_harmless_in_a_comment() {
    assert_eq!(heaps(&read(b"3 4 # \xCA\xAF\xD7\xD3 mis\xE8re\n5")), ["3", "4", "5"]);
    assert_refused(parse_heaps(&read(b"3 4\xE8 5")), "not a number");
    let game = open("old.rules", b"# mis\xE8re\nheaps n\nmove n -= 1", "").unwrap();
    assert_eq!(game.solve([1]).unwrap().outcome, Outcome::Win);
    assert_refused(open("old.rules", b"heaps n\nmove n -= 1\nmis\xE8re", ""), "UTF-8");
}

#[test]
fn a_rule_file_may_have_any_byte_order_mark() {
    for bytes in encodings("# Возьми 1 или 2\r\n\r\nsum of n\r\n\tmove n -= k for 1 <= k <= 2 # 取\r\n")
    {
        let game = open("my.rules", &bytes, "").unwrap();
        assert_eq!(game.description(), "Возьми 1 или 2");
        assert_eq!(game.solve([5]).unwrap().grundy, Some(2.into()));
    }
}

#[test]
fn twists_follow_a_path() {
    for name in ["my.rules", "MY.RULES", "c++ move; 游戏.rules", "a.rules+b.rules"] {
        let game = open(name, b"sum of n; move n -= k for k >= 1", "+max:2+misere").unwrap();
        let outcomes = [3, 4].map(|heap| game.solve([heap]).unwrap().outcome);
        assert_eq!(outcomes, [Outcome::Win, Outcome::Loss], "{name}");
    }
}

#[test]
fn rule_text_may_end_in_a_comment_that_names_a_file() {
    let game = Game::open("heaps n; move n -= 1 # as in my.rules").unwrap();
    assert_eq!(game.solve([1]).unwrap().outcome, Outcome::Win);
}

#[test]
fn a_bad_file_is_named() {
    assert_refused(Game::open("absent.rules"), "cannot read `absent.rules`");
    let error = assert_refused(open("bad.rules", b"heaps n\r\nmove n -= $\r\n", ""), "bad.rules, line 2");
    assert_eq!(error.location(), Some((2, 11)));
    assert_refused(open("empty.rules", b"", ""), "empty.rules");
    for filler in ["#", "石"] {
        assert_refused(open("long.rules", filler.repeat(3 << 20).as_bytes(), ""), "limit of 2 MiB");
    }
}

#[test]
fn only_open_reads_files() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/games/nim.rules");
    assert_eq!(Game::open(path).unwrap().rule_text(), Game::parse("nim").unwrap().rule_text());
    assert_eq!(Game::parse(path).unwrap_err().kind(), ErrorKind::BadInput);
}

#[test]
fn game_names_ignore_case_accent_and_width() {
    let cases = [
        ("NIM", "nim"),
        (" Nim + Misère ", "nim+misere"),
        ("nim+MISÈRE", "nim+misere"),
        ("nim+mise\u{300}re", "nim+misere"),
        ("Dawson_Kayles", "dawson-kayles"),
        ("0.3f", "0.3F"),
        (".77", "0.77"),
        ("Subtract:SQUARES", "subtract:squares"),
        ("subtract:[1, 3]", "subtract:1,3"),
        ("range：２，５＋veto", "range:2,5+veto"),
        ("range:1e3,10^4", "range:1000,10000"),
    ];
    for (typed, plain) in cases {
        let text = |name| Game::open(name).unwrap_or_else(|error| panic!("{name}: {error}")).rule_text();
        assert_eq!(text(typed), text(plain));
    }
}

#[test]
fn a_bad_game_is_refused_with_its_cause() {
    let cases = [
        ("wytoff", "did you mean `wythoff`?"),
        ("fib", "did you mean `fibonacci`?"),
        ("nim+miser", "did you mean `misere`?"),
        ("misere", "`nim+misere`"),
        ("chess", "unknown game `chess`"),
        ("", "unknown game"),
        ("0.7G", "`G` is not a digit"),
        ("1.7", "before the dot"),
        ("77", "a code has a dot"),
        ("range:5,2", "`1 <= L <= R`, but L = 5, R = 2"),
        ("range:3", "needs 2 numbers"),
        ("range", "`L` has no value"),
        ("dynamic:", "missing"),
        ("moore:0", "`K >= 1`"),
        ("subtract:1,0", "positive amounts"),
        ("subtract:1,-2", "positive amounts"),
        ("subtract:1.5", "fractional"),
        ("subtract:prime", "did you mean `primes`?"),
        ("nim:3", "takes nothing"),
    ];
    for (name, cause) in cases {
        assert_refused(Game::open(name).and_then(|game| game.solve([5])), cause);
    }
}

#[test]
fn set_reads_numbers_as_heaps_are_read() {
    let with = |value| Game::parse("dynamic").unwrap().set("K", value);
    for value in ["1000", " 1e3 ", "10^3", "10**3", "1_000", "１０００"] {
        assert!(with(value).unwrap().rule_text().contains("param K = 1000\n"), "{value}");
    }
    assert_refused(with("1,000"), "ambiguous");
}

#[test]
fn numbers_of_every_length_are_read_as_they_are_one_by_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let number = |random: &mut fastrand::Rng| -> String {
            let rest: Vec<char> = (0..random.usize(0..24)).map(|_| random.digit(10)).collect();
            [random.char('1'..='9')].into_iter().chain(rest).collect()
        };
        let numbers: Vec<String> = (0..random.usize(1..5)).map(|_| number(&mut random)).collect();
        let [between, end] = [&[" ", "\n", "  ", ";", "\t", "\r\n"][..], &["", "\n", " ", "#9"]]
            .map(|choices| choices[random.usize(..choices.len())]);
        assert_eq!(heaps(&(numbers.join(between) + end)), numbers);
    }
    for slip in ["12345678:", "1234567/", "123456789012345é", "1-2", "-"] {
        assert_refused(parse_heaps(slip), slip);
    }
}

#[test]
fn a_list_keeps_members_of_every_size() {
    let small =
        "0 -0 1 -1 127 128 -127 -128 -129 1e3 99999999 -100000000 9223372036854775807 -9223372036854775808";
    for list in [small.into(), format!("{small} 9223372036854775808 5 -10^30 -128")] {
        let members: Vec<Int> = list.split(' ').map(|member| member.parse().unwrap()).collect();
        let game =
            Game::parse("param v; heaps n; move n -= 1 if n in v").unwrap().set_list("v", &list).unwrap();
        assert!(game.rule_text().contains(&format!("v = {members:?};")), "{}", game.rule_text());
        match list == small {
            true => assert_eq!(game.solve([128]).unwrap().outcome, Outcome::Loss),
            false => drop(assert_refused(game.solve([128]), "`v`")),
        }
    }
}
