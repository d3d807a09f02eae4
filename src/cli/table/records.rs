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
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(columns(table, contents))?;
    table.each_row(|row| -> Outcome {
        each_field(row, contents, |_, field| Ok(writer.write_field(field)?))?;
        Ok(writer.write_record(None::<&[u8]>)?)
    })?;
    Ok(writer.flush()?)
}

/// Rows are written as they come, since a table's text may be far larger than memory.
pub fn write_json(table: &Table, contents: Contents, out: &mut dyn Write) -> Outcome {
    write!(out, "{{\"columns\":{},\"rows\":[", serde_json::to_string(&columns(table, contents))?)?;
    let (mut record, mut separator) = (Vec::new(), "");
    table.each_row(|row| -> Outcome {
        record.clear();
        record.extend(std::mem::replace(&mut separator, ",").bytes());
        each_field(row, contents, |column, field| {
            record.push(if column == 0 { b'[' } else { b',' });
            Ok(serde_json::to_writer(&mut record, field)?)
        })?;
        record.push(b']');
        Ok(out.write_all(&record)?)
    })?;
    Ok(writeln!(out, "]}}")?)
}
