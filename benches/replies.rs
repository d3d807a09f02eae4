//! Times the computer's replies on every campaign level and gallery default, each from a cold start.
//!
//! Run it with `cargo bench --bench replies`. It fails if a reply takes 100 ms.

use std::time::{Duration, Instant};

use nimlab::{Budget, campaign, gallery, respond};
use serde_json::{Value, json};

const LIMIT: Duration = Duration::from_millis(100);
const SEEDS: u32 = 3;

fn timed(request: Value) -> (Value, Duration) {
    let (request, start) = (request.to_string(), Instant::now());
    let reply = respond(&request, &Budget::default());
    let time = start.elapsed();
    let reply: Value = serde_json::from_str(&reply).unwrap();
    assert!(reply.get("error").is_none(), "{request} gave {reply}");
    (reply, time)
}

/// The slowest computer reply in one match against a person who follows the hints.
fn slowest_reply(start: Value) -> Duration {
    let (mut reply, mut slowest) = (timed(start).0, Duration::ZERO);
    while reply["view"]["decision"]["kind"] != "over" {
        let saved = reply["saved"].take();
        if reply["computers_turn"] == true {
            let (next, time) = timed(json!({"request": "computer", "saved": saved}));
            (reply, slowest) = (next, slowest.max(time));
        } else {
            let hint = timed(json!({"request": "hint", "saved": saved})).0["hint"].take();
            reply = timed(json!({"request": "act", "saved": saved, "action": hint["action"]["action"]})).0;
        }
    }
    slowest
}

fn main() {
    let levels = campaign(&Budget::default()).unwrap().into_iter().map(|level| (level.game, level.heaps));
    let mut times = Vec::new();
    for (game, heaps) in levels.chain(gallery().into_iter().map(|exhibit| (exhibit.game, exhibit.heaps))) {
        for strength in ["easy", "medium", "perfect"] {
            let sides = (0..SEEDS).flat_map(|seed| [(seed, "first"), (seed, "second")]);
            let starts = sides.map(|(seed, computer)| {
                json!({"request": "start", "game": game, "heaps": heaps,
                       "computer": computer, "strength": strength, "seed": seed})
            });
            times.push((starts.map(slowest_reply).max().unwrap(), format!("{game} {heaps:?}, {strength}")));
        }
    }
    times.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
    println!("The slowest computer replies:");
    times.iter().take(5).for_each(|(time, what)| println!("{time:>10.1?}  {what}"));

    let puzzles =
        gallery().into_iter().map(|one| (timed(json!({"request": "puzzle", "game": one.game})).1, one.game));
    let (time, game) = puzzles.max().unwrap();
    println!("The slowest puzzle:\n{time:>10.1?}  {game}");
    println!("The campaign:\n{:>10.1?}", timed(json!({"request": "campaign"})).1);
    assert!(times[0].0 < LIMIT, "a reply took {LIMIT:?} or more");
}
