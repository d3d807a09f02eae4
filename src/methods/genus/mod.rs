//! Conway's genus of an impartial game in which play ends, and whether the game is tame.
//!
//! The usual notation says whether a game equals a Nim heap in misère play, and tameness looks past moves that can
//! be undone. So each part is brought to its simplest [form](forms), and the genus is read from their [sum](sums).

mod forms;
mod sums;
mod symbol;

use std::sync::Arc;

use self::forms::FormNumber;
use self::sums::{FormSums, ONE};
use self::symbol::GenusSymbol;
use super::addition::{Makeup, PartGraph};
use super::offer::{Attempt, Setback};
use super::search::Node;
use crate::budget::Budget;
use crate::convention::{Fate, check_has_genus};
use crate::error::{Error, Result};
use crate::game::{PartList, small_state};
use crate::rules::{Form, Position};
use crate::{limits, text};

/// With no time limit, one position may take so many steps to list its parts' moves, and so many to add forms.
const STEPS_FOR_MOVES: u64 = 1 << 26;
const STEPS_FOR_SUMS: u64 = 1 << 31;

/// A genus as users see it.
pub struct WrittenGenus {
    pub text: String,
    pub is_tame: bool,
    /// The Grundy value, and its like in misère play.
    nim_values: [u32; 2],
}

impl WrittenGenus {
    fn new(text: String, is_tame: bool, genus: &GenusSymbol) -> Self {
        Self { text, is_tame, nim_values: [genus.grundy, genus.misere()] }
    }

    pub fn fate(&self, is_misere: bool) -> Fate {
        if self.nim_values[usize::from(is_misere)] == 0 { Fate::Loss } else { Fate::Win }
    }
}

/// What it has worked out, it keeps for the next position.
pub struct GenusFinder {
    makeup: Makeup,
    /// `None` until it is needed, and after a failure.
    work: Option<GenusWork>,
    budget: Budget,
}

struct GenusWork {
    /// For each kind of part: its states, and by node their forms, as far as any is known.
    kinds: Vec<(PartGraph, Vec<Option<FormNumber>>)>,
    sums: FormSums,
}

impl GenusFinder {
    /// Fails for a game that has no genus.
    pub fn new(form: &Arc<Form>, budget: &Budget) -> Result<Self> {
        check_has_genus(form)?;
        Ok(Self { makeup: Makeup::of(form), work: None, budget: budget.clone() })
    }

    pub fn genus(&mut self, position: &Position) -> Attempt<WrittenGenus> {
        let mut work = match self.work.take() {
            Some(work) => work,
            None => GenusWork::new(&self.makeup, &self.budget)?,
        };
        work.refuel(!self.budget.has_time_limit());
        let (mut atoms, mut state) = (Vec::new(), Vec::new());
        let found =
            self.makeup.dissect(PartList::whole(position).get(0)).parts().iter().try_for_each(|part| {
                let state = small_state(part.cells, &mut state)
                    .map_err(|_| Error::out_of_reach(text!("genus-past-64-bits")))?;
                let form = work.form_of(part.kind, state)?;
                atoms.extend_from_slice(work.sums.atoms(form));
                Ok(())
            });
        match found.and_then(|()| work.genus_of_sum(atoms)) {
            Ok(genus) => {
                self.work = Some(work);
                Ok(genus)
            }
            Err(_) if work.is_out_of_fuel() => Err(Error::out_of_reach(text!("genus-out-of-reach")).into()),
            failure => failure,
        }
    }
}

impl GenusWork {
    fn new(makeup: &Makeup, budget: &Budget) -> Result<Self> {
        let kinds = makeup.kinds.iter().map(|kind| (PartGraph::new(kind, budget), Vec::new())).collect();
        Ok(Self { kinds, sums: FormSums::new(budget)? })
    }

    fn refuel(&mut self, is_limited: bool) {
        self.kinds
            .iter_mut()
            .for_each(|(graph, _)| graph.meter.set_fuel(is_limited.then_some(STEPS_FOR_MOVES)));
        self.sums.meter.set_fuel(is_limited.then_some(STEPS_FOR_SUMS));
    }

    fn is_out_of_fuel(&self) -> bool {
        self.sums.meter.is_out_of_fuel() || self.kinds.iter().any(|(graph, _)| graph.meter.is_out_of_fuel())
    }

    fn form_of(&mut self, kind: usize, state: &[i64]) -> Attempt<FormNumber> {
        let (graph, forms) = &mut self.kinds[kind];
        let root = graph.node(state)?;
        let known = |forms: &[Option<FormNumber>], node: Node| *forms.get(node as usize)?;
        if let Some(form) = known(forms, root) {
            return Ok(form);
        }
        let is_settled = |node| known(forms, node).is_some();
        graph.explore(&[root], usize::MAX, &is_settled)?;
        let groups = graph.groups(&[root], &is_settled)?;
        forms.resize(graph.len(), None);
        // The first of a group that has several members fails, as a cycle.
        for node in groups.iter().flatten() {
            forms[node as usize] = Some(form_by_options(graph, node, forms, &mut self.sums)?);
        }
        known(forms, root).ok_or_else(|| past_reach(graph, root))
    }

    fn genus_of_sum(&mut self, mut atoms: Vec<FormNumber>) -> Attempt<WrittenGenus> {
        let forms = &self.sums.forms;
        // Tame games add as Nim positions do, and no Nim heap is the sum of two games past a heap of 1.
        let is_tame_sum = atoms.iter().all(|&atom| forms.is_tame(atom));
        if is_tame_sum && atoms.iter().filter(|&&atom| atom != ONE).count() > 1 {
            let grundy = atoms.iter().fold(0, |xor, &atom| xor ^ forms.genus(atom).grundy);
            let is_fickle = atoms.iter().all(|&atom| forms.genus(atom).is_fickle());
            let genus = GenusSymbol::of_nim(grundy, is_fickle);
            return Ok(WrittenGenus::new(genus.text(true), true, &genus));
        }
        let (form, forms) = (self.sums.total(&mut atoms)?, &self.sums.forms);
        let (genus, is_tame) = (forms.genus(form), forms.is_tame(form));
        let text = if forms.is_nim_heap(form) { genus.grundy.to_string() } else { genus.text(is_tame) };
        Ok(WrittenGenus::new(text, is_tame, genus))
    }
}

/// Each option that is no part of a cycle has its form already, unless its moves are out of reach.
fn form_by_options(
    graph: &PartGraph,
    node: Node,
    forms: &[Option<FormNumber>],
    sums: &mut FormSums,
) -> Attempt<FormNumber> {
    let (mut options, mut atoms) = (Vec::new(), Vec::new());
    for option in graph.options(node) {
        atoms.clear();
        for leftover in option {
            let form = match forms[leftover.node as usize] {
                Some(form) => form,
                None if graph.is_open(leftover.node) => return Err(endless(graph, node)),
                None => return Err(past_reach(graph, leftover.node)),
            };
            let copies = if form <= ONE { leftover.copies % 2 } else { leftover.copies } as usize;
            if copies.saturating_mul(sums.atoms(form).len()) > limits::HEAPS {
                return Err(past_reach(graph, node));
            }
            (0..copies).for_each(|_| atoms.extend_from_slice(sums.atoms(form)));
        }
        options.push(sums.total(&mut atoms)?);
    }
    Ok(sums.with_options(&mut options)?)
}

fn endless(graph: &PartGraph, node: Node) -> Setback {
    Error::bad_input(text!("genus-endless", position = graph.form.describe(&graph.state(node)))).into()
}

fn past_reach(graph: &PartGraph, node: Node) -> Setback {
    Error::out_of_reach(text!("genus-moves-out-of-reach", position = graph.form.describe(&graph.state(node))))
        .into()
}
