//! Formulas in one heap that settle into a period, and their comparison with a game that does.

use dashu_base::Gcd;
use dashu_int::IBig;

use super::Periodic;
use crate::budget::Budget;
use crate::claim::Provable;
use crate::form::without_generator;
use crate::objection::{Checked, Objection};
use crate::rules::exact::Interpreter;
use crate::rules::expr::List;
use crate::rules::operator::Binary;
use crate::rules::{Expr, Position};

/// The most heaps on which a formula is evaluated.
const MOST_HEAPS: i64 = 1 << 24;
/// Of the interpreter: a few minutes.
const MOST_STEPS: f64 = 1e10;

/// From heap `start` on, adding `period` to the heap adds `rise` to the value.
#[derive(Clone, Copy)]
struct Tail {
    start: i64,
    period: i64,
    rise: i64,
}

impl Tail {
    const FLAT: Self = Self { start: 0, period: 1, rise: 0 };

    fn stretched(self, factor: i64) -> Option<Self> {
        let period = self.period.checked_mul(factor).filter(|&period| period <= MOST_HEAPS)?;
        Some(Self { period, rise: self.rise.checked_mul(factor)?, ..self })
    }

    /// Both with one start and one period.
    fn aligned(self, other: Self) -> Option<[Self; 2]> {
        let (common, start) =
            ((self.period as u64).gcd(other.period as u64) as i64, self.start.max(other.start));
        let both = [self.stretched(other.period / common)?, other.stretched(self.period / common)?];
        (start <= MOST_HEAPS).then_some(both.map(|tail| Self { start, ..tail }))
    }
}

/// Works out a formula's [`Tail`], and its values.
struct TailFinder<'a> {
    interpreter: Interpreter<'a>,
    position: Position,
}

impl TailFinder<'_> {
    fn value(&mut self, expression: &Expr, heap: usize) -> Option<IBig> {
        self.position.heaps[0] = heap.into();
        self.interpreter.meter().tick(1).ok()?;
        self.interpreter.value(expression, &self.position).ok()
    }

    fn one_period(&mut self, expression: &Expr, tail: Tail) -> Option<Vec<i64>> {
        let heaps = tail.start as usize..(tail.start + tail.period) as usize;
        heaps.map(|heap| self.value(expression, heap)?.try_into().ok()).collect()
    }

    /// Every operator on a value that keeps rising is one that cannot fail. So a formula that has a value up to
    /// the end of its first period has one everywhere.
    fn tail(&mut self, expression: &Expr) -> Option<Tail> {
        match expression {
            Expr::Const(_) => Some(Tail::FLAT),
            Expr::Heap(_) => (expression.heap_index() == Some(0)).then_some(Tail { rise: 1, ..Tail::FLAT }),
            Expr::Binary(operator, pair) => self.binary(*operator, pair),
            Expr::Choice(three) => {
                let test = self.tail(&three[0]).filter(|test| test.rise == 0)?;
                let (then, otherwise) = (self.tail(&three[1])?, self.tail(&three[2])?);
                let [then, otherwise] = then.aligned(otherwise)?;
                let [then, _] = then.aligned(test)?;
                let [otherwise, _] = otherwise.aligned(test)?;
                match self.one_period(&three[0], test)? {
                    tests if then.rise == otherwise.rise || !tests.contains(&0) => Some(then),
                    tests => tests.iter().all(|&test| test == 0).then_some(otherwise),
                }
            }
            // A number that keeps rising or falling leaves the list behind.
            Expr::Contains(pair) if let (List::Constants(values), member) = &**pair => {
                let mut past = |end: Option<&i64>| {
                    self.binary(Binary::AtMost, &[member.clone(), Expr::Const(*end.unwrap_or(&0))])
                };
                Some(past(values.iter().min())?.aligned(past(values.iter().max())?)?[0])
            }
            Expr::Fold(fold) => {
                self.interpreter.meter().tick(1 << 16).ok()?;
                self.tail(&without_generator(fold, 1)?)
            }
            // The child of such a list is no number, so its tail says nothing of the members.
            _ if expression.has_list(List::is_opaque) => None,
            Expr::Unary(..) | Expr::Contains(_) | Expr::Element(_) => {
                expression.children().into_iter().try_fold(Tail::FLAT, |all, child| {
                    Some(all.aligned(self.tail(child).filter(|tail| tail.rise == 0)?)?[0])
                })
            }
            _ => None,
        }
    }

    fn binary(&mut self, operator: Binary, pair: &[Expr; 2]) -> Option<Tail> {
        use Binary::*;
        let [left, right] = self.tail(&pair[0])?.aligned(self.tail(&pair[1])?)?;
        let rising = |rise: Option<i64>| Some(Tail { rise: rise?, ..left });
        let in_multiples_of =
            |unit: i64| left.stretched(unit / left.rise.unsigned_abs().gcd(unit as u64) as i64);
        match (operator, pair[0].constant(), pair[1].constant()) {
            _ if left.rise == 0 && right.rise == 0 => Some(left),
            (Add, ..) => rising(left.rise.checked_add(right.rise)),
            (Subtract, ..) => rising(left.rise.checked_sub(right.rise)),
            (Multiply, Some(factor), _) => rising(right.rise.checked_mul(factor)),
            (Divide, _, Some(divisor @ 1..)) => {
                in_multiples_of(divisor).map(|tail| Tail { rise: tail.rise / divisor, ..tail })
            }
            (Modulo, _, Some(divisor @ 1..)) => in_multiples_of(divisor).map(|tail| Tail { rise: 0, ..tail }),
            (BitAnd | BitOr | Xor, _, Some(mask @ 0..MOST_HEAPS)) => {
                let tail = in_multiples_of((mask as u64 + 1).next_power_of_two() as i64)?;
                Some(Tail { rise: if operator == BitAnd { 0 } else { tail.rise }, ..tail })
            }
            (Min | Max | Less | AtMost | Equal | NotEqual, ..) => {
                // The gap between the sides changes by `drift` each period, so in the end it keeps one sign.
                let drift = left.rise.checked_sub(right.rise)?.checked_abs()?;
                let gaps = self.one_period(&pair[0].clone().minus(pair[1].clone()), left)?;
                let widest = i64::try_from(gaps.iter().map(|gap| gap.unsigned_abs()).max()?).ok()?;
                let periods = widest.checked_div(drift).map_or(0, |periods| periods.saturating_add(1));
                let start = periods
                    .checked_mul(left.period)?
                    .checked_add(left.start)
                    .filter(|&start| start <= MOST_HEAPS)?;
                let rise = if operator.is_test() { 0 } else { operator.apply(left.rise, right.rise).ok()? };
                Some(Tail { start, period: left.period, rise })
            }
            _ => None,
        }
    }
}

impl Periodic {
    fn tail(&self) -> Tail {
        Tail {
            start: self.period.preperiod as i64,
            period: self.period.period as i64,
            rise: self.period.saltus.into(),
        }
    }

    /// Checks that the formula gives the quantity on every heap that passes the test `among`.
    pub(crate) fn follows_formula(
        &self,
        formula: &Expr,
        of: Provable,
        among: &Expr,
        budget: &Budget,
    ) -> Checked<()> {
        let [formula, among] = [formula, among]
            .map(|written| written.rewrite(&mut |node| (*node == Expr::HeapCount).then_some(Expr::Const(1))));
        let position = Position { heaps: vec![0u8.into()], ..Position::default() };
        let mut finder = TailFinder { interpreter: Interpreter::new(&self.form, budget), position };
        finder.interpreter.meter().set_fuel(Some((MOST_STEPS * budget.effort()) as u64));
        let unsettled = || budget.check().map_or_else(Objection::from, |()| Objection::FormulaDoesNotSettle);
        let tail = finder.tail(&formula).filter(|tail| of == Provable::Grundy || tail.rise == 0);
        // Heaps that are whole periods apart then pass or fail the test together.
        let tail =
            tail.and_then(|tail| Some(tail.aligned(finder.tail(&among).filter(|test| test.rise == 0)?)?[0]));
        self.agrees_with(tail.ok_or_else(unsettled)?, of, |heap, own| {
            if among != Expr::TRUE && finder.value(&among, heap).ok_or_else(unsettled)?.is_zero() {
                return Ok(true);
            }
            let value = finder.value(&formula, heap).ok_or_else(unsettled)?;
            Ok(if of == Provable::Grundy { value == own.into() } else { value.is_zero() != (own == 0) })
        })
    }

    /// The Grundy value of a heap of this size, as an expression that fails where the size is negative.
    pub(crate) fn formula(&self, heap: &Expr) -> Expr {
        let Tail { start, period, rise } = self.tail();
        let values = List::Constants(self.values.iter().map(|&value| value.into()).collect());
        let beyond = heap.clone().minus(Expr::Const(start)).with(Binary::Max, Expr::Const(0));
        let early = heap.clone().with(Binary::Min, Expr::Const(start));
        let place = early.with(Binary::Add, beyond.clone().with(Binary::Modulo, Expr::Const(period)));
        let value = values.element(place.plus(1));
        let periods = beyond.with(Binary::Divide, Expr::Const(period));
        if rise == 0 {
            value
        } else {
            value.with(Binary::Add, periods.with(Binary::Multiply, Expr::Const(rise)))
        }
    }

    /// Checks that two games have the same value on every heap.
    pub(crate) fn equals(&self, other: &Periodic) -> Checked<()> {
        self.agrees_with(other.tail(), Provable::Grundy, |heap, own| Ok(other.value(heap) == own))
    }

    /// Two sequences that agree on two periods of both, once both have settled, agree for ever.
    /// `agrees` is given each heap with its value.
    fn agrees_with(
        &self,
        tail: Tail,
        of: Provable,
        mut agrees: impl FnMut(usize, u128) -> Checked<bool>,
    ) -> Checked<()> {
        let mut own = self.tail();
        if of == Provable::Losing && own.rise > 0 {
            // After one period of rising values, none is 0.
            own = Tail { start: own.start + own.period, ..Tail::FLAT };
        }
        let [both, _] = own.aligned(tail).ok_or(Objection::CommonPeriodTooLong)?;
        for heap in 0..(both.start + 2 * both.period) as usize {
            if !agrees(heap, self.value(heap))? {
                return Err(Objection::FalseAt(heap));
            }
        }
        Ok(())
    }
}
