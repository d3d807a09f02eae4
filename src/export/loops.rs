//! The bindings and tests of one family of moves, as loops that end where the heaps do.

use super::lists::{endless_name, is_indexed_by};
use super::scribe::Scribe;
use super::terms::CodeTerm;
use crate::error::{Error, Result};
use crate::rules::expr::{Binding, List};
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, Form, MoveFamily, open};
use crate::structure::bounds::{Bounds, bounds};
use crate::structure::facts::Facts;
use crate::structure::interval::Interval;
use crate::text;

/// Stands for the `reach` of a search for a move.
const REACH: Expr = Expr::Memory(usize::MAX);

pub struct FamilyLoops<'a> {
    family: &'a MoveFamily,
    /// For each number of bindings, the tests that are made once those have values.
    tests: Vec<Vec<Expr>>,
    /// The family with all that its loops are known to keep to.
    known: MoveFamily,
    has_reach: bool,
}

/// True if the value can be worked out wherever the bindings pass the tests.
pub fn is_safe(bindings: &[Binding], tests: &[Expr], value: &Expr, form: &Form) -> bool {
    let probe = |conditions| MoveFamily { bindings: bindings.into(), conditions, ..MoveFamily::default() };
    let cannot_fail = |family: MoveFamily| {
        let as_memory = &mut |node: &Expr| {
            open::index_of_number(node).map(|index| Expr::Memory(form.memory.len() + index))
        };
        Facts::cannot_fail(&family.rewrite(as_memory), form.heap_count)
    };
    let with = |tests: &[Expr]| MoveFamily { gain: Some(value.clone()), ..probe(tests.into()) };
    let is_plain = !value.any(&mut |node| !matches!(node, Expr::Const(_) | Expr::Var(_) | Expr::Memory(_)));
    is_plain || cannot_fail(with(&[])) || cannot_fail(with(tests))
}

impl<'a> FamilyLoops<'a> {
    pub fn new(family: &'a MoveFamily, form: &Form, has_reach: bool) -> Self {
        let (mut tests, mut latest) = (vec![Vec::new(); family.bindings.len() + 1], 0);
        let of_members = family.group.as_ref().map(|group| group.binding + 1);
        for test in &family.conditions {
            // A test that may fail waits for those that are written before it, which may protect it.
            let mut depth = family.bindings_needed(test);
            if depth < latest && !is_safe(&family.bindings[..depth], &tests[..=depth].concat(), test, form) {
                depth = latest.min(of_members.filter(|&last| depth <= last).unwrap_or(latest));
            }
            latest = latest.max(depth);
            tests[depth].push(test.clone());
        }
        Self { family, tests, known: family.clone(), has_reach }
    }

    /// True if the value is at least 0 inside the loops that have been opened.
    pub fn is_natural(&self, value: &Expr) -> bool {
        Facts::of_moves(&self.known).least(value) >= 0
    }

    pub fn open_tests(&self, depth: usize, scribe: &mut Scribe) {
        scribe.open_if(&Expr::all(self.tests[depth].clone()));
    }

    /// Opens the loop of each of these bindings, and the tests that follow it.
    pub fn open(&mut self, indexes: std::ops::Range<usize>, scribe: &mut Scribe) -> Result<()> {
        for index in indexes {
            self.open_binding(index, scribe)?;
            self.open_tests(index + 1, scribe);
        }
        Ok(())
    }

    /// An endless binding has an end only for some values of the open parameters, and other values are no game.
    fn bounds(&self, index: usize, form: &Form) -> Result<Bounds> {
        let (mut found, mut family) = (bounds(self.family, index), self.family.clone());
        if self.family.bindings[index].list.is_endless() {
            if !found.ended_by_effect {
                let positive = |node: &Expr| Expr::Const(1).with(Binary::AtMost, node.clone());
                self.family.any(|node| {
                    family.conditions.extend(open::index_of_number(node).map(|_| positive(node)));
                    false
                });
                found = bounds(&family, index);
            }
            let no_end = || Error::out_of_reach(text!("export-no-end"));
            return found.ended_by_effect.then_some(found).ok_or_else(no_end);
        }
        let (earlier, is_last) =
            (self.tests[..=index].concat(), self.tests[index + 1..].iter().all(Vec::is_empty));
        let is_usable =
            |bound: &Expr| is_last || is_safe(&self.family.bindings[..index], &earlier, bound, form);
        found.at_least.retain(is_usable);
        found.at_most.retain(is_usable);
        found.holding.retain(|_| is_last);
        Ok(found)
    }

    fn open_binding(&mut self, index: usize, scribe: &mut Scribe) -> Result<()> {
        let binding @ Binding { var, list } = &self.family.bindings[index];
        let is_index = self.family.any(|node| is_indexed_by(node, *var));
        let (low, high) = match list {
            List::Range(low, high) => (Some(low), Some(high)),
            List::From(low) => (Some(low), None),
            List::Endless(_) => (None, None),
            _ => {
                scribe.open_loop(binding, is_index);
                return Ok(());
            }
        };
        let Bounds { at_least, at_most, holding, .. } = self.bounds(index, scribe.form)?;
        let (variable, facts) =
            (Expr::Var(*var), Facts::of_moves(&MoveFamily { conditions: Vec::new(), ..self.family.clone() }));
        let tightest = |operator, own: Option<&Expr>, others: Vec<Expr>| {
            let mut ends = Vec::from_iter(own.cloned());
            for other in others {
                let gap = |end: &Expr| {
                    if operator == Binary::Min {
                        other.clone().minus(end.clone())
                    } else {
                        end.clone().minus(other.clone())
                    }
                };
                if !ends.iter().any(|end| facts.least(&gap(end)) >= 0) {
                    ends.push(other);
                }
            }
            Expr::join(operator, ends)
        };
        self.known
            .conditions
            .extend(at_most.iter().map(|end| variable.clone().with(Binary::AtMost, end.clone())));
        self.known.conditions.extend(holding.iter().cloned());
        let (low, mut high) =
            (low.and_then(|_| tightest(Binary::Max, low, at_least)), tightest(Binary::Min, high, at_most));
        if let Some(low) = low.clone().filter(|_| self.has_reach && !is_index) {
            scribe.named.push((REACH, CodeTerm::heap("reach".into())));
            high = Expr::join(Binary::Min, high.into_iter().chain([low.with(Binary::Add, REACH)]).collect());
        }
        let mut going_on = holding;
        match (low, high, list) {
            (Some(low), Some(high), _) => {
                scribe.open_loop(&Binding { var: *var, list: List::Range(low, high) }, is_index)
            }
            (Some(low), None, _) => {
                let first = scribe.number(&low);
                let name =
                    scribe.bind(*var, Interval::new(first.range.low, open::LARGEST.into()), is_index, false);
                scribe.open_declaring(&name, ["from"; 2], &[&name, &first.text]);
            }
            (_, high, List::Endless(list)) => {
                let place = scribe.name(&["place"]);
                scribe.open_declaring(&place, ["from"; 2], &[&place, "0"]);
                let name = scribe.bind(*var, Interval::new(1, i64::MAX.into()), is_index, false);
                scribe.say("constant", &["Int", &name, &format!("of_{}({place})", endless_name(*list))]);
                going_on.splice(0..0, high.map(|high| variable.with(Binary::AtMost, high)));
            }
            _ => unreachable!("only an endless list has no first value"),
        }
        for test in going_on {
            let depth = scribe.depth();
            scribe.open_if(&Expr::unary(Unary::Not, test));
            scribe.line("break");
            scribe.close_to(depth);
        }
        Ok(())
    }
}
