//! The records of a table of values or genera. Its fields are of any length, and may need quotes.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::Records;
use crate::api::spool::{BYTES_A_WRITE, WriteFault};

impl Records<'_> {
    pub(super) fn write_valued_csv(self, out: &mut dyn Write) -> Result<(), WriteFault> {
        let mut writer = csv::WriterBuilder::new().buffer_capacity(BYTES_A_WRITE).from_writer(out);
        writer.write_record(self.columns()).map_err(unwritten)?;
        self.table.each_row_with_draws(|row| {
            self.each_field(row, |_, field| writer.write_field(field))
                .and_then(|()| writer.write_record(None::<&str>))
                .map_err(unwritten)
        })?;
        Ok(writer.flush()?)
    }

    pub(super) fn write_valued_json(self, out: &mut dyn Write) -> Result<(), WriteFault> {
        let (table, mut out) = (self.table, BufWriter::with_capacity(BYTES_A_WRITE, out));
        write_after("{\"columns\":", &self.columns(), &mut out)?;
        match &table.quotients()[..] {
            [] => {}
            [only] if table.axes().len() == table.heaps() => write_after(",\"quotient\":", only, &mut out)?,
            several => write_after(",\"quotients\":", several, &mut out)?,
        }
        if let Some(tame) = table.is_tame() {
            write!(out, ",\"tame\":{tame}")?;
        }
        if let Some(heap) = table.exact_to() {
            write!(out, ",\"exact_to\":\"{heap}\"")?;
        }
        out.write_all(b",\"rows\":[")?;
        let mut opening = "[";
        table.each_row_with_draws::<WriteFault>(|row| {
            self.each_field(row, |column, field| {
                let before = if column == 0 { std::mem::replace(&mut opening, ",[") } else { "," };
                write_after(before, &Some(field).filter(|field| !field.is_empty()), &mut out)
            })?;
            Ok(out.write_all(b"]")?)
        })?;
        out.write_all(b"]}\n")?;
        Ok(out.flush()?)
    }
}

fn write_after(before: &str, value: &(impl Serialize + ?Sized), out: &mut impl Write) -> io::Result<()> {
    out.write_all(before.as_bytes())?;
    Ok(serde_json::to_writer(out, value)?)
}

/// The writer's own conversion would hide the kind of the error, such as a closed pipe.
fn unwritten(error: csv::Error) -> WriteFault {
    WriteFault::Output(match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        _ => io::ErrorKind::InvalidData.into(),
    })
}
