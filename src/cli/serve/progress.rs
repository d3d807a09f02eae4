//! A response that tells how the work is going, a line at a time, and ends with the reply.

use std::convert::Infallible;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hyper::body::{Body, Bytes, Frame};
use nimlab::Progress;
use serde_json::json;
use tokio::sync::watch;
use tokio::time::{Interval, MissedTickBehavior, interval};

const BETWEEN_LINES: Duration = Duration::from_millis(100);

pub struct ProgressLines {
    /// Dropped with the response when the client goes, which cancels the work.
    reply: Option<Pin<Box<dyn Future<Output = String> + Send>>>,
    latest: watch::Receiver<Option<Progress>>,
    ticks: Interval,
}

impl ProgressLines {
    pub fn new(
        latest: watch::Receiver<Option<Progress>>,
        reply: impl Future<Output = String> + Send + 'static,
    ) -> Self {
        let mut ticks = interval(BETWEEN_LINES);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { reply: Some(Box::pin(reply)), latest, ticks }
    }
}

impl Body for ProgressLines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let line = |json: String| Poll::Ready(Some(Ok(Frame::data((json + "\n").into()))));
        let Some(reply) = &mut self.reply else { return Poll::Ready(None) };
        if let Poll::Ready(reply) = reply.as_mut().poll(context) {
            self.reply = None;
            return line(reply);
        }
        loop {
            ready!(self.ticks.poll_tick(context));
            if let Some(Progress { unit, done, total, .. }) = *self.latest.borrow() {
                return line(json!({"progress": {"unit": unit, "done": done, "total": total}}).to_string());
            }
        }
    }
}
