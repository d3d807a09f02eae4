//! Results from papers, each stated as a guess. tests/data/papers.json has them, with their verdicts.

use nimlab::Certainty;
use serde_json::Value;

use super::*;

fn check_claim(result: &Value, claim: &Value) -> Check {
    let text = |key: &str| claim[key].as_str().map(String::from);
    let rule = game(claim["rules"].as_str().or(result["rules"].as_str()).unwrap());
    let rule = text("mover").iter().fold(rule, |rule, mover| rule.mover(mover).unwrap());
    let guess = (text("losing").map(Guess::Losing))
        .or(text("grundy").map(Guess::Grundy))
        .or(text("holds").map(Guess::Holds))
        .or(text("same_outcomes").map(|other| Guess::SameOutcomes(game(&other))));
    let mut options = on(claim["heaps"].as_u64().map(|heaps| heaps as usize));
    (options.max, options.region) = (claim["max"].as_u64(), text("where"));
    options.other = text("other").map(|other| game(&other));
    rule.check(&guess.unwrap(), &options, &Budget::default()).unwrap()
}

fn assert_verdicts(are_slow: bool) {
    let results: Vec<Value> = serde_json::from_str(include_str!("../data/papers.json")).unwrap();
    let mut wrong = Vec::new();
    for result in &results {
        let claims = result["checks"].as_array().unwrap();
        for claim in claims.iter().filter(|claim| claim["slow"].is_boolean() == are_slow) {
            let check = check_claim(result, claim);
            let is_certified = check.certificate.as_ref().is_some_and(|proof| is_valid(&proof.to_json()));
            assert_eq!(is_certified, check.verdict == Certainty::Proved, "{check}");
            if as_json(&check.verdict) != claim["verdict"] {
                wrong.push(format!("{}: {check}", result["id"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn published_results_keep_their_verdicts() {
    assert_verdicts(false);
}

#[test]
#[ignore = "each takes seconds"]
fn slow_published_results_keep_their_verdicts() {
    assert_verdicts(true);
}
