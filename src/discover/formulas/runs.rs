//! Step functions of one heap, as a list of their runs.
//!
//! Runs tend to grow as powers do, so a table shows only the first few. Where the options are ranges, the runs
//! are worked out far past any table.

use super::FittedFormula;
use super::examples::is_right_everywhere;
use super::leaves::heap_name;
use crate::budget::Budget;
use crate::discover::foresight::outlasts;
use crate::discover::quantity::Quantity;
use crate::discover::tables::{ExactTable, ExactTables};
use crate::error::Result;
use crate::methods::ranges;

const FURTHEST_HEAP: i64 = 1_000_000_000_000_000_000;
/// Runs that are known only up to a smaller heap than this must be seen to end.
const FAR_HEAP: i64 = 1_000_000_000_000;
const MOST_RUNS: usize = 160;
/// More are written as a list.
const MOST_CHAINED: usize = 12;

/// How far past the tables a list of runs is exact.
#[derive(Clone, Copy)]
pub struct RunsReach {
    pub max: i64,
    /// The last run is not so long that it may be the last of all.
    pub are_more_expected: bool,
}

/// The last heap of a run, and its value.
type Run = (i64, i64);

pub fn formula(tables: &ExactTables, budget: &Budget) -> Result<Option<FittedFormula>> {
    let [table @ ExactTable { heaps: 1, .. }] = &tables.all[..] else { return Ok(None) };
    let Some(near) = in_table(table) else { return Ok(None) };
    let far = ranges::leading_runs(
        tables.sweep.form(),
        tables.of.goal(tables.sweep.form()),
        FURTHEST_HEAP,
        budget,
    )?;
    let is_far = far.len() <= MOST_RUNS && far.last().is_some_and(|&(max, _)| max >= FAR_HEAP);
    let runs = if is_far { far } else { near };
    let Some((&(max, _), earlier @ [_, ..])) = runs.split_last() else { return Ok(None) };
    let are_more_expected = !outlasts(earlier.iter().map(|&(last, _)| last), max);
    if !is_far && (are_more_expected || runs.len() > MOST_CHAINED) {
        return Ok(None);
    }
    let heap = heap_name(tables.sweep);
    let text = if tables.of == Quantity::Losing { of_losses(&heap, &runs) } else { of_values(&heap, &runs) };
    let reach = is_far.then_some(RunsReach { max, are_more_expected });
    Ok(is_right_everywhere(&text, tables, budget)?.then_some(FittedFormula { text, is_tested: true, reach }))
}

/// `None` if there are too many.
fn in_table(table: &ExactTable) -> Option<Vec<Run>> {
    let (mut runs, mut scratch) = (Vec::<Run>::new(), Vec::new());
    for heap in 0..=table.max {
        let Some(value) = table.value(&[heap], &mut scratch) else { continue };
        runs.pop_if(|(_, own)| *own == value);
        runs.push((heap, value));
        (runs.len() <= MOST_RUNS).then_some(())?;
    }
    Some(runs)
}

/// As in `n <= 3 ? 0 : n <= 15 ? 1 : 2`.
fn of_values(heap: &str, runs: &[Run]) -> String {
    let (lasts, values): (Vec<i64>, Vec<i64>) = runs.iter().copied().unzip();
    let (ends, final_value) = (&lasts[..runs.len() - 1], values[runs.len() - 1]);
    if runs.len() <= MOST_CHAINED {
        let cases = ends.iter().zip(values).map(|(last, value)| format!("{heap} <= {last} ? {value} : "));
        return cases.chain([final_value.to_string()]).collect();
    }
    let passed = ends_passed(heap, ends);
    if (0..).zip(&values).all(|(index, &value)| value == index) {
        passed
    } else {
        format!("{values:?}[{passed} + 1]")
    }
}

/// As in `n <= 3 or 82 <= n <= 6723`. Runs of losses and of wins take turns.
fn of_losses(heap: &str, runs: &[Run]) -> String {
    if runs.len() > MOST_CHAINED {
        let ends: Vec<i64> = runs[..runs.len() - 1].iter().map(|&(last, _)| last).collect();
        return format!("{} % 2 == {}", ends_passed(heap, &ends), runs[0].1);
    }
    let losing = runs.iter().enumerate().filter(|(_, run)| run.1 == 0);
    let tests =
        losing.map(|(index, &(last, _))| match index.checked_sub(1).map(|before| runs[before].0 + 1) {
            Some(first) if index + 1 == runs.len() => format!("{heap} >= {first}"),
            first if first.unwrap_or(0) == last => format!("{heap} == {last}"),
            Some(first) => format!("{first} <= {heap} <= {last}"),
            None => format!("{heap} <= {last}"),
        });
    Some(tests.collect::<Vec<_>>().join(" or ")).filter(|test| !test.is_empty()).unwrap_or("0".into())
}

fn ends_passed(heap: &str, ends: &[i64]) -> String {
    let end = if heap == "end" { "last" } else { "end" };
    format!("sum({heap} > {end} for {end} in {ends:?})")
}
