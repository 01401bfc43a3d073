//! Rust ends the process when an allocation fails. So each step that needs much memory first asks
//! whether it is there, and otherwise unwinds to [`crate::stop::watched`].

use crate::parallel;

/// The reason that work stops with when a step would not fit.
pub struct OutOfMemory {
    pub bytes: usize,
}

/// A step that needs less lives on the spare room of the others.
const LARGE: usize = 2 << 20;
/// Covers small steps. It also exceeds any block that glibc keeps, so asking disturbs no heap.
const SPARE: usize = 40 << 20;
/// The address space that a new thread takes for its stack and its own heap.
const FOR_A_THREAD: usize = 72 << 20;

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
    let spare = SPARE + FOR_A_THREAD * (parallel::threads_for(usize::MAX) - 1);
    let mut trial = Vec::<u8>::new();
    if trial.try_reserve_exact(bytes.saturating_add(spare)).is_err() {
        std::panic::resume_unwind(Box::new(OutOfMemory { bytes }));
    }
    std::hint::black_box(trial);
}
