//! A table as a NumPy array.

use std::io::Write;

use nimlab::{Contents, Outcome as Winner, Row, Table, TableRequest};
use npyz::WriterBuilder;

use crate::failure::{Failure, Outcome};

pub fn check(request: &TableRequest, goes_to_terminal: bool) -> Outcome {
    Err(Failure::bad_input(match request.contents {
        Contents::Count => "a count is one number, not an array: leave out the npy format",
        Contents::Outcomes | Contents::Grundy if request.sorted => {
            "an npy table has one axis a heap, so it cannot be `--sorted`: add `--losing`, or choose another format"
        }
        _ if goes_to_terminal => "npy is binary: write it to a file with `-o FILE`",
        _ => return Ok(()),
    }))
}

pub fn write(table: &Table, request: &TableRequest, out: &mut dyn Write) -> Outcome {
    let shape: Vec<u64> = super::axis_ranges(table, request)
        .iter()
        .map(|range| range.end().abs_diff(*range.start()) + 1)
        .collect();
    match request.contents {
        Contents::Losing => {
            let rows = table.count_losses()?.to_i64().map_or(u64::MAX, i64::unsigned_abs);
            write_array(table, &[rows, shape.len() as u64], out, |row| row.position.to_vec())
        }
        Contents::Grundy => write_array(table, &shape, out, |row| row.grundy.map(|value| value as i64)),
        _ => write_array(table, &shape, out, |row| [row.outcome == Winner::Loss]),
    }
}

fn write_array<Items>(
    table: &Table,
    shape: &[u64],
    out: &mut dyn Write,
    items: impl Fn(Row) -> Items,
) -> Outcome
where
    Items: IntoIterator<Item: npyz::AutoSerialize>,
{
    let mut writer = npyz::WriteOptions::new().default_dtype().shape(shape).writer(out).begin_nd()?;
    table.each_row(|row| -> Outcome { Ok(writer.extend(items(row))?) })?;
    Ok(writer.finish()?)
}
