//! The brute force: a table of one heap, a memoised search, or work back from the ends of play.

use std::sync::Arc;

use super::draft::ProgramDraft;
use super::moves::{add_moves, add_table, has_fixed_places};
use super::scribe::{FunctionInput, Scribe};
use super::task::{ExportTask, part_of};
use crate::contest::say::SayDetail;
use crate::convention::is_loopy;
use crate::error::{Error, Result};
use crate::game::{lead_at_end, reaches_few};
use crate::rules::exact::Interpreter;
use crate::rules::{Expr, Form, Opening, Position};
use crate::structure::facts::Facts;
use crate::structure::parts::rows_add;
use crate::structure::symmetry::Symmetry;
use crate::text;

pub fn add_search(task: &ExportTask, draft: &mut ProgramDraft) -> Result<()> {
    task.unopened
        .clone()
        .map_or(Ok(()), |error| Err(error.reworded(|cause| text!("export-not-open", cause))))?;
    let (form, wants_length) = (&*task.form, task.wants(SayDetail::Length));
    draft.has_memo = true;
    if wants_length && (form.has_scores() || task.wants(SayDetail::Grundy)) {
        return Err(Error::out_of_reach(text!("export-length-and-value")));
    }
    let part = task.part().filter(|part| !wants_length && (!part.splits() || is_empty_part_dead(task)));
    match part {
        Some(part) if task.heaps != Some(form.part_width) || part.splits() || is_swept(task) => {
            add_sum(task, &part, draft)
        }
        _ if task.wants(SayDetail::Grundy) || rows_add(form) && !wants_length => {
            add_whole_values(task, draft)
        }
        _ => {
            add_whole(task, draft, "best_move")?;
            (!task.may_draw()).then(|| draft.add("wins.outcome"));
            Ok(())
        }
    }
}

/// Then a split may drop its empty parts.
fn is_empty_part_dead(task: &ExportTask) -> bool {
    let has_no_move = |part: &Form| {
        let empty = Position { heaps: vec![0u8.into(); task.form.part_width], ..Position::default() };
        part.memory.is_empty()
            && Interpreter::new(part, task.budget).options(&empty).is_ok_and(|options| options.is_empty())
    };
    let part = task.sample.as_ref().and_then(|sample| part_of(&sample.form));
    part.is_some_and(|part| has_no_move(&part) || Facts::always_ends(&part))
}

/// True for one heap that only shrinks, and on the way meets so many sizes that they are best valued from 0 up.
fn is_swept(task: &ExportTask) -> bool {
    const LARGE: u32 = 1_000_000_000;
    const FEW: usize = 1 << 16;
    let Some(sample) = task.sample.as_ref() else { return false };
    let opening = |heap: u32| Opening::new(sample, task.budget).position_unassumed(vec![heap.into()]);
    let is_playable = |heap| {
        opening(heap).is_ok_and(|start| Interpreter::new(&sample.form, task.budget).options(&start).is_ok())
    };
    let is_one_heap = task.heaps == Some(1) || task.part().is_some_and(|part| part.heap_count == Some(1));
    let is_sparse = || reaches_few(&sample.form, &opening(LARGE)?.state()?, FEW, task.budget);
    is_one_heap
        && !sample.form.edits_rows()
        && Facts::always_ends(&sample.form)
        && (0..16).all(is_playable)
        && is_sparse().is_ok_and(|is_sparse| !is_sparse)
}

fn add_sum(task: &ExportTask, part: &Arc<Form>, draft: &mut ProgramDraft) -> Result<()> {
    let fits_table = part.memory.is_empty() && part.families.iter().all(|family| has_fixed_places(family, 1));
    if fits_table && is_swept(task) {
        add_table(draft, part)?;
        return add_sum_of_values(task, part, draft);
    }
    add_moves(draft, part, false)?;
    let total = if part.splits() { "total" } else { "value" };
    draft.flag("split", part.splits()).fill("total", total).add("values");
    part.splits().then(|| draft.add("total.parts"));
    let of_sizes =
        |draft: &ProgramDraft, sizes: &str| format!("value(opening({}))", draft.phrase("members", &[sizes]));
    add_xor(draft, task.form.part_width, of_sizes);
    task.wants_move().then(|| draft.fill("of_option", format!("{total}(after)")).add("grundy.parts.move"));
    Ok(())
}

/// For a function `value` of the sizes of one part. A move needs a part with no memory.
pub fn add_sum_of_values(task: &ExportTask, part: &Form, draft: &mut ProgramDraft) -> Result<()> {
    add_xor(draft, task.form.part_width, |_, sizes| format!("value({sizes})"));
    if task.wants_move() {
        add_moves(draft, part, true)?;
        draft.fill("of_option", "grundy(heaps_of(after))").add("grundy.parts.move");
    }
    Ok(())
}

fn add_xor(draft: &mut ProgramDraft, width: usize, of_sizes: fn(&ProgramDraft, &str) -> String) {
    if width == 1 {
        let of_heap = of_sizes(draft, "n");
        draft.fill("other_parts", 0).fill("of_heap", of_heap).add("grundy.heaps");
    } else {
        let sizes =
            (0..width).map(|index| if index == 0 { "h[i]".into() } else { format!("h[i + {index}]") });
        let of_part = of_sizes(draft, &Vec::from_iter(sizes).join(", "));
        draft.fill("width", width).fill("of_part", of_part).add("grundy.parts");
    }
    draft.add("wins.grundy");
}

fn is_symmetric(form: &Form) -> bool {
    let has_few_heaps = form.heap_count.is_some_and(|heaps| heaps < 3);
    !has_few_heaps
        && form.part_memory.is_empty()
        && Symmetry::of(form).is_some_and(|symmetry| symmetry.pointer.is_none())
}

fn add_whole_values(task: &ExportTask, draft: &mut ProgramDraft) -> Result<()> {
    let has_rows = rows_add(&task.form);
    add_moves(draft, &task.form, false)?;
    draft.flag("split", has_rows).flag("symmetric", is_symmetric(&task.form));
    draft.fill("total", if has_rows { "total" } else { "value" }).add("values");
    has_rows.then(|| draft.add("total.rows"));
    draft.add("grundy.whole").add("wins.grundy");
    task.wants_move().then(|| draft.add("grundy.whole.move"));
    Ok(())
}

/// Adds `outcome`, and any `score`, `length` and move.
pub fn add_whole(task: &ExportTask, draft: &mut ProgramDraft, move_name: &str) -> Result<()> {
    let (form, wants_length) = (&*task.form, task.wants(SayDetail::Length));
    add_moves(draft, form, false)?;
    add_ending(form, draft);
    let is_one_heap = task.heaps == Some(1) && !form.splits();
    draft.flag("symmetric", is_symmetric(form)).flag("warm", is_one_heap && is_swept(task));
    draft.flag("lengths", wants_length).fill("best_move", move_name);
    if let Some(veto) = form.veto {
        draft.fill("veto", veto.rejections.min(1 << 62)).flag("strict", veto.strict);
    }
    let goes_backwards = wants_length || form.veto.is_some() || is_loopy(form);
    let solver = match form.has_scores() {
        true => "score",
        false if goes_backwards => "backwards",
        false => "outcome",
    };
    draft.has_memo = true;
    draft.add(solver);
    form.has_scores().then(|| draft.add("outcome.score"));
    task.wants_move().then(|| draft.add(&format!("{solver}.move")));
    Ok(())
}

fn add_ending(form: &Form, draft: &mut ProgramDraft) {
    match lead_at_end(form) {
        Expr::Const(lead) => draft.fill("at_end", super::names::literal(lead)),
        lead => {
            let mut scribe = Scribe::new(draft, form, FunctionInput::State);
            let lead = scribe.int(&lead);
            scribe.line(&format!("return {lead}"));
            let body = scribe.into_body(&["s"]);
            draft.fill("body", body).add("at_end").fill("at_end", "at_end(s)").flag("ending", true)
        }
    };
}
