//! Solving one position.

use std::path::PathBuf;

use nimlab::{Move, Moves, SolveOptions, Solver};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::budget::PyBudget;
use crate::errors::OrRaise;
use crate::game::{PyGame, only_method};
use crate::integers::to_engine;
use crate::language::with_translations;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SolveKeywords {
    moves: Option<usize>,
    legal: bool,
    method: String,
    grundy: bool,
    value: bool,
    genus: bool,
    length: bool,
    explain: bool,
    checkpoint: Option<PathBuf>,
}

#[derive(FromPyObject)]
pub enum PositionArgument<'py> {
    Written(String),
    Heaps(Vec<Bound<'py, PyInt>>),
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    game: &PyGame,
    position: PositionArgument<'_>,
    options: SolveKeywords,
    budget: &PyBudget,
) -> PyResult<String> {
    let heaps = match position {
        PositionArgument::Written(text) => game.0.read_position(&text).or_raise()?,
        PositionArgument::Heaps(heaps) => heaps.iter().map(to_engine).collect::<PyResult<_>>()?,
    };
    let mut asked = SolveOptions::default();
    asked.moves =
        if options.legal { Moves::Legal } else { options.moves.map_or(Moves::Enough, Moves::First) };
    (asked.length, asked.value, asked.genus) = (options.length, options.value, options.genus);
    asked.method = only_method(&options.method)?;
    (asked.grundy, asked.explain, asked.checkpoint) = (options.grundy, options.explain, options.checkpoint);
    budget.run(py, |budget| {
        let solution = Solver::new(&game.0, asked, budget)?.solve_with_draws(heaps)?;
        let texts = solution.moves.iter().map(Move::text).chain(solution.explanation_texts().iter().cloned());
        Ok(with_translations(&solution, texts).to_string())
    })
}
