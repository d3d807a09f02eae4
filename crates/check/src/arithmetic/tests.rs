//! The solver against a trial of every point of a box.

use dashu_int::IBig;
use fastrand::Rng;

use super::{LinearSum, Proposition, StepsLeft, Unknown, UnknownValues, solve};

const REACH: i64 = 4;

fn random_sum(rng: &mut Rng) -> LinearSum {
    let (constant, largest) = (LinearSum::number(rng.i64(-12..=12)), rng.i64(1..=7));
    (0..3).fold(constant, |sum, index| {
        sum.plus_multiple(&rng.i64(-largest..=largest).into(), &Unknown(index).into())
    })
}

fn random_proposition(rng: &mut Rng, depth: u8) -> Proposition {
    let sum = random_sum(rng);
    match rng.u8(..if depth == 0 { 3 } else { 6 }) {
        0 => Proposition::natural(sum),
        1 => Proposition::zero(&sum),
        2 => Proposition::between(&LinearSum::default(), &sum, &LinearSum::number(rng.i64(1..=3))),
        3 => !random_proposition(rng, depth - 1),
        4 => random_proposition(rng, depth - 1).and(random_proposition(rng, depth - 1)),
        _ => random_proposition(rng, depth - 1).or(random_proposition(rng, depth - 1)),
    }
}

#[test]
fn a_solution_is_found_just_where_one_exists() {
    let side = 2 * REACH + 1;
    let point = |cell: i64| {
        (0..3).map(|axis| (Unknown(axis), (cell / side.pow(axis as u32) % side - REACH).into())).collect()
    };
    let points: Vec<UnknownValues> = (0..side.pow(3)).map(point).collect();
    let (low, high) = (LinearSum::number(-REACH), LinearSum::number(REACH));
    let in_box =
        Proposition::all((0..3).map(|axis| Proposition::between(&low, &Unknown(axis).into(), &high)));
    let mut verdicts = [0; 2];
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let claim =
            Proposition::all((0..rng.u8(1..=5)).map(|_| random_proposition(&mut rng, 2))).and(in_box.clone());
        let Some(solution) = solve([&claim], &StepsLeft::new(100_000)) else { continue };
        verdicts[usize::from(solution.is_some())] += 1;
        match solution {
            Some(values) => assert!(claim.holds_at(&values), "seed {seed}"),
            None => assert!(!points.iter().any(|point| claim.holds_at(point)), "seed {seed}"),
        }
    }
    assert!(verdicts[0] > 300 && verdicts[1] > 300 && verdicts[0] + verdicts[1] > 1400, "{verdicts:?}");
}

#[test]
fn huge_constants_cost_nothing() {
    let (huge, x) = (IBig::from(10).pow(40), LinearSum::from(Unknown(0)));
    let near_multiple =
        |offset: i64| Proposition::equal(&x.times(&huge), &LinearSum::number(huge.pow(2) + offset));
    assert_eq!(solve([&near_multiple(1)], &StepsLeft::new(20)), Some(None));
    assert_eq!(x.at(&solve([&near_multiple(0)], &StepsLeft::new(20)).unwrap().unwrap()), huge);
}
