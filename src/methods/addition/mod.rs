//! Sums whose values are not Grundy values: each part gets a value, and the values are added.
//!
//! A theory of such values is a [`Calculus`](calculus::Calculus). The method takes a whole position, so that it
//! races the search of the whole sum: values can blow up where a small search is instant, and the reverse.

mod adder;
mod calculus;
mod canonical;
mod explanation;
mod makeup;
mod misere;
mod part_game;
mod part_graph;
mod smith;
mod tabulator;

pub use self::adder::Adder;
use self::calculus::CalculusMaker;
pub use self::canonical::breaks_up;
pub use self::makeup::Makeup;
pub use self::part_graph::PartGraph;
use self::tabulator::SumTabulator;
use super::answer::Method;
use super::offer::Entry;
use crate::convention::{Goal, ValueKind};

/// The first of these that covers a game values its parts.
const CALCULI: &[CalculusMaker] = &[misere::recognise, smith::recognise, canonical::recognise];

/// For impartial games. `--method search` keeps to the whole sum, unless a value is asked for.
pub const ENTRY: Entry = Entry {
    serves: &[Method::Proof, Method::Table],
    covers: |subject| {
        matches!(subject.goal, Goal::Outcome | Goal::Fate)
            && ValueKind::of(&subject.form)
                .is_ok_and(|kind| matches!(kind, ValueKind::Smith | ValueKind::Quotient))
    },
    solver: Some(|subject, budget| Box::new(Adder::new(subject, false, budget))),
    tabulator: None,
    counter: None,
};

/// Parts with named players are each searched, as they are for Grundy values, so `--method search` allows that.
/// It stands before search, and so has the first glance.
pub const PARTIZAN_ENTRY: Entry = Entry {
    serves: &[Method::Search],
    covers: |subject| {
        matches!(subject.goal, Goal::Outcome | Goal::Fate)
            && matches!(ValueKind::of(&subject.form), Ok(ValueKind::Canonical))
    },
    tabulator: Some(|subject, budget| Box::new(SumTabulator::new(subject, budget))),
    ..ENTRY
};
