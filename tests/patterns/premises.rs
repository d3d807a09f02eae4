//! Openings that a rule leaves out are neither counterexamples nor data, and a claim says that it leaves them out.

use nimlab::{Certainty, ErrorKind};
use serde_json::json;

use super::*;

#[test]
fn a_proof_is_about_just_the_openings_that_are_assumed() {
    for (rule, assumed, formula) in [
        ("sum of n; move n -= k for 1 <= k <= 2", "n % 2 == 0", "n % 6 == 0"),
        ("sum of n; move split a, n - k - a for 1 <= k <= 2, 0 <= a <= n - k", "n > 0", "n < 0"),
        ("heaps x, y; move x -= k for k >= 1; move y -= k for k >= 1", "x <= y", "x >= y"),
        ("players A, B; heaps n; move n -= 1 by A; move n -= 2 by B", "n % 3 != 1", "n % 3 < 2"),
    ] {
        let assuming = format!("; assume {assumed}");
        let check = check_up_to(&game(&format!("{rule}{assuming}")), losing(formula), 12);
        assert!(check.to_string().contains(&format!("assuming `{assumed}`")), "{check}");
        let certificate = check.certificate.as_ref().unwrap_or_else(|| panic!("{check}")).to_json();
        let verification = nimlab::verify(&certificate, &Budget::default()).unwrap();
        assert!(verification.valid && check.to_string().ends_with(&verification.claim), "{rule}");
        assert!(!is_valid(&certificate.replace(&assuming, "")), "{rule}");
        assert!(!is_valid(&certificate.replace(&assuming, &format!("{assuming} or 1"))), "{rule}");
    }
}

#[test]
fn a_counterexample_past_the_tables_is_one_that_is_assumed() {
    for (rule, formula, heap) in [
        ("sum of n; assume n != 1000; move n -= 1", "n % 2 == 0 and n < 1000", "1002"),
        ("sum of n; assume n % 1001 > 0; move n -= 1", "n % 2 == 0 or n > 1000", "1003"),
        (
            "heaps n; assume n > 2; move n -= k for 1 <= k <= n / 2",
            "popcount(n + 1) == 1 and 2 < n < 99",
            "127",
        ),
    ] {
        let check = check_up_to(&game(rule), losing(formula), 12);
        assert_eq!(as_json(&check)["counterexample"]["heaps"], json!([heap]), "{check}");
    }
}

#[test]
fn what_cannot_be_told_from_the_assumption_stays_checked() {
    let primes = game("sum of n; assume n in primes; move n -= 1");
    assert_eq!(check_up_to(&primes, losing("n == 2"), 50).verdict, Certainty::Checked);
    assert_eq!(check_up_to(&primes, losing("n % 2 == 0"), 50).verdict, Certainty::Proved);

    // They differ only at 0, which the second leaves out.
    let other = game("heaps n; misere; assume n > 0; move n = 0 if n > 1; move n -= 1 if n == 1");
    let check = check_up_to(&game("heaps n; move n -= 1 if n < 0"), Guess::SameAs(other), 50);
    assert!(check.verdict == Certainty::Checked && check.to_string().contains("assuming `n > 0`"), "{check}");
}

#[test]
fn a_least_heap_is_written_into_the_certificate() {
    for (rule, formula, assumed) in [
        ("nim+misere", "h[1] == h[2]", "n >= 2"),
        ("heaps x, y; misere; move x -= k for k >= 1; move y -= k for k >= 1", "x == y", "x >= 2 and y >= 2"),
        ("heaps g[]; misere; move g[i] -= k for 1 <= i <= len(g), k >= 1", "h[1] == h[2]", "min(g) >= 2"),
    ] {
        let mut options = on(Some(2));
        (options.min, options.max) = (2, Some(9));
        let check = game(rule).check(&losing(formula), &options, &Budget::default()).unwrap();
        let verification = nimlab::verify(&check.certificate.unwrap().to_json(), &Budget::default()).unwrap();
        assert!(verification.valid && verification.rule.contains(&format!("assume {assumed}")), "{rule}");
    }
}

#[test]
fn nothing_is_checked_on_no_opening() {
    let mut options = on(None);
    options.max = Some(20);
    let rule = game("heaps n; assume n > 20; draw if n == 0; move n -= 1");
    let error = rule.check(&losing("1"), &options, &Budget::default()).unwrap_err();
    assert!(error.kind() == ErrorKind::OutOfReach && error.to_string().contains("no opening"), "{error}");
}

#[test]
fn findings_ignore_what_is_left_out() {
    let mut options = DiscoverOptions::default();
    options.min = 3;
    let found = first_formulas(&game("nim+veto"), options, 1);
    assert_eq!(found[0].to_string(), "proved: on 1 heap, assuming `n >= 3`, every opening is a win");

    let partisan = game("players A, B; heaps n; move n -= 1 by A; move n -= 2 by B");
    let finding = &periods(&partisan, None, 2).findings[0];
    assert_eq!((&as_json(finding)["outcomes"], finding.verdict), (&json!("--NPL"), Certainty::Proved));
}
