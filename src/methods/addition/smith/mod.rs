//! Smith values, for sums in which both players have the same moves and endless play is a draw.

mod knot;
mod labeller;
mod values;

use std::sync::Arc;

use self::knot::SmithLabel;
use self::labeller::Labeller;
use self::values::{SmithValues, finite};
use super::calculus::{Beside, Calculus, Component, SumOfKinds};
use super::part_game::PartGame;
use crate::budget::Budget;
use crate::convention::{Addend, Appraisal, Fate, Monoid, ValueKind};
use crate::error::Result;
use crate::game::{Listing, small_state};
use crate::methods::answer::Method;
use crate::methods::offer::{Attempt, Bid, Setback};
use crate::methods::retrograde::Patience;
use crate::methods::search::Node;
use crate::rules::Form;
use crate::{Text, text};

struct Smith {
    kinds: Vec<Arc<Form>>,
    /// One for each kind, once there has been work.
    labellers: Vec<Labeller>,
    values: SmithValues,
    patience: Patience,
    is_alone: bool,
    budget: Budget,
}

pub fn recognise(sum: &SumOfKinds, budget: &Budget) -> Option<Box<dyn Calculus>> {
    let forced = sum.subject.forced;
    if sum.value_kind != ValueKind::Smith || !matches!(forced, None | Some(Method::Search)) {
        return None;
    }
    Some(Box::new(Smith {
        kinds: sum.kinds.into(),
        labellers: Vec::new(),
        values: SmithValues::new(budget),
        patience: Patience::of_question(forced, budget),
        is_alone: sum.is_alone,
        budget: budget.clone(),
    }))
}

impl Smith {
    fn node(&mut self, part: Component) -> Attempt<Node> {
        if self.labellers.is_empty() {
            self.labellers = self.kinds.iter().map(|kind| Labeller::new(kind, &self.budget)).collect();
        }
        self.labellers[part.kind].node(small_state(part.cells, &mut Vec::new())?)
    }

    fn label(&mut self, part: Component) -> Attempt<SmithLabel> {
        let (node, labeller) = (self.node(part)?, &self.labellers[part.kind]);
        labeller.label(node).ok_or_else(|| labeller.undecided(node).into())
    }

    /// For an option that the answer can do without.
    fn label_if_decided(&mut self, kind: usize, state: &[i64]) -> Attempt<Option<SmithLabel>> {
        let labeller = &mut self.labellers[kind];
        let node = labeller.node(state)?;
        if labeller.label(node).is_none() {
            labeller.decide(vec![node], Patience::LITTLE, &mut self.values)?;
        }
        Ok(labeller.label(node))
    }

    fn label_all(&mut self, parts: &[Component]) -> Attempt<()> {
        let mut roots = vec![Vec::new(); self.kinds.len()];
        for &part in parts {
            let node = self.node(part)?;
            roots[part.kind].extend(self.labellers[part.kind].label(node).is_none().then_some(node));
        }
        for (labeller, mut roots) in
            self.labellers.iter_mut().zip(roots).filter(|(_, roots)| !roots.is_empty())
        {
            roots.sort_unstable();
            roots.dedup();
            labeller.decide(roots, self.patience, &mut self.values)?;
        }
        Ok(())
    }
}

impl Monoid for Smith {
    fn zero(&mut self) -> Addend {
        SmithLabel::NOTHING.value
    }

    fn plus(&mut self, first: Addend, second: Addend) -> Result<Addend> {
        self.values.plus(first, second)
    }

    fn fate(&mut self, value: Addend, _: usize) -> Result<Fate> {
        Ok(self.values.fate(value))
    }

    fn text(&mut self, value: Addend) -> Result<String> {
        Ok(self.values.text(value))
    }
}

impl Calculus for Smith {
    fn bid(&mut self, parts: &[Component]) -> Attempt<Bid> {
        let mut state = Vec::new();
        parts.iter().try_for_each(|part| small_state(part.cells, &mut state).map(drop))?;
        Ok(Bid::LongShot)
    }

    fn work(&mut self, parts: &[Component]) -> Attempt<()> {
        match self.label_all(parts) {
            // The search of the whole sum may be done before it meets the fault, and words it for the whole.
            Err(Setback::RuleFails(_)) if !self.is_alone => Err(Setback::NotCovered),
            labelled => labelled,
        }
    }

    fn value(&mut self, part: Component) -> Attempt<Addend> {
        Ok(self.label(part)?.value)
    }

    /// In a race the order must be that of the other methods.
    fn ranks_moves(&self) -> bool {
        self.is_alone
    }

    fn list_moves(
        &mut self,
        part: Component,
        Beside { rest, .. }: Beside,
        game: &mut PartGame,
        listing: &mut Listing,
    ) -> Attempt<()> {
        if finite(rest).is_none() {
            return Ok(());
        }
        let (depth, mut state) = (self.label(part)?.depth, Vec::new());
        let state = small_state(part.cells, &mut state)?;
        game.each_move(state, &mut |step, remains| {
            if !(self.ranks_moves() || listing.has_room_for_step(step, state)) {
                return Ok(());
            }
            let mut left = SmithLabel::NOTHING;
            for (state, copies) in remains.iter() {
                let Some(label) = self.label_if_decided(part.kind, state)? else {
                    listing.has_gaps = true;
                    return Ok(());
                };
                left = left.plus_copies(label, copies, &mut self.values)?;
            }
            if left.value == rest {
                let progress = if self.ranks_moves() { depth.wrapping_sub(left.depth) as i64 } else { 0 };
                listing.add_appraised(step, Appraisal::of_progress(progress));
            }
            Ok(())
        })
    }

    fn method(&self, _: &[Component]) -> Method {
        Method::Search
    }

    fn grounds(&self, parts: &[Component]) -> Vec<Text> {
        let addition = (parts.len() > 1).then(|| text!("smith-addition"));
        addition.into_iter().chain([text!("smith-fates")]).collect()
    }

    fn forget(&mut self) {
        self.labellers.clear();
        self.values = SmithValues::new(&self.budget);
    }
}
