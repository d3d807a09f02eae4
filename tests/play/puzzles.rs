//! Puzzles, the campaign and the gallery.

use std::collections::BTreeSet;

use nimlab::Difficulty::{Easy, Hard, Medium};
use nimlab::{Shelf, campaign, gallery, games};

use super::*;

#[test]
fn puzzles_are_won_and_harder_settings_measure_harder() {
    let others = [
        "range:50,60",
        "kayles+misere",
        "nim+veto:2+pass",
        "sum of a, b; move a -= 2; move b -= k, a -= 1 for k >= 1",
    ];
    let named = gallery().into_iter().map(|exhibit| exhibit.game).chain(others.map(String::from));
    for (seed, name) in named.enumerate() {
        let game = Game::parse(&name).unwrap();
        let scores = [Easy, Medium, Hard].map(|difficulty| {
            let puzzle = game.puzzle(difficulty, seed as u32, &Budget::default()).unwrap();
            assert_eq!(favourite(&game, &puzzle.heaps), Player::First, "{name}");
            assert_eq!(puzzle.answer.len(), puzzle.measures.winning_moves, "{name}");
            assert!((1..puzzle.measures.moves).contains(&puzzle.answer.len()), "{name}");
            puzzle.measures.score
        });
        assert!(scores.is_sorted() && scores[0] < scores[2], "{name}: {scores:?}");
    }
}

#[test]
fn a_seed_gives_the_same_puzzle_everywhere() {
    let puzzle =
        |difficulty| Game::parse("nim+veto").unwrap().puzzle(difficulty, 1, &Budget::default()).unwrap();
    assert_eq!(
        [Easy, Medium, Hard].map(|level| puzzle(level).heaps),
        [&[1, 3, 4, 3][..], &[5, 1, 4, 3], &[4, 9, 8]]
    );
}

#[test]
fn a_rule_without_a_choice_has_no_puzzle() {
    let error = Game::parse("nim+max:1").unwrap().puzzle(Easy, 0, &Budget::default()).unwrap_err();
    assert!(error.to_string().contains("has no puzzle"), "{error}");
}

/// Saved progress refers to these. Add levels under new ids, and change none.
#[test]
fn the_levels_are_pinned() {
    let levels = campaign(&Budget::default()).unwrap();
    let lines = levels.iter().map(|level| {
        format!("{} {} {} {:?} {:?}\n", level.id, level.lesson, level.game, level.heaps, level.computer)
    });
    assert_eq!(lines.collect::<String>(), include_str!("../data/campaign.txt").replace('\r', ""));
    assert!(levels.is_sorted_by(|one, next| one.measures.score < next.measures.score));
    assert_eq!(levels.iter().map(|level| &level.heaps).collect::<BTreeSet<_>>().len(), 24);
    assert!(levels.iter().all(|level| level.heaps.len() <= 4 && level.heaps.iter().all(|&heap| heap <= 9)));
}

#[test]
fn hints_win_every_level_and_every_gallery_default() {
    let levels =
        campaign(&Budget::default()).unwrap().into_iter().map(|one| (one.game, one.heaps, one.computer));
    let exhibits = gallery().into_iter().map(|one| (one.game, one.heaps, Player::Second));
    for (name, heaps, computer) in levels.chain(exhibits) {
        for seed in 0..3 {
            let mut game = seeded(&Game::parse(&name).unwrap(), &heaps, Some(computer), seed);
            while winner(&game).is_none() {
                let action = match game.is_computers_turn() {
                    true => game.choose(Strength::Perfect).unwrap(),
                    false => game.hint().unwrap().action,
                };
                game.act(&action.code).unwrap();
            }
            assert_eq!(winner(&game), Some(computer.opponent()), "{}", game.to_json());
        }
    }
}

#[test]
fn the_gallery_has_the_ten_rules_and_every_game() {
    let on =
        |shelf| gallery().into_iter().filter(|one| one.shelf == shelf).map(|one| one.id).collect::<Vec<_>>();
    assert_eq!(
        on(Shelf::TenRules).join(" "),
        "ends largest smallest different adjacent same pair max misere veto"
    );
    let catalogue: Vec<String> = games().iter().map(|game| game.name.split(':').take(1).collect()).collect();
    assert_eq!(on(Shelf::Games), catalogue);
    assert!(gallery().iter().all(|exhibit| !exhibit.description.is_empty()));
}
