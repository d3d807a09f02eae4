//! What every layer of nimlab shares: errors, integers of any size, limits and budgets.
//!
//! This crate is internal. Use `nimlab`, which re-exports the parts that are promised to stay.
//! Items marked `doc(hidden)` serve the other crates of the workspace, and may change in any release.

pub mod budget;
pub mod error;
pub mod input;
pub mod limits;
pub mod machine;
pub mod number;
pub mod sorting;
pub mod stack;
pub mod system;
pub mod wording;

pub use nimlab_words::{self as words, Language, Text, text};
