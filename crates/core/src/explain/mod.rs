//! Where two partitions differ: as ranked findings, as tables and as what a picture shows.

mod annotation;
mod covers;
mod findings;
mod focus;
mod listing;
mod members;
mod noise;
mod overview;
mod profile;
mod sentences;
mod verdict;

use std::cmp::Reverse;

use serde::Serialize;
use ts_rs::TS;

pub use covers::{MembershipCounts, Outcome};
pub use findings::{Explanation, Finding, FindingKind, Part, Unlisted};
pub use focus::{Focus, Scope};
pub use listing::{BestMatch, ItemScores, MatchedPair, MatchedPairs, ScoreColumns};
pub use members::{CellItems, GroupItems, Pick};
pub use overview::{Diagonal, Overview, Tile};
pub use verdict::{Agreement, Lean, Verdict};

use crate::least::least;
use crate::{Side, Table, Value, narrow};

/// A cluster of the partition or a class of the ground truth.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Group {
    /// The partition for a cluster, and the ground truth for a class.
    pub side: Side,
    /// Its row or column in the table.
    pub index: u32,
    #[ts(type = "Label")]
    pub label: Value,
    pub size: u64,
}

impl Group {
    pub fn of(table: &Table, side: Side, index: usize) -> Self {
        let margin = table.margin(side);
        Self { side, index: narrow(index), label: margin.value(index), size: margin.sizes()[index] }
    }
}

/// A side's groups, largest first.
fn by_size(table: &Table, side: Side) -> Vec<usize> {
    let (sizes, mut order) = (table.margin(side).sizes(), Vec::from_iter(0..table.groups(side)));
    order.sort_unstable_by_key(|&index| (Reverse(sizes[index]), index));
    order
}
