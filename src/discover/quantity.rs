//! What a check or a discovery studies.

use serde::{Deserialize, Serialize};

use crate::convention::{self, Fate, Goal};
use crate::error::{Error, Result};
use crate::proof::Provable;
use crate::rules::Form;
use crate::rules::thesis::ProbedValue;
use crate::text;

/// What a pattern gives for each opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Quantity {
    /// True exactly on the losing positions. A draw is no loss.
    Losing,
    /// The Grundy value.
    Grundy,
    /// The number of moves when the winner hurries and the loser stalls. A draw has none.
    Length,
    /// The lead of the player to move.
    Score,
    /// A win, a loss or a draw; or for both named players at once, the outcome class.
    Outcome,
}

impl Quantity {
    /// What a table of this game must work out to give it.
    pub(super) fn goal(self, form: &Form) -> Goal {
        match self {
            Self::Grundy => Goal::Grundy,
            Self::Length => Goal::of(form, true),
            Self::Losing | Self::Outcome | Self::Score => Goal::of(form, false),
        }
    }

    /// What the checker is asked. It proves only games that have no draw, where the losses give every outcome.
    pub(super) fn provable(self) -> Option<Provable> {
        match self {
            Self::Losing | Self::Outcome => Some(Provable::Losing),
            Self::Grundy => Some(Provable::Grundy),
            Self::Length | Self::Score => None,
        }
    }

    pub(super) fn of_proof(proved: Provable) -> Self {
        match proved {
            Provable::Losing => Self::Losing,
            Provable::Grundy => Self::Grundy,
        }
    }

    pub(super) fn of_probe(probed: ProbedValue) -> Self {
        match probed {
            ProbedValue::Outcome => Self::Outcome,
            ProbedValue::Grundy => Self::Grundy,
            ProbedValue::Length => Self::Length,
            ProbedValue::Score => Self::Score,
        }
    }

    /// Fails if the game has no such quantity.
    pub(super) fn must_exist_in(self, form: &Form) -> Result<()> {
        let lack = match self {
            Self::Grundy if !form.is_normal() => text!("check-no-grundy"),
            Self::Grundy if !convention::of(form).has_nimbers() => text!("check-no-grundy-with-aims"),
            Self::Score if !form.has_scores() => text!("check-no-scores"),
            _ => return Ok(()),
        };
        Err(Error::bad_input(lack))
    }
}

/// False if every position is sure to be a win or a loss.
pub fn may_draw(form: &Form) -> bool {
    let has_drawn_ending = form.aims.endings.iter().any(|ending| ending.fate == Fate::Draw);
    has_drawn_ending || form.has_scores() || convention::is_loopy(form)
}
