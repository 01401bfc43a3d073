//! Where two covers differ. An item may count in several groups, so groups are judged as sets.

mod findings;
mod outcomes;
mod overview;

pub use outcomes::Outcome;
pub(super) use outcomes::Standings;
use serde::Serialize;
use ts_rs::TS;

use crate::{Comparison, Error, Result, Side, ensure_room, narrow};

/// Columns with a row for each scored item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct MembershipCounts {
    /// The item's index, for [`Comparison::id`].
    pub item: Vec<u32>,
    /// How many clusters hold it.
    pub clusters: Vec<u32>,
    pub classes: Vec<u32>,
}

impl Comparison {
    /// How many clusters and classes hold each item, or only those for which the two numbers differ.
    pub fn memberships(&self, only_wrong: bool) -> Result<MembershipCounts> {
        ensure_room(self.aligned.len(), 2 * 3 * 4);
        let mut counts = MembershipCounts::default();
        let mut add = |item: usize, own: [usize; 2]| {
            if !only_wrong || own[Side::Partition] != own[Side::Gt] {
                counts.item.push(narrow(item));
                counts.clusters.push(narrow(own[Side::Partition]));
                counts.classes.push(narrow(own[Side::Gt]));
            }
        };
        match &self.covers {
            Some(covers) => covers.items().for_each(|(item, own)| add(item, own.map(<[u32]>::len))),
            None if self.policy.options.keeps_overlap => {
                let items = self.items()?;
                (0..items.len())
                    .filter(|&item| items.cell(item).is_some())
                    .for_each(|item| add(item, [1, 1]));
            }
            None => {
                let message = "In a partition every item has one membership. For the items that are misplaced, name a cluster and a class.";
                return Err(Error::invalid(message));
            }
        }
        Ok(counts)
    }
}
