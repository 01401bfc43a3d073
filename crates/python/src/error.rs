//! The core's errors as Python exceptions.

use partscore_core::{Dialect, Error, ErrorKind};
use pyo3::prelude::*;

pub fn raise(error: Error) -> PyErr {
    Python::attach(|py| {
        let build = || {
            let arguments = (
                pythonize::pythonize(py, &error)?,
                error.statement(),
                error.render(Dialect::Python),
                error.render(Dialect::CommandLine),
            );
            py.import("partscore._errors")?.call_method1("from_core", arguments)
        };
        build().map_or_else(|failure| failure, PyErr::from_value)
    })
}

pub fn type_error(message: impl Into<String>) -> PyErr {
    raise(Error::new(ErrorKind::Type, message))
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for partscore_core::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(raise)
    }
}
