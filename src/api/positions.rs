//! Files of positions, which may have a header as the CSV of a table does.

use super::game::Game;
use super::notation::Notation;
use crate::error::{Error, Result};
use crate::input::cells::{self, delimiter_of, plain_row};
use crate::input::{check_heaps, lines};
use crate::number::Int;
use crate::sorting::CompactSort;
use crate::text;
use crate::wording::quoted;

/// Columns that are no part of a position: a table's answers, and people's notes.
const SKIPPED: [&str; 8] = ["outcome", "grundy", "note", "notes", "comment", "comments", "remark", "remarks"];
/// More of a table's answers. A rule may have its own use for these names.
const ANSWERS: [&str; 4] = ["class", "winner", "length", "score"];
/// Names that a lone column of heaps may have in any game.
const LONE_HEAP_NAMES: [&str; 7] = ["n", "h", "heap", "heaps", "pile", "piles", "size"];

/// A position as a file gives it.
#[derive(Default)]
pub struct WrittenPosition {
    /// The heap sizes.
    pub heaps: Vec<Int>,
    /// The value of each of [`PositionReader::settings`].
    pub values: Vec<Int>,
}

/// Reads the lines of one file, in order.
pub struct PositionReader {
    heap_names: Vec<String>,
    /// Those of [`ANSWERS`] that mean nothing else in this game.
    answers: Vec<&'static str>,
    notation: Notation,
    header: Option<ColumnNames>,
    has_read_row: bool,
    /// The first row was a word, which may have been meant as a header.
    doubts_first_row: bool,
}

impl PositionReader {
    /// A header may use the names that this game gives its heaps, parameters and memories.
    pub fn new(game: &Game) -> Self {
        let (definition, heap_names) = (&game.definition, game.heap_names());
        let is_own = |name: &str| {
            definition.has_param(name)
                || definition.syntax.memories.iter().any(|(memory, _)| memory.text == name)
                || heap_names.iter().any(|heap| heap.eq_ignore_ascii_case(name))
        };
        Self {
            answers: ANSWERS.into_iter().filter(|name| !is_own(name)).collect(),
            heap_names,
            notation: Notation::of(game),
            header: None,
            has_read_row: false,
            doubts_first_row: false,
        }
    }

    /// The parameters and memories that the header names, as those of a table that varies them.
    pub fn settings(&self) -> &[String] {
        self.header.as_ref().map_or(&[], |header| &header.settings)
    }

    /// Reads a file that has one position a line. `None` is a line with none: a header, a comment or a blank.
    pub fn read_line(&mut self, line: &str) -> Result<Option<WrittenPosition>> {
        if self.header.is_none()
            && !self.has_read_row
            && (self.is_preamble(line) || self.take_header(line)?)
        {
            return Ok(None);
        }
        if !self.has_read_row && self.header.is_none() {
            let may_be_header = !self.notation.expects_letters || delimiter_of(line).is_some();
            self.doubts_first_row = may_be_header && self.notation.is_letters(line);
        } else if self.doubts_first_row && starts_with_digit(line) && !self.notation.is_letters(line) {
            return Err(Error::bad_input(text!("letters-then-numbers")));
        }
        let position = match &self.header {
            Some(header) => header.read(&plain_row(line)?)?,
            None => WrittenPosition { heaps: self.notation.read(line)?, values: Vec::new() },
        };
        self.has_read_row |= !position.heaps.is_empty();
        Ok(Some(position).filter(|position| !position.heaps.is_empty()))
    }

    /// Fails if there was a header and nothing under it, since that line was more likely a slip.
    pub fn check_end(&self) -> Result<()> {
        if self.header.is_some() && !self.has_read_row {
            return Err(Error::bad_input(text!("columns-without-rows")));
        }
        Ok(())
    }

    /// Reads a file that is one position, on any number of lines.
    pub fn read_whole(&mut self, text: &str) -> Result<WrittenPosition> {
        let mut rest = (1..).zip(lines(text));
        let Some((first, line)) = rest.find(|(_, line)| !self.is_preamble(line)) else {
            return Ok(WrittenPosition::default());
        };
        if !self.take_header(line).map_err(|error| on_line(first, error))? {
            return Ok(WrittenPosition {
                heaps: self.notation.read(from_line(text, line))?,
                values: Vec::new(),
            });
        }
        let is_one_column = self.header.as_ref().is_some_and(|header| header.roles.len() == 1);
        let mut whole = WrittenPosition::default();
        for (number, line) in rest {
            match self.read_line(line).map_err(|error| on_line(number, error))? {
                Some(row) if whole.heaps.is_empty() => whole = row,
                Some(row) if is_one_column => whole.heaps.extend(row.heaps),
                Some(_) => {
                    return Err(on_line(number, Error::bad_input(text!("columns-many-rows"))));
                }
                None => {}
            }
        }
        self.check_end().map(|()| whole)
    }

    /// True if the line is a header.
    fn take_header(&mut self, line: &str) -> Result<bool> {
        if starts_with_digit(line) {
            return Ok(false);
        }
        let header =
            plain_row(line).and_then(|row| ColumnNames::parse(&row, &self.heap_names, &self.answers));
        self.header = if self.notation.letters_in(line).is_some() {
            // Where letters are expected, only cells can be a header.
            header
                .ok()
                .flatten()
                .filter(|header| !self.notation.expects_letters || header.delimiter.is_some())
        } else {
            header?
        };
        Ok(self.header.is_some())
    }

    fn is_preamble(&self, line: &str) -> bool {
        match self.notation.letters_in(line) {
            Some(Ok(heaps)) => heaps.is_empty(),
            // Only where `#` is a letter can such a line have a fault.
            Some(Err(_)) if line.trim_start().starts_with('#') => false,
            _ => is_preamble(line),
        }
    }
}

/// The cell of a line with this index. It is empty for a line with no cells, such as a comment.
pub fn cell_in_column(line: &str, index: usize) -> Result<String> {
    if is_preamble(line) {
        return Ok(String::new());
    }
    let row = plain_row(line)?;
    let cell = split(&row, delimiter_of(&row)).get(index).copied().filter(|cell| !cell.is_empty());
    cell.map(String::from)
        .ok_or_else(|| Error::bad_input(text!("columns-no-such-column", column = index + 1)))
}

/// The rest of `text` from `line`, which is a slice of it.
fn from_line<'a>(text: &'a str, line: &str) -> &'a str {
    &text[line.as_ptr().addr() - text.as_ptr().addr()..]
}

/// True for a blank line, a row of empty cells, a comment, or Excel's note on the delimiter.
fn is_preamble(line: &str) -> bool {
    let is_empty = |row: &str| matches!(row.trim_matches([' ', '\t', ',', ';']), "" | "sep=");
    !starts_with_digit(line) && plain_row(line).is_ok_and(|row| is_empty(&row))
}

/// Spares a line of a million heaps the tests that only words need.
fn starts_with_digit(line: &str) -> bool {
    line.trim_start_matches([' ', '(', '[', '{']).starts_with(|first: char| first.is_ascii_digit())
}

fn on_line(number: usize, error: Error) -> Error {
    Error::new(error.kind(), text!("place-line", number, cause = error.text()))
}

#[derive(Clone, Copy, PartialEq)]
enum ColumnRole {
    /// The heap with this index.
    Heap(usize),
    Setting,
    Skipped,
}

struct ColumnNames {
    /// `None` is any run of spaces.
    delimiter: Option<char>,
    names: Vec<String>,
    roles: Vec<ColumnRole>,
    settings: Vec<String>,
}

impl ColumnNames {
    /// `None` unless every cell is a name. Names that do not show which columns are heaps are refused.
    fn parse(row: &str, heap_names: &[String], answers: &[&str]) -> Result<Option<Self>> {
        let delimiter = delimiter_of(row);
        let names = split(row, delimiter);
        if names.is_empty() || !names.iter().all(|name| is_name(name)) {
            return Ok(None);
        }
        let heaps = heap_columns(&names, heap_names)
            .ok_or_else(|| Error::bad_input(text!("columns-unclear", row = quoted(row.trim()))))?;
        let role = |(column, name): (usize, &&str)| match heaps.iter().position(|&heap| heap == column) {
            Some(index) => ColumnRole::Heap(index),
            None if is_skipped(name) || answers.contains(name) => ColumnRole::Skipped,
            None => ColumnRole::Setting,
        };
        let roles: Vec<_> = names.iter().enumerate().map(role).collect();
        let names: Vec<String> = names.into_iter().map(String::from).collect();
        let settings = names.iter().zip(&roles).filter(|(_, role)| **role == ColumnRole::Setting);
        let settings = settings.map(|(name, _)| name.clone()).collect();
        Ok(Some(Self { delimiter, names, roles, settings }))
    }

    /// A row may end before its last heaps, as the shorter positions of a list do.
    fn read(&self, row: &str) -> Result<WrittenPosition> {
        let cells = split(row, self.delimiter);
        if cells.len() > self.roles.len() {
            let (cells, names) = (cells.len(), self.names.len());
            return Err(Error::bad_input(text!("columns-too-many-cells", cells, names)));
        }
        let (mut heaps, mut values) = (Vec::new(), Vec::new());
        for (cell, (name, role)) in cells.iter().zip(self.names.iter().zip(&self.roles)) {
            let number = || {
                cells::number(cell).map_err(|error| {
                    error.reworded(|cause| text!("place-column", cause, name = quoted(name)))
                })
            };
            match *role {
                ColumnRole::Skipped => {}
                _ if cell.is_empty() => return Err(missing_in(name)),
                ColumnRole::Heap(index) => heaps.push((index, number()?)),
                ColumnRole::Setting => values.push(number()?),
            }
        }
        let is_needed = |role: &ColumnRole| match *role {
            ColumnRole::Heap(index) => index < heaps.len(),
            role => role == ColumnRole::Setting,
        };
        if let Some(column) =
            self.roles[cells.len()..].iter().position(is_needed).filter(|_| !cells.is_empty())
        {
            return Err(missing_in(&self.names[cells.len() + column]));
        }
        heaps.arrange_by_key(|&(index, _)| index);
        let heaps: Vec<Int> = heaps.into_iter().map(|(_, size)| size).collect();
        check_heaps(&heaps).map(|()| WrittenPosition { heaps, values })
    }
}

fn missing_in(column: &str) -> Error {
    Error::bad_input(text!("columns-missing-number", name = quoted(column)))
}

/// The cells of a row, without the empty ones at its end.
fn split(row: &str, delimiter: Option<char>) -> Vec<&str> {
    let row = row.trim_end_matches([' ', '\t', ',', ';']);
    match delimiter {
        Some(delimiter) if !row.is_empty() => row.split(delimiter).map(str::trim).collect(),
        _ => row.split_whitespace().collect(),
    }
}

fn is_name(cell: &str) -> bool {
    cell.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

fn is_skipped(name: &str) -> bool {
    SKIPPED.iter().any(|skipped| name.eq_ignore_ascii_case(skipped))
}

/// The column of each heap, in the order of the heaps.
fn heap_columns(names: &[&str], heap_names: &[String]) -> Option<Vec<usize>> {
    let exactly = |wanted: &str| names.iter().position(|name| *name == wanted);
    let column = |wanted: &str| {
        exactly(wanted).or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
    };
    let as_in_rule = || heap_names.iter().map(|name| column(name)).collect::<Option<Vec<_>>>();
    let as_in_table = || Some((1..).map_while(|number| column(&format!("h{number}"))).collect());
    let as_series = || {
        let columns: Vec<usize> = (0..names.len()).filter(|&column| !is_skipped(names[column])).collect();
        is_series(&Vec::from_iter(columns.iter().map(|&column| names[column]))).then_some(columns)
    };
    let has_heaps = |columns: &Vec<usize>| !columns.is_empty();
    as_in_rule().filter(has_heaps).or_else(|| as_in_table().filter(has_heaps)).or_else(as_series)
}

/// True for names such as `a, b, c`, `x, y` or `Pile 1, Pile 2`. A column such as `id` is never taken for a heap.
fn is_series(names: &[&str]) -> bool {
    let follows = |earlier: &str, later: &str| match (numbered(earlier), numbered(later)) {
        (Some((stem, number)), Some(later)) => later == (stem, number + 1),
        _ => earlier.len() == 1 && later.len() == 1 && later.as_bytes()[0] == earlier.as_bytes()[0] + 1,
    };
    match names {
        [] => false,
        [name] => LONE_HEAP_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known)),
        _ => names.windows(2).all(|pair| follows(pair[0], pair[1])),
    }
}

/// The text before the number that ends a name, and that number.
fn numbered(name: &str) -> Option<(&str, u64)> {
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit());
    Some((stem, name[stem.len()..].parse::<u32>().ok()?.into()))
}
