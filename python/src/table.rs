//! Tables as NumPy arrays, which the engine fills in place.

use std::collections::HashMap;
use std::iter::repeat_n;
use std::path::PathBuf;

use nimlab::plumbing::text;
use nimlab::{Contents, Int, OutcomeClass, RowValues, Table, TableRequest};
use numpy::{Element, PyReadwriteArray1, dtype};
use pyo3::prelude::*;

use crate::budget::PyBudget;
use crate::errors::{OrRaise, bad_input, if_memory_was_refused};
use crate::game::{PyGame, Vary, only_method, ranges};
use crate::integers::integer;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct TableKeywords {
    /// In decimal, since a count reaches any size.
    max: String,
    min: u64,
    heaps: Option<usize>,
    sorted: bool,
    vary: Vary,
    method: String,
    checkpoint: Option<PathBuf>,
}

impl TableKeywords {
    fn request(self, contents: Contents) -> PyResult<TableRequest> {
        let mut request = self.max.parse::<Int>().and_then(TableRequest::up_to).or_raise()?;
        (request.heaps, request.sorted, request.vary) = (self.heaps, self.sorted, ranges(self.vary));
        (request.method, request.checkpoint) = (only_method(&self.method)?, self.checkpoint);
        (request.min, request.contents) = (self.min, contents);
        Ok(request)
    }
}

/// `wanted` is `outcomes`, or the name of the argument that asks for something else.
#[pyfunction]
pub fn table<'py>(
    py: Python<'py>,
    game: &PyGame,
    extent: TableKeywords,
    wanted: &str,
    budget: &PyBudget,
) -> PyResult<Bound<'py, PyAny>> {
    let request = extent.request(match wanted {
        "grundy" => Contents::Grundy,
        "losing" => Contents::Losing,
        "length" => Contents::Lengths,
        _ => Contents::Outcomes,
    })?;
    let table = budget.run(py, |budget| Table::new(&game.0, &request, budget))?;
    if wanted == "classes" { classes(py, table, &request, budget) } else { elements(py, table, budget) }
}

fn elements<'py>(py: Python<'py>, table: Table, budget: &PyBudget) -> PyResult<Bound<'py, PyAny>> {
    let element_type = table.element_type();
    let array = match table.element_bytes() {
        1 => array(py, table, budget, |table, slots: &mut [u8], _| fill(table, slots))?,
        _ => array(py, table, budget, |table, slots: &mut [i64], _| {
            fill(table, bytemuck::cast_slice_mut(slots))
        })?,
    };
    array.call_method1("view", (element_type,))
}

fn fill(table: &Table, mut bytes: &mut [u8]) -> nimlab::Result<()> {
    table
        .write_elements::<Box<dyn std::error::Error>>(&mut bytes)
        .map_err(|error| *error.downcast::<nimlab::Error>().expect("an array has room for its elements"))
}

/// One letter for each opening. NumPy reads the 0 of one that is left out as an empty string.
fn classes<'py>(
    py: Python<'py>,
    table: Table,
    request: &TableRequest,
    budget: &PyBudget,
) -> PyResult<Bound<'py, PyAny>> {
    if !table.has_classes() {
        return Err(bad_input(text!("picture-no-classes")));
    }
    let origin = origin(&table, request);
    let letters = array(py, table, budget, |table, slots: &mut [u32], shape| {
        table.each_row_with_draws(|row| {
            slots[index_of(row.position, &origin, shape)] =
                row.class.map_or("?", OutcomeClass::letter).as_bytes()[0].into();
            Ok(())
        })
    })?;
    letters.call_method1("view", ("U1",))
}

/// The value and the genus of an opening. One that is not asked for is empty.
type ValueAndGenus = (String, String);

/// An array of places in a list. Place 0 is that of an opening that is left out.
#[pyfunction]
pub fn value_table<'py>(
    py: Python<'py>,
    game: &PyGame,
    extent: TableKeywords,
    value: bool,
    genus: bool,
    budget: &PyBudget,
) -> PyResult<(Bound<'py, PyAny>, Vec<ValueAndGenus>)> {
    let request = extent.request(Contents::of_values(value, genus).unwrap_or(Contents::Values))?;
    let table = budget.run(py, |budget| Table::new(&game.0, &request, budget))?;
    table.require_decided().or_raise()?;
    let (origin, mut entries) = (origin(&table, &request), vec![ValueAndGenus::default()]);
    let mut known: HashMap<RowValues, u32> = HashMap::new();
    let places = array(py, table, budget, |table, slots: &mut [u32], shape| {
        table.each_row_with_draws(|row| {
            let Some(values) = row.values else { return Ok(()) };
            slots[index_of(row.position, &origin, shape)] = known.get(values).copied().unwrap_or_else(|| {
                let place = entries.len() as u32;
                entries.push((
                    values.value.clone().unwrap_or_default(),
                    values.genus.clone().unwrap_or_default(),
                ));
                known.insert(values.clone(), place);
                place
            });
            Ok(())
        })
    })?;
    Ok((places, entries))
}

/// The position of an array's first element.
fn origin(table: &Table, request: &TableRequest) -> Vec<i64> {
    let varied = request.vary.iter().map(|(_, range)| *range.start());
    repeat_n(request.min as i64, table.heaps()).chain(varied).collect()
}

fn index_of(position: &[i64], origin: &[i64], shape: &[u64]) -> usize {
    let steps = position.iter().zip(origin).map(|(value, &first)| value.abs_diff(first));
    steps.zip(shape).fold(0, |index, (step, side)| index * side + step) as usize
}

/// `fill` gets the elements, all 0, and the shape.
fn array<'py, T: Element>(
    py: Python<'py>,
    table: Table,
    budget: &PyBudget,
    fill: impl FnOnce(&Table, &mut [T], &[u64]) -> nimlab::Result<()> + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let (shape, table) = budget.run(py, move |_| Ok((table.shape_in_memory::<T>()?, table)))?;
    // NumPy asks the system for huge pages, which a `Vec` does not. It also raises where the crate would panic.
    let flat = py
        .import("numpy")?
        .call_method1("zeros", (shape.iter().product::<u64>(), dtype::<T>(py)))
        .map_err(|error| if_memory_was_refused(py, error))?;
    let mut writable: PyReadwriteArray1<T> = flat.extract()?;
    let (slots, sides) = (writable.as_slice_mut()?, &shape);
    budget.run(py, move |_| fill(&table, slots, sides))?;
    flat.call_method1("reshape", (shape,))
}

#[pyfunction]
pub fn count_losses<'py>(
    py: Python<'py>,
    game: &PyGame,
    extent: TableKeywords,
    budget: &PyBudget,
) -> PyResult<Bound<'py, PyAny>> {
    let request = extent.request(Contents::Count)?;
    let count = budget.run(py, |budget| Table::new(&game.0, &request, budget)?.count_losses())?;
    integer(py, &count.to_string())
}
