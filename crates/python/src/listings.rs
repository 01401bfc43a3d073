//! What the package lists and prints, apart from any comparison.

use partscore_core::words::{self, excerpt};
use partscore_core::{MAX_TOTAL, MEASURES, Mean};
use partscore_render::{self as render, Field, Medium, OutputFormat};
use partscore_study::{Call, OPTIONS, OptionSpec, Shape, Topic, defaults};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyFrozenSet, PyInt, PyString, PyTuple};
use serde::Serialize;

use crate::error::OrRaise;
use crate::output::{Object, plain};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MEASURE_IDS", PyFrozenSet::new(module.py(), MEASURES.iter().map(|measure| measure.id))?)?;
    module.add("MEANS", PyTuple::new(module.py(), Mean::ALL.iter().map(|mean| mean.name()))?)?;
    module
        .add("FORMATS", PyTuple::new(module.py(), OutputFormat::ALL.iter().map(|format| format.name()))?)?;
    module.add("DEFAULT_LEVEL", defaults::LEVEL)?;
    module.add("MAX_TOTAL", MAX_TOTAL)?;
    module.add("DEFAULT_TOP", defaults::TOP)?;
    module.add_function(wrap_pyfunction!(catalogue, module)?)?;
    module.add_function(wrap_pyfunction!(write_catalogue, module)?)?;
    module.add_function(wrap_pyfunction!(options, module)?)?;
    module.add_function(wrap_pyfunction!(first_rows, module)?)?;
    module.add_function(wrap_pyfunction!(names_a_distance, module)?)?;
    module.add_function(wrap_pyfunction!(printable, module)?)
}

#[pyfunction]
fn catalogue(py: Python<'_>) -> PyResult<Object<'_>> {
    plain(py, &MEASURES)
}

#[pyfunction]
fn write_catalogue(format: &str) -> PyResult<String> {
    OutputFormat::parse(format).map(render::measures).or_raise()
}

/// Every option of the command line, twins included.
#[pyfunction]
fn options(py: Python<'_>) -> PyResult<Object<'_>> {
    #[derive(Serialize)]
    struct Flag {
        name: String,
        topic: Topic,
        twin_of: Option<&'static str>,
        words: Vec<&'static str>,
        is_number: bool,
        takes_several: bool,
        help: &'static str,
    }
    let flag = |spec: &OptionSpec, name: String| Flag {
        topic: spec.topic,
        twin_of: (name != spec.name).then_some(spec.name),
        words: spec.words(),
        is_number: matches!(spec.shape, Shape::Integer | Shape::IntegerOr(_) | Shape::Number),
        takes_several: spec.takes_several(name != spec.name),
        help: spec.help,
        name,
    };
    let flags = OPTIONS
        .iter()
        .flat_map(|spec| spec.names(Call::ReadTogether).into_iter().map(move |name| flag(spec, name)));
    plain(py, &Vec::from_iter(flags))
}

pub fn medium(html: bool) -> Medium {
    if html { Medium::Notebook } else { Medium::Prompt }
}

#[pyfunction]
fn first_rows(header: Vec<String>, rows: Vec<Vec<Object>>, total: usize, html: bool) -> String {
    let field = |value: &Object| match value.cast::<PyFloat>() {
        Ok(number) => Field::Score(Some(number.value())),
        Err(_) if value.is_none() || value.is_instance_of::<PyInt>() => {
            Field::Figure(excerpt(&value.to_string()))
        }
        Err(_) => Field::Text(excerpt(&value.to_string())),
    };
    medium(html).first_rows(&header, rows.iter().map(|row| row.iter().map(field).collect()).collect(), total)
}

#[pyfunction]
fn names_a_distance(name: &str) -> bool {
    partscore_io::names_a_distance(name)
}

#[pyfunction]
fn printable(text: &Bound<'_, PyString>) -> String {
    words::printable(&text.to_string_lossy())
}
