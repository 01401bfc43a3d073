//! What shuffled labels would share with a cluster, for each size that a cluster ever has.

use super::Hierarchy;
use crate::count::{Histogram, Sizes};
use crate::numeric::Double;
use crate::stats::expected::row_sums;
use crate::{checkpoint_at, ensure_room};

pub(super) struct ExpectedBySize {
    /// Ascending.
    sizes: Vec<u64>,
    /// For each size, the mean of `Σ k ln k` over the cells of such a row.
    sums: Vec<Double>,
}

impl ExpectedBySize {
    /// `weights` has each item's size, and `first` the sizes in the first cut.
    pub fn new(hierarchy: &Hierarchy, weights: impl Iterator<Item = u64>, first: &Sizes) -> Self {
        ensure_room(hierarchy.items(), 8 + 8 + 3 * 16);
        let (mut current, mut seen) = (Vec::from_iter(weights), Vec::from_iter(first.rows.distinct()));
        for (at, &[kept, gone]) in hierarchy.merges().iter().enumerate() {
            checkpoint_at(at);
            current[kept as usize] += current[gone as usize];
            seen.push(current[kept as usize]);
        }
        let sizes = Histogram::of(&seen);
        // The remainder vanishes as a row nears all items, so there the bands must narrow with it.
        let nearness = |&(size, _): &(u64, u64)| (first.n - size).checked_ilog2();
        let stretches = sizes.0.chunk_by(|a, b| nearness(a) == nearness(b));
        let sums = stretches.flat_map(|rows| row_sums(rows, &first.columns, first.n)).collect();
        Self { sizes: sizes.distinct().collect(), sums }
    }

    pub fn of(&self, size: u64) -> Double {
        self.sums[self.sizes.partition_point(|&other| other < size)]
    }
}
