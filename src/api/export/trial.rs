//! Runs an exported program against the engine, before anyone is given it.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Exporter, TrialReport};
use crate::api::{FailureKind, Game, Problem, StressOptions};
use crate::contest::say::SayDetail;
use crate::error::{Error, Result};
use crate::export::{Basis, ExportTask, ExportWish, ProgramLanguage, WrittenProgram, write};
use crate::rules::open;
use crate::system::cause_of;
use crate::{Language, Text, text};

/// Under a time limit, a trial is begun only with this long left.
const SECONDS_NEEDED: f64 = 5.0;
const TIME_FOR_CASES: Duration = Duration::from_millis(500);
const TIME_FOR_A_RUN: Duration = Duration::from_secs(2);

pub fn run(exporter: &Exporter, program: &WrittenProgram, basis: Basis) -> Result<TrialReport> {
    let task = &exporter.task;
    if task.budget.seconds_left().is_some_and(|left| left < SECONDS_NEEDED) {
        return Ok(TrialReport::NotRun(text!("export-no-time")));
    }
    let (problem, program) = match exporter.problem {
        Some(problem) => (problem.clone(), program.clone()),
        None if let Some(whole) = with_main(task, basis) => whole,
        None => return Ok(TrialReport::NotRun(text!("export-no-cases"))),
    };
    let written = tempfile::tempdir().and_then(|folder| {
        let path = folder.path().join(if task.language == ProgramLanguage::Cpp {
            "program.cpp"
        } else {
            "program.py"
        });
        std::fs::write(&path, program.source(None, Language::English)).map(|()| (folder, path))
    });
    let (_folder, path) = match written {
        Ok(written) => written,
        Err(error) => return Ok(TrialReport::NotRun(cause_of(&error))),
    };
    match command_for(&path, task.language)? {
        Ok(command) => compare(task, &problem, &command, !matches!(basis, Basis::Search)),
        Err(reason) => Ok(TrialReport::NotRun(reason)),
    }
}

/// The same functions, under a main part that reads the open parameters and the heaps, and prints all that they tell.
fn with_main(task: &ExportTask, basis: Basis) -> Option<(Problem, WrittenProgram)> {
    let field = |&(name, is_list): &(&str, bool)| {
        if is_list { format!("{name}_size {name}[{name}_size] ") } else { format!("{name} ") }
    };
    let position = task.heaps.map_or("heaps_ h[heaps_]".into(), |heaps| format!("h[{heaps}]"));
    let layout = String::from_iter(task.open.iter().map(field)) + &position;
    let score = task.form.has_scores().then_some(SayDetail::Score);
    let details = String::from_iter(
        task.details.iter().copied().chain(score).map(|detail| format!(" {}", detail.placeholder())),
    );
    let say = format!("win{details},loss{details},draw{details}");
    let problem = Problem::new(&Game { definition: task.definition.clone() }, &layout, Some(&say)).ok()?;
    let wish = ExportWish {
        language: task.language,
        problem: Some((&problem.layout, &problem.say)),
        heaps: task.heaps,
        details: Vec::new(),
    };
    let program = write(&ExportTask::new(task.definition, wish, task.budget).ok()?, basis).ok()??;
    Some((problem, program))
}

/// How to run the source at this path, or why this machine cannot.
fn command_for(path: &Path, language: ProgramLanguage) -> Result<Result<Vec<OsString>, Text>> {
    let (names, probe): (&[&str], &[&str]) = match language {
        ProgramLanguage::Cpp => (&["g++", "clang++"], &["--version"]),
        ProgramLanguage::Python => (&["python3", "python"], &["-I", "-c", "from math import isqrt"]),
    };
    let works = |name: &&&str| {
        Command::new(name)
            .args(probe)
            .stdin(Stdio::null())
            .output()
            .is_ok_and(|output| output.status.success())
    };
    let missing = || text!("export-no-tool", names = names.join(", "));
    let Some(&tool) = names.iter().find(works) else { return Ok(Err(missing())) };
    if language == ProgramLanguage::Python {
        return Ok(Ok(vec![tool.into(), "-I".into(), "-Xutf8".into(), path.into()]));
    }
    let binary = path.with_extension(std::env::consts::EXE_EXTENSION);
    match Command::new(tool)
        .args(["-std=c++17", "-O1", "-o"])
        .args([&binary, path])
        .stdin(Stdio::null())
        .output()
    {
        Ok(output) if output.status.success() => Ok(Ok(vec![binary.into()])),
        Ok(output) => {
            let complaint =
                Vec::from_iter(String::from_utf8_lossy(&output.stderr).lines().take(12).map(String::from))
                    .join("\n");
            Err(Error::out_of_reach(text!("export-does-not-compile", compiler = tool, complaint)))
        }
        Err(_) => Ok(Err(missing())),
    }
}

/// Tries tiny positions, and then larger ones. A run that takes too long shows nothing either way.
fn compare(
    task: &ExportTask,
    problem: &Problem,
    command: &[OsString],
    reaches_far: bool,
) -> Result<TrialReport> {
    const TINY: (i64, usize) = (6, 4);
    const SMALL: (i64, usize) = (24, 24);
    const HUGE: (i64, usize) = (open::LARGEST, 24);
    let mut cases = 0;
    for (max, most_heaps) in [TINY, SMALL, HUGE] {
        let is_needed = if max == HUGE.0 { reaches_far } else { cases == 0 };
        let mut options = StressOptions {
            batch: true,
            rounds: 2,
            duration: TIME_FOR_CASES,
            run_limit: TIME_FOR_A_RUN,
            ..Default::default()
        };
        options.bounds.max = max.into();
        options.bounds.heaps = Some(task.heaps.map_or(1..=most_heaps, |heaps| heaps..=heaps));
        let stress = is_needed.then(|| problem.stress(command, &options, task.budget).ok()).flatten();
        task.budget.check()?;
        match stress.map(|stress| (stress.small + stress.large, stress.failure)) {
            Some((tried, None)) => cases += tried,
            Some((_, Some(failure))) if failure.kind != FailureKind::Hang => {
                return Err(Error::out_of_reach(text!("export-disagrees", input = failure.input)));
            }
            _ => {}
        }
    }
    Ok(if cases > 0 { TrialReport::Agreed(cases) } else { TrialReport::NotRun(text!("export-no-cases")) })
}
