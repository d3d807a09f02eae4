//! Sums of heaps from which one takes a divisor: a heap is worth the number of times that 2 divides it.
//!
//! Taking a divisor with fewer 2s leaves just that many, and taking one with as many leaves more. So each smaller
//! value is in reach, and the heap's own is not. Listing the winning moves would need the heap's factors, so this
//! serves only counts.

use dashu_base::BitTest;
use dashu_int::{IBig, UBig};

use crate::convention::{Frequencies, Headcount};
use crate::count::SizeBounds;
use crate::rules::expr::List;
use crate::rules::form::{Effect, MoveFamily};
use crate::rules::operator::Binary;
use crate::rules::{Expr, Form};
use crate::structure::linear::Linear;
use crate::structure::parts::Parts;

pub struct DivisorGame {
    /// The whole heap may be taken too, which puts an empty one in reach, and so adds 1 to every other value.
    takes_all: bool,
}

impl DivisorGame {
    pub fn of(form: &Form) -> Option<Self> {
        let kind = Parts::heap_kind(form)?;
        let [family] = &kind.families[..] else { return None };
        let [binding] = &family.bindings[..] else { return None };
        let (heap, take) = (Expr::heap_at(0), Expr::Var(binding.var));
        let (bindings, conditions) = (family.bindings.clone(), family.conditions.clone());
        let effects = vec![Effect::take(heap.clone(), take.clone())];
        if *family
            != (MoveFamily { bindings, conditions, effects, span: family.span, ..MoveFamily::default() })
        {
            return None;
        }
        let (mut divides, mut tests) = (true, family.conditions.clone());
        match &binding.list {
            List::Divisors(of) if *of == heap => {}
            List::Range(Expr::Const(1), last) => {
                divides = false;
                tests.push(take.clone().with(Binary::AtMost, last.clone()));
            }
            _ => return None,
        }
        let is_divisor = heap.clone().with(Binary::Modulo, take.clone()).with(Binary::Equal, Expr::Const(0));
        let mut takes_all = true;
        for test in tests {
            if test == is_divisor {
                divides = true;
            } else {
                takes_all &= allows_whole_heap(&test, &heap, &take)?;
            }
        }
        divides.then_some(Self { takes_all })
    }

    pub fn value(&self, heap: &UBig) -> usize {
        heap.trailing_zeros().map_or(0, |twos| twos + usize::from(self.takes_all))
    }

    pub fn frequencies(&self, SizeBounds { least, most }: &SizeBounds) -> Frequencies {
        let mut frequencies = Frequencies::default();
        frequencies.add_below(UBig::ONE, 0, &Headcount::of(u8::from(least.is_zero())));
        let below = if least.is_zero() { UBig::ZERO } else { least - 1u8 };
        for twos in 0..most.bit_len() {
            let odd_multiples = |last: &UBig| IBig::from(((last >> twos) + 1u8) >> 1);
            let count = Headcount::of(odd_multiples(most) - odd_multiples(&below));
            frequencies.add_below(UBig::ONE, twos + usize::from(self.takes_all), &count);
        }
        frequencies
    }
}

/// `None` unless the test passes every proper divisor, and treats all whole heaps alike.
fn allows_whole_heap(test: &Expr, heap: &Expr, take: &Expr) -> Option<bool> {
    let differ = |first: &Expr, second: &Expr| *test == first.clone().with(Binary::NotEqual, second.clone());
    if differ(heap, take) || differ(take, heap) {
        return Some(false);
    }
    let [slack] = &Linear::slacks(test)?[..] else { return None };
    match (slack.terms.len(), slack.coefficient(heap), slack.coefficient(take), slack.constant) {
        (2, 1, -1, 0) | (1, 1, 0, -1) | (1, 0, 1, -1) => Some(true),
        (2, 1, -1, -1) | (2, 1, -2, 0) => Some(false),
        _ => None,
    }
}
