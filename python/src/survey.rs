//! The parts of a survey. Python hands the jobs to an executor.

use std::path::PathBuf;

use nimlab::plumbing::text;
use nimlab::{SurveyFormat, SurveyOptions};
use pyo3::prelude::*;
use serde_json::json;

use crate::budget::PyBudget;
use crate::errors::{OrRaise, bad_input};
use crate::game::{PyGame, Vary, ranges};

#[pyclass(frozen, module = "nimlab._engine", name = "Family")]
pub struct PyFamily(nimlab::Family);

#[pymethods]
impl PyFamily {
    #[staticmethod]
    fn octal(digits: u64) -> PyResult<Self> {
        nimlab::Family::octal(digits).map(Self).or_raise()
    }

    #[staticmethod]
    fn subtraction(max: u64) -> PyResult<Self> {
        nimlab::Family::subtraction(max).map(Self).or_raise()
    }

    #[staticmethod]
    fn grid(game: &PyGame, vary: Vary) -> PyResult<Self> {
        nimlab::Family::grid(&game.0, &ranges(vary)).map(Self).or_raise()
    }

    #[staticmethod]
    fn of(py: Python<'_>, games: Vec<String>) -> PyResult<Self> {
        py.detach(|| nimlab::Family::of(games)).map(Self).or_raise()
    }

    #[staticmethod]
    fn from_lines(py: Python<'_>, text: &[u8]) -> PyResult<Self> {
        let text = std::io::read_to_string(nimlab::decoded(text))?;
        py.detach(|| nimlab::Family::from_lines(&text)).map(Self).or_raise()
    }
}

/// `None` once it is closed.
#[pyclass(module = "nimlab._engine", name = "Survey")]
pub struct PySurvey(Option<nimlab::Survey>);

#[pymethods]
impl PySurvey {
    #[new]
    fn new(
        py: Python<'_>,
        family: &PyFamily,
        study: (bool, Option<usize>, bool),
        each_game: &PyBudget,
        output: Option<PathBuf>,
        budget: &PyBudget,
    ) -> PyResult<Self> {
        let mut options = SurveyOptions::default();
        (options.discover, options.heaps, options.misere) = study;
        options.time_limit = each_game.time_limit;
        options.memory_limit = each_game.memory_limit.unwrap_or(options.memory_limit);
        budget.run(py, |budget| {
            let survey = nimlab::Survey::new(family.0.clone(), options, budget)?;
            let kept = output
                .iter()
                .try_fold(survey, |survey, path| survey.kept_in(path, SurveyFormat::of_path(path)));
            Ok(Self(Some(kept?)))
        })
    }

    fn games(&mut self) -> PyResult<usize> {
        Ok(self.open()?.games())
    }

    fn rows(&mut self) -> PyResult<Vec<String>> {
        Ok(self.open()?.rows().iter().map(|row| json!(row).to_string()).collect())
    }

    fn job(&mut self, index: usize) -> PyResult<String> {
        self.open()?.job(index).or_raise()
    }

    fn record(&mut self, row: &str) -> PyResult<()> {
        let row = serde_json::from_str(row)
            .map_err(|error| bad_input(text!("python-no-row", cause = error.to_string())))?;
        self.open()?.record(row).or_raise()
    }

    fn give_up(&mut self, note: &str) -> PyResult<String> {
        Ok(json!(self.open()?.give_up(note).or_raise()?).to_string())
    }

    /// Frees the file now, since a traceback may keep this object alive.
    fn close(&mut self) {
        self.0 = None;
    }
}

impl PySurvey {
    fn open(&mut self) -> PyResult<&mut nimlab::Survey> {
        self.0.as_mut().ok_or_else(|| bad_input(text!("python-survey-closed")))
    }
}

#[pyfunction]
pub fn run_job(py: Python<'_>, job: &str, budget: &PyBudget) -> PyResult<String> {
    budget.run(py, |budget| Ok(json!(nimlab::Survey::run_job(job, budget)?).to_string()))
}
