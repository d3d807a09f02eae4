//! A game written out on states of one length, so that every move is a formula for each slot that it changes.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::lead_at_end;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form, MoveFamily};
use crate::structure::linear::{Linear, ends_as_tests};
use crate::structure::unroll::{members_of, on_heaps};

const MOST_FAMILIES: usize = 1024;
/// A binding with no more members is written out, where a generator needs its value.
const MOST_MEMBERS: usize = 16;

/// In its expressions, `Expr::Memory(slot)` is any slot of the state, a heap too.
pub struct FlatGame {
    pub slots: usize,
    pub moves: Vec<FlatMove>,
    /// Where there is no move: the payoff, or the sign of the fate.
    pub lead_at_end: Expr,
}

#[derive(Clone)]
pub struct FlatMove {
    /// The tests hold the ends of a range, so only a list of constants or an endless one says more.
    pub bindings: Vec<Binding>,
    /// Made in order, they all hold just where this is a move, and fail where it fails.
    pub tests: Vec<Expr>,
    /// Each slot that may change, and its new value.
    pub results: Vec<(usize, Expr)>,
    pub gain: Expr,
}

impl FlatGame {
    /// `None` if a move changes the number of heaps, or picks the places that it changes as it is made.
    pub fn new(form: &Form, heaps: usize) -> Option<Self> {
        // The end of play rides along as one more family, so that it is written out as they are.
        let mut form = Form { families: written_out(&form.families, |_| false)?, ..form.clone() };
        form.families.push(MoveFamily { gain: Some(lead_at_end(&form)), ..MoveFamily::default() });
        let (shared, mut unrolled) = (form.memory.len(), on_heaps(&form, heaps)?);
        let in_slots = &mut |node: &Expr| match node {
            Expr::Memory(slot) if *slot >= shared => Some(Expr::Memory(slot + heaps)),
            _ => node.heap_index().filter(|&heap| heap < heaps).map(|heap| Expr::Memory(shared + heap)),
        };
        let lead_at_end = without_generators(&unrolled.families.pop()?.gain?.rewrite(in_slots));
        let mut moves = Vec::new();
        for family in written_out(&unrolled.families, |_| false)? {
            let family = family.rewrite(in_slots).rewrite(&mut |node| Some(without_generators(node)));
            moves.extend(FlatMove::new(&family, shared..shared + heaps)?.by_cases());
        }
        Some(Self { slots: unrolled.memory.len() + heaps, moves, lead_at_end })
    }
}

impl FlatMove {
    fn new(family: &MoveFamily, heaps: std::ops::Range<usize>) -> Option<Self> {
        if family.group.is_some() || family.split.is_some() || !family.edits.is_empty() {
            return None;
        }
        let is_early = |test: &&Expr| family.bindings_needed(test) == 0;
        let mut tests: Vec<Expr> = family.conditions.iter().take_while(is_early).cloned().collect();
        let mut late = family.conditions[tests.len()..].to_vec();
        for binding in &family.bindings {
            let is_listed = matches!(binding.list, List::Constants(_) | List::Endless(_));
            tests.extend(ends_as_tests(binding).or(is_listed.then(Vec::new))?);
        }
        let (mut results, mut last) = (BTreeMap::new(), Vec::new());
        let gain = family.gain.clone().unwrap_or(Expr::Const(0));
        late.extend(has_value(&gain));
        for effect in &family.effects {
            let (&Expr::Memory(slot), result) = (&effect.place, effect.result()) else { return None };
            late.extend(has_value(&result));
            if heaps.contains(&slot) {
                if family.must_shrink {
                    late.push(only_if(result.clone().with(Binary::Less, effect.place.clone()), Expr::TRUE));
                }
                // A heap that runs out ends a binding before the other tests are made.
                let ends_binding = family.bindings_needed(&result) > 0 && never_fails(&result);
                let fits = Expr::Const(0).with(Binary::AtMost, result.clone());
                if ends_binding { &mut tests } else { &mut last }.push(fits);
                last.extend(
                    family.max_take.map(|most| effect.taken().with(Binary::AtMost, Expr::Const(most))),
                );
            }
            if results.insert(slot, result).is_some() {
                return None;
            }
        }
        tests.extend(late.into_iter().chain(last));
        Some(Self { bindings: family.bindings.clone(), tests, results: Vec::from_iter(results), gain })
    }

    /// Two moves for one whose result is the least or the most of a variable and the state, so that each changes evenly.
    fn by_cases(self) -> Vec<Self> {
        let split = self.results.iter().enumerate().find_map(|(index, (_, result))| {
            let Expr::Binary(operator @ (Binary::Min | Binary::Max), pair) = result else { return None };
            let is_bound = self.bindings.iter().any(|binding| result.uses(binding.var));
            let case = |(taken, comparison): (usize, Binary)| {
                let [own, other] = [taken, 1 - taken].map(|side| pair[side].clone());
                let mut played = self.clone();
                played.results[index].1 = own.clone();
                played.tests.push(if *operator == Binary::Min {
                    own.with(comparison, other)
                } else {
                    other.with(comparison, own)
                });
                played
            };
            is_bound.then(|| Vec::from([(0, Binary::AtMost), (1, Binary::Less)].map(case)))
        });
        split.unwrap_or_else(|| vec![self])
    }

    /// The same move with a value for its variable, or with another variable.
    pub fn substitute(&self, var: usize, value: &Expr) -> Self {
        Self {
            bindings: self.bindings.clone(),
            tests: self.tests.iter().map(|test| test.substitute(var, value)).collect(),
            results: self
                .results
                .iter()
                .map(|(slot, result)| (*slot, result.substitute(var, value)))
                .collect(),
            gain: self.gain.substitute(var, value),
        }
    }

    /// An expression on the state that the move leaves, as one on the state that it is made in.
    pub fn after(&self, expression: &Expr) -> Expr {
        expression.rewrite(&mut |node| {
            let changed = self.results.iter().find(|(slot, _)| *node == Expr::Memory(*slot));
            changed.map(|(_, result)| result.clone())
        })
    }

    /// Forms that are at least 0 in every move.
    pub fn slacks(&self) -> impl Iterator<Item = Linear> {
        self.tests.iter().filter_map(Linear::slacks).flatten()
    }
}

/// One family for each member of a list of formulas or digits, and of a short list whose variable a generator reads, or of
/// any short list in a family that is `wanted` so.
pub fn written_out(families: &[MoveFamily], wanted: impl Fn(&MoveFamily) -> bool) -> Option<Vec<MoveFamily>> {
    let (mut pending, mut done) = (Vec::from_iter(families.iter().rev().cloned()), Vec::new());
    for _ in 0..MOST_FAMILIES {
        let Some(family) = pending.pop() else { return Some(done) };
        let in_generator = |var| family.any(|node| matches!(node, Expr::Fold(_)) && node.uses(var));
        let members = of_each_item(&family)
            .or_else(|| of_each_digit(&family))
            .or_else(|| by_edge_numbers(&family).map(|family| vec![family]))
            .or_else(|| members_of(&family, MOST_MEMBERS, |var| wanted(&family) || in_generator(var)));
        match members {
            _ if family.is_empty() => {}
            Some(members) => pending.extend(members.into_iter().rev()),
            None => done.push(family),
        }
    }
    None
}

fn of_each_item(family: &MoveFamily) -> Option<Vec<MoveFamily>> {
    let index = family.single_bindings().iter().position(|binding| matches!(binding.list, List::Items(_)))?;
    let mut rest = family.clone();
    let Binding { var, list } = rest.unbind(index);
    let of_item = |item: &Expr| {
        let mut family = rest.substitute(var, item);
        family.conditions.extend(has_value(item));
        family
    };
    Some(list.children().into_iter().map(of_item).collect())
}

/// One family for each decimal place that a number of a table can have.
fn of_each_digit(family: &MoveFamily) -> Option<Vec<MoveFamily>> {
    const PLACES: u32 = 10;
    let index =
        family.single_bindings().iter().position(|binding| matches!(binding.list, List::Digits(_)))?;
    let mut rest = family.clone();
    let Binding { var, list } = rest.unbind(index);
    let number = list.children()[0];
    let reaches = |least: i64| Expr::Const(least).with(Binary::AtMost, number.clone());
    let fits =
        reaches(0).with(Binary::And, number.clone().with(Binary::Less, Expr::Const(10i64.pow(PLACES))));
    let in_place = |place: u32| {
        let unit = 10i64.pow(place);
        let mut family = rest.substitute(var, &digit_of(number, unit));
        family
            .conditions
            .insert(0, if place == 0 { only_if(fits.clone(), Expr::TRUE) } else { reaches(unit) });
        family
    };
    Some((0..PLACES).map(in_place).collect())
}

/// A binding over the edges of a vertex, as one over their numbers from 0.
///
/// The edges are a range of one list, whose ends are neighbours in another.
fn by_edge_numbers(family: &MoveFamily) -> Option<MoveFamily> {
    let index =
        family.single_bindings().iter().position(|binding| matches!(binding.list, List::Generated(_)))?;
    let Binding { var, list: List::Generated(generated) } = &family.bindings[index] else { return None };
    let Fold { bindings, condition: Expr::Const(1), body, .. } = List::generator(generated) else {
        return None;
    };
    let [Binding { var: edge, list: List::Range(first, last) }] = &bindings[..] else { return None };
    let before = Linear::of(&first.clone().plus(-1)).to_expr()?;
    let (Expr::Element(start), Expr::Element(end)) = (&before, last) else { return None };
    let List::Constants(starts) = &start.0 else { return None };
    (start.0 == end.0 && Linear::difference(&[end.1.clone(), start.1.clone()])?.as_constant() == Some(1))
        .then_some(())?;
    let most = starts.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).max()?;
    let (number, mut family) = (Expr::Var(*var), family.clone());
    let member = body.substitute(*edge, &first.clone().with(Binary::Add, number.clone()));
    let is_edge = number.with(Binary::AtMost, last.clone().minus(first.clone()));
    let early = family.conditions.iter().take_while(|test| family.bindings_needed(test) <= index).count();
    let later_tests = family.conditions.split_off(early);
    family.bindings[index].list = List::Range(Expr::Const(0), Expr::Const(most.max(1) - 1));
    family = family.substitute(*var, &member);
    family.conditions.extend([is_edge].into_iter().chain(has_value(&member)));
    family.conditions.extend(later_tests.iter().map(|test| test.substitute(*var, &member)));
    Some(family)
}

fn never_fails(expression: &Expr) -> bool {
    use Binary::*;
    !expression.any(&mut |node| {
        !matches!(
            node,
            Expr::Const(_)
                | Expr::Var(_)
                | Expr::Memory(_)
                | Expr::Binary(Add | Subtract | Multiply | Min | Max, _)
        )
    })
}

/// A test that fails where the expression does, and otherwise holds. `None` if there is no need of one.
pub fn has_value(expression: &Expr) -> Option<Expr> {
    (!never_fails(expression)).then(|| expression.clone().with(Binary::Equal, expression.clone()))
}

/// An expression that has a value nowhere.
pub fn failure() -> Expr {
    Expr::Const(0).with(Binary::Divide, Expr::Const(0))
}

pub fn only_if(test: Expr, value: Expr) -> Expr {
    Expr::choice(test, value, failure())
}

/// The numbers `index` takes as a variable runs through its range, if they are consecutive: the least and the most.
pub fn run_of(index: &Expr, Binding { var, list }: &Binding) -> Option<[Expr; 2]> {
    let (List::Range(low, high), linear, atom) = (list, Linear::of(index), Expr::Var(*var)) else {
        return None;
    };
    let [first, last] = [low, high].map(|end| index.substitute(*var, end));
    match linear.coefficient(&atom) {
        _ if linear.without(&atom).terms.keys().any(|other| other.uses(*var)) => None,
        1 => Some([first, last]),
        -1 => Some([last, first]),
        _ => None,
    }
}

/// For a sum of neighbours in a list: what is added, and the numbers of the first and the last.
pub fn summed_run(node: &Expr) -> Option<(&Expr, [Expr; 2])> {
    let Expr::Fold(fold) = node else { return None };
    let Fold { operator: Binary::Add, bindings, condition: Expr::Const(1), body } = &**fold else {
        return None;
    };
    let index = match body {
        Expr::Heap(number) => number,
        Expr::Element(pair) => &pair.1,
        _ => return None,
    };
    let [binding] = &bindings[..] else { return None };
    Some((body, run_of(index, binding)?))
}

/// The sum of each beginning of a list, from the empty one on.
pub fn prefix_sums(values: &[i64]) -> Option<Arc<[i64]>> {
    let sums = values.iter().scan(Some(0i64), |sum, &value| {
        *sum = sum.and_then(|sum| sum.checked_add(value));
        Some(*sum)
    });
    std::iter::once(Some(0)).chain(sums).collect()
}

/// The sum of the members from `first` to `last`, of which there is at least one.
pub fn sum_between(sums: &Arc<[i64]>, first: Expr, last: Expr) -> Expr {
    let before = |number| List::Constants(sums.clone()).element(number);
    before(last.plus(1)).minus(before(first))
}

/// A generator over the digits of a number, written out for each decimal place of 64 bits.
fn over_places(node: &Expr) -> Option<Expr> {
    let Expr::Fold(fold) = node else { return None };
    let [Binding { var, list: List::Digits(number) }] = &fold.bindings[..] else { return None };
    let reaches = |least: i64| Expr::Const(least).with(Binary::AtMost, number.clone());
    let in_place = |part: &Expr, unit: i64| part.substitute(*var, &digit_of(number, unit));
    // The least and the most have no identity, but the last digit may count again and again.
    let neutral = fold.operator.identity().map(Expr::Const);
    let neutral = neutral.or_else(|| (fold.condition == Expr::TRUE).then(|| in_place(&fold.body, 1)))?;
    let item = |unit: i64| {
        let counts = if unit == 1 { Expr::TRUE } else { reaches(unit) }
            .with(Binary::And, in_place(&fold.condition, unit));
        Expr::choice(counts, in_place(&fold.body, unit), neutral.clone())
    };
    let fits = reaches(0).with(Binary::And, number.clone().with(Binary::AtMost, Expr::Const(i64::MAX)));
    let items = (0..=i64::MAX.ilog10()).map(|place| item(10i64.pow(place))).collect();
    // Each level of nesting would multiply the size by the number of places.
    let is_nested =
        node.children().into_iter().any(|part| part.any(&mut |node| matches!(node, Expr::Fold(_))));
    Some(only_if(fits, Expr::join(fold.operator, items).filter(|_| !is_nested)?))
}

fn digit_of(number: &Expr, unit: i64) -> Expr {
    number.clone().with(Binary::Divide, Expr::Const(unit)).with(Binary::Modulo, Expr::Const(10))
}

/// With formulas for sums of neighbours in a list, and for generators over digits.
fn without_generators(expression: &Expr) -> Expr {
    expression.rewrite(&mut |node| {
        if let Some(over_places) = over_places(node) {
            return Some(over_places);
        }
        let (Expr::Element(pair), [first, last]) = summed_run(node)? else { return None };
        let List::Constants(values) = &pair.0 else { return None };
        let has_members = first.clone().with(Binary::AtMost, last.clone());
        Some(Expr::choice(has_members, sum_between(&prefix_sums(values)?, first, last), Expr::Const(0)))
    })
}
