//! A proof, ready to be stored or drawn.

use std::sync::Arc;

use crate::automata::{Dfa, Numeration};
use crate::proof::{Claim, Document, Evidence, Known, Theorem, VALUE};
use crate::rules::Definition;

/// A claim about a game, with the rule and the evidence that prove it.
#[derive(Clone, Debug)]
pub struct Certificate {
    document: Arc<Document>,
    drawing: Option<Arc<Drawing>>,
}

#[derive(Debug)]
struct Drawing {
    set: Dfa,
    numeration: Numeration,
    track_names: Vec<String>,
}

/// Evidence that still lacks its claim.
#[derive(Clone)]
pub struct Proof {
    evidence: Evidence,
    drawing: Option<Arc<Drawing>>,
}

impl Proof {
    pub fn by(evidence: Evidence) -> Self {
        Self { evidence, drawing: None }
    }

    pub fn from(known: &Known) -> Self {
        let draw = |Theorem { model, set, .. }: &Theorem| {
            let value = set.tracks.contains(&VALUE).then(|| "Grundy value".into());
            let track_names = model.track_names().into_iter().chain(value).collect();
            Arc::new(Drawing { set: set.clone(), numeration: model.algebra.numeration, track_names })
        };
        let drawing = if let Known::Automatic(theorem) = known { Some(draw(theorem)) } else { None };
        Self { evidence: known.evidence(), drawing }
    }

    pub fn of(self, claim: Claim, definition: &Definition) -> Certificate {
        Certificate {
            document: Arc::new(Document::new(definition, claim, self.evidence)),
            drawing: self.drawing,
        }
    }
}

impl Certificate {
    /// The text to store, which [`verify`](crate::verify) checks.
    pub fn to_json(&self) -> String {
        self.document.to_json()
    }

    /// Its automaton in the DOT language of Graphviz, if the evidence is one.
    pub fn to_graphviz(&self) -> Option<String> {
        self.drawing.as_ref().map(|drawing| drawing.set.to_graphviz(drawing.numeration, &drawing.track_names))
    }

    /// Its automaton as a file for the theorem prover Walnut, if the evidence is one.
    pub fn to_walnut(&self) -> Option<String> {
        self.drawing.as_ref().map(|drawing| drawing.set.to_walnut(drawing.numeration))
    }
}
