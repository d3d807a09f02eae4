//! What a guess must have predicted, to be shown without a proof.
//!
//! Enough short formulas exist that one fits almost any small table. So a formula is fitted to the small
//! heaps alone, and the rest of each table is held back to test it. A list of exceptions must be followed by
//! a stretch with none. And a formula for any number of heaps, or for any value of a parameter, is tried on
//! games past those of its tables.

use dashu_int::UBig;

use super::findings::Counterexample;
use super::judge::Obstacle;
use super::sweep::SweptCase;
use super::tables::{ExactTable, ExactTables, Predictor, TableAllowance, TableKey, TableSize, each_opening};
use crate::budget::{Budget, Meter};
use crate::error::{ErrorKind, Result};
use crate::rules::Opening;

/// The positions held back must outnumber the symbols of a formula by this factor.
const PREDICTIONS_A_SYMBOL: f64 = 4.0;
/// A formula for any number of heaps is tried on so many further numbers of parts, in so many cases each.
const FURTHER_COUNTS: usize = 3;
const CASES_A_FURTHER_COUNT: usize = 4;
const FURTHER_TABLE: TableAllowance =
    TableAllowance { positions: 2e4, seconds: 0.02, ..TableAllowance::USUAL };
/// For all the further tables together.
const FURTHER_SECONDS: f64 = 2.0;
/// For the openings of one table on which a formula outgrows 64 bits. Formulas that are found seldom do.
pub const BIG_SECONDS: f64 = 0.2;

/// The largest heap of a table that a formula may be fitted to. Three quarters or more of the table lie past it.
pub fn fitted_max(table: &ExactTable) -> i64 {
    table.max / if table.heaps == 1 { 4 } else { 2 }
}

/// True if enough is held back to test a formula of so many symbols, given that it is right on all of it.
pub fn holds_back_enough(tables: &ExactTables, symbols: usize, budget: &Budget) -> Result<bool> {
    let held_back =
        |table: &ExactTable| table.valued_up_to(table.max) - table.valued_up_to(fitted_max(table));
    if tables.all.iter().map(held_back).sum::<f64>() < PREDICTIONS_A_SYMBOL * symbols as f64 {
        return Ok(false);
    }
    match &tables.all[..] {
        [table] => outlasts_a_rare_outcome(table, budget),
        _ => Ok(true),
    }
}

/// Where all that is held back has one outcome, a formula can only list the positions that have the other.
fn outlasts_a_rare_outcome(table: &ExactTable, budget: &Budget) -> Result<bool> {
    // For each largest heap: whether some position is a loss, and whether some is a win.
    let (mut occurs, mut scratch) = (vec![[false; 2]; table.max as usize + 1], Vec::new());
    each_opening(table.heaps, table.max, &mut Meter::new(budget), |heaps| {
        let largest = heaps.iter().copied().fold(0, i64::max);
        if let Some(value) = table.value(heaps, &mut scratch) {
            occurs[largest as usize][usize::from(value != 0)] = true;
        }
        Ok(())
    })?;
    Ok((0..2).all(|outcome| {
        let mut sizes = (0..=table.max).filter(|&size| occurs[size as usize][outcome]);
        sizes.clone().next_back() > Some(fitted_max(table)) || outlasts(&mut sizes, table.max)
    }))
}

/// True if a table up to `max` would show the next of these heaps, were they only the start of a sequence.
///
/// Such sequences grow by a factor, as 1, 30, 900 does. So the table must go past the last by as much as the
/// two largest steps together. The heaps come in increasing order.
pub fn outlasts(heaps: impl Iterator<Item = i64>, max: i64) -> bool {
    let (mut last, mut largest_steps) = (0.0, [1.0f64; 2]);
    for heap in heaps.map(|heap| heap as f64) {
        if last > 0.0 {
            let step = heap / last;
            largest_steps = [largest_steps[0].max(step), largest_steps[1].max(step.min(largest_steps[0]))];
        }
        last = heap;
    }
    last * largest_steps[0] * largest_steps[1] <= max as f64
}

/// How a formula fares on more heaps, and with larger parameters, than its tables have.
pub enum FurtherTest {
    /// Or there are no such games.
    Passed,
    Failed(Counterexample),
    /// There are such games, and none could be solved.
    OutOfReach,
}

/// `is_for_any_number` of heaps, or else for the one number of its tables.
pub fn test_further(
    formula: &str,
    tables: &ExactTables,
    is_for_any_number: bool,
    budget: &Budget,
) -> Result<FurtherTest> {
    test_further_by(&|table| first_mistake(formula, table, budget), tables, is_for_any_number, budget)
}

/// Gives the heaps of an opening of the table that a guess gets wrong.
type MistakeFinder<'f> = &'f dyn Fn(&ExactTable) -> Result<Option<Vec<i64>>>;

/// As [`test_further`], for any kind of guess.
pub fn test_further_by(
    first_mistake: MistakeFinder,
    tables: &ExactTables,
    is_for_any_number: bool,
    budget: &Budget,
) -> Result<FurtherTest> {
    let cases = tables.sweep.further_cases(budget)?;
    let more_heaps = if is_for_any_number { on_more_heaps(tables, budget) } else { Vec::new() };
    for keys in [more_heaps, in_further_cases(&cases, tables)] {
        match test_on(&keys, first_mistake, tables, budget)? {
            FurtherTest::Passed => {}
            doubtful => return Ok(doubtful),
        }
    }
    Ok(FurtherTest::Passed)
}

/// The next few numbers of heaps, in some of the cases that have tables.
fn on_more_heaps<'a>(tables: &ExactTables<'a>, budget: &Budget) -> Vec<TableKey<'a>> {
    let (width, most) = (tables.sweep.form().part_width, tables.all[tables.all.len() - 1].heaps);
    let widest: Vec<_> = tables.all.iter().filter(|table| table.heaps == most).collect();
    let some = widest.iter().rev().step_by(widest.len().div_ceil(CASES_A_FURTHER_COUNT));
    let keys = (1..=FURTHER_COUNTS).flat_map(|parts| {
        some.clone().map(move |table| TableKey { case: table.case, heaps: most + parts * width })
    });
    keys.filter(|key| Opening::new(&key.case.games[0].1, budget).check_heap_count(key.heaps).is_ok())
        .collect()
}

/// Each case, on one of the numbers of heaps that have tables.
fn in_further_cases<'a>(cases: &'a [SweptCase], tables: &ExactTables) -> Vec<TableKey<'a>> {
    let mut counts: Vec<usize> = tables.all.iter().map(|table| table.heaps).collect();
    counts.dedup();
    cases.iter().zip(counts.into_iter().cycle()).map(|(case, heaps)| TableKey { case, heaps }).collect()
}

fn test_on(
    keys: &[TableKey],
    first_mistake: MistakeFinder,
    tables: &ExactTables,
    budget: &Budget,
) -> Result<FurtherTest> {
    let for_tables = budget.with_backstop(FURTHER_SECONDS, 0.3);
    let (mut has_passed_one, mut has_missed_one) = (false, false);
    for &key in keys {
        let made = for_tables
            .check()
            .and_then(|()| TableSize::Within(FURTHER_TABLE).table(key, tables.of, &for_tables));
        budget.check()?;
        match made {
            Ok(table) if table.is_blank() => has_missed_one = true,
            Ok(table) => match first_mistake(&table)? {
                Some(heaps) => {
                    let heaps = heaps.iter().map(|heap| UBig::from(heap.unsigned_abs()));
                    return Ok(FurtherTest::Failed(tables.sweep.counterexample(key.case, heaps)));
                }
                None => has_passed_one = true,
            },
            // Any other error shows a game that fails or never ends, and nothing is claimed of those.
            Err(error) => {
                has_missed_one |= error.kind() == ErrorKind::OutOfTime || Obstacle::of(error).is_ok()
            }
        }
    }
    Ok(if has_missed_one && !has_passed_one { FurtherTest::OutOfReach } else { FurtherTest::Passed })
}

fn first_mistake(formula: &str, table: &ExactTable, budget: &Budget) -> Result<Option<Vec<i64>>> {
    let mut predictor = Predictor::of_formula(table, formula, BIG_SECONDS, budget)?;
    let (mut mistake, mut scratch) = (None, Vec::new());
    each_opening(table.heaps, table.max, &mut Meter::new(budget), |heaps| {
        if mistake.is_none() && !predictor.is_right(heaps, table.value(heaps, &mut scratch))? {
            mistake = Some(heaps.into());
        }
        Ok(())
    })?;
    Ok(mistake)
}
