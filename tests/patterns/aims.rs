//! Guesses and findings where a rule has endings, draws or named players.

use nimlab::{Certainty, ErrorKind};
use serde_json::json;

use super::*;

const CLASSES: &str = include_str!("version-2/outcomes.json");

fn partisan(left: &[usize], right: &[usize]) -> Game {
    game(&format!(
        "players Ann, Ben; heaps n; move n -= k for k in {left:?} by Ann; move n -= k for k in {right:?} by Ben"
    ))
}

/// The class of each heap, straight from the definition.
fn classes(left: &[usize], right: &[usize], heaps: usize) -> Vec<char> {
    let mut wins: Vec<[bool; 2]> = Vec::new();
    for heap in 0..heaps {
        let can_win =
            |takes: &[usize], other: usize| takes.iter().any(|&k| k <= heap && !wins[heap - k][other]);
        wins.push([can_win(left, 1), can_win(right, 0)]);
    }
    wins.iter().map(|&[ann, ben]| [['P', 'R'], ['L', 'N']][usize::from(ann)][usize::from(ben)]).collect()
}

#[test]
fn outcome_classes_have_a_proved_period() {
    for (left, right, start, repeated) in [
        (&[1, 2][..], &[1, 3][..], "PNLN", "L"),
        (&[1, 3], &[2, 3], "PLNN", "L"),
        (&[1], &[2], "", "PLN"),
        (&[2], &[5], "", "PPLLLNN"),
        (&[1, 4], &[2, 3], "PLNRLNRPNRRN", "R"),
        (&[2, 3], &[1, 6], "", "PRNLPNNN"),
    ] {
        assert!(start.chars().chain(repeated.chars().cycle()).take(99).eq(classes(left, right, 99)));
        let discovery = periods(&partisan(left, right), None, 0);
        assert_eq!(
            as_json(&discovery.findings),
            json!([{"kind": "period", "of": "outcome", "preperiod": start.len(), "period": repeated.len(),
                    "saltus": 0, "outcomes": format!("{start}{repeated}"), "verdict": "proved"}])
        );
        assert!(is_valid(&discovery.findings[0].certificate.as_ref().unwrap().to_json()));
    }
}

#[test]
fn a_long_period_is_proved_too() {
    let rule = partisan(&[9], &[22]);
    let finding = as_json(&periods(&rule, None, 0).findings[0]);
    assert_eq!([&finding["period"], &finding["verdict"]], [&json!(31), &json!("proved")]);
    assert_eq!(finding["outcomes"], String::from_iter(classes(&[9], &[22], 31)));
}

#[test]
fn a_stored_period_of_outcomes_proves_nothing_else() {
    assert!(is_valid(CLASSES));
    assert!(is_valid(&CLASSES.replace("PNLN", "-N-NLL")));
    for (true_part, false_part) in [
        ("PNLN", "PNNN"),
        ("PNLN", "PNPN"),
        ("PNLN", "PNRN"),
        ("PNLN", "PDLN"),
        ("PNLN", "PNL"),
        (r#""L""#, r#""N""#),
        (r#""L""#, r#""LLLLLLR""#),
        (r#""L""#, r#""""#),
        ("players Ann, Ben", "players Ben, Ann"),
        ("heaps n;", "heaps n; misere;"),
        ("heaps n;", "heaps n; draw if n == 0;"),
        ("heaps n;", "heaps n; Ben wins if n == 0;"),
        ("heaps n;", "heaps n; payoff 0;"),
        ("heaps n;", "heaps n; draws; move n += 0 if n == 10 ** 9 by Ben;"),
    ] {
        assert!(
            CLASSES.contains(true_part) && !is_valid(&CLASSES.replace(true_part, false_part)),
            "{false_part}"
        );
    }
}

#[test]
fn a_certificate_keeps_its_mover() {
    let (for_ann, formula) = (partisan(&[1], &[2]), "n % 3 != 2");
    let proved = check_up_to(&for_ann.clone().mover("Ben").unwrap(), losing(formula), 20);
    assert_eq!(proved.to_string(), "proved: on 1 heap, with Ben to move, the losses are where n % 3 != 2");
    let certificate = proved.certificate.unwrap().to_json();
    let verification = nimlab::verify(&certificate, &Budget::default()).unwrap();
    assert!(verification.valid && verification.claim.contains("with Ben to move"));
    assert!(!is_valid(&certificate.replace(r#""mover":"1""#, r#""mover":"0""#)));

    let refuted = check_up_to(&for_ann, losing(formula), 20);
    assert_eq!(refuted.to_string(), "refuted at (1), Ann to move: it is a win, and the guess says a loss");
    let other = Guess::SameAs(partisan(&[1], &[2, 2]));
    assert_eq!(check_up_to(&for_ann.mover("Ben").unwrap(), other, 20).verdict, Certainty::Proved);
}

#[test]
fn each_named_player_gets_a_formula() {
    let mut found: Vec<_> = first_formulas(&partisan(&[1], &[2]), DiscoverOptions::default(), 2);
    found.sort_by_key(|finding| finding.mover.clone());
    for (finding, mover) in found.iter().zip(["Ann", "Ben"]) {
        let Pattern::Formula { of: Quantity::Losing, formula, .. } = &finding.pattern else {
            panic!("{finding}")
        };
        assert_eq!((finding.mover.as_deref(), finding.verdict), (Some(mover), Certainty::Proved));
        let truth = if mover == "Ann" { "n % 3 == 0" } else { "n % 3 < 2" };
        let same = losing(&format!("({formula}) == ({truth})"));
        assert_eq!(check_up_to(&game("heaps n; move n -= 1 if n < 0"), same, 20).verdict, Certainty::Proved);
    }
    assert_eq!(found.len(), 2);
}

#[test]
fn only_what_the_checker_reads_is_proved() {
    for (text, formula, verdict, words) in [
        ("heaps n; lose if n < 3; move n -= 1", "n < 3 or n % 2 == 0", Certainty::Proved, "proved"),
        ("heaps n; misere; win if n < 3; move n -= 1", "n > 2 and n % 2", Certainty::Proved, "proved"),
        ("sum of n; draws; move n -= 1", "n % 2 == 0", Certainty::Proved, "proved"),
        // Each of these is right on small heaps, and would be right on all without the new statement.
        ("heaps n; win if n == 5000; move n -= 1", "n % 2 == 0", Certainty::Refuted, "(5000)"),
        ("heaps n; draw if n == 5000; move n -= 1", "n % 2 == 0", Certainty::Checked, "does not read"),
        ("heaps n; lose if n == 5001; move n -= 1", "n % 2 == 0", Certainty::Refuted, "(5001)"),
        ("sum of n; lose if n == 5001; move n -= 1", "n % 2 == 0", Certainty::Refuted, "(5001)"),
        (
            "heaps n; draws; move n -= 1 if n != 5000; move n += 1 if n == 5000",
            "n % 2 == 0",
            Certainty::Checked,
            "play ends",
        ),
        (
            "heaps n; move n -= 1, gain n == 5000; payoff -1",
            "n % 2 == 0",
            Certainty::Checked,
            "does not read",
        ),
        ("heaps h[]; move remove h[1] if len(h) > 0", "len(h) % 2 == 0", Certainty::Checked, "does not read"),
        // A draw is no loss, and no win either.
        (
            "heaps n; draws; move n -= k for 0 <= k <= 2",
            "n % 3 == 0",
            Certainty::Refuted,
            "(0): it is a draw",
        ),
        ("heaps n; draws; move n -= k for 0 <= k <= 2", "0", Certainty::Checked, "no opening is a loss"),
        (
            "heaps n; draw if n == 3; move n -= 1",
            "n == 0",
            Certainty::Refuted,
            "the guess says that it is not",
        ),
    ] {
        let check = check_up_to(&game(text), losing(formula), 4);
        assert!(check.verdict == verdict && check.to_string().contains(words), "{text}: {check}");
        assert!(check.certificate.is_none_or(|proof| is_valid(&proof.to_json())), "{text}");
    }
}

#[test]
fn two_games_are_the_same_only_with_the_same_draws() {
    let drawn = game("heaps n; draw if n == 3; move n -= 1");
    let differing = check_up_to(&drawn, Guess::SameAs(game("heaps n; move n -= 1")), 9);
    assert_eq!(differing.to_string(), "refuted at (3): it is a draw, and the other game has a win");
    let endless = game("heaps n; draws; move n -= 1 if n != 3; move n += 0 if n == 3");
    assert_eq!(check_up_to(&drawn, Guess::SameAs(endless), 9).verdict, Certainty::Checked);
}

#[test]
fn a_period_with_draws_is_only_checked() {
    let rule = game("heaps n; draw if n == 1; move n -= 3");
    let finding = &periods(&rule, None, 0).findings[0];
    assert_eq!((&as_json(finding)["outcomes"], finding.verdict), (&json!("PDPNDN"), Certainty::Checked));
}

#[test]
fn what_is_not_decided_is_left_out_of_the_range() {
    let rule = game("heaps n; draws; move n -= 1 if n < 4; move n += 1 if n >= 4");
    // It would be refuted at 4 or 5, were they taken for draws, wins or losses.
    let check = check_up_to(&rule, losing("n % 2 == 0"), 5);
    assert_eq!((check.verdict, check.range.as_ref().unwrap().undecided), (Certainty::Checked, 2));
    assert!(check.to_string().contains("up to 5, apart from 2 positions that are not decided"), "{check}");
}

#[test]
fn a_game_with_aims_has_no_grundy_values() {
    for rule in [partisan(&[1], &[1]), game("heaps n; win if n == 2; move n -= 1")] {
        let error = rule.check(&grundy("n % 2"), &on(None), &Budget::default()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::BadInput && error.to_string().contains("no Grundy values"),
            "{error}"
        );
    }
}
