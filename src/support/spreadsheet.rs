//! Text that must reach a spreadsheet unchanged.

/// What a spreadsheet takes to mean that the rest is text.
pub const TEXT_MARK: char = '\'';

/// A spreadsheet runs `=1+1`, reads the code `0.1E5` as 10000 and `1/2` as a date, and keeps 15 digits.
/// It leaves `0.137` alone.
pub fn needs_text_mark(text: &str) -> bool {
    let is_altered = text.parse::<f64>().is_ok_and(|number| text.len() > 15 || number.to_string() != *text);
    let is_date = text.split_once('/').is_some_and(|(above, below)| is_digits(above) && is_digits(below));
    is_altered || is_date || text.starts_with(['=', '+', '-', '@', TEXT_MARK, '＝', '＋', '－', '＠'])
}

pub fn is_whole_number(text: &str) -> bool {
    is_digits(text.strip_prefix('-').unwrap_or(text))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
