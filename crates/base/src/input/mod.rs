//! Positions and files as people type and save them.
//!
//! Text is read in two steps. [`cells`] undoes what a spreadsheet did to a line, or refuses a line that could
//! mean two things, and `scanner` reads the numbers. Most input needs only the second.

pub mod cells;
mod list;
mod numbers;
mod scanner;

use std::io::Read;

use dashu_base::Sign;

pub use self::list::parse_list;
pub use self::numbers::NumberList;
use self::scanner::{NumberScanner, NumberSink};
use crate::error::{Error, Result};
use crate::number::Int;
use crate::wording::quoted;
use crate::{limits, text};

/// Wraps a byte stream so that it reads as UTF-8: a byte-order mark selects UTF-8 or UTF-16.
pub fn decoded(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes)
}

/// Reads heap sizes such as `3 4 5`, `(3, 4, 5)`, `"3";"4";"5"` or `1e18 10^18`. `#` starts a comment.
///
/// What could mean two things is refused, such as `1,000`, an empty cell or a spreadsheet's `#N/A`.
///
/// ```
/// # use nimlab_base::{error::Error, input::parse_heaps};
/// assert_eq!(parse_heaps("[3, 1e3]")?, [3.into(), 1000.into()]);
/// # Ok::<(), Error>(())
/// ```
pub fn parse_heaps(text: &str) -> Result<Vec<Int>> {
    let heaps = parse_numbers(text)?;
    check_heaps(&heaps)?;
    Ok(heaps)
}

pub fn check_heaps(heaps: &[Int]) -> Result<()> {
    if heaps.len() > limits::HEAPS {
        return Err(too_many());
    }
    match heaps.iter().position(|heap| heap.0.sign() == Sign::Negative) {
        Some(index) => Err(Error::bad_input(text!(
            "input-negative-heap",
            heap = index + 1,
            size = quoted(&heaps[index].to_string())
        ))),
        None => Ok(()),
    }
}

fn too_many() -> Error {
    Error::bad_input(text!("input-too-many-heaps", limit = limits::HEAPS))
}

/// As [`parse_heaps`], but a number may be negative.
pub fn parse_numbers(text: &str) -> Result<Vec<Int>> {
    scan(text)
}

fn scan<Sink: NumberSink>(text: &str) -> Result<Sink> {
    let mut scanner = NumberScanner::new();
    if cells::is_plain(text) {
        scanner.read(text)?;
    } else {
        for line in lines(text) {
            scanner.read(&cells::plain_row(line)?)?;
            scanner.end_line();
        }
    }
    scanner.finish()
}

/// The lines of a text, which may end as on Unix, on Windows, or with a carriage return alone as on old Macs.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    })
}
