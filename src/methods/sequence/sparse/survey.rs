//! What is known of the values so far. It is kept from stage to stage, so that each value is read once.

use super::check::GuessChecker;
use super::space::{Census, Space};
use crate::budget::{Account, Budget};
use crate::error::Result;
use crate::methods::sequence::shape::Shape;
use crate::support::values::{Cell, Values, at_any_width};

/// The size and the value of a rare heap.
pub type Rare = (u32, u32);

pub struct RareHeaps {
    pub(super) census: Census,
    /// Each rare heap that can be a part, in order of size.
    pub(super) rare: Vec<Rare>,
    /// The space that they are rare in, and the heap that the list has come to.
    listed: Option<(Space, usize)>,
    pub(super) checker: Option<GuessChecker>,
    account: Account,
}

impl RareHeaps {
    pub fn new(budget: &Budget) -> Self {
        Self {
            census: Census::default(),
            rare: Vec::new(),
            listed: None,
            checker: None,
            account: budget.account(),
        }
    }

    /// Brings the list of rare heaps up to `end`. The values before it are checked, and so never change.
    pub(super) fn list_rare(
        &mut self,
        shape: &Shape,
        space: Space,
        values: &Values,
        end: usize,
    ) -> Result<()> {
        let start = match self.listed.replace((space, end)) {
            Some((earlier, start)) if earlier == space => start,
            _ => {
                self.rare.clear();
                shape.breaks[0].least_small
            }
        };
        at_any_width!(&values.cells, cells => (start..end).zip(&cells[start..end])
            .filter(|&(heap, cell)| space.is_rare(heap, cell.value()))
            .try_for_each(|(heap, cell)| self.account.push(&mut self.rare, (heap as u32, cell.value()))))
    }

    /// Notes that the heaps not yet listed are common up to `end`.
    pub(super) fn skip_common(&mut self, end: usize) {
        self.listed = self.listed.map(|(space, _)| (space, end));
    }
}
