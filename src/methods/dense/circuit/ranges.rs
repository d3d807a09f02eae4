//! What a gate can come to where each input lies in a range, and the ranges in which a test can hold.

use super::{Circuit, Gate, MOST_INPUTS, Wire};
use crate::rules::operator::{Binary, Unary};
use crate::structure::interval::Interval;

/// An input that may lie further out than this is as good as unbounded.
const FAR: i128 = 1 << 62;

fn single_value(range: Interval) -> Option<i64> {
    i64::try_from(range.low).ok().filter(|_| range.low == range.high)
}

/// Whether a value in this range counts as true, if all do alike.
fn truth(range: Interval) -> Option<bool> {
    let is_true = range.low > 0 || range.high < 0;
    (is_true || range.low == range.high).then_some(is_true)
}

fn of_truth(truth: Option<bool>) -> Interval {
    truth.map_or(Interval::new(0, 1), Interval::exactly)
}

fn is_member(member: Interval, contains: &dyn Fn(i64) -> bool) -> Interval {
    of_truth(single_value(member).map(contains)).after(member)
}

impl Circuit {
    pub fn range(&self, wire: Wire, inputs: &[Interval]) -> Interval {
        let range = |wire| self.range(wire, inputs);
        match self.gates[wire] {
            Gate::Const(value) => Interval::exactly(value),
            Gate::Input(input) => inputs[input],
            Gate::Unary(operator, inner) => match (operator, range(inner)) {
                (Unary::Not, inner) => of_truth(truth(inner).map(|holds| !holds)).after(inner),
                (_, inner) => match single_value(inner).map(|value| operator.apply(value)) {
                    Some(Ok(value)) => Interval::exactly(value).after(inner),
                    _ => inner.unary(operator),
                },
            },
            Gate::Binary(join @ (Binary::And | Binary::Or), first, second) => {
                let (first, decisive) = (range(first), Some(join == Binary::Or));
                if truth(first) == decisive {
                    return of_truth(decisive).after(first);
                }
                let second = range(second);
                let is_decided = truth(second) == decisive || truth(first).is_some();
                of_truth(truth(second).filter(|_| is_decided)).after(first).after(second)
            }
            Gate::Binary(Binary::Equal, first, second) if first == second => {
                of_truth(Some(true)).after(range(first))
            }
            Gate::Binary(operator, left, right) => combined(operator, range(left), range(right)),
            Gate::Choice(test, then, otherwise) => {
                let test = range(test);
                let picked = truth(test).map(|holds| range(if holds { then } else { otherwise }));
                picked.unwrap_or_else(|| range(then).hull(range(otherwise))).after(test)
            }
            Gate::OnlyIf(test, value) => {
                let test = range(test);
                range(value).after(test).defined_if(truth(test) == Some(true))
            }
            Gate::Element(list, number) => {
                let (list, number) = (&self.lists[list], range(number));
                let exists = number.low >= 1 && number.high <= list.values.len() as i128;
                let only =
                    single_value(number).filter(|_| exists).map(|number| list.values[number as usize - 1]);
                only.map_or(list.hull, Interval::exactly).after(number).defined_if(exists)
            }
            Gate::Contains(list, member) => {
                is_member(range(member), &|member| self.lists[list].sorted.binary_search(&member).is_ok())
            }
            Gate::InEndless(list, member) => is_member(range(member), &|member| list.contains(member)),
        }
    }

    /// True if the value fits in 64 bits whatever the inputs, as a sum of members of lists often does.
    pub fn always_fits(&self, wire: Wire) -> bool {
        let range = self.range(wire, &[Interval::new(i64::MIN.into(), i64::MAX.into()); MOST_INPUTS]);
        range.size() <= i64::MAX.into()
    }

    /// True if the test is false throughout, and so fails nowhere either.
    pub fn refutes(&self, test: Wire, inputs: &[Interval]) -> bool {
        let range = self.range(test, inputs);
        range.is_defined && truth(range) == Some(false)
    }

    /// Cuts from the ends of each input's range what the test refutes. False if nothing is left.
    pub fn narrow(&self, test: Wire, inputs: &mut [Interval]) -> bool {
        // The bound of one variable may rest on that of another.
        for _ in 0..2 {
            if self.refutes(test, inputs) {
                return false;
            }
            for input in (0..inputs.len()).filter(|&input| self.reads(test, input)) {
                self.cut_end(test, inputs, input, -1);
                self.cut_end(test, inputs, input, 1);
            }
        }
        !self.refutes(test, inputs)
    }

    /// Cuts the upper end if `sign` is 1, and the lower if it is -1.
    fn cut_end(&self, test: Wire, inputs: &mut [Interval], input: usize, sign: i128) {
        let between = |low: i128, high: i128| match sign {
            1 => Interval::new(low, high),
            _ => Interval::new(-high, -low),
        };
        let whole = inputs[input];
        let Interval { low, high, .. } = between(whole.low, whole.high);
        let mut refutes_from = |first: i128| {
            inputs[input] = between(first, high);
            self.refutes(test, inputs)
        };
        let (mut kept, mut cut) = (low.max(-FAR), high.min(FAR));
        if kept >= cut || !refutes_from(cut) {
            inputs[input] = whole;
            return;
        }
        // Most cuts are short.
        let mut middle = cut - 1;
        while cut - kept > 1 {
            *if refutes_from(middle) { &mut cut } else { &mut kept } = middle;
            middle = kept + (cut - kept) / 2;
        }
        inputs[input] = between(low, kept);
    }
}

fn combined(operator: Binary, left: Interval, right: Interval) -> Interval {
    use Binary::*;
    let decided = |always: bool, never: bool| of_truth((always || never).then_some(always));
    let are_apart = left.high < right.low || right.high < left.low;
    let exact = single_value(left)
        .zip(single_value(right))
        .and_then(|(left, right)| operator.apply(left, right).ok());
    let are_small_naturals = left.low.min(right.low) >= 0 && left.high.max(right.high) < FAR;
    let result = match operator {
        _ if let Some(value) = exact => Interval::exactly(value),
        Less => decided(left.high < right.low, left.low >= right.high),
        AtMost => decided(left.high <= right.low, left.low > right.high),
        Equal => decided(false, are_apart),
        NotEqual => decided(are_apart, false),
        Modulo
            if let Some(modulus @ 1..) = single_value(right).map(i128::from)
                && are_small_naturals
                && left.low % modulus + (left.high - left.low) < modulus =>
        {
            Interval::new(left.low % modulus, left.high % modulus)
        }
        Modulo if left.low >= 0 && right.low >= 0 => {
            Interval::new(0, left.high.min(right.high - 1).max(0)).defined_if(right.low > 0)
        }
        BitAnd if are_small_naturals => Interval::new(0, left.high.min(right.high)),
        BitOr | Xor if are_small_naturals => {
            Interval::new(0, (left.high.max(right.high) as u128 + 1).next_power_of_two() as i128 - 1)
        }
        _ => left.binary(operator, right),
    };
    result.after(left).after(right)
}
