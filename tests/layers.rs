//! Front ends use only the door, `src/api`.
//!
//! The command and the bindings are crates of their own, so the compiler holds them to it. The front ends
//! inside the library are held to it here.

use std::path::{Path, PathBuf};

const FRONT_ENDS: [&str; 3] = ["plot", "protocol", "survey"];
/// The door, and the modules of `nimlab-base`, which every layer shares.
const OPEN_MODULES: [&str; 11] =
    ["api", "budget", "error", "input", "limits", "sorting", "stack", "system", "text", "wording", "words"];
/// Ways round the door that name no module: the field and the method that hold a rule, and other crates.
const BACK_DOORS: [&str; 5] =
    [".definition", ".rule()", "nimlab_rules", "nimlab_check", "super::super::super"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// Each back door in `code`, and each module named after `crate::` that is not open to it.
fn trespasses(code: &str) -> Vec<&str> {
    let after_crate = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    let first_words = after_crate.filter_map(|path| {
        path.trim_start().split(|next: char| !next.is_alphanumeric() && next != '_').next()
    });
    // What starts with a capital is a public type.
    let modules = first_words.filter(|word| word.starts_with(char::is_lowercase));
    let closed = modules.filter(|module| !OPEN_MODULES.contains(module) && !FRONT_ENDS.contains(module));
    closed.chain(BACK_DOORS.into_iter().filter(|door| code.contains(door))).collect()
}

#[test]
fn front_ends_use_only_the_door() {
    for front_end in FRONT_ENDS {
        let files = sources(&Path::new("src").join(front_end));
        assert!(!files.is_empty());
        for file in files {
            assert_eq!(
                trespasses(&std::fs::read_to_string(&file).unwrap()),
                [""; 0],
                "in {}",
                file.display()
            );
        }
    }
}

/// The command is in the library's package, so it could name the library's internal crates.
#[test]
fn the_command_names_no_internal_crate() {
    for file in sources(Path::new("src/cli")) {
        assert!(!std::fs::read_to_string(&file).unwrap().contains("nimlab_"), "in {}", file.display());
    }
}

#[test]
fn a_trespass_is_noticed() {
    assert_eq!(trespasses("use crate::rules::Form; use crate::{Game, play::Turn};"), ["rules", "play"]);
    assert_eq!(trespasses("use crate::api::Game; game.definition.compile()"), [".definition"]);
}
