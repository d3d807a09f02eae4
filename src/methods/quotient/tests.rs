//! Stand-ins against real levels, and the checker against a plain search.

use std::collections::HashMap;

use super::*;
use crate::Game;
use crate::proof::Element;

fn finder(code: &str, small_heaps: usize, budget: &Budget) -> QuotientFinder {
    let rule = Game::parse(&format!("{code}+misere")).unwrap().definition.compile(budget).unwrap();
    let tuning = QuotientTuning { most_elements: 300, most_copies: 20, small_heaps };
    QuotientFinder::tuned(&rule.form, tuning, budget).unwrap()
}

fn random_code(dice: &mut fastrand::Rng) -> String {
    format!("0.{:03o}", dice.usize(1..512))
}

#[test]
fn stand_ins_change_no_quotient() {
    let (budget, mut dice, mut compared) = (Budget::default(), fastrand::Rng::with_seed(1), 0);
    for _ in 0..60 {
        let code = random_code(&mut dice);
        let mut finders = [64, dice.usize(..8)].map(|small_heaps| finder(&code, small_heaps, &budget));
        let heap =
            finders.iter_mut().map(|own| (own.reach(40, USUAL_STEPS), own.last_heap()).1).min().unwrap();
        let [real, stood_in] = finders.map(|mut own| own.quotient_to(heap).unwrap());
        assert_eq!(real.monoid().written(), stood_in.monoid().written(), "{code} to {heap}");
        assert_eq!(real.elements(), stood_in.elements(), "{code} to {heap}");
        compared += usize::from(real.monoid().order() > 20);
    }
    assert!(compared >= 15, "{compared}");
}

#[test]
fn work_that_is_stopped_anywhere_goes_on_to_the_same_quotient() {
    let budget = Budget::default();
    let [mut whole, mut stopped] = [(); 2].map(|()| finder("0.15", 16, &budget));
    whole.reach(usize::MAX, USUAL_STEPS).unwrap();
    let stops = (1..).take_while(|&slice| stopped.reach(usize::MAX, f64::from(slice) * 5e4).is_err()).count();
    assert!(stops > 10, "{stops}");
    assert_eq!(stopped.quotient().monoid().written(), whole.quotient().monoid().written());
    assert_eq!(stopped.quotient().coverage(), whole.quotient().coverage());
}

fn loses(game: &MisereHeap, heaps: &[usize], known: &mut HashMap<Vec<usize>, bool>) -> bool {
    if let Some(&loses) = known.get(heaps) {
        return loses;
    }
    let (mut options, mut meter) = (Vec::new(), Meter::new(&Budget::default()));
    for (index, &heap) in heaps.iter().enumerate() {
        let mut add = |parts: &[usize]| options.push([&heaps[..index], parts, &heaps[index + 1..]].concat());
        game.each_option(heap, &mut meter, &mut add).unwrap();
    }
    options.iter_mut().for_each(|option| option.sort());
    let loses = !options.is_empty() && !options.iter().any(|option| loses(game, option, known));
    known.insert(heaps.into(), loses);
    loses
}

/// The quotient of one heap fewer is right on most sums, so what the checker must find is well hidden.
#[test]
fn the_checker_admits_a_heap_only_where_search_agrees() {
    let (budget, mut dice, mut verdicts) = (Budget::default(), fastrand::Rng::with_seed(2), [0; 2]);
    for _ in 0..80 {
        let (code, heap, mut known) = (random_code(&mut dice), dice.usize(3..9), HashMap::new());
        let mut finder = finder(&code, 64, &budget);
        let Ok(smaller) = finder.reach(heap - 1, USUAL_STEPS).and_then(|()| finder.quotient_to(heap - 1))
        else {
            continue;
        };
        let (game, monoid) = (smaller.game(), smaller.monoid());
        let mut sums = vec![Vec::new()];
        for size in 1..=heap {
            let more = |sum: &Vec<usize>| {
                Vec::from_iter((0..4).map(|copies| [&sum[..], &vec![size; copies]].concat()))
            };
            sums = sums.iter().flat_map(more).filter(|sum| sum.iter().sum::<usize>() <= 26).collect();
        }
        for last in monoid.elements() {
            let elements: Vec<Element> = [smaller.elements(), &[last]].concat();
            let agrees = sums.iter().all(|sum| {
                monoid.loses(monoid.product(sum.iter().map(|&own| elements[own])))
                    == loses(game, sum, &mut known)
            });
            let is_admitted = QuotientCheck::of(game, monoid, elements, &mut Meter::new(&budget)).is_ok();
            assert!(agrees || !is_admitted, "{code}: heap {heap} as element {last}");
            verdicts[usize::from(is_admitted)] += 1;
        }
    }
    assert!(verdicts[0] > 200 && verdicts[1] > 40, "{verdicts:?}");
}
