//! Where the two sides differ, as Python columns. Clusters and classes go as positions in the table.

use partscore_core::Comparison;
use partscore_core::explain::{BestMatch, Group};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::error::OrRaise;
use crate::input::id_object;

/// The ids of these items: the user's own, or else their positions.
pub fn item_ids<'py>(
    py: Python<'py>,
    whole: &super::Comparison,
    chosen: impl Iterator<Item = usize>,
) -> PyResult<Bound<'py, PyAny>> {
    if let Some(index) = &whole.index {
        return index.bind(py).call_method1("take", (Vec::from_iter(chosen),))?.call_method0("tolist");
    }
    let items = whole.inner.items().or_raise()?;
    let id = |item: usize| match items.id_source(item) {
        Some((ids, at)) => id_object(py, ids, at),
        None => item.into_bound_py_any(py),
    };
    Ok(PyList::new(py, chosen.map(id).collect::<PyResult<Vec<_>>>()?)?.into_any())
}

pub fn best_matches<'py>(py: Python<'py>, subject: &str, rows: &[BestMatch]) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    macro_rules! column {
        ($name:expr, $($field:ident).+) => {
            columns.set_item($name, PyList::new(py, rows.iter().map(|row| row.$($field).+))?)?
        };
    }
    column!(subject, group.index);
    column!("size", group.size);
    column!("best_match", best_match.index);
    column!("overlap", overlap);
    column!("precision", precision);
    column!("recall", recall);
    column!("f1", f1);
    column!("part_count", part_count);
    column!("wrong_pairs", wrong_pairs);
    Ok(columns)
}

/// The matched pairs, the unmatched clusters and classes, and the matched items.
pub fn matching<'py>(py: Python<'py>, comparison: &Comparison) -> PyResult<Bound<'py, PyAny>> {
    let matched = py.detach(|| comparison.matched_pairs());
    let pairs: Vec<(u32, u32)> =
        matched.pairs.iter().map(|pair| (pair.cluster.index, pair.gt_class.index)).collect();
    let positions = |groups: &[Group]| Vec::from_iter(groups.iter().map(|group| group.index));
    (
        pairs,
        positions(&matched.unmatched_clusters),
        positions(&matched.unmatched_classes),
        matched.matched_items,
    )
        .into_bound_py_any(py)
}

/// The partition's ids, if it has any, and the table row of each of its items.
pub fn partition_clusters<'py>(py: Python<'py>, whole: &super::Comparison) -> PyResult<Bound<'py, PyAny>> {
    let (items, partition) = (whole.inner.items().or_raise()?, &whole.inner.inputs()[0]);
    let own = 0..partition.labels.len();
    let ids = (partition.ids.is_some() || whole.index.is_some())
        .then(|| item_ids(py, whole, own.clone()))
        .transpose()?;
    let rows: Vec<usize> = whole.inner.table().entries().map(|(cluster, _)| cluster).collect();
    (ids, Vec::from_iter(own.map(|item| Some(rows[items.cell(item)?])))).into_bound_py_any(py)
}

pub fn item_scores<'py>(py: Python<'py>, whole: &super::Comparison) -> PyResult<Bound<'py, PyDict>> {
    let scores = py.detach(|| whole.inner.item_scores()).or_raise()?;
    let columns = PyDict::new(py);
    columns.set_item("id", item_ids(py, whole, scores.item.iter().map(|&item| item as usize))?)?;
    columns.set_item("cluster", scores.cluster)?;
    columns.set_item("gt_class", scores.gt_class)?;
    columns.set_item("precision", scores.precision)?;
    columns.set_item("recall", scores.recall)?;
    columns.set_item("element_centric", scores.element_centric)?;
    Ok(columns)
}
