//! The latest heaps, as a guess reads them.
//!
//! Half of all values are common for a heap, and its *code* numbers just those, in order. So sets of codes are half
//! as long as sets of values. The code of an XOR is the XOR of the codes.

use super::space::Space;
use crate::budget::Account;
use crate::error::Result;
use crate::support::values::{Cell, Values, at_any_width};

/// Set in the code of a rare heap. It puts an option that is not common beyond every set.
pub const RARE_BIT: u32 = 1 << 15;

pub struct RecentCodes {
    /// The heap that `cells` starts with.
    pub first: usize,
    pub cells: Vec<u16>,
}

impl RecentCodes {
    pub fn end(&self) -> usize {
        self.first + self.cells.len()
    }

    /// Holds at least the last `reach` of the values, with room for `more`.
    pub fn catch_up(
        &mut self,
        space: Space,
        values: &Values,
        reach: usize,
        more: usize,
        account: &mut Account,
    ) -> Result<()> {
        let needed = values.len().saturating_sub(reach);
        if !(self.first..self.end()).contains(&needed) {
            self.cells.clear();
            self.first = needed;
        } else if needed - self.first > reach {
            self.cells.drain(..needed - self.first);
            self.first = needed;
        }
        let end = self.end();
        account.make_room(&mut self.cells, values.len() - end + more)?;
        let code =
            |heap, value| (space.code(value) | (u32::from(space.is_rare(heap, value)) * RARE_BIT)) as u16;
        at_any_width!(&values.cells, cells => {
            self.cells.extend(cells[end..].iter().zip(end..).map(|(cell, heap)| code(heap, cell.value())))
        });
        Ok(())
    }

    /// Forgets the heaps from `end` on.
    pub fn retract(&mut self, end: usize) {
        self.cells.truncate(end.saturating_sub(self.first));
    }
}
