//! Prints the Grundy values of subtract-a-square up to the given heap, as the crate `cgt` finds them.

use std::io::{BufWriter, Write};

use cgt::short::impartial::games::subtraction::Sub;

fn main() -> std::io::Result<()> {
    let max: u32 = std::env::args().nth(1).and_then(|max| max.parse().ok()).expect("the largest heap");
    let game = Sub::new((1..=max.isqrt()).map(|root| root * root).collect());
    let mut out = BufWriter::new(std::io::stdout().lock());
    game.grundy_sequence().take(max as usize + 1).try_for_each(|value| writeln!(out, "{}", value.value()))
}
