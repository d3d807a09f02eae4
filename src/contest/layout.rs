//! How a judge's input is laid out: `T * (n h[n])`, read against one rule's names.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::number::half_width;
use crate::rules::letters::Alphabet;
use crate::rules::operator::Binary;
use crate::rules::syntax::{LayoutSyntax, NodeKind, Source, SyntaxNode, parse_formula};
use crate::rules::{Definition, Expr, open};
use crate::wording::quoted;
use crate::{Text, text};

const MOST_FIELDS: usize = 1000;

/// In an expression here, `Expr::Var(i)` is the number that field `i` holds.
#[derive(Clone, Debug)]
pub struct InputLayout {
    pub fields: Vec<InputField>,
    /// Without it, all the fields repeat until the input ends.
    pub repeat: Option<CaseRepeat>,
    /// All the fields repeat, until they would start with 0.
    pub ends_at_zero: bool,
}

/// The fields from `first` on are read `count` times, and each time is a case. Those before hold for them all.
#[derive(Clone, Debug)]
pub struct CaseRepeat {
    pub count: Expr,
    pub first: usize,
}

#[derive(Clone, Debug)]
pub struct InputField {
    pub name: String,
    pub shape: FieldShape,
    pub role: FieldRole,
    /// For a list or a word that is written in letters.
    pub letters: Option<Alphabet>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FieldShape {
    Number,
    /// So many numbers or letters.
    List(Expr),
    /// Letters, up to the next space.
    Word,
    /// `name=value`, which reads nothing.
    Given(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldRole {
    Count,
    Ignored,
    /// The heap with this index. A layout has one for each name of the rule, or else the position.
    Heap(usize),
    Position,
    Parameter,
    Memory,
}

fn fault(message: Text) -> Error {
    Error::bad_input(text!("layout-fault", message))
}

impl InputField {
    pub fn is_list(&self) -> bool {
        matches!(self.shape, FieldShape::List(_) | FieldShape::Word)
    }
}

impl InputLayout {
    pub fn parse(written: &str, definition: &Definition) -> Result<Self> {
        let plain: String = written.chars().map(half_width).collect();
        let layout = Self { fields: Vec::new(), repeat: None, ends_at_zero: false };
        let mut parser = LayoutParser { rest: &plain, layout };
        parser.read_all()?;
        let mut layout = parser.layout;
        layout.give_roles(definition)?;
        Ok(layout)
    }

    /// True if a count is worked out from the field with this index.
    pub fn is_count(&self, index: usize) -> bool {
        let counts = self.fields.iter().filter_map(|field| match &field.shape {
            FieldShape::List(count) => Some(count),
            _ => None,
        });
        counts.chain(self.repeat.iter().map(|repeat| &repeat.count)).any(|count| count.uses(index))
    }

    pub fn with_role(&self, role: FieldRole) -> impl Iterator<Item = &InputField> {
        self.fields.iter().filter(move |field| field.role == role)
    }

    /// The number of heaps, if it is the same in every case.
    pub fn heaps(&self) -> Option<usize> {
        match self.with_role(FieldRole::Position).next().map(|field| &field.shape) {
            Some(FieldShape::List(count)) => count.constant()?.try_into().ok(),
            Some(_) => None,
            None => Some(self.fields.iter().filter(|field| matches!(field.role, FieldRole::Heap(_))).count()),
        }
    }

    fn give_roles(&mut self, definition: &Definition) -> Result<()> {
        let names = RuleNames::of(definition, &self.fields);
        for index in 0..self.fields.len() {
            let role = names.role(&self.fields[index], self.is_count(index));
            let (earlier, later) = self.fields.split_at_mut(index);
            let field = &mut later[0];
            let name = quoted(&field.name);
            let is_rival = |other: &InputField| {
                other.role == role && (other.name == field.name || role == FieldRole::Position)
            };
            if !matches!(role, FieldRole::Count | FieldRole::Ignored) && earlier.iter().any(is_rival) {
                return Err(fault(text!("layout-twice", name)));
            }
            if matches!(role, FieldRole::Parameter | FieldRole::Memory)
                && definition.settings.contains_key(&field.name)
            {
                return Err(fault(text!("layout-already-set", name)));
            }
            if role == FieldRole::Ignored && matches!(field.shape, FieldShape::Given(_)) {
                return Err(fault(text!("layout-unknown-given", name)));
            }
            field.role = role;
            names.spell(field);
        }
        self.settle_position(&names)
    }

    fn settle_position(&mut self, names: &RuleNames) -> Result<()> {
        let is_heap = |field: &&mut InputField| matches!(field.role, FieldRole::Heap(_));
        let is_whole = self.with_role(FieldRole::Position).next().is_some();
        let mut named: Vec<_> = self.fields.iter_mut().filter(is_heap).collect();
        match named.first() {
            // The one heap that a sum names is mostly `n`, which is many a judge's name for something else.
            Some(_) if is_whole && names.is_sum => {
                named.iter_mut().for_each(|field| field.role = FieldRole::Ignored)
            }
            Some(field) if is_whole => return Err(fault(text!("layout-twice", name = quoted(&field.name)))),
            _ if is_whole => {}
            _ if names.heaps.is_empty() => return Err(fault(text!("layout-no-position"))),
            _ if named.len() < names.heaps.len() => {
                return Err(fault(text!("layout-missing-heaps", names = names.heaps.join(" "))));
            }
            _ => {}
        }
        Ok(())
    }
}

/// What the names of a layout may mean in one rule.
struct RuleNames<'a> {
    definition: &'a Definition,
    heaps: Vec<&'a str>,
    list: &'a str,
    is_sum: bool,
    memories: Vec<String>,
}

impl<'a> RuleNames<'a> {
    fn of(definition: &'a Definition, fields: &[InputField]) -> Self {
        let syntax = &*definition.syntax;
        let (heaps, list) = match &syntax.layout {
            Some(LayoutSyntax::Named(names) | LayoutSyntax::Sum(names)) => {
                (names.iter().map(|name| &*name.text).collect(), "h")
            }
            Some(LayoutSyntax::List(name) | LayoutSyntax::Rows(name)) => (Vec::new(), &*name.text),
            None => (Vec::new(), "h"),
        };
        let mut memories: Vec<String> = syntax.memories.iter().map(|(name, _)| name.text.clone()).collect();
        memories.extend(syntax.players.as_ref().map(|_| syntax.mover_name()));
        // Twists bring memories too. A rule with a fault has it reported when it is played.
        if !(definition.twists.is_empty() && syntax.twists.is_empty()) {
            let is_list = |name| fields.iter().any(|field| field.name == name && field.is_list());
            let missing =
                Vec::from_iter(definition.missing_params().into_iter().map(|name| (name, is_list(name))));
            if let Ok(rule) = open::compile(definition, &missing, &Budget::default()) {
                memories.extend(rule.form.memory.iter().map(|memory| memory.name.clone()));
            }
        }
        Self {
            definition,
            heaps,
            list,
            is_sum: matches!(syntax.layout, Some(LayoutSyntax::Sum(_))),
            memories,
        }
    }

    fn role(&self, field: &InputField, is_count: bool) -> FieldRole {
        let (name, is_list) = (&*field.name, field.is_list());
        let heap = self.heaps.iter().position(|&heap| heap == name);
        match heap {
            _ if is_count && !self.definition.missing_params().contains(&name) => FieldRole::Count,
            _ if self.definition.has_param(name) => FieldRole::Parameter,
            _ if self.memories.iter().any(|memory| memory == name) => FieldRole::Memory,
            _ if is_list && (heap.is_some() || name == "h" || name == self.list) => FieldRole::Position,
            Some(index) => FieldRole::Heap(index),
            None if name == self.list && self.heaps.is_empty() && field.shape == FieldShape::Number => {
                FieldRole::Position
            }
            None => FieldRole::Ignored,
        }
    }

    /// The rule's letters are those of its row if it has one, and otherwise those of its lists.
    fn spell(&self, field: &mut InputField) {
        let syntax = &self.definition.syntax;
        match (field.role, &field.shape) {
            (FieldRole::Position, FieldShape::Number) => {
                field.shape = FieldShape::Word;
                field.letters = syntax.letters.clone().or_else(|| Some(Alphabet::latin_like("")));
            }
            (role @ (FieldRole::Position | FieldRole::Parameter), FieldShape::List(_))
                if syntax.has_list_of_heaps() == (role == FieldRole::Position) =>
            {
                field.letters = syntax.letters.clone();
            }
            _ => {}
        }
    }
}

struct LayoutParser<'a> {
    rest: &'a str,
    layout: InputLayout,
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> LayoutParser<'a> {
    fn read_all(&mut self) -> Result<()> {
        // Brackets round the whole, as in `(x y) until 0`, change nothing.
        let mut is_open = self.take('(');
        while let Some(name) = self.name() {
            if name == "until" {
                self.layout.ends_at_zero = self.name() == Some("0");
                if !self.layout.ends_at_zero {
                    return Err(fault(text!("layout-until")));
                }
                break;
            }
            if self.layout.repeat.is_some() && !is_open {
                return Err(fault(text!("layout-after-cases", name = quoted(name))));
            }
            if self.take('*') {
                self.begin_cases(name, is_open)?;
                is_open = true;
            } else {
                self.field(name)?;
            }
            is_open = is_open && !self.take(')');
        }
        match self.rest.trim_start_matches([' ', ',']) {
            "" if is_open => Err(fault(text!("layout-unclosed", bracket = "("))),
            "" => Ok(()),
            rest => Err(fault(text!("layout-unexpected", rest = quoted(rest)))),
        }
    }

    fn begin_cases(&mut self, count: &str, is_inside: bool) -> Result<()> {
        if is_inside || self.layout.repeat.is_some() {
            return Err(fault(text!("layout-nested")));
        }
        if !self.take('(') {
            return Err(fault(text!("layout-no-bracket", count)));
        }
        if self.number_named(count).is_none() && !count.starts_with(|first: char| first.is_ascii_digit()) {
            self.add(count, FieldShape::Number)?;
        }
        self.layout.repeat = Some(CaseRepeat { count: self.sum(count)?, first: self.layout.fields.len() });
        Ok(())
    }

    fn field(&mut self, name: &str) -> Result<()> {
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(fault(text!("layout-unexpected", rest = quoted(name))));
        }
        let shape = if self.take('[') {
            let unclosed = || fault(text!("layout-unclosed", bracket = "["));
            let (count, rest) = self.rest.split_once(']').ok_or_else(unclosed)?;
            self.rest = rest;
            FieldShape::List(self.sum(count)?)
        } else if self.take('=') {
            let value = self.unspaced();
            FieldShape::Given(self.sum(value)?)
        } else {
            FieldShape::Number
        };
        self.add(name, shape)
    }

    fn add(&mut self, name: &str, shape: FieldShape) -> Result<()> {
        if self.layout.fields.len() == MOST_FIELDS {
            return Err(fault(text!("layout-too-long", limit = MOST_FIELDS)));
        }
        self.layout.fields.push(InputField {
            name: name.into(),
            shape,
            role: FieldRole::Ignored,
            letters: None,
        });
        Ok(())
    }

    fn skip_gaps(&mut self) {
        self.rest = self.rest.trim_start_matches(|next: char| next.is_whitespace() || next == ',');
    }

    fn take(&mut self, sign: char) -> bool {
        self.skip_gaps();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn cut(&mut self, end: Option<usize>) -> &'a str {
        let piece;
        (piece, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        piece
    }

    fn name(&mut self) -> Option<&'a str> {
        self.skip_gaps();
        Some(self.cut(self.rest.find(|next| !is_in_name(next)))).filter(|name| !name.is_empty())
    }

    /// Up to a gap outside brackets, or a bracket that was not opened here.
    fn unspaced(&mut self) -> &'a str {
        self.skip_gaps();
        let mut depth = 0;
        self.cut(self.rest.find(|next: char| {
            depth += i32::from(next == '(') - i32::from(next == ')');
            depth < 0 || depth == 0 && (next.is_whitespace() || next == ',')
        }))
    }

    fn number_named(&self, name: &str) -> Option<usize> {
        let is_it = |field: &InputField| field.name == name && !field.is_list();
        self.layout.fields.iter().rposition(is_it)
    }

    fn sum(&self, written: &str) -> Result<Expr> {
        let unfit = || fault(text!("layout-count", count = quoted(written)));
        let node = Source::new("layout", written).and_then(|source| parse_formula(&source));
        self.value_of(&node.map_err(|_| unfit())?)?.ok_or_else(unfit)
    }

    /// `None` for anything but plain arithmetic.
    fn value_of(&self, node: &SyntaxNode) -> Result<Option<Expr>> {
        use Binary::*;
        Ok(match &node.kind {
            NodeKind::Number(value) => Some(Expr::Const(*value)),
            NodeKind::Name(name) => {
                let unread = || fault(text!("layout-unread", name = quoted(name)));
                Some(Expr::Var(self.number_named(name).ok_or_else(unread)?))
            }
            NodeKind::Negate(inner) => self.value_of(inner)?.map(|value| Expr::Const(0).minus(value)),
            NodeKind::Binary(
                operator @ (Add | Subtract | Multiply | Divide | Modulo | Power | ShiftLeft),
                pair,
            ) => {
                let sides = self.value_of(&pair[0])?.zip(self.value_of(&pair[1])?);
                sides.map(|(left, right)| left.with(*operator, right))
            }
            _ => None,
        })
    }
}
