//! The built-in functions.

use super::scope::{Meaning, Scope};
use crate::error::Result;
use crate::expr::{Binding, Expr, Fold, List};
use crate::operator::{Binary, Unary};
use crate::syntax::{Clauses, Name, NodeKind, Span, SyntaxNode};
use crate::wording::{nearest, quoted};
use crate::{rows, text};

pub const FUNCTIONS: [&str; 22] = [
    "abs",
    "isqrt",
    "popcount",
    "valuation",
    "bit_length",
    "sorted",
    "len",
    "count",
    "divisors",
    "digits",
    "gcd",
    "min",
    "max",
    "sum",
    "xor",
    "all",
    "any",
    "distinct",
    "mex",
    "partitions",
    "targets",
    "neighbours",
];

impl<'a> Scope<'a> {
    pub(super) fn call(
        &mut self,
        function: &Name,
        arguments: &'a [SyntaxNode],
        span: Span,
    ) -> Result<Meaning> {
        let name = function.text.as_str();
        if let Some(&Meaning::Helper(index)) = self.declared(name) {
            return self.expand_helper(index, arguments, span);
        }
        if let Some(value) = self.probed(name, Some(arguments), span)? {
            return Ok(Meaning::Number(value));
        }
        let operator = match name {
            "gcd" => Binary::Gcd,
            "min" => Binary::Min,
            "max" => Binary::Max,
            "sum" => Binary::Add,
            "xor" => Binary::Xor,
            "all" => Binary::And,
            "any" => Binary::Or,
            "distinct" => return self.distinct(arguments).map(Meaning::Number),
            "mex" => return self.mex(arguments).map(Meaning::Number),
            "sorted" => return self.sorted(arguments).map(Meaning::List),
            _ => return self.fixed_call(function, arguments, span),
        };
        let value = match arguments {
            [SyntaxNode { kind: NodeKind::Generator(body, clauses), .. }] => {
                self.generator(operator, body, clauses)?
            }
            [only] => match self.meaning(only)? {
                Meaning::List(list) if list.is_endless() => return self.finite_list(only).map(Meaning::List),
                Meaning::List(list) => self.fold_list(operator, list),
                Meaning::Param(value) => self.fold_list(operator, List::Constants([value].into())),
                other => self.fold_list(operator, List::Items(vec![self.as_number(other, only)?])),
            },
            several => {
                let list = List::Items(self.numbers(several)?);
                self.fold_list(operator, list)
            }
        };
        Ok(Meaning::Number(value))
    }

    /// True where each member occurs once.
    fn distinct(&mut self, arguments: &'a [SyntaxNode]) -> Result<Expr> {
        let (list, member) = (self.list_used_twice(arguments)?, self.fresh_var());
        let copies = self.copies(list.clone(), Expr::Var(member));
        Ok(Expr::fold(Binary::And, member, list, copies.with(Binary::Equal, Expr::Const(1))))
    }

    /// The least number from 0 that is no member. It is never more than the number of members.
    fn mex(&mut self, arguments: &'a [SyntaxNode]) -> Result<Expr> {
        let (list, var) = (self.list_used_twice(arguments)?, self.fresh_var());
        let condition = self.copies(list.clone(), Expr::Var(var)).with(Binary::Equal, Expr::Const(0));
        let bindings = vec![Binding { var, list: List::Range(Expr::Const(0), self.length(list)) }];
        Ok(Expr::Fold(Box::new(Fold { operator: Binary::Min, bindings, condition, body: Expr::Var(var) })))
    }

    /// The arguments, or their one list or generator. The second copy counts towards the size of the rule.
    pub(super) fn list_used_twice(&mut self, arguments: &'a [SyntaxNode]) -> Result<List> {
        let list = match arguments {
            [SyntaxNode { kind: NodeKind::Generator(body, clauses), .. }] => {
                List::Generated(self.generator(Binary::Add, body, clauses)?)
            }
            [only] => self.finite_list(only)?,
            several => List::items(self.numbers(several)?),
        };
        for (item, argument) in list.children().into_iter().zip(arguments) {
            self.count_copy(item, self.depth, argument.span)?;
        }
        Ok(list)
    }

    pub(super) fn length(&mut self, list: List) -> Expr {
        match list {
            list if self.is_row(&list) => rows::length(),
            List::Heaps => self.heap_count.map_or(Expr::HeapCount, |count| Expr::Const(count as i64)),
            List::Constants(values) => Expr::Const(values.len() as i64),
            list => Expr::fold(Binary::Add, self.fresh_var(), list, Expr::Const(1)),
        }
    }

    fn copies(&mut self, list: List, value: Expr) -> Expr {
        let var = self.fresh_var();
        Expr::fold(Binary::Add, var, list, Expr::Var(var).with(Binary::Equal, value))
    }

    fn fixed_call(&mut self, function: &Name, arguments: &'a [SyntaxNode], span: Span) -> Result<Meaning> {
        let name = function.text.as_str();
        Ok(Meaning::Number(match (name, arguments) {
            ("abs", [value]) => Expr::unary(Unary::Abs, self.number(value)?),
            ("isqrt", [value]) => Expr::unary(Unary::Isqrt, self.number(value)?),
            ("popcount", [value]) => Expr::unary(Unary::Popcount, self.number(value)?),
            ("valuation", [value, base @ ..]) if base.len() <= 1 => self.valuation(value, base.first())?,
            ("bit_length", [value]) => self.bit_length(value)?,
            ("digits", [value, base]) => return self.digits_in_base(value, base).map(Meaning::List),
            ("divisors", [value]) => return Ok(Meaning::List(List::Divisors(self.number(value)?))),
            ("digits", [value]) => return Ok(Meaning::List(List::Digits(self.number(value)?))),
            ("partitions", [value]) => return Ok(Meaning::Partitions(self.number(value)?)),
            ("targets" | "neighbours", [edges, vertex]) => {
                return self.far_ends([edges, vertex], name == "targets").map(Meaning::List);
            }
            ("len", [list]) => {
                let list = self.finite_list(list)?;
                self.length(list)
            }
            ("count", [list, value]) => {
                let (list, value) = (self.finite_list(list)?, self.number(value)?);
                self.copies(list, value)
            }
            _ => return Err(self.bad_call(function, span)),
        }))
    }

    fn bad_call(&self, function: &Name, span: Span) -> crate::error::Error {
        let name = function.text.as_str();
        if FUNCTIONS.contains(&name) {
            let (n, help) = match name {
                "count" => (2, Some(text!("lower-help-count"))),
                "targets" | "neighbours" => (2, Some(text!("lower-help-targets"))),
                "digits" | "valuation" => (1, Some(text!("lower-help-base", name))),
                _ => (1, None),
            };
            return self.source.error(span, text!("lower-argument-count", name = quoted(name), n), help);
        }
        let helpers = self.helpers.iter().map(|helper| helper.name.text.as_str());
        let help = match nearest(name, FUNCTIONS.into_iter().chain(helpers)) {
            _ if name == "range" => text!("syntax-help-range"),
            _ if self.declared(name).is_some() => {
                text!("lower-help-not-a-function")
            }
            Some(meant) => text!("error-did-you-mean", meant = quoted(meant)),
            None => text!("lower-help-functions", names = FUNCTIONS.join(", ")),
        };
        self.source.error(function.span, text!("lower-unknown-function", name = quoted(name)), help)
    }

    fn fold_list(&mut self, operator: Binary, list: List) -> Expr {
        list.members(usize::MAX >> 1).and_then(|members| Expr::join(operator, members)).unwrap_or_else(|| {
            let var = self.fresh_var();
            Expr::fold(operator, var, list, Expr::Var(var))
        })
    }

    pub(super) fn generator(
        &mut self,
        operator: Binary,
        body: &'a SyntaxNode,
        clauses: &'a Clauses,
    ) -> Result<Expr> {
        let (bindings, condition, body) = self.under(clauses, |scope| scope.number(body))?;
        Ok(Expr::Fold(Box::new(Fold { operator, bindings, condition, body })))
    }

    /// The bindings and the condition of a generator, and what `body` makes of its item while their names are known.
    pub(super) fn under<T>(
        &mut self,
        clauses: &'a Clauses,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Binding>, Expr, T)> {
        let outer = self.locals.len();
        // Each binding is a loop, and so a level of the evaluator's stack.
        self.depth += clauses.bindings.len();
        let bindings = self.bind(&clauses.bindings, false)?.bindings;
        let condition =
            clauses.condition.as_ref().map_or(Ok(Expr::TRUE), |condition| self.number(condition))?;
        let body = body(self)?;
        self.depth -= clauses.bindings.len();
        self.locals.truncate(outer);
        Ok((bindings, condition, body))
    }
}
