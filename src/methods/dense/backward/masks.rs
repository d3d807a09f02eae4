//! Reversed moves for the first few formulas that are met: a bit for each at the cells that it leads to.
//!
//! Most games need no more, and the bits are set in vector loops however the cells with a move are scattered.

use std::ops::Range;

use crate::budget::{Account, Budget};
use crate::error::Result;

pub const MOST_FORMULAS: usize = 24;

/// The target is `slope * source + offset`. The slope is not 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveFormula {
    pub slope: i64,
    pub offset: i64,
}

/// Undoes a formula with no division: an exact quotient is a shift and a product with an inverse modulo 2^64.
#[derive(Clone, Copy, Default)]
struct UndoneFormula {
    offset: i64,
    shift: u32,
    inverse: i64,
}

pub struct FormulaMasks {
    cells: usize,
    most: usize,
    formulas: Vec<MoveFormula>,
    undone: [UndoneFormula; 32],
    /// A byte for each cell and each eight formulas.
    planes: Vec<Vec<u8>>,
    account: Account,
}

impl FormulaMasks {
    pub fn new(cells: usize, most: usize, budget: &Budget) -> Self {
        let (formulas, undone, planes) = Default::default();
        Self { cells, most, formulas, undone, planes, account: budget.account() }
    }

    /// `None` if there is no room for another.
    pub fn number(&mut self, formula: MoveFormula) -> Result<Option<usize>> {
        let (known, number) = (self.formulas.iter().position(|&known| known == formula), self.formulas.len());
        if known.is_some() || number == self.most {
            return Ok(known);
        }
        if number % 8 == 0 {
            self.planes.push(self.account.filled(self.cells, 0)?);
        }
        let shift = formula.slope.trailing_zeros();
        let odd = formula.slope >> shift;
        // Newton's method doubles the correct bits, of which an odd number starts with three.
        let inverse =
            (0..5).fold(odd, |guess, _| guess.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(guess))));
        self.undone[number] = UndoneFormula { offset: formula.offset, shift, inverse };
        self.formulas.push(formula);
        Ok(Some(number))
    }

    /// Adds the move of each source whose flag is 1, and counts it unless it was there. The first and the last are such.
    pub fn add(&mut self, number: usize, sources: Range<usize>, flags: &[u8], counts: &mut [u8]) {
        let (MoveFormula { slope, offset }, bit) = (self.formulas[number], 1 << (number % 8));
        let (plane, target) =
            (&mut self.planes[number / 8], (slope * sources.start as i64 + offset) as usize);
        let add = |(count, &flag): (&mut u8, &u8), mask: &mut u8| {
            let new = flag.wrapping_neg() & bit & !*mask;
            (*mask, *count) = (*mask | new, count.saturating_add(new.min(1)));
        };
        let moves = counts[sources].iter_mut().zip(flags);
        if slope == 1 {
            moves.zip(&mut plane[target..]).for_each(|(played, mask)| add(played, mask));
        } else {
            let place = |index: usize| target.wrapping_add_signed(index as isize * slope as isize);
            moves.enumerate().for_each(|(index, played)| add(played, &mut plane[place(index)]));
        }
    }

    /// A bit for each formula that leads to this cell.
    #[inline(always)]
    pub fn at(&self, target: usize) -> u32 {
        self.planes.iter().rev().fold(0, |bits, plane| bits << 8 | u32::from(plane[target]))
    }

    #[inline(always)]
    pub fn each_source(&self, target: usize, mut bits: u32, mut visit: impl FnMut(usize)) {
        while bits != 0 {
            let UndoneFormula { offset, shift, inverse } = self.undone[bits.trailing_zeros() as usize];
            visit(((target as i64 - offset) >> shift).wrapping_mul(inverse) as usize);
            bits &= bits - 1;
        }
    }
}
