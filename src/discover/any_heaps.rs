//! Looks for a proof on any number of heaps. The checker finds the summaries itself, so few plans are left to try.

use nimlab_check::{LaterPlay, SummaryPlan};

use crate::budget::Budget;
use crate::error::ErrorKind;
use crate::methods::learn;
use crate::proof::{Claim, Gap, Grounds, Objection, Proved, Sought};
use crate::rules::{Definition, Form};

/// It guarantees a heap that can move, where the claim sees only remainders or tests.
const LARGEST: &str = "max(h)";
/// Enough for a move that forces the reply.
const PLIES: usize = 2;
/// Of the work that one step of a proof may do. Proofs that exist need less, and a failure must be cheap.
const SHARE: u64 = 3;

/// `formula` is that of the claim.
pub fn prove(
    definition: &Definition,
    form: &Form,
    claim: &Claim,
    formula: &str,
    budget: &Budget,
) -> Sought<Proved> {
    let transitions = learn::transitions(budget) / SHARE;
    for plan in plans(form, formula) {
        match Proved::new(definition, claim.clone(), Grounds::Summary(plan), transitions, budget) {
            Err(Objection::SummariesTooWeak) => {}
            // The rule may give a word of the plan another meaning.
            Err(Objection::Stopped(error)) if error.kind() == ErrorKind::BadInput => {}
            proved => return Ok(proved?),
        }
    }
    Err(Gap::Rejected(Objection::SummariesTooWeak))
}

fn plans(form: &Form, formula: &str) -> Vec<SummaryPlan> {
    let later = match form.memory.first() {
        Some(last) => later_plays(&last.name, formula).map(Some).into(),
        None => vec![None],
    };
    let helpers = [Some(vec![]), (!formula.contains(LARGEST)).then(|| vec![LARGEST.to_string()])];
    let with = |also: Vec<String>| {
        later.iter().map(move |later| SummaryPlan { also: also.clone(), later: later.clone() })
    };
    helpers.into_iter().flatten().flat_map(with).collect()
}

/// The claimed losses may lose whatever the last move was. Or play may start afresh once that move's heap is empty.
fn later_plays(last: &str, formula: &str) -> [LaterPlay; 2] {
    let afresh = |test: &str| format!("h[{last}] == 0 and {test}({formula})");
    [(formula.into(), "0".into()), (afresh(""), afresh("not "))].map(|(losing, winning)| LaterPlay {
        losing,
        winning,
        plies: PLIES,
    })
}
