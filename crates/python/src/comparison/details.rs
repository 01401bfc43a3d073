//! Where the two sides differ, as Python columns. Clusters and classes go as positions in the table.
//!
//! Each of these runs within a watched call.

use partscore_core::explain::{BestMatch, Group, MatchedPairs, MembershipCounts};
use partscore_core::{Comparison, Side, ensure_room};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::OrRaise;
use crate::input::id_object;
use crate::output::{Object, list};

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

pub fn partition_clusters<'py>(py: Python<'py>, comparison: &Comparison) -> PyResult<Object<'py>> {
    let items = py.detach(|| comparison.items()).or_raise()?;
    ensure_room(comparison.table().cells().len(), 16);
    let rows: Vec<usize> = comparison.table().entries().map(|(cluster, _)| cluster).collect();
    let own = comparison.inputs()[Side::Partition].labels.len();
    Ok(list(py, own, |item| Ok(items.cell(item).map(|cell| rows[cell])))?.into_any())
}

pub fn item_scores<'py>(py: Python<'py>, comparison: &Comparison) -> PyResult<Bound<'py, PyDict>> {
    let scores = py.detach(|| comparison.item_scores()).or_raise()?;
    let columns = PyDict::new(py);
    columns.set_item("id", item_ids(py, comparison, &scores.item)?)?;
    for (name, column) in [("cluster", &scores.cluster), ("gt_class", &scores.gt_class)] {
        columns.set_item(name, list(py, column.len(), |at| Ok(column[at]))?)?;
    }
    let shares = [
        ("precision", &scores.precision),
        ("recall", &scores.recall),
        ("element_centric", &scores.element_centric),
    ];
    for (name, column) in shares {
        columns.set_item(name, list(py, column.len(), |at| Ok(column[at]))?)?;
    }
    Ok(columns)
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
