//! Sets of Grundy values.

use crate::support::lanes::{Lanes, bits};

#[derive(Clone, Debug, Default)]
pub struct Set {
    pub words: Vec<u64>,
}

impl Set {
    /// An empty set for values below `bound`.
    pub fn new(bound: usize) -> Self {
        Self { words: vec![0; bound.div_ceil(64)] }
    }

    #[inline(always)]
    pub fn insert(&mut self, value: u32) {
        self.words[value as usize / 64] |= 1 << (value % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, value: u32) {
        self.words[value as usize / 64] &= !(1 << (value % 64));
    }

    #[inline(always)]
    pub fn contains(&self, value: u32) -> bool {
        self.words.get(value as usize / 64).is_some_and(|word| word >> (value % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn add_all(&mut self, other: &Set) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word |= other);
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Set) {
        self.words.clone_from(&other.words);
    }

    /// The values that it lacks, in increasing order, up to its bound.
    #[inline(always)]
    pub fn missing(&self) -> impl Iterator<Item = u32> {
        self.words.iter().zip(0..).flat_map(|(&word, index)| bits(!word).map(move |bit| index * 64 + bit))
    }

    #[inline(always)]
    pub fn mex(&self) -> u32 {
        let full = self.words.iter().take_while(|&&word| word == !0).count();
        full as u32 * 64 + self.words.get(full).map_or(0, |word| word.trailing_ones())
    }
}

/// Makes `set` that of the places where `marks` is 1, and clears those marks.
#[inline(always)]
pub fn take_marks<L: Lanes>(lanes: L, marks: &mut [u8], set: &mut [u64]) {
    for (word, marks) in set.iter_mut().zip(marks.as_chunks_mut::<64>().0) {
        *word = lanes.packed(marks);
        marks.fill(0);
    }
}

/// A power of two above the largest value, and so above every XOR of values.
pub fn bound_for(largest: u32) -> usize {
    (largest as usize + 1).next_power_of_two().max(64)
}
