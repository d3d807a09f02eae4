//! What the ranges of a rule tell those who look for its pattern.

use std::sync::Arc;

use super::ends::{HeapSpan, RangeRule};
use super::offer::covers;
use super::{HeapLine, RangeGoal, TRIAL_WORK, reading, sort_by_start};
use crate::budget::Budget;
use crate::convention::{self, Goal};
use crate::error::Result;
use crate::methods::offer::{Setback, Subject};
use crate::rules::Form;
use crate::structure::parts::Parts;

/// The last heap and the value of each run of one heap, from 0 and as far towards `max` as a moment's work goes.
/// A win has the value 1. There are none unless the options are ranges.
pub fn leading_runs(form: &Arc<Form>, goal: Goal, max: i64, budget: &Budget) -> Result<Vec<(i64, i64)>> {
    let form = Parts::heap_kind(form).unwrap_or_else(|| form.clone());
    let own_goal = match goal {
        Goal::Grundy => Some(RangeGoal::Grundy),
        _ => convention::of(&form).quota().map(RangeGoal::Outcome),
    };
    let subject = Subject { form, goal, forced: None, keeper: None };
    let rule = covers(&subject).then(|| reading::read(&subject.form)).flatten();
    let Some((rule, goal)) = rule.filter(|rule| rule.floor == 0).zip(own_goal) else { return Ok(Vec::new()) };
    let mut line = HeapLine::new(Arc::new(rule), goal, budget);
    if let Err(Setback::Stopped(error)) = line.find_runs(max + 1, Some(8 * TRIAL_WORK)) {
        return Err(error);
    }
    let runs = line.runs.within(HeapSpan::new(0, line.runs.solid));
    Ok(runs.iter().map(|run| (run.heaps.end - 1, run.value.into())).collect())
}

/// True if the options of each of these heaps are just the next smaller heaps, and it passes `test` with their number.
pub fn windows(subject: &Subject, mut heaps: impl Iterator<Item = i64>, test: fn(i64, i64) -> bool) -> bool {
    let Some(rule) = covers(subject).then(|| reading::read(&subject.form)).flatten() else { return false };
    heaps.all(|heap| window_width(&rule, heap).is_some_and(|width| test(heap, width)))
}

fn window_width(rule: &RangeRule, heap: i64) -> Option<i64> {
    let mut bounds = Vec::new();
    rule.bounds(HeapSpan::of_heap(heap), &mut bounds)?;
    let mut spans: Vec<_> =
        bounds.iter().map(|range| (range.outer, true)).filter(|(span, _)| span.count() > 0).collect();
    sort_by_start(&mut spans);
    let start = spans.first()?.0.start;
    let end =
        spans.iter().try_fold(start, |end, (span, _)| (span.start <= end).then_some(end.max(span.end)))?;
    (end == heap).then_some(heap - start)
}
