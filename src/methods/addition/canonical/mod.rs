//! Canonical forms: the values that add when the players have different moves.
//!
//! The algebra is in `nimlab_forms`. Here are the walk that values each part, and the sums that the seam asks for.

mod cuts;
mod store;
mod valuer;

use nimlab_forms::{Bundle, Showdown, Side};

use self::store::ValueStore;
use self::valuer::{Valuer, ValuerFault};
use super::calculus::{Beside, Calculus, Component, SumOfKinds};
use super::explanation::SHOWN_LETTERS;
use super::part_game::PartGame;
use crate::budget::{Budget, Cost};
use crate::convention::{Addend, Fate, Monoid, ValueKind, WrittenValue, no_value};
use crate::error::Result;
use crate::game::{Listing, small_state};
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Setback};
use crate::rules::Form;
use crate::{Text, text};

pub fn recognise(sum: &SumOfKinds, budget: &Budget) -> Option<Box<dyn Calculus>> {
    let players = sum.subject.form.aims.players.clone().filter(|_| sum.value_kind == ValueKind::Canonical)?;
    let is_allowed = sum.subject.forced.is_none_or(|method| method == Method::Search);
    is_allowed.then(|| {
        let valuers = sum.kinds.iter().map(|kind| Valuer::new(kind, sum.is_sum, budget)).collect();
        let (store, budget) = (ValueStore::new(budget), budget.clone());
        Box::new(CanonicalSums { valuers, store, showdown: None, players, is_alone: sum.is_alone, budget })
            as _
    })
}

/// True if a move can leave more parts than it found, or other rows. A search of such sums soon grows vast.
pub fn breaks_up(form: &Form) -> bool {
    form.splits() || form.edits_rows()
}

struct CanonicalSums {
    /// One for each kind of part.
    valuers: Vec<Valuer>,
    store: ValueStore,
    /// Of the last sum that was asked about, and the addend that stands for it, if that is known.
    showdown: Option<(Showdown, Option<Addend>)>,
    players: [String; 2],
    is_alone: bool,
    budget: Budget,
}

impl CanonicalSums {
    /// What is known of the same sum is kept.
    fn show_down(&mut self, sum: Bundle, addend: Option<Addend>) {
        let known = self.showdown.take().map(|(known, _)| known).filter(|known| *known.sum() == sum);
        self.showdown = Some((known.unwrap_or_else(|| Showdown::new(sum)), addend));
    }

    /// Whether `mover` wins the sum that is being shown down, with a few more terms.
    fn wins_with(&mut self, extra: &Bundle, mover: usize) -> Result<bool> {
        let (showdown, _) = self.showdown.as_mut().expect("a sum has been chosen");
        showdown.wins_with(&mut self.store.arena, extra, Side::BOTH[mover])
    }

    fn start_position(&mut self) {
        self.store.forget_sums();
        self.showdown.iter_mut().for_each(|(_, addend)| *addend = None);
    }

    /// A value lets one player move twice running, so a fault that it meets may be one that play never does.
    fn setback(&self, fault: ValuerFault) -> Setback {
        match fault {
            ValuerFault::Other(setback) => setback,
            _ if !self.is_alone => Setback::NotCovered,
            ValuerFault::Cycle(part) => Setback::Stopped(no_value(text!("canonical-cycle", part))),
            ValuerFault::RuleFails(error) => {
                Setback::RuleFails(error.with_line(text!("error-note", note = text!("canonical-any-turn"))))
            }
        }
    }
}

impl Monoid for CanonicalSums {
    fn zero(&mut self) -> Addend {
        ValueStore::ZERO
    }

    fn plus(&mut self, first: Addend, second: Addend) -> Result<Addend> {
        self.store.plus_copies(first, second, 1)
    }

    fn plus_copies(&mut self, sum: Addend, value: Addend, copies: u64) -> Result<Addend> {
        self.store.plus_copies(sum, value, copies)
    }

    fn fate(&mut self, value: Addend, mover: usize) -> Result<Fate> {
        let sum = self.store.bundle(value)?;
        self.show_down(sum, Some(value));
        Ok(if self.wins_with(&Bundle::default(), mover)? { Fate::Win } else { Fate::Loss })
    }

    /// For an explanation, which should cost no more than the answer did.
    fn text(&mut self, value: Addend) -> Result<String> {
        self.store.bundle(value)?.sketch(&mut self.store.arena, SHOWN_LETTERS)
    }

    fn written(&mut self, value: Addend) -> Result<WrittenValue> {
        let sum = self.store.bundle(value)?;
        let bound = sum.heat_bound(&mut self.store.arena)?;
        let total = sum.total(&mut self.store.arena).map_err(|error| {
            let (mean, temperature) = (bound.mean.to_string(), bound.temperature.to_string());
            error.with_line(text!("error-note", note = text!("canonical-known-so-far", mean, temperature)))
        })?;
        let (text, heat) = (self.store.arena.text(&total)?, self.store.arena.heat(&total)?);
        let (mean, temperature) = (Some(heat.mean.to_string()), Some(heat.temperature.to_string()));
        Ok(WrittenValue { mean, temperature, ..text.into() })
    }
}

impl Calculus for CanonicalSums {
    fn bid(&mut self, parts: &[Component]) -> Attempt<Bid> {
        // The value of a lone part costs more than its outcome.
        if !self.is_alone && matches!(parts, [part] if !breaks_up(&self.valuers[part.kind].form)) {
            return Err(Setback::NotCovered);
        }
        Ok(Bid::LongShot)
    }

    fn guess(&mut self, parts: &[Component]) -> Option<Cost> {
        // The largest part of a kind mostly reaches the others.
        let costs = parts.iter().map(|part| self.valuers[part.kind].guess(part.cells));
        costs.max_by(|first, second| first.seconds.total_cmp(&second.seconds))
    }

    /// It must also be plain who wins, or else a search might still be quicker.
    fn knows(&mut self, parts: &[Component]) -> bool {
        self.start_position();
        let (mut sum, mut state) = (Bundle::default(), Vec::new());
        let are_valued = parts.iter().all(|part| {
            let known = small_state(part.cells, &mut state)
                .ok()
                .and_then(|state| self.valuers[part.kind].known(state));
            known.is_some_and(|value| self.store.add_to(&mut sum, value, 1).is_ok())
        });
        let is_evident = |side| matches!(sum.evident_win(&mut self.store.arena, side), Ok(Some(_)));
        are_valued && (self.is_alone || Side::BOTH.into_iter().all(is_evident))
    }

    fn work(&mut self, parts: &[Component]) -> Attempt<()> {
        self.start_position();
        parts.iter().try_for_each(|&part| self.value(part).map(drop))
    }

    fn value(&mut self, part: Component) -> Attempt<Addend> {
        self.value_of_state(part.kind, small_state(part.cells, &mut Vec::new())?)
    }

    fn value_of_state(&mut self, kind: usize, state: &[i64]) -> Attempt<Addend> {
        self.valuers[kind].value(state, &mut self.store).map_err(|fault| self.setback(fault))
    }

    /// Values have negatives, so each move is a small change to the one sum, whose total may then serve them all.
    fn list_moves(
        &mut self,
        part: Component,
        Beside { whole, next_mover, .. }: Beside,
        game: &mut PartGame,
        listing: &mut Listing,
    ) -> Attempt<()> {
        if self.showdown.as_ref().is_none_or(|(_, addend)| *addend != Some(whole)) {
            let sum = self.store.bundle(whole)?;
            self.show_down(sum, Some(whole));
        }
        let (own, mut state) = (self.value(part)?, Vec::new());
        let (state, without) = (small_state(part.cells, &mut state)?, self.store.negative(own)?);
        game.each_move(state, &mut |step, remains| {
            if !listing.has_room_for_step(step, state) {
                return Ok(());
            }
            let mut change = Bundle::default();
            change.add(&mut self.store.arena, &without, 1)?;
            for (state, copies) in remains.iter() {
                let value = self.value_of_state(part.kind, state)?;
                self.store.add_to(&mut change, value, copies)?;
            }
            if !self.wins_with(&change, next_mover)? {
                listing.add_step(step);
            }
            Ok(())
        })
    }

    fn method(&self, _: &[Component]) -> Method {
        Method::Search
    }

    fn grounds(&self, _: &[Component]) -> Vec<Text> {
        let [left, right] = &self.players;
        vec![text!("canonical-notation", left, right), text!("canonical-fates", left, right)]
    }

    fn forget(&mut self) {
        self.valuers.iter_mut().for_each(Valuer::forget);
        (self.store, self.showdown) = (ValueStore::new(&self.budget), None);
    }
}
