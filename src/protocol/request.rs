//! What the browser app may ask.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::analysis::{CheckRequest, DiscoverRequest, SolveRequest};
use super::preview::PreviewRequest;
use super::reply::ErrorReply;
use super::values::{ValueRequest, ValueTableRequest};
use crate::Int;
use crate::api::{Difficulty, Game, Player, Strength, sizes};
use crate::error::Result;
use crate::input::parse_heaps;

pub type WrittenSettings = BTreeMap<String, String>;

/// A value that cannot be read is blamed on its own field.
pub fn game_with(game: &str, settings: &WrittenSettings) -> Result<Game, ErrorReply> {
    settings.iter().try_fold(Game::parse(game)?, |game, (name, value)| {
        game.set(name, value).map_err(|error| ErrorReply::in_field(&format!("settings.{name}"), error))
    })
}

/// As [`game_with`], and with this one of its named players to move.
pub fn game_for(game: &str, settings: &WrittenSettings, mover: Option<&str>) -> Result<Game, ErrorReply> {
    let game = game_with(game, settings)?;
    mover.into_iter().try_fold(game, Game::mover).map_err(|error| ErrorReply::in_field("mover", error))
}

/// Each `saved` stays plain JSON here, so that its faults are told apart from those of the request.
#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    Phrases {},
    Gallery {},
    Campaign {},
    Puzzle {
        game: String,
        #[serde(default)]
        settings: WrittenSettings,
        #[serde(default)]
        difficulty: Difficulty,
        #[serde(default)]
        seed: u32,
    },
    Preview(PreviewRequest),
    Start {
        game: String,
        #[serde(default)]
        settings: WrittenSettings,
        heaps: WrittenHeaps,
        computer: Option<Player>,
        #[serde(default)]
        strength: Strength,
        #[serde(default)]
        seed: u32,
        lesson: Option<String>,
        mover: Option<String>,
    },
    View {
        saved: Value,
    },
    Act {
        saved: Value,
        action: String,
    },
    Computer {
        saved: Value,
    },
    Undo {
        saved: Value,
    },
    Hint {
        saved: Value,
    },
    Review {
        saved: Value,
    },
    Examples {},
    Outline {
        game: String,
    },
    #[cfg(feature = "plot")]
    Picture(super::picture::PictureRequest),
    Solve(SolveRequest),
    Value(ValueRequest),
    Values(ValueTableRequest),
    Check(CheckRequest),
    Discover(DiscoverRequest),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "heaps are a list of whole numbers from 0, or text such as \"3 4 5\"")]
pub enum WrittenHeaps {
    Sizes(Vec<u64>),
    Typed(String),
}

impl WrittenHeaps {
    /// For play, where heaps are small. Without a game, text is read as numbers.
    pub fn sizes(&self, game: Option<&Game>) -> Result<Vec<u64>> {
        match (self, game) {
            (Self::Sizes(heaps), _) => Ok(heaps.clone()),
            (Self::Typed(text), Some(game)) => sizes(game.read_position(text)?),
            (Self::Typed(text), None) => sizes(parse_heaps(text)?),
        }
    }

    /// The game, shown in letters if these heaps are.
    pub fn styled(&self, game: Game) -> Game {
        match self {
            Self::Sizes(_) => game,
            Self::Typed(text) => game.written_like(text),
        }
    }

    pub fn exact(&self, game: &Game) -> Result<Vec<Int>> {
        match self {
            Self::Sizes(heaps) => Ok(heaps.iter().copied().map(Int::from).collect()),
            Self::Typed(text) => game.read_position(text),
        }
    }
}
