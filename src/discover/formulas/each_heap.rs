//! Losses that are just the positions in which every heap passes one test, as in `all(x % 2 == 0 for x in h)`.

use super::enumeration::{Enumeration, MOST_COST, QUICK};
use super::leaves::{self, Reads, leaf};
use super::text::{FormulaText, Grip};
use crate::budget::Budget;
use crate::discover::foresight::fitted_max;
use crate::discover::quantity::Quantity;
use crate::discover::tables::{ExactTable, ExactTables};
use crate::error::Result;
use crate::game::Positions;

/// The test is fitted to the first heap, which is then renamed.
const FIRST_HEAP: &str = "h[1]";
/// `max(h) <= 1` says it better than `all` does.
const LEAST_COST: usize = 4;
/// So many positions of each table are looked at.
const POSITIONS: f64 = 1e5;

pub fn formula(tables: &ExactTables, budget: &Budget) -> Result<Option<FormulaText>> {
    let (definition, rule) = tables.sweep.game();
    let is_free =
        |name: &str| !definition.has_param(name) && !rule.form.heap_names.iter().any(|own| own == name);
    let has_several = tables.heaps() != Some(1) && is_free("h");
    if tables.of != Quantity::Losing || !has_several || !tables.all.iter().all(is_product) {
        return Ok(None);
    }
    let fewest = tables.all[0].heaps;
    let lone =
        tables.on_first_heap(Quantity::Losing, |table| (table.heaps == fewest).then(|| diagonal(table)));
    let mut leaves = leaves::for_tables(tables, None);
    leaves.retain(|own| !own.reads.heaps());
    leaves.insert(0, leaf(FIRST_HEAP, 1, Reads::Sizes));
    let test = Enumeration::new(leaves, &lone, false).run(&QUICK, MOST_COST, &lone, budget)?;
    let Some(test) = test.filter(|test| test.cost >= LEAST_COST) else { return Ok(None) };
    let on = |heap: &str| test.text.replace(FIRST_HEAP, heap);
    Ok(match &rule.form.heap_names[..] {
        [x, y] if tables.heaps() == Some(2) && test.grip > Grip::And => {
            Some(FormulaText::whole(format!("{} and {}", on(x), on(y)), test.cost + 1))
        }
        _ => ["x", "n", "size"]
            .into_iter()
            .find(|name| is_free(name))
            .map(|name| FormulaText::whole(format!("all({} for {name} in h)", on(name)), test.cost)),
    })
}

fn reach(table: &ExactTable) -> i64 {
    table.max.min(POSITIONS.powf(1.0 / table.heaps as f64) as i64)
}

/// The values of the positions whose heaps are all equal.
fn diagonal(table: &ExactTable) -> Vec<Option<i64>> {
    (0..=reach(table)).map(|size| table.value(&vec![size; table.heaps], &mut Vec::new())).collect()
}

fn is_product(table: &ExactTable) -> bool {
    let (diagonal, mut scratch) = (diagonal(table), Vec::new());
    let agrees = Positions::up_to(table.heaps, reach(table).min(fitted_max(table))).each(|heaps| {
        let all_pass = heaps.iter().all(|&heap| diagonal[heap as usize] == Some(0));
        table.value(heaps, &mut scratch).is_none_or(|value| all_pass == (value == 0)).then_some(()).ok_or(())
    });
    agrees.is_ok()
}
