//! What the reader refuses for its size. The core limits the number of items.

use partscore_core::{Error, Result};

/// The most bytes that are read of one file, after decompression.
pub const FILE_BYTES: u64 = if usize::BITS < 64 { 1 << 30 } else { 1 << 32 };
/// The most bytes in one line, which may hold a whole cluster or a whole JSON document.
pub const LINE_BYTES: usize = 1 << 28;
/// The most columns in a table.
pub const COLUMNS: usize = 100_000;
/// The most attributes among the nodes of a GML file or the objects of a JSON file.
pub const ATTRIBUTES: usize = 1_000;
/// The most attributes that such items may lack between them, since each takes a cell.
pub const ABSENT_ATTRIBUTES: usize = 100_000_000;
/// The most brackets that may be open at once in JSON or GML.
pub const NESTING: usize = 100;

/// Refuses a file of more than [`FILE_BYTES`].
pub fn check_file_size(bytes: u64) -> Result<()> {
    if bytes > FILE_BYTES {
        return Err(Error::past_limit("bytes in the file", FILE_BYTES));
    }
    Ok(())
}

/// Refuses a long line, looking at little of the text.
pub(crate) fn check_line_lengths(text: &[u8]) -> Result<()> {
    let mut rest = text;
    while let Some(window) = rest.get(..=LINE_BYTES) {
        let end = memchr::memrchr2(b'\n', b'\r', window)
            .ok_or_else(|| Error::past_limit("bytes in one line", LINE_BYTES as u64))?;
        rest = &rest[end + 1..];
    }
    Ok(())
}

pub(crate) fn check_width(columns: usize) -> Result<()> {
    check(columns, COLUMNS, "columns")
}

pub(crate) fn check_depth(open_brackets: usize) -> Result<()> {
    check(open_brackets, NESTING, "levels of nesting")
}

pub(crate) fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    if count > limit {
        return Err(Error::past_limit(what, limit as u64));
    }
    Ok(())
}
