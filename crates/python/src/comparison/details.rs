//! Where the two sides differ, as Python columns. Clusters and classes go as positions in the table.
//!
//! Each of these runs within a watched call.

use partscore_core::explain::{BestMatch, Group, ItemScores, MatchedPairs, MembershipCounts};
use partscore_core::{Comparison, Side, narrow};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyRange};

use crate::error::OrRaise;
use crate::input::id_object;
use crate::output::{Object, array, floats, list};

/// The ids of these items: the user's own, or else their positions.
pub fn item_ids<'py>(py: Python<'py>, comparison: &Comparison, chosen: &[u32]) -> PyResult<Object<'py>> {
    let id = |at: usize| match comparison.id_source(chosen[at] as usize) {
        Some((ids, at)) => id_object(py, ids, at),
        None => chosen[at].into_bound_py_any(py),
    };
    Ok(list(py, chosen.len(), id)?.into_any())
}

pub fn best_matches<'py>(py: Python<'py>, side: Side, rows: &[BestMatch]) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    macro_rules! column {
        ($name:expr, $($field:ident).+) => {
            columns.set_item($name, list(py, rows.len(), |at| Ok(rows[at].$($field).+))?)?
        };
    }
    column!(["cluster", "gt_class"][side], group.index);
    column!("size", group.size);
    columns.set_item(
        "best_match",
        list(py, rows.len(), |at| Ok(rows[at].best_match.as_ref().map(|best| best.index)))?,
    )?;
    column!("overlap", overlap);
    column!("precision", precision);
    column!("recall", recall);
    column!("f1", f1);
    column!("part_count", part_count);
    if rows.iter().all(|row| row.outcome.is_none()) {
        column!("wrong_pairs", wrong_pairs);
    } else {
        columns.set_item("outcome", list(py, rows.len(), |at| Ok(rows[at].outcome.map(<&str>::from)))?)?;
    }
    Ok(columns)
}

/// The matched clusters and their classes, the unmatched ones of each, and the matched items.
pub fn matching<'py>(py: Python<'py>, matched: &MatchedPairs) -> PyResult<Object<'py>> {
    let pairs = &matched.pairs;
    let positions = |groups: &[Group]| list(py, groups.len(), |at| Ok(groups[at].index));
    (
        list(py, pairs.len(), |at| Ok(pairs[at].cluster.index))?,
        list(py, pairs.len(), |at| Ok(pairs[at].gt_class.index))?,
        positions(&matched.unmatched_clusters)?,
        positions(&matched.unmatched_classes)?,
        matched.matched_items,
    )
        .into_bound_py_any(py)
}

/// The one of `names` at each of these places, or `None`.
pub fn named<'py>(
    names: &Bound<'py, PyList>,
    len: usize,
    place: impl Fn(usize) -> Option<u32>,
) -> PyResult<Bound<'py, PyList>> {
    list(names.py(), len, |at| place(at).map(|place| names.get_item(place as usize)).transpose())
}

pub fn named_by_cluster<'py>(
    comparison: &Comparison,
    names: &Bound<'py, PyList>,
) -> PyResult<Bound<'py, PyList>> {
    let items = names.py().detach(|| comparison.items()).or_raise()?;
    let rows = comparison.table().cell_rows();
    let own = comparison.inputs()[Side::Partition].labels.len();
    named(names, own, |item| items.cell(item).map(|cell| rows[cell]))
}

/// The scored items' ids, each one's cell, and the columns by cell.
pub fn item_scores<'py>(py: Python<'py>, comparison: &Comparison) -> PyResult<Object<'py>> {
    let ItemScores { items, cells, by_cell } = py.detach(|| comparison.item_scores()).or_raise()?;
    let integers = |column: &[u32]| array(py, column.iter().map(|&number| number.into()));
    let ids = match (items, comparison.has_ids()) {
        (None, false) => PyRange::new(py, 0, cells.len().cast_signed())?.into_any(),
        (Some(items), false) => integers(&items)?,
        (items, true) => {
            item_ids(py, comparison, &items.unwrap_or_else(|| (0..narrow(cells.len())).collect()))?
        }
    };
    let columns = [
        ("cluster", integers(&by_cell.cluster)?),
        ("gt_class", integers(&by_cell.gt_class)?),
        ("precision", floats(py, &by_cell.precision)?),
        ("recall", floats(py, &by_cell.recall)?),
        ("element_centric", floats(py, &by_cell.element_centric)?),
    ];
    (ids, integers(&cells)?, columns.into_py_dict(py)?).into_bound_py_any(py)
}

pub fn memberships<'py>(
    py: Python<'py>,
    comparison: &Comparison,
    counts: &MembershipCounts,
) -> PyResult<Bound<'py, PyDict>> {
    let columns = PyDict::new(py);
    columns.set_item("id", item_ids(py, comparison, &counts.item)?)?;
    for (name, column) in [("clusters", &counts.clusters), ("classes", &counts.classes)] {
        columns.set_item(name, list(py, column.len(), |at| Ok(column[at]))?)?;
    }
    Ok(columns)
}
