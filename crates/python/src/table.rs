//! Tables as Python holds them: two lists of labels and three arrays of cells.

use partscore_core::{Label, Margin, Table, Unlabelled, ensure_room};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::call;
use crate::input::{Labelling, label_object};
use crate::output::{OBJECT_BYTES, Object, array, list};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(runs_of, module)?)?;
    module.add_function(wrap_pyfunction!(shifted, module)?)
}

/// The groups of one side that have no label of the user's: the position, the reason and, for a
/// singleton, its number.
type Unnamed = Vec<(usize, String, Option<u32>)>;
/// One side's labels, with `None` for those that are [`Unnamed`].
pub type Groups<'py> = (Bound<'py, PyList>, Unnamed);
/// The groups of each side, and the row, column and count of each cell.
pub type Contents<'py> = ([Groups<'py>; 2], [Object<'py>; 3]);

pub fn label<'py>(py: Python<'py>, margin: &Margin, at: usize) -> PyResult<Object<'py>> {
    margin.labels()[at]
        .key()
        .map_or_else(|| Ok(py.None().into_bound(py)), |key| label_object(py, margin.source(), key))
}

pub fn groups<'py>(py: Python<'py>, margin: &Margin) -> PyResult<Groups<'py>> {
    let unnamed = |(at, label): (usize, &Label)| match *label {
        Label::Alone(reason, number) => Some((at, reason.to_string(), Some(number))),
        Label::Key(key) if key < 0 && margin.source().value(key).is_none() => {
            Some((at, Unlabelled::Missing.to_string(), None))
        }
        // Items outside a sample have no class, so a table that is scored again asks about them.
        Label::Key(_) | Label::Outside => None,
    };
    let labels = list(py, margin.len(), |at| label(py, margin, at))?;
    ensure_room(margin.labels().iter().filter(|label| label.key().is_none()).count(), 5 * OBJECT_BYTES);
    Ok((labels, margin.labels().iter().enumerate().filter_map(unnamed).collect()))
}

pub fn cells<'py>(py: Python<'py>, table: &Table) -> PyResult<[Object<'py>; 3]> {
    let cells = table.cells().iter();
    Ok([
        array(py, table.cell_rows().iter().map(|&row| row.into()))?,
        array(py, cells.clone().map(|cell| cell.class.into()))?,
        array(py, cells.map(|cell| cell.count.cast_signed()))?,
    ])
}

pub fn contents<'py>(py: Python<'py>, table: &Table) -> PyResult<Contents<'py>> {
    Ok(([groups(py, table.clusters())?, groups(py, table.classes())?], cells(py, table)?))
}

/// 0 up to the first end, 1 up to the second, and so on.
#[pyfunction]
fn runs_of(py: Python<'_>, ends: Vec<usize>) -> PyResult<Object<'_>> {
    call::watched(|| {
        let total = ends.last().copied().unwrap_or(0);
        ensure_room(total, 4);
        let mut numbers = Vec::with_capacity(total);
        (0..).zip(ends).for_each(|(run, end): (i32, _)| numbers.resize(end, run));
        array(py, numbers.iter().map(|&run| run.into()))
    })
}

/// Columns of integers laid end to end, each with a number added to it.
#[pyfunction]
fn shifted<'py>(py: Python<'py>, pieces: Vec<(PyRef<Labelling>, i64)>) -> PyResult<Object<'py>> {
    call::watched(|| {
        let total = pieces.iter().map(|(piece, _)| piece.labels.len()).sum();
        ensure_room(total, 8);
        let mut all = Vec::with_capacity(total);
        for (piece, shift) in &pieces {
            let numbers = &piece.labels.keys;
            numbers
                .for_each_block(0..numbers.len(), |_, keys| all.extend(keys.iter().map(|key| key + shift)));
        }
        array(py, all.iter().copied())
    })
}
