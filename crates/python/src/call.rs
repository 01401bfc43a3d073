//! Runs work so that Ctrl-C stops it, a lack of memory raises, and other threads go on.

use partscore_core::stop::{self, Reason};
use partscore_core::words::grouped;
use partscore_core::{self as core, OutOfMemory, Progress};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::error::OrRaise;

fn check_signals() -> Result<(), Reason> {
    Python::attach(|py| py.check_signals()).map_err(|error| Box::new(error) as Reason)
}

fn exception(reason: Reason) -> PyErr {
    if let Some(OutOfMemory { bytes }) = reason.downcast_ref() {
        let megabytes = grouped(bytes.div_ceil(1_000_000) as u64);
        return PyMemoryError::new_err(format!(
            "There is no room for the next step, of up to {megabytes} MB."
        ));
    }
    reason.downcast().map_or_else(|panic| std::panic::resume_unwind(panic), |error: Box<PyErr>| *error)
}

/// Runs work that holds the GIL. Any call that may take long, or take much memory, goes through here.
#[inline]
pub fn watched<R>(work: impl FnOnce() -> PyResult<R>) -> PyResult<R> {
    stop::watched(check_signals, work).map_err(exception)?
}

/// Runs work during which no signal handler may run, within a watched call.
#[inline]
pub fn uninterrupted<R>(work: impl FnOnce() -> R) -> R {
    stop::watched(|| Ok(()), work).unwrap_or_else(|reason| std::panic::resume_unwind(reason))
}

/// Runs work without the GIL.
pub fn detached<R: Send>(py: Python<'_>, work: impl FnOnce() -> core::Result<R> + Send) -> PyResult<R> {
    watched(|| py.detach(work).or_raise())
}

/// [`detached`], unless the work is on so few items that releasing the GIL costs more than it frees.
#[inline]
pub fn sized<R: Send>(
    py: Python<'_>,
    items: u64,
    work: impl FnOnce() -> core::Result<R> + Send,
) -> PyResult<R> {
    if items < 4096 { watched(|| work().or_raise()) } else { detached(py, work) }
}

/// [`detached`] for a batch. An exception in `report` stops it.
pub fn with_progress<R: Send>(
    py: Python<'_>,
    report: Option<Py<PyAny>>,
    work: impl FnOnce(Progress) -> core::Result<R> + Send,
) -> PyResult<R> {
    let mut reported = Ok(());
    let result = detached(py, || {
        work(&mut |done, total| {
            reported = report
                .as_ref()
                .map_or(Ok(()), |report| Python::attach(|py| report.call1(py, (done, total)).map(drop)));
            reported.is_ok()
        })
    });
    reported.and(result)
}
