//! The `nimlab` command.

fn main() {}
