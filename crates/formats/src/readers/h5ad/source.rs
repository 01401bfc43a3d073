//! The file as the HDF5 library reads it: a few bytes at a time, from several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hdf5_pure::{FormatError, Source};

use crate::readers::{Cursor, Job};

const LANES: usize = 8;

/// Threads that started together get different lanes, which share no blocks and no cache line.
#[repr(align(128))]
struct Lane(Mutex<Cursor>);

pub struct Lanes {
    size: u64,
    lanes: [Lane; LANES],
}

impl Lanes {
    pub fn new(job: &Job) -> Self {
        Self { size: job.file.size(), lanes: std::array::from_fn(|_| Lane(Mutex::new(job.cursor()))) }
    }

    fn cursor(&self) -> MutexGuard<'_, Cursor> {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        thread_local!(static OWN: usize = THREADS.fetch_add(1, Ordering::Relaxed) % LANES);
        self.lanes[OWN.with(|&own| own)].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Lanes {
    fn len(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), FormatError> {
        self.cursor().fill(offset, buffer).map_err(|cause| FormatError::Source(cause.to_string()))
    }

    fn read_exact_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, FormatError> {
        self.cursor().bytes_at(offset, length).map_err(|cause| FormatError::Source(cause.to_string()))
    }
}
