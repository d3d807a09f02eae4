//! The cells of a table that lose, in as few bytes as they need.

use std::ops::Range;

use crate::budget::{Account, Budget};
use crate::error::Result;
use crate::support::lanes::bits;

pub struct Losses {
    /// One bit a cell, or where losses are rare, the numbers of their cells.
    words: Vec<u64>,
    is_sparse: bool,
    account: Account,
}

impl Losses {
    pub fn new(cells: usize, is_sparse: bool, budget: &Budget) -> Result<Self> {
        let mut account = budget.account();
        Ok(Self {
            words: account.filled(if is_sparse { 0 } else { cells.div_ceil(64) }, 0)?,
            is_sparse,
            account,
        })
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) -> Result<()> {
        if self.is_sparse {
            return self.account.push(&mut self.words, cell as u64);
        }
        self.words[cell / 64] |= 1 << (cell % 64);
        Ok(())
    }

    /// Joins the losses of the strips of one table. A sparse set can be read only after this.
    pub fn joined(mut self, others: impl Iterator<Item = Losses>) -> Result<Losses> {
        for other in others {
            self.account.make_room(&mut self.words, other.words.len())?;
            self.words.extend(&other.words);
        }
        if self.is_sparse {
            self.words.sort_unstable();
        }
        Ok(self)
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        if self.is_sparse {
            self.words.binary_search(&(cell as u64)).is_ok()
        } else {
            self.words[cell / 64] >> (cell % 64) & 1 != 0
        }
    }

    pub fn count(&self) -> usize {
        if self.is_sparse {
            return self.words.len();
        }
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn each_among(&self, cells: Range<usize>, mut visit: impl FnMut(usize)) {
        if self.is_sparse {
            let later = &self.words[self.words.partition_point(|&cell| cell < cells.start as u64)..];
            return later
                .iter()
                .map(|&cell| cell as usize)
                .take_while(|&cell| cell < cells.end)
                .for_each(visit);
        }
        for index in cells.start / 64..cells.end.div_ceil(64) {
            let in_word = bits(self.words[index]).map(|bit| index * 64 + bit as usize);
            in_word.filter(|cell| cells.contains(cell)).for_each(&mut visit);
        }
    }

    /// In increasing order.
    pub fn cells(&self) -> Box<dyn Iterator<Item = usize> + '_> {
        if self.is_sparse {
            return Box::new(self.words.iter().map(|&cell| cell as usize));
        }
        Box::new(
            self.words
                .iter()
                .enumerate()
                .flat_map(|(index, &word)| bits(word).map(move |bit| index * 64 + bit as usize)),
        )
    }
}
