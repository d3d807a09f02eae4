//! Each operation against plain arithmetic, in every numeration.

use dashu_int::UBig;
use fastrand::Rng;

use crate::automata::{Affine, Algebra, Dfa, NumberSystem};
use crate::budget::Budget;
use crate::count::{TrackRange, count_members};
use crate::proof::mistakes::least_by;
use crate::proof::{Direction, SetMembers, members};

const SIDE: i64 = 14;

fn algebras() -> [Algebra; 3] {
    NumberSystem::USUAL.map(|numeration| Algebra::new(numeration, u64::MAX, &Budget::default()))
}

fn has(algebra: &Algebra, dfa: &Dfa, values: &[i64]) -> bool {
    algebra
        .contains(dfa, &(0..).zip(values.iter().map(|&value| UBig::from(value as u64))).collect::<Vec<_>>())
}

fn pairs() -> impl Iterator<Item = [i64; 2]> {
    (0..=SIDE).flat_map(|x| (0..=SIDE).map(move |y| [x, y]))
}

/// A random equation or inequality on three tracks, and its twin.
fn random_test(algebra: &mut Algebra, rng: &mut Rng) -> (Dfa, impl Fn([i64; 3]) -> bool + use<>) {
    let (weights, constant, is_exact) = ([(); 3].map(|_| rng.i64(-2..=2)), rng.i64(-20..=20), rng.bool());
    let (sum, bound) = (Affine::weighted((0..).zip(weights)), Affine::constant(constant));
    let dfa = if is_exact { algebra.equal(&sum, &bound) } else { algebra.at_most(&sum, &bound) };
    (dfa.unwrap(), move |values: [i64; 3]| {
        let total: i64 = weights.iter().zip(values).map(|(weight, value)| weight * value).sum();
        total == constant || total < constant && !is_exact
    })
}

#[test]
fn digits_and_numbers_agree() {
    for numeration in NumberSystem::USUAL {
        for number in (0..300u64).map(UBig::from).chain([UBig::from(7u8).pow(200)]) {
            let digits = numeration.digits(&number);
            assert_eq!(members::number(numeration, &digits), number);
            assert_ne!(digits.last(), Some(&0));
            assert!(numeration != NumberSystem::ZECKENDORF || !digits.windows(2).any(|pair| pair == [1, 1]));
        }
    }
}

#[test]
fn logic_counting_and_listing_match_arithmetic() {
    for mut algebra in algebras() {
        for seed in 0..25 {
            let rng = &mut Rng::with_seed(seed);
            let ((first, first_holds), (second, second_holds)) =
                (random_test(&mut algebra, rng), random_test(&mut algebra, rng));
            let third = Affine::track(2);
            let bounded =
                algebra.at_most(&third, &Affine::weighted([(0, 1), (1, 1)]).shifted(5).unwrap()).unwrap();
            let either = algebra.combine(&first, &second, |first, second| first != second).unwrap();
            let set = algebra.and(&either, &bounded).unwrap();
            let thirds = |[x, y]: [i64; 2]| -> Vec<i64> {
                (0..=x + y + 5).filter(|&z| first_holds([x, y, z]) != second_holds([x, y, z])).collect()
            };
            let needed =
                rng.u32(1..3) + u32::from(algebra.numeration() != NumberSystem::ZECKENDORF && rng.bool());
            let enough = algebra.at_least(needed, &set, |track| track == 2).unwrap();
            for pair in pairs() {
                assert_eq!(
                    has(&algebra, &enough, &pair),
                    thirds(pair).len() >= needed as usize,
                    "seed {seed}"
                );
            }
            let expected = pairs().filter(|&pair| thirds(pair).len() >= needed as usize).count();
            let ranges = vec![TrackRange { most: Some(UBig::from(SIDE as u64)), ..TrackRange::default() }; 2];
            let members = count_members(
                &enough,
                algebra.numeration(),
                &ranges,
                &Default::default(),
                &Default::default(),
            );
            assert_eq!(members.unwrap().count, expected.into());

            let pair = [rng.i64(0..40), rng.i64(0..40)];
            let given = [0, 1].map(|track| (track, UBig::from(pair[track as usize] as u64)));
            let listed = algebra.members(&set, &given, &[(2, Direction::Falling)], 7).unwrap().unwrap();
            let expected: Vec<_> =
                thirds(pair).into_iter().rev().take(7).map(|z| vec![UBig::from(z as u64)]).collect();
            assert_eq!(listed, expected, "seed {seed}");
        }
    }
}

#[test]
fn huge_constants_are_exact() {
    for mut algebra in algebras() {
        for constant in [i64::MAX - 1, 1_000_000_007, 7_540_113_804_746_346_429] {
            let sum = Affine::weighted([(0, 1), (1, 2)]);
            let dfa = algebra.equal(&sum, &Affine::constant(constant)).unwrap();
            for second in [0, 1, constant / 3, constant / 2] {
                assert!(has(&algebra, &dfa, &[constant - 2 * second, second]));
                assert!(!has(&algebra, &dfa, &[constant - 2 * second + 1, second]));
            }
        }
    }
}

#[test]
fn an_infinite_set_is_not_listed_but_has_a_least_member() {
    for mut algebra in algebras() {
        let sparse = algebra.lone_ones(0, 3, 2).unwrap();
        let order = [(0, Direction::Rising)];
        assert_eq!(algebra.members(&sparse, &[], &order, 1000).unwrap(), None);
        let least = least_by(&mut algebra, &sparse, &Affine::track(0)).unwrap();
        let weight = algebra.numeration().weights().nth(3).unwrap() as u64;
        assert_eq!(algebra.members(&least, &[], &order, 9).unwrap(), Some(vec![vec![weight.into()]]));
    }
}
