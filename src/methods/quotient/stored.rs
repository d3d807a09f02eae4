//! A partial quotient as the numbers of a checkpoint. docs/internals/formats.md gives their order.

use std::sync::Arc;

use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::proof::{BipartiteMonoid, Element, MisereHeap, Objection, QuotientCheck, WrittenMonoid};
use crate::support::values::{Keeper, Values};
use crate::text;

pub fn keep(check: &QuotientCheck, keeper: &dyn Keeper, is_last: bool, budget: &Budget) -> Result<()> {
    let WrittenMonoid { generators, losing } = check.monoid().written();
    let mut numbers = Values::new(0, budget)?;
    numbers.extend(&[check.monoid().order(), generators.len(), losing.len()].map(|count| count as u32))?;
    let mut elements = generators.iter().flatten().chain(losing).chain(check.elements());
    elements.try_for_each(|&element| numbers.push(element.into()))?;
    keeper.keep(&numbers, numbers.len(), is_last)
}

/// `None` if nothing is kept yet.
pub fn resumed(
    game: &Arc<MisereHeap>,
    keeper: &dyn Keeper,
    meter: &mut Meter,
) -> Result<Option<QuotientCheck>> {
    let mut numbers = Values::new(0, meter.budget())?;
    keeper.resume(&mut numbers)?;
    if numbers.len() == 0 {
        return Ok(None);
    }
    let checked = parsed(&numbers).ok_or(Objection::NotAMonoid).and_then(|(written, elements)| {
        let monoid = Arc::new(BipartiteMonoid::new(written, meter.budget())?);
        let last = elements.len() - 1;
        let check = QuotientCheck::of(game, &monoid, elements, meter)?;
        check.conclude(crate::proof::Coverage::ToHeap(last)).map(|_| check)
    });
    checked.map(Some).map_err(|objection| match objection {
        Objection::Stopped(error) => error,
        objection => Error::bad_input(text!("quotient-wrong-checkpoint", cause = objection.text())),
    })
}

fn parsed(numbers: &Values) -> Option<(WrittenMonoid, Vec<Element>)> {
    let numbers: Vec<Element> = numbers.iter().map(|number| number.try_into().ok()).collect::<Option<_>>()?;
    let (counts, rest) = numbers.split_first_chunk()?;
    let [order, generators, losing]: [usize; 3] = counts.map(usize::from);
    let (products, rest) = rest.split_at_checked(order * generators)?;
    let (losing, elements) = rest.split_at_checked(losing)?;
    let generators = products.chunks(order.max(1)).map(Vec::from).collect();
    (!elements.is_empty()).then(|| (WrittenMonoid { generators, losing: losing.into() }, elements.into()))
}
