//! What a table says of the values that add in a sum, and of the genus.

use std::sync::Arc;

use super::{Table, TableRequest, TableTraits};
use crate::api::Game;
use crate::budget::{Account, Budget};
use crate::convention::{Fate, ValueKind};
use crate::discover::unless_too_long;
use crate::error::{Error, Result};
use crate::methods::offer::{Grade, MeritTable};
use crate::{Text, text};

/// The values of one opening. The fields are those of a [`Solution`](crate::Solution).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RowValues {
    /// What adds in a sum. An element of a misère quotient is named as in [`Table::quotients`].
    pub value: Option<String>,
    /// Of a canonical form.
    pub mean: Option<String>,
    /// Of a canonical form.
    pub temperature: Option<String>,
    /// Conway's genus.
    pub genus: Option<String>,
    /// With the genus: whether the opening is tame.
    pub tame: Option<bool>,
}

impl RowValues {
    /// What its texts hold.
    pub(super) fn bytes(&self) -> u64 {
        let texts = [&self.value, &self.mean, &self.temperature, &self.genus];
        texts.into_iter().flatten().map(|text| text.len() as u64).sum()
    }
}

/// The values of all the openings, under one combination of varied values. Each different one is held once.
pub struct ValueSheet {
    /// For each opening, its place in `entries`, or [`LEFT_OUT`](Self::LEFT_OUT).
    pub places: Vec<u32>,
    pub entries: Vec<(Fate, RowValues)>,
    /// The presentation in which the elements are named.
    pub quotient: Option<Arc<str>>,
    pub account: Account,
}

impl ValueSheet {
    pub const LEFT_OUT: u32 = u32::MAX;

    pub fn new(budget: &Budget) -> Self {
        Self { places: Vec::new(), entries: Vec::new(), quotient: None, account: budget.account() }
    }

    #[inline]
    pub fn entry(&self, index: usize) -> Option<&(Fate, RowValues)> {
        self.entries.get(self.places[index] as usize)
    }
}

impl MeritTable for Arc<ValueSheet> {
    fn grade(&self, index: usize, _heaps: &[i64]) -> Option<Grade> {
        self.entry(index).map(|&(fate, _)| Grade { fate, length: None, score: None })
    }
}

fn kind_name(kind: ValueKind) -> &'static str {
    match kind {
        ValueKind::Grundy => "grundy",
        ValueKind::Smith => "smith",
        ValueKind::Canonical => "canonical",
        ValueKind::Quotient => "quotient",
    }
}

impl Game {
    /// As [`Table::value_kind`]. `None` if no value adds in its sums.
    pub(crate) fn value_kind(&self, budget: &Budget) -> Result<Option<&'static str>> {
        Ok(ValueKind::of(&self.definition.compile(budget)?.form).ok().map(kind_name))
    }
}

impl Table {
    /// In a table of values, their kind: `grundy`, `smith`, `canonical` or `quotient`.
    pub fn value_kind(&self) -> Option<&'static str> {
        self.traits.value_kind.map(kind_name)
    }

    /// In a table of misère values: the quotient whose elements they are, as a presentation. There is one for
    /// each combination of varied values.
    pub fn quotients(&self) -> Vec<&str> {
        self.slices.iter().filter_map(|slice| slice.values.as_ref()?.quotient.as_deref()).collect()
    }

    /// In a table of genera: whether every opening is tame.
    pub fn is_tame(&self) -> Option<bool> {
        self.contents.has_genera().then(|| self.first_wild.is_none())
    }

    /// The largest heap that has its rows, if time, memory or reach stopped a table of values or genera short of
    /// its maximum. [`require_decided`](Self::require_decided) then gives the cause.
    pub fn exact_to(&self) -> Option<u64> {
        self.stop.as_ref().map(|_| self.positions.max.unsigned_abs())
    }

    /// What is said of the values as a whole, as lines for people: their quotient, and whether all are tame.
    pub fn remarks(&self) -> Vec<Text> {
        let names = &self.axes[self.heaps()..];
        let quotients = self.slices.iter().filter_map(|slice| {
            let presentation = unless_too_long(slice.values.as_ref()?.quotient.as_deref()?);
            let varied = names.iter().zip(&slice.varied).map(|(name, value)| format!("{name} = {value}"));
            Some(match varied.collect::<Vec<_>>().join(", ") {
                varied if varied.is_empty() => text!("tabulate-quotient", presentation),
                varied => text!("tabulate-quotient-for", varied, presentation),
            })
        });
        quotients.chain(self.contents.has_genera().then(|| self.tameness())).collect()
    }

    fn tameness(&self) -> Text {
        let heaps = self.axes.len();
        let Some(position) = &self.first_wild else { return text!("tabulate-all-tame", heaps) };
        let position = position.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        text!("tabulate-first-wild", heaps, position)
    }

    pub(super) fn find_first_wild(&self) -> Result<Option<Vec<i64>>> {
        let is_wild = |values: &RowValues| values.tame == Some(false);
        let sheets = self.slices.iter().filter_map(|slice| slice.values.as_ref());
        let mut first = None;
        if sheets.flat_map(|sheet| &sheet.entries).any(|(_, values)| is_wild(values)) {
            self.each_row_with_draws::<Error>(|row| {
                if first.is_none() && row.values.is_some_and(is_wild) {
                    first = Some(row.position.to_vec());
                }
                Ok(())
            })?;
        }
        Ok(first)
    }
}

impl TableRequest {
    /// Fails, before any work, if the table would hold text that an array or a b-file has no room for.
    #[doc(hidden)]
    pub fn require_numbers(&self, game: &Game, budget: &Budget) -> Result<()> {
        if self.contents.has_genera() {
            return Err(Error::bad_input(text!("tabulate-no-number", kind = "genus")));
        }
        let traits = self.contents.has_values().then(|| TableTraits::foreseen(game, self, budget));
        match traits.transpose()?.and_then(|traits| traits.value_kind) {
            None | Some(ValueKind::Grundy) => Ok(()),
            Some(kind) => Err(Error::bad_input(text!("tabulate-no-number", kind = kind_name(kind)))),
        }
    }
}
