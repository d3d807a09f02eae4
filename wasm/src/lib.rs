//! The play protocol, as WebAssembly.

use std::time::Duration;

use nimlab::Budget;
use wasm_bindgen::prelude::wasm_bindgen;

/// Answers one JSON request of docs/protocol.md, within the limits given.
#[wasm_bindgen]
pub fn respond(request: &str, milliseconds: u32, memory_bytes: u32) -> String {
    let budget = Budget::default()
        .with_threads(1)
        .with_time_limit(Duration::from_millis(milliseconds.into()))
        .with_memory_limit(memory_bytes.into());
    nimlab::respond(request, &budget)
}
