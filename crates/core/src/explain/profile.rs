//! A summary of every cluster and class, from one pass over the cells for each side.

use crate::{MAX_TOTAL, Side, Table, ensure_room, narrow, parallel};

const COUNT_BITS: u32 = 48;
const COUNT_MASK: u64 = (1 << COUNT_BITS) - 1;
const _: () = assert!(MAX_TOTAL <= COUNT_MASK);

/// How the items of a cluster lie among the classes, or those of a class among the clusters.
///
/// The fields are packed so that adding a cell takes no branch. The classes are visited at random,
/// and a mispredicted branch would make their cache misses wait for one another.
#[derive(Clone, Copy, Default)]
pub(super) struct Profile {
    /// From the top: the number of parts (32 bits) and the sum of their squares (96).
    sums: u128,
    /// From the top: the best match's overlap (48 bits), and its size (48) and index (32) inverted.
    best: u128,
}

impl Profile {
    #[inline(always)]
    fn count_part(&mut self, count: u64) {
        self.sums += (1 << (2 * COUNT_BITS)) + u128::from(count) * u128::from(count);
    }

    /// Counts a part that may be the best match.
    #[inline(always)]
    fn add(&mut self, partner: usize, partner_size: u64, count: u64) {
        self.count_part(count);
        let rank = (u128::from(count) << COUNT_BITS) | u128::from(!partner_size & COUNT_MASK);
        self.best = self.best.max((rank << u32::BITS) | u128::from(!narrow(partner)));
    }

    /// The group of the other side that shares the most items. Of equals it is the smallest, which
    /// has the highest F1, and then the first.
    #[expect(clippy::cast_possible_truncation, reason = "it takes the lowest field")]
    pub fn best(&self) -> u32 {
        !(self.best as u32)
    }

    #[expect(clippy::cast_possible_truncation, reason = "it takes the middle field")]
    pub fn best_size(&self) -> u64 {
        !((self.best >> u32::BITS) as u64) & COUNT_MASK
    }

    /// The items shared with the best match.
    pub fn overlap(&self) -> u64 {
        (self.best >> (COUNT_BITS + u32::BITS)) as u64
    }

    /// How many groups of the other side share items.
    pub fn parts(&self) -> u32 {
        (self.sums >> (2 * COUNT_BITS)) as u32
    }

    /// The pairs inside a group of this size that the other side parts.
    pub fn parted_pairs(&self, size: u64) -> u128 {
        let squares = self.sums & ((1 << (2 * COUNT_BITS)) - 1);
        (u128::from(size) * u128::from(size) - squares) / 2
    }
}

pub(super) struct Profiles([Vec<Profile>; 2]);

impl Profiles {
    pub fn of(table: &Table) -> Self {
        let (cluster_sizes, class_sizes) = (table.clusters().sizes(), table.classes().sizes());
        ensure_room(cluster_sizes.len() + class_sizes.len(), size_of::<Profile>());
        let outside = table.outside();
        Self(parallel::both(table.cells().len(), Side::BOTH, |side| {
            let mut profiles = vec![Profile::default(); table.margin(side).len()];
            table.entries().for_each(|(cluster, cell)| {
                let class = cell.class as usize;
                match side {
                    Side::Partition if Some(class) == outside => profiles[cluster].count_part(cell.count),
                    Side::Partition => profiles[cluster].add(class, class_sizes[class], cell.count),
                    Side::Gt => profiles[class].add(cluster, cluster_sizes[cluster], cell.count),
                }
            });
            profiles
        }))
    }

    pub fn along(&self, side: Side) -> &[Profile] {
        &self.0[side]
    }
}
