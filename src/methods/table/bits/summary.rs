//! The tally of a straight line, with the *summary* that follows each of its planes: one bit for each full word.
//!
//! In games like Nim, nearly every word before a row's loss is full in some one tally. So the summaries lead almost
//! straight to the loss, however long the row is. A full word may lack its bit, which only costs a look at it.

#[derive(Clone, Copy)]
pub struct SummedTally {
    /// Where plane 0 starts in the arena.
    pub first: usize,
    /// The words of a plane without its summary, and with it. A row of one word has no summary.
    pub words: usize,
    pub stride: usize,
}

impl SummedTally {
    /// The words of a plane with its summary.
    pub fn stride_for(words: usize) -> usize {
        if words > 1 { words + words.div_ceil(64) } else { words }
    }

    #[inline(always)]
    pub fn place(self, plane: usize, word: usize) -> usize {
        self.first + plane * self.stride + word
    }

    /// One bit for each of the words from `64 * group` on that is full.
    #[inline(always)]
    pub fn full_words(self, arena: &[u64], plane: usize, group: usize) -> u64 {
        if self.words > 1 { arena[self.place(plane, self.words + group)] } else { 0 }
    }

    /// Adds 1 to the one cell of this word that is in `mask`.
    #[inline(always)]
    pub fn add(self, arena: &mut [u64], planes: usize, word: usize, mut mask: u64) {
        for plane in 0..planes {
            let bits = &mut arena[self.place(plane, word)];
            let before = std::mem::replace(bits, *bits | mask);
            // As a branch that is seldom taken, this lets the next row read the summary without waiting.
            if before == !mask {
                std::hint::cold_path();
                if self.words > 1 {
                    arena[self.place(plane, self.words + word / 64)] |= 1 << (word % 64);
                }
            }
            mask &= before;
        }
    }
}
