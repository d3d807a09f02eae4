//! Retrograde analysis, for games in which endless play is a draw.
//!
//! Wins and losses spread backwards from where play ends. Heaps may grow for ever, so that is done in a growing
//! [region](surroundings) around the positions that are asked for, and twice: once supposing nothing of what lies
//! outside, and once supposing it to be both won and lost at once. The first gives true wins and losses, with
//! lengths that may be too long. The second gives all that could be won or lost, with lengths that may be too short.
//! So what neither reaches is a draw, and a length on which they agree is exact.

mod graph;
mod horizon;
mod offer;
mod spread;
mod surroundings;
mod tabulator;

use std::sync::Arc;

use self::graph::{MoveGraph, NodeStanding};
pub use self::horizon::{Horizon, Patience};
pub use self::offer::ENTRY;
use self::spread::Spread;
use self::surroundings::Surroundings;
use crate::budget::Budget;
use crate::convention::{Fate, Goal, Remoteness, Value};
use crate::error::{Error, Result};
use crate::methods::search::Node;
use crate::rules::Form;
use crate::text;

/// What is known of one game. It is kept from one question to the next.
pub struct Retrograde {
    graph: MoveGraph,
    needs_lengths: bool,
    budget: Budget,
}

impl Retrograde {
    /// The goal is `Fate` or `Length`.
    pub fn new(form: Arc<Form>, goal: Goal, budget: &Budget) -> Self {
        Self {
            needs_lengths: goal == Goal::Length,
            graph: MoveGraph::new(form, budget),
            budget: budget.clone(),
        }
    }

    /// `None` if it is not decided.
    pub fn value(&mut self, state: &[i64], patience: Patience) -> Result<Option<Value>> {
        let root = self.graph.node(state)?;
        self.decide(&[root], patience)?;
        Ok(self.known(root))
    }

    /// The error for a state that is not decided.
    pub fn undecided(&self, state: &[i64]) -> Error {
        let (position, positions) = (self.graph.form().describe(state), self.graph.len());
        Error::out_of_reach(match self.needs_lengths {
            true => text!("reach-length-not-decided", position, positions),
            false => text!("reach-not-decided", position, positions),
        })
    }

    fn known(&self, node: Node) -> Option<Value> {
        let NodeStanding::Settled(remoteness) = self.graph.standing(node) else { return None };
        Some(if self.needs_lengths { remoteness.into() } else { remoteness.fate().into() })
    }

    /// Settles as many of the roots as it can.
    fn decide(&mut self, roots: &[Node], patience: Patience) -> Result<()> {
        if roots.iter().all(|&root| self.known(root).is_some()) {
            return Ok(());
        }
        let sticks: Vec<u64> = roots.iter().map(|&root| self.graph.magnitude(root)).collect();
        let mut horizon = Horizon::new(self.graph.form(), sticks.into_iter(), patience);
        while roots.iter().any(|&root| self.known(root).is_none()) {
            let region = Surroundings::of(&mut self.graph, roots, horizon.most(), &self.budget)?;
            self.settle(&region)?;
            if !(region.can_grow && horizon.widen(region.largest_magnitude)) {
                break;
            }
        }
        Ok(())
    }

    fn settle(&mut self, region: &Surroundings) -> Result<()> {
        let sure = Spread::over(region, false, &self.budget)?;
        let possible = region.has_outside().then(|| Spread::over(region, true, &self.budget)).transpose()?;
        let possible = possible.as_ref().unwrap_or(&sure);
        for (place, node) in region.inner_nodes() {
            let shown = |fate| {
                let length = sure.length(place, fate)?;
                (!self.needs_lengths || possible.length(place, fate) == Some(length))
                    .then(|| Remoteness::new(fate, length))
            };
            let is_draw =
                [Fate::Win, Fate::Loss].into_iter().all(|fate| possible.length(place, fate).is_none());
            if let Some(value) =
                shown(Fate::Win).or(shown(Fate::Loss)).or(is_draw.then_some(Remoteness::DRAW))
            {
                self.graph.settle(node, value);
            }
        }
        Ok(())
    }
}
