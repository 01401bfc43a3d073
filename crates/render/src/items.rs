//! Lists of items, as files.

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
    let mut rows = Vec::new();
    for (&item, others) in found.items.iter().zip(&found.others) {
        let labels = others.iter().map(|&other| label(group.side.other(), other as usize));
        for other in labels.chain(others.is_empty().then(String::new)) {
            let mut pair = [other.clone(), other];
            pair[group.side] = label(group.side, group.index);
            rows.push([name_of(comparison, item)].into_iter().chain(pair.map(Field::Text)).collect());
        }
    }
    Ok(Grid::new(&[heading(comparison.has_ids()), "cluster", "class"], rows).render(OutputFormat::Csv))
}

/// An item with no id goes by its place, counted from 1.
fn heading(has_ids: bool) -> &'static str {
    if has_ids { "id" } else { "item" }
}

fn place(item: usize) -> Field {
    Field::Count(item as u128 + 1)
}

fn name_of(comparison: &Comparison, item: u32) -> Field {
    let item = item as usize;
    if comparison.has_ids() { Field::text(comparison.id(item).to_string()) } else { place(item) }
}

pub fn ids_csv(comparison: &Comparison, items: &[u32]) -> String {
    let rows = items.iter().map(|&item| vec![name_of(comparison, item)]);
    Grid::new(&[heading(comparison.has_ids())], rows).render(OutputFormat::Csv)
}

/// Each item of the partition, named for its cluster's largest class.
pub fn annotation_csv(comparison: &Comparison) -> Result<String> {
    let (ids, classes) = (comparison.inputs()[Side::Partition].ids.as_ref(), comparison.table().classes());
    let row = |(item, class): (usize, Option<u32>)| {
        let name = ids.map_or_else(|| place(item), |ids| Field::text(ids.value(item).to_string()));
        vec![name, Field::text(class.map(|at| classes.value(at as usize).to_string()).unwrap_or_default())]
    };
    let rows = comparison.annotation()?.into_iter().enumerate().map(row);
    Ok(Grid::new(&[heading(ids.is_some()), "annotation"], rows).render(OutputFormat::Csv))
}
