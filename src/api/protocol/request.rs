//! What the browser app may ask.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::play::{Difficulty, Player, Strength};

/// Each `saved` stays plain JSON here, so that its faults are told apart from those of the request.
#[derive(Deserialize)]
#[serde(tag = "request", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    Gallery {},
    Campaign {},
    Puzzle {
        game: String,
        #[serde(default)]
        settings: BTreeMap<String, String>,
        #[serde(default)]
        difficulty: Difficulty,
        #[serde(default)]
        seed: u32,
    },
    Start {
        game: String,
        #[serde(default)]
        settings: BTreeMap<String, String>,
        heaps: Heaps,
        computer: Option<Player>,
        #[serde(default)]
        strength: Strength,
        #[serde(default)]
        seed: u32,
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
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "heaps are a list of whole numbers from 0, or text such as \"3 4 5\"")]
pub enum Heaps {
    Sizes(Vec<u64>),
    Typed(String),
}
