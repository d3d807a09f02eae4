//! `nimlab cases`

use std::path::{Path, PathBuf};

use nimlab::plumbing::{cause_of, text};
use nimlab::{CasesOptions, Int, TestFile};

use crate::failure::{CommandError, CommandResult};
use crate::files::{FileRoles, Output};
use crate::language::shown;
use crate::options::{LimitFlags, heap_count, heap_size};
use crate::problem::{BoundsFlags, ProblemFlags};

#[derive(clap::Args)]
pub struct CasesArguments {
    #[command(flatten)]
    problem: ProblemFlags,
    #[arg(long, value_name = "N", value_parser = heap_size, allow_negative_numbers = true)]
    max: Int,
    #[command(flatten)]
    bounds: BoundsFlags,
    #[arg(long, value_name = "K", value_parser = heap_count, default_value = "10", allow_negative_numbers = true)]
    count: usize,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    #[arg(long, value_name = "K", value_parser = heap_count, requires = "output", allow_negative_numbers = true)]
    per_file: Option<usize>,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: CasesArguments) -> CommandResult {
    let inputs = arguments.problem.files();
    inputs.clone().results(None).check()?;
    let budget = arguments.limits.start();
    let mut options = CasesOptions::default();
    options.bounds = arguments.bounds.up_to(Some(&arguments.max))?;
    (options.count, options.seed) = (arguments.count, arguments.seed);
    let folder = arguments.output.as_deref().filter(|&folder| folder != "-");
    options.per_file = folder.map(|_| arguments.per_file.unwrap_or(1));
    let files = arguments.problem.open()?.cases(&options, &budget)?;
    crate::progress::finish();
    match folder {
        Some(folder) => write_files(&files, folder, &inputs),
        None => Output::Standard
            .write(|out| Ok(files.iter().try_for_each(|file| out.write_all(file.input.as_bytes()))?)),
    }
}

/// Nothing is written unless every file can be.
fn write_files(files: &[TestFile], folder: &Path, inputs: &FileRoles) -> CommandResult {
    let path = folder.display().to_string();
    std::fs::create_dir_all(folder).map_err(|error| {
        CommandError::bad_input(text!("stream-unwritable", path = &path, cause = cause_of(&error)))
    })?;
    let width = files.len().to_string().len();
    let named = |(number, file): (usize, &'_ TestFile)| {
        [("in", file.input.clone()), ("ans", file.answer.clone())]
            .map(|(extension, text)| (folder.join(format!("{number:0width$}.{extension}")), text))
    };
    for (path, _) in (1..).zip(files).flat_map(named) {
        inputs.clone().results(Some(&path)).check()?;
        Output::check(&path)?;
    }
    for (path, text) in (1..).zip(files).flat_map(named) {
        Output::open(Some(&path))?.write(|out| Ok(out.write_all(text.as_bytes())?))?;
    }
    let written = text!("cases-written", n = files.len(), path);
    Output::Standard.write(|out| Ok(writeln!(out, "{}", shown(&written))?))
}
