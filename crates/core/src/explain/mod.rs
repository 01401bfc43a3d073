//! Where two partitions differ: as ranked findings, as tables and as pictures.

mod findings;
mod listing;
mod members;
mod picture;
mod profile;
mod reading;
mod sentences;

use serde::Serialize;

pub use findings::{Explanation, Finding, Kind, Part, Unlisted};
pub use listing::{BestMatch, ItemScores, MatchedPair, MatchedPairs, Scores};
pub use members::{CellItem, CellItems, Pick};
pub use picture::{Width, escape_xml};
pub use reading::{Agreement, Lean, Reading};

use crate::{Margin, Side, Table, Value, narrow};

/// A cluster of the partition or a class of the ground truth.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    /// [`Side::Partition`] for a cluster, [`Side::Gt`] for a class.
    pub side: Side,
    /// Its row or column in the table.
    pub index: u32,
    pub label: Value,
    pub size: u64,
}

/// The rows or the columns of a table. As a number it indexes a pair of things, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Axis {
    Clusters,
    Classes,
}

impl Axis {
    const BOTH: [Self; 2] = [Self::Clusters, Self::Classes];

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    fn noun(self) -> &'static str {
        ["cluster", "class"][self as usize]
    }

    fn margin(self, table: &Table) -> &Margin {
        table.margins()[self as usize]
    }

    fn group(self, table: &Table, index: usize) -> Group {
        let (side, margin) = ([Side::Partition, Side::Gt][self as usize], self.margin(table));
        Group { side, index: narrow(index), label: margin.value(index), size: margin.sizes()[index] }
    }
}

/// The `top` least entries in order, without sorting the others.
fn least<T: Ord>(entries: impl IntoIterator<Item = T>, top: usize) -> Vec<T> {
    let mut kept = std::collections::BinaryHeap::new();
    for entry in entries {
        if kept.len() < top {
            kept.push(entry);
        } else if let Some(mut greatest) = kept.peek_mut()
            && entry < *greatest
        {
            *greatest = entry;
        }
    }
    kept.into_sorted_vec()
}
