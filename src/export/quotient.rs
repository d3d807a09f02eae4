//! A misère quotient as code.

use super::draft::{ProgramDraft, wrapped};
use super::moves::add_moves;
use super::patterns::MOST_NUMBERS;
use super::task::ExportTask;
use crate::contest::say::SayDetail;
use crate::error::Result;
use crate::proof::{Element, Quotient};

/// False if it does not answer all that is asked. It speaks of every sum, whatever the rule assumes.
pub fn add_quotient(task: &ExportTask, quotient: &Quotient, draft: &mut ProgramDraft) -> Result<bool> {
    let (monoid, elements, period) = (quotient.monoid(), quotient.elements(), quotient.coverage().period());
    // Only a heap's element is ever a factor, so a row of products for each of those is enough.
    let mut factors = Vec::new();
    let row_of = |element: &Element| {
        factors.iter().position(|own| own == element).unwrap_or_else(|| {
            factors.push(*element);
            factors.len() - 1
        })
    };
    let rows = Vec::from_iter(elements.iter().map(row_of));
    let is_given = |detail: &SayDetail| *detail == SayDetail::Winner || detail.is_of_move();
    if !task.open.is_empty()
        || !task.details.iter().all(is_given)
        || period.is_none() && task.largest_heap().is_none_or(|heap| heap >= elements.len() as u64)
        || (rows.len() + factors.len() * monoid.order()) as u64 > MOST_NUMBERS
    {
        return Ok(false);
    }
    if let Some(period) = period {
        draft.fill("preperiod", period.preperiod).fill("period", period.period);
    }
    let products = factors.iter().flat_map(|&factor| monoid.row(factor));
    draft
        .fill("order", monoid.order())
        .fill("rows", wrapped(rows.iter().map(usize::to_string)))
        .fill("products", wrapped(products.map(Element::to_string)))
        .fill("losing", wrapped(monoid.elements().map(|own| u8::from(monoid.loses(own)).to_string())))
        .add("quotient");
    if task.wants_move() {
        add_moves(draft, quotient.game().form(), true)?;
        draft.add("quotient.move");
    }
    Ok(true)
}
