//! Rows as lines of CSV or JSON.

use std::path::Path;

use super::family::Family;
use super::job::SurveyOptions;
use super::row::SurveyRow;
use crate::api::{TEXT_MARK, needs_text_mark};

pub const VERSION: u32 = 1;

const CSV_HEADER: &str =
    "game,verdict,preperiod,period,saltus,heaps,losing,grundy,numeration,states,notes,survey\n";

/// How the rows of a survey are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SurveyFormat {
    /// A header, then one line a row. Text that a spreadsheet would run or alter gets a leading `'`.
    Csv,
    /// One object a line.
    JsonLines,
}

impl SurveyFormat {
    /// JSON Lines for a name that ends in `.jsonl`, `.ndjson` or `.json`, and otherwise CSV.
    pub fn of_path(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default();
        let is_json = ["jsonl", "ndjson", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        if is_json { Self::JsonLines } else { Self::Csv }
    }

    /// What stands before the first row: a line, or nothing.
    pub fn header(self) -> &'static str {
        match self {
            Self::Csv => CSV_HEADER,
            Self::JsonLines => "",
        }
    }

    /// The row, with its line end.
    pub fn line(self, row: &SurveyRow) -> String {
        const FLAT: &str = "a row holds only numbers and text";
        match self {
            Self::Csv => {
                let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
                writer.serialize(with_texts(row.clone(), guard)).expect(FLAT);
                String::from_utf8_lossy(&writer.into_inner().expect(FLAT)).into()
            }
            Self::JsonLines => serde_json::to_string(row).expect(FLAT) + "\n",
        }
    }

    pub(super) fn parse(self, line: &[u8]) -> Option<SurveyRow> {
        match self {
            Self::Csv => {
                let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line);
                let mut records = reader.records();
                let record = records.next()?.ok().filter(|_| records.next().is_none())?;
                record.deserialize(None).ok().map(|row| with_texts(row, unguard))
            }
            Self::JsonLines => serde_json::from_slice(line).ok(),
        }
    }

    /// How this game's line starts, whatever is found: all before its verdict.
    pub(super) fn opening(self, game: String) -> String {
        let mut line = self.line(&SurveyRow { game, ..SurveyRow::default() });
        line.truncate(line.rfind("unknown").unwrap_or_default());
        line
    }
}

/// What the `survey` column holds.
pub fn tag(family: &Family, options: &SurveyOptions) -> String {
    let SurveyOptions { discover, heaps, length, time_limit, memory_limit } = options;
    let nanoseconds = time_limit.map(|limit| limit.as_nanos().to_string());
    let mut identity = serde_json::json!([family.identity(), discover, heaps, nanoseconds, memory_limit]);
    // A survey that does without this option keeps the checksum that its file has.
    if *length {
        identity = serde_json::json!([identity, "length"]);
    }
    format!("v{VERSION}-{:08x}", crc32fast::hash(identity.to_string().as_bytes()))
}

/// The version in the tag that ends a row. It is found without knowing the columns, which a version may change.
pub fn version_of(line: &[u8]) -> Option<u32> {
    let line = str::from_utf8(line).ok()?.trim_end().trim_end_matches(['"', '}']);
    let (version, checksum) = line.rsplit([',', '"']).next()?.strip_prefix('v')?.split_once('-')?;
    version.parse().ok().filter(|_| checksum.len() == 8)
}

fn with_texts(mut row: SurveyRow, change: fn(&mut String)) -> SurveyRow {
    [&mut row.game, &mut row.notes]
        .into_iter()
        .chain(&mut row.losing)
        .chain(&mut row.grundy)
        .for_each(change);
    row
}

fn guard(text: &mut String) {
    if needs_text_mark(text) {
        text.insert(0, TEXT_MARK);
    }
}

pub(super) fn unguard(text: &mut String) {
    if text.starts_with(TEXT_MARK) {
        text.remove(0);
    }
}
