//! Text from a file or from standard input.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use nimlab::Text;
use nimlab::plumbing::{cause_of, text};

use super::file_named;
use crate::failure::{CommandError, CommandResult};

/// The most text that one position, or one contest input, may take.
const MOST_BYTES: u64 = 1 << 28;

pub struct Input {
    reader: BufReader<Box<dyn Read + Send>>,
    name: Text,
}

impl Input {
    /// `None` and `-` are standard input.
    pub fn open(path: Option<&Path>) -> CommandResult<Self> {
        let path = path.and_then(file_named);
        let name = path.map_or(text!("stream-input"), |path| format!("`{}`", path.display()).into());
        let bytes: Box<dyn Read + Send> = match path {
            Some(path) => Box::new(File::open(path).map_err(|error| unreadable(&name, error))?),
            None => Box::new(io::stdin()),
        };
        Ok(Self { reader: BufReader::with_capacity(1 << 16, Box::new(nimlab::decoded(bytes))), name })
    }

    pub fn read_all(mut self) -> CommandResult<String> {
        let mut text = String::new();
        self.read(|reader| reader.read_to_string(&mut text))?;
        Ok(text)
    }

    /// False at the end of the input.
    pub fn read_line(&mut self, line: &mut String) -> CommandResult<bool> {
        line.clear();
        Ok(self.read(|reader| reader.read_line(line))? > 0)
    }

    /// True if the next read may have to wait for whoever is typing.
    pub fn may_wait(&self) -> bool {
        !self.reader.buffer().contains(&b'\n')
    }

    /// The rest, if it is short and has all arrived. Whoever is typing is not waited for.
    pub fn rest_if_at_hand(self) -> Option<String> {
        const MOST_BYTES_AT_HAND: u64 = 1 << 24;
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(io::read_to_string(self.reader.take(MOST_BYTES_AT_HAND))));
        receiver.recv_timeout(std::time::Duration::from_millis(200)).ok()?.ok()
    }

    fn read(&mut self, read: impl FnOnce(&mut dyn BufRead) -> io::Result<usize>) -> CommandResult<usize> {
        let mut limited = (&mut self.reader).take(MOST_BYTES + 1);
        let length = read(&mut limited);
        if limited.limit() == 0 {
            return Err(CommandError::bad_input(text!(
                "stream-too-long",
                name = &self.name,
                most = MOST_BYTES >> 20
            )));
        }
        length.map_err(|error| unreadable(&self.name, error))
    }
}

pub fn unreadable(name: &Text, error: io::Error) -> CommandError {
    CommandError::bad_input(text!("stream-unreadable", name, cause = cause_of(&error)))
}
