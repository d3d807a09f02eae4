//! Hints and reviews.

use nimlab::{Action, Mistake, Verdict};

use super::*;

fn listed(actions: &[Action]) -> Vec<&str> {
    actions.iter().map(|action| &*action.code).collect()
}

#[test]
fn a_hint_says_whether_to_reject() {
    assert_eq!(listed(&played("nim+veto", &[2], &["1=0"]).hint().unwrap().winning), ["reject"]);
    assert_eq!(listed(&played("nim+veto", &[2], &["1=1"]).hint().unwrap().winning), ["accept"]);
    let lost = played("nim+veto", &[5], &["1=0"]).hint().unwrap();
    assert_eq!((&*lost.action.code, lost.winning.len()), ("reject", 0));
    assert!(played("nim", &[0], &[]).hint().is_err());
}

#[test]
fn a_review_finds_where_and_why_the_game_was_lost() {
    for (game, heaps, actions, mistake, better, punishment) in [
        ("nim", &[3][..], &["1=1", "1=0"][..], Mistake::LosingMove, &["1=0"][..], &["1=0"][..]),
        ("nim+misere", &[1, 2], &["2=1"], Mistake::PlainNimTrap, &["2=0"], &["1=0", "2=0"]),
        ("nim+veto", &[2], &["1=0", "accept"], Mistake::AcceptedWinningMove, &["reject"], &["1=0"]),
        ("nim+veto", &[2], &["1=1", "reject", "1=0"], Mistake::RejectedLosingMove, &["accept"], &["1=0"]),
    ] {
        let review = played(game, heaps, actions).review().unwrap();
        let turning = &review.actions[review.turning_point.unwrap()];
        assert_eq!((turning.mistake, turning.player), (Some(mistake), review.favourite.opponent()));
        assert_eq!((&listed(&turning.better)[..], &listed(&turning.punishment)[..]), (better, punishment));
    }
    assert_eq!(played("nim", &[1, 1], &["1=0", "2=0"]).review().unwrap().turning_point, None);
}

#[test]
fn the_win_changes_hands_exactly_at_mistakes() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..200 {
        let (game, heaps) = random_opening(&mut random, 12);
        let (mut played, mut ahead) = (seeded(&game, &heaps, None, 0), favourite(&game, &heaps));
        let winner = play_out(&mut played, |_| None, &mut random);
        let review = played.review().unwrap();
        for action in review.actions {
            assert_eq!(
                action.verdict == Verdict::AlreadyLost,
                action.player != ahead,
                "{}",
                played.to_json()
            );
            assert_eq!(action.verdict == Verdict::ThrewAwayWin, !action.better.is_empty());
            if action.mistake.is_some() {
                ahead = ahead.opponent();
            }
        }
        assert_eq!((ahead, review.favourite), (winner, winner));
    }
}
