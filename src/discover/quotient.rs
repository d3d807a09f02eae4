//! A misère quotient as a finding.

use super::findings::Pattern;
use super::quantity::Quantity;
use crate::methods::quotient::{element_name, growth, is_tame, losing_names, presentation};
use crate::proof::{Coverage, Quotient};
use crate::{Text, text};

/// A longer list is left to the fields of the pattern.
const MOST_LETTERS_SHOWN: usize = 1200;

pub fn pattern(quotient: &Quotient) -> Pattern {
    let (monoid, period) = (quotient.monoid(), quotient.coverage().period());
    Pattern::Quotient {
        of: Quantity::Losing,
        order: monoid.order(),
        losing: monoid.written().losing.len(),
        preperiod: period.map(|own| own.preperiod as u64),
        period: period.map(|own| own.period as u64),
        max: if let Coverage::ToHeap(heap) = quotient.coverage() { Some(heap as u64) } else { None },
        tame: is_tame(monoid),
        presentation: presentation(monoid),
        losing_elements: losing_names(monoid),
        elements: quotient.elements().iter().map(|&element| element_name(monoid, element)).collect(),
        growth: growth(quotient),
    }
}

/// A presentation or a list of elements, as it is shown to people.
pub fn unless_too_long(list: &str) -> Text {
    if list.len() > MOST_LETTERS_SHOWN { text!("quotient-list-too-long") } else { list.into() }
}

/// The lines that follow the claim.
pub fn details(pattern: &Pattern) -> Vec<Text> {
    let Pattern::Quotient { tame, presentation, losing_elements, elements, .. } = pattern else {
        return Vec::new();
    };
    vec![
        if *tame { text!("quotient-tame") } else { text!("quotient-wild") },
        text!("quotient-monoid", presentation = unless_too_long(presentation)),
        text!("quotient-losing", elements = unless_too_long(&losing_elements.join(", "))),
        text!("quotient-heaps", elements = unless_too_long(&elements.join(", "))),
    ]
}
