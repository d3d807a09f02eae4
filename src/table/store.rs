//! Finished cells of a table, in as few bytes as they need.

use crate::budget::{Account, Budget};
use crate::error::Result;

/// The cells that lose.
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

    /// A sparse set can be read only after this.
    pub fn finish(&mut self) {
        if self.is_sparse {
            self.words.sort_unstable();
        }
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        if self.is_sparse {
            self.words.binary_search(&(cell as u64)).is_ok()
        } else {
            self.words[cell / 64] >> (cell % 64) & 1 != 0
        }
    }

    /// In increasing order.
    pub fn cells(&self) -> Box<dyn Iterator<Item = usize> + '_> {
        if self.is_sparse {
            return Box::new(self.words.iter().map(|&cell| cell as usize));
        }
        Box::new(self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        }))
    }
}

/// A value for each cell. Cells widen when a value first needs it.
pub struct Values {
    pub cells: Cells,
    account: Account,
}

pub enum Cells {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

/// Runs the body with `cells` bound to the vector, whatever its width.
macro_rules! at_any_width {
    ($source:expr, $cells:ident => $body:expr) => {
        match $source {
            $crate::table::store::Cells::Narrow($cells) => $body,
            $crate::table::store::Cells::Medium($cells) => $body,
            $crate::table::store::Cells::Wide($cells) => $body,
        }
    };
}
pub(crate) use at_any_width;

pub trait Cell: Copy + Into<u32> + TryFrom<u32> {
    #[inline(always)]
    fn value(self) -> u32 {
        self.into()
    }

    /// False if the value does not fit.
    #[inline(always)]
    fn store(&mut self, value: u32) -> bool {
        Self::try_from(value).map(|value| *self = value).is_ok()
    }
}

impl<T: Copy + Into<u32> + TryFrom<u32>> Cell for T {}

impl Values {
    pub fn new(cells: usize, budget: &Budget) -> Result<Self> {
        let mut account = budget.account();
        Ok(Self { cells: Cells::Narrow(account.filled(cells, 0)?), account })
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> u32 {
        at_any_width!(&self.cells, cells => cells[cell].value())
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, value: u32) -> Result<()> {
        while !at_any_width!(&mut self.cells, cells => cells[cell].store(value)) {
            self.widen()?;
        }
        Ok(())
    }

    #[cold]
    fn widen(&mut self) -> Result<()> {
        fn widened<From: Copy, To: std::convert::From<From>>(
            cells: &[From],
            account: &mut Account,
        ) -> Result<Vec<To>> {
            let mut wider = Vec::new();
            account.make_room(&mut wider, cells.len())?;
            wider.extend(cells.iter().map(|&cell| To::from(cell)));
            account.refund(size_of_val(cells) as u64);
            Ok(wider)
        }
        self.cells = match &self.cells {
            Cells::Narrow(cells) => Cells::Medium(widened(cells, &mut self.account)?),
            Cells::Medium(cells) => Cells::Wide(widened(cells, &mut self.account)?),
            Cells::Wide(_) => unreachable!("every value fits in 32 bits"),
        };
        Ok(())
    }
}
