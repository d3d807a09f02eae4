//! Ctrl-C, the signals that act like it, and the time limit.
//!
//! The engine notices them by itself. This ends the process where it cannot, as while it waits for input.

use std::sync::OnceLock;
use std::time::Duration;

use nimlab::Budget;

use crate::failure::CommandError;

/// How long the engine has to stop by itself.
const USUAL_GRACE: Duration = Duration::from_millis(300);
static LONGER_GRACE: OnceLock<Duration> = OnceLock::new();

pub fn watch(budget: &Budget, time_limit: Option<Duration>) {
    let interrupted = budget.clone();
    on_interrupt(move || {
        interrupted.cancel();
        end_after_grace(&interrupted);
    });
    if let Some(limit) = time_limit {
        let budget = budget.clone();
        std::thread::spawn(move || {
            std::thread::sleep(limit);
            end_after_grace(&budget);
        });
    }
}

/// Stopping the engine before it has begun a checkpoint's last save would lose work, and before it has ended a
/// program that it runs would leave that running.
pub fn allow_for_tidying() {
    LONGER_GRACE.get_or_init(|| Duration::from_secs(2));
}

/// Calls `handler`, on a thread of its own, at Ctrl-C, SIGTERM and SIGHUP.
/// If that cannot be arranged, a signal still ends the process, only less tidily.
pub fn on_interrupt(handler: impl Fn() + Send + 'static) {
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(unix_signals()) {
        std::thread::spawn(move || signals.forever().for_each(|_| handler()));
    }
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(handler);
}

/// A run under `nohup` must outlive its terminal, and a handler for SIGHUP would undo that.
#[cfg(unix)]
fn unix_signals() -> Vec<i32> {
    use std::io::{IsTerminal, Read};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // The file claims to be empty, so without room it would be read in eight pieces.
    let mut status = String::with_capacity(1 << 12);
    let _ = std::fs::File::open("/proc/self/status").and_then(|mut file| file.read_to_string(&mut status));
    let ignored =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Only Linux says what is ignored. Elsewhere, `nohup` leaves no output on the terminal.
    let ignores_hangup =
        ignored.map_or(!std::io::stderr().is_terminal(), |mask| mask >> (SIGHUP - 1) & 1 == 1);
    if ignores_hangup { vec![SIGINT, SIGTERM] } else { vec![SIGINT, SIGTERM, SIGHUP] }
}

fn end_after_grace(budget: &Budget) {
    std::thread::sleep(*LONGER_GRACE.get().unwrap_or(&USUAL_GRACE));
    if let Err(error) = budget.check() {
        exit(error.into());
    }
}

/// Ends the process from any thread, and leaves no unfinished file behind.
pub fn exit(cause: CommandError) -> ! {
    let _no_new_files = nimlab::plumbing::wind_up();
    crate::progress::finish();
    std::process::exit(cause.report().into())
}
