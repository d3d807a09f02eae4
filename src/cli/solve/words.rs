//! An answer as JSON, as one line, or in full.

use std::io::Write;

use nimlab::plumbing::{text, unless_too_long};
use nimlab::{Aftermath, Fate, Game, Int, Method, Move, Solution, Text};

use crate::failure::CommandResult;
use crate::language::shown;

pub fn write_json(solution: &Solution<Fate>, out: &mut dyn Write) -> CommandResult {
    serde_json::to_writer(&mut *out, solution)?;
    Ok(writeln!(out)?)
}

/// Programs read these lines, so they are the same in every language.
pub fn write_line(solution: &Solution<Fate>, shows_grundy: bool, out: &mut dyn Write) -> CommandResult {
    out.write_all(outcome_word(Some(solution.outcome)).as_bytes())?;
    if let Some(Some(winner)) = &solution.winner {
        write!(out, " (winner {winner})")?;
    }
    write_measures(&solution.score, &solution.length, out)?;
    if let Some(value) = solution.grundy.as_ref().filter(|_| shows_grundy) {
        write!(out, " (Grundy value {value})")?;
    }
    write_value(&solution.value, out)?;
    if let Some((genus, is_tame)) = solution.genus.as_ref().zip(solution.tame) {
        write!(out, " (genus {genus}, {})", if is_tame { "tame" } else { "wild" })?;
    }
    for (index, winning) in solution.moves.iter().enumerate() {
        write!(out, "{} {}", if index == 0 { ":" } else { ";" }, winning.text)?;
        if let Some(Aftermath { outcome, value, length, score, .. }) = &winning.leaves {
            write!(out, " -> {}", outcome_word(*outcome))?;
            write_measures(score, length, out)?;
            write_value(value, out)?;
        }
    }
    Ok(out.write_all(if solution.truncated { "; …\n" } else { "\n" }.as_bytes())?)
}

fn outcome_word(outcome: Option<Fate>) -> &'static str {
    match outcome {
        Some(Fate::Win) => "win",
        Some(Fate::Loss) => "loss",
        Some(Fate::Draw) => "draw",
        None => "unknown",
    }
}

fn write_measures(
    score: &Option<Int>,
    length: &Option<Option<Int>>,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    score.iter().try_for_each(|score| write!(out, " (score {score})"))?;
    length.iter().flatten().try_for_each(|length| write!(out, " (length {length})"))
}

fn write_value(value: &Option<String>, out: &mut dyn Write) -> std::io::Result<()> {
    value.iter().try_for_each(|value| write!(out, " (value {value})"))
}

/// The heaps that were solved, unless they are very many, and the game that says how they are written.
type Asked<'a> = (&'a Game, Option<&'a [Int]>);

pub fn write_text(solution: &Solution<Fate>, asked: Asked, out: &mut dyn Write) -> CommandResult {
    let mut line = |indent: &str, text: Text| writeln!(out, "{indent}{}", shown(&text));
    line("", text!("answer-outcome", outcome = outcome_name(solution.outcome)))?;
    if let Some(Some(winner)) = &solution.winner {
        line("", text!("answer-winner", winner))?;
    }
    measures(&solution.score, &solution.length).try_for_each(|measure| line("", measure))?;
    if let Some(heading) = heading_of_moves(solution) {
        line("", heading)?;
    }
    solution.moves.iter().try_for_each(|played| line("  ", with_sequel(played, asked)))?;
    if solution.truncated {
        line("  ", text!("answer-cut-short"))?;
    }
    if let Some(value) = &solution.grundy {
        line("", text!("answer-grundy", value = value.to_string()))?;
    }
    values(solution).try_for_each(|value| line("", value))?;
    line("", text!("answer-method", method = method_name(solution.method)))?;
    for (index, explained) in solution.explanation_texts().iter().enumerate() {
        line(if index == 0 { "\n" } else { "" }, explained.clone())?;
    }
    Ok(())
}

fn measures(score: &Option<Int>, length: &Option<Option<Int>>) -> impl Iterator<Item = Text> {
    let score = score.iter().map(|score| text!("answer-score", score = score.to_string()));
    score.chain(length.iter().flatten().map(|length| text!("answer-length", length = length.to_string())))
}

fn values(solution: &Solution<Fate>) -> impl Iterator<Item = Text> {
    let lines = [
        solution.value.as_ref().map(|value| text!("answer-value", value)),
        solution.mean.as_ref().map(|mean| text!("answer-mean", mean)),
        solution.temperature.as_ref().map(|temperature| text!("answer-temperature", temperature)),
        solution
            .quotient
            .as_ref()
            .map(|quotient| text!("answer-quotient", quotient = unless_too_long(quotient))),
        solution.genus.as_ref().map(|genus| match solution.tame {
            Some(true) => text!("answer-genus-tame", genus),
            _ => text!("answer-genus-wild", genus),
        }),
    ];
    lines.into_iter().flatten()
}

fn heading_of_moves(solution: &Solution<Fate>) -> Option<Text> {
    let n = solution.moves.len();
    Some(match solution.moves.first()?.leaves {
        Some(_) => text!("answer-legal-moves"),
        None if solution.length.is_some() || solution.score.is_some() => text!("answer-best-moves", n),
        None => text!("answer-moves", n),
    })
}

fn with_sequel(played: &Move, asked: Asked) -> Text {
    let (leaves, played) = (&played.leaves, with_what_is_left(played, asked));
    let Some(leaves) = leaves else { return played };
    let outcome = leaves.outcome.map_or(text!("answer-unknown"), outcome_name);
    let value = leaves.value.as_ref().map(|value| text!("answer-value", value));
    let sequel = [outcome].into_iter().chain(measures(&leaves.score, &leaves.length)).chain(value);
    text!("answer-move-and-sequel", played, sequel = Text::joined(sequel, text!("join-clauses")))
}

pub fn method_name(method: Method) -> Text {
    text!("answer-method-name", name = format!("{method:?}").to_lowercase())
}

/// `None` unless they fit on a line.
fn heaps_left(played: &Move, game: &Game, heaps: &[Int]) -> Option<String> {
    const MOST_HEAPS: usize = 12;
    const MOST_LETTERS: usize = 80;
    let after = heaps.iter().enumerate().flat_map(|(index, heap)| {
        played
            .changes
            .iter()
            .find(|change| change.heap == index + 1)
            .map_or(std::slice::from_ref(heap), |change| &change.to)
    });
    let after: Vec<&Int> = after.take(MOST_LETTERS + 1).collect();
    let letters = game.in_letters(after.iter().copied()).filter(|_| after.len() <= MOST_LETTERS);
    let are_short = after.len() <= MOST_HEAPS && after.iter().all(|heap| heap.to_i64().is_some());
    letters.or_else(|| {
        are_short.then(|| after.iter().map(|heap| heap.to_string()).collect::<Vec<_>>().join(", "))
    })
}

/// The move, and what it leaves: the heaps and the memory.
fn with_what_is_left(played: &Move, (game, heaps): Asked) -> Text {
    let heaps = heaps.and_then(|heaps| heaps_left(played, game, heaps));
    let mut left = Vec::from_iter(heaps.map(|heaps| format!("({heaps})")));
    let memory: Vec<_> = played.memory.iter().map(|(name, value)| format!("{name} = {value}")).collect();
    left.extend((!memory.is_empty()).then(|| memory.join(", ")));
    if left.is_empty() {
        return played.text();
    }
    text!(
        "answer-move-leaving",
        played = played.text(),
        left = Text::joined(left, text!("answer-join-memory"))
    )
}

pub fn outcome_name(outcome: impl Into<Fate>) -> Text {
    match outcome.into() {
        Fate::Win => text!("answer-win"),
        Fate::Loss => text!("answer-loss"),
        Fate::Draw => text!("answer-draw"),
    }
}
