//! Loads the files that a call names.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use partscore_core::{checkpoint, parallel};
use partscore_io::{Source, limits};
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

/// Each file is a name and its content.
pub fn load(files: Vec<&(String, Content)>) -> PyResult<Vec<Source<'_>>> {
    let size = |(_, content): &&(String, Content)| match content {
        Content::Path(path) => path.metadata().map_or(0, |metadata| metadata.len()),
        Content::Bytes(_) => 0,
    };
    let size = usize::try_from(files.iter().map(size).sum::<u64>()).unwrap_or(usize::MAX);
    parallel::map(size, files, source).into_iter().collect()
}

fn source((name, content): &(String, Content)) -> PyResult<Source<'_>> {
    Ok(match content {
        Content::Bytes(bytes) => Source::new(name, &**bytes),
        Content::Path(path) => Source::new(name, read(name, path)?),
    })
}

fn read(name: &str, path: &Path) -> PyResult<Vec<u8>> {
    let check_size = |size| limits::check_file_size(size).map_err(|error| raise(error.in_input(name)));
    let file = File::open(path).map_err(|cause| os_error(&cause, path))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    check_size(size)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(size).unwrap_or_default()).map_err(io::Error::from)?;
    // A pipe has no size, and may have no end.
    while (&file).take(STEP as u64).read_to_end(&mut bytes).map_err(|cause| os_error(&cause, path))? > 0 {
        check_size(bytes.len() as u64)?;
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
