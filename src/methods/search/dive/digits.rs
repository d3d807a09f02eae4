//! Keys in which each slot is a digit, so that a move adds an amount to the key.

use super::memo::StateKey;
use crate::structure::interval::Interval;

/// A key has two words of so many bits, and no digit lies in both.
pub const WORD_BITS: u32 = 62;

#[derive(Clone, Copy, Default)]
pub struct KeyDigit {
    /// The value that 0 stands for.
    pub low: i64,
    pub radix: i64,
    pub word: usize,
    pub stride: i64,
}

pub struct KeyDigits {
    pub digits: Vec<KeyDigit>,
    /// Each word is less than this.
    pub volumes: [i64; 2],
}

#[inline(always)]
pub fn joined([low, high]: [i64; 2]) -> StateKey {
    StateKey::from(high as u64) << WORD_BITS | StateKey::from(low as u64)
}

#[inline(always)]
pub fn words_of(key: StateKey) -> [i64; 2] {
    [key as i64 & ((1 << WORD_BITS) - 1), (key >> WORD_BITS) as i64]
}

impl KeyDigit {
    /// What the value adds to its word. `None` if it is out of range.
    #[inline(always)]
    pub fn worth(&self, value: i64) -> Option<i64> {
        value
            .checked_sub(self.low)
            .filter(|digit| (0..self.radix).contains(digit))
            .map(|digit| digit * self.stride)
    }
}

impl KeyDigits {
    /// The memories count least, and the slot after them most. `None` if two words are too few.
    pub fn new(ranges: &[Interval], memories: usize) -> Option<Self> {
        let (mut digits, mut volumes, mut word) = (vec![KeyDigit::default(); ranges.len()], [1; 2], 0);
        for slot in (0..memories).chain((memories..ranges.len()).rev()) {
            let radix = ranges[slot].high - ranges[slot].low + 1;
            word = (word..2).find(|&word| radix * i128::from(volumes[word]) <= 1 << WORD_BITS)?;
            let (low, radix) = (ranges[slot].low as i64, radix as i64);
            digits[slot] = KeyDigit { low, radix, word, stride: volumes[word] };
            volumes[word] *= radix;
        }
        Some(Self { digits, volumes })
    }

    pub fn words(&self) -> usize {
        if self.volumes[1] > 1 { 2 } else { 1 }
    }

    pub fn bound(&self) -> StateKey {
        joined(self.volumes.map(|volume| volume - 1)) + 1
    }

    #[inline]
    pub fn key(&self, values: &[i64]) -> Option<StateKey> {
        let mut words = [0; 2];
        for (digit, &value) in self.digits.iter().zip(values) {
            words[digit.word] += digit.worth(value)?;
        }
        (values.len() == self.digits.len()).then(|| joined(words))
    }

    #[inline]
    pub fn read(&self, key: StateKey, values: &mut Vec<i64>) {
        let words = words_of(key);
        values.clear();
        values.extend(
            self.digits.iter().map(|digit| digit.low + words[digit.word] / digit.stride % digit.radix),
        );
    }
}
