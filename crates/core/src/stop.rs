//! Stops long work from outside, as Ctrl-C must.
//!
//! Loops call [`checkpoint`], which unwinds to the nearest [`watched`]. Scores are computed lazily
//! and deep inside formulas, so a `Result` would have to run through all of them. A value that was
//! being cached stays unset, and is computed afresh when it is next asked for.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Why work was stopped: what a [`Poll`] returned, a lack of memory, or a panic.
pub type Reason = Box<dyn Any + Send>;
/// Asks the host whether to go on. It is only called on the thread that started the work.
pub type Poll = fn() -> Result<(), Reason>;

const STEPS_BETWEEN_LOOKS: usize = 1 << 16;
pub(crate) const TIME_BETWEEN_POLLS: Duration = Duration::from_millis(25);

thread_local! {
    static STEPS: Cell<usize> = const { Cell::new(0) };
    /// The host's poll, and when it is next due. Short work never reads the clock.
    static WATCH: Cell<Option<(Poll, Option<Instant>)>> = const { Cell::new(None) };
    static TEAM: RefCell<Option<Arc<Team>>> = const { RefCell::new(None) };
}

/// Runs `work`, asking `poll` now and then whether to go on.
pub fn watched<R>(poll: Poll, work: impl FnOnce() -> R) -> Result<R, Reason> {
    let outer = WATCH.replace(Some((poll, None)));
    let result = catch_unwind(AssertUnwindSafe(work));
    WATCH.set(outer);
    result
}

/// Tells that about this many simple steps were taken. The work may end here.
#[inline]
pub fn checkpoint(steps: usize) {
    let is_time = STEPS.with(|taken| {
        let total = taken.get().saturating_add(steps);
        taken.set(if total < STEPS_BETWEEN_LOOKS { total } else { 0 });
        total >= STEPS_BETWEEN_LOOKS
    });
    if is_time {
        look();
    }
}

/// [`checkpoint`] for a tight loop that knows its position.
#[inline(always)]
pub fn checkpoint_at(position: usize) {
    const STRIDE: usize = 1024;
    if position % STRIDE == STRIDE - 1 {
        checkpoint(8 * STRIDE);
    }
}

#[cold]
pub(crate) fn look() {
    if TEAM.with_borrow(|team| team.as_ref().is_some_and(|team| team.has_stopped())) {
        resume_unwind(Box::new(()));
    }
    let Some((poll, due)) = WATCH.get() else { return };
    if due.is_some_and(|due| Instant::now() < due) {
        return;
    }
    if let Some(Err(reason)) = due.map(|_| poll()) {
        resume_unwind(reason);
    }
    WATCH.set(Some((poll, Some(Instant::now() + TIME_BETWEEN_POLLS))));
}

/// Threads that share a job. When one stops, all do.
#[derive(Default)]
pub(crate) struct Team(Mutex<Option<Reason>>);

impl Team {
    fn has_stopped(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_some()
    }

    /// Does one member's share on this thread.
    pub fn take_part(self: &Arc<Self>, work: impl FnOnce()) {
        let outer = TEAM.replace(Some(Arc::clone(self)));
        if let Err(reason) = catch_unwind(AssertUnwindSafe(work)) {
            self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(reason);
        }
        TEAM.set(outer);
    }

    /// Goes on unwinding with the first member's reason, if any stopped.
    pub fn finish(&self) {
        let reason = self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
        reason.into_iter().for_each(|reason| resume_unwind(reason));
    }
}
