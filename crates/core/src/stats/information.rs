//! Entropies and the scores made of them. They are differences of sums near `n ln n`, so the sums
//! carry 31 digits and each score is rounded once, at the end.

use serde::Serialize;
use ts_rs::TS;

use super::Pairs;
use crate::count::Sizes;
use crate::numeric::{Double, k_ln_k};
use crate::{Error, Result};

/// The average of the two entropies that scales NMI and AMI.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mean {
    #[default]
    Arithmetic,
    Geometric,
    Min,
    Max,
}

impl Mean {
    pub const ALL: &[Self] = &[Self::Arithmetic, Self::Geometric, Self::Min, Self::Max];

    pub fn name(self) -> &'static str {
        match self {
            Self::Arithmetic => "arithmetic",
            Self::Geometric => "geometric",
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    fn of(self, a: Double, b: Double) -> Double {
        let (low, high) = if a < b { (a, b) } else { (b, a) };
        match self {
            Self::Arithmetic => (low + high).scaled(0.5),
            Self::Geometric => (low * high).sqrt(),
            Self::Min => low,
            Self::Max => high,
        }
    }
}

/// The sum of `k ln k` over the sizes `k` of each kind of group.
#[derive(Clone, Copy)]
pub(crate) struct Sums {
    pub n: u64,
    pub whole: Double,
    pub rows: Double,
    pub columns: Double,
    pub cells: Double,
}

impl Sums {
    pub fn of(Sizes { n, rows, columns, cells }: &Sizes) -> Self {
        Self {
            n: *n,
            whole: k_ln_k(*n),
            rows: rows.size_ln_size(),
            columns: columns.size_ln_size(),
            cells: cells.size_ln_size(),
        }
    }

    /// Zero, if `difference` is no more than the rounding of these sums.
    #[inline]
    fn denoised(&self, difference: Double) -> Double {
        if difference.hi.abs() <= 1e-29 * self.whole.hi { Double::ZERO } else { difference }
    }
}

/// Entropies in a chosen base.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Entropies {
    pub partition: f64,
    pub gt: f64,
    pub joint: f64,
    pub partition_given_gt: f64,
    pub gt_given_partition: f64,
    pub mutual_information: f64,
}

/// Entropies in nats, times the number of items.
pub(crate) struct Information {
    sums: Sums,
    partition: Double,
    gt: Double,
    pub mutual: Double,
}

impl Information {
    #[inline]
    pub fn new(sums: Sums, pairs: &Pairs) -> Self {
        let single = pairs.single_cluster();
        let unless = |zero: bool, value: Double| if zero { Double::ZERO } else { value };
        let mutual = sums.denoised((sums.whole + sums.cells) - (sums.rows + sums.columns));
        Self {
            sums,
            partition: unless(single[0], sums.whole - sums.rows),
            gt: unless(single[1], sums.whole - sums.columns),
            mutual: unless(single[0] || single[1], mutual),
        }
    }

    /// For sums that estimate a population's, and belong to no table.
    #[inline]
    pub fn of_sums(sums: Sums) -> Self {
        let entropy = |groups: Double| {
            let entropy = sums.whole - groups;
            if entropy.hi < 1e-9 { Double::ZERO } else { entropy }
        };
        let (partition, gt) = (entropy(sums.rows), entropy(sums.columns));
        Self { sums, partition, gt, mutual: partition + gt - entropy(sums.cells) }
    }

    fn per_item(&self, total: Double) -> f64 {
        self.sums.denoised(total).ratio_or((self.sums.n as f64).into(), 0.0)
    }

    pub fn gt_entropy(&self) -> Double {
        self.gt
    }

    pub fn mi(&self) -> f64 {
        self.per_item(self.mutual)
    }

    pub fn vi(&self) -> f64 {
        self.per_item(self.partition + self.gt - self.mutual.scaled(2.0))
    }

    pub fn nmi(&self, mean: Mean) -> f64 {
        self.mutual.ratio_or(mean.of(self.partition, self.gt), 0.0)
    }

    /// `expected` is the mean of [`Sums::cells`] under shuffling.
    pub fn ami(&self, mean: Mean, expected: Double) -> f64 {
        let above_chance = self.sums.denoised(self.sums.cells - expected);
        let expected_mutual = self.mutual - above_chance;
        above_chance.ratio_or(mean.of(self.partition, self.gt) - expected_mutual, 0.0).min(1.0)
    }

    pub fn homogeneity(&self) -> f64 {
        self.mutual.ratio_or(self.gt, 1.0)
    }

    pub fn completeness(&self) -> f64 {
        self.mutual.ratio_or(self.partition, 1.0)
    }

    /// Completeness weighs `beta` times as much as homogeneity.
    pub fn v_measure(&self, beta: f64) -> f64 {
        let gt_weight = Double::ONE / (Double::ONE + beta.into());
        let mean = self.partition * (gt_weight * beta) + self.gt * gt_weight;
        self.mutual.ratio_or(mean, 1.0)
    }

    /// In nats without a base.
    pub fn entropies(&self, base: Option<f64>) -> Result<Entropies> {
        if base.is_some_and(|base| !(base > 1.0 && base.is_finite())) {
            return Err(Error::invalid("The base of a logarithm must be a number above 1."));
        }
        let unit = base.map_or(1.0, libm::log);
        let entropy = |total| self.per_item(total) / unit;
        Ok(Entropies {
            partition: entropy(self.partition),
            gt: entropy(self.gt),
            joint: entropy(self.partition + self.gt - self.mutual),
            partition_given_gt: entropy(self.partition - self.mutual),
            gt_given_partition: entropy(self.gt - self.mutual),
            mutual_information: entropy(self.mutual),
        })
    }
}
