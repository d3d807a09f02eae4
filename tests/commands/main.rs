//! The `nimlab` command, run as users and scripts run it.

mod checkpoint;
mod games;
mod judge;
mod limits;
mod man;
mod play;
mod plot;
mod proofs;
mod readme;
mod serve;
mod sheet;
mod solve;
mod survey;
mod table;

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
