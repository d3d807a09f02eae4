//! A form written out for one number of heaps, and then for one value of its memory.

use crate::rules::expr::{Binding, Expr, Fold, List, Rewrite};
use crate::rules::form::{Form, MoveFamily};
use crate::rules::operator::{Binary, Unary};

const MOST_MEMBERS: usize = 64;
const MOST_FAMILIES: usize = 5000;
const MOST_FOLDS: usize = 200;

/// The form on exactly this many heaps, with constant heap numbers wherever a binding picked a heap.
/// All memory is shared in the result: the form's own, then each part's. Its starting values mean nothing.
pub fn on_heaps(form: &Form, heaps: usize) -> Option<Form> {
    let (own, parts) = (form.part_memory.len(), heaps / form.part_width);
    let mut pending: Vec<MoveFamily> = form.families.iter().rev().cloned().collect();
    let mut families = Vec::new();
    for _ in 0..MOST_FAMILIES {
        let Some(family) = pending.pop() else {
            let memory = form
                .memory
                .iter()
                .chain(form.part_memory.iter().cycle().take(own * parts))
                .cloned()
                .collect();
            return Some(Form {
                heap_count: Some(heaps),
                part_width: 1,
                memory,
                part_memory: Vec::new(),
                families,
                ..form.clone()
            });
        };
        let family = family.rewrite(&mut fixing_heaps(form, heaps));
        // Beside a range that depends on the position, a short list is best taken one member at a time.
        let is_short = |binding: &Binding| binding.list.members(MOST_MEMBERS).is_some();
        let has_open_range = !family.bindings.iter().all(is_short);
        let picks_heap = |var| {
            family.any(
                |node| matches!(node, Expr::Heap(number) | Expr::PartMemory(_, number) if number.uses(var)),
            )
        };
        match members_of(&family, MOST_MEMBERS, |var| has_open_range || picks_heap(var)) {
            _ if family.is_empty() => {}
            Some(members) => pending.extend(members.into_iter().rev()),
            None => families.push(family),
        }
    }
    None
}

/// An expression of a form on exactly this many heaps, with its short generators written out.
pub fn expression_on_heaps(expression: &Expr, heaps: usize) -> Expr {
    let mut folds_left = MOST_FOLDS;
    expression.rewrite(&mut |node| fix_heap_count(node, heaps, &mut folds_left))
}

fn fixing_heaps(form: &Form, heaps: usize) -> impl FnMut(&Expr) -> Option<Expr> + use<> {
    let (shared, own, mut folds_left) = (form.memory.len(), form.part_memory.len(), MOST_FOLDS);
    move |node| match node {
        Expr::PartMemory(slot, part) => {
            part.constant().map(|part| Expr::Memory(shared + (part as usize - 1) * own + slot))
        }
        _ => fix_heap_count(node, heaps, &mut folds_left),
    }
}

/// One family for each member of the first binding that is `wanted` and has a short, known list.
pub fn members_of(
    family: &MoveFamily,
    most: usize,
    wanted: impl Fn(usize) -> bool,
) -> Option<Vec<MoveFamily>> {
    let (index, members) = first_listed(family, most, wanted)?;
    let mut rest = family.clone();
    let var = rest.unbind(index).var;
    Some(members.iter().map(|member| rest.substitute(var, member)).collect())
}

fn first_listed(
    family: &MoveFamily,
    most: usize,
    wanted: impl Fn(usize) -> bool,
) -> Option<(usize, Vec<Expr>)> {
    // A computed member could fail, and putting it where it is not evaluated would hide that.
    let listed = family
        .single_bindings()
        .iter()
        .enumerate()
        .filter(|(_, binding)| !matches!(binding.list, List::Items(_)));
    listed
        .filter(|(_, binding)| wanted(binding.var))
        .find_map(|(index, binding)| Some((index, binding.list.members(most)?)))
}

fn fix_heap_count(node: &Expr, heaps: usize, folds_left: &mut usize) -> Option<Expr> {
    match node {
        Expr::HeapCount => Some(Expr::Const(heaps as i64)),
        Expr::Fold(fold) if *folds_left > 0 => {
            *folds_left -= 1;
            written_out(fold, heaps, &mut |inner| fix_heap_count(inner, heaps, folds_left))
        }
        _ => None,
    }
}

fn written_out(fold: &Fold, heaps: usize, rule: &mut Rewrite) -> Option<Expr> {
    let [binding] = &fold.bindings[..] else { return None };
    let members = match binding.list.rewrite(rule) {
        List::Heaps => (0..heaps).map(Expr::heap_at).collect(),
        List::Items(_) => return None,
        list => list.members(MOST_MEMBERS)?,
    };
    let mut items = Vec::new();
    for member in &members {
        let [condition, body] =
            [&fold.condition, &fold.body].map(|part| part.substitute(binding.var, member).rewrite(rule));
        items.push(match (fold.operator, condition.constant()) {
            (_, Some(0)) => continue,
            (_, Some(_)) => body,
            (Binary::And, _) => Expr::unary(Unary::Not, condition).with(Binary::Or, body),
            (Binary::Or, _) => condition.with(Binary::And, body),
            _ => Expr::choice(condition, body, Expr::Const(fold.operator.identity()?)),
        });
    }
    Expr::join(fold.operator, items)
}

/// The families of an unrolled form at one value of its memory, each with the memory that it leaves and
/// no other trace of memory. `None` if that depends on the heaps, or on a binding with many values.
pub fn at_memory(form: &Form, memory: &[i64], most_families: usize) -> Option<Vec<(MoveFamily, Vec<i64>)>> {
    let mut pending = Vec::new();
    for family in form.families.iter().rev() {
        let mut family = family.clone();
        let mut after: Vec<Expr> = (0..memory.len()).map(Expr::Memory).collect();
        let mut written = vec![false; memory.len()];
        for effect in family.effects.extract_if(.., |effect| !effect.is_on_heap()) {
            let Expr::Memory(slot) = effect.place else { return None };
            // In a group, an amount is taken once for each member.
            if std::mem::replace(&mut written[slot], true) || family.group.is_some() && !effect.sets {
                return None;
            }
            after[slot] = effect.result();
        }
        pending.push(rewritten(&family, &after, &mut |node| match node {
            Expr::Memory(slot) => Some(Expr::Const(memory[*slot])),
            _ => None,
        }));
    }
    let mut families = Vec::new();
    for _ in 0..=most_families {
        let Some((mut family, after)) = pending.pop() else { return Some(families) };
        if family.is_empty() {
            continue;
        }
        if let Some(after) = after.iter().map(Expr::constant).collect() {
            families.push((family, after));
            continue;
        }
        let (index, members) =
            first_listed(&family, most_families, |var| after.iter().any(|value| value.uses(var)))?;
        let var = Expr::Var(family.unbind(index).var);
        pending.extend(
            members
                .iter()
                .rev()
                .map(|member| rewritten(&family, &after, &mut |node| (*node == var).then(|| member.clone()))),
        );
    }
    None
}

fn rewritten(family: &MoveFamily, after: &[Expr], rule: &mut Rewrite) -> (MoveFamily, Vec<Expr>) {
    (family.rewrite(rule), after.iter().map(|value| value.rewrite(rule)).collect())
}
