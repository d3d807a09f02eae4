//! What adds in a sum: a value for each part, and a way to add.

use std::sync::Arc;

use super::{Fate, is_loopy};
use crate::error::{Error, Result};
use crate::rules::Form;
use crate::{Text, text};

/// The kind of value that the parts of a game have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Grundy,
    /// Both players have the same moves, and endless play is a draw.
    Smith,
    /// The players have names, and play ends.
    Canonical,
    /// Both players have the same moves, play ends, and the last move loses.
    Quotient,
}

impl ValueKind {
    /// Fails with the reason why the game has no value that adds.
    pub fn of(form: &Form) -> Result<Self, Text> {
        check_last_move_decides(form)?;
        match (form.misere, form.aims.players.is_some(), is_loopy(form)) {
            (false, false, false) => Ok(Self::Grundy),
            (false, false, true) => Ok(Self::Smith),
            (false, true, false) => Ok(Self::Canonical),
            (true, false, false) => Ok(Self::Quotient),
            (true, true, _) => Err(text!("value-none-misere-players")),
            (true, false, true) => Err(text!("value-none-misere-draws")),
            (false, true, true) => Err(text!("value-none-players-draws")),
        }
    }
}

fn check_last_move_decides(form: &Form) -> Result<(), Text> {
    if form.has_scores() {
        return Err(text!("value-none-scores"));
    }
    if form.veto.is_some() {
        return Err(text!("value-none-veto"));
    }
    if !form.ends_plainly() {
        return Err(text!("value-none-ending"));
    }
    Ok(())
}

/// A genus speaks of normal and misère play at once, so it does not matter which the form has.
pub fn check_has_genus(form: &Form) -> Result<()> {
    let is_impartial = if form.aims.players.is_none() { Ok(()) } else { Err(text!("genus-none-players")) };
    check_last_move_decides(form)
        .and(is_impartial)
        .map_err(|reason| Error::bad_input(text!("genus-none", reason)))
}

/// The error for a value that was asked of a game that has none.
pub fn no_value(reason: Text) -> Error {
    Error::bad_input(text!("value-none", reason))
}

/// One value of a [`Monoid`], which alone knows what the number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Addend(pub u32);

/// A value as users see it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenValue {
    pub text: String,
    pub mean: Option<String>,
    pub temperature: Option<String>,
    /// The presentation in which an element is named. Two values have the same names only if they share it.
    pub quotient: Option<Arc<str>>,
}

impl From<String> for WrittenValue {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

/// Values that add, in any order, but need not have inverses. A `mover` is the index of a named player, or else 0.
pub trait Monoid {
    /// The value of no part at all.
    fn zero(&mut self) -> Addend;

    fn plus(&mut self, first: Addend, second: Addend) -> Result<Addend>;

    fn fate(&mut self, value: Addend, mover: usize) -> Result<Fate>;

    fn text(&mut self, value: Addend) -> Result<String>;

    /// The text, with whatever else is told of a whole position.
    fn written(&mut self, value: Addend) -> Result<WrittenValue> {
        self.text(value).map(Into::into)
    }

    /// It may be far cheaper than the sum itself.
    fn fate_of_sum(&mut self, first: Addend, second: Addend, mover: usize) -> Result<Fate> {
        let sum = self.plus(first, second)?;
        self.fate(sum, mover)
    }

    /// `sum` and so many copies of `value`.
    fn plus_copies(&mut self, mut sum: Addend, mut value: Addend, mut copies: u64) -> Result<Addend> {
        while copies > 0 {
            if copies & 1 == 1 {
                sum = self.plus(sum, value)?;
            }
            copies >>= 1;
            if copies > 0 {
                value = self.plus(value, value)?;
            }
        }
        Ok(sum)
    }
}
