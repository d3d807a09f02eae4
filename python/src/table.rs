//! Tables as NumPy arrays, which take over the engine's buffer without a copy.

use std::path::PathBuf;

use nimlab::{Contents, Int, Table, TableRequest};
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;

use crate::budget::Budget;
use crate::errors::OrRaise;
use crate::game::{Game, Vary, only_method, ranges};
use crate::integers::integer;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Extent {
    /// In decimal, since a count reaches any size.
    max: String,
    heaps: Option<usize>,
    sorted: bool,
    vary: Vary,
    method: String,
    checkpoint: Option<PathBuf>,
}

impl Extent {
    fn request(self, contents: Contents) -> PyResult<TableRequest> {
        let mut request = self.max.parse::<Int>().and_then(TableRequest::up_to).or_raise()?;
        (request.heaps, request.sorted, request.vary) = (self.heaps, self.sorted, ranges(self.vary));
        (request.method, request.checkpoint) = (only_method(&self.method)?, self.checkpoint);
        request.contents = contents;
        Ok(request)
    }
}

#[pyfunction]
pub fn table<'py>(
    py: Python<'py>,
    game: &Game,
    extent: Extent,
    grundy: bool,
    losing: bool,
    budget: &Budget,
) -> PyResult<Bound<'py, PyAny>> {
    match (grundy, losing) {
        (true, _) => array(py, game, extent.request(Contents::Grundy)?, budget, |value| value),
        (_, true) => array(py, game, extent.request(Contents::Losing)?, budget, |heap| heap),
        _ => array(py, game, extent.request(Contents::Outcomes)?, budget, |is_loss| is_loss == 1),
    }
}

fn array<'py, T: Element>(
    py: Python<'py>,
    game: &Game,
    request: TableRequest,
    budget: &Budget,
    convert: impl Fn(i64) -> T + Send,
) -> PyResult<Bound<'py, PyAny>> {
    let (shape, elements) =
        budget.run(py, |budget| Table::new(&game.0, &request, budget)?.to_array(convert))?;
    // NumPy's own reshape raises where there are too many axes, and the crate's would panic.
    elements.into_pyarray(py).call_method1("reshape", (shape,))
}

#[pyfunction]
pub fn count_losses<'py>(
    py: Python<'py>,
    game: &Game,
    extent: Extent,
    budget: &Budget,
) -> PyResult<Bound<'py, PyAny>> {
    let request = extent.request(Contents::Count)?;
    let count = budget.run(py, |budget| Table::new(&game.0, &request, budget)?.count_losses())?;
    integer(py, &count.to_string())
}
