//! Keeps a formula linear in the number of heaps, by working out first what its generators would work out again.

use super::loops::is_safe;
use super::scribe::Scribe;
use super::terms::{CodeTerm, IntegerType, Looseness};
use crate::rules::Expr;
use crate::rules::expr::{Binding, Fold, List};
use crate::rules::operator::{Binary, Unary};

impl Scribe<'_> {
    /// Declares those values, and returns the formula that uses them.
    pub fn hoisted(&mut self, formula: &Expr) -> Expr {
        let mut edges = Vec::new();
        let formula = formula.rewrite(&mut |node| {
            let Expr::Fold(outer) = node else { return None };
            let ([walk], mut outer) = (&outer.bindings[..], outer.clone()) else { return None };
            for part in [&mut outer.condition, &mut outer.body] {
                *part = part.rewrite(&mut |inner| {
                    let (edge, test) = by_edge(inner, walk)?;
                    edges.push(edge);
                    Some(test)
                });
            }
            Some(Expr::Fold(outer))
        });
        edges.iter().for_each(|edge| self.declare(edge, "edge"));
        self.declare_inner(&formula, false);
        formula
    }

    fn declare(&mut self, value: &Expr, wish: &str) {
        if self.named.iter().all(|(own, _)| own != value) {
            let (term, name) = (self.number(value), self.name(&[wish]));
            self.optional(if term.kind == IntegerType::Wide { "Wide" } else { "Int" }, &name, |_| {
                term.text.clone()
            });
            self.named.push((value.clone(), CodeTerm { text: name, looseness: Looseness::Atom, ..term }));
        }
    }

    fn declare_inner(&mut self, expression: &Expr, is_inside: bool) {
        let is_number = matches!(expression, Expr::Fold(fold) if !fold.operator.is_test());
        if is_inside
            && is_number
            && !expression.has_free_variable()
            && is_safe(&[], &[], expression, self.form)
        {
            return self.declare(expression, "whole");
        }
        let is_inside = is_inside || matches!(expression, Expr::Fold(_));
        // A generated list is held as a generator, but is no number.
        if !expression.has_list(List::is_opaque) && self.named.iter().all(|(own, _)| own != expression) {
            expression.children().into_iter().for_each(|child| self.declare_inner(child, is_inside));
        }
    }
}

/// For a test of all heaps before the one that a walk is at, or of all after it: the number of the outermost heap
/// that fails, and the same test as a comparison with that.
fn by_edge(test: &Expr, walk: &Binding) -> Option<(Expr, Expr)> {
    use Binary::*;
    let (Expr::Fold(fold), List::Range(first, last)) = (test, &walk.list) else { return None };
    let [Binding { var, list: List::Range(low, high) }] = &fold.bindings[..] else { return None };
    let (at, number) = (Expr::Var(walk.var), Expr::Var(*var));
    let follows = |end: &Expr| {
        *end == at
            || matches!(end, Expr::Binary(Add | Subtract, pair) if pair[0] == at && pair[1].constant().is_some())
    };
    // It is tried past the first heap that fails, where nothing protects it.
    let may_fail = fold
        .body
        .any(&mut |node| matches!(node, Expr::Binary(Divide | Modulo, pair) if pair[1].constant().is_none()));
    (fold.operator == And && fold.condition == Expr::TRUE && !may_fail).then_some(())?;
    let edge = |operator, list, is_past: Expr| {
        let condition = is_past.with(Or, Expr::unary(Unary::Not, fold.body.clone()));
        Expr::Fold(Box::new(Fold {
            operator,
            bindings: vec![Binding { var: *var, list }],
            condition,
            body: number.clone(),
        }))
    };
    let (edge, test) = if follows(high) {
        let limit = high.substitute(walk.var, last);
        let list = List::Range(low.clone(), limit.clone().plus(1).with(Max, low.clone()));
        let edge = edge(Min, list, limit.with(Less, number.clone()));
        (edge.clone(), high.clone().with(Less, edge))
    } else {
        let limit = follows(low).then(|| low.substitute(walk.var, first))?;
        let list = List::Range(limit.clone().plus(-1).with(Min, high.clone()), high.clone());
        let edge = edge(Max, list, number.clone().with(Less, limit));
        (edge.clone(), edge.with(Less, low.clone()))
    };
    (!edge.has_free_variable()).then_some((edge, test))
}
