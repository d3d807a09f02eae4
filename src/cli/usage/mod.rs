//! Reads the command line, and answers one that asks for help or cannot be read.

mod complaint;
mod help;

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Args, Parser};
use nimlab::Language;

pub use self::help::described;
use crate::failure::{CommandError, CommandResult};
use crate::language;

/// The definitions hold no words, so a line that can be run costs no look at the catalogue.
/// Any other is read again, by a command that has its help in the reader's language.
pub fn parse<T: Parser>(arguments: &[OsString]) -> CommandResult<T> {
    T::try_parse_from(arguments).map_err(|bare| {
        if bare.kind() == ErrorKind::DisplayVersion {
            bare.exit();
        }
        let language = if bare.use_stderr() { language::of_errors() } else { language::of_output() };
        let error = described(T::command(), language).try_get_matches_from(arguments).err().unwrap_or(bare);
        match complaint::reworded(&error).filter(|_| language != Language::English) {
            Some(complaint) => CommandError::bad_input(complaint),
            None if error.use_stderr() => {
                // With standard error closed, the exit code is all that can be said.
                let _ = error.print();
                CommandError::already_told()
            }
            None => error.exit(),
        }
    })
}

/// Reads the name of one command and its arguments.
pub fn parse_alone<T: Args>(arguments: &[OsString]) -> Option<T> {
    let mut matches = T::augment_args(clap::Command::new("nimlab")).try_get_matches_from(arguments).ok()?;
    T::from_arg_matches_mut(&mut matches).ok()
}
