//! What must be found from rule text alone, and what must not be.

use nimlab::{Certainty, Finding, Numeration, Pattern, Quantity};

use super::*;

const NIM: &str = "heaps pile[]; move pile[i] = t for 1 <= i <= len(pile), 0 <= t < pile[i]";
const WYTHOFF: &str = "heaps a, b; move a -= i, b -= j for 0 <= i <= a, 0 <= j <= b if i + j > 0 and (i == j or not i or not j)";

fn twisted(rule: &str, twist: &str) -> String {
    format!("{rule}; twist {twist}")
}

fn formulas(discovery: &Discovery, wanted: Quantity) -> Vec<(&str, Option<usize>, Certainty)> {
    let formulas = discovery.findings.iter().filter_map(|finding| match &finding.pattern {
        Pattern::Formula { of, formula, .. } if *of == wanted => {
            Some((&**formula, finding.heaps, finding.verdict))
        }
        _ => None,
    });
    formulas.collect()
}

fn automaton(discovery: &Discovery) -> Option<(Numeration, usize)> {
    discovery.findings.iter().find_map(|finding| match finding.pattern {
        Pattern::Automaton { numeration, states, .. } => Some((numeration, states)),
        _ => None,
    })
}

/// Every proof is checked again.
fn verified(text: &str, heaps: Option<usize>) -> Discovery {
    let discovery = discover(text, heaps);
    for finding @ Finding { certificate, verdict, range, .. } in &discovery.findings {
        assert_eq!(
            (certificate.is_some(), range.is_none()),
            (*verdict == Certainty::Proved, *verdict == Certainty::Proved)
        );
        assert!(certificate.iter().all(|certificate| is_valid(&certificate.to_json())), "{finding}");
    }
    discovery
}

#[test]
fn a_range_gets_its_formula_with_the_parameters_in_it() {
    let open =
        verified("param L, R; require 1 <= L <= R; sum of n; move n = t for n - R <= t <= n - L", None);
    assert_eq!(formulas(&open, Quantity::Grundy)[0], ("n % (L + R) / L", Some(1), Certainty::Proved));
    let set = verified("sum of n; move n -= k for 317 <= k <= 977", None);
    assert_eq!(formulas(&set, Quantity::Grundy)[0], ("n % 1294 / 317", Some(1), Certainty::Proved));
}

#[test]
fn games_with_a_limit_are_proved_in_mid_game_too() {
    for (factor, formula, numeration) in
        [(2, "n in fibonacci or n == 0", Numeration::Zeckendorf), (1, "popcount(n) <= 1", Numeration::Base2)]
    {
        let discovery = verified(
            &format!("heaps n; memory most = n - 1; move n -= t, most = {factor} * t for 1 <= t <= most"),
            None,
        );
        assert_eq!(formulas(&discovery, Quantity::Losing), [(formula, Some(1), Certainty::Proved)]);
        assert_eq!(automaton(&discovery).unwrap().0, numeration);
    }
}

#[test]
fn nim_and_its_twists_get_formulas_for_any_number_of_heaps() {
    for (rule, formula) in
        [(NIM.into(), "xor(h) == 0"), (twisted(NIM, "max:3"), "xor(n % 4 for n in h) == 0")]
    {
        assert!(
            formulas(&verified(&rule, None), Quantity::Losing).contains(&(formula, None, Certainty::Proved)),
            "{rule}"
        );
    }
    for twist in ["misere", "largest", "smallest", "same"] {
        let discovery = verified(&twisted(NIM, twist), None);
        let found: Vec<_> = formulas(&discovery, Quantity::Losing)
            .iter()
            .map(|&(_, heaps, verdict)| (heaps, verdict))
            .collect();
        assert_eq!(found, [(None, Certainty::Proved)], "{twist}");
        let on_more =
            check(&twisted(NIM, twist), losing(formulas(&discovery, Quantity::Losing)[0].0), Some(7));
        assert_eq!(on_more.verdict, Certainty::Proved, "{twist}: {on_more}");
    }
}

#[test]
fn vetoes_and_passes_on_few_heaps_get_proved_formulas() {
    for (twist, heaps) in [("veto", 1), ("veto", 2), ("pass", 2), ("strict-veto", 3)] {
        let discovery = verified(&twisted(NIM, twist), Some(heaps));
        assert!(
            matches!(formulas(&discovery, Quantity::Losing)[..], [(formula, _, Certainty::Proved)] if formula.len() < 70),
            "{twist}: {discovery:?}"
        );
    }
}

#[test]
fn wythoff_gets_automata() {
    assert_eq!(automaton(&verified(WYTHOFF, None)), Some((Numeration::Zeckendorf, 7)));
    assert_eq!(automaton(&verified("wythoff+misere", None)), Some((Numeration::Zeckendorf, 14)));
    let strict = until("wythoff+strict-veto", |_| true);
    assert_eq!(automaton(&strict), Some((Numeration::Zeckendorf, 136)));
    assert!(is_valid(&strict.findings[0].certificate.as_ref().unwrap().to_json()));
}

#[test]
fn three_heap_veto_nim_gets_its_automaton() {
    assert_eq!(
        automaton(&verified("sum of n; move n -= k for k >= 1; twist veto", Some(3))),
        Some((Numeration::Base2, 72))
    );
}

#[test]
fn a_move_that_two_families_have_counts_once_against_a_veto() {
    let overlapping = "heaps n; move n -= k for 1 <= k <= 4; move n -= k for 3 <= k <= 6; move n -= 1";
    // Under the last, all the moves are counted together.
    for twist in ["veto", "strict-veto", "veto:2", "veto:3", "veto:4"] {
        let [several, one] = [overlapping, "heaps n; move n -= k for 1 <= k <= 6"].map(|rule| {
            let is_automaton = |finding: &Finding| matches!(finding.pattern, Pattern::Automaton { .. });
            let discovery = until(&twisted(rule, twist), is_automaton);
            let found = discovery.findings.into_iter().find(is_automaton).expect(twist);
            found.certificate.unwrap().to_walnut()
        });
        assert_eq!(several, one, "{twist}");
    }
}

#[test]
fn laskers_period_is_proved_by_induction() {
    let lasker = verified("sum of n; move n -= k for k >= 1; move split a, n - a for 1 <= a < n", None);
    assert_eq!(lasker.findings[0].to_string(), "proved: g(n + 4) = g(n) + 4 from n = 1 on");
}

#[test]
fn a_period_that_only_a_long_table_shows_is_still_proved() {
    let rule = "sum of n; move n -= 1; move n -= k for k >= 2 if k % 3 != 0 and n >= 200";
    let discovery = periods(&game(rule), None, 0);
    assert!(discovery.findings[0].to_string().starts_with("proved: g(n + 3) = g(n) from"), "{discovery:?}");
}

#[test]
fn open_problems_and_false_patterns_prove_nothing() {
    let late_change = "sum of n; move n -= 1; move n -= 2 if n > 10 ** 12";
    for (text, heaps) in [
        ("nim+pass", Some(3)),
        ("subtract:squares", None),
        ("subtract:factorials", None),
        (late_change, None),
    ] {
        let discovery = discover(text, heaps);
        assert!(discovery.findings.is_empty() && discovery.tried.len() >= 2, "{text}: {discovery:?}");
    }
    let unreadable = discover("sum of n; move n -= 1; move n -= 2 if n * n > 10 ** 18", None);
    assert!(
        unreadable.findings.len() > 1
            && unreadable.findings.iter().all(|finding| finding.verdict == Certainty::Checked)
    );
}
