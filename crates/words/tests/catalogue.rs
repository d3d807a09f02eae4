//! The catalogue is whole: each message that the code names is there, in every language, with the same values.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::read_to_string;
use std::path::Path;

use fluent_syntax::ast::{Entry, Resource};
use fluent_syntax::{parser, serializer};
use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;
use walkdir::WalkDir;

/// A message as it is written, in two parts: its value, and its `.app` attribute.
struct Written {
    value: String,
    for_app: Option<String>,
}

impl Written {
    fn variables(&self) -> BTreeSet<String> {
        captures(r"\$(\w+)", &format!("{} {}", self.value, self.for_app.as_deref().unwrap_or(""))).collect()
    }
}

fn captures(pattern: &str, text: &str) -> impl Iterator<Item = String> + use<> {
    let found: Vec<_> =
        Regex::new(pattern).unwrap().captures_iter(text).map(|hit| hit[1].to_owned()).collect();
    found.into_iter()
}

fn files(folders: &[&str], extension: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let paths = folders.iter().flat_map(|folder| WalkDir::new(root.join(folder))).map(|entry| entry.unwrap());
    let wanted = paths.filter(|entry| entry.path().extension().is_some_and(|end| end == extension));
    wanted.map(|entry| read_to_string(entry.path()).unwrap()).collect()
}

fn rust_sources() -> Vec<String> {
    files(
        &["src", "crates/base/src", "crates/rules/src", "crates/check/src", "crates/forms/src", "python/src"],
        "rs",
    )
}

fn messages(tag: &str) -> BTreeMap<String, Written> {
    let mut all = BTreeMap::new();
    for source in files(&[&format!("crates/words/locales/{tag}")], "ftl") {
        let resource = parser::parse_runtime(source.as_str()).unwrap_or_else(|(_, faults)| {
            panic!("{:?} in {tag}: {}", faults[0].kind, &source[faults[0].slice.clone().unwrap()])
        });
        for entry in resource.body {
            let Entry::Message(message) = &entry else { panic!("{entry:?} is no message") };
            let id = message.id.name.to_owned();
            let whole = serializer::serialize(&Resource { body: vec![entry] });
            let body = &whole[id.len()..];
            let (value, for_app) =
                body.split_once("\n    .app =").map_or((body, None), |(a, b)| (a, Some(b)));
            let written = Written { value: value.into(), for_app: for_app.map(Into::into) };
            assert!(all.insert(id.clone(), written).is_none(), "{id} is in {tag} twice");
        }
    }
    all
}

/// The id of each `text!` in `tokens`, and the names of its values.
fn uses_of_the_macro(tokens: TokenStream, uses: &mut Vec<(String, BTreeSet<String>)>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if matches!(&tokens[..at], [.., TokenTree::Ident(name), TokenTree::Punct(bang)]
            if name == "text" && bang.as_char() == '!')
        {
            let inside: Vec<String> = group.stream().into_iter().map(|token| token.to_string()).collect();
            let names = inside.windows(2).filter(|pair| pair[0] == ",").map(|pair| pair[1].clone());
            uses.push((inside[0].trim_matches('"').into(), names.collect()));
        }
        uses_of_the_macro(group.stream(), uses);
    }
}

#[track_caller]
fn assert_none(what: &str, faults: impl Iterator<Item = impl std::fmt::Display>) {
    let faults: Vec<String> = faults.map(|fault| fault.to_string()).collect();
    assert!(faults.is_empty(), "{what}: {}", faults.join(", "));
}

#[test]
fn both_languages_have_the_same_messages_with_the_same_values() {
    let (english, chinese) = (messages("en"), messages("zh"));
    assert_none("no Chinese", english.keys().filter(|id| !chinese.contains_key(*id)));
    assert_none("no English", chinese.keys().filter(|id| !english.contains_key(*id)));
    // Chinese has no plural, so it may leave out a value that only chooses one.
    let differs = |id: &&String| {
        let shown: BTreeSet<_> = captures(r"\{ \$(\w+) \}", &english[*id].value).collect();
        let used = chinese[*id].variables();
        !(shown.is_subset(&used) && used.is_subset(&english[*id].variables()))
    };
    assert_none("other values", english.keys().filter(differs));
}

#[test]
fn the_chinese_is_not_left_in_english() {
    let (prose, code) =
        (Regex::new(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}").unwrap(), Regex::new("`[^`]*`").unwrap());
    let is_english = |words: &str| words.is_ascii() && prose.is_match(&code.replace_all(words, ""));
    assert_none("English", messages("zh").iter().filter(|(_, one)| is_english(&one.value)).map(|(id, _)| id));
}

#[test]
fn each_message_that_rust_names_exists_and_gets_its_values() {
    let (english, mut uses) = (messages("en"), Vec::new());
    rust_sources().iter().for_each(|source| uses_of_the_macro(source.parse().unwrap(), &mut uses));
    let is_whole = |id: &str, given| english.get(id).is_some_and(|one| one.variables().is_subset(given));
    assert_none("missing", uses.iter().filter(|(id, given)| !is_whole(id, given)).map(|(id, _)| id));
}

#[test]
fn each_message_that_the_app_names_exists() {
    let (english, app) = (messages("en"), files(&["web/src"], "js").concat());
    let areas: BTreeSet<&str> = english.keys().filter_map(|id| id.split('-').next()).collect();
    assert_none("missing", captures(r"\bt\(\s*'([^']+)'", &app).filter(|id| !english.contains_key(id)));
    let chosen = captures(r"\bt\(([^()]* \? '[^']+' : '[^']+')", &app)
        .flat_map(|one| captures("[?:] '([^']+)'", &one));
    let is_missing = |id: &String| areas.contains(id.split('-').next().unwrap()) && !english.contains_key(id);
    assert_none("missing", chosen.filter(is_missing));
}

#[test]
fn each_message_that_python_names_exists() {
    let (english, package) = (messages("en"), files(&["python/nimlab"], "py").concat());
    let named = captures(r#"["']((?:python|answer|join)-[\w-]+)["']"#, &package);
    assert_none("missing", named.filter(|id| !english.contains_key(id)));
}

#[test]
fn each_unit_of_progress_has_a_message() {
    let (english, code) = (messages("en"), rust_sources().concat());
    let ids = captures(r#"\.report\(\s*"([^"]+)""#, &code)
        .map(|unit| "counting-".to_owned() + &unit.replace(' ', "-"));
    assert_none("missing", ids.filter(|id| !english.contains_key(id)));
}

#[test]
fn each_message_is_used() {
    let code = [rust_sources(), files(&["web/src"], "js"), files(&["python/nimlab"], "py")].concat().concat();
    let named: BTreeSet<String> = captures(r#"["']([a-z][\w-]*)["']"#, &code).collect();
    let starts: BTreeSet<String> = captures(r#"["`]([a-z][\w-]*-)\$?\{"#, &code).collect();
    let is_used = |id: &str| named.contains(id) || starts.iter().any(|start| id.starts_with(start));
    assert_none("unused", messages("en").keys().filter(|id| !is_used(id)));
}

#[test]
fn the_browser_can_say_every_message() {
    let phrases = nimlab_words::phrases();
    let is_ready = |id: &str| phrases.en.contains_key(id) && phrases.zh.contains_key(id);
    assert_none("more than values and choices", messages("en").keys().filter(|id| !is_ready(id)));
}

/// Messages in `locales/*/command` belong to the command, which the browser never runs.
#[test]
fn the_browser_hears_of_no_flag_or_path() {
    let command_line =
        Regex::new(r"--[a-z]|`-[a-z]\b|\.rules\b|\.md\b|docs/|\$path|`nimlab |NIMLAB_").unwrap();
    for tag in ["en", "zh"] {
        let own = tag.to_owned() + "/command";
        let has_own = Path::new(env!("CARGO_MANIFEST_DIR")).join("locales").join(&own).exists();
        let of_the_command = if has_own { messages(&own) } else { BTreeMap::new() };
        let all = messages(tag);
        let shared = all.iter().filter(|(id, _)| !of_the_command.contains_key(*id));
        let mentions =
            shared.filter(|(_, one)| command_line.is_match(one.for_app.as_ref().unwrap_or(&one.value)));
        assert_none("needs an `.app` attribute", mentions.map(|(id, _)| id));
    }
}
