//! Contest problems: answering their input, making cases for them, and testing a program.

use std::ffi::OsString;
use std::io::read_to_string;

use nimlab::{CaseBounds, CasesOptions, FailureKind, Problem, StressOptions};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use serde_json::json;

use crate::budget::{PyBudget, duration};
use crate::errors::OrRaise;
use crate::game::{GivenValue, PyGame};
use crate::integers::to_engine;
use crate::language::chosen;

#[pyclass(frozen, module = "nimlab._engine", name = "Problem")]
pub struct PyProblem(pub Problem);

type WholeNumber<'py> = Bound<'py, PyInt>;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct BoundsKeywords<'py> {
    min: WholeNumber<'py>,
    max: WholeNumber<'py>,
    heaps: Option<(usize, usize)>,
    ranges: Vec<(String, WholeNumber<'py>, WholeNumber<'py>)>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct StressKeywords {
    seed: u64,
    rounds: Option<u32>,
    run_limit: f64,
    batch: bool,
}

impl BoundsKeywords<'_> {
    fn read(self) -> PyResult<CaseBounds> {
        let mut bounds = CaseBounds::default();
        (bounds.min, bounds.max) = (to_engine(&self.min)?, to_engine(&self.max)?);
        bounds.heaps = self.heaps.map(|(fewest, most)| fewest..=most);
        for (name, first, last) in self.ranges {
            bounds.ranges.insert(name, to_engine(&first)?..=to_engine(&last)?);
        }
        Ok(bounds)
    }
}

#[pymethods]
impl PyProblem {
    #[new]
    fn new(game: &PyGame, layout: &str, say: Option<&str>) -> PyResult<Self> {
        Problem::new(&game.0, layout, say).map(Self).or_raise()
    }

    #[staticmethod]
    fn named(name: &str) -> Option<Self> {
        Problem::named(name).map(Self)
    }

    fn judge(&self, py: Python<'_>, input: GivenValue, budget: &PyBudget) -> PyResult<String> {
        let input = match input {
            GivenValue::Written(text) => text,
            GivenValue::File(bytes) => read_to_string(nimlab::decoded(&bytes[..]))?,
        };
        budget.run(py, |budget| self.0.judge(&input, budget))
    }

    fn cases(
        &self,
        py: Python<'_>,
        bounds: BoundsKeywords<'_>,
        count: usize,
        per_file: Option<usize>,
        seed: u64,
        budget: &PyBudget,
    ) -> PyResult<Vec<(String, String)>> {
        let mut options = CasesOptions::default();
        (options.bounds, options.count, options.per_file, options.seed) =
            (bounds.read()?, count, per_file, seed);
        let files = budget.run(py, |budget| self.0.cases(&options, budget))?;
        Ok(files.into_iter().map(|file| (file.input, file.answer)).collect())
    }

    fn stress(
        &self,
        py: Python<'_>,
        program: Vec<OsString>,
        bounds: BoundsKeywords<'_>,
        keywords: StressKeywords,
        budget: &PyBudget,
    ) -> PyResult<String> {
        let mut options = StressOptions::default().lasting(keywords.rounds, budget.time_limit);
        (options.bounds, options.seed, options.batch) = (bounds.read()?, keywords.seed, keywords.batch);
        options.run_limit = duration(keywords.run_limit)?;
        let stress = budget.run(py, |budget| self.0.stress(&program, &options, budget))?;
        let failure = stress.failure.as_ref().map(|failure| {
            let kind = match failure.kind {
                FailureKind::Crash => "crash",
                FailureKind::Hang => "hang",
                FailureKind::StrayOutput => "stray output",
                _ => "wrong answer",
            };
            json!({"kind": kind, "input": failure.input, "expected": failure.expected, "got": failure.got, "errors": failure.errors})
        });
        let lines = Vec::from_iter(stress.lines().iter().map(|line| line.in_language(chosen())));
        let counts = [stress.small, stress.large, stress.losses, stress.skipped];
        let extent = (&stress.largest_heap, stress.most_heaps);
        Ok(json!({"counts": counts, "extent": extent, "failure": failure, "words": lines.join("\n")})
            .to_string())
    }
}
