//! Compiled tables, under every tactic and width of cell, against a search of the same rule.

use fastrand::Rng;

use super::*;
use crate::compile::tests::rules::RandomRule;
use crate::convention;
use crate::methods::offer::Subject;
use crate::methods::search::Search;
use crate::rules::Definition;

/// Trials so short that a small table tries every tactic, on runs of a few cells.
const RESTLESS: f64 = 1e-6;

/// Every cell that has a value has the right one. Returns how many have, and how many that have none could.
fn compare(
    text: &str,
    form: &Arc<Form>,
    goal: Goal,
    start: &[i64],
    tuning: Tuning,
    budget: &Budget,
) -> Option<[usize; 2]> {
    let subject = Subject { form: form.clone(), goal, forced: None, keeper: None };
    let plan =
        SweepPlan::new(form, goal, [start, start], budget).unwrap().filter(|_| ENTRY.is_allowed(&subject))?;
    let plan = (plan.cost().seconds < 2e-3 && plan.lattice.cells() < 3000)
        .then_some(SweepPlan { tuning, ..plan })?;
    let table = sweep::fill(&plan, budget).unwrap()?;
    let (mut search, mut counts) = (Search::new(form.clone(), goal, budget), [0, 0]);
    for cell in 0..table.lattice.cells() {
        let mut state = start.to_vec();
        for axis in table.lattice.axes() {
            state[axis.slot] = axis.first + axis.step * (cell / axis.spacing % axis.extent) as i64;
        }
        match table.value(&state) {
            Some(value) => {
                assert_eq!(
                    Some(value),
                    search.value(&state).ok(),
                    "{goal:?} at {state:?} of {start:?}:\n{text}"
                );
                counts[0] += 1;
            }
            None => counts[1] += 1,
        }
    }
    assert_eq!(counts[1] > 0, table.wanted_ranges.is_some(), "{text}");
    Some(counts)
}

#[test]
fn random_rules_agree_with_search() {
    let seeds = std::env::var("NIMLAB_SEEDS").map_or(1, |times| times.parse().unwrap()) * 600;
    let (budget, mut whole_tables, mut partial) = (Budget::default().with_threads(3), [0; 5], 0);
    for seed in 0..seeds {
        let random = &mut Rng::with_seed(seed);
        let Some(RandomRule { text, form, heaps }) = RandomRule::new(random, seed % 8 != 0) else { continue };
        let most = [150, 24, 8, 4][heaps - 1];
        let start: Vec<i64> =
            form.memory.iter().map(|_| 1).chain((0..heaps).map(|_| random.i64(most / 2..=most))).collect();
        let goal = match Goal::of(&form, !form.splits() && random.u8(..4) == 0) {
            Goal::Outcome if convention::of(&form).has_nimbers() && (form.splits() || random.bool()) => {
                Goal::Grundy
            }
            goal => goal,
        };
        let tuning = Tuning { trial_seconds: RESTLESS, most_copies: *random.choice(&[1, 8, 2048]).unwrap() };
        match compare(&format!("seed {seed}\n{text}"), &form, goal, &start, tuning, &budget) {
            Some([_, 0]) => whole_tables[goal as usize] += 1,
            Some([known, _]) => partial += u64::from(known > 0),
            _ => {}
        }
    }
    assert!(
        whole_tables.iter().all(|&tables| tables >= seeds / 200) && partial >= seeds / 50,
        "{whole_tables:?} {partial}"
    );
}

fn form_of(text: &str) -> Arc<Form> {
    Definition::parse("rule", text).and_then(|rule| rule.compile(&Budget::default())).unwrap().form
}

#[test]
fn cells_widen_as_values_grow() {
    let budget = Budget::default().with_threads(2);
    for (text, goal) in [
        ("heaps n\nmove n -= k for 1 <= k <= n if k % 97 != 5", Goal::Grundy),
        ("heaps n\nmove n -= k for k in [1, 3]", Goal::Length),
        ("heaps n\nmove n -= k, gain k * n ** 5 for k in [1, 3, 4]", Goal::Score),
    ] {
        let tuning = Tuning { trial_seconds: RESTLESS, ..Tuning::default() };
        assert_eq!(compare(text, &form_of(text), goal, &[900], tuning, &budget), Some([901, 0]), "{text}");
    }
}

#[test]
fn a_box_grows_until_it_holds_all_that_play_reaches() {
    let budget = Budget::default();
    for (text, start) in [
        ("heaps a, b\nmove a -= k, b += k for k >= 1 if k % 3 != 0\nmove b -= 2", vec![40, 3]),
        ("heaps n\nmove n += k for k in [1, 5] if n < 20000", vec![1]),
    ] {
        let form = form_of(text);
        let plan = SweepPlan::new(&form, Goal::Grundy, [&start, &start], &budget).unwrap().unwrap();
        let value = plan.fill(&budget, |table| Ok(table.value(&start).ok_or(table))).unwrap();
        assert_eq!(
            value,
            Some(Search::new(form, Goal::Grundy, &budget).value(&start).ok().unwrap()),
            "{text}"
        );
    }
}

#[test]
fn a_skipped_move_hides_no_failure_and_no_cycle() {
    let budget = Budget::default();
    for second in ["n -= 1 + 1 / (n - 41) ** 2 if n > 2", "n += 0 if n == 41", "n += 1 if n == 41"] {
        let form = form_of(&format!("heaps n\nmove n -= 1\nmove {second}"));
        let plan = SweepPlan::new(&form, Goal::Outcome, [&[41], &[41]], &budget).unwrap();
        let value =
            plan.and_then(|plan| plan.fill(&budget, |table| Ok(table.value(&[41]).ok_or(table))).unwrap());
        assert_eq!(value, None, "{second}");
    }
}
