//! Each way to value heaps, against a plain loop over the moves that the rule lists.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::mex::WAYS;
use super::*;
use crate::convention::{self, Tally};
use crate::game::{RuleGame, Ruleset};
use crate::rules::{Definition, Form};

const MOVES: [&str; 32] = [
    "n -= k for 1 <= k <= n / 2",
    "n -= k for k >= 1 if 3 * k < n",
    "n -= k for k >= 1 if k * k <= n",
    "n -= k for k >= 2 if k * (k - 1) / 2 <= n % 50",
    "n -= k for k >= 1 if 2 ** k <= n and k != 3",
    "n -= k for 1 <= k <= n % 37 + 1",
    "n -= k for 1 <= k <= popcount(n)",
    "n -= k for 1 <= k <= sum(digits(n))",
    "n -= k for min(digits(n)) < k <= max(digits(n))",
    "n -= k for 1 <= k <= n * n % 211",
    "n -= k for 1 <= k <= n & -n",
    "n -= k for n / 7 < k <= n / 3 if n % 3 != 1",
    "n -= k for k > n / 9",
    "n -= k for 1 <= k <= 90 if k < 3 or 5 * k > n and k < n / 2",
    "n -= k for 1 <= k <= 500 / n if n > 0",
    "n -= k for 1 <= k <= V[n % 5 + 1] if n in primes",
    "n = t for n / 3 <= t <= n / 2 if n > 0",
    "n = t for 0 <= t < n if t * t <= n and t ** 4 >= n",
    "n = t for 0 <= t < n if t * t * t > n and 4 * t < n",
    "n = t for isqrt(isqrt(n - 1)) < t <= isqrt(n) if n > 1",
    "n = t for n * 7 % 101 <= t <= n * 11 % 199 if t < n",
    "n = t for 0 <= t <= n % 13 if n > 20",
    "n = n / 2 + k for -1 <= k <= 2 if n > 4",
    "n = n / 2 if n > 0",
    "n = (n + 1) / 2 if n > 1",
    "n = 9 * n / 10 if n > 40",
    "n /= k for 2 <= k <= 6 if n > 0",
    "n /= k for k in [3, 4] if n >= 100",
    "n = isqrt(n) if n > 1",
    "n -= 1",
    "n -= k for 3 <= k <= 70",
    "n -= d for d in digits(n) if d > 0",
];
const ENDINGS: [&str; 9] = [
    "",
    "",
    "",
    "misere",
    "twist veto",
    "twist veto:2",
    "misere\ntwist veto",
    "twist max:40",
    "lose if n % 97 == 5",
];

fn form_of(text: &str) -> Arc<Form> {
    let rule = Definition::parse("rule", text).and_then(|rule| rule.compile(&Budget::default()));
    rule.unwrap_or_else(|error| panic!("{error}\n{text}")).form
}

fn line_of(form: &Form, wants_grundy: bool) -> Option<HeapLine> {
    let convention = convention::of(form);
    let goal = match convention.has_nimbers() && wants_grundy {
        true => RangeGoal::Grundy,
        false => RangeGoal::Outcome(convention.quota().unwrap()),
    };
    Some(HeapLine::new(Arc::new(reading::read(form)?), goal, &Budget::default()))
}

fn options(game: &mut RuleGame, heap: i64) -> BTreeSet<i64> {
    let mut options = BTreeSet::new();
    let listed = game.each_option(&vec![heap], |option, _| {
        options.insert(option[0]);
        Ok(true)
    });
    listed.map(|()| options).unwrap()
}

fn plain_value(goal: RangeGoal, options: impl Iterator<Item = u32>) -> u32 {
    let options = Vec::from_iter(options);
    match goal {
        RangeGoal::Grundy => {
            let mut is_seen = vec![false; options.len() + 1];
            options
                .iter()
                .filter(|&&value| value as usize <= options.len())
                .for_each(|&value| is_seen[value as usize] = true);
            is_seen.iter().position(|is_seen| !is_seen).unwrap() as u32
        }
        RangeGoal::Outcome(quota) => {
            let winning = options.iter().filter(|&&value| value == 0).count() as u64;
            quota.outcome(Tally { winning, moves: options.len() as u64 }).is_win().into()
        }
    }
}

fn reach(line: &mut HeapLine, heaps: &[i64]) -> Option<LinePlan> {
    let plan = line.plan(heaps.iter().copied().map(HeapSpan::of_heap).collect()).ok()?;
    line.follow(&plan).ok().map(|()| plan)
}

#[test]
fn runs_and_steps_agree_with_a_plain_loop() {
    let (mut random, mut compared, mut with_long_runs) = (Rng::with_seed(1), 0, 0);
    for case in 0..160 {
        let others = Vec::from_iter((0..random.usize(..3)).map(|_| MOVES[random.usize(..MOVES.len())]));
        let moves = [&[MOVES[case % MOVES.len()]], &others[..]].concat().join("\nmove ");
        let text = format!(
            "param V = [9, 0, 140, 2, 33]\nheaps n\nmove {moves}\n{}",
            ENDINGS[random.usize(..ENDINGS.len())]
        );
        let (form, wants_grundy, end) = (form_of(&text), random.u8(..4) > 0, random.i64(200..700));
        let Some(mut line) = line_of(&form, wants_grundy) else {
            assert!(moves.split("\nmove ").all(|played| MOVES[29..31].contains(&played)), "{text}");
            continue;
        };
        let (mut game, mut expected) = (RuleGame::new(form.clone(), &line.budget), Vec::<u32>::new());
        for heap in 0..end {
            expected.push(plain_value(
                line.goal,
                options(&mut game, heap).iter().map(|&option| expected[option as usize]),
            ));
        }
        let mut check = |line: &mut HeapLine, random: &mut Rng| {
            assert_eq!(Vec::from_iter((0..end).map_while(|heap| line.value(heap))), expected, "{text}");
            let (heap, mut listed) = (random.i64(0..end), BTreeSet::new());
            let (value, options) = (expected[random.usize(..=heap as usize)], options(&mut game, heap));
            assert!(line.options_with(value, heap, usize::MAX, |option| _ = listed.insert(option)).is_ok());
            assert!(
                options.into_iter().filter(|&option| expected[option as usize] == value).eq(listed),
                "{heap} in\n{text}"
            );
        };
        assert!(line.find_runs(end / 3, None).and_then(|()| line.find_runs(end, None)).is_ok(), "{text}");
        check(&mut line, &mut random);
        with_long_runs += usize::from(line.runs.within(HeapSpan::new(0, end)).len() < 40);
        for way in WAYS {
            let mut line = line_of(&form, wants_grundy).unwrap();
            let mut table = StepTable::new(&line.rule, line.goal, way, &line.budget).ok().unwrap();
            table.lanes = random.i64(1..300);
            assert!(
                [end / 2, end].iter().all(|&end| table.extend(&line.rule, end, &line.budget).is_ok()),
                "{text}"
            );
            // So many searches make it copy the table to runs.
            (line.table, line.searched) = (Some(table), random.i64(0..2) << 40);
            check(&mut line, &mut random);
        }
        compared += 1;
    }
    assert!(compared > 150 && with_long_runs > 25, "{compared}, {with_long_runs}");
}

/// The values of taking at most half are known: `g(2m) = m` and `g(2m + 1) = g(m)`.
#[test]
fn values_outgrow_two_bytes_in_each_way_that_keeps_up() {
    const END: i64 = 600_000;
    let line = line_of(&form_of("heaps n\nmove n -= k for 1 <= k <= n / 2"), true).unwrap();
    for way in WAYS {
        let mut table = StepTable::new(&line.rule, line.goal, way, &line.budget).ok().unwrap();
        assert!(table.extend(&line.rule, END, &line.budget).is_ok());
        assert!(
            (0..END as u32).all(|heap| table.values.get(heap as usize) == heap >> heap.trailing_ones() >> 1)
        );
    }
}

#[test]
fn large_heaps_that_reach_few_others_agree_with_a_plain_recursion() {
    fn value(
        heap: i64,
        goal: RangeGoal,
        game: &mut RuleGame,
        known: &mut hashbrown::HashMap<i64, u32>,
    ) -> u32 {
        if let Some(&value) = known.get(&heap) {
            return value;
        }
        let values =
            Vec::from_iter(options(game, heap).into_iter().map(|option| value(option, goal, game, known)));
        *known.entry(heap).or_insert(plain_value(goal, values.into_iter()))
    }
    let moves = [
        "n = t for 0 <= t <= n % 90 if t < n",
        "n = t for popcount(n) <= t <= sum(digits(n)) if t < n",
        "n = n / 3 + k for 0 <= k <= n % 3 if n > 5",
        "n /= k for 2 <= k <= 6 if n > 0",
        "n = n / 2 + k for 0 <= k <= 3 if n > 6",
        "n = isqrt(n) if n > 1",
    ];
    let (mut random, mut with_lone, mut by_runs) = (Rng::with_seed(2), 0, 0);
    for _ in 0..30 {
        let [first, second] = [(); 2].map(|()| moves[random.usize(..moves.len())]);
        let text = format!("heaps n\nmove {first}\nmove {second}\n{}", ENDINGS[random.usize(..7)]);
        let form = form_of(&text);
        let mut line = line_of(&form, true).unwrap();
        let (mut game, mut known) = (RuleGame::new(form, &line.budget), hashbrown::HashMap::new());
        for _ in 0..2 {
            let heaps = [(); 2].map(|()| random.i64(1 << 30..1 << 32));
            let plan = reach(&mut line, &heaps).unwrap_or_else(|| panic!("{heaps:?} in\n{text}"));
            *if plan.lone.is_empty() { &mut by_runs } else { &mut with_lone } += 1;
            for heap in heaps {
                assert_eq!(
                    line.value(heap),
                    Some(value(heap, line.goal, &mut game, &mut known)),
                    "{heap} in\n{text}"
                );
            }
        }
    }
    assert!(with_lone > 10 && by_runs > 3, "{with_lone}, {by_runs}");
}

#[test]
fn a_rule_that_fails_or_cycles_in_play_is_left_to_search() {
    for moves in [
        "n -= k for 1 <= k <= n / 2 if 100 / (n - 317) != 1000",
        "n -= k for 1 <= k <= n / 2 if k + 1 / (n - 317) <= n + 1 / (n - 317)",
        "n -= k for 1 <= k <= n / 2 if k * k < 500 + 1 / (n - 317)",
        "n -= k for 1 <= k <= n / 2 if 1 / (k - 200) == 1 / (k - 200)",
        "n -= k for min(1, abs(n - 317)) <= k <= n / 2",
        "n = t for n / 3 <= t <= n / 2",
    ] {
        for wants_grundy in [false, true] {
            let Some(mut line) = line_of(&form_of(&format!("heaps n\nmove {moves}")), wants_grundy) else {
                continue;
            };
            assert!(reach(&mut line, &[700]).is_none() && line.find_runs(701, None).is_err(), "{moves}");
        }
    }
}

#[test]
fn a_small_heap_that_play_never_reaches_may_cycle() {
    let [mut looping, mut guarded] = ["", " if n > 0"].map(|guard| {
        line_of(&form_of(&format!("heaps n\nmove n = t for (n + 2) / 3 <= t <= n / 2{guard}")), true).unwrap()
    });
    assert!(reach(&mut looping, &[5000]).and(reach(&mut guarded, &[5000])).is_some());
    assert!(
        (1..=5000).all(|heap| looping.value(heap).is_some() && looping.value(heap) == guarded.value(heap))
    );
    assert!(reach(&mut looping, &[0]).is_none());
}
