//! The files of messages. Each is parsed when it is first needed, since a small `solve` takes less time than
//! parsing them all.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use fluent_syntax::ast::{Entry, Pattern};
use include_dir::{Dir, include_dir};

use crate::Language;

static LOCALES: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// Someone at a terminal, or with a program of their own, who can give flags and has files.
    Programmer,
    App,
}

pub struct Catalogue {
    language: Language,
    files: Vec<MessageFile>,
}

struct MessageFile {
    source: &'static [u8],
    parsed: OnceLock<ParsedFile>,
}

struct ParsedFile {
    resource: &'static FluentResource,
    bundle: FluentBundle<&'static FluentResource>,
}

impl Catalogue {
    pub fn of(language: Language) -> &'static Self {
        static CATALOGUES: [OnceLock<Catalogue>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        CATALOGUES[language as usize].get_or_init(|| {
            let folder = LOCALES.dirs().find(|folder| folder.path().as_os_str() == language.tag());
            Catalogue { language, files: folder.map(files_in).unwrap_or_default() }
        })
    }

    pub fn has(&self, id: &str) -> bool {
        self.file_with(id).is_some()
    }

    pub fn patterns(&self, reader: Reader) -> impl Iterator<Item = (&'static str, &Pattern<&str>)> {
        self.files.iter().map(|file| file.parse(self.language)).flat_map(move |file| {
            file.resource.entries().filter_map(move |entry| match entry {
                Entry::Message(message) => Some((message.id.name, file.pattern(message.id.name, reader)?)),
                _ => None,
            })
        })
    }

    pub fn format(&self, id: &str, values: &FluentArgs, reader: Reader) -> String {
        let found = self.file_with(id).and_then(|file| Some((file, file.pattern(id, reader)?)));
        let Some((file, pattern)) = found else {
            debug_assert!(false, "the catalogue has no message {id}");
            return id.into();
        };
        let mut faults = Vec::new();
        let words = file.bundle.format_pattern(pattern, Some(values), &mut faults);
        debug_assert!(faults.is_empty(), "{id}: {faults:?}");
        words.into_owned()
    }

    fn file_with(&self, id: &str) -> Option<&ParsedFile> {
        let defines_it = |file: &&ParsedFile| file.bundle.has_message(id);
        self.files.iter().filter_map(|file| file.parsed.get()).find(defines_it).or_else(|| {
            let finder = memchr::memmem::Finder::new(id);
            let mentions = self.files.iter().filter(|MessageFile { source, .. }| {
                finder.find_iter(source).any(|start| start == 0 || source[start - 1] == b'\n')
            });
            mentions.map(|file| file.parse(self.language)).find(defines_it)
        })
    }
}

fn files_in(folder: &'static Dir) -> Vec<MessageFile> {
    let own = folder.files().filter(|file| file.path().as_os_str().as_encoded_bytes().ends_with(b".ftl"));
    let own = own.map(|file| MessageFile { source: file.contents(), parsed: OnceLock::new() });
    own.chain(folder.dirs().flat_map(files_in)).collect()
}

impl MessageFile {
    /// `tests/catalogue.rs` rules out damaged files and repeated ids.
    fn parse(&self, language: Language) -> &ParsedFile {
        self.parsed.get_or_init(|| {
            let resource = FluentResource::try_new(String::from_utf8_lossy(self.source).into_owned());
            let resource = &*Box::leak(Box::new(resource.unwrap_or_else(|(readable, _)| readable)));
            let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
            // The marks that isolate right-to-left values would show in terminals, and be copied with a formula.
            bundle.set_use_isolating(false);
            bundle.add_resource_overriding(resource);
            ParsedFile { resource, bundle }
        })
    }
}

impl ParsedFile {
    fn pattern(&self, id: &str, reader: Reader) -> Option<&Pattern<&str>> {
        let message = self.bundle.get_message(id)?;
        let for_app = message.get_attribute("app").filter(|_| reader == Reader::App);
        for_app.map(|attribute| attribute.value()).or(message.value())
    }
}
