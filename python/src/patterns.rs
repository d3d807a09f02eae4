//! Checking, discovering and verifying.

use std::fmt::Display;
use std::iter::once;
use std::path::PathBuf;

use nimlab::{Certificate, CheckOptions, DiscoverOptions, Finding, Guess, Quantity};
use pyo3::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use crate::budget::PyBudget;
use crate::game::{PyGame, Vary, ranges};
use crate::language::with_translations;

#[derive(FromPyObject)]
pub enum GuessArgument<'py> {
    /// The name of the argument, and its formula.
    Formula(String, String),
    /// The flag asks for outcomes alone.
    SameAs(Bound<'py, PyGame>, bool),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CheckKeywords<'py> {
    heaps: Option<usize>,
    min: u64,
    max: Option<u64>,
    vary: Vary,
    region: Option<String>,
    other: Option<Bound<'py, PyGame>>,
}

#[pyfunction]
pub fn check(
    py: Python<'_>,
    game: &PyGame,
    claim: GuessArgument<'_>,
    extent: CheckKeywords<'_>,
    budget: &PyBudget,
) -> PyResult<String> {
    let guess = match claim {
        GuessArgument::Formula(name, formula) => match name.as_str() {
            "grundy" => Guess::Grundy(formula),
            "length" => Guess::Length(formula),
            "score" => Guess::Score(formula),
            "holds" => Guess::Holds(formula),
            _ => Guess::Losing(formula),
        },
        GuessArgument::SameAs(other, true) => Guess::SameOutcomes(other.get().0.clone()),
        GuessArgument::SameAs(other, false) => Guess::SameAs(other.get().0.clone()),
    };
    let mut options = CheckOptions::default();
    (options.heaps, options.min, options.max) = (extent.heaps, extent.min, extent.max);
    options.vary = ranges(extent.vary);
    (options.region, options.other) = (extent.region, extent.other.map(|other| other.get().0.clone()));
    budget.run(py, |budget| {
        let check = game.0.check(&guess, &options, budget)?;
        Ok(with_translations(&in_full(&check, &check.certificate), once(check.text().clone())).to_string())
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct DiscoverKeywords {
    heaps: Option<usize>,
    min: u64,
    max: Option<u64>,
    of: Option<String>,
    periods_only: bool,
    checkpoint: Option<PathBuf>,
}

#[pyfunction]
pub fn discover(
    py: Python<'_>,
    game: &PyGame,
    wish: DiscoverKeywords,
    budget: &PyBudget,
) -> PyResult<String> {
    let mut options = DiscoverOptions::default();
    (options.heaps, options.min, options.max) = (wish.heaps, wish.min, wish.max);
    (options.periods_only, options.checkpoint) = (wish.periods_only, wish.checkpoint);
    options.of = wish.of.map(|name| if name == "length" { Quantity::Length } else { Quantity::Score });
    budget.run(py, |budget| {
        let discovery = game.0.discover(&options, budget)?;
        let findings: Vec<_> =
            discovery.findings.iter().map(|finding| in_full(finding, &finding.certificate)).collect();
        let texts = discovery.findings.iter().map(Finding::text).chain(discovery.tried_texts()).cloned();
        let shortfall = discovery.shortfall().map(ToString::to_string);
        let fields = json!({"findings": findings, "tried": discovery.tried, "shortfall": shortfall});
        Ok(with_translations(&fields, texts).to_string())
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, certificate: &[u8], budget: &PyBudget) -> PyResult<String> {
    let text = std::io::read_to_string(nimlab::decoded(certificate))?;
    budget.run(py, |budget| {
        let verification = nimlab::verify(&text, budget)?;
        let texts = once(verification.claim_text()).chain(verification.fault_text()).cloned();
        Ok(with_translations(&verification, texts).to_string())
    })
}

/// Its JSON, with the words and the certificate that the commands print elsewhere.
fn in_full(claim: &(impl Serialize + Display), certificate: &Option<Certificate>) -> Value {
    let mut fields = json!(claim);
    fields["text"] = claim.to_string().into();
    fields["certificate"] = json!(certificate.as_ref().map(|certificate| json!({
        "json": certificate.to_json(),
        "graphviz": certificate.to_graphviz(),
        "walnut": certificate.to_walnut(),
        "walnut_commands": certificate.to_walnut_commands("claimed"),
    })));
    fields
}
