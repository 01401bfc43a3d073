//! A file's content: held whole, or left where it is so that only parts need be read.

use std::borrow::Cow;
use std::sync::Arc;

use partscore_core::{Error, Result, checkpoint, ensure_room};
use partscore_formats::Seekable;

use crate::containers;
use crate::limits::check_file_size;

/// A file up to this size is held whatever its format, so that a copy of it is known for one.
const SMALL: u64 = 1 << 20;
/// How much is read between two chances to stop.
const STEP: usize = 1 << 24;

#[derive(Clone)]
pub enum Content<'a> {
    Held(Cow<'a, [u8]>),
    Left(Arc<dyn Seekable>),
}

impl Content<'_> {
    /// The content, held unless its format can be read in parts.
    pub fn opened(self) -> Result<Self> {
        let Self::Left(file) = &self else { return Ok(self) };
        if file.size() > SMALL && containers::by_signature(&start(&**file)?).is_some() {
            return Ok(self);
        }
        check_file_size(file.size())?;
        let size = usize::try_from(file.size()).unwrap_or_default();
        ensure_room(size, 1);
        let mut bytes = vec![0; size];
        // Even an empty file is read, since a folder may pass for one.
        for offset in (0..size.max(1)).step_by(STEP) {
            checkpoint(STEP);
            file.read_at(offset as u64, &mut bytes[offset..size.min(offset + STEP)]).map_err(unreadable)?;
        }
        Ok(Self::Held(bytes.into()))
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Held(bytes) => bytes.len(),
            Self::Left(file) => usize::try_from(file.size()).unwrap_or(usize::MAX),
        }
    }

    /// Files that were left in place are never compared, which would read them whole.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Held(mine), Self::Held(theirs)) => mine == theirs,
            (Self::Left(mine), Self::Left(theirs)) => Arc::ptr_eq(mine, theirs),
            _ => false,
        }
    }

    /// A copy, for which there is room.
    pub fn copy(&self) -> Self {
        if let Self::Held(Cow::Owned(bytes)) = self {
            ensure_room(bytes.len(), 1);
        }
        self.clone()
    }
}

/// The first bytes of a file that is not small.
pub fn start(file: &dyn Seekable) -> Result<[u8; 8]> {
    let mut start = [0; 8];
    file.read_at(0, &mut start).map(|()| start).map_err(unreadable)
}

fn unreadable(_: std::io::Error) -> Error {
    Error::invalid("It cannot be opened. It may be a folder, or have changed since you chose it.")
}
