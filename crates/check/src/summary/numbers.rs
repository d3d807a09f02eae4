//! Which heaps a name such as `i` picks, when it runs over a range and stands in `h[2 * i - 1]`.

use std::collections::BTreeSet;

use crate::rules::Expr;
use crate::rules::expr::{Binding, List};
use crate::rules::operator::Binary;

/// Constants past this are not read, so no arithmetic here overflows.
const LARGEST: u64 = 1 << 16;

/// The heap whose number is `factor * i + offset`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stride {
    pub factor: i64,
    pub offset: i64,
}

impl Stride {
    pub const PLAIN: Self = Self { factor: 1, offset: 0 };

    /// Takes a number apart into a stride and what that is applied to.
    pub fn of(number: &Expr) -> (&Expr, Self) {
        let small = |side: &Expr| side.constant().filter(|constant| constant.unsigned_abs() <= LARGEST);
        let (scaled, offset) = match number {
            Expr::Binary(Binary::Add, pair) if let Some(offset) = small(&pair[1]) => (&pair[0], offset),
            Expr::Binary(Binary::Add, pair) if let Some(offset) = small(&pair[0]) => (&pair[1], offset),
            Expr::Binary(Binary::Subtract, pair) if let Some(offset) = small(&pair[1]) => (&pair[0], -offset),
            _ => (number, 0),
        };
        match scaled {
            Expr::Binary(Binary::Multiply, pair) if let Some(factor @ 1..) = small(&pair[0]) => {
                (&pair[1], Self { factor, offset })
            }
            // `1 <= j < i - 1` ends at `i - 1 - 1`.
            _ if offset != 0
                && let (base, inner) = Self::of(scaled)
                && (inner.offset + offset).unsigned_abs() <= LARGEST =>
            {
                (base, Self { offset: inner.offset + offset, ..inner })
            }
            _ => (scaled, Self { factor: 1, offset }),
        }
    }

    /// The strides by which these expressions pick a heap with `var`.
    pub fn all_in(expressions: &[&Expr], var: usize) -> BTreeSet<Self> {
        let mut strides = BTreeSet::new();
        for expression in expressions {
            expression.any(&mut |node| {
                if let Expr::Heap(number) = node
                    && let (&Expr::Var(own), stride) = Self::of(number)
                    && own == var
                {
                    strides.insert(stride);
                }
                false
            });
        }
        strides
    }

    /// The member of the range that picks the heap with this number, if any does.
    pub fn member(self, number: Expr) -> Expr {
        number.plus(-self.offset).with(Binary::Divide, Expr::Const(self.factor))
    }

    /// What is left to test of the [`member`](Self::member) `var` of a heap that exists, for it to be in the range.
    /// `None` unless each member of the range plainly picks a heap. `is_number` knows the names that number one.
    pub fn tests(
        self,
        Binding { var, list }: &Binding,
        is_number: &dyn Fn(&Expr) -> bool,
    ) -> Option<Vec<Expr>> {
        let List::Range(low, high) = list else { return None };
        let first = match Self::of(low) {
            (&Expr::Const(low), Self::PLAIN) if low.unsigned_abs() <= LARGEST => low,
            (base, Self { factor: 1, offset }) if is_heap_number(base, is_number) => 1 + offset,
            _ => return None,
        };
        let first = self.factor * first + self.offset;
        let (scaled, divisor) = match high {
            Expr::Binary(Binary::Divide, pair) => (&pair[0], pair[1].constant()?),
            _ => (high, 1),
        };
        let (base, Self { factor: 1, offset }) = Self::of(scaled) else { return None };
        let (is_length, overhang) = (*base == Expr::HeapCount, offset + self.offset);
        if first < 1
            || overhang > 0
            || divisor != self.factor
            || !is_length && !is_heap_number(base, is_number)
        {
            return None;
        }
        let from = (first > self.factor || low.constant().is_none())
            .then(|| low.clone().with(Binary::AtMost, Expr::Var(*var)));
        let to = (overhang < 0 || !is_length).then(|| Expr::Var(*var).with(Binary::AtMost, high.clone()));
        Some(from.into_iter().chain(to).collect())
    }
}

/// True for a name that numbers a heap, and for the least or the greatest of some such numbers.
fn is_heap_number(expression: &Expr, is_number: &dyn Fn(&Expr) -> bool) -> bool {
    let Expr::Fold(fold) = expression else { return is_number(expression) };
    matches!(fold.operator, Binary::Min | Binary::Max)
        && matches!(&fold.bindings[..], [binding]
            if fold.body == Expr::Var(binding.var) && Stride::PLAIN.tests(binding, is_number).is_some())
}
