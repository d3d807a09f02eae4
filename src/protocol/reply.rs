//! What the browser app is told.

use std::collections::BTreeMap;

use serde::Serialize;

use super::analysis::{Certified, DiscoveryReply, SolutionReply};
use super::examples::ExampleList;
use super::preview::PreviewReply;
use super::values::{ValueReply, ValueTableReply};
use crate::Text;
use crate::api::{
    Check, Exhibit, Game, Hint, Illegal, Level, Match, Outline, Puzzle, Review, Saved, TwistInForce, View,
    WordedGame,
};
use crate::error::{Error, ErrorKind};
use crate::words::{Bilingual, Phrases};

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Phrases(Bilingual<Phrases>),
    Gallery(Vec<ExhibitReply>),
    Campaign(Vec<Level>),
    Puzzle(Puzzle),
    Preview(Box<PreviewReply>),
    Examples(ExampleList),
    Outline(Outline),
    #[cfg(feature = "plot")]
    Grid(crate::plot::CellGrid),
    #[cfg(feature = "plot")]
    Csv(String),
    #[cfg(feature = "plot")]
    Svg(String),
    Solution(SolutionReply),
    Value(ValueReply),
    Values(ValueTableReply),
    Check(Certified<Check>),
    Discovery(DiscoveryReply),
    Error(ErrorReply),
    #[serde(untagged)]
    Match(Box<MatchReply>),
}

#[derive(Serialize)]
pub struct ExhibitReply {
    #[serde(flatten)]
    exhibit: Exhibit,
    words: Bilingual<WordedGame>,
}

impl ExhibitReply {
    pub fn of(exhibit: Exhibit) -> Result<Self, Error> {
        Ok(Self { words: Game::parse(&exhibit.game)?.in_words().for_app(), exhibit })
    }
}

#[derive(Serialize)]
pub struct MatchReply {
    saved: Saved,
    game: GameFacts,
    view: View,
    memory_words: Vec<Bilingual>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending_words: Option<Bilingual>,
    computers_turn: bool,
    can_undo: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Hint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Review>,
}

#[derive(Serialize)]
struct GameFacts {
    /// `None` for a user's own rule.
    name: Option<String>,
    settings: BTreeMap<String, String>,
    twists: Vec<TwistInForce>,
    description: String,
    words: Bilingual<WordedGame>,
}

impl MatchReply {
    pub fn of(played: &Match, hint: Option<Hint>, review: Option<Review>) -> Self {
        let (game, view, computer) = (played.game(), played.view(), played.options().computer);
        Self {
            saved: played.saved(),
            game: GameFacts {
                name: game.catalogue_name(),
                settings: game.given_values(),
                twists: played.twists_in_force(),
                description: game.description(),
                words: game.in_words().for_app(),
            },
            memory_words: played.memory_in_words().iter().map(Text::for_app).collect(),
            ending_words: played.ending_in_words().as_ref().map(Text::for_app),
            computers_turn: played.is_computers_turn(),
            can_undo: view.history.iter().any(|event| Some(event.player) != computer),
            view,
            hint,
            review,
        }
    }
}

#[derive(Serialize)]
pub struct ErrorReply {
    kind: &'static str,
    message: String,
    words: Box<Bilingual>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Box<Illegal>>,
    /// The field of the request that is at fault, where that is known and is not the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<Box<str>>,
}

impl ErrorReply {
    fn new(kind: &'static str, said: &Text) -> Self {
        let (message, words) = (said.to_string(), Box::new(said.for_app()));
        Self { kind, message, words, line: None, column: None, reason: None, field: None }
    }

    pub fn in_field(field: &str, error: Error) -> Self {
        Self { field: Some(field.into()), ..error.into() }
    }

    pub fn bad_request(message: Text) -> Self {
        Self::new("bad_request", &message)
    }
}

impl From<Error> for ErrorReply {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::RuleFailed => "rule_failed",
            ErrorKind::OutOfReach => "out_of_reach",
            ErrorKind::OutOfTime => "out_of_time",
            ErrorKind::OutOfMemory => "out_of_memory",
            ErrorKind::Cancelled => "cancelled",
            ErrorKind::DamagedSave => "damaged_save",
            ErrorKind::NewerSave => "newer_save",
            _ => "bad_input",
        };
        let (line, column) = error.location().unzip();
        Self { line, column, ..Self::new(kind, error.text()) }
    }
}

impl From<Illegal> for ErrorReply {
    fn from(reason: Illegal) -> Self {
        let failure = Self::new("illegal_action", &reason.text());
        Self { reason: Some(Box::new(reason)), ..failure }
    }
}
