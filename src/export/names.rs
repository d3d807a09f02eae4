//! Users' names and words, made safe in a program.

use super::draft::ProgramLanguage;

/// Keywords, macros and library names of either language that a program here could trip over.
const RESERVED: &str = "abs alignas alignof all and and_eq any array as asm assert async auto await bin bitand bitor bool \
    break case catch char cin class compl concept const consteval constexpr constinit continue cout decltype def default \
    del delete do double elif else enum enumerate errno except explicit export extern False false filter finally float \
    for friend from global goto if import in inline int ios is j0 j1 jn lambda len linux list long map max min mutable \
    namespace new next noexcept None nonlocal not not_eq nullptr operator or or_eq pair pass pow print private protected \
    public raise range register requires return reversed set short signed sizeof sorted static std stderr stdin stdout \
    str string struct sum switch template this throw True true try tuple typedef typeid typename union unix unsigned \
    using vector virtual void volatile while with xor xor_eq y0 y1 yield yn zip";

pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|next: char| !next.is_ascii_alphanumeric() && next != '_').filter(|word| !word.is_empty())
}

fn is_safe(name: &str) -> bool {
    let may_be_macro =
        name.len() > 2 && !name.ends_with('_') && !name.contains(|next: char| next.is_ascii_lowercase());
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && words(name).eq([name])
        && !(may_be_macro || name.contains("__") || name.starts_with("listed_") || name.ends_with("_cast"))
        && !RESERVED.split(' ').any(|reserved| reserved == name)
}

/// The first wish that is safe and free, or else the last with a number.
pub fn fresh(wishes: &[&str], is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{}{number}", wishes[wishes.len() - 1]));
    let mut names = wishes.iter().map(|wish| wish.to_string()).chain(numbered);
    names.find(|name| is_safe(name) && !is_taken(name)).unwrap_or_default()
}

pub fn literal(value: i64) -> String {
    // C++ reads the digits before the sign.
    if value == i64::MIN { format!("({} - 1)", value + 1) } else { value.to_string() }
}

/// It could end a line, or make code look other than it is.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

pub fn string(text: &str, language: ProgramLanguage) -> String {
    let escaped = |character: char| match (character, language) {
        ('\n', _) => "\\n".into(),
        // `??` may begin a trigraph.
        ('"' | '\\', _) | ('?', ProgramLanguage::Cpp) => format!("\\{character}"),
        _ if !is_hidden(character) => character.to_string(),
        (_, ProgramLanguage::Cpp) => {
            character.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect()
        }
        (_, ProgramLanguage::Python) => format!("\\u{:04x}", u32::from(character)),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

/// The text of one line of a comment.
pub fn remark(line: &str) -> String {
    const MOST_CHARACTERS: usize = 400;
    let shown = line.chars().take(MOST_CHARACTERS).map(|next| if is_hidden(next) { ' ' } else { next });
    let mut remark = String::from_iter(shown).trim_end().to_string();
    // In C++ a backslash would draw the next line into the comment.
    if line.chars().nth(MOST_CHARACTERS).is_some() || remark.ends_with('\\') || remark.ends_with("??/") {
        remark += " ...";
    }
    remark
}
