//! The inner loop: the first cell of a row that too few rays have won.
//!
//! A *tally* counts, for each cell of a row, the losses that some moves lead to. It is held in planes of
//! bits: plane t has a cell's bit set if the count exceeds t. Without a veto there is one plane.

/// The most winning moves that a veto may call for.
pub const MOST_PLANES: usize = 32;
/// Words that a scan reads at once. The arena has this many to spare at its end, and one more.
pub const BLOCK: usize = 8;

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
        self.add_word(arena, planes, bit / 64, 1 << (bit % 64));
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

    /// `WORDS` words of one plane, from cell `64 * word` on. The compiler makes vectors of these loops.
    #[inline(always)]
    fn load<const WORDS: usize>(self, arena: &[u64], plane: usize, word: usize) -> [u64; WORDS] {
        let (first, shift) = (self.start / 64 + plane * self.stride + word, self.start % 64);
        let words = &arena[first..first + WORDS + 1];
        if shift == 0 {
            return std::array::from_fn(|index| words[index]);
        }
        std::array::from_fn(|index| words[index] >> shift | words[index + 1] << (64 - shift))
    }
}

/// The first cell from `from` on whose counts in the `chosen` tallies add up to less than `needed`.
/// Any cell from `end` on means that there is none before `end`.
#[inline(always)]
pub fn first_open(
    arena: &[u64],
    tallies: &[Tally],
    chosen: &[usize],
    needed: usize,
    from: usize,
    end: usize,
) -> usize {
    let mut word = from / 64;
    // Where losses are dense, the next is in the same word.
    if from > 0 || end <= 64 {
        let [won] = won::<1>(arena, tallies, chosen, needed, word);
        let open = !won & (!0 << (from % 64));
        if open != 0 {
            return word * 64 + open.trailing_zeros() as usize;
        }
        word += 1;
    }
    while word * 64 < end {
        let won = won::<BLOCK>(arena, tallies, chosen, needed, word);
        if won.iter().fold(!0, |all, word| all & word) != !0 {
            let open = won
                .iter()
                .enumerate()
                .fold(0u32, |open, (index, &word)| open | u32::from(word != !0) << index);
            let index = open.trailing_zeros() as usize % BLOCK;
            return (word + index) * 64 + won[index].trailing_ones() as usize;
        }
        word += BLOCK;
    }
    end
}

#[inline(always)]
fn won<const WORDS: usize>(
    arena: &[u64],
    tallies: &[Tally],
    chosen: &[usize],
    needed: usize,
    word: usize,
) -> [u64; WORDS] {
    let (mut once, mut twice) = ([0; WORDS], [0; WORDS]);
    match needed {
        1 => {
            for &tally in chosen {
                let more = tallies[tally].load::<WORDS>(arena, 0, word);
                once = std::array::from_fn(|index| once[index] | more[index]);
            }
            once
        }
        2 => {
            for &tally in chosen {
                let (one, two) = (
                    tallies[tally].load::<WORDS>(arena, 0, word),
                    tallies[tally].load::<WORDS>(arena, 1, word),
                );
                twice = std::array::from_fn(|index| twice[index] | two[index] | once[index] & one[index]);
                once = std::array::from_fn(|index| once[index] | one[index]);
            }
            twice
        }
        _ => won_many_times(arena, tallies, chosen, needed, word),
    }
}

#[inline(never)]
fn won_many_times<const WORDS: usize>(
    arena: &[u64],
    tallies: &[Tally],
    chosen: &[usize],
    needed: usize,
    word: usize,
) -> [u64; WORDS] {
    let mut sum = [[0; WORDS]; MOST_PLANES];
    for &tally in chosen {
        // Each plane of a tally adds 1 where it is set.
        for plane in 0..needed {
            let mut carry = tallies[tally].load::<WORDS>(arena, plane, word);
            for bits in &mut sum[..needed] {
                (*bits, carry) = (
                    std::array::from_fn(|index| bits[index] | carry[index]),
                    std::array::from_fn(|index| bits[index] & carry[index]),
                );
            }
        }
    }
    sum[needed - 1]
}
