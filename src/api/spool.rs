//! Text by the gigabyte: short lines, gathered into long writes.
//!
//! A piece of a line is stored at a fixed width and then overwritten, since a copy of just its length is a call.

use std::io::{self, Write};

use crate::error::Error;

pub const BYTES_A_WRITE: usize = 1 << 16;
/// The longest number has 20 characters, and no [`ShortWord`] is longer.
pub const WIDEST_PIECE: usize = 20;

/// Why writing has stopped. One type for all callers means one copy of the loops that write.
pub enum WriteFault {
    Table(Error),
    Output(io::Error),
}

impl WriteFault {
    pub fn passed_on<E: From<Error> + From<io::Error>>(self) -> E {
        match self {
            Self::Table(error) => error.into(),
            Self::Output(error) => error.into(),
        }
    }
}

impl From<Error> for WriteFault {
    fn from(error: Error) -> Self {
        Self::Table(error)
    }
}

impl From<io::Error> for WriteFault {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub struct Spool<'a> {
    out: &'a mut dyn Write,
    bytes: Vec<u8>,
    length: usize,
}

impl<'a> Spool<'a> {
    pub fn new(out: &'a mut dyn Write, widest_line: usize) -> Self {
        Self { out, bytes: vec![0; BYTES_A_WRITE + widest_line + WIDEST_PIECE], length: 0 }
    }

    #[inline(always)]
    pub fn line(&mut self, write: impl FnOnce(&mut LinePen)) -> io::Result<()> {
        let mut pen = LinePen { bytes: &mut self.bytes, at: self.length };
        write(&mut pen);
        self.length = pen.at;
        if self.length < BYTES_A_WRITE { Ok(()) } else { self.flush() }
    }

    #[cold]
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.bytes[..std::mem::take(&mut self.length)])
    }
}

#[derive(Clone, Copy)]
pub struct ShortWord {
    padded: [u8; 16],
    length: usize,
}

impl ShortWord {
    pub fn new(word: &str) -> Self {
        let mut padded = [0; 16];
        padded[..word.len()].copy_from_slice(word.as_bytes());
        Self { padded, length: word.len() }
    }
}

pub struct LinePen<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl LinePen<'_> {
    #[inline(always)]
    fn padded(&mut self, bytes: &[u8], length: usize) {
        self.bytes[self.at..self.at + bytes.len()].copy_from_slice(bytes);
        self.at += length;
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        self.padded(text.as_bytes(), text.len());
    }

    #[inline(always)]
    pub fn word(&mut self, word: &ShortWord) {
        self.padded(&word.padded, word.length);
    }

    #[inline(always)]
    pub fn replace_last(&mut self, byte: u8) {
        self.bytes[self.at - 1] = byte;
    }

    #[inline(always)]
    pub fn number(&mut self, number: i64) {
        if !(0..100_000_000).contains(&number) {
            return self.text(itoa::Buffer::new().format(number));
        }
        let [high, low] =
            [number / 10_000, number % 10_000].map(|half| u64::from(FOUR_DIGITS[half as usize]));
        let digits = high | low << 32;
        let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        self.padded(&((digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros)).to_le_bytes(), 8 - zeros);
    }
}

/// The digits of each number, one a byte, from the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let (mut table, mut number) = ([0; 10_000], 1);
    while number < table.len() {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};
