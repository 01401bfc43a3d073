//! The ids of a table that may give an item several rows.

use partscore_core::Result;

use super::columns::{choices, name_list};
use super::ids::{ASK, OPTION, by_row_order, is_counter};
use crate::ask::undecided;
use crate::sheet::{Sheet, ValueKind};

/// The `candidates` for the ids, or else the one column that has far more values than any other.
///
/// Row order would take each row for another item, so it is never assumed.
pub fn id_candidates(sheet: &Sheet, candidates: Vec<usize>, is_taken: &[bool]) -> Result<Vec<usize>> {
    let values = |at: usize| sheet.columns[at].texts().len();
    let matters = |&at: &usize| !is_counter(sheet, at) && sheet.columns[at].kind() != ValueKind::Measurements;
    let columns: Vec<usize> = (0..sheet.width()).filter(matters).collect();
    let free: Vec<usize> =
        columns.iter().copied().filter(|&at| !is_taken[at] && !sheet.roles[at].names_labels()).collect();
    if columns.len() < 2 || free.is_empty() || candidates.iter().any(|&at| !is_counter(sheet, at)) {
        return Ok(candidates);
    }
    let outnumbers =
        |&&at: &&usize| columns.iter().all(|&other| other == at || values(at) >= 2 * values(other));
    if let Some(&at) = free.iter().find(outnumbers) {
        return Ok(vec![at]);
    }
    let message = format!(
        "No column tells the rows apart. If an item has a row for each of its clusters, its id may be in {}.",
        name_list(sheet, &free)
    );
    Err(undecided(message).asking(
        OPTION,
        ASK,
        choices(sheet, &free).into_iter().chain([by_row_order()]).collect(),
    ))
}
