//! `nimlab._engine`: the library's API for the Python package, which gives it its manners.
//!
//! Results cross as the JSON that the commands print, so both front ends have one set of fields.

mod budget;
mod contest;
mod count;
mod errors;
mod export;
mod files;
mod function;
mod game;
mod integers;
mod language;
mod patterns;
mod plot;
mod solve;
mod survey;
mod table;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use crate::{
        budget::{PyBudget, cores, memory_within_reach},
        contest::PyProblem,
        count::count,
        export::export,
        files::replace_file,
        function::search,
        game::PyGame,
        integers::{decimal, integer},
        language::{language, say, set_language},
        patterns::{check, discover, verify},
        plot::plot,
        solve::solve,
        survey::{PyFamily, PySurvey, run_job},
        table::{count_losses, table, value_table},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
