//! A list of numbers in any layout, such as the edges of a graph or the rows of a grid.

use std::borrow::Cow;

use memchr::memchr3;

use super::cells::{self, SEPARATORS};
use super::numbers::{GrowingList, NumberList};
use super::{lines, parse_numbers, scan};
use crate::error::{Error, Result};
use crate::text;

/// As [`parse_numbers`], but brackets may stand anywhere, and names may head the columns. An error names its line.
pub fn parse_list(text: &str) -> Result<NumberList> {
    const BRACKETS: [char; 6] = ['(', ')', '[', ']', '{', '}'];
    let has = |first, second, third| memchr3(first, second, third, text.as_bytes()).is_some();
    let has_brackets = has(b'(', b'[', b'{') || has(b')', b']', b'}');
    let text: Cow<str> = if has_brackets { text.replace(BRACKETS, " ").into() } else { text.into() };
    let mut filled = (0..).zip(lines(&text)).filter(|(_, line)| !is_blank(line));
    let Some((first, line)) = filled.next() else {
        return if has_brackets {
            Ok(Vec::new().into())
        } else {
            Err(Error::bad_input(text!("input-empty-list")))
        };
    };
    let header = (is_header(line) && filled.next().is_some()).then_some(line);
    let skipped = first + usize::from(header.is_some());
    let body = || (1usize..).zip(lines(&text)).skip(skipped);
    let start = body().next().map_or(text.len(), |(_, line)| line.as_ptr().addr() - text.as_ptr().addr());
    let on_line = |number, error: Error| error.reworded(|cause| text!("place-line", number, cause));
    let list: GrowingList = scan(&text[start..]).map_err(|error| {
        let placed = body().find_map(|(number, line)| Some(on_line(number, parse_numbers(line).err()?)));
        placed.unwrap_or(error)
    })?;
    if let Some(columns) = header.and_then(named_columns) {
        body().try_for_each(|(number, line)| {
            check_width(line, columns).map_err(|error| on_line(number, error))
        })?;
    }
    Ok(list.finish())
}

/// How many columns a spreadsheet's header names. Words with only spaces between them may be a title.
fn named_columns(header: &str) -> Option<usize> {
    let row = cells::plain_row(header).ok()?;
    Some(row.split(cells::delimiter_of(&row)?).filter(|name| !name.trim().is_empty()).count())
}

/// A row with a cell too few or too many would shift every later number into another column.
fn check_width(line: &str, columns: usize) -> Result<()> {
    let found = cells::plain_row(line)?.split(SEPARATORS).filter(|cell| !cell.is_empty()).count();
    if found == 0 || found == columns {
        return Ok(());
    }
    Err(Error::bad_input(text!("input-list-width", columns, found)))
}

/// True for a line with no cell, and for Excel's note on the delimiter.
fn is_blank(line: &str) -> bool {
    cells::plain_row(line).is_ok_and(|row| matches!(row.trim_matches(SEPARATORS), "" | "sep="))
}

fn is_header(line: &str) -> bool {
    let is_name = |word: &str| word.is_empty() || word.starts_with(char::is_alphabetic);
    cells::plain_row(line).is_ok_and(|row| row.split(SEPARATORS).all(is_name))
}
