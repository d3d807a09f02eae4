//! Expressions on a state, as values and as tests.

use std::sync::Arc;

use nimlab_native::Label;

use super::arithmetic::comparison;
use super::coder::{Coder, Test};
use super::divisors::Factors;
use super::numeric::Numeric;
use super::state::StateCode;
use crate::rules::operator::{Binary, Unary};
use crate::rules::{Expr, Form};
use crate::structure::interval::Interval;

/// Choices that change how fast a routine is, and in which order it makes the moves, but not which moves they are.
#[derive(Clone)]
pub struct Style {
    /// Loops are written out, as long as the code in them has no more copies than this.
    pub most_copies: usize,
    pub manner: Manner,
    /// A table of so many bits is worth making, to test whether a number is in a list.
    pub most_table_bits: usize,
    pub factors: Arc<Factors>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    #[default]
    Plain,
    /// Families and bindings are taken from the last.
    Reversed,
    /// The tests of a move are left as guards, which the caller may [take over](Coder::unless_guarded).
    Flat,
}

impl Default for Style {
    fn default() -> Self {
        Self { most_copies: 2048, manner: Manner::Plain, most_table_bits: 1 << 20, factors: Arc::default() }
    }
}

impl Style {
    /// Tries `compile` with less and less written out, until it fits.
    pub fn first_that_fits<T>(&self, mut compile: impl FnMut(&Style) -> Option<T>) -> Option<T> {
        let copies =
            std::iter::successors(Some(self.most_copies), |&most| (most > 1).then(|| most.div_ceil(64)));
        copies.into_iter().find_map(|most_copies| compile(&Style { most_copies, ..self.clone() }))
    }
}

/// Writes what a rule says of one state. It lasts as long as the block that is open when it is made.
pub struct MoveCoder<'a> {
    pub coder: &'a mut Coder,
    pub(super) form: &'a Form,
    pub(super) state: &'a StateCode,
    pub(super) style: &'a Style,
    /// The block in which the state is the same throughout.
    pub(super) position: usize,
    pub(super) vars: Vec<Numeric>,
    /// How many times the code at hand is being written.
    pub(super) copies: usize,
}

/// Writes one of two ways to a value. The first may jump to the label, which leads to the second.
type FirstWay<'a, 'b> = &'b mut dyn FnMut(&mut MoveCoder<'a>, Label) -> Numeric;
type SecondWay<'a, 'b> = &'b mut dyn FnMut(&mut MoveCoder<'a>) -> Numeric;

impl<'a> MoveCoder<'a> {
    pub fn new(coder: &'a mut Coder, form: &'a Form, state: &'a StateCode, style: &'a Style) -> Self {
        coder.begin_position();
        Self { position: coder.depth(), coder, form, state, style, vars: Vec::new(), copies: 1 }
    }

    pub(super) fn bind(&mut self, var: usize, value: Numeric) {
        self.vars.resize(self.vars.len().max(var + 1), Numeric::ZERO);
        self.vars[var] = value;
    }

    /// What the state holds in a slot that is known to exist.
    pub fn slot(&mut self, slot: &Numeric) -> Numeric {
        self.state.read(self.coder, slot, self.position)
    }

    /// The slot of a heap or a memory.
    pub(super) fn slot_of(&mut self, place: &Expr) -> Numeric {
        let memories = self.form.memory.len();
        match place {
            Expr::Memory(slot) => (*slot).into(),
            Expr::PartMemory(slot, part) => {
                let (part, own) = (self.value(part), self.form.part_memory.len() as i64);
                let first = self.coder.add((memories + slot) as i64 - own, 1, &self.state.heaps);
                self.coder.add(first, own, part)
            }
            _ => {
                let number = self.value(place.children()[0]);
                self.coder.demand(Test::less(0i64, &number));
                self.coder.demand(Test::at_most(&number, &self.state.heaps));
                self.coder.add(memories as i64 - 1, 1, number)
            }
        }
    }

    pub fn value(&mut self, expression: &Expr) -> Numeric {
        match expression {
            _ if !self.coder.is_reached() => Numeric::ZERO,
            Expr::Const(value) => (*value).into(),
            Expr::Var(var) => self.vars[*var].clone(),
            Expr::HeapCount => self.state.heaps.clone(),
            Expr::Heap(_) | Expr::Memory(_) | Expr::PartMemory(..) => {
                let slot = self.slot_of(expression);
                self.slot(&slot)
            }
            Expr::Unary(operator, inner) => {
                let inner = self.value(inner);
                self.coder.unary(*operator, &inner)
            }
            Expr::Binary(Binary::And | Binary::Or, pair) if !self.is_light(&pair[1]) => {
                self.truth(expression)
            }
            Expr::Binary(operator, pair) => {
                let (left, right) = (self.value(&pair[0]), self.value(&pair[1]));
                self.coder.binary(*operator, &left, &right)
            }
            Expr::Choice(three) => self.choice(&three[0], &three[1], &three[2]),
            Expr::Fold(fold) => self.fold(expression, fold),
            Expr::Contains(pair) => {
                let member = self.value(&pair.1);
                self.contains(&pair.0, &member)
            }
            Expr::Element(pair) => {
                let number = self.value(&pair.1);
                self.element(&pair.0, &number)
            }
        }
    }

    /// True if it is cheaper to evaluate in vain than to branch round, and can fail only by overflow.
    fn is_light(&self, expression: &Expr) -> bool {
        use Binary::*;
        let (heaps, mut nodes) = (self.coder.range(&self.state.heaps).low, 0);
        !expression.any(&mut |node| {
            nodes += 1;
            nodes > 12
                || match node {
                    Expr::Const(_) | Expr::Var(_) | Expr::Memory(_) | Expr::Unary(Unary::Not, _) => false,
                    Expr::Heap(_) => node.heap_index().is_none_or(|index| index as i128 >= heaps),
                    Expr::Binary(operator, _) => {
                        !operator.is_test()
                            && !matches!(operator, Add | Subtract | Min | Max | BitAnd | BitOr | Xor)
                    }
                    _ => true,
                }
        })
    }

    pub(super) fn choice(&mut self, test: &Expr, then: &Expr, otherwise: &Expr) -> Numeric {
        if !(self.is_light(then) && self.is_light(otherwise)) {
            let first = &mut |this: &mut Self, other| {
                this.require(test, true, other);
                this.value(then)
            };
            return self.either(first, &mut |this| this.value(otherwise));
        }
        let (test, then, otherwise) = (self.comparison(test), self.value(then), self.value(otherwise));
        self.coder.select(&test, &then, &otherwise)
    }

    pub(super) fn truth(&mut self, test: &Expr) -> Numeric {
        let holds = &mut |this: &mut Self, fails| {
            this.require(test, true, fails);
            Numeric::ONE
        };
        self.either(holds, &mut |_| Numeric::ZERO)
    }

    pub(super) fn either(&mut self, first: FirstWay<'a, '_>, second: SecondWay<'a, '_>) -> Numeric {
        let (result, done, other) = (self.coder.variable(), self.coder.open(), self.coder.open());
        let value = first(self, other);
        if !self.coder.is_used(other) {
            (0..2).for_each(|_| self.coder.dissolve());
            return value;
        }
        let range_of = |coder: &Coder, value| coder.is_reached().then(|| coder.range(value));
        let range = range_of(self.coder, &value);
        self.coder.set(result, &value);
        self.coder.jump(done);
        self.coder.close();
        let value = second(self);
        if range.is_none() {
            self.coder.dissolve();
            return value;
        }
        let range = range.into_iter().chain(range_of(self.coder, &value)).reduce(Interval::hull);
        self.coder.set(result, &value);
        self.coder.close();
        self.coder.known(result, range.unwrap_or(Coder::ANY))
    }

    /// The value, or `fallback` where the rule would fail on it.
    pub(super) fn value_or(&mut self, expression: &Expr, fallback: i64) -> Numeric {
        let attempt = &mut |this: &mut Self, failed| {
            let outer = this.coder.catch_failures((failed, 0));
            let value = this.value(expression);
            this.coder.catch_failures(outer);
            value
        };
        self.either(attempt, &mut |_| fallback.into())
    }

    fn comparison(&mut self, test: &Expr) -> Test {
        if let Expr::Binary(operator, pair) = test
            && comparison(*operator, &Numeric::ZERO, &Numeric::ZERO).is_some()
        {
            let (left, right) = (self.value(&pair[0]), self.value(&pair[1]));
            return comparison(*operator, &left, &right).expect("the operator compares");
        }
        Test::unequal(self.value(test), 0i64)
    }

    /// Skips the rest of the innermost block, or more, unless the test holds.
    pub(super) fn admit(&mut self, test: Test, otherwise: Label) {
        match self.style.manner {
            Manner::Flat => self.coder.guard(test, otherwise),
            _ => self.coder.require(test, otherwise),
        }
    }

    /// As [`admit`](Self::admit).
    pub(super) fn admit_if(&mut self, test: &Expr, otherwise: Label) {
        let is_branchless = match test {
            Expr::Binary(Binary::And | Binary::Or, _) | Expr::Unary(Unary::Not, _) => self.is_light(test),
            _ => !matches!(test, Expr::Fold(_)),
        };
        if self.style.manner != Manner::Flat || !is_branchless {
            return self.require(test, true, otherwise);
        }
        let test = self.comparison(test);
        self.admit(test, otherwise);
    }

    /// Goes on only if the test comes out as `wanted`, and otherwise jumps.
    pub fn require(&mut self, test: &Expr, wanted: bool, otherwise: Label) {
        match test {
            _ if !self.coder.is_reached() => {}
            Expr::Unary(Unary::Not, inner) => self.require(inner, !wanted, otherwise),
            Expr::Binary(operator @ (Binary::And | Binary::Or), pair)
                if wanted == (*operator == Binary::And) =>
            {
                pair.iter().for_each(|side| self.require(side, wanted, otherwise));
            }
            Expr::Binary(Binary::And | Binary::Or, pair) => {
                let settled = self.coder.open();
                self.require(&pair[0], !wanted, settled);
                self.require(&pair[1], wanted, otherwise);
                self.coder.close();
            }
            Expr::Fold(fold) if fold.operator.is_test() && !self.is_worth_keeping(test) => {
                self.require_of_members(fold, wanted, otherwise)
            }
            _ => {
                let test = self.comparison(test);
                self.coder.require(if wanted { test } else { test.negated() }, otherwise);
            }
        }
    }
}
