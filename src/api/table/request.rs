//! Which table to make.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use dashu_int::UBig;

use crate::api::Game;
use crate::budget::Budget;
use crate::convention::{self, Goal, ValueKind, no_value};
use crate::error::{Error, Result};
use crate::game::Positions;
use crate::input::check_heaps;
use crate::methods::answer::Method;
use crate::number::{Int, magnitude};
use crate::plan::Order;
use crate::rules::setting::Setting;
use crate::rules::{Definition, Form, Rule};
use crate::{limits, text};

/// What a table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents {
    /// A row for each position, with its outcome, and its score or its class where the rule has those.
    #[default]
    Outcomes,
    /// A row for each position, with its Grundy value. Only an impartial game in normal play has one.
    Grundy,
    /// A row for each losing position.
    Losing,
    /// No rows, only the number of losing positions. This can need far less memory.
    Count,
    /// A row for each position, with its outcome, any score, and the length of best play.
    Lengths,
    /// A row for each position, with its outcome and the [value](crate::RowValues::value) that adds in a sum.
    Values,
    /// A row for each position, with its outcome and Conway's genus.
    Genera,
    /// Both of those.
    ValuesAndGenera,
}

/// Which table to make. Start from [`new`](Self::new) and change fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableRequest {
    /// Each heap runs from `min` to this.
    pub max: u64,
    /// The least size of each heap.
    pub min: u64,
    /// The number of heaps. `None` is the rule's own number, or else one part's.
    pub heaps: Option<usize>,
    /// What the table holds.
    pub contents: Contents,
    /// Keep only the positions whose heaps never decrease.
    pub sorted: bool,
    /// Parameters or memories that become further axes, after the heaps.
    pub vary: Vec<(String, RangeInclusive<i64>)>,
    /// The one method to use. `None` picks the cheapest.
    pub method: Option<Method>,
    /// A file that keeps a long one-heap sequence between runs. Work resumes from it if it exists, and it is
    /// replaced every few seconds and when work ends. One that is damaged, or from another game, is refused.
    pub checkpoint: Option<PathBuf>,
    /// What `u64::MAX` stands for in `max`.
    huge_max: Option<UBig>,
}

impl TableRequest {
    /// The outcomes of heaps up to `max`.
    pub fn new(max: u64) -> Self {
        Self {
            max,
            min: 0,
            heaps: None,
            contents: Contents::default(),
            sorted: false,
            vary: Vec::new(),
            method: None,
            checkpoint: None,
            huge_max: None,
        }
    }

    /// As [`new`](Self::new), for a maximum of any size. Past 64 bits, `max` is `u64::MAX`, and only a count is
    /// within reach.
    pub fn up_to(max: impl Into<Int>) -> Result<Self> {
        let max = [max.into()];
        check_heaps(&max)?;
        let [max] = max.map(magnitude);
        Ok(u64::try_from(&max)
            .map_or_else(|_| Self { huge_max: Some(max), ..Self::new(u64::MAX) }, Self::new))
    }

    /// The maximum, whatever its size.
    pub(super) fn true_max(&self) -> UBig {
        self.huge_max.clone().filter(|_| self.max == u64::MAX).unwrap_or(self.max.into())
    }

    /// `max` is the [true](Self::true_max) one.
    pub(super) fn order<'a>(&self, form: &Form, max: &'a UBig) -> Result<Order<'a>> {
        let heaps = self.heaps_of(form);
        if heaps > limits::TABLE_HEAPS {
            return Err(Error::bad_input(text!("tabulate-too-many-heaps", limit = limits::TABLE_HEAPS)));
        }
        if UBig::from(self.min) > *max {
            return Err(Error::bad_input(text!("tabulate-min-above-max", min = self.min, max = self.max)));
        }
        let small = |size: &UBig| i64::try_from(size).ok().filter(|&size| size < i64::MAX);
        let small_max = small(max);
        let min = small(&self.min.into())
            .filter(|_| small_max.is_some() || self.contents == Contents::Count)
            .ok_or_else(|| Error::out_of_reach(text!("reach-no-table-so-large")))?;
        Ok(Order {
            positions: Positions { heaps, min, max: small_max.unwrap_or(i64::MAX - 1), sorted: self.sorted },
            goal: match self.contents {
                Contents::Grundy | Contents::Values => Goal::Grundy,
                Contents::Lengths => Goal::of(form, true),
                _ => Goal::Outcome,
            },
            only_counts: self.contents == Contents::Count,
            method: self.method,
            keeper: None,
            huge_max: small_max.is_none().then_some(max),
            uses_theory: true,
        })
    }

    /// The game with these values for the varied names.
    pub(super) fn compile(&self, game: &Game, varied: &[i64], budget: &Budget) -> Result<(Definition, Rule)> {
        let mut definition = game.definition.clone();
        for ((name, _), &value) in self.vary.iter().zip(varied) {
            definition.set(name, Setting::Number(value.into()))?;
        }
        let rule = definition.compile(budget)?;
        self.check_against(&rule.form).map(|()| (definition, rule))
    }

    pub(super) fn heaps_of(&self, form: &Form) -> usize {
        self.heaps.or(form.heap_count).unwrap_or(form.part_width)
    }

    /// Fails if the game has no such table.
    fn check_against(&self, form: &Form) -> Result<()> {
        if self.contents.has_values() {
            ValueKind::of(form).map_err(no_value)?;
        }
        Err(Error::bad_input(match self.contents {
            Contents::Lengths if self.checkpoint.is_some() => text!("tabulate-checkpoint-of-lengths"),
            Contents::Genera if self.checkpoint.is_some() => text!("tabulate-checkpoint-of-genera"),
            contents if self.checkpoint.is_some() && form.misere && !contents.has_values() => {
                text!("tabulate-checkpoint-of-quotient")
            }
            _ if self.contents != Contents::Grundy || convention::of(form).has_nimbers() => return Ok(()),
            _ if form.has_scores() => text!("tabulate-no-grundy-scores"),
            _ if form.aims.players.is_some() => text!("tabulate-no-grundy-players"),
            _ if !form.is_normal() => text!("tabulate-no-grundy"),
            _ if !form.ends_plainly() => text!("tabulate-no-grundy-endings"),
            _ => text!("tabulate-no-grundy-draws"),
        }))
    }
}

impl Contents {
    pub(in crate::api) fn has_every_row(self) -> bool {
        !matches!(self, Self::Losing | Self::Count)
    }

    /// What has these of the value and the genus, or `None` for neither.
    pub fn of_values(value: bool, genus: bool) -> Option<Self> {
        match (value, genus) {
            (true, true) => Some(Self::ValuesAndGenera),
            (true, false) => Some(Self::Values),
            (false, true) => Some(Self::Genera),
            (false, false) => None,
        }
    }

    pub(in crate::api) fn has_values(self) -> bool {
        matches!(self, Self::Values | Self::ValuesAndGenera)
    }

    pub(in crate::api) fn has_genera(self) -> bool {
        matches!(self, Self::Genera | Self::ValuesAndGenera)
    }

    /// True if each row has [`values`](crate::Row::values).
    pub fn has_row_values(self) -> bool {
        self.has_values() || self.has_genera()
    }
}
