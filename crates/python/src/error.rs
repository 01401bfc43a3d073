//! Refusals as Python exceptions.

use partscore_core::{Error, ErrorKind};
use partscore_render::{Dialect, Refusal};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

static BUILD_EXCEPTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(build_exceptions_with, module)?)
}

/// `build` gets a refusal's fields and its text for the command line.
#[pyfunction]
fn build_exceptions_with(build: Bound<'_, PyAny>) {
    BUILD_EXCEPTION.get_or_init(build.py(), || build.clone().unbind());
}

pub fn raise(error: Error) -> PyErr {
    Python::attach(|py| {
        let exception = || {
            let build = BUILD_EXCEPTION.get(py).ok_or_else(|| PyValueError::new_err(error.statement()))?;
            let fields = pythonize::pythonize(py, &Refusal::new(&error, Dialect::Python))?;
            build.bind(py).call1((fields, Dialect::CommandLine.message(&error)))
        };
        exception().map_or_else(|failure| failure, PyErr::from_value)
    })
}

pub fn type_error(message: impl Into<String>) -> PyErr {
    raise(Error::new(ErrorKind::Type, message))
}

pub fn changed_size(collection: &str) -> PyErr {
    raise(Error::invalid(format!("A {collection} changed size while it was being read.")))
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for partscore_core::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(raise)
    }
}
