//! The functions on digits and on order. Each is written with the expressions that every evaluator already has.

use super::scope::Scope;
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
        let size = Expr::unary(Unary::Abs, number);
        let (place, length) = (self.fresh_var(), self.digit_count(&size, base));
        let divides = Expr::unary(Unary::Not, size.with(Binary::Modulo, power(base, Expr::Var(place))));
        Ok(Expr::fold(Binary::Add, place, List::Range(Expr::Const(1), length.plus(-1)), divides))
    }

    pub(super) fn bit_length(&mut self, number: &'a SyntaxNode) -> Result<Expr> {
        let size = Expr::unary(Unary::Abs, self.copied(number, 2)?);
        Ok(self.digit_count(&size, 2))
    }

    /// From the left. 0 has one digit.
    pub(super) fn digits_in_base(&mut self, number: &'a SyntaxNode, base: &'a SyntaxNode) -> Result<List> {
        let (number, base) = (self.copied(number, 3)?, self.base(Some(base))?);
        let (negated, length) = (self.fresh_var(), self.digit_count(&number, base));
        let first = Expr::Const(1).minus(length).with(Binary::Min, Expr::Const(0));
        let place = Expr::Const(0).minus(Expr::Var(negated));
        let digit = number.with(Binary::Divide, power(base, place)).with(Binary::Modulo, Expr::Const(base));
        Ok(each_of(negated, List::Range(first, Expr::Const(0)), digit))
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

    /// The number of digits, with none for 0. The decimal digits bound it, and fail on a negative number.
    fn digit_count(&mut self, number: &Expr, base: i64) -> Expr {
        let (place, decimals) = (self.fresh_var(), self.length(List::Digits(number.clone())));
        // A decimal digit holds less than 10 / 3 bits.
        let bits = decimals.with(Binary::Multiply, Expr::Const(10));
        let last = bits.with(Binary::Divide, Expr::Const(3 * i64::from(base.ilog2())));
        // The power is divided out in halves, each of which fits in 64 bits wherever the number does.
        let half = Expr::Var(place).with(Binary::Divide, Expr::Const(2));
        let rest = number.clone().with(Binary::Divide, power(base, half.clone()));
        let reaches = power(base, Expr::Var(place).minus(half)).with(Binary::AtMost, rest);
        Expr::fold(Binary::Add, place, List::Range(Expr::Const(0), last), reaches)
    }

    fn base(&mut self, node: Option<&'a SyntaxNode>) -> Result<i64> {
        let Some(node) = node else { return Ok(2) };
        let base = self.number(node)?.constant().filter(|&base| base >= 2);
        base.ok_or_else(|| self.source.error(node.span, text!("lower-base"), None))
    }

    /// A number that will be written out so many times, all of which count towards the size of the rule.
    pub(super) fn copied(&mut self, node: &'a SyntaxNode, copies: usize) -> Result<Expr> {
        const ADDED_HEIGHT: usize = 8;
        let number = self.number(node)?;
        (0..copies).try_for_each(|_| self.count_copy(&number, self.depth + ADDED_HEIGHT, node.span))?;
        Ok(number)
    }
}

fn power(base: i64, exponent: Expr) -> Expr {
    Expr::Const(base).with(Binary::Power, exponent)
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
