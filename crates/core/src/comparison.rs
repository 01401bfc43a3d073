//! Two partitions, lined up and counted, ready to be asked for any score.

use std::sync::{Arc, OnceLock};

use crate::align::{Aligned, Join};
use crate::count::count;
use crate::cover::{Covers, Memberships};
use crate::items::{self, Items};
use crate::lists::Lists;
use crate::measures::{NOT_FOR_COVERS, NOT_FROM_SAMPLE, Score};
use crate::policy::{Affected, Fate, Policy};
use crate::sample::ClassSample;
use crate::stats::Statistics;
use crate::{
    Entropies, Error, Ids, Measure, Options, Pairs, Partition, Result, SampleDesign, Scoring, Side, Table,
    Treatment, Value, Weights, check_item_count, narrow, parallel,
};

pub struct Comparison {
    pub(crate) aligned: Aligned,
    pub(crate) policy: Policy,
    pub(crate) affected: Affected,
    /// Of the scored items alone, even if the ground truth is a sample. For covers they describe only
    /// each item's leading cluster, so nothing but `n` may be read from them.
    pub(crate) stats: Statistics,
    pub(crate) sample: Option<Box<ClassSample>>,
    /// `None` if both sides are partitions, even where they might have overlapped.
    pub(crate) covers: Option<Box<Covers>>,
    item_cells: OnceLock<Result<Vec<u32>>>,
    items_by_cell: OnceLock<Lists>,
}

impl Comparison {
    /// Compares `partition` with the ground truth. Having no items to score is an error.
    pub fn new(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        Self::count(partition, gt, weights, options)?.with_items_to_score()
    }

    /// Like [`Comparison::new`], but two empty inputs count as the same partition.
    pub fn allowing_empty(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        let comparison = Self::count(partition, gt, weights, options)?;
        if comparison.aligned.len() == 0 { Ok(comparison) } else { comparison.with_items_to_score() }
    }

    /// One comparison of a batch, which may have no items to score. `None` for a run that brings none.
    pub(crate) fn of_run(
        run: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Option<Self>> {
        let is_all_alone = run.ids.is_some() && options.keeps_unmatched();
        if run.labels.is_empty() && !is_all_alone {
            return Ok(None);
        }
        let is_all_dropped = || {
            let may_drop = options.unmatched == Some(Treatment::Drop) && options.id_offset.is_none();
            may_drop && Join::of(run, gt).is_ok_and(|join| join.shares_none(run))
        };
        Self::count(run, gt, weights, options)
            .map(Some)
            .or_else(|error| if is_all_dropped() { Ok(None) } else { Err(error) })
    }

    fn with_items_to_score(self) -> Result<Self> {
        let why = match (self.n(), self.aligned.len()) {
            (0, 0) => "the inputs are empty",
            (0, _) => "each was left out or has no weight",
            _ => return Ok(self),
        };
        Err(Error::invalid(format!("There are no items to score: {why}.")))
    }

    /// Only the table, which may be empty. Missing labels stay together and noise stays as it is,
    /// so that those choices can be made once tables have been added up.
    pub fn tabulate(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Arc<Table>> {
        let options = Options {
            missing: [Some(Treatment::Cluster); 2],
            noise: None,
            sample: None,
            cannot_sample: true,
            keeps_overlap: false,
            ..options.clone()
        };
        let without_covers = |error: Error| error.without_answers(|choice| choice.sets("overlap"));
        Ok(Arc::clone(Self::count(partition, gt, weights, &options).map_err(without_covers)?.table()))
    }

    pub(crate) fn count(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        options.check()?;
        if options.keeps_overlap {
            return Self::count_covers([partition, gt], weights, options);
        }
        partition.check_disjoint(Side::Partition)?;
        gt.check_disjoint(Side::Gt)?;
        Self::count_partitions(partition, gt, weights, options)
    }

    fn count_covers(inputs: [&Partition; 2], weights: Option<&Weights>, options: &Options) -> Result<Self> {
        let entries = inputs[0].labels.len().saturating_add(inputs[1].labels.len());
        check_item_count(entries)?;
        let [partition, gt] =
            parallel::both(entries, Side::BOTH, |side| Memberships::of(side, inputs, options));
        let (given, mut options) = ([partition?, gt?], options.clone());
        let listed = || Side::BOTH.into_iter().filter(|&side| inputs[side].members().is_some());
        listed().for_each(|side| options.missing[side] = Some(Treatment::Unassigned));
        let mut comparison = Self::count_partitions(&given[0].leading, &given[1].leading, weights, &options)?;
        listed().for_each(|side| comparison.affected.missing[side] = 0);
        comparison.covers =
            Covers::new(given, &comparison.aligned, &comparison.policy, comparison.n())?.map(Box::new);
        Ok(comparison)
    }

    fn count_partitions(
        partition: &Partition,
        gt: &Partition,
        weights: Option<&Weights>,
        options: &Options,
    ) -> Result<Self> {
        let aligned = Aligned::new(partition, gt, weights, options)?;
        let counted = count(aligned.labels.each_ref().map(|labels| &labels.keys), aligned.weights.as_ref())?;
        let policy = Policy::new(&aligned, options);
        policy.check_noise_labels(&aligned, &counted)?;
        let (stats, sample, affected) = if policy.applies_to(&counted) {
            let (table, affected) = policy.apply(&counted.list(aligned.labels.each_ref()), &aligned)?;
            let (sample, scored) = match options.sample {
                Some(design) => {
                    let (sample, scored) =
                        ClassSample::split(design, &table, |label| policy.is_outside(label));
                    (Some(Box::new(sample)), scored)
                }
                None => (None, table),
            };
            (Statistics::of_table(Arc::new(scored)), sample, affected)
        } else {
            (Statistics::of_counts(counted, aligned.labels.clone()), None, Affected::default())
        };
        let (covers, item_cells, items_by_cell) = Default::default();
        Ok(Self { aligned, policy, affected, stats, sample, covers, item_cells, items_by_cell })
    }

    /// The number of items scored.
    pub fn n(&self) -> u64 {
        self.stats.sizes.n
    }

    pub fn score(&self, measure: &Measure) -> Score {
        match (&self.sample, &self.covers) {
            (Some(sample), _) => sample.estimate(measure),
            (_, Some(covers)) => measure.of_covers.ok_or(NOT_FOR_COVERS)?(covers),
            (None, None) => measure.evaluate(&self.stats),
        }
    }

    /// The statistics, for an `answer` that would be wrong for covers, or if the ground truth were a sample.
    pub(crate) fn whole_statistics(&self, answer: &str) -> Result<&Statistics> {
        self.refuse_covers(answer)?;
        match self.sample {
            Some(_) => Err(no_value(answer, NOT_FROM_SAMPLE)),
            None => Ok(&self.stats),
        }
    }

    /// Refuses an `answer` that only partitions have.
    pub fn refuse_covers(&self, answer: &str) -> Result<()> {
        match self.covers {
            Some(_) => Err(no_value(answer, NOT_FOR_COVERS)),
            None => Ok(()),
        }
    }

    /// Whether some item is in several clusters of a side, or in none.
    pub fn has_covers(&self) -> bool {
        self.covers.is_some()
    }

    /// Whether both sides put the same items together.
    pub fn is_perfect(&self) -> bool {
        self.covers
            .as_ref()
            .map_or_else(|| self.stats.pairs.identical(), |covers| covers.likeness().are_equal)
    }

    pub fn scoring(&self) -> Scoring {
        self.policy.options.scoring()
    }

    /// The score, for callers to whom a missing one is an error.
    pub fn required_score(&self, measure: &Measure) -> Result<f64> {
        self.score(measure).map_err(|reason| no_value(measure.id, reason))
    }

    /// The V-measure in which completeness weighs `beta` times as much as homogeneity.
    pub fn v_measure(&self, beta: f64) -> Result<f64> {
        if !(0.0..=1e100).contains(&beta) {
            return Err(Error::invalid("beta must be a finite number that is not negative."));
        }
        let stats = self.whole_statistics("The V-measure")?;
        Ok(if stats.pairs.identical() { 1.0 } else { stats.information().v_measure(beta) })
    }

    /// How the ground truth was drawn, if it is a sample of classes.
    pub(crate) fn sample_design(&self) -> Option<SampleDesign> {
        self.policy.options.sample
    }

    /// How many of the partition's items lie outside the sampled classes, and were not dropped.
    pub(crate) fn outside_sample(&self) -> u64 {
        self.sample.as_ref().map_or(0, |sample| sample.cluster_sizes.items() - self.n())
    }

    /// Whether [`Comparison::outside_sample`] counts this item.
    pub(crate) fn is_kept_outside(&self, item: usize) -> bool {
        let fate = |side: Side| self.policy.fate(side, self.aligned.labels[side].keys.key(item));
        fate(Side::Gt) == Fate::OUTSIDE && !fate(Side::Partition).is_dropped()
    }

    pub fn pairs(&self) -> Result<Pairs> {
        let answer = "The count of pairs";
        match &self.covers {
            Some(covers) => covers.pairs().map_err(|reason| no_value(answer, reason)),
            None => Ok(self.whole_statistics(answer)?.pairs),
        }
    }

    /// In nats, unless a base is given.
    pub fn entropies(&self, base: Option<f64>) -> Result<Entropies> {
        self.whole_statistics("Entropy")?.information().entropies(base)
    }

    /// If the ground truth is a sample, it has the clusters that meet it, with [`Table::outside`]. For
    /// covers it has the intersections, which are no contingency table.
    pub fn table(&self) -> &Arc<Table> {
        match (&self.sample, &self.covers) {
            (Some(sample), _) => &sample.table,
            (_, Some(covers)) => covers.table(),
            (None, None) => self.stats.table(),
        }
    }

    /// Each cluster's class in a one-to-one matching that covers the most items. A cluster is left
    /// unmatched rather than matched to a class with which it shares nothing.
    pub(crate) fn matching(&self) -> &[Option<u32>] {
        self.stats.matching()
    }

    /// Whether either side names the items.
    pub fn has_ids(&self) -> bool {
        self.aligned.has_ids()
    }

    /// An item's id, or else its position.
    pub fn id(&self, item: usize) -> Value {
        self.aligned.id(item)
    }

    /// The ids that name an item, and its position among them; `None` if no input has ids.
    pub fn id_source(&self, item: usize) -> Option<(&Ids, usize)> {
        self.aligned.id_source(item)
    }

    pub fn items(&self) -> Result<Items<'_>> {
        self.refuse_covers("An item's one cluster and class")?;
        let cells = self.item_cells.get_or_init(|| items::locate(&self.aligned, &self.policy, self.table()));
        Ok(Items {
            aligned: &self.aligned,
            table: self.table(),
            cells: cells.as_ref().map_err(Clone::clone)?,
        })
    }

    /// The items of each of [`Table::cells`], ascending.
    pub(crate) fn items_by_cell(&self) -> Result<&Lists> {
        let items = self.items()?;
        let entries = (0..items.len()).filter_map(|item| Some((narrow(items.cell(item)?), narrow(item))));
        Ok(self.items_by_cell.get_or_init(|| Lists::grouped(self.table().cells().len(), entries)))
    }

    /// The partition and the ground truth as they were given. A cover has each item once.
    pub fn inputs(&self) -> &[Partition; 2] {
        &self.aligned.inputs
    }
}

pub(crate) fn no_value(answer: &str, reason: &str) -> Error {
    Error::invalid(format!("{answer} has no value here: {reason}."))
}
