//! Names the partition's items after the classes that their clusters hold.

use foldhash::HashMap;

use super::profile::Profiles;
use crate::policy::Fate;
use crate::{Comparison, Result, Side, checkpoint_at, ensure_room};

impl Comparison {
    /// For each item of the partition, the column of its cluster's largest class. An item that was not
    /// scored follows its cluster too. `None` if it has no cluster, or its cluster has no scored item.
    pub fn annotation(&self) -> Result<Vec<Option<u32>>> {
        self.refuse_covers("The class of an item's cluster")?;
        let (table, keys) = (self.table(), &self.aligned.labels[Side::Partition].keys);
        let (profiles, items) = (Profiles::of(table), self.inputs()[Side::Partition].labels.len());
        ensure_room(table.clusters().len() + items, 32);
        let clusters = table.clusters().labels().iter().zip(profiles.along(Side::Partition));
        let classes: HashMap<i64, u32> =
            clusters.filter_map(|(label, profile)| Some((label.key()?, profile.best()))).collect();
        // A singleton's class is its own, which would only repeat the ground truth.
        let class = |item| {
            checkpoint_at(item);
            let key = keys.key(item);
            classes
                .get(&key)
                .copied()
                .filter(|_| matches!(self.policy.fate(Side::Partition, key), Fate::Kept(_)))
        };
        Ok((0..items).map(class).collect())
    }
}
