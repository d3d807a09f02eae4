//! The colour and the text of each cell of a map.
//!
//! Grundy values and a losing z share one scale, so equal numbers give equal pictures.

use super::axis::{Axis, label};
use super::cells::{Cell, Cells};
use super::legend::{Legend, Ramp};
use super::palette::{Colour, LOSING_CELL, NO_LOSS, SEVERAL_LOSSES, WINNING_CELL, ZERO};
use super::subject::Subject;

pub struct Key {
    is_of_losses: bool,
    /// The number that the values of cells are counted from.
    base: i64,
    /// The value at the foot of the ramp.
    least: u64,
    ramp: Ramp,
}

impl Key {
    pub fn new(subject: &Subject, cells: &Cells, is_of_losses: bool) -> Self {
        let base = subject.axes.get(2).map_or(0, |z| z.first);
        let (least, most) = cells.extremes.unwrap_or_default();
        let values = base.saturating_add_unsigned(least)..=base.saturating_add_unsigned(most);
        Self { is_of_losses, base, least, ramp: Ramp::Linear(Axis::new("", values)) }
    }

    pub fn colour(&self, cell: Cell) -> Colour {
        match cell {
            Cell::Empty if self.is_of_losses => WINNING_CELL,
            Cell::Zero if self.is_of_losses => LOSING_CELL,
            Cell::Empty => NO_LOSS,
            Cell::Zero => ZERO,
            Cell::Value(value) => self.ramp.colour(value - self.least as f64),
            Cell::Several => SEVERAL_LOSSES,
        }
    }

    pub fn text(&self, cell: Cell) -> String {
        match cell {
            Cell::Empty => String::new(),
            Cell::Zero if self.is_of_losses => "L".into(),
            Cell::Zero => "0".into(),
            Cell::Value(value) => label(self.base.saturating_add(value as i64)),
            Cell::Several => "+".into(),
        }
    }

    pub fn legend(self, subject: &Subject, cells: &Cells) -> Legend {
        let (heading, kinds) = match subject.axes.get(2) {
            None if self.is_of_losses => {
                (String::new(), vec![(Cell::Empty, "win".into()), (Cell::Zero, "loss".into())])
            }
            None => ("Grundy value".into(), vec![(Cell::Zero, "0, a loss".into())]),
            Some(z) => {
                let none = format!("none up to {}", label(z.last));
                let mut kinds =
                    vec![(Cell::Zero, "0".into()), (Cell::Several, "several".into()), (Cell::Empty, none)];
                kinds.retain(|&(cell, _)| cells.has(cell));
                (format!("losing {}", z.name), kinds)
            }
        };
        let kinds = kinds.into_iter().map(|(cell, meaning)| (self.colour(cell), meaning)).collect();
        Legend { heading, ramp: cells.extremes.map(|_| self.ramp), kinds }
    }
}
