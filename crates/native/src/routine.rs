//! The language that this crate compiles: variables of 64 bits, jumps, and arrays of known length.
//!
//! Every instruction is defined on every input, and every index is checked. So no routine, however wrong, can touch
//! memory that it was not given.

use std::sync::Arc;

use crate::Buffer;

/// A signed variable, numbered from 0. It is 0 until it is first set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

/// A place in the code, numbered from 0. One that is jumped to must be marked once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

/// An index into [`Routine::arrays`], and into the buffers that a run is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array(pub u32);

/// What an instruction reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The value of a variable.
    Var(Var),
    /// This number.
    Const(i64),
}

/// The type of an array's items. A store keeps the low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// `u8`.
    Byte,
    /// `u16`.
    Short,
    /// `u32`.
    Word,
    /// `i64`.
    Long,
}

/// A test of two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// `==`.
    Equal,
    /// `!=`.
    Unequal,
    /// Signed `<`.
    Less,
    /// Signed `<=`.
    AtMost,
    /// Unsigned `<`.
    Below,
    /// Unsigned `<=`.
    NotAbove,
}

/// A relation between a left and a right value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition(pub Operand, pub Relation, pub Operand);

/// Arithmetic that wraps round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// `left + right * scale`.
    AddScaled(i64),
    /// `left * right`.
    Multiply,
    /// Unsigned. It is 0 where `right` is.
    Quotient,
    /// Unsigned. It is `left` where `right` is 0.
    Remainder,
    /// Bit by bit.
    And,
    /// Bit by bit.
    Or,
    /// Bit by bit.
    Xor,
    /// By `right` modulo 64.
    ShiftLeft,
    /// Signed, by `right` modulo 64.
    ShiftRight,
}

/// Arithmetic that notices signed overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trapping {
    /// `left + right`.
    Add,
    /// `left - right`.
    Subtract,
    /// `left * right`.
    Multiply,
}

/// A value that follows from its operands alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Computation {
    /// The operand itself.
    Copy(Operand),
    /// An operation on a left and a right value.
    Binary(Operand, Operation, Operand),
    /// The number of set bits.
    Popcount(Operand),
    /// 1 if the condition holds, and otherwise 0.
    Truth(Condition),
    /// The first value if the condition holds, and otherwise the second. It does not branch.
    Select(Condition, Operand, Operand),
}

/// Rust code that a routine calls, with the buffers of the run and two values. A panic in it ends the process.
pub type Callback = Arc<dyn Fn(&[Buffer], i64, i64) -> i64 + Send + Sync>;

/// One step. The variable that it sets may also be one that it reads.
#[derive(Clone, Copy, Debug)]
pub enum Directive {
    /// Places a label.
    Mark(Label),
    /// The code from here on runs about 4 to this power times as often as code at 0. It guides the use of registers.
    Heat(u8),
    /// Goes on at the label.
    Jump(Label),
    /// Goes on at the label if the condition holds.
    Branch(Condition, Label),
    /// Sets the variable.
    Set(Var, Computation),
    /// Sets the variable, or on overflow goes on at the label with the variable unchanged.
    Try(Var, (Operand, Trapping, Operand), Label),
    /// Sets the variable to the item at an index. If there is none, it goes on at the label.
    Load(Var, (Array, Operand), Label),
    /// Sets the item at an index to the operand. If there is none, it goes on at the label.
    Store((Array, Operand), Operand, Label),
    /// Sets the variable to the result of the helper with this index.
    Call(Var, usize, [Operand; 2]),
    /// Ends the run with this result. Running past the last instruction ends it with 0.
    Return(Operand),
}

/// A program. It takes its input from its arrays, and leaves its output there.
#[derive(Clone, Default)]
pub struct Routine {
    /// Run from the first.
    pub code: Vec<Directive>,
    /// The type and the length of each array.
    pub arrays: Vec<(Item, usize)>,
    /// What [`Directive::Call`] may call.
    pub helpers: Vec<Callback>,
}

impl Condition {
    /// The condition that holds just where this does not.
    pub fn negated(self) -> Self {
        use Relation::*;
        let Self(left, relation, right) = self;
        match relation {
            Equal => Self(left, Unequal, right),
            Unequal => Self(left, Equal, right),
            Less => Self(right, AtMost, left),
            AtMost => Self(right, Less, left),
            Below => Self(right, NotAbove, left),
            NotAbove => Self(right, Below, left),
        }
    }
}
