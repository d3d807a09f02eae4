//! A contest problem's own input and output.

pub mod layout;
pub mod say;
