//! The file that rows are added to, and read back from after a kill.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::family::Family;
use super::format::{SurveyFormat, VERSION, version_of};
use super::row::SurveyRow;
use crate::api::FileLock;
use crate::error::{Error, Result};
use crate::limits;
use crate::system::cause_of;
use crate::wording::quoted;
use crate::{Text, text};

/// Above any row, whose longest part is the text of one rule with its escapes.
const MOST_LINE_BYTES: u64 = 4 * limits::RULE_BYTES as u64;

pub struct RowFile {
    file: FileLock,
    path: PathBuf,
    format: SurveyFormat,
    /// The bytes of the whole lines.
    length: u64,
}

impl RowFile {
    /// Returns the rows that the file holds. It is changed only once all of it is known to be this survey's.
    pub fn open(
        path: &Path,
        format: SurveyFormat,
        family: &Family,
        tag: &str,
    ) -> Result<(Self, Vec<SurveyRow>)> {
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(refusal(path, text!("rows-not-a-file")));
        }
        let file = FileLock::take(path, File::options().read(true).write(true).create(true).truncate(false));
        let file = file.map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => refusal(path, text!("rows-in-use")),
            _ => unusable(path, error),
        })?;
        let mut opened = Self { file, path: path.into(), format, length: 0 };
        let rows = opened.read(family, tag)?;
        opened.file.0.set_len(opened.length).map_err(|error| unusable(path, error))?;
        if opened.length == 0 {
            opened.append(format.header_for(tag))?;
        }
        Ok((opened, rows))
    }

    pub fn add(&mut self, row: &SurveyRow) -> Result<()> {
        self.append(&self.format.line(row))
    }

    pub fn sync(&self) -> Result<()> {
        self.file.0.sync_all().map_err(|error| unusable(&self.path, error))
    }

    /// It writes from the end of the whole lines, so a second try covers what a full disk left of the first.
    fn append(&mut self, line: &str) -> Result<()> {
        let mut file = &self.file.0;
        let written = file.seek(SeekFrom::Start(self.length)).and_then(|_| file.write_all(line.as_bytes()));
        written.map_err(|error| unusable(&self.path, error))?;
        self.length += line.len() as u64;
        Ok(())
    }

    fn read(&mut self, family: &Family, tag: &str) -> Result<Vec<SurveyRow>> {
        let (mut reader, mut rows) = (BufReader::new(&self.file.0), Vec::new());
        let mut next_line = || {
            let mut line = Vec::new();
            let read = (&mut reader).take(MOST_LINE_BYTES).read_until(b'\n', &mut line);
            read.map(|_| line).map_err(|error| unusable(&self.path, error))
        };
        let header = self.format.header_for(tag);
        for number in 1.. {
            let line = next_line()?;
            let is_header = number == 1 && !header.is_empty();
            let game = (rows.len() < family.len()).then(|| family.name(rows.len()));
            if !line.ends_with(b"\n") {
                let opening =
                    if is_header { Some(header.into()) } else { game.map(|game| self.format.opening(game)) };
                if is_torn(&line, opening) && next_line()?.is_empty() {
                    break;
                }
                return Err(self.foreign(number, &line));
            }
            // An editor may have added a byte-order mark, carriage returns or blank lines.
            let text = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&line).trim_ascii();
            if is_header && text != header.trim_end().as_bytes() {
                let first_row = next_line()?;
                return Err(match version_of(&first_row).filter(|&version| version <= VERSION) {
                    Some(version) if Some(version) != version_of(tag.as_bytes()) => {
                        refusal(&self.path, text!("rows-other-survey"))
                    }
                    _ => self.foreign(number, &first_row),
                });
            }
            if !is_header && !text.is_empty() {
                let row = self.format.parse(text).ok_or_else(|| self.foreign(number, text))?;
                rows.push(self.expected(number, row, game, tag)?);
            }
            self.length += line.len() as u64;
        }
        Ok(rows)
    }

    fn expected(&self, number: usize, row: SurveyRow, game: Option<String>, tag: &str) -> Result<SurveyRow> {
        let cause = match game {
            _ if row.survey != tag => {
                later_version(row.survey.as_bytes()).unwrap_or_else(|| text!("rows-other-survey"))
            }
            Some(game) if game == row.game => return Ok(row),
            Some(game) => {
                text!("rows-other-game", number, found = quoted(&row.game), due = quoted(&game))
            }
            None => text!("rows-past-the-end", number),
        };
        Err(refusal(&self.path, cause))
    }

    /// Line `number` cannot be read. `row` may tell why.
    fn foreign(&self, number: usize, row: &[u8]) -> Error {
        let format = if self.format == SurveyFormat::Csv { "CSV" } else { "JSON Lines" };
        let cause = later_version(row).unwrap_or_else(|| text!("rows-foreign", number, format));
        refusal(&self.path, cause)
    }
}

/// True if a kill could have left `tail` of a line with this opening. A power cut may add zeros.
fn is_torn(tail: &[u8], opening: Option<String>) -> bool {
    let written = &tail[..tail.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    opening.map_or(written.is_empty(), |opening| opening.bytes().zip(written).all(|(due, &byte)| due == byte))
}

fn later_version(row: &[u8]) -> Option<Text> {
    let version = version_of(row).filter(|&version| version > VERSION)?;
    Some(text!("rows-newer", version, known = VERSION))
}

fn refusal(path: &Path, fault: Text) -> Error {
    Error::bad_input(text!("rows-refused", path = path.display().to_string(), fault))
}

fn unusable(path: &Path, error: io::Error) -> Error {
    Error::bad_input(text!("rows-unusable", path = path.display().to_string(), cause = cause_of(&error)))
}
