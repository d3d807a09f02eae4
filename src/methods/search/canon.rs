//! One state to stand for all those that differ only in ways that the game cannot tell.

use super::summands::Summands;
use crate::rules::Form;
use crate::structure::facts::Facts;
use crate::structure::symmetry::Symmetry;

pub struct Canon {
    symmetry: Option<Symmetry>,
    summands: Option<Summands>,
    /// Splits leave empty heaps behind, and in this game an empty heap has no move.
    drops_empty_heaps: bool,
    parts: Vec<i64>,
}

impl Canon {
    pub fn new(form: &Form) -> Self {
        let sees_empty_heaps = !form.aims.endings.is_empty() || form.has_scores();
        let drops_empty_heaps =
            form.splits() && form.heap_count.is_none() && !sees_empty_heaps && Facts::always_ends(form);
        Self {
            symmetry: Symmetry::of(form),
            summands: Summands::of(form),
            drops_empty_heaps,
            parts: Vec::new(),
        }
    }

    /// Leaves each state as it is.
    pub fn none() -> Self {
        Self { symmetry: None, summands: None, drops_empty_heaps: false, parts: Vec::new() }
    }

    /// True if it sorts the parts of a sum.
    pub fn regroups(&self) -> bool {
        self.summands.is_some()
    }

    pub fn reorders(&self) -> bool {
        self.symmetry.is_some()
    }

    /// True if it puts all the heaps in order, largest first, and does nothing else but [drop](Self::drops) some.
    pub fn only_sorts_heaps(&self, form: &Form) -> bool {
        let are_plain = form.part_width == 1 && form.part_memory.is_empty() && !form.has_rows();
        are_plain && self.symmetry.map_or(self.regroups(), |symmetry| symmetry.pointer.is_none())
    }

    /// Where it only sorts heaps: true if one of this size makes no difference beside any other.
    pub fn drops(&mut self, form: &Form, size: i64) -> bool {
        let mut state = [vec![0; form.memory.len()], vec![size; 2]].concat();
        self.reduce(form, &mut state);
        form.heaps_in(&state) == 1
    }

    #[inline]
    pub fn reduce(&mut self, form: &Form, state: &mut Vec<i64>) {
        if let Some(summands) = &mut self.summands {
            summands.reduce(form, state);
        }
        let Some(symmetry) = self.symmetry else { return };
        let (first, count) = (form.memory.len(), form.heaps_in(state));
        if count == 0 {
            return;
        }
        let pointed = symmetry
            .pointer
            .filter(|&slot| (1..=count as i64).contains(&state[slot]))
            .map(|slot| std::mem::replace(&mut state[slot], 1) as usize - 1);
        if !form.part_memory.is_empty() {
            return self.sort_with_memory(form, state, pointed);
        }
        state.swap(first, first + pointed.unwrap_or(0));
        state[first + usize::from(pointed.is_some())..].sort_unstable_by(|a, b| b.cmp(a));
        while self.drops_empty_heaps && state.len() > first + 1 && state.last() == Some(&0) {
            state.pop();
        }
    }

    fn sort_with_memory(&mut self, form: &Form, state: &mut Vec<i64>, pointed: Option<usize>) {
        let (first, count, width) = (form.memory.len(), form.heaps_in(state), form.part_memory.len());
        self.parts.clear();
        self.parts.extend(state.drain(first..));
        let (heaps, memory) = self.parts.split_at(count);
        let mut parts: Vec<_> = heaps.iter().zip(memory.chunks(width)).collect();
        parts.swap(0, pointed.unwrap_or(0));
        parts[usize::from(pointed.is_some())..].sort_unstable_by(|a, b| b.cmp(a));
        if self.drops_empty_heaps {
            parts.truncate(parts.partition_point(|&(&heap, _)| heap > 0).max(1));
        }
        state.extend(parts.iter().map(|&(&heap, _)| heap));
        state.extend(parts.iter().flat_map(|&(_, memory)| memory));
    }
}
