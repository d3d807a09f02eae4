//! Arithmetic and Beatty terms in many numerations, against plain integers.

use dashu_base::SquareRoot;
use dashu_int::UBig;
use fastrand::Rng;
use nimlab_base::budget::Budget;
use nimlab_check::Provable;
use nimlab_check::automata::{Affine, Algebra, Dfa, NumberSystem, PlaceRule};
use nimlab_check::induction::Model;
use nimlab_rules::{Definition, Formula};

fn ostrowski(first: &[u8], repeated: &[u8]) -> NumberSystem {
    let rules = |quotients: &[u8]| Vec::from_iter(quotients.iter().map(|&own| [own, 1, 0, 0]));
    NumberSystem::new(&[vec![[first[0], 0, 0, 0]], rules(&first[1..])].concat(), &rules(repeated)).unwrap()
}

fn systems() -> Vec<NumberSystem> {
    vec![
        NumberSystem::ZECKENDORF,
        NumberSystem::PELL,
        NumberSystem::TRIBONACCI,
        NumberSystem::in_base(5).unwrap(),
        ostrowski(&[3, 2], &[1, 2]),
        NumberSystem::new(&[[3, 0, 0, 0]], &[[2, 2, 0, 0]]).unwrap(),
        NumberSystem::new(&[], &[[2, 0, 0, 0], [3, 0, 0, 0]]).unwrap(),
        NumberSystem::new(&[[2, 0, 0, 0], [1, 1, 0, 0]], &[[1, 0, 1, 0]]).unwrap(),
    ]
}

fn has(system: NumberSystem, dfa: &Dfa, values: &[UBig]) -> bool {
    let digits: Vec<Vec<u8>> = values.iter().map(|value| system.digits(value)).collect();
    let letter =
        |place| system.letter(digits.iter().map(|own| own.get(place).map_or(0, |&own: &u8| own.into())));
    let places = digits.iter().map(Vec::len).max().unwrap_or(0);
    dfa.accepts((0..places).fold(0, |state, place| dfa.row(state)[letter(place)]))
}

fn algebra(system: NumberSystem) -> Algebra {
    Algebra::new(system, u64::MAX, &Budget::default())
}

#[test]
fn the_numerals_are_just_the_greedy_digits() {
    const PLACES: u32 = 6;
    for system in systems() {
        let (numerals, radix) = (algebra(system).numerals(1).unwrap(), system.radix());
        for row in 0..radix.pow(PLACES) {
            let digits = (0..PLACES as usize).map(|place| system.digit(row, place));
            let worth: i64 =
                digits.clone().zip(system.weights()).map(|(own, weight)| own as i64 * weight).sum();
            let greedy = system.digits(&worth.unsigned_abs().into());
            let is_greedy = system.letter(greedy.into_iter().map(usize::from)) == row;
            assert_eq!(numerals.accepts(digits.fold(0, |state, own| numerals.row(state)[own])), is_greedy);
        }
        let large = UBig::from(7u8).pow(900);
        let worths = system.digits(&large).into_iter().zip(system.exact_weights());
        assert_eq!(worths.map(|(digit, weight)| weight * digit).sum::<UBig>(), large);
    }
}

#[test]
fn rules_that_are_not_greedy_make_no_numeration() {
    let unsound: [(&[PlaceRule], &[PlaceRule]); 6] = [
        (&[], &[]),
        (&[], &[[1, 0, 0, 0]]),
        (&[], &[[1, 1, 0, 0]]),
        (&[[2, 0, 0, 0]], &[[1, 2, 0, 0]]),
        (&[[2, 0, 0, 0]], &[[0, 1, 0, 0]]),
        (&[], &[[255, 0, 0, 0]]),
    ];
    assert!(unsound.iter().all(|(start, repeated)| NumberSystem::new(start, repeated).is_none()));
    assert_eq!(ostrowski(&[2, 2], &[2, 2]), NumberSystem::PELL);
    for system in systems() {
        let stored = serde_json::to_string(&system).unwrap();
        assert_eq!(serde_json::from_str::<NumberSystem>(&stored).unwrap(), system);
    }
}

#[test]
fn equations_and_inequalities_match_arithmetic() {
    let rng = &mut Rng::with_seed(1);
    for system in systems() {
        let mut algebra = algebra(system);
        for round in 0..4 {
            let weights = if round < 3 { vec![rng.i64(-3..=-1), rng.i64(1..=2)] } else { vec![-1, 1, 1] };
            let constant = if round == 0 { rng.i64(..) / 4 } else { rng.i64(-9..=9) };
            let (sum, bound) = (Affine::weighted((0..).zip(weights.clone())), Affine::constant(constant));
            let (equal, at_most) =
                (algebra.equal(&sum, &bound).unwrap(), algebra.at_most(&sum, &bound).unwrap());
            for _ in 0..400 {
                // The first number all but balances the others, where a wrong carry would show.
                let bits = rng.u32(1..100);
                let mut values: Vec<i128> = weights.iter().map(|_| rng.i128(0..1 << bits)).collect();
                let gap = |values: &[i128]| {
                    values.iter().zip(&weights).map(|(own, &weight)| own * i128::from(weight)).sum::<i128>()
                        - i128::from(constant)
                };
                values[0] = (values[0] - gap(&values) / i128::from(weights[0]) + rng.i128(-1..=1)).max(0);
                let numbers: Vec<UBig> = values.iter().map(|&own| own.unsigned_abs().into()).collect();
                let found = (has(system, &equal, &numbers), has(system, &at_most, &numbers));
                assert_eq!(
                    found,
                    (gap(&values) == 0, gap(&values) <= 0),
                    "{system:?} {weights:?} {values:?}"
                );
            }
        }
    }
}

#[test]
fn beatty_terms_match_integer_roots() {
    let (budget, rng) = (Budget::default(), &mut Rng::with_seed(2));
    let definition = Definition::parse("rule", "heaps x, y; move x -= 1").unwrap();
    let form = definition.compile(&budget).unwrap().form;
    let set_of = |system, text: &str| {
        let formula = Formula::new(text, &definition, &form, Some(2), &budget).unwrap().expression;
        let model = Model::new(&mut algebra(system), &form, 2, &[]).unwrap();
        model.formula_set(&mut algebra(system), &formula, Provable::Losing)
    };
    let cases: [(_, u32, u32); 10] = [
        (NumberSystem::ZECKENDORF, 5, 1),
        (NumberSystem::ZECKENDORF, 5, 4),
        (NumberSystem::PELL, 2, 1),
        (NumberSystem::PELL, 8, 1),
        (NumberSystem::PELL, 1, 2),
        (NumberSystem::BINARY, 9, 4),
        (ostrowski(&[2], &[1, 2]), 3, 1),
        (ostrowski(&[3], &[1, 2]), 3, 1),
        (ostrowski(&[3], &[3]), 13, 1),
        (ostrowski(&[2], &[4]), 5, 1),
    ];
    for (system, above, below) in cases {
        let set = set_of(system, &format!("y == isqrt({above} * (x - 3) ** 2 / {below})")).unwrap();
        let large = (0..100).map(|_| rng.u128(..) >> rng.u32(8..120));
        for x in (0..200).chain(large) {
            let root = (UBig::from(x.abs_diff(3)).sqr() * above / below).sqrt();
            let holds = |y: UBig| has(system, &set, &[x.into(), y]);
            assert!(holds(root.clone()) && !holds(&root + 1u8), "{above}/{below} at {x}");
            assert!(root.is_zero() || !holds(root - 1u8));
        }
    }
    for other in
        ["isqrt(2 * x * x)", "isqrt(5 * x * y)", "isqrt(5 * x * x + 1)", "isqrt(-5 * x * x)", "isqrt(5 * x)"]
    {
        assert!(set_of(NumberSystem::ZECKENDORF, &format!("y == {other}")).is_err(), "{other}");
    }
}

#[test]
fn factors_joined_downwards_are_their_product() {
    let rng = &mut Rng::with_seed(3);
    for system in [NumberSystem::ZECKENDORF, NumberSystem::PELL, ostrowski(&[3], &[1, 2])] {
        let algebra = &mut algebra(system);
        for _ in 0..8 {
            let factors = [[0, 2], [2, 3], [3, 1]].map(|[first, second]| {
                let sum = Affine::weighted([(first, 1), (second, rng.i64(-2..=-1))]);
                let bound = Affine::constant(rng.i64(-3..=3));
                if rng.bool() { algebra.equal(&sum, &bound) } else { algebra.at_most(&bound, &sum) }.unwrap()
            });
            let product = algebra.all(&factors).unwrap();
            let turned = factors.map(|factor| algebra.downward(&factor).unwrap());
            let joined = algebra.joined(&turned, &|track| track >= 2).unwrap();
            assert_eq!(joined, algebra.exists(&product, |track| track >= 2).unwrap());
        }
    }
}
