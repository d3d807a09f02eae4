//! Values that are a polynomial in the heaps and parameters, found by solving for its coefficients exactly.

use dashu_base::{Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::coordinates::{as_dividend, coordinates, weighted_sum};
use super::examples::FitExamples;
use super::text::FormulaText;
use crate::discover::quantity::Quantity;
use crate::discover::tables::{ExactTables, Spot};

const MOST_DEGREE: u32 = 5;
const MOST_MONOMIALS: usize = 35;
/// In one variable, the constant may depend on the remainder by this, as rounding makes it.
const REMAINDERS: usize = 12;
/// There are so many examples for each coefficient.
const EXAMPLES_AN_UNKNOWN: usize = 2;

pub fn formula(tables: &ExactTables) -> Option<FormulaText> {
    let examples = (tables.of != Quantity::Losing).then(|| FitExamples::new(tables, true))?;
    fitted(tables, &examples.spots, false).or_else(|| fitted(tables, &examples.spots, true))
}

fn fitted(tables: &ExactTables, spots: &[Spot], by_size: bool) -> Option<FormulaText> {
    let heaps = coordinates(tables, by_size);
    let names: Vec<&str> =
        heaps.iter().map(|heap| &heap.text).chain(&tables.sweep.names).map(|name| &**name).collect();
    let (monomials, remainders) = (monomials(names.len()), if names.len() == 1 { REMAINDERS } else { 1 });
    let equation = |spot: &Spot| {
        let table = &tables.all[spot.table];
        let point: Vec<i64> =
            heaps.iter().map(|heap| heap.of(&spot.heaps)).chain(table.case.values.clone()).collect();
        let constants =
            (0..remainders as i64).map(|own| IBig::from(point[0].rem_euclid(remainders as i64) == own));
        let products =
            monomials.iter().map(|factors| factors.iter().map(|&factor| IBig::from(point[factor])).product());
        Some(constants.chain(products).chain([table.value(&spot.heaps, &mut Vec::new())?.into()]).collect())
    };
    let unknowns = remainders + monomials.len();
    (spots.len() >= EXAMPLES_AN_UNKNOWN * unknowns).then_some(())?;
    let (numerators, denominator) = solved(spots.iter().filter_map(equation), unknowns)?;
    let (constants, coefficients) = numerators.split_at(remainders);
    let texts: Vec<String> = monomials.iter().map(|factors| monomial_text(factors, &names)).collect();
    let mut terms: Vec<(IBig, &str)> =
        coefficients.iter().cloned().zip(texts.iter().map(|text| &**text)).rev().collect();
    let constant = constant_term(constants, &denominator, names[0]);
    terms.push((constant.0, &constant.1));
    let cost = 4 * terms.iter().filter(|(weight, _)| !weight.is_zero()).count() + 2;
    let sum = weighted_sum(terms);
    let text = if denominator.is_one() { sum } else { format!("{} / {denominator}", as_dividend(&sum)) };
    Some(FormulaText::whole(text, cost))
}

/// Each as its factors in order, lowest degrees first, for as many whole degrees as are allowed.
fn monomials(variables: usize) -> Vec<Vec<usize>> {
    let (mut all, mut latest) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..MOST_DEGREE {
        let longer = latest.iter().flat_map(|factors: &Vec<usize>| {
            (factors.last().copied().unwrap_or(0)..variables)
                .map(move |factor| [&factors[..], &[factor]].concat())
        });
        latest = longer.collect();
        if all.len() + latest.len() >= MOST_MONOMIALS {
            break;
        }
        all.extend(latest.iter().rev().cloned());
    }
    all
}

fn monomial_text(factors: &[usize], names: &[&str]) -> String {
    let powers = factors.chunk_by(|one, next| one == next).map(|same| match same.len() {
        1 => names[same[0]].into(),
        power => format!("{} ** {power}", names[same[0]]),
    });
    powers.collect::<Vec<String>>().join(" * ")
}

/// The greatest of the constants serves for all if the division rounds their differences away.
fn constant_term(constants: &[IBig], denominator: &IBig, heap: &str) -> (IBig, String) {
    let greatest = constants.iter().fold(&constants[0], Ord::max);
    if constants.iter().all(|constant| greatest - constant < *denominator) {
        let is_needless =
            *greatest <= IBig::ZERO && constants.iter().all(|constant| -constant < *denominator);
        return (if is_needless { IBig::ZERO } else { greatest.clone() }, String::new());
    }
    let repeats = |&period: &usize| {
        REMAINDERS.is_multiple_of(period) && constants[period..] == constants[..REMAINDERS - period]
    };
    let period = (2..REMAINDERS).find(repeats).unwrap_or(REMAINDERS);
    let listed: Vec<String> = constants[..period].iter().map(IBig::to_string).collect();
    (IBig::ONE, format!("[{}][{heap} % {period} + 1]", listed.join(", ")))
}

/// Gauss-Jordan elimination on integers. Each equation has a weight for each unknown, and then its total.
/// Returns the numerators and their positive denominator. An unknown that earlier ones can stand for is 0.
fn solved(equations: impl Iterator<Item = Vec<IBig>>, unknowns: usize) -> Option<(Vec<IBig>, IBig)> {
    let mut pivots: Vec<(usize, Vec<IBig>)> = Vec::new();
    for mut equation in equations {
        pivots.iter().for_each(|(column, pivot)| eliminate(&mut equation, pivot, *column));
        let Some(column) = equation.iter().position(|weight| !weight.is_zero()) else { continue };
        (column < unknowns).then_some(())?;
        pivots.iter_mut().for_each(|(_, pivot)| eliminate(pivot, &equation, column));
        pivots.push((column, equation));
    }
    let denominator: IBig =
        pivots.iter().map(|(column, pivot)| IBig::from((&pivot[*column]).unsigned_abs())).product();
    let mut numbers = vec![IBig::ZERO; unknowns];
    for (column, pivot) in &pivots {
        numbers[*column] = &pivot[unknowns] * &denominator / &pivot[*column];
    }
    numbers.push(denominator);
    cancel(&mut numbers);
    let denominator = numbers.pop()?;
    Some((numbers, denominator))
}

fn eliminate(equation: &mut [IBig], pivot: &[IBig], column: usize) {
    let weight = equation[column].clone();
    if !weight.is_zero() {
        equation
            .iter_mut()
            .zip(pivot)
            .for_each(|(own, theirs)| *own = &*own * &pivot[column] - theirs * &weight);
        cancel(equation);
    }
}

fn cancel(numbers: &mut [IBig]) {
    let sizes = numbers.iter().filter(|number| !number.is_zero()).map(|number| number.unsigned_abs());
    let common = IBig::from(sizes.reduce(|common, size| common.gcd(size)).unwrap_or(UBig::ONE));
    numbers.iter_mut().for_each(|number| *number /= &common);
}
