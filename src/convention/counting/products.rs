//! How many positions of a misère sum have each element of its quotient: a product in the algebra of the monoid.

use std::ops::{AddAssign, RangeInclusive};

use dashu_int::IBig;
use nimlab_check::quotient::{BipartiteMonoid, Element};

use super::headcount::sum_of_powers;
use super::{Frequencies, Headcount, Modulus, SumOfParts};
use crate::budget::{Budget, Meter};
use crate::error::Result;

/// So many products in the algebra are held at once.
const PRODUCTS_HELD: usize = 6;

/// A set of positions, by element. The elements past its end have none.
#[derive(Clone, Default)]
struct ElementCounts(Vec<Headcount>);

struct MonoidAlgebra<'a> {
    monoid: &'a BipartiteMonoid,
    modulus: &'a Modulus,
    meter: Meter,
}

impl SumOfParts {
    /// The frequencies must be of elements.
    pub(super) fn by_element(
        &self,
        monoid: &BipartiteMonoid,
        modulus: &Modulus,
        budget: &Budget,
    ) -> Result<Vec<Headcount>> {
        let parts = Vec::from_iter(self.parts.iter().map(|(frequencies, _)| ElementCounts::of(frequencies)));
        let (order, kinds) = (monoid.order(), parts.first().map_or(0, |part| part.present().count()));
        let (products, held) = if self.sorted { (kinds, kinds + 3) } else { (order, PRODUCTS_HELD) };
        let whole = Vec::from_iter(parts.iter().map(ElementCounts::total));
        let bits = self.admit(&whole, products * order, modulus, budget)?;
        let mut account = budget.account();
        account.charge((held * order * (size_of::<Headcount>() + bits as usize / 4)) as u64)?;

        let mut algebra = MonoidAlgebra { monoid, modulus, meter: Meter::new(budget) };
        if self.sorted {
            return Ok(algebra.multisets(&parts[0], &self.parts[0].1)?.0);
        }
        let mut all = ElementCounts::one();
        for (part, (_, copies)) in parts.iter().zip(&self.parts) {
            let rows = sum_of_powers((ElementCounts::one(), part), copies, |a, b| algebra.product(a, b))?;
            all = algebra.product(&all, &rows)?;
        }
        Ok(all.0)
    }
}

impl ElementCounts {
    /// The empty position alone.
    fn one() -> Self {
        Self(vec![Headcount::ONE])
    }

    /// Elements never rise, so there is one row at most.
    fn of(frequencies: &Frequencies) -> Self {
        Self(frequencies.rows.values().next().cloned().unwrap_or_default())
    }

    fn present(&self) -> impl Iterator<Item = (usize, &Headcount)> {
        self.0.iter().enumerate().filter(|(_, own)| !own.is_zero())
    }

    fn total(&self) -> Headcount {
        let mut total = Headcount::default();
        self.0.iter().for_each(|own| total += own);
        total
    }
}

impl AddAssign<&Self> for ElementCounts {
    fn add_assign(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), Headcount::default());
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own += other);
    }
}

impl MonoidAlgebra<'_> {
    fn product(&mut self, first: &ElementCounts, second: &ElementCounts) -> Result<ElementCounts> {
        let mut product = vec![Headcount::default(); self.monoid.order()];
        let others = Vec::from_iter(second.present());
        for (element, own) in first.present() {
            let row = self.monoid.row(element as Element);
            for &(other, count) in &others {
                product[usize::from(row[other])] += &own.beside(count);
                self.meter.tick(8 * own.words())?;
            }
        }
        product.iter_mut().for_each(|own| own.reduce(self.modulus));
        Ok(ElementCounts(product))
    }

    /// A multiset of n heaps is made in n ways: from a smaller one, and some copies of one of its heaps. That divides,
    /// so the counts are exact.
    fn multisets(&mut self, heaps: &ElementCounts, sizes: &RangeInclusive<u64>) -> Result<ElementCounts> {
        let (order, mut now, mut total) =
            (self.monoid.order(), ElementCounts::one(), ElementCounts::default());
        // For a heap of each element: the smaller multisets, filled up with copies of it.
        let mut filled = Vec::from_iter(heaps.present().map(|_| vec![IBig::ZERO; order]));
        for size in 0..*sizes.end() {
            if sizes.contains(&size) {
                total += &now;
            }
            let mut next = vec![Headcount::default(); order];
            for ((element, own), filled) in heaps.present().zip(&mut filled) {
                filled.iter_mut().zip(&now.0).for_each(|(count, smaller)| *count += &smaller.count);
                *filled = self.with_one_more(std::mem::take(filled), element);
                next.iter_mut().zip(&*filled).for_each(|(next, count)| *next += &own.scaled(count));
            }
            // A heap's quantity is due once for each of those ways, so the sums stay whole.
            next.iter_mut().for_each(|own| own.count /= size + 1);
            self.meter.tick(8 * (1 + filled.len()) * next.iter().map(Headcount::words).sum::<usize>())?;
            now = ElementCounts(next);
        }
        total += &now;
        Ok(total)
    }

    fn with_one_more(&self, counts: Vec<IBig>, element: usize) -> Vec<IBig> {
        let mut moved = vec![IBig::ZERO; counts.len()];
        let products = self.monoid.row(element as Element);
        counts.into_iter().zip(products).for_each(|(count, &product)| moved[usize::from(product)] += count);
        moved
    }
}
