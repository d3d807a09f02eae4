//! The `nimlab` command.

mod cases;
mod check;
mod count;
mod discover;
mod exhibit;
mod export;
mod extent;
mod failure;
mod files;
mod games;
mod judge;
mod language;
mod man;
mod options;
mod play;
mod plot;
mod problem;
mod progress;
mod serve;
mod sheet;
mod shell;
mod solve;
mod stop;
mod stress;
mod survey;
mod table;
mod usage;
mod verify;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::failure::CommandResult;

// The help of every command and argument is in the catalogue, where `usage` finds it by its name.
#[derive(Parser)]
#[command(version, arg = language::flag())]
enum Command {
    Games(games::GamesArguments),
    Solve(solve::SolveArguments),
    Table(table::TableArguments),
    Count(count::CountArguments),
    Plot(plot::PlotArguments),
    Check(check::CheckArguments),
    Discover(discover::DiscoverArguments),
    Verify(verify::VerifyArguments),
    Survey(survey::SurveyArguments),
    Judge(judge::JudgeArguments),
    Stress(stress::StressArguments),
    Cases(cases::CasesArguments),
    Export(export::ExportArguments),
    Play(play::PlayArguments),
    Sheet(sheet::SheetArguments),
    Serve(serve::ServeArguments),
    Completions { shell: clap_complete::Shell },
    Man(man::ManArguments),
}

impl Command {
    /// Defining every command takes a tenth of a small job's time, so those that scripts call in loops are read
    /// by themselves. `None` for any other line, and for one with a fault.
    fn if_frequent(arguments: &[OsString]) -> Option<Self> {
        match arguments.get(1)?.to_str()? {
            "solve" => usage::parse_alone(&arguments[1..]).map(Self::Solve),
            "table" => usage::parse_alone(&arguments[1..]).map(Self::Table),
            "judge" => usage::parse_alone(&arguments[1..]).map(Self::Judge),
            _ => None,
        }
    }
}

/// The system chooses the size of the main thread's stack, so the work is done on another.
fn main() -> ExitCode {
    nimlab::plumbing::on_roomy_stack(run)
}

fn run() -> ExitCode {
    let arguments = language::take_flag(std::env::args_os());
    let outcome =
        Command::if_frequent(&arguments).map_or_else(|| usage::parse(&arguments), Ok).and_then(obey);
    progress::finish();
    outcome.map_or_else(|failure| failure.report().into(), |()| ExitCode::SUCCESS)
}

fn obey(command: Command) -> CommandResult {
    match command {
        Command::Games(arguments) => games::run(arguments),
        Command::Solve(arguments) => solve::run(arguments),
        Command::Table(arguments) => table::run(arguments),
        Command::Count(arguments) => count::run(arguments),
        Command::Plot(arguments) => plot::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Discover(arguments) => discover::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
        Command::Survey(arguments) => survey::run(arguments),
        Command::Judge(arguments) => judge::run(arguments),
        Command::Stress(arguments) => stress::run(arguments),
        Command::Cases(arguments) => cases::run(arguments),
        Command::Export(arguments) => export::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Sheet(arguments) => sheet::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Completions { shell } => completions(shell),
        Command::Man(arguments) => man::run(arguments, documented()),
    }
}

fn documented() -> clap::Command {
    usage::described(Command::command(), language::of_files())
}

fn completions(shell: clap_complete::Shell) -> CommandResult {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut documented(), "nimlab", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
