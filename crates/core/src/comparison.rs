//! Two partitions, lined up and counted, ready to be asked for any score.

use std::sync::{Arc, OnceLock};

use crate::align::Aligned;
use crate::count::count;
use crate::items::{self, Items};
use crate::measures::Score;
use crate::policy::{Affected, Policy};
use crate::stats::Statistics;
use crate::{Entropies, Error, Measure, Options, Pairs, Partition, Result, Table, Treatment, Weights};

pub struct Comparison {
    pub(crate) aligned: Aligned,
    pub(crate) policy: Policy,
    pub(crate) affected: Affected,
    pub(crate) stats: Statistics,
    item_cells: OnceLock<Result<Vec<u32>>>,
}

impl Comparison {
    /// Compares `partition` with the ground truth. Having no items to score is an error.
    pub fn new(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        let comparison = Self::allowing_empty(partition, gt, weights, options)?;
        if comparison.n() == 0 {
            return Err(Error::invalid("There are no items to score: the inputs are empty."));
        }
        Ok(comparison)
    }

    /// Like [`Comparison::new`], but two empty inputs count as the same partition.
    pub fn allowing_empty(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        let comparison = Self::count(partition, gt, weights, options)?;
        if comparison.n() == 0 && comparison.aligned.len() > 0 {
            return Err(Error::invalid("There are no items to score: each was left out or has no weight."));
        }
        Ok(comparison)
    }

    /// Only the table, which may be empty. Missing labels stay together and noise stays as it is,
    /// so that those choices can be made once tables have been added up.
    pub fn tabulate(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        unmatched: Option<Treatment>,
    ) -> Result<Arc<Table>> {
        let options = Options { unmatched, missing: Some(Treatment::Cluster), ..Options::default() };
        Ok(Arc::clone(Self::count(partition, gt, weights, &options)?.table()))
    }

    fn count(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        let aligned = Aligned::new(partition, gt, weights, options)?;
        let counted = count(aligned.labels.each_ref().map(|labels| &labels.keys), aligned.weights.as_ref())?;
        let policy = Policy::new(&aligned, options);
        policy.check_noise_label(&aligned, &counted)?;
        let (stats, affected) = if policy.applies_to(&counted) {
            let (table, affected) =
                policy.apply(&Table::list(&counted, aligned.labels.each_ref()), &aligned)?;
            (Statistics::of_table(Arc::new(table)), affected)
        } else {
            (Statistics::of_counts(counted, aligned.labels.clone()), Affected::default())
        };
        Ok(Self { aligned, policy, affected, stats, item_cells: OnceLock::new() })
    }

    /// The number of items scored.
    pub fn n(&self) -> u64 {
        self.stats.sizes.n
    }

    pub fn score(&self, measure: &Measure) -> Score {
        measure.evaluate(&self.stats)
    }

    /// The score, for callers to whom a missing one is an error.
    pub fn required_score(&self, measure: &Measure) -> Result<f64> {
        self.score(measure)
            .map_err(|reason| Error::invalid(format!("{} has no value here: {reason}.", measure.id)))
    }

    /// The V-measure in which completeness weighs `beta` times as much as homogeneity.
    pub fn v_measure(&self, beta: f64) -> Result<f64> {
        if !(0.0..=1e100).contains(&beta) {
            return Err(Error::invalid("beta must be a finite number that is not negative."));
        }
        Ok(if self.pairs().identical() { 1.0 } else { self.stats.information().v_measure(beta) })
    }

    pub fn pairs(&self) -> Pairs {
        self.stats.pairs
    }

    /// In nats, unless a base is given.
    pub fn entropies(&self, base: Option<f64>) -> Result<Entropies> {
        self.stats.information().entropies(base)
    }

    pub fn table(&self) -> &Arc<Table> {
        self.stats.table()
    }

    /// Each cluster's class in a one-to-one matching that covers the most items. A cluster is left
    /// unmatched rather than matched to a class with which it shares nothing.
    pub fn matching(&self) -> &[Option<u32>] {
        self.stats.matching()
    }

    pub fn items(&self) -> Result<Items<'_>> {
        let cells = self.item_cells.get_or_init(|| items::locate(&self.aligned, &self.policy, self.table()));
        Ok(Items { aligned: &self.aligned, cells: cells.as_ref().map_err(Clone::clone)? })
    }

    /// Fails if a lent array no longer gives the table.
    pub fn check_unchanged(&self) -> Result<()> {
        items::locate(&self.aligned, &self.policy, self.table()).map(drop)
    }

    /// The partition and the ground truth as they were given.
    pub fn inputs(&self) -> &[Partition; 2] {
        &self.aligned.inputs
    }
}
