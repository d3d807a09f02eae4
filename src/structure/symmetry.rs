//! Whether the order of the heaps matters to a game.

use std::collections::BTreeSet;

use super::pairs::{Likeness, in_any_order};
use crate::convention;
use crate::rules::edit::{Edit, Fragment};
use crate::rules::expr::{Binding, Expr, List};
use crate::rules::form::{Effect, Form, MoveFamily};
use crate::rules::operator::Binary;
use crate::structure::facts::Facts;

/// Evidence that reordering the heaps does not change a position's value, nor its number of moves where the
/// convention counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// A memory that holds the number of a heap, and must follow that heap.
    pub pointer: Option<usize>,
}

impl Symmetry {
    pub fn of(form: &Form) -> Option<Symmetry> {
        const MOST_POINTERS: usize = 15;
        let counts_moves = convention::of(form).counts_moves();
        // Splits that add sticks can make two moves meet in one order of the heaps and not in another.
        let is_row = form.edits_rows();
        let moves_may_meet = counts_moves && (is_row || form.splits() && !Facts::always_ends(form));
        let form = &with_aims_as_effects(form);
        // A part may be a memory alone, such as a pass that is always allowed.
        let has_no_heaps = form.heap_count == Some(0);
        if form.part_width > 1
            || form.has_rows()
            || has_no_heaps
            || moves_may_meet
            || !treats_named_heaps_alike(form)
        {
            return None;
        }
        let is_blind = |&pointer: &Option<usize>| {
            // If heaps may change places, so may two results meet, and a pointer would be left behind.
            let may_reorder = !counts_moves && pointer.is_none();
            let likeness = if may_reorder { Likeness::SameUpToOrder } else { Likeness::SameResult };
            let mut families = form.families.iter().map(|family| in_any_order(form, family, likeness));
            families
                .all(|family| HeapNumbers { form, pointer, vars: BTreeSet::new() }.only_name_heaps(&family))
        };
        // Where heaps come and go, a number does not stay with its heap.
        let pointers = (0..form.memory.len().min(MOST_POINTERS)).filter(|_| !is_row).map(Some);
        std::iter::once(None).chain(pointers).find(is_blind).map(|pointer| Symmetry { pointer })
    }
}

/// For states whose heaps are sorted: a form that plays only the first of equal heaps, where the others would leave the
/// same results in another order. It is the form itself if moves are counted.
pub fn trying_equal_heaps_once(form: &Form) -> Form {
    let mut once = form.clone();
    if form.heap_count.is_some() || convention::of(form).counts_moves() {
        return once;
    }
    for family in &mut once.families {
        let is_blind = HeapNumbers { form, pointer: None, vars: BTreeSet::new() }.only_name_heaps(family)
            && !family.any(|node| node.heap_index().is_some());
        let first = family.single_bindings().iter().find(|binding| binding.list == List::heap_numbers());
        if let Some(number) = first.filter(|_| is_blind).map(|binding| Expr::Var(binding.var)) {
            let differs =
                Expr::heap(number.clone()).with(Binary::NotEqual, Expr::heap(number.clone().plus(-1)));
            family.conditions.insert(0, number.with(Binary::Equal, Expr::Const(1)).with(Binary::Or, differs));
        }
    }
    once
}

/// A form that is as symmetric, and says all that it can by effects. It is never played.
///
/// A gain, an ending and a payoff each set a memory of their own, and a heap that is removed becomes -1.
fn with_aims_as_effects(form: &Form) -> Form {
    let noted = |index: usize, value: Expr| Effect::set(Expr::Memory(usize::MAX - 1 - index), value);
    let mut families = form.families.clone();
    for MoveFamily { effects, edits, gain, .. } in &mut families {
        effects.extend(gain.take().map(|gain| noted(0, gain)));
        let removed = edits.extract_if(.., |edit| edit.is_removal()).flat_map(|edit| edit.heaps);
        effects.extend(removed.map(|heap| Effect::set(heap, Expr::Const(-1))));
        let replaced = edits.extract_if(.., |edit| as_size(edit).is_some());
        effects.extend(replaced.filter_map(|edit| Some(Effect::set(edit.heaps[0].clone(), as_size(&edit)?))));
    }
    let stated = form.aims.endings.iter().map(|ending| &ending.test).chain(&form.aims.payoff);
    families.extend(stated.zip(1..).map(|(stated, index)| MoveFamily {
        effects: vec![noted(index, stated.value.clone())],
        ..MoveFamily::default()
    }));
    Form { families, ..form.clone() }
}

/// For an edit that puts plain pieces in the place of one heap of a row: an expression that stands for them. No rule
/// can write it, so it is like another only if that is of the same pieces.
fn as_size(edit: &Edit) -> Option<Expr> {
    let mut pieces = edit.fragments.iter();
    let start = (!edit.is_of_part).then_some(Expr::Memory(usize::MAX))?;
    pieces.try_fold(start, |earlier, Fragment { bindings, condition, sizes, copies }| {
        let parts = sizes.iter().chain([condition, copies]).cloned();
        bindings.is_empty().then(|| parts.fold(earlier, |all, part| all.with(Binary::ShiftLeft, part)))
    })
}

/// A swap and a rotation generate every order.
fn treats_named_heaps_alike(form: &Form) -> bool {
    let Some(count) = form.heap_count else {
        return !form.families.iter().any(|family| family.any(|node| node.heap_index().is_some()));
    };
    let renamed = |rename: &dyn Fn(usize) -> usize| {
        let rename_family = |family: &MoveFamily| {
            let mut family = family.rewrite(&mut |node| {
                node.heap_index().filter(|&index| index < count).map(rename).map(Expr::heap_at)
            });
            family.effects.sort();
            family.conditions.sort();
            family
        };
        Form { families: form.families.iter().map(rename_family).collect(), ..form.clone() }
    };
    const MOST_FAMILIES: usize = 200;
    count < 2
        || form.families.len() <= MOST_FAMILIES && {
            let unchanged = renamed(&|index| index);
            unchanged.has_moves_of(&renamed(&|index| if index < 2 { 1 - index } else { index }))
                && unchanged.has_moves_of(&renamed(&|index| (index + 1) % count))
        }
}

/// The variables and the memory that hold numbers of heaps.
struct HeapNumbers<'a> {
    form: &'a Form,
    pointer: Option<usize>,
    vars: BTreeSet<usize>,
}

impl HeapNumbers<'_> {
    /// True if heap numbers serve only to name heaps, and to be told apart from each other and from 0.
    fn only_name_heaps(&mut self, family: &MoveFamily) -> bool {
        let mut rest = family.clone();
        let pointer = self.pointer.map(Expr::Memory);
        let moved: Vec<_> =
            rest.effects.extract_if(.., |effect| Some(&effect.place) == pointer.as_ref()).collect();
        self.bind(&family.bindings);
        moved.iter().all(|effect| effect.sets && self.is_number_or_none(&effect.value))
            && rest.expressions().into_iter().all(|expression| self.is_blind(expression))
    }

    fn bind(&mut self, bindings: &[Binding]) {
        let named = self.form.heap_count.map(|count| List::Range(Expr::Const(1), Expr::Const(count as i64)));
        let over_heaps = bindings
            .iter()
            .filter(|binding| binding.list == List::heap_numbers() || Some(&binding.list) == named.as_ref());
        self.vars.extend(over_heaps.map(|binding| binding.var));
    }

    fn is_number(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Var(var) => self.vars.contains(var),
            Expr::Memory(slot) => self.pointer == Some(*slot),
            _ => false,
        }
    }

    fn is_number_or_none(&self, expression: &Expr) -> bool {
        self.is_number(expression) || *expression == Expr::Const(0)
    }

    fn is_blind(&mut self, expression: &Expr) -> bool {
        match expression {
            Expr::Heap(number) | Expr::PartMemory(_, number) => {
                self.is_number(number) || expression.heap_index().is_some()
            }
            // Its items may come in the order of the heaps.
            Expr::Element(pair) if matches!(pair.0, List::Generated(_)) => false,
            Expr::Binary(Binary::Equal | Binary::NotEqual, pair)
                if pair.iter().all(|side| self.is_number_or_none(side)) =>
            {
                true
            }
            _ => {
                if let Expr::Fold(fold) = expression {
                    self.bind(&fold.bindings);
                }
                !self.is_number(expression)
                    && expression.children().into_iter().all(|child| self.is_blind(child))
            }
        }
    }
}
