//! Pairs of items, and the scores that count them.

use std::ops::{Add, Sub};

use ethnum::I256;

use crate::count::Sizes;
use crate::numeric::{Double, nearest_float};

/// Counts of unordered pairs of items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairs {
    /// Together on both sides.
    pub both: u128,
    /// Together in the partition.
    pub partition: u128,
    /// Together in the ground truth.
    pub gt: u128,
    pub all: u128,
}

#[inline]
fn product(a: u128, b: u128) -> I256 {
    match (u64::try_from(a), u64::try_from(b)) {
        (Ok(a), Ok(b)) => I256::from(u128::from(a) * u128::from(b)),
        _ => I256::from(a) * I256::from(b),
    }
}

fn share(part: u128, whole: u128) -> f64 {
    Double::from(part).ratio_or(whole.into(), 1.0)
}

fn ratio_or_zero(top: f64, bottom: f64) -> f64 {
    if bottom == 0.0 { 0.0 } else { top / bottom }
}

impl Add for Pairs {
    type Output = Self;

    fn add(self, more: Self) -> Self {
        let (partition, gt) = (self.partition + more.partition, self.gt + more.gt);
        Self { both: self.both + more.both, partition, gt, all: self.all + more.all }
    }
}

impl Sub for Pairs {
    type Output = Self;

    fn sub(self, fewer: Self) -> Self {
        let (partition, gt) = (self.partition - fewer.partition, self.gt - fewer.gt);
        Self { both: self.both - fewer.both, partition, gt, all: self.all - fewer.all }
    }
}

impl Pairs {
    pub(crate) fn of(sizes: &Sizes) -> Self {
        Self {
            both: sizes.cells.pairs(),
            partition: sizes.rows.pairs(),
            gt: sizes.columns.pairs(),
            all: Self::among(sizes.n),
        }
    }

    /// The pairs among this many items.
    #[inline]
    pub fn among(items: u64) -> u128 {
        u128::from(items) * u128::from(items.saturating_sub(1)) / 2
    }

    pub fn false_positives(&self) -> u128 {
        self.partition - self.both
    }

    pub fn false_negatives(&self) -> u128 {
        self.gt - self.both
    }

    pub fn true_negatives(&self) -> u128 {
        self.all + self.both - self.partition - self.gt
    }

    /// Together on both sides, in the partition only, in the ground truth only, and on neither.
    pub fn confusion(&self) -> [u128; 4] {
        [self.both, self.false_positives(), self.false_negatives(), self.true_negatives()]
    }

    /// Whether the two sides are one partition up to renaming.
    pub fn identical(&self) -> bool {
        self.both == self.partition && self.both == self.gt
    }

    /// Whether the partition, and whether the ground truth, is a single cluster.
    pub(crate) fn single_cluster(&self) -> [bool; 2] {
        [self.partition == self.all, self.gt == self.all]
    }

    /// Whether every shuffling of the labels gives the same table.
    pub(crate) fn shuffling_changes_nothing(&self) -> bool {
        self.single_cluster().contains(&true) || self.partition == 0 || self.gt == 0
    }

    /// `NT - PG`: how far the shared pairs exceed chance, times all pairs.
    pub(crate) fn excess(&self) -> f64 {
        nearest_float(product(self.all, self.both) - product(self.partition, self.gt))
    }

    /// The pairs that one side joins, times those that another parts.
    fn spread(&self, together: u128, apart_from: u128) -> I256 {
        product(together, self.all - apart_from)
    }

    pub(crate) fn rand(&self) -> f64 {
        share(self.both + self.true_negatives(), self.all)
    }

    pub(crate) fn ari(&self) -> f64 {
        2.0 * self.excess()
            / nearest_float(self.spread(self.partition, self.gt) + self.spread(self.gt, self.partition))
    }

    pub(crate) fn precision(&self) -> f64 {
        share(self.both, self.partition)
    }

    pub(crate) fn recall(&self) -> f64 {
        share(self.both, self.gt)
    }

    pub(crate) fn f1(&self) -> f64 {
        share(2 * self.both, self.partition + self.gt)
    }

    pub(crate) fn jaccard(&self) -> f64 {
        share(self.both, self.partition + self.gt - self.both)
    }

    pub(crate) fn fowlkes_mallows(&self) -> f64 {
        Double::from(self.both).ratio_or((Double::from(self.partition) * Double::from(self.gt)).sqrt(), 0.0)
    }

    pub(crate) fn correlation(&self) -> f64 {
        let variance = |together| nearest_float(self.spread(together, together));
        ratio_or_zero(self.excess(), (variance(self.partition) * variance(self.gt)).sqrt()).clamp(-1.0, 1.0)
    }

    pub(crate) fn adjusted_precision(&self) -> f64 {
        ratio_or_zero(self.excess(), nearest_float(self.spread(self.partition, self.gt)))
    }

    pub(crate) fn adjusted_recall(&self) -> f64 {
        ratio_or_zero(self.excess(), nearest_float(self.spread(self.gt, self.partition)))
    }
}
