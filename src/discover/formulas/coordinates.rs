//! The few numbers that say where a position is, and sums of their multiples as people write them.

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::IBig;

use super::leaves::heap_name;
use crate::discover::tables::ExactTables;
use crate::support::dice::Dice;

pub struct Coordinate {
    /// It needs no brackets.
    pub text: String,
    kind: CoordinateKind,
}

#[derive(Clone, Copy)]
enum CoordinateKind {
    Heap(usize),
    Least,
    Greatest,
    Total,
    HeapCount,
}

impl Coordinate {
    pub fn of(&self, heaps: &[i64]) -> i64 {
        match self.kind {
            CoordinateKind::Heap(index) => heaps[index],
            CoordinateKind::Least => heaps.iter().copied().min().unwrap_or(0),
            CoordinateKind::Greatest => heaps.iter().copied().max().unwrap_or(0),
            CoordinateKind::Total => heaps.iter().sum(),
            CoordinateKind::HeapCount => heaps.len() as i64,
        }
    }
}

/// Each heap, unless they are taken `by_size` or their number varies.
pub fn coordinates(tables: &ExactTables, by_size: bool) -> Vec<Coordinate> {
    use CoordinateKind::*;
    let (count, names) = (tables.heaps(), &tables.sweep.form().heap_names);
    let are_named = count == Some(names.len());
    let name = |index: usize| if are_named { names[index].clone() } else { format!("h[{}]", index + 1) };
    let all = if are_named { names.join(", ") } else { "h".into() };
    let summaries = [("min", Least), ("max", Greatest), ("sum", Total), ("len", HeapCount)];
    let summaries =
        summaries.into_iter().map(|(fold, kind)| Coordinate { text: format!("{fold}({all})"), kind });
    match count {
        Some(1) => vec![Coordinate { text: heap_name(tables.sweep), kind: Heap(0) }],
        Some(count) if by_size => summaries.take(count.min(3)).collect(),
        Some(count) => (0..count).map(|index| Coordinate { text: name(index), kind: Heap(index) }).collect(),
        None => summaries.collect(),
    }
}

/// True if no exchange of two heaps is seen to change a value, or to leave an opening out.
pub fn ignore_order(tables: &ExactTables) -> bool {
    const TRIALS: usize = 4000;
    let (mut dice, mut scratch) = (Dice::new(1), Vec::new());
    (0..TRIALS).all(|_| {
        let table = &tables.all[dice.below(tables.all.len())];
        let sizes = 1 + dice.below(table.max.min(40) as usize + 1);
        let mut heaps: Vec<i64> = (0..table.heaps).map(|_| dice.below(sizes) as i64).collect();
        let value = table.value(&heaps, &mut scratch);
        heaps.swap(dice.below(table.heaps), dice.below(table.heaps));
        value == table.value(&heaps, &mut scratch)
    })
}

/// As in `2 * x - y + 1`, where the last of the texts is empty. It starts with a term that is added, if it can.
pub fn weighted_sum<'t>(terms: impl IntoIterator<Item = (IBig, &'t str)>) -> String {
    let mut terms: Vec<_> = terms.into_iter().filter(|(weight, _)| !weight.is_zero()).collect();
    if let Some(added) = terms.iter().position(|(weight, _)| weight.sign() == Sign::Positive) {
        terms[..=added].rotate_right(1);
    }
    let mut sum = String::new();
    for (weight, text) in terms {
        sum += match (sum.is_empty(), weight.sign()) {
            (true, Sign::Positive) => "",
            (true, Sign::Negative) => "-",
            (false, Sign::Positive) => " + ",
            (false, Sign::Negative) => " - ",
        };
        sum += &match weight.unsigned_abs() {
            size if text.is_empty() => size.to_string(),
            size if size.is_one() => text.into(),
            size => format!("{size} * {text}"),
        };
    }
    if sum.is_empty() { "0".into() } else { sum }
}

/// A [`weighted_sum`] as the left side of `/` or `%`.
pub fn as_dividend(sum: &str) -> String {
    let mut depth = 0;
    let has_terms = sum.chars().any(|symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        depth == 0 && matches!(symbol, '+' | '-')
    });
    if has_terms { format!("({sum})") } else { sum.into() }
}
