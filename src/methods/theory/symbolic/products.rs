//! Products and quotients. By a constant they are exact. Of two unknowns, the facts say enough for Euclid's game.

use dashu_base::DivEuclid;
use dashu_int::IBig;

use super::{Abbreviated, SymbolicPosition};
use crate::methods::theory::arithmetic::{LinearSum, Proposition, Unknown};
use crate::sorting::CompactSort;

/// `t % y == x % y` compares three multiples of `y`: one for each side, and one for the move.
const MOST_COMBINED: usize = 3;

impl SymbolicPosition<'_> {
    pub(super) fn product(&mut self, left: &LinearSum, right: &LinearSum) -> Option<LinearSum> {
        self.steps.spend(left.terms().len() * right.terms().len())?;
        let mut product = right.times(&left.constant);
        for (one, factor) in left.terms() {
            product = product.plus_multiple(&(factor * &right.constant), &(*one).into());
            for (other, other_factor) in right.terms() {
                product =
                    product.plus_multiple(&(factor * other_factor), &self.product_of(*one, *other).into());
            }
        }
        Some(product)
    }

    fn product_of(&mut self, one: Unknown, other: Unknown) -> Unknown {
        let pair = [one.min(other), one.max(other)];
        let product = self.products.get(&pair).copied().unwrap_or_else(|| self.unknown());
        self.products.insert(pair, product);
        product
    }

    /// Rounded down. It has no meaning where the divisor is 0, or is negative and no constant.
    pub(super) fn quotient(&mut self, number: &LinearSum, divisor: &LinearSum) -> Option<LinearSum> {
        let (whole, rest) = match (number.as_number(), divisor.as_number()) {
            (_, Some(constant)) if constant.is_zero() => return Some(LinearSum::default()),
            (_, Some(constant)) if *constant < IBig::ZERO => return self.quotient(&-number, &-divisor),
            (_, Some(constant)) if constant.is_one() => return Some(number.clone()),
            (Some(number), Some(constant)) => return Some(LinearSum::number(number.div_euclid(constant))),
            (_, Some(_)) => (LinearSum::default(), number.clone()),
            (_, None) => self.without_multiples(number, divisor.as_unknown()?),
        };
        if rest == LinearSum::default() {
            return Some(whole);
        }
        let of_rest =
            self.abbreviation(Abbreviated::Quotient(rest.clone(), divisor.clone()), |position, quotient| {
                let remainder = rest - &position.product(quotient, divisor)?;
                let is_small = Proposition::less(&remainder, divisor).and(Proposition::natural(remainder));
                Some(Proposition::positive(divisor).implies(is_small))
            })?;
        Some(whole + &of_rest)
    }

    /// `whole` and `rest`, such that `number` is `whole * divisor + rest`.
    fn without_multiples(&self, number: &LinearSum, divisor: Unknown) -> (LinearSum, LinearSum) {
        let (mut whole, mut rest) = (LinearSum::default(), number.clone());
        for (multiplier, product) in self.multiples_of(divisor).chain([(LinearSum::number(1), divisor)]) {
            if let Some(factor) = number.factor_of(product) {
                (whole, rest) = (whole.plus_multiple(factor, &multiplier), rest.without(product));
            }
        }
        (whole, rest)
    }

    /// Each product with this unknown, after its other factor.
    fn multiples_of(&self, unit: Unknown) -> impl Iterator<Item = (LinearSum, Unknown)> {
        let with_unit = self.products.iter().filter(move |(pair, _)| pair.contains(&unit));
        with_unit.map(move |(pair, product)| (pair[usize::from(pair[0] == unit)].into(), *product))
    }

    /// For each unknown, [`multiple_keeps_pace`] of the sums and differences of a few of its multiples.
    pub(super) fn facts_of_products(&self) -> Option<Vec<Proposition>> {
        let mut units: Vec<Unknown> = self.products.keys().flatten().copied().collect();
        units.sort_unstable();
        units.dedup();
        let mut facts = Vec::new();
        for unit in units {
            // How many are combined, the multiplier, and the multiple.
            let mut combined: Vec<(usize, LinearSum, LinearSum)> = Vec::new();
            for (multiplier, product) in self.multiples_of(unit) {
                self.steps.spend(4 * combined.len())?;
                let mut more = vec![(1, multiplier.clone(), product.into())];
                for (count, earlier, multiple) in combined.iter().filter(|earlier| earlier.0 < MOST_COMBINED)
                {
                    more.push((count + 1, earlier.clone() + &multiplier, multiple.clone() + &product.into()));
                    more.push((count + 1, earlier.clone() - &multiplier, multiple.clone() - &product.into()));
                }
                combined.extend(more);
            }
            facts.extend(
                combined
                    .iter()
                    .map(|(count, by, multiple)| (*count, multiple_keeps_pace(by, unit, multiple))),
            );
        }
        // The simplest come last, to be tried first.
        facts.arrange_by_key(|(count, _)| std::cmp::Reverse(*count));
        Some(facts.into_iter().map(|(_, fact)| fact).collect())
    }
}

/// For a positive unit `u`: `0 * u` is 0, and `a * u >= a + u - 1` if `a` is positive, as `(a - 1)(u - 1) >= 0`.
fn multiple_keeps_pace(multiplier: &LinearSum, unit: Unknown, multiple: &LinearSum) -> Proposition {
    let unit = LinearSum::from(unit);
    let if_positive = |multiplier: &LinearSum, multiple: &LinearSum| {
        Proposition::positive(multiplier)
            .and(Proposition::at_most(&(unit.clone() + multiplier).plus(-1), multiple))
    };
    Proposition::any([
        !Proposition::positive(&unit),
        if_positive(multiplier, multiple),
        Proposition::zero(multiplier).and(Proposition::zero(multiple)),
        if_positive(&-multiplier, &-multiple),
    ])
}
