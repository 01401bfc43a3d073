//! Turns a library's panic on a damaged file into a fault.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Result, damaged};

/// How many reads are under way. Their threads share this, so it is not local to one.
static GUARDED: AtomicUsize = AtomicUsize::new(0);

/// Where panics cannot unwind they are traps, which JavaScript catches.
pub fn without_panics<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if GUARDED.load(Ordering::SeqCst) == 0 || cfg!(panic = "abort") {
                report(panic);
            }
        }));
    });
    GUARDED.fetch_add(1, Ordering::SeqCst);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    GUARDED.fetch_sub(1, Ordering::SeqCst);
    outcome.unwrap_or_else(|reason| match reason.is::<&str>() || reason.is::<String>() {
        true => Err(damaged("")),
        // Ctrl-C and a lack of memory unwind too.
        false => panic::resume_unwind(reason),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Fault;

    #[test]
    fn a_panic_is_a_fault_and_a_stop_is_not() {
        assert!(matches!(without_panics::<()>(|| panic!("index {}", 7)), Err(Fault::Damaged(_))));
        let stopped = panic::catch_unwind(|| without_panics::<()>(|| panic::resume_unwind(Box::new(7))));
        assert!(stopped.is_err_and(|reason| reason.is::<i32>()));
    }
}
