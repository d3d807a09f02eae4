//! Limits, and long work that leaves the interpreter free and answers Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bytesize::ByteSize;
use nimlab::plumbing::{roomy_thread, text};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::errors::{OrRaise, bad_input};
use crate::language::chosen;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "nimlab._engine", name = "Budget")]
pub struct PyBudget {
    pub budget: nimlab::Budget,
    pub time_limit: Option<Duration>,
    #[pyo3(get)]
    pub memory_limit: Option<u64>,
}

#[pymethods]
impl PyBudget {
    #[new]
    #[pyo3(signature = (time_limit, memory_limit, threads))]
    fn new(time_limit: Option<f64>, memory_limit: Option<&str>, threads: Option<usize>) -> PyResult<Self> {
        let time_limit = time_limit.map(duration).transpose()?;
        let memory_limit = memory_limit.map(bytes).transpose()?;
        let budget = nimlab::Budget::default().with_threads(threads.unwrap_or(0)).with_warnings(warn);
        let budget = memory_limit.into_iter().fold(budget, nimlab::Budget::with_memory_limit);
        let budget = time_limit.into_iter().fold(budget, nimlab::Budget::with_time_limit);
        Ok(Self { budget, time_limit, memory_limit })
    }

    fn check(&self) -> PyResult<()> {
        self.budget.check().or_raise()
    }

    fn cancel(&self) {
        self.budget.cancel();
    }
}

impl PyBudget {
    /// Python handles signals only on its main thread and only when asked, so this thread waits and asks.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&nimlab::Budget) -> nimlab::Result<T> + Send,
    ) -> PyResult<T> {
        let done = py.detach(|| {
            thread::scope(|scope| -> PyResult<_> {
                let (working, ended) = mpsc::channel::<()>();
                let worker = roomy_thread().spawn_scoped(scope, || {
                    let _working = working;
                    work(&self.budget)
                })?;
                while ended.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
                    // While the interpreter shuts down there is nobody to ask.
                    Python::try_attach(|py| py.check_signals()).transpose().inspect_err(|_| self.cancel())?;
                }
                Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        });
        done?.or_raise()
    }
}

/// A filter may turn the warning into an exception, which no Python code on this thread could catch.
fn warn(fault: nimlab::Error) {
    Python::try_attach(|py| {
        let arguments = (fault.text().in_language(chosen()), py.get_type::<PyRuntimeWarning>());
        let warned = py.import("warnings").and_then(|warnings| warnings.call_method1("warn", arguments));
        warned.map(drop).unwrap_or_else(|error| error.write_unraisable(py, None));
    });
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    let duration = Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| bad_input(text!("python-time-limit")))
}

fn bytes(size: &str) -> PyResult<u64> {
    let bytes = size.parse::<ByteSize>().ok().map(|size| size.as_u64()).filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| bad_input(text!("python-memory-limit")))
}

/// Unlike `os.cpu_count`, it respects affinity and the quota of a container.
#[pyfunction]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// `nominal` bytes, or less on a machine or in a container that is too small for them.
#[pyfunction]
pub fn memory_within_reach(nominal: u64) -> u64 {
    nimlab::plumbing::memory_within_reach(nominal, 1)
}
