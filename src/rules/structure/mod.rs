//! The shapes that fast methods look for in a form. None of them looks at a name.

pub mod parts;
pub mod symmetry;
