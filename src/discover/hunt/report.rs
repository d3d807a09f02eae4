//! From the notes of all inquiries to what the user gets.

use super::notes::{Interruption, Miss, Note};
use crate::discover::findings::{Discovery, Finding, Pattern};

/// The notes come in the order of the outline. `listener` hears of the findings that it does not know yet.
pub fn of(
    notes: Vec<Note>,
    interruption: Option<Interruption>,
    listener: &mut dyn FnMut(&Finding),
) -> Discovery {
    let doubt = interruption.unwrap_or(Interruption::OutOfTime).doubt();
    let (mut findings, mut tried, mut shortfall) = (Vec::new(), Vec::new(), None);
    for mut note in notes {
        note.announce(listener);
        match note {
            Note::Found { finding, .. } => findings.push(*finding),
            Note::Pending(conjecture) => {
                let finding = Finding::checked(conjecture.assertion, conjecture.range, &doubt);
                listener(&finding);
                findings.push(finding);
            }
            Note::Provisional(finding) => {
                listener(&finding);
                findings.push(*finding);
            }
            Note::Missed(miss) => {
                tried.push(miss.text());
                if let Miss::Shortfall(error) = miss {
                    shortfall = Some(error);
                }
            }
        }
    }
    tried.extend(interruption.filter(|_| shortfall.is_none()).map(|cause| Miss::TheRest(cause).text()));
    put_in_order(&mut findings);
    Discovery::new(findings, tried, shortfall)
}

/// Periods and recurrences, then formulas, then automata, then a quotient.
fn put_in_order(findings: &mut [Finding]) {
    let first_formula = findings.iter().find(|finding| matches!(finding.pattern, Pattern::Formula { .. }));
    let starts_with_one_part = first_formula.is_some_and(|finding| finding.heaps.is_some());
    findings.sort_by_key(|finding| match finding.pattern {
        Pattern::Period { .. } | Pattern::Repetition { .. } | Pattern::Recurrence { .. } => 0,
        // What follows for a sum comes after all that is known of its one heap.
        Pattern::Formula { .. } if starts_with_one_part && finding.heaps.is_none() => 2,
        Pattern::Formula { .. } => 1,
        Pattern::Automaton { .. } => 3,
        Pattern::Quotient { .. } => 4,
    });
}
