//! The functions on digits and on order. Each is written with the expressions that every evaluator already has.

use super::scope::Scope;
use crate::digits::{DigitFunction, VARS};
use crate::error::Result;
use crate::expr::{Binding, Expr, Fold, List};
use crate::operator::{Binary, Unary};
use crate::sorting::CompactSort;
use crate::syntax::SyntaxNode;
use crate::text;

/// Up to so many members are sorted by `min` and `max` alone, which analysis can read.
const MOST_SORTED_PLAINLY: usize = 4;

impl<'a> Scope<'a> {
    /// How often the base divides the number. It is 0 for 0.
    pub(super) fn valuation(&mut self, number: &'a SyntaxNode, base: Option<&'a SyntaxNode>) -> Result<Expr> {
        let (number, base) = (self.copied(number, 4)?, self.base(base)?);
        if base == 2 {
            let lowest_bit = number.clone().with(Binary::BitAnd, Expr::Const(0).minus(number));
            return Ok(Expr::unary(Unary::Popcount, lowest_bit.plus(-1).with(Binary::Max, Expr::Const(0))));
        }
        Ok(self.on_digits(DigitFunction::Valuation, &Expr::unary(Unary::Abs, number), base))
    }

    pub(super) fn bit_length(&mut self, number: &'a SyntaxNode) -> Result<Expr> {
        let size = Expr::unary(Unary::Abs, self.copied(number, 2)?);
        Ok(self.on_digits(DigitFunction::Count, &size, 2))
    }

    pub(super) fn digits_in_base(&mut self, number: &'a SyntaxNode, base: &'a SyntaxNode) -> Result<List> {
        let (number, base) = (self.copied(number, 3)?, self.base(Some(base))?);
        Ok(match base {
            10 => List::Digits(number),
            _ => List::Generated(self.on_digits(DigitFunction::Each, &number, base)),
        })
    }

    fn on_digits(&mut self, function: DigitFunction, number: &Expr, base: i64) -> Expr {
        let [first, ..] = [(); VARS].map(|()| self.fresh_var());
        function.written(number, base, first)
    }

    /// In rising order.
    pub(super) fn sorted(&mut self, arguments: &'a [SyntaxNode]) -> Result<List> {
        let list = self.list_used_twice(arguments)?;
        let members = match (&list, self.heap_count) {
            (List::Constants(values), _) => {
                let mut values = values.to_vec();
                values.arrange();
                return Ok(List::Constants(values.into()));
            }
            (List::Heaps, Some(count)) => Some((0..count).map(Expr::heap_at).collect()),
            _ => list.members(MOST_SORTED_PLAINLY),
        };
        let sorted = match members.filter(|members| members.len() <= MOST_SORTED_PLAINLY) {
            Some(members) => List::items((1..=members.len()).map(|rank| of_rank(&members, rank)).collect()),
            None => self.sorted_by_counting(list),
        };
        for item in sorted.children() {
            self.count_copy(item, self.depth, arguments.first().map(|first| first.span).unwrap_or_default())?;
        }
        Ok(sorted)
    }

    /// The member of a rank is the least that so many members do not exceed.
    fn sorted_by_counting(&mut self, list: List) -> List {
        let [rank, member, other, any] = [(); 4].map(|()| self.fresh_var());
        let does_not_exceed = Expr::Var(other).with(Binary::AtMost, Expr::Var(member));
        let is_high_enough = Expr::Var(rank)
            .with(Binary::AtMost, Expr::fold(Binary::Add, other, list.clone(), does_not_exceed));
        let largest = Expr::fold(Binary::Max, any, list.clone(), Expr::Var(any));
        let candidate = Expr::choice(is_high_enough, Expr::Var(member), largest);
        let ranks = List::Range(Expr::Const(1), self.length(list.clone()));
        each_of(rank, ranks, Expr::fold(Binary::Min, member, list, candidate))
    }

    fn base(&mut self, node: Option<&'a SyntaxNode>) -> Result<i64> {
        let Some(node) = node else { return Ok(2) };
        let base = self.number(node)?.constant().filter(|&base| base >= 2);
        base.ok_or_else(|| self.source.error(node.span, text!("lower-base"), None))
    }

    /// A number that will be written out so many times, all of which count towards the size of the rule.
    fn copied(&mut self, node: &'a SyntaxNode, copies: usize) -> Result<Expr> {
        const ADDED_HEIGHT: usize = 8;
        let number = self.number(node)?;
        (0..copies).try_for_each(|_| self.count_copy(&number, self.depth + ADDED_HEIGHT, node.span))?;
        Ok(number)
    }
}

fn each_of(var: usize, list: List, body: Expr) -> List {
    let bindings = vec![Binding { var, list }];
    List::generated(Fold { operator: Binary::Add, bindings, condition: Expr::TRUE, body })
}

/// The member of a rank from 1 is the least of the maxima of so many members.
fn of_rank(members: &[Expr], rank: usize) -> Expr {
    let maxima =
        (0..1usize << members.len()).filter(|set| set.count_ones() as usize == rank).filter_map(|set| {
            let chosen = (0..members.len()).filter(|index| set >> index & 1 == 1);
            Expr::join(Binary::Max, chosen.map(|index| members[index].clone()).collect())
        });
    Expr::join(Binary::Min, maxima.collect()).expect("the rank is at most the number of members")
}
