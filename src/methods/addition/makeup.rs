//! How the positions of a game fall into parts that share nothing but the turn.

use std::sync::Arc;

use dashu_int::IBig;

use super::calculus::Component;
use super::part_game::has_independent_rows;
use crate::proof::one_misere_heap;
use crate::rules::aims::Aims;
use crate::rules::form::{Effect, MoveFamily};
use crate::rules::{Expr, Form};
use crate::structure::parts::Parts;

pub struct Makeup {
    form: Arc<Form>,
    /// Where players have names, each has the mover as a memory.
    pub kinds: Vec<Arc<Form>>,
    cut: Cut,
}

enum Cut {
    Whole,
    Rows,
    /// Each heap of a list by itself, though its moves edit the list.
    Heaps,
    /// They are those of the form without its mover.
    Parts(Parts),
}

/// One position, taken apart.
#[derive(Default)]
pub struct Dissection {
    cells: Vec<IBig>,
    /// Where each of `cells` lies in the whole state.
    slots: Vec<usize>,
    /// Each part's kind, and where its cells start and end.
    spans: Vec<(usize, usize, usize)>,
}

impl Makeup {
    pub fn of(form: &Arc<Form>) -> Self {
        let (kinds, cut) = match independent_parts(form) {
            Some((kinds, parts)) => (kinds, Cut::Parts(parts)),
            None if has_independent_rows(form) => (vec![form.clone()], Cut::Rows),
            None if one_misere_heap(form).is_some() => (vec![form.clone()], Cut::Heaps),
            None => (vec![form.clone()], Cut::Whole),
        };
        Self { form: form.clone(), kinds, cut }
    }

    pub fn is_sum(&self) -> bool {
        !matches!(self.cut, Cut::Whole)
    }

    /// True if it is played on any number of heaps, and each is a part that only its size tells from another.
    pub fn is_of_like_heaps(&self) -> bool {
        let form = &self.form;
        let has_memory = !form.part_memory.is_empty() || form.memory.len() > form.mover_slot().iter().len();
        matches!(self.cut, Cut::Parts(_)) && form.heap_count.is_none() && form.part_width == 1 && !has_memory
    }

    /// `whole` has the cells of a state.
    pub fn dissect(&self, whole: &[IBig]) -> Dissection {
        let (form, mut dissection, mut slots) = (&self.form, Dissection::default(), Vec::new());
        let shared = form.memory.len();
        match &self.cut {
            Cut::Whole => dissection.push(0, whole, 0..whole.len()),
            Cut::Heaps => (0..whole.len()).for_each(|slot| dissection.push(0, whole, slot..=slot)),
            Cut::Rows => {
                let mut first = shared;
                for row in whole[shared..].split(IBig::is_zero) {
                    if !row.is_empty() {
                        dissection.push(0, whole, (0..shared).chain(first..first + row.len()));
                    }
                    first += row.len() + 1;
                }
            }
            Cut::Parts(parts) => {
                let heaps = heaps_in(form, whole);
                for part in 0..parts.count(heaps) {
                    let kind = parts.locate(part, heaps, &mut slots);
                    if let Some(mover) = form.mover_slot() {
                        slots.iter_mut().filter(|slot| **slot >= mover).for_each(|slot| *slot += 1);
                        slots.insert(parts.kinds[kind].memory.len(), mover);
                    }
                    dissection.push(kind, whole, slots.iter().copied());
                }
            }
        }
        dissection
    }
}

/// As [`Form::heaps_in`], for cells of any size.
pub fn heaps_in(form: &Form, cells: &[IBig]) -> usize {
    let rest = cells.len() - form.memory.len();
    match form.part_memory.len() {
        0 => rest,
        own => rest / (form.part_width + own) * form.part_width,
    }
}

impl Dissection {
    fn push(&mut self, kind: usize, whole: &[IBig], slots: impl Iterator<Item = usize>) {
        let start = self.slots.len();
        self.slots.extend(slots);
        self.cells.extend(self.slots[start..].iter().map(|&slot| whole[slot].clone()));
        self.spans.push((kind, start, self.slots.len()));
    }

    pub fn parts(&self) -> Vec<Component<'_>> {
        self.spans
            .iter()
            .map(|&(kind, start, end)| Component { kind, cells: &self.cells[start..end] })
            .collect()
    }

    pub fn slots(&self, part: usize) -> &[usize] {
        let (_, start, end) = self.spans[part];
        &self.slots[start..end]
    }
}

/// The kinds of part, and where the parts lie.
fn independent_parts(form: &Form) -> Option<(Vec<Arc<Form>>, Parts)> {
    let Some(mover) = form.mover_slot() else {
        return Parts::of(form).filter(Parts::is_sum).map(|parts| (parts.kinds.clone(), parts));
    };
    // Any part may read the mover, so it is hidden as a variable that nothing binds.
    let hidden = Expr::Var(form.families.iter().map(MoveFamily::fresh_var).max().unwrap_or(0));
    let parts = Parts::of(&without_mover(form, mover, &hidden)).filter(Parts::is_sum)?;
    let with_mover = |kind: &Arc<Form>| {
        let (mut kind, turn) = (Form::clone(kind), Expr::Memory(kind.memory.len()));
        kind.memory.push(form.memory[mover].clone());
        for family in &mut kind.families {
            *family = family.rewrite(&mut |node| (*node == hidden).then(|| turn.clone()));
            family.effects.push(Effect::set(turn.clone(), Expr::Const(1).minus(turn.clone())));
        }
        Arc::new(kind)
    };
    Some((parts.kinds.iter().map(with_mover).collect(), parts))
}

fn without_mover(form: &Form, mover: usize, hidden: &Expr) -> Form {
    let mut bare = Form { aims: Aims::default(), ..form.clone() };
    bare.memory.remove(mover);
    for family in &mut bare.families {
        family.effects.retain(|effect| effect.place != Expr::Memory(mover));
        *family = family.rewrite(&mut |node| match *node {
            Expr::Memory(slot) if slot == mover => Some(hidden.clone()),
            Expr::Memory(slot) if slot > mover => Some(Expr::Memory(slot - 1)),
            _ => None,
        });
    }
    bare
}
