//! What formulas are built from: the heaps or what sums them up, the open parameters, and constants.

use std::collections::BTreeMap;

use super::text::FormulaText;
use crate::discover::quantity::Quantity;
use crate::discover::sweep::ParameterSweep;
use crate::discover::tables::ExactTables;
use crate::rules::{Expr, Form};

const CONSTANTS_AT_EACH_END: usize = 2;

#[derive(Clone)]
pub struct TermLeaf {
    pub text: FormulaText,
    pub reads: Reads,
}

/// What a term depends on, and for the heaps what sort of number it makes of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reads {
    Nothing,
    Parameters,
    Remainders,
    Counts,
    Xors,
    Sizes,
}

impl Reads {
    pub const ALL: [Self; 6] =
        [Self::Nothing, Self::Parameters, Self::Remainders, Self::Counts, Self::Xors, Self::Sizes];

    pub fn heaps(self) -> bool {
        self > Self::Parameters
    }

    /// Adding a count to a size can save a case, but people would rather read the cases.
    pub fn mixing_cost(self, other: Self) -> usize {
        if self.heaps() && other.heaps() && self != other { 3 } else { 0 }
    }
}

/// What a formula calls the heap, where there is one.
pub fn heap_name(sweep: &ParameterSweep) -> String {
    match &sweep.form().heap_names[..] {
        [name] if name != "h" => name.clone(),
        _ if sweep.game().0.has_param("n") => "h[1]".into(),
        _ => "n".into(),
    }
}

/// `period` is that of the values, if they have one.
pub fn for_tables(tables: &ExactTables, period: Option<usize>) -> Vec<TermLeaf> {
    let sweep = tables.sweep;
    let own_constants = if sweep.only().is_some() { rule_constants(sweep.form()) } else { Vec::new() };
    let mut leaves = match tables.heaps() {
        Some(1) => vec![leaf(heap_name(sweep), 1, Reads::Sizes)],
        count => of_several_heaps(sweep.form(), count, &moduli(sweep, &own_constants)),
    };
    leaves.extend(sweep.names.iter().map(|name| leaf(name, 1, Reads::Parameters)));
    let constants = constants(&own_constants, period).into_iter();
    leaves.extend(constants.map(|(constant, cost)| leaf(constant.to_string(), cost, Reads::Nothing)));
    if tables.of == Quantity::Score {
        leaves.extend(negated(&leaves));
    }
    leaves
}

/// Only a score can be below 0. `-n` costs as much as `0 - n`, so that `-n - n` does not beat `-2 * n`.
fn negated(leaves: &[TermLeaf]) -> Vec<TermLeaf> {
    let simplest = leaves.iter().filter(|own| own.text.cost == 1 && own.text.text != "0");
    simplest
        .map(|own| {
            leaf(format!("-{}", own.text.text), if own.reads == Reads::Nothing { 2 } else { 3 }, own.reads)
        })
        .collect()
}

pub fn leaf(text: impl Into<String>, cost: usize, reads: Reads) -> TermLeaf {
    TermLeaf { text: FormulaText::whole(text, cost), reads }
}

/// Small numbers, those of the rule, their sums and the period, each with its cost.
fn constants(of_rule: &[i64], period: Option<usize>) -> BTreeMap<i64, usize> {
    let mut constants: BTreeMap<i64, usize> =
        (0..=8).map(|constant| (constant, if constant <= 4 { 1 } else { 2 })).collect();
    let mut offer = |constant: i64, cost: usize| {
        let known = constants.entry(constant).or_insert(cost);
        *known = cost.min(*known);
    };
    for (index, &constant) in of_rule.iter().enumerate() {
        offer(constant, 1);
        of_rule[..index].iter().chain(&[1]).for_each(|other| offer(constant.saturating_add(*other), 2));
    }
    period.into_iter().for_each(|period| offer(period as i64, 1));
    constants
}

/// What each heap may be reduced by. Where at most K can be taken, that is K + 1.
fn moduli(sweep: &ParameterSweep, constants: &[i64]) -> Vec<String> {
    let numbers = [2, 3].into_iter().chain(constants.iter().map(|constant| constant.saturating_add(1)));
    let parameters = sweep.names.iter().map(|name| format!("({name} + 1)"));
    numbers.map(|number| number.to_string()).chain(parameters).collect()
}

fn of_several_heaps(form: &Form, count: Option<usize>, moduli: &[String]) -> Vec<TermLeaf> {
    let names = &form.heap_names;
    if count != Some(names.len()) || names.iter().any(|name| name == "h") {
        return summaries(count, moduli);
    }
    let mut leaves: Vec<_> = names.iter().map(|name| leaf(name, 1, Reads::Sizes)).collect();
    match &names[..] {
        [x, y] => leaves.extend(["max", "min"].map(|end| leaf(format!("{end}({x}, {y})"), 2, Reads::Sizes))),
        _ => leaves.extend(summaries(count, moduli)),
    }
    leaves
}

/// What people say of the list `h`, which has `count` heaps or else any number.
fn summaries(count: Option<usize>, moduli: &[String]) -> Vec<TermLeaf> {
    use Reads::{Counts, Remainders, Sizes, Xors};
    let mut leaves = Vec::from(["max(h)", "sum(h)", "min(h)"].map(|text| leaf(text, 1, Sizes)));
    leaves.push(leaf("xor(h)", 1, Xors));
    leaves
        .extend(["1", "max(h)", "0", "min(h)", "2"].map(|size| leaf(format!("count(h, {size})"), 2, Counts)));
    match count {
        Some(count) => leaves.extend((1..=count.min(6)).map(|number| leaf(format!("h[{number}]"), 2, Sizes))),
        None => {
            leaves.extend([leaf("len(h)", 1, Counts), leaf("h[1]", 2, Sizes), leaf("h[len(h)]", 2, Sizes)])
        }
    }
    leaves.extend(["x > 0", "x > 1"].map(|test| leaf(format!("sum({test} for x in h)"), 3, Counts)));
    for modulus in moduli {
        leaves.extend(
            ["xor", "max"].map(|fold| leaf(format!("{fold}(x % {modulus} for x in h)"), 3, Remainders)),
        );
    }
    let alternate = |parity| format!("xor(h[i] for 1 <= i <= len(h) if i % 2 == {parity})");
    leaves.extend([0, 1].map(|parity| leaf(alternate(parity), 4, Xors)));
    leaves
}

/// The least and the greatest few above 1 that the moves mention.
fn rule_constants(form: &Form) -> Vec<i64> {
    let mut constants = Vec::new();
    for family in &form.families {
        constants.extend(family.max_take);
        family.any(|node| {
            constants.extend(if let Expr::Const(constant) = node { constant.checked_abs() } else { None });
            false
        });
    }
    constants.retain(|&constant| constant > 1);
    constants.sort_unstable();
    constants.dedup();
    if constants.len() > 2 * CONSTANTS_AT_EACH_END {
        constants.drain(CONSTANTS_AT_EACH_END..constants.len() - CONSTANTS_AT_EACH_END);
    }
    constants
}
