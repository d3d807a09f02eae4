//! The parts of a sum that is searched as a whole, put in one order and without those that no longer matter.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::budget::Budget;
use crate::convention;
use crate::game::{Finish, RuleGame, Ruleset};
use crate::rules::form::Summand;
use crate::rules::{Form, rows};
use crate::structure::facts::Facts;

/// A part that takes longer to judge is kept.
const FUEL: u64 = 1 << 16;
/// What is known of parts is forgotten once there are so many, since no budget is charged for it.
const MOST_PARTS: usize = 1 << 16;

pub struct Summands {
    kind: Summand,
    inertia: Option<Box<Inertia>>,
    /// The heaps of each part, and then its memory.
    cells: Vec<i64>,
    /// Where each part lies in `cells`.
    spans: Vec<(usize, usize)>,
}

/// Knows the parts that give neither player a move, an ending or a payoff. Nothing can change them.
struct Inertia {
    game: RuleGame,
    known: HashMap<Vec<i64>, bool>,
}

impl Summands {
    /// `None` where the order of the parts may matter, or sorting the heaps does as well.
    pub fn of(form: &Form) -> Option<Self> {
        let kind = form.summand.filter(|_| form.heap_count.is_none())?;
        let always_ends = Facts::always_ends(form);
        // Two moves that add heaps can meet in one order of the parts and not in another.
        let may_meet = form.edits_rows() || form.splits() && !always_ends;
        let is_plain = kind == Summand::Tuple && form.part_width == 1 && !form.splits();
        if is_plain || may_meet && convention::of(form).counts_moves() {
            return None;
        }
        // A pass looks at every heap, and the error for a cycle should show them all.
        let may_drop = !form.families.iter().any(|family| family.is_pass)
            && form.memory.len() == usize::from(form.mover_slot().is_some())
            && (always_ends || form.aims.draws || kind == Summand::Row);
        let inertia = may_drop.then(|| {
            let game = RuleGame::new(Arc::new(form.clone()), &Budget::default());
            Box::new(Inertia { game, known: HashMap::new() })
        });
        Some(Self { kind, inertia, cells: Vec::new(), spans: Vec::new() })
    }

    pub fn reduce(&mut self, form: &Form, state: &mut Vec<i64>) {
        let Self { kind, inertia, cells, spans } = self;
        let memories = form.part_memory.len();
        if (*kind, form.part_width, memories) == (Summand::Tuple, 1, 0) {
            return reduce_single_heaps(inertia.as_deref_mut(), form.memory.len(), state);
        }
        cells.clear();
        spans.clear();
        each_part(form, state, |heaps, memory| {
            let start = cells.len();
            cells.extend_from_slice(heaps);
            cells.extend_from_slice(memory);
            if !inertia.as_mut().is_some_and(|inertia| inertia.holds(&cells[start..])) {
                spans.push((start, cells.len()));
            }
        });
        if spans.is_empty() && *kind == Summand::Tuple {
            spans.push((0, form.part_width + memories));
        }
        spans.sort_unstable_by(|a, b| cells[b.0..b.1].cmp(&cells[a.0..a.1]));
        state.truncate(form.memory.len());
        for (index, &(start, end)) in spans.iter().enumerate() {
            state.extend((*kind == Summand::Row && index > 0).then_some(0));
            state.extend_from_slice(&cells[start..end - memories]);
        }
        if memories > 0 {
            spans.iter().for_each(|&(_, end)| state.extend_from_slice(&cells[end - memories..end]));
        }
    }
}

/// The commonest sum needs no copy. Its heaps begin at `first`.
#[inline]
fn reduce_single_heaps(inertia: Option<&mut Inertia>, first: usize, state: &mut Vec<i64>) {
    state[first..].sort_unstable_by(|a, b| b.cmp(a));
    let Some(inertia) = inertia else { return };
    // Only small heaps are likely to be dead.
    while state.len() > first + 1 && inertia.holds(&state[state.len() - 1..]) {
        state.pop();
    }
}

/// Visits the heaps and the memory of each part of a sum.
#[inline]
fn each_part(form: &Form, state: &[i64], mut visit: impl FnMut(&[i64], &[i64])) {
    let (heaps, memory) = state[form.memory.len()..].split_at(form.heaps_in(state));
    if form.has_rows() {
        return rows::of(heaps).for_each(|row| visit(row, &[]));
    }
    let memories = form.part_memory.len();
    for (part, heaps) in heaps.chunks(form.part_width).enumerate() {
        visit(heaps, &memory[part * memories..][..memories]);
    }
}

impl Inertia {
    fn holds(&mut self, part: &[i64]) -> bool {
        if let Some(&is_inert) = self.known.get(part) {
            return is_inert;
        }
        if self.known.len() == MOST_PARTS {
            self.known.clear();
        }
        let movers: &[&[i64]] = if self.game.form.memory.is_empty() { &[&[]] } else { &[&[0], &[1]] };
        let is_inert = movers.iter().all(|mover| self.is_over(&[mover, part].concat()));
        self.known.insert(part.into(), is_inert);
        is_inert
    }

    /// A part on which the rule fails is kept, so that the search reports that.
    fn is_over(&mut self, state: &Vec<i64>) -> bool {
        self.game.meter().set_fuel(Some(FUEL));
        matches!(self.game.has_move(state), Ok(false))
            && matches!(self.game.finish(state), Ok(Finish::NoMove(_) | Finish::Payoff(0)))
    }
}
