//! Claims on part of the board, statements about values, and proofs of games with endings.

use nimlab::{Certainty, Error, ErrorKind, Moves, SolveOptions, Solver};

use super::*;

const HOLDS: &str = include_str!("version-3/holds.json");
const POWERS: &str = include_str!("version-3/powers.json");
const DELETE_NIM: &str =
    "heaps x, y; move x = a, y = x - 1 - a for 0 <= a < x; move x = a, y = y - 1 - a for 0 <= a < y";

fn holds(statement: &str) -> Guess {
    Guess::Holds(statement.into())
}

/// An empty `region` or `other` is none. A proof must verify.
fn try_check(rule: &str, guess: Guess, region: &str, other: &str, max: u64) -> Result<Check, Error> {
    let mut options = on(None);
    (options.max, options.region) = (Some(max), (!region.is_empty()).then(|| region.into()));
    options.other = (!other.is_empty()).then(|| game(other));
    let check = game(rule).check(&guess, &options, &Budget::default())?;
    assert!(check.certificate.as_ref().is_none_or(|proof| is_valid(&proof.to_json())), "{check}");
    Ok(check)
}

#[track_caller]
fn assert_says(rule: &str, guess: Guess, region: &str, words: &str) {
    let said = try_check(rule, guess, region, "subtract:1", 12)
        .map_or_else(|error| error.to_string(), |check| check.to_string());
    assert!(said.contains(words), "{rule} where {region}: {said}");
}

#[test]
fn a_region_sees_the_whole_position() {
    let large = "max(h[1], h[2]) > 1";
    assert_says(
        "nim+misere",
        losing("h[1] == h[2]"),
        large,
        "proved: on 2 heaps, assuming `max(h[1], h[2]) > 1`",
    );
    assert_says("nim+misere", losing("h[1] == h[2]"), "max(h[1], h[2]) > 0", "refuted at (0, 1)");
    assert_says("nim", losing("1"), "h[1] == h[2]", "proved: on 2 heaps");
    assert_says("nim", losing("1"), "h[1] == h[2] or h[1] == 5000", "refuted at (5000, 0)");
    assert_says("subtract:1,2", grundy("1"), "n % 3 == 1  # a comment", "proved: on 1 heap");
    assert_says("subtract:1,2", losing("0"), "grundy == 2", "proved");
    assert_says("subtract:1,2", holds("n % 3 == 1"), "win", "refuted at (2)");
    assert_says("nim", losing("1"), "n > 0; misere", "formula, line 1");
    assert_says("nim", losing("1"), "size > 0", "formula, line 1");
}

#[test]
fn two_games_are_compared_on_outcomes_and_in_a_region() {
    let other = |text| Guess::SameOutcomes(game(text));
    let (odd, far) =
        ("heaps n; move n -= k for k in [1, 2, 4]", "heaps n; move n -= k for k in [1, 2, 5001]");
    assert_says("heaps n; move n -= k for 1 <= k <= n", other("heaps n; move n = 0 if n > 0"), "", "proved");
    assert_says("subtract:1,2", other(odd), "", "proved: on 1 heap, the two games have the same outcomes");
    assert_says("subtract:1,2", other(far), "", "refuted at (5001)");
    assert_says("subtract:1,2", other(far), "n < 5001", "proved");
    assert_says("subtract:1,2", Guess::SameAs(game(far)), "n < 5002", "refuted at (5001)");
    // The values of one heap differ, but only outside the region.
    assert_says("subtract:1,2", other("subtract:1,2,15"), "h[1] + h[2] < 15", "checked: on 2 heaps");
}

#[test]
fn a_statement_is_refuted_with_the_values_that_it_asks_for() {
    assert_says(
        "kayles",
        holds("grundy(n + 12) == grundy"),
        "",
        "at (0): the guess is false there, with grundy(12) = 4, grundy(0) = 0",
    );
    assert_says("kayles", holds("grundy(n + 12) == grundy"), "n >= 70", "refuted at (70)");
    assert_says("kayles", holds("grundy(n - 12) == grundy"), "n >= 83", "proved");
    assert_says(
        "subtract:2",
        holds("other_loss == loss"),
        "",
        "(1): the guess is false there, with other_win(1), loss(1)",
    );
    assert_says("nim", holds("grundy(h[1], h[2]) == grundy(h[1]) + grundy(h[2])"), "", "refuted at (1, 1)");
    assert_says("nim", holds("loss == (xor(h) == 0)"), "", "proved: on any number of heaps");
    assert_says("subtract:1,2", holds("length(n + 3) == length + 2"), "", "checked");
    assert_says("heaps n; move n -= 1, gain 1", holds("score + score(n + 1) == 1"), "", "checked");
    assert_says(
        "heaps n; draw if n == 3; move n -= 1",
        holds("length == n and not draw(n - 1 + (n < 1))"),
        "",
        "wherever that asks for no length",
    );
}

#[test]
fn a_statement_that_fails_far_out_is_not_proved() {
    for (rule, statement, place) in [
        ("subtract:1,2", "grundy(n + 3 + (n == 70000)) == grundy", "(70000)"),
        ("subtract:1,2", "grundy == n % 3 + (n == 10 ** 15) and 1", "(1000000000000000)"),
        ("nim", "grundy(n + 1) > grundy + (n == 10 ** 15)", "(1000000000000000)"),
        ("nim", "grundy != 2 or n == 2 and grundy(n + 20) != 22", "(2)"),
        ("wythoff", "loss == loss(y + (x == 10 ** 9), x)", "(1000000000, "),
    ] {
        assert_says(rule, holds(statement), "", &format!("refuted at {place}"));
    }
    // The members of this list rise, though their sum does not.
    assert_says(
        "subtract:1",
        grundy("n % 2 + ([n * s for s in [1, -1]][1] == 5000)"),
        "",
        "refuted at (5000)",
    );
    assert_says("subtract:1,2", holds("grundy(9000 - n) < 3"), "", "checked");
    assert_says("nim", holds("loss(9000 - n) or 1"), "", "it can ask about a negative heap");
    assert_says(DELETE_NIM, grundy("x == 5000 ? 3 : valuation((x | y) + 1)"), "", "checked");
    assert_says(DELETE_NIM, grundy("popcount(x | y)"), "", "refuted");
}

#[test]
fn claims_about_digits_are_proved_in_their_base() {
    let (thirds, halves) = ("heaps n; move n = n / 3 if n > 0", "heaps n; move n = n / 2 if n > 0");
    for (rule, formula, words) in [
        (halves, "bit_length(n) % 2 == 0", "proved"),
        (halves, "bit_length(n) % 2 == 0 and bit_length(n) != 40", "refuted at (549755813888)"),
        (halves, "len(digits(n, 2)) % 2 == 0 or n == 0", "proved"),
        (thirds, "len(digits(n, 3)) % 2 == 0 or n == 0", "proved"),
        (
            thirds,
            "(len(digits(n, 3)) % 2 == 0 or n == 0) and count(digits(n, 3), 0) < 9",
            "refuted at (19683)",
        ),
        ("heaps n; move n /= 3 if n > 0 and n % 3 == 0", "valuation(n, 3) % 2 == 0", "proved"),
        ("heaps n; move n -= 3 ** k for k >= 0", "sum(digits(n, 3)) % 2 == 0", "proved"),
        ("heaps n; move n -= 1", "sum(digits(n, 5)) % 2 == 0", "proved"),
        ("heaps n; move n /= 10 if n > 0", "len(digits(n)) % 2 == 0 or n == 0", "proved"),
        (
            "heaps n; move n = 0 if any(d == 2 for d in digits(n, 3))",
            "all(d < 2 for d in digits(n, 3))",
            "proved",
        ),
        (halves, "bit_length(n) % 2 == 0 and len(digits(5000 - n, 2)) > 0", "checked"),
    ] {
        assert_says(rule, losing(formula), "", words);
    }
    let lower = "x == (y - x + isqrt(5 * (y - x) ** 2)) / 2";
    assert_says("wythoff", holds(&format!("win or {lower}")), "x <= y", "proved");
}

#[test]
fn a_faulty_statement_gets_an_error_that_names_the_cause() {
    for (rule, statement, kind, words) in [
        ("nim", "other_loss", ErrorKind::BadInput, "no other game"),
        ("nim+misere", "grundy > 0", ErrorKind::BadInput, "none are given"),
        ("nim", "score > 0", ErrorKind::BadInput, "no scores"),
        ("wythoff", "loss(x)", ErrorKind::BadInput, "2 heaps"),
        ("nim", "loss(digits(n))", ErrorKind::BadInput, "one list of fixed length"),
        ("nim", "loss(n - 1)", ErrorKind::RuleFailed, "negative heap"),
        ("nim", "1 / grundy", ErrorKind::RuleFailed, "division by zero"),
    ] {
        let error = try_check(rule, holds(statement), "", "", 3).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{statement}: {error}");
    }
}

#[test]
fn a_rule_keeps_its_own_names() {
    let rule = "heaps length, sorted; let grundy = length; move length -= 1";
    assert_says(
        rule,
        holds("grundy == length and loss == (sorted(length, sorted)[1] >= 0 and length % 2 == 0)"),
        "",
        "proved",
    );
    assert_says(rule, holds("grundy == length % 2"), "", "refuted at (2, 0)");
}

#[test]
fn stored_proofs_prove_nothing_else() {
    for (certificate, changes) in [
        (
            HOLDS,
            &[
                ("grundy != 3", "grundy != 1"),
                ("grundy != 3", "grundy < 3 and grundy != 4"),
                ("other_loss", "other_win"),
                ("other_loss", "loss"),
                ("S = 1", "S = 2"),
                ("n % 2 == 0", "n % 2 == 0 and n != 5000"),
                (r#""heaps":1"#, r#""heaps":2"#),
            ][..],
        ),
        (
            POWERS,
            &[
                ("+ 1)", "+ 1) + 1"),
                ("(x | y)", "(x & y)"),
                ("valuation((x | y) + 1)", "popcount(x | y)"),
                (r#""of":"grundy""#, r#""of":"losing""#),
                ("heaps x, y;", "heaps x, y; misere;"),
                ("heaps x, y;", "heaps x, y; win if x == 5000;"),
                ("heaps x, y;", "heaps x, y; move x = 0 if x == 5000 and y == 0;"),
                ("[[1,1]]", "[]"),
            ],
        ),
    ] {
        assert!(is_valid(certificate));
        for (true_part, false_part) in changes {
            assert!(certificate.contains(true_part), "{true_part}");
            assert!(!is_valid(&certificate.replace(true_part, false_part)), "{false_part}");
        }
    }
}

/// Each game takes `always`, and `sometimes` from one class of heaps, so that no theorem on periods covers it.
#[test]
fn verdicts_on_statements_agree_with_the_definition() {
    const HEAPS: usize = 3000;
    let (mut rng, mut proved) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..40 {
        let [always, sometimes, modulus, from] = [3, 4, 2, 9].map(|bound| 1 + rng.usize(..bound));
        let (shift, value) = (modulus * (1 + rng.usize(..6)), rng.usize(..3));
        let mut values: Vec<usize> = Vec::new();
        for heap in 0..HEAPS + shift {
            let takes = [Some(always), (heap % modulus == 0).then_some(sometimes)];
            let options: Vec<_> =
                takes.iter().filter_map(|take| Some(values[heap.checked_sub((*take)?)?])).collect();
            values.push((0..).find(|value| !options.contains(value)).unwrap());
        }
        let rule = format!("sum of n; move n -= {always}; move n -= {sometimes} if n % {modulus} == 0");
        let statement = format!("grundy != {value} or grundy(n + {shift}) in [{value}, 2]");
        let least =
            (from..HEAPS).find(|&heap| values[heap] == value && ![value, 2].contains(&values[heap + shift]));
        let check = try_check(&rule, holds(&statement), &format!("n >= {from}"), "", from as u64).unwrap();
        let found = check.counterexample.as_ref().map(|example| example.heaps[0].to_i64().unwrap() as usize);
        assert_eq!(found, least, "{rule}: {statement}: {check}");
        proved += usize::from(check.verdict == Certainty::Proved);
    }
    assert!(proved >= 5, "{proved}");
}

#[test]
fn proofs_with_endings_agree_with_the_definition() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..12 {
        let [take, won, lost, misere] = [3, 9, 9, 2].map(|bound| rng.usize(..bound));
        let (takes, misere) = ([[1, take + 2], [1, 2]], misere == 1);
        let mut loses: Vec<[bool; 2]> = Vec::new();
        for heap in 0..200 {
            let by_moves = |mover: usize| {
                let mut options = takes[mover].iter().filter(|&&take| take <= heap);
                if heap == 0 { !misere } else { !options.any(|take| loses[heap - take][1 - mover]) }
            };
            loses.push(
                [0, 1].map(|mover| if heap == won { mover == 0 } else { heap == lost || by_moves(mover) }),
            );
        }
        let rule = format!(
            "players Ann, Ben; heaps n; Ben wins if n == {won}; lose if n == {lost}; {}
            move n -= k for k in {:?} by Ann; move n -= k for k in {:?} by Ben",
            if misere { "misere" } else { "" },
            takes[0],
            takes[1]
        );
        let finding = &periods(&game(&rule), None, 0).findings[0];
        let Pattern::Repetition { outcomes: Some(letters), preperiod, .. } = &finding.pattern else {
            panic!("{finding}")
        };
        let letters = letters.chars().chain(letters[*preperiod as usize..].chars().cycle());
        let due =
            loses.iter().map(|&[ann, ben]| [['N', 'L'], ['R', 'P']][usize::from(ann)][usize::from(ben)]);
        assert!(letters.take(loses.len()).eq(due), "{rule}: {finding}");
        assert!(
            finding.certificate.as_ref().is_some_and(|proof| is_valid(&proof.to_json())),
            "{rule}: {finding}"
        );
    }
}

#[test]
fn a_saltus_of_three_is_proved() {
    let finding = &periods(&game("0.3F"), None, 0).findings[0];
    assert_eq!(finding.to_string(), "proved: g(n + 6) = g(n) + 3 from n = 0 on");
    let certificate = finding.certificate.as_ref().unwrap().to_json();
    assert!(is_valid(&certificate) && !is_valid(&certificate.replace(r#""saltus":3"#, r#""saltus":5"#)));

    let value = |heap: i64| heap / 6 * 3 + heap % 3;
    let mut options = SolveOptions::default();
    options.moves = Moves::First(1);
    let mut solver = Solver::new(&game("0.3F"), options, &Budget::default()).unwrap();
    for heaps in
        (0..12).flat_map(|more| [0, 77, 10i64.pow(15) - 1].map(|other| [10i64.pow(15) + 12 + more, other]))
    {
        let (solution, mut after) = (solver.solve(heaps).unwrap(), heaps.map(value));
        let change = &solution.moves[0].changes[0];
        let parts: Vec<i64> = change.to.iter().map(|part| part.to_i64().unwrap()).collect();
        let taken = heaps[change.heap - 1] - parts.iter().sum::<i64>();
        assert!(
            taken == 2 && !parts.contains(&0) || taken <= 2 && parts.len() == 1,
            "{heaps:?} to {parts:?}"
        );
        after[change.heap - 1] = parts.iter().fold(0, |sum, &part| sum ^ value(part));
        assert_eq!(after[0], after[1], "{heaps:?} to {parts:?}");
    }
}
