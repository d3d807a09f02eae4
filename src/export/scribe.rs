//! The body of one function: its lines, its blocks and its names.

use super::draft::ProgramDraft;
use super::names::{self, words};
use super::terms::CodeTerm;
use crate::rules::{Expr, Form};

pub struct Scribe<'a> {
    pub draft: &'a mut ProgramDraft,
    pub form: &'a Form,
    lines: Vec<CodeLine>,
    blocks: Vec<ScribedBlock>,
    /// The names in scope.
    taken: Vec<String>,
    /// Heaps, memories, variables and whatever else has a name here. The latest counts.
    pub(super) named: Vec<(Expr, CodeTerm)>,
}

struct CodeLine {
    depth: usize,
    text: String,
    /// The line is left out unless a later one has this word.
    serves: Option<String>,
}

struct ScribedBlock {
    line: usize,
    names: usize,
    /// A word, and the head to have instead if the block lacks it.
    if_unused: Option<(String, String)>,
    end: &'static str,
}

/// What a function is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FunctionInput {
    /// `s`
    State,
    /// `h`, as an opening.
    Heaps,
    /// Each heap of an opening by its name.
    Sizes,
}

impl<'a> Scribe<'a> {
    pub fn bare(draft: &'a mut ProgramDraft, form: &'a Form) -> Self {
        let taken = ["s", "h", "found", "reach"].map(String::from).into();
        Self { draft, form, lines: Vec::new(), blocks: Vec::new(), taken, named: Vec::new() }
    }

    /// Begins by naming the heaps and the memories.
    pub fn new(draft: &'a mut ProgramDraft, form: &'a Form, input: FunctionInput) -> Self {
        let (mut scribe, memories) = (Self::bare(draft, form), form.memory.len());
        let heaps =
            form.heap_count.filter(|&count| count <= 64).map_or(Vec::new(), |count| form.names_of(count));
        for (index, wish) in heaps.iter().enumerate() {
            let name = scribe.name_like(wish, "n");
            match input {
                FunctionInput::State => scribe.optional("Int", &name, |_| format!("s[{}]", memories + index)),
                FunctionInput::Heaps => scribe.optional("Int", &name, |_| format!("h[{index}]")),
                FunctionInput::Sizes => {}
            }
            scribe.named.push((Expr::heap_at(index), CodeTerm::heap(name)));
        }
        match input {
            FunctionInput::State => scribe.optional("Heaps", "h", |_| "heaps_of(s)".into()),
            FunctionInput::Sizes => scribe
                .optional("Heaps", "h", |scribe| scribe.phrase("members", &[&scribe.sizes().join(", ")])),
            FunctionInput::Heaps => {}
        }
        for (slot, memory) in form.memory.iter().enumerate() {
            let name = scribe.name_like(&memory.name, "memory");
            scribe.optional("Int", &name, |scribe| match input {
                FunctionInput::State => format!("s[{slot}]"),
                _ => scribe.int(&memory.start),
            });
            scribe.named.push((Expr::Memory(slot), CodeTerm::memory(name)));
        }
        scribe
    }

    /// The names of the heaps.
    pub fn sizes(&self) -> Vec<&str> {
        let heaps = self.named.iter().filter(|(place, _)| matches!(place, Expr::Heap(_)));
        heaps.map(|(_, term)| &*term.text).collect()
    }

    pub fn phrase(&self, name: &str, arguments: &[&str]) -> String {
        self.draft.phrase(name, arguments)
    }

    /// It is taken until the block ends.
    pub fn name(&mut self, wishes: &[&str]) -> String {
        let is_taken = |name: &str| self.taken.iter().any(|own| own == name) || self.draft.is_global(name);
        self.taken.push(names::fresh(wishes, is_taken));
        self.taken[self.taken.len() - 1].clone()
    }

    pub fn name_like(&mut self, wish: &str, otherwise: &str) -> String {
        self.name(&[wish, &format!("{wish}_"), otherwise])
    }

    /// Names that are taken in `work` are free again after it.
    pub fn in_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let names = self.taken.len();
        let result = work(self);
        self.taken.truncate(names);
        result
    }

    /// A constant that is declared only if it comes to be used.
    pub fn optional(&mut self, kind: &str, name: &str, value: impl FnOnce(&mut Self) -> String) {
        let first = self.lines.len();
        let value = value(self);
        self.say("constant", &[kind, name, &value]);
        self.lines[first..].iter_mut().for_each(|line| line.serves = Some(name.into()));
    }

    fn add_line(&mut self, text: String) {
        self.lines.push(CodeLine { depth: self.blocks.len() + 1, text, serves: None });
    }

    pub fn line(&mut self, statement: &str) {
        self.add_line(self.phrase("statement", &[statement]));
    }

    pub fn say(&mut self, phrase: &str, arguments: &[&str]) {
        self.line(&self.phrase(phrase, arguments));
    }

    pub fn depth(&self) -> usize {
        self.blocks.len()
    }

    pub fn open(&mut self, phrase: &str, arguments: &[&str]) {
        let head = self.phrase("open", &[&self.phrase(phrase, arguments)]);
        match self.lines.last_mut().filter(|line| line.text == "}" && head.starts_with("else")) {
            Some(line) => line.text = format!("}} {head}"),
            None => self.add_line(head),
        }
        let end = if phrase == "function" { "end_function" } else { "close" };
        self.blocks.push(ScribedBlock {
            line: self.lines.len() - 1,
            names: self.taken.len(),
            if_unused: None,
            end,
        });
    }

    /// Opens a block that declares the names from this one on. Without any use of the first, it is `phrase_if_unused`.
    pub fn open_declaring(&mut self, name: &str, [phrase, phrase_if_unused]: [&str; 2], arguments: &[&str]) {
        self.open(phrase, arguments);
        let head = self.phrase("open", &[&self.phrase(phrase_if_unused, arguments)]);
        if let Some(block) = self.blocks.last_mut() {
            block.if_unused = Some((name.into(), head));
            block.names = self.taken.iter().position(|own| own == name).unwrap_or(block.names);
        }
    }

    pub fn close_to(&mut self, depth: usize) {
        while self.blocks.len() > depth
            && let Some(ScribedBlock { line, names, if_unused, end }) = self.blocks.pop()
        {
            let is_used = |name: &str| {
                self.lines[line + 1..].iter().any(|line| words(&line.text).any(|word| word == name))
            };
            if let Some((_, head)) = if_unused.filter(|(name, _)| !is_used(name)) {
                self.lines[line].text = head;
            }
            self.taken.truncate(names);
            self.draft.phrase_if_any(end, &[]).into_iter().for_each(|end| self.add_line(end));
        }
    }

    /// The indented lines. `arguments` are those of the function.
    pub fn into_body(mut self, arguments: &[&str]) -> String {
        self.close_to(0);
        let mut body = String::new();
        let is_used = |body: &str, name: &str| words(body).any(|word| word == name);
        for CodeLine { depth, text, serves } in self.lines.iter().rev() {
            if serves.as_ref().is_none_or(|name| is_used(&body, name)) {
                body.insert_str(0, &format!("{}{text}\n", "    ".repeat(*depth)));
            }
        }
        let unused = arguments.iter().filter(|argument| !is_used(&body, argument));
        let ignored = unused.filter_map(|argument| self.draft.phrase_if_any("ignore", &[argument]));
        String::from_iter(ignored.map(|line| format!("    {line};\n"))) + body.trim_end()
    }
}
