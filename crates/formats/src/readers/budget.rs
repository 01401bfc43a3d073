//! Caps what one request may unpack, since a small file can stand for any amount.

use std::sync::atomic::{AtomicU64, Ordering};

use partscore_core::{checkpoint, ensure_room};

use super::Result;
use crate::Fault;

pub struct Budget(AtomicU64);

impl Budget {
    pub fn new(bytes: u64) -> Self {
        Self(bytes.into())
    }

    /// To be called before `count` things of `bytes_each` are held.
    pub fn spend(&self, count: usize, bytes_each: usize) -> Result<()> {
        self.pass((count as u64).saturating_mul(bytes_each as u64))?;
        ensure_room(count, bytes_each);
        Ok(())
    }

    /// For bytes that are unpacked but not held.
    pub fn pass(&self, bytes: u64) -> Result<()> {
        checkpoint(usize::try_from(bytes).unwrap_or(usize::MAX));
        let left = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes));
        left.map(drop).map_err(|_| Fault::TooLarge)
    }
}
