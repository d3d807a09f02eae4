//! The kinds of summary: what one more heap does to each, and which heap each guarantees.

use super::tracks::{BIT, ITEM, is_summary, read, reads};
use crate::automata::Track;
use crate::rules::Expr;
use crate::rules::operator::{Binary, Unary};

const ZERO: Expr = Expr::Const(0);
const LARGEST_MODULUS: i64 = 12;

/// A natural number that sums up some heaps. It is 0 for none, and their order does not matter.
#[derive(Clone, PartialEq, Eq)]
pub struct Summary {
    pub kind: SummaryKind,
    /// Which heaps count, and for how much. Both speak of [`ITEM`]. The value must never be negative where it counts.
    pub condition: Expr,
    pub value: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SummaryKind {
    Sum,
    /// A sum of which only the remainder by this number is kept.
    Residue(i64),
    Xor,
    Greatest,
    Least,
    /// In each binary place, how many heaps have a 1, modulo 3 or 4. The low bits of those counts are one summary,
    /// and the high bits are the next.
    Columns {
        modulus: i64,
        is_high: bool,
    },
}

impl Summary {
    /// An extreme is kept one higher where 0 must mean that no heap counts.
    pub fn shift(&self) -> i64 {
        let may_be_none = self.condition != Expr::TRUE;
        (self.kind == SummaryKind::Least || self.kind == SummaryKind::Greatest && may_be_none).into()
    }

    /// The summary of [`ITEM`] alone.
    pub fn item(&self) -> Expr {
        Expr::choice(self.condition.clone(), self.value.clone().plus(self.shift()), ZERO)
    }

    /// True if it reads other summaries of the same heaps, as `count(h, max(h))` does.
    pub fn is_dependent(&self) -> bool {
        reads(&self.condition, is_summary) || reads(&self.value, is_summary)
    }

    /// Its value on `track` once an item has joined the `rest`. Low bits are brought up to date before high ones.
    pub fn joined(&self, track: Track, rest: Expr, item: Expr) -> Expr {
        use Binary::*;
        let without = |bits: Expr, others: Expr| bits.clone().with(Xor, bits.with(BitAnd, others));
        match self.kind {
            SummaryKind::Sum => rest.with(Add, item),
            SummaryKind::Residue(modulus) => rest.with(Add, item).with(Modulo, Expr::Const(modulus)),
            SummaryKind::Xor | SummaryKind::Columns { modulus: 4, is_high: false } => rest.with(Xor, item),
            SummaryKind::Greatest => rest.with(Max, item),
            SummaryKind::Least => {
                let both_count = rest.clone().with(And, item.clone());
                Expr::choice(both_count, rest.clone().with(Min, item.clone()), rest.with(Max, item))
            }
            SummaryKind::Columns { is_high: false, .. } => without(rest.with(Xor, item), read(track + 1)),
            // Modulo 3 or 4, a high bit changes just where a 1 is added and the low bit is then 0.
            SummaryKind::Columns { is_high: true, .. } => rest.with(Xor, without(item, read(track - 1))),
        }
    }

    /// A test that every heap passes with the rest: it is not the first or the last of them, being none of them.
    pub fn can_join(&self, track: Track) -> Expr {
        let is_extreme = matches!(self.kind, SummaryKind::Greatest | SummaryKind::Least);
        if !is_extreme || self.value != ITEM.number() {
            return Expr::TRUE;
        }
        read(track).with(Binary::NotEqual, self.value.clone().plus(self.shift()))
    }

    /// Where the first test holds of some heaps, one of them passes the second. [`BIT`] may be any number.
    pub fn guarantee(&self, track: Track) -> [Expr; 2] {
        let total = read(track);
        match self.kind {
            SummaryKind::Sum | SummaryKind::Residue(_) => [total, self.item()],
            SummaryKind::Greatest | SummaryKind::Least => {
                [total.clone(), self.item().with(Binary::Equal, total)]
            }
            SummaryKind::Xor | SummaryKind::Columns { .. } => {
                let is_bit = Expr::unary(Unary::Popcount, read(BIT)).with(Binary::Equal, Expr::Const(1));
                let has_bit = |number: Expr| number.with(Binary::BitAnd, read(BIT));
                [is_bit.with(Binary::And, has_bit(total)), has_bit(self.item())]
            }
        }
    }

    pub fn of_sizes(kind: SummaryKind) -> Self {
        Self { kind, condition: Expr::TRUE, value: read(ITEM.size) }
    }
}

/// The number modulo which a track decides `expression` modulo `wanted`. Modulo 0, a number is itself.
pub fn modulus_needed(expression: &Expr, track: Track, wanted: i64) -> i64 {
    use Binary::*;
    let of = |part: &Expr, wanted| modulus_needed(part, track, wanted);
    match expression {
        own if *own == read(track) => wanted,
        Expr::Binary(Modulo, pair) if let Expr::Const(modulus @ 1..=LARGEST_MODULUS) = pair[1] => {
            of(&pair[0], modulus)
        }
        Expr::Binary(BitAnd, pair) if pair[1] == Expr::Const(1) => of(&pair[0], 2),
        Expr::Binary(Add | Subtract | Multiply, pair) => {
            common_modulus(pair.iter().map(|side| of(side, wanted)))
        }
        Expr::Choice(three) => {
            common_modulus([of(&three[0], 0), of(&three[1], wanted), of(&three[2], wanted)])
        }
        other => common_modulus(other.children().into_iter().map(|part| of(part, 0))),
    }
}

/// The least common multiple if that is small, and otherwise 0.
pub fn common_modulus(moduli: impl IntoIterator<Item = i64>) -> i64 {
    let both = |one: i64, other: i64| {
        (1..=LARGEST_MODULUS).find(|both| [one, other].iter().all(|&own| both.checked_rem(own) == Some(0)))
    };
    moduli.into_iter().fold(1, |one, other| both(one, other).unwrap_or(0))
}
