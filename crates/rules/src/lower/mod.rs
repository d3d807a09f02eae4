//! A syntax tree and the parameters' values, checked and turned into a [`Form`].

mod aims;
mod binding;
mod chain;
mod digits;
mod edit;
mod expression;
mod family;
mod formula;
mod function;
mod given_back;
mod graph;
mod probe;
mod scope;
mod terms;

pub use self::formula::lower_formula;
pub use self::probe::Probing;
use self::scope::{Meaning, Scope};
use super::exact::Interpreter;
use super::expr::{Expr, List};
use super::fault::{Fault, Undefined};
use super::form::{Form, Memory, MemoryRole};
use super::general::{self, ParameterTerms};
use super::operator::Binary;
use super::position::Position;
use super::setting::{Setting, Settings};
use super::syntax::*;
use super::twist::{Twists, plain_name};
use super::{open, rows, sum};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::input::NumberList;
use crate::wording::joined;
use crate::{Text, text};

pub struct Lowered {
    /// The form without twists.
    pub base: Form,
    /// Those that the text asks for.
    pub twists: Twists,
    pub endless: Vec<EndlessBinding>,
    pub terms: ParameterTerms,
}

/// Where a binding without end is written, for an error that points at it.
#[derive(Clone, Debug)]
pub struct EndlessBinding {
    pub family: Span,
    pub var: usize,
    pub span: Span,
}

pub fn lower(syntax: &RuleSyntax, source: &Source, settings: &Settings, budget: &Budget) -> Result<Lowered> {
    let mut lowering = Lowering::new(syntax, source, budget);
    lowering.declare(syntax)?;
    lowering.params(syntax, settings)?;
    for (slot, (name, start)) in syntax.memories.iter().enumerate() {
        lowering.memory(slot, name, start)?;
    }
    lowering.aims(syntax)?;
    for statement in &syntax.moves {
        let family = lowering.family(statement)?;
        lowering.form.families.extend((!family.is_empty()).then_some(family));
    }
    let mut twists = Twists::default();
    for &span in &syntax.twists {
        let mut written = source.slice(span).split(['+', ',']);
        let added = written.try_for_each(|twist| lowering.twist(twist, &mut twists));
        added.map_err(|error| source.error(span, error.text().clone(), None))?;
    }
    let mut base = match syntax.layout {
        Some(LayoutSyntax::Sum(_)) => sum::lift(lowering.form),
        Some(LayoutSyntax::Rows(_)) => rows::lift(lowering.form),
        _ => lowering.form,
    };
    let turns = std::mem::take(&mut base.families).into_iter().map(|family| base.in_turn(family));
    base.families = turns.filter(|family| !family.is_empty()).collect();
    Ok(Lowered { base, twists, endless: lowering.endless, terms: lowering.terms })
}

struct Lowering<'a> {
    scope: Scope<'a>,
    /// For a sum, this describes one part.
    form: Form,
    budget: &'a Budget,
    is_sum: bool,
    endless: Vec<EndlessBinding>,
    terms: ParameterTerms,
}

impl<'a> Lowering<'a> {
    fn new(syntax: &'a RuleSyntax, source: &'a Source, budget: &'a Budget) -> Self {
        Self {
            scope: Scope::new(source, &syntax.helpers, budget),
            form: Form::blank(source),
            budget,
            is_sum: false,
            endless: Vec::new(),
            terms: ParameterTerms::default(),
        }
    }

    fn declare(&mut self, syntax: &'a RuleSyntax) -> Result<()> {
        self.scope.letters = syntax.letters.clone();
        match &syntax.layout {
            Some(LayoutSyntax::List(name)) => self.scope.declare(name, Meaning::List(List::Heaps))?,
            Some(LayoutSyntax::Rows(name)) => {
                self.scope.has_rows = true;
                self.scope.declare(name, Meaning::List(rows::heaps()))?;
            }
            Some(layout @ (LayoutSyntax::Named(names) | LayoutSyntax::Sum(names))) => {
                self.is_sum = matches!(layout, LayoutSyntax::Sum(_));
                self.scope.heap_count = Some(names.len()).filter(|_| !self.is_sum);
                self.form.heap_count = Some(names.len());
                for (index, name) in names.iter().enumerate() {
                    self.scope.declare(name, Meaning::Number(Expr::heap_at(index)))?;
                    self.form.heap_names.push(name.text.clone());
                }
            }
            None => {}
        }
        for (slot, (name, _)) in syntax.memories.iter().enumerate() {
            self.scope.declare(name, Meaning::Number(Expr::Memory(slot)))?;
        }
        for (index, helper) in syntax.helpers.iter().enumerate() {
            self.scope.declare(&helper.name, Meaning::Helper(index))?;
        }
        self.declare_players(syntax)
    }

    fn params(&mut self, syntax: &'a RuleSyntax, settings: &Settings) -> Result<()> {
        let mut values = Vec::new();
        for (name, default) in &syntax.params {
            let meaning = match (settings.get(&name.text), default) {
                (Some(setting), _) => param_meaning(&name.text, setting, settings)?,
                (None, Some(default)) => self.default(default)?,
                (None, None) => {
                    let message = text!("lower-missing-parameter", name = &name.text);
                    let help = text!("lower-help-missing-parameter", name = &name.text);
                    return Err(self.scope.source.error(name.span, message, help));
                }
            };
            match &meaning {
                Meaning::Param(value) => values.push(Text::verbatim(format_args!("{} = {value}", name.text))),
                Meaning::List(List::Constants(list)) => {
                    values.push(text!("position-list", name = &name.text, values = joined(&**list, ", ")))
                }
                _ => {}
            }
            self.scope.declare(name, meaning)?;
        }
        syntax.requirements.iter().try_for_each(|requirement| self.require(requirement, &values))
    }

    /// `values` are the parameters as the error shows them.
    fn require(&mut self, requirement: &'a SyntaxNode, values: &[Text]) -> Result<()> {
        let test = self.scope.statement().number(requirement)?;
        if general::is_of_parameters(&test) {
            self.terms.required.push(test);
            return Ok(());
        }
        if open::is_in(&test)
            || self.constant(test.with(Binary::NotEqual, Expr::Const(0)), requirement.span)? != 0
        {
            return Ok(());
        }
        let source = self.scope.source;
        let test = self.scope.quote(requirement);
        let message = match values {
            [] => text!("lower-requirement", test),
            _ => text!("lower-requirement-with-values", test, values = joined(values, ", ")),
        };
        Err(source.error(requirement.span, message, None))
    }

    fn twist(&mut self, text: &str, twists: &mut Twists) -> Result<()> {
        if let Some((name, number)) = text.split_once(':')
            && let Some(Meaning::Number(most)) = self.scope.declared(number.trim())
            && plain_name(name) == "max"
            && general::is_of_parameters(most)
        {
            self.terms.max_takes.push(most.clone());
            return Ok(());
        }
        twists.add(text, &|name| self.scope.number_named(name))
    }

    fn default(&mut self, node: &'a SyntaxNode) -> Result<Meaning> {
        Ok(match self.scope.statement().meaning(node)? {
            Meaning::List(list @ (List::Constants(_) | List::Endless(_))) => Meaning::List(list),
            Meaning::List(list) if list.children().into_iter().any(open::is_in) => Meaning::List(list),
            Meaning::Number(value) if open::is_in(&value) && value.is_closed() => Meaning::Number(value),
            Meaning::Number(value) if general::is_of_parameters(&value) => Meaning::Number(value),
            Meaning::List(List::Generated(generated)) => {
                // Working out the sum names what is wrong with the list, unless that is its length.
                self.constant(generated, node.span)?;
                return Err(self.scope.source.error(node.span, text!("lower-list-too-long"), None));
            }
            Meaning::List(List::Items(items)) => {
                let values = items.into_iter().map(|item| self.constant(item, node.span));
                Meaning::List(List::Constants(values.collect::<Result<_>>()?))
            }
            _ => {
                let value = self.scope.number(node)?;
                Meaning::Param(self.constant(value, node.span)?)
            }
        })
    }

    fn constant(&self, value: Expr, span: Span) -> Result<i64> {
        if !value.is_closed() {
            let help = text!("lower-help-only-parameters");
            return Err(self.scope.source.error(span, text!("lower-only-parameters"), help));
        }
        let source = self.scope.source;
        let exact = Interpreter::new(&self.form, self.budget).value(&value, &Position::default());
        let small = exact.and_then(|value| i64::try_from(value).map_err(|_| Undefined::Overflow.into()));
        small.map_err(|fault| match fault {
            Fault::Stopped(error) => error,
            Fault::TooLarge(_) => source.error(span, Undefined::Overflow.text(), None),
            fault => source.error(span, fault.text(), None),
        })
    }

    fn memory(&mut self, slot: usize, name: &Name, node: &'a SyntaxNode) -> Result<()> {
        if self.scope.has_rows {
            return Err(self.scope.source.error(name.span, text!("rows-memory"), text!("rows-help-memory")));
        }
        let start = self.scope.statement().number(node)?;
        if start.any(&mut |inner| matches!(inner, Expr::Memory(read) if *read >= slot)) {
            let help = text!("lower-help-memory-order");
            return Err(self.scope.source.error(node.span, text!("lower-memory-order"), help));
        }
        self.form.memory.push(Memory {
            name: name.text.clone(),
            start,
            role: MemoryRole::Any,
            span: node.span,
        });
        Ok(())
    }
}

fn param_meaning(name: &str, setting: &Setting, all: &Settings) -> Result<Meaning> {
    let too_large = || Error::bad_input(text!("lower-parameter-too-large", name));
    Ok(match setting {
        Setting::Number(value) => Meaning::Param(value.to_i64().ok_or_else(too_large)?),
        Setting::List(NumberList::Small(values)) => Meaning::List(List::Constants(values.clone())),
        Setting::List(NumberList::Large(_)) => return Err(too_large()),
        Setting::Endless(list) => Meaning::List(List::Endless(*list)),
        &Setting::Open { index, is_list: true } => Meaning::List(open::list(index)),
        &Setting::Open { index, is_list: false } => Meaning::Number(open::number(index)),
        Setting::Every { .. } => Meaning::Number(general::parameter(
            general::ranging(all).take_while(|(own, _)| *own != name).count(),
        )),
    })
}
