//! Whatever the library says to people can be had in Chinese, with no English left inside.
//!
//! The catalogue's own test finds a missing message. These find English that is passed as a value.

mod library;
#[cfg(feature = "plot")]
mod pictures;
mod protocol;

/// Those that Chinese readers write so too, and the names that these tests' rules and guesses use.
const KEPT_WORDS: [&str; 15] = [
    "Nim", "nimlab", "mod", "CSV", "JSON", "Lines", "MiB", "rule", "xor", "for", "last", "limit", "passes",
    "len", "popcount",
];

fn is_han(character: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&character)
}

/// The English outside backquotes, and outside the lines of an error that show the rule.
fn english_words(chinese: &str) -> Vec<&str> {
    let shows_rule = |line: &str| line.trim_start_matches([' ', '1', '2', '3']).starts_with(['|', '-']);
    let prose = chinese.lines().filter(|line| !shows_rule(line)).flat_map(|line| line.split('`').step_by(2));
    let words = prose.flat_map(|part| part.split(|next: char| !next.is_ascii_alphabetic()));
    words.filter(|word| word.len() > 2 && !KEPT_WORDS.contains(word)).collect()
}

#[track_caller]
fn assert_chinese(words: &str) {
    assert!(
        words.contains(is_han) && english_words(words).is_empty(),
        "{:?} in: {words}",
        english_words(words)
    );
}

#[test]
fn a_fragment_of_english_is_noticed() {
    assert_eq!(english_words("搜索 a search 需要 `the code`\n1 | move n -= k"), ["search"]);
}
