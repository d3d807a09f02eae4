//! Compares a program's output with the truth as judges do: word by word, with any best move allowed.

use std::collections::BTreeSet;

use super::FailureKind;
use super::program::{ProgramRun, RunEnd};
use super::truth::{KnownCase, Truth};
use crate::error::Result;

/// How a run failed, and the index of the first case that it did not answer rightly.
pub type RunFault = (FailureKind, usize);

pub fn fault_of(run: &ProgramRun, cases: &[&KnownCase], truth: &mut Truth) -> Result<Option<RunFault>> {
    let output = String::from_utf8_lossy(&run.output);
    let words: Vec<&str> = output.trim_start_matches('\u{FEFF}').split_whitespace().collect();
    let (answered, is_exact) = match_up(&words, cases, truth)?;
    let kind = match run.end {
        RunEnd::OutOfTime => FailureKind::Hang,
        RunEnd::Flooded => FailureKind::StrayOutput,
        RunEnd::Exited(status) if !status.success() => FailureKind::Crash,
        _ if is_exact => return Ok(None),
        _ if answered == cases.len() || holds_answers(&words, cases) => FailureKind::StrayOutput,
        _ => FailureKind::WrongAnswer,
    };
    Ok(Some((kind, answered.min(cases.len() - 1))))
}

/// How many cases the words answer rightly from the start, and whether that is all the cases and all the words.
fn match_up(words: &[&str], cases: &[&KnownCase], truth: &mut Truth) -> Result<(usize, bool)> {
    // Right answers may differ in length, so the next may start at several places.
    let mut starts = BTreeSet::from([0]);
    for (index, case) in cases.iter().enumerate() {
        let ends_of =
            |answer: &str| Vec::from_iter(starts.iter().filter_map(|&start| end_of(answer, words, start)));
        let mut ends = BTreeSet::from_iter(ends_of(&case.answer));
        if case.has_move && (ends.is_empty() || case.may_vary_in_length) {
            match truth.right_answers(case)? {
                Some(answers) => ends.extend(answers.iter().flat_map(|answer| ends_of(answer))),
                // Nothing is held against a move that the engine cannot judge, nor against what follows it.
                None => return Ok((cases.len(), true)),
            }
        }
        if ends.is_empty() {
            return Ok((index, false));
        }
        starts = ends;
    }
    Ok((cases.len(), starts.contains(&words.len())))
}

fn end_of(answer: &str, words: &[&str], start: usize) -> Option<usize> {
    answer.split_whitespace().try_fold(start, |at, word| (words.get(at) == Some(&word)).then_some(at + 1))
}

/// True if the right words all come, in order, among others.
fn holds_answers(words: &[&str], cases: &[&KnownCase]) -> bool {
    let mut rest = words.iter();
    cases.iter().flat_map(|case| case.answer.split_whitespace()).all(|word| rest.any(|own| *own == word))
}
