//! A finding as code: a formula, a period, a recurrence or an automaton.

use super::draft::{ProgramDraft, wrapped};
use super::moves::add_moves;
use super::quotient::add_quotient;
use super::scribe::{FunctionInput, Scribe};
use super::search::add_sum_of_values;
use super::task::ExportTask;
use crate::api::{Contents, Game, Table, TableRequest};
use crate::automata::Dfa;
use crate::contest::say::SayDetail;
use crate::discover::{Finding, Pattern, Quantity};
use crate::error::{Error, Result};
use crate::methods::learn::algebra;
use crate::proof::{Provable, Question};
use crate::rules::operator::Unary;
use crate::rules::{Expr, Form, Formula, open};

/// No judge takes a longer program, and few compilers like one.
pub const MOST_NUMBERS: u64 = 400_000;

/// False if the finding does not answer all that is asked.
pub fn add_finding(task: &ExportTask, finding: &Finding, draft: &mut ProgramDraft) -> Result<bool> {
    if let Some(quotient) = finding.certificate.as_ref().and_then(|certificate| certificate.quotient()) {
        return add_quotient(task, quotient, draft);
    }
    let of = match finding.pattern {
        Pattern::Period { .. } | Pattern::Recurrence { .. } => Quantity::Grundy,
        Pattern::Formula { of, .. } | Pattern::Repetition { of, .. } => of,
        _ => Quantity::Losing,
    };
    if !suffices(task, of) {
        return Ok(false);
    }
    let is_added = match &finding.pattern {
        Pattern::Formula { formula, .. } => add_formula(task, (formula, of, finding.heaps), draft)?,
        Pattern::Recurrence { test, value, smaller, .. } => {
            add_recurrence(task, [test, value, smaller], draft)?
        }
        &Pattern::Period { preperiod, period, saltus, .. } => {
            add_period(task, of, [preperiod, period], saltus as i64, draft)?
        }
        &Pattern::Repetition { preperiod, period, saltus, .. } => {
            add_period(task, of, [preperiod, period], saltus, draft)?
        }
        _ => finding.heaps == task.heaps && add_automaton(task, finding, draft)?,
    };
    Ok(is_added && !(draft.is_cpp() && draft.may_overflow))
}

fn suffices(task: &ExportTask, of: Quantity) -> bool {
    let Form { memory, part_memory, assumptions, .. } = &*task.form;
    // A finding speaks of openings, which is what a move must then leave.
    let judges_moves = memory.is_empty() && part_memory.is_empty() && assumptions.is_empty();
    let is_given = |detail: &SayDetail| match detail {
        SayDetail::Winner => true,
        SayDetail::Grundy => of == Quantity::Grundy,
        SayDetail::Score => of == Quantity::Score,
        SayDetail::Length => of == Quantity::Length && !(task.problem.is_some() && task.may_draw()),
        _ => judges_moves && matches!(of, Quantity::Grundy | Quantity::Losing) && !task.may_draw(),
    };
    let gives_outcome = match of {
        Quantity::Losing => !task.may_draw(),
        other => other != Quantity::Length,
    };
    task.details.iter().all(is_given) && (gives_outcome || !task.needs_outcome)
}

/// Adds the function of the heaps that has this body, and what follows from it.
fn add_whole(task: &ExportTask, of: Quantity, body: String, draft: &mut ProgramDraft) -> Result<bool> {
    let (name, derived) = match of {
        Quantity::Losing if task.may_draw() => ("loses", None),
        Quantity::Losing => ("wins", None),
        Quantity::Grundy => ("grundy", Some("wins.grundy")),
        Quantity::Score => ("score", Some("outcome.score")),
        Quantity::Length => ("length", None),
        _ => ("outcome", (!task.may_draw()).then_some("wins.outcome")),
    };
    draft
        .fill("type", if of == Quantity::Losing { "bool" } else { "Int" })
        .fill("name", name)
        .fill("body", body)
        .add("formula");
    derived.map(|snippet| draft.add(snippet));
    add_move_by_trying(task, draft)
}

fn add_move_by_trying(task: &ExportTask, draft: &mut ProgramDraft) -> Result<bool> {
    if task.wants_move() {
        add_moves(draft, &task.form, true)?;
        draft.add("wins.move");
    }
    Ok(true)
}

/// True if what is known on so many heaps covers the openings, and any moves from them.
fn covers(task: &ExportTask, heaps: Option<usize>) -> bool {
    let leaves_others = task.wants_move() && (task.form.splits() || task.form.edits_rows());
    !leaves_others && (heaps.is_none() || heaps == task.heaps)
}

/// A loop that steps down to the first heap with the same value.
fn add_recurrence(task: &ExportTask, texts: [&str; 3], draft: &mut ProgramDraft) -> Result<bool> {
    let opened = open::opened(task.definition, &task.open)?;
    let formulas = texts.map(|text| Formula::new(text, &opened, &task.form, Some(1), task.budget));
    let (Some(part), [Ok(test), Ok(value), Ok(smaller)]) = (task.part(), formulas) else { return Ok(false) };
    let mut scribe = Scribe::new(draft, &part, FunctionInput::Sizes);
    let heap = scribe.sizes().concat();
    let (argument, always) = (scribe.phrase("argument", &[&heap]), scribe.phrase("true", &[""]));
    scribe.open("while", &[&always]);
    let in_loop = scribe.depth();
    scribe.open_if(&test.expression);
    let value = scribe.int(&value.expression);
    scribe.line(&format!("return {value}"));
    scribe.close_to(in_loop);
    let smaller = scribe.int(&smaller.expression);
    scribe.line(&format!("{heap} = {smaller}"));
    let body = scribe.into_body(&[&heap]);
    draft.fill("arguments", argument).fill("body", body).add("formula.part");
    add_sum_of_values(task, &part, draft).map(|()| true)
}

fn add_formula(
    task: &ExportTask,
    (text, of, heaps): (&str, Quantity, Option<usize>),
    draft: &mut ProgramDraft,
) -> Result<bool> {
    let opened = open::opened(task.definition, &task.open)?;
    let Ok(Formula { expression, .. }) = Formula::new(text, &opened, &task.form, heaps, task.budget) else {
        return Ok(false);
    };
    let of_each = match of {
        Quantity::Grundy if heaps == Some(task.form.part_width) => {
            Some(expression.rewrite(&mut |node| match node {
                Expr::PartMemory(slot, _) => Some(Expr::Memory(*slot)),
                _ => None,
            }))
        }
        Quantity::Grundy if heaps.is_none() => {
            Question::about_each_heap(&task.form, &expression, Provable::Grundy)
                .map(|question| question.formula)
        }
        _ => None,
    };
    if let Some((part, value)) = task.part().zip(of_each) {
        let mut scribe = Scribe::new(draft, &part, FunctionInput::Sizes);
        let sizes = Vec::from_iter(scribe.sizes().into_iter().map(String::from));
        let arguments = Vec::from_iter(sizes.iter().map(|size| scribe.phrase("argument", &[size])));
        let value = scribe.int(&value);
        scribe.line(&format!("return {value}"));
        let body = scribe.into_body(&Vec::from_iter(sizes.iter().map(String::as_str)));
        draft.fill("arguments", arguments.join(", ")).fill("body", body).add("formula.part");
        return add_sum_of_values(task, &part, draft).map(|()| true);
    }
    if !covers(task, heaps) || expression.any(&mut |node| matches!(node, Expr::PartMemory(..))) {
        return Ok(false);
    }
    let form = Form { heap_count: heaps.or(task.form.heap_count), ..(*task.form).clone() };
    let mut scribe = Scribe::new(draft, &form, FunctionInput::Heaps);
    let expression = scribe.hoisted(&expression);
    let value = match of {
        Quantity::Losing if task.may_draw() => scribe.test(&expression).text,
        Quantity::Losing => scribe.test(&Expr::unary(Unary::Not, expression)).text,
        _ => scribe.int(&expression),
    };
    scribe.line(&format!("return {value}"));
    let body = scribe.into_body(&["h"]);
    add_whole(task, of, body, draft)
}

fn add_period(
    task: &ExportTask,
    of: Quantity,
    [preperiod, period]: [u64; 2],
    saltus: i64,
    draft: &mut ProgramDraft,
) -> Result<bool> {
    let part = task.part().filter(|part| of == Quantity::Grundy && part.heap_count == Some(1));
    let outgrows_heaps = saltus.unsigned_abs() > 4 * period;
    if !task.open.is_empty()
        || preperiod + period > MOST_NUMBERS
        || outgrows_heaps
        || part.is_none() && !covers(task, Some(1))
    {
        return Ok(false);
    }
    let Some(values) = first_values(task, of, preperiod + period)? else { return Ok(false) };
    draft
        .fill("body", wrapped(values.iter().map(i32::to_string)))
        .fill("preperiod", preperiod)
        .fill("period", period);
    (saltus != 0).then(|| draft.fill("saltus", saltus));
    draft.add("period");
    if let Some(part) = part {
        return add_sum_of_values(task, &part, draft).map(|()| true);
    }
    let body = format!("    {}", draft.phrase("statement", &["return value(h[0])"]));
    add_whole(task, if of == Quantity::Losing { Quantity::Outcome } else { of }, body, draft)
}

/// Of one heap. A size that the rule leaves out gets 0.
fn first_values(task: &ExportTask, of: Quantity, count: u64) -> Result<Option<Vec<i32>>> {
    let mut request = TableRequest::new(count - 1);
    request.heaps = Some(1);
    request.contents = match of {
        Quantity::Grundy => Contents::Grundy,
        Quantity::Length => Contents::Lengths,
        _ => Contents::Outcomes,
    };
    let mut values = vec![Some(0); count as usize];
    Table::new(&Game { definition: task.definition.clone() }, &request, task.budget)?.each_row_with_draws(
        |row| {
            let value = match of {
                Quantity::Grundy => row.grundy.map(|value| value as i64),
                Quantity::Length => row.outcome.map(|_| row.length.map_or(-1, |length| length as i64)),
                Quantity::Score => row.score,
                _ => row.outcome.map(|fate| fate.sign()),
            };
            values[row.position[0] as usize] = value.and_then(|value| value.try_into().ok());
            Ok::<(), Error>(())
        },
    )?;
    Ok(values.into_iter().collect())
}

fn add_automaton(task: &ExportTask, finding: &Finding, draft: &mut ProgramDraft) -> Result<bool> {
    let Some(theorem) = finding.certificate.as_ref().and_then(|certificate| certificate.theorem()) else {
        return Ok(false);
    };
    let numeration = theorem.numeration();
    let Ok(losses) = theorem.openings(&mut algebra(numeration, task.budget), Provable::Losing) else {
        return Ok(false);
    };
    if task.may_draw()
        || !covers(task, finding.heaps)
        || (losses.states() * losses.letters()) as u64 > MOST_NUMBERS
    {
        return Ok(false);
    }
    let mut places: Vec<i64> = numeration.weights().take_while(|&weight| weight <= open::LARGEST).collect();
    if let Some((order, next_place)) = recurrence(&places) {
        draft.fill("next_place", next_place).fill("place_count", places.len());
        places.truncate(order);
    }
    let listed = |numbers: &mut dyn Iterator<Item = i64>| {
        Vec::from_iter(numbers.map(|number| number.to_string())).join(", ")
    };
    draft.fill("places", listed(&mut places.into_iter())).fill("radix", numeration.radix());
    draft.fill("tracks", listed(&mut losses.tracks().iter().rev().map(|&track| track.into())));
    draft.fill("losing", listed(&mut losses.accepting().into_iter().map(Into::into)));
    let steps = rows_of(&losses, draft);
    draft.fill("letters", losses.letters()).fill("body", steps).add("automaton");
    add_move_by_trying(task, draft)
}

fn rows_of(automaton: &Dfa, draft: &ProgramDraft) -> String {
    let row = |row: Vec<u32>| {
        draft.phrase("members", &[&Vec::from_iter(row.iter().map(u32::to_string)).join(", ")])
    };
    wrapped(automaton.rows().into_iter().map(row))
}

/// How many places must be given, and the code for each later one, if it is a small multiple of the few before.
fn recurrence(places: &[i64]) -> Option<(usize, String)> {
    const BOUND: i64 = 12;
    let factors = |code: i64| [code % BOUND, code / BOUND % BOUND, code / BOUND / BOUND];
    let order = |factors: &[i64; 3]| factors.iter().rposition(|&factor| factor > 0).unwrap_or(0) + 1;
    let fits = |factors: &[i64; 3]| {
        places.windows(order(factors) + 1).all(|window| {
            let terms = window
                .iter()
                .rev()
                .skip(1)
                .zip(factors)
                .map(|(&place, &factor)| i128::from(place) * i128::from(factor));
            terms.sum::<i128>() == window[window.len() - 1].into()
        })
    };
    let found = (1..BOUND.pow(3)).map(factors).find(fits)?;
    let term = |(back, factor): (usize, i64)| match factor {
        0 => None,
        1 => Some(format!("places[i - {back}]")),
        _ => Some(format!("{factor} * places[i - {back}]")),
    };
    Some((order(&found), Vec::from_iter((1..).zip(found).filter_map(term)).join(" + ")))
}
