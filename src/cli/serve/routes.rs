//! Turns one HTTP request into its response.

use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{ACCEPT, ALLOW, CONTENT_TYPE, HeaderValue};
use hyper::{Method, StatusCode};
use tokio::sync::watch;

use super::assets;
use super::engine::{Engine, Unanswered};
use super::guard::Guard;
use super::progress::ProgressLines;

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Either<Full<Bytes>, ProgressLines>>;

/// How long a client has to send its headers, and again its body.
pub const READ_TIME: Duration = Duration::from_secs(5);
/// The protocol's own limit.
const BODY_BYTES: usize = 8 << 20;
const JSON: &str = "application/json";
const JSON_LINES: &str = "application/x-ndjson";

const STANDING_HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    // After an upgrade, a cached script would meet a newer engine.
    ("cache-control", "no-cache"),
];

pub struct Site {
    guard: Guard,
    engine: Engine,
}

impl Site {
    pub fn new(guard: Guard, engine: Engine) -> Self {
        Self { guard, engine }
    }

    pub async fn answer(&self, request: Request) -> Response {
        if let Err(reason) = self.guard.check(request.headers()) {
            return Refusal::bad_request(StatusCode::FORBIDDEN, reason).into();
        }
        match (request.method(), request.uri().path()) {
            (&Method::POST, "/api") => self.ask_engine(request).await.unwrap_or_else(Response::from),
            (_, "/api") => allow_only("POST"),
            (&Method::GET | &Method::HEAD, path) => match assets::find(path) {
                Some(asset) => response(StatusCode::OK, asset.media_type, asset.bytes.into_owned()),
                None => Refusal::bad_request(StatusCode::NOT_FOUND, "there is no such page").into(),
            },
            _ => allow_only("GET, HEAD"),
        }
    }

    async fn ask_engine(&self, request: Request) -> Result<Response, Refusal> {
        let wants_progress = request.headers().get(ACCEPT).is_some_and(|accepted| accepted == JSON_LINES);
        let json = read_json(request).await?;
        if !wants_progress {
            return Ok(response(StatusCode::OK, JSON, self.engine.respond(json, |_| {}).await?));
        }
        let (engine, (reporter, latest)) = (self.engine.clone(), watch::channel(None));
        let reply = async move {
            let reply = engine.respond(json, move |progress| _ = reporter.send(Some(progress))).await;
            reply.unwrap_or_else(|unanswered| Refusal::from(unanswered).json())
        };
        let lines = Either::Right(ProgressLines::new(latest, reply));
        Ok(response(StatusCode::OK, JSON_LINES, "").map(|_| lines))
    }
}

async fn read_json(request: Request) -> Result<String, Refusal> {
    // Another site's form cannot send this type, and its script must first ask leave, which is never given.
    let media_type =
        request.headers().get(CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    if !media_type.is_some_and(|media_type| media_type.trim().eq_ignore_ascii_case(JSON)) {
        return Err(Refusal::bad_request(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send application/json"));
    }
    let too_large =
        Refusal::bad_request(StatusCode::PAYLOAD_TOO_LARGE, "the request is past the limit of 8 MiB");
    if request.body().size_hint().lower() > BODY_BYTES as u64 {
        return Err(too_large);
    }
    match tokio::time::timeout(READ_TIME, Limited::new(request.into_body(), BODY_BYTES).collect()).await {
        Ok(Ok(body)) => String::from_utf8(body.to_bytes().into())
            .map_err(|_| Refusal::bad_request(StatusCode::BAD_REQUEST, "the request is not UTF-8")),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large),
        Ok(Err(_)) => Err(Refusal::bad_request(StatusCode::BAD_REQUEST, "the request broke off")),
        Err(_) => Err(Refusal::bad_request(StatusCode::REQUEST_TIMEOUT, "the request arrived too slowly")),
    }
}

fn response(status: StatusCode, media_type: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Either::Left(Full::new(body.into())));
    *response.status_mut() = status;
    for (name, value) in STANDING_HEADERS.into_iter().chain([("content-type", media_type)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn allow_only(methods: &'static str) -> Response {
    let refusal = Refusal::bad_request(StatusCode::METHOD_NOT_ALLOWED, "the method is not allowed here");
    let mut response = Response::from(refusal);
    response.headers_mut().insert(ALLOW, HeaderValue::from_static(methods));
    response
}

/// The server's own errors take the shape of the protocol's, so that the page has one kind to handle.
struct Refusal {
    status: StatusCode,
    kind: &'static str,
    message: &'static str,
}

impl Refusal {
    fn bad_request(status: StatusCode, message: &'static str) -> Self {
        Self { status, kind: "bad_request", message }
    }

    fn json(&self) -> String {
        serde_json::json!({"error": {"kind": self.kind, "message": self.message}}).to_string()
    }
}

impl From<Unanswered> for Refusal {
    fn from(unanswered: Unanswered) -> Self {
        match unanswered {
            Unanswered::Busy => Self {
                status: StatusCode::SERVICE_UNAVAILABLE,
                kind: "out_of_time",
                message: "the server is busy with other games: try again",
            },
            Unanswered::Crashed => Self {
                status: StatusCode::INTERNAL_SERVER_ERROR,
                kind: "out_of_reach",
                message: "the engine failed on this request: the answer is unknown",
            },
        }
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        response(refusal.status, JSON, refusal.json())
    }
}
