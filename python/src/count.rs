//! Counts of openings.

use std::io::read_to_string;

use nimlab::{CountRequest, Int};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::budget::PyBudget;
use crate::errors::OrRaise;
use crate::game::{PyGame, only_method};
use crate::integers::{integer, to_engine};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CountKeywords<'py> {
    heaps: Option<(u64, u64)>,
    min: Bound<'py, PyInt>,
    max: Vec<Bound<'py, PyInt>>,
    sizes: Option<Vec<Bound<'py, PyInt>>>,
    /// The contents of a file that lists the sizes.
    sizes_file: Option<Vec<u8>>,
    total: Option<Bound<'py, PyInt>>,
    sorted: bool,
    condition: Option<String>,
    wins: bool,
    sum: Option<String>,
    modulus: Option<Bound<'py, PyInt>>,
    method: String,
}

impl CountKeywords<'_> {
    fn request(self) -> PyResult<CountRequest> {
        let all =
            |numbers: &[Bound<'_, PyInt>]| numbers.iter().map(to_engine).collect::<PyResult<Vec<Int>>>();
        let mut request = CountRequest::default();
        request.heaps = self.heaps.map(|(first, last)| first..=last);
        (request.min, request.max) = (to_engine(&self.min)?, all(&self.max)?);
        request.sizes = self.sizes.as_deref().map(all).transpose()?;
        if let Some(bytes) = self.sizes_file {
            request.read_sizes(&read_to_string(nimlab::decoded(&bytes[..]))?).or_raise()?;
        }
        request.total = self.total.as_ref().map(to_engine).transpose()?;
        request.modulus = self.modulus.as_ref().map(to_engine).transpose()?;
        (request.sorted, request.wins, request.method) = (self.sorted, self.wins, only_method(&self.method)?);
        (request.condition, request.sum) = (self.condition, self.sum);
        Ok(request)
    }
}

#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    game: &PyGame,
    question: CountKeywords<'py>,
    budget: &PyBudget,
) -> PyResult<Bound<'py, PyAny>> {
    let request = question.request()?;
    let decimal = budget.run(py, |budget| Ok(game.0.count(&request, budget)?.value.to_string()))?;
    integer(py, &decimal)
}
