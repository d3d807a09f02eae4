//! What formulas are built from: the heaps or what sums them up, the open parameters, and constants.

use std::collections::BTreeMap;

use super::text::Text;
use crate::answer::Goal;
use crate::discover::periods::observed;
use crate::discover::sweep::Sweep;
use crate::discover::tables::Tables;
use crate::rules::{Expr, Form};

const CONSTANTS_AT_EACH_END: usize = 2;

pub struct Leaf {
    pub text: Text,
    pub reads: Reads,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reads {
    Nothing,
    Parameters,
    Heaps,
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
        Some(1) => vec![Text::whole(heap_name(sweep), 1)],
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
    period.into_iter().chain(period_of_losses(tables)).for_each(|period| offer(period as i64, 1));

    let leaves = of_heaps.into_iter().map(|text| Leaf { text, reads: Reads::Heaps });
    let parameters =
        sweep.names.iter().map(|name| Leaf { text: Text::whole(name, 1), reads: Reads::Parameters });
    let constants = constants.into_iter().map(|(constant, cost)| Leaf {
        text: Text::whole(constant.to_string(), cost),
        reads: Reads::Nothing,
    });
    leaves.chain(parameters).chain(constants).collect()
}

fn of_several_heaps(form: &Form, count: Option<usize>, moduli: Vec<String>) -> Vec<Text> {
    let names = &form.heap_names;
    let are_named = count == Some(names.len()) && !names.iter().any(|name| name == "h");
    let mut leaves: Vec<(String, usize)> = Vec::new();
    if are_named {
        leaves.extend(names.iter().map(|name| (name.clone(), 1)));
    }
    if are_named && names.len() == 2 {
        leaves.extend(["max", "min"].map(|function| (format!("{function}({})", names.join(", ")), 2)));
        return leaves.into_iter().map(|(text, cost)| Text::whole(text, cost)).collect();
    }
    leaves.extend(["max(h)", "xor(h)", "sum(h)", "min(h)"].map(|text| (text.into(), 1)));
    leaves.extend(["1", "max(h)", "0", "min(h)", "2"].map(|size| (format!("count(h, {size})"), 2)));
    match count {
        Some(count) if !are_named => {
            leaves.extend((1..=count.min(6)).map(|number| (format!("h[{number}]"), 2)))
        }
        Some(_) => {}
        None => leaves
            .extend([("len(h)", 1), ("h[1]", 2), ("h[len(h)]", 2)].map(|(text, cost)| (text.into(), cost))),
    }
    leaves.extend(["x > 0", "x > 1"].map(|test| (format!("sum({test} for x in h)"), 3)));
    for modulus in ["2", "3"].map(String::from).into_iter().chain(moduli) {
        leaves.extend(["xor", "max"].map(|function| (format!("{function}(x % {modulus} for x in h)"), 3)));
    }
    leaves.extend([0, 1].map(|parity| (format!("xor(h[i] for 1 <= i <= len(h) if i % 2 == {parity})"), 4)));
    leaves.into_iter().map(|(text, cost)| Text::whole(text, cost)).collect()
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

fn period_of_losses(tables: &Tables) -> Option<usize> {
    const HEAPS: i64 = 50_000;
    let table = tables
        .all
        .first()
        .filter(|table| table.heaps == 1 && tables.goal == Goal::Outcome && tables.sweep.only().is_some())?;
    let outcomes: Vec<u32> =
        (0..=table.max.min(HEAPS)).map(|heap| table.value(0, &[heap], &mut Vec::new()) as u32).collect();
    Some(observed(&outcomes)?.period)
}
