//! The twin on big integers, and on games with endings, draws, players, scores and changing rows.
//! It tries many more rules than the tests do, and fails if the engine is ever wrong.
//!
//! `cargo bench --bench twin -- 5000` runs 5,000 rules, and the default is 100,000. A second number is the first seed.

#[path = "../tests/twin/aimed/mod.rs"]
mod aimed;
#[path = "../tests/twin/case.rs"]
mod case;
#[allow(dead_code, reason = "the small games use the rest")]
#[path = "../tests/twin/compare.rs"]
mod compare;
#[allow(dead_code, unused_imports, reason = "the small games use the rest")]
#[path = "../tests/twin/generate/mod.rs"]
mod generate;
#[path = "../tests/twin/huge/mod.rs"]
mod huge;
#[allow(dead_code, reason = "the small games use the rest")]
#[path = "../tests/twin/naive/mod.rs"]
mod naive;
#[allow(dead_code, reason = "the small games use the rest")]
#[path = "../tests/twin/seeds.rs"]
mod seeds;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use arbitrary::Unstructured;
use rayon::prelude::*;

use self::huge::{HugeCase, Thoroughness, huge_game};
use self::seeds::{Coverage, Draws, Property};

const THOROUGHNESS: Thoroughness =
    Thoroughness { patience: Duration::from_millis(15), odds_of_proofs: 10, odds_of_discovery: 50 };

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let mut numbers = std::env::args().skip(1).filter_map(|argument| argument.parse::<u64>().ok());
    let (rules, first) = (numbers.next().unwrap_or(100_000), numbers.next().unwrap_or(0));
    let check = |case: &HugeCase, data: &mut Unstructured, coverage: &mut Coverage| {
        huge::check(case, THOROUGHNESS, data, coverage);
    };
    let (property, start) = (Property { generate: huge_game, check }, Instant::now());
    let any_rule = |data: &mut Unstructured| match data.below(20) {
        0..8 => aimed::rule_with_aims(data),
        8..14 => aimed::rule_that_reshapes(data),
        14..19 => aimed::rule_that_climbs_or_loops(data),
        _ => aimed::rule_without_bounds(data),
    };
    let with_aims = Property { generate: any_rule, check: aimed::check };
    let counted = Property { generate: any_rule, check: aimed::counts::check_counts };
    let studied = Property { generate: aimed::studied_game, check: aimed::check_findings };
    let run = |mut coverage: Coverage, seed| {
        let holds = match seed % 100 {
            0 => studied.holds_for(seed, false, &mut coverage),
            1..10 => with_aims.holds_for(seed, false, &mut coverage),
            10..13 => counted.holds_for(seed, false, &mut coverage),
            _ => property.holds_for(seed, false, &mut coverage),
        };
        if !holds {
            coverage.add("disagreement");
        }
        coverage
    };
    let shares: Vec<Coverage> = (first..first + rules).into_par_iter().fold(Coverage::default, run).collect();
    let mut total = Coverage::default();
    for (path, count) in shares.into_iter().flat_map(|share| share.0) {
        *total.0.entry(path).or_default() += count;
    }
    let disagreements = total.0.remove("disagreement").unwrap_or(0);
    println!("| Tested | Times |\n|---|--:|");
    total.0.iter().for_each(|(path, count)| println!("| {path} | {count} |"));
    println!("\n{rules} rules in {:.0} s, with {disagreements} disagreements", start.elapsed().as_secs_f64());
    if disagreements == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
