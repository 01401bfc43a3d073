//! From a file's bytes to its sheets.

use std::borrow::Cow;

use partscore_core::Result;

use crate::bytes::{Foreign, decode, unpack};
use crate::options::Format;
use crate::sheet::Sheet;
use crate::text;

/// One sheet for each layout that accounts for the whole file. There is at least one.
///
/// All later steps see only sheets. So a binary format needs just an arm here, and a reader that
/// fills a [`crate::sheet::SheetBuilder`].
pub fn sheets(bytes: Cow<[u8]>, format: &Format) -> Result<Vec<Sheet>> {
    let bytes = unpack(bytes)?;
    match Foreign::of(&bytes) {
        Some(foreign) => Err(foreign.refusal()),
        None => text::read(&decode(&bytes, format.encoding)?, format),
    }
}
