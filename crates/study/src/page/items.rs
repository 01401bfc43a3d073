//! Finds a cluster or a class by its name, and lists the items of one, or of a cell.

use partscore_core::explain::Focus;
use partscore_core::words::{counted, grouped, isolated, printable, shortened};
use partscore_core::{Comparison, Result, Side};
use partscore_render::{self as render, parse_pick};
use serde::Serialize;
use ts_rs::TS;

use crate::Study;

const MOST_ITEMS: usize = 500;
/// On each side.
const MOST_MATCHES: usize = 8;
const LABEL_CHARS: usize = 40;
const NOUNS: [&str; 2] = ["Cluster", "Class"];

#[derive(Serialize, TS)]
pub struct NamedGroup {
    side: Side,
    index: usize,
    title: String,
}

impl NamedGroup {
    /// The first groups whose labels hold `query`, those that equal it leading.
    pub fn named(comparison: &Comparison, query: &str) -> Vec<Self> {
        let query = query.to_lowercase();
        let on_side = |side: Side| {
            let margin = comparison.table().margin(side);
            let labels = (0..margin.len()).map(|index| (index, margin.value(index).to_string()));
            let (exact, others): (Vec<_>, Vec<_>) = labels
                .filter(|(_, label)| label.to_lowercase().contains(&query))
                .partition(|(_, label)| label.to_lowercase() == query);
            let (indexes, labels): (Vec<_>, Vec<_>) =
                exact.into_iter().chain(others).take(MOST_MATCHES).unzip();
            let group =
                move |(index, label): (usize, String)| Self { side, index, title: titled(side, &label) };
            indexes.into_iter().zip(shortened(&labels, LABEL_CHARS)).map(group)
        };
        Side::BOTH.into_iter().flat_map(on_side).collect()
    }
}

fn titled(side: Side, label: &str) -> String {
    format!("{} {}", NOUNS[side], isolated(label))
}

#[derive(Serialize, TS)]
pub struct ListedItem {
    id: String,
    /// Where the other side puts it.
    group: Option<String>,
}

#[derive(Serialize, TS)]
pub struct ItemList {
    title: String,
    items: Vec<ListedItem>,
    notes: Vec<String>,
}

fn name_of(comparison: &Comparison, item: u32) -> String {
    match comparison.id_source(item as usize) {
        Some(_) => printable(&comparison.id(item as usize).to_string()),
        None => format!("row {}", item + 1),
    }
}

impl Study {
    fn item_list(
        &self,
        comparison: &Comparison,
        title: String,
        items: Vec<ListedItem>,
        total: u64,
    ) -> ItemList {
        let has_ids = comparison.has_ids();
        let rows = counted(total, "row");
        let notes = [
            self.weights
                .is_some()
                .then(|| format!("{rows}, each of which counts as many items as its weight.")),
            (total > items.len() as u64).then(|| {
                format!("These are the first {} of {}. The CSV has all.", items.len(), grouped(total))
            }),
            (!has_ids)
                .then(|| "The items have no ids. Rows are counted from 1, after any header.".to_owned()),
        ];
        ItemList { title, items, notes: notes.into_iter().flatten().collect() }
    }

    /// The cell is named by its picture's data attributes, and `tip` is its tooltip.
    pub fn items_of_cell(
        &self,
        comparison: &Comparison,
        [cluster, class]: [&str; 2],
        tip: &str,
    ) -> Result<ItemList> {
        let found = comparison.cell_items(parse_pick(cluster)?, parse_pick(class)?, MOST_ITEMS)?;
        let items = found.items.iter().map(|&item| ListedItem { id: name_of(comparison, item), group: None });
        Ok(self.item_list(comparison, tip.replace('\n', ", "), items.collect(), found.total))
    }

    pub fn items_of_group(&self, comparison: &Comparison, focus: Focus) -> Result<ItemList> {
        let found = comparison.group_items(focus, MOST_ITEMS)?;
        let [own, other] = [focus.side, focus.side.other()].map(|side| comparison.table().margin(side));
        let label = |groups: &Vec<u32>| {
            Vec::from_iter(groups.iter().map(|&at| other.value(at as usize).to_string())).join(", ")
        };
        let groups = shortened(&Vec::from_iter(found.others.iter().map(label)), LABEL_CHARS);
        let item = |(&item, group): (&u32, String)| {
            let side = focus.side.other();
            let group = if group.is_empty() { format!("No {}", side.noun()) } else { titled(side, &group) };
            ListedItem { id: name_of(comparison, item), group: Some(group) }
        };
        let title = format!(
            "{}: its items by {}",
            titled(focus.side, &printable(&own.value(focus.index).to_string())),
            focus.side.other().noun()
        );
        Ok(self.item_list(comparison, title, found.items.iter().zip(groups).map(item).collect(), found.total))
    }
}

pub fn cell_csv(comparison: &Comparison, [cluster, class]: [&str; 2]) -> Result<String> {
    let found = comparison.cell_items(parse_pick(cluster)?, parse_pick(class)?, usize::MAX)?;
    Ok(render::ids_csv(comparison, &found.items))
}
