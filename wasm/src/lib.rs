//! The JSON protocol, as WebAssembly.

use std::time::Duration;

use nimlab::Budget;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Defined by worker.js.
    #[wasm_bindgen(js_name = nimlabProgress)]
    fn report(unit: &str, done: f64, total: Option<f64>);
}

/// Answers one JSON request of docs/protocol.md, within the limits given.
#[wasm_bindgen]
pub fn respond(request: &str, milliseconds: u32, memory_bytes: u32) -> String {
    let budget = Budget::default()
        .with_threads(1)
        .with_progress(|step| report(step.unit, step.done as f64, step.total.map(|total| total as f64)))
        .with_time_limit(Duration::from_millis(milliseconds.into()))
        .with_memory_limit(memory_bytes.into());
    nimlab::respond(request, &budget)
}
