//! When a game is a sum of single heaps that all play one game.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::rules::edit::Fragment;
use crate::rules::expr::{Binding, List};
use crate::rules::form::{Effect, Split};
use crate::rules::{Expr, Form, MoveFamily};

/// The game that each heap plays by itself, if the form is a sum of such in normal play, with no memory.
/// By the theorem of Sprague and Grundy, the value of a position is then the XOR of the values of its heaps.
pub fn one_heap(form: &Form) -> Option<Arc<Form>> {
    (form.is_classic() && form.is_normal()).then(|| moves_of_each_heap(form))?
}

/// As [`one_heap`], where the last move loses. The game that it gives says only which moves a heap has.
pub fn one_misere_heap(form: &Form) -> Option<Arc<Form>> {
    let is_misere = form.misere && form.veto.is_none() && form.ends_plainly() && !form.has_rows();
    let mut game = Arc::unwrap_or_clone(is_misere.then(|| moves_of_each_heap(form))??);
    for family in &mut game.families {
        *family = in_any_order(family).unwrap_or_else(|| family.clone());
    }
    Some(Arc::new(game))
}

/// Where no move looks at another heap, their order does not matter, and an edit of the row is a plain move.
fn in_any_order(family: &MoveFamily) -> Option<MoveFamily> {
    let [edit] = &family.edits[..] else { return None };
    let is_alone = family.effects.is_empty() && family.split.is_none() && family.group.is_none();
    let part = |Fragment { bindings, condition, sizes, copies }: &Fragment| {
        (bindings.is_empty() && *condition == Expr::TRUE).then(|| (sizes[0].clone(), copies.clone()))
    };
    let (heap, parts) = (edit.heaps[0].clone(), edit.fragments.iter().map(part).collect::<Option<Vec<_>>>()?);
    let bare =
        (is_alone && !family.must_shrink).then(|| MoveFamily { edits: Vec::new(), ..family.clone() })?;
    Some(match parts.is_empty() {
        true => MoveFamily { effects: vec![Effect::set(heap, Expr::Const(0))], ..bare },
        false => MoveFamily { split: Some(Split { heap, parts }), ..bare },
    })
}

fn moves_of_each_heap(form: &Form) -> Option<Arc<Form>> {
    if !(form.part_width == 1 && form.memory.is_empty() && form.part_memory.is_empty()) {
        return None;
    }
    let blank = Form { heap_count: Some(1), ..Form::blank(&form.source) };
    // In a list of heaps no move can name one, so the first stands for all.
    let mut games = vec![blank; form.heap_count.unwrap_or(1)];
    for family in &form.families {
        if let Some(own) = on_any_heap(form, family) {
            games.iter_mut().for_each(|game| game.families.push(own.clone()));
        } else {
            let (heap, own) = on_named_heap(family, form.heap_count?)?;
            games.get_mut(heap)?.families.push(own);
        }
    }
    let last = games.pop()?;
    let heap_names = form.heap_names.iter().take(1).cloned().collect();
    games.iter().all(|game| game.has_moves_of(&last)).then(|| Arc::new(Form { heap_names, ..last }))
}

/// The forms and the number of heaps on which two games must agree, to agree on `heaps` heaps.
pub fn common_ground(forms: [&Arc<Form>; 2], heaps: Option<usize>) -> Option<([Arc<Form>; 2], usize)> {
    match forms.map(|form| one_heap(form)) {
        [Some(first), Some(second)] => Some(([first, second], 1)),
        _ => Some((forms.map(Arc::clone), heaps?)),
    }
}

/// The family as one heap sees it, if it picks any of the heaps and then reads and changes only that one.
fn on_any_heap(form: &Form, family: &MoveFamily) -> Option<MoveFamily> {
    let all_named = form.heap_count.map(|count| List::Range(Expr::Const(1), Expr::Const(count as i64)));
    let picks_heap =
        |binding: &Binding| binding.list == List::heap_numbers() || Some(&binding.list) == all_named.as_ref();
    let mut rest = family.clone();
    let number = Expr::Var(rest.unbind(family.single_bindings().iter().position(picks_heap)?).var);
    let (picked, mut strays) = (Expr::heap(number.clone()), rest.runs_over_heaps());
    let own = rest.rewrite(&mut |node| {
        if *node == picked {
            return Some(Expr::heap_at(0));
        }
        strays |= matches!(node, Expr::Heap(_) | Expr::HeapCount) || *node == number;
        None
    });
    (!strays).then_some(own)
}

/// The index of the only heap that the family reads or changes, and the family as that heap sees it.
fn on_named_heap(family: &MoveFamily, heaps: usize) -> Option<(usize, MoveFamily)> {
    if heaps == 1 {
        return Some((0, family.clone()));
    }
    let (mut named, mut strays) = (BTreeSet::new(), family.runs_over_heaps());
    let own = family.rewrite(&mut |node| {
        if let Some(index) = node.heap_index() {
            named.insert(index);
            return Some(Expr::heap_at(0));
        }
        strays |= matches!(node, Expr::Heap(_) | Expr::HeapCount);
        None
    });
    (!strays && named.len() == 1).then_some((*named.first()?, own))
}
