//! The `nimlab` command, run as users and scripts run it.

mod cases;
mod checkpoint;
mod chinese;
mod count;
mod export;
mod files;
mod games;
mod judge;
mod letters;
mod limits;
mod man;
mod manual;
mod planner;
mod play;
mod plot;
mod proofs;
mod quotient_uses;
mod quotients;
mod serve;
mod sheet;
#[cfg(unix)]
mod signals;
mod smith_and_genus;
mod solve;
mod spreadsheets;
#[cfg(unix)]
mod stress;
mod survey;
mod table;
mod value_tables;
mod windows;

use std::process::Stdio;

use assert_cmd::Command;
use serde_json::Value;

/// `line` is split at spaces, except inside single quotes.
fn nimlab(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nimlab"));
    for (index, piece) in line.split('\'').enumerate() {
        if index % 2 == 1 {
            command.arg(piece)
        } else {
            command.args(piece.split_whitespace())
        };
    }
    command
}

fn in_folder(line: &str, folder: impl AsRef<std::path::Path>) -> Command {
    let mut command = nimlab(line);
    command.current_dir(folder);
    command
}

/// Starts the command with all three of its streams piped.
fn spawned_in(line: &str, folder: impl AsRef<std::path::Path>) -> std::process::Child {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_nimlab"));
    command.args(nimlab(line).get_args()).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The names in a folder, the hidden ones too, in order.
fn listing(folder: impl AsRef<std::path::Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Waits for something that a running command is about to do.
fn wait_until(child: &mut std::process::Child, mut is_done: impl FnMut() -> bool) {
    while !is_done() {
        assert!(child.try_wait().unwrap().is_none(), "the command ended first");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

fn output_of(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn answer(line: &str) -> String {
    output_of(&mut nimlab(line))
}

fn json(line: &str) -> Value {
    serde_json::from_str(&answer(&format!("{line} --json"))).unwrap()
}

/// Checks the exit code, that the message names the cause, and that nothing is claimed.
#[track_caller]
fn assert_refused(command: &mut Command, code: i32, cause: &str) {
    let output = command.assert().code(code).stdout("").get_output().clone();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains(cause), "no {cause:?} in: {message}");
}
