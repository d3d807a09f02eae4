//! Writes the ops out. The frame and the calls are laid out here, and each processor supplies the instructions.
//!
//! From the stack pointer up, a frame holds the slots of variables, a slot to save each register in, and the two words of
//! the slice of buffers.

use dynasmrt::DynamicLabel;

use self::ValueHome::{Constant, Register, Slot};
use super::HostWriter;
use super::allot::HomeAllotment;
use super::memory::call_helper;
use super::ops::{AluOp, FlagTest, ItemAddress, LowCode, LowOp, LowTest};
use crate::{Callback, Item, Operand, Var};

const REGISTERS: u32 = 32;
/// The stack grows by no more than this between two writes, so that it cannot step over its guard page.
pub const PROBE_BYTES: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueHome {
    Register(u8),
    /// A word of the frame.
    Slot(u32),
    Constant(i64),
}

/// A left value, an operation and a right value.
pub type HomedArithmetic = (ValueHome, AluOp, ValueHome);
pub type HomedTest = (ValueHome, FlagTest, ValueHome);
/// The start of an array, an index and the type of an item.
pub type HomedItem = (ValueHome, ValueHome, Item);

/// What a processor supplies. A target may share its home with any operand. Neither it nor a left value is a constant.
pub trait MachineWriter {
    /// The registers for variables that a call may change, in the order in which they are handed out.
    const VOLATILE: &[u8];
    /// The other registers for variables.
    const PRESERVED: &[u8];
    const ARGUMENTS: [u8; 5];
    const RESULT: u8;
    /// It holds no variable and no argument.
    const SCRATCH: u8;

    fn is_available() -> bool;
    /// A bit for each register for variables that the op needs for itself.
    fn borrowed_by(op: LowOp) -> u64;

    /// With `is_far`, a branch reaches as far as a jump.
    fn new(is_far: bool) -> Self;
    fn finish(self) -> Option<Vec<u8>>;

    /// The size of a frame is a multiple of 16.
    fn enter(&mut self, frame_bytes: u32);
    fn leave(&mut self, frame_bytes: u32);
    fn call(&mut self, address: i64);

    fn new_label(&mut self) -> DynamicLabel;
    fn align(&mut self);
    fn mark(&mut self, label: DynamicLabel);
    fn jump(&mut self, label: DynamicLabel);
    fn branch(&mut self, test: HomedTest, label: DynamicLabel);

    /// It leaves the flags alone, and needs `SCRATCH` only to write to a slot.
    fn copy(&mut self, target: ValueHome, value: ValueHome);
    fn binary(&mut self, target: ValueHome, arithmetic: HomedArithmetic);
    fn checked(&mut self, target: ValueHome, arithmetic: HomedArithmetic, overflow: DynamicLabel);
    fn popcount(&mut self, target: ValueHome, value: ValueHome);
    fn select(&mut self, target: ValueHome, test: HomedTest, first: ValueHome, second: ValueHome);
    fn load(&mut self, target: ValueHome, item: HomedItem);
    fn store(&mut self, item: HomedItem, value: ValueHome);

    /// The register that has the value, which is `spare` if it has to be fetched.
    fn fetch(&mut self, value: ValueHome, spare: u8) -> u8 {
        if let Register(register) = value {
            return register;
        }
        self.copy(Register(spare), value);
        spare
    }

    /// The register in which to work out a value for the target.
    fn bench(target: ValueHome) -> u8 {
        if let Register(register) = target { register } else { Self::SCRATCH }
    }
}

pub fn emit(
    code: &LowCode,
    allotment: &HomeAllotment,
    helpers: &[Callback],
    is_far: bool,
) -> Option<Vec<u8>> {
    let mut writer = HostWriter::new(is_far);
    let labels = (0..code.labels).map(|_| writer.new_label()).collect();
    let exit = writer.new_label();
    let mut emitter = OpEmitter { writer, allotment, helpers, labels, exit };
    for (at, &(op, _)) in code.ops.iter().enumerate() {
        emitter.op(at, op);
    }
    emitter.leave();
    emitter.writer.finish()
}

struct OpEmitter<'a> {
    writer: HostWriter,
    allotment: &'a HomeAllotment,
    helpers: &'a [Callback],
    labels: Vec<DynamicLabel>,
    exit: DynamicLabel,
}

impl OpEmitter<'_> {
    fn home(&self, var: Var) -> ValueHome {
        self.allotment.homes[var.index()]
    }

    fn value(&self, operand: Operand) -> ValueHome {
        match operand {
            Operand::Var(var) => self.home(var),
            Operand::Const(constant) => Constant(constant),
        }
    }

    fn test(&self, LowTest(left, test, right): LowTest) -> HomedTest {
        (self.home(left), test, self.value(right))
    }

    fn item(&self, address: ItemAddress) -> HomedItem {
        (self.home(address.start), self.value(address.index), address.item)
    }

    fn op(&mut self, at: usize, op: LowOp) {
        match op {
            LowOp::Enter(buffers) => self.enter(buffers),
            LowOp::Nothing => {}
            LowOp::Align => self.writer.align(),
            LowOp::Mark(label) => self.writer.mark(self.labels[label.index()]),
            LowOp::Jump(label) => self.writer.jump(self.labels[label.index()]),
            LowOp::Branch(test, label) => self.writer.branch(self.test(test), self.labels[label.index()]),
            LowOp::Copy(target, value) => self.writer.copy(self.home(target), self.value(value)),
            LowOp::Binary(target, left, operation, right) => {
                self.writer.binary(self.home(target), (self.home(left), operation, self.value(right)));
            }
            LowOp::Popcount(target, value) => self.writer.popcount(self.home(target), self.home(value)),
            LowOp::Select(target, test, first, second) => {
                self.writer.select(self.home(target), self.test(test), self.value(first), self.value(second));
            }
            LowOp::Try { target, left, operation, right, overflow, keeps_target } => {
                let result = if keeps_target { Register(HostWriter::SCRATCH) } else { self.home(target) };
                let arithmetic = (self.home(left), operation, self.value(right));
                self.writer.checked(result, arithmetic, self.labels[overflow.index()]);
                self.writer.copy(self.home(target), result);
            }
            LowOp::Load(target, address) => self.writer.load(self.home(target), self.item(address)),
            LowOp::Store(address, value) => self.writer.store(self.item(address), self.value(value)),
            LowOp::Call(target, helper, arguments) => self.call(at, self.home(target), helper, arguments),
            LowOp::Return(value) => {
                self.writer.copy(Register(HostWriter::RESULT), self.value(value));
                self.writer.jump(self.exit);
            }
        }
    }

    fn frame_bytes(&self) -> u32 {
        (8 * (self.allotment.slots + REGISTERS + 2)).next_multiple_of(16)
    }

    fn slice_of_buffers(&self) -> [ValueHome; 2] {
        [0, 1].map(|word| Slot(self.allotment.slots + REGISTERS + word))
    }

    /// The chosen registers, each with the slot that it is saved in.
    fn saves(&self, registers: &[u8], is_chosen: &dyn Fn(u8) -> bool) -> Vec<(ValueHome, ValueHome)> {
        let chosen = registers.iter().filter(|&&register| is_chosen(register));
        chosen
            .map(|&register| (Register(register), Slot(self.allotment.slots + u32::from(register))))
            .collect()
    }

    fn saves_for_caller(&self) -> Vec<(ValueHome, ValueHome)> {
        self.saves(HostWriter::PRESERVED, &|register| self.allotment.homes.contains(&Register(register)))
    }

    fn enter(&mut self, buffers: Var) {
        self.writer.enter(self.frame_bytes());
        for (register, slot) in self.saves_for_caller() {
            self.writer.copy(slot, register);
        }
        for (slot, register) in self.slice_of_buffers().into_iter().zip(HostWriter::ARGUMENTS) {
            self.writer.copy(slot, Register(register));
        }
        self.writer.copy(self.home(buffers), Register(HostWriter::ARGUMENTS[0]));
        for &var in &self.allotment.live_at_entry {
            self.writer.copy(self.home(var), Constant(0));
        }
    }

    fn leave(&mut self) {
        self.writer.mark(self.exit);
        for (register, slot) in self.saves_for_caller() {
            self.writer.copy(register, slot);
        }
        self.writer.leave(self.frame_bytes());
    }

    fn call(&mut self, at: usize, target: ValueHome, helper: usize, [first, second]: [Operand; 2]) {
        let live = self.allotment.registers[2 * at + 1];
        let saves = self.saves(HostWriter::VOLATILE, &|register| {
            live >> register & 1 == 1 && Register(register) != target
        });
        for &(register, slot) in &saves {
            self.writer.copy(slot, register);
        }
        // The second value waits, since it may be in the register that the first goes to.
        let waiting = Register(HostWriter::SCRATCH);
        self.writer.copy(waiting, self.value(second));
        let helper = Constant(std::ptr::from_ref(&self.helpers[helper]).expose_provenance() as i64);
        let [buffers, count] = self.slice_of_buffers();
        for (register, value) in
            HostWriter::ARGUMENTS.into_iter().zip([self.value(first), waiting, helper, buffers, count])
        {
            self.writer.copy(Register(register), value);
        }
        self.writer.call((call_helper as *const ()).expose_provenance() as i64);
        self.writer.copy(target, Register(HostWriter::RESULT));
        for &(register, slot) in &saves {
            self.writer.copy(register, slot);
        }
    }
}
