//! Threads for native builds. They live for one call, so a process may fork between calls.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use crate::memory;
use crate::stop::{self, Team};

/// More threads than this only queue for memory.
const MOST_THREADS: usize = 8;
/// The fewest items that repay starting a thread.
const ITEMS_PER_THREAD: usize = 1 << 17;

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

fn available() -> usize {
    static THREADS: OnceLock<usize> = OnceLock::new();
    if cfg!(target_family = "wasm") || IS_WORKER.get() {
        return 1;
    }
    *THREADS.get_or_init(|| {
        let chosen = std::env::var("PARTSCORE_THREADS").ok().and_then(|text| text.parse().ok());
        chosen.unwrap_or_else(|| {
            thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS))
        })
    })
}

/// How many threads repay their start on a pass over `items` items.
pub fn threads_for(items: usize) -> usize {
    match items / ITEMS_PER_THREAD {
        0 | 1 => 1,
        wanted => wanted.min(available()).max(1),
    }
}

/// `0..len` cut into `parts` nearly equal ranges.
pub fn ranges(len: usize, parts: usize) -> Vec<Range<usize>> {
    let step = len.div_ceil(parts);
    (0..parts).map(|part| (part * step).min(len)..((part + 1) * step).min(len)).collect()
}

/// Runs `work` on this thread and on up to `threads - 1` others.
fn run_on(threads: usize, work: &(dyn Fn() + Sync)) {
    let (team, caller, busy) = (Arc::new(Team::default()), thread::current(), AtomicUsize::new(0));
    let take_part = || {
        let was_worker = IS_WORKER.replace(true);
        team.take_part(work);
        IS_WORKER.set(was_worker);
    };
    let help = || {
        take_part();
        busy.fetch_sub(1, Ordering::SeqCst);
        caller.unpark();
    };
    let helpers = if memory::has_room_for_threads(threads - 1) { threads - 1 } else { 0 };
    thread::scope(|scope| {
        for _ in 0..helpers {
            busy.fetch_add(1, Ordering::SeqCst);
            // If the system refuses a thread, the others take its share.
            if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                busy.fetch_sub(1, Ordering::SeqCst);
            }
        }
        take_part();
        // Only this thread can hear of Ctrl-C, so it listens until the others are done.
        team.take_part(|| {
            while busy.load(Ordering::SeqCst) > 0 {
                thread::park_timeout(stop::TIME_BETWEEN_POLLS);
                stop::look();
            }
        });
    });
    team.finish();
}

/// `work` applied to each task, in order. `items` measures the whole job, to size the team.
pub fn map<T: Send, R: Send>(items: usize, tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    map_on(threads_for(items).min(tasks.len()), tasks, work)
}

/// [`map`] with a thread for each task.
pub fn each<T: Send, R: Send>(tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    map_on(tasks.len(), tasks, work)
}

fn map_on<T: Send, R: Send>(threads: usize, tasks: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    if threads <= 1 {
        return tasks.into_iter().map(work).collect();
    }
    let mut results: Vec<Option<R>> = tasks.iter().map(|_| None).collect();
    let queue = Mutex::new(tasks.into_iter().zip(&mut results));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    run_on(threads, &|| {
        while let Some((task, result)) = next() {
            *result = Some(work(task));
        }
    });
    results.into_iter().flatten().collect()
}

/// [`map`] for many small tasks: `work` gets them a slice at a time.
pub fn map_slices<T: Send, R: Send>(
    items: usize,
    mut tasks: Vec<T>,
    work: impl Fn(&mut [T]) -> R + Sync,
) -> Vec<R> {
    let threads = threads_for(items);
    // Several slices a thread even out their costs.
    let length = tasks.len().div_ceil(if threads == 1 { 1 } else { 8 * threads }).max(1);
    map(items, tasks.chunks_mut(length).collect(), work)
}

/// `work` on each of `parts` ranges of `0..len`, a thread each, merged in order.
#[inline]
pub fn reduce<R: Send>(
    len: usize,
    parts: usize,
    work: impl Fn(Range<usize>) -> R + Sync,
    merge: impl FnMut(R, R) -> R,
) -> R {
    match parts {
        1 => work(0..len),
        _ => each(ranges(len, parts), work).into_iter().reduce(merge).expect("there is a part"),
    }
}

/// [`map`] over two tasks.
pub fn both<T: Send, R: Send>(items: usize, tasks: [T; 2], work: impl Fn(T) -> R + Sync) -> [R; 2] {
    if threads_for(items) == 1 {
        return tasks.map(work);
    }
    let mut results = map(items, tasks.into(), work).into_iter();
    std::array::from_fn(|_| results.next().expect("each task has a result"))
}
