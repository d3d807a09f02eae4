//! Tables of every kind of game, cell by cell against `Solver`.

use nimlab::{Fate, Int, OutcomeClass, Row};

use crate::*;

/// Each with its number of heaps and its largest heap.
const RULES: [(&str, usize, u64); 22] = [
    ("wythoff", 2, 7),
    ("kayles", 2, 6),
    ("kayles+misere", 1, 9),
    ("nim+veto", 3, 4),
    ("heaps x, y; assume x < y; move x -= k for k >= 1; move y -= 2", 2, 6),
    ("heaps x, y; assume x + y != 5; move x -= k, y -= k for k >= 1; move y -= 1", 2, 6),
    ("sum of n; assume n % 3 != 1; move n -= k for k in [1, 3, 4]", 3, 6),
    ("sum of n; assume n > 3; move split a, n - a for 1 <= a < n if 2 * a != n", 2, 8),
    // These fail, or go round, only where they are left out.
    ("sum of n; assume n > 0; move n -= 1 + 6 / n if n != 4 and n != 3", 2, 6),
    ("sum of n; assume n < 5; move n -= 1 if n < 5; move n = n if n >= 5", 2, 6),
    ("heaps x, y; assume y < 4 or x > 9; move x -= 2; move y -= 1; move y = y if y == 5", 2, 6),
    ("sum of n; assume n > 0; memory m = 12 / n; move n -= k, m = k for 1 <= k <= m", 2, 5),
    (
        "heaps a, b; assume a * b > 0; lose if a + b >= 15; move a += 1; move b += 1; move a *= 2; move b *= 2",
        2,
        9,
    ),
    ("sum of n; win if n == 2; draw if n == 5; move n -= k for k in [1, 3]", 2, 7),
    ("heaps x, y; draws; move x -= 1; move y -= 3; move x = y, y = x if x % 3 == 2", 2, 7),
    ("heaps n; draws; twist veto; move n -= k for k in [1, 2]; move n += 3 if n % 4 == 1 and n < 12", 1, 14),
    (
        "sum of n; players Ann, Ben; move n -= k for k in [1, 4] by Ann; move n -= k for k in [2, 3] by Ben",
        2,
        7,
    ),
    (
        "heaps n; players Ann, Ben; draws; move n -= 2 by Ann; move n -= 3 by Ben; move n += 2 if n == 3",
        1,
        12,
    ),
    ("heaps n; players Ann, Ben; Ben wins if n == 3; move n -= k for k in [1, 2]", 1, 8),
    ("heaps h[]; move remove h[i], gain h[i] for i in [1, len(h)] if len(h) > 0", 3, 3),
    ("heaps n; players Ann, Ben; payoff -n; move n -= 2, gain 5000000000 by Ann; move n -= 3, gain 7", 1, 12),
    ("heaps h[]; move h[i] += h[i + 1], remove h[i + 1] for 1 <= i < len(h) if h[i] != h[i + 1]", 4, 2),
];

#[derive(Clone, Debug, PartialEq)]
struct Cell {
    heaps: Vec<i64>,
    outcome: Fate,
    length: Option<Int>,
    score: Option<Int>,
    winner: Option<String>,
}

impl Cell {
    fn of(row: Row<Option<Fate>>) -> Self {
        Self {
            heaps: row.position.into(),
            outcome: row.outcome.unwrap(),
            length: row.length.map(Int::from),
            score: row.score.map(Int::from),
            winner: row.winner.map(String::from),
        }
    }
}

/// Every opening that `Solver` accepts, in lexicographic order.
fn solved(game: &Game, heaps: usize, max: u64) -> Vec<Cell> {
    let mut options = SolveOptions::default();
    (options.length, options.moves, options.method) = (true, Moves::First(0), Some(Method::Search));
    let mut solver = ok(Solver::new(game, options, &Budget::default()));
    let side = max as i64 + 1;
    let openings = (0..side.pow(heaps as u32))
        .map(|index| Vec::from_iter((0..heaps as u32).rev().map(|place| index / side.pow(place) % side)));
    let cell = |heaps: Vec<i64>| match solver.solve_with_draws(heaps.iter().copied()) {
        Ok(Solution { outcome, length, score, winner, .. }) => {
            Some(Cell { heaps, outcome, length: length.flatten(), score, winner: winner.flatten() })
        }
        Err(error) => {
            let is_refused = error.to_string().contains("assume") || error.to_string().contains("memory m");
            assert!(is_refused, "{error}");
            None
        }
    };
    openings.filter_map(cell).collect()
}

fn collected<T>(table: &Table, read: impl Fn(Row<Option<Fate>>) -> T) -> Vec<T> {
    let mut all = Vec::new();
    ok(table.each_row_with_draws(|row| {
        all.push(read(row));
        Ok(())
    }));
    all
}

#[track_caller]
fn table(game: &Game, max: u64, change: impl FnOnce(&mut TableRequest)) -> Table {
    let mut request = TableRequest::new(max);
    change(&mut request);
    ok(Table::new(game, &request, &Budget::default()))
}

#[test]
fn rows_lists_and_counts_agree_with_the_solver() {
    for (rule, heaps, max) in RULES {
        let game = game(rule);
        let all = solved(&game, heaps, max);
        let [cheapest, search] = METHODS;
        for (min, sorted, method) in
            [(0, false, cheapest), (2, false, cheapest), (1, true, cheapest), (1, false, search)]
        {
            let made = |contents| {
                table(&game, max, |request| {
                    (request.heaps, request.min, request.sorted) = (Some(heaps), min as u64, sorted);
                    (request.contents, request.method) = (contents, method);
                })
            };
            let is_asked = |cell: &&Cell| {
                cell.heaps.iter().all(|&heap| heap >= min) && (!sorted || cell.heaps.is_sorted())
            };
            let (mut expected, case) =
                (Vec::from_iter(all.iter().filter(is_asked).cloned()), (rule, min, sorted));
            assert!(!expected.is_empty(), "{case:?}");
            assert_eq!(collected(&made(Contents::Lengths), Cell::of), expected, "{case:?}");
            expected.iter_mut().for_each(|cell| cell.length = None);
            assert_eq!(collected(&made(Contents::Outcomes), Cell::of), expected, "{case:?}");
            expected.retain(|cell| cell.outcome == Fate::Loss);
            assert_eq!(collected(&made(Contents::Losing), Cell::of), expected, "{case:?}");
            assert_eq!(ok(made(Contents::Count).count_losses()), expected.len().into(), "{case:?}");
        }
    }
}

#[test]
fn a_class_says_who_wins_whoever_starts() {
    let mut seen = std::collections::BTreeSet::new();
    for (rule, heaps, max) in RULES.into_iter().filter(|(rule, ..)| rule.contains("players")) {
        let games = ["Ann", "Ben"].map(|name| ok(game(rule).mover(name)));
        let [ann_first, ben_first] = games.each_ref().map(|game| solved(game, heaps, max));
        let class =
            |(first, second): (&Cell, &Cell)| match (first.winner.as_deref(), second.winner.as_deref()) {
                (Some("Ann"), Some("Ann")) => Some(OutcomeClass::Left),
                (Some("Ben"), Some("Ben")) => Some(OutcomeClass::Right),
                (Some("Ann"), Some("Ben")) => Some(OutcomeClass::Next),
                (Some("Ben"), Some("Ann")) => Some(OutcomeClass::Previous),
                _ => Some(OutcomeClass::Drawn),
            };
        let classes = Vec::from_iter(ann_first.iter().zip(&ben_first).map(class));
        for (game, cells) in games.iter().zip([&ann_first, &ben_first]) {
            let table = table(game, max, |request| request.heaps = Some(heaps));
            assert_eq!(collected(&table, |row| row.class), classes, "{rule}");
            assert!(
                collected(&table, Cell::of).iter().zip(cells).all(|(row, cell)| row.winner == cell.winner)
            );
        }
        seen.extend(classes);
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn a_least_heap_or_an_assumption_keeps_the_fast_methods() {
    let wythoff =
        "heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1; move x -= k, y -= k for k >= 1";
    for (rule, min) in [(wythoff.into(), 3), (format!("{wythoff}; assume x < y"), 0)] {
        let table =
            table(&game(&rule), 600, |request| (request.min, request.contents) = (min, Contents::Grundy));
        assert_eq!(table.method(), Method::Table);
    }
    // Far too many positions to visit. Each nonzero XOR of 19 heaps has one last heap, and 0 has none.
    let losses = (1..20).fold((15u128, 0), |(all, losses), _| (all * 15, all - losses)).1;
    for (rule, min) in [("nim", 1), ("sum of n; assume n > 0; move n -= k for k >= 1", 0)] {
        let table = table(&game(rule), 15, |request| {
            (request.heaps, request.min, request.contents) = (Some(20), min, Contents::Count);
        });
        assert_eq!(ok(table.count_losses()), losses.into(), "{rule}");
    }
}

#[test]
fn a_proved_count_starts_at_the_least_heap() {
    let count = |rule, heaps, min, max: u128| {
        let mut request = ok(TableRequest::up_to(max));
        (request.heaps, request.min, request.contents) = (Some(heaps), min, Contents::Count);
        ok(ok(Table::new(&game(rule), &request, &Budget::default())).count_losses())
    };
    for max in [10u128.pow(15), 10u128.pow(30)] {
        assert_eq!(count("subtract:1,2", 1, 7, max), (max / 3 - 2).into());
    }
    assert_eq!(count("nim", 2, 7, 1 << 100), ((1u128 << 100) - 6).into());
}

#[test]
fn a_failure_that_play_reaches_is_still_an_error() {
    for method in METHODS {
        let mut request = TableRequest::new(9);
        (request.min, request.method) = (5, method);
        let made = |rule| Table::new(&game(rule), &request, &Budget::default()).map(drop);
        ok(made("heaps n; move n -= 1 if n > 3; move n = n if n == 2"));
        let error = made("heaps n; move n -= 1 if n > 2; move n = n if n == 2").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::RuleFailed, "{error}");
    }
}

#[test]
fn what_is_not_decided_is_never_a_draw_or_a_win() {
    // From 3 on, a heap can only grow, until it is past 64 bits.
    let game = game("heaps n; draws; move n -= 1 if n < 2; move n = n if n == 2; move n *= 2 if n > 2");
    let made = |contents| table(&game, 4, |request| request.contents = contents);
    let outcomes = made(Contents::Outcomes);
    let decided = [Fate::Loss, Fate::Win, Fate::Draw].map(Some);
    assert_eq!(collected(&outcomes, |row| row.outcome), [&decided[..], &[None, None]].concat());
    assert_eq!(outcomes.undecided(), 2);
    let mut elements = Vec::new();
    ok(made(Contents::Lengths).each_element(|element| {
        elements.push(element);
        Ok(())
    }));
    assert_eq!(elements, [0, 1, Table::DRAW, Table::UNDECIDED, Table::UNDECIDED]);
    assert_says(&made(Contents::Count).count_losses().unwrap_err(), ErrorKind::OutOfReach, &["at least 1"]);
    let listed = made(Contents::Losing).each_row(|_| Ok::<(), Error>(()));
    assert_says(&listed.unwrap_err(), ErrorKind::OutOfReach, &["incomplete", "2 openings"]);
    assert_says(&table(&game, 2, |_| ()).each_row(|_| Ok(())).unwrap_err(), ErrorKind::BadInput, &["draw"]);
}

/// Each has a layout of its own, and rows longer than one read. With the number of heaps, the least and the largest.
const LONG_ROWS: [(&str, usize, u64, u64); 12] = [
    ("0.77", 1, 0, 3000),
    ("0.77", 1, 2500, 4000),
    ("0.3F", 1, 0, 3000),
    ("0.6", 1, 7, 2500),
    ("subtract:squares+misere", 1, 3, 2500),
    ("subtract:1,3,4+pass", 1, 0, 2500),
    ("heaps n; move n -= 1 + n % 7; move n -= n / 3 if n > 2", 1, 0, 2500),
    ("heaps x, y; move x += 1, y -= 2; move x -= 3", 2, 1, 40),
    ("heaps x, y; move x -= 2, y += 1; move y -= 3", 2, 0, 40),
    ("heaps x, y, z; move x -= k, z -= k for k >= 1; move z -= 2; move y -= k for k in [1, 4]", 3, 1, 9),
    ("nim+pass", 2, 0, 70),
    ("heaps n; move n -= 1, gain n * n * n % 999999937; move n -= 2, gain 10 ** (n % 10)", 1, 0, 2500),
];

#[test]
fn every_layout_reads_as_its_positions_are_solved_one_by_one() {
    for (rule, heaps, min, max) in LONG_ROWS {
        let (game, mut options) = (game(rule), SolveOptions::default());
        let has_grundy = !rule.contains("misere") && !rule.contains("gain");
        (options.grundy, options.moves) = (has_grundy, Moves::First(0));
        let mut solver = ok(Solver::new(&game, options, &Budget::default()));
        let side = (max - min + 1) as i64;
        // The largest goes first, so that the solver's work on it serves the rest.
        let mut all = Vec::from_iter((0..side.pow(heaps as u32)).rev().map(|index| {
            let size = |place| min as i64 + index / side.pow(place) % side;
            let position = Vec::from_iter((0..heaps as u32).rev().map(size));
            let solved = ok(solver.solve_with_draws(position.iter().copied()));
            (position, solved.outcome, solved.score, solved.grundy)
        }));
        all.reverse();
        let kinds = [Contents::Outcomes, Contents::Losing, Contents::Count, Contents::Grundy];
        for &sorted in &[false, true][..heaps.min(2)] {
            all.retain(|(position, ..)| !sorted || position.is_sorted());
            let losses = all.iter().filter(|(_, outcome, ..)| *outcome == Fate::Loss).count();
            for &contents in &kinds[..3 + usize::from(has_grundy)] {
                let table = table(&game, max, |request| {
                    (request.heaps, request.min) = (Some(heaps), min);
                    (request.contents, request.sorted) = (contents, sorted);
                });
                let mut expected = all.clone();
                expected.retain_mut(|(_, outcome, _, grundy)| {
                    grundy.take_if(|_| contents != Contents::Grundy);
                    contents != Contents::Count && (contents != Contents::Losing || *outcome == Fate::Loss)
                });
                let rows = collected(&table, |row| {
                    let Cell { heaps, outcome, score, .. } = Cell::of(row);
                    (heaps, outcome, score, row.grundy.map(Int::from))
                });
                assert!(rows == expected, "{rule} {contents:?} {sorted}");
                assert_eq!(ok(table.count_losses()), losses.into(), "{rule} {contents:?} {sorted}");
            }
        }
    }
}

#[test]
fn text_and_bytes_say_what_the_rows_do() {
    type Failure = Box<dyn std::error::Error>;
    let short = RULES.into_iter().map(|(rule, heaps, max)| (rule, heaps, 0, max));
    for (rule, heaps, min, max) in short.chain(LONG_ROWS).chain([("nim", 1, 99_999_000, 100_001_000)]) {
        let is_far = min > 10_000;
        for contents in [Contents::Outcomes, Contents::Losing, Contents::Lengths, Contents::Grundy] {
            let mut request = TableRequest::new(max);
            (request.heaps, request.min, request.contents) = (Some(heaps), min, contents);
            request.method = is_far.then_some(Method::Theory);
            if contents == Contents::Lengths && (is_far || rule.starts_with("0.")) {
                continue;
            }
            let table = match Table::new(&game(rule), &request, &Budget::default()) {
                Err(error) if contents == Contents::Grundy && error.kind() == ErrorKind::BadInput => continue,
                table => ok(table),
            };
            let records = table.records();
            let rows = collected(&table, |row| {
                let mut fields = Vec::new();
                ok(records.each_field(row, |_, field| {
                    fields.push(field.to_string());
                    Ok(())
                }));
                fields
            });
            let (mut csv, mut json, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
            records.write_csv::<Failure>(&mut csv).unwrap();
            let lines = [records.columns().join(",")].into_iter().chain(rows.iter().map(|row| row.join(",")));
            assert!(
                csv == lines.map(|line| line + "\n").collect::<String>().into_bytes(),
                "{rule} {contents:?}"
            );

            records.write_json::<Failure>(&mut json).unwrap();
            let with_nulls = |row: &Vec<String>| {
                Vec::from_iter(row.iter().map(|field| (!field.is_empty()).then(|| field.clone())))
            };
            let expected = serde_json::json!({"columns": records.columns(), "rows": Vec::from_iter(rows.iter().map(with_nulls))});
            assert!(json == format!("{expected}\n").into_bytes(), "{rule} {contents:?}");

            table.write_elements::<Failure>(&mut bytes).unwrap();
            let mut expected = Vec::new();
            ok(table.each_element(|element| {
                expected.extend_from_slice(&element.to_le_bytes()[..table.element_bytes()]);
                Ok(())
            }));
            assert!(bytes == expected, "{rule} {contents:?}");
        }
    }
}
