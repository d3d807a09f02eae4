//! The inner loop: the first cell of a row that too few rays have won.
//!
//! A *tally* counts, for each cell of a row, the losses that some moves lead to. It is held in planes of
//! bits: plane t has a cell's bit set if the count exceeds t. Without a veto there is one plane.

use crate::lanes::{Lanes, WORDS};

/// The most winning moves that a veto may call for.
pub const MOST_PLANES: usize = 16;
/// Words that a scan reads at once. The arena has this many to spare at its end, and one more.
pub const SCANNED: usize = 2 * WORDS;

/// Where a tally lies in the arena.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The bit of cell 0 in plane 0.
    pub start: usize,
    /// Words from one plane to the next.
    pub stride: usize,
}

impl Tally {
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
    fn word(self, arena: &[u64], plane: usize, word: usize) -> u64 {
        let first = self.start / 64 + plane * self.stride + word;
        ((u128::from(arena[first + 1]) << 64 | u128::from(arena[first])) >> (self.start % 64)) as u64
    }

    /// Two blocks of one plane, from cell `64 * word` on.
    #[inline(always)]
    fn blocks<L: Lanes>(self, lanes: L, arena: &[u64], plane: usize, word: usize) -> [L::Block; 2] {
        let first = self.start / 64 + plane * self.stride + word;
        let words: &[u64; SCANNED + 1] =
            arena[first..first + SCANNED + 1].try_into().expect("the length is fixed");
        let (low, high): (&[u64; WORDS + 1], &[u64; WORDS + 1]) =
            (words.first_chunk().expect("it is longer"), words.last_chunk().expect("it is longer"));
        match self.start as u32 % 64 {
            0 => {
                let ([low @ .., _], [high @ .., _]) = (low, high);
                [lanes.block(*low), lanes.block(*high)]
            }
            shift => [lanes.shifted(low, shift), lanes.shifted(high, shift)],
        }
    }
}

/// Some tallies, whose counts add up.
#[derive(Clone, Copy)]
pub struct Sum<'a> {
    pub arena: &'a [u64],
    pub tallies: &'a [Tally],
    pub chosen: &'a [usize],
}

impl Sum<'_> {
    /// The first cell from `from` on whose count is below `needed`. Any cell from `end` on means that there is none before `end`.
    #[inline(always)]
    pub fn first_open<L: Lanes>(self, lanes: L, needed: usize, from: usize, end: usize) -> usize {
        let mut word = from / 64;
        // Where losses are dense, the next is in the same word.
        if from > 0 || end <= 64 {
            let open = !self.won_in_word(needed, word) & (!0 << (from % 64));
            if open != 0 {
                return word * 64 + open.trailing_zeros() as usize;
            }
            word += 1;
        }
        while word * 64 < end {
            let won = self.won(lanes, needed, word);
            let unfilled = lanes.unfilled_words(won[0]) | lanes.unfilled_words(won[1]) << WORDS;
            if unfilled != 0 {
                let index = unfilled.trailing_zeros() as usize % SCANNED;
                return (word + index) * 64
                    + [lanes.words(won[0]), lanes.words(won[1])].as_flattened()[index].trailing_ones()
                        as usize;
            }
            word += SCANNED;
        }
        end
    }

    #[inline(always)]
    fn won<L: Lanes>(self, lanes: L, needed: usize, word: usize) -> [L::Block; 2] {
        let mut once = [lanes.block([0; WORDS]); 2];
        let mut twice = once;
        if needed == 1 {
            for &tally in self.chosen {
                let one = self.tallies[tally].blocks(lanes, self.arena, 0, word);
                once = [lanes.or(once[0], one[0]), lanes.or(once[1], one[1])];
            }
            return once;
        }
        if needed == 2 {
            for &tally in self.chosen {
                let tally = self.tallies[tally];
                let (one, two) =
                    (tally.blocks(lanes, self.arena, 0, word), tally.blocks(lanes, self.arena, 1, word));
                for half in 0..2 {
                    twice[half] =
                        lanes.or(lanes.or(twice[half], two[half]), lanes.and(once[half], one[half]));
                    once[half] = lanes.or(once[half], one[half]);
                }
            }
            return twice;
        }
        let mut sum = [once; MOST_PLANES];
        for &tally in self.chosen {
            // Each plane of a tally adds 1 where it is set.
            for plane in 0..needed {
                let mut carry = self.tallies[tally].blocks(lanes, self.arena, plane, word);
                for bits in &mut sum[plane..needed] {
                    for half in 0..2 {
                        (bits[half], carry[half]) =
                            (lanes.or(bits[half], carry[half]), lanes.and(bits[half], carry[half]));
                    }
                }
            }
        }
        sum[needed - 1]
    }

    #[inline(always)]
    fn won_in_word(self, needed: usize, word: usize) -> u64 {
        let chosen = self.chosen.iter().map(|&tally| self.tallies[tally]);
        if needed == 1 {
            return chosen.fold(0, |won, tally| won | tally.word(self.arena, 0, word));
        }
        let mut sum = [0; MOST_PLANES];
        for tally in chosen {
            for plane in 0..needed {
                sum[plane..needed].iter_mut().fold(tally.word(self.arena, plane, word), |carry, bits| {
                    std::mem::replace(bits, *bits | carry) & carry
                });
            }
        }
        sum[needed - 1]
    }
}
