//! Room on the stack for the deepest rule that the limits allow.
//!
//! No system's default will do: a main thread has 1 MiB on Windows, and other threads have less on macOS and musl.

use std::thread;

/// Enough for an unoptimised build, twice over. Only the pages that are touched cost memory.
pub const STACK_BYTES: usize = 16 << 20;

/// For every thread that may work on a rule.
pub fn roomy_thread() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Runs `work` on this thread, which may be the caller's, and moves to a larger stack if this one is short.
#[cfg(not(target_family = "wasm"))]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    const NEEDED_BYTES: usize = if cfg!(debug_assertions) { 6 << 20 } else { 3 << 19 };
    stacker::maybe_grow(NEEDED_BYTES, STACK_BYTES, work)
}

/// Runs `work` on this thread, but on a stack as large as a [`roomy_thread`] has. That is far quicker than starting one.
#[cfg(not(target_family = "wasm"))]
pub fn on_roomy_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_BYTES, work)
}

/// `wasm/build.rs` sizes the only stack there is.
#[cfg(target_family = "wasm")]
pub fn with_room<T>(work: impl FnOnce() -> T) -> T {
    work()
}
