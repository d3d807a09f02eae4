//! Saved games.

use nimlab::ErrorKind;
use serde_json::{Value, json};

use super::*;

fn opened(json: &str) -> nimlab::Result<Match> {
    Match::from_json(json, &Budget::default())
}

/// People hold files and links like these. Never edit the fixture.
#[test]
fn version_1_opens() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("../data/saved_v1.json")).unwrap() {
        assert_eq!(json!(opened(&case["saved"].to_string()).unwrap().view().board.heaps), case["heaps"]);
    }
}

#[test]
fn saving_and_undoing_lose_nothing() {
    let mut random = fastrand::Rng::with_seed(9);
    for seed in 0..60 {
        let (game, heaps) = random_opening(&mut random, 10);
        let (mut played, mut views) = (seeded(&game, &heaps, None, seed), Vec::new());
        while let Some(code) = random.choice(codes(&played)) {
            let mut reopened = opened(&played.to_json()).unwrap();
            assert_eq!((reopened.view(), reopened.to_json()), (played.view(), played.to_json()));
            for strength in [Strength::Easy, Strength::Medium, Strength::Perfect] {
                assert_eq!(reopened.choose(strength).unwrap(), played.choose(strength).unwrap());
            }
            views.push(played.view());
            played.act(&code).unwrap();
        }
        while played.undo().unwrap() {
            assert_eq!(Some(played.view()), views.pop());
        }
        assert!(views.is_empty());
    }
}

#[test]
fn a_saved_game_holds_its_rule_and_its_settings() {
    let named = Game::parse("subtract:1,3+Misère+pass").unwrap().set("passes", "2").unwrap();
    let saved: Value = serde_json::from_str(&seeded(&named, &[5], None, 0).to_json()).unwrap();
    assert_eq!(saved["game"], "subtract+misere+pass");
    assert_eq!(saved["settings"], json!({"S": "[1, 3]", "passes": "2"}));

    let own = Game::from_rule_text("nim", "sum of n\nmove n -= 2").unwrap().with_twists("veto").unwrap();
    assert_eq!(codes(&opened(&seeded(&own, &[5], None, 0).to_json()).unwrap()), ["1=3"]);
}

#[test]
fn damage_and_later_versions_are_named() {
    let good = played("nim", &[3, 4], &["1=1"]).to_json();
    for (json, kind, words) in [
        (good[..good.len() - 3].to_string(), ErrorKind::DamagedSave, "damaged"),
        (good.replace("1=1", "1=9"), ErrorKind::DamagedSave, "action 1"),
        (good.replace("1=1", "2 from 1"), ErrorKind::DamagedSave, "action 1"),
        (good.replace("heaps", "piles"), ErrorKind::DamagedSave, "heaps"),
        ("[]".into(), ErrorKind::DamagedSave, "no version"),
        (r#"{"version": 2, "shape": "new"}"#.into(), ErrorKind::NewerSave, "version 2"),
        (good.replace("nim", "games/nim.rules"), ErrorKind::BadInput, "unknown game"),
    ] {
        let error = opened(&json).err().unwrap();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
    }
}
