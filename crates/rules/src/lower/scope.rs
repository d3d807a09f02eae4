//! What each name stands for.

use std::collections::HashMap;

use super::function::FUNCTIONS;
use super::probe::Probing;
use crate::budget::Budget;
use crate::endless::Endless;
use crate::error::{Error, Result};
use crate::expr::{Expr, List};
use crate::letters::Alphabet;
use crate::sorting::CompactSort;
use crate::syntax::{Helper, Name, Source, Span};
use crate::wording::{nearest, quoted};
use crate::{Text, limits, rows, text};

#[derive(Clone)]
pub enum Meaning {
    Number(Expr),
    /// A number that also serves as a list of one, since `--set S=3` may mean either.
    Param(i64),
    List(List),
    Helper(usize),
    /// `partitions(n)`, which only a binding can run over.
    Partitions(Expr),
}

pub struct Scope<'a> {
    pub source: &'a Source,
    /// The text that the helpers are in. A formula that uses them has a text of its own.
    pub(super) rule_source: &'a Source,
    /// Set for `heaps x, y`, where `h` also names the list of heaps.
    pub heap_count: Option<usize>,
    /// The memory that `mover` stands for, where the players have names.
    pub mover: Option<Expr>,
    /// The rule is a sum of rows, so each statement is about one [row](crate::rows).
    pub has_rows: bool,
    pub letters: Option<Alphabet>,
    /// Set in a thesis, which may ask for values.
    pub(super) probing: Option<Probing>,
    pub(super) budget: &'a Budget,
    pub(super) helpers: &'a [Helper],
    /// A helper sees only the helpers before it, which rules out recursion.
    pub(super) visible_helpers: usize,
    pub(super) locals: Vec<(&'a str, Meaning)>,
    pub(super) depth: usize,
    pub(super) globals: HashMap<&'a str, Meaning>,
    next_var: usize,
    nodes: usize,
}

impl<'a> Scope<'a> {
    pub fn new(source: &'a Source, helpers: &'a [Helper], budget: &'a Budget) -> Self {
        Self {
            source,
            rule_source: source,
            heap_count: None,
            mover: None,
            has_rows: false,
            letters: None,
            probing: None,
            budget,
            helpers,
            visible_helpers: helpers.len(),
            locals: Vec::new(),
            depth: 0,
            globals: HashMap::new(),
            next_var: 0,
            nodes: 0,
        }
    }

    /// Starts a statement. Variables count from 0 in each, so that equal moves have equal forms.
    pub fn statement(&mut self) -> &mut Self {
        self.locals.clear();
        self.next_var = if self.has_rows { rows::FREE_VAR } else { 0 };
        self
    }

    pub fn declare(&mut self, name: &'a Name, meaning: Meaning) -> Result<()> {
        match self.globals.insert(&name.text, meaning) {
            Some(_) => Err(self.already_declared(&name.text, name.span, text!("lower-help-rename"))),
            None => Ok(()),
        }
    }

    pub(super) fn already_declared(&self, name: &str, span: Span, help: Text) -> Error {
        self.source.error(span, text!("lower-name-in-use", name = quoted(name)), help)
    }

    pub(super) fn fresh_var(&mut self) -> usize {
        self.next_var += 1;
        self.next_var - 1
    }

    pub(super) fn declared(&self, name: &str) -> Option<&Meaning> {
        let local = self.locals.iter().rev().find(|(local, _)| *local == name);
        local.map(|(_, meaning)| meaning).or_else(|| self.globals.get(name))
    }

    /// True for the row that a statement of a sum of rows is about.
    pub(super) fn is_row(&self, list: &List) -> bool {
        self.has_rows && *list == rows::heaps()
    }

    pub fn number_named(&self, name: &str) -> Option<i64> {
        if let Some(Meaning::Param(value)) = self.globals.get(name) { Some(*value) } else { None }
    }

    /// What a name means unless the rule declares it.
    pub(super) fn built_in(&self, name: &str) -> Option<Meaning> {
        let heaps = (name == "h" && self.heap_count.is_some()).then_some(List::Heaps);
        let mover = self.mover.clone().filter(|_| name == "mover").map(Meaning::Number);
        Endless::named(name).map(List::Endless).or(heaps).map(Meaning::List).or(mover)
    }

    pub(super) fn look_up(&mut self, name: &str, span: Span) -> Result<Meaning> {
        let meaning = self.declared(name).cloned().or_else(|| self.built_in(name));
        let meaning = meaning.ok_or_else(|| self.unknown(name, span))?;
        match &meaning {
            Meaning::Number(value) | Meaning::Partitions(value) => {
                self.count_copy(value, self.depth, span)?
            }
            Meaning::List(list) => {
                list.children().into_iter().try_for_each(|item| self.count_copy(item, self.depth, span))?
            }
            _ => {}
        }
        Ok(meaning)
    }

    pub(super) fn count_copy(&mut self, value: &Expr, depth: usize, span: Span) -> Result<()> {
        self.count_node(depth, span)?;
        value.children().into_iter().try_for_each(|child| self.count_copy(child, depth + 1, span))
    }

    /// Helpers are written out where they are used, so a short text could otherwise swell without end.
    pub(super) fn count_node(&mut self, depth: usize, span: Span) -> Result<()> {
        self.nodes += 1;
        if self.nodes > limits::EXPRESSION_NODES || depth > limits::EXPRESSION_HEIGHT {
            let message = text!("lower-too-large");
            return Err(self.source.error(span, message, text!("lower-help-fewer-helpers")));
        }
        Ok(())
    }

    fn unknown(&self, name: &str, span: Span) -> Error {
        self.source.error(span, text!("lower-unknown-name", name = quoted(name)), self.help_with(name))
    }

    /// A small letter is more likely a name that was not bound.
    fn is_letter(&self, name: &str) -> bool {
        let is_own = |letter: char| self.letters.as_ref().is_some_and(|own| own.value(letter).is_ok());
        name.parse().is_ok_and(|letter: char| !letter.is_lowercase() && is_own(letter))
    }

    fn help_with(&self, name: &str) -> Option<Text> {
        let mut names: Vec<&str> = self.globals.keys().copied().chain(Endless::NAMES).collect();
        names.arrange();
        Some(match nearest(name, self.locals.iter().map(|(local, _)| *local).chain(names)) {
            _ if FUNCTIONS.contains(&name) => text!("lower-help-function", name),
            _ if name == "mover" => text!("syntax-help-players"),
            _ if self.is_letter(name) => text!("letters-help-literal", name),
            Some(meant) => text!("error-did-you-mean", meant = quoted(meant)),
            None if !std::ptr::eq(self.source, self.rule_source) => {
                text!("lower-help-formula-names")
            }
            None if ["gain", "remove"].contains(&name) => text!("syntax-help-effect", word = name),
            None if name == "h" => text!("lower-help-part-of-sum"),
            None if name.len() > 30 => return None,
            None => text!("lower-help-bind", name),
        })
    }
}
