//! The extension module `partscore._native`. It converts values and errors, and decides nothing.

#[cfg(target_os = "linux")]
mod allocator;
mod batch;
mod call;
mod comparison;
mod error;
mod files;
mod input;
mod table;
mod view;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<input::Partition>()?;
    view::register(module)?;
    files::register(module)?;
    batch::register(module)?;
    comparison::register(module)?;
    table::register(module)
}
