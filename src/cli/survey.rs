//! `nimlab survey`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, ValueEnum};
use nimlab::plumbing::text;
use nimlab::{Budget, Family, Survey, SurveyFormat, SurveyOptions, SurveyRow, SurveyVerdict, Text};

use crate::extent::VaryFlags;
use crate::failure::{CommandError, CommandResult};
use crate::files::{FileRoles, Input, file_named};
use crate::options::{SetFlags, heap_count, natural, seconds, size};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("family").required(true))]
pub struct SurveyArguments {
    #[arg(group = "family")]
    game: Option<String>,
    #[arg(long, group = "family", value_name = "DIGITS", value_parser = natural, allow_negative_numbers = true)]
    octal: Option<u64>,
    #[arg(long, group = "family", value_name = "N", value_parser = natural, allow_negative_numbers = true)]
    subtraction: Option<u64>,
    #[arg(long, group = "family", value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    varied: VaryFlags,
    #[command(flatten)]
    settings: SetFlags,
    #[arg(long)]
    discover: bool,
    #[arg(long)]
    length: bool,
    #[arg(long)]
    misere: bool,
    #[arg(long, requires = "discover", value_name = "D", value_parser = heap_count, allow_negative_numbers = true)]
    heaps: Option<usize>,
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<SurveyFormatChoice>,
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long, help_heading = "limits", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    threads: Option<u32>,
    #[arg(long, help_heading = "limits", value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    #[arg(long, help_heading = "limits", value_name = "SIZE", value_parser = size)]
    memory_limit: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum SurveyFormatChoice {
    Csv,
    #[value(alias = "json")]
    Jsonl,
}

pub fn run(arguments: SurveyArguments) -> CommandResult {
    FileRoles::default()
        .games(&arguments.game)
        .lists(&arguments.settings)
        .input(text!("role-games"), arguments.input.as_deref())
        .results(arguments.output.as_deref())
        .check()?;
    let budget = Budget::default().with_threads(arguments.threads.unwrap_or(0) as usize);
    crate::stop::watch(&budget, None);
    let budget = crate::progress::shown_on_terminal(budget);
    let mut survey = Survey::new(arguments.family()?, arguments.options(), &budget)?;
    let path = arguments.output.as_deref().and_then(file_named);
    let format = arguments.format(path);
    let Some(path) = path else {
        crate::progress::make_way_for_output();
        let mut out = io::stdout().lock();
        out.write_all(survey.header(format).as_bytes())?;
        return survey.run(&budget, |row| {
            // Nobody will read the games that are under way.
            Ok(out.write_all(format.line(row).as_bytes()).inspect_err(|_| budget.cancel())?)
        });
    };
    let mut survey = survey.kept_in(path, format)?;
    let resumed = survey.rows().len();
    survey.run(&budget, |_| -> CommandResult { Ok(()) })?;
    crate::progress::finish();
    if arguments.misere && !arguments.length {
        writeln!(io::stdout(), "{}", crate::language::shown(&tally(survey.rows())))?;
    } else if io::stderr().is_terminal() {
        crate::language::tell(&summary(&survey, resumed));
    }
    Ok(())
}

/// How the misère quotients came out.
fn tally(rows: &[SurveyRow]) -> Text {
    let count = |test: &dyn Fn(&SurveyRow) -> bool| rows.iter().filter(|row| test(row)).count();
    let settled = |tame| count(&|row| row.max_heap.is_none() && row.tame == Some(tame));
    let (partial, without) = (count(&|row| row.max_heap.is_some()), count(&|row| row.order.is_none()));
    let tally = text!("answer-survey-quotients", tame = settled(true), wild = settled(false), partial);
    if without > 0 { text!("answer-survey-no-quotient", tally, n = without) } else { tally }
}

fn summary(survey: &Survey, resumed: usize) -> Text {
    let counted = |verdict, words: fn(usize) -> Text| {
        let count = survey.rows().iter().filter(|row| row.verdict == verdict).count();
        (count > 0).then(|| words(count))
    };
    let counts = [
        counted(SurveyVerdict::Proved, |n| text!("answer-survey-proved", n)),
        counted(SurveyVerdict::Checked, |n| text!("answer-survey-checked", n)),
        counted(SurveyVerdict::Unknown, |n| text!("answer-survey-unknown", n)),
        counted(SurveyVerdict::Error, |n| text!("answer-survey-error", n)),
    ];
    let counts = Text::joined(counts.into_iter().flatten(), text!("join-clauses"));
    if resumed > 0 { text!("answer-survey-resumed", counts, n = resumed) } else { counts }
}

impl SurveyArguments {
    fn family(&self) -> CommandResult<Family> {
        let vary = self.varied.axes(&self.settings)?;
        if let Some(game) = &self.game {
            return Ok(Family::grid(&self.settings.open(game)?, &vary)?);
        }
        if !vary.is_empty() || !self.settings.as_typed().is_empty() {
            return Err(CommandError::bad_input(text!("argument-vary-needs-game")));
        }
        Ok(match (self.octal, self.subtraction) {
            (Some(digits), _) => Family::octal(digits)?,
            (_, Some(max)) => Family::subtraction(max)?,
            _ => Family::from_lines(&Input::open(self.input.as_deref())?.read_all()?)?,
        })
    }

    fn options(&self) -> SurveyOptions {
        let mut options = SurveyOptions::default();
        (options.discover, options.time_limit) = (self.discover, self.time_limit);
        (options.heaps, options.length, options.misere) = (self.heaps, self.length, self.misere);
        options.memory_limit = self.memory_limit.unwrap_or(options.memory_limit);
        options
    }

    fn format(&self, path: Option<&Path>) -> SurveyFormat {
        match self.format.or(self.json.then_some(SurveyFormatChoice::Jsonl)) {
            Some(SurveyFormatChoice::Csv) => SurveyFormat::Csv,
            Some(SurveyFormatChoice::Jsonl) => SurveyFormat::JsonLines,
            None => path.map_or(SurveyFormat::Csv, SurveyFormat::of_path),
        }
    }
}
