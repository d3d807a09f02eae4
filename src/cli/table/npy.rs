//! A table as a NumPy array.

use std::io::Write;

use nimlab::plumbing::text;
use nimlab::{Contents, Table, TableRequest};

use crate::failure::{CommandError, CommandResult};

pub fn check(request: &TableRequest, goes_to_terminal: bool) -> CommandResult {
    Err(CommandError::bad_input(match request.contents {
        Contents::Count => text!("argument-npy-count"),
        Contents::Outcomes | Contents::Grundy | Contents::Lengths | Contents::Values if request.sorted => {
            text!("argument-npy-sorted")
        }
        _ if goes_to_terminal => text!("argument-npy-on-terminal"),
        _ => return Ok(()),
    }))
}

/// In version 1.0 of the format: a mark, the length of a Python dictionary, that dictionary, and the elements.
pub fn write(table: &Table, out: &mut dyn Write) -> CommandResult {
    const MARK: &[u8] = b"\x93NUMPY\x01\x00";
    const ALIGNMENT: usize = 64;
    let shape: String = table.shape()?.iter().flat_map(|side| [side.to_string(), ", ".into()]).collect();
    let header =
        format!("{{'descr': '{}', 'fortran_order': False, 'shape': ({shape}), }}", table.element_type());
    let before = MARK.len() + size_of::<u16>();
    let length = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before;
    out.write_all(MARK)?;
    out.write_all(&u16::try_from(length).map_err(std::io::Error::other)?.to_le_bytes())?;
    writeln!(out, "{header:0$}", length - 1)?;
    table.write_elements(out)
}
