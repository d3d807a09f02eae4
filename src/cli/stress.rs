//! `nimlab stress`

use std::ffi::OsString;
use std::time::Duration;

use nimlab::plumbing::text;
use nimlab::{Int, StressOptions};

use crate::failure::{CommandError, CommandResult};
use crate::files::Output;
use crate::language::{shown, tell};
use crate::options::{LimitFlags, heap_size, seconds};
use crate::problem::{BoundsFlags, ProblemFlags};

#[derive(clap::Args)]
pub struct StressArguments {
    #[command(flatten)]
    problem: ProblemFlags,
    #[arg(long, value_name = "N", value_parser = heap_size, allow_negative_numbers = true)]
    max: Option<Int>,
    #[command(flatten)]
    bounds: BoundsFlags,
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    run_limit: Option<Duration>,
    #[arg(long)]
    batch: bool,
    #[arg(value_name = "PROGRAM", last = true, required = true)]
    program: Vec<OsString>,
    #[command(flatten)]
    limits: LimitFlags,
}

pub fn run(arguments: StressArguments) -> CommandResult {
    arguments.problem.files().results(None).check()?;
    let (problem, options) = (arguments.problem.open()?, arguments.options()?);
    let budget = arguments.limits.start_without_alarm();
    let stress = problem.stress(&arguments.program, &options, &budget)?;
    crate::progress::finish();
    let Some(failure) = &stress.failure else {
        let lines = stress.lines();
        return Output::Standard
            .write(|out| Ok(lines.iter().try_for_each(|line| writeln!(out, "{}", shown(line)))?));
    };
    // Standard output has the input alone, so that it can be saved and fed to the program.
    stress.lines().iter().for_each(tell);
    tell(&text!("stress-input-follows"));
    CommandError::unless_upheld(
        false,
        Output::Standard.write(|out| Ok(out.write_all(failure.input.as_bytes())?)),
    )
}

impl StressArguments {
    fn options(&self) -> CommandResult<StressOptions> {
        let mut options = StressOptions::default().lasting(self.rounds, self.limits.time_limit());
        options.bounds = self.bounds.up_to(self.max.as_ref())?;
        (options.seed, options.batch) = (self.seed, self.batch);
        options.run_limit = self.run_limit.unwrap_or(options.run_limit);
        Ok(options)
    }
}
