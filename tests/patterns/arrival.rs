//! Cheap findings come first, and work that is stopped loses none.

use nimlab::{Certainty, ErrorKind, Finding, Pattern};

use super::*;

fn words(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(Finding::to_string).collect()
}

#[test]
fn few_heaps_do_not_wait_for_the_search_on_any_number() {
    let discovery = until("nim+veto", |finding| finding.heaps == Some(1));
    assert!(discovery.findings.iter().any(|finding| finding.heaps == Some(1)), "{discovery:?}");
    assert!(!discovery.tried.iter().any(|line| line.contains("any number")), "{discovery:?}");
    assert_eq!(discovery.tried.last().unwrap(), "the rest: the work was interrupted");
}

#[test]
fn a_proof_does_not_wait_for_a_long_search_for_a_period() {
    let discovery = until("heaps n; move n -= k for 1 <= k <= n / 2", |_| true);
    assert!(discovery.findings.iter().any(|finding| finding.verdict == Certainty::Proved), "{discovery:?}");
    assert!(!discovery.tried.iter().any(|line| line.contains("period")), "{discovery:?}");
}

#[test]
fn each_finding_is_heard_once_and_reported_in_its_place() {
    let mut heard = Vec::new();
    let listener = |finding: &Finding| heard.push(finding.to_string());
    let discovery =
        game("nim+max:3").discover_with(&Default::default(), &Budget::default(), listener).unwrap();
    let mut reported = words(&discovery.findings);
    assert_eq!(
        reported,
        [
            "proved: g(n + 4) = g(n) from n = 0 on",
            "proved: on 1 heap, the Grundy value is n % 4",
            "proved: on 1 heap, the losses are where n % 4 == 0",
            "proved: on any number of heaps, the Grundy value is xor(n % 4 for n in h)",
            "proved: on any number of heaps, the losses are where xor(n % 4 for n in h) == 0",
        ]
    );
    heard.sort();
    reported.sort();
    assert_eq!(heard, reported);
}

#[test]
fn a_guess_whose_proof_is_cut_off_is_reported_as_checked() {
    let discovery = until("nim+max:3", |finding| finding.to_string().ends_with("value is n % 4"));
    let is_of_sum =
        |finding: &&Finding| finding.heaps.is_none() && matches!(finding.pattern, Pattern::Formula { .. });
    let of_sum: Vec<_> = discovery.findings.iter().filter(is_of_sum).collect();
    assert_eq!(Vec::from_iter(of_sum.iter().map(|finding| finding.verdict)), [Certainty::Checked; 2]);
    assert!(of_sum[0].to_string().ends_with("the search for a proof was interrupted"));
}

#[test]
fn without_a_listener_cancelled_work_is_an_error() {
    let budget = Budget::default();
    let cancelling = budget.clone();
    let budget = budget.with_progress(move |_| cancelling.cancel());
    assert_eq!(
        game("nim+max:3").discover(&Default::default(), &budget).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
}

#[test]
fn a_step_that_runs_out_of_memory_loses_no_finding() {
    let budget = Budget::default().with_memory_limit(2_000_000);
    let discovery = game("kayles").discover(&Default::default(), &budget).unwrap();
    assert_eq!(words(&discovery.findings)[0], "proved: g(n + 12) = g(n) from n = 71 on");
    assert!(discovery.tried.iter().any(|line| line.contains("memory")), "{discovery:?}");
}
