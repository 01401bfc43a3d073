//! From a file's content to its sheets.

use std::borrow::Cow;
use std::sync::Arc;

use partscore_core::{Result, ensure_room};

use crate::bytes::{Foreign, decode, unpack};
use crate::containers::{self, Opened};
use crate::content::{Content, start};
use crate::limits::check_line_lengths;
use crate::options::Format;
use crate::sheet::Sheet;
use crate::text;

/// What a file turns out to be.
pub enum FileKind<'a> {
    /// In some encoding.
    Text(Cow<'a, [u8]>),
    Container(Opened),
}

/// One sheet for each layout that accounts for the whole file. There is at least one.
/// All later steps see only sheets.
pub fn sheets(content: Content, format: &Format) -> Result<Vec<Sheet>> {
    match kind(content, format)? {
        FileKind::Text(bytes) => text::read(&decode(&bytes, format.encoding)?, format),
        FileKind::Container(file) => file.sheets(format),
    }
}

pub fn kind<'a>(content: Content<'a>, format: &Format) -> Result<FileKind<'a>> {
    let bytes = match content.opened()? {
        Content::Held(bytes) => unpack(bytes)?,
        Content::Left(file) => {
            let container =
                containers::by_signature(&start(&*file)?).ok_or_else(|| Foreign::UNKNOWN.refusal())?;
            return Ok(FileKind::Container(Opened { container, file }));
        }
    };
    if let Some(container) = containers::by_signature(&bytes) {
        return Ok(FileKind::Container(Opened { container, file: Arc::new(owned(bytes)) }));
    }
    if let Some((container, declared)) = containers::by_root_element(&bytes, format.encoding) {
        let text = decode(&bytes, format.encoding.or(declared))?;
        return Ok(FileKind::Container(Opened { container, file: Arc::new(owned(text.as_bytes().into())) }));
    }
    check_line_lengths(&bytes)?;
    Foreign::of(&bytes).map_or(Ok(FileKind::Text(bytes)), |foreign| Err(foreign.refusal()))
}

fn owned(bytes: Cow<[u8]>) -> Vec<u8> {
    if let Cow::Borrowed(bytes) = bytes {
        ensure_room(bytes.len(), 1);
    }
    bytes.into_owned()
}
