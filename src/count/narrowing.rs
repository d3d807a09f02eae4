//! Reads bounds, a total or a list of sizes off a condition, since every way of counting serves those best.

use dashu_int::UBig;

use super::{HeapChoices, SizeBounds};
use crate::rules::Expr;
use crate::rules::expr::List;
use crate::rules::operator::Binary;
use crate::sorting::CompactSort;
use crate::structure::linear::Linear;

impl HeapChoices {
    /// For a test of the first heap, which every heap must meet. False if it says more than the choices then do.
    pub(super) fn absorb_for_each(&mut self, test: &Expr) -> bool {
        if let Expr::Contains(pair) = test
            && let (List::Constants(members), Some(0)) = (&pair.0, pair.1.heap_index())
        {
            self.keep_sizes(members);
            return true;
        }
        let Some(slacks) = slacks_over_heaps(test, 1) else { return false };
        for (slopes, constant) in slacks {
            self.bounds.iter_mut().for_each(|bounds| bounds.keep_where(slopes[0].1, constant));
        }
        true
    }

    /// For a test of a position of so many heaps. False if it says more than the choices then do.
    pub(super) fn absorb(&mut self, test: &Expr, heaps: usize) -> bool {
        let Some(slacks) = slacks_over_heaps(test, heaps) else { return false };
        self.bounds.resize(heaps, self.bounds[0].clone());
        for (slopes, constant) in &slacks {
            // Where every heap counts against the test, each must pass it by itself.
            if slopes.len() == 1 || slopes.iter().all(|&(_, slope)| slope < 0) {
                slopes.iter().for_each(|&(heap, slope)| self.bounds[heap].keep_where(slope, *constant));
            }
        }
        let is_total =
            |(slopes, _): &&HeapSlack| slopes.len() == heaps && slopes.iter().all(|own| own.1 == -1);
        let total = slacks.iter().find(is_total).and_then(|&(_, total)| UBig::try_from(total).ok());
        if total.is_some() && self.total.is_none() && heaps > 1 && is_plain_equation(test) {
            self.total = total;
            return true;
        }
        slacks.iter().all(|(slopes, _)| slopes.len() == 1)
    }

    fn keep_sizes(&mut self, members: &[i64]) {
        let is_known =
            |size: &UBig| self.sizes.as_ref().is_none_or(|sizes| sizes.binary_search(size).is_ok());
        let naturals = members.iter().filter_map(|&member| UBig::try_from(member).ok());
        let mut sizes: Vec<UBig> = naturals.filter(is_known).collect();
        sizes.arrange_by(Ord::cmp);
        sizes.dedup();
        self.sizes = Some(sizes.into());
    }
}

/// Some heaps, each with a slope, and a constant. Together they must not be negative.
type HeapSlack = (Vec<(usize, i128)>, i128);

/// `None` unless the test holds just where each of these does, and each names a heap.
fn slacks_over_heaps(test: &Expr, heaps: usize) -> Option<Vec<HeapSlack>> {
    let slack = |Linear { terms, constant }| {
        let slope =
            |(atom, slope): (Expr, i128)| Some((atom.heap_index().filter(|&heap| heap < heaps)?, slope));
        let slopes: Vec<_> = terms.into_iter().map(slope).collect::<Option<_>>()?;
        (!slopes.is_empty()).then_some((slopes, constant))
    };
    Linear::slacks(test)?.into_iter().map(slack).collect()
}

fn is_plain_equation(test: &Expr) -> bool {
    let Expr::Binary(Binary::Equal, sides) = test else { return false };
    Linear::difference(sides).is_some_and(|gap| gap.terms.keys().all(|atom| atom.heap_index().is_some()))
}

impl SizeBounds {
    /// Keeps the sizes for which `slope * size + constant` is not negative. The slope is not 0.
    fn keep_where(&mut self, slope: i128, constant: i128) {
        let (limit, mut kept) = (constant.div_euclid(slope.abs()), self.clone());
        match u128::try_from(if slope > 0 { -limit } else { limit }) {
            Ok(least) if slope > 0 => kept.least = least.into(),
            Ok(most) => kept.most = most.into(),
            Err(_) if slope > 0 => {}
            Err(_) => kept = Self::EMPTY,
        }
        self.narrow(&kept);
    }
}
