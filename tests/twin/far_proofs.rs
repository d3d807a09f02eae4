//! Recurrences, numerations and statements about values must fit the big-integer twin, far from every table.

use std::collections::BTreeMap;

use nimlab::{
    Budget, Certainty, CheckOptions, Contents, Game, Guess, Method, Moves, Outcome, Solution, Solver, Table,
    TableRequest,
};
use num_bigint::BigInt;

use crate::compare::solve_options;
use crate::huge::claims::to_engine;
use crate::naive::{Twin, TwinSettings};

fn twin_of(rule: &str) -> Twin<BigInt> {
    Twin::new(rule, &[], &TwinSettings::new())
}

fn by_proof(rule: &str) -> impl FnMut(&[BigInt]) -> Solution + use<> {
    let options = solve_options(Some(Method::Proof), Moves::First(0), false);
    let mut solver = Solver::new(&Game::parse(rule).unwrap(), options, &Budget::default()).unwrap();
    move |heaps| solver.solve(heaps.iter().map(to_engine)).unwrap()
}

fn huge_number(rng: &mut fastrand::Rng) -> BigInt {
    (rng.u128(..) >> rng.u32(..90)).into()
}

/// Levine's theorem on Maximum Nim (arXiv:math/0409408), for a limit that rises by 0 or 1 with each stick.
fn maximum_nim(limit: &impl Fn(&BigInt) -> BigInt, mut heap: BigInt) -> BigInt {
    while heap > BigInt::ZERO && limit(&heap) == limit(&(&heap - 1)) {
        heap -= limit(&heap) + 1;
    }
    limit(&heap)
}

#[test]
fn a_recurrence_gives_the_values_of_huge_heaps() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (numerator, denominator) in [(1, 2), (1, 3), (2, 3), (3, 7)] {
        let rule = format!("sum of n; move n -= k for 1 <= k <= {numerator} * n / {denominator}");
        let limit = |heap: &BigInt| heap * numerator / denominator;
        let (mut twin, mut solve) = (twin_of(&rule), by_proof(&rule));
        for heap in (0..40).map(BigInt::from) {
            let value = twin.value(&twin.opening(std::slice::from_ref(&heap)));
            assert_eq!(maximum_nim(&limit, heap), value.into(), "{rule}");
        }
        for heap in (0..40).map(|_| huge_number(&mut rng)) {
            let value = solve(std::slice::from_ref(&heap)).grundy.unwrap();
            assert_eq!(value.to_string(), maximum_nim(&limit, heap).to_string(), "{rule}");
        }
    }
}

/// Fraenkel's formula for the losses of Wythoff's game, where the two takes may differ by less than `gap`.
fn is_beatty_pair(gap: u32, [x, y]: &[BigInt; 2]) -> bool {
    beatty_pair(gap, &((x.max(y) - x.min(y)) / gap)) == [x.min(y).clone(), x.max(y).clone()]
}

fn beatty_pair(gap: u32, index: &BigInt) -> [BigInt; 2] {
    let smaller = (index * 2u32 - index * gap + (index * index * (gap * gap + 4)).sqrt()) / 2u32;
    [smaller.clone(), smaller + index * gap]
}

#[test]
fn automata_in_zeckendorf_and_pell_digits_give_huge_beatty_pairs() {
    let mut rng = fastrand::Rng::with_seed(2);
    let straight = "heaps x, y; move x -= k for 1 <= k <= x; move y -= k for 1 <= k <= y; \
                    move x -= k, y -= k for 1 <= k <= x";
    let slanted = "; move x -= k + 1, y -= k for 1 <= k <= y; move x -= k, y -= k + 1 for 1 <= k <= x";
    for (gap, rule) in [(1, straight.to_string()), (2, format!("{straight}{slanted}"))] {
        let (mut twin, mut solve) = (twin_of(&rule), by_proof(&rule));
        for heaps in (0..144).map(|cell| [cell / 12, cell % 12].map(BigInt::from)) {
            assert_eq!(is_beatty_pair(gap, &heaps), twin.value(&twin.opening(&heaps)) == 0, "{heaps:?}");
        }
        for _ in 0..40 {
            let [x, y] = beatty_pair(gap, &huge_number(&mut rng));
            for heaps in [[x.clone(), y.clone()], [y + rng.i32(-2..=2), x + rng.i32(-2..=2)]] {
                assert_eq!(solve(&heaps).outcome == Outcome::Loss, is_beatty_pair(gap, &heaps), "{heaps:?}");
            }
        }
    }
}

/// By Schwenk's theorem, each loss is the sum of the last one and the one three before that.
#[test]
fn an_automaton_in_a_learned_numeration_counts_huge_losses() {
    let rule = "heaps n; memory limit = n - 1; move n -= k, limit = 3 * k for 1 <= k <= limit";
    let mut twin = twin_of(rule);
    let mut losses = [0, 1, 2, 3, 4, 6].map(BigInt::from).to_vec();
    (5..220).for_each(|last| losses.push(&losses[last] + &losses[last - 3]));
    for heap in (0..25).map(BigInt::from) {
        assert_eq!(losses.contains(&heap), twin.value(&twin.opening(&[heap])) == 0);
    }
    for (max, count) in [(losses[220].clone(), 221u64), (&losses[220] - 1, 220)] {
        let mut request = TableRequest::up_to(to_engine(&max)).unwrap();
        (request.contents, request.method) = (Contents::Count, Some(Method::Proof));
        let table = Table::new(&Game::parse(rule).unwrap(), &request, &Budget::default()).unwrap();
        assert_eq!(table.count_losses().unwrap(), count.into(), "up to {max}");
    }
}

const FAR_HEAP: u64 = 10u64.pow(18);

/// Up to [`FAR_HEAP`] the rule takes 1 to `most`, whose values are known. From there on, the twin finds the options.
fn far_values(rule: &str, most: u64) -> BTreeMap<BigInt, u64> {
    let twin = twin_of(rule);
    let mut values: BTreeMap<_, _> =
        (FAR_HEAP - 20..FAR_HEAP).map(|heap| (BigInt::from(heap), heap % (most + 1))).collect();
    for heap in (FAR_HEAP..FAR_HEAP + 60).map(BigInt::from) {
        let options = twin.results(&twin.opening(std::slice::from_ref(&heap)));
        let option_values: Vec<u64> = options.iter().map(|option| values[&option.heaps[0]]).collect();
        values.insert(heap, twin.value_from(&option_values));
    }
    values
}

#[test]
fn a_statement_in_a_region_is_proved_only_if_it_holds_past_a_far_change() {
    let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(3), Vec::new());
    for _ in 0..12 {
        let (most, residue) = (rng.u64(1..=3), rng.u64(..3));
        let rule = format!(
            "heaps n; move n -= k for 1 <= k <= {most}; move n -= {} if n == {FAR_HEAP}",
            rng.u64(1..=2) * (most + 1) - rng.u64(..=1)
        );
        let (period, values) = (most + 1, far_values(&rule, most));
        let in_region = (FAR_HEAP - 20..FAR_HEAP + 50).filter(|heap| heap % 3 == residue);
        let holds = in_region.map(BigInt::from).all(|heap| values[&heap] == values[&(&heap + period)]);
        let mut options = CheckOptions::default();
        (options.max, options.region) = (Some(12), Some(format!("n % 3 == {residue}")));
        let guess = Guess::Holds(format!("grundy(n + {period}) == grundy"));
        let verdict =
            Game::parse(&rule).unwrap().check(&guess, &options, &Budget::default()).unwrap().verdict;
        assert_ne!(
            verdict,
            if holds { Certainty::Refuted } else { Certainty::Proved },
            "{rule}: {options:?}"
        );
        verdicts.push((holds, verdict));
    }
    assert!(verdicts.contains(&(true, Certainty::Proved)), "{verdicts:?}");
    assert!(verdicts.iter().any(|(holds, _)| !holds), "{verdicts:?}");
}
