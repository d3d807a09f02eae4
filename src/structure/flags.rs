//! A game whose heaps are only ever removed, written on one flag for each heap of its opening.
//!
//! The sizes are then constants, so whatever the rule says of them is worked out once, when it is compiled.

use std::sync::Arc;

use crate::rules::expr::{Binding, Expr, Fold, List};
use crate::rules::form::{Effect, Form, Group, MoveFamily};
use crate::rules::operator::Binary;

/// The form whose heap `i` is 1 while `items[i]` is left. It must have a [symmetry](super::symmetry::Symmetry), and
/// no effect on a heap. The result has the same moves, and fails wherever it does, but perhaps elsewhere too.
pub fn on_flags(form: &Form, items: &Arc<[i64]>) -> Option<Form> {
    let families = form.families.iter().map(|family| {
        let mut flagging = Flagging::new(items, family.fresh_var());
        Some(flagging.family(family)).filter(|_| flagging.is_fit && family.max_take.is_none())
    });
    Some(Form { heap_count: Some(items.len()), families: families.collect::<Option<_>>()?, ..form.clone() })
}

/// As [`on_flags`], for an ending or a payoff of the form.
pub fn expression_on_flags(expression: &Expr, items: &Arc<[i64]>) -> Option<Expr> {
    let mut flagging = Flagging::new(items, expression.var_count());
    Some(flagging.expression(expression)).filter(|_| flagging.is_fit)
}

/// What a variable stood for. In the result, all but the plain ones are numbers of flags.
#[derive(Clone, Copy, PartialEq)]
enum VarRole {
    Plain,
    HeapNumber,
    HeapSize,
}

struct Flagging<'a> {
    items: &'a Arc<[i64]>,
    scope: Vec<(usize, VarRole)>,
    fresh_var: usize,
    is_fit: bool,
}

fn flag(var: usize) -> Expr {
    Expr::heap(Expr::Var(var))
}

fn is_left(var: usize) -> Expr {
    flag(var).with(Binary::NotEqual, Expr::Const(0))
}

fn reads_state(expression: &Expr) -> bool {
    expression.reads_heaps() || expression.any(&mut |node| matches!(node, Expr::Memory(_)))
}

impl<'a> Flagging<'a> {
    fn new(items: &'a Arc<[i64]>, fresh_var: usize) -> Self {
        Self { items, scope: Vec::new(), fresh_var, is_fit: true }
    }

    fn role(&self, node: &Expr) -> VarRole {
        self.scope
            .iter()
            .rfind(|&&(var, _)| *node == Expr::Var(var))
            .map_or(VarRole::Plain, |&(_, role)| role)
    }

    fn family(&mut self, family: &MoveFamily) -> MoveFamily {
        let (bindings, flags) = self.bind(&family.bindings, &|var| family.any(|node| *node == flag(var)));
        let mut conditions = Vec::from_iter(family.conditions.iter().map(|test| self.expression(test)));
        // A test of the sizes alone costs nothing, so it comes first.
        for var in flags {
            let place = conditions.iter().position(|test| test.uses(var) && reads_state(test));
            conditions.insert(place.unwrap_or(conditions.len()), is_left(var));
        }
        let effect = |effect: &Effect| Effect { value: self.expression(&effect.value), ..effect.clone() };
        let mut effects = Vec::from_iter(family.effects.iter().map(effect));
        for heap in family.edits.iter().flat_map(|edit| &edit.heaps) {
            self.is_fit &= self.role(heap.children()[0]) == VarRole::HeapNumber;
            effects.push(Effect::set(heap.clone(), Expr::Const(0)));
        }
        let group =
            |group: &Group| Group { most: group.most.as_ref().map(|most| self.expression(most)), ..*group };
        let group = family.group.as_ref().map(group);
        let gain = family.gain.as_ref().map(|gain| self.expression(gain));
        MoveFamily { bindings, group, conditions, effects, split: None, edits: Vec::new(), gain, ..*family }
    }

    /// Also returns the variables that now run over the flags.
    fn bind(
        &mut self,
        bindings: &[Binding],
        names_heap: &dyn Fn(usize) -> bool,
    ) -> (Vec<Binding>, Vec<usize>) {
        let (mut bound, mut flags) = (Vec::new(), Vec::new());
        let [first, last] = [1, self.items.len() as i64].map(Expr::Const);
        for &Binding { var, ref list } in bindings {
            let (role, list) = match list {
                List::Heaps => (VarRole::HeapSize, List::Range(first.clone(), last.clone())),
                // By symmetry, an end is next to another heap's number, or leaves out only what such an end does.
                List::Range(low, high) if names_heap(var) || *list == List::heap_numbers() => {
                    let end = |end: &Expr, outermost: &Expr| {
                        if end.var_count() > 0 { end } else { outermost }.clone()
                    };
                    let is_unfit = &mut |node: &Expr| match node {
                        Expr::Var(_) => self.role(node) != VarRole::HeapNumber,
                        _ => {
                            !matches!(node, Expr::Const(_) | Expr::Binary(Binary::Add | Binary::Subtract, _))
                        }
                    };
                    let (low, high) = (end(low, &first), end(high, &last));
                    self.is_fit &= !low.any(is_unfit) && !high.any(is_unfit);
                    (VarRole::HeapNumber, List::Range(low, high))
                }
                List::Generated(generated) => {
                    (VarRole::Plain, List::generated(self.fold(List::generator(generated), true)))
                }
                _ => (VarRole::Plain, list.rewrite(&mut |node| self.node(node))),
            };
            self.scope.push((var, role));
            bound.push(Binding { var, list });
            flags.extend((role != VarRole::Plain).then_some(var));
        }
        (bound, flags)
    }

    fn expression(&mut self, expression: &Expr) -> Expr {
        expression.rewrite(&mut |node| self.node(node))
    }

    fn node(&mut self, node: &Expr) -> Option<Expr> {
        use Binary::*;
        let size = |number: &Expr| Some(List::Constants(self.items.clone()).element(number.clone()));
        let is_number = |node: &Expr| self.role(node) == VarRole::HeapNumber;
        match node {
            Expr::Var(_) if self.role(node) == VarRole::HeapSize => size(node),
            Expr::Heap(number) if is_number(number) => size(number),
            Expr::HeapCount => Some(Expr::fold(Add, self.fresh_var, List::Heaps, Expr::Var(self.fresh_var))),
            Expr::Binary(Less | AtMost | Equal | NotEqual, pair) if pair.iter().all(is_number) => {
                Some(node.clone())
            }
            Expr::Fold(fold) => Some(Expr::Fold(Box::new(self.fold(fold, false)))),
            _ => {
                let is_of_heaps = |list: &List| matches!(list, List::Generated(_) | List::Heaps);
                self.is_fit &=
                    !(is_number(node) || matches!(node, Expr::Heap(_)) || node.has_list(is_of_heaps));
                None
            }
        }
    }

    fn fold(&mut self, fold: &Fold, is_list: bool) -> Fold {
        use Binary::*;
        let (outer, whole) = (self.scope.len(), Expr::Fold(Box::new(fold.clone())));
        let (bindings, flags) = self.bind(&fold.bindings, &|var| whole.any(&mut |node| *node == flag(var)));
        let (mut condition, mut body) = (self.expression(&fold.condition), self.expression(&fold.body));
        self.scope.truncate(outer);
        // An item that the sizes alone give is worked out whether or not its heap is left, which needs no branch.
        let is_constant = !is_list && !reads_state(&condition) && !reads_state(&body);
        for var in flags {
            match fold.operator {
                And if is_constant => body = body.with(Or, flag(var).with(Equal, Expr::Const(0))),
                Or if is_constant => body = body.with(And, is_left(var)),
                Add | Xor | BitOr if is_constant => body = body.with(Multiply, flag(var)),
                _ => condition = is_left(var).with(And, condition),
            }
        }
        Fold { operator: fold.operator, bindings, condition, body }
    }
}
