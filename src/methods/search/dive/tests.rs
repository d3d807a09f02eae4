//! Dives with every kind of key, alone and on threads, against the walk.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use super::layout::KeyPacking;
use super::memo::{Memo, MemoNeeds, UNKNOWN};
use super::rows::HeapCode;
use super::*;
use crate::compile::tests::rules::RandomRule;
use crate::convention;
use crate::error::Error;
use crate::eval::OpeningStates;
use crate::methods::search::Search;
use crate::rules::Definition;
use crate::structure::facts::Facts;
use crate::structure::symmetry::Symmetry;

/// How many answers came from each kind of key.
type Coverage = BTreeMap<&'static str, usize>;

fn form_and_states(text: &str, openings: &[Vec<i64>]) -> Option<(Arc<Form>, Vec<Vec<i64>>)> {
    let budget = Budget::default();
    let text = text.replace("EACH", "1 <= i <= len(h)").replace("PAIRS", "1 <= i < j <= len(h)");
    let rule = Definition::parse("rule", &text).and_then(|rule| rule.compile(&budget)).ok()?;
    let state = |heaps: &Vec<i64>| {
        let mut state = Vec::new();
        OpeningStates::new(&rule, &budget).state(heaps, &mut state).ok().map(|()| state)
    };
    Some((rule.form.clone(), openings.iter().map(state).collect::<Option<_>>()?))
}

fn kind_of_key(search: &Search) -> &'static str {
    let Some(dive) = search.dives.as_ref().and_then(|dives| dives.open.last()) else { return "given up" };
    match &dive.plan.layout.packing {
        _ if dive.plan.routine.is_none() => "not compiled",
        KeyPacking::Slots(_) => "slots",
        KeyPacking::Counts(_) => "counts",
        KeyPacking::Numbered(_) => "numbered",
        KeyPacking::Row(row) => match row.code {
            HeapCode::Outline { .. } => "outline",
            HeapCode::Cells { .. } => "cells",
            HeapCode::Subset(_) => "subset",
        },
    }
}

/// Asks both searches about each state in turn, until the walk finds one too long.
fn compare(text: &str, form: &Arc<Form>, states: &[Vec<i64>], random: &mut Rng, coverage: &mut Coverage) {
    let goal = match random.u8(..3) {
        0 if convention::of(form).has_nimbers() => Goal::Grundy,
        choice => Goal::of(form, choice == 1),
    };
    let tuning = DiveTuning {
        steps_of_walk: [0, 0, 20][random.usize(..3)],
        work_alone: 0,
        most_copies: [1, 64, 2048][random.usize(..3)],
        has_keys: random.u8(..8) > 0,
        has_arrays: random.bool(),
    };
    let budget = Budget::default().with_threads(random.usize(1..=3));
    let (mut walk, mut dive) =
        (Search::new(form.clone(), goal, &budget), Search::tuned(form.clone(), goal, tuning, &budget));
    walk.set_fuel(Some(1 << 16));
    dive.set_trial(Some(1 << 16));
    for state in states {
        // Where heaps grow for ever, one order of the moves may meet a failure and another none.
        let answer = |search: &mut Search| match search.value(state).map_err(Error::from) {
            Err(error) if error.is_too_large() => None,
            answer => Some(answer.map_err(|error| error.to_string())),
        };
        let Some(expected) = answer(&mut walk) else { return };
        let found = answer(&mut dive);
        if found.is_none() && expected.is_err() {
            return;
        }
        assert_eq!(found, Some(expected), "{goal:?} of {state:?} in\n{text}");
        *coverage.entry(kind_of_key(&dive)).or_default() += 1;
    }
}

#[test]
fn random_rules_on_a_few_heaps_agree_with_the_walk() {
    let (mut random, mut coverage) = (Rng::with_seed(1), Coverage::new());
    for round in 0..200 {
        let Some(RandomRule { text, form, heaps }) = RandomRule::new(&mut random, round % 3 > 0) else {
            continue;
        };
        let mut state = |most| {
            let memory = std::iter::repeat_n(1, form.memory.len());
            memory.chain((0..heaps).map(|_| random.i64(0..=most / heaps as i64))).collect()
        };
        let states = [8, 24, 16, 36].map(&mut state);
        compare(&text, &form, &states, &mut random, &mut coverage);
    }
    assert!(coverage["slots"] > 200 && coverage["given up"] > 20, "{coverage:?}");
}

const REMOVALS: [&str; 13] = [
    "remove h[i] for EACH",
    "remove h[i] for EACH if h[i] == max(h) or len(h) % 3 == 0",
    "remove h[i] for EACH if sum(t % 3 == h[i] % 3 for t in h) <= 2",
    "remove h[i] for EACH if h[i] + 1 not in h",
    "remove h[i] for EACH if all(j == i or h[j] != 2 * h[i] for 1 <= j <= len(h))",
    "remove h[i] for EACH if 12 / h[i] > 1",
    "remove h[i], remove h[j] for PAIRS if (h[i] + h[j]) % 3 == 0",
    "remove h[i] for x in h, each EACH if h[i] % (x + 1) == 0",
    "remove h[i] for up to 2 of EACH if h[i] % 2 == 1",
    "remove h[i] for i in [1, len(h)] if len(h) > 0",
    "remove h[i] for each i in [1, len(h)] if len(h) > 0",
    "remove h[i] for 1 <= k <= min(3, len(h)), each 1 <= i <= k",
    "remove h[i], remove h[i + 1] for 1 <= i < len(h) if h[i] <= h[i + 1]",
];

const TAKES: [&str; 11] = [
    "h[i] -= k for EACH, k >= 1",
    "h[i] -= k for 1 <= k <= 2, EACH",
    "h[i] -= k, h[j] -= k for PAIRS, k >= 1",
    "h[i] /= 2 for EACH if 0 < h[i] == max(h)",
    "h[i] -= 1 for each EACH if h[i] > 0",
    "h[i] -= 1 for some EACH if h[i] > 2",
    "h[i] -= 2, h[j] += 1 for EACH, 1 <= j <= len(h) if i != j",
    "h[j] = min(h[j], x) for EACH, 0 <= x < h[i], each i <= j <= len(h) if i > 1 or x > 0",
    "h[i] = h[i] / 2 for 1 <= k <= h[1] % 3, each k <= i <= len(h) if h[i] > k",
    "h[i] -= k, h[i - 1] += k for 2 <= i <= len(h), 1 <= k <= 2",
    "h[i] -= 1, h[i + 1] -= 1 for 1 <= i < len(h)",
];

const EDITS: [&str; 8] = [
    "split h[i] into h[i] - k for EACH, 1 <= k <= 2",
    "split h[i] into a, h[i] - a - 2 for EACH, 0 <= a <= h[i]",
    "split h[i] into h[i] / k - 1 times k for EACH, 2 <= k <= 3",
    "h[i] += h[j] - 1, remove h[j] for PAIRS",
    "h[i] = h[i] ^ h[i + 1], remove h[i + 1] for 1 <= i < len(h)",
    "remove h[i], split h[j] into h[i] + h[j] - 2 for PAIRS",
    "split h[i] into p for EACH, p in partitions(h[i] - 1) if h[i] > 0",
    "remove h[i] for each EACH if h[i] == 1",
];

const SPLITS: [&str; 5] = [
    "n -= k for 1 <= k <= 2",
    "split a, n - 2 - a for 0 <= a <= n - 2",
    "split a, n - a for 1 <= a < n if 2 * a != n",
    "split n / 3 times k for 1 <= k <= 3 if n > 1",
    "split [n / 2 - j for 0 <= j <= 2] if n > 3",
];

const SPLITS_OF_PAIRS: [&str; 3] = [
    "split (a, y), (x - a, y) for 0 < a < x",
    "split (x, 0), (0, y) if x > 0 and y > 0",
    "y -= k for 1 <= k <= 2",
];

#[test]
fn lists_rows_and_sums_agree_with_the_walk() {
    // The heading, its moves, the most heaps, and the largest heap.
    let kinds: [(&str, &[&str], usize, i64); 10] = [
        ("heaps h[]", &REMOVALS[..9], 9, 12),
        ("heaps h[]", &REMOVALS, 8, 3),
        ("heaps h[]", &REMOVALS[7..], 9, 1 << 40),
        ("heaps h[]", &TAKES[..7], 6, 5),
        ("heaps h[]", &TAKES, 5, 5),
        ("heaps h[]", &EDITS, 4, 6),
        ("sum of h[]", &EDITS, 4, 5),
        ("sum of h[]", &TAKES, 4, 4),
        ("sum of n", &SPLITS, 2, 14),
        ("sum of x, y", &SPLITS_OF_PAIRS, 4, 4),
    ];
    let endings =
        ["", "", "", "misere", "misere", "twist veto", "twist pass", "twist max:2", "twist different"];
    let aims = [
        ("memory m = 0", "m += h[i], ", "lose if m > 17\ndraw if len(h) == 0"),
        ("memory m = 0", "m = h[i] % 3, ", "win if m == 2 and xor(h) % 2 == 0"),
        ("memory m = 1", "m -= 1, ", "misere"),
        ("players Ann, Ben", "gain h[i] - 2, ", "payoff len(h)"),
        ("", "gain h[i] * 1000, ", "payoff sum(h)"),
    ];
    let (mut random, mut coverage) = (Rng::with_seed(2), Coverage::new());
    for round in 0..400 {
        let (heading, moves, most_heaps, largest) = kinds[round % kinds.len()];
        let (memory, effect, ending) = match heading == "heaps h[]" && random.u8(..3) == 0 {
            true => aims[random.usize(..aims.len())],
            false => ("", "", endings[random.usize(..endings.len())]),
        };
        let families = (0..random.usize(1..=2))
            .map(|_| format!("move {effect}{}\n", moves[random.usize(..moves.len())]));
        let text = format!("{heading}\n{memory}\n{}{ending}", families.collect::<String>());
        let step = if heading == "sum of x, y" { 2 } else { 1 };
        let mut openings =
            Vec::from_iter([most_heaps / 2, most_heaps, most_heaps].map(|heaps| {
                Vec::from_iter((0..heaps.next_multiple_of(step)).map(|_| random.i64(0..=largest)))
            }));
        openings.push(openings[2][step..].into());
        if let Some((form, states)) = form_and_states(&text, &openings) {
            compare(&text, &form, &states, &mut random, &mut coverage);
        }
    }
    for kind in ["slots", "counts", "outline", "cells", "subset", "numbered", "not compiled", "given up"] {
        assert!(coverage.get(kind) >= Some(&10), "too few of {kind}: {coverage:?}");
    }
}

#[test]
fn long_dives_agree_on_any_number_of_threads() {
    let chomp = format!("heaps h[]; move {}", TAKES[7]);
    let cases: [(&str, Vec<i64>, Goal); 6] = [
        (&chomp, vec![8; 7], Goal::Outcome),
        (
            "heaps h[]; move remove h[i] for EACH if h[i] + 3 not in h or len(h) % 4 == 0",
            (1..14).collect(),
            Goal::Grundy,
        ),
        (
            "sum of n; move split a, n - k - a for 1 <= k <= 2, 0 <= a <= n - k; misere",
            vec![24],
            Goal::Length,
        ),
        ("heaps h[]; move h[i] -= k for EACH, k >= 1; twist veto", vec![9, 11, 12, 14], Goal::Outcome),
        // These outgrow their first keys, and need two words.
        ("heaps h[]; move h[i] /= k for EACH, 900 <= k <= 901 if h[i] > i", vec![1 << 27; 4], Goal::Grundy),
        (
            "heaps a, b; move a += k for 1 <= k <= 2; move b += a; lose if a + b > 500",
            vec![1, 1],
            Goal::Length,
        ),
    ];
    for (text, heaps, goal) in cases {
        let (form, states) = form_and_states(text, &[heaps]).unwrap();
        let mut walk = Search::new(form.clone(), goal, &Budget::default());
        walk.set_fuel(None);
        let expected = walk.value(&states[0]).map_err(Error::from).unwrap();
        for threads in [1, 4] {
            let tuning = DiveTuning {
                steps_of_walk: 0,
                work_alone: 0,
                has_arrays: threads == 1,
                ..DiveTuning::default()
            };
            let mut dive =
                Search::tuned(form.clone(), goal, tuning, &Budget::default().with_threads(threads));
            assert_eq!(dive.value(&states[0]).map_err(Error::from).unwrap(), expected, "{text}");
            assert!(!["given up", "not compiled"].contains(&kind_of_key(&dive)), "{text}");
        }
    }
}

#[test]
fn a_memo_keeps_its_entries_as_keys_and_codes_widen() {
    let (mut random, budget) = (Rng::with_seed(3), Budget::default());
    let empty = MemoNeeds { key_bound: Some(u128::MAX), ..MemoNeeds::default() };
    let (mut memo, mut expected) = (Memo::new(empty, &budget).unwrap(), BTreeMap::new());
    for (key_bits, code_bits) in [(8, 2), (12, 7), (12, 62), (40, 62), (100, 62), (127, 62)] {
        for _ in 0..1500 {
            let key = random.u128(..1 << key_bits);
            assert_eq!(memo.get(key), expected.get(&key).copied().unwrap_or(UNKNOWN));
            let code = *expected.entry(key).or_insert_with(|| random.u64(1..1 << code_bits));
            while memo.is_crowded() || !memo.insert(key, code) {
                let mut needs = empty;
                needs.include(key, code);
                memo = memo.rebuilt(needs, &mut |key| Ok(Some(key)), &budget).unwrap();
            }
            memo.note(1);
        }
        let mut codes = Vec::new();
        memo.get_all(&Vec::from_iter(expected.keys().copied()), &mut codes);
        assert!(codes.iter().eq(expected.values()), "{key_bits} and {code_bits} bits");
    }
}

#[test]
fn moves_are_skipped_only_where_a_group_cannot_clash_and_must_shrink() {
    let may_skip = |family: &str| {
        Facts::may_skip_moves(&form_and_states(&format!("heaps h[]; move {family}"), &[]).unwrap().0)
    };
    assert!(may_skip(TAKES[7]));
    assert!(!may_skip("h[j] = min(h[j], x) for EACH, 0 <= x <= h[i], each i <= j <= len(h)"));
    assert!(!may_skip("h[j] = min(h[j], x) for EACH, 0 <= x < h[i], each i <= j <= len(h) if j != 2"));
    assert!(!may_skip("h[j] = x for EACH, 0 <= x < h[i], each i <= j <= len(h)"));
    assert!(!may_skip("h[i] = min(h[j], x) for EACH, 0 <= x < h[i], each i <= j <= len(h)"));
}

#[test]
fn pairs_in_order_are_interchangeable_if_their_effects_are() {
    let is_symmetric = |family: &str| {
        Symmetry::of(&form_and_states(&format!("heaps h[]; move {family}"), &[]).unwrap().0).is_some()
    };
    assert!([TAKES[2], REMOVALS[6], EDITS[3], EDITS[5]].into_iter().all(is_symmetric));
    assert!(!is_symmetric("remove h[i], split h[j] into h[i] - h[j] for PAIRS"));
    assert!(!is_symmetric("remove h[i], split h[j] into 1, h[j] - 1 for PAIRS"));
}
