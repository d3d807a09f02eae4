//! Independent parts: the moves of a form that neither read nor change each other.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::convention;
use crate::rules::expr::{Binding, Expr, Fold, List};
use crate::rules::form::{Form, MoveFamily};
use crate::rules::operator::Binary;
use crate::rules::sum::{heap_of_part, part_numbers};

/// How the moves of a form fall into parts that neither read nor change each other.
///
/// Grundy values add across them only if the convention has them.
#[derive(Clone, Debug)]
pub struct Parts {
    /// The different games that parts play, each in normal play on a fixed number of heaps.
    /// A split in one of them leaves several parts of the same kind.
    pub kinds: Vec<Arc<Form>>,
    /// Kind 0 is played on every run of `part_width` heaps.
    repeats: bool,
    /// The other parts: each one's kind, and its slots in a state.
    fixed: Vec<(usize, Vec<usize>)>,
    shared_memories: usize,
}

/// True for a sum of rows in which Grundy values add. A memory or an ending would tie the rows together.
pub fn rows_add(form: &Form) -> bool {
    form.has_rows()
        && form.memory.is_empty()
        && form.aims.endings.is_empty()
        && convention::of(form).has_nimbers()
}

impl Parts {
    /// `None` if the moves couple a list of heaps. A fixed set of coupled heaps is one part.
    pub fn of(form: &Form) -> Option<Parts> {
        if form.edits_rows() || form.has_rows() {
            return None;
        }
        let (mut repeated, mut others) = (Vec::new(), Vec::new());
        for family in &form.families {
            match in_one_part(form, family) {
                Some(own) => repeated.push(own),
                None => others.push((family, slots_touched(form, family)?)),
            }
        }
        let memories = form.memory.len();
        let repeats = form.heap_count.is_none() || !repeated.is_empty();
        if repeats && others.iter().any(|(_, slots)| slots.last() >= Some(&memories)) {
            return form.heap_count.map(|count| Parts::whole(form, count));
        }
        let mut parts = Parts { kinds: Vec::new(), repeats, fixed: Vec::new(), shared_memories: memories };
        if repeats {
            let names = if form.heap_count.is_none() { form.heap_names.clone() } else { Vec::new() };
            let part = Form {
                memory: form.part_memory.clone(),
                families: repeated,
                heap_names: names,
                ..bare(form, form.part_width)
            };
            parts.kinds.push(Arc::new(part));
        }
        let slot_count = memories + if repeats { 0 } else { form.heap_count? };
        for slots in components(slot_count, others.iter().map(|(_, slots)| slots)) {
            let own =
                others.iter().filter(|(_, touched)| touched.first().is_some_and(|slot| slots.contains(slot)));
            parts.add_fixed(restricted(form, own.map(|(family, _)| *family), &slots), slots);
        }
        Some(parts)
    }

    /// The game that every part plays, if the form is in normal play and has just one kind of part.
    pub fn sole_kind(form: &Form) -> Option<Arc<Form>> {
        let [kind] = Parts::of(form).filter(|_| convention::of(form).has_nimbers())?.kinds.try_into().ok()?;
        Some(kind)
    }

    /// The game that each heap plays by itself, with no memory, if the form is a normal-play sum of such.
    pub fn heap_kind(form: &Form) -> Option<Arc<Form>> {
        Parts::sole_kind(form).filter(|kind| kind.heap_count == Some(1) && kind.memory.is_empty())
    }

    fn whole(form: &Form, heaps: usize) -> Parts {
        let kinds = vec![Arc::new(Form { misere: false, veto: None, ..form.clone() })];
        let fixed = vec![(0, (0..form.memory.len() + heaps).collect())];
        Parts { kinds, repeats: false, fixed, shared_memories: form.memory.len() }
    }

    fn add_fixed(&mut self, part: Form, slots: Vec<usize>) {
        let kind = self.kinds.iter().position(|known| known.has_moves_of(&part)).unwrap_or_else(|| {
            self.kinds.push(Arc::new(part));
            self.kinds.len() - 1
        });
        self.fixed.push((kind, slots));
    }

    /// False for one part with several heaps or a memory, which is a coupled game like any other.
    pub fn is_sum(&self) -> bool {
        self.repeats || self.fixed.len() > 1 || self.fixed.iter().all(|(_, slots)| slots.len() == 1)
    }

    /// True if all parts are of one kind, and the test only says that something holds in each.
    pub fn is_test_of_each(&self, form: &Form, test: &Expr) -> bool {
        let Expr::Fold(fold) = test else { return false };
        self.fixed.is_empty() && fold.operator == Binary::And && keeps_to_each_part(form, fold)
    }

    /// The slot of the first heap in a whole state.
    pub fn first_heap(&self) -> usize {
        self.shared_memories
    }

    /// The number of parts in a position of this many heaps.
    pub fn count(&self, heaps: usize) -> usize {
        self.repeated(heaps) + self.fixed.len()
    }

    /// The indexes of the heaps of each part, in a position of this many heaps.
    pub fn heaps_of_each(&self, heaps: usize) -> impl Iterator<Item = Vec<usize>> {
        (0..self.count(heaps)).map(move |part| {
            let mut slots = Vec::new();
            let kind = self.locate(part, heaps, &mut slots);
            slots[self.kinds[kind].memory.len()..].iter().map(|slot| slot - self.first_heap()).collect()
        })
    }

    fn repeated(&self, heaps: usize) -> usize {
        if self.repeats { heaps / self.kinds[0].heap_count.unwrap_or(1) } else { 0 }
    }

    /// Returns the kind of one part, and fills `slots` with where each cell of its state lies in the whole state.
    pub fn locate(&self, part: usize, heaps: usize, slots: &mut Vec<usize>) -> usize {
        slots.clear();
        if let Some(index) = part.checked_sub(self.repeated(heaps)) {
            slots.extend(&self.fixed[index].1);
            return self.fixed[index].0;
        }
        let (width, memories) = (self.kinds[0].heap_count.unwrap_or(1), self.kinds[0].memory.len());
        slots.extend((0..memories).map(|slot| self.shared_memories + heaps + part * memories + slot));
        slots.extend((0..width).map(|index| self.shared_memories + part * width + index));
        0
    }
}

/// True for a generator that runs over the parts, and reads only the part at hand.
pub fn keeps_to_each_part(form: &Form, fold: &Fold) -> bool {
    let (bindings, conditions) = (fold.bindings.clone(), vec![fold.condition.clone(), fold.body.clone()]);
    in_one_part(form, &MoveFamily { bindings, conditions, ..MoveFamily::default() }).is_some()
}

fn bare(form: &Form, heaps: usize) -> Form {
    Form { heap_count: Some(heaps), ..Form::blank(&form.source) }
}

/// The family as one part sees it, if it picks a part and then keeps to it.
fn in_one_part(form: &Form, family: &MoveFamily) -> Option<MoveFamily> {
    let width = form.part_width;
    let all_heaps = form.heap_count.map(|count| List::Range(Expr::Const(1), Expr::Const(count as i64)));
    let picks_part =
        |binding: &Binding| binding.list == part_numbers(width) || Some(&binding.list) == all_heaps.as_ref();
    let mut rest = family.clone();
    let var = rest.unbind(family.single_bindings().iter().position(picks_part)?).var;
    let heaps: Vec<Expr> = (0..width).map(|index| heap_of_part(var, index, width)).collect();
    let mut strays = rest.runs_over_heaps();
    let own = rest.rewrite(&mut |node| match node {
        Expr::PartMemory(slot, part) if **part == Expr::Var(var) => Some(Expr::Memory(*slot)),
        Expr::Heap(_) if let Some(index) = heaps.iter().position(|heap| heap == node) => {
            Some(Expr::heap_at(index))
        }
        _ => {
            strays |=
                matches!(node, Expr::Heap(_) | Expr::Memory(_) | Expr::PartMemory(..) | Expr::HeapCount)
                    || *node == Expr::Var(var);
            None
        }
    });
    (!strays).then_some(own)
}

/// The slots that a family reads or changes. `None` if that may be any heap of a list.
fn slots_touched(form: &Form, family: &MoveFamily) -> Option<BTreeSet<usize>> {
    let memories = form.memory.len();
    let mut slots = BTreeSet::new();
    let touches_any_heap = family.runs_over_heaps()
        | family.any(|node| {
            match (node, node.heap_index()) {
                (Expr::Memory(slot), _) => slots.insert(*slot),
                (_, Some(index)) if Some(index) < form.heap_count => slots.insert(memories + index),
                _ => return matches!(node, Expr::Heap(_) | Expr::PartMemory(..) | Expr::HeapCount),
            };
            false
        });
    if touches_any_heap || slots.is_empty() {
        return Some((0..memories + form.heap_count?).collect());
    }
    Some(slots)
}

/// The slots, in groups that no link joins.
fn components<'a>(slot_count: usize, links: impl Iterator<Item = &'a BTreeSet<usize>>) -> Vec<Vec<usize>> {
    let mut labels: Vec<usize> = (0..slot_count).collect();
    for link in links {
        let joined: BTreeSet<usize> = link.iter().map(|&slot| labels[slot]).collect();
        if let (2.., Some(&least)) = (joined.len(), joined.first()) {
            labels.iter_mut().filter(|label| joined.contains(label)).for_each(|label| *label = least);
        }
    }
    let mut groups = vec![Vec::new(); slot_count];
    labels.into_iter().enumerate().for_each(|(slot, label)| groups[label].push(slot));
    groups.retain(|group| !group.is_empty());
    groups
}

/// The game that `families` play on these slots alone.
fn restricted<'a>(form: &Form, families: impl Iterator<Item = &'a MoveFamily>, slots: &[usize]) -> Form {
    let (memories, heaps) = slots.split_at(slots.partition_point(|&slot| slot < form.memory.len()));
    let mut renumber = |node: &Expr| match node {
        Expr::Memory(slot) => memories.binary_search(slot).ok().map(Expr::Memory),
        Expr::HeapCount => form.heap_count.map(|count| Expr::Const(count as i64)),
        _ => heaps.binary_search(&node.heap_index()?.checked_add(form.memory.len())?).ok().map(Expr::heap_at),
    };
    Form {
        heap_names: heaps
            .iter()
            .filter_map(|slot| form.heap_names.get(slot - form.memory.len()).cloned())
            .collect(),
        memory: memories.iter().map(|&slot| form.memory[slot].clone()).collect(),
        families: families.map(|family| family.rewrite(&mut renumber)).collect(),
        ..bare(form, heaps.len())
    }
}
