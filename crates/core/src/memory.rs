//! Rust ends the process when an allocation fails. So each step that needs much memory first asks
//! whether it is there, and otherwise unwinds to [`crate::stop::watched`].

use std::cell::Cell;

/// The reason that work stops with when a step would not fit.
pub struct OutOfMemory {
    pub bytes: usize,
}

/// A step that needs less lives on the spare room of the others.
const LARGE: usize = 2 << 20;
/// Covers small steps. It also exceeds any block that glibc keeps, so asking disturbs no heap.
const SPARE: usize = 40 << 20;
/// The address space that a new thread takes for its stack, its own heap and steps of its own.
const FOR_A_THREAD: usize = 200 << 20;

thread_local! {
    /// The latest large step's need.
    static PROMISED: Cell<usize> = const { Cell::new(0) };
}

/// Stops the work unless `count` things of `bytes_each` can be allocated now.
#[inline]
pub fn ensure_room(count: usize, bytes_each: usize) {
    let bytes = count.saturating_mul(bytes_each);
    // JavaScript cannot unwind. There the failure is a trap, after which the module is started again.
    if bytes >= LARGE && !cfg!(target_os = "unknown") {
        try_allocating(bytes);
    }
}

/// [`ensure_room`] for a collection that grows, to be called with its length before each addition.
#[inline(always)]
pub fn ensure_room_to_grow(len: usize, bytes_each: usize) {
    // Before the length next doubles, so may the storage, and the old is freed only afterwards.
    if len.is_power_of_two() {
        ensure_room(len, 4 * bytes_each);
    }
}

#[cold]
fn try_allocating(bytes: usize) {
    if !has_room(bytes) {
        std::panic::resume_unwind(Box::new(OutOfMemory { bytes }));
    }
    PROMISED.set(bytes);
}

/// Whether more threads would leave the room that the step under way was promised.
pub(crate) fn has_room_for_threads(count: usize) -> bool {
    has_room(PROMISED.get().saturating_add(count * FOR_A_THREAD))
}

fn has_room(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let fits = trial.try_reserve_exact(bytes.saturating_add(SPARE)).is_ok();
    std::hint::black_box(trial);
    fits
}
