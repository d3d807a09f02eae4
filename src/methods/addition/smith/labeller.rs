//! Works out the Smith values of one kind of part, in a growing region round the states that are asked for.

use std::sync::Arc;

use hashbrown::HashMap;

use super::knot::{Knot, SmithLabel, Strand};
use super::values::SmithValues;
use crate::budget::{Account, Budget};
use crate::convention::Addend;
use crate::error::Error;
use crate::methods::addition::part_graph::{Leftover, PartGraph};
use crate::methods::offer::Attempt;
use crate::methods::retrograde::{Horizon, Patience};
use crate::methods::search::Node;
use crate::rules::Form;
use crate::text;

pub struct Labeller {
    graph: PartGraph,
    /// By node, as far as any is known.
    labels: Vec<Option<SmithLabel>>,
    account: Account,
}

impl Labeller {
    pub fn new(kind: &Arc<Form>, budget: &Budget) -> Self {
        Self { graph: PartGraph::new(kind, budget), labels: Vec::new(), account: budget.account() }
    }

    pub fn node(&mut self, state: &[i64]) -> Attempt<Node> {
        self.graph.node(state)
    }

    pub fn label(&self, node: Node) -> Option<SmithLabel> {
        label_in(&self.labels, node)
    }

    /// The error for a node that is not decided.
    pub fn undecided(&self, node: Node) -> Error {
        let (position, positions) = (self.graph.form.describe(&self.graph.state(node)), self.graph.len());
        Error::out_of_reach(text!("smith-not-decided", position, positions))
    }

    /// Labels as many of the roots as it can.
    pub fn decide(
        &mut self,
        mut roots: Vec<Node>,
        patience: Patience,
        values: &mut SmithValues,
    ) -> Attempt<()> {
        let sticks = roots.iter().map(|&root| self.graph.magnitude(root));
        let mut horizon = Horizon::new(&self.graph.form, sticks, patience);
        while !roots.is_empty() {
            let is_settled = |node| label_in(&self.labels, node).is_some();
            let fringe = self.graph.explore(&roots, horizon.most(), &is_settled)?;
            // Depths that come from the whole graph are the same whichever state is asked for first.
            if !fringe.can_grow || horizon.may_be_endless(fringe.largest_magnitude) {
                for group in self.graph.groups(&roots, &is_settled)?.iter() {
                    self.settle(&group, values)?;
                }
                roots.retain(|&root| self.label(root).is_none());
            }
            if !(fringe.can_grow && horizon.widen(fringe.largest_magnitude)) {
                break;
            }
        }
        Ok(())
    }

    fn settle(&mut self, group: &[Node], values: &mut SmithValues) -> Attempt<()> {
        let members: HashMap<Node, u32> = group.iter().copied().zip(0..).collect();
        let (mut all_options, mut depth, mut account) = (Vec::new(), 0, self.graph.meter.budget().account());
        for &node in group {
            let mut options = Vec::new();
            for option in self.graph.options(node) {
                options.push(match (option, self.sum(option, values)?) {
                    (_, Some(label)) => {
                        depth = depth.max(label.depth);
                        Strand::Known(label.value)
                    }
                    ([Leftover { node, copies: 1, .. }], _) if let Some(&member) = members.get(node) => {
                        Strand::Member(member)
                    }
                    _ => Strand::Unknown,
                });
            }
            account.charge(160 + 24 * options.len() as u64)?;
            self.graph.meter.tick(8 + options.len())?;
            all_options.push(options);
        }
        let labels = Knot::new(&all_options, depth).labels(values, &mut self.graph.meter)?;
        let missing = self.graph.len() - self.labels.len();
        self.account.make_room(&mut self.labels, missing)?;
        self.labels.resize(self.graph.len(), None);
        group.iter().zip(labels).for_each(|(&node, label)| self.labels[node as usize] = label);
        Ok(())
    }

    /// `None` unless each has its label.
    fn sum(&self, leftovers: &[Leftover], values: &mut SmithValues) -> Attempt<Option<SmithLabel>> {
        let mut sum = SmithLabel::NOTHING;
        for &Leftover { node, copies, .. } in leftovers {
            let Some(label) = self.label(node) else { return Ok(None) };
            sum = sum.plus_copies(label, copies.into(), values)?;
        }
        Ok(Some(sum))
    }
}

impl SmithLabel {
    pub const NOTHING: Self = Self { value: Addend(0), depth: 0 };

    pub fn plus_copies(self, other: Self, copies: u64, values: &mut SmithValues) -> Attempt<Self> {
        let depth = self.depth.saturating_add(other.depth.saturating_mul(copies));
        Ok(Self { value: values.plus_copies(self.value, other.value, copies)?, depth })
    }
}

fn label_in(labels: &[Option<SmithLabel>], node: Node) -> Option<SmithLabel> {
    *labels.get(node as usize)?
}
