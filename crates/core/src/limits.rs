//! How many items there may be.

use crate::{Error, Result};

/// The most items that one input may hold. Item positions then fit 31 bits.
pub const MAX_ITEMS: usize = 2_000_000_000;

/// The most items that a table may count. Its pair counts then multiply within 256 bits, and its
/// sizes are exact as floats.
pub const MAX_TOTAL: u64 = 1_000_000_000_000;

/// A position or code as the core stores it. [`MAX_ITEMS`] keeps it in range.
#[expect(clippy::cast_possible_truncation, reason = "inputs are limited to MAX_ITEMS")]
#[inline(always)]
pub const fn narrow(position: usize) -> u32 {
    position as u32
}

/// Refuses an input of more than [`MAX_ITEMS`] items.
pub fn check_item_count(items: usize) -> Result<()> {
    if items > MAX_ITEMS {
        return Err(Error::past_limit("items in one input", MAX_ITEMS as u64));
    }
    Ok(())
}

pub(crate) fn too_many_items() -> Error {
    Error::past_limit("items in all", MAX_TOTAL)
}
