//! Syntax nodes to checked expressions and lists.

use super::scope::{Meaning, Scope};
use crate::error::{Error, Result};
use crate::exact::Interpreter;
use crate::expr::{Expr, List};
use crate::letters::Alphabet;
use crate::operator::{Binary, Unary};
use crate::syntax::{NodeKind, Span, SyntaxNode};
use crate::wording::quoted;
use crate::{Form, Position, rows, text};

impl<'a> Scope<'a> {
    pub fn number(&mut self, node: &'a SyntaxNode) -> Result<Expr> {
        let meaning = self.meaning(node)?;
        self.as_number(meaning, node)
    }

    pub(super) fn as_number(&self, meaning: Meaning, node: &SyntaxNode) -> Result<Expr> {
        match meaning {
            Meaning::Number(value) => Ok(value),
            Meaning::Partitions(_) => Err(self.unbound_partitions(node)),
            Meaning::Param(value) => Ok(Expr::Const(value)),
            _ => Err(self.source.error(
                node.span,
                text!("lower-not-a-number", text = self.quote(node)),
                text!("lower-help-not-a-number"),
            )),
        }
    }

    pub(super) fn list(&mut self, node: &'a SyntaxNode) -> Result<List> {
        let meaning = self.meaning(node)?;
        self.as_list(meaning, node)
    }

    pub(super) fn as_list(&self, meaning: Meaning, node: &SyntaxNode) -> Result<List> {
        match meaning {
            Meaning::List(list) => Ok(list),
            Meaning::Partitions(_) => Err(self.unbound_partitions(node)),
            Meaning::Param(value) => Ok(List::Constants([value].into())),
            _ => Err(self.source.error(
                node.span,
                text!("lower-not-a-list", text = self.quote(node)),
                text!("lower-help-not-a-list"),
            )),
        }
    }

    fn unbound_partitions(&self, node: &SyntaxNode) -> Error {
        let message = text!("lower-list-of-lists", text = self.quote(node));
        self.source.error(node.span, message, text!("lower-help-partitions"))
    }

    pub(super) fn finite_list(&mut self, node: &'a SyntaxNode) -> Result<List> {
        let list = self.list(node)?;
        if list.is_endless() {
            return Err(self.endless(node));
        }
        Ok(list)
    }

    pub(super) fn endless(&self, node: &SyntaxNode) -> Error {
        self.source.error(
            node.span,
            text!("lower-endless", text = self.quote(node)),
            text!("lower-help-endless"),
        )
    }

    pub(super) fn quote(&self, node: &SyntaxNode) -> String {
        quoted(self.source.slice(node.span))
    }

    pub fn meaning(&mut self, node: &'a SyntaxNode) -> Result<Meaning> {
        self.count_node(self.depth, node.span)?;
        self.depth += 1;
        let meaning = match &node.kind {
            NodeKind::Name(name) => self.named(name, node.span),
            NodeKind::Letters(letters) => self.letters(letters, node.span),
            NodeKind::Call(function, arguments) => self.call(function, arguments, node.span),
            NodeKind::List(items) => self.written_list(items).map(Meaning::List),
            _ => self.operation(node).map(Meaning::Number),
        };
        self.depth -= 1;
        meaning
    }

    /// One letter is a number, and any other count is a list.
    fn letters(&self, letters: &str, span: Span) -> Result<Meaning> {
        let alphabet = self.letters.clone().unwrap_or_else(|| Alphabet::latin_like(letters));
        let values = letters.chars().map(|letter| alphabet.value(letter)).collect::<Result<Vec<_>, _>>();
        Ok(match values.map_err(|fault| self.source.error(span, fault, text!("letters-help")))?[..] {
            [value] => Meaning::Param(value),
            ref values => Meaning::List(List::Constants(values.into())),
        })
    }

    fn written_list(&mut self, items: &'a [SyntaxNode]) -> Result<List> {
        let [SyntaxNode { kind: NodeKind::Generator(body, clauses), .. }] = items else {
            return self.numbers(items).map(List::items);
        };
        let generated = self.generator(Binary::Add, body, clauses)?;
        let constants = if generated.is_closed() { self.constant_items(&generated)? } else { None };
        Ok(constants.map_or(List::Generated(generated), |values| List::Constants(values.into())))
    }

    /// `None` if that takes long, fails or passes 64 bits, which then shows when a move needs the list.
    fn constant_items(&self, generated: &Expr) -> Result<Option<Vec<i64>>> {
        const FUEL: u64 = 1 << 24;
        let form = Form::blank(self.source);
        let mut interpreter = Interpreter::new(&form, self.budget);
        interpreter.meter().set_fuel(Some(FUEL));
        let items = interpreter.items(List::generator(generated), &Position::default());
        self.budget.check()?;
        Ok(items.ok().and_then(|items| items.into_iter().map(|item| item.try_into().ok()).collect()))
    }

    pub(super) fn numbers(&mut self, nodes: &'a [SyntaxNode]) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| self.number(node)).collect()
    }

    fn named(&mut self, name: &str, span: Span) -> Result<Meaning> {
        if let Some(value) = self.probed(name, None, span)? {
            return Ok(Meaning::Number(value));
        }
        match self.look_up(name, span)? {
            Meaning::Helper(index) => self.expand_helper(index, &[], span),
            meaning => Ok(meaning),
        }
    }

    pub(super) fn expand_helper(
        &mut self,
        index: usize,
        arguments: &'a [SyntaxNode],
        span: Span,
    ) -> Result<Meaning> {
        let helper = &self.helpers[index];
        let name = quoted(&helper.name.text);
        if index >= self.visible_helpers {
            let help = text!("lower-help-helper-order");
            return Err(self.source.error(span, text!("lower-not-defined-yet", name), help));
        }
        if arguments.len() != helper.arguments.len() {
            let message = text!("lower-argument-count", name, n = helper.arguments.len());
            return Err(self.source.error(span, message, None));
        }
        let mut locals = Vec::new();
        for (name, argument) in helper.arguments.iter().zip(arguments) {
            locals.push((name.text.as_str(), self.meaning(argument)?));
        }
        let outer = (
            std::mem::replace(&mut self.locals, locals),
            std::mem::replace(&mut self.visible_helpers, index),
            std::mem::replace(&mut self.source, self.rule_source),
        );
        let meaning = self.meaning(&helper.body);
        (self.locals, self.visible_helpers, self.source) = outer;
        meaning
    }

    fn operation(&mut self, node: &'a SyntaxNode) -> Result<Expr> {
        match &node.kind {
            NodeKind::Number(value) => Ok(Expr::Const(*value)),
            NodeKind::Negate(inner) => Ok(Expr::Const(0).minus(self.number(inner)?)),
            NodeKind::Not(inner) => Ok(Expr::unary(Unary::Not, self.number(inner)?)),
            NodeKind::Binary(operator, pair) => {
                Ok(self.number(&pair[0])?.with(*operator, self.number(&pair[1])?))
            }
            NodeKind::Chain(operands, operators) => self.chain(operands, operators),
            NodeKind::In(pair) => self.membership(&pair[0], &pair[1]),
            NodeKind::Index(pair) => self.element(&pair[0], &pair[1]),
            NodeKind::Choice(three) => self.choice(three),
            NodeKind::Tuple(_) => Err(self.source.error(
                node.span,
                text!("lower-tuple", text = self.quote(node)),
                text!("lower-help-tuple"),
            )),
            _ => Err(self.source.error(
                node.span,
                text!("lower-generator", text = self.quote(node)),
                text!("lower-help-generator"),
            )),
        }
    }

    fn choice(&mut self, [condition, then, otherwise]: &'a [SyntaxNode; 3]) -> Result<Expr> {
        Ok(Expr::choice(self.number(condition)?, self.number(then)?, self.number(otherwise)?))
    }

    fn chain(&mut self, operands: &'a [SyntaxNode], operators: &[Binary]) -> Result<Expr> {
        let mut tests = Vec::new();
        for (pair, operator) in operands.windows(2).zip(operators) {
            tests.push(self.number(&pair[0])?.with(*operator, self.number(&pair[1])?));
        }
        Ok(Expr::all(tests))
    }

    fn membership(&mut self, member: &'a SyntaxNode, list: &'a SyntaxNode) -> Result<Expr> {
        let member = self.number(member)?;
        Ok(match self.list(list)? {
            list @ (List::Constants(_) | List::Endless(_)) => list.contains(member),
            list => {
                let var = self.fresh_var();
                Expr::fold(Binary::Or, var, list, Expr::Var(var).with(Binary::Equal, member))
            }
        })
    }

    fn element(&mut self, list: &'a SyntaxNode, index: &'a SyntaxNode) -> Result<Expr> {
        let (list, number) = (self.finite_list(list)?, self.number(index)?);
        if matches!(index.kind, NodeKind::Number(0)) {
            return Err(self.source.error(
                index.span,
                text!("lower-index-zero"),
                text!("lower-help-index-zero"),
            ));
        }
        Ok(if self.is_row(&list) { rows::heap(number) } else { list.element(number) })
    }
}
