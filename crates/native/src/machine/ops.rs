//! The form that the passes work on. It is near to what processors have: a check of an index is a branch of its own,
//! and a constant is never on the left.

use crate::{Item, Label, Operand, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AluOp {
    Add,
    /// Adds the right value shifted left by 1, 2 or 3.
    AddShifted(u8),
    Subtract,
    Multiply,
    /// The high word of the unsigned product.
    MultiplyHigh,
    Quotient,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

impl AluOp {
    pub fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Multiply | Self::And | Self::Or | Self::Xor)
    }
}

/// `Less` to `AtLeast` are signed, and `Below` to `NotBelow` unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagTest {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Below,
    NotAbove,
    Above,
    NotBelow,
    /// The values have no set bit in common.
    Disjoint,
    Overlapping,
}

impl FlagTest {
    pub fn negated(self) -> Self {
        use FlagTest::*;
        match self {
            Equal => Unequal,
            Unequal => Equal,
            Less => AtLeast,
            AtMost => Greater,
            Greater => AtMost,
            AtLeast => Less,
            Below => NotBelow,
            NotAbove => Above,
            Above => NotAbove,
            NotBelow => Below,
            Disjoint => Overlapping,
            Overlapping => Disjoint,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LowTest(pub Var, pub FlagTest, pub Operand);

impl LowTest {
    pub fn negated(self) -> Self {
        Self(self.0, self.1.negated(), self.2)
    }
}

/// A constant index is below this, so that it fits in an instruction.
pub const NEAR_ITEMS: i64 = 4096;

/// An item that is known to exist.
#[derive(Clone, Copy, Debug)]
pub struct ItemAddress {
    pub start: Var,
    pub index: Operand,
    pub item: Item,
}

impl Item {
    /// The base-2 logarithm of the size in bytes.
    pub(super) fn shift(self) -> u8 {
        match self {
            Self::Byte => 0,
            Self::Short => 1,
            Self::Word => 2,
            Self::Long => 3,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum LowOp {
    /// The first op. It sets the variable to the address of the buffers.
    Enter(Var),
    Nothing,
    /// Pads the code, so that a loop starts at a round address.
    Align,
    Mark(Label),
    Jump(Label),
    Branch(LowTest, Label),
    Copy(Var, Operand),
    Binary(Var, Var, AluOp, Operand),
    Popcount(Var, Var),
    Select(Var, LowTest, Operand, Operand),
    /// Adds, subtracts or multiplies. Only if `keeps_target` must an overflow leave the target as it was.
    Try {
        target: Var,
        left: Var,
        operation: AluOp,
        right: Operand,
        overflow: Label,
        keeps_target: bool,
    },
    Load(Var, ItemAddress),
    Store(ItemAddress, Operand),
    Call(Var, usize, [Operand; 2]),
    Return(Operand),
}

impl LowOp {
    pub fn target_mut(&mut self) -> Option<&mut Var> {
        match self {
            Self::Enter(target)
            | Self::Copy(target, _)
            | Self::Binary(target, ..)
            | Self::Popcount(target, _)
            | Self::Select(target, ..)
            | Self::Try { target, .. }
            | Self::Load(target, _)
            | Self::Call(target, ..) => Some(target),
            _ => None,
        }
    }

    /// The variable that it sets.
    pub fn target(mut self) -> Option<Var> {
        self.target_mut().copied()
    }

    pub fn destination_mut(&mut self) -> Option<&mut Label> {
        match self {
            Self::Jump(label) | Self::Branch(_, label) | Self::Try { overflow: label, .. } => Some(label),
            _ => None,
        }
    }

    /// Where it may jump to.
    pub fn destination(mut self) -> Option<Label> {
        self.destination_mut().copied()
    }

    pub fn reads(self) -> impl Iterator<Item = Var> {
        let (var, none) = (Operand::Var, Operand::Const(0));
        let operands = match self {
            Self::Enter(_) | Self::Nothing | Self::Align | Self::Mark(_) | Self::Jump(_) => [none; 4],
            Self::Copy(_, value) | Self::Return(value) => [value, none, none, none],
            Self::Popcount(_, value) => [var(value), none, none, none],
            Self::Branch(LowTest(left, _, right), _)
            | Self::Binary(_, left, _, right)
            | Self::Try { left, right, .. } => [var(left), right, none, none],
            Self::Select(_, LowTest(left, _, right), first, second) => [second, first, var(left), right],
            Self::Load(_, address) => [address.index, var(address.start), none, none],
            Self::Store(address, value) => [address.index, var(address.start), value, none],
            Self::Call(_, _, [first, second]) => [first, second, none, none],
        };
        operands.into_iter().filter_map(|operand| match operand {
            Operand::Var(var) => Some(var),
            Operand::Const(_) => None,
        })
    }

    /// Whether all that it does is to set its target.
    pub fn is_pure(self) -> bool {
        matches!(
            self,
            Self::Copy(..) | Self::Binary(..) | Self::Popcount(..) | Self::Select(..) | Self::Load(..)
        )
    }

    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Jump(_) | Self::Return(_))
    }
}

impl Var {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Label {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Ops, each with its heat. The last never falls through.
#[derive(Default)]
pub struct LowCode {
    pub ops: Vec<(LowOp, u8)>,
    pub vars: usize,
    pub labels: usize,
    /// The heat of what is pushed.
    pub heat: u8,
}

impl LowCode {
    pub fn push(&mut self, op: LowOp) {
        self.ops.push((op, self.heat));
    }

    pub fn new_var(&mut self) -> Var {
        self.vars += 1;
        Var(self.vars as u32 - 1)
    }

    pub fn new_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels as u32 - 1)
    }

    /// Empties the code, for a pass that writes it anew.
    pub fn take(&mut self) -> Vec<(LowOp, u8)> {
        let room = Vec::with_capacity(self.ops.len());
        std::mem::replace(&mut self.ops, room)
    }

    /// Where each label is marked.
    pub fn marks(&self) -> Vec<usize> {
        let mut marks = vec![0; self.labels];
        for (at, (op, _)) in self.ops.iter().enumerate() {
            if let LowOp::Mark(label) = op {
                marks[label.index()] = at;
            }
        }
        marks
    }

    /// A variable that has the value.
    pub fn in_var(&mut self, value: Operand) -> Var {
        match value {
            Operand::Var(var) => var,
            Operand::Const(_) => {
                let var = self.new_var();
                self.push(LowOp::Copy(var, value));
                var
            }
        }
    }

    /// Pushes the cheapest op that does the arithmetic.
    pub fn binary(&mut self, target: Var, left: Operand, operation: AluOp, right: Operand) {
        use AluOp::*;
        let (left, right) = constant_last(left, operation, right);
        let left = self.in_var(left);
        let same = Operand::Var(left);
        let with = |operation, right| LowOp::Binary(target, left, operation, right);
        let Operand::Const(constant) = right else { return self.push(with(operation, right)) };
        let zeros = constant.trailing_zeros();
        self.push(match (operation, constant) {
            (Add | Or | Xor, 0) | (Multiply, 1) => LowOp::Copy(target, same),
            (Multiply, 3 | 5 | 9) => with(AddShifted(constant.ilog2() as u8), same),
            (Multiply, _) if constant.count_ones() == 1 => with(ShiftLeft, Operand::Const(zeros.into())),
            (ShiftLeft | ShiftRight | ShiftRightUnsigned, _) if zeros >= 6 => LowOp::Copy(target, same),
            (ShiftLeft | ShiftRight | ShiftRightUnsigned, _) => {
                with(operation, Operand::Const(constant & 63))
            }
            _ => with(operation, right),
        });
    }

    /// The same, into a new variable.
    pub fn computed(&mut self, left: Operand, operation: AluOp, right: Operand) -> Operand {
        let target = self.new_var();
        self.binary(target, left, operation, right);
        Operand::Var(target)
    }
}

/// Puts a constant on the right, if the order does not matter.
pub fn constant_last(left: Operand, operation: AluOp, right: Operand) -> (Operand, Operand) {
    if operation.commutes() && matches!(left, Operand::Const(_)) { (right, left) } else { (left, right) }
}
