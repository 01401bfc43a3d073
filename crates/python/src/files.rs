//! Loads the files that a call names.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use partscore_core::checkpoint;
use partscore_io::{Seekable, Source, limits};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::raise;

/// How much is read between two chances to stop.
const STEP: usize = 1 << 22;

#[derive(FromPyObject)]
pub enum Content {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

/// A file that is opened for each read, so that thousands can wait their turn.
struct OnDisk {
    path: PathBuf,
    size: u64,
}

impl Seekable for OnDisk {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}

/// Each file is a name and its content.
pub fn load(files: Vec<&(String, Content)>) -> PyResult<Vec<Source<'_>>> {
    let mut on_disk: HashMap<&Path, Arc<OnDisk>> = HashMap::new();
    let mut sources = Vec::new();
    for (name, content) in files {
        sources.push(match content {
            Content::Bytes(bytes) => Source::new(name, &**bytes),
            Content::Path(path) => {
                let file = File::open(path).map_err(|cause| os_error(&cause, path))?;
                match file.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0) {
                    Some(metadata) => {
                        let found = || Arc::new(OnDisk { path: path.clone(), size: metadata.len() });
                        Source::seekable(name, on_disk.entry(path).or_insert_with(found).clone())
                    }
                    None => Source::new(name, read_stream(name, &file, path)?),
                }
            }
        });
    }
    Ok(sources)
}

/// A pipe has no size, and may have no end.
fn read_stream(name: &str, file: &File, path: &Path) -> PyResult<Vec<u8>> {
    let mut bytes = Vec::new();
    while file.take(STEP as u64).read_to_end(&mut bytes).map_err(|cause| os_error(&cause, path))? > 0 {
        limits::check_file_size(bytes.len() as u64).map_err(|error| raise(error.in_input(name)))?;
        checkpoint(STEP);
    }
    Ok(bytes)
}

/// The exception that `open` or `read` would raise.
fn os_error(cause: &io::Error, path: &Path) -> PyErr {
    if cause.kind() == io::ErrorKind::OutOfMemory {
        return io::Error::from(cause.kind()).into();
    }
    let text = cause.to_string();
    let text = text.split(" (os error").next().unwrap_or_default().to_owned();
    let (code, path) = (cause.raw_os_error(), path.as_os_str().to_owned());
    // The fourth argument is Windows' own code, from which Python derives the first.
    PyOSError::new_err((code, text, path, code))
}
