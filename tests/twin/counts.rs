//! Counts under every mix of flags, against a visit to each opening.

use arbitrary::Unstructured;
use nimlab::{Budget, CountRequest, Fate, Game, Method, Outcome};

use crate::aimed;
use crate::aimed::counts::{CountQuestion, check_counts};
use crate::case::SmallCase;
use crate::compare::all_within;
use crate::seeds::{Coverage, Draws, any_text, check_seeds};

/// Games that some route counts with no table, and sums of unlike or wide parts.
fn countable_game(data: &mut Unstructured) -> (String, &'static [&'static str], usize) {
    let (least, more) = (data.within(1..=3), data.within(0..=4));
    let most = least + more;
    let text = match data.below(12) {
        0..=2 => "sum of n; move n -= k for k >= 1".into(),
        3 => return ("sum of n; move n -= k for k >= 1".into(), &["misere"], 1),
        4 => any_text!(
            data,
            "sum of n; move n -= k for {least} <= k <= {most}",
            "sum of n; move n -= k for k >= {least}",
            "sum of n; assume n != {most}; assume n >= {least}; move n -= k for k >= 1",
        ),
        5 => any_text!(
            data,
            "sum of n; move n -= k for k in divisors(n) if k < n",
            "sum of n; move n -= k for k in divisors(n)",
            "sum of n; move n -= k for k in divisors(n) if k < n - 1",
            "sum of n; move n -= k for 1 <= k < n if n % k == 0",
            "sum of n; move n -= k for 1 <= k <= n / 2 if n % k == 0",
        ),
        6 => any_text!(
            data,
            "heaps h[]; move h[i] -= k for up to {least} of 1 <= i <= len(h), k >= 1",
            "heaps h[]; move h[i + 1] -= k, h[i] += k for 1 <= i < len(h), k >= 1",
        ),
        7 | 8 => format!("sum of n; move n -= k for k in [{least}, {}]", least + 1 + more % 2),
        9 => format!("sum of n; memory m = {least}; move n -= k, m = k for 1 <= k <= m + 1"),
        10 => {
            return (
                "sum of a, b; assume a != b + 1; move a -= 1; move a -= k, b -= k for k >= 1".into(),
                &[],
                2,
            );
        }
        _ => return (format!("heaps a, b, c; move a -= {least}; move b -= k, c -= 1 for k >= 1"), &[], 3),
    };
    (text, &[], 1)
}

/// Of every opening that the rule does not leave out.
fn fates(case: &SmallCase, heap_counts: impl Iterator<Item = usize>, max: i64) -> Vec<(Vec<i64>, Fate)> {
    let (mut twin, mut fates) = (case.twin(), Vec::new());
    for heaps in heap_counts.flat_map(|heaps| all_within(vec![0..=max; heaps])) {
        let opening = twin.opening(&heaps);
        if twin.is_assumed(&opening) {
            fates.push((heaps, if twin.value(&opening) == 0 { Fate::Loss } else { Fate::Win }));
        }
    }
    fates
}

#[test]
fn counts_by_learned_automata() {
    let games = [
        ("heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1; move x -= k, y -= k for k >= 1", 2),
        ("heaps x, y; assume x != y + 1; move x -= 1; move x -= 2, y -= 1; move y -= 2", 2),
        ("sum of n; move n -= k for k in [1, 2]", 3),
        ("sum of n; move n -= k for k >= 1; move split k, n - k for 1 <= k < n", 2),
        ("heaps n; memory m = n - 1; move n -= k, m = k for 1 <= k <= m", 1),
    ];
    let check = |&(text, heaps): &(&str, usize), data: &mut Unstructured, coverage: &mut Coverage| {
        let case = SmallCase::new(text, Vec::new(), heaps);
        let max = if text.contains("split") { 4 } else { [30, 7, 5][heaps - 1] };
        let question = CountQuestion::new(data, [heaps; 2], max).for_automata();
        question.check(&case.game(), &fates(&case, heaps..=heaps, max), &[Some(Method::Proof)], coverage);
    };
    check_seeds(50, |data| data.one_of(&games), check).assert_each(&["Proof: a proved automaton"], 20);
}

#[test]
fn counts_of_sums_and_solved_games() {
    let check = |(text, twists, width): &(String, &[&str], usize),
                 data: &mut Unstructured,
                 coverage: &mut Coverage| {
        let most = if *width == 3 { 3 } else { data.within(1..=4 / width) * width };
        let fewest = if data.one_in(4) { *width } else { most };
        let max = data.within(1..=if text.contains("+= k") { 3 } else { [20, 9, 6, 4][most - 1] });
        let case = SmallCase::new(text, twists.iter().map(|twist| twist.to_string()).collect(), most);
        let fates = fates(&case, (fewest..=most).step_by(*width), max);
        for _ in 0..6 {
            // A proof for many coupled heaps is slow to find.
            let proves = most == 1 && !text.contains("memory") || most == 2 && text.contains("in [");
            let forced = if proves && data.one_in(2) { Method::Proof } else { Method::Table };
            let methods = [None, Some(Method::Theory), Some(forced)];
            CountQuestion::new(data, [fewest, most], max).check(&case.game(), &fates, &methods, coverage);
        }
    };
    let routes = [
        "Theory: runs of equal values",
        "Theory: frequencies of Grundy values",
        "Theory: Grundy values, total by total",
        "Theory: binary columns, digit by digit",
        "Theory: a proved automaton",
        "Theory: each opening solved in turn",
        "Table: frequencies of Grundy values",
        "Table: Grundy values, total by total",
        "Table: bit-parallel rays",
        "Proof: a proved period",
    ];
    check_seeds(140, countable_game, check).assert_each(&routes, 3);
}

/// Their quotients are tame, wild, infinite, and of moves that no period can cover.
fn misere_sum(data: &mut Unstructured) -> String {
    let (take, more) = (data.within(1..=3), data.within(1..=3));
    any_text!(
        data,
        "sum of n; move split a, n - k - a for k in [1, 2], 0 <= a <= n - k",
        "sum of n; move n -= {take}; move split a, n - {more} - a for 1 <= a < n - {more}",
        "sum of n; move split a, n - {take} - a for 0 <= a <= n - {take}",
        "sum of n; move n -= 1 if n == 1; move n -= 2 if n > 2; move n -= 3",
        "sum of n; assume n != {more}; move n -= k for k in [{take}, {take} + {more}]",
        "sum of n; move split a, n - a for 1 <= a < n if 2 * a < n",
    )
}

#[test]
fn counts_by_misere_quotients() {
    let check = |text: &String, data: &mut Unstructured, coverage: &mut Coverage| {
        let most = data.within(1..=4);
        let fewest = if data.one_in(4) { 1 } else { most };
        let max = data.within(1..=[16, 8, 5, 4][most - 1]);
        let case = SmallCase::new(text, vec!["misere".into()], most);
        let fates = fates(&case, fewest..=most, max);
        for _ in 0..6 {
            let methods = [None, Some(Method::Table)];
            CountQuestion::new(data, [fewest, most], max).check(&case.game(), &fates, &methods, coverage);
        }
    };
    check_seeds(40, misere_sum, check).assert_each(&["Table: products in the misère quotient"], 50);
}

#[test]
fn counts_with_draws_players_memories_and_assumptions() {
    let coverage = check_seeds(80, aimed::rule_with_aims, check_counts);
    coverage.assert_each(&["a draw", "a named player", "an opening left out"], 3);
    check_seeds(24, aimed::rule_that_climbs_or_loops, check_counts).assert_each(&["a draw"], 3);
}

/// Bounds of any size take the routes that a small table never needs. A narrow band of them is still few openings.
#[test]
fn counts_in_a_band_of_huge_heaps() {
    let games = [
        "nim",
        "nim+misere",
        "range:3,17",
        "kayles",
        "0.8",
        "lasker",
        "moore:2",
        "wythoff",
        "kayles+misere",
        "0.123+misere",
    ];
    let check = |name: &&str, data: &mut Unstructured, coverage: &mut Coverage| {
        let game = Game::parse(name).unwrap();
        let heaps = if *name == "wythoff" { 2 } else { data.within(2..=3) };
        let least: i64 =
            if heaps < 3 && data.one_in(2) { 0 } else { (1 << data.within(30..=58)) - data.within(0..=9) };
        let max: Vec<i64> = (0..heaps).map(|_| least + data.within(0..=9)).collect();
        let mut request = CountRequest::default();
        (request.min, request.wins) = (least.into(), data.one_in(2));
        request.sorted = data.one_in(3);
        request.max = max.iter().map(|&max| max.into()).collect();
        let is_automatic = matches!(*name, "nim" | "nim+misere" | "lasker" | "wythoff");
        request.condition = (is_automatic && data.one_in(2)).then(|| "h[1] % 3 != 1".into());
        let mut solver = nimlab::Solver::new(&game, Default::default(), &Budget::default()).unwrap();
        let mut openings = all_within(Vec::from_iter(max.iter().map(|&max| least..=max)));
        openings.retain(|heaps| !request.sorted || heaps.is_sorted());
        openings.retain(|heaps| request.condition.is_none() || heaps[0] % 3 != 1);
        let wins = |heaps: &Vec<i64>| solver.solve(heaps.clone()).unwrap().outcome == Outcome::Win;
        let due = openings.iter().map(wins).filter(|&wins| wins == request.wins).count();
        request.method = matches!(*name, "wythoff" | "lasker" | "kayles" | "0.8").then_some(Method::Proof);
        let count = game.count(&request, &Budget::default()).unwrap();
        assert_eq!(count.value, due.into(), "{request:?}");
        coverage.add(count.kernel.to_string());
    };
    let routes =
        ["runs of equal values", "a proved period", "a proved automaton", "products in the misère quotient"];
    check_seeds(60, |data| data.one_of(&games), check).assert_each(&routes, 2);
}
