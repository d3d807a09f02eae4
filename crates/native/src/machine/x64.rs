//! Instructions for x86-64 with BMI2 and POPCNT.

// `dynasm!` converts the number of every register.
#![allow(clippy::useless_conversion)]

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

use super::emit::ValueHome::{self, Constant, Register, Slot};
use super::emit::{HomedArithmetic, HomedItem, HomedTest, MachineWriter, PROBE_BYTES};
use super::ops::{AluOp, FlagTest, LowOp};
use crate::{Item, Operand};

const RAX: u8 = 0;
/// A second scratch register, for the ops that borrow it. Elsewhere it holds variables.
const RDX: u8 = 2;
const LOOP_ALIGNMENT: usize = 32;
/// One instruction of each length that does nothing.
const NOPS: [&[u8]; 8] = [
    &[0x90],
    &[0x66, 0x90],
    &[0x0F, 0x1F, 0],
    &[0x0F, 0x1F, 0x40, 0],
    &[0x0F, 0x1F, 0x44, 0, 0],
    &[0x66, 0x0F, 0x1F, 0x44, 0, 0],
    &[0x0F, 0x1F, 0x80, 0, 0, 0, 0],
    &[0x0F, 0x1F, 0x84, 0, 0, 0, 0, 0],
];

macro_rules! asm {
    ($writer:ident; $($code:tt)*) => { dynasm!($writer.bytes; .arch x64; $($code)*) };
}

/// An instruction with a register or a slot between two runs of tokens.
macro_rules! with_home {
    ($writer:ident; [$($before:tt)*] $home:expr, [$($after:tt)*]) => {
        match $home {
            Register(register) => asm!($writer; $($before)* Rq(register) $($after)*),
            Slot(slot @ ..16) => asm!($writer; $($before)* QWORD [BYTE rsp + 8 * slot as i8] $($after)*),
            Slot(slot) => asm!($writer; $($before)* QWORD [rsp + 8 * slot as i32] $($after)*),
            Constant(_) => unreachable!("a constant has no address"),
        }
    };
}

/// An instruction on any two values, of which the left is no constant.
macro_rules! on_two {
    ($writer:ident; $name:ident $left:expr, $right:expr) => {
        match ($left, $right) {
            (left, Constant(value)) if is_narrow(value) => with_home!($writer; [$name] left, [, DWORD value as i32]),
            (Register(left), right @ Slot(_)) => with_home!($writer; [$name Rq(left),] right, []),
            (left, right) => {
                let right = $writer.fetch(right, spare_beside(left));
                with_home!($writer; [$name] left, [, Rq(right)])
            }
        }
    };
}

/// The one of ten instructions that suits a test. They are in the order of `FlagTest`.
macro_rules! by_test {
    ($writer:ident; $test:expr, [$($name:ident)*] $operands:tt) => {
        by_test!(@all $writer; $test, $operands, [$($name)*] [
            (Equal Disjoint) (Unequal Overlapping) (Less) (AtMost) (Greater) (AtLeast) (Below) (NotAbove) (Above) (NotBelow)
        ])
    };
    (@all $writer:ident; $test:expr, $operands:tt, [$($name:ident)*] [$(($($variant:ident)*))*]) => {
        match $test {
            $($(FlagTest::$variant)|* => by_test!(@one $writer; $name $operands),)*
        }
    };
    (@one $writer:ident; $name:ident [$($operands:tt)*]) => { asm!($writer; $name $($operands)*) };
}

/// An instruction with an item of an array between two runs of tokens.
macro_rules! with_item {
    ($writer:ident; [$($before:tt)*] $address:expr, $size:tt, [$($after:tt)*]) => {
        match $address {
            (start, Constant(index)) => asm!($writer; $($before)* [Rq(start) + index as i32 * $size] $($after)*),
            (start, index) => {
                let index = $writer.fetch(index, RAX);
                asm!($writer; $($before)* [Rq(start) + Rq(index) * $size] $($after)*)
            }
        }
    };
}

fn is_narrow(value: i64) -> bool {
    i32::try_from(value).is_ok()
}

fn spare_beside(home: ValueHome) -> u8 {
    if home == Register(RAX) { RDX } else { RAX }
}

/// The rare cases of a division, which are written after the rest of the code.
struct WideDivision {
    start: DynamicLabel,
    end: DynamicLabel,
    divisor: ValueHome,
}

pub struct X64Writer {
    bytes: VecAssembler<X64Relocation>,
    divisions: Vec<WideDivision>,
}

impl X64Writer {
    fn compare(&mut self, (left, test, right): HomedTest) {
        match (left, test, right) {
            (_, FlagTest::Disjoint | FlagTest::Overlapping, _) => on_two!(self; test left, right),
            (Register(left), _, Constant(0)) => asm!(self; test Rq(left), Rq(left)),
            _ => on_two!(self; cmp left, right),
        }
    }

    /// Works out a value by an instruction that overwrites its left operand, and sets the flags by it. Gives its home.
    fn overwrite(&mut self, target: ValueHome, (left, operation, right): HomedArithmetic) -> ValueHome {
        let (left, right) =
            if target == right && operation.commutes() { (right, left) } else { (left, right) };
        let bench = if target == right && left != right { RAX } else { Self::bench(target) };
        if operation == AluOp::Multiply {
            self.multiply(bench, left, right);
            return Register(bench);
        }
        let result = if target == left { target } else { Register(bench) };
        self.copy(result, left);
        match operation {
            AluOp::Add => on_two!(self; add result, right),
            AluOp::Subtract => on_two!(self; sub result, right),
            AluOp::And => on_two!(self; and result, right),
            AluOp::Or => on_two!(self; or result, right),
            AluOp::Xor => on_two!(self; xor result, right),
            _ => unreachable!("{operation:?} has an instruction of another shape"),
        }
        result
    }

    fn multiply(&mut self, bench: u8, left: ValueHome, right: ValueHome) {
        let right = match right {
            Constant(value) if is_narrow(value) => {
                return with_home!(self; [imul Rq(bench),] left, [, DWORD value as i32]);
            }
            Constant(_) => Register(self.fetch(right, RDX)),
            _ => right,
        };
        self.copy(Register(bench), left);
        with_home!(self; [imul Rq(bench),] right, []);
    }

    fn add_shifted(&mut self, bench: u8, left: ValueHome, right: ValueHome, shift: u8) -> ValueHome {
        if let (Slot(_), Slot(_)) = (left, right) {
            self.copy(Register(RAX), right);
            asm!(self; shl rax, shift as i8);
            with_home!(self; [add rax,] left, []);
            return Register(RAX);
        }
        let (left, right) = (self.fetch(left, RAX), self.fetch(right, RAX));
        match shift {
            0 => asm!(self; lea Rq(bench), [Rq(left) + Rq(right)]),
            1 => asm!(self; lea Rq(bench), [Rq(left) + Rq(right) * 2]),
            2 => asm!(self; lea Rq(bench), [Rq(left) + Rq(right) * 4]),
            _ => asm!(self; lea Rq(bench), [Rq(left) + Rq(right) * 8]),
        }
        Register(bench)
    }

    fn shift(&mut self, bench: u8, (left, operation, right): HomedArithmetic) -> ValueHome {
        if let Constant(count) = right {
            self.copy(Register(bench), left);
            match operation {
                AluOp::ShiftLeft => asm!(self; shl Rq(bench), count as i8),
                AluOp::ShiftRight => asm!(self; sar Rq(bench), count as i8),
                _ => asm!(self; shr Rq(bench), count as i8),
            }
        } else {
            let count = self.fetch(right, RAX);
            match operation {
                AluOp::ShiftLeft => with_home!(self; [shlx Rq(bench),] left, [, Rq(count)]),
                AluOp::ShiftRight => with_home!(self; [sarx Rq(bench),] left, [, Rq(count)]),
                _ => with_home!(self; [shrx Rq(bench),] left, [, Rq(count)]),
            }
        }
        Register(bench)
    }

    /// Leaves the quotient in RAX and the remainder in RDX. Many processors divide 32 bits much faster than 64.
    fn divide(&mut self, dividend: ValueHome, divisor: ValueHome) {
        let (start, end) = (self.new_label(), self.new_label());
        self.copy(Register(RAX), dividend);
        self.copy(Register(RDX), divisor);
        asm!(self; test rdx, rdx; jz =>start; or rdx, rax; shr rdx, 32; jnz =>start);
        match divisor {
            Register(divisor) => asm!(self; div Rd(divisor)),
            Slot(slot) => asm!(self; div DWORD [rsp + 8 * slot as i32]),
            Constant(_) => unreachable!("division by a constant has become a product"),
        }
        self.mark(end);
        self.divisions.push(WideDivision { start, end, divisor });
    }

    /// The start of an array in a register, and its index. Between them they need no scratch register but RAX.
    fn address(&mut self, (start, index, item): HomedItem) -> (u8, ValueHome) {
        if let (Slot(_), Slot(_)) = (start, index) {
            self.add_shifted(RAX, start, index, item.shift());
            return (RAX, Constant(0));
        }
        (self.fetch(start, RAX), index)
    }
}

impl MachineWriter for X64Writer {
    const VOLATILE: &[u8] = &[RDX, 1, 6, 7, 8, 9, 10, 11];
    const PRESERVED: &[u8] = &[3, 5, 12, 13, 14, 15];
    const ARGUMENTS: [u8; 5] = [7, 6, RDX, 1, 8];
    const RESULT: u8 = RAX;
    const SCRATCH: u8 = RAX;

    fn is_available() -> bool {
        is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt")
    }

    fn borrowed_by(op: LowOp) -> u64 {
        let borrows = match op {
            LowOp::Binary(_, _, AluOp::MultiplyHigh | AluOp::Quotient | AluOp::Remainder, _) => true,
            LowOp::Binary(.., Operand::Const(value))
            | LowOp::Try { right: Operand::Const(value), .. }
            | LowOp::Store(_, Operand::Const(value)) => !is_narrow(value),
            LowOp::Select(.., Operand::Const(1), Operand::Const(0)) => false,
            LowOp::Select(..) | LowOp::Store(..) => true,
            _ => false,
        };
        u64::from(borrows) << RDX
    }

    fn new(_: bool) -> Self {
        Self { bytes: VecAssembler::new(0), divisions: Vec::new() }
    }

    fn finish(mut self) -> Option<Vec<u8>> {
        for WideDivision { start, end, divisor } in std::mem::take(&mut self.divisions) {
            let by_zero = self.new_label();
            asm!(self; =>start; xor edx, edx);
            self.branch((divisor, FlagTest::Equal, Constant(0)), by_zero);
            with_home!(self; [div] divisor, []);
            asm!(self; jmp =>end; =>by_zero; xchg rax, rdx; jmp =>end);
        }
        self.bytes.finalize().ok()
    }

    fn enter(&mut self, frame_bytes: u32) {
        // With the return address, this aligns the stack for calls.
        asm!(self; push rax);
        for _ in 0..frame_bytes / PROBE_BYTES {
            asm!(self; sub rsp, PROBE_BYTES as i32; mov [rsp], eax);
        }
        asm!(self; sub rsp, (frame_bytes % PROBE_BYTES) as i32);
    }

    fn leave(&mut self, frame_bytes: u32) {
        asm!(self; add rsp, frame_bytes as i32 + 8; ret);
    }

    fn call(&mut self, address: i64) {
        asm!(self; mov rax, QWORD address; call rax);
    }

    fn new_label(&mut self) -> DynamicLabel {
        self.bytes.new_dynamic_label()
    }

    fn align(&mut self) {
        while let gap @ 1.. = self.bytes.offset().0.wrapping_neg() % LOOP_ALIGNMENT {
            self.bytes.extend(NOPS[gap.min(NOPS.len()) - 1]);
        }
    }

    fn mark(&mut self, label: DynamicLabel) {
        asm!(self; =>label);
    }

    fn jump(&mut self, label: DynamicLabel) {
        asm!(self; jmp =>label);
    }

    fn branch(&mut self, test: HomedTest, label: DynamicLabel) {
        self.compare(test);
        by_test!(self; test.1, [je jne jl jle jg jge jb jbe ja jae] [=>label]);
    }

    fn copy(&mut self, target: ValueHome, value: ValueHome) {
        match (target, value) {
            _ if target == value => {}
            (Register(target), Constant(value @ 0..=0xFFFF_FFFF)) => asm!(self; mov Rd(target), value as i32),
            (Register(target), Constant(value)) if !is_narrow(value) => {
                asm!(self; mov Rq(target), QWORD value)
            }
            _ => on_two!(self; mov target, value),
        }
    }

    fn binary(&mut self, target: ValueHome, arithmetic: HomedArithmetic) {
        let (bench, (left, operation, right)) = (Self::bench(target), arithmetic);
        let is_elsewhere = target != left && target != right;
        let result = match (left, operation, right) {
            (Register(left), AluOp::Add, Constant(value)) if is_elsewhere && is_narrow(value) => {
                asm!(self; lea Rq(bench), [Rq(left) + value as i32]);
                Register(bench)
            }
            (Register(_), AluOp::Add, Register(_)) if is_elsewhere => self.add_shifted(bench, left, right, 0),
            (_, AluOp::AddShifted(shift), _) => self.add_shifted(bench, left, right, shift),
            (_, AluOp::ShiftLeft | AluOp::ShiftRight | AluOp::ShiftRightUnsigned, _) => {
                self.shift(bench, arithmetic)
            }
            (_, AluOp::MultiplyHigh, _) => {
                self.copy(Register(RAX), right);
                with_home!(self; [mul] left, []);
                Register(RDX)
            }
            (_, AluOp::Quotient | AluOp::Remainder, _) => {
                self.divide(left, right);
                Register(if operation == AluOp::Quotient { RAX } else { RDX })
            }
            _ => self.overwrite(target, arithmetic),
        };
        self.copy(target, result);
    }

    fn checked(&mut self, target: ValueHome, arithmetic: HomedArithmetic, overflow: DynamicLabel) {
        let result = self.overwrite(target, arithmetic);
        asm!(self; jo =>overflow);
        self.copy(target, result);
    }

    fn popcount(&mut self, target: ValueHome, value: ValueHome) {
        let bench = Self::bench(target);
        with_home!(self; [popcnt Rq(bench),] value, []);
        self.copy(target, Register(bench));
    }

    fn select(&mut self, target: ValueHome, test: HomedTest, first: ValueHome, second: ValueHome) {
        let bench = Self::bench(target);
        self.compare(test);
        if (first, second) == (Constant(1), Constant(0)) {
            by_test!(self; test.1, [sete setne setl setle setg setge setb setbe seta setae] [al]);
            asm!(self; movzx Rd(bench), al);
        } else {
            let (test, first, second) =
                if target == first { (test.1.negated(), second, first) } else { (test.1, first, second) };
            let first = self.fetch(first, RDX);
            self.copy(Register(bench), second);
            by_test!(self; test, [cmove cmovne cmovl cmovle cmovg cmovge cmovb cmovbe cmova cmovae] [Rq(bench), Rq(first)]);
        }
        self.copy(target, Register(bench));
    }

    fn load(&mut self, target: ValueHome, item: HomedItem) {
        let (bench, address) = (Self::bench(target), self.address(item));
        match item.2 {
            Item::Byte => with_item!(self; [movzx Rd(bench), BYTE] address, 1, []),
            Item::Short => with_item!(self; [movzx Rd(bench), WORD] address, 2, []),
            Item::Word => with_item!(self; [mov Rd(bench), DWORD] address, 4, []),
            Item::Long => with_item!(self; [mov Rq(bench), QWORD] address, 8, []),
        }
        self.copy(target, Register(bench));
    }

    fn store(&mut self, item: HomedItem, value: ValueHome) {
        let address = self.address(item);
        if let Constant(value) = value
            && is_narrow(value)
        {
            return match item.2 {
                Item::Byte => with_item!(self; [mov BYTE] address, 1, [, value as i8]),
                Item::Short => with_item!(self; [mov WORD] address, 2, [, value as i16]),
                Item::Word => with_item!(self; [mov DWORD] address, 4, [, value as i32]),
                Item::Long => with_item!(self; [mov QWORD] address, 8, [, value as i32]),
            };
        }
        let value = self.fetch(value, RDX);
        match item.2 {
            Item::Byte => with_item!(self; [mov] address, 1, [, Rb(value)]),
            Item::Short => with_item!(self; [mov] address, 2, [, Rw(value)]),
            Item::Word => with_item!(self; [mov] address, 4, [, Rd(value)]),
            Item::Long => with_item!(self; [mov] address, 8, [, Rq(value)]),
        }
    }
}
