//! One run of the user's program. No shell is involved, and nothing that it starts outlives the run.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::system::cause_of;
use crate::text;
use crate::wording::quoted;

/// How much of the end of its standard error is kept.
const ERROR_BYTES: usize = 2000;
const SHORTEST_WAIT: Duration = Duration::from_micros(50);
const LONGEST_WAIT: Duration = Duration::from_millis(5);
/// Once the program has ended, only something that left its group can hold its pipes open.
const WAIT_FOR_PIPES: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub enum RunEnd {
    Exited(ExitStatus),
    OutOfTime,
    /// It printed more than it may.
    Flooded,
}

pub struct ProgramRun {
    pub end: RunEnd,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub time: Duration,
}

#[derive(Clone, Copy)]
pub struct RunLimits {
    pub time: Duration,
    pub bytes: usize,
}

enum Printed {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// Dropping it ends the program and all that it started.
struct ProcessGroup(Child);

/// Fails if the program cannot be started, or the budget stops it.
pub fn run(program: &[OsString], input: &str, limits: RunLimits, budget: &Budget) -> Result<ProgramRun> {
    budget.check()?;
    let (name, arguments) =
        program.split_first().ok_or_else(|| Error::bad_input(text!("stress-no-program")))?;
    let unstartable = |error: io::Error| {
        let is_here = error.kind() == io::ErrorKind::NotFound && std::path::Path::new(name).is_file();
        let name = name.to_string_lossy();
        Error::bad_input(text!("stress-unstartable", name = quoted(&name), cause = cause_of(&error)))
            .with_help(|| {
                (is_here && !name.contains(['/', '\\'])).then(|| text!("stress-help-path", name = &*name))
            })
    };
    let mut group = ProcessGroup::start(Command::new(name).args(arguments)).map_err(unstartable)?;
    let printed = group.connect(input.into()).map_err(unstartable)?;
    let mut run =
        ProgramRun { end: RunEnd::OutOfTime, output: Vec::new(), errors: Vec::new(), time: Duration::ZERO };
    run.watch(&mut group.0, &printed, limits, budget)?;
    drop(group);
    while let (RunEnd::Exited(_), Ok(piece)) = (run.end, printed.recv_timeout(WAIT_FOR_PIPES)) {
        budget.check()?;
        run.take(piece, limits);
    }
    Ok(run)
}

impl ProgramRun {
    fn watch(
        &mut self,
        child: &mut Child,
        printed: &Receiver<Printed>,
        limits: RunLimits,
        budget: &Budget,
    ) -> Result<()> {
        let (start, mut wait) = (Instant::now(), SHORTEST_WAIT);
        while matches!(self.end, RunEnd::OutOfTime) && self.time < limits.time {
            match printed.recv_timeout(LONGEST_WAIT) {
                Ok(piece) => self.take(piece, limits),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(wait);
                    wait = LONGEST_WAIT.min(2 * wait);
                }
            }
            budget.check()?;
            self.time = start.elapsed();
            if let (RunEnd::OutOfTime, Ok(Some(status))) = (self.end, child.try_wait()) {
                self.end = RunEnd::Exited(status);
            }
        }
        Ok(())
    }

    fn take(&mut self, piece: Printed, limits: RunLimits) {
        match piece {
            Printed::Output(bytes) => self.output.extend(bytes),
            Printed::Errors(bytes) => self.errors.extend(bytes),
        }
        self.errors.drain(..self.errors.len().saturating_sub(ERROR_BYTES));
        if self.output.len() > limits.bytes {
            self.end = RunEnd::Flooded;
        }
    }
}

impl ProcessGroup {
    fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map(Self)
    }

    /// Each pipe has a thread that nobody waits for, so a program that does not read holds nothing up.
    fn connect(&mut self, input: String) -> io::Result<Receiver<Printed>> {
        let (Self(child), (sender, receiver)) = (self, sync_channel(16));
        if let Some(mut pipe) = child.stdin.take() {
            thread::Builder::new().spawn(move || pipe.write_all(input.as_bytes()))?;
        }
        child
            .stdout
            .take()
            .map(|pipe| forward(Box::new(pipe), Printed::Output, sender.clone()))
            .transpose()?;
        child.stderr.take().map(|pipe| forward(Box::new(pipe), Printed::Errors, sender)).transpose()?;
        Ok(receiver)
    }
}

fn forward(
    mut pipe: Box<dyn Read + Send>,
    kind: fn(Vec<u8>) -> Printed,
    to: SyncSender<Printed>,
) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 14];
    let pump = move || loop {
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) if to.send(kind(buffer[..length].to_vec())).is_ok() => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    };
    thread::Builder::new().spawn(pump).map(drop)
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(self.0.id().cast_signed()),
            nix::sys::signal::Signal::SIGKILL,
        );
        // Windows knows a process's children only while it runs.
        #[cfg(windows)]
        if matches!(self.0.try_wait(), Ok(None)) {
            let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &self.0.id().to_string()]).output();
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
