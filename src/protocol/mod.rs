//! The one stateless door of the browser app, the same over HTTP and in WebAssembly.

mod analysis;
mod examples;
mod matches;
#[cfg(feature = "plot")]
mod picture;
mod preview;
mod reply;
mod request;
mod size;
mod values;

use serde_json::Value;

use self::examples::ExampleList;
use self::reply::{ErrorReply, ExhibitReply, Reply};
use self::request::Request;
use crate::api::{Game, Match, MatchOptions, Outline, Saved, WrittenGame, campaign, gallery};
use crate::budget::Budget;
use crate::wording::json_fault;
use crate::words::phrases;
use crate::{limits, text};

/// Answers one JSON request of docs/protocol.md with JSON. It keeps nothing, and opens no file.
///
/// A failure is a reply too: `{"error": {"kind": .., "message": ..}}`.
///
/// ```
/// let request = r#"{"request": "start", "game": "nim+veto", "heaps": [3, 4]}"#;
/// let reply = nimlab::respond(request, &nimlab::Budget::default());
/// assert!(reply.contains("take 2 from heap 1"));
/// ```
pub fn respond(request_json: &str, budget: &Budget) -> String {
    let reply = read(request_json).and_then(|request| answer(request, budget)).unwrap_or_else(Reply::Error);
    // Writing fails only for a map whose keys are not strings, and no reply has one.
    serde_json::to_string(&reply).unwrap_or_default()
}

fn read(json: &str) -> Result<Request, ErrorReply> {
    if json.len() > limits::PLAY_JSON_BYTES {
        return Err(ErrorReply::bad_request(text!(
            "request-too-large",
            limit = limits::PLAY_JSON_BYTES >> 20
        )));
    }
    serde_json::from_str(json)
        .map_err(|error| ErrorReply::bad_request(text!("request-not-understood", cause = json_fault(error))))
}

fn answer(request: Request, budget: &Budget) -> Result<Reply, ErrorReply> {
    budget.check()?;
    let open = |saved: Value| Match::from_saved(Saved::from_value(saved)?, budget);
    Ok(match request {
        Request::Phrases {} => Reply::Phrases(phrases()),
        Request::Gallery {} => {
            Reply::Gallery(gallery().into_iter().map(ExhibitReply::of).collect::<Result<_, _>>()?)
        }
        Request::Campaign {} => Reply::Campaign(campaign(budget)?),
        Request::Puzzle { game, settings, difficulty, seed } => {
            Reply::Puzzle(WrittenGame { game, settings }.parse()?.puzzle(difficulty, seed, budget)?)
        }
        Request::Examples {} => Reply::Examples(ExampleList::new()?),
        Request::Outline { game } => Reply::Outline(Outline::of(&Game::parse(&game)?)),
        #[cfg(feature = "plot")]
        Request::Picture(request) => request.answer(budget)?,
        Request::Solve(request) => Reply::Solution(request.answer(budget)?),
        Request::Value(request) => Reply::Value(request.answer(budget)?),
        Request::Values(request) => Reply::Values(request.answer(budget)?),
        Request::Check(request) => Reply::Check(request.answer(budget)?),
        Request::Discover(request) => Reply::Discovery(request.answer(budget)?),
        Request::Preview(request) => Reply::Preview(Box::new(request.answer(budget)?)),
        Request::Start { game, settings, heaps, computer, strength, seed, lesson, mover } => {
            let options = MatchOptions { computer, strength, seed };
            let played = matches::opened(WrittenGame { game, settings }, mover, &heaps, options, budget)?;
            matches::start(played, lesson.as_deref())?
        }
        Request::View { saved } => matches::view(&open(saved)?),
        Request::Act { saved, action } => matches::act(open(saved)?, &action)?,
        Request::Computer { saved } => matches::let_computer_act(open(saved)?)?,
        Request::Undo { saved } => matches::undo(open(saved)?)?,
        Request::Hint { saved } => matches::hint(open(saved)?)?,
        Request::Review { saved } => matches::review(open(saved)?)?,
    })
}
