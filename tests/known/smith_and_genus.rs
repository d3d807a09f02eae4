//! Smith values and genera, against published ones and the theory of Nim.

use super::*;

fn asking(game: &Game, ask: impl FnOnce(&mut SolveOptions)) -> Oracle {
    let mut options = SolveOptions::default();
    ask(&mut options);
    Oracle(Solver::new(game, options, &Budget::default()).unwrap())
}

#[test]
fn fair_shares_has_its_smith_values() {
    let entry = entry("smith_and_genus", "fair_shares");
    let (values, mut oracle) = (
        entry["values"].as_object().unwrap(),
        asking(&example("fair_shares"), |options| options.value = true),
    );
    assert_eq!(values.len(), 11 + 42 + 56);
    for (position, value) in values {
        let heaps: Vec<i64> = position.split('+').map(|heap| heap.parse().unwrap()).collect();
        assert_eq!(oracle.solve(&heaps).value.unwrap(), *value, "{position}");
    }
}

#[test]
fn three_games_have_their_published_genera() {
    for name in ["grundy", "0.77", "0.07"] {
        let mut oracle = asking(&game(name), |options| options.genus = true);
        let genera: Vec<String> = (0..=20).map(|n| oracle.solve(&[n]).genus.unwrap()).collect();
        assert_eq!(genera.join(","), entry("smith_and_genus", name)["genera"], "{name}");
    }
}

#[test]
fn nim_positions_are_tame() {
    let mut oracle = asking(&game("nim+misere"), |options| options.genus = true);
    let many: Vec<i64> = (1..=200).collect();
    for (heaps, genus) in [(&[1, 1, 1][..], "1"), (&[12, 1], "13"), (&[2, 2], "0^0"), (&many, "200^200")] {
        let solution = oracle.solve(heaps);
        assert_eq!((solution.genus.as_deref(), solution.tame), (Some(genus), Some(true)));
    }
}

/// Heaps below 4 are as in Nim. A heap of 4 can go round by 5, and has the value inf(0,1,2,3).
#[test]
fn a_sum_of_many_parts_with_cycles_is_solved_by_adding() {
    let game = game("sum of n; draws; move n -= k for k >= 1; move n += 1 if n == 4");
    let heaps: Vec<i64> = (1..=300).map(|n| n % 4).collect();
    let mut oracle = asking(&game, |_| ());
    assert_eq!(oracle.solve(&heaps).outcome, Fate::Loss);
    let won = [&heaps[..], &[4]].concat();
    assert_eq!(oracle.solve(&won).moves[0].text, "take 4 from heap 301");
    assert_eq!(oracle.solve(&[&won[..], &[4]].concat()).outcome, Fate::Draw);
}

#[test]
fn a_winning_split_lists_the_copies_that_cancel() {
    let game = game("sum of n; move n -= 1; move split 1 times 3 if n == 4");
    for method in METHODS {
        let solution = solve(&game, &[4, 1], Moves::All, method);
        assert_eq!(solution.moves[0].changes[0].to, [1, 1, 1].map(nimlab::Int::from), "{method:?}");
    }
}
