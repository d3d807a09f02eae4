//! The operators that terms are made with: what each costs, gives and looks like.

use dashu_base::Gcd;

use super::leaves::Reads;
use super::text::{FormulaText, Grip};

/// Values stay below this, so that sums of two fit.
pub const LARGEST_VALUE: i32 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Modulo,
    Divide,
    Multiply,
    Distance,
    Xor,
    Min,
    Max,
    BitAnd,
    BitOr,
    Gcd,
    /// The rest ignore their right side.
    Popcount,
    Isqrt,
    Valuation,
    BitLength,
}

impl Operator {
    pub const ALL: &[Self] = {
        use Operator::*;
        &[
            Subtract, Add, Modulo, Divide, Multiply, Distance, Xor, Min, Max, BitAnd, BitOr, Gcd, Popcount,
            Isqrt, Valuation, BitLength,
        ]
    };
    /// The last two are only for the theme of digits.
    pub const USUAL: &[Self] = Self::ALL.split_at(Self::ALL.len() - 2).0;

    /// What it adds to the cost of its sides. `None` where people would not write it, or would swap the sides.
    pub fn cost(self, left: Reads, right: Reads) -> Option<usize> {
        use Operator::*;
        let (on_heaps, both) = (left.heaps(), right.heaps());
        let own = match self {
            _ if left.max(right) == Reads::Nothing => None,
            Subtract => Some(1),
            _ if left < right => None,
            Add => Some(1),
            Modulo | Divide => Some(if both { 4 } else { 1 }),
            Multiply => Some(if both { 2 } else { 1 }),
            Distance => both.then_some(1),
            Min | Max => Some(2),
            Xor | BitAnd => on_heaps.then_some(if both { 1 } else { 3 }),
            BitOr | Gcd => on_heaps.then_some(if both { 2 } else { 4 }),
            Popcount | Isqrt | Valuation | BitLength => on_heaps.then_some(1),
        };
        Some(own? + left.mixing_cost(right))
    }

    pub fn reads(self, left: Reads, right: Reads) -> Reads {
        match self {
            Self::Modulo if left.heaps() => Reads::Remainders,
            Self::Popcount | Self::Valuation | Self::BitLength if left.heaps() => Reads::Counts,
            Self::Xor if right.heaps() && left == Reads::Sizes => Reads::Xors,
            _ => left.max(right),
        }
    }

    pub fn is_unary(self) -> bool {
        matches!(self, Self::Popcount | Self::Isqrt | Self::Valuation | Self::BitLength)
    }

    /// True if no automaton can express it with this right side.
    pub fn is_beyond_proof(self, right: Reads) -> bool {
        use Operator::*;
        matches!(self, Isqrt | BitLength)
            || matches!(self, Modulo | Divide | Multiply | Gcd) && right > Reads::Counts
    }

    pub fn is_symmetric(self) -> bool {
        !(self.is_unary() || matches!(self, Self::Subtract | Self::Modulo | Self::Divide))
    }

    /// As the rule language has it, with `LARGEST_VALUE` where there is no value or the divisor is negative.
    #[inline(always)]
    pub fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.saturating_mul(right),
            Self::Distance => (left - right).abs(),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Xor => left ^ right,
            Self::BitAnd => left & right,
            Self::BitOr => left | right,
            Self::Modulo if right > 0 => left.rem_euclid(right),
            Self::Divide if right > 0 => left.div_euclid(right),
            Self::Gcd if left != 0 || right != 0 => left.unsigned_abs().gcd(right.unsigned_abs()) as i32,
            Self::Gcd => 0,
            Self::Popcount if left >= 0 => left.count_ones() as i32,
            Self::Isqrt if left >= 0 => left.isqrt(),
            Self::Valuation if left >= 0 => (left.trailing_zeros() % i32::BITS) as i32,
            Self::BitLength if left >= 0 => (i32::BITS - left.leading_zeros()) as i32,
            _ => LARGEST_VALUE,
        }
    }

    /// Applies it to each pair of sides.
    pub fn apply_to_rows(self, left: &[i32], right: &[i32], row: &mut [i32]) {
        let cells = row.iter_mut().zip(left.iter().zip(right));
        // Each arm is a loop of its own, which the compiler can vectorise.
        macro_rules! each {
            ($($name:ident),*) => {
                match self {
                    $(Self::$name => cells.for_each(|(cell, (&left, &right))| *cell = Self::$name.apply(left, right)),)*
                }
            };
        }
        each!(
            Add, Subtract, Modulo, Divide, Multiply, Distance, Xor, Min, Max, BitAnd, BitOr, Gcd, Popcount,
            Isqrt, Valuation, BitLength
        );
    }

    pub fn text(self, left: &FormulaText, right: &FormulaText) -> FormulaText {
        let infix = |symbol, grip| left.infix(symbol, grip, right, 0);
        let of_left = |name| FormulaText::whole(format!("{name}({})", left.text), 0);
        let of_both = |name| FormulaText::whole(format!("{name}({}, {})", left.text, right.text), 0);
        match self {
            Self::Add => infix("+", Grip::Sum),
            Self::Subtract => infix("-", Grip::Sum),
            Self::Multiply => infix("*", Grip::Product),
            Self::Divide => infix("/", Grip::Product),
            Self::Modulo => infix("%", Grip::Product),
            Self::Xor => infix("^", Grip::Bits),
            Self::BitAnd => infix("&", Grip::Bits),
            Self::BitOr => infix("|", Grip::Bits),
            Self::Distance => FormulaText::whole(format!("abs({})", infix("-", Grip::Sum).text), 0),
            Self::Min => of_both("min"),
            Self::Max => of_both("max"),
            Self::Gcd => of_both("gcd"),
            Self::Popcount => of_left("popcount"),
            Self::Isqrt => of_left("isqrt"),
            Self::Valuation => of_left("valuation"),
            Self::BitLength => of_left("bit_length"),
        }
    }
}
