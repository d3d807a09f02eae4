//! The greatest common divisor, for the small numbers that tables have.

use std::sync::LazyLock;

const SIDE: usize = 256;

/// Most of Euclid's steps are on small numbers, and a table saves those.
static SMALL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut table = vec![0; SIDE * SIDE];
    for larger in 0..SIDE {
        table[larger * SIDE] = larger as u8;
        for smaller in 1..larger {
            table[larger * SIDE + smaller] = table[smaller * SIDE + larger % smaller];
        }
    }
    table
});

pub fn gcd(first: u32, second: u32) -> u32 {
    let (mut larger, mut smaller) = (first.max(second), first.min(second));
    while smaller as usize >= SIDE {
        (larger, smaller) = (smaller, larger % smaller);
    }
    larger.checked_rem(smaller).map_or(larger, |rest| SMALL[smaller as usize * SIDE + rest as usize].into())
}
