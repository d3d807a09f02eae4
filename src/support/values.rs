//! Small values by the million, in as few bytes as they need.

use std::ops::{BitOr, BitXor, Range};

use crate::budget::{Account, Budget};
use crate::error::Result;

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
            $crate::support::values::Cells::Narrow($cells) => $body,
            $crate::support::values::Cells::Medium($cells) => $body,
            $crate::support::values::Cells::Wide($cells) => $body,
        }
    };
}
pub(crate) use at_any_width;

pub trait Cell:
    Copy + Default + Ord + Send + Sync + BitXor<Output = Self> + BitOr<Output = Self> + Into<u32> + TryFrom<u32>
{
    #[inline(always)]
    fn of(value: u32) -> Option<Self> {
        Self::try_from(value).ok()
    }

    #[inline(always)]
    fn value(self) -> u32 {
        self.into()
    }

    /// False if the value does not fit.
    #[inline(always)]
    fn store(&mut self, value: u32) -> bool {
        Self::of(value).map(|value| *self = value).is_some()
    }
}

impl Cell for u8 {}
impl Cell for u16 {}
impl Cell for u32 {}

impl Values {
    pub fn new(cells: usize, budget: &Budget) -> Result<Self> {
        let mut account = budget.account();
        Ok(Self { cells: Cells::Narrow(account.filled(cells, 0)?), account })
    }

    /// Cells that hold values up to `largest` without widening.
    pub fn wide_enough(cells: usize, largest: u32, budget: &Budget) -> Result<Self> {
        let mut values = Self::new(1, budget)?;
        values.set(0, largest)?;
        at_any_width!(&mut values.cells, old => *old = values.account.filled(cells, 0)?);
        Ok(values)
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

    pub fn len(&self) -> usize {
        at_any_width!(&self.cells, cells => cells.len())
    }

    pub fn push(&mut self, value: u32) -> Result<()> {
        at_any_width!(&mut self.cells, cells => self.account.push(cells, 0))?;
        self.set(self.len() - 1, value).inspect_err(|_| self.truncate(self.len() - 1))
    }

    pub fn extend(&mut self, values: &[u32]) -> Result<()> {
        let largest = values.iter().copied().fold(0, u32::max);
        while u64::from(largest) >> (8 * self.bytes().1) != 0 {
            self.widen()?;
        }
        at_any_width!(&mut self.cells, cells => {
            let start = cells.len();
            self.account.make_room(cells, values.len())?;
            cells.resize(start + values.len(), 0);
            cells[start..].iter_mut().zip(values).for_each(|(cell, &value)| *cell = Cell::of(value).unwrap_or(0));
        });
        Ok(())
    }

    /// The new cells are 0.
    pub fn lengthen(&mut self, length: usize) -> Result<()> {
        let extra = length.saturating_sub(self.len());
        at_any_width!(&mut self.cells, cells => {
            self.account.make_room(cells, extra)?;
            cells.resize(cells.len() + extra, 0);
        });
        Ok(())
    }

    pub fn truncate(&mut self, length: usize) {
        at_any_width!(&mut self.cells, cells => cells.truncate(length));
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..self.len()).map(|cell| self.get(cell))
    }

    /// Appends so many evenly spaced cells.
    pub fn read(&self, first: usize, spacing: usize, length: usize, into: &mut Vec<u32>) {
        at_any_width!(&self.cells, cells => match (spacing, length) {
            (1, 1..) => into.extend(cells[first..first + length].iter().map(|cell| cell.value())),
            _ => into.extend((0..length).map(|step| cells[first + step * spacing].value())),
        })
    }

    pub fn count_zeros(&self, among: Range<usize>) -> usize {
        // A tally of one byte lets a vector hold as many as it can.
        const CELLS_A_TALLY: usize = 192;
        at_any_width!(&self.cells, cells => {
            let tallies = cells[among].chunks(CELLS_A_TALLY).map(|cells| {
                cells.iter().fold(0u8, |zeros, &cell| zeros + u8::from(cell == 0))
            });
            tallies.map(usize::from).sum()
        })
    }

    pub fn largest(&self) -> u32 {
        at_any_width!(&self.cells, cells => cells.iter().copied().fold(0, Ord::max).value())
    }

    /// The cells as they lie in memory, and the bytes in each.
    pub fn bytes(&self) -> (&[u8], usize) {
        at_any_width!(&self.cells, cells => (bytemuck::cast_slice(cells), size_of_val(&cells.first().copied().unwrap_or(0))))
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

/// Keeps a long sequence of values between runs.
pub trait Keeper: Send + Sync {
    /// Appends the values of an earlier run.
    fn resume(&self, values: &mut Values) -> Result<()>;
    /// Is offered the first `length` values now and then, and once more when the work ends.
    fn keep(&self, values: &Values, length: usize, is_last: bool) -> Result<()>;
}
