//! Executable memory, and the calls into it and out of it.

#![allow(unsafe_code)]

use dynasmrt::cache_control;
use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};

use crate::{Buffer, Callback, Item, Routine};

/// On x86-64 the calls follow System V on every system, so that Windows needs no code of its own.
macro_rules! calls {
    ($convention:literal) => {
        type EntryPoint = unsafe extern $convention fn(*const Buffer, usize) -> i64;

        /// A panic cannot unwind out of this, so it never meets a frame of machine code.
        ///
        /// # Safety
        ///
        /// `buffers` and `count` must be the parts of a live slice.
        pub unsafe extern $convention fn call_helper(
            first: i64,
            second: i64,
            helper: &Callback,
            buffers: *const Buffer,
            count: usize,
        ) -> i64 {
            // SAFETY: The caller's promise.
            helper(unsafe { std::slice::from_raw_parts(buffers, count) }, first, second)
        }
    };
}

#[cfg(target_arch = "x86_64")]
calls!("sysv64");
#[cfg(target_arch = "aarch64")]
calls!("C");

pub struct MachineCode {
    entry: EntryPoint,
    arrays: Vec<(Item, usize)>,
    memory: ExecutableBuffer,
    /// The code points into this.
    _helpers: Vec<Callback>,
}

impl MachineCode {
    pub fn new(routine: &Routine) -> Option<Self> {
        let helpers = routine.helpers.clone();
        let bytes = super::compile(routine, &helpers)?;
        // The pages are never writable and executable at once.
        let mut memory = MutableBuffer::new(bytes.len()).ok()?;
        memory.set_len(bytes.len());
        memory.copy_from_slice(&bytes);
        let memory = memory.make_exec().ok()?;
        flush_instruction_cache(&memory);
        // SAFETY: The code starts with a function of this type.
        let entry = unsafe { std::mem::transmute::<*const u8, EntryPoint>(memory.as_ptr()) };
        Some(Self { entry, arrays: routine.arrays.clone(), memory, _helpers: helpers })
    }

    #[inline]
    pub fn run(&self, buffers: &[Buffer]) -> i64 {
        let fits =
            |(buffer, &(item, len)): (&Buffer, &(Item, usize))| buffer.item() == item && buffer.len() >= len;
        assert!(
            buffers.len() >= self.arrays.len() && buffers.iter().zip(&self.arrays).all(fits),
            "the buffers do not match the arrays of the routine"
        );
        cache_control::prepare_for_execution(&self.memory);
        // SAFETY: The code touches only its own frame, and the arrays within their declared lengths, which the buffers
        // cover. `self` keeps the code and the helpers alive.
        unsafe { (self.entry)(buffers.as_ptr(), buffers.len()) }
    }
}

#[cfg(not(windows))]
fn flush_instruction_cache(code: &[u8]) {
    cache_control::synchronize_icache(code);
}

/// Windows asks programs to leave this to the system.
#[cfg(windows)]
fn flush_instruction_cache(code: &[u8]) {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetCurrentProcess() -> isize;
        fn FlushInstructionCache(process: isize, start: *const u8, size: usize) -> i32;
    }
    // SAFETY: The range is that of a live slice in this process.
    unsafe { FlushInstructionCache(GetCurrentProcess(), code.as_ptr(), code.len()) };
}
