//! Random games that always end.

mod catalogue;
mod family;
mod rule;
mod twists;

use fastrand::Rng;

pub use self::catalogue::catalogue_game;
pub use self::rule::{Demands, random_game};

fn one_of<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())].clone()
}

fn one_in(rng: &mut Rng, odds: u32) -> bool {
    rng.u32(..odds) == 0
}

/// One of several format strings.
macro_rules! any_text {
    ($rng:expr, $($text:literal),+ $(,)?) => {
        $crate::generate::one_of($rng, &[$(format_args!($text).to_string()),+])
    };
}
use any_text;
