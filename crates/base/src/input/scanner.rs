//! Numbers between spaces, commas or semicolons, in at most one pair of brackets.

use super::{cells, too_many};
use crate::error::{Error, Result};
use crate::number::Int;
use crate::wording::quoted;
use crate::{limits, text};

/// Where the numbers go.
pub trait NumberSink: Default {
    fn count(&self) -> usize;
    fn add_small(&mut self, number: i64);
    fn add(&mut self, number: Int);
}

impl NumberSink for Vec<Int> {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn add_small(&mut self, number: i64) {
        self.push(number.into());
    }

    fn add(&mut self, number: Int) {
        self.push(number);
    }
}

pub struct NumberScanner<Sink> {
    numbers: Sink,
    open_bracket: Option<u8>,
    is_closed: bool,
    /// A line has begun or a separator was read, and no number came since.
    expects_number: bool,
    /// A separator came where a number was expected, which is harmless at the end of a line.
    has_empty_cell: bool,
}

impl<Sink: NumberSink> NumberScanner<Sink> {
    pub fn new() -> Self {
        Self {
            numbers: Sink::default(),
            open_bracket: None,
            is_closed: false,
            expects_number: true,
            has_empty_cell: false,
        }
    }

    pub fn read(&mut self, text: &str) -> Result<()> {
        let mut at = 0;
        while let Some(&byte) = text.as_bytes().get(at) {
            at += match byte {
                b' ' => 1,
                _ if let Some(length) = self.plain_number(&text.as_bytes()[at..]) => length,
                b'#' => cells::comment_length(text, at)?,
                _ if is_punctuation(byte) => self.punctuation(byte).map(|()| 1)?,
                _ => self.number(text, at)?,
            };
        }
        Ok(())
    }

    pub fn end_line(&mut self) {
        // Inside brackets a line is no row, and may start with its comma.
        (self.has_empty_cell, self.expects_number) = (false, self.open_bracket.is_none());
    }

    pub fn finish(self) -> Result<Sink> {
        match self.open_bracket {
            Some(open) => Err(Error::bad_input(text!("input-never-closed", opener = open as char))),
            None => Ok(self.numbers),
        }
    }

    fn punctuation(&mut self, byte: u8) -> Result<()> {
        match (self.open_bracket, byte) {
            (_, b',' | b';') => self.has_empty_cell |= std::mem::replace(&mut self.expects_number, true),
            (_, b'\n' | b'\r') => self.end_line(),
            (_, space) if space.is_ascii_whitespace() => {}
            (None, b'(' | b'[' | b'{') if self.numbers.count() == 0 => self.open_bracket = Some(byte),
            (Some(b'('), b')') | (Some(b'['), b']') | (Some(b'{'), b'}') => {
                (self.open_bracket, self.is_closed) = (None, true);
            }
            _ => return Err(Error::bad_input(text!("input-stray-bracket", bracket = byte as char))),
        }
        Ok(())
    }

    /// Reads a short number of digits alone where nothing is amiss, which is nearly every word of a large input.
    #[inline(always)]
    fn plain_number(&mut self, rest: &[u8]) -> Option<usize> {
        let sign = usize::from(rest[0] == b'-');
        let (digits, magnitude) = leading_number(&rest[sign..])?;
        let next = rest.get(sign + digits).copied().unwrap_or(b'\n');
        let has_leading_zero = digits > 1 && rest[0] == b'0';
        let has_room = !self.is_closed && !self.has_empty_cell && self.numbers.count() < limits::HEAPS;
        if next != b' ' && !is_punctuation(next) || has_leading_zero || !has_room {
            return None;
        }
        self.numbers.add_small(magnitude * (1 - 2 * sign as i64));
        self.expects_number = false;
        Some(sign + digits + usize::from(next == b' '))
    }

    /// Reads the number that starts at `start`, and returns its length.
    fn number(&mut self, text: &str, start: usize) -> Result<usize> {
        let (before, rest) = text.split_at(start);
        let word = &rest[..rest.bytes().position(is_punctuation).unwrap_or(rest.len())];
        let number = cells::number(word)?;
        if self.is_closed {
            return Err(Error::bad_input(text!("input-after-bracket", text = quoted(word))));
        }
        if self.has_empty_cell {
            return Err(cells::missing_before(word));
        }
        if word.len() > 1 && word.starts_with('0') {
            check_leading_zero(before, word)?;
        }
        if self.numbers.count() == limits::HEAPS {
            return Err(too_many());
        }
        self.numbers.add(number);
        self.expects_number = false;
        Ok(word.len())
    }
}

/// The `000` of `1,000` or `1 000` is more likely a group of digits than a heap.
#[cold]
fn check_leading_zero(before: &str, word: &str) -> Result<()> {
    let Some(earlier) = before.strip_suffix([',', ' ']) else { return Ok(()) };
    let previous = &earlier[earlier.bytes().rposition(is_punctuation).map_or(0, |last| last + 1)..];
    let together = format!("{previous}{}{word}", &before[earlier.len()..]);
    let is_ambiguous = match before.ends_with(',') {
        true => !earlier.trim().is_empty() && word.as_bytes()[1].is_ascii_digit(),
        false => cells::is_grouped(&together, &[' ']),
    };
    if is_ambiguous { Err(cells::ambiguous(&together)) } else { Ok(()) }
}

/// How many digits come first, and their value. `None` if there are none, or if it is past 64 bits.
#[inline(always)]
fn leading_number(bytes: &[u8]) -> Option<(usize, i64)> {
    const POWERS: [i64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    const MOST_DIGITS: usize = 19;
    let (mut length, mut value) = leading_group(bytes);
    let mut digits = length;
    while digits == 8 && length <= MOST_DIGITS {
        let group;
        (digits, group) = leading_group(&bytes[length..]);
        (length, value) = (length + digits, value.checked_mul(POWERS[digits])?.checked_add(group)?);
    }
    (1..=MOST_DIGITS).contains(&length).then_some((length, value))
}

/// The same among the first eight bytes, all at once, since a branch on each digit is often mispredicted.
#[inline(always)]
fn leading_group(bytes: &[u8]) -> (usize, i64) {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    let padded = || std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(b' '));
    let word = u64::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(padded));
    let digits = word ^ (EACH_BYTE * u64::from(b'0'));
    let above_nine = (digits | digits.wrapping_add(EACH_BYTE * (0x80 - 10))) & (EACH_BYTE * 0x80);
    let length = above_nine.trailing_zeros() / 8;
    let digits = digits.unbounded_shl(64 - 8 * length);
    let twos = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100) + (twos >> 16)) & 0x0000_FFFF_0000_FFFF;
    (length as usize, ((fours & 0xFFFF) * 10_000 + (fours >> 32)) as i64)
}

fn is_punctuation(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';' | b'#' | b'(' | b')' | b'[' | b']' | b'{' | b'}')
}
