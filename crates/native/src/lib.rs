//! Compiles a small routine to machine code, and runs it.

mod routine;

pub use self::routine::*;

/// Stub.
pub struct Buffer;
