//! `nimlab export`

use std::path::PathBuf;

use nimlab::plumbing::text;
use nimlab::{ExportOptions, ProgramLanguage};

use crate::failure::{CommandError, CommandResult};
use crate::files::Output;
use crate::options::{LimitFlags, MethodChoice, heap_count};
use crate::problem::ProblemFlags;

#[derive(clap::Args)]
pub struct ExportArguments {
    #[command(flatten)]
    problem: ProblemFlags,
    #[arg(long, value_enum, ignore_case = true, required_unless_present = "output")]
    to: Option<LanguageChoice>,
    #[arg(long, value_name = "D", value_parser = heap_count, allow_negative_numbers = true)]
    heaps: Option<usize>,
    #[arg(long = "move", conflicts_with = "layout")]
    with_move: bool,
    #[arg(long, conflicts_with = "layout")]
    length: bool,
    #[arg(long, value_enum, default_value_t)]
    method: MethodChoice,
    #[arg(long)]
    no_run: bool,
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LanguageChoice {
    #[value(aliases = ["c++", "cc"])]
    Cpp,
    #[value(alias = "py")]
    Python,
}

pub fn run(arguments: ExportArguments) -> CommandResult {
    arguments.problem.files().results(arguments.output.as_deref()).check()?;
    let (budget, options) = (arguments.limits.start(), arguments.options()?);
    let output = Output::open(arguments.output.as_deref())?;
    let export = match arguments.problem.bare_game()? {
        Some(game) => game.export(&options, &budget),
        None => arguments.problem.open()?.export(&options, &budget),
    }?;
    crate::progress::finish();
    let source = export.source_in(output.language());
    output.write(|out| Ok(out.write_all(source.as_bytes())?))?;
    crate::language::tell(&export.text());
    Ok(())
}

impl ExportArguments {
    fn options(&self) -> CommandResult<ExportOptions> {
        let by_extension =
            || clap::ValueEnum::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        let mut options = ExportOptions::new(match self.to.or_else(by_extension) {
            Some(LanguageChoice::Cpp) => ProgramLanguage::Cpp,
            Some(LanguageChoice::Python) => ProgramLanguage::Python,
            None => return Err(CommandError::bad_input(text!("argument-no-program-language"))),
        });
        (options.heaps, options.method) = (self.heaps, self.method.only());
        (options.with_move, options.with_length, options.tries_out) =
            (self.with_move, self.length, !self.no_run);
        Ok(options)
    }
}
