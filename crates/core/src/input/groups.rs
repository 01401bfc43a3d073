//! Partitions given as groups of items.

use super::Partition;
use crate::{Error, Result};

impl Partition {
    /// Refuses clusters that share an item. The partition has one entry for each membership.
    pub fn check_disjoint(&self) -> Result<()> {
        let Some((ids, (earlier, later))) =
            self.ids.as_ref().and_then(|ids| Some((ids, ids.first_repeat()?)))
        else {
            return Ok(());
        };
        let item = ids.value(later).quoted();
        let [first, second] = [earlier, later].map(|at| {
            self.labels.value(self.labels.keys.key(at)).map_or_else(String::new, |label| label.quoted())
        });
        Err(Error::invalid(if first == second {
            format!("The item {item} is repeated in cluster {first}. Each item must appear once.")
        } else {
            format!(
                "Clusters {first} and {second} overlap: both hold the item {item}. In a partition, each item is in exactly one cluster."
            )
        }))
    }
}
