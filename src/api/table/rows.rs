//! The rows of a table.

use serde::Serialize;

use super::block::RowBlock;
use super::slice::TableSlice;
use super::{Contents, RowValues, Table};
use crate::convention::{Fate, Outcome};
use crate::error::{Error, Result};
use crate::methods::offer::Grade;
use crate::text;

/// One row of a table.
///
/// Its outcome is an `Option<Fate>` where it may be a draw, or not decided.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row<'a, Kind = Outcome> {
    /// The heaps, then the varied values: one for each of [`Table::axes`].
    pub position: &'a [i64],
    /// Who wins, for the player to move.
    pub outcome: Kind,
    /// The Grundy value, in a table of them.
    pub grundy: Option<u64>,
    /// In a table of lengths: the number of moves when the winner hurries and the loser stalls. A draw has none.
    pub length: Option<u64>,
    /// Where the table [has scores](Table::has_scores): the lead of the player to move, with best play.
    pub score: Option<i64>,
    /// Where the table [has classes](Table::has_classes), and this one is decided.
    pub class: Option<OutcomeClass>,
    /// Where the players have names, and one of them wins.
    pub winner: Option<&'a str>,
    /// In a table of values or of genera.
    pub values: Option<&'a RowValues>,
}

/// Who wins between named players, whichever of them starts. The first-named is Left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub enum OutcomeClass {
    /// Left wins.
    #[serde(rename = "L")]
    Left,
    /// Right wins.
    #[serde(rename = "R")]
    Right,
    /// Whoever starts wins.
    #[serde(rename = "N")]
    Next,
    /// Whoever starts loses.
    #[serde(rename = "P")]
    Previous,
    /// It is a draw when Left starts, when Right does, or in both cases.
    #[serde(rename = "D")]
    Drawn,
}

impl OutcomeClass {
    /// From the fate of each player when they start.
    pub(crate) fn of(left: Fate, right: Fate) -> Self {
        match (left, right) {
            (Fate::Draw, _) | (_, Fate::Draw) => Self::Drawn,
            (Fate::Win, Fate::Loss) => Self::Left,
            (Fate::Loss, Fate::Win) => Self::Right,
            (Fate::Win, Fate::Win) => Self::Next,
            (Fate::Loss, Fate::Loss) => Self::Previous,
        }
    }

    /// `L`, `R`, `N`, `P` or `D`.
    pub fn letter(self) -> &'static str {
        ["L", "R", "N", "P", "D"][self as usize]
    }
}

impl<'a, Kind> Row<'a, Kind> {
    #[inline]
    fn with_outcome<Other>(self, outcome: Other) -> Row<'a, Other> {
        let Self { position, grundy, length, score, class, winner, values, .. } = self;
        Row { position, outcome, grundy, length, score, class, winner, values }
    }
}

impl Table {
    /// Visits the rows in lexicographic order, until `visit` fails or the budget ends.
    ///
    /// An [`Outcome`] is a win or a loss, so a draw is an error here, and so is a table that is not all decided.
    /// See [`each_row_with_draws`](Self::each_row_with_draws).
    pub fn each_row<E: From<Error>>(&self, mut visit: impl FnMut(Row) -> Result<(), E>) -> Result<(), E> {
        self.require_decided()?;
        self.each_row_with_draws(|row| match row.outcome.and_then(Outcome::of_fate) {
            Some(outcome) => visit(row.with_outcome(outcome)),
            None => Err(Error::bad_input(text!("tabulate-has-draw")).into()),
        })
    }

    /// As [`each_row`](Self::each_row), for any game. An outcome of `None` is not decided.
    ///
    /// ```
    /// use nimlab::{Budget, Contents, Fate, Game, Table, TableRequest};
    ///
    /// let game = Game::parse("heaps n; draw if n == 1; move n -= 2")?;
    /// let mut request = TableRequest::new(4);
    /// (request.min, request.contents) = (2, Contents::Lengths);
    /// let mut rows = Vec::new();
    /// Table::new(&game, &request, &Budget::default())?.each_row_with_draws(|row| {
    ///     rows.push((row.outcome, row.length));
    ///     Ok::<(), nimlab::Error>(())
    /// })?;
    /// assert_eq!(rows, [(Some(Fate::Win), Some(1)), (Some(Fate::Draw), None), (Some(Fate::Loss), Some(2))]);
    /// # Ok::<(), nimlab::Error>(())
    /// ```
    #[inline]
    pub fn each_row_with_draws<E: From<Error>>(
        &self,
        mut visit: impl FnMut(Row<Option<Fate>>) -> Result<(), E>,
    ) -> Result<(), E> {
        match (self.contents, &self.slices[..]) {
            (Contents::Count, _) => Ok(()),
            (Contents::Losing, [slice]) if slice.varied.is_empty() && !self.has_scores() => {
                let loss = Some(Grade::of_cell(0));
                slice.sheet.each_loss(&self.budget, |position| visit(self.row(slice, position, loss)))
            }
            _ => self.each_row_in_blocks(visit),
        }
    }

    pub(super) fn count_undecided(&self) -> Result<u64> {
        let mut count = 0;
        if self.slices.iter().any(|slice| slice.may_be_undecided) {
            let mut block = RowBlock::before(self);
            while block.advance()? {
                let is_open = |&place: &usize| {
                    block.includes(place)
                        && (block.grade(place).is_none() || block.other_grades.get(place) == Some(&None))
                };
                count += (0..block.run.length * self.slices.len()).filter(is_open).count() as u64;
            }
        }
        Ok(count)
    }

    #[inline]
    fn each_row_in_blocks<E: From<Error>>(
        &self,
        mut visit: impl FnMut(Row<Option<Fate>>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut block, mut position, heaps) =
            (RowBlock::before(self), vec![0; self.axes.len()], self.heaps());
        let (has_values, mut room) = (self.contents.has_row_values(), RowValues::default());
        while block.advance()? {
            position[..heaps].copy_from_slice(&block.run.first);
            for offset in 0..block.run.length {
                for (number, slice) in self.slices.iter().enumerate() {
                    let place = number * block.run.length + offset;
                    let grade = block.grade(place);
                    let is_loss = || grade.is_some_and(|grade| grade.fate.is_loss());
                    if !block.includes(place) || self.contents == Contents::Losing && !is_loss() {
                        continue;
                    }
                    if !slice.varied.is_empty() {
                        position[heaps..].copy_from_slice(&slice.varied);
                    }
                    let class = block.other_grades.get(place).and_then(|&other| {
                        let fates = [grade?.fate, other?.fate];
                        Some(OutcomeClass::of(fates[slice.mover?], fates[1 - slice.mover?]))
                    });
                    let grundy = self.traits.holds_grundy.then(|| block.cells[place].into());
                    let values = if has_values {
                        slice.values_at(block.run.index + offset, grundy, &mut room)
                    } else {
                        None
                    };
                    visit(Row { grundy, class, values, ..self.row(slice, &position, grade) })?;
                }
                position[heaps - 1] += 1;
            }
        }
        Ok(())
    }

    #[inline]
    fn row<'a>(
        &'a self,
        slice: &TableSlice,
        position: &'a [i64],
        grade: Option<Grade>,
    ) -> Row<'a, Option<Fate>> {
        let outcome = grade.map(|grade| grade.fate);
        let winner = slice.mover.and_then(|mover| {
            let is_mover = Outcome::of_fate(outcome?)?.is_win();
            Some(self.players()?[if is_mover { mover } else { 1 - mover }])
        });
        Row {
            position,
            outcome,
            grundy: None,
            length: grade.and_then(|grade| grade.length).map(u64::from),
            score: grade.and_then(|grade| grade.score),
            class: None,
            winner,
            values: None,
        }
    }
}
