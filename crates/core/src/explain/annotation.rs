//! Names the partition's items after the classes that their clusters hold.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::policy::Fate;
use crate::{Comparison, Result, Side, checkpoint_at, ensure_room};

impl Comparison {
    /// For each item of the partition, the column of its cluster's largest class. An item that was not
    /// scored follows its cluster too. `None` if it has no cluster, or its cluster has no scored item.
    pub fn annotation(&self) -> Result<Vec<Option<u32>>> {
        self.refuse_covers("The class of an item's cluster")?;
        let (table, keys) = (self.table(), &self.aligned.labels[Side::Partition].keys);
        let items = self.inputs()[Side::Partition].labels.len();
        ensure_room(table.clusters().len() + items, 32);
        // Of equals it is the smallest. An item that was made a class of its own names nothing.
        let largest = |cluster: usize| {
            let named = table
                .row(cluster)
                .iter()
                .filter(|cell| table.classes().labels()[cell.class as usize].key().is_some());
            named
                .min_by_key(|cell| (Reverse(cell.count), table.classes().sizes()[cell.class as usize]))
                .map(|cell| cell.class)
        };
        // A singleton's class is its own, which would only repeat the ground truth.
        let is_kept = |&key: &i64| matches!(self.policy.fate(Side::Partition, key), Fate::Kept(_));
        let clusters = table.clusters().labels().iter().enumerate().inspect(|&(at, _)| checkpoint_at(at));
        let classes: HashMap<i64, u32> =
            clusters.filter_map(|(at, label)| Some((label.key().filter(is_kept)?, largest(at)?))).collect();
        let class = |item| {
            checkpoint_at(item);
            classes.get(&keys.key(item)).copied()
        };
        Ok((0..items).map(class).collect())
    }
}
