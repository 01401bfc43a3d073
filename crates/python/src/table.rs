//! Tables as Python holds them: two lists of labels and three arrays of cells.

use partscore_core::{Comparison, Label, Margin, Table, Unlabelled};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyList, PyTuple};

use crate::call::{self, Choices, Inputs};
use crate::input::label_object;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(tabulate, module)?)?;
    module.add_function(wrap_pyfunction!(runs_of, module)?)?;
    module.add_function(wrap_pyfunction!(shifted, module)?)
}

/// An `array.array` of the narrowest signed type that holds the numbers.
pub fn to_array(py: Python<'_>, numbers: impl Iterator<Item = i64> + Clone) -> PyResult<Bound<'_, PyAny>> {
    let bits = numbers.clone().fold(0, |bits, number| bits | (number ^ (number >> 63)));
    macro_rules! pack {
        ($int:ty) => {
            numbers
                .flat_map(|number| <$int>::try_from(number).unwrap_or_default().to_ne_bytes())
                .collect::<Vec<u8>>()
        };
    }
    let (code, bytes) = match bits {
        ..0x80 => ("b", pack!(i8)),
        0x80..0x8000 => ("h", pack!(i16)),
        0x8000..0x8000_0000 => ("i", pack!(i32)),
        _ => ("q", pack!(i64)),
    };
    py.import("array")?.call_method1("array", (code, PyBytes::new(py, &bytes)))
}

/// The label of a row or column. In a `scored` table the missing ones are a cluster like any other,
/// so they need a label that is not itself missing.
pub fn label<'py>(py: Python<'py>, margin: &Margin, at: usize, scored: bool) -> PyResult<Bound<'py, PyAny>> {
    static UNLABELLED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let unlabelled = |reason: Unlabelled, number| {
        UNLABELLED.import(py, "partscore._table", "Unlabelled")?.call1((reason.to_string(), number))
    };
    match margin.labels()[at] {
        Label::Key(key) if scored && key < 0 && margin.source().value(key).is_none() => {
            unlabelled(Unlabelled::Missing, None)
        }
        Label::Key(key) => label_object(py, margin.source(), key),
        Label::Alone(reason, number) => unlabelled(reason, Some(number)),
    }
}

/// The labels of the rows and of the columns.
pub fn labels<'py>(py: Python<'py>, table: &Table, scored: bool) -> PyResult<[Bound<'py, PyList>; 2]> {
    let list = |margin: &Margin| {
        PyList::new(
            py,
            (0..margin.len()).map(|at| label(py, margin, at, scored)).collect::<PyResult<Vec<_>>>()?,
        )
    };
    Ok([list(table.clusters())?, list(table.classes())?])
}

/// The row, the column and the count of each cell.
pub fn cells<'py>(py: Python<'py>, table: &Table) -> PyResult<[Bound<'py, PyAny>; 3]> {
    let cells = table.cells().iter();
    Ok([
        runs_of(py, (0..table.clusters().len()).map(|row| table.span(row).end).collect())?,
        to_array(py, cells.clone().map(|cell| cell.class.into()))?,
        to_array(py, cells.map(|cell| cell.count.cast_signed()))?,
    ])
}

/// 0 up to the first end, 1 up to the second, and so on.
#[pyfunction]
fn runs_of(py: Python<'_>, ends: Vec<usize>) -> PyResult<Bound<'_, PyAny>> {
    let mut numbers = Vec::new();
    (0..).zip(ends).for_each(|(run, end): (i32, _)| numbers.resize(end, run));
    to_array(py, numbers.iter().map(|&run| run.into()))
}

#[pyfunction]
fn tabulate<'py>(
    partition: &Bound<'py, PyAny>,
    gt: &Bound<'py, PyAny>,
    weights: Option<&Bound<'py, PyAny>>,
    choices: Choices<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    let (py, unmatched) = (partition.py(), call::options(&choices)?.unmatched);
    let inputs = Inputs::read(py, &[partition, gt], weights, false)?;
    let table =
        inputs.run(py, |sides, weights| Comparison::tabulate(&sides[0], &sides[1], weights, unmatched))?;
    let ([clusters, classes], [rows, columns, counts]) = (labels(py, &table, false)?, cells(py, &table)?);
    (clusters, classes, rows, columns, counts).into_pyobject(py)
}

/// Arrays laid end to end, each with a number added to it.
#[pyfunction]
fn shifted<'py>(py: Python<'py>, pieces: Vec<(Bound<'py, PyAny>, i64)>) -> PyResult<Bound<'py, PyAny>> {
    let mut all = Vec::new();
    for (piece, shift) in pieces {
        let numbers = crate::input::Partition::read(&piece, false)?.labels.keys;
        numbers.for_each_block(0..numbers.len(), |_, keys| all.extend(keys.iter().map(|key| key + shift)));
    }
    to_array(py, all.iter().copied())
}
