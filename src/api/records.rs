//! A table as records of text: the same columns in every format.

mod valued;

use std::convert::identity;
use std::io::{self, Write};

use super::solution::Fate;
use super::spool::{LinePen, ShortWord, Spool, WIDEST_PIECE, WriteFault};
use super::table::{Contents, OutcomeClass, Row, Table};
use crate::convention::ValueKind;
use crate::error::Error;

/// The rows of a table, as `nimlab table` writes them.
///
/// ```
/// use nimlab::{Budget, Game, Table, TableRequest};
///
/// let request = TableRequest::new(1);
/// let table = Table::new(&Game::parse("nim")?, &request, &Budget::default())?;
/// let mut csv = Vec::new();
/// table.records().write_csv::<Box<dyn std::error::Error>>(&mut csv)?;
/// assert_eq!(csv, b"n,outcome\n0,loss\n1,win\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Records<'a> {
    table: &'a Table,
    /// The columns after the axes, with no gap.
    measures: [Option<RecordColumn>; 5],
}

#[derive(Clone, Copy)]
enum RecordColumn {
    Grundy,
    Outcome,
    Class,
    Winner,
    Length,
    Score,
    Value,
    Mean,
    Temperature,
    Genus,
}

impl RecordColumn {
    fn name<'a>(self) -> &'a str {
        ["grundy", "outcome", "class", "winner", "length", "score", "value", "mean", "temperature", "genus"]
            [self as usize]
    }

    /// `None` where there is nothing to say.
    #[inline(always)]
    fn field<'a>(self, row: &Row<'a, impl Copy + Into<Option<Fate>>>) -> Option<RecordField<'a>> {
        match self {
            Self::Grundy => row.grundy.map(|value| RecordField::Number(value as i64)),
            Self::Outcome => Some(RecordField::Outcome(row.outcome.into().map_or(3, |fate| fate as usize))),
            Self::Class => row.class.map(OutcomeClass::letter).map(RecordField::Name),
            Self::Winner => row.winner.map(RecordField::Name),
            Self::Length => row.length.map(|length| RecordField::Number(length as i64)),
            Self::Score => row.score.map(RecordField::Number),
            Self::Value => row.values?.value.as_deref().map(RecordField::Name),
            Self::Mean => row.values?.mean.as_deref().map(RecordField::Name),
            Self::Temperature => row.values?.temperature.as_deref().map(RecordField::Name),
            Self::Genus => row.values?.genus.as_deref().map(RecordField::Name),
        }
    }
}

#[derive(Clone, Copy)]
enum RecordField<'a> {
    Number(i64),
    /// Its place in [`OUTCOMES`].
    Outcome(usize),
    Name(&'a str),
}

/// The fates in their order, and then what has none.
const OUTCOMES: [&str; 4] = ["loss", "draw", "win", "undecided"];

impl Table {
    /// The table as text in columns, which can be written as CSV or JSON.
    pub fn records(&self) -> Records<'_> {
        let has_outcomes = self.contents.has_every_row() && self.contents != Contents::Grundy;
        let has_forms = self.traits.value_kind == Some(ValueKind::Canonical);
        let columns = [
            (RecordColumn::Grundy, self.contents == Contents::Grundy),
            (RecordColumn::Outcome, has_outcomes),
            (RecordColumn::Class, self.has_classes()),
            (RecordColumn::Winner, has_outcomes && self.players().is_some()),
            (RecordColumn::Length, self.contents == Contents::Lengths),
            (RecordColumn::Score, has_outcomes && self.has_scores()),
            (RecordColumn::Value, self.contents.has_values()),
            (RecordColumn::Mean, has_forms),
            (RecordColumn::Temperature, has_forms),
            (RecordColumn::Genus, self.contents.has_genera()),
        ];
        let mut present = columns.into_iter().filter_map(|(column, is_present)| is_present.then_some(column));
        Records { table: self, measures: std::array::from_fn(|_| present.next()) }
    }
}

impl<'a> Records<'a> {
    /// The axes, then those that the table has of `grundy`, `outcome`, `class`, `winner`, `length`, `score`,
    /// `value`, `mean`, `temperature` and `genus`.
    pub fn columns(self) -> Vec<&'a str> {
        let measures = self.measures.into_iter().flatten().map(RecordColumn::name);
        self.table.axes().iter().map(String::as_str).chain(measures).collect()
    }

    /// Visits the text in each column of a row, with the index of the column.
    ///
    /// An outcome is `win`, `loss`, `draw` or `undecided`. A field is empty where there is nothing to say,
    /// as for the length of a draw.
    #[inline(always)]
    pub fn each_field<E>(
        self,
        row: Row<impl Copy + Into<Option<Fate>>>,
        mut visit: impl FnMut(usize, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut digits = itoa::Buffer::new();
        for (column, &number) in row.position.iter().enumerate() {
            visit(column, digits.format(number))?;
        }
        for (column, measure) in (row.position.len()..).zip(self.measures.into_iter().map_while(identity)) {
            let field = match measure.field(&row) {
                Some(RecordField::Number(number)) => digits.format(number),
                Some(RecordField::Outcome(outcome)) => OUTCOMES[outcome],
                Some(RecordField::Name(name)) => name,
                None => "",
            };
            visit(column, field)?;
        }
        Ok(())
    }

    /// Writes a header and the rows, until `out` fails or the table's budget ends.
    /// [`Table::require_decided`] says whether they are the whole answer.
    pub fn write_csv<E: From<Error> + From<io::Error>>(self, mut out: impl Write) -> Result<(), E> {
        self.write_as_csv(&mut out).map_err(WriteFault::passed_on)
    }

    /// As [`write_csv`](Self::write_csv), but `{"columns": [..], "rows": [[..]]}`, with every field a string,
    /// or null where it is empty. Where they apply, it also has `quotient` or `quotients`, `tame` and `exact_to`.
    pub fn write_json<E: From<Error> + From<io::Error>>(self, mut out: impl Write) -> Result<(), E> {
        self.write_as_json(&mut out).map_err(WriteFault::passed_on)
    }

    fn write_as_csv(self, out: &mut dyn Write) -> Result<(), WriteFault> {
        if self.table.contents.has_row_values() {
            return self.write_valued_csv(out);
        }
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(self.columns()).map_err(io::Error::from)?;
        header.flush()?;
        out.write_all(header.get_ref())?;
        self.write_rows::<false>(out)
    }

    fn write_as_json(self, out: &mut dyn Write) -> Result<(), WriteFault> {
        if self.table.contents.has_row_values() {
            return self.write_valued_json(out);
        }
        write!(out, "{{\"columns\":{},\"rows\":[", serde_json::Value::from(self.columns()))?;
        self.write_rows::<true>(out)?;
        Ok(writeln!(out, "]}}")?)
    }

    /// Rows are written as they come, since a table's text may be far larger than memory.
    fn write_rows<const IS_JSON: bool>(self, out: &mut dyn Write) -> Result<(), WriteFault> {
        let names: usize = self.table.players().into_iter().flatten().map(str::len).sum();
        let mut spool = Spool::new(out, (self.columns().len() + 1) * (WIDEST_PIECE + "\"\",".len()) + names);
        let (outcomes, mut is_first) = (OUTCOMES.map(ShortWord::new), true);
        let measures: Vec<_> = self.measures.into_iter().flatten().collect();
        self.table.each_row_with_draws::<WriteFault>(
            #[inline(always)]
            |row| {
                let written = spool.line(
                    #[inline(always)]
                    |pen| {
                        match (IS_JSON, std::mem::take(&mut is_first)) {
                            (true, true) => pen.text("["),
                            (true, false) => pen.text(",["),
                            (false, _) => {}
                        }
                        for &number in row.position {
                            write_field::<IS_JSON>(Some(RecordField::Number(number)), &outcomes, pen);
                        }
                        for measure in &measures {
                            write_field::<IS_JSON>(measure.field(&row), &outcomes, pen);
                        }
                        pen.replace_last(if IS_JSON { b']' } else { b'\n' });
                    },
                );
                Ok(written?)
            },
        )?;
        Ok(spool.flush()?)
    }
}

/// With a comma after it. Fields are numbers, plain words and the names of a rule, so none has anything to escape.
#[inline(always)]
fn write_field<const IS_JSON: bool>(
    field: Option<RecordField>,
    outcomes: &[ShortWord; 4],
    pen: &mut LinePen,
) {
    let Some(field) = field else { return pen.text(if IS_JSON { "null," } else { "," }) };
    if IS_JSON {
        pen.text("\"");
    }
    match field {
        RecordField::Number(number) => pen.number(number),
        RecordField::Outcome(outcome) => pen.word(&outcomes[outcome]),
        RecordField::Name(name) => pen.text(name),
    }
    pen.text(if IS_JSON { "\"," } else { "," });
}
