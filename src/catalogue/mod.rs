//! The built-in games. Each is rule text like a user's own.

mod code;
mod prose;
mod words;

pub use self::prose::with_rule_for;
pub use self::words::{GameWords, WordedGame, has_scores};
use crate::error::{Error, Result};
use crate::rules::Definition;
use crate::rules::setting::Setting;
use crate::rules::twist::plain_name;
use crate::structure::screen::screened;
use crate::wording::{nearest, quoted};
use crate::{Text, text};

macro_rules! rules {
    ($($written:literal => $file:literal,)*) => {
        [$(($written, include_str!(concat!("../../games/", $file, ".rules")))),*]
    };
}

/// Each game as it is written, with its parameters after the colon, and its rule text.
const GAMES: [(&str, &str); 12] = rules![
    "nim" => "nim",
    "fibonacci" => "fibonacci",
    "dynamic:K" => "dynamic",
    "range:L,R" => "range",
    "subtract:S" => "subtract",
    "grundy" => "grundy",
    "lasker" => "lasker",
    "wythoff" => "wythoff",
    "euclid" => "euclid",
    "moore:K" => "moore",
    "staircase" => "staircase",
    "lower-largest" => "lower-largest",
];

/// Games that are codes: the name, the code, and the rule as players know it.
const NAMED_CODES: [(&str, &str, &str); 5] = [
    ("kayles", "0.77", "Knock out one pin, or two neighbouring pins, from a row."),
    ("dawson", "0.137", "Remove one counter from a row, with the counters beside it."),
    ("dawson-kayles", "0.07", "Knock out two neighbouring pins from a row."),
    ("officers", "0.6", "Take one from a heap, and leave the rest as one or two non-empty heaps."),
    ("treblecross", "0.007", "Knock out three neighbouring pins from a row."),
];

/// The game with this name, such as `range:2,5` or `0.137`, without twists.
pub fn find(written: &str) -> Result<Definition> {
    // The colon of a path such as `C:\games` starts no arguments.
    let halves = written.split_once(':').filter(|(_, rest)| !rest.starts_with(['\\', '/']));
    let (name, arguments) = halves.map_or((written, None), |(name, rest)| (name, Some(rest)));
    let name = plain_name(name);
    let (params, text) = match NAMED_CODES.iter().find(|(known, ..)| *known == name) {
        Some((_, digits, words)) => {
            let text = code::rule_text(digits)?;
            (
                "",
                format!(
                    "# {}\n{}",
                    named_code_comment(digits, words),
                    text.split_once('\n').unwrap_or_default().1
                ),
            )
        }
        None if code::is_code(&name) => ("", code::rule_text(&name)?),
        None => {
            let (known, text) =
                GAMES.iter().find(|(known, _)| bare_name(known) == name).ok_or_else(|| unknown(&name))?;
            (known.split_once(':').unwrap_or_default().1, text.to_string())
        }
    };
    let mut definition = screened(Definition::parse(written.trim(), &text)?);
    if let Some(arguments) = arguments {
        for (param, setting) in settings(&name, params, arguments)? {
            definition.set(param, setting)?;
        }
    }
    Ok(definition)
}

/// The name without parameters or twists, if the rule is the catalogue's and not a file of the same name.
pub fn name_of(definition: &Definition) -> Option<String> {
    let source = &definition.source;
    let name = plain_name(bare_name(source.origin()));
    (find(&name).ok()?.source.text() == source.text()).then_some(name)
}

pub fn opening_comments(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start().lines().map_while(|line| line.trim().strip_prefix('#')).map(str::trim)
}

fn named_code_comment(code: &str, words: &str) -> String {
    format!("{words} Its code is {code}.")
}

/// Each game as it is written, and its rule in a line. In English that is the comment of its rule text.
pub fn listing() -> impl Iterator<Item = (&'static str, Text)> {
    let written = GAMES.iter().map(|(written, _)| *written).chain(NAMED_CODES.map(|(name, ..)| name));
    written.filter_map(|written| Some((written, listed(bare_name(written))?)))
}

fn listed(name: &str) -> Option<Text> {
    Text::if_known(format!("listed-game-{name}"), Vec::new())
}

fn settings<'a>(name: &str, params: &'a str, arguments: &str) -> Result<Vec<(&'a str, Setting)>> {
    let names: Vec<&str> = params.split_terminator(',').collect();
    if names.is_empty() {
        return Err(Error::bad_input(text!("catalogue-takes-nothing", name)));
    }
    let setting = Setting::parse(arguments)
        .map_err(|error| error.reworded(|cause| text!("catalogue-in-arguments", cause, name, params)))?;
    let numbers = match &setting {
        Setting::Number(number) => vec![number.clone()],
        Setting::List(numbers) => numbers.to_vec(),
        Setting::Endless(_) | Setting::Open { .. } | Setting::Every { .. } => Vec::new(),
    };
    if params == "S" {
        return match numbers.iter().find(|&take| *take < 1.into()) {
            Some(take) => Err(Error::bad_input(text!(
                "catalogue-amount-not-positive",
                name,
                given = quoted(&take.to_string())
            ))),
            None => Ok(vec![(params, setting)]),
        };
    }
    if numbers.len() != names.len() {
        return Err(Error::bad_input(text!("catalogue-number-count", name, params, n = names.len())));
    }
    Ok(names.into_iter().zip(numbers.into_iter().map(Setting::Number)).collect())
}

fn bare_name(written: &str) -> &str {
    written.split(':').next().unwrap_or(written)
}

fn names<'a>() -> impl Iterator<Item = &'a str> {
    GAMES.iter().map(|(written, _)| bare_name(written)).chain(NAMED_CODES.map(|(name, ..)| name))
}

fn is_known(name: &str) -> bool {
    names().any(|known| known == plain_name(name))
}

fn unknown(name: &str) -> Error {
    let help = match nearest(name, names()) {
        Some(meant) => text!("error-did-you-mean", meant = quoted(meant)),
        None if crate::rules::twist::twist_names().any(|twist| twist == name) => {
            text!("catalogue-help-twist", name)
        }
        None => text!("catalogue-help-game"),
    };
    Error::bad_input(text!("catalogue-unknown-game", name = quoted(name), help))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_is_listed_with_the_comment_of_its_rule_text() {
        assert_eq!(listing().count(), names().count());
        for (written, line) in listing() {
            let definition = find(bare_name(written)).unwrap();
            assert_eq!(opening_comments(definition.source.text()).collect::<String>(), line.to_string());
        }
    }
}
