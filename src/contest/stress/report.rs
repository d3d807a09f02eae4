//! What a stress run found.

use std::process::ExitStatus;

use crate::number::Int;
use crate::{Text, text};

/// What a program passed, and the smallest input on which it failed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stress {
    /// The cases passed among the smallest, which are taken in order.
    pub small: u64,
    /// The cases passed among those that were drawn.
    pub large: u64,
    /// How many of both were losses.
    pub losses: u64,
    /// How often cases were left out, because the engine did not decide them in a moment.
    pub skipped: u64,
    /// The largest heap in a case that was passed.
    pub largest_heap: Int,
    /// The most heaps in a case that was passed.
    pub most_heaps: usize,
    /// `None` if the program passed all that was tried.
    pub failure: Option<StressFailure>,
}

/// How a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// It printed something else, or too little.
    WrongAnswer,
    /// It ended by a signal, or with a code other than 0.
    Crash,
    /// It did not end in time.
    Hang,
    /// It printed more than the answer.
    StrayOutput,
}

/// An input on which a program fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StressFailure {
    /// How it fails.
    pub kind: FailureKind,
    /// The whole input, in the problem's layout.
    pub input: String,
    /// A right output.
    pub expected: String,
    /// The start of the program's output.
    pub got: String,
    /// The end of its standard error.
    pub errors: String,
    pub(super) status: Option<ExitStatus>,
    pub(super) allows_other_moves: bool,
}

impl Stress {
    /// What was tried, or else how the program failed, in lines that can be had in any language. They lack the input.
    pub fn lines(&self) -> Vec<Text> {
        let Self { small, large, losses, skipped, largest_heap, most_heaps, failure } = self;
        match failure {
            Some(failure) => failure.lines(),
            None if small + large == 0 => vec![text!("stress-no-time")],
            None => {
                let passed = text!("stress-passed", cases = small + large, small, large, losses);
                let extent = text!("stress-extent", n = most_heaps, largest = largest_heap);
                [passed, extent]
                    .into_iter()
                    .chain((*skipped > 0).then(|| text!("stress-skipped", n = skipped)))
                    .collect()
            }
        }
    }
}

impl StressFailure {
    fn lines(&self) -> Vec<Text> {
        let heading = match self.kind {
            FailureKind::WrongAnswer => text!("stress-wrong-answer"),
            FailureKind::Crash => text!("stress-crash", how = self.status.map(ending_of).unwrap_or_default()),
            FailureKind::Hang => text!("stress-hang"),
            FailureKind::StrayOutput => text!("stress-stray-output"),
        };
        let mut lines = vec![heading, text!("stress-expected", output = excerpt(&self.expected))];
        lines.push(text!("stress-got", output = excerpt(&self.got)));
        lines.extend(
            (self.allows_other_moves && self.kind == FailureKind::WrongAnswer)
                .then(|| text!("stress-any-move")),
        );
        lines.extend(
            (!self.errors.trim().is_empty()).then(|| text!("stress-errors", output = excerpt(&self.errors))),
        );
        lines
    }
}

fn ending_of(status: ExitStatus) -> Text {
    #[cfg(unix)]
    if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
        let name = nix::sys::signal::Signal::try_from(number)
            .map_or_else(|_| number.to_string(), |name| name.to_string());
        return text!("stress-signal", name);
    }
    text!("stress-exit-code", code = status.code().unwrap_or_default().to_string())
}

/// Its first lines, with nothing in them that a terminal would obey.
fn excerpt(output: &str) -> Text {
    const MOST_LINES: usize = 12;
    const MOST_CHARACTERS: usize = 200;
    let safe = |line: &str| {
        let shown = line
            .chars()
            .take(MOST_CHARACTERS)
            .map(|own| if own.is_control() && own != '\t' { '\u{FFFD}' } else { own });
        shown.chain(line.chars().nth(MOST_CHARACTERS).map(|_| '…')).collect::<String>()
    };
    let mut lines = Vec::from_iter(output.trim().lines().take(MOST_LINES + 1).map(safe));
    if let Some(last) = lines.get_mut(MOST_LINES) {
        *last = "…".into();
    }
    match &lines[..] {
        [] => text!("stress-nothing"),
        [only] => only.into(),
        _ => format!("\n  {}", lines.join("\n  ")).into(),
    }
}
