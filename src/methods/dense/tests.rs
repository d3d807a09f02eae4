//! Dense tables on every length of stretch and instruction path, against a search of the same rule.

use fastrand::Rng;
use pulp::Arch;

use super::*;
use crate::convention::Fate;
use crate::eval::OpeningStates;
use crate::methods::retrograde::{Patience, Retrograde};
use crate::methods::search::Search;
use crate::rules::{Definition, Rule};
use crate::structure::interval::Interval;

fn compiled(text: &str) -> Rule {
    let rule = Definition::parse("rule", text).and_then(|rule| rule.compile(&Budget::default()));
    rule.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn opening(rule: &Rule, heaps: &[i64]) -> Vec<i64> {
    let mut state = Vec::new();
    OpeningStates::new(rule, &Budget::default()).state(heaps, &mut state).unwrap();
    state
}

/// The state, its options, and then all else that play reaches, with whether each has a move.
fn reached(rule: &Rule, start: &[i64]) -> Vec<(Vec<i64>, bool)> {
    let mut game = RuleGame::new(rule.form.clone(), &Budget::default());
    let (mut states, mut seen, mut next) = (vec![(start.to_vec(), false)], hashbrown::HashSet::new(), 0);
    while let Some((state, _)) = states.get(next).cloned() {
        let listed = game.each_option(&state, |option, _| {
            states[next].1 = true;
            states.extend(seen.insert(option.clone()).then(|| (option.clone(), false)));
            Ok(true)
        });
        listed.unwrap();
        next += 1;
    }
    states
}

/// Compares each state that play reaches. Returns the plan, or `None` if no table was filled.
fn compare(text: &str, heaps: &[i64], wants_length: bool, random: &mut Rng) -> Option<DensePlan> {
    let (rule, budget) = (compiled(text), Budget::default());
    let (form, start) = (&rule.form, opening(&rule, heaps));
    let goal = if form.has_scores() {
        Goal::Score
    } else if wants_length {
        Goal::Length
    } else {
        Goal::Fate
    };
    let window = form.edits_rows().then(|| RowWindow::new(heaps));
    let in_table = |state: &[i64]| match &window {
        Some(window) => window.states_of(state, form.memory.len()).collect(),
        None => vec![state.to_vec()],
    };
    let first = in_table(&start).remove(0);
    let starts = first.iter().copied().map(Interval::exactly).collect();
    let rows = RowChoices { least_diagonal: random.bool().then_some(2), long_row: random.usize(..60) };
    let mut plan = match &window {
        Some(window) => DensePlan::new(&window.form(form)?, 2, starts, goal, rows)?,
        None => DensePlan::new(form, heaps.len(), starts, goal, rows)?,
    };
    let (mut search, mut retrograde) =
        (Search::new(form.clone(), goal, &budget), Retrograde::new(form.clone(), goal, &budget));
    let mut expected = |state: &[i64]| match is_loopy(form) {
        true => retrograde.value(state, Patience::ENDLESS).unwrap().unwrap(),
        false => search.value(state).unwrap_or_else(|_| panic!("search fails on {heaps:?} in\n{text}")),
    };
    let (mut game, states) = (RuleGame::new(form.clone(), &budget), reached(&rule, &start));
    let options = hashbrown::HashSet::<&[i64]>::from_iter(
        game.results_with_gains(&start).unwrap().map(|(option, _)| option),
    )
    .len();
    for (most_lanes, instructions, keeps_all) in [
        (4096, Arch::new(), true),
        (random.usize(1..9), Arch::Scalar, true),
        (random.usize(1..20), Arch::new(), false),
    ] {
        (plan.most_lanes, plan.instructions) = (most_lanes, instructions);
        plan.most_formulas = if most_lanes > 20 { backward::MOST_FORMULAS } else { random.usize(..10) };
        if !keeps_all {
            plan.keep_only(&start, &mut game, window.as_ref()).unwrap();
        }
        let table = plan.fill(&budget).ok()?;
        for (state, has_move) in states.iter().take(if keeps_all { usize::MAX } else { 1 + options }).cloned()
        {
            let value = in_table(&state).iter().find_map(|state: &Vec<i64>| table.value(state));
            if has_move || value.is_some() {
                assert_eq!(
                    value,
                    Some(expected(&state)),
                    "{state:?} from {heaps:?}, {most_lanes} lanes, in\n{text}"
                );
            }
        }
    }
    Some(plan)
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// Some of the moves, after the heading and before the ending.
fn rule_of(random: &mut Rng, heading: &str, moves: &[&str], endings: &[&str]) -> String {
    let has_players = heading.contains("players");
    let played = (0..random.usize(1..5)).map(|_| {
        let by = if has_players { pick(random, &["", " by Ann", " by Ben"]) } else { "" };
        format!("move {}{by}\n", pick(random, moves))
    });
    format!("{heading}\n{}{}\n", played.collect::<String>(), pick(random, endings))
}

const DOWN: [&str; 21] = [
    "y -= d for d in digits(y) if d > 0",
    "x -= k for k >= 1",
    "y -= k for k >= 1",
    "x -= k, y -= k for k >= 1",
    "x -= k, y -= 2 * k for k >= 2 if (x + y) % 3 > 0",
    "y = t for 0 <= t < y",
    "y -= k for 2 <= k <= 9",
    "x -= k for 1 <= k <= 7 if y != 3",
    "y -= k for 1 <= k <= y / 2",
    "y -= 2 * k for 1 <= k <= x",
    "y -= k for k in squares",
    "y -= k * k for k >= 1 if k != x",
    "y -= 1",
    "x -= 1",
    "y -= k for k in [2, 5, 11]",
    "y /= 2 if y > 0",
    "y %= x if x > 0 and y >= x",
    "x -= j, y -= k for 0 <= j <= 2, 1 <= k <= 3 - j",
    "y -= k * x for k >= 1 if x > 0",
    "x -= 1, y = (y * 7 + 3) % 20",
    "y -= k for k in [1, x + 2]",
];

#[test]
fn games_that_count_down_agree_with_search() {
    let (mut random, mut filled, mut with_lines, mut with_segments) = (Rng::with_seed(1), 0, 0, 0);
    for _ in 0..150 {
        let heading = pick(&mut random, &["heaps x, y", "heaps x, y", "heaps x, y\nplayers Ann, Ben"]);
        let endings = [
            "",
            "misere",
            "twist pass",
            "win if x == y",
            "draw if x + y == 7\nlose if y % 11 == 5",
            "payoff x * x - y",
            "twist max:8",
        ];
        let text = rule_of(&mut random, heading, &DOWN, &endings);
        let Some(plan) =
            compare(&text, &[random.i64(7..13), random.i64(14..24)], random.u8(..4) > 0, &mut random)
        else {
            continue;
        };
        filled += 1;
        with_lines += usize::from(!plan.schedule.lines.is_empty());
        with_segments += usize::from(!plan.schedule.segment_paces.is_empty());
    }
    assert!(filled > 130 && with_lines > 30 && with_segments > 20, "{filled}, {with_lines}, {with_segments}");
}

#[test]
fn games_that_count_up_to_a_goal_agree_with_search() {
    let moves = [
        "a += 1",
        "b += 1",
        "a *= 2",
        "b *= 3",
        "a += b",
        "b = b * b + 1",
        "b += k for 1 <= k <= 7",
        "a += k, b += k for k >= 1 if a + k <= 25 and b + k <= 25",
        "b += k for k >= 2 if b + k <= 30",
        "a += 2, last = 1 if last != 1",
        "b += k, last = k for 1 <= k <= last + 1 if last < 4",
    ];
    let endings =
        ["lose if a + b >= 24", "win if a + b > 30\nlose if a + b >= 20", "draw if a > 14\nlose if b > 22"];
    let mut random = Rng::with_seed(2);
    for _ in 0..80 {
        let text = rule_of(&mut random, "heaps a, b\nmemory last = 0", &moves, &endings);
        let heaps = [random.i64(1..4), random.i64(1..4)];
        assert!(compare(&text, &heaps, random.bool(), &mut random).is_some(), "{heaps:?} in\n{text}");
    }
}

#[test]
fn scores_agree_with_search() {
    let moves = [
        "l += 1, gain v[l] if l <= r",
        "r -= 1, gain v[r] if l <= r",
        "l += k, gain sum(v[i] for l <= i < l + k) for 1 <= k <= 3 if l + k - 1 <= r",
        "r -= k, gain v[r] * k for k >= 1 if r - k >= l",
        "r -= k, gain 5 for k >= 1 if r - k >= l",
        "l += 1, r -= 1, gain (l + r) % 2 == 0 ? v[l] : -v[r] if l < r",
        "l += 2, gain v[(l * r) % 20 + 1] if l < r",
    ];
    let mut random = Rng::with_seed(3);
    for _ in 0..60 {
        let most = [9, 60_000, 1 << 40][random.usize(..3)];
        let values = Vec::from_iter((0..20).map(|_| random.i64(-most..most)));
        let heading =
            format!("param v = {values:?}\nheaps l, r{}", pick(&mut random, &["", "\nplayers Ann, Ben"]));
        let text = rule_of(&mut random, &heading, &moves, &["", "payoff l - 2 * r"]);
        assert!(compare(&text, &[1, 20], false, &mut random).is_some(), "{text}");
    }
}

#[test]
fn rows_trimmed_at_their_ends_agree_with_search() {
    let moves = [
        "remove h[1], gain h[1] if len(h) > 1",
        "remove h[len(h)], gain h[len(h)] if len(h) > 1",
        "remove h[i], gain h[i] for i in [1, len(h)] if len(h) > 1",
        "remove h[i], gain sum(h) - h[i] for 1 <= i <= len(h) if len(h) > 1 and (i == 1 or i == len(h))",
        "remove h[1], remove h[2], gain h[1] * h[2] if len(h) > 2",
        "remove h[1], remove h[len(h)], gain 3 if len(h) > 2 and h[1] < h[len(h)]",
        "remove h[i], gain h[i] for 1 <= k <= 3, each 1 <= i <= k if k < len(h)",
        "remove h[len(h) + 1 - i], gain h[len(h) + 1 - i], m = k for 1 <= k <= 2 * m, each 1 <= i <= k if k < len(h)",
        "remove h[i], gain h[i] % 2 for 1 <= k <= 2, each 1 <= i <= k if k < len(h)",
        "remove h[1], m = h[1], gain 1 if len(h) > 1 and h[1] >= m",
    ];
    let mut random = Rng::with_seed(4);
    for _ in 0..80 {
        let mut text = rule_of(
            &mut random,
            "heaps h[]\nmemory m = 1",
            &moves,
            &["payoff 0", "payoff h[1]", "payoff sum(h)"],
        );
        if random.bool() && !text.contains("payoff h[1]") {
            text = text
                .replace("len(h) > 1", "len(h) > 0")
                .replace("k < len(h)", "k <= len(h)")
                .replace("> 2 and h[1] <", "> 0 and h[1] <=");
        }
        let heaps = Vec::from_iter((0..random.usize(1..16)).map(|_| random.i64(0..9)));
        assert!(compare(&text, &heaps, false, &mut random).is_some(), "{heaps:?} in\n{text}");
    }
}

#[test]
fn endless_games_agree_with_the_analysis_of_a_growing_region() {
    let moves = [
        "x += d for d in [-1, 1] if x + d < 6",
        "y += d for d in [-2, 1] if y + d < 23",
        "y = (y + 5) % 23",
        "y = 2 * y % 23",
        "y = (y * y + x) % 23",
        "y /= 2 if y > 0",
        "x = y % 6, y = x",
        "y = t for 0 <= t < 23 if t % 7 == x and t != y",
        "y *= 3 if y < 23 and y > 0",
        "y = w for w in neighbours(E, y)",
        "x = w for w in targets(E, y) if w < 6",
    ];
    let endings = [
        "lose if x == y",
        "win if y == 0\nlose if y >= 21",
        "draw if y > 30\nwin if y > 22\nlose if (x + y) % 9 == 0",
        "misere",
    ];
    let (mut random, mut loopy, mut joined) = (Rng::with_seed(5), 0, 0);
    for _ in 0..100 {
        let heading = pick(&mut random, &["heaps x, y\ndraws", "heaps x, y\ndraws\nplayers Ann, Ben"]);
        let edges = Vec::from_iter((0..60).map(|_| random.i64(0..20)));
        let text = rule_of(&mut random, &format!("param E = {edges:?}\n{heading}"), &moves, &endings);
        let plan = compare(&text, &[random.i64(0..6), random.i64(0..20)], random.u8(..4) > 0, &mut random);
        joined += usize::from(plan.as_ref().is_some_and(|plan| plan.schedule.lattice.joined_length() > 0));
        loopy += usize::from(plan.is_some_and(|plan| plan.is_loopy));
    }
    assert!(loopy > 85 && joined > 30, "{loopy}, {joined}");
}

#[test]
fn diagonals_agree_with_search() {
    let moves = [
        "x -= 1",
        "x -= 2, y -= 1",
        "y -= 3",
        "x -= k for k >= 1",
        "x -= k, y -= k for k >= 1",
        "y -= k for 2 <= k <= 9",
        "z -= 1",
    ];
    let (mut random, mut with_holes) = (Rng::with_seed(6), 0);
    for _ in 0..60 {
        let text = rule_of(
            &mut random,
            "heaps x, y, z\nmove y -= 1\nmove x -= 3",
            &moves,
            &["", "misere", "payoff x * y - z"],
        );
        let heaps = [random.i64(8..30), random.i64(8..30), random.i64(0..2)];
        let plan =
            compare(&text, &heaps, true, &mut random).unwrap_or_else(|| panic!("{heaps:?} in\n{text}"));
        with_holes +=
            usize::from(plan.schedule.lattice.cells() as i64 > heaps.iter().map(|heap| heap + 1).product());
    }
    assert!(with_holes > 15, "{with_holes}");
}

fn filled(text: &str, heaps: &[i64], goal: Goal) -> Option<Value> {
    let (rule, budget) = (compiled(text), Budget::default());
    let state = opening(&rule, heaps);
    let plan = DensePlan::new(
        &rule.form,
        heaps.len(),
        state.iter().copied().map(Interval::exactly).collect(),
        goal,
        RowChoices::KEEPING_FEW,
    )?;
    plan.fill(&budget).ok()?.value(&state)
}

#[test]
fn cells_widen_for_long_games_and_large_scores() {
    for heap in [32_765, 32_766, 32_767, 40_001] {
        let value = filled("heaps n\nmove n -= 1", &[heap], Goal::Length).unwrap();
        assert_eq!((value.length(), value.fate() == Fate::Win), (Some(heap as u32), heap % 2 == 1));
    }
    let text = "heaps n\nmove n -= 1, gain n % 2 == 0 ? 60000 : -60000";
    assert_eq!(filled(text, &[40_000], Goal::Score).unwrap().score(), Some(2_400_000_000));
    assert_eq!(filled(&text.replace("60000", "10**18"), &[40], Goal::Score), None);
}

#[test]
fn a_failure_a_cycle_or_endless_growth_leaves_no_table() {
    for moves in [
        "move n -= 1 if 100 / (n - 17) != 1000",
        "move n -= 1, gain 1 / (n - 17)",
        "move n -= 1\nmove n += 0 if n == 17",
        "move n -= 1\nmove n += 3 if n * n % 1000 == 289 and n < 500",
        "move n += 1",
        "draws\nmove n += 1\nmove n -= 2",
    ] {
        let goal = if moves.contains("gain") { Goal::Score } else { Goal::Length };
        assert_eq!(filled(&format!("heaps n\n{moves}"), &[600], goal), None, "{moves}");
    }
}
