//! A program in the making: snippets with their holes filled, and the helpers that they turn out to need.
//!
//! In `snippets`, `== name` begins a snippet and `$hole` is a hole. A line that starts with `?hole|` is kept only if
//! that hole is filled, and one with `!hole|` only if it is not. A helper is named after the words that call for it.

use std::sync::Arc;

use super::names::{self, words};

/// What a program is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ProgramLanguage {
    /// C++17, for GCC or Clang.
    Cpp,
    /// Python 3.8 or later.
    Python,
}

struct SnippetFiles {
    phrases: &'static str,
    helpers: &'static str,
    search: &'static str,
    theorems: &'static str,
}

macro_rules! snippet_files {
    ($folder:literal) => {
        SnippetFiles {
            phrases: include_str!(concat!("snippets/", $folder, "/phrases.txt")),
            helpers: include_str!(concat!("snippets/", $folder, "/helpers.txt")),
            search: include_str!(concat!("snippets/", $folder, "/search.txt")),
            theorems: include_str!(concat!("snippets/", $folder, "/theorems.txt")),
        }
    };
}

/// The names and the text of each snippet of a file.
fn snippets(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file["== ".len()..].split("\n== ").filter_map(|snippet| snippet.split_once('\n'))
}

pub struct ProgramDraft {
    pub language: ProgramLanguage,
    files: SnippetFiles,
    holes: Vec<(&'static str, String)>,
    sections: Vec<String>,
    /// For each open value.
    pub globals: Vec<String>,
    lists: Vec<(Arc<[i64]>, String)>,
    /// Some value on the way may pass 128 bits.
    pub may_overflow: bool,
    /// It keeps values in `known`, which hold only while the parameters stay.
    pub has_memo: bool,
}

impl ProgramDraft {
    pub fn new<'a>(language: ProgramLanguage, open_names: impl Iterator<Item = &'a str>) -> Self {
        let files = match language {
            ProgramLanguage::Cpp => snippet_files!("cpp"),
            ProgramLanguage::Python => snippet_files!("python"),
        };
        let (holes, sections, globals, lists) = Default::default();
        let mut draft =
            Self { language, files, holes, sections, globals, lists, may_overflow: false, has_memo: false };
        for name in open_names {
            let global = draft.global_like(name);
            draft.globals.push(global);
        }
        draft
    }

    /// Its integers have a fixed size, and its division does not round down.
    pub fn is_cpp(&self) -> bool {
        self.language == ProgramLanguage::Cpp
    }

    fn code_of_snippets(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.files.helpers, self.files.search, self.files.theorems].into_iter().flat_map(code_lines)
    }

    /// A snippet's own variables would hide a global, and C++'s libraries have most longer names.
    fn global_like(&self, name: &str) -> String {
        let is_taken = |name: &str| {
            self.is_global(name) || self.code_of_snippets().flat_map(words).any(|word| word == name)
        };
        let suffix = if self.is_cpp() && name.len() > 2 { "_" } else { "" };
        names::fresh(&[&format!("{name}{suffix}"), &format!("{name}_"), "given_"], is_taken)
    }

    /// True for an open value, a list, and whatever a snippet defines at the top level.
    pub fn is_global(&self, name: &str) -> bool {
        let is_of_snippet = || {
            let heads = self.code_of_snippets().filter(|line| !line.starts_with(' '));
            heads
                .filter_map(|line| line.split(['(', '=', '[']).next())
                .flat_map(words)
                .any(|word| word == name)
        };
        self.globals.iter().chain(self.lists.iter().map(|(_, name)| name)).any(|own| own == name)
            || is_of_snippet()
    }

    pub fn list_named(&mut self, members: &Arc<[i64]>) -> String {
        let known = self.lists.iter().position(|(own, _)| own == members).unwrap_or_else(|| {
            self.lists.push((members.clone(), format!("listed_{}", self.lists.len() + 1)));
            self.lists.len() - 1
        });
        self.lists[known].1.clone()
    }

    pub fn fill(&mut self, hole: &'static str, text: impl ToString) -> &mut Self {
        self.holes.push((hole, text.to_string()));
        self
    }

    pub fn flag(&mut self, hole: &'static str, is_on: bool) -> &mut Self {
        if is_on { self.fill(hole, "") } else { self }
    }

    fn hole(&self, name: &str) -> Option<&str> {
        self.holes.iter().rfind(|(hole, _)| *hole == name).map(|(_, text)| &**text)
    }

    /// `None` if the language has no need of it.
    pub fn phrase_if_any(&self, name: &str, arguments: &[&str]) -> Option<String> {
        let pattern =
            self.files.phrases.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))?;
        Some(with_holes(pattern, &|index| index.parse().map_or("", |index: usize| arguments[index])))
    }

    /// A phrase that the language has no need of is its first argument.
    pub fn phrase(&self, name: &str, arguments: &[&str]) -> String {
        self.phrase_if_any(name, arguments).unwrap_or_else(|| arguments[0].into())
    }

    pub fn add(&mut self, name: &str) -> &mut Self {
        let mut all = snippets(self.files.search).chain(snippets(self.files.theorems));
        let (_, snippet) = all.find(|(own, _)| *own == name).expect("each language has every snippet");
        self.sections.push(self.filled(snippet));
        self
    }

    pub fn add_text(&mut self, section: String) {
        self.sections.push(section);
    }

    fn filled(&self, snippet: &'static str) -> String {
        let kept = |mut line: &'static str| {
            while let Some((hole, rest)) = condition(line) {
                (self.hole(hole).is_some() == line.starts_with('?')).then_some(())?;
                line = rest;
            }
            Some(with_holes(line, &|hole| self.hole(hole).expect("every hole is filled")))
        };
        Vec::from_iter(snippet.lines().filter_map(kept)).join("\n")
    }

    /// All but the opening comment.
    pub fn into_code(self) -> String {
        let constant = |(members, name): &(Arc<[i64]>, String)| {
            let members = wrapped(members.iter().map(|&member| names::literal(member)));
            let members =
                if members.contains('\n') { format!("\n{members}\n") } else { members.trim().into() };
            let list = self.phrase("members", &[members.trim_end_matches(',')]);
            self.phrase("statement", &[&self.phrase("constant", &["Heaps", name, &list])])
        };
        let mut sections: Vec<String> =
            self.lists.iter().map(constant).chain(self.sections.iter().cloned()).collect();
        let helpers: Vec<_> = snippets(self.files.helpers).collect();
        let mut code = sections.join("\n");
        // A helper uses only those before it.
        for (names, helper) in helpers.into_iter().rev() {
            if code_lines(&code).flat_map(words).any(|word| names.split(' ').any(|name| name == word)) {
                sections.insert(0, self.filled(helper));
                code = format!("{code}\n{}", sections[0]);
            }
        }
        let gap = |pair: &[String]| match pair {
            [one, next] if is_import(one) && is_import(next) => "\n",
            [_, _] if self.is_cpp() => "\n\n",
            [_, _] => "\n\n\n",
            _ => "\n",
        };
        let with_gap = |at: usize| sections[at].clone() + gap(&sections[at..sections.len().min(at + 2)]);
        (0..sections.len()).map(with_gap).collect()
    }
}

fn is_import(section: &str) -> bool {
    section.starts_with("#include") || section.starts_with("import ")
}

/// The hole that a line depends on, and the rest of it.
fn condition(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix(['?', '!'])?.split_once('|')
}

/// Without comments, names of snippets and conditions.
fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let bare = text
        .lines()
        .filter_map(|line| std::iter::successors(Some(line), |line| Some(condition(line)?.1)).last());
    bare.filter(|line| !["//", "# ", "== "].iter().any(|mark| line.trim_start().starts_with(mark)))
}

/// What fills a hole is not searched for holes, since it may be a user's text.
fn with_holes<'a>(pattern: &str, hole: &dyn Fn(&str) -> &'a str) -> String {
    let mut pieces = pattern.split('$');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |text, piece| {
        let (name, rest) = piece.split_at(words(piece).next().map_or(0, str::len));
        text + hole(name) + rest
    })
}

/// Indented lines of items, each with a comma after it.
pub fn wrapped(items: impl Iterator<Item = String>) -> String {
    const COLUMNS: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.len() + item.len() < COLUMNS) {
            Some(line) => *line += &format!(" {item},"),
            None => lines.push(format!("    {item},")),
        }
    }
    lines.join("\n")
}
