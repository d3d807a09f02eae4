//! Time, memory, cancellation and progress for long work.

mod account;
mod leash;
mod meter;
mod turns;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};
// The standard clock, except in a browser, where that one panics.
use web_time::Instant;

pub use self::account::Account;
pub use self::leash::Leash;
pub use self::meter::Meter;
pub use self::turns::TurnTimer;
use crate::error::{Error, ErrorKind, Result};
use crate::stack::STACK_BYTES;
use crate::wording::{rough_duration, rough_size, size_text};
use crate::{Text, limits, text};

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, such as "rows" or "positions searched".
    pub unit: &'static str,
    /// How many are done.
    pub done: u64,
    /// How many there are, where that is known.
    pub total: Option<u64>,
}

type Listener<News> = Arc<dyn Fn(News) + Send + Sync>;
impl Progress {
    /// The unit, which can be had in any language.
    pub fn unit_text(&self) -> crate::Text {
        let id = format!("counting-{}", self.unit.replace(' ', "-"));
        crate::Text::if_known(id, Vec::new()).unwrap_or_else(|| self.unit.into())
    }
}

/// The limits that work runs under. Clones share one memory account and one cancel switch.
///
/// The default has no time limit, and refuses work estimated to take over an hour. It allows 4 GiB of memory,
/// or three quarters of what the machine or its container has if that is less.
#[derive(Clone, Default)]
pub struct Budget {
    deadline: Option<(Instant, Duration)>,
    /// An earlier end, for one step of the work. It does not make that step try harder, as a time limit does.
    cutoff: Option<(Instant, Duration)>,
    turns: Option<TurnTimer>,
    /// Work estimated to take longer than this many seconds is refused.
    patience: Option<f64>,
    /// `None` is the default, which depends on the machine.
    memory_limit: Option<u64>,
    threads: usize,
    listener: Option<Listener<Progress>>,
    warned: Option<Listener<Error>>,
    memory_used: Arc<AtomicU64>,
    cancelled: Arc<AtomicBool>,
    /// The switch of the work that this is a step of.
    outer_switch: Option<Arc<AtomicBool>>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
    leash: Option<Leash>,
}

impl Budget {
    /// Stops all work once `limit` has passed, counted from this call.
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.deadline = Some((Instant::now(), limit));
        self
    }

    /// Bounds the bytes that tables and searches hold at once.
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Uses at most this many threads. 0, the default, allows one a core.
    pub fn with_threads(mut self, threads: usize) -> Self {
        (self.threads, self.pool) = (threads, Arc::default());
        self
    }

    /// Calls `listener` many times a second while long work runs.
    pub fn with_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Calls `listener` at a fault that need not end the work, such as a checkpoint that could not be saved.
    #[doc(hidden)]
    pub fn with_warnings(mut self, listener: impl Fn(Error) + Send + Sync + 'static) -> Self {
        self.warned = Some(Arc::new(listener));
        self
    }

    /// False if nobody listens.
    #[doc(hidden)]
    pub fn warn(&self, fault: &Error) -> bool {
        self.warned.as_ref().map(|listener| listener(fault.clone())).is_some()
    }

    /// Stops the work that runs under this budget or a clone of it. Any thread may call it.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails if the work is cancelled or out of time.
    pub fn check(&self) -> Result<()> {
        self.leash.as_ref().map_or(Ok(()), Leash::obey)?;
        if self.outer_switch.iter().chain([&self.cancelled]).any(|switch| switch.load(Relaxed)) {
            return Err(Error::new(ErrorKind::Cancelled, text!("budget-interrupted")));
        }
        let turn = self.turns.as_ref().and_then(TurnTimer::turn);
        match self
            .deadline
            .into_iter()
            .chain(self.cutoff)
            .chain(turn)
            .find(|(start, limit)| start.elapsed() >= *limit)
        {
            Some((_, limit)) => Err(Error::new(
                ErrorKind::OutOfTime,
                text!("budget-out-of-time", seconds = limit.as_secs_f64().to_string()),
            )),
            _ => Ok(()),
        }
    }

    /// For a step that can be cancelled by itself. Cancelling this budget stops it too.
    #[doc(hidden)]
    pub fn with_own_switch(&self) -> Self {
        Self { cancelled: Arc::default(), outer_switch: Some(self.cancelled.clone()), ..self.clone() }
    }

    /// For a step that may not use all the time.
    #[doc(hidden)]
    pub fn cut_off_after(&self, seconds: f64) -> Self {
        let left = self.cutoff.map(|(start, limit)| limit.saturating_sub(start.elapsed()));
        let limit = Duration::try_from_secs_f64(seconds).ok().into_iter().chain(left).min();
        Self { cutoff: limit.map(|limit| (Instant::now(), limit)), ..self.clone() }
    }

    /// A last resort, for work that counts its own steps and should end well before this.
    /// Under a time limit, it is this share of what is left instead.
    #[doc(hidden)]
    pub fn with_backstop(&self, seconds: f64, share: f64) -> Self {
        // An unoptimised build takes the same steps, and must come to the same result.
        const SLOWDOWN: f64 = if cfg!(debug_assertions) { 20.0 } else { 1.0 };
        self.cut_off_after(self.seconds_left().map_or(seconds * SLOWDOWN, |left| left * share))
    }

    /// For work that is optional, and not worth starting if it is estimated to take longer.
    #[doc(hidden)]
    pub fn with_patience(&self, seconds: f64) -> Self {
        Self { patience: Some(seconds), ..self.clone() }
    }

    #[doc(hidden)]
    pub fn patience(&self) -> Option<f64> {
        self.patience
    }

    #[doc(hidden)]
    pub fn seconds_left(&self) -> Option<f64> {
        self.deadline.map(|(start, limit)| limit.saturating_sub(start.elapsed()).as_secs_f64())
    }

    /// How many times its usual work a search for a pattern may do. A long time limit raises that above 1.
    #[doc(hidden)]
    pub fn effort(&self) -> f64 {
        const USUAL_SECONDS: f64 = 30.0;
        self.deadline.map_or(1.0, |(_, limit)| (limit.as_secs_f64() / USUAL_SECONDS).clamp(1.0, 100.0))
    }

    /// The default limits, under the cancel switch of `other`.
    #[doc(hidden)]
    pub fn cancelled_with(other: &Self) -> Self {
        Self { cancelled: other.cancelled.clone(), ..Self::default() }
    }

    #[doc(hidden)]
    pub fn has_time_limit(&self) -> bool {
        self.deadline.is_some() && self.patience.is_none()
    }

    #[doc(hidden)]
    pub fn threads(&self) -> usize {
        const MOST_THREADS: usize = 256;
        // Linux answers from three files.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        match self.threads {
            0 => *CORES,
            threads => threads.min(MOST_THREADS),
        }
    }

    /// How many methods may run side by side. Each may use several threads, so under a limit they take turns.
    #[doc(hidden)]
    pub fn methods_at_once(&self) -> usize {
        if self.threads == 0 { self.threads() } else { 1 }
    }

    /// Runs `work` with the number of threads that it may use. If that is more than 1, it may call on rayon.
    /// The threads start when first needed, so work too small to share should say so.
    #[doc(hidden)]
    pub fn on_threads<T: Send>(&self, is_worth_sharing: bool, work: impl FnOnce(usize) -> T + Send) -> T {
        let start = || {
            let threads = self.threads();
            let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
            (threads > 1).then(|| pool.build().ok()).flatten()
        };
        match is_worth_sharing.then(|| self.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.install(|| work(pool.current_num_threads())),
            _ => work(1),
        }
    }

    #[doc(hidden)]
    pub fn report(&self, unit: &'static str, done: u64, total: Option<u64>) {
        let share_done = total.map(|total| done as f64 / total as f64);
        let is_heard = self.leash.as_ref().is_none_or(|leash| leash.hears(share_done));
        if let Some(listener) = self.listener.as_ref().filter(|_| is_heard) {
            listener(Progress { unit, done, total });
        }
    }

    #[doc(hidden)]
    pub fn memory_left(&self) -> u64 {
        self.memory_limit().saturating_sub(self.memory_used.load(Relaxed))
    }

    #[doc(hidden)]
    pub fn has_room_for(&self, bytes: f64) -> bool {
        self.may_hold(self.memory_used.load(Relaxed).saturating_add(bytes.ceil() as u64))
    }

    fn memory_limit(&self) -> u64 {
        self.memory_limit.unwrap_or_else(|| crate::machine::memory_within_reach(limits::DEFAULT_MEMORY, 1))
    }

    /// Asking the machine takes as long as a small job does, so it is not asked about what any machine has.
    fn may_hold(&self, bytes: u64) -> bool {
        const SURE_TO_FIT: u64 = 16 << 20;
        self.memory_limit.is_none() && bytes <= SURE_TO_FIT || bytes <= self.memory_limit()
    }

    /// The share of the memory limit that is in use.
    #[doc(hidden)]
    pub fn share_of_memory_used(&self) -> f64 {
        let used = self.memory_used.load(Relaxed) as f64;
        used / (used + self.memory_left() as f64).max(1.0)
    }

    #[doc(hidden)]
    pub fn admits(&self, cost: Cost) -> bool {
        self.admit(Text::default(), cost).is_ok()
    }

    /// Refuses work before it starts if it cannot fit, or if nobody would wait for it.
    #[doc(hidden)]
    pub fn admit(&self, what: Text, cost: Cost) -> Result<()> {
        const SECONDS_WORTH_WAITING: f64 = 365.0 * 24.0 * 3600.0;
        if !self.has_room_for(cost.bytes) {
            let (needed, limit) = (rough_size(cost.bytes), size_text(self.memory_limit() as f64));
            let message = text!("budget-needs-memory", what, needed, limit);
            return Err(Error::new(ErrorKind::OutOfMemory, message));
        }
        // Under a time limit the clock decides, unless the estimate leaves no hope at all.
        let patience = limits::DEFAULT_PATIENCE_SECONDS
            .max(self.deadline.map_or(0.0, |(_, limit)| limit.as_secs_f64() * 10.0));
        if cost.seconds > self.patience.unwrap_or(patience) {
            let time = rough_duration(cost.seconds);
            return Err(Error::out_of_reach(match cost.seconds < SECONDS_WORTH_WAITING {
                true => text!("budget-needs-time-limit", what, time),
                false => text!("budget-needs-time", what, time),
            }));
        }
        Ok(())
    }
}

/// An estimate, made before work starts. Floats, since refused work can be of any size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
}

impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { seconds: self.seconds + other.seconds, bytes: self.bytes + other.bytes }
    }
}
