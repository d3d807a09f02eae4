//! What a rule's text says of itself, before its parameters have values.

use serde::Serialize;

use crate::api::Game;
use crate::rules::syntax::{LayoutSyntax, Name, Node};

#[derive(Serialize)]
pub struct Outline {
    /// `None` for a user's own rule.
    name: Option<String>,
    rule_text: String,
    /// The number of heaps, where the rule fixes it.
    heaps: Option<usize>,
    /// The heaps in each part of a sum.
    part: Option<usize>,
    /// The parameters, then the memories.
    settings: Vec<Settable>,
}

#[derive(Serialize)]
struct Settable {
    name: String,
    /// As written.
    default: Option<String>,
}

impl Outline {
    pub fn of(game: &Game) -> Self {
        let (definition, syntax) = (&game.definition, &game.definition.syntax);
        let settable = |name: &Name, default: Option<&Node>| {
            let given = definition.settings.get(&name.text).map(ToString::to_string);
            let written = default.map(|node| definition.source.slice(node.span).into());
            Settable { name: name.text.clone(), default: given.or(written) }
        };
        let params = syntax.params.iter().map(|(name, default)| settable(name, default.as_ref()));
        let memories = syntax.memories.iter().map(|(name, start)| settable(name, Some(start)));
        let (heaps, part) = match &syntax.layout {
            Some(LayoutSyntax::Named(names)) => (Some(names.len()), None),
            Some(LayoutSyntax::Sum(names)) => (None, Some(names.len())),
            _ => (None, None),
        };
        Self {
            name: game.catalogue_name(),
            rule_text: game.rule_text(),
            heaps,
            part,
            settings: params.chain(memories).collect(),
        }
    }
}
