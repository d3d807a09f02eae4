//! Evaluates gates on a stretch of positions. A gate is worked out when it is needed, and again only once an input
//! that it depends on has changed.

use super::numbers::Partial;
use super::{Circuit, Gate, LaneSet, MOST_INPUTS, Numbers, Wire};
use crate::rules::operator::{Binary, Unary};

pub struct StretchEvaluator<'a> {
    circuit: &'a Circuit,
    lanes: usize,
    inputs: Vec<Numbers>,
    dependents: Vec<Vec<Wire>>,
    values: Vec<Partial>,
    is_fresh: Vec<bool>,
    /// Found out when first needed.
    always_fits: Vec<Option<bool>>,
}

impl<'a> StretchEvaluator<'a> {
    pub fn new(circuit: &'a Circuit) -> Self {
        let gates = circuit.gates.len();
        let dependents = |input| (0..gates).filter(|&wire| circuit.reads(wire, input)).collect();
        Self {
            circuit,
            lanes: 0,
            inputs: vec![Numbers::same(0); MOST_INPUTS],
            dependents: (0..MOST_INPUTS).map(dependents).collect(),
            values: vec![(Numbers::same(0), LaneSet::NONE); gates],
            is_fresh: vec![false; gates],
            always_fits: vec![None; gates],
        }
    }

    pub fn lanes(&self) -> usize {
        self.lanes
    }

    pub fn set_lanes(&mut self, lanes: usize) {
        if std::mem::replace(&mut self.lanes, lanes) != lanes {
            let gates = self.is_fresh.iter_mut().zip(&self.circuit.gates);
            gates.for_each(|(is_fresh, gate)| *is_fresh &= matches!(gate, Gate::Const(_)));
        }
    }

    #[inline]
    pub fn set_input(&mut self, input: usize, first: i64, step: i64) {
        self.set_column(input, Numbers::Even { first, step });
    }

    #[inline]
    pub fn set_column(&mut self, input: usize, numbers: Numbers) {
        if !self.inputs[input].is_copy_of(&numbers) {
            self.inputs[input] = numbers;
            self.dependents[input].iter().for_each(|&wire| self.is_fresh[wire] = false);
        }
    }

    /// `None` if it fails in one of the lanes that are needed.
    #[inline(always)]
    pub fn numbers(&mut self, wire: Wire, needed: &LaneSet) -> Option<&Numbers> {
        self.refresh(wire);
        let (numbers, fails) = &self.values[wire];
        (fails.is_empty() || fails.and(needed).is_empty()).then_some(numbers)
    }

    /// Those of the lanes in which a test holds. `None` if it fails in one of them.
    #[inline]
    pub fn select(&mut self, test: Wire, among: &LaneSet) -> Option<LaneSet> {
        let lanes = self.lanes;
        Some(self.numbers(test, among)?.truth(lanes).and(among))
    }

    #[inline(always)]
    fn refresh(&mut self, wire: Wire) {
        if !self.is_fresh[wire] {
            self.update(wire);
        }
    }

    /// Most gates are sums and products of even numbers, which are worked out in place.
    fn update(&mut self, wire: Wire) {
        let (gate, lanes) = (self.circuit.gates[wire], self.lanes);
        self.is_fresh[wire] = true;
        if let Gate::Binary(operator @ (Binary::Add | Binary::Subtract | Binary::Multiply), left, right) =
            gate
        {
            self.refresh(left);
            self.refresh(right);
            let [(own, own_fails), (other, other_fails)] = [&self.values[left], &self.values[right]];
            if own_fails.is_empty()
                && other_fails.is_empty()
                && let Some(even) = own.even_result(operator, other, lanes)
                && let (Numbers::Even { first, step }, LaneSet::Run(fails)) = &mut self.values[wire]
            {
                ((*first, *step), *fails) = (even, 0..0);
                return;
            }
            let [(own, _), (other, _)] = [&self.values[left], &self.values[right]];
            let is_uneven = matches!(own, Numbers::Each(..)) || matches!(other, Numbers::Each(..));
            if is_uneven
                && operator != Binary::Multiply
                && *self.always_fits[wire].get_or_insert_with(|| self.circuit.always_fits(wire))
            {
                let sum = (own.wrapping_sum(operator == Binary::Subtract, other, lanes), LaneSet::NONE);
                self.values[wire] = self.after(self.after(sum, left), right);
                return;
            }
        }
        self.values[wire] = self.evaluate(gate);
    }

    #[inline(always)]
    fn truth(&mut self, wire: Wire) -> LaneSet {
        self.refresh(wire);
        self.values[wire].0.truth(self.lanes)
    }

    /// Adds the lanes in which an operand fails.
    #[inline(always)]
    fn after(&self, (numbers, fails): Partial, operand: Wire) -> Partial {
        let earlier = &self.values[operand].1;
        (numbers, if earlier.is_empty() { fails } else { fails.or(earlier, self.lanes) })
    }

    fn map(&mut self, operand: Wire, apply: impl FnOnce(&Numbers) -> Partial) -> Partial {
        self.refresh(operand);
        self.after(apply(&self.values[operand].0), operand)
    }

    fn evaluate(&mut self, gate: Gate) -> Partial {
        let (lanes, lists) = (self.lanes, &self.circuit.lists);
        let of_test = |holds| (Numbers::of_test(holds, lanes), LaneSet::NONE);
        match gate {
            Gate::Const(value) => (Numbers::same(value), LaneSet::NONE),
            Gate::Input(input) => (self.inputs[input].clone(), LaneSet::NONE),
            Gate::Unary(Unary::Not, inner) => {
                self.map(inner, |inner| of_test(inner.truth(lanes).complement(lanes)))
            }
            Gate::Unary(operator, inner) => self.map(inner, |inner| inner.unary(operator, lanes)),
            Gate::Binary(join @ (Binary::And | Binary::Or), first, second) => self.join(join, first, second),
            Gate::Binary(Binary::Equal, first, second) if first == second => {
                self.map(first, |_| (Numbers::same(1), LaneSet::NONE))
            }
            Gate::Binary(operator, left, right) => {
                self.refresh(left);
                self.refresh(right);
                let combined = self.values[left].0.combine(operator, &self.values[right].0, lanes);
                self.after(self.after(combined, left), right)
            }
            Gate::Choice(test, then, otherwise) => self.choose(test, then, otherwise),
            Gate::OnlyIf(test, value) => {
                let refused = self.truth(test).complement(lanes);
                let value = self.map(value, |value| (value.clone(), refused));
                self.after(value, test)
            }
            Gate::Element(list, number) => {
                self.map(number, |number| number.pick_from(&lists[list].values, lanes))
            }
            Gate::Contains(list, member) => self.map(member, |member| {
                member.map(lanes, |member| Some(lists[list].sorted.binary_search(&member).is_ok().into()))
            }),
            Gate::InEndless(list, member) => {
                self.map(member, |member| member.map(lanes, |member| Some(list.contains(member).into())))
            }
        }
    }

    /// The second operand counts only in the lanes that the first leaves open.
    #[inline]
    fn join(&mut self, join: Binary, first: Wire, second: Wire) -> Partial {
        let (lanes, mut holds, mut fails) = (self.lanes, self.truth(first), LaneSet::NONE);
        let is_and = join == Binary::And;
        if !(if is_and { holds.is_empty() } else { holds.is_all(lanes) }) {
            let (also, failing) = (self.truth(second), &self.values[second].1);
            if !failing.is_empty() {
                fails = failing.and(&if is_and { holds.clone() } else { holds.complement(lanes) });
            }
            holds = if is_and { holds.and(&also) } else { holds.or(&also, lanes) };
        }
        self.after((Numbers::of_test(holds, lanes), fails), first)
    }

    fn choose(&mut self, test: Wire, then: Wire, otherwise: Wire) -> Partial {
        let (lanes, holds) = (self.lanes, self.truth(test));
        let chosen = if holds.is_empty() || holds.is_all(lanes) || then == otherwise {
            let branch = if holds.is_empty() { otherwise } else { then };
            self.map(branch, |numbers| (numbers.clone(), LaneSet::NONE))
        } else {
            self.refresh(then);
            self.refresh(otherwise);
            let [(then, then_fails), (otherwise, other_fails)] =
                [then, otherwise].map(|wire| &self.values[wire]);
            let fails = then_fails.and(&holds).or(&other_fails.and(&holds.complement(lanes)), lanes);
            (otherwise.replaced(&holds, then, lanes), fails)
        };
        self.after(chosen, test)
    }
}
