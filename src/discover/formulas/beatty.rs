//! Beatty sequences: the multiples of a quadratic irrational, rounded down, as in `(n + isqrt(5 * n * n)) / 2`.
//!
//! One that the tables hold becomes a leaf. The enumeration then adds the exceptions and the tests that go with it.

use dashu_base::Gcd;

use super::coordinates::{Coordinate, as_dividend, coordinates, weighted_sum};
use super::leaves::{Reads, TermLeaf, leaf};
use super::text::{FormulaText, Grip};
use crate::discover::foresight::fitted_max;
use crate::discover::quantity::Quantity;
use crate::discover::tables::{ExactTable, ExactTables};

/// Of a table of two heaps, and of one.
const LARGEST_OF_TWO: i64 = 500;
const LARGEST_ALONE: i64 = 2000;
const FEWEST_TERMS: usize = 16;
const LARGEST_DENOMINATOR: i64 = 12;
const LARGEST_RADICAND: i64 = 1000;

/// A term of a sequence, after its index.
type Indexed = (i64, i64);

/// `(whole * n + isqrt(radicand * n * n) + offset) / denominator`.
struct BeattyFit {
    whole: i64,
    radicand: i64,
    offset: i64,
    denominator: i64,
}

pub fn leaves(tables: &ExactTables) -> Vec<TermLeaf> {
    let ([table], heaps) = (&tables.all[..], coordinates(tables, false)) else { return Vec::new() };
    let mut leaves = match &heaps[..] {
        [heap] if tables.of != Quantity::Losing => Vec::from_iter(of_values(table, heap)),
        [x, y] if tables.of == Quantity::Losing => of_losses(table, [x, y], &coordinates(tables, true)[0]),
        _ => Vec::new(),
    };
    leaves.dedup_by(|one, other| one.text.text == other.text.text);
    leaves
}

/// True for the Grundy values of two heaps whose zeros need a Beatty sequence. No plain formula gives those.
pub fn is_among_values(tables: &ExactTables) -> bool {
    match (&tables.all[..], &coordinates(tables, false)[..]) {
        ([table], [x, y]) if tables.of == Quantity::Grundy => !of_losses(table, [x, y], x).is_empty(),
        _ => false,
    }
}

fn of_values(table: &ExactTable, heap: &Coordinate) -> Option<TermLeaf> {
    let values = table.sequence(fitted_max(table).min(LARGEST_ALONE));
    let terms: Vec<Indexed> = (0..).zip(values).filter_map(|(size, value)| Some((size, value?))).collect();
    Some(BeattyFit::fitted(&terms)?.leaf(&heap.text, &heap.text))
}

/// The losses on each side of the diagonal may lie along a line, or fill a cone whose edge is one.
fn of_losses(table: &ExactTable, [x, y]: [&Coordinate; 2], least: &Coordinate) -> Vec<TermLeaf> {
    let (max, mut scratch, mut leaves) = (fitted_max(table).min(LARGEST_OF_TWO), Vec::new(), Vec::new());
    let difference = format!("({} - {})", x.text, y.text);
    for is_mirrored in [false, true] {
        let pairs = (0..=max).flat_map(|low| (low..=max).map(move |high| (low, high)));
        let loses = |&(low, high): &(i64, i64)| {
            table.value(&if is_mirrored { [high, low] } else { [low, high] }, &mut scratch) == Some(0)
        };
        let losses: Vec<(i64, i64)> = pairs.filter(loses).collect();
        leaves.extend(along_a_line(&losses, &difference));
        leaves.extend(edge_of_a_cone(&losses, max).map(|term| term.leaf(&least.text, &least.text)));
    }
    if !leaves.is_empty() {
        leaves.insert(0, leaf(format!("abs{difference}"), 2, Reads::Sizes));
    }
    leaves
}

/// The smaller heap of each loss, by the difference of the heaps, as in Wythoff's game.
fn along_a_line(losses: &[(i64, i64)], difference: &str) -> Option<TermLeaf> {
    let later = &losses[losses.len() / 8..];
    let gaps: Vec<i64> = later.iter().map(|(low, high)| high - low).collect();
    if gaps.len() < FEWEST_TERMS || !gaps.is_sorted_by(|one, next| one < next) {
        return None;
    }
    let step = gaps[1..].iter().map(|gap| gap.abs_diff(gaps[0])).reduce(Gcd::gcd)? as i64;
    let terms: Vec<Indexed> = later.iter().map(|&(low, high)| ((high - low) / step, low)).collect();
    let index = if step == 1 { format!("abs{difference}") } else { format!("(abs{difference} / {step})") };
    Some(BeattyFit::fitted(&terms)?.leaf(&index, if step == 1 { difference } else { &index }))
}

/// The largest heap that loses beside each smaller one, as in Euclid's game.
fn edge_of_a_cone(losses: &[(i64, i64)], max: i64) -> Option<BeattyFit> {
    let edge = losses.chunk_by(|one, next| one.0 == next.0).map(|row| row[row.len() - 1]);
    let terms: Vec<Indexed> = edge.skip(2).take_while(|&(_, high)| high < max * 3 / 4).collect();
    BeattyFit::fitted(&terms)
}

impl BeattyFit {
    /// The simplest that gives all but the first few of these terms, whose indexes rise.
    fn fitted(terms: &[Indexed]) -> Option<Self> {
        let terms = &terms[terms.len() / 8..];
        if terms.len() < FEWEST_TERMS || has_rational_slope(terms) {
            return None;
        }
        let (first, last) = (terms[0], terms[terms.len() - 1]);
        let slopes =
            [-1.0, 1.0].map(|slack| (last.1 as f64 - first.1 as f64 + slack) / (last.0 - first.0) as f64);
        for denominator in 1..=LARGEST_DENOMINATOR {
            for whole in (0..=4 * LARGEST_DENOMINATOR).flat_map(|size| [size, -size]) {
                let [least, most] =
                    slopes.map(|slope| (denominator as f64 * slope - whole as f64).max(0.0).powi(2));
                let radicands = least.ceil() as i64..=(most as i64).min(LARGEST_RADICAND);
                let mut roots = radicands.filter(|radicand| radicand.isqrt().pow(2) != *radicand);
                let found = roots.find_map(|radicand| {
                    Self { whole, radicand, offset: 0, denominator }.shifted_onto(terms)
                });
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }

    /// With the offset nearest to 0 that gives all the terms.
    fn shifted_onto(self, terms: &[Indexed]) -> Option<Self> {
        let (mut least, mut most) = (i64::MIN, i64::MAX);
        for &(index, term) in terms {
            let unshifted = self.whole * index + (self.radicand * index * index).isqrt();
            let lacking = term.checked_mul(self.denominator)?.checked_sub(unshifted)?;
            (least, most) = (least.max(lacking), most.min(lacking.checked_add(self.denominator - 1)?));
            (least <= most).then_some(())?;
        }
        Some(Self { offset: 0.clamp(least, most), ..self })
    }

    /// `base` has the same square as `index`.
    fn leaf(&self, index: &str, base: &str) -> TermLeaf {
        let square = if base.contains(' ') { format!("{base} ** 2") } else { format!("{base} * {base}") };
        let root = format!("isqrt({} * {square})", self.radicand);
        let sum = weighted_sum([(self.whole.into(), index), (1.into(), &*root), (self.offset.into(), "")]);
        let (text, grip) = match self.denominator {
            1 if sum == root => (sum, Grip::Whole),
            1 => (sum, Grip::Sum),
            denominator => (format!("{} / {denominator}", as_dividend(&sum)), Grip::Product),
        };
        TermLeaf { text: FormulaText { text, grip, cost: 2 }, reads: Reads::Sizes }
    }
}

/// True if the steps repeat many times over.
fn has_rational_slope(terms: &[Indexed]) -> bool {
    let step = |pair: &[Indexed]| (pair[1].0 - pair[0].0, pair[1].1.wrapping_sub(pair[0].1));
    let steps: Vec<Indexed> = terms.windows(2).map(step).collect();
    (1..=steps.len() / 8).any(|period| steps[period..] == steps[..steps.len() - period])
}
