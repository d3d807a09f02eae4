//! A table as records of text: the same columns in every format.

use std::convert::Infallible;
use std::io::{self, Write};

use super::solution::Outcome;
use super::table::{Contents, Row, Table};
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
    contents: Contents,
}

impl Table {
    /// The table as text in columns, which can be written as CSV or JSON.
    pub fn records(&self) -> Records<'_> {
        Records { table: self, contents: self.contents }
    }
}

impl<'a> Records<'a> {
    /// The axes, then `grundy` or `outcome` if the table has such a column.
    pub fn columns(self) -> Vec<&'a str> {
        let last = match self.contents {
            Contents::Grundy => Some("grundy"),
            Contents::Outcomes => Some("outcome"),
            _ => None,
        };
        self.table.axes().iter().map(String::as_str).chain(last).collect()
    }

    /// Visits the text in each column of a row, with the index of the column.
    #[inline(always)]
    pub fn each_field<E>(
        self,
        row: Row,
        mut visit: impl FnMut(usize, &str) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut digits = itoa::Buffer::new();
        for (column, &number) in row.position.iter().enumerate() {
            visit(column, digits.format(number))?;
        }
        match (row.grundy, self.contents) {
            (Some(value), _) => visit(row.position.len(), digits.format(value)),
            (_, Contents::Outcomes) => {
                visit(row.position.len(), if row.outcome == Outcome::Win { "win" } else { "loss" })
            }
            _ => Ok(()),
        }
    }

    /// Writes a header and the rows, until `out` fails or the table's budget ends.
    pub fn write_csv<E: From<Error> + From<io::Error>>(self, mut out: impl Write) -> Result<(), E> {
        let mut header = csv::Writer::from_writer(Vec::new());
        header.write_record(self.columns()).map_err(io::Error::from)?;
        header.flush()?;
        out.write_all(header.get_ref())?;
        self.write_rows(out, |row, text| {
            self.append_fields(row, b",", text);
            text.push(b'\n');
        })
    }

    /// As [`write_csv`](Self::write_csv), but `{"columns": [..], "rows": [[..]]}`, with every field a string.
    pub fn write_json<E: From<Error> + From<io::Error>>(self, mut out: impl Write) -> Result<(), E> {
        write!(out, "{{\"columns\":{},\"rows\":[", serde_json::Value::from(self.columns()))?;
        let mut opening = "[\"";
        self.write_rows::<E>(&mut out, |row, text| {
            text.extend(std::mem::replace(&mut opening, ",[\"").bytes());
            self.append_fields(row, b"\",\"", text);
            text.extend(b"\"]");
        })?;
        Ok(writeln!(out, "]}}")?)
    }

    /// Fields are numbers and plain words, so neither format has anything to escape.
    #[inline(always)]
    fn append_fields(self, row: Row, separator: &[u8], text: &mut Vec<u8>) {
        let Ok(()) = self.each_field(row, |column, field| {
            if column > 0 {
                text.extend_from_slice(separator);
            }
            text.extend_from_slice(field.as_bytes());
            Ok::<(), Infallible>(())
        });
    }

    /// Rows are written as they come, since a table's text may be far larger than memory.
    fn write_rows<E: From<Error> + From<io::Error>>(
        self,
        mut out: impl Write,
        mut append: impl FnMut(Row, &mut Vec<u8>),
    ) -> Result<(), E> {
        const BYTES_A_WRITE: usize = 1 << 16;
        let mut text = Vec::new();
        self.table.each_row(|row| -> Result<(), E> {
            append(row, &mut text);
            if text.len() >= BYTES_A_WRITE {
                out.write_all(&text)?;
                text.clear();
            }
            Ok(())
        })?;
        Ok(out.write_all(&text)?)
    }
}
