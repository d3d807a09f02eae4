//! Sets of examples, one bit each.

use std::ops::{BitAnd, Not};

use super::examples::MOST_EXAMPLES;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ExampleBits([u64; MOST_EXAMPLES / 64]);

impl ExampleBits {
    #[inline(always)]
    pub fn of_pairs(left: &[i32], right: &[i32], test: impl Fn(i32, i32) -> bool) -> Self {
        let mut flags = [0u8; MOST_EXAMPLES];
        flags
            .iter_mut()
            .zip(left.iter().zip(right))
            .for_each(|(flag, (&left, &right))| *flag = test(left, right).into());
        // The product gathers the lowest bit of each of eight bytes in its top byte.
        let mut words = [0; MOST_EXAMPLES / 64];
        for (word, flags) in
            words.iter_mut().zip(flags[..left.len().next_multiple_of(64)].as_chunks::<64>().0)
        {
            for &eight in flags.as_chunks::<8>().0.iter().rev() {
                *word = (*word << 8) | (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
            }
        }
        Self(words)
    }

    /// The same for a set and for its opposite, among the examples in `all`.
    #[inline(always)]
    pub fn up_to_negation(self, all: Self) -> Self {
        if self.0[0] & 1 == 0 { self } else { !self & all }
    }

    pub fn of(values: &[i32], test: impl Fn(i32) -> bool) -> Self {
        Self::of_pairs(values, values, |value, _| test(value))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let [first, second, third, fourth] = self.0;
        first.count_ones() + second.count_ones() + third.count_ones() + fourth.count_ones()
    }
}

impl BitAnd for ExampleBits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        let (own, other) = (self.0, other.0);
        Self([own[0] & other[0], own[1] & other[1], own[2] & other[2], own[3] & other[3]])
    }
}

impl Not for ExampleBits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let [first, second, third, fourth] = self.0;
        Self([!first, !second, !third, !fourth])
    }
}
