//! Each statement, and how statements may be laid out.

use nimlab::Outcome;

use super::*;

const RANGE: &str = "\
# Take between L and R from one heap. The heaps are independent, so their values add.
param L, R
require 1 <= L <= R
sum of n
move n -= k for L <= k <= R
";
const FIBONACCI: &str = "\
# Fibonacci Nim
heaps n
memory limit = n - 1
move n -= k, limit = 2 * k for 1 <= k <= limit
";
const WYTHOFF: &str = "\
# Wythoff
heaps x, y
move x -= k for k >= 1
move y -= k for k >= 1
move x -= k, y -= k for k >= 1
";
const NOT_THE_SAME_HEAP: &str = "\
# Any number of heaps; never the one just used; the last stick loses
heaps h[]
memory last = 0
move h[i] -= k, last = i for 1 <= i <= len(h), k >= 1 if i != last
misere
";
const PINS: &str = "\
# Knock out a run of pins, of a length in S
param S = [1, 2]
sum of n
move split a, n - k - a for k in S, 0 <= a <= n - k
";

#[track_caller]
fn with(text: &str, settings: &[(&str, &str)]) -> Game {
    settings.iter().fold(game(text), |game, (name, value)| ok(game.set(name, value)))
}

#[test]
fn a_range_of_takes() {
    let expected: Vec<u64> = (0..=30).map(|heap| heap % 7 / 2).collect();
    assert_eq!(values(&with(RANGE, &[("L", "2"), ("R", "5")]), 30), expected);
    let large = ok(with(RANGE, &[("L", "1e8"), ("R", "10^9")]).solve([11 * 10i64.pow(17) - 1]));
    assert_eq!((large.method, large.grundy), (Method::Theory, Some(10.into())));
}

#[test]
fn fibonacci_nim() {
    assert_eq!(losses(&game(FIBONACCI), 1, 60).concat(), [0, 1, 2, 3, 5, 8, 13, 21, 34, 55]);
}

#[test]
fn wythoff() {
    assert_eq!(losses(&game(WYTHOFF), 2, 7), [[0, 0], [1, 2], [2, 1], [3, 5], [4, 7], [5, 3], [7, 4]]);
}

#[test]
fn never_the_heap_just_used() {
    assert_eq!(losses(&game(NOT_THE_SAME_HEAP), 3, 5), losses(&game("nim+different+misere"), 3, 5));
    assert_eq!(losses(&game(NOT_THE_SAME_HEAP), 1, 3), [[1], [2], [3]]);
}

#[test]
fn runs_of_pins() {
    assert_eq!(values(&game(PINS), 11), [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
    assert_eq!(values(&with(PINS, &[("S", "2")]), 40), values(&game("dawson-kayles"), 40));
}

#[test]
fn a_parameter_is_a_number_or_a_list() {
    let rule = "param K = 2, S = [1, K + 2]; sum of n; move n -= k for k in S";
    let same = |settings: &[(&str, &str)], name: &str| {
        assert_eq!(values(&with(rule, settings), 40), values(&game(name), 40), "{settings:?}");
    };
    same(&[], "subtract:1,4");
    same(&[("K", "4")], "subtract:1,6");
    same(&[("S", "[2, 5]")], "subtract:2,5");
    same(&[("S", "2,5")], "subtract:2,5");
    same(&[("S", "3")], "range:3,3");
    same(&[("S", "primes")], "sum of n; move n -= k for 1 <= k <= n if k in primes");
    let endless = "param S = squares; sum of n; move n -= k for k in S";
    assert_eq!(losses(&game(endless), 1, 12).concat(), [0, 2, 5, 7, 10, 12]);
}

#[test]
fn a_list_parameter_gives_each_heap_its_own_value() {
    let rule = "param M; heaps h[]; move h[i] -= k for 1 <= i <= len(h), 1 <= k <= M[i]";
    for (position, value) in rows(&with(rule, &[("M", "1, 3")]), 2, 8, Contents::Grundy) {
        assert_eq!(value, Some(((position[0] % 2) ^ (position[1] % 4)) as u64), "{position:?}");
    }
}

#[test]
fn a_requirement_is_quoted_with_the_values() {
    let error = with(RANGE, &[("L", "5"), ("R", "2")]).solve([1]).unwrap_err();
    assert_says(&error, ErrorKind::BadInput, &["`1 <= L <= R`", "L = 5, R = 2"]);
    assert_eq!(error.location(), Some((3, 9)));
}

#[test]
fn parts_of_two_heaps_are_read_in_pairs() {
    let pairs = game(&WYTHOFF.replace("heaps", "sum of"));
    let single = rows(&game(WYTHOFF), 2, 3, Contents::Grundy);
    let value = |x: i64, y: i64| single[(4 * x + y) as usize].1.unwrap();
    for (h, sum) in rows(&pairs, 4, 3, Contents::Grundy) {
        assert_eq!(sum, Some(value(h[0], h[1]) ^ value(h[2], h[3])), "{h:?}");
    }
    assert_says(&pairs.solve([1, 2, 3]).unwrap_err(), ErrorKind::BadInput, &["each part has 2 heaps"]);
}

#[test]
fn named_heaps_fix_their_number() {
    assert_says(&error_of(WYTHOFF, &[1, 2, 3]), ErrorKind::BadInput, &["2 heaps (x, y), not 3"]);
    assert_says(&error_of(NOT_THE_SAME_HEAP, &[]), ErrorKind::BadInput, &["no heaps"]);
}

#[test]
fn a_memory_may_start_mid_game() {
    let outcome = |limit| ok(with(FIBONACCI, &[("limit", limit)]).solve([11])).outcome;
    assert_eq!([outcome("2"), outcome("3")], [Outcome::Loss, Outcome::Win]);
    assert_eq!(ok(solve(FIBONACCI, &[11])).moves[0].memory["limit"], 6.into());
    assert_eq!(ok(evaluate("memory a = sum(h), b = 2 * a", "b", &[3, 4])), 14);
}

#[test]
fn each_part_has_its_own_memory() {
    let rule = FIBONACCI.replace("heaps", "sum of");
    let single = values(&game(FIBONACCI), 8);
    for (h, sum) in rows(&game(&rule), 2, 8, Contents::Grundy) {
        assert_eq!(sum, Some(single[h[0] as usize] ^ single[h[1] as usize]), "{h:?}");
    }
    for method in METHODS {
        let value = |limits| ok(solve_by(&with(&rule, &[("limit", limits)]), &[10, 10], method)).grundy;
        assert_eq!([value("2, 8"), value("8")], [Some((2 ^ 5).into()), Some(0.into())]);
    }
    let error = with(&rule, &[("limit", "1, 2")]).solve([5, 5, 5]).unwrap_err();
    assert_says(&error, ErrorKind::BadInput, &["2 values", "3 parts"]);
}

#[test]
fn twists_may_stand_in_the_text() {
    let cases = [
        ("twist veto", "nim+veto"),
        ("twist max:3", "nim+max:3"),
        ("misere", "nim+misere"),
        ("misère", "nim+misere"),
        ("twist misere", "nim+misere"),
        ("twist pass-each:2, no-double-pass # a comment", "nim+pass-each:2+no-double-pass"),
        ("twist ends+max:2; misere", "nim+ends+max:2+misere"),
        ("param K = 2; twist max:K", "nim+max:2"),
    ];
    for (twists, name) in cases {
        let written = game(&format!("sum of n; move n -= k for k >= 1; {twists}"));
        assert_eq!(losses(&written, 3, 4), losses(&game(name), 3, 4), "{twists}");
    }
}

#[test]
fn layout_does_not_change_a_rule() {
    let layouts = [
        "sum of n; move n -= k for 1 <= k <= 4 if k != 2",
        ";sum of n;;\n\n\tmove n-=k for 1<=k<=4 if k!=2;",
        "move n -= k for k in S\nsum of n\nparam S = [1, 3, 4,]",
        "\u{FEFF}sum of n # 石子; not a statement\r\nmove n -= k for k in [1, 3, 4]\r\n",
        "sum of n\nmove n -= k\n  for 1 <= k <= 4\n  # but not two\n  if k != 2",
        "sum of n\nmove n -= k for 1 <= j <= 4,\n  k = j if k == 1 or\n  k == 3\n  or k == 4",
        "sum of n\nmove n -= k for k in [\n  1,\n  3, 4\n]",
        "sum of n\nmove n -= k for 1 <= k <= 4 if k > 0 and\n  sum(1 for x in [2] if x == k) == 0",
        "sum of n；move n －＝ k for k in 【１，３、４】",
        "sum of 石子; move 石子 -= ход for 1 ≤ ход ≤ 4 if ход ≠ 2",
        "sum of split; move split -= each for each in [1, 3, 4]",
    ];
    for text in layouts {
        assert_eq!(values(&game(text), 8), [0, 1, 0, 1, 2, 3, 2, 0, 1], "{text}");
    }
}

#[test]
fn heaps_may_grow() {
    let rule = "heaps x, y; move x -= 1, y += 3; move y -= 1";
    assert_eq!(losses(&game(rule), 2, 2), [[0, 0], [0, 2], [1, 0], [1, 2], [2, 0], [2, 2]]);
    let race = "heaps n; move n += k for 1 <= k <= 3 if n + k <= 10";
    assert_eq!(losses(&game(race), 1, 10).concat(), [2, 6, 10]);
}

#[test]
fn the_rule_text_of_a_game_is_that_game() {
    for name in ["range:2,5+veto", "subtract:primes+pass:2", "subtract:3", "moore:2+misère", "0.3F", "kayles"]
    {
        assert_eq!(losses(&game(&game(name).rule_text()), 2, 7), losses(&game(name), 2, 7), "{name}");
    }
}

#[test]
fn a_move_may_change_only_a_memory() {
    for layout in ["heaps h[]", "heaps n", "sum of n"] {
        let rule = game(&format!("{layout}; memory turns = 3; move turns -= 1 if turns > 0"));
        for method in METHODS {
            assert_eq!(ok(solve_by(&rule, &[1], method)).moves[0].memory["turns"], 2.into(), "{layout}");
        }
    }
}
