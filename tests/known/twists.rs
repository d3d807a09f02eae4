//! Nim under each combination of twists, against an independent brute force.

use nimlab::Outcome;

use super::*;

const LISTS: [(&str, usize, u64); 2] = [("losing_two_heaps_to_6", 2, 6), ("losing_three_heaps_to_4", 3, 4)];

fn each_case(check: impl Fn(&str, &Value, Option<Method>)) {
    let cases = entries("twists");
    assert_eq!(cases.len(), 25);
    for case in &cases {
        METHODS.into_iter().for_each(|method| check(case["game"].as_str().unwrap(), case, method));
    }
}

fn positions(list: &Value) -> Vec<Vec<i64>> {
    list.as_array().unwrap().iter().map(numbers).collect()
}

#[test]
fn tables_count_the_losses() {
    each_case(|name, case, method| {
        for size in case["losing_counts"].as_array().unwrap() {
            let [heaps, max, count] = ["heaps", "max", "count"].map(|key| size[key].as_u64().unwrap());
            let table = table(&game(name), &request(heaps as usize, max, Contents::Count, method));
            assert_eq!(table.count_losses().unwrap(), count.into(), "{name} {size} by {method:?}");
        }
    });
}

#[test]
fn tables_list_the_losses() {
    each_case(|name, case, method| {
        for (key, heaps, max) in LISTS {
            assert_eq!(
                losses(&game(name), heaps, max, method),
                positions(&case[key]),
                "{name} by {method:?}"
            );
        }
    });
}

#[test]
fn solving_each_position_finds_the_same_losses() {
    each_case(|name, case, method| {
        let mut options = SolveOptions::default();
        options.method = method;
        let mut solver = Solver::new(&game(name), options, &Budget::default()).unwrap();
        for (key, heaps, max) in LISTS {
            let all = table(&game("nim"), &request(heaps, max, Contents::Outcomes, None));
            let mut lost = rows(&all, |row| row.position.to_vec());
            lost.retain(|heaps| solver.solve(heaps.iter().copied()).unwrap().outcome == Outcome::Loss);
            assert_eq!(lost, positions(&case[key]), "{name} by {method:?}");
        }
    });
}

#[test]
fn the_order_of_twists_does_not_matter() {
    each_case(|name, case, method| {
        let reversed: Vec<&str> = name.rsplit('+').filter(|&part| part != "nim").collect();
        let game = reversed.into_iter().try_fold(game("nim"), Game::with_twists).unwrap();
        assert_eq!(losses(&game, 3, 4, method), positions(&case["losing_three_heaps_to_4"]), "{name}");
    });
}
