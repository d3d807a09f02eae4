//! A game as it is written, and compiled.

use std::sync::Arc;

use super::expr::{Binding, Expr};
use super::form::{Form, Memory, MemoryRole, MoveFamily};
use super::formula::Formula;
use super::general::ParameterTerms;
use super::letters::Alphabet;
use super::lower::{EndlessBinding, Lowered, lower};
use super::setting::{Setting, Settings};
use super::syntax::{RuleSyntax, Source, Span, parse};
use super::twist::{Twists, plain_name};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::number::Int;
use crate::stack::with_room;
use crate::text;
use crate::wording::{joined, nearest, quoted};

/// Parsed rule text with the twists and values given from outside. Parameters may still lack values.
#[derive(Clone, Debug)]
pub struct Definition {
    pub source: Source,
    pub syntax: Arc<RuleSyntax>,
    /// Appended twists, as written.
    pub twists: Vec<String>,
    pub settings: Settings,
    /// The letters that positions are shown in: the rule's, or those that a position was given in.
    pub letters: Option<Alphabet>,
    /// The last step of compiling. It is for analysis outside this crate, which can refuse a rule but not change it.
    pub screen: fn(&Rule) -> Result<()>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub form: Arc<Form>,
    /// The form before its twists. Their memories follow its own.
    pub base: Arc<Form>,
    pub twists: Twists,
    /// Values for memories. Each single one that fits in 64 bits is also that memory's `start` in `form`.
    pub(super) given: Settings,
    endless: Vec<EndlessBinding>,
}

impl Rule {
    /// Where an endless binding is written. Any other gets the place of its move.
    pub fn span_of(&self, family: &MoveFamily, binding: &Binding) -> Span {
        let found = self.endless.iter().find(|known| (known.family, known.var) == (family.span, binding.var));
        found.map_or(family.span, |known| known.span)
    }

    /// True if each memory starts as its `start` says: none was given a list, or a number past 64 bits.
    pub fn starts_as_written(&self) -> bool {
        self.given.values().all(|given| matches!(given, Setting::Number(value) if value.to_i64().is_some()))
    }
}

impl Definition {
    pub fn parse(origin: &str, text: &str) -> Result<Self> {
        let source = Source::new(origin, text)?;
        let syntax = Arc::new(with_room(|| parse(&source))?);
        // Named heaps beside letters are more often a place on a lettered board.
        let letters = syntax.letters.clone().filter(|_| syntax.has_list_of_heaps());
        Ok(Self {
            source,
            syntax,
            letters,
            twists: Vec::new(),
            settings: Settings::new(),
            screen: |_| Ok(()),
        })
    }

    /// Appends twists written as in `veto+max:3`.
    pub fn add_twists(&mut self, text: &str) -> Result<()> {
        for twist in text.split(['+', ',']).map(str::trim) {
            let is_capital = |name: &str| name.parse().is_ok_and(|letter: char| letter.is_ascii_uppercase());
            match twist.split_once(':').map(|(name, number)| (name, number.trim())) {
                Some((name, param)) if self.has_param(param) || is_capital(param) => {
                    self.write_twist(name, param)?
                }
                _ => self.twists.push(twist.into()),
            }
        }
        self.with_appended(Twists::default()).map(drop)
    }

    /// A twist whose number is a parameter, as in `max:K`, goes into the text, which may have to declare that too.
    fn write_twist(&mut self, name: &str, param: &str) -> Result<()> {
        let twist = format!("{}:{param}", plain_name(name));
        Twists::default().add(&twist, &|_| Some(1))?;
        let declared = if self.has_param(param) { String::new() } else { format!("param {param}\n") };
        let text = format!("{}\n{declared}twist {twist}\n", self.source.text().trim_end());
        Self { source: self.source, syntax: self.syntax, .. } = Self::parse(self.source.origin(), &text)?;
        Ok(())
    }

    fn with_appended(&self, mut twists: Twists) -> Result<Twists> {
        self.twists.iter().try_for_each(|twist| twists.add(twist, &|_| None))?;
        Ok(twists)
    }

    /// Gives a parameter or a memory a value. The name is checked when the rule is compiled.
    pub fn set(&mut self, name: &str, setting: Setting) -> Result<()> {
        if name.is_empty() {
            return Err(Error::bad_input(text!("setting-no-name")));
        }
        self.settings.insert(name.to_string(), setting);
        Ok(())
    }

    /// Says which named player moves first.
    pub fn set_mover(&mut self, name: &str) -> Result<()> {
        let players =
            self.syntax.players.as_ref().ok_or_else(|| Error::bad_input(text!("setting-no-players")))?;
        let [first, second] = players.each_ref().map(|player| player.text.as_str());
        let by_case = [first, second].iter().position(|player| player.eq_ignore_ascii_case(name));
        let index = [first, second].iter().position(|&player| player == name).or(by_case);
        let unknown = || Error::bad_input(text!("lower-not-a-player", name = quoted(name), first, second));
        self.set(&self.syntax.mover_name(), Setting::Number(index.ok_or_else(unknown)?.into()))
    }

    pub fn has_param(&self, name: &str) -> bool {
        self.syntax.params.iter().any(|(param, _)| param.text == name)
    }

    /// The parameters that have neither a value nor a default.
    pub fn missing_params(&self) -> Vec<&str> {
        let missing = self.syntax.params.iter().filter(|(_, default)| default.is_none());
        missing.map(|(name, _)| &*name.text).filter(|name| !self.settings.contains_key(*name)).collect()
    }

    /// Rule text with the twists and the values of the parameters written in.
    pub fn text(&self) -> String {
        let Definition { source, syntax, twists, settings, .. } = self;
        let mut text = source.text().to_string();
        for (name, default) in syntax.params.iter().rev() {
            if let Some(value) = settings.get(&name.text) {
                let end = default.as_ref().map_or(name.span, |default| default.span).end;
                let is_one_value = !matches!(value, Setting::Every { .. });
                let given = if is_one_value { format!(" = {value}") } else { String::new() };
                text.replace_range(name.span.end..end, &given);
            }
        }
        twists.iter().fold(text.trim_end().to_string() + "\n", |text, twist| {
            format!("{text}twist {}\n", plain_name(twist))
        })
    }

    pub fn compile(&self, budget: &Budget) -> Result<Rule> {
        self.must_be_one_game()?;
        with_room(|| {
            let (rule, _) = self.lowered_and_twisted(budget)?;
            (self.screen)(&rule).map(|()| rule)
        })
    }

    pub(super) fn lowered_and_twisted(&self, budget: &Budget) -> Result<(Rule, ParameterTerms)> {
        let given = self.settings.iter().filter(|(name, _)| !self.has_param(name));
        let given: Settings = given.map(|(name, setting)| (name.clone(), setting.clone())).collect();
        let Lowered { base, twists, endless, terms } =
            lower(&self.syntax, &self.source, &self.settings, budget)?;
        let twists = self.with_appended(twists)?;
        let mut form = Form { letters: self.letters.clone(), ..twists.apply(base.clone())? };
        for (name, setting) in &given {
            let shared = form.memory.len();
            let mut memories = form.memory.iter_mut().chain(&mut form.part_memory).enumerate();
            match memories.find(|(_, memory)| memory.name == *name) {
                Some((slot, memory)) => start_at(memory, setting, slot >= shared)?,
                None => return Err(self.unknown_name(name, &form)),
            }
        }
        for node in &self.syntax.regions {
            let region = Formula::region(node, self, &form, budget)?;
            form.assumptions.push(region);
        }
        Ok((Rule { form: Arc::new(form), base: Arc::new(base), twists, given, endless }, terms))
    }

    fn unknown_name(&self, name: &str, form: &Form) -> Error {
        let params = self.syntax.params.iter().map(|(param, _)| param.text.as_str());
        let names: Vec<&str> =
            params.chain(form.memory.iter().chain(&form.part_memory).map(|memory| &*memory.name)).collect();
        let help = match nearest(name, names.iter().copied()) {
            Some(meant) => text!("error-did-you-mean", meant = quoted(meant)),
            None if names.is_empty() => text!("setting-help-no-names"),
            None => text!("setting-help-names", names = joined(names, text!("join-list"))),
        };
        Error::bad_input(text!("setting-unknown-name", name = quoted(name), help))
    }
}

fn start_at(memory: &mut Memory, setting: &Setting, is_per_part: bool) -> Result<()> {
    let (name, given) = (&memory.name, || quoted(&setting.to_string()));
    let refuse = |message| Err(Error::bad_input(message));
    let value = match setting {
        Setting::Number(value) => value,
        Setting::List(_) if is_per_part => return Ok(()),
        _ => return refuse(text!("setting-needs-one-number", name, given = given())),
    };
    match memory.role {
        MemoryRole::Count | MemoryRole::HeapNumber if *value < Int::default() => {
            return refuse(text!("setting-needs-not-negative", name, given = given()));
        }
        MemoryRole::Flag | MemoryRole::Mover if !matches!(value.to_i64(), Some(0 | 1)) => {
            return refuse(text!("setting-needs-flag", name, given = given()));
        }
        _ => {}
    }
    if let Some(small) = value.to_i64() {
        memory.start = Expr::Const(small);
    }
    Ok(())
}
