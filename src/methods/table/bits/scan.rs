//! The inner loop: the first cell of a row that too few rays have won.
//!
//! A *tally* counts, for each cell of a row, the losses that some moves lead to. It is held in planes of
//! bits: plane t has a cell's bit set if the count exceeds t. Without a veto there is one plane.

use crate::support::lanes::{Lanes, WORDS};

/// The most winning moves that a veto may call for.
pub const MOST_PLANES: usize = 16;
/// A scan may read this far past the last tally.
pub const SPARE_WORDS: usize = WORDS + 2;

/// Where a tally lies in the arena.
#[derive(Clone, Copy, Debug, Default)]
pub struct BitTally {
    /// The bit of cell 0 in plane 0.
    pub start: usize,
    /// Words from one plane to the next.
    pub stride: usize,
}

impl BitTally {
    pub fn count(self, arena: &[u64], planes: usize, cell: usize) -> usize {
        let bit = self.start + cell;
        (0..planes).take_while(|plane| arena[bit / 64 + plane * self.stride] >> (bit % 64) & 1 != 0).count()
    }

    /// Adds 1 to each cell in `mask`, which lies in this word of plane 0.
    #[inline(always)]
    fn add_word(self, arena: &mut [u64], planes: usize, word: usize, mut mask: u64) {
        for plane in 0..planes {
            let bits = &mut arena[word + plane * self.stride];
            (*bits, mask) = (*bits | mask, *bits & mask);
        }
    }

    #[inline(always)]
    pub fn add(self, arena: &mut [u64], planes: usize, cell: usize) {
        let bit = self.start + cell;
        match planes {
            1 => arena[bit / 64] |= 1 << (bit % 64),
            2 => self.add_word(arena, 2, bit / 64, 1 << (bit % 64)),
            _ => self.add_word(arena, planes, bit / 64, 1 << (bit % 64)),
        }
    }

    /// Adds 1 to each cell from `first` to `last`.
    pub fn add_run(self, arena: &mut [u64], planes: usize, first: usize, last: usize) {
        let (first, last) = (self.start + first, self.start + last);
        for word in first / 64..=last / 64 {
            let from = if word == first / 64 { first % 64 } else { 0 };
            let to = if word == last / 64 { last % 64 } else { 63 };
            self.add_word(arena, planes, word, (!0 << from) & (!0 >> (63 - to)));
        }
    }

    /// Takes 1 from a cell whose count is `count`, and at most the number of planes.
    pub fn lower(self, arena: &mut [u64], count: usize, cell: usize) {
        let bit = self.start + cell;
        arena[bit / 64 + (count - 1) * self.stride] &= !(1 << (bit % 64));
    }

    #[inline(always)]
    pub fn word(self, arena: &[u64], plane: usize, word: usize) -> u64 {
        let first = self.start / 64 + plane * self.stride + word;
        ((u128::from(arena[first + 1]) << 64 | u128::from(arena[first])) >> (self.start % 64)) as u64
    }

    /// One block of one plane, from cell `64 * word` on.
    #[inline(always)]
    pub fn block<L: Lanes>(self, lanes: L, arena: &[u64], plane: usize, word: usize) -> L::Block {
        let first = self.start / 64 + plane * self.stride + word;
        let words: &[u64; WORDS + 1] =
            arena[first..first + WORDS + 1].try_into().expect("the length is fixed");
        match (self.start as u32 % 64, words) {
            (0, [aligned @ .., _]) => lanes.block(*aligned),
            (shift, _) => lanes.shifted(words, shift),
        }
    }
}

/// The first cell from `from` on whose counts in the tallies add up to less than `needed`.
/// Any cell from `end` on means that there is none before `end`.
#[inline(always)]
pub fn first_open<L: Lanes>(
    lanes: L,
    arena: &[u64],
    tallies: impl Iterator<Item = BitTally> + Clone,
    needed: usize,
    from: usize,
    end: usize,
) -> usize {
    let mut word = from / 64;
    // Where losses are dense, the next is in the same word.
    if from > 0 || end <= 64 {
        let open = !won_in_word(arena, tallies.clone(), needed, word) & (!0 << (from % 64));
        if open != 0 {
            return word * 64 + open.trailing_zeros() as usize;
        }
        word += 1;
    }
    while word * 64 < end {
        let won = won(lanes, arena, tallies.clone(), needed, word);
        if !lanes.is_full(won) {
            return word * 64 + lanes.first_zero(won);
        }
        word += WORDS;
    }
    end
}

#[inline(always)]
fn won<L: Lanes>(
    lanes: L,
    arena: &[u64],
    tallies: impl Iterator<Item = BitTally>,
    needed: usize,
    word: usize,
) -> L::Block {
    let (mut once, mut twice) = (lanes.block([0; WORDS]), lanes.block([0; WORDS]));
    if needed == 1 {
        for tally in tallies {
            once = lanes.or(once, tally.block(lanes, arena, 0, word));
        }
        return once;
    }
    if needed == 2 {
        for tally in tallies {
            let one = tally.block(lanes, arena, 0, word);
            twice = lanes.or(lanes.or(twice, tally.block(lanes, arena, 1, word)), lanes.and(once, one));
            once = lanes.or(once, one);
        }
        return twice;
    }
    let mut sum = [once; MOST_PLANES];
    for tally in tallies {
        // Each plane of a tally adds 1 where it is set.
        for plane in 0..needed {
            let mut carry = tally.block(lanes, arena, plane, word);
            for bits in &mut sum[plane..needed] {
                (*bits, carry) = (lanes.or(*bits, carry), lanes.and(*bits, carry));
            }
        }
    }
    sum[needed - 1]
}

#[inline(always)]
fn won_in_word(arena: &[u64], tallies: impl Iterator<Item = BitTally>, needed: usize, word: usize) -> u64 {
    if needed == 1 {
        return tallies.fold(0, |won, tally| won | tally.word(arena, 0, word));
    }
    let mut sum = [0; MOST_PLANES];
    for tally in tallies {
        for plane in 0..needed {
            sum[plane..needed].iter_mut().fold(tally.word(arena, plane, word), |carry, bits| {
                std::mem::replace(bits, *bits | carry) & carry
            });
        }
    }
    sum[needed - 1]
}
