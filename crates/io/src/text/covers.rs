//! Lists that share values. Each could be a cluster with its items, or an item with its clusters.

use partscore_core::Result;

use crate::layout::Layout;
use crate::names::names_a_cluster;
use crate::options::Format;
use crate::sheet::Sheet;

/// Items outnumber clusters. This many to one shows which are which.
const TELLING: usize = 4;

/// Named clusters, and the other reading of them if they overlap and may.
pub fn with_rival(
    clusters: Sheet,
    format: &Format,
    by_item: impl FnOnce() -> Result<Sheet>,
) -> Result<Vec<Sheet>> {
    let is_open = format.keeps_overlap && format.layout.is_none() && clusters.repeats_a_member();
    Ok(if is_open { either_way(clusters, by_item()?, true) } else { vec![clusters] })
}

/// The readings that stand, of the same lists read as clusters and as each item's memberships.
pub fn either_way(by_cluster: Sheet, by_item: Sheet, has_keys: bool) -> Vec<Sheet> {
    let [keys, values] = [0, 1].map(|at| by_item.columns[at].texts().len());
    let are_cluster_names =
        |at: usize| by_item.first_rows.iter().all(|row| row[at].is_empty() || names_a_cluster(&row[at]));
    let names = [0, 1].map(are_cluster_names);
    let by_item = Sheet {
        layout: Layout::Memberships,
        why: "its lists share a few labels among many items",
        ..by_item
    };
    // A list that has no key of its own is a cluster, unless there are fewer values than lists.
    let are_clusters = if has_keys { values >= TELLING * keys } else { values >= keys };
    match names {
        [true, false] => vec![by_cluster],
        [false, true] => vec![by_item],
        _ if are_clusters => vec![by_cluster],
        _ if keys >= TELLING * values => vec![by_item],
        _ => vec![by_cluster, by_item],
    }
}
