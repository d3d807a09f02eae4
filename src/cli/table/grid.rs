//! A table of one or two axes as a grid, under its key.

use std::io::Write;
use std::ops::RangeInclusive;

use nimlab::plumbing::text;
use nimlab::{Contents, Fate, Language, Row, Table, TableRequest, Text};

use crate::failure::CommandResult;

const VALUES_A_LINE: i64 = 20;
/// Longer values are listed.
const WIDEST_VALUE: usize = 10;
const BYTES_A_WRITE: usize = 1 << 16;

/// A cell has room for one short value, and the lines of a single axis only for numbers.
pub fn suits(table: &Table, request: &TableRequest) -> CommandResult<bool> {
    let ranges = super::axis_ranges(table, request);
    Ok(match (ranges.len(), request.contents) {
        (3.., _) | (_, Contents::Losing | Contents::ValuesAndGenera) => false,
        (_, contents) if !contents.has_row_values() || table.value_kind() == Some("grundy") => true,
        (axes, _) => axes == 2 && CellCensus::of(table, &ranges)?.widest <= WIDEST_VALUE,
    })
}

pub fn write(
    table: &Table,
    request: &TableRequest,
    language: Language,
    out: &mut dyn Write,
) -> CommandResult {
    let ranges = super::axis_ranges(table, request);
    let (margin, census) = (widest(&ranges[0]), CellCensus::of(table, &ranges)?);
    let legend = census.legend(table, request.contents);
    let (heading, columns) = match table.axes() {
        [down, across] => (text!("answer-table-two-axes", legend, down, across), ranges[1].clone()),
        axes => (
            text!("answer-table-one-axis", legend, heap = &axes[0]),
            0..=(VALUES_A_LINE - 1).min(*ranges[0].end()),
        ),
    };
    writeln!(out, "{}", heading.in_language(language))?;
    let cell = 1 + census.widest.max(widest(&columns));
    write!(out, "{:margin$} │", "")?;
    columns.clone().try_for_each(|column| write!(out, "{column:>cell$}"))?;
    write!(out, "\n{}┼{}", "─".repeat(margin + 1), "─".repeat(cell * columns.clone().count()))?;
    let (mut current, mut filled, mut mark, mut text) = (None, 0, String::new(), Vec::new());
    table.each_row_with_draws(|row| -> CommandResult {
        let (line, column) = match *row.position {
            [down, across] => (down, across),
            _ => (row.position[0] - row.position[0] % VALUES_A_LINE, row.position[0] % VALUES_A_LINE),
        };
        if current.replace(line) != Some(line) {
            text.push(b'\n');
            right_aligned(itoa::Buffer::new().format(line), margin, &mut text);
            text.extend_from_slice(" │".as_bytes());
            filled = 0;
        }
        let end = column.abs_diff(*columns.start()) as usize + 1;
        let cells = end - std::mem::replace(&mut filled, end);
        right_aligned(marked(table, row, &mut mark), cells * cell, &mut text);
        if text.len() >= BYTES_A_WRITE {
            out.write_all(&text)?;
            text.clear();
        }
        Ok(())
    })?;
    text.push(b'\n');
    Ok(out.write_all(&text)?)
}

#[inline]
fn right_aligned(ascii: &str, width: usize, text: &mut Vec<u8>) {
    (ascii.len()..width).for_each(|_| text.push(b' '));
    ascii.bytes().for_each(|byte| text.push(byte));
}

pub fn width(number: i64) -> usize {
    itoa::Buffer::new().format(number).len()
}

fn widest(range: &RangeInclusive<i64>) -> usize {
    width(*range.start()).max(width(*range.end()))
}

/// What stands in a row's cell. `mark` is room for it.
fn marked<'a>(table: &Table, row: Row<Option<Fate>>, mark: &'a mut String) -> &'a str {
    let mut digits = itoa::Buffer::new();
    mark.clear();
    if let Some(value) = row.values.and_then(|values| values.value.as_ref().or(values.genus.as_ref())) {
        mark.push_str(value);
        return mark;
    }
    mark.push_str(match (row.score, row.outcome) {
        (Some(score), _) => digits.format(score),
        _ if table.has_classes() => row.class.map_or("?", |class| class.letter()),
        _ if row.grundy.is_some() => "",
        (_, None) => "?",
        (_, Some(Fate::Draw)) => "D",
        (_, Some(Fate::Loss)) => "L",
        (_, Some(Fate::Win)) if row.length.is_some() => "W",
        (_, Some(Fate::Win)) => ".",
    });
    if let Some(number) = row.grundy.or(row.length) {
        mark.extend(row.score.map(|_| '/'));
        mark.push_str(digits.format(number));
    }
    mark
}

/// What the cells need: room, and words in the key.
#[derive(Default)]
struct CellCensus {
    widest: usize,
    has_draws: bool,
    has_blanks: bool,
}

impl CellCensus {
    fn of(table: &Table, ranges: &[RangeInclusive<i64>]) -> CommandResult<Self> {
        let (mut census, mut mark, mut rows) = (Self::default(), String::new(), 0);
        table.each_row_with_draws(|row| -> CommandResult {
            let mark = marked(table, row, &mut mark);
            census.widest = census.widest.max(mark.len());
            census.has_draws |= mark == "D" && row.values.is_none();
            rows += 1;
            Ok(())
        })?;
        census.has_blanks =
            rows < ranges.iter().map(|range| range.end().abs_diff(*range.start()) + 1).product::<u64>();
        Ok(census)
    }

    fn legend(&self, table: &Table, contents: Contents) -> Text {
        let classes = table.players().filter(|_| table.has_classes() && !table.has_scores());
        let mut legend = match (contents, classes) {
            (_, Some([left, right])) => text!("grid-classes", left, right),
            (Contents::Grundy, _) => text!("answer-table-grundy"),
            (Contents::Values | Contents::Genera, _) => return self.with_blanks(table, values_key(table)),
            (Contents::Lengths, _) if table.has_scores() => text!("grid-scores-and-lengths"),
            (Contents::Lengths, _) => text!("grid-lengths"),
            _ if table.has_scores() => text!("grid-scores"),
            _ => text!("answer-table-outcomes"),
        };
        if self.has_draws {
            legend = if classes.is_some() {
                text!("grid-and-drawn-class", legend)
            } else {
                text!("grid-and-draws", legend)
            };
        }
        if table.undecided() > 0 {
            legend = text!("grid-and-undecided", legend);
        }
        legend = self.with_blanks(table, legend);
        match table.mover().filter(|_| classes.is_none()) {
            Some(mover) => text!("grid-and-mover", legend, mover),
            None => legend,
        }
    }

    fn with_blanks(&self, table: &Table, legend: Text) -> Text {
        if self.has_blanks && table.is_selective() { text!("grid-and-blanks", legend) } else { legend }
    }
}

fn values_key(table: &Table) -> Text {
    match table.players() {
        Some([left, _]) => text!("grid-forms", left),
        None => text!("grid-values", kind = table.value_kind().unwrap_or("genus")),
    }
}
