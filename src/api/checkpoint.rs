//! Checkpoint files, which keep a long sequence or a misère quotient between runs. docs/internals/formats.md gives the format.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::files::{FileLock, RenewedFile, Replacement, uninterrupted};
use super::game::Game;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::methods::sequence::Shape;
use crate::proof::one_misere_heap;
use crate::rules::Form;
use crate::structure::parts::Parts;
use crate::support::values::{Keeper, Values};
use crate::system::cause_of;
use crate::wording::quoted;
use crate::{Text, text};

const FIRST_WORDS: &str = "nimlab checkpoint ";
/// Grundy values are written as version 1, and a misère quotient as version 2.
const VERSION: u32 = 2;

const UNPOISONED: &str = "nothing panics while it is held";
const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
struct CheckpointHeader {
    game: String,
    rule: String,
    heaps: usize,
    bytes_per_value: usize,
}

pub struct Checkpoint {
    path: PathBuf,
    game: Game,
    version: u32,
    /// Until they are resumed from.
    stored: Mutex<StoredValues>,
    file: Mutex<CheckpointFile>,
    budget: Budget,
}

#[derive(Default)]
struct StoredValues {
    heaps: usize,
    /// As many for each heap, little-endian.
    bytes: Vec<u8>,
}

struct CheckpointFile {
    renewed: RenewedFile,
    heaps: usize,
    next_save: Instant,
    last_save: LastSave,
}

#[derive(Clone, Copy, PartialEq)]
enum LastSave {
    NoneYet,
    Succeeded,
    Failed,
}

impl Checkpoint {
    /// Fails if the game has no sequence to keep, or if the file exists and is in use or not this game's.
    pub fn keeper(path: &Path, game: &Game, form: &Form, budget: &Budget) -> Result<Arc<dyn Keeper>> {
        let shape = Parts::sole_kind(form).map(|kind| Shape::of(&kind, 0, budget)).transpose()?.flatten();
        if shape.is_none() && one_misere_heap(form).is_none() {
            return Err(Error::bad_input(text!("checkpoint-no-sequence")));
        }
        if path.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(refusal(path, text!("checkpoint-not-a-file")));
        }
        let (lock, stored) = match locked_contents(path) {
            Ok((lock, bytes)) => {
                (Some(lock), values_of(form, &bytes, budget).map_err(|cause| refusal(path, cause))?)
            }
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound => (None, StoredValues::default()),
                io::ErrorKind::WouldBlock => return Err(refusal(path, text!("checkpoint-in-use"))),
                _ => return Err(refusal(path, text!("checkpoint-unreadable", cause = cause_of(&error)))),
            },
        };
        let file = Mutex::new(CheckpointFile {
            renewed: RenewedFile::new(lock),
            heaps: stored.heaps,
            next_save: Instant::now(),
            last_save: LastSave::NoneYet,
        });
        let (path, game, budget) = (path.into(), game.clone(), budget.clone());
        Ok(Arc::new(Self {
            path,
            game,
            version: version_for(form),
            stored: Mutex::new(stored),
            file,
            budget,
        }))
    }

    fn save(&self, values: &Values, heaps: usize, renewed: &mut RenewedFile) -> io::Result<()> {
        const HEAPS_A_WRITE: usize = 1 << 16;
        let bytes_per_value = values.bytes().1;
        let header =
            CheckpointHeader { game: self.game.name(), rule: self.game.rule_text(), heaps, bytes_per_value };
        let (mut file, mut checksum) = (Replacement::begin(&self.path)?, crc32fast::Hasher::new());
        let mut write = |bytes: &[u8]| {
            checksum.update(bytes);
            file.write_all(bytes)
        };
        write(format!("{FIRST_WORDS}{}\n{}\n", self.version, serde_json::to_string(&header)?).as_bytes())?;
        let bytes_of = |heap| values.get(heap).to_le_bytes().into_iter().take(bytes_per_value);
        for start in (0..heaps).step_by(HEAPS_A_WRITE) {
            write(&Vec::from_iter((start..heaps.min(start + HEAPS_A_WRITE)).flat_map(bytes_of)))?;
        }
        file.write_all(&checksum.finalize().to_le_bytes())?;
        renewed.renew(file)
    }

    /// A path that never could be written ends the run, which has only begun. Later, the work is worth more
    /// than one save of it.
    fn survive(&self, error: io::Error, before: LastSave, is_last: bool) -> Result<()> {
        let is_fatal = before == LastSave::NoneYet && error.kind() != io::ErrorKind::ResourceBusy
            || error.kind() == io::ErrorKind::AlreadyExists;
        let error = error.downcast().unwrap_or_else(|error| self.unsaved(error));
        if is_fatal {
            return Err(error);
        }
        let is_heard = (is_last || before != LastSave::Failed) && self.budget.warn(&error);
        if is_last && !is_heard { Err(error) } else { Ok(()) }
    }

    fn unsaved(&self, error: io::Error) -> Error {
        match error.kind() {
            // Two runs began before there was a file to lock, and the other saved first.
            io::ErrorKind::AlreadyExists => refusal(&self.path, text!("checkpoint-in-use")),
            kind => {
                let (path, cause) = (self.path.display().to_string(), cause_of(&kind.into()));
                Error::bad_input(text!("checkpoint-unwritable", path, cause))
            }
        }
    }
}

fn version_for(form: &Form) -> u32 {
    if form.misere { 2 } else { 1 }
}

fn refusal(path: &Path, fault: Text) -> Error {
    Error::bad_input(text!("checkpoint-refused", path = path.display().to_string(), fault))
}

fn locked_contents(path: &Path) -> io::Result<(FileLock, Vec<u8>)> {
    let (mut lock, mut bytes) = (FileLock::open(path)?, Vec::new());
    lock.0.read_to_end(&mut bytes)?;
    Ok((lock, bytes))
}

/// The values of a file, if it is a checkpoint of this game. The error completes a sentence that names the file.
fn values_of(form: &Form, bytes: &[u8], budget: &Budget) -> Result<StoredValues, Text> {
    let (version, header, values) = parse(bytes)?;
    let its_rule =
        Game::from_rule_text("checkpoint", &header.rule).and_then(|game| game.definition.compile(budget));
    if version != version_for(form) || !its_rule.is_ok_and(|rule| rule.form.has_moves_of(form)) {
        return Err(text!("checkpoint-of-another-game", game = quoted(&header.game)));
    }
    Ok(StoredValues { heaps: header.heaps, bytes: values.to_vec() })
}

/// The error completes a sentence that names the file.
fn parse(bytes: &[u8]) -> Result<(u32, CheckpointHeader, &[u8]), Text> {
    let damaged = || text!("checkpoint-damaged");
    let (contents, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    let mut lines = contents.splitn(3, |&byte| byte == b'\n');
    let version = lines
        .next()
        .and_then(|line| line.strip_prefix(FIRST_WORDS.as_bytes()))
        .ok_or_else(|| text!("checkpoint-foreign"))?;
    let version: u32 =
        str::from_utf8(version).ok().and_then(|version| version.parse().ok()).ok_or_else(damaged)?;
    if !(1..=VERSION).contains(&version) {
        return Err(text!("checkpoint-version", version, known = VERSION));
    }
    let header: Option<CheckpointHeader> = lines.next().and_then(|line| serde_json::from_slice(line).ok());
    let is_whole = |(header, values): &(CheckpointHeader, &[u8])| {
        crc32fast::hash(contents).to_le_bytes() == *checksum
            && matches!(header.bytes_per_value, 1 | 2 | 4)
            && header.heaps.checked_mul(header.bytes_per_value) == Some(values.len())
    };
    let (header, values) = header.zip(lines.next()).filter(is_whole).ok_or_else(damaged)?;
    Ok((version, header, values))
}

impl Keeper for Checkpoint {
    fn resume(&self, values: &mut Values) -> Result<()> {
        let StoredValues { heaps, bytes } = std::mem::take(&mut *self.stored.lock().expect(UNPOISONED));
        bytes.chunks(bytes.len().checked_div(heaps).unwrap_or(1)).try_for_each(|cell| {
            values.push(cell.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)))
        })
    }

    fn keep(&self, values: &Values, length: usize, is_last: bool) -> Result<()> {
        let file = &mut *self.file.lock().expect(UNPOISONED);
        let start = Instant::now();
        if length > file.heaps && (is_last || start >= file.next_save) {
            match uninterrupted(|| self.save(values, length, &mut file.renewed)) {
                Ok(()) => (file.heaps, file.last_save) = (length, LastSave::Succeeded),
                Err(error) => {
                    self.survive(error, file.last_save, is_last)?;
                    file.last_save = LastSave::Failed;
                }
            }
            // A large file is saved less often, so that saving stays a small part of the work.
            file.next_save = Instant::now() + TIME_BETWEEN_SAVES.max(start.elapsed() * 50);
        }
        Ok(())
    }
}
