//! A table for people: a grid where it has one or two axes, and otherwise a list.

use std::io::Write;

use nimlab::plumbing::text;
use nimlab::{Contents, Fate, Language, Row, Table, TableRequest};
use unicode_width::UnicodeWidthStr;

use super::grid::{self, width};
use crate::failure::CommandResult;
use crate::solve::outcome_name;

/// One long value does not widen its column for all the others.
const WIDEST_ALIGNED_VALUE: usize = 32;

pub fn write(
    table: &Table,
    request: &TableRequest,
    language: Language,
    out: &mut dyn Write,
) -> CommandResult {
    let ranges = super::axis_ranges(table, request);
    let mut listing = RowListing::new(table, language);
    for remark in table.remarks() {
        writeln!(out, "{}", remark.in_language(language))?;
    }
    match request.contents {
        Contents::Losing => listing.write_rows(out),
        _ if grid::suits(table, request)? => grid::write(table, request, language, out),
        _ => {
            for (column, range) in listing.widths.iter_mut().zip(&ranges) {
                *column = width(*range.start()).max(width(*range.end()));
            }
            // The header has room for a win or a loss, and Grundy values seldom need more.
            if listing.widths.len() > ranges.len() + 1
                || request.contents == Contents::Outcomes && !table.is_boolean()
            {
                listing.make_room()?;
            }
            listing.write_header(language, out)?;
            listing.write_rows(out)
        }
    }
}

/// One row a line, in columns.
struct RowListing<'a> {
    table: &'a Table,
    widths: Vec<usize>,
    /// The words for a loss, a draw, a win and what is not decided, if the table has outcomes.
    outcomes: Option<[String; 4]>,
}

impl<'a> RowListing<'a> {
    fn new(table: &'a Table, language: Language) -> Self {
        let columns = table.records().columns();
        let [loss, draw, win] = [Fate::Loss, Fate::Draw, Fate::Win].map(outcome_name);
        let outcomes = (columns.get(table.axes().len()) == Some(&"outcome"))
            .then(|| [loss, draw, win, text!("grid-undecided")].map(|words| words.in_language(language)));
        Self { table, widths: vec![0; columns.len()], outcomes }
    }

    #[inline]
    fn each_field(&self, row: Row<Option<Fate>>, mut visit: impl FnMut(usize, &str)) -> CommandResult {
        self.table.records().each_field(row, |column, field| {
            match &self.outcomes {
                Some(words) if column == row.position.len() => {
                    visit(column, &words[row.outcome.map_or(3, |fate| fate as usize)]);
                }
                _ => visit(column, if field.is_empty() { "-" } else { field }),
            }
            Ok(())
        })
    }

    fn make_room(&mut self) -> CommandResult {
        let mut widths = self.widths.clone();
        self.table.each_row_with_draws(|row| {
            self.each_field(row, |column, field| {
                if row.values.is_none() || field.len() <= WIDEST_ALIGNED_VALUE {
                    widths[column] = widths[column].max(room_for(field));
                }
            })
        })?;
        self.widths = widths;
        Ok(())
    }

    fn write_header(&mut self, language: Language, out: &mut dyn Write) -> CommandResult {
        let (axes, mut line) = (self.table.axes(), String::new());
        let measures = self.table.records().columns().into_iter().skip(axes.len()).map(|name| match name {
            "grundy" => text!("answer-column-grundy"),
            "outcome" => text!("answer-column-outcome"),
            "class" => text!("grid-column-class"),
            "winner" => text!("grid-column-winner"),
            "length" => text!("grid-column-length"),
            "value" => text!("grid-column-value"),
            "mean" => text!("grid-column-mean"),
            "temperature" => text!("grid-column-temperature"),
            "genus" => text!("grid-column-genus"),
            _ => text!("grid-column-score"),
        });
        let names = axes.iter().cloned().chain(measures.map(|name| name.in_language(language)));
        for (column, name) in names.enumerate() {
            self.widths[column] = self.widths[column].max(room_for(&name));
            self.append(column, &name, &mut line);
        }
        Ok(writeln!(out, "{line}")?)
    }

    fn write_rows(&self, out: &mut dyn Write) -> CommandResult {
        let mut line = String::new();
        self.table.each_row_with_draws(|row| {
            line.clear();
            self.each_field(row, |column, field| self.append(column, field, &mut line))?;
            line.push('\n');
            Ok(out.write_all(line.as_bytes())?)
        })
    }

    #[inline]
    fn append(&self, column: usize, field: &str, line: &mut String) {
        let gap = self.widths[column].saturating_sub(room_for(field)) + usize::from(column > 0);
        line.extend(std::iter::repeat_n(' ', gap));
        line.push_str(field);
    }
}

/// A Chinese character fills two columns.
#[inline]
fn room_for(words: &str) -> usize {
    if words.is_ascii() { words.len() } else { words.width() }
}
