//! `targets` and `neighbours`: a list of edges, indexed by vertex so that a move need not run through it.

use super::scope::Scope;
use crate::error::Result;
use crate::expr::{Binding, Expr, Fold, List};
use crate::operator::Binary;
use crate::syntax::SyntaxNode;
use crate::{limits, open, text};

impl<'a> Scope<'a> {
    /// The far end of each edge from `vertex`, in the order of the list.
    pub(super) fn far_ends(
        &mut self,
        [edges, vertex]: [&'a SyntaxNode; 2],
        is_directed: bool,
    ) -> Result<List> {
        let (list, source) = (self.quote(edges), self.source);
        let refuse = |message| Err(source.error(edges.span, message, text!("lower-help-edges")));
        let ends = match self.finite_list(edges)? {
            List::Constants(ends) => ends,
            ends if open::index_of_list(&ends).is_some() => {
                return self.by_scanning(ends, vertex, is_directed);
            }
            _ => return refuse(text!("lower-edges-not-fixed", list)),
        };
        if ends.len() % 2 == 1 {
            return refuse(text!("lower-edges-odd", list, n = ends.len()));
        }
        if let Some(&vertex) = ends.iter().find(|&&end| !(0..=limits::VERTEX).contains(&end)) {
            return refuse(text!("lower-edges-vertex", list, vertex, limit = limits::VERTEX));
        }
        let mut arcs: Vec<(i64, i64)> = Vec::new();
        for edge in ends.chunks(2) {
            arcs.push((edge[0], edge[1]));
            arcs.extend((!is_directed && edge[0] != edge[1]).then_some((edge[1], edge[0])));
        }
        arcs.sort_by_key(|&(from, _)| from);
        // Vertices -1 and `unused` stand for all those that no edge leaves.
        let unused = arcs.last().map_or(0, |&(from, _)| from + 1);
        let earlier = (-1..=unused + 1).map(|vertex| arcs.partition_point(|&(from, _)| from < vertex) as i64);
        let earlier = List::Constants(earlier.collect());
        let vertex = self.number(vertex)?;
        self.count_copy(&vertex, self.depth, edges.span)?;
        let vertex = vertex.with(Binary::Max, Expr::Const(-1)).with(Binary::Min, Expr::Const(unused));
        let [before, up_to] = [2, 3].map(|offset| earlier.clone().element(vertex.clone().plus(offset)));
        let var = self.fresh_var();
        Ok(List::generated(Fold {
            operator: Binary::Add,
            bindings: vec![Binding { var, list: List::Range(before.plus(1), up_to) }],
            condition: Expr::TRUE,
            body: List::Constants(arcs.iter().map(|&(_, to)| to).collect()).element(Expr::Var(var)),
        }))
    }

    /// For edges that are not known yet, and so cannot be indexed.
    fn by_scanning(&mut self, ends: List, vertex: &'a SyntaxNode, is_directed: bool) -> Result<List> {
        let (vertex, var, counter) = (self.number(vertex)?, self.fresh_var(), self.fresh_var());
        let is_first = Expr::Var(var).with(Binary::Modulo, Expr::Const(2));
        let near = ends.clone().element(Expr::Var(var));
        let other =
            Expr::choice(is_first.clone(), Expr::Var(var).plus(1), Expr::Var(var).minus(Expr::Const(1)));
        let far = ends.clone().element(other);
        let is_loop = far.clone().with(Binary::Equal, near.clone());
        let may_lead = if is_directed { is_first } else { Expr::choice(is_loop, is_first, Expr::TRUE) };
        let length = Expr::fold(Binary::Add, counter, ends, Expr::Const(1));
        Ok(List::generated(Fold {
            operator: Binary::Add,
            bindings: vec![Binding { var, list: List::Range(Expr::Const(1), length) }],
            condition: near.with(Binary::Equal, vertex).with(Binary::And, may_lead),
            body: far,
        }))
    }
}
