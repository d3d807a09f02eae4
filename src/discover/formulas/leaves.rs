//! What formulas are built from: the heaps or what sums them up, the open parameters, and constants.

use std::collections::BTreeMap;

use super::text::Text;
use crate::discover::sweep::Sweep;
use crate::discover::tables::Tables;
use crate::rules::{Expr, Form};

const CONSTANTS_AT_EACH_END: usize = 2;

pub struct Leaf {
    pub text: Text,
    pub reads: Reads,
}

/// What a term depends on, and for the heaps what sort of number it makes of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reads {
    Nothing,
    Parameters,
    /// Counts and remainders.
    Counts,
    Xors,
    Sizes,
}

impl Reads {
    pub const ALL: [Self; 5] = [Self::Nothing, Self::Parameters, Self::Counts, Self::Xors, Self::Sizes];

    pub fn heaps(self) -> bool {
        self > Self::Parameters
    }

    /// Adding a count to a size can save a case, but people would rather read the cases.
    pub fn mixing_cost(self, other: Self) -> usize {
        if self.heaps() && other.heaps() && self != other { 3 } else { 0 }
    }
}

/// What a formula calls the heap, where there is one.
pub fn heap_name(sweep: &Sweep) -> String {
    match &sweep.form().heap_names[..] {
        [name] if name != "h" => name.clone(),
        _ if sweep.cases[0].games[0].0.has_param("n") => "h[1]".into(),
        _ => "n".into(),
    }
}

pub fn for_tables(tables: &Tables, period: Option<usize>) -> Vec<Leaf> {
    let (sweep, heaps) = (tables.sweep, tables.all[0].heaps);
    let fixed = tables.all.iter().all(|table| table.heaps == heaps).then_some(heaps);
    let own = if sweep.only().is_some() { rule_constants(sweep.form()) } else { Vec::new() };
    let moduli = own
        .iter()
        .map(|constant| constant.saturating_add(1).to_string())
        .chain(sweep.names.iter().map(|name| format!("({name} + 1)")));
    let of_heaps = match fixed {
        Some(1) => vec![Leaf { text: Text::whole(heap_name(sweep), 1), reads: Reads::Sizes }],
        _ => of_several_heaps(sweep.form(), fixed, moduli.collect()),
    };

    let mut constants: BTreeMap<i64, usize> =
        (0..=8).map(|constant| (constant, if constant <= 4 { 1 } else { 2 })).collect();
    let mut offer = |constant: i64, cost: usize| {
        let known = constants.entry(constant).or_insert(cost);
        *known = cost.min(*known);
    };
    for (index, &constant) in own.iter().enumerate() {
        offer(constant, 1);
        own[..index].iter().chain(&[1]).for_each(|other| offer(constant.saturating_add(*other), 2));
    }
    period.into_iter().for_each(|period| offer(period as i64, 1));

    let parameters =
        sweep.names.iter().map(|name| Leaf { text: Text::whole(name, 1), reads: Reads::Parameters });
    let constants = constants.into_iter().map(|(constant, cost)| Leaf {
        text: Text::whole(constant.to_string(), cost),
        reads: Reads::Nothing,
    });
    of_heaps.into_iter().chain(parameters).chain(constants).collect()
}

fn of_several_heaps(form: &Form, count: Option<usize>, moduli: Vec<String>) -> Vec<Leaf> {
    use Reads::{Counts, Sizes, Xors};
    let (names, mut leaves) = (&form.heap_names, Vec::new());
    let mut add = |text: &str, cost, reads| leaves.push(Leaf { text: Text::whole(text, cost), reads });
    let are_named = count == Some(names.len()) && !names.iter().any(|name| name == "h");
    names.iter().filter(|_| are_named).for_each(|name| add(name, 1, Sizes));
    if are_named && names.len() == 2 {
        ["max", "min"]
            .iter()
            .for_each(|function| add(&format!("{function}({})", names.join(", ")), 2, Sizes));
        return leaves;
    }
    ["max(h)", "sum(h)", "min(h)"].iter().for_each(|text| add(text, 1, Sizes));
    add("xor(h)", 1, Xors);
    ["1", "max(h)", "0", "min(h)", "2"].iter().for_each(|size| add(&format!("count(h, {size})"), 2, Counts));
    match count {
        Some(count) => (1..=count.min(6)).for_each(|number| add(&format!("h[{number}]"), 2, Sizes)),
        None => [("len(h)", 1, Counts), ("h[1]", 2, Sizes), ("h[len(h)]", 2, Sizes)]
            .iter()
            .for_each(|&(text, cost, reads)| add(text, cost, reads)),
    }
    ["x > 0", "x > 1"].iter().for_each(|test| add(&format!("sum({test} for x in h)"), 3, Counts));
    for modulus in ["2", "3"].map(String::from).into_iter().chain(moduli) {
        ["xor", "max"]
            .iter()
            .for_each(|function| add(&format!("{function}(x % {modulus} for x in h)"), 3, Counts));
    }
    (0..2).for_each(|parity| add(&format!("xor(h[i] for 1 <= i <= len(h) if i % 2 == {parity})"), 4, Xors));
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
