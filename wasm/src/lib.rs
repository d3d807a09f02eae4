//! The JSON protocol, as WebAssembly.

use std::hint::black_box;
use std::sync::Once;
use std::time::Duration;

use nimlab::Budget;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// Defined by worker.js.
    #[wasm_bindgen(js_name = nimlabProgress)]
    fn report(unit: &str, done: f64, total: Option<f64>);
}

/// The allocator grows the memory a page at a time, and a browser takes longer over each step than the engine
/// takes to fill it. One large step costs nothing until its pages are touched.
fn grow_memory_once(bytes: usize) {
    static GROWN: Once = Once::new();
    GROWN.call_once(|| {
        let mut room = Vec::<u8>::new();
        // If the browser refuses, the small steps still work.
        let _ = room.try_reserve_exact(bytes);
        black_box(room);
    });
}

/// Answers one JSON request of docs/protocol.md, within the limits given.
#[wasm_bindgen]
pub fn respond(request: &str, milliseconds: u32, memory_bytes: u32) -> String {
    grow_memory_once(memory_bytes as usize);
    let budget = Budget::default()
        .with_threads(1)
        .with_progress(|step| report(step.unit, step.done as f64, step.total.map(|total| total as f64)))
        .with_time_limit(Duration::from_millis(milliseconds.into()))
        .with_memory_limit(memory_bytes.into());
    nimlab::respond(request, &budget)
}
