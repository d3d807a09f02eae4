//! A closed form as code. With open parameters, each of its numbers is fitted to them over some samples.

use dashu_int::IBig;

use super::draft::ProgramDraft;
use super::scribe::Scribe;
use super::search;
use super::task::ExportTask;
use super::terms::Looseness;
use crate::catalogue;
use crate::contest::say::SayDetail;
use crate::error::Result;
use crate::methods::answer::Wanted;
use crate::methods::theory::{TheoremSketch, Theory};
use crate::rules::operator::Binary;
use crate::rules::{Expr, Opening, Rule, open};

const LEAST_SAMPLES: usize = 4;

/// For which values of the open parameters the rule is shown to be the solved game.
pub enum TheoremReach {
    All,
    Samples { count: usize, largest: i64 },
}

struct FittedTheorem {
    name: &'static str,
    numbers: Vec<(&'static str, Expr)>,
    reach: TheoremReach,
}

/// `None` if no closed form answers all that is asked.
pub fn add_theorem(task: &ExportTask, draft: &mut ProgramDraft) -> Result<Option<TheoremReach>> {
    let Some(theorem) = fitted(task).filter(|_| !task.wants(SayDetail::Length)) else { return Ok(None) };
    let has_values = ["range", "late-pass", "staircase"].contains(&theorem.name);
    let is_added = (has_values || !task.wants(SayDetail::Grundy))
        && TheoremWriter { task, theorem: &theorem, draft }.write()?;
    Ok(is_added.then_some(theorem.reach))
}

fn sketch_of(rule: &Rule, task: &ExportTask) -> Option<TheoremSketch> {
    let theory = Theory::of(rule, task.budget)?;
    let sketch = theory.sketch(task.heaps)?;
    let is_covered = |heap: u8| {
        let start = Opening::new(rule, task.budget).position_unassumed(vec![heap.into()]);
        start
            .and_then(|start| theory.solve(&start, Wanted::default(), task.budget))
            .is_ok_and(|answer| answer.is_some())
    };
    (!sketch.needs_usual_memory || task.read_memories.is_empty() && (0..64).all(is_covered)).then_some(sketch)
}

fn fitted(task: &ExportTask) -> Option<FittedTheorem> {
    let mut samples: Vec<(Vec<i64>, TheoremSketch)> = Vec::new();
    task.open.iter().all(|(_, is_list)| !is_list).then_some(())?;
    for (values, rule) in task.samples() {
        let sketch = sketch_of(&rule, task)?;
        let has_no_move = sketch.numbers.contains(&("most", IBig::ZERO));
        samples.extend((task.open.is_empty() || !has_no_move).then_some((values, sketch)));
    }
    let (_, first) = samples.first().filter(|_| task.open.is_empty() || samples.len() >= LEAST_SAMPLES)?;
    let names =
        |sketch: &TheoremSketch| (sketch.name, Vec::from_iter(sketch.numbers.iter().map(|(name, _)| *name)));
    samples.iter().all(|(_, sketch)| names(sketch) == names(first)).then_some(())?;
    let fit = |(index, (name, _)): (usize, &(&'static str, IBig))| {
        let point = |(values, sketch): &(Vec<i64>, TheoremSketch)| {
            Some((values.clone(), i64::try_from(&sketch.numbers[index].1).ok()?))
        };
        Some((*name, line_through(&samples.iter().map(point).collect::<Option<Vec<_>>>()?)?))
    };
    let reach = match samples.iter().flat_map(|(values, _)| values).max() {
        Some(&largest) if !is_word_for_word(task, first.name) => {
            TheoremReach::Samples { count: samples.len(), largest }
        }
        _ => TheoremReach::All,
    };
    Some(FittedTheorem {
        name: first.name,
        numbers: first.numbers.iter().enumerate().map(fit).collect::<Option<_>>()?,
        reach,
    })
}

/// A constant, or a multiple of one parameter and a constant.
fn line_through(points: &[(Vec<i64>, i64)]) -> Option<Expr> {
    let (first, base) = &points[0];
    let along = |index: usize| {
        let (other, value) = points.iter().find(|(values, _)| values[index] != first[index])?;
        let slope = value.checked_sub(*base)? / (other[index] - first[index]);
        let at = |values: &[i64]| slope.checked_mul(values[index] - first[index])?.checked_add(*base);
        let line = Expr::Const(slope).with(Binary::Multiply, open::number(index));
        let constant = base.checked_sub(slope.checked_mul(first[index])?)?;
        points.iter().all(|(values, value)| at(values) == Some(*value)).then(|| line.plus(constant))
    };
    let is_constant = points.iter().all(|(_, value)| value == base);
    if is_constant { Some(Expr::Const(*base)) } else { (0..first.len()).find_map(along) }
}

/// True if the moves are those of the built-in game, whatever its parameters are.
fn is_word_for_word(task: &ExportTask, name: &str) -> bool {
    let Ok(model) = catalogue::find(name) else { return false };
    let mut parameters = Vec::from_iter(model.missing_params().into_iter().map(|name| (name, false)));
    task.unopened.is_none()
        && task.form.veto.is_none()
        && (0..2).any(|_| {
            parameters.reverse();
            open::compile(&model, &parameters, task.budget)
                .is_ok_and(|model| model.form.has_moves_of(&task.form))
        })
}

struct TheoremWriter<'a> {
    task: &'a ExportTask<'a>,
    theorem: &'a FittedTheorem,
    draft: &'a mut ProgramDraft,
}

impl TheoremWriter<'_> {
    fn number(&self, name: &str) -> Option<&Expr> {
        self.theorem.numbers.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// `None` unless it is one `Int` that needs nothing but the heaps and the open values.
    fn code(&mut self, value: &Expr) -> Option<String> {
        let mut scribe = Scribe::bare(self.draft, &self.task.form);
        let is_alone = !value.any(&mut |node| matches!(node, Expr::Memory(_) | Expr::PartMemory(..)));
        let term = is_alone.then(|| scribe.number(value)).filter(|term| term.bits < 63)?;
        let text = scribe.narrowed(term).within(Looseness::Atom);
        scribe.into_body(&[]).is_empty().then_some(text)
    }

    fn fill_numbers(&mut self) -> Option<()> {
        let (task, theorem) = (self.task, self.theorem);
        let memories = task.form.memory.iter().chain(&task.form.part_memory);
        (task.unopened.is_none() || memories.clone().next().is_none()).then_some(())?;
        let starts = ["memory", "second_memory"].into_iter().zip(memories.map(|memory| &memory.start));
        let is_plain_limit =
            self.number("scale") == self.number("factor") && self.number("offset") == Some(&Expr::Const(0));
        for (hole, value) in theorem.numbers.iter().map(|(hole, value)| (*hole, value)).chain(starts) {
            let code = self.code(value)?;
            (hole != "scale" || !is_plain_limit).then(|| self.draft.fill(hole, code));
        }
        Some(())
    }

    /// The snippets for the outcome, and the one for the move.
    fn snippets(&mut self) -> Option<(Vec<&'static str>, Option<String>)> {
        let (name, has) = (self.theorem.name, |key| self.theorem.numbers.iter().any(|(own, _)| *own == key));
        let own_move = Some(format!("{name}.move"));
        let start = self.task.form.memory.first().map(|memory| memory.start.clone());
        Some(match name {
            "range" | "late-pass" => return self.range(start),
            "different" | "adjacent" | "same" => (vec![name, "wins.by_move"], None),
            "pass" if start.as_ref() != self.number("unused") => return None,
            "veto" | "strict-veto" | "pass" => (vec![name], Some("near.move".into())),
            "euclid" if has("swaps") && self.task.wants_move() => return None,
            "staircase" => {
                let first = match (has("runs_to_end"), has("has_exit")) {
                    (false, has_exit) => ["1", "0"][usize::from(has_exit)],
                    (true, has_exit) => ["len(h) % 2", "(len(h) + 1) % 2"][usize::from(has_exit)],
                };
                self.draft
                    .fill("first_counted", first)
                    .fill("below", if has("runs_to_end") { "i + 1" } else { "i - 1" });
                (vec![name, "wins.grundy"], own_move)
            }
            "dynamic" if has("first_adds_heap") => {
                let limit =
                    self.code(&Expr::heap_at(0).with(Binary::Add, self.number("first_limit")?.clone()))?;
                self.draft.fill("first_limit", limit);
                (vec![name], own_move)
            }
            _ => (vec![name], own_move),
        })
    }

    fn range(&mut self, passes: Option<Expr>) -> Option<(Vec<&'static str>, Option<String>)> {
        let (least, most) = (self.number("least")?.clone(), self.number("most").cloned());
        let other_parts = passes.map(|passes| self.code(&passes.with(Binary::BitAnd, Expr::Const(1))));
        self.draft
            .flag("has_other_parts", other_parts.is_some())
            .fill("other_parts", other_parts.unwrap_or(Some("0".into()))?);
        if least == Expr::Const(1) && most.is_none() {
            self.draft.fill("of_heap", "n");
            return Some((vec!["grundy.heaps", "wins.grundy"], Some("nim.move".into())));
        }
        let mut value = "n".to_string();
        match most {
            Some(most) => {
                value += &format!(" % {}", self.code(&least.clone().with(Binary::Add, most.clone()))?);
                self.draft.flag("may_be_empty", open::is_in(&least) || open::is_in(&most))
            }
            None => self.draft.fill("most", open::LARGEST),
        };
        if least != Expr::Const(1) {
            value += &format!(" {} {}", self.draft.phrase("divide", &[]), self.code(&least)?);
        }
        self.draft.fill("value", value).fill("of_heap", "value(n)");
        Some((vec!["range", "grundy.heaps", "wins.grundy"], Some("range.move".into())))
    }

    fn write(mut self) -> Result<bool> {
        let Some((snippets, for_move)) = self.fill_numbers().and_then(|()| self.snippets()) else {
            return Ok(false);
        };
        // It says nothing of equal heaps.
        if self.theorem.name == "lower-largest" {
            search::add_whole(self.task, self.draft, "searched_move")?;
        }
        let for_move = for_move.filter(|_| self.task.wants_move());
        snippets.into_iter().chain(for_move.as_deref()).for_each(|snippet| _ = self.draft.add(snippet));
        Ok(true)
    }
}
