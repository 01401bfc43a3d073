//! The extension module `partscore._native`. It converts values and errors, and decides nothing.
//!
//! The package in `py/partscore` is its only caller, and it imports nothing from there.

#[cfg(target_os = "linux")]
mod allocator;
mod batch;
mod call;
mod comparison;
mod error;
mod files;
mod input;
mod listings;
mod output;
mod picture;
mod settings;
mod study;
mod sweep;
mod table;

use pyo3::prelude::*;

// Lists and dicts are read through borrowed references, which only the GIL keeps alive.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    batch::register(module)?;
    comparison::register(module)?;
    error::register(module)?;
    input::register(module)?;
    listings::register(module)?;
    picture::register(module)?;
    study::register(module)?;
    sweep::register(module)?;
    table::register(module)
}
