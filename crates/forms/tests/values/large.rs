//! Deep forms, long numbers and sums of many terms.

use dashu_int::IBig;
use nimlab_base::error::{ErrorKind, Result};

use super::*;

/// The values of the heaps of a partizan subtraction game.
fn heaps(arena: &mut Arena, takes: [&[usize]; 2], largest: usize) -> Result<Vec<Canonical>> {
    let mut values: Vec<Canonical> = Vec::new();
    for heap in 0..=largest {
        let after = |take: &usize| Some(values[heap.checked_sub(*take)?].clone());
        let value = arena.simplify(&mut takes.map(|takes| takes.iter().filter_map(after).collect()))?;
        values.push(value);
    }
    Ok(values)
}

fn number(numerator: i64, places: usize) -> Canonical {
    Dyadic::new(numerator.into(), places).into()
}

#[test]
fn numbers_stay_exact_past_any_word() {
    let mut arena = Arena::new(&Budget::default());
    let (mut low, mut high, mut numerator) = (number(-1, 0), number(0, 0), IBig::NEG_ONE);
    let mut random = Rng::with_seed(1);
    for places in 1..300 {
        let middle = arena.simplify(&mut [vec![low.clone()], vec![high.clone()]]).unwrap();
        assert_eq!(arena.text(&middle).unwrap(), format!("{}/{}", &numerator * 2 + 1, IBig::ONE << places));
        let goes_up = random.bool();
        numerator = numerator * 2 + u8::from(goes_up);
        *if goes_up { &mut low } else { &mut high } = middle;
    }
    let vast = arena.times(&number(i64::MIN, 1), u64::MAX).unwrap();
    let next = arena.simplify(&mut [vec![], vec![vast]]).unwrap();
    assert_eq!(arena.text(&next).unwrap(), (IBig::from(i64::MIN / 2) * u64::MAX - 1u8).to_string());
    let up = heaps(&mut arena, [&[1, 2], &[1, 3]], 2).unwrap().remove(2);
    assert_eq!(arena.times(&up, 1 << 31).unwrap_err().kind(), ErrorKind::OutOfReach);
}

#[test]
fn a_deep_form_needs_no_deep_stack() {
    let work = || {
        let mut arena = Arena::new(&Budget::default());
        let mut chain = vec![number(-1, 0)];
        for depth in 0..20_000 {
            let options = &mut [vec![number(2 * depth, 0)], vec![chain[depth as usize].clone()]];
            chain.push(arena.simplify(options).unwrap());
        }
        let (deep, star) =
            (&chain[20_000], arena.simplify(&mut [vec![number(0, 0)], vec![number(0, 0)]]).unwrap());
        let (starred, negative) = (arena.plus(deep, &star).unwrap(), arena.negative(deep).unwrap());
        assert_eq!(arena.plus(&starred, &star).unwrap(), *deep);
        assert_eq!(arena.heat(&negative).unwrap().mean, -&arena.heat(deep).unwrap().mean);
        assert!(arena.text(deep).unwrap().starts_with("{39998||||||||||||39996|||||||||||39994"));
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_form_may_be_too_long_to_write_and_still_have_an_outcome() {
    let mut arena = Arena::new(&Budget::default());
    let value = heaps(&mut arena, [&[1, 3], &[2, 3]], 200).unwrap().remove(200);
    let refusal = arena.text(&value).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::OutOfReach);
    assert!(refusal.to_string().contains("mean is 1/2"), "{refusal}");
    assert_eq!(Side::BOTH.map(|side| arena.wins(&value, side)), [true, false]);
}

#[test]
fn work_obeys_the_budget() {
    let cancelled = Budget::default();
    cancelled.cancel();
    let small = Budget::default().with_memory_limit(1 << 20);
    for (budget, kind) in [(cancelled, ErrorKind::Cancelled), (small, ErrorKind::OutOfMemory)] {
        assert_eq!(heaps(&mut Arena::new(&budget), [&[1, 3], &[2, 3]], 1 << 20).unwrap_err().kind(), kind);
    }
}

/// In a sum of switches, each side in turn takes the hottest.
#[test]
fn a_thousand_switches_are_decided_at_the_very_balance() {
    let (mut arena, mut random) = (Arena::new(&Budget::default()), Rng::with_seed(2));
    let mut sizes = Vec::from_iter((0..1001).map(|_| random.i64(1..400)));
    let mut sum = Bundle::default();
    for &size in &sizes {
        let switch = arena.simplify(&mut [vec![number(size, 0)], vec![number(-size, 0)]]).unwrap();
        sum.add(&mut arena, &switch, 1).unwrap();
    }
    sizes.sort_unstable();
    let (stop, mut showdown) = (sizes.iter().fold(0, |rest, size| size - rest), Showdown::new(sum));
    for (handicap, wins) in [(stop - 1, true), (stop, true), (stop + 1, false)] {
        let mut extra = Bundle::default();
        extra.add(&mut arena, &number(-handicap, 0), 1).unwrap();
        assert_eq!(showdown.wins_with(&mut arena, &extra, Side::Left).unwrap(), wins);
    }
    let total = showdown.sum().total(&mut arena).unwrap();
    assert_eq!(Canonical::from(arena.stop(&total, Side::Left)), number(stop, 0));
}

/// Bounds and the search are held to the canonical form of the whole, on sums too long for the trees.
#[test]
fn longer_sums_are_won_as_their_totals_are() {
    let games: [[&[usize]; 2]; 4] =
        [[&[1, 2], &[1, 3]], [&[1, 4], &[2, 3]], [&[1, 3], &[2, 3]], [&[1, 4], &[1, 2, 5]]];
    for (seed, Twins { mut arena, mut random, .. }) in seeded(40) {
        let values = heaps(&mut arena, games[seed as usize % games.len()], 9).unwrap();
        let mut sum = Bundle::default();
        for term in 0..8 {
            let value = random.choice(&values).unwrap();
            let value = if term % 2 == 0 { value.clone() } else { arena.negative(value).unwrap() };
            sum.add(&mut arena, &value, 1).unwrap();
            let mut showdown = Showdown::new(sum.clone());
            let found =
                Side::BOTH.map(|side| showdown.wins_with(&mut arena, &Bundle::default(), side).unwrap());
            let total = sum.total(&mut arena).unwrap();
            assert_eq!(found, Side::BOTH.map(|side| arena.wins(&total, side)), "seed {seed}");
        }
    }
}
