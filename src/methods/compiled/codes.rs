//! How values are held in the cells of a table, in as few bytes as they need.

use nimlab_native::{Buffer, Item};

use crate::budget::{Account, Budget};
use crate::convention::{Fate, Goal, Lead, Remoteness, Value};
use crate::error::Result;
use crate::structure::interval::Interval;
use crate::support::values::{Values, at_any_width};

/// The values below this are told apart by the bits of one word.
pub const IN_A_WORD: i64 = 63;

/// A code is a Grundy value, or 0 for a loss and 1 for a win, or `zero` plus a merit that is greater where it is better.
/// The two greatest numbers of a cell are for one that has no value, and for one that has not been reached.
#[derive(Clone, Copy, Debug)]
pub struct Coding {
    pub goal: Goal,
    pub item: Item,
    pub zero: i64,
    /// The greatest code that a value can have.
    pub most: i64,
}

pub struct Codes {
    pub coding: Coding,
    cells: CodeCells,
}

enum CodeCells {
    Unsigned(Values),
    Long(Vec<i64>, #[expect(dead_code, reason = "it holds the charge")] Account),
}

impl Coding {
    /// In a long loop over moves, a stamp is quicker than a bit of a word.
    pub fn first(goal: Goal, has_long_loops: bool) -> Self {
        match goal {
            Goal::Grundy if has_long_loops => Self { goal, item: Item::Byte, zero: 0, most: i8::MAX.into() },
            Goal::Outcome => Self { goal, item: Item::Byte, zero: 0, most: 1 },
            Goal::Grundy => Self { goal, item: Item::Byte, zero: 0, most: IN_A_WORD - 1 },
            Goal::Fate => Self { goal, item: Item::Byte, zero: 1, most: 2 },
            Goal::Length => Self::of_merits(goal, Item::Byte),
            Goal::Score | Goal::TimedScore => Self::of_merits(goal, Item::Short),
        }
    }

    fn of_merits(goal: Goal, item: Item) -> Self {
        let half = (greatest(item) - 3) / 2;
        let zero = if item == Item::Long { 0 } else { half };
        Self { goal, item, zero, most: zero + half }
    }

    /// For values that this has no room for. Where values are XORed, they leave the top bit of a cell free.
    pub fn wider(self, has_sums: bool) -> Option<Self> {
        let most_in = |item| if has_sums { greatest(item) / 2 } else { greatest(item) - 3 };
        Some(match (self.goal, self.item) {
            (Goal::Grundy, Item::Byte) if self.most < most_in(Item::Byte) => {
                Self { most: most_in(Item::Byte), ..self }
            }
            (Goal::Grundy, Item::Byte) => Self { item: Item::Short, most: most_in(Item::Short), ..self },
            (Goal::Grundy, _) if self.most < 1 << 28 => {
                Self { item: Item::Word, most: (self.most as u64).next_power_of_two() as i64 * 4 - 1, ..self }
            }
            (Goal::Length, Item::Byte) => Self::of_merits(self.goal, Item::Short),
            (Goal::Length | Goal::Score, Item::Short) => Self::of_merits(self.goal, Item::Word),
            (Goal::Score, Item::Word) => Self::of_merits(self.goal, Item::Long),
            _ => return None,
        })
    }

    pub fn unknown(self) -> i64 {
        greatest(self.item)
    }

    pub fn failed(self) -> i64 {
        self.unknown() - 1
    }

    /// What the cell after the last holds. A look at it changes nothing, so it can stand for a move that is not allowed.
    pub fn no_move(self) -> i64 {
        if self.goal == Goal::Outcome { 0b11 } else { self.most + 1 }
    }

    /// The codes of values.
    pub fn range(self) -> Interval {
        Interval::new(if self.item == Item::Long { -self.most } else { 0 }.into(), self.most.into())
    }

    /// All that a cell can hold.
    pub fn any(self) -> Interval {
        Interval::new(self.range().low, self.unknown().into())
    }

    /// The merit of a win with no move left to make. Each move before that takes 1 from it.
    pub fn quickest_win(self) -> i64 {
        self.most - self.zero
    }

    #[inline]
    fn value(self, code: i64) -> Value {
        let merit = code - self.zero;
        match self.goal {
            Goal::Outcome | Goal::Grundy => self.goal.value_of_cell(code as u32),
            Goal::Fate => Fate::of_lead(merit).into(),
            Goal::Length => {
                Remoteness::new(Fate::of_lead(merit), (self.quickest_win() - merit.abs()) as u32).into()
            }
            Goal::Score | Goal::TimedScore => Lead(merit).into(),
        }
    }

    fn recoded(self, code: i64, wider: Self) -> i64 {
        let merit = code.wrapping_sub(self.zero);
        match self.goal {
            _ if code > self.most => wider.unknown() - (self.unknown() - code),
            Goal::Length => {
                wider.zero + merit + merit.signum() * (wider.quickest_win() - self.quickest_win())
            }
            _ => wider.zero + merit,
        }
    }
}

fn greatest(item: Item) -> i64 {
    match item {
        Item::Byte => u8::MAX.into(),
        Item::Short => u16::MAX.into(),
        Item::Word => u32::MAX.into(),
        Item::Long => 1 << 62,
    }
}

impl Codes {
    pub fn new(cells: usize, coding: Coding, budget: &Budget) -> Result<Self> {
        let (last, cells) = (cells, cells + 1);
        let cells = if coding.item == Item::Long {
            let mut account = budget.account();
            CodeCells::Long(account.filled(cells, coding.unknown())?, account)
        } else {
            let mut values = Values::wide_enough(cells, coding.unknown() as u32, budget)?;
            at_any_width!(&mut values.cells, cells => cells.fill(!0));
            CodeCells::Unsigned(values)
        };
        let mut codes = Self { coding, cells };
        codes.buffer().set(last, coding.no_move());
        Ok(codes)
    }

    pub fn buffer(&mut self) -> Buffer<'_> {
        match &mut self.cells {
            CodeCells::Unsigned(values) => at_any_width!(&mut values.cells, cells => Buffer::new(cells)),
            CodeCells::Long(cells, _) => Buffer::new(cells),
        }
    }

    /// Keeps the first so many cells.
    pub fn widen(&mut self, kept: usize, wider: Coding, budget: &Budget) -> Result<()> {
        let last = self.buffer().len() - 1;
        if wider.item != self.coding.item {
            let mut codes = Self::new(last, wider, budget)?;
            let cells = codes.buffer();
            (0..kept).for_each(|cell| _ = cells.set(cell, self.coding.recoded(self.code(cell), wider)));
            *self = codes;
        }
        self.coding = wider;
        self.buffer().set(last, wider.no_move());
        Ok(())
    }

    #[inline]
    fn code(&self, cell: usize) -> i64 {
        match &self.cells {
            CodeCells::Unsigned(values) => values.get(cell).into(),
            CodeCells::Long(cells, _) => cells[cell],
        }
    }

    /// For outcomes or Grundy values. `None` if the cell has no value.
    #[inline]
    pub fn plain(&self, cell: usize) -> Option<u32> {
        Some(self.code(cell)).filter(|&code| code <= self.coding.most).map(|code| code as u32)
    }

    /// `None` if the cell has none.
    #[inline]
    pub fn value(&self, cell: usize) -> Option<Value> {
        Some(self.code(cell)).filter(|&code| code <= self.coding.most).map(|code| self.coding.value(code))
    }

    /// For outcomes or Grundy values, where every cell has one.
    pub fn into_values(self) -> Option<Values> {
        let CodeCells::Unsigned(mut values) = self.cells else { return None };
        values.truncate(values.len() - 1);
        Some(values)
    }
}
