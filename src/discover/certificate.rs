//! A proof, ready to be stored or drawn.

use std::sync::Arc;

use crate::proof::{Grounds, Known, Provable, Proved, Theorem, to_graphviz, to_walnut};

/// A claim about a game, with the rule and the evidence that prove it.
#[derive(Clone, Debug)]
pub struct Certificate(Arc<Proved>);

impl Certificate {
    pub(super) fn new(proved: Proved) -> Self {
        Self(Arc::new(proved))
    }

    /// The text to store, which [`verify`](crate::verify) checks.
    pub fn to_json(&self) -> String {
        self.0.document().to_json()
    }

    /// Its automaton in the DOT language of Graphviz, if the evidence is one.
    pub fn to_graphviz(&self) -> Option<String> {
        let theorem = self.theorem()?;
        let mut names = theorem.model().track_names();
        names.extend((theorem.quantity() == Provable::Grundy).then(|| "Grundy value".into()));
        Some(to_graphviz(theorem.set(), theorem.numeration(), &names))
    }

    /// Its automaton as a file for the theorem prover Walnut, if the evidence is one.
    pub fn to_walnut(&self) -> Option<String> {
        self.theorem().map(|theorem| to_walnut(theorem.set(), theorem.numeration()))
    }

    pub(crate) fn theorem(&self) -> Option<&Theorem> {
        if let Grounds::Values(Known::Automatic(theorem)) = self.0.grounds() { Some(theorem) } else { None }
    }
}
