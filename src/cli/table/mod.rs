//! `nimlab table`

mod bfile;
mod grid;
mod npy;
mod text;

use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::ValueEnum;
use nimlab::plumbing::text;
use nimlab::{Contents, Table, TableRequest};

use crate::extent::ExtentFlags;
use crate::failure::{CommandError, CommandResult};
use crate::files::{FileRoles, Output};
use crate::options::{LimitFlags, MethodChoice, SetFlags};

#[derive(clap::Args)]
pub struct TableArguments {
    game: String,
    #[command(flatten)]
    extent: ExtentFlags,
    #[arg(long, conflicts_with_all = ["losing", "count", "length"])]
    grundy: bool,
    #[arg(long, conflicts_with_all = ["losing", "count"])]
    length: bool,
    #[arg(long, conflicts_with_all = ["losing", "count", "length", "grundy"])]
    value: bool,
    #[arg(long, conflicts_with_all = ["losing", "count", "length", "grundy"])]
    genus: bool,
    #[arg(long)]
    losing: bool,
    #[arg(long)]
    count: bool,
    #[arg(long)]
    sorted: bool,
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<TableFormat>,
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long)]
    explain: bool,
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    method: MethodChoice,
    #[command(flatten)]
    settings: SetFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum TableFormat {
    Text,
    Csv,
    Json,
    Npy,
    Bfile,
}

pub fn run(arguments: TableArguments) -> CommandResult {
    arguments.files().check()?;
    if arguments.checkpoint.is_some() {
        crate::stop::allow_for_tidying();
    }
    let budget = arguments.limits.start();
    let game = arguments.settings.open(&arguments.game)?;
    let (mut request, format) = (arguments.request()?, arguments.format()?);
    let mut output = Output::open(arguments.output.as_deref())?;
    if matches!(format, TableFormat::Npy | TableFormat::Bfile) {
        request.require_numbers(&game, &budget)?;
    }
    if format == TableFormat::Npy {
        npy::check(&request, matches!(output, Output::Standard) && std::io::stdout().is_terminal())?;
    }
    let table = Table::new(&game, &request, &budget)?;
    request.max = table.exact_to().unwrap_or(request.max);
    // Only a whole table may replace a file.
    let spares_file = table.exact_to().is_some() && matches!(output, Output::Replacing(_));
    if spares_file {
        output = Output::Standard;
    }
    let count = (request.contents == Contents::Count).then(|| table.count_losses()).transpose()?;
    if format == TableFormat::Bfile && count.is_none() {
        bfile::check(&table, &request)?;
    }
    if matches!(output, Output::Standard) {
        crate::progress::make_way_for_output();
    }
    if arguments.explain {
        crate::progress::finish();
        let method = crate::solve::method_name(table.method());
        crate::language::tell(&text!("answer-method-and-kernel", method, kernel = table.kernel_text()));
        if format == TableFormat::Csv {
            table.remarks().iter().for_each(crate::language::tell);
        }
    }
    let language = output.language();
    output.write(|out| match (format, count) {
        (TableFormat::Json, Some(count)) => Ok(writeln!(out, "\"{count}\"")?),
        (_, Some(count)) => Ok(writeln!(out, "{count}")?),
        (TableFormat::Text, _) => text::write(&table, &request, language, out),
        (TableFormat::Csv, _) => table.records().write_csv(out),
        (TableFormat::Json, _) => table.records().write_json(out),
        (TableFormat::Npy, _) => npy::write(&table, out),
        (TableFormat::Bfile, _) => bfile::write(&table, &request, out),
    })?;
    let note = || text!("error-note", note = text!("table-file-spared"));
    Ok(table.require_decided().map_err(|error| if spares_file { error.with_line(note()) } else { error })?)
}

impl TableArguments {
    fn files(&self) -> FileRoles {
        let inputs = FileRoles::default().games([&self.game]).lists(&self.settings);
        inputs.checkpoint(self.checkpoint.as_deref()).results(self.output.as_deref())
    }

    fn request(&self) -> CommandResult<TableRequest> {
        let mut request = self.extent.request(&self.settings)?;
        request.contents = match (self.count, self.losing, self.grundy) {
            (true, ..) => Contents::Count,
            (_, true, _) => Contents::Losing,
            (.., true) => Contents::Grundy,
            _ if self.length => Contents::Lengths,
            _ => Contents::of_values(self.value, self.genus).unwrap_or_default(),
        };
        (request.sorted, request.method) = (self.sorted, self.method.only());
        request.checkpoint = self.checkpoint.clone();
        Ok(request)
    }

    fn format(&self) -> CommandResult<TableFormat> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str()).unwrap_or_default();
        if self.format.is_none()
            && ["png", "svg"].iter().any(|picture| extension.eq_ignore_ascii_case(picture))
        {
            return Err(CommandError::bad_input(text!("argument-table-as-picture")));
        }
        let chosen = self.format.or(self.json.then_some(TableFormat::Json));
        Ok(chosen.or(TableFormat::from_str(extension, true).ok()).unwrap_or(TableFormat::Text))
    }
}

/// The values along each axis of a table that is not sorted.
fn axis_ranges(table: &Table, request: &TableRequest) -> Vec<RangeInclusive<i64>> {
    let heaps = std::iter::repeat_n(request.min as i64..=request.max as i64, table.heaps());
    heaps.chain(request.vary.iter().map(|(_, range)| range.clone())).collect()
}
