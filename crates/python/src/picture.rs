//! Pictures as Python values.

use partscore_core::Result;
use partscore_render::{self as render, Picture, Width};
use pyo3::prelude::*;

use crate::call;
use crate::output::{Object, plain};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(plain_svg, module)?)
}

/// A picture's SVG and its shapes.
pub type Drawn<'py> = (String, Object<'py>);

pub fn drawn<'py>(
    py: Python<'py>,
    width: Option<f64>,
    draw: impl FnOnce(Width) -> Result<Picture> + Send,
) -> PyResult<Drawn<'py>> {
    let picture = call::detached(py, || draw(Width::asked(width)?))?;
    Ok((picture.svg(), plain(py, &picture)?))
}

#[pyfunction]
fn plain_svg(svg: &str) -> String {
    render::plain_svg(svg)
}
