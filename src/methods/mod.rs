//! The exact methods, one folder each. None of them decides whether it runs: each makes an [offer], and
//! [`crate::plan`] chooses.

pub mod addition;
pub mod answer;
pub mod compiled;
pub mod dense;
pub mod genus;
pub mod learn;
pub mod offer;
pub mod products;
pub mod quotient;
pub mod ranges;
pub mod recurrence;
pub mod retrograde;
pub mod search;
pub mod sequence;
pub mod table;
pub mod theory;

/// Every method that the planner may use. Where all refuse, the first refusal is the one reported.
pub const METHODS: &[offer::Entry] = &[
    sequence::ENTRY,
    table::ENTRY,
    theory::ENTRY,
    recurrence::ENTRY,
    dense::ENTRY,
    compiled::ENTRY,
    products::ENTRY,
    addition::PARTIZAN_ENTRY,
    search::ENTRY,
    ranges::ENTRY,
    retrograde::ENTRY,
    addition::ENTRY,
    learn::ENTRY,
];
