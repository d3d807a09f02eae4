//! Rows as lines of CSV or JSON.

use std::path::Path;

use serde_json::{Value, json};

use super::family::Family;
use super::job::SurveyOptions;
use super::row::SurveyRow;

/// The latest. Only a misère survey needs its columns, so any other is written as version 1.
pub const VERSION: u32 = 2;

const HEADER_1: &str =
    "game,verdict,preperiod,period,saltus,heaps,losing,grundy,numeration,states,notes,survey\n";
const HEADER_2: &str = "game,verdict,preperiod,period,saltus,heaps,losing,grundy,numeration,states,\
    order,losing_elements,tame,max_heap,notes,survey\n";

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

    /// What stands before the first row: a line, or nothing. A misère survey has [its own](crate::Survey::header).
    pub fn header(self) -> &'static str {
        self.header_for("")
    }

    pub(super) fn header_for(self, tag: &str) -> &'static str {
        match self {
            Self::Csv => csv_header(version_of(tag.as_bytes())),
            Self::JsonLines => "",
        }
    }

    /// The row, with its line end. It has the columns of the version that its `survey` names.
    pub fn line(self, row: &SurveyRow) -> String {
        let columns = columns(version_of(row.survey.as_bytes()));
        match self {
            Self::Csv => {
                const IN_MEMORY: &str = "it is written to memory";
                let (fields, mut writer) =
                    (json!(with_texts(row.clone(), guard)), csv::Writer::from_writer(Vec::new()));
                writer.write_record(columns.map(|name| cell(&fields[name]))).expect(IN_MEMORY);
                String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY)).into()
            }
            Self::JsonLines => {
                let fields = json!(row);
                let members = Vec::from_iter(columns.map(|name| format!("\"{name}\":{}", fields[name])));
                format!("{{{}}}\n", members.join(","))
            }
        }
    }

    pub(super) fn parse(self, line: &[u8]) -> Option<SurveyRow> {
        match self {
            Self::Csv => {
                let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(line);
                let mut records = reader.records();
                let record = records.next()?.ok().filter(|_| records.next().is_none())?;
                let names = csv::StringRecord::from_iter(columns(version_of(line)));
                record.deserialize(Some(&names)).ok().map(|row| with_texts(row, unguard))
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

fn csv_header(version: Option<u32>) -> &'static str {
    if version == Some(2) { HEADER_2 } else { HEADER_1 }
}

fn columns(version: Option<u32>) -> impl Iterator<Item = &'static str> {
    csv_header(version).trim_end().split(',')
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// What the `survey` column holds.
pub fn tag(family: &Family, options: &SurveyOptions) -> String {
    let SurveyOptions { discover, heaps, length, misere, time_limit, memory_limit } = options;
    let nanoseconds = time_limit.map(|limit| limit.as_nanos().to_string());
    let mut identity = json!([family.identity(), discover, heaps, nanoseconds, memory_limit]);
    // A survey that does without these options keeps the checksum that its file has.
    for (name, _) in [("length", length), ("misere", misere)].into_iter().filter(|(_, is_on)| **is_on) {
        identity = json!([identity, name]);
    }
    let version = if *misere { 2 } else { 1 };
    format!("v{version}-{:08x}", crc32fast::hash(identity.to_string().as_bytes()))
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

/// A spreadsheet runs `=1+1`, reads the code `0.1E5` as 10000, and keeps 15 digits. It leaves `0.137` alone.
fn guard(text: &mut String) {
    let is_altered = text.parse::<f64>().is_ok_and(|number| text.len() > 15 || number.to_string() != *text);
    if is_altered || text.starts_with(['=', '+', '-', '@', '\'', '＝', '＋', '－', '＠']) {
        text.insert(0, '\'');
    }
}

pub(super) fn unguard(text: &mut String) {
    if text.starts_with('\'') {
        text.remove(0);
    }
}
