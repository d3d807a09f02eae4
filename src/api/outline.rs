//! What front ends are told of a rule, so that none needs to look into one.

use std::collections::BTreeMap;

use serde::Serialize;

use super::game::Game;
use super::matches::Match;
use crate::budget::Budget;
use crate::catalogue::{WordedGame, has_scores};
use crate::error::{Error, Result};
use crate::rules::syntax::{LayoutSyntax, Name, SyntaxNode};
use crate::words::Bilingual;

/// What a rule's text says of itself, before its parameters have values.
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
    /// The first moves first.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[String; 2]>,
    /// The setting that is 1 where the second of them moves first.
    #[serde(skip_serializing_if = "Option::is_none")]
    mover_setting: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_scores: bool,
    words: Bilingual<WordedGame>,
}

#[derive(Serialize)]
struct Settable {
    name: String,
    /// `param` or `memory`.
    kind: &'static str,
    /// As written.
    default: Option<String>,
}

impl Outline {
    pub fn of(game: &Game) -> Self {
        let (definition, syntax) = (&game.definition, &game.definition.syntax);
        let settable = |kind, name: &Name, default: Option<&SyntaxNode>| {
            let given = definition.settings.get(&name.text).map(ToString::to_string);
            let written = default.map(|node| definition.source.slice(node.span).into());
            Settable { name: name.text.clone(), kind, default: given.or(written) }
        };
        let params = syntax.params.iter().map(|(name, default)| settable("param", name, default.as_ref()));
        let memories = syntax.memories.iter().map(|(name, start)| settable("memory", name, Some(start)));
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
            players: syntax.players.as_ref().map(|names| names.each_ref().map(|name| name.text.clone())),
            mover_setting: syntax.players.as_ref().map(|_| syntax.mover_name()),
            has_scores: has_scores(syntax),
            words: game.in_words().for_app(),
        }
    }
}

impl Game {
    /// The names of the heaps, or of those of one part of a sum. A list has none.
    pub(super) fn heap_names(&self) -> Vec<String> {
        match &self.definition.syntax.layout {
            Some(LayoutSyntax::Named(names) | LayoutSyntax::Sum(names)) => {
                names.iter().map(|name| name.text.clone()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// True if a claim about it is about only some openings, or only one player's turn.
    pub(crate) fn has_premises(&self) -> bool {
        let syntax = &self.definition.syntax;
        !syntax.assumptions.is_empty() || !syntax.regions.is_empty() || syntax.players.is_some()
    }

    /// The values given from outside the rule, as [`set`](Self::set) takes them.
    pub(crate) fn given_values(&self) -> BTreeMap<String, String> {
        self.definition.settings.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
    }

    /// True if the error points into some other text than this rule, such as a guess about it.
    pub(crate) fn is_clear_of(&self, error: &Error) -> bool {
        error.located_in().is_some_and(|text| text != self.definition.source.text())
    }

    /// Fails if the game has an error, such as an unknown name or a parameter without a value.
    pub(crate) fn validate(&self, budget: &Budget) -> Result<()> {
        self.definition.compile(budget).map(drop)
    }
}

#[derive(Serialize)]
pub struct TwistInForce {
    name: &'static str,
    number: Option<u64>,
}

impl Match {
    /// Whether they follow the game's name or stand in its text.
    pub(crate) fn twists_in_force(&self) -> Vec<TwistInForce> {
        self.rule()
            .twists
            .in_force()
            .into_iter()
            .map(|(name, number)| TwistInForce { name, number })
            .collect()
    }
}
