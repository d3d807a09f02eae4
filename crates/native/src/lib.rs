//! Compiles a small routine to machine code, and runs it.
//!
//! This is nimlab's one crate with `unsafe` code, which is in `buffer` and `machine::memory`. Its interface is safe for
//! any [`Routine`]: an index is checked against the declared length of its array, and a run checks the buffers against
//! those lengths.
//!
//! ```
//! use nimlab_native::{Array, Buffer, Executable, Directive::*, Item, Label, Operand, Routine, Var};
//!
//! let (item, missing) = (Var(0), Label(0));
//! let code = vec![
//!     Load(item, (Array(0), Operand::Const(2)), missing),
//!     Return(Operand::Var(item)),
//!     Mark(missing),
//!     Return(Operand::Const(-1)),
//! ];
//! let routine = Routine { code, arrays: vec![(Item::Byte, 3)], helpers: vec![] };
//! if let Some(executable) = Executable::new(&routine) {
//!     assert_eq!(executable.run(&[Buffer::new(&mut [5u8, 6, 7])]), 7);
//! }
//! ```

mod buffer;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod machine;
mod routine;

pub use self::buffer::{Buffer, Storable};
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use self::machine::MachineCode;
pub use self::routine::*;
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
use self::unsupported::NoMachineCode as MachineCode;

/// Whether routines can be compiled for this kind of processor: x86-64 or AArch64.
pub const IS_SUPPORTED: bool = cfg!(all(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    target_pointer_width = "64",
    target_endian = "little"
));

/// A compiled routine. Several threads may run it at once.
pub struct Executable(MachineCode);

impl Executable {
    /// There is none if the processor lacks an instruction that is needed, the system refuses executable memory, or
    /// the routine is ill-formed or too large.
    pub fn new(routine: &Routine) -> Option<Self> {
        if IS_SUPPORTED { MachineCode::new(routine).map(Self) } else { None }
    }

    /// Runs the routine to its end, and gives its result. It allocates nothing.
    ///
    /// # Panics
    ///
    /// Unless each array has a buffer of the declared type, and of at least the declared length.
    #[inline]
    pub fn run(&self, buffers: &[Buffer]) -> i64 {
        self.0.run(buffers)
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod unsupported {
    use crate::{Buffer, Routine};

    pub enum NoMachineCode {}

    impl NoMachineCode {
        pub fn new(_: &Routine) -> Option<Self> {
            None
        }

        pub fn run(&self, _: &[Buffer]) -> i64 {
            match *self {}
        }
    }
}
