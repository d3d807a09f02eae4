//! A game as a program.

use nimlab::plumbing::text;
use nimlab::{ExportOptions, Problem, ProgramLanguage};
use pyo3::prelude::*;
use serde_json::json;

use crate::budget::PyBudget;
use crate::errors::bad_input;
use crate::game::{PyGame, only_method};
use crate::language::chosen;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct ExportKeywords {
    to: String,
    layout: Option<String>,
    say: Option<String>,
    heaps: Option<usize>,
    with_move: bool,
    length: bool,
    method: String,
    run: bool,
}

#[pyfunction]
pub fn export(py: Python<'_>, game: &PyGame, options: ExportKeywords, budget: &PyBudget) -> PyResult<String> {
    let mut asked = ExportOptions::new(match options.to.to_lowercase().as_str() {
        "cpp" | "c++" => ProgramLanguage::Cpp,
        "python" => ProgramLanguage::Python,
        _ => {
            return Err(bad_input(text!(
                "python-unknown-program-language",
                name = format!("{:?}", options.to)
            )));
        }
    });
    (asked.heaps, asked.method) = (options.heaps, only_method(&options.method)?);
    (asked.with_move, asked.with_length, asked.tries_out) = (options.with_move, options.length, options.run);
    budget.run(py, |budget| {
        let export = match &options.layout {
            Some(layout) => Problem::new(&game.0, layout, options.say.as_deref())?.export(&asked, budget),
            None => game.0.export(&asked, budget),
        }?;
        let (source, note) = (export.source_in(chosen()), export.text().in_language(chosen()));
        Ok(json!([source, export.verdict, export.cases_tried, note]).to_string())
    })
}
