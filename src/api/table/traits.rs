//! What all the rows of a table have in common. It is known from the rule alone.

use super::slice::TableSlice;
use super::{Contents, TableRequest};
use crate::api::Game;
use crate::budget::Budget;
use crate::convention::{self, Fate, ValueKind};
use crate::error::Result;
use crate::plan::combinations;
use crate::rules::{Expr, Form, Opening};

#[cfg_attr(not(feature = "plot"), allow(dead_code))]
pub struct TableTraits {
    pub heaps: usize,
    pub players: Option<[String; 2]>,
    pub has_grundy: bool,
    pub has_scores: bool,
    pub has_classes: bool,
    pub is_selective: bool,
    /// Every row is a win or a loss, with no score.
    pub is_two_valued: bool,
    /// Only if values are asked for.
    pub value_kind: Option<ValueKind>,
    /// The sheets are of Grundy values.
    pub holds_grundy: bool,
}

impl TableTraits {
    pub(super) fn of(form: &Form, request: &TableRequest) -> Self {
        let is_assumed = |slot| {
            form.assumptions.iter().any(|test| test.value.any(&mut |node| *node == Expr::Memory(slot)))
        };
        let may_draw = form.aims.draws || form.aims.endings.iter().any(|ending| ending.fate == Fate::Draw);
        let value_kind = request.contents.has_values().then(|| ValueKind::of(form).ok()).flatten();
        Self {
            value_kind,
            holds_grundy: request.contents == Contents::Grundy
                || request.contents == Contents::Values && value_kind == Some(ValueKind::Grundy),
            heaps: request.heaps_of(form),
            has_grundy: convention::of(form).has_nimbers(),
            players: form.aims.players.clone(),
            has_scores: form.has_scores(),
            has_classes: request.contents == Contents::Outcomes
                && form.mover_slot().is_some_and(|slot| !is_assumed(slot)),
            is_two_valued: !may_draw && !form.has_scores(),
            is_selective: !form.assumptions.is_empty(),
        }
    }

    /// Those of a table that is not made yet.
    pub fn foreseen(game: &Game, request: &TableRequest, budget: &Budget) -> Result<Self> {
        let (_, rule) = request.compile(game, &combinations(&request.vary)?[0], budget)?;
        let heaps = request.order(&rule.form, &request.true_max())?.positions.heaps;
        Opening::new(&rule, budget).check_heap_count(heaps)?;
        Ok(Self::of(&rule.form, request))
    }

    /// The player who does not start, if classes need to know what happens when they do.
    pub(super) fn other_player(&self, slice: &TableSlice) -> Option<&str> {
        Some(&self.players.as_ref().filter(|_| self.has_classes)?[1 - slice.mover?])
    }
}
