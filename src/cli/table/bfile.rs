//! A table as an OEIS b-file: an index and a term on each line.

use std::io::Write;

use nimlab::plumbing::text;
use nimlab::{Contents, Fate, Table, TableRequest};

use crate::failure::{CommandError, CommandResult};

/// A b-file is one sequence with no gap, so anything else is refused before a line is written.
pub fn check(table: &Table, request: &TableRequest) -> CommandResult {
    if table.axes().len() != 1 {
        return Err(CommandError::bad_input(text!("bfile-axes", n = table.axes().len())));
    }
    table.require_decided()?;
    if request.contents == Contents::Losing || !table.is_selective() {
        return Ok(());
    }
    let mut next = None;
    table.each_row_with_draws(|row| match next.replace(row.position[0] + 1) {
        Some(heap) if heap != row.position[0] => Err(CommandError::bad_input(text!("bfile-gap", heap))),
        _ => Ok(()),
    })
}

pub fn write(table: &Table, request: &TableRequest, out: &mut dyn Write) -> CommandResult {
    let (mut index, mut digits, mut line) = (0, itoa::Buffer::new(), Vec::new());
    table.each_row_with_draws(|row| {
        index += 1;
        let heap = row.position[0];
        let pair: [i128; 2] = match (request.contents, row.grundy, row.score) {
            (Contents::Losing, ..) => [index, heap.into()],
            (Contents::Lengths, ..) => [heap.into(), row.length.map_or(-1, i128::from)],
            (_, Some(value), _) => [heap.into(), value.into()],
            (.., Some(score)) => [heap.into(), score.into()],
            _ if row.outcome == Some(Fate::Draw) => [heap.into(), -1],
            _ => [heap.into(), (row.outcome == Some(Fate::Loss)).into()],
        };
        line.clear();
        for (number, end) in pair.into_iter().zip(*b" \n") {
            line.extend(digits.format(number).bytes().chain([end]));
        }
        Ok(out.write_all(&line)?)
    })
}
