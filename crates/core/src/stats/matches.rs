//! Counts of best and exact matches, and the scores made of them.

use super::Statistics;

#[derive(Clone, Copy, Default)]
pub(crate) struct Matches {
    pub n: u64,
    pub clusters: u64,
    pub classes: u64,
    /// The items in the largest cell of their row.
    pub row_majorities: u64,
    /// The items in the largest cell of their column.
    pub column_majorities: u64,
    /// The clusters that equal a class.
    pub exact_clusters: u64,
}

fn share(part: u64, whole: u64) -> f64 {
    part as f64 / whole as f64
}

impl Matches {
    pub fn of(stats: &Statistics) -> Self {
        let (sizes, overlaps) = (&stats.sizes, stats.overlaps());
        Self {
            n: sizes.n,
            clusters: sizes.rows.groups(),
            classes: sizes.columns.groups(),
            row_majorities: overlaps.row_majorities,
            column_majorities: overlaps.column_majorities,
            exact_clusters: overlaps.exact_clusters,
        }
    }

    pub fn purity(&self) -> f64 {
        share(self.row_majorities, self.n)
    }

    pub fn inverse_purity(&self) -> f64 {
        share(self.column_majorities, self.n)
    }

    pub fn split_join(&self) -> f64 {
        (2 * self.n - self.row_majorities - self.column_majorities) as f64
    }

    pub fn cluster_precision(&self) -> f64 {
        share(self.exact_clusters, self.clusters)
    }

    pub fn cluster_recall(&self) -> f64 {
        share(self.exact_clusters, self.classes)
    }

    pub fn cluster_f1(&self) -> f64 {
        share(2 * self.exact_clusters, self.clusters + self.classes)
    }
}
