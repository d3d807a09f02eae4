//! `nimlab judge`

use std::path::{Path, PathBuf};

use nimlab::plumbing::text;

use crate::failure::CommandResult;
use crate::files::{Input, Output};
use crate::options::LimitFlags;
use crate::problem::ProblemFlags;

#[derive(clap::Args)]
pub struct JudgeArguments {
    #[command(flatten)]
    problem: ProblemFlags,
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: JudgeArguments) -> CommandResult {
    let path = arguments.input.as_deref();
    arguments
        .problem
        .files()
        .input(text!("role-input"), path.or(Some(Path::new("-"))))
        .results(None)
        .check()?;
    let budget = arguments.limits.start();
    let problem = arguments.problem.open()?;
    let answers = problem.judge(&Input::open(path)?.read_all()?, &budget)?;
    crate::progress::finish();
    Output::Standard.write(|out| Ok(out.write_all(answers.as_bytes())?))
}
