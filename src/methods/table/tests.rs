//! The bit kernel on every instruction path, strip width and thread count, against a search of the same rule.

use fastrand::Rng;
use pulp::Arch;

use super::*;
use crate::eval::OpeningStates;
use crate::game::Positions;
use crate::methods::search::Search;
use crate::rules::Definition;

const GUARDS: [&str; 9] = [
    "",
    "",
    " if z > y",
    " if (x + z) % 3 > 0",
    " if x + y + z > 3",
    " if x | y | z != 2",
    " if max(x, z) >= 2",
    " if not (x < 2 and y + z == 4)",
    " if 3 != min(x, y) + z",
];

fn random_rule(random: &mut Rng) -> String {
    let mut text = String::from("heaps x, y, z\n");
    let is_like_nim = random.bool();
    if is_like_nim {
        text += "move x -= k for k >= 1\nmove y -= k for k >= 1\nmove z -= k for k >= 1\n";
    }
    for _ in 0..random.usize(usize::from(!is_like_nim)..4) {
        let mut slopes = [(); 3].map(|()| random.u8(0..3));
        slopes[random.usize(0..3)] |= 1;
        // With this, a ray's first move is shorter than the way from each to the next.
        let shortens = !is_like_nim && random.u8(..4) == 0;
        let effect = |(heap, slope)| match slope {
            2.. if shortens => format!("{heap} -= {slope} * k - {}", slope - 1),
            _ => format!("{heap} -= {slope} * k + {}", u8::from(!is_like_nim && random.bool())),
        };
        let effects = ["x", "y", "z"].into_iter().zip(slopes).map(effect).collect::<Vec<_>>().join(", ");
        let binding = if is_like_nim {
            "k >= 1"
        } else {
            random.choice(["k >= 1", "k >= 2", "k in [1, 3]", "1 <= k <= 6", "1 <= k <= 4"]).unwrap()
        };
        let guard = if is_like_nim { "" } else { random.choice(GUARDS).unwrap() };
        text += &format!("move {effects} for {binding}{guard}\n");
    }
    text + random
        .choice([
            "",
            "misere",
            "twist veto",
            "twist strict-veto",
            "twist veto:2",
            "twist pass",
            "twist pass:2+misere",
            "twist pass-each",
        ])
        .unwrap()
}

fn losses(mut grid: Grid, opening: &mut OpeningStates, positions: &[Vec<i64>]) -> Vec<bool> {
    let mut state = Vec::new();
    let mut loses = |heaps: &Vec<i64>| {
        opening.state(heaps, &mut state).and_then(|()| grid.value(&state)).unwrap() == Some(0)
    };
    positions.iter().map(&mut loses).collect()
}

#[test]
fn every_path_of_the_bit_kernel_agrees_with_search() {
    let (mut random, mut in_bits) = (Rng::with_seed(1), 0);
    for round in 0..120 {
        let text = random_rule(&mut random);
        // Search cannot afford rows of several blocks, so there the paths are compared with each other.
        let is_searched = round % 3 > 0;
        let maxima = if is_searched {
            [5, 17, 12]
        } else {
            [random.i64(20..40), random.i64(20..40), random.i64(60..1200)]
        };
        let rule = Definition::parse("rule", &text).unwrap().compile(&Budget::default()).unwrap();
        let mut opening = OpeningStates::new(&rule, &Budget::default());
        let start = opening.fixed_memory(3).unwrap().unwrap();
        let plan = || {
            TablePlan::new(
                &rule.form,
                &maxima,
                std::slice::from_ref(&start),
                Goal::Outcome,
                &Budget::default(),
            )
            .unwrap()
            .unwrap()
        };
        if plan().counting_cost().is_none() {
            continue;
        }
        in_bits += 1;
        let mut positions = Vec::new();
        let all = Positions::up_to(3, 17).each(|heaps| {
            positions
                .extend(heaps.iter().zip(maxima).all(|(&heap, max)| heap <= max).then(|| heaps.to_vec()));
            Ok::<(), ()>(())
        });
        assert!(all.is_ok());
        let (mut search, mut state) =
            (Search::new(rule.form.clone(), Goal::Outcome, &Budget::default()), Vec::new());
        let mut searched = |heaps: &Vec<i64>| {
            opening.state(heaps, &mut state).and_then(|()| search.cell(&state)).unwrap() == 0
        };
        let expected: Option<Vec<bool>> = is_searched.then(|| positions.iter().map(&mut searched).collect());
        let mut expected_count =
            expected.as_ref().map(|losses| losses.iter().filter(|&&loses| loses).count() as u64);

        for (instructions, strip_rows, threads) in [
            (Arch::Scalar, 99, 1),
            (Arch::new(), 99, 1),
            (Arch::new(), 1, 2),
            (Arch::Scalar, 7, 3),
            (Arch::new(), 8, 1),
        ] {
            let (plan, budget) = (
                TablePlan { instructions, strip_rows: Some(strip_rows), ..plan() },
                Budget::default().with_threads(threads),
            );
            let context =
                format!("{maxima:?}, {instructions:?}, strips of {strip_rows}, {threads} threads:\n{text}");
            let count = plan.count(&start, false, &budget).unwrap().unwrap();
            assert_eq!(count, *expected_count.get_or_insert(count), "{context}");
            let grid = plan.fill(&budget).unwrap();
            assert_eq!(grid.count_losses(grid.layer(&start).unwrap()).unwrap() as u64, count, "{context}");
            assert!(
                expected.as_ref().is_none_or(|expected| losses(grid, &mut opening, &positions) == *expected),
                "{context}"
            );
        }
    }
    assert!(in_bits > 90, "{in_bits}");
}

const NIM: &str = "heaps x, y, z\nmove x -= k for k >= 1\nmove y -= k for k >= 1\nmove z -= k for k >= 1\n";

/// The plan of the outcomes, the memory that play starts with, and whether a mirror halves the work.
fn planned(rule: &crate::rules::Rule, maxima: &[i64]) -> (TablePlan, Vec<i64>, bool) {
    let budget = Budget::default();
    let start = OpeningStates::new(rule, &budget).fixed_memory(maxima.len()).unwrap().unwrap();
    let plan = TablePlan::new(&rule.form, maxima, std::slice::from_ref(&start), Goal::Outcome, &budget)
        .unwrap()
        .unwrap();
    let has_mirror = matches!(&plan.kernel, TableKernel::Bits { game, .. } if bits::HeapMirror::of(&game.layers, &game.region).is_some());
    (plan, start, has_mirror)
}

/// Mostly alike in x and y, but some differ in one guard or one move.
fn nearly_mirrored_rule(random: &mut Rng, has_four_heaps: bool) -> String {
    let mut text = NIM.to_string();
    if has_four_heaps {
        text = text.replace("heaps ", "heaps w, ") + "move w -= k for k >= 1\n";
    }
    for _ in 0..random.usize(0..3) {
        let [x, y] = random.choice([[1, 0], [1, 1], [2, 1], [1, 0], [0, 0], [2, 2], [2, 0]]).unwrap();
        let z = random.u8(u8::from(x + y < 2)..3);
        let w = if has_four_heaps && random.bool() { "w -= k, " } else { "" };
        let own = format!("move {w}x -= {x} * k, y -= {y} * k, z -= {z} * k for k >= 1");
        let image = format!("move {w}x -= {y} * k, y -= {x} * k, z -= {z} * k for k >= 1");
        let guards = [
            ["", ""],
            ["", ""],
            ["", ""],
            [" if z > y", " if x < z"],
            [" if x + y > 4", " if y + x > 4"],
            [" if z > y", " if z > y"],
        ];
        let [guard, other_guard] = random.choice(guards).unwrap();
        text += &format!("{own}{guard}\n{image}{other_guard}\n");
    }
    text + random
        .choice([
            "",
            "misere",
            "twist veto",
            "twist veto:2",
            "twist pass",
            "twist pass:2+misere",
            "move z -= 3, x -= 1",
        ])
        .unwrap()
}

#[test]
fn mirrored_tables_agree_with_search() {
    let (mut random, mut mirrored, mut unmirrored) = (Rng::with_seed(5), 0, 0);
    for round in 0..70 {
        let (heaps, max) = if round % 5 == 0 { (4, 5) } else { (3, random.i64(8..13)) };
        let text = nearly_mirrored_rule(&mut random, heaps == 4);
        let rule = Definition::parse("rule", &text).unwrap().compile(&Budget::default()).unwrap();
        let (mut plan, start, has_mirror) = planned(&rule, &vec![max; heaps]);
        if plan.counting_cost().is_none() {
            continue;
        }
        *if has_mirror { &mut mirrored } else { &mut unmirrored } += 1;
        let mut opening = OpeningStates::new(&rule, &Budget::default());
        let mut search = Search::new(rule.form.clone(), Goal::Outcome, &Budget::default());
        let (mut positions, mut expected, mut state) = (Vec::new(), Vec::new(), Vec::new());
        let searched = Positions::up_to(heaps, max).each(|heaps| {
            opening.state(heaps, &mut state)?;
            positions.push(heaps.to_vec());
            expected.push(search.cell(&state)? == 0);
            Ok::<(), crate::Error>(())
        });
        searched.unwrap();
        for (strip_rows, threads) in [(99, 1), (1, 2), (4, 1), (5, 3)] {
            plan.strip_rows = Some(strip_rows);
            let budget = Budget::default().with_threads(threads);
            let context = format!("to {max}, strips of {strip_rows}, {threads} threads:\n{text}");
            assert!(losses(plan.fill(&budget).unwrap(), &mut opening, &positions) == expected, "{context}");
            for sorted in [false, true] {
                let counted = positions
                    .iter()
                    .zip(&expected)
                    .filter(|&(heaps, &loses)| loses && (!sorted || heaps.is_sorted()));
                assert_eq!(
                    plan.count(&start, sorted, &budget).unwrap(),
                    Some(counted.count() as u64),
                    "{context}"
                );
            }
        }
    }
    assert!(mirrored >= 20 && unmirrored >= 8, "{mirrored} and {unmirrored}");
}

/// Words fill only in tables too large for search. So the twin is the general loop, to which a guard that always holds
/// leads, and which knows neither summaries nor mirrors.
#[test]
fn summaries_skip_no_loss() {
    let extras = [
        "",
        "move x -= k, y -= k for k >= 1\n",
        "move x -= k, z -= k for k >= 1\nmove y -= k, z -= k for k >= 1\n",
        "move x -= k, y -= 2 * k for k >= 1\nmove x -= 2 * k, y -= k for k >= 1\nmove x -= k, y -= k for k >= 1\n",
    ];
    for (index, extra) in extras.into_iter().enumerate() {
        for twist in ["twist pass", "twist veto"] {
            let text = format!("{NIM}{extra}{twist}");
            let guarded = text.replacen("z -= k for k >= 1", "z -= k for k >= 1 if z + 9000 > y", 1);
            let rules = [&text, &guarded]
                .map(|text| Definition::parse("rule", text).unwrap().compile(&Budget::default()).unwrap());
            // The second needs more than one word of summary.
            for maxima in [[140, 140, 500 + index as i64], [4, 4400, 4300]] {
                let listed = |rule: &crate::rules::Rule, instructions, strip_rows, threads| {
                    let (plan, start, _) = planned(rule, &maxima);
                    let plan = TablePlan { instructions, strip_rows: Some(strip_rows), ..plan };
                    let grid = plan.fill(&Budget::default().with_threads(threads)).unwrap();
                    let mut losses = Vec::new();
                    let Ok(()) = grid.each_loss(grid.layer(&start).unwrap(), |heaps| {
                        losses.push(heaps.to_vec());
                        Ok::<(), std::convert::Infallible>(())
                    });
                    losses
                };
                let expected = listed(&rules[1], Arch::new(), 9000, 1);
                assert!(expected.len() > 10_000 && !planned(&rules[1], &maxima).2);
                for (instructions, strip_rows, threads) in [(Arch::Scalar, 9000, 1), (Arch::new(), 64, 2)] {
                    assert!(
                        listed(&rules[0], instructions, strip_rows, threads) == expected,
                        "{maxima:?}, {instructions:?}:\n{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn leaps_mark_what_single_steps_do() {
    let mut random = Rng::with_seed(3);
    for round in 0..24 {
        let mut takes = || (0..random.usize(20..90)).map(|_| random.usize(1..3000)).collect::<Vec<_>>();
        let (takes, guarded) = (takes(), takes());
        let (least, misere) = (random.i64(0..9000), round % 3 == 0);
        let text = format!(
            "heaps n\nmove n -= k for k in {takes:?}\nmove n -= k for k in {guarded:?} if n >= {least}\n{}",
            if misere { "misere" } else { "" }
        );
        let max = random.usize(9000..20_000);
        let mut expected: Vec<bool> = Vec::new();
        for heap in 0..=max {
            let allowed = takes.iter().chain(guarded.iter().filter(|_| heap as i64 >= least));
            let mut left = allowed.filter_map(|&take| heap.checked_sub(take)).peekable();
            expected.push(if left.peek().is_none() { !misere } else { !left.any(|left| expected[left]) });
        }
        let rule = Definition::parse("rule", &text).unwrap().compile(&Budget::default()).unwrap();
        let mut opening = OpeningStates::new(&rule, &Budget::default());
        let starts = [opening.fixed_memory(1).unwrap().unwrap()];
        let positions: Vec<_> = (0..=max as i64).map(|heap| vec![heap]).collect();
        for (instructions, span, threads) in
            [(Arch::Scalar, 128, 1), (Arch::Scalar, 512, 2), (Arch::new(), 256, 3), (Arch::new(), 1024, 1)]
        {
            let budget = Budget::default().with_threads(threads);
            let plan =
                TablePlan::new(&rule.form, &[max as i64], &starts, Goal::Outcome, &budget).unwrap().unwrap();
            assert_eq!(plan.kernel().to_string(), "bit-parallel rays");
            let grid = TablePlan { instructions, span, ..plan }.fill(&budget).unwrap();
            assert!(
                losses(grid, &mut opening, &positions) == expected,
                "to {max}, {instructions:?}, spans of {span}, {threads} threads:\n{text}"
            );
        }
    }
}

/// The Grundy values in lexicographic order, where a move takes any multiple of one of the directions.
fn naive_grundy(directions: &[[i64; 3]], maxima: [i64; 3]) -> Vec<([i64; 3], u32)> {
    let index = |[x, y, z]: [i64; 3]| ((x * (maxima[1] + 1) + y) * (maxima[2] + 1) + z) as usize;
    let mut values: Vec<([i64; 3], u32)> = Vec::new();
    for cell in 0..=index(maxima) as i64 {
        let (row, z) = (cell / (maxima[2] + 1), cell % (maxima[2] + 1));
        let heaps = [row / (maxima[1] + 1), row % (maxima[1] + 1), z];
        let mut seen = vec![false; 4096];
        for takes in directions {
            let left = (1..).map(|k| [0, 1, 2].map(|heap| heaps[heap] - k * takes[heap]));
            for left in left.take_while(|left| left.iter().all(|&size| size >= 0)) {
                seen[values[index(left)].1 as usize] = true;
            }
        }
        values.push((heaps, seen.iter().position(|&seen| !seen).unwrap() as u32));
    }
    values
}

#[test]
fn every_path_of_the_grundy_kernel_agrees_with_the_twin() {
    let mut random = Rng::with_seed(4);
    for round in 0..30 {
        // Long rows give values that fill several blocks.
        let maxima = if round % 10 == 0 { [4, 4, 1100] } else { [random.i64(4..9), random.i64(4..20), 40] };
        let mut directions: Vec<_> =
            (0..random.usize(1..5)).map(|_| [(); 3].map(|()| random.i64(0..3))).collect();
        directions.retain(|takes| *takes != [0; 3]);
        directions.push(if round % 2 == 0 { [0, 0, 1] } else { [0, 1, 1] });
        let moves = directions
            .iter()
            .map(|[x, y, z]| format!("move x -= {x} * k, y -= {y} * k, z -= {z} * k for k >= 1\n"));
        let text = format!("heaps x, y, z\n{}", moves.collect::<String>());
        let rule = Definition::parse("rule", &text).unwrap().compile(&Budget::default()).unwrap();
        let (mut opening, mut state) = (OpeningStates::new(&rule, &Budget::default()), Vec::new());
        let (starts, expected) =
            ([opening.fixed_memory(3).unwrap().unwrap()], naive_grundy(&directions, maxima));
        let plan =
            TablePlan::new(&rule.form, &maxima, &starts, Goal::Grundy, &Budget::default()).unwrap().unwrap();
        let TableKernel::Values { game, wiring, .. } = &plan.kernel else { panic!("{text}") };
        let general =
            values::ValueSweep::fill(&game.layers, &game.region, wiring, Goal::Grundy, &Budget::default());
        assert!(general.unwrap().iter().eq(expected.iter().map(|&(_, value)| value)), "{maxima:?}:\n{text}");
        assert!(values::PlainValues::new(&game.layers, &game.region, &Budget::default()).is_some(), "{text}");
        let mut plan = TablePlan { least_strip: 1, ..plan };
        for (instructions, threads) in
            [(Arch::Scalar, 1), (Arch::Scalar, 2), (Arch::new(), 1), (Arch::new(), 5)]
        {
            plan.instructions = instructions;
            let mut grid = plan.fill(&Budget::default().with_threads(threads)).unwrap();
            for (heaps, value) in &expected {
                opening.state(heaps, &mut state).unwrap();
                assert_eq!(
                    grid.value(&state).unwrap(),
                    Some(*value),
                    "{heaps:?}, {instructions:?}, {threads} threads:\n{text}"
                );
            }
        }
    }
}

#[test]
fn moves_listed_in_columns_agree_with_search() {
    let moves = [
        "x -= k * y for k >= 1 if y > 0",
        "y -= k * x + 1 for k >= 0 if x > 0",
        "y -= k for 1 <= k <= y / 2",
        "y -= d for d in digits(x + y) if d > 0",
        "x -= d for d in divisors(y) if d < y",
        "y -= k, x -= k % 2 for 1 <= k <= y if gcd(x + y, k) == 1",
        "y = t for y / 3 <= t < y",
        "x -= 1 + y % 3 if y == 0 or x % y > 0",
        "x -= a, y -= a * k for 1 <= a <= isqrt(x), 0 <= k <= x % 4",
        "y -= x in primes ? 2 : 3 + x % 2",
    ];
    let mut random = Rng::with_seed(2);
    for round in 0..60 {
        let chosen: Vec<_> =
            (0..random.usize(1..4)).map(|_| format!("move {}", random.choice(moves).unwrap())).collect();
        let twist = random.choice(["", "", "misere", "twist veto", "twist max:9", "twist pass"]).unwrap();
        let text = format!("heaps x, y\n{}\n{twist}", chosen.join("\n"));
        let budget = Budget::default().with_threads(1 + round % 2);
        let rule = Definition::parse("rule", &text).unwrap().compile(&budget).unwrap();
        let goal = if rule.form.is_normal() && random.bool() { Goal::Grundy } else { Goal::Outcome };
        let (mut opening, mut state) = (OpeningStates::new(&rule, &budget), Vec::new());
        let start = opening.fixed_memory(2).unwrap().unwrap();
        let mut grid = TablePlan::new(&rule.form, &[64, 64], &[start], goal, &budget)
            .unwrap()
            .unwrap()
            .fill(&budget)
            .unwrap();
        let mut search = Search::new(rule.form.clone(), goal, &budget);
        let compared = Positions::up_to(2, 64).each(|heaps| {
            opening.state(heaps, &mut state)?;
            assert_eq!(grid.value(&state)?, Some(search.cell(&state)?), "{heaps:?} for {goal:?} in\n{text}");
            Ok::<(), crate::Error>(())
        });
        compared.unwrap();
    }
}
