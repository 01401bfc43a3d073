//! The sums over a sample of whole classes, and the estimates that are their ratios (Binette and others).

use crate::numeric::unordered_sum;

/// Sums over items, for one class or weighted over many. Clusters count their items outside the sample.
#[derive(Clone, Copy)]
pub(crate) struct ClassSums {
    /// An item's partners in its cell, in its cluster and in its class.
    pub both: f64,
    pub partition: f64,
    pub gt: f64,
    /// An item's B-cubed scores.
    pub precision: f64,
    pub recall: f64,
    pub items: f64,
    /// The classes that equal a cluster.
    pub exact: f64,
    pub classes: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Ratio {
    pub part: f64,
    pub whole: f64,
}

impl Ratio {
    /// 1 over nothing, as for a whole ground truth.
    pub fn value(self) -> f64 {
        if self.whole > 0.0 { (self.part / self.whole).clamp(0.0, 1.0) } else { 1.0 }
    }
}

pub(crate) type Estimator = fn(&ClassSums) -> Ratio;

impl ClassSums {
    /// Works out each sum by one rule, which is told how to read that sum.
    fn each(rule: impl Fn(fn(&Self) -> f64) -> f64) -> Self {
        Self {
            both: rule(|sums| sums.both),
            partition: rule(|sums| sums.partition),
            gt: rule(|sums| sums.gt),
            precision: rule(|sums| sums.precision),
            recall: rule(|sums| sums.recall),
            items: rule(|sums| sums.items),
            exact: rule(|sums| sums.exact),
            classes: rule(|sums| sums.classes),
        }
    }

    /// The total, with each class divided by its `chance` of being drawn, up to a common factor.
    pub fn weighted(classes: &[Self], chance: impl Fn(&Self) -> f64) -> Self {
        let chances = Vec::from_iter(classes.iter().map(chance));
        Self::each(|read| {
            unordered_sum(classes.iter().zip(&chances).map(|(class, chance)| (read(class) / chance, 1)))
        })
    }

    /// A class whose items are each alone in a cluster.
    pub fn shattered(items: f64) -> Self {
        let gt = items * (items - 1.0);
        Self { both: 0.0, partition: 0.0, gt, precision: items, recall: 1.0, items, exact: 0.0, classes: 1.0 }
    }

    pub fn with(&self, class: &Self, chance: f64) -> Self {
        Self::each(|read| read(self) + read(class) / chance)
    }

    pub fn without(&self, class: &Self, chance: f64) -> Self {
        Self::each(|read| read(self) - read(class) / chance)
    }

    pub fn pair_precision(&self) -> Ratio {
        Ratio { part: self.both, whole: self.partition }
    }

    pub fn pair_recall(&self) -> Ratio {
        Ratio { part: self.both, whole: self.gt }
    }

    pub fn f1(&self) -> Ratio {
        Ratio { part: 2.0 * self.both, whole: self.partition + self.gt }
    }

    pub fn bcubed_precision(&self) -> Ratio {
        Ratio { part: self.precision, whole: self.items }
    }

    pub fn bcubed_recall(&self) -> Ratio {
        Ratio { part: self.recall, whole: self.items }
    }

    pub fn bcubed_f1(&self) -> Ratio {
        Ratio { part: 2.0 * self.precision * self.recall, whole: (self.precision + self.recall) * self.items }
    }

    pub fn cluster_recall(&self) -> Ratio {
        Ratio { part: self.exact, whole: self.classes }
    }
}
