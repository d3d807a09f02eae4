//! A table as CSV or JSON: the same columns, and one record for each row.

use std::io::Write;

use nimlab::{Contents, Outcome as Winner, Row, Table};

use crate::failure::Outcome;

pub fn columns(table: &Table, contents: Contents) -> Vec<&str> {
    let last = match contents {
        Contents::Grundy => Some("grundy"),
        Contents::Outcomes => Some("outcome"),
        _ => None,
    };
    table.axes().iter().map(String::as_str).chain(last).collect()
}

#[inline(always)]
pub fn each_field(row: Row, contents: Contents, mut visit: impl FnMut(usize, &str) -> Outcome) -> Outcome {
    let mut digits = itoa::Buffer::new();
    for (column, &number) in row.position.iter().enumerate() {
        visit(column, digits.format(number))?;
    }
    match (row.grundy, contents) {
        (Some(value), _) => visit(row.position.len(), digits.format(value)),
        (_, Contents::Outcomes) => {
            visit(row.position.len(), if row.outcome == Winner::Win { "win" } else { "loss" })
        }
        _ => Ok(()),
    }
}

pub fn write_csv(table: &Table, contents: Contents, out: &mut dyn Write) -> Outcome {
    let mut header = csv::Writer::from_writer(Vec::new());
    header.write_record(columns(table, contents))?;
    header.flush()?;
    out.write_all(header.get_ref())?;
    write_rows(table, out, |row, text| {
        each_field(row, contents, |column, field| {
            if column > 0 {
                text.push(b',');
            }
            text.extend_from_slice(field.as_bytes());
            Ok(())
        })?;
        text.push(b'\n');
        Ok(())
    })
}

pub fn write_json(table: &Table, contents: Contents, out: &mut dyn Write) -> Outcome {
    write!(out, "{{\"columns\":{},\"rows\":[", serde_json::to_string(&columns(table, contents))?)?;
    let mut opening = "[";
    write_rows(table, out, |row, text| {
        text.extend(std::mem::replace(&mut opening, ",[").bytes());
        each_field(row, contents, |column, field| {
            if column > 0 {
                text.push(b',');
            }
            text.push(b'"');
            text.extend_from_slice(field.as_bytes());
            text.push(b'"');
            Ok(())
        })?;
        text.push(b']');
        Ok(())
    })?;
    Ok(writeln!(out, "]}}")?)
}

/// Rows are written as they come, since a table's text may be far larger than memory.
/// Their fields are numbers and plain words, so neither format has anything to escape.
fn write_rows(
    table: &Table,
    out: &mut dyn Write,
    mut append: impl FnMut(Row, &mut Vec<u8>) -> Outcome,
) -> Outcome {
    const BYTES_A_WRITE: usize = 1 << 16;
    let mut text = Vec::new();
    table.each_row(|row| -> Outcome {
        append(row, &mut text)?;
        if text.len() >= BYTES_A_WRITE {
            out.write_all(&text)?;
            text.clear();
        }
        Ok(())
    })?;
    Ok(out.write_all(&text)?)
}
