//! The readings of expressions and moves as automata, and of formulas as periods, against the evaluator.

use std::collections::BTreeSet;

use dashu_int::UBig;
use fastrand::Rng;

use crate::automata::{Algebra, NumberSystem};
use crate::budget::Budget;
use crate::eval::{Mover, Results};
use crate::game::Positions;
use crate::methods::sequence::{Period, parity_mask};
use crate::proof::*;
use crate::rules::{Definition, Formula, Rule};

fn compiled(text: &str) -> (Definition, Rule) {
    let definition = Definition::parse("rule", text).unwrap();
    let rule = definition.compile(&Budget::default()).unwrap();
    (definition, rule)
}

fn algebra(numeration: NumberSystem) -> Algebra {
    Algebra::new(numeration, 3_000_000, &Budget::default())
}

fn model(rule: &Rule, heaps: usize, ranges: &[MemoryRange], numeration: NumberSystem) -> Sought<Model> {
    Ok(Model::new(&mut algebra(numeration), &rule.form, heaps, ranges)?)
}

fn on_tracks(values: &[i64]) -> Vec<(u32, UBig)> {
    (0..).zip(values.iter().map(|&value| UBig::from(value as u64))).collect()
}

fn random_formula(rng: &mut Rng, names: &[&str], depth: usize) -> String {
    if depth == 0 {
        return if rng.bool() { names[rng.usize(..names.len())].into() } else { rng.i64(0..6).to_string() };
    }
    let shapes = [
        "A + B",
        "A - B",
        "A - B",
        "3 * A",
        "A * (B % 3)",
        "A / 3",
        "A % 5",
        "A % 4",
        "A / (B % 2)",
        "A % (B % 3 + 1)",
        "A ^ B",
        "A & B",
        "A | 5",
        "A & 6",
        "A >> 1",
        "A << (B % 2)",
        "abs(A)",
        "min(A, B)",
        "max(A, B)",
        "A < B",
        "A == B",
        "A >= B",
        "A != B",
        "not A",
        "A and B",
        "A or B",
        "A ? B : C",
        "A in [-2, 1, 7]",
        "A in fibonacci",
        "popcount(A) % 2",
        "popcount(A) <= 1",
        "gcd(A, 6)",
        "2 ** (A % 3)",
        "[A, 4, B][C % 3 + 1]",
        "h[A % 3]",
        "A % 7 in primes",
        "count(h, A)",
        "min(v for v in h if v > A)",
        "sum(v / 2 for v in h if v != A)",
        "any(2 * v == B for A <= v <= C)",
        "all(v % 3 for A < v < B)",
        "A in [B, C]",
    ];
    let shape = shapes[rng.usize(..shapes.len())];
    let mut fill = |character: char| {
        let depth = rng.usize(..depth);
        if character.is_ascii_uppercase() {
            format!("({})", random_formula(rng, names, depth))
        } else {
            character.into()
        }
    };
    shape.chars().map(&mut fill).collect()
}

#[test]
fn a_formula_that_is_read_has_the_same_value_everywhere() {
    let ((definition, rule), budget) = (compiled("heaps x, y; move x -= 1"), Budget::default());
    let mut read = 0;
    for seed in 0..450 {
        let (rng, numeration) =
            (&mut Rng::with_seed(seed), NumberSystem::USUAL[[0, 0, 1, 2][seed as usize % 4]]);
        let text = random_formula(rng, &["x", "y"], 3);
        let Ok(formula) = Formula::new(&text, &definition, &rule.form, Some(2), &budget) else { continue };
        let (model, mut algebra) = (model(&rule, 2, &[], numeration).unwrap(), algebra(numeration));
        let Ok(values) =
            model.formula_set(&mut algebra, &formula.expression.clone().plus(200), Provable::Grundy)
        else {
            continue;
        };
        let mut evaluator = crate::eval::Formulas::of_guess(&formula, &budget);
        let compare = |heaps: &[i64]| {
            let value =
                evaluator.value(0, heaps).unwrap_or_else(|error| panic!("{text} was read, but: {error}"));
            let found = algebra.members(&values, &on_tracks(heaps), &[(VALUE, Direction::Rising)], 2)?;
            let expected = u64::try_from(value + 200).map(|value| vec![UBig::from(value)]);
            assert_eq!(found, Some(Vec::from_iter(expected)), "{text} at {heaps:?} in {numeration:?}");
            Ok::<_, crate::Error>(())
        };
        read += usize::from(Positions::up_to(2, 9).each(compare).is_ok());
    }
    assert!(read > 250, "only {read} formulas were read");
}

#[test]
fn a_formula_is_matched_to_a_period_only_if_it_keeps_it() {
    const FAR: usize = 1500;
    let ((definition, rule), budget) = (compiled("heaps n; move n -= 1"), Budget::default());
    let period = Period { preperiod: 0, period: 2, saltus: 0 };
    let periodic =
        Periodic::new(&one_heap(&rule.form).unwrap(), period, vec![0, 1], 9, parity_mask, &budget).unwrap();
    let (mut agreed, mut differed) = (0, 0);
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let text = random_formula(rng, &["n", "n", "(n - 300)", "(n / 7)"], 3);
        let Ok(formula) = Formula::new(&text, &definition, &rule.form, Some(1), &budget) else { continue };
        let mut evaluator = crate::eval::Formulas::of_guess(&formula, &budget);
        let values: Vec<Option<i64>> = (0..FAR as i64).map(|heap| evaluator.value(0, &[heap]).ok()).collect();
        // The period that the first few values suggest, which later ones may break. The guess is right where they do not.
        let length = [1, 4, 12, 60][rng.usize(..4)];
        let Some(first) = values[..=length].iter().copied().collect::<Option<Vec<_>>>() else { continue };
        let rise = first[length] - first[0];
        let guess = format!("n % 2 + ({text}) - {first:?}[n % {length} + 1] - ({rise}) * (n / {length})");
        let claim = Claim::Formula { of: Provable::Grundy, formula: guess, heaps: Some(1) };
        let found = match Proved::new(
            &definition,
            claim,
            Grounds::Values(Known::Periodic(periodic.clone())),
            0,
            &budget,
        ) {
            Ok(_) => None,
            Err(Objection::FalseAt(heap)) => Some(heap),
            Err(_) => continue,
        };
        let expected =
            (0..FAR).find(|&heap| values[heap] != Some(first[heap % length] + rise * (heap / length) as i64));
        assert_eq!(found.filter(|&heap| heap < FAR), expected, "{text}");
        *if found.is_none() { &mut agreed } else { &mut differed } += 1;
    }
    assert!(agreed > 200 && differed > 60, "{agreed} agreed and {differed} differed");
}

#[test]
fn moves_are_read_as_the_evaluator_makes_them() {
    let range = |least, most| MemoryRange { least, most };
    let rules: [(&str, usize, &[MemoryRange]); 13] = [
        (
            "heaps x, y; move x -= 2 * k + 1, y += k for k >= 0 if y % 3 != 1; move x = y, y = x / 2 if x > y",
            2,
            &[],
        ),
        ("heaps h[]; move h[i] -= k, h[j] += 1 for 1 <= i <= len(h), 1 <= j <= len(h), k >= 2", 3, &[]),
        ("heaps h[]; move h[i] -= k for up to 2 of 1 <= i <= len(h), k >= 1 if k != i", 3, &[]),
        ("heaps h[]; move h[i] -= k for each 1 <= i <= len(h), 1 <= k <= 2 if h[i] % 2 and k < h[i]", 2, &[]),
        ("heaps h[]; move h[i] -= 1 for some 1 <= i <= len(h) if h[i] > 0; twist max:1", 3, &[]),
        (
            "heaps h[]; move h[i] = t for 1 <= i <= len(h), 0 <= t < h[i] if h[i] == max(h) and t not in h",
            3,
            &[],
        ),
        ("heaps x, y; move h[x % 2 + 1] -= k, y -= 1 for k in [x / 2, 3, y]", 2, &[]),
        ("heaps n; move n -= 4 ** k + 1 for k >= 1; move n -= 1 << k for k >= 3", 1, &[]),
        (
            "heaps n; move n -= k for k in fibonacci; move n -= k for -2 <= k <= n / 2 if k < 0 or n % 2",
            1,
            &[],
        ),
        (
            "heaps n; memory limit = n - 1; move n -= k, limit = 2 * k for 1 <= k <= limit",
            1,
            &[range(-1, None)],
        ),
        ("sum of n; move n -= k for k >= 1; twist same+max:3", 2, &[range(0, Some(2))]),
        ("sum of n; move n -= k for k >= 1; twist pass-each+smallest", 2, &[range(0, Some(1)); 2]),
        (
            "sum of n; memory m = 0; move n -= k, m = k % 3 for 1 <= k <= 4 if k != m",
            2,
            &[range(0, Some(2)); 2],
        ),
    ];
    for (text, heaps, ranges) in rules {
        let (rule, budget) = (compiled(text).1, Budget::default());
        let (mut mover, mut results) = (Mover::new(rule.form.clone(), &budget), Results::new(&budget));
        let (shared, slots) = (rule.form.memory.len(), heaps + ranges.len());
        let models: Vec<Model> = NumberSystem::USUAL
            .into_iter()
            .filter_map(|numeration| model(&rule, heaps, ranges, numeration).ok())
            .collect();
        assert!(!models.is_empty(), "{text}");
        for model in models {
            let mut algebra = Algebra::new(model.numeration(), u64::MAX, &budget);
            let order: Vec<_> = (AFTER..).take(slots).map(|track| (track, Direction::Rising)).collect();
            let state_of = |tracks: &[i64]| {
                let memory: Vec<i64> =
                    tracks[heaps..].iter().zip(ranges).map(|(track, range)| track + range.least).collect();
                [&memory[..shared], &tracks[..heaps], &memory[shared..]].concat()
            };
            let compare = |tracks: &[i64]| {
                if algebra.contains(model.positions(), &on_tracks(tracks)) {
                    let found =
                        algebra.members(model.moves(), &on_tracks(tracks), &order, usize::MAX)?.unwrap();
                    let small = |member: &Vec<UBig>| {
                        member.iter().map(|track| track.try_into().unwrap()).collect::<Vec<_>>()
                    };
                    let expected: BTreeSet<_> = results
                        .of(&rule.form, &mut mover, &state_of(tracks))?
                        .map(|(result, _)| result.to_vec())
                        .collect();
                    assert_eq!(
                        found.iter().map(|member| state_of(&small(member))).collect::<BTreeSet<_>>(),
                        expected,
                        "{text} at {tracks:?}"
                    );
                }
                Ok::<_, crate::Error>(())
            };
            Positions::up_to(slots, [70, 12, 4, 4][slots - 1]).each(compare).unwrap();
        }
    }
}

#[test]
fn a_rule_that_can_fail_is_not_read() {
    for text in [
        "heaps x, y; move x -= 6 / (y % 3)",
        "heaps x, y; move h[x % 4] -= 1",
        "heaps x, y; move x -= min(v for v in h if v > 1000000)",
        "heaps x, y; move x -= k for k in [1, 1 / (y != 123456789)] if k == 1",
        "heaps h[]; move h[i] -= k for 1 <= i <= len(h), k >= (h[i] < 1000000); twist largest",
    ] {
        let refusal =
            model(&compiled(text).1, 2, &[], NumberSystem::BINARY).err().map(|gap| gap.text().to_string());
        assert!(refusal.as_ref().is_some_and(|reason| reason.contains("it can meet")), "{text}: {refusal:?}");
    }
}
