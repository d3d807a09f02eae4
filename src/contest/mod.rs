//! A contest problem's own input and output: answering it, making cases for it, and testing a program on them.

pub mod case;
pub mod examiner;
pub mod layout;
pub mod named;
pub mod read;
pub mod sample;
pub mod say;
#[cfg(not(target_family = "wasm"))]
pub mod stress;
pub mod suite;
mod write;

use self::layout::InputLayout;
use self::say::Say;
use crate::rules::Definition;

/// What a problem's statement says.
#[derive(Clone, Copy)]
pub struct ProblemStatement<'a> {
    pub definition: &'a Definition,
    pub layout: &'a InputLayout,
    pub say: &'a Say,
    /// The heaps are given in strictly increasing order.
    pub is_increasing: bool,
}
