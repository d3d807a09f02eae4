//! `--column`: one cell of each line, such as the terms of a b-file.

use nimlab::plumbing::{cell_in_column, lines, text};

use crate::failure::{CommandError, CommandResult};

/// The line itself if no column is chosen.
pub fn chosen_part(line: &str, column: Option<u32>) -> CommandResult<std::borrow::Cow<'_, str>> {
    let Some(column) = column else { return Ok(line.into()) };
    Ok(cell_in_column(line, column as usize - 1)?.into())
}

/// The text with only that cell on each line.
pub fn chosen_parts(text: String, column: Option<u32>) -> CommandResult<String> {
    if column.is_none() {
        return Ok(text);
    }
    (1u64..).zip(lines(&text)).try_fold(String::new(), |cells, (number, line)| {
        let at_line = |error: CommandError| error.at(text!("command-line-number", number));
        Ok(cells + &chosen_part(line, column).map_err(at_line)? + "\n")
    })
}
