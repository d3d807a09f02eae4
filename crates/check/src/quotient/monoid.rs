//! A commutative monoid in which some elements lose.

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::objection::{Checked, Objection, require};

/// An element, by its number.
pub type Element = u16;
pub type ElementSet = FixedBitSet;

pub const IDENTITY: Element = 0;
pub const MOST_ELEMENTS: usize = 1 << 15;

/// A monoid as it is stored. Nothing in it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenMonoid {
    /// For each generator, its product with each element.
    ///
    /// The elements are numbered as they appear when one generator after another multiplies all that are known.
    pub generators: Vec<Vec<Element>>,
    pub losing: Vec<Element>,
}

/// Any two of its elements are told apart by a third, which makes just one of them lose.
pub struct BipartiteMonoid {
    written: WrittenMonoid,
    /// For each element but the identity: an earlier one, and the index of the generator that leads on from there.
    factors: Vec<(Element, usize)>,
    products: Vec<Element>,
    /// For each element, those with which its product loses.
    partners: Vec<ElementSet>,
}

impl BipartiteMonoid {
    pub fn new(written: WrittenMonoid, budget: &Budget) -> Checked<Self> {
        let generators = &written.generators;
        let order = generators.first().map_or(1, Vec::len);
        let are_elements = |list: &[Element]| list.iter().all(|&element| usize::from(element) < order);
        let is_well_formed = (1..=MOST_ELEMENTS).contains(&order)
            && generators.iter().all(|row| row.len() == order && are_elements(row))
            && are_elements(&written.losing)
            && written.losing.is_sorted_by(|first, second| first < second);
        require(is_well_formed, Objection::NotAMonoid)?;
        let factors = factors(generators, order).ok_or(Objection::NotAMonoid)?;
        // Maps that commute, and that reach all elements from one, are the multiplications of a commutative monoid.
        for (index, row) in generators.iter().enumerate() {
            budget.check()?;
            require(generators[..index].iter().all(|other| commute(row, other)), Objection::NotAMonoid)?;
        }

        let mut account = budget.account();
        let mut products = account.filled(order * order, IDENTITY)?;
        products[..order].iter_mut().zip(0..).for_each(|(product, element)| *product = element);
        for (before, &(earlier, generator)) in factors.iter().enumerate() {
            budget.check()?;
            let (known, row) = products.split_at_mut((before + 1) * order);
            let earlier = &known[usize::from(earlier) * order..][..order];
            row.iter_mut()
                .zip(earlier)
                .for_each(|(to, &from)| *to = generators[generator][usize::from(from)]);
        }

        account.charge((order * order / 8) as u64)?;
        let mut loses = vec![false; order];
        written.losing.iter().for_each(|&element| loses[usize::from(element)] = true);
        let partners: Vec<_> = products.chunks(order).map(|row| losing_places(row, &loses)).collect();
        require(partners.iter().collect::<HashSet<_>>().len() == order, Objection::NotReduced)?;
        Ok(Self { written, factors, products, partners })
    }

    pub fn written(&self) -> &WrittenMonoid {
        &self.written
    }

    #[inline]
    pub fn order(&self) -> usize {
        self.partners.len()
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> + use<> {
        (0..self.order()).map(|element| element as Element)
    }

    pub fn generators(&self) -> impl Iterator<Item = Element> {
        self.written.generators.iter().map(|row| row[usize::from(IDENTITY)])
    }

    /// The indexes of some generators whose product it is, from the last down.
    pub fn word(&self, element: Element) -> impl Iterator<Item = usize> {
        let factor = |element: Element| self.factors.get(usize::from(element).checked_sub(1)?);
        std::iter::successors(factor(element), move |&&(earlier, _)| factor(earlier)).map(|&(_, index)| index)
    }

    /// Its product with each element.
    #[inline]
    pub fn row(&self, element: Element) -> &[Element] {
        &self.products[usize::from(element) * self.order()..][..self.order()]
    }

    #[inline]
    pub fn times(&self, first: Element, second: Element) -> Element {
        self.products[usize::from(first) * self.order() + usize::from(second)]
    }

    pub fn product(&self, factors: impl IntoIterator<Item = Element>) -> Element {
        factors.into_iter().fold(IDENTITY, |product, factor| self.times(product, factor))
    }

    pub fn loses(&self, element: Element) -> bool {
        self.partners(IDENTITY).contains(element.into())
    }

    /// The elements with which its product loses.
    pub fn partners(&self, element: Element) -> &ElementSet {
        &self.partners[usize::from(element)]
    }

    pub fn no_elements(&self) -> ElementSet {
        ElementSet::with_capacity(self.order())
    }
}

/// `None` unless the elements are numbered as they appear, and each generator is a new one.
fn factors(generators: &[Vec<Element>], order: usize) -> Option<Vec<(Element, usize)>> {
    let mut factors = Vec::new();
    for (index, row) in generators.iter().enumerate() {
        let mut element = 0;
        while element <= factors.len() {
            match usize::from(row[element]) {
                product if product == factors.len() + 1 => factors.push((element as Element, index)),
                product if product <= factors.len() && element > 0 => {}
                _ => return None,
            }
            element += 1;
        }
    }
    (factors.len() + 1 == order).then_some(factors)
}

fn commute(first: &[Element], second: &[Element]) -> bool {
    first.iter().zip(second).all(|(&one, &other)| second[usize::from(one)] == first[usize::from(other)])
}

fn losing_places(row: &[Element], loses: &[bool]) -> ElementSet {
    let block =
        |run: &[Element]| run.iter().rfold(0, |bits, &own| bits << 1 | usize::from(loses[usize::from(own)]));
    ElementSet::with_capacity_and_blocks(row.len(), row.chunks(usize::BITS as usize).map(block))
}
