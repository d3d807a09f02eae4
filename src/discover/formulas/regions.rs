//! A few linear cases, in each of which the value follows from one or two remainders:
//! `x <= y ? x % 3 == 0 : (x + 2 * y) % 5 in [0, 1]`.
//!
//! The cases are chosen greedily, each to settle as many of the remaining positions as it can.

use std::collections::BTreeMap;

use super::coordinates::{Coordinate, as_dividend, coordinates, ignore_order, weighted_sum};
use super::text::{FormulaText, Grip};
use crate::budget::{Budget, Meter};
use crate::discover::foresight::fitted_max;
use crate::discover::quantity::Quantity;
use crate::discover::tables::{ExactTable, ExactTables};
use crate::error::Result;
use crate::game::Positions;
use crate::sorting::CompactSort;

const POSITIONS: f64 = 3000.0;
const MOST_CASES: usize = 5;
const MOST_COST: usize = 80;
/// Of the constant in the test of a case.
const LARGEST_OFFSET: i64 = 8;
const LARGEST_MODULUS: i64 = 8;
/// Of each of two remainders.
const LARGEST_PAIRED: i64 = 5;
/// Values that are rarer or more varied than this follow no remainders.
const LEAST_SHARE_OF_LOSSES: f64 = 0.04;
const LARGEST_VALUE: i64 = 16;

/// A number for each position of the sample, and how it is written.
struct Feature {
    text: String,
    cost: usize,
    values: Vec<i64>,
    /// The values are from 0 and below this, in a remainder.
    modulus: i64,
}

/// One case: where a sum is at most `offset`, the value follows from a key.
struct LinearRegion {
    sum: usize,
    offset: i64,
    key: usize,
    /// The positions that it settles, less a little for its cost.
    merit: usize,
}

struct RegionSearch {
    heaps: Vec<Coordinate>,
    /// The value of each position of the sample.
    values: Vec<i64>,
    /// Each with its weights.
    sums: Vec<(Vec<i64>, Feature)>,
    remainders: Vec<Feature>,
    /// Each is at most two remainders. The cheapest come first.
    keys: Vec<Vec<usize>>,
    is_of_losses: bool,
}

pub fn formula(tables: &ExactTables, budget: &Budget) -> Result<Option<FormulaText>> {
    let [table @ ExactTable { heaps: 2..=3, .. }] = &tables.all[..] else { return Ok(None) };
    let (positions, values) = sample(table);
    let losses = values.iter().filter(|&&value| value == 0).count();
    if values.iter().any(|value| !(-LARGEST_VALUE..=LARGEST_VALUE).contains(value))
        || (losses as f64) < LEAST_SHARE_OF_LOSSES * values.len() as f64
    {
        return Ok(None);
    }
    let search = RegionSearch::new(coordinates(tables, ignore_order(tables)), &positions, values, tables.of);
    let found = search.cases((0..positions.len()).collect(), MOST_CASES, &mut Meter::new(budget))?;
    Ok(found.filter(|formula| formula.cost <= MOST_COST))
}

/// The smallest positions that have a value, and those values.
fn sample(table: &ExactTable) -> (Vec<Vec<i64>>, Vec<i64>) {
    let max = fitted_max(table).min(POSITIONS.powf(1.0 / table.heaps as f64) as i64);
    let mut valued = Vec::new();
    let Ok(()) = Positions::up_to(table.heaps, max).each(|heaps| {
        valued.extend(table.value(heaps, &mut Vec::new()).map(|value| (heaps.to_vec(), value)));
        Ok::<_, std::convert::Infallible>(())
    });
    valued.into_iter().unzip()
}

/// Small weights with no common factor, the lightest first.
fn weightings(count: usize) -> Vec<Vec<i64>> {
    let (most, mut all) = (if count == 2 { 3 } else { 2 }, Vec::new());
    let Ok(()) = Positions::up_to(count, 2 * most).each(|raised| {
        all.push(raised.iter().map(|weight| most - weight).collect::<Vec<_>>());
        Ok::<_, std::convert::Infallible>(())
    });
    all.retain(|weights| [2, 3].iter().all(|factor| weights.iter().any(|weight| weight % factor != 0)));
    all.arrange_by_key(|weights| (cost_of(weights), weights.iter().filter(|&&weight| weight < 0).count()));
    all
}

fn cost_of(weights: &[i64]) -> usize {
    weights.iter().map(|weight| [0, 2, 4][weight.unsigned_abs().min(2) as usize]).sum::<usize>() - 1
}

impl Feature {
    fn remainder(&self, modulus: i64) -> Self {
        let values = self.values.iter().map(|value| value.rem_euclid(modulus)).collect();
        Self {
            text: format!("{} % {modulus}", as_dividend(&self.text)),
            cost: self.cost + 2,
            values,
            modulus,
        }
    }
}

impl RegionSearch {
    fn new(heaps: Vec<Coordinate>, positions: &[Vec<i64>], values: Vec<i64>, of: Quantity) -> Self {
        let each =
            |number: &dyn Fn(&[i64]) -> i64| positions.iter().map(|position| number(position)).collect();
        let sum = |weights: Vec<i64>| {
            let terms = || weights.iter().zip(&heaps);
            let text = weighted_sum(terms().map(|(&weight, heap)| (weight.into(), &*heap.text)));
            let values = each(&|position| terms().map(|(weight, heap)| weight * heap.of(position)).sum());
            let feature = Feature { text, cost: cost_of(&weights), values, modulus: 0 };
            (weights, feature)
        };
        let sums: Vec<_> = weightings(heaps.len()).into_iter().map(sum).collect();
        let odd_heaps = each(&|position| position.iter().map(|heap| heap % 2).sum());
        let mut remainders =
            vec![Feature { text: "sum(n % 2 for n in h)".into(), cost: 4, values: odd_heaps, modulus: 4 }];
        let mut pairable = vec![0];
        for (weights, sum) in
            sums.iter().filter(|(weights, _)| weights.iter().find(|&&weight| weight != 0) > Some(&0))
        {
            let is_plain = sum.cost == 1 || weights.iter().all(|&weight| weight == 1);
            for modulus in 2..=LARGEST_MODULUS {
                pairable.extend((is_plain && modulus <= LARGEST_PAIRED).then_some(remainders.len()));
                remainders.push(sum.remainder(modulus));
            }
        }
        let pairs = (0..pairable.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        let pairs = pairs.map(|pair| pair.map(|place| pairable[place]).into());
        let mut keys: Vec<Vec<usize>> = [Vec::new()]
            .into_iter()
            .chain((0..remainders.len()).map(|only| vec![only]))
            .chain(pairs)
            .collect();
        keys.arrange_by_key(|key| key_cost(key, &remainders));
        Self { heaps, values, sums, remainders, keys, is_of_losses: of == Quantity::Losing }
    }

    /// A formula of at most so many cases for the `open` positions.
    fn cases(&self, open: Vec<usize>, most: usize, meter: &mut Meter) -> Result<Option<FormulaText>> {
        if let Some(key) = self.keys.iter().find(|key| self.agreeing(key, &open) == open.len()) {
            return Ok(Some(self.lookup(key, &open)));
        }
        let region = if most > 1 { self.widest_region(&open, meter)? } else { None };
        let Some(LinearRegion { sum, offset, key, .. }) = region else { return Ok(None) };
        let (inside, rest): (Vec<usize>, _) =
            open.iter().partition(|&&position| self.sums[sum].1.values[position] <= offset);
        let (test, then) = (self.test(&self.sums[sum].0, offset), self.lookup(&self.keys[key], &inside));
        Ok(self.cases(rest, most - 1, meter)?.map(|otherwise| FormulaText::choice(&test, &then, &otherwise)))
    }

    fn widest_region(&self, open: &[usize], meter: &mut Meter) -> Result<Option<LinearRegion>> {
        let (mut best, mut sorted) = (None::<LinearRegion>, open.to_vec());
        for (sum, (_, Feature { values: heights, cost, .. })) in self.sums.iter().enumerate() {
            sorted.arrange_by_key(|&position| heights[position]);
            let within = |offset| sorted.partition_point(|&position| heights[position] <= offset);
            let candidates = &sorted[..within(LARGEST_OFFSET + 1)];
            for (key, remainders) in self.keys.iter().enumerate() {
                let agreeing = self.agreeing(remainders, candidates);
                meter.tick(agreeing + 8)?;
                let offset =
                    sorted.get(agreeing).map_or(i64::MIN, |&next| LARGEST_OFFSET.min(heights[next] - 1));
                let settled = if offset < -LARGEST_OFFSET { 0 } else { within(offset) };
                // A key with many remainders agrees with any few positions.
                let cells: i64 = remainders.iter().map(|&own| self.remainders[own].modulus).product();
                let price =
                    cost + key_cost(remainders, &self.remainders) + offset.unsigned_abs().min(8) as usize / 2;
                let merit = settled.saturating_sub(cells as usize - 1) * 100usize.saturating_sub(2 * price);
                if merit > best.as_ref().map_or(0, |best| best.merit) {
                    best = Some(LinearRegion { sum, offset, key, merit });
                }
            }
        }
        Ok(best)
    }

    fn cell(&self, key: &[usize], position: usize) -> i64 {
        key.iter()
            .map(|&own| &self.remainders[own])
            .fold(0, |cell, own| cell * own.modulus + own.values[position])
    }

    /// How many of the first positions have values that follow from the key.
    fn agreeing(&self, key: &[usize], positions: &[usize]) -> usize {
        let mut seen = [None; (LARGEST_PAIRED * LARGEST_PAIRED) as usize];
        let agrees = |&&position: &&usize| {
            *seen[self.cell(key, position) as usize].get_or_insert(self.values[position])
                == self.values[position]
        };
        positions.iter().take_while(agrees).count()
    }

    /// That the sum with these weights is at most the offset, with no minus sign.
    fn test(&self, weights: &[i64], offset: i64) -> FormulaText {
        let has_both_sides =
            weights.iter().any(|&weight| weight > 0) && weights.iter().any(|&weight| weight < 0);
        let (symbol, offset) = if offset == -1 && has_both_sides { ("<", 0) } else { ("<=", offset) };
        let [left, right] = [1, -1].map(|sign| {
            let terms = weights.iter().zip(&self.heaps).map(|(weight, heap)| (sign * weight, &*heap.text));
            weighted_sum(
                terms.chain([(-sign * offset, "")]).map(|(weight, text)| (weight.max(0).into(), text)),
            )
        });
        let text = match () {
            _ if weights.iter().all(|&weight| weight <= 0) => format!("{right} >= {left}"),
            _ if right == "0" => format!("{left} == 0"),
            _ => format!("{left} {symbol} {right}"),
        };
        FormulaText { text, grip: Grip::Comparison, cost: cost_of(weights) + 2 }
    }

    /// The value of these positions, which follows from the key.
    fn lookup(&self, key: &[usize], positions: &[usize]) -> FormulaText {
        let cells: BTreeMap<i64, i64> =
            positions.iter().map(|&own| (self.cell(key, own), self.values[own])).collect();
        let key: Vec<&Feature> = key.iter().map(|&own| &self.remainders[own]).collect();
        let cost = key.iter().map(|own| own.cost).sum::<usize>() + cells.len().div_ceil(2);
        let listed =
            |count: i64| Vec::from_iter((0..count).map(|cell| cells.get(&cell).copied().unwrap_or(0)));
        let losing = || cells.iter().filter(|&(_, &value)| value == 0).map(|(&cell, _)| cell);
        let text = match key[..] {
            [first, second] if self.is_of_losses => among_pairs([first, second], losing()),
            [only] if self.is_of_losses => among(only, &Vec::from_iter(losing())).unwrap_or("1".into()),
            _ if self.is_of_losses => losing().count().to_string(),
            [first, second] => {
                let list = listed(first.modulus * second.modulus);
                format!("{list:?}[{} * {} + {} + 1]", first.text, second.modulus, second.text)
            }
            [only] => format!("{:?}[{} + 1]", listed(only.modulus), only.text),
            _ => listed(1)[0].to_string(),
        };
        FormulaText { text, grip: Grip::Or, cost: cost.max(1) }
    }
}

fn key_cost(key: &[usize], remainders: &[Feature]) -> usize {
    key.iter().map(|&own| remainders[own].cost + remainders[own].modulus as usize / 2).sum()
}

/// `None` if every remainder is listed.
fn among(Feature { text, modulus, .. }: &Feature, listed: &[i64]) -> Option<String> {
    let others: Vec<i64> = (0..*modulus).filter(|remainder| !listed.contains(remainder)).collect();
    match (listed, &others[..]) {
        (_, []) => None,
        ([only], _) => Some(format!("{text} == {only}")),
        (_, [only]) => Some(format!("{text} != {only}")),
        _ => Some(format!("{text} in {listed:?}")),
    }
}

/// First remainders that go with the same second ones share a clause.
fn among_pairs([first, second]: [&Feature; 2], cells: impl Iterator<Item = i64>) -> String {
    let cells: Vec<i64> = cells.collect();
    let mut clauses: Vec<[Vec<i64>; 2]> = Vec::new();
    for row in cells.chunk_by(|one, next| one / second.modulus == next / second.modulus) {
        let (own, seconds) =
            (row[0] / second.modulus, row.iter().map(|cell| cell % second.modulus).collect());
        match clauses.iter_mut().find(|[_, known]| *known == seconds) {
            Some([firsts, _]) => firsts.push(own),
            None => clauses.push([vec![own], seconds]),
        }
    }
    let clause = |[firsts, seconds]: &[Vec<i64>; 2]| match (among(first, firsts), among(second, seconds)) {
        (Some(one), Some(other)) if clauses.len() > 1 => format!("({one} and {other})"),
        (Some(one), Some(other)) => format!("{one} and {other}"),
        (one, other) => one.or(other).unwrap_or("1".into()),
    };
    clauses.iter().map(clause).collect::<Vec<_>>().join(" or ")
}
