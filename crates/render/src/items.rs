//! The items of a cluster or class, as a file.

use partscore_core::explain::Focus;
use partscore_core::{Comparison, Result, Side, ensure_room};

use crate::format::OutputFormat;
use crate::grid::{Field, Grid};

/// Each item's id, or its place counted from 1, with its cluster and class. In covers an item has a row
/// for each group of the other side.
pub fn group_items_csv(comparison: &Comparison, group: Focus) -> Result<String> {
    let found = comparison.group_items(group, usize::MAX)?;
    ensure_room(found.items.len(), 1 << 10);
    let label = |side: Side, at: usize| comparison.table().margin(side).value(at).to_string();
    let has_ids = comparison.inputs().iter().any(|input| input.ids.is_some());
    let mut rows = Vec::new();
    for (&item, others) in found.items.iter().zip(&found.others) {
        let id = if has_ids { comparison.id(item as usize).to_string() } else { (item + 1).to_string() };
        let labels = others.iter().map(|&other| label(group.side.other(), other as usize));
        for other in labels.chain(others.is_empty().then(String::new)) {
            let mut pair = [other.clone(), other];
            pair[group.side] = label(group.side, group.index);
            rows.push([id.clone()].into_iter().chain(pair).map(Field::Text).collect());
        }
    }
    Ok(Grid::new(&[if has_ids { "id" } else { "item" }, "cluster", "class"], rows).render(OutputFormat::Csv))
}
