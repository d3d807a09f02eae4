//! Exported programs, compiled and run against the engine.

mod batch;

use std::cell::RefCell;

use arbitrary::Unstructured;
use nimlab::{Certainty, Game, Method};

use self::batch::{ExportBatch, ExportCase};
use crate::aimed::{rule_that_climbs_or_loops, rule_that_reshapes, rule_with_aims};
use crate::case::SmallCase;
use crate::seeds::check_seeds;

const WITH_MOVES: &str = "W {position},L {position},D {position}";
const HUGE: i64 = 1_000_000_000_000_000_000;

fn game(text: &str) -> Game {
    Game::open(text).unwrap()
}

/// The input gives each parameter that has no value.
fn layout_for(game: &Game) -> String {
    let field = |name: &str| if name == "S" { "size S[size] ".into() } else { format!("{name} ") };
    String::from_iter(game.missing_params().into_iter().map(field)) + "count h[count]"
}

#[test]
fn the_brute_force_of_every_example_agrees_with_the_engine() {
    let mut batch = ExportBatch::default();
    let mut paths = Vec::from_iter(std::fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rules"));
    paths.sort();
    for path in &paths {
        let name = path.to_str().unwrap();
        let game = game(name);
        batch.add(ExportCase::new(name, &game, &layout_for(&game), WITH_MOVES), Method::Search).unwrap();
    }
    assert!(paths.len() > 60);
    // It is only compiled, since no random position is one that it assumes.
    assert_eq!(batch.run(), ["examples/luogu_p8069_l_game.rules"], "these were not compared");
}

#[test]
fn each_closed_form_agrees_with_the_engine_to_the_largest_heaps() {
    let on_any_heaps = "nim range range:3,7 nim+max:4 nim+misere nim+ends nim+largest nim+smallest nim+different \
                        nim+adjacent nim+same nim+pass-each range:2,5+pass+late-pass staircase moore moore:3";
    let mut cases = Vec::from_iter(on_any_heaps.split(' ').map(|name| (name, layout_for(&game(name)))));
    let with_layouts = [
        ("nim+veto", "h[2]"),
        ("nim+strict-veto", "h[3]"),
        ("nim+pass", "h[2]"),
        ("nim+pair", "h[2]"),
        ("wythoff", "x y"),
        ("euclid", "x y"),
        ("euclid+misere", "x y"),
        ("fibonacci", "n limit"),
        ("dynamic", "n K"),
        ("nim+different", "last count h[count]"),
        ("nim+pass-each", "passes their_passes count h[count]"),
        (
            "heaps n; memory last = 0; move n -= k, last = k for k >= 1 if last == 0 and k < n or k <= 3 * last",
            "n",
        ),
        ("heaps h[]; move h[i] -= k, h[i + 1] += k for 1 <= i < len(h), k >= 1", "count h[count]"),
    ];
    cases.extend(with_layouts.map(|(name, layout)| (name, layout.into())));
    let mut batch = ExportBatch::default();
    for (name, layout) in cases {
        let case = ExportCase { max: HUGE, ..ExportCase::new(name, &game(name), &layout, WITH_MOVES) };
        assert_eq!(batch.add(case, Method::Theory).unwrap().verdict, Some(Certainty::Proved), "{name}");
    }
    let reworded = game("param K; sum of x; move x = t for 0 <= t < x if x - t < K");
    let case =
        ExportCase { max: HUGE, ..ExportCase::new("reworded", &reworded, "K count h[count]", WITH_MOVES) };
    assert_eq!(batch.add(case, Method::Theory).unwrap().verdict, Some(Certainty::Checked));
    let lowering = ExportCase::new("lower-largest", &game("lower-largest"), "count h[count]", WITH_MOVES);
    batch.add(ExportCase { max: 12, ..lowering }, Method::Theory).unwrap();
    assert_eq!(batch.run(), [""; 0], "these were not compared");
}

#[test]
fn each_kind_of_pattern_agrees_with_the_engine_to_the_largest_heaps() {
    let mut batch = ExportBatch::default();
    for (name, layout, say, sign) in [
        ("kayles", "count h[count]", WITH_MOVES, "table"),
        ("subtract:2,5,7", "count h[count]", "{grundy}", "value("),
        ("lasker", "count h[count]", "{grundy}", "value("),
        ("examples/cf1919a_wallets.rules", "alice bob", "{winner}", "wins("),
        ("heaps x, y; move x -= 1; move y -= 1; move x -= 1, y -= 1", "x y", WITH_MOVES, "reach"),
        ("examples/cf1382b.rules", "count h[count]", "W,L", "edge"),
        ("sum of n; move n -= k for 1 <= k <= n / 2", "count h[count]", "{grundy}", "while"),
        ("fibonacci+misere", "n", "W,L", "wins("),
        ("heaps n; move n = n / 2 if n > 0; move n -= 1", "n", "W,L", "steps"),
    ] {
        let case = ExportCase { max: HUGE, ..ExportCase::new(name, &game(name), layout, say) };
        let export = batch.add(case, Method::Proof).unwrap();
        assert!(export.source.contains("proved: ") && export.source.contains(sign), "{}", export.source);
    }
    assert_eq!(batch.run(), [""; 0], "these were not compared");
}

#[test]
fn the_brute_force_of_random_rules_agrees_with_the_engine() {
    let batch = RefCell::new(ExportBatch::default());
    let add = |case: &SmallCase, _: &mut Unstructured, coverage: &mut crate::seeds::Coverage| {
        let Ok(game) = case.game_unless_refused() else { return };
        let says = [WITH_MOVES, "W {length} {take},L {length} {heap},D", "{score} {position}", "{grundy}"];
        let mut batch = batch.borrow_mut();
        let (label, layout, first) = (format!("{case:?}"), format!("h[{}]", case.heaps), batch.len());
        // It is refused where the game lacks what the words ask for.
        let mut add = |say| {
            batch.add(ExportCase { max: 4, ..ExportCase::new(&label, &game, &layout, say) }, Method::Search)
        };
        let Some(export) = (first..first + says.len()).find_map(|turn| add(says[turn % says.len()]).ok())
        else {
            return;
        };
        let pieces = ["drafts", "apart(", "analyse(", "score(", "grundy(", "next_value(", "at_end("];
        pieces
            .into_iter()
            .filter(|piece| export.source.contains(piece))
            .for_each(|piece| coverage.add(piece));
    };
    let mut coverage = check_seeds(30, rule_with_aims, add);
    coverage.0.extend(check_seeds(14, rule_that_reshapes, add).0);
    check_seeds(6, rule_that_climbs_or_loops, add);
    coverage.assert_each(&["drafts", "apart(", "analyse(", "score(", "grundy(", "at_end("], 1);
    let batch = batch.into_inner();
    let (count, skipped) = (batch.len(), batch.run());
    assert!(count >= 35 && skipped.len() < count / 4, "of {count}, these were not compared: {skipped:#?}");
}
