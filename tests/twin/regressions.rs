//! The smallest game that showed each bug.

use nimlab::{Budget, Game, Method, Outcome, SolveOptions, Solver, Table, TableRequest};

#[test]
fn a_test_may_relate_a_heap_of_a_list_to_the_take() {
    let game =
        Game::parse("heaps h[]; move h[i] -= k for 1 <= i <= len(h), k >= 1 if k < h[i]; misere").unwrap();
    let mut options = SolveOptions::default();
    options.method = Some(Method::Search);
    let mut solver = Solver::new(&game, options, &Budget::default()).unwrap();
    assert_eq!(solver.solve([3, 3]).unwrap().outcome, Outcome::Loss);
}

#[test]
fn a_part_may_have_no_heaps() {
    let solution = Game::parse("kayles+pass+late-pass").unwrap().solve([3]).unwrap();
    assert_eq!(solution.grundy, Some(2.into()));
}

#[test]
fn a_part_without_heaps_does_not_decide_the_method() {
    let game = Game::parse("heaps x; memory m = 1; move x -= 2; move m -= 1 if m > 0").unwrap();
    let table = Table::new(&game, &TableRequest::new(9), &Budget::default()).unwrap();
    assert_eq!(table.method(), Method::Proof);

    let mut options = SolveOptions::default();
    options.method = Some(Method::Table);
    let solution = Solver::new(&game, options, &Budget::default()).unwrap().solve([2]).unwrap();
    assert_eq!((solution.method, solution.outcome), (Method::Table, Outcome::Loss));
}

#[test]
fn a_twist_accepts_a_move_that_is_never_allowed() {
    let text = "heaps x; move x -= 1; move x -= k for k >= 2 if x >= k and x - 8 >= 2 * x; twist largest";
    assert_eq!(Game::parse(text).unwrap().solve([2]).unwrap().outcome, Outcome::Loss);
}
