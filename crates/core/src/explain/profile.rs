//! One pass over the cells that sums up every cluster and class.

use super::Axis;
use crate::{Table, narrow};

/// How the items of a cluster lie among the classes, or those of a class among the clusters.
#[derive(Clone, Copy, Default)]
pub(super) struct Profile {
    squares: u128,
    /// The items shared with the best match.
    pub overlap: u64,
    /// The group of the other side that shares the most items. Of equals it is the smallest, which
    /// has the highest F1, and then the first.
    pub best: u32,
    /// How many groups of the other side share items.
    pub parts: u32,
}

impl Profile {
    #[inline(always)]
    fn add(&mut self, partner: usize, count: u64, partner_sizes: &[u64]) {
        self.squares += u128::from(count) * u128::from(count);
        self.parts += 1;
        if count > self.overlap
            || (count == self.overlap && partner_sizes[partner] < partner_sizes[self.best as usize])
        {
            (self.overlap, self.best) = (count, narrow(partner));
        }
    }

    /// The pairs inside a group of this size that the other side parts.
    pub fn parted_pairs(&self, size: u64) -> u128 {
        (u128::from(size) * u128::from(size) - self.squares) / 2
    }
}

pub(super) struct Profiles([Vec<Profile>; 2]);

impl Profiles {
    pub fn of(table: &Table) -> Self {
        let (cluster_sizes, class_sizes) = (table.clusters().sizes(), table.classes().sizes());
        let mut classes = vec![Profile::default(); class_sizes.len()];
        let clusters = (0..cluster_sizes.len()).map(|cluster| {
            let mut profile = Profile::default();
            for cell in table.row(cluster) {
                profile.add(cell.class as usize, cell.count, class_sizes);
                classes[cell.class as usize].add(cluster, cell.count, cluster_sizes);
            }
            profile
        });
        Self([clusters.collect(), classes])
    }

    pub fn along(&self, axis: Axis) -> &[Profile] {
        &self.0[axis as usize]
    }
}
