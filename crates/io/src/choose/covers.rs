//! The ids of a table that may give an item several rows.

use partscore_core::Result;

use super::columns::{choices, name_list};
use super::ids::{ASK, OPTION, by_row_order, is_counter};
use crate::ask::undecided;
use crate::names::Role;
use crate::sheet::{Sheet, ValueKind};

/// The `candidates` for the ids, or else the one column that has far more values than any other.
///
/// Row order would take each row for another item, so it is never assumed.
pub fn id_candidates(sheet: &Sheet, candidates: Vec<usize>, is_taken: &[bool]) -> Result<Vec<usize>> {
    let values = |at: usize| sheet.columns[at].texts().len();
    let matters =
        |&at: &usize| !sheet.columns[at].counts_rows() && sheet.columns[at].kind() != ValueKind::Measurements;
    let columns: Vec<usize> = (0..sheet.width()).filter(matters).collect();
    let free: Vec<usize> = columns
        .iter()
        .copied()
        .filter(|&at| {
            !is_taken[at] && !sheet.roles[at].suggests_labels() && sheet.roles[at] != Role::Covariate
        })
        .collect();
    if columns.len() < 2 || free.is_empty() || candidates.iter().any(|&at| !sheet.columns[at].counts_rows()) {
        return Ok(candidates);
    }
    let outnumbers =
        |&&at: &&usize| columns.iter().all(|&other| other == at || values(at) >= 2 * values(other));
    // Numbers that are called ids may be the items', or only the rows'.
    let keys = Vec::from_iter(candidates.into_iter().filter(|&at| !is_counter(sheet, at)));
    if let Some(&at) = free.iter().find(outnumbers).filter(|_| keys.is_empty()) {
        return Ok(vec![at]);
    }
    let message = format!(
        "If an item has a row for each of its clusters, its id may be in {}.",
        name_list(sheet, &free)
    );
    Err(undecided(message).asking(
        OPTION,
        ASK,
        choices(sheet, &[keys, free.clone()].concat()).into_iter().chain([by_row_order()]).collect(),
    ))
}
