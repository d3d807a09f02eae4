//! A proof, ready to be stored or drawn.

use std::sync::Arc;

use crate::proof::{
    Grounds, Known, Provable, Proved, Quotient, Theorem, to_graphviz, to_walnut, walnut_commands,
};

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

    /// The commands with which Walnut proves the claim from the rule, given the file of [`to_walnut`](Self::to_walnut)
    /// as `Automata Library/NAME.txt`. A character that Walnut does not allow in a name becomes `_`.
    ///
    /// `None` if the evidence is no automaton, or the rule or its numeration cannot be put to Walnut.
    pub fn to_walnut_commands(&self, name: &str) -> Option<String> {
        let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        let lead = if name.starts_with(|first: char| first.is_ascii_alphabetic()) { "" } else { "game" };
        walnut_commands(&self.0, self.theorem()?, &format!("{lead}{name}"))
    }

    pub(crate) fn quotient(&self) -> Option<&Quotient> {
        if let Grounds::Quotient(quotient) = self.0.grounds() { Some(quotient) } else { None }
    }

    pub(crate) fn theorem(&self) -> Option<&Theorem> {
        if let Grounds::Values(Known::Automatic(theorem)) = self.0.grounds() { Some(theorem) } else { None }
    }
}
