//! Answers and counts past the reach of tables.

use nimlab::{Contents, ErrorKind, Int, Method, Moves, Outcome, SolveOptions, Solver, Table, TableRequest};

use super::*;

fn int(text: &str) -> Int {
    text.parse().unwrap()
}

fn solver(game: &Game, method: Option<Method>, moves: Moves) -> Solver {
    let mut options = SolveOptions::default();
    (options.method, options.moves) = (method, moves);
    Solver::new(game, options, &Budget::default()).unwrap()
}

fn count(text: &str, heaps: usize, max: &str, sorted: bool, method: Option<Method>) -> nimlab::Result<Int> {
    let mut request = TableRequest::up_to(int(max))?;
    (request.heaps, request.contents, request.sorted, request.method) =
        (Some(heaps), Contents::Count, sorted, method);
    Table::new(&game(text), &request, &Budget::default())?.count_losses()
}

#[test]
fn proofs_give_the_moves_that_closed_forms_give() {
    let sizes = ["7^300", "3^531", "10^253", "2^200"].map(int);
    let fibonacci = game("fibonacci").set("limit", "10^200").unwrap();
    for (game, heaps) in [
        (game("nim"), 4),
        (game("nim+misere"), 3),
        (game("wythoff"), 2),
        (game("nim+pass"), 2),
        (fibonacci, 1),
    ] {
        let [proof, theory] = [Method::Proof, Method::Theory]
            .map(|method| solver(&game, Some(method), Moves::First(4)).solve(&sizes[..heaps]).unwrap());
        assert_eq!((proof.outcome, &proof.moves), (theory.outcome, &theory.moves), "{}", game.rule_text());
    }
}

#[test]
fn proofs_list_splits_as_the_values_do() {
    for text in ["lasker", "sum of n; move n -= 1; move split n / 2 times 3 if n > 0 and n % 2 == 0"] {
        let [mut proof, mut search] =
            [Method::Proof, Method::Search].map(|method| solver(&game(text), Some(method), Moves::First(5)));
        for heaps in [[0, 0], [3, 9], [40, 23], [64, 17], [50, 2], [1, 36]] {
            let (proved, searched) = (proof.solve(heaps).unwrap(), search.solve(heaps).unwrap());
            assert_eq!((proved.grundy, proved.moves), (searched.grundy, searched.moves), "{text} {heaps:?}");
        }
    }
}

#[test]
fn three_heap_veto_nim_is_solved_at_any_size() {
    let mut solver = solver(&game("nim+veto"), None, Moves::Enough);
    let mut heaps = ["10^300", "7^350", "3^600"].map(int);
    let solution = solver.solve(&heaps).unwrap();
    assert_eq!((solution.outcome, solution.method, solution.moves.len()), (Outcome::Win, Method::Proof, 2));
    let change = &solution.moves[0].changes[0];
    heaps[change.heap - 1] = change.to[0].clone();
    assert_eq!(solver.solve(&heaps).unwrap().outcome, Outcome::Loss);
    assert_eq!(
        count("nim+veto", 3, "1500", true, Some(Method::Proof)).unwrap(),
        count("nim+veto", 3, "1500", true, Some(Method::Table)).unwrap()
    );
}

#[test]
fn counts_reach_past_64_bits() {
    // Any two heaps below a power of two fix the third.
    assert_eq!(count("nim", 3, "1267650600228229401496703205375", false, None).unwrap(), int("2^200"));
    assert_eq!(count("nim+max:3", 1, "10^30", false, None).unwrap(), int("250000000000000000000000000001"));
    assert_eq!(
        count("subtract:1", 2, "10^20", true, None).unwrap(),
        int("2500000000000000000100000000000000000001")
    );
    // The empty heap, and the Fibonacci numbers from 1 to the 87th.
    assert_eq!(count("fibonacci", 1, "10^18", false, None).unwrap(), 87.into());
    let refusal = count("subtract:squares", 1, "10^30", false, None).unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::OutOfReach && refusal.to_string().contains("no proof was found"),
        "{refusal}"
    );
}

#[test]
fn a_test_under_each_keeps_its_role_when_it_is_simplified() {
    let blocked =
        "heaps h[]; move h[i] -= k for each 1 <= i <= len(h), 1 <= k <= 1 if len(h) == 2 ? h[i] > 0 : k > 0";
    let outer = "heaps x, y; move h[i] -= k for 1 <= m <= 2, each 1 <= i <= 2, 1 <= k <= min(m, h[i]) if m == 2 and k > 1 or h[i] > 0";
    for text in [blocked, outer] {
        let mut solvers = [Method::Proof, Method::Table, Method::Search]
            .map(|method| solver(&game(text), Some(method), Moves::All));
        for heaps in (0..25).map(|index| [index / 5, index % 5]) {
            let [proof, table, search] = solvers
                .each_mut()
                .map(|solver| solver.solve(heaps).map(|found| (found.outcome, found.moves)).unwrap());
            assert_eq!([&proof, &table], [&search; 2], "{text} at {heaps:?}");
        }
    }
    assert_eq!(game(blocked).solve([0, 1]).unwrap().outcome, Outcome::Loss);
}

#[test]
fn a_take_that_is_given_back_ends_at_the_heap_by_every_method() {
    let rule =
        game("heaps h[]; move h[i] -= k + 1, h[j] += k for 1 <= i <= len(h), 1 <= j <= len(h), k >= 5");
    for method in [None, Some(Method::Proof), Some(Method::Search)] {
        let mut solver = solver(&rule, method, Moves::All);
        let losses = (0..8).filter(|&heap| solver.solve([heap]).unwrap().outcome == Outcome::Loss);
        assert_eq!(losses.collect::<Vec<_>>(), [0, 1, 2, 3, 4, 6], "{method:?}");
    }
}
