//! Canonical forms against published values, and sums that only values can solve.

use nimlab::ErrorKind;

use super::*;

/// Toads step or hop to the right, and frogs to the left. A cell is 1 if empty, 2 for a toad and 3 for a frog.
const TOADS_AND_FROGS: &str = "players Toads, Frogs; sum of h[]
    move h[i] = 1, h[i + 1] = 2 for 1 <= i < len(h) if h[i] == 2 and h[i + 1] == 1 by Toads
    move h[i] = 1, h[i + 2] = 2 for 1 <= i < len(h) - 1 if h[i] == 2 and h[i + 1] == 3 and h[i + 2] == 1 by Toads
    move h[i] = 1, h[i - 1] = 3 for 1 < i <= len(h) if h[i] == 3 and h[i - 1] == 1 by Frogs
    move h[i] = 1, h[i - 2] = 3 for 2 < i <= len(h) if h[i] == 3 and h[i - 1] == 2 and h[i - 2] == 1 by Frogs";

fn valuing(game: &Game) -> Oracle {
    let mut options = SolveOptions::default();
    (options.moves, options.value) = (Moves::First(0), true);
    Oracle(Solver::new(game, options, &Budget::default()).unwrap())
}

fn value(oracle: &mut Oracle, heaps: &[i64]) -> String {
    oracle.solve(heaps).value.unwrap()
}

#[test]
fn partizan_subtraction_has_the_values_means_and_temperatures_of_cgsuite() {
    let mut compared = 0;
    for entry in entries("canonical_forms").iter().filter(|entry| entry["id"] == "subtraction_values") {
        let (left, right) = (numbers(&entry["left"]), numbers(&entry["right"]));
        let mut oracle = valuing(&example_with("partizan_subtraction", &[("SL", &left), ("SR", &right)]));
        for field in ["value", "mean", "temperature"] {
            for (heap, expected) in
                (entry["from"].as_i64().unwrap()..).zip(entry[field].as_array().into_iter().flatten())
            {
                let solution = serde_json::to_value(oracle.solve(&[heap])).unwrap();
                assert_eq!(&solution[field], expected, "{field} of {heap}: {left:?} against {right:?}");
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 15 + 15 + 31 + 31 + 1);
}

#[test]
fn cutcake_has_its_published_forms() {
    let (entry, mut oracle) = (entry("draws_and_players", "cutcake"), valuing(&example("cutcake")));
    for (columns, expected) in (0..).zip(numbers(&entry["values"])) {
        assert_eq!(value(&mut oracle, &[entry["rows"].as_i64().unwrap(), columns]), expected.to_string());
    }
    // Winning Ways: both sides are halved until one is 1.
    for (rows, columns) in [(3, 100), (40, 9), (33, 63)] {
        let halvings = i64::min(rows, columns).ilog2();
        assert_eq!(
            value(&mut oracle, &[rows, columns]),
            ((columns >> halvings) - (rows >> halvings)).to_string()
        );
    }
}

#[test]
fn partizan_euclid_has_its_published_forms() {
    let euclid = game(
        "players Left, Right; heaps p, q
         move p = q, q = p % q if q > 0 and p % q > 0 by Left
         move p = q, q = q - p % q if q > 0 and p % q > 0 by Right",
    );
    let (entry, mut oracle) = (entry("canonical_forms", "partizan_euclid"), valuing(&euclid));
    let found =
        Vec::from_iter((0..=8).map(|second| value(&mut oracle, &[entry["first"].as_i64().unwrap(), second])));
    assert_eq!(Value::from(found), entry["values"]);
}

/// From Winning Ways, chapters 1 and 3.
#[test]
fn toads_and_frogs_has_its_textbook_values() {
    let mut oracle = valuing(&game(TOADS_AND_FROGS));
    let cell = |letter| " .TF".find(letter).unwrap() as i64;
    for (rows, expected) in
        [("T..", "2"), ("T.F", "*"), ("TT.FF", "*"), ("T.TFF", "^"), ("T.TFF T.F T.TFF", "^^*")]
    {
        assert_eq!(value(&mut oracle, &Vec::from_iter(rows.chars().map(cell))), expected, "{rows}");
    }
}

/// One edge of Left's under many of Right's.
#[test]
fn a_string_of_hackenbush_is_exact_past_any_word() {
    let stalk = game("players L, R; sum of n; move n = 0 if n > 0 by L; move n = k for 1 <= k < n by R");
    assert_eq!(value(&mut valuing(&stalk), &[129]), "1/340282366920938463463374607431768211456");
}

#[test]
fn a_pass_of_ones_own_is_worth_a_move() {
    let rule = game("players L, R; heaps n; move n -= 1 by L; twist pass-each; twist late-pass");
    let rule = rule.set("passes", "3").unwrap();
    assert_eq!(value(&mut valuing(&rule), &[2]), "4");
    assert_eq!(value(&mut valuing(&rule.mover("R").unwrap()), &[2]), "0");
}

#[test]
fn a_thousand_mixed_parts_are_solved_with_a_winning_move() {
    let mut random = fastrand::Rng::with_seed(1);
    for takes in ["[1, 2] by L; move n -= k for k in [1, 3]", "[1, 3] by L; move n -= k for k in [2, 3]"] {
        let rule = game(&format!("players L, R; sum of n; move n -= k for k in {takes} by R"));
        let heaps = Vec::from_iter((0..1000).map(|_| random.i64(0..40)));
        let won = solve(&rule, &heaps, Moves::First(1), None);
        assert_eq!(won.winner, Some(Some("L".into())));
        assert!(!Oracle::new(&rule.mover("R").unwrap()).wins(&after(&heaps, &won.moves[0])));
    }
}

#[test]
fn a_form_that_is_too_long_to_write_still_gives_the_outcome() {
    let rule =
        game("players L, R; sum of n; move n -= k for k in [1, 3] by L; move n -= k for k in [2, 3] by R");
    let refusal = valuing(&rule).0.solve([100]).unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::OutOfReach && refusal.to_string().contains("mean is 1"),
        "{refusal}"
    );
    let mut options = SolveOptions::default();
    options.explain = true;
    let mut solver = Solver::new(&rule, options, &Budget::default()).unwrap();
    assert!(solver.solve([6, 2]).unwrap().explanation.concat().contains("(2) has value {1|0}"));
    let solved = solver.solve(80..120).unwrap();
    assert!(solved.winner == Some(Some("L".into())) && solved.explanation.concat().contains("has value {"));
}

#[test]
fn a_sum_that_outgrows_the_memory_still_gives_its_mean() {
    let rule =
        game("players L, R; sum of n; move n -= k for k in [1, 3] by L; move n -= k for k in [2, 3] by R");
    let mut options = SolveOptions::default();
    options.value = true;
    let mut solver = Solver::new(&rule, options, &Budget::default().with_memory_limit(2 << 20)).unwrap();
    let refusal = solver.solve(21..=50).unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::OutOfMemory && refusal.to_string().contains("mean is 15,"),
        "{refusal}"
    );
}

/// Left's first move at 2 is her last, since Right must then empty the heap or lose.
#[test]
fn a_fault_that_needs_two_moves_running_is_no_error_of_the_game() {
    for (again, kind, said) in
        [("n = 2", ErrorKind::BadInput, "return to"), ("n = 1 / (n - 1)", ErrorKind::RuleFailed, "twice")]
    {
        let rule = game(&format!(
            "players L, R; sum of n; move n = 1 if n == 2 by L; move {again} if n == 1 by L; move n = 0 if n == 1 by R"
        ));
        assert!(!Oracle::new(&rule).wins(&[2, 0]));
        let refusal = valuing(&rule).0.solve([2, 0]).unwrap_err();
        assert!(refusal.kind() == kind && refusal.to_string().contains(said), "{refusal}");
    }
}
